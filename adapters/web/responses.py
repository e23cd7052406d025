"""The web application's responses: pages, redirects, downloads and failures."""

import re
import secrets
from contextvars import ContextVar
from datetime import datetime
from functools import cache
from pathlib import Path
from urllib.parse import urlencode

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse
from jinja2 import Environment
from markupsafe import Markup
from starlette.types import Receive, Scope, Send

from renonce.adapters import errors
from renonce.adapters.pages import rendering
from renonce.adapters.pages.glossary import glossed
from renonce.adapters.web.forms import Submission
from renonce.adapters.web.visitors import site_of
from renonce.adapters.wording import questions, remedies
from renonce.adapters.wording.language import spoken
from renonce.adapters.wording.notation import NOTATIONS
from renonce.adapters.wording.terms import sentence
from renonce.domain.contract import Strain

TEMPLATES = Path(__file__).with_name("templates")
STATIC = Path(__file__).with_name("static")
_STATUS = (
    (errors.NotAllowed, 403),
    (errors.UnknownDeal, 404),
    (errors.UnknownSession, 404),
    (errors.Outdated, 409),
    (errors.Damaged, 409),
    (errors.Unavailable, 503),
)
_CODES = {
    400: "bad-request",
    401: "not-signed-in",
    403: "not-allowed",
    404: "no-such-page",
    405: "no-such-page",
    413: "too-large",
    422: "invalid-value",
    429: "too-many-attempts",
    500: "fault",
    503: "unavailable",
}
"""The codes for what the server itself refuses, before any command is made."""
_root = ContextVar("root", default="")
_STYLES = ["web.css", *sorted({each.name for each in STATIC.glob("*.css")} - {"web.css"})]
_TIME = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d")


def address(scope: Scope, path: str) -> str:
    """Return one of our paths, under whatever folder the application is served from."""
    root: str = scope.get("root_path", "")
    return root.rstrip("/") + path


def _url(path: str, **query: object) -> str:
    """Do what `address` does for a template, whose macros cannot see the request."""
    given = urlencode({name: value for name, value in query.items() if value}, doseq=True)
    return _root.get() + path + (f"?{given}" if given else "")


def _time(moment: datetime | str, form: str = "") -> Markup:
    """Show a time in the server's zone, which `page.js` then changes to the reader's."""
    local = (datetime.fromisoformat(moment) if isinstance(moment, str) else moment).astimezone()
    element = Markup('<time datetime="{}" data-form="{}">{}</time>')
    return element.format(local.isoformat(), form, local.strftime("%Y-%m-%d %H:%M %Z"))


def _times(text: str) -> Markup:
    """Mark up each time that `tr` has put into a sentence."""

    def marked(found: re.Match[str]) -> str:
        try:
            return _time(found[0])
        except (ValueError, OverflowError):
            return found[0]

    return Markup(_TIME.sub(marked, str(rendering.suits(text))))


def _strains() -> list[tuple[str, str]]:
    return [(each, NOTATIONS[spoken.get()].strain(each)) for each in Strain]


@cache
def _environment() -> Environment:
    made = rendering.environment(TEMPLATES)
    made.globals.update(url=_url, styles=_STYLES, strains=_strains)
    made.globals.update(occasions=questions.occasions, stages=questions.occasions_by_stage)
    made.filters.update(time=_time, times=_times)
    return made


def page(request: Request, template: str, status: int = 200, /, **context: object) -> HTMLResponse:
    """Render a page, with status 422 if its `submission` has errors.

    If its address only takes forms, `shown_at` must name one that shows it.
    """
    if isinstance(sent := context.get("submission"), Submission) and sent.errors:
        status = 422
    root = address(request.scope, "")
    _root.set(root)
    common = {
        "visit": getattr(request.state, "visit", None),
        "current_path": request.scope["path"].removeprefix(root),
        "shown_at": None,
        "was_posted": request.method == "POST",
        "offers_pocket": site_of(request).settings.pocket,
        "query": [pair for pair in request.query_params.multi_items() if pair[0] != "lang"],
        "key": secrets.token_hex(16),
    }
    html = _environment().get_template(template).render(common | context)
    return HTMLResponse(glossed(html), status)


class _SeeOther(RedirectResponse):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self.headers["location"] = address(scope, self.headers["location"])
        await super().__call__(scope, receive, send)


def see(path: str) -> RedirectResponse:
    return _SeeOther(path, 303)


def download(content: str | bytes, name: str, kind: str = "text/plain") -> Response:
    """Return a file to save. `name` is not escaped, so it must never be a user's text."""
    disposition = {"content-disposition": f'attachment; filename="{name}"'}
    return Response(content, media_type=kind, headers=disposition)


def status_of(error: errors.RenonceError) -> int:
    return next((status for kind, status in _STATUS if isinstance(error, kind)), 422)


def is_for_a_program(request: Request) -> bool:
    path: str = request.scope["path"]
    return path.startswith(address(request.scope, "/api/"))


def failure(
    request: Request,
    status: int,
    message: str,
    code: str | None = None,
    remedy: errors.Remedy | None = None,
) -> Response:
    """Return a failure, as JSON for a program or as a page for a person."""
    if is_for_a_program(request):
        body = {
            "detail": message.encode(errors="replace").decode(),
            "code": code or _CODES.get(status, "error"),
            "remedy": _as_json(remedy) if remedy else None,
        }
        return JSONResponse(body, status)
    return page(
        request,
        "failure.html",
        status,
        message=sentence(remedies.with_remedy(message, remedy)),
        unavailable=status == 503,
        shown_at=None if request.method == "GET" else "/",
        was_posted=request.method == "POST" and status != 503,  # A reload must send it again.
    )


def _as_json(remedy: errors.Remedy) -> dict[str, str | None]:
    return {
        "text": remedy.text,
        "command": remedy.command,
        "field": remedy.field,
        "line": remedy.line,
    }
