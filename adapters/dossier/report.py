"""A session's rulings and standings, as one HTML file to print."""

from dataclasses import replace
from datetime import UTC, datetime

from renonce.adapters.application.asking import Anonymous
from renonce.adapters.application.desk import Desk
from renonce.adapters.application.evidence import anonymity
from renonce.adapters.application.people.rights import May
from renonce.adapters.application.sessions import report
from renonce.adapters.application.sessions.evening import Evening
from renonce.adapters.application.sessions.questions import AboutSession, Ranking
from renonce.adapters.pages import rendering
from renonce.adapters.pages.view import View
from renonce.adapters.wording import evening as wording
from renonce.adapters.wording.slip import short_seal
from renonce.projections.session.standings import standings


class WriteReport(AboutSession):
    """Write a session's rulings, appeals and standings as one HTML file, which shows no hand."""

    right = May.READ_NAMES
    anonymous: Anonymous = False

    def run(self, desk: Desk) -> bytes:
        evening = self.evening(desk)
        seal, version = short_seal(evening.log[-1].seal), len(evening.log)
        if self.anonymous:
            evening = nameless(evening)
        page = rendering.standalone(
            "session.html",
            None,
            name=wording.name(evening.session),
            evening=evening,
            ranking=Ranking(evening, standings(evening.session, evening.ruled)),
            views={case.id: View(case) for case in evening.cases},
            report=report,
            anonymous=self.anonymous,
            seal=seal,
            version=version,
            made=datetime.now(UTC),
        )
        return (page + "\n").encode()


def nameless(evening: Evening) -> Evening:
    """Remove every name, even the session's and the club's, since they may be a person's."""
    evening = evening.without_names([anonymity.anonymous(case) for case in evening.cases])
    return replace(evening, session=replace(evening.session, name=None, club=None))
