"""What was recorded on this phone, until the director says that the computer has it.

A case that comes back in a parcel proves nothing, since another phone may have sent it.
"""

from collections import defaultdict
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from renonce.adapters.application import parcels
from renonce.adapters.application.context import Context
from renonce.adapters.application.parcels import Changes
from renonce.adapters.application.receiving import ChangeSummary
from renonce.adapters.errors import Damaged

_RECEIVED, _ERASED = "cases-received.1", "texts-erased.1"
_LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)
_SECOND = timedelta(seconds=1)
"""A margin, since the log keeps no fractions."""


class Waiting(BaseModel):
    since: datetime
    cursor: int
    """The log's position at the case's latest change."""


class Sent(BaseModel):
    """A parcel that was shared or downloaded, and may never have arrived."""

    name: str
    cursor: int
    """The log's position when the parcel was made."""


class _Kept(BaseModel):
    format: Literal[3]
    seen: int = 0
    waiting: dict[str, Waiting] = {}
    sent: Sent | None = None


def _read(path: Path) -> _Kept:
    """Read the outbox. A list in format 2 took any download for a hand-over, so it is remade."""
    try:
        return _Kept.model_validate_json(path.read_bytes())
    except (FileNotFoundError, ValidationError):
        return _Kept(format=3)


class Outbox:
    """The cases to hand over. It reads only the log's new events, so it does not slow down."""

    def __init__(self, path: Path, context: Context) -> None:
        self.path, self.context, self.kept = path, context, _read(path)
        self.catch_up(_LONG_AGO)

    @property
    def waiting(self) -> dict[str, Waiting]:
        """Return the deals and sessions that are waiting, by their streams."""
        return self.kept.waiting

    @property
    def unconfirmed(self) -> set[str]:
        """Return the waiting cases that are in the last parcel sent, and unchanged since."""
        sent = self.kept.sent
        return {id for id, each in self.waiting.items() if sent and each.cursor <= sent.cursor}

    @property
    def since(self) -> datetime | None:
        """Return the time from which a parcel must start in order to hold all that is waiting."""
        earliest = min((each.since for each in self.waiting.values()), default=None)
        return earliest and earliest - _SECOND

    def catch_up(self, began: datetime) -> None:
        """Note the cases that were added to or erased from by a request that began then."""
        changes: list[ChangeSummary] = []
        while page := self.context.execute(Changes.of(after=self.kept.seen)):
            changes += page
            self.kept.seen = page[-1]["cursor"]
        if not changes:
            return
        seals = defaultdict[str, set[str]](set)
        for each in changes:
            if id := each["deal"] or each["session"]:
                seals[id.replace("-", "")].add(each["seal"])
        events, changed, erased_from = {each["event"] for each in changes}, list(seals), []
        # Damage is for `verify` to report, and must not keep the app from starting.
        with suppress(Damaged):
            if _ERASED in events:
                erased_from = parcels.erased_from(self.context.database, began - _SECOND)
            if _RECEIVED in events:
                changed = [id for id in changed if self._any_written_here(id, seals[id])]
        for id in changed + erased_from:
            since = min(began, self.waiting[id].since) if id in self.waiting else began
            self.waiting[id] = Waiting(since=since, cursor=self.kept.seen)
        self._write()

    def note_sent(self, parcel: Sent) -> None:
        self.kept.sent = parcel
        self._write()

    def confirm(self, cursor: int) -> None:
        """Note that the last parcel arrived. What has changed since then still waits."""
        if self.kept.sent and self.kept.sent.cursor == cursor:
            for id in self.unconfirmed:
                del self.waiting[id]
            self._write()

    def _any_written_here(self, stream: str, seals: set[str]) -> bool:
        log = parcels.history(self.context.database, stream)
        return any(each.seal.hex() in seals and not each.arrival for each in log)

    def _write(self) -> None:
        self.path.write_text(self.kept.model_dump_json())
