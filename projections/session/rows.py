"""The analysts' rows for one session. The store masks its name and its club."""

from collections.abc import Sequence
from datetime import UTC
from typing import NamedTuple

from renonce.domain.session.state import Session
from renonce.projections.trail import Recorded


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
    origin: str | None
    opened_at: str | None
    updated_at: str | None


class ResultRow(NamedTuple):
    """The latest result of one board at one table."""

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


class FileRow(NamedTuple):
    """A file of results. Two sessions that hold the same file are the same session."""

    session_id: str
    number: int
    digest: str


TABLES: dict[str, type[NamedTuple]] = {
    "sessions": SessionRow,
    "results": ResultRow,
    "session_files": FileRow,
}


def rows(id: str, session: Session, log: Sequence[Recorded]) -> dict[str, list[tuple[object, ...]]]:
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
    # Only a file with results keeps its date, even if it had no line that was new.
    files: list[tuple[object, ...]] = [
        FileRow(id, number, file.digest)
        for number, file in enumerate(session.files, 1)
        if file.date or any(line.is_scored for line in file.lines)
    ]
    return {"sessions": [row(id, session, log)], "results": results, "session_files": files}


def row(id: str, session: Session, log: Sequence[Recorded]) -> SessionRow:
    results = list(session.results())
    entries = {key for line in results for key in (line.ns, line.ew) if key}
    times = [each.envelope.at.astimezone(UTC).isoformat(timespec="seconds") for each in log]
    return SessionRow(
        id,
        len(session.history),
        session.name,
        session.date,
        session.club,
        str(session.scoring),
        len({line.board for line in results}) or len(session.boards),
        len(results),
        len(entries or session.entries),
        int(bool(session.closed)),
        log[0].origin if log else None,
        min(times, default=None),
        max(times, default=None),
    )


def _text(value: object) -> str | None:
    return None if value is None else str(value)
