"""The list of incidents, and the other tables' results on a board."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from renonce.adapters.errors import Damaged
from renonce.adapters.ledger import book
from renonce.adapters.ledger.case import Case
from renonce.adapters.store import streams
from renonce.adapters.store.database import Database
from renonce.domain.laws.law78 import Weighted
from renonce.domain.rulings import WHOLE, Share
from renonce.projections import effect, rows
from renonce.projections.ruling import State
from renonce.projections.transfer import Outcome


class Incident(NamedTuple):
    id: str
    state: str
    event: str | None
    date: str | None
    board: int | None
    table_name: str | None
    contract: str | None
    declarer: str | None
    revokes: int
    updated_at: str
    appeal_deadline: str | None


def incidents(database: Database, state: State | None = None, limit: int = 50) -> list[Incident]:
    """The latest first. A ruling is final once the time to appeal has run out."""
    now = rows.stamp(datetime.now(UTC))
    shown = "CASE WHEN state = 'ruled' AND appeal_deadline < ? THEN 'final' ELSE state END"
    stored = {State.FINAL: "state IN ('ruled', 'final')", None: "state IS NOT NULL"}
    where = stored.get(state, f"state = '{state}'") + (f" AND {shown} = '{state}'" if state else "")
    with database.reading() as transaction:
        found = transaction.rows(
            f"SELECT id, {shown}, {', '.join(Incident._fields[2:])} FROM deals WHERE {where} "
            "ORDER BY updated_at DESC, id DESC LIMIT ?",
            *[now] * (2 if state else 1),
            limit,
        )
    return [Incident(*row) for row in found]


def sure(outcome: Outcome) -> tuple[Share, ...]:
    return (Share(weight=WHOLE, tricks=outcome.tricks, score_ns=outcome.score_ns),)


def other_tables(database: Database, case: Case, typed: Sequence[int] = ()) -> list[Weighted]:
    """Those typed; or else the deal's own traveller; or else the board's other deals."""
    deal = case.assessment.deal
    if scores := typed or deal.traveller:
        return [[(WHOLE, score)] for score in scores]
    others: list[Weighted | None] = []
    with database.reading() as transaction:
        ids = transaction.rows(
            "SELECT id FROM deals WHERE board_key = ? AND id <> ? ORDER BY id",
            rows.board_key(deal) or "",
            case.id,
        )
        for stream in streams.fetch(transaction, [id.replace("-", "") for (id,) in ids]):
            with suppress(Damaged):
                others.append(_score(book.case_of(stream.id, streams.read(transaction, stream))))
    return [each for each in others if each]


def _score(case: Case) -> Weighted | None:
    deal, after = case.assessment.deal, case.assessment.after_transfer
    if deal.passed_out:
        return [(WHOLE, 0)]
    shares = deal.ruling.ns if deal.ruling else sure(after) if after else None
    return effect.weighted(shares) if shares else None
