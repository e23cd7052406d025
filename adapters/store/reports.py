"""The analysts' questions, ready made. Every rate comes with its denominator."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from renonce.adapters.store.database import Row, Transaction
from renonce.adapters.wording.language import N_
from renonce.projections.rows import OF_A_DEAL, stamp


@dataclass(frozen=True)
class Filters:
    event: str | None = None
    since: date | None = None
    until: date | None = None
    clause: str | None = None
    cause: str | None = None
    appeal: str | None = None


class Report(NamedTuple):
    question: str
    columns: str
    sql: str
    """Over `d`, the deals that pass the filters."""
    per: int = 0
    """If set, the last two columns are a count and its denominator, and a rate is added."""


class Table(NamedTuple):
    columns: list[str]
    rows: list[Row]


_BOARDS = "count(CASE WHEN contract IS NOT NULL OR revokes > 0 THEN 1 END)"
_OUTCOME = """CASE
    WHEN v.proven = 0 OR r.equity = 'not-proven' THEN 'not-proven'
    WHEN r.equity = 'adjusted' THEN 'adjusted'
    WHEN v.status = 'corrected' AND v.transfer = 0 THEN 'corrected'
    WHEN v.transfer IS NULL THEN 'undecided'
    ELSE 'transfer-' || v.transfer END"""
_REVOKES = "d JOIN revokes v ON v.deal_id = d.id"
_RULING = "LEFT JOIN rulings r ON r.deal_id = d.id AND r.is_current = 1"
_ALL = "CAST(sum(count(*)) OVER () AS INTEGER)"

REPORTS = {
    "events": Report(
        N_("Revokes per 1,000 boards, by event"),
        "event revokes boards",
        f"SELECT event, sum(revokes), {_BOARDS} FROM d GROUP BY 1 ORDER BY coalesce(event, '')",
        per=1000,
    ),
    "roles": Report(
        N_("Revokes per 1,000 boards, by the offender's role"),
        "role revokes boards",
        f"SELECT coalesce(role, 'unknown'), count(*), (SELECT {_BOARDS} FROM d) FROM {_REVOKES} "
        "GROUP BY 1 ORDER BY 1",
        per=1000,
    ),
    "outcomes": Report(
        N_("What became of the revokes"),
        "outcome revokes out_of",
        f"SELECT {_OUTCOME}, count(*), {_ALL} FROM {_REVOKES} {_RULING} GROUP BY 1 ORDER BY 1",
        per=100,
    ),
    "departures": Report(
        N_("Rulings that differ from the Law's figure"),
        "deal event board transfer_tricks ns_tricks ew_tricks law at_the_table",
        "SELECT id, event, board, r.transfer_tricks, ns_tricks, ew_tricks, law, departures "
        f"FROM d {_RULING} WHERE r.differs = 1 OR departures > 0 ORDER BY id",
    ),
    "unreviewed": Report(
        N_("Established revokes whose equity was never reviewed"),
        "deal event board state",
        f"SELECT DISTINCT id, event, board, state FROM {_REVOKES} {_RULING} "
        "WHERE v.status = 'established' AND v.proven = 1 AND coalesce(r.equity, 'later') = 'later' "
        "ORDER BY id",
    ),
    "amendments": Report(
        N_("Amendments by cause, against the deals ruled on"),
        "cause amendments deals_ruled",
        "SELECT cause, count(*), (SELECT count(decided_at) FROM d) "
        "FROM d JOIN rulings ON deal_id = id WHERE kind = 'amendment' GROUP BY 1 ORDER BY 1",
        per=100,
    ),
    "appeals": Report(
        N_("Appeals by outcome"),
        "outcome appeals out_of",
        f"SELECT coalesce(outcome, 'pending'), count(*), {_ALL} "
        "FROM d JOIN appeals ON deal_id = id GROUP BY 1 ORDER BY 1",
        per=100,
    ),
    "delays": Report(
        N_("Minutes from the call to the last decision, by event"),
        "event deals_ruled mean_minutes most_minutes",
        "SELECT event, count(*), round(avg(minutes_to_decide) * 10) / 10, max(minutes_to_decide) "
        "FROM d WHERE decided_at IS NOT NULL GROUP BY 1 ORDER BY coalesce(event, '')",
    ),
    "precedents": Report(
        N_("Precedents, by clause"),
        "deal event board trick role clauses transfer outcome",
        f"SELECT id, event, board, trick, role, v.clauses, v.transfer, {_OUTCOME} "
        f"FROM {_REVOKES} {_RULING} WHERE lower(' ' || v.clauses || ' ' || coalesce(r.law, '')) "
        "LIKE (SELECT clause FROM asked) ORDER BY id, v.number",
    ),
}


def run(transaction: Transaction, name: str, filters: Filters) -> Table:
    report, day = REPORTS[name], "coalesce(date, substr(opened_at, 1, 10))"
    conditions = {
        "event = ?": filters.event,
        "id IN (SELECT deal_id FROM rulings WHERE cause = ?)": filters.cause,
        "id IN (SELECT deal_id FROM appeals WHERE coalesce(outcome, 'pending') = ?)": (
            filters.appeal
        ),
        # A date known only to the month or year is compared as far as it goes.
        f"{day} >= substr(?, 1, length({day}))": filters.since and filters.since.isoformat(),
        f"{day} <= ?": filters.until and filters.until.isoformat(),
    }
    given = {sql: value for sql, value in conditions.items() if value}
    found = transaction.rows(
        f"WITH d AS (SELECT * FROM deals WHERE {' AND '.join(given) or '1 = 1'}), "
        f"asked AS (SELECT CAST(? AS TEXT) AS clause) {report.sql}",
        *given.values(),
        f"% {(filters.clause or '').lower()}%",
    )
    columns = report.columns.split()
    if not report.per:
        return Table(columns, found)
    rates = [round(report.per * row[-2] / row[-1], 1) if row[-1] else None for row in found]
    rate = "percent" if report.per == 100 else f"per_{report.per}"
    return Table([*columns, rate], [(*row, each) for row, each in zip(found, rates, strict=True)])


def copy_unchanged(live: Transaction, past: Transaction, when: datetime) -> list[str]:
    """Copy the rows that were the same then. Gives the deals that have changed since."""
    for table, row in OF_A_DEAL.items():
        source = f"{table} t" if "id" in row._fields else f"{table} t JOIN deals ON id = deal_id"
        columns = ", ".join(f"t.{name}" for name in row._fields)
        sql = f"SELECT {columns} FROM {source} WHERE updated_at < ?"
        past.insert(table, live.rows(sql, stamp(when)))
    sql = (
        "SELECT id FROM (SELECT * FROM deals UNION ALL SELECT * FROM void_deals) AS every "
        "WHERE opened_at <= ? AND updated_at >= ?"
    )
    return [id.replace("-", "") for (id,) in live.rows(sql, stamp(when), stamp(when))]
