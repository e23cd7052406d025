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


class WriteReport(AboutSession):
    """Write a session's rulings, appeals and standings as one HTML file, which shows no hand."""

    right = Right.READ_NAMES
    anonymous: Anonymous = False

    def run(self, context: Context) -> bytes:
        overview = self.overview(context)
        seal, version = short_seal(overview.log[-1].seal), len(overview.log)
        if self.anonymous:
            overview = anonymised(overview)
        page = rendering.standalone(
            "session.html",
            None,
            name=sessions.name(overview.session),
            overview=overview,
            ranking=Ranking(overview, overview.standings()),
            views={case.id: DealView(case) for case in overview.cases},
            report=session_report,
            anonymous=self.anonymous,
            seal=seal,
            version=version,
            made=datetime.now(UTC),
        )
        return (page + "\n").encode()


def anonymised(overview: SessionOverview) -> SessionOverview:
    """Remove every name, even the session's and the club's, since they may be a person's."""
    overview = overview.without_names([anonymity.anonymous(case) for case in overview.cases])
    others = [each._replace(name=None) for each in overview.may_be_the_same]
    session = replace(overview.session, name=None, club=None)
    return replace(overview, session=session, may_be_the_same=others)
