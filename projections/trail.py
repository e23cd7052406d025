"""The audit trail: who recorded what and when, and what each event brought about."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from renonce.domain.deal.decider import replay
from renonce.domain.deal.revokes import Revoke, Status, revokes
from renonce.domain.deal.state import Deal
from renonce.domain.events import Event


@dataclass(frozen=True, slots=True)
class Envelope:
    """What the events of one command share."""

    at: datetime
    by: str
    signed_in: bool
    request: str
    office: str | None = None
    """In which capacity the author acted. Format 1 kept neither this nor the log."""
    log: str | None = None
    """The id of the log in which it was first written."""


@dataclass(frozen=True, slots=True)
class Recorded:
    version: int
    name: str
    event: Event
    envelope: Envelope
    seal: bytes


@dataclass(frozen=True, slots=True)
class Entry:
    recorded: Recorded
    before: Deal
    after: Deal
    changed: tuple[Revoke, ...]
    """The revokes that came to light with this event, or took a new status."""


def trail(log: Sequence[Recorded]) -> Iterator[Entry]:
    before, known = replay([]), set[tuple[object, ...]]()
    for count, recorded in enumerate(log, 1):
        after = replay(each.event for each in log[:count])
        now = {_standing(each): each for each in revokes(after)}
        yield Entry(recorded, before, after, tuple(now[key] for key in now if key not in known))
        before, known = after, set(now)


def _standing(revoke: Revoke) -> tuple[object, object, object, Status]:
    return revoke.seat, revoke.trick, revoke.card, revoke.status
