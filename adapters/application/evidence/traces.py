"""Removing from the disk what an erasure leaves there, and saying what could not be removed."""

import re
from dataclasses import dataclass

from typing_extensions import TypedDict

from renonce.adapters.store.database import Database
from renonce.adapters.wording.terms import tr


class TracesSummary(TypedDict):
    copies: list[str]


@dataclass(frozen=True)
class Traces:
    copies: tuple[str, ...]
    """The files beside the log that an upgrade left."""

    def summary(self) -> TracesSummary:
        return {"copies": list(self.copies)}

    def told(self) -> list[str]:
        if not self.copies:
            return []
        return [
            tr(
                "A copy made before an upgrade may still hold the name. Delete {paths}.",
                paths=self.copies,
            )
        ]


def remove(database: Database, name: re.Pattern[str], *, dry_run: bool) -> Traces:
    if not dry_run:
        database.scrub()
    return Traces(tuple(database.copies()))
