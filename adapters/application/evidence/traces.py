"""Removing from the disk what an erasure leaves there, and saying what could not be removed."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from typing_extensions import TypedDict

from renonce.adapters.application.evidence import names
from renonce.adapters.errors import Unavailable
from renonce.adapters.store import upgrade_copies
from renonce.adapters.store.database import Database, Transaction
from renonce.adapters.store.sqlite import SQLite
from renonce.adapters.store.upgrade_copies import UpgradeCopy
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import system_error, tr

_Holds = Callable[[UpgradeCopy, Transaction], bool]


class TracesSummary(TypedDict):
    remains: list[str]
    out_of_reach: list[str]
    copies: list[str]
    copies_deleted: list[str]


@dataclass(frozen=True)
class Traces:
    remains: tuple[str, ...]
    """Sentences on what could not be removed, and why. A dry run foresees only the copies."""
    out_of_reach: tuple[str, ...]
    """Sentences on what no client of the database can ever remove."""
    copies: tuple[str, ...]
    """The copies made before an upgrade that still hold the name."""
    copies_deleted: tuple[str, ...]
    dry_run: bool

    def summary(self) -> TracesSummary:
        return {
            "remains": list(self.remains),
            "out_of_reach": list(self.out_of_reach),
            "copies": list(self.copies),
            "copies_deleted": list(self.copies_deleted),
        }

    def told(self) -> list[str]:
        done = N_("Deleted {path}, a copy made before an upgrade. The log holds all of it.")
        foreseen = N_(
            "{path}, a copy made before an upgrade, would be deleted. The log holds all of it."
        )
        deleted = [tr(foreseen if self.dry_run else done, path=e) for e in self.copies_deleted]
        return [*deleted, *self.out_of_reach, *self.unfinished()]

    def unfinished(self) -> list[str]:
        """Return sentences on what remains, and on how to finish."""
        if self.dry_run or not self.remains:
            return list(self.remains)
        return [*self.remains, tr("The erasure is not finished. Put that right, then erase again.")]


def remove(database: Database, name: re.Pattern[str], *, dry_run: bool) -> Traces:
    """Remove the traces of a name.

    It does the whole job each time, since an earlier erasure may have been left unfinished.
    """

    def holds(copy: UpgradeCopy, log: Transaction) -> bool:
        return any(name.search(names.folded(text)) for text in copy.texts())

    return _remove(database, holds, dry_run=dry_run)


def remove_erased(database: Database) -> Traces:
    """Remove the traces of an erasure that came in a parcel, which gives digests and no name."""
    return _remove(database, UpgradeCopy.holds_a_text_erased_in, dry_run=False)


def _remove(database: Database, holds: _Holds, *, dry_run: bool) -> Traces:
    deleted, kept = [], {}
    for copy in database.copies():
        try:
            if not _is_a_trace(database, Path(copy), holds):
                continue
            if not _can_be_deleted(database, Path(copy)):
                kept[copy] = tr(
                    "{path} still holds the name. It was left because it is open, was renamed or "
                    "holds records that this log lacks. Erase the name there too, or delete it.",
                    path=copy,
                )
                continue
            if not dry_run:
                Path(copy).unlink(missing_ok=True)
            deleted.append(copy)
        except OSError as error:
            kept[copy] = tr(
                "{path} may still hold the name: {cause}. Delete it.",
                path=copy,
                cause=system_error(error),
            )
    remains = (*kept.values(), *(() if dry_run else _scrub(database)))
    return Traces(remains, _out_of_reach(database), tuple(kept), tuple(deleted), dry_run)


def _is_a_trace(database: Database, path: Path, holds: _Holds) -> bool:
    if upgrade_copies.is_draft(path):
        return True
    with upgrade_copies.opened(path) as copy, database.reading() as log:
        return copy is not None and holds(copy, log)


def _can_be_deleted(database: Database, path: Path) -> bool:
    if upgrade_copies.is_draft(path):
        return True
    with upgrade_copies.opened(path) as copy, database.reading() as log:
        return copy is not None and copy.can_be_deleted(log)


def _scrub(database: Database) -> list[str]:
    """Scrub the files. The erasure is stored already, so a failure is reported and not raised."""
    try:
        return database.scrub()
    except Unavailable as error:
        return [tr("The log's files could not be rewritten, and keep deleted rows."), str(error)]


def _out_of_reach(database: Database) -> tuple[str, ...]:
    if isinstance(database, SQLite):
        return ()
    return (
        tr(
            "PostgreSQL's write-ahead log keeps erased text until the server overwrites it. "
            "Only the server's administrator can clear it sooner."
        ),
    )
