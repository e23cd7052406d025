"""What was recorded on this phone and has not been handed over yet."""

from datetime import datetime, timedelta
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from renonce.adapters.application.desk import Desk
from renonce.adapters.application.exchange.questions import Changes
from renonce.adapters.application.exchange.results import ChangeSummary

_RECEIVED, _ERASED = "cases-received.1", "texts-erased.1"


class Waiting(BaseModel):
    kind: Literal["deal", "session", "erasure"]
    since: datetime
    cursor: int
    """Of its latest change."""


class _Kept(BaseModel):
    seen: int = 0
    waiting: dict[str, Waiting] = {}


class Outbox:
    """It follows the log, so that a step costs no more as the log grows."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.kept = _Kept.model_validate_json(path.read_bytes()) if path.exists() else _Kept()

    @property
    def waiting(self) -> dict[str, Waiting]:
        return self.kept.waiting

    @property
    def since(self) -> datetime | None:
        """A parcel of what has changed since then holds all that is waiting."""
        earliest = min((each.since for each in self.waiting.values()), default=None)
        return earliest and earliest - timedelta(seconds=1)  # The log keeps no fractions.

    def catch_up(self, desk: Desk, began: datetime) -> None:
        """After each request. What a parcel brought is known elsewhere already."""
        changes: list[ChangeSummary] = []
        while page := desk.ask(Changes.of(after=self.kept.seen)):
            changes += page
            self.kept.seen = page[-1]["cursor"]
        if not changes:
            return
        if all(each["event"] != _RECEIVED for each in changes):
            for each in changes:
                self._note(each, began)
        self._write()

    def handed_over(self, up_to: int) -> None:
        """What has changed again since that parcel was made still waits."""
        self.kept.waiting = {id: each for id, each in self.waiting.items() if each.cursor > up_to}
        self._write()

    def _note(self, change: ChangeSummary, began: datetime) -> None:
        kind: Literal["deal", "session", "erasure"]
        if change["deal"]:
            kind, id = "deal", change["deal"]
        elif change["session"]:
            kind, id = "session", change["session"]
        elif change["event"] == _ERASED:
            kind, id = "erasure", _ERASED
        else:
            return
        since = min(began, self.waiting[id].since) if id in self.waiting else began
        self.waiting[id] = Waiting(kind=kind, since=since, cursor=change["cursor"])

    def _write(self) -> None:
        self.path.write_text(self.kept.model_dump_json())
