"""The analysts' tables."""

from typing import Any, Unpack

from renonce.adapters.api.arguments import (
    Filters,
)
from renonce.adapters.api.opened import Opened, worded
from renonce.adapters.application import results as r
from renonce.adapters.application.analysis.questions import Rebuild, Report, Sql
from renonce.adapters.formats import sheets


class Analysis(Opened):
    @worded
    def sql(self, query: str, *, timeout: float = 10) -> list[dict[str, Any]]:
        """One read-only query on `deals`, `revokes`, `queries`, `rulings` and `appeals`."""
        return list(sheets.objects(*self._desk.ask(Sql.of(query=query, timeout=timeout))))

    @worded
    def report(self, name: str, **filters: Unpack[Filters]) -> list[dict[str, Any]]:
        (table,) = self._desk.ask(Report.of(names=[name], **filters))
        return list(sheets.objects(*table))

    @worded
    def rebuild(self) -> r.TotalsSummary:
        """Make the analysts' tables again from the log."""
        return self._desk.ask(Rebuild()).summary()
