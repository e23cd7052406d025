"""The context in which every command runs: an open log, and the person who is using it."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import ClassVar, Protocol, Self, TypeVar

from renonce.adapters.application import rebuilding, repository
from renonce.adapters.application.anonymity import without_texts
from renonce.adapters.application.case import Case
from renonce.adapters.application.rights import Person, Right
from renonce.adapters.formats.files import Progress
from renonce.adapters.solver.client import Solver
from renonce.adapters.store.connect import connect
from renonce.adapters.store.database import Database


def open_log(
    location: str | Path | None, *, create: bool = True, read_only: bool = False
) -> Database:
    """Open a log, and rebuild the analysts' tables if this release lays them out differently."""
    database = connect(location, create=create, read_only=read_only)
    try:
        rebuilding.upgrade(database)
    except BaseException:
        database.close()
        raise
    return database


Result = TypeVar("Result", covariant=True)


class Runnable(Protocol[Result]):
    right: ClassVar[Right]

    def run(self, context: "Context") -> Result: ...


def is_a_dry_run(command: object) -> bool:
    return bool(getattr(command, "dry_run", False))


def _no_progress(done: int) -> None:
    """Nobody is shown the progress."""


@dataclass(frozen=True)
class Context:
    database: Database
    person: Person
    solver: Solver = field(default_factory=Solver)
    request_id: str | None = None
    on_progress: Progress = _no_progress
    is_a_dry_run: bool = False

    @classmethod
    def open(
        cls,
        location: str | Path | None,
        person: Person,
        *,
        create: bool = True,
        dry_run: bool = False,
    ) -> Self:
        """For a `dry_run`, the log is neither made nor upgraded, and cannot be written."""
        return cls(open_log(location, create=create, read_only=dry_run), person)

    def close(self) -> None:
        self.solver.close()
        self.database.close()

    def execute(
        self,
        command: Runnable[Result],
        *,
        request_id: str | None = None,
        on_progress: Progress = _no_progress,
    ) -> Result:
        """Asked again with the same `request_id`, a command records nothing more."""
        self.person.require(command.right)
        dry = is_a_dry_run(command)
        return command.run(
            replace(self, request_id=request_id, on_progress=on_progress, is_a_dry_run=dry)
        )

    def request(self, version: int | None = None) -> repository.Request:
        """Return what a command's events are stamped with."""
        if not self.is_a_dry_run:
            self.database.claim()
        office = self.person.office
        request = repository.Request(
            self.person.name,
            signed_in=office is not None,
            version=version,
            office=office.value if office else None,
            log=self.database.id,
        )
        return replace(request, id=self.request_id) if self.request_id else request

    def load(self, deal: str, at: int | datetime | None = None) -> Case:
        """Return the deal, as far as this person may see it."""
        if self.person.may(Right.READ_NAMES):
            return repository.load(self.database, deal, at)
        case = repository.load(self.database, deal, at, with_titles=True)
        # A label may hold a name that was recorded as one only later.
        latest = case if at is None else repository.load(self.database, deal)
        return without_texts(case, latest.people)
