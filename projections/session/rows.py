"""The analysts' rows for one session. They hold no player's name."""

from typing import NamedTuple

from renonce.domain.session.state import Session
from renonce.domain.values import ERASED


class SessionRow(NamedTuple):
    id: str
    version: int
    name: str | None
    date: str | None
    club: str | None
    scoring: str
    boards: int
    results: int
    entries: int
    closed: int


class ResultRow(NamedTuple):
    """One board at one table, as last keyed."""

    session_id: str
    number: int
    board: int
    pair_ns: str | None
    pair_ew: str | None
    table_name: str | None
    round: int | None
    room: str | None
    contract: str | None
    declarer: str | None
    tricks: int | None
    score_ns: int | None
    percent_ns: int | None
    percent_ew: int | None


TABLES: dict[str, type[NamedTuple]] = {"sessions": SessionRow, "results": ResultRow}


def rows(id: str, session: Session) -> dict[str, list[tuple[object, ...]]]:
    results: list[tuple[object, ...]] = [
        ResultRow(
            id,
            number,
            line.board,
            line.ns,
            line.ew,
            line.table,
            line.round,
            _text(line.room),
            _text(line.contract),
            _text(line.declarer),
            line.tricks,
            line.score_ns,
            line.percent_ns,
            line.percent_ew,
        )
        for number, line in enumerate(session.results(), 1)
    ]
    return {"sessions": [row(id, session)], "results": results}


def row(id: str, session: Session) -> SessionRow:
    results = list(session.results())
    entries = {key for line in results for key in (line.ns, line.ew) if key}
    return SessionRow(
        id,
        len(session.history),
        _without_players(session.name, session),
        session.date,
        _without_players(session.club, session),
        str(session.scoring),
        len({line.board for line in results}) or len(session.boards),
        len(results),
        len(entries or session.entries),
        int(bool(session.closed)),
    )


def _text(value: object) -> str | None:
    return None if value is None else str(value)


def _without_players(label: str | None, session: Session) -> str | None:
    """A match or a trophy may be named after someone who plays in it."""
    if label is None or label is ERASED:
        return None
    players = (name for entry in session.entries.values() for name in entry.players)
    return "…" if any(name.casefold() in label.casefold() for name in players) else str(label)
