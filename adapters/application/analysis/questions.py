"""Free SQL, the reports, and making their tables again."""

from datetime import date
from typing import Annotated

from pydantic import ConfigDict, Field

from renonce.adapters.application import repository
from renonce.adapters.application.analysis import reports
from renonce.adapters.application.analysis.reports import REPORTS, Table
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


class Report(Sift, Asked):
    """A table for each name, all from one view of the log."""

    model_config = ConfigDict(extra="forbid")
    right = May.READ
    names: list[str]

    def run(self, desk: Desk) -> list[Table]:
        if not REPORTS.keys() >= set(self.names):
            message = tr("The reports are {names}.", names=list(REPORTS))
            raise Invalid(message, code="unknown-report")
        filters = reports.Filters(**self.model_dump(exclude={"as_of", "names"}))
        with reports.as_of(desk.database, self.as_of) as tables:
            return [reports.run(tables, name, filters) for name in self.names]


class Rebuild(Asked):
    right = May.KEEP_LOG

    def run(self, desk: Desk) -> Totals:
        damaged = repository.rebuild(desk.database, desk.on_progress)
        return Totals(repository.size(desk.database), damaged)
