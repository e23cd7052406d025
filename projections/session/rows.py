"""The analysts' rows for one session. They hold no player's name."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import UTC
from typing import NamedTuple

from renonce.domain.session.state import Session
from renonce.domain.values import ERASED
from renonce.projections.trail import Recorded

CLUB_WORDS = ("club", "bridgeclub", "bc", "cercle", "association", "amicale")
"""One of these tells a club's name from a person's."""
_NAME_NOBODY = {*CLUB_WORDS, "bridge", "the", "and", "de", "du", "des", "la", "le", "les", "et"}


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


class FileRow(NamedTuple):
    """A file of results. Two sessions that hold the same one are the same session."""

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
        _without_players(session.name, session),
        session.date,
        _club(session, [each.envelope.by for each in log]),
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


def _words(text: str) -> set[str]:
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return set(re.findall(r"[^\W\d_]+", unaccented))


def says_it_is_a_club(label: str) -> bool:
    return not _words(label).isdisjoint(CLUB_WORDS)


def _club(session: Session, authors: Sequence[str]) -> str | None:
    """A file's site may be somebody's home."""
    if session.club is None or session.club is ERASED:
        return None
    people = [*authors, *(name for entry in session.entries.values() for name in entry.players)]
    # A name that was erased can no longer be looked for.
    if ERASED in people and not says_it_is_a_club(session.club):
        return None
    names = {word for word in _words(" ".join(people)) - _NAME_NOBODY if len(word) > 1}
    return str(session.club) if names.isdisjoint(_words(session.club)) else None


def _without_players(label: str | None, session: Session) -> str | None:
    """A match or a trophy may be named after someone who plays in it."""
    if label is None or label is ERASED:
        return None
    players = (name for entry in session.entries.values() for name in entry.players)
    return "…" if any(name.casefold() in label.casefold() for name in players) else str(label)
