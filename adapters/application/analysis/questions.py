"""Free SQL, the reports, and making their tables again."""

from datetime import date
from typing import Annotated, Literal

from pydantic import Field

from renonce.adapters.application import repository
from renonce.adapters.application.analysis import rebuilding, reports
from renonce.adapters.application.analysis.reports import REPORTS, Answer, Table
from renonce.adapters.application.asking import Asked, Blank, Time
from renonce.adapters.application.desk import Desk
from renonce.adapters.application.given import Given, Help
from renonce.adapters.application.people.rights import May
from renonce.adapters.application.results import Totals
from renonce.adapters.errors import Invalid
from renonce.adapters.wording import decisions
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr
from renonce.domain.rulings import Cause, Outcome


class Sql(Asked):
    """Run one read-only query."""

    right = May.KEEP_LOG
    query: Annotated[str, Help(N_("One SELECT statement."), positional=True)]
    timeout: Annotated[
        float, Field(ge=0.01, le=86_400), Help(N_("The time limit."), metavar="SECONDS")
    ] = 10

    def run(self, desk: Desk) -> Table:
        rebuilding.upgrade(desk.database, wait=True)
        return Table(*desk.database.query(self.query, self.timeout))


class ReportFilters(Given):
    """What narrows a report to some of the deals."""

    club: Annotated[str | None, Blank, Help(N_("Club"), N_("Only this club."))] = None
    event: Annotated[str | None, Blank, Help(N_("Event"), N_("Only this event."))] = None
    since: Annotated[
        date | None, Blank, Help(N_("From"), N_("Only deals played on or after this day."))
    ] = None
    until: Annotated[
        date | None, Blank, Help(N_("To"), N_("Only deals played on or before this day."))
    ] = None
    clause: Annotated[
        str | None,
        Blank,
        Help(N_("Clause"), N_("For precedents: the clause cited."), metavar="CLAUSE"),
    ] = None
    cause: Annotated[
        Cause | None,
        Blank,
        Help(
            N_("Amended for"),
            N_("Only deals whose ruling was amended for this cause."),
            choices=decisions.CAUSES,
        ),
    ] = None
    appeal: Annotated[
        Outcome | Literal["pending"] | None,
        Blank,
        Help(
            N_("Appeal"),
            N_("Only deals with an appeal that has this outcome."),
            choices={**decisions.OUTCOMES, "pending": N_("Pending")},
        ),
    ] = None
    as_of: Annotated[
        Time | None, Blank, Help(N_("As the log stood at"), N_("As the log stood at this time."))
    ] = None


def _filters(given: ReportFilters, names: list[str]) -> reports.Filters:
    if not REPORTS.keys() >= set(names):
        message = tr("The reports are {names}.", names=list(REPORTS))
        raise Invalid(message, code="unknown-report")
    return reports.Filters(
        **given.model_dump(include=ReportFilters.model_fields.keys() - {"as_of"})
    )


class Report(ReportFilters, Asked):
    """Make a table for each name, all from one view of the log."""

    right = May.READ
    names: list[str]

    def run(self, desk: Desk) -> list[Answer]:
        filters = _filters(self, self.names)
        rebuilding.upgrade(desk.database, wait=True)
        with reports.as_of(desk.database, self.as_of) as tables:
            return [reports.run(tables, name, filters) for name in self.names]


class DealsBehind(ReportFilters, Asked):
    """List the deals counted in one row of a report, under the same filters."""

    right = May.READ
    name: str
    row: str
    """One of `Answer.behind`."""

    def run(self, desk: Desk) -> Table:
        filters = _filters(self, [self.name])
        with reports.as_of(desk.database, self.as_of) as tables:
            return reports.deals_behind(tables, self.name, self.row, filters)


class Rebuild(Asked):
    """Make the analysts' tables again from the log."""

    right = May.KEEP_LOG

    def run(self, desk: Desk) -> Totals:
        damaged = rebuilding.rebuild(desk.database, desk.on_progress)
        return Totals(repository.size(desk.database), damaged)
