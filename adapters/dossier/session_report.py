"""A session's rulings and standings, as one HTML file to print."""

from dataclasses import replace
from datetime import UTC, datetime

from renonce.adapters.application import anonymity, session_report
from renonce.adapters.application.commands import Anonymous
from renonce.adapters.application.context import Context
from renonce.adapters.application.rights import Right
from renonce.adapters.application.standings import AboutSession, Ranking, SessionOverview
from renonce.adapters.pages import rendering
from renonce.adapters.pages.deals import DealView
from renonce.adapters.wording import sessions
from renonce.adapters.wording.slip import short_seal
from renonce.projections.standings import standings


class WriteReport(AboutSession):
    """Write a session's rulings, appeals and standings as one HTML file, which shows no hand."""

    right = Right.READ_NAMES
    anonymous: Anonymous = False

    def run(self, context: Context) -> bytes:
        evening = self.overview(context)
        seal, version = short_seal(evening.log[-1].seal), len(evening.log)
        if self.anonymous:
            evening = anonymised(evening)
        page = rendering.standalone(
            "session.html",
            None,
            name=sessions.name(evening.session),
            evening=evening,
            ranking=Ranking(evening, standings(evening.session, evening.ruled)),
            views={case.id: DealView(case) for case in evening.cases},
            report=session_report,
            anonymous=self.anonymous,
            seal=seal,
            version=version,
            made=datetime.now(UTC),
        )
        return (page + "\n").encode()


def anonymised(evening: SessionOverview) -> SessionOverview:
    """Remove every name, even the session's and the club's, since they may be a person's."""
    evening = evening.without_names([anonymity.anonymous(case) for case in evening.cases])
    return replace(evening, session=replace(evening.session, name=None, club=None))
