"""A session or a match, from its scoring files to its standings."""

from datetime import datetime
from pathlib import Path
from typing import Literal

from renonce.adapters.api.opened import Opened, worded
from renonce.adapters.application.output import writing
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
from renonce.adapters.formats.files import files
from renonce.domain.laws import law92


class Sessions(Opened):
    @worded
    def open_session(
        self,
        name: str,
        *,
        date: str | None = None,
        scoring: Literal["matchpoints", "cross-imps", "teams"] | None = None,
        club: str | None = None,
    ) -> SessionSummary:
        """What is left out is taken from its files."""
        asked = Open.of(name=name, date=date, scoring=scoring, club=club)
        return session_summary(self._desk.ask(asked))

    @worded
    def load_session(self, session: str, *paths: str | Path, laws: str = "2017") -> SessionSummary:
        """Load a scoring program's files, all or none. `"new"` opens a session from them."""
        asked = Load.of(session=session, files=files(paths), laws=laws)
        return session_summary(self._desk.ask(asked))

    @worded
    def show_session(self, session: str) -> SessionSummary:
        return session_summary(self._desk.ask(ShowSession.of(session=session)))

    @worded
    def sessions(self, *, limit: int = 20, after: str | None = None) -> list[SessionSummary]:
        """The last opened first. For the next page, give the last one's `id` as `after`."""
        page = self._desk.ask(ListSessions.of(limit=limit, after=after))
        return [session_summary(each) for each in page.rows]

    @worded
    def standings(self, session: str, *, before_rulings: bool = False) -> list[StandingSummary]:
        """Renonce's own working, best first."""
        asked = Standings.of(session=session, before_rulings=before_rulings)
        return standings_summary(self._desk.ask(asked))

    @worded
    def post_session(
        self, session: str, *, at: datetime | None = None, minutes: int = law92.MINUTES
    ) -> SessionSummary:
        """Starts the time to appeal on all its deals."""
        return session_summary(self._desk.ask(Post.of(session=session, at=at, minutes=minutes)))

    @worded
    def close_session(self, session: str, *, undo: bool = False) -> SessionSummary:
        """Refused while an incident is unruled or an appeal is pending. `undo` reopens it."""
        return session_summary(self._desk.ask(Close.of(session=session, undo=undo)))

    @worded
    def session_history(self, session: str) -> list[EventSummary]:
        return self._desk.ask(SessionHistory.of(session=session))

    @worded
    def session_report(self, session: str, path: str | Path, *, anonymous: bool = False) -> None:
        """Write its rulings and standings as one HTML file to print."""
        from renonce.adapters.dossier.report import WriteReport

        page = self._desk.ask(WriteReport.of(session=session, anonymous=anonymous))
        with writing(Path(path)) as file:
            file.write(page)
