"""The JSON API's sessions. Send an `Idempotency-Key` to make a retry harmless."""

from typing import Annotated

from fastapi import APIRouter, Header, Query, Request, Response, UploadFile
from pydantic import BaseModel, Field

from renonce.adapters.application.asking import Time
from renonce.adapters.application.sessions.commands import Close, Load, Open, Post
from renonce.adapters.application.sessions.history import SessionHistory
from renonce.adapters.application.sessions.questions import ListSessions, ShowSession, Standings
from renonce.adapters.application.sessions.summary import (
    SessionSummary,
    StandingSummary,
    session_summary,
    standings_summary,
)
from renonce.adapters.application.summary import EventSummary
from renonce.adapters.dossier.report import WriteReport
from renonce.adapters.formats.files import given
from renonce.adapters.web.api import FAILURES, link_to_next
from renonce.adapters.web.responses import download
from renonce.adapters.web.visitors import Director, Official, Reader
from renonce.domain.clauses import RuleSet
from renonce.domain.laws import law92
from renonce.domain.session.sheet import Scoring

router = APIRouter(prefix="/api/sessions", responses=FAILURES)
Key = Annotated[str | None, Header()]


class Opening(BaseModel, extra="forbid"):
    name: str
    date: str | None = None
    scoring: Scoring | None = None
    club: str | None = None


class Posting(BaseModel, extra="forbid"):
    at: Time | None = None
    minutes: int = Field(law92.MINUTES, ge=0, le=525_600)


class Closing(BaseModel, extra="forbid"):
    undo: bool = False


@router.get("")
def list_sessions(
    request: Request,
    response: Response,
    visit: Reader,
    limit: Annotated[int, Query(ge=1, le=1000)] = 20,
    after: str | None = None,
) -> list[SessionSummary]:
    """The last opened first. A `Link` header leads to the next page."""
    page = visit.ask(ListSessions.of(limit=limit, after=after))
    link_to_next(page.next, request, response)
    return [session_summary(each) for each in page.rows]


@router.post("")
def open_session(visit: Director, opening: Opening, idempotency_key: Key = None) -> SessionSummary:
    """What is left out is taken from its files."""
    asked = Open.of(**dict(opening))
    return session_summary(visit.ask(asked, idempotency_key, opening.model_dump()))


@router.get("/{session}")
def show_session(visit: Reader, session: str) -> SessionSummary:
    return session_summary(visit.ask(ShowSession.of(session=session)))


@router.post("/{session}/files")
def load_files(
    visit: Director,
    session: str,
    file: list[UploadFile],
    laws: RuleSet = RuleSet.LAWS_2017,
    idempotency_key: Key = None,
) -> SessionSummary:
    """One `file` or several, loaded all or none. The session `new` is opened from them."""
    sent = [(each.filename or "file", each.file.read()) for each in file]
    asked = Load.of(session=session, files=[given(*each) for each in sent], laws=laws)
    return session_summary(visit.ask(asked, idempotency_key, sent))


@router.post("/{session}/posting")
def post_session(
    visit: Director, session: str, posting: Posting, idempotency_key: Key = None
) -> SessionSummary:
    """Starts the time to appeal on all its deals."""
    asked = Post.of(session=session, **dict(posting))
    return session_summary(visit.ask(asked, idempotency_key, posting.model_dump()))


@router.post("/{session}/closing")
def close_session(
    visit: Director, session: str, closing: Closing, idempotency_key: Key = None
) -> SessionSummary:
    """Refused while an incident is unruled or an appeal is pending. With `undo`, reopens it."""
    asked = Close.of(session=session, undo=closing.undo)
    return session_summary(visit.ask(asked, idempotency_key, closing.undo))


@router.get("/{session}/standings")
def standings(visit: Reader, session: str, before_rulings: bool = False) -> list[StandingSummary]:
    """Renonce's own working, best first."""
    asked = Standings.of(session=session, before_rulings=before_rulings)
    return standings_summary(visit.ask(asked))


@router.get("/{session}/history")
def session_history(visit: Official, session: str) -> list[EventSummary]:
    return visit.ask(SessionHistory.of(session=session))


@router.get("/{session}/report", response_class=Response)
def session_report(visit: Official, session: str, anonymous: bool = False) -> Response:
    """Its rulings and standings, as one HTML file to print."""
    page = visit.ask(WriteReport.of(session=session, anonymous=anonymous))
    return download(page, "renonce-session.html", "text/html")
