"""Apply fixes to a deal's record, and check new ones. Stored events never change."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import NamedTuple

from renonce.domain import events as e
from renonce.domain.commands import DealCommand, FixRecord, PlayCard, ProposedEdit
from renonce.domain.deal import accounts, effects, reports
from renonce.domain.deal.evidence import SuspectedRevoke
from renonce.domain.deal.revokes import role_of
from renonce.domain.deal.state import Deal
from renonce.domain.events import (
    CardPlayed,
    DealOpened,
    DetailsNoted,
    Event,
    RevokesCompared,
    SessionFactsCopied,
)
from renonce.domain.refusal import Refusal, Why
from renonce.domain.rulings import EditAction, RecordEdit, RecordFixed, SetAside, SidePenalised

REWRITING = frozenset({RecordFixed, SessionFactsCopied, e.DealJoined})
"""These are not replayed as they are stored. Most deals have none."""
_SESSION_NAMES = ("event", "site", "home_team", "visiting_team")


class Slot(NamedTuple):
    """The items that stand at one version of the fixed record, or were inserted before it."""

    version: int
    items: Sequence[DealCommand]
    inserted: bool = False
    change: ProposedEdit | None = None
    """This is set if the items come from a fix that is not yet recorded."""


def fixed_record(history: Sequence[Event]) -> list[tuple[int, Event]]:
    """Return each event of the fixed record, with the version that it stands at or before."""
    if REWRITING.isdisjoint(map(type, history)):
        return list(enumerate(history, 1))
    return [
        (slot.version, item)
        for slot in slots(history)
        for item in slot.items
        if isinstance(item, Event)
    ]


def resolved(history: Sequence[Event]) -> list[Event]:
    return [event for _, event in fixed_record(history) if not isinstance(event, SetAside)]


def slots(history: Sequence[Event], proposed: Sequence[ProposedEdit] = ()) -> Iterator[Slot]:
    edited, inserted = dict[int, Slot](), defaultdict(list)
    recorded = [(change, None) for change in _edits_in_force(history, proposed)]
    for change, new in (*recorded, *((each, each) for each in proposed)):
        slot = Slot(change.version, change.commands, change.action is EditAction.INSERT, new)
        if slot.inserted:
            inserted[change.version].append(slot)
        else:
            edited[change.version] = slot
    for version, event in enumerate(history, 1):
        if version in inserted:
            yield from inserted[version]
        if type(event) not in REWRITING:
            yield edited.get(version) or Slot(version, [event])
        elif isinstance(event, e.DealJoined):
            yield Slot(version, [event], inserted=True)
            yield edited.get(version) or Slot(version, _gained(history[: version - 1], event))
        if version == 1:
            yield from _from_the_session(history)


def _gained(before: Sequence[Event], joined: e.DealJoined) -> list[Event]:
    """Return the facts of a join, except those that the same join in another log has brought."""
    facts = list(joined.facts)
    for earlier in before:
        if isinstance(earlier, e.DealJoined) and earlier.other == joined.other:
            for fact in earlier.facts:
                with suppress(ValueError):
                    facts.remove(fact)
    return facts


def _from_the_session(history: Sequence[Event]) -> Iterator[Slot]:
    belongs = {each.session: each.belongs for each in history if type(each) is e.SessionChosen}
    for version, event in reversed(list(enumerate(history, 1))):
        if isinstance(event, SessionFactsCopied) and belongs.get(event.session, True):
            names = session_names(history[: version - 1], event.session, event.outdated)
            yield Slot(version, [event, *names, *event.facts], inserted=True)
            return


def _edits_in_force(
    history: Sequence[Event], proposed: Sequence[ProposedEdit]
) -> list[ProposedEdit]:
    """Return the edits in force, oldest first. Striking a fix undoes its edits."""
    struck = {each.version for each in proposed if each.action is EditAction.STRIKE}
    changes: list[ProposedEdit] = []
    for version, event in reversed(list(enumerate(history, 1))):
        if isinstance(event, RecordFixed) and version not in struck:
            changes[:0] = [
                ProposedEdit(each.action, each.version, each.events) for each in event.edits
            ]
            struck |= {each.version for each in event.edits if each.action is EditAction.STRIKE}
    return changes


def _check_targets(history: Sequence[Event], changes: Sequence[ProposedEdit]) -> None:
    edited = [each.version for each in changes if each.action is not EditAction.INSERT]
    for change in changes:
        if not 1 <= change.version <= len(history):
            raise Refusal(Why.NO_SUCH_VERSION, last=len(history))
        target, inserting = history[change.version - 1], change.action is EditAction.INSERT
        if not inserting and edited.count(change.version) > 1:
            raise Refusal(Why.FIXED_TWICE, version=change.version)
        if isinstance(target, RecordFixed) and change.action is EditAction.REPLACE:
            raise Refusal(Why.FIX_OF_A_FIX, version=change.version)
        if isinstance(target, SessionFactsCopied) and not inserting:
            raise Refusal(Why.FROM_THE_SESSION, version=change.version)
        if isinstance(target, DealOpened) or (target.is_a_decision and not inserting):
            raise Refusal(Why.CANNOT_BE_FIXED, version=change.version)


def propose(deal: Deal, command: FixRecord) -> RecordFixed:
    """Return the event for a fix, after checking the whole deal again with the fix applied."""
    _check_targets(deal.history, command.changes)
    out_of_turn = _played_out_of_turn(deal)
    fresh, edits = Deal(), []
    fixed = list(
        slots(deal.history, [*command.changes, *_linked_edits(deal.history, command.changes)])
    )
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
            implied = EditAction.REPLACE if events else EditAction.STRIKE
            action = slot.change.action if slot.change else implied
            edits.append(RecordEdit(action=action, version=slot.version, events=tuple(events)))
    undone = [each for each in command.changes if each.action is EditAction.STRIKE]
    edits += [
        RecordEdit(action=each.action, version=each.version)
        for each in undone
        if isinstance(deal.history[each.version - 1], RecordFixed)
    ]
    return RecordFixed(edits=tuple(edits), reason=command.reason)


def without_penalty(history: Sequence[Event], penalty: SidePenalised) -> list[ProposedEdit]:
    """Return the edits that take back a penalty, wherever it was entered or a join brought it."""
    edits = []
    for slot in slots(history):
        rest = [
            each
            for each in slot.items
            if not (isinstance(each, SidePenalised) and each.identity == penalty.identity)
        ]
        if len(rest) < len(slot.items):
            action = EditAction.REPLACE if rest else EditAction.STRIKE
            edits.append(ProposedEdit(action, slot.version, rest))
    return edits


def _is_moot(deal: Deal, slot: Slot) -> bool:
    """Return whether the fix has removed the doubt that this answer settled."""
    return not slot.change and not slot.inserted and not reports.doubts(deal)


def _linked_edits(history: Sequence[Event], changes: Sequence[ProposedEdit]) -> list[ProposedEdit]:
    """Return the further edits that keep a report consistent when one line of it is fixed."""
    places = [(slot, item) for slot in slots(history) for item in slot.items]
    record = [item for _, item in places if isinstance(item, Event)]
    asked = {each.version: each for each in changes if each.action is not EditAction.INSERT}
    moved: dict[int, Event | None] = {}
    for first, *findings in accounts.reports_in(record):
        change = None if places[first][0].inserted else asked.get(places[first][0].version)
        if change and change.action is EditAction.STRIKE:
            moved |= dict.fromkeys(findings)  # They would be taken for another irregularity's.
    for at, (slot, _) in enumerate(places):
        change = None if slot.inserted else asked.get(slot.version)
        if change and len(change.commands) == 1:
            moved.update(_linked_events(record, at, change.commands[0]))
    linked = []
    for version in sorted({places[at][0].version for at in moved}):
        mine = [at for at, (slot, _) in enumerate(places) if slot.version == version]
        if any(at in moved and places[at][0].inserted for at in mine):
            raise Refusal(Why.INSERTED_REPORT, version=version)
        if version not in asked:
            kept = (moved.get(at, record[at]) for at in mine if not places[at][0].inserted)
            items = [each for each in kept if each]
            action = EditAction.REPLACE if items else EditAction.STRIKE
            linked.append(ProposedEdit(action, version, items))
    return linked


def contradiction(history: Sequence[Event]) -> Refusal | None:
    """Check the whole record again in its present order, and return the first refusal, if any."""
    fresh, facts = Deal(), [each for each in resolved(history) if not each.is_a_decision]
    try:
        for event, following in zip_longest(facts, facts[1:]):
            effects.record(fresh, event, following if type(event) is e.PlayRecalled else None)
    except Refusal as refusal:
        return refusal
    return None


def _played_out_of_turn(deal: Deal) -> list[tuple[int, DealCommand]]:
    again, found = Deal(), list[tuple[int, DealCommand]]()
    with suppress(Refusal):
        for slot in slots(deal.history):
            for event in (each for each in slot.items if isinstance(each, Event)):
                if isinstance(event, CardPlayed) and again.turn is not event.seat:
                    found.append((slot.version, event))
                effects.reapply(again, event)
    return found


def _in_turn_still(deal: Deal, item: DealCommand, slot: Slot) -> DealCommand:
    """Return the command that plays a card in turn again after a fix.

    With no hand record, only the turn gave the card its seat, so the seat may change.
    """
    if not isinstance(item, CardPlayed) or deal.turn in (None, item.seat):
        return item
    if item.seat in deal.setting.dealt or slot.inserted:
        raise Refusal(Why.NO_LONGER_IN_TURN, seat=item.seat, card=item.card)
    return PlayCard(item.card)


def _linked_events(
    record: Sequence[e.Event], at: int, fix: DealCommand
) -> Iterator[tuple[int, e.Event]]:
    """Yield the other events that must change when `fix` replaces the report at index `at`."""
    old, new = _as_report(record[at]), _as_report(fix)
    if old is None or new is None or (new.another and not old.another):
        return
    deal, found = Deal(), effects.as_found(list(enumerate(record)))
    with suppress(Refusal):
        for _, event in found:
            effects.reapply(deal, event)
    fixed_at = {moment for moment, (place, _) in enumerate(found) if place == at}
    suspect = next(
        (each for each in deal.evidence.suspects if fixed_at.intersection(each.told_at)), None
    )
    if suspect is None:
        return
    changed = _changed_facts(deal, suspect, old, new)
    alone = not any(
        each.trick == suspect.trick for each in deal.evidence.suspects if each is not suspect
    )
    for moment, (place, event) in enumerate(found):
        if event is not record[place]:
            continue  # It is from an account, which stays as the witness gave it.
        if moment in suspect.told_at:
            update = changed
        elif suspect.correction and moment == suspect.correction.moment:
            update = {name: changed[name] for name in ("seat", "role") if name in changed}
        elif isinstance(event, e.AttentionDrawn | e.EstablishmentRuled | e.FactsFound):
            moves = alone and event.trick == suspect.trick and "trick" in changed
            update = {"trick": changed["trick"]} if moves else {}
        else:
            continue
        moved = _with_facts(event, update)
        if place != at and moved != event:
            yield place, moved


def _as_report(command: DealCommand) -> e.RevokeReported | None:
    if isinstance(command, e.NoCardPlayed):
        return e.RevokeReported(seat=command.seat, trick=command.trick)
    return command if isinstance(command, e.RevokeReported) else None


def _changed_facts(
    deal: Deal, suspect: SuspectedRevoke, old: e.RevokeReported, new: e.RevokeReported
) -> dict[str, object]:
    """Return the facts that the fix changes. A fact that it merely omits is not changed."""
    changed = {}
    for name in reports.FACTS:
        if getattr(new, name) not in (None, getattr(old, name)):
            changed[name] = getattr(new, name)
    if new.seat not in (None, suspect.seat) or new.role not in (None, role_of(deal, suspect)):
        return changed | {"seat": new.seat, "role": new.role}
    return {name: value for name, value in changed.items() if name not in ("seat", "role")}


def _with_facts(event: e.Event, changed: dict[str, object]) -> e.Event:
    """Return the event with the changed facts, adding none that it did not state before."""
    update = {name: changed[name] for name in changed if getattr(event, name, None) is not None}
    if update.keys() & {"seat", "role"}:
        if isinstance(event, e.NoCardPlayed):
            update["seat"] = changed["seat"] or event.seat
        else:
            update |= {"seat": changed["seat"], "role": changed["role"]}
    return event.model_copy(update=update)


def session_names(
    history: Sequence[Event], session: str, outdated: Sequence[str] = ()
) -> list[DetailsNoted]:
    """Return the event, club and team names that a deal has copied from this session, and keeps.

    Each is copied only once, so it must outlast the event that brought it. A second copy would
    escape an erasure, and a log that lacks the names could not make one.
    """
    found, gone = list[DetailsNoted](), set(outdated)
    for answer in reversed(history):
        if isinstance(answer, SessionFactsCopied) and answer.session == session:
            for fact in (each for each in answer.facts if isinstance(each, DetailsNoted)):
                names = {name: getattr(fact, name) for name in _SESSION_NAMES if name not in gone}
                if any(names.values()):
                    found.insert(0, DetailsNoted(**names))
            gone.update(answer.outdated)
    return found


def without_session_names(facts: Sequence[Event]) -> Iterator[Event]:
    for fact in facts:
        if not isinstance(fact, DetailsNoted):
            yield fact
        elif (rest := fact.model_copy(update=dict.fromkeys(_SESSION_NAMES))) != DetailsNoted():
            yield rest
