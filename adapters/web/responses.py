"""Pages, downloads and failures."""

import secrets
from pathlib import Path

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse

from renonce.adapters import errors
from renonce.adapters.pages import rendering
from renonce.adapters.wording.terms import sentence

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
"""For what the server itself refuses, before any command is made."""


def page(request: Request, template: str, status: int = 200, **context: object) -> HTMLResponse:
    common = {
        "visit": getattr(request.state, "visit", None),
        "query": [pair for pair in request.query_params.multi_items() if pair[0] != "lang"],
        "key": secrets.token_hex(16),
    }
    html = rendering.environment(TEMPLATES).get_template(template).render(**common, **context)
    return HTMLResponse(html, status)


def see(path: str) -> RedirectResponse:
    return RedirectResponse(path, 303)


def download(content: str | bytes, name: str, kind: str = "text/plain") -> Response:
    """`name` is always our own, never a user's text."""
    disposition = {"content-disposition": f'attachment; filename="{name}"'}
    return Response(content, media_type=kind, headers=disposition)


def status_of(error: errors.RenonceError) -> int:
    return next((status for kind, status in _STATUS if isinstance(error, kind)), 422)


def failure(request: Request, status: int, message: str, code: str | None = None) -> Response:
    if request.scope["path"].startswith("/api/"):
        detail = message.encode(errors="replace").decode()
        return JSONResponse({"detail": detail, "code": code or _CODES.get(status, "error")}, status)
    return page(
        request, "failure.html", status, message=sentence(message), unavailable=status == 503
    )
