"""Running a report, and finding the deals behind one of its rows."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from renonce.adapters.store.database import Row, Transaction
from renonce.adapters.store.report_queries import REPORTS, Report
from renonce.adapters.store.tables import day
from renonce.projections.intervals import wilson


@dataclass(frozen=True)
class Filters:
    event: str | None = None
    since: date | None = None
    until: date | None = None
    clause: str | None = None
    cause: str | None = None
    appeal: str | None = None
    club: str | None = None


class Table(NamedTuple):
    columns: list[str]
    rows: list[Row]


class Answer(Table):
    """A report's table, which also knows the report's name."""

    name: str

    @property
    def report(self) -> Report:
        return REPORTS[self.name]

    @property
    def behind(self) -> list[str]:
        """Return what `deals_behind` takes for each row."""
        return [row[0] or "" for row in self.rows]


def run(transaction: Transaction, name: str, filters: Filters) -> Answer:
    report = REPORTS[name]
    columns, found = report.columns.split(), _select(transaction, report, filters, report.sql)
    if report.per:
        columns.insert(3, "percent" if report.per == 100 else f"per_{report.per}")
        if report.interval:
            columns[4:4] = ["low", "high"]
        found = [(*row[:3], *_figures(report, row[1], row[2]), *row[3:]) for row in found]
    answer = Answer(columns, found)
    answer.name = name
    return answer


def _figures(report: Report, count: int, total: int) -> tuple[float | None, ...]:
    if report.interval:
        return wilson(count, total, report.per) or (None, None, None)
    return (round(report.per * count / total, 1) if total else None,)


def deals_behind(transaction: Transaction, name: str, row: str, filters: Filters) -> Table:
    """Return the deals counted in one row. `row` is its first cell, or "" if that is empty."""
    report, columns = REPORTS[name], "event, date, board, contract, revokes, state"
    sql = (
        f", behind (deal, label) AS ({report.behind}) SELECT id, {columns} FROM deals "
        "WHERE id IN (SELECT deal FROM behind WHERE coalesce(label, '') = ?) ORDER BY id"
    )
    return Table(["deal", *columns.split(", ")], _select(transaction, report, filters, sql, row))


def _select(
    transaction: Transaction, report: Report, filters: Filters, sql: str, *more: str
) -> list[Row]:
    """Run a query under the filters.

    The view `occasions` is read only where it is needed, since an analyst may have no right to it.
    """
    of_deals = {
        "id IN (SELECT deal_id FROM rulings WHERE cause = ?)": filters.cause,
        "id IN (SELECT deal_id FROM appeals WHERE coalesce(outcome, 'pending') = ?)": (
            filters.appeal
        ),
    }
    if report.by_occasion:
        of_occasions = _event_and_days(filters, "day") | {"club = ?": filters.club}
        sources = {"d": ("deals", of_deals), "o": ("occasions", of_occasions)}
    else:
        of_deals |= _event_and_days(filters, day())
        of_deals["id IN (SELECT id FROM occasions WHERE club = ?)"] = filters.club
        sources = {"d": ("deals", of_deals)}
    parts, values = [], list[str]()
    for alias, (table, conditions) in sources.items():
        given = {condition: value for condition, value in conditions.items() if value}
        parts.append(f"{alias} AS (SELECT * FROM {table} WHERE {' AND '.join(given) or '1 = 1'})")
        values += given.values()
    return transaction.rows(
        f"WITH {', '.join(parts)}, asked AS (SELECT CAST(? AS TEXT) AS clause) {sql}",
        *values,
        f"% {(filters.clause or '').lower()}%",
        *more,
    )


def _event_and_days(filters: Filters, day: str) -> dict[str, str | None]:
    since, until = (each.isoformat() if each else None for each in (filters.since, filters.until))
    return {
        "event = ?": filters.event,
        # A date known only to the month or year is compared as far as it goes.
        f"{day} >= substr(?, 1, length({day}))": since,
        f"{day} <= ?": until,
    }
