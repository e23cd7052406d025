"""The analysts' tables, and the columns of each."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from renonce.projections.session import rows as session_rows

VERSION = 6
"""Raise this when the columns, their values or the Laws change. Stored rows are then rebuilt."""


class DealRow(NamedTuple):
    id: str
    version: int
    opened_at: str
    updated_at: str
    event: str | None
    date: str | None
    session: str | None
    round: str | None
    room: str | None
    table_name: str | None
    board: int | None
    board_key: str | None
    contract: str | None
    declarer: str | None
    vulnerable: str | None
    laws: str
    cards: int
    revokes: int
    departures: int
    table_tricks: int | None
    table_score_ns: int | None
    transfer_tricks: int | None
    transfer_score_ns: int | None
    state: str | None
    called_at: str | None
    decided_at: str | None
    minutes_to_decide: float | None
    appeal_deadline: str | None
    session_id: str | None
    origin: str | None
    pair_ns: str | None
    pair_ew: str | None
    club: str | None
    kind_of_event: str | None
    penalties: int
    warnings: int
    ruled_score_ns: int | None
    ruled_score_ew: int | None
    ruled_as: str | None


class RevokeRow(NamedTuple):
    deal_id: str
    number: int
    trick: int | None
    seat: str | None
    role: str | None
    card: str | None
    suit: str | None
    fault: str
    status: str
    transfer: int | None
    clauses: str
    seen_in_cards: int
    proven: int


class QueryRow(NamedTuple):
    deal_id: str
    number: int
    trick: int | None
    asked_by: str
    asked: str
    asked_by_role: str
    allowed: int
    clauses: str


class RulingRow(NamedTuple):
    deal_id: str
    number: int
    ruled_at: str
    kind: str
    cause: str | None
    equity: str
    law: str | None
    ns_tricks: float | None
    ew_tricks: float | None
    transfer_tricks: int | None
    weighted: int
    split: int
    artificial: int
    differs: int
    is_current: int
    stale: int


class AppealRow(NamedTuple):
    deal_id: str
    number: int
    level: int
    side: str
    lodged_at: str
    late: int
    outcome: str | None
    ended_at: str | None
    members: int | None
    deposit: str | None
    heard_by: str | None
    minutes_to_end: float | None


OF_A_DEAL: dict[str, type[NamedTuple]] = {
    "deals": DealRow,
    "revokes": RevokeRow,
    "queries": QueryRow,
    "rulings": RulingRow,
    "appeals": AppealRow,
    "void_deals": DealRow,
}
TABLES = OF_A_DEAL | session_rows.TABLES
Rows = Mapping[str, Sequence[tuple[object, ...]]]
"""This maps each table to its rows. The key `titles` holds the deal's or session's titles."""
