"""The audit trail: who recorded what and when, and what each event brought about."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from renonce.domain.deal.decider import replay
from renonce.domain.deal.forks import ForkedDeal
from renonce.domain.deal.revokes import Revoke, Status, revokes
from renonce.domain.deal.state import Deal
from renonce.domain.events import (
    AccountAdopted,
    AccountGiven,
    CardPlayed,
    Event,
    FactsFound,
    PlayRecalled,
)
from renonce.domain.forks import Follows
from renonce.domain.rulings import EditAction, RecordFixed, SetAside
from renonce.domain.session import state as sessions


@dataclass(frozen=True, slots=True)
class Envelope:
    """The time, author and request that the events of one command share."""

    at: datetime
    by: str
    signed_in: bool
    request: str
    office: str | None = None
    """The capacity in which the author acted. Format 1 stored neither this nor `log`."""
    log: str | None = None
    """The id of the log in which the command was first written."""


@dataclass(frozen=True, slots=True)
class Arrival:
    """When an event came from another log, and who signed for it."""

    at: datetime
    key: str | None
    """The fingerprint of the key that signed for it. A backup or an exported log has none."""
    signer: str | None = None
    """The name that this log gives that key."""


@dataclass(slots=True)
class Recorded:
    """A stored event. Never change one: it is not frozen only because that would slow reading."""

    version: int
    name: str
    event: Event
    envelope: Envelope
    seal: bytes
    follows: tuple[int, ...] = ()
    """The versions just before it, if the history forks here. Otherwise this is empty."""
    origin: str | None = None
    """On a first event, this is the log that opened the deal."""
    arrival: Arrival | None = None

    @property
    def at(self) -> datetime:
        """The time of the event, which is never later than its arrival in this log."""
        return min(self.envelope.at, self.arrival.at) if self.arrival else self.envelope.at

    @property
    def is_a_decision(self) -> bool:
        """Whether the event decides the score or the facts."""
        return self.event.is_a_decision or isinstance(self.event, AccountAdopted | FactsFound)


@dataclass(frozen=True, slots=True)
class TrailEntry:
    """One event in the audit trail, with the deal before and after it."""

    recorded: Recorded
    before: Deal
    after: Deal
    aside: SetAside | None
    changed: tuple[Revoke, ...]
    """The revokes that came to light with this event, or took a new status."""

    @property
    def is_a_card(self) -> bool:
        """Whether the event plays a card, or strikes one out before any ruling."""
        event = self.recorded.event
        told: Sequence[Event] = [event]
        if isinstance(event, RecordFixed) and not self.before.proceedings.rulings:
            if any(each.action is not EditAction.STRIKE for each in event.edits):
                return False
            told = [self.before.history[each.version - 1] for each in event.edits]
        return all(isinstance(card, CardPlayed) for each in told for card in _lines(each))


def _lines(event: Event) -> Sequence[Event]:
    return event.events if isinstance(event, AccountGiven | PlayRecalled) else [event]


def _follows(log: Sequence[Recorded]) -> Follows | None:
    if not any(each.follows for each in log):
        return None
    return [(), *(each.follows or (each.version - 1,) for each in log[1:])]


def forked(log: Sequence[Recorded]) -> ForkedDeal | None:
    return ForkedDeal([each.event for each in log], follows) if (follows := _follows(log)) else None


def session_of(log: Sequence[Recorded]) -> sessions.Session:
    return sessions.replay((each.event for each in log), _follows(log))


def events_to_replay(log: Sequence[Recorded]) -> list[Event]:
    """Return the events to replay, with those that compete or were not kept set aside."""
    fork = forked(log)
    return fork.events_to_replay() if fork else [each.event for each in log]


def trail(log: Sequence[Recorded]) -> Iterator[TrailEntry]:
    before, known = replay([]), set[tuple[object, ...]]()
    events = events_to_replay(log)
    for count, (recorded, event) in enumerate(zip(log, events, strict=True), 1):
        after, aside = replay(events[:count]), event if isinstance(event, SetAside) else None
        now = {_standing(each): each for each in revokes(after)}
        yield TrailEntry(
            recorded, before, after, aside, tuple(now[key] for key in now if key not in known)
        )
        before, known = after, set(now)


def _standing(revoke: Revoke) -> tuple[object, object, object, Status]:
    return revoke.seat, revoke.trick, revoke.card, revoke.status
