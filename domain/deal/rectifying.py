"""Run each irregularity's procedure as its facts come in, and carry out what it yields.

Nothing here knows a particular Law.
"""

from collections.abc import Iterator, Mapping

from renonce.domain import events as e
from renonce.domain.cards import TRICKS
from renonce.domain.deal import holdings, play
from renonce.domain.deal.played import PlayedCard
from renonce.domain.deal.state import Deal, Irregularity
from renonce.domain.irregularities import (
    UNKNOWN,
    Act,
    Choice,
    Declares,
    Disposal,
    Fate,
    Issue,
    Occasion,
    Option,
    Point,
    Rectification,
    Restriction,
)
from renonce.domain.laws.law50 import PenaltyCard
from renonce.domain.laws.procedures import PROCEDURES
from renonce.domain.refusal import Refusal, Why


def begin(
    deal: Deal,
    occasion: Occasion,
    facts: Mapping[Point, str | None],
    played: PlayedCard | None = None,
    *,
    is_reported: bool = False,
) -> Irregularity:
    """Add an irregularity with the facts that are known at once."""
    known = {Point.DECLARER: deal.setting.declarer, **facts}
    stated = [(point, answer) for point, answer in known.items() if answer]
    irregularity = Irregularity(occasion, deal.moment, stated, played, is_reported)
    deal.irregularities.add(irregularity)
    _advance(deal, irregularity)
    return irregularity


def tell(deal: Deal, irregularity: Irregularity, point: Point, answer: str) -> None:
    """Give an irregularity one more fact, whether the cards or the director found it."""
    irregularity.state(point, answer)
    _advance(deal, irregularity)


def _advance(deal: Deal, irregularity: Irregularity) -> None:
    before = irregularity.rectification.steps
    act = Act(irregularity.facts, irregularity.selections, irregularity.is_reported)
    irregularity.reach(Rectification.of(PROCEDURES[irregularity.occasion], act), deal.moment)
    for step in irregularity.rectification.steps:
        if step in before:
            continue
        match step:
            case Disposal():
                _dispose(deal, irregularity, step)
            case Restriction():
                deal.irregularities.restrict(step)
            case Declares():
                deal.setting.change_declarer(step.seat)


def _dispose(deal: Deal, irregularity: Irregularity, disposal: Disposal) -> None:
    """Put a card where the Law says, from wherever it is now."""
    seat, card, fate = disposal.seat, disposal.card, disposal.fate
    played = _as_played(deal, irregularity, disposal)
    if played and fate is not Fate.PLAYED:
        play.take_back_from(deal, played)
    lying = [each for each in deal.penalties.cards if (each.seat, each.card) == (seat, card)]
    earlier = [each for each in lying if each.moment < irregularity.moment]
    deal.penalties.pick_up([each for each in lying if each not in earlier])
    if fate is Fate.PLAYED:
        if not played and not irregularity.is_reported:
            play.play_card(deal, e.card_played(seat, card))
        return
    if card and not irregularity.is_reported:
        holdings.show(deal, seat, card)
    if fate is not Fate.IN_HAND:
        same = earlier if card and card.rank else []
        deal.penalties.pick_up(same)
        # Nobody knows at which trick a reported card was exposed, so it binds no recorded card.
        from_trick = TRICKS + 1 if irregularity.is_reported else 1
        is_minor = fate is Fate.MINOR and all(each.is_minor for each in same)
        deal.penalties.add(PenaltyCard(seat, card, deal.moment, is_minor, from_trick))


def _as_played(deal: Deal, irregularity: Irregularity, disposal: Disposal) -> PlayedCard | None:
    since = irregularity.play.trick if irregularity.play else deal.next_trick
    his = () if irregularity.is_reported else deal.played_cards(disposal.seat)
    return next((e for e in his if e.trick >= since and e.card is disposal.card), None)


def is_current(deal: Deal, irregularity: Irregularity) -> bool:
    """Return whether the table has yet to move on from an irregularity."""
    if irregularity.rectification.awaited:
        return True
    later = [
        deal.cards.last_moment,
        deal.irregularities.each[-1].moment,
        deal.attention.called_at or 0,
        *(each.moment for each in deal.evidence.suspects),
    ]
    return max(later) <= irregularity.reached_at and not deal.play_is_over


def in_order_of_attention(deal: Deal) -> Iterator[Irregularity]:
    """Yield the latest report first, and then what the record shows, in the order it happened."""
    every = deal.irregularities.each
    yield from (each for each in reversed(every) if each.is_reported)
    yield from (each for each in every if not each.is_reported)


def pending(deal: Deal) -> Irregularity | None:
    """Return the irregularity whose fact or choice the table is waiting for."""
    return next((e for e in in_order_of_attention(deal) if e.rectification.awaited), None)


def lacking(deal: Deal) -> Issue | None:
    """Return the point of fact that the table is waiting for."""
    awaited = (irregularity := pending(deal)) and irregularity.rectification.awaited
    return awaited if isinstance(awaited, Issue) else None


# Reports and findings


def report(deal: Deal, event: e.IrregularityReported) -> None:
    begin(deal, event.occasion, {}, is_reported=True)


def _concerned(deal: Deal, point: Point) -> Irregularity | None:
    """Return the irregularity that a finding is about: the one that asks for it, or the latest."""
    for each in in_order_of_attention(deal):
        awaited = each.rectification.awaited
        if isinstance(awaited, Issue) and awaited.point is point:
            return each
    latest = deal.irregularities.each[-1] if deal.irregularities.each else None
    return latest if latest and is_current(deal, latest) else None


def check_finding(deal: Deal, event: e.PointFound) -> None:
    facts = {"point": event.point, "answer": event.answer}
    if not (irregularity := _concerned(deal, event.point)):
        raise Refusal(Why.NO_IRREGULARITY, **facts)
    stated = [*irregularity.facts, (event.point, event.answer)]
    act = Act(stated, irregularity.selections, irregularity.is_reported)
    reached = Rectification.of(PROCEDURES[irregularity.occasion], act)
    issues = {each.point: each for each in reached.every(Issue)}
    if event.point not in issues and not irregularity.is_reported:
        raise Refusal(Why.CANNOT_BE_FOUND, **facts)
    for point, answer in stated:
        if point in issues and answer != UNKNOWN and answer not in issues[point].answers:
            raise Refusal(Why.CANNOT_BE_FOUND, point=point, answer=answer)
    others = {answer for point, answer in irregularity.facts if point is event.point}
    if event.point is not Point.CIRCUMSTANCE and others - {event.answer, UNKNOWN}:
        raise Refusal(Why.FOUND_OTHERWISE, **facts)


def find(deal: Deal, event: e.PointFound) -> None:
    if not (irregularity := _concerned(deal, event.point)):
        raise Refusal(Why.NO_IRREGULARITY, point=event.point, answer=event.answer)
    tell(deal, irregularity, event.point, event.answer)


# Choices


def _offering(deal: Deal, option: Option) -> tuple[Irregularity, Choice] | None:
    """Return the choice that has this option. Partners may each speak, one after the other."""
    for each in in_order_of_attention(deal):
        if (choice := each.rectification.choice) and option in choice.options:
            return each, choice
    for each in deal.irregularities.each[-1:]:
        for choice in each.rectification.every(Choice)[-1:]:
            if choice.prevails and option in choice.options and is_current(deal, each):
                return each, choice
    return None


def as_selection(deal: Deal, event: e.CardRefused | e.LeadOptionChosen) -> e.OptionChosen | None:
    """Read the words that also serve for a penalty card as an option, if an irregularity has it."""
    chosen = e.OptionChosen(option=Option.REFUSE)
    if isinstance(event, e.LeadOptionChosen):
        suits = (event.demanded,) if event.demanded else event.forbidden
        option = Option.LEAD_DEMAND if event.demanded else Option.LEAD_FORBID
        chosen = e.OptionChosen(option=option if suits else Option.LEAD_FREE, suits=suits)
    return chosen if _offering(deal, chosen.option) else None


def _require_offer(deal: Deal, event: e.OptionChosen) -> tuple[Irregularity, Choice]:
    if not (offered := _offering(deal, event.option)):
        raise Refusal(Why.NO_SUCH_OPTION, option=event.option)
    return offered


def check_option(deal: Deal, event: e.OptionChosen) -> None:
    irregularity, choice = _require_offer(deal, event)
    if not choice.is_open_to(event.by):
        raise Refusal(Why.NOT_HIS_CHOICE, seat=event.by, by=choice.by, clause=choice.clause)
    spoken = [each.by for each in irregularity.selections if each.option in choice.options]
    if spoken and (None in spoken or event.by in (None, *spoken)):
        raise Refusal(Why.ALREADY_CHOSEN, by=choice.by)
    if event.option.names_a_suit != bool(event.suits) or set(event.suits) - set(choice.suits):
        raise Refusal(Why.NOT_A_SUIT_TO_NAME, suits=choice.suits, clause=choice.clause)


def choose(deal: Deal, event: e.OptionChosen) -> None:
    irregularity, _ = _require_offer(deal, event)
    irregularity.select(event.selection)
    _advance(deal, irregularity)
