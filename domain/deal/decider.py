"""The aggregate's three pure functions: `decide`, `evolve` and `replay`."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from renonce.domain import events as e
from renonce.domain.commands import (
    DealCommand,
    FixRecord,
    MakeCall,
    PlayCard,
    PlayTrick,
    RecallPlay,
    RestoreDeal,
)
from renonce.domain.deal import (
    accounts,
    auction,
    deferred,
    effects,
    fixes,
    out_of_turn,
    plain_tricks,
    rectifying,
)
from renonce.domain.deal.state import Deal
from renonce.domain.events import CardPlayed, Event, PlayRecalled, SessionFactsCopied
from renonce.domain.irregularities import Omitted, Revoked
from renonce.domain.laws.law62 import TWELFTH
from renonce.domain.refusal import Refusal, Why
from renonce.domain.rulings import DivergenceSettled

_BETWEEN_CARDS = (
    e.QueryMade,
    e.CardMisplaced,
    e.CardChanged,
    e.CardWithdrawn,
    e.CardPenalised,
    e.LeadOptionChosen,
    e.CardAccepted,
    e.CardRefused,
    e.ExtraCardFound,
    e.PointFound,
    e.OptionChosen,
    e.ClaimMade,
)


class Decision(NamedTuple):
    events: list[Event]
    deal: Deal
    """The deal after those events, so that the caller need not replay them."""


def decide(deal: Deal, commands: Sequence[DealCommand]) -> Decision:
    """Return the events that the commands produce, or raise `Refusal` if one is impossible."""
    after, done = _as_recorded(deal.history), 0
    for position, command in enumerate(commands):
        if position < done:
            continue
        if isinstance(command, PlayTrick):
            done = position + plain_tricks.play(after, commands[position:])
            if position < done:
                continue
        try:
            _require_open_to(after, command)
            following = commands[position + 1] if position + 1 < len(commands) else None
            left_out = rectifying.unreported(after) if _finds_a_fact(command) else None
            if isinstance(command, FixRecord):
                after = _as_recorded([*after.history, fixes.propose(after, command)])
            elif type(command) is SessionFactsCopied:
                after = _as_recorded([*after.history, command])
            elif after.inconsistency and effects.is_at_the_table(command):
                raise after.inconsistency
            else:
                for presumed in out_of_turn.presumed_by(after, command):
                    effects.record(after, presumed)
                effects.record(after, _in_its_place(after, command), following)
            if left_out is not None and not after.inconsistency:
                _report_revokes(after, left_out, following)
        except Refusal as refusal:
            refusal.position = position
            raise
    return Decision(after.history[len(deal.history) :], _as_it_stands(after))


def _finds_a_fact(command: DealCommand) -> bool:
    if isinstance(command, FixRecord):
        return any(_finds_a_fact(each) for edit in command.changes for each in edit.commands)
    return type(command) in (e.PointFound, e.OptionChosen)  # `isinstance` is slow on a model.


def _report_revokes(
    deal: Deal, left_out: Sequence[Revoked | Omitted], following: DealCommand | None
) -> None:
    """Report a revoke that a procedure has just come to, unless the next command says as much."""
    for found in rectifying.unreported(deal):
        report = rectifying.as_a_report(deal, found)
        said = {name: value for name, value in report if value and name not in ("open", "another")}
        follows = type(following) is type(report) and said.items() <= vars(following).items()
        if found not in left_out and not follows:
            effects.record(deal, report)


def _in_its_place(deal: Deal, command: DealCommand) -> DealCommand:
    """Return a command as recalled play if it is of an auction or cards that are entered late."""
    if _is_of_a_late_auction(deal, command):
        return RecallPlay([command])
    is_reordered = deal.proceedings.reorders_the_record
    if deal.irregularities.each and not deal.cards.has_begun:
        # A report's choices can apply only to cards that come before the end of play.
        is_reordered |= any(each.is_reported for each in deal.irregularities.each)
    if not (is_reordered or deal.cards.reconstructing) or not deal.ending.ended or deal.all_played:
        return command
    if isinstance(command, PlayCard | CardPlayed):
        is_recalled = is_reordered
    elif isinstance(command, e.RevokeCorrected):
        # A revoke on trick 12 may really be corrected after the result (Law 62D).
        is_recalled = _follows_a_card(deal) and bool(command.card) and deal.next_trick < TWELFTH
    else:
        is_recalled = _follows_a_card(deal) and isinstance(command, _BETWEEN_CARDS)
    return RecallPlay([command]) if is_recalled else command


def _is_of_a_late_auction(deal: Deal, command: DealCommand) -> bool:
    if type(command) in (MakeCall, e.CallMade):
        is_late = deal.cards.has_begun or deal.play_is_over
        return is_late and not auction.final_pass(auction.standing(deal))
    return bool(deal.auction.calls) and accounts.goes_on_calling(deal.record, [command])


def _follows_a_card(deal: Deal) -> bool:
    return isinstance(deal.record[-1], CardPlayed | PlayRecalled)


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
    return _as_it_stands(_as_recorded(history))


def _as_it_stands(deal: Deal) -> Deal:
    """Apply what no event states, and what a later event may yet undo."""
    if deal.irregularities.each and not deal.inconsistency:
        rectifying.assess_what_is_left(deal)
        out_of_turn.suspend_revokes(deal)
        deferred.finish(deal)
    return effects.as_law_66d_has_it(deal)


def _as_recorded(history: Iterable[Event]) -> Deal:
    deal = Deal(history=list(history))
    standing = fixes.fixed_record(deal.history)
    for version, event in standing:
        # Nearly every event is a card, and its type is quicker to test than an attribute.
        if type(event) is not CardPlayed and event.is_in_the_proceedings:
            deal.proceedings.evolve(version, event)
    events = [event for _, event in standing]
    if deal.proceedings.has_recalled_play:
        # The last recalled play rebuilds the whole table, so what precedes it need not be applied.
        last = max(at for at, event in enumerate(events) if type(event) is PlayRecalled)
        deal.record, events = events[:last], events[last:]
    try:
        for kind, alike in groupby(events, type):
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
