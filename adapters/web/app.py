"""Putting the application together."""

import logging
import mimetypes
import os
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from renonce.adapters.application.context import Context
from renonce.adapters.application.inputs import unknown_fields
from renonce.adapters.application.rights import Person
from renonce.adapters.errors import RenonceError, Unavailable
from renonce.adapters.pages import rendering
from renonce.adapters.web.guard import Guard
from renonce.adapters.web.responses import STATIC, failure, status_of
from renonce.adapters.web.visitors import Settings, Site
from renonce.adapters.wording.terms import tr

SETTINGS = "RENONCE_SERVE"
MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
}
"""No host is trusted to know them. Windows often calls a script plain text, which never runs."""


def create(settings: Settings) -> FastAPI:
    app = without_routes(settings)
    for _ in adding_routes(app):
        pass
    return app


def adding_routes(app: FastAPI) -> Iterator[str]:
    """Add the routes a part at a time. Each is slow to load, and the phone seldom needs two."""
    from renonce.adapters.web import calls, deals, incident, pocket, sessions

    for pages in (sessions, calls, incident, deals, pocket):
        app.include_router(pages.router, include_in_schema=False)
    yield "the director's pages"

    from renonce.adapters.web import analysts, committee, finding, imports, keeping, office, people

    app.state.attempts = people.Attempts()
    for pages in (*committee.PAGES, analysts, office, finding, imports, keeping, people):
        app.include_router(pages.router, include_in_schema=False)
    yield "the committee's and the office's"

    from renonce.adapters.web import api

    app.include_router(api.router)
    yield "the API"


def without_routes(settings: Settings) -> FastAPI:
    site = Site(settings, Context.open(settings.db, Person(settings.user)))

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        site.context.close()

    # FastAPI's own documentation pages load scripts from elsewhere.
    app = FastAPI(
        title="Renonce",
        version=version("renonce"),
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
    )
    app.state.site = site
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/shared", StaticFiles(directory=rendering.STATIC))
    app.mount("/static", StaticFiles(directory=STATIC))
    if phone := built_phone_app():
        app.mount("/phone", StaticFiles(directory=phone, html=True))
    for kind in (RenonceError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _explain)
    app.add_middleware(Guard, settings=settings)
    return app


def built_phone_app() -> Path | None:
    """Return the folder of the phone app, which by default is where `make phone` leaves it."""
    clone = Path(__file__).resolve().parents[2]
    folder = Path(os.environ.get("RENONCE_PHONE") or clone / "build" / "phone")
    return folder if (folder / "service-worker.js").is_file() else None


def for_a_worker() -> FastAPI:
    return create(Settings.model_validate_json(os.environ[SETTINGS]))


def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, Unavailable):
        # Its own message names the database, which is not for every visitor to know.
        logging.getLogger("renonce").warning("%s", error)
        message = tr("The database cannot be used just now. Try again: nothing is recorded twice.")
        return failure(request, 503, message)
    if isinstance(error, RenonceError):
        return failure(request, status_of(error), str(error), error.code, error.remedy)
    if isinstance(error, RequestValidationError):
        if extra := [str(e["loc"][-1]) for e in error.errors() if e["type"] == "extra_forbidden"]:
            return _explain(request, unknown_fields(extra))
        names = [str(each["loc"][-1]) for each in error.errors()]
        return failure(request, 422, tr("That value does not suit {name}.", name=names))
    assert isinstance(error, HTTPException)
    unknown = error.status_code in (404, 405)
    response = failure(
        request, error.status_code, tr("There is no such page.") if unknown else error.detail
    )
    response.headers.update(error.headers or {})
    return response
