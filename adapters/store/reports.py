"""The ready-made reports and the deals behind their rows. Every rate comes with its denominator."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from renonce.adapters.store.database import Row, Transaction, marks
from renonce.adapters.store.tables import day
from renonce.adapters.wording.language import N_
from renonce.projections.intervals import wilson


class ReportQuery(NamedTuple):
    question: str
    columns: str
    sql: str
    """A query over `d`, the deals that pass the filters."""
    per: int = 0
    """If set, the second and third columns are a count and its denominator, and a rate follows."""
    behind: str = "SELECT id, id FROM d"
    """A query for each deal, with the first cell of a row in which it is counted."""
    interval: bool = False
    by_occasion: bool = False
    """Whether the filters choose from `o`, the occasions, so that a deal goes with its session."""
    note: str | None = None


_ONLY_A_CALL = """irregularities > 0 AND imported = 0 AND state IS NOT NULL AND (cards = 0
    OR EXISTS (SELECT 1 FROM irregularities i
        WHERE i.deal_id = id AND (i.seen_in_cards = 0 OR i.chosen IS NOT NULL)))"""
_BOARDS = (
    f"count(CASE WHEN revokes > 0 OR (contract IS NOT NULL AND NOT ({_ONLY_A_CALL})) THEN 1 END)"
)
"""A call for something else adds no board, or each would lower the rate of revokes."""
_ADJUSTED = "r.equity = 'adjusted' AND r.other_law = 0"
_CORRECTED = "v.status = 'corrected' AND v.transfer = 0"
_OUTCOME = f"""CASE
    WHEN v.proven = 0 OR r.equity = 'not-proven' THEN 'not-proven'
    WHEN {_ADJUSTED} AND NOT ({_CORRECTED} AND d.revokes > 1) THEN 'adjusted'
    WHEN {_CORRECTED} THEN 'corrected'
    WHEN v.transfer IS NULL THEN 'undecided'
    ELSE 'transfer-' || v.transfer END"""
_REVOKES = "d JOIN revokes v ON v.deal_id = d.id"
_RULING = "LEFT JOIN rulings r ON r.deal_id = d.id AND r.is_current = 1"
_ALL = "CAST(sum(count(*)) OVER () AS INTEGER)"
_LOGGED_BOARDS = N_(
    "Only the boards recorded as deals are counted, leaving out those passed out and any revoke "
    "found not proven. For rates on all the boards played, see the reports by club, month and "
    "kind of event."
)

_PROVEN = "v.proven = 1 AND coalesce(r.equity, '') <> 'not-proven'"
_PROVEN_REVOKES = f"{_REVOKES} {_RULING} WHERE {_PROVEN}"
_WITH_A_REVOKE = f"""SELECT DISTINCT id, board, pair_ns, table_name, room, 1 AS revoked
    FROM {_PROVEN_REVOKES}"""
_PROVEN_BY_DEAL = f"SELECT id, count(*) AS proven FROM {_PROVEN_REVOKES} GROUP BY id"
_AT_TABLE = " || '/' || ".join(f"coalesce(nullif({e}, '…'), '')" for e in ("table_name", "room"))
_WHERE_PLAYED = f"coalesce(pair_ns, nullif({_AT_TABLE}, '/'))"
_ONE_BOARD = f"counted_in || coalesce(board || ' ' || {_WHERE_PLAYED}, id)"
"""This is the same for a board that was entered twice, as when two logs load one file."""


def _rate(question: str, column: str, group: str) -> ReportQuery:
    found = f"SELECT {group} AS label, o.*, {_ONE_BOARD} AS played FROM o "
    # Joined, since after an OR PostgreSQL would search a large subquery afresh for every row.
    found += f"LEFT JOIN ({_WITH_A_REVOKE}) AS cases USING (id) WHERE boards > 0 OR revoked = 1"
    return ReportQuery(
        question,
        f"{column} with_revoke boards_played not_counted",
        "SELECT label, count(DISTINCT CASE WHEN boards = 0 THEN played END), sum(boards), "
        f"count(*) - count(counted_in) FROM ({found}) AS found "
        "GROUP BY 1 ORDER BY label IS NULL, lower(label), label",
        per=1000,
        behind=f"SELECT id, label FROM ({found}) AS found WHERE boards = 0",
        interval=True,
        by_occasion=True,
        note=N_(
            "Boards played come from the sessions' results, and include those passed out. A revoke "
            "on a board with no results is shown apart, as not counted. Low and high bound a 95% "
            "Wilson interval."
        ),
    )


_EQUITY = f"""SELECT DISTINCT id, CASE
    WHEN r.equity IS NULL THEN 'no-ruling'
    WHEN r.equity = 'later' THEN 'put-off'
    ELSE 'considered' END AS answer, {_ADJUSTED} AS is_adjusted
    FROM {_REVOKES} {_RULING} WHERE v.status = 'established' AND {_PROVEN}"""
_HEARINGS = """SELECT id, coalesce(outcome, 'pending') AS outcome, minutes_to_end AS minutes,
    row_number() OVER (PARTITION BY outcome ORDER BY minutes_to_end) AS nth,
    count(*) OVER (PARTITION BY outcome) AS n
    FROM d JOIN appeals ON deal_id = id"""
_MEDIAN = "avg(CASE WHEN nth IN ((n + 1) / 2, (n + 2) / 2) THEN minutes END)"
_IS_RULED_ON = """(revokes = 0 OR r.other_law = 1) AND (
    (SELECT count(*) FROM irregularities j WHERE j.deal_id = id) = 1
    OR ' ' || i.clauses || ' ' LIKE '% ' || substr(r.law || ' ', 1, 2) || '%')"""
"""Of several irregularities, a ruling is on those that came under the Law that it cites."""
_CALLS = f"""SELECT id, 'revoke' AS kind, {_ADJUSTED} AS is_adjusted FROM {_PROVEN_REVOKES}
    UNION ALL SELECT id, i.kind, r.equity = 'adjusted' AND {_IS_RULED_ON}
    FROM d JOIN irregularities i ON i.deal_id = id {_RULING}"""
_ANSWER = "CASE r.equity WHEN 'later' THEN 'undecided' ELSE r.equity END"
_PRECEDENTS = f"""SELECT id, event, board, trick, role, v.clauses, v.number,
    CASE WHEN {_PROVEN} THEN v.transfer ELSE 0 END AS transfer, {_OUTCOME} AS outcome
    FROM {_REVOKES} {_RULING}, asked
    WHERE lower(' ' || v.clauses || ' ' || coalesce(CASE r.other_law WHEN 0 THEN r.law END, ''))
        LIKE clause
    UNION ALL SELECT id, event, board, NULL, NULL, r.law, 0, NULL, {_ANSWER}
    FROM d {_RULING}, asked
    WHERE r.other_law = 1 AND clause <> '% %' AND lower(' ' || r.law) LIKE clause
    UNION ALL SELECT id, event, board, trick, role, i.clauses, i.number, NULL, {_ANSWER}
    FROM d JOIN irregularities i ON i.deal_id = id {_RULING}, asked
    WHERE r.other_law = 1 AND clause <> '% %' AND lower(' ' || i.clauses) LIKE clause
        AND lower(' ' || coalesce(r.law, '')) NOT LIKE clause AND {_IS_RULED_ON}"""
"""A ruling on something other than a revoke is listed only if a clause is asked for.

That may be the irregularity's, such as 54 where the ruling on the lead cites 50E.
"""

REPORTS = {
    "events": ReportQuery(
        N_("Revokes per 1,000 boards, by event"),
        "event revokes boards",
        f"SELECT event, CAST(coalesce(sum(proven), 0) AS INTEGER), {_BOARDS} FROM d "
        f"LEFT JOIN ({_PROVEN_BY_DEAL}) AS found USING (id) "
        "GROUP BY 1 ORDER BY coalesce(event, '')",
        per=1000,
        behind=f"SELECT id, event FROM {_PROVEN_REVOKES}",
        note=_LOGGED_BOARDS,
    ),
    "roles": ReportQuery(
        N_("Revokes per 1,000 boards, by the offender's role"),
        "role revokes boards",
        f"SELECT coalesce(role, 'unknown'), count(*), (SELECT {_BOARDS} FROM d) "
        f"FROM {_PROVEN_REVOKES} GROUP BY 1 ORDER BY 1",
        per=1000,
        behind=f"SELECT id, coalesce(role, 'unknown') FROM {_PROVEN_REVOKES}",
        note=_LOGGED_BOARDS,
    ),
    "outcomes": ReportQuery(
        N_("What became of the revokes"),
        "outcome revokes out_of",
        f"SELECT {_OUTCOME}, count(*), {_ALL} FROM {_REVOKES} {_RULING} GROUP BY 1 ORDER BY 1",
        per=100,
        behind=f"SELECT id, {_OUTCOME} FROM {_REVOKES} {_RULING}",
    ),
    "departures": ReportQuery(
        N_("Rulings that differ from the Law's figure"),
        "deal event board transfer_tricks ns_tricks ew_tricks law at_the_table",
        "SELECT id, event, board, r.transfer_tricks, ns_tricks, ew_tricks, law, departures "
        f"FROM d {_RULING} "
        "WHERE (r.differs = 1 AND r.equity <> 'not-proven' AND r.other_law = 0) OR departures > 0 "
        "ORDER BY id",
    ),
    "unreviewed": ReportQuery(
        N_("Established revokes whose equity was never reviewed"),
        "deal event board state",
        f"SELECT DISTINCT id, event, board, state FROM {_REVOKES} {_RULING} "
        "WHERE v.status = 'established' AND v.proven = 1 AND coalesce(r.equity, 'later') = 'later' "
        "ORDER BY id",
    ),
    "amendments": ReportQuery(
        N_("Amendments by cause, against the deals ruled on"),
        "cause amendments deals_ruled",
        "SELECT cause, count(*), (SELECT count(decided_at) FROM d) "
        "FROM d JOIN rulings ON deal_id = id WHERE kind = 'amendment' GROUP BY 1 ORDER BY 1",
        per=100,
        behind="SELECT id, cause FROM d JOIN rulings ON deal_id = id WHERE kind = 'amendment'",
    ),
    "appeals": ReportQuery(
        N_("Appeals by outcome"),
        "outcome appeals out_of",
        f"SELECT coalesce(outcome, 'pending'), count(*), {_ALL} "
        "FROM d JOIN appeals ON deal_id = id GROUP BY 1 ORDER BY 1",
        per=100,
        behind="SELECT id, coalesce(outcome, 'pending') FROM d JOIN appeals ON deal_id = id",
    ),
    "delays": ReportQuery(
        N_("Minutes from the call to the last decision, by event"),
        "event deals_ruled mean_minutes most_minutes",
        "SELECT event, count(*), round(avg(minutes_to_decide) * 10) / 10, max(minutes_to_decide) "
        "FROM d WHERE decided_at IS NOT NULL GROUP BY 1 ORDER BY coalesce(event, '')",
        behind="SELECT id, event FROM d WHERE decided_at IS NOT NULL",
    ),
    "precedents": ReportQuery(
        N_("Precedents, by clause"),
        "deal event board trick role clauses transfer outcome",
        "SELECT id, event, board, trick, role, clauses, transfer, outcome "
        f"FROM ({_PRECEDENTS}) AS found ORDER BY id, number",
    ),
    "clubs": _rate(N_("Boards with a revoke per 1,000 played, by club"), "club", "o.club"),
    "months": _rate(
        N_("Boards with a revoke per 1,000 played, by month"),
        "month",
        "CASE WHEN length(day) >= 7 THEN substr(day, 1, 7) END",
    ),
    "kinds": _rate(N_("Boards with a revoke per 1,000 played, by kind of event"), "kind", "kind"),
    "calls": ReportQuery(
        N_("Calls by kind"),
        "kind_of_call calls out_of adjusted",
        f"SELECT kind, count(*), {_ALL}, count(CASE WHEN is_adjusted THEN 1 END) "
        f"FROM ({_CALLS}) AS found GROUP BY 1 ORDER BY 2 DESC, 1",
        per=100,
        behind=f"SELECT id, kind FROM ({_CALLS}) AS found",
        interval=True,
        note=N_(
            "Each proven revoke and each other irregularity counts once, even if only a file "
            "showed it. Low and high bound a 95% Wilson interval."
        ),
    ),
    "equity": ReportQuery(
        N_("How often equity was considered"),
        "equity deals out_of adjusted",
        f"SELECT answer, count(*), {_ALL}, count(CASE WHEN is_adjusted THEN 1 END) "
        f"FROM ({_EQUITY}) AS found GROUP BY 1 ORDER BY 1",
        per=100,
        behind=f"SELECT id, answer FROM ({_EQUITY}) AS found",
        interval=True,
        note=N_(
            "Of the deals with an established revoke, by the ruling in force. "
            "Low and high bound a 95% Wilson interval."
        ),
    ),
    "hearings": ReportQuery(
        N_("How appeals ended, and how long they took"),
        "outcome appeals out_of median_hours longest_hours",
        f"SELECT outcome, count(*), {_ALL}, round({_MEDIAN} / 6) / 10, "
        f"round(max(minutes) / 6) / 10 FROM ({_HEARINGS}) AS found GROUP BY 1 ORDER BY 1",
        per=100,
        behind=f"SELECT id, outcome FROM ({_HEARINGS}) AS found",
        interval=True,
        note=N_(
            "Hours run from lodging to the recorded decision. "
            "Low and high bound a 95% Wilson interval."
        ),
    ),
}


@dataclass(frozen=True)
class QueryFilters:
    """The conditions of a report. A field that is `None` matches everything."""

    events: Sequence[str] | None = None
    clubs: Sequence[str] | None = None
    since: date | None = None
    until: date | None = None
    clause: str | None = None
    cause: str | None = None
    appeal: str | None = None


_Conditions = dict[str, str | Sequence[str] | None]
"""This maps each SQL test to its value or values, or to `None` if it does not apply."""


class ResultSet(NamedTuple):
    columns: list[str]
    rows: list[Row]


class ReportResult(ResultSet):
    """A report's table, which also knows the report's name."""

    name: str

    @property
    def report(self) -> ReportQuery:
        return REPORTS[self.name]

    @property
    def behind(self) -> list[str]:
        """Return what `deals_behind` takes for each row."""
        return [row[0] or "" for row in self.rows]


def events(transaction: Transaction) -> list[str]:
    """Return the label of every event, whether deals or sessions have it."""
    sql = "SELECT event FROM deals WHERE event IS NOT NULL UNION SELECT name FROM sessions"
    return [label for (label,) in transaction.rows(sql) if label]


def clubs(transaction: Transaction) -> list[str]:
    sql = "SELECT DISTINCT club FROM occasions WHERE club IS NOT NULL"
    return [label for (label,) in transaction.rows(sql)]


def run(transaction: Transaction, name: str, filters: QueryFilters) -> ReportResult:
    report = REPORTS[name]
    columns, found = report.columns.split(), _select(transaction, report, filters, report.sql)
    if report.per:
        columns.insert(3, "percent" if report.per == 100 else f"per_{report.per}")
        if report.interval:
            columns[4:4] = ["low", "high"]
        found = [(*row[:3], *_figures(report, row[1], row[2]), *row[3:]) for row in found]
    answer = ReportResult(columns, found)
    answer.name = name
    return answer


def _figures(report: ReportQuery, count: int, total: int) -> tuple[float | None, ...]:
    if report.interval:
        return wilson(count, total, report.per) or (None, None, None)
    return (round(report.per * count / total, 1) if total else None,)


def deals_behind(transaction: Transaction, name: str, row: str, filters: QueryFilters) -> ResultSet:
    """Return the deals counted in one row. `row` is its first cell, or "" if that is empty."""
    report, columns = REPORTS[name], "event, date, board, contract, revokes, state"
    sql = (
        f", behind (deal, label) AS ({report.behind}) SELECT id, {columns} FROM deals "
        "WHERE id IN (SELECT deal FROM behind WHERE coalesce(label, '') = ?) ORDER BY id"
    )
    return ResultSet(
        ["deal", *columns.split(", ")], _select(transaction, report, filters, sql, row)
    )


def _select(
    transaction: Transaction, report: ReportQuery, filters: QueryFilters, sql: str, *more: str
) -> list[Row]:
    """Run a query under the filters.

    The view `occasions` is read only where it is needed, since an analyst may have no right to it.
    """
    of_deals: _Conditions = {
        "id IN (SELECT deal_id FROM rulings WHERE cause = ?)": filters.cause,
        "id IN (SELECT deal_id FROM appeals WHERE coalesce(outcome, 'pending') = ?)": (
            filters.appeal
        ),
    }
    if report.by_occasion:
        of_occasions = _event_and_days(filters, "day") | _among("club", filters.clubs)
        sources = {"d": ("deals", of_deals), "o": ("occasions", of_occasions)}
    else:
        of_deals |= _event_and_days(filters, day())
        for test, labels in _among("club", filters.clubs).items():
            of_deals[f"id IN (SELECT id FROM occasions WHERE {test})"] = labels
        sources = {"d": ("deals", of_deals)}
    parts, values = [], list[str]()
    for alias, (table, conditions) in sources.items():
        given = {condition: value for condition, value in conditions.items() if value is not None}
        parts.append(f"{alias} AS (SELECT * FROM {table} WHERE {' AND '.join(given) or '1 = 1'})")
        for value in given.values():
            values += [value] if isinstance(value, str) else value
    return transaction.rows(
        f"WITH {', '.join(parts)}, asked AS (SELECT CAST(? AS TEXT) AS clause) {sql}",
        *values,
        f"% {(filters.clause or '').lower()}%",
        *more,
    )


def _among(column: str, labels: Sequence[str] | None) -> _Conditions:
    return {} if labels is None else {f"{column} IN ({marks(labels) or 'NULL'})": labels}


def _event_and_days(filters: QueryFilters, day: str) -> _Conditions:
    since, until = (each.isoformat() if each else None for each in (filters.since, filters.until))
    return {
        **_among("event", filters.events),
        # A date known only to the month or year is compared as far as it goes.
        f"{day} >= substr(?, 1, length({day}))": since,
        f"{day} <= ?": until,
    }
