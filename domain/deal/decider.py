"""The aggregate's three pure functions: `decide`, `evolve` and `replay`."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from renonce.domain.commands import DealCommand, FixRecord, PlayTrick, RestoreDeal
from renonce.domain.deal import effects, fixes, plain_tricks
from renonce.domain.deal.state import Deal
from renonce.domain.events import CardPlayed, Event, SessionFactsCopied
from renonce.domain.refusal import Refusal, Why
from renonce.domain.rulings import DivergenceSettled


class Decision(NamedTuple):
    events: list[Event]
    deal: Deal
    """The deal after those events, so that the caller need not replay them."""


def decide(deal: Deal, commands: Sequence[DealCommand]) -> Decision:
    """Return the events that the commands produce, or raise `Refusal` if one is impossible."""
    after, done = replay(deal.history), 0
    for position, command in enumerate(commands):
        if position < done:
            continue
        if isinstance(command, PlayTrick):
            done = position + plain_tricks.play(after, commands[position:])
            if position < done:
                continue
        try:
            _require_open_to(after, command)
            if isinstance(command, FixRecord):
                after = evolve(after, fixes.propose(after, command))
            elif type(command) is SessionFactsCopied:
                after = evolve(after, command)
            elif after.inconsistency and effects.is_at_the_table(command):
                raise after.inconsistency
            else:
                following = commands[position + 1] if position + 1 < len(commands) else None
                effects.record(after, command, following)
        except Refusal as refusal:
            refusal.position = position
            raise
    return Decision(after.history[len(deal.history) :], after)


def _require_open_to(deal: Deal, command: DealCommand) -> None:
    if type(command) is DivergenceSettled:
        return
    can_compete = command.can_compete if isinstance(command, Event) else True
    if deal.proceedings.diverged and can_compete:
        raise Refusal(Why.DEAL_HAS_DIVERGED)
    if deal.proceedings.voided and not isinstance(command, RestoreDeal):
        raise Refusal(Why.DEAL_IS_VOID)


def evolve(deal: Deal, event: Event) -> Deal:
    return replay([*deal.history, event])


def replay(history: Iterable[Event]) -> Deal:
    """Build a deal from its events.

    This never raises a `Refusal`. If the cards make no sense, the deal is marked as inconsistent
    and its proceedings still stand.
    """
    deal = Deal(history=list(history))
    standing = fixes.fixed_record(deal.history)
    for version, event in standing:
        # Nearly every event is a card, and its type is quicker to test than an attribute.
        if type(event) is not CardPlayed and event.is_in_the_proceedings:
            deal.proceedings.evolve(version, event)
    try:
        for kind, alike in groupby([event for _, event in standing], type):
            run = list(alike)
            done = plain_tricks.reapply(deal, run) if kind is CardPlayed else 0
            for event in run[done:]:
                effects.reapply(deal, event)
    except Refusal as refusal:
        deal.inconsistency = refusal
    return deal


def walk(history: Sequence[Event]) -> Iterator[tuple[Deal, Event]]:
    """Yield each event of the fixed record, with the deal just before it.

    The same deal object changes at each step, so the caller must not keep it.
    """
    deal = Deal()
    for event in fixes.resolved(history):
        yield deal, event
        effects.reapply(deal, event)
