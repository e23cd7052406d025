"""The analysts' questions, ready made. Every rate comes with its denominator."""

from typing import NamedTuple

from renonce.adapters.wording.language import N_


class Report(NamedTuple):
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


_BOARDS = "count(CASE WHEN contract IS NOT NULL OR revokes > 0 THEN 1 END)"
_CORRECTED = "v.status = 'corrected' AND v.transfer = 0"
_OUTCOME = f"""CASE
    WHEN v.proven = 0 OR r.equity = 'not-proven' THEN 'not-proven'
    WHEN r.equity = 'adjusted' AND NOT ({_CORRECTED} AND d.revokes > 1) THEN 'adjusted'
    WHEN {_CORRECTED} THEN 'corrected'
    WHEN v.transfer IS NULL THEN 'undecided'
    ELSE 'transfer-' || v.transfer END"""
_REVOKES = "d JOIN revokes v ON v.deal_id = d.id"
_RULING = "LEFT JOIN rulings r ON r.deal_id = d.id AND r.is_current = 1"
_ALL = "CAST(sum(count(*)) OVER () AS INTEGER)"
_LOGGED_BOARDS = N_(
    "Only the boards recorded as deals are counted. For rates on all the boards played, "
    "see the reports by club, month and kind of event."
)

_PROVEN = "v.proven = 1 AND coalesce(r.equity, '') <> 'not-proven'"
_WITH_A_REVOKE = f"""SELECT DISTINCT id, board, pair_ns, table_name, room, 1 AS revoked
    FROM {_REVOKES} {_RULING} WHERE {_PROVEN}"""
_AT_TABLE = " || '/' || ".join(f"coalesce(nullif({e}, '…'), '')" for e in ("table_name", "room"))
_WHERE_PLAYED = f"coalesce(pair_ns, nullif({_AT_TABLE}, '/'))"
_ONE_BOARD = f"counted_in || coalesce(board || ' ' || {_WHERE_PLAYED}, id)"
"""This is the same for a board that was entered twice, as when two logs load one file."""


def _rate(question: str, column: str, group: str) -> Report:
    found = f"SELECT {group} AS label, o.*, {_ONE_BOARD} AS played FROM o "
    # Joined, since after an OR PostgreSQL would search a large subquery afresh for every row.
    found += f"LEFT JOIN ({_WITH_A_REVOKE}) AS cases USING (id) WHERE boards > 0 OR revoked = 1"
    return Report(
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
            "Boards played come from the sessions' results. A revoke on a board with no results "
            "is shown apart, as not counted. Low and high bound a 95% Wilson interval."
        ),
    )


_EQUITY = f"""SELECT DISTINCT id, CASE
    WHEN r.equity IS NULL THEN 'no-ruling'
    WHEN r.equity = 'later' THEN 'put-off'
    ELSE 'considered' END AS answer, r.equity
    FROM {_REVOKES} {_RULING} WHERE v.status = 'established' AND {_PROVEN}"""
_HEARINGS = """SELECT id, coalesce(outcome, 'pending') AS outcome, minutes_to_end AS minutes,
    row_number() OVER (PARTITION BY outcome ORDER BY minutes_to_end) AS nth,
    count(*) OVER (PARTITION BY outcome) AS n
    FROM d JOIN appeals ON deal_id = id"""
_MEDIAN = "avg(CASE WHEN nth IN ((n + 1) / 2, (n + 2) / 2) THEN minutes END)"

REPORTS = {
    "events": Report(
        N_("Revokes per 1,000 boards, by event"),
        "event revokes boards",
        f"SELECT event, sum(revokes), {_BOARDS} FROM d GROUP BY 1 ORDER BY coalesce(event, '')",
        per=1000,
        behind="SELECT id, event FROM d WHERE revokes > 0",
        note=_LOGGED_BOARDS,
    ),
    "roles": Report(
        N_("Revokes per 1,000 boards, by the offender's role"),
        "role revokes boards",
        f"SELECT coalesce(role, 'unknown'), count(*), (SELECT {_BOARDS} FROM d) FROM {_REVOKES} "
        "GROUP BY 1 ORDER BY 1",
        per=1000,
        behind=f"SELECT id, coalesce(role, 'unknown') FROM {_REVOKES}",
        note=_LOGGED_BOARDS,
    ),
    "outcomes": Report(
        N_("What became of the revokes"),
        "outcome revokes out_of",
        f"SELECT {_OUTCOME}, count(*), {_ALL} FROM {_REVOKES} {_RULING} GROUP BY 1 ORDER BY 1",
        per=100,
        behind=f"SELECT id, {_OUTCOME} FROM {_REVOKES} {_RULING}",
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
        behind="SELECT id, cause FROM d JOIN rulings ON deal_id = id WHERE kind = 'amendment'",
    ),
    "appeals": Report(
        N_("Appeals by outcome"),
        "outcome appeals out_of",
        f"SELECT coalesce(outcome, 'pending'), count(*), {_ALL} "
        "FROM d JOIN appeals ON deal_id = id GROUP BY 1 ORDER BY 1",
        per=100,
        behind="SELECT id, coalesce(outcome, 'pending') FROM d JOIN appeals ON deal_id = id",
    ),
    "delays": Report(
        N_("Minutes from the call to the last decision, by event"),
        "event deals_ruled mean_minutes most_minutes",
        "SELECT event, count(*), round(avg(minutes_to_decide) * 10) / 10, max(minutes_to_decide) "
        "FROM d WHERE decided_at IS NOT NULL GROUP BY 1 ORDER BY coalesce(event, '')",
        behind="SELECT id, event FROM d WHERE decided_at IS NOT NULL",
    ),
    "precedents": Report(
        N_("Precedents, by clause"),
        "deal event board trick role clauses transfer outcome",
        f"SELECT id, event, board, trick, role, v.clauses, v.transfer, {_OUTCOME} "
        f"FROM {_REVOKES} {_RULING} WHERE lower(' ' || v.clauses || ' ' || coalesce(r.law, '')) "
        "LIKE (SELECT clause FROM asked) ORDER BY id, v.number",
    ),
    "clubs": _rate(N_("Boards with a revoke per 1,000 played, by club"), "club", "o.club"),
    "months": _rate(
        N_("Boards with a revoke per 1,000 played, by month"),
        "month",
        "CASE WHEN length(day) >= 7 THEN substr(day, 1, 7) END",
    ),
    "kinds": _rate(N_("Boards with a revoke per 1,000 played, by kind of event"), "kind", "kind"),
    "equity": Report(
        N_("How often equity was considered"),
        "equity deals out_of adjusted",
        f"SELECT answer, count(*), {_ALL}, count(CASE WHEN equity = 'adjusted' THEN 1 END) "
        f"FROM ({_EQUITY}) AS found GROUP BY 1 ORDER BY 1",
        per=100,
        behind=f"SELECT id, answer FROM ({_EQUITY}) AS found",
        interval=True,
        note=N_(
            "Of the deals with an established revoke, by the ruling in force. "
            "Low and high bound a 95% Wilson interval."
        ),
    ),
    "hearings": Report(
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
