"""The record as it reads once its fixes are applied. The stored events themselves never change."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import NamedTuple

from renonce.domain.commands import Change, Command, FixRecord, PlayCard
from renonce.domain.deal import carrying, effects, identity, session_names
from renonce.domain.deal.state import Deal
from renonce.domain.events import CardPlayed, DealOpened, Event, RevokesCompared, SessionConsulted
from renonce.domain.refusal import Refusal, Why
from renonce.domain.rulings import Action, Edit, RecordFixed, SetAside

_REWRITING = frozenset({RecordFixed, SessionConsulted})


class Slot(NamedTuple):
    """What stands at a version, or was inserted before it."""

    version: int
    items: Sequence[Command]
    inserted: bool = False
    change: Change | None = None
    """Set where the items are those of a fix not yet recorded."""


def standing(history: Sequence[Event]) -> list[tuple[int, Event]]:
    """Each event of the fixed record, with the version that it stands at or before."""
    if _REWRITING.isdisjoint(map(type, history)):
        return list(enumerate(history, 1))
    return [
        (slot.version, item)
        for slot in slots(history)
        for item in slot.items
        if isinstance(item, Event)
    ]


def resolved(history: Sequence[Event]) -> list[Event]:
    return [event for _, event in standing(history) if not isinstance(event, SetAside)]


def slots(history: Sequence[Event], proposed: Sequence[Change] = ()) -> Iterator[Slot]:
    edited, inserted = dict[int, Slot](), defaultdict(list)
    recorded = [(change, None) for change in _standing_changes(history, proposed)]
    for change, new in (*recorded, *((each, each) for each in proposed)):
        slot = Slot(change.version, change.commands, change.action is Action.INSERT, new)
        if slot.inserted:
            inserted[change.version].append(slot)
        else:
            edited[change.version] = slot
    for version, event in enumerate(history, 1):
        if version in inserted:
            yield from inserted[version]
        if type(event) not in _REWRITING:
            yield edited.get(version) or Slot(version, [event])
        if version == 1:
            yield from _from_the_session(history)


def _from_the_session(history: Sequence[Event]) -> Iterator[Slot]:
    for version, event in reversed(list(enumerate(history, 1))):
        if isinstance(event, SessionConsulted):
            names = session_names.given(history[: version - 1], event.session)
            yield Slot(version, [event, *names, *event.facts], inserted=True)
            return


def _standing_changes(history: Sequence[Event], proposed: Sequence[Change]) -> list[Change]:
    """Oldest first. Striking a fix undoes it, so they are gathered from the newest back."""
    struck = {each.version for each in proposed if each.action is Action.STRIKE}
    changes: list[Change] = []
    for version, event in reversed(list(enumerate(history, 1))):
        if isinstance(event, RecordFixed) and version not in struck:
            changes[:0] = [Change(each.action, each.version, each.events) for each in event.edits]
            struck |= {each.version for each in event.edits if each.action is Action.STRIKE}
    return changes


def _check_targets(history: Sequence[Event], changes: Sequence[Change]) -> None:
    edited = [each.version for each in changes if each.action is not Action.INSERT]
    for change in changes:
        if not 1 <= change.version <= len(history):
            raise Refusal(Why.NO_SUCH_VERSION, last=len(history))
        target, inserting = history[change.version - 1], change.action is Action.INSERT
        if not inserting and edited.count(change.version) > 1:
            raise Refusal(Why.FIXED_TWICE, version=change.version)
        if isinstance(target, RecordFixed) and change.action is Action.REPLACE:
            raise Refusal(Why.FIX_OF_A_FIX, version=change.version)
        if isinstance(target, SessionConsulted) and not inserting:
            raise Refusal(Why.FROM_THE_SESSION, version=change.version)
        if isinstance(target, DealOpened) or (target.is_a_decision and not inserting):
            raise Refusal(Why.CANNOT_BE_FIXED, version=change.version)


def propose(deal: Deal, command: FixRecord) -> RecordFixed:
    """Record the whole deal afresh with the changes made, to see that it still holds together."""
    _check_targets(deal.history, command.changes)
    out_of_turn = _played_out_of_turn(deal)
    fresh, edits = Deal(), []
    fixed = list(slots(deal.history, [*command.changes, *_carried(deal.history, command.changes)]))
    for slot, after in zip_longest(fixed, fixed[1:]):
        is_a_decision = any(isinstance(each, Event) and each.is_a_decision for each in slot.items)
        if is_a_decision and not slot.change:
            continue  # A decision stands whatever becomes of the facts under it.
        events = []
        try:
            for item in slot.items:
                if isinstance(item, RevokesCompared) and _is_moot(fresh, slot):
                    continue
                written = slot.change or (slot.version, item) in out_of_turn
                following = after.items[0] if after and after.items else None
                again = item if written else _in_turn_still(fresh, item, slot)
                events += effects.record(fresh, again, following)
        except Refusal as cause:
            why = Why.FIX_IS_IMPOSSIBLE if slot.change else Why.FIX_BREAKS_LATER
            raise Refusal(why, version=slot.version, cause=cause) from None
        if slot.change or events != list(slot.items):
            implied = Action.REPLACE if events else Action.STRIKE
            action = slot.change.action if slot.change else implied
            edits.append(Edit(action=action, version=slot.version, events=tuple(events)))
    undone = [each for each in command.changes if each.action is Action.STRIKE]
    edits += [
        Edit(action=each.action, version=each.version)
        for each in undone
        if isinstance(deal.history[each.version - 1], RecordFixed)
    ]
    return RecordFixed(edits=tuple(edits), reason=command.reason)


def _is_moot(deal: Deal, slot: Slot) -> bool:
    """The fix has removed the doubt that this answer settled."""
    return not slot.change and not slot.inserted and not identity.doubts(deal)


def _carried(history: Sequence[Event], changes: Sequence[Change]) -> list[Change]:
    """The changes that keep a revoke whole when one report of it is fixed."""
    places = [(slot, item) for slot in slots(history) for item in slot.items]
    record = [item for _, item in places if isinstance(item, Event)]
    asked = {each.version: each for each in changes if each.action is not Action.INSERT}
    moved: dict[int, Event] = {}
    for at, (slot, _) in enumerate(places):
        change = None if slot.inserted else asked.get(slot.version)
        if change and len(change.commands) == 1:
            moved.update(carrying.carried(record, at, change.commands[0]))
    carried = []
    for version in sorted({places[at][0].version for at in moved}):
        mine = [at for at, (slot, _) in enumerate(places) if slot.version == version]
        if any(at in moved and places[at][0].inserted for at in mine):
            raise Refusal(Why.INSERTED_REPORT, version=version)
        if version not in asked:
            items = [moved.get(at, record[at]) for at in mine if not places[at][0].inserted]
            carried.append(Change(Action.REPLACE, version, items))
    return carried


def contradiction(history: Sequence[Event]) -> Refusal | None:
    """Why the record could not have been made in the order in which it now stands."""
    fresh = Deal()
    try:
        for event in resolved(history):
            if not event.is_a_decision:
                effects.record(fresh, event)
    except Refusal as refusal:
        return refusal
    return None


def _played_out_of_turn(deal: Deal) -> list[tuple[int, Command]]:
    again, found = Deal(), list[tuple[int, Command]]()
    with suppress(Refusal):
        for slot in slots(deal.history):
            for event in (each for each in slot.items if isinstance(each, Event)):
                if isinstance(event, CardPlayed) and again.turn is not event.seat:
                    found.append((slot.version, event))
                effects.repeat(again, event)
    return found


def _in_turn_still(deal: Deal, item: Command, slot: Slot) -> Command:
    """A card that was in turn must stay so. With no hand record, only the turn gave its seat."""
    if not isinstance(item, CardPlayed) or deal.turn in (None, item.seat):
        return item
    if item.seat in deal.setting.dealt or slot.inserted:
        raise Refusal(Why.NO_LONGER_IN_TURN, seat=item.seat, card=item.card)
    return PlayCard(item.card)
