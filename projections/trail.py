"""The audit trail: who recorded what and when, and what each event brought about."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from renonce.domain.deal import effects, fixes
from renonce.domain.deal.assessment import assess
from renonce.domain.deal.decider import replay
from renonce.domain.deal.forks import ForkedDeal
from renonce.domain.deal.judgements import is_stale
from renonce.domain.deal.revokes import Revoke, Status, revokes
from renonce.domain.deal.state import Deal
from renonce.domain.events import (
    AccountAdopted,
    AccountGiven,
    CardPlayed,
    Event,
    FactsFound,
    PlayRecalled,
    SessionChosen,
    StatementGiven,
)
from renonce.domain.forks import Follows
from renonce.domain.refusal import Refusal
from renonce.domain.rulings import EditAction, RecordFixed, Ruling, SetAside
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
    """One event in the audit trail, with what it brought about."""

    recorded: Recorded
    aside: SetAside | None
    changed: tuple[Revoke, ...]
    """The revokes that came to light with this event, or took a new status."""
    trick: int | None
    """The trick of the last card played so far."""
    is_a_card: bool
    """The event plays a card, or strikes one out before any ruling."""
    edited: Sequence[Sequence[Event]]
    """For each edit of a fix, this holds the events that stood in its place."""
    replaced: Ruling | None
    makes_stale: bool


def _is_a_card(event: Event, deal: Deal) -> bool:
    told: Sequence[Event] = [event]
    if isinstance(event, RecordFixed) and not deal.proceedings.rulings:
        if any(each.action is not EditAction.STRIKE for each in event.edits):
            return False
        told = [deal.history[each.version - 1] for each in event.edits]
    return all(isinstance(card, CardPlayed) for each in told for card in _lines(each))


def _edited(event: Event, deal: Deal) -> list[list[Event]]:
    if not isinstance(event, RecordFixed):
        return []
    before = deal.history[:-1]
    stood = {slot.version: slot.items for slot in fixes.slots(before) if not slot.inserted}
    found = (stood.get(e.version, before[e.version - 1 : e.version]) for e in event.edits)
    return [[each for each in items if isinstance(each, Event)] for items in found]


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


def replays(history: Sequence[Event]) -> Iterator[Deal]:
    """Yield what `replay` gives after each event, without starting afresh each time.

    The deal may change at the next step, so the caller must not keep it.
    """
    deal = Deal()
    for count, event in enumerate(history, 1):
        if not _carry_on(deal, event):
            deal = replay(history[:count])
        yield deal


def _carry_on(deal: Deal, event: Event) -> bool:
    """Apply one more event in place. If this returns false, the deal must be replayed instead."""
    if type(event) in (*fixes.REWRITING, SessionChosen):
        return False
    moves_the_table = type(event) in effects.EFFECTS or type(event) is AccountGiven
    if moves_the_table and _is_provisional(deal):
        return False
    deal.history.append(event)
    if event.is_in_the_proceedings:
        deal.proceedings.evolve(len(deal.history), event)
    try:
        effects.reapply(deal, event)
    except Refusal:
        return False
    return not (moves_the_table and _is_provisional(deal))


def _is_provisional(deal: Deal) -> bool:
    """Return whether the deal as it stands may differ from the deal as recorded."""
    return bool(deal.irregularities.each or deal.evidence.mixed or deal.inconsistency)


def trail(log: Sequence[Recorded]) -> Iterator[TrailEntry]:
    now: dict[tuple[object, ...], Revoke] = {}
    ruling, rulings, stale = None, 0, False
    for recorded, deal in zip(log, replays(events_to_replay(log)), strict=True):
        event, proceedings = deal.history[-1], deal.proceedings
        known, was_stale = now, stale
        if not isinstance(event, StatementGiven):  # A dispute may have thousands.
            now = {_standing(each): each for each in revokes(deal)}
            stale = bool(proceedings.ruling) and is_stale(assess(deal))
        yield TrailEntry(
            recorded,
            aside=event if isinstance(event, SetAside) else None,
            changed=tuple(now[key] for key in now if key not in known),
            trick=deal.cards.plays[-1].trick if deal.cards.plays else None,
            is_a_card=_is_a_card(recorded.event, deal),
            edited=_edited(recorded.event, deal),
            replaced=ruling if len(proceedings.rulings) > rulings else None,
            makes_stale=bool(ruling) and stale and not was_stale,
        )
        ruling, rulings = proceedings.ruling, len(proceedings.rulings)


def _standing(revoke: Revoke) -> tuple[object, object, object, Status]:
    return revoke.seat, revoke.trick, revoke.card, revoke.status
