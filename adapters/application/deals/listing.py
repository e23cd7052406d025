"""The list of incidents, and the other tables' results on a board."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from renonce.adapters.application import repository
from renonce.adapters.application.case import Case
from renonce.adapters.errors import Damaged
from renonce.adapters.store import streams
from renonce.adapters.store.database import SHORT_ID, Database
from renonce.adapters.wording import decisions, reasoning
from renonce.adapters.wording.notation import ENGLISH
from renonce.adapters.wording.terms import term, tr
from renonce.domain.laws.law78 import Weighted
from renonce.domain.rulings import WHOLE, Share
from renonce.domain.seats import Seat
from renonce.projections import effect, rows
from renonce.projections.ruling import State
from renonce.projections.transfer import Outcome


class Listed(NamedTuple):
    id: str
    state: str | None
    event: str | None
    date: str | None
    board: int | None
    table_name: str | None
    contract: str | None
    declarer: str | None
    revokes: int
    updated_at: str
    appeal_deadline: str | None

    @property
    def short_id(self) -> str:
        return self.id[-SHORT_ID:]

    @property
    def status(self) -> str:
        return tr(decisions.STATES[State(self.state)]) if self.state else ""

    @property
    def declared(self) -> str:
        declarer = Seat(self.declarer) if self.declarer else None
        return reasoning.declared(ENGLISH.read_contract(self.contract or ""), declarer)

    @property
    def occasion(self) -> str:
        table = self.table_name and tr("table {number}", number=self.table_name)
        return " · ".join(filter(None, (self.event, self.date, table)))

    @property
    def closes(self) -> str:
        return term(datetime.fromisoformat(self.appeal_deadline)) if self.appeal_deadline else ""


# A ruling is final once the time to appeal has run out, though nothing is written then.
_STATE = "CASE WHEN state = 'ruled' AND appeal_deadline < '{now}' THEN 'final' ELSE state END"


def incidents(database: Database, state: State | None = None, limit: int = 50) -> list[Listed]:
    stored = {State.FINAL: "state IN ('ruled', 'final')", None: "state IS NOT NULL"}
    where = stored.get(state, f"state = '{state}'") + f" AND {_STATE} = '{state}'" * bool(state)
    return _listed(database, f"{where} ORDER BY updated_at DESC, id DESC LIMIT ?", limit)


def deals(
    database: Database, *, board: int | None = None, event: str | None = None, limit: int = 50
) -> list[Listed]:
    given = {sql: value for sql, value in (("board = ?", board), ("event = ?", event)) if value}
    where = " AND ".join(given) or "1 = 1"
    return _listed(database, f"{where} ORDER BY id DESC LIMIT ?", *given.values(), limit)


def _listed(database: Database, where: str, *parameters: object) -> list[Listed]:
    sql = f"SELECT id, {_STATE}, {', '.join(Listed._fields[2:])} FROM deals WHERE {where}"
    with database.reading() as transaction:
        found = transaction.rows(sql.format(now=rows.stamp(datetime.now(UTC))), *parameters)
    return [Listed(*row) for row in found]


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
                others.append(
                    _score(repository.case_of(stream.id, streams.read(transaction, stream)))
                )
    return [each for each in others if each]


def _score(case: Case) -> Weighted | None:
    deal, after = case.assessment.deal, case.assessment.after_transfer
    if deal.passed_out:
        return [(WHOLE, 0)]
    shares = deal.ruling.ns if deal.ruling else sure(after) if after else None
    return effect.weighted(shares) if shares else None
