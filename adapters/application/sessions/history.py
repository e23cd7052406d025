"""A session's audit trail."""

from renonce.adapters.application.desk import Desk
from renonce.adapters.application.people.rights import May
from renonce.adapters.application.sessions.questions import AboutSession
from renonce.adapters.application.summary import EventSummary, event_summary
from renonce.adapters.wording import evening as wording
from renonce.domain.session.state import Session


class SessionHistory(AboutSession):
    """Who loaded what and when, with each figure that a later file replaced."""

    right = May.READ_NAMES

    def run(self, desk: Desk) -> list[EventSummary]:
        session, told = Session(), []
        for recorded in self.evening(desk).log:
            told.append(event_summary(recorded, wording.event(recorded.event, session)))
            session.evolve(recorded.event)
        return told
