"""Free SQL, the reports, and making their tables again."""

from datetime import date
from typing import Annotated

from pydantic import ConfigDict, Field

from renonce.adapters.application import repository
from renonce.adapters.application.analysis import rebuilding, reports
from renonce.adapters.application.analysis.reports import REPORTS, Answer, Table
from renonce.adapters.application.asking import Asked, Blank, Time
from renonce.adapters.application.desk import Desk
from renonce.adapters.application.given import Given
from renonce.adapters.application.people.rights import May
from renonce.adapters.application.results import Totals
from renonce.adapters.errors import Invalid
from renonce.adapters.wording.terms import tr


class Sql(Asked):
    """One read-only query."""

    right = May.KEEP_LOG
    query: str
    timeout: float = Field(10, ge=0.01, le=86_400)

    def run(self, desk: Desk) -> Table:
        rebuilding.upgrade(desk.database, wait=True)
        return Table(*desk.database.query(self.query, self.timeout))


class Sift(Given):
    # An address also holds such things as `lang`, and FastAPI wants the model built at once.
    model_config = ConfigDict(extra="ignore", defer_build=False)
    event: Annotated[str | None, Blank] = None
    since: Annotated[date | None, Blank] = None
    until: Annotated[date | None, Blank] = None
    as_of: Annotated[Time | None, Blank] = None
    clause: Annotated[str | None, Blank] = None
    cause: Annotated[str | None, Blank] = None
    appeal: Annotated[str | None, Blank] = None
    club: Annotated[str | None, Blank] = None


def _filters(sift: Sift, names: list[str]) -> reports.Filters:
    if not REPORTS.keys() >= set(names):
        message = tr("The reports are {names}.", names=list(REPORTS))
        raise Invalid(message, code="unknown-report")
    return reports.Filters(**sift.model_dump(include=Sift.model_fields.keys() - {"as_of"}))


class Report(Sift, Asked):
    """A table for each name, all from one view of the log."""

    model_config = ConfigDict(extra="forbid")
    right = May.READ
    names: list[str]

    def run(self, desk: Desk) -> list[Answer]:
        filters = _filters(self, self.names)
        rebuilding.upgrade(desk.database, wait=True)
        with reports.as_of(desk.database, self.as_of) as tables:
            return [reports.run(tables, name, filters) for name in self.names]


class DealsBehind(Sift, Asked):
    """The deals counted in one row of a report, under the same filters."""

    model_config = ConfigDict(extra="forbid")
    right = May.READ
    name: str
    row: str
    """One of `Answer.behind`."""

    def run(self, desk: Desk) -> Table:
        filters = _filters(self, [self.name])
        with reports.as_of(desk.database, self.as_of) as tables:
            return reports.deals_behind(tables, self.name, self.row, filters)


class Rebuild(Asked):
    right = May.KEEP_LOG

    def run(self, desk: Desk) -> Totals:
        damaged = rebuilding.rebuild(desk.database, desk.on_progress)
        return Totals(repository.size(desk.database), damaged)
