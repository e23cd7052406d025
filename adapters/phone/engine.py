"""What the phone's worker calls: one request in, one answer out, with no server between."""

import os
from collections.abc import Callable, Mapping
from contextvars import copy_context
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

import anyio.to_thread
from jinja2 import FileSystemBytecodeCache
from starlette.routing import Match
from starlette.types import ASGIApp, Message

from renonce.adapters.application.rights import Person
from renonce.adapters.errors import NoAdvice
from renonce.adapters.pages import rendering
from renonce.adapters.phone import handing_over
from renonce.adapters.phone.outbox import Outbox
from renonce.adapters.solver.client import Solver
from renonce.adapters.web import app, responses, sessions
from renonce.adapters.web.visitors import Settings, Site, Visit
from renonce.adapters.wording.terms import tr
from renonce.domain.cards import Card
from renonce.projections.equity import Position

OPENING = "/opening"
"""The first two pages of a call, shown before it is known whether a session is under way."""
_COMPILED_TEMPLATES = Path(__file__).with_name("compiled")


class PageSent(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes


class _NoSolver(Solver):
    def __call__(self, position: Position) -> dict[Card, int]:
        raise NoAdvice(
            tr("The solver is on the computer. Hand the deal over, or give the figure yourself.")
        )


class CompiledTemplates(FileSystemBytecodeCache):
    def get_cache_key(self, name: str, filename: str | None = None) -> str:
        """Know a template by its name alone, since it is compiled in another folder."""
        return super().get_cache_key(name)


class Engine:
    """The web application on a phone. It keeps its data in `folder` and its pages at `root`."""

    def __init__(self, folder: str, root: str) -> None:
        self.root = root
        self.app = app.without_routes(Settings(db=str(Path(folder, "log.db")), pocket=False))
        self.site: Site = self.app.state.site
        self.site.context = replace(self.site.context, solver=_NoSolver())
        # An upgrade's copy would keep names beyond any erasure. It is not needed here, since the
        # browser holds the old log until it has stored the upgraded one whole.
        for copy in Path(folder).glob("log.db.format-*"):
            copy.unlink()
        self.outbox = self.app.state.outbox = Outbox(Path(folder, "outbox.json"), self.site.context)
        self.app.include_router(handing_over.router)
        self.more_routes = app.adding_routes(self.app)
        next(self.more_routes)

    async def answer(
        self, user: str, method: str, address: str, headers: Mapping[str, str], body: bytes
    ) -> PageSent:
        """Answer a request. `address` is the path under `root`, with its query."""
        self.site.context = replace(self.site.context, person=Person(user))
        began = datetime.now(UTC)
        scope = self._scope(method, address, headers)
        while not self._has_a_route(scope) and next(self.more_routes, None):
            pass
        answer = await _call(self.app, scope, body)
        self.outbox.catch_up(began)
        # The pages are shown in the frame of the phone's own.
        policy = answer.headers.get("content-security-policy", "")
        policy = policy.replace("frame-ancestors 'none'", "frame-ancestors 'self'")
        answer.headers["content-security-policy"] = policy
        return answer

    def _has_a_route(self, scope: dict[str, Any]) -> bool:
        """Find out without running the request, since running it may record something."""
        return any(each.matches(dict(scope))[0] is Match.FULL for each in self.app.routes)

    def _scope(self, method: str, address: str, headers: Mapping[str, str]) -> dict[str, Any]:
        path, _, query = address.partition("?")
        if path == OPENING:
            evening = sessions.tonight(Visit(self.site, self.site.context, path))
            path = "/table" if "occasion=" in query else "/call"
            query += f"&session={evening.id}" if evening else ""
        # Wherever the files came from, the request has not left this device.
        local = {**headers, "host": "localhost", "origin": "http://localhost"}
        return {
            "type": "http",
            "asgi": {"version": "3.0", "spec_version": "2.4"},
            "http_version": "1.1",
            "scheme": "http",
            "method": method,
            "root_path": self.root,
            "path": self.root + unquote(path),
            "query_string": query.encode(),
            "headers": [(name.encode(), value.encode()) for name, value in local.items()],
        }


async def _call(application: ASGIApp, scope: dict[str, Any], body: bytes) -> PageSent:
    unread: list[Message] = [{"type": "http.request", "body": body}]
    sent: list[Message] = []

    async def receive() -> Message:
        return unread.pop() if unread else {"type": "http.disconnect"}

    async def send(message: Message) -> None:
        sent.append(message)

    await application(scope, receive, send)
    start, *parts = sent
    headers = {name.decode(): value.decode("latin-1") for name, value in start["headers"]}
    return PageSent(start["status"], headers, b"".join(part.get("body", b"") for part in parts))


async def _inline(function: Callable[..., Any], *arguments: Any, **_: Any) -> Any:
    return copy_context().run(function, *arguments)


def in_a_browser(folder: str, root: str) -> Engine:
    """Return an engine that uses no threads, and the templates compiled with the app."""
    anyio.to_thread.run_sync = _inline  # type: ignore[assignment]
    os.environ["RENONCE_KEY"] = str(Path(folder, "signing-key"))
    _COMPILED_TEMPLATES.mkdir(exist_ok=True)
    pages = rendering.environment(responses.TEMPLATES)
    pages.bytecode_cache = CompiledTemplates(str(_COMPILED_TEMPLATES))
    return Engine(folder, root)
