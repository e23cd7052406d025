"""A session's audit trail."""

from renonce.adapters.application.desk import Desk
from renonce.adapters.application.people.rights import May
from renonce.adapters.application.sessions.questions import AboutSession
from renonce.adapters.application.summary import EventSummary, event_summary
from renonce.adapters.wording import evening as wording


class SessionHistory(AboutSession):
    """Who loaded what and when, with each figure that a later file replaced."""

    right = May.READ_NAMES

    def run(self, desk: Desk) -> list[EventSummary]:
        log = self.evening(desk).log
        return list(map(event_summary, log, wording.history(each.event for each in log)))
