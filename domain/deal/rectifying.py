"""Run each irregularity's procedure as its facts come in, and carry out what it yields.

Nothing here knows a particular Law.
"""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace

from renonce.domain import events as e
from renonce.domain.cards import TRICKS
from renonce.domain.commands import DealCommand
from renonce.domain.deal import auction, corrections, holdings, play, restrictions
from renonce.domain.deal.evidence import SuspectedRevoke
from renonce.domain.deal.irregularity import Binding, Irregularity
from renonce.domain.deal.made_calls import MadeCall
from renonce.domain.deal.played import PlayedCard
from renonce.domain.deal.revokes import revokes
from renonce.domain.deal.state import Deal
from renonce.domain.irregularities import (
    Adjudication,
    Bond,
    Choice,
    Declares,
    Disposal,
    Faced,
    Fate,
    Occasion,
    Omitted,
    Option,
    Rectification,
    Reopened,
    Restriction,
    Revoked,
    SecondLook,
    Sequel,
    Withdrawn,
)
from renonce.domain.laws import law61
from renonce.domain.laws.law50 import PenaltyCard
from renonce.domain.points import SHOWN_BY_THE_CARDS, UNKNOWN, Circumstance, HandsLeft, Issue, Point
from renonce.domain.refusal import Refusal, Why
from renonce.domain.seats import Seat

_BEFORE_ANY_TRICK = (Occasion.OPENING_LEAD, Occasion.EXPOSED_IN_THE_AUCTION)


def begin(
    deal: Deal,
    occasion: Occasion,
    facts: Mapping[Point, str | None],
    played: PlayedCard | None = None,
    *,
    is_reported: bool = False,
    is_assessed: bool = True,
    is_only_noted: bool = False,
    calls: Mapping[Point, MadeCall] | None = None,
) -> Irregularity:
    """Add an irregularity with the facts that are known at once."""
    known = {Point.DECLARER: deal.setting.declarer, **facts}
    stated = [(point, answer) for point, answer in known.items() if answer]
    faced = (Disposal(each.seat, each.card, each.fate) for each in restrictions.faced(deal))
    irregularity = Irregularity(
        occasion,
        deal.moment,
        stated,
        played,
        is_reported,
        is_assessed=is_assessed,
        is_only_noted=is_only_noted,
        on_table=[*deal.penalties.on_table, *faced],
        in_force=restrictions.in_force(deal),
        waiting_bans=list(restrictions.waiting_bans(deal).values()),
        is_after_the_result=is_reported and _only_a_result_names_declarer(deal),
        calls=dict(calls or {}),
    )
    deal.irregularities.add(irregularity)
    _advance(deal, irregularity)
    return irregularity


def _only_a_result_names_declarer(deal: Deal) -> bool:
    earlier = (each.rectification for each in deal.irregularities.each)
    is_found = any(Point.DECLARER in each.found or each.every(Declares) for each in earlier)
    if is_found or deal.cards.has_begun or deal.auction.calls or deal.setting.auction:
        return False
    filed = [x for each in deal.record if type(each) is e.SessionFactsCopied for x in each.facts]
    named = (each for each in deal.record if type(each) is e.ContractReached and each.declarer)
    return deal.ending.ended or all(each in filed for each in named)


def tell(deal: Deal, irregularity: Irregularity, point: Point, answer: str) -> None:
    """Give an irregularity one more fact, whether the cards or the director found it."""
    irregularity.state(point, answer)
    _advance(deal, irregularity)


def assess(deal: Deal, irregularity: Irregularity) -> None:
    """Carry out what is due, now that the record shows that the director has come."""
    irregularity.assess()
    _advance(deal, irregularity)


def assess_what_is_left(deal: Deal) -> None:
    """Send back the cards that must go, unless play has stopped without that."""
    for each in list(deal.irregularities.each):
        if each.cards_to_go_back and not _has_stopped(deal):
            assess(deal, each)


def take_as_carried_out(deal: Deal, irregularity: Irregularity) -> None:
    """Bring an irregularity up to date, when another line is about to move its card."""
    _advance(deal, irregularity)
    irregularity.note_done()


def _advance(deal: Deal, irregularity: Irregularity) -> None:
    before = irregularity.rectification.steps
    reached = irregularity.rectified()
    if irregularity.is_assessed and not irregularity.is_only_noted:
        irregularity.reach(reached, deal.moment)
        _carry_out(deal, irregularity)
    else:
        irregularity.reach(reached.without(SecondLook), deal.moment)
    for sequel in reached.every(Sequel):
        if sequel not in before:
            _begin_sequel(deal, irregularity, sequel)


def _begin_sequel(deal: Deal, first: Irregularity, sequel: Sequel) -> None:
    seat = sequel.facts.get(Point.SEAT)
    played = deal.play_of(Seat(seat), first.play.trick) if seat and first.play else None
    how = {"is_reported": first.is_reported, "is_assessed": first.is_assessed}
    made = sequel.call and first.calls.get(sequel.call)
    calls = {Point.CALL: made} if made else None
    begin(deal, sequel.occasion, sequel.facts, played, calls=calls, **how)


def _carry_out(deal: Deal, irregularity: Irregularity) -> None:
    reached, done = irregularity.rectification, irregularity.done
    irregularity.note_done()
    deal.irregularities.release(irregularity, [each for each in done if each not in reached.steps])
    if declarer := not deal.setting.declarer and reached.found.get(Point.DECLARER):
        deal.setting.change_declarer(Seat(declarer))
    for declares in reached.every(Declares)[-1:]:
        deal.setting.change_declarer(declares.seat)
    if any(isinstance(each, Withdrawn) and each not in reached.steps for each in done):
        deal.auction.restore(irregularity)
        done = tuple(each for each in done if not isinstance(each, Withdrawn))
    not_again = list(done)
    for step in reached.steps:
        if step in not_again:
            not_again.remove(step)
            continue
        match step:
            case Disposal():
                _dispose(deal, irregularity, step)
            case Withdrawn() if auction.is_closed(deal):
                pass
            case Withdrawn() if made := irregularity.calls.get(step.point):
                deal.auction.withdraw(made, irregularity, with_later_calls=step.with_later_calls)
            case Restriction(kind=kind) if kind.is_on_a_call:
                moments = (each.moment for each in irregularity.calls.values())
                since = max(moments, default=irregularity.moment)
                deal.irregularities.bind(Binding(step, None, irregularity, since))
            case Restriction():
                _restrict(deal, irregularity, step)
            case Reopened() if old := deal.play_of(irregularity.seat, irregularity.trick):
                corrections.reopen(deal, old, step.card, step.clause)


def _restrict(deal: Deal, irregularity: Irregularity, restriction: Restriction) -> None:
    """Bind a player. A card that he did not wait to play goes back, unless it complies (60C)."""
    seat = restriction.seat
    trick = irregularity.trick if irregularity.is_reported else deal.next_trick
    if restriction.kind is Bond.LEAD_DEMANDED:  # Declarer gives up any ban on that suit.
        for each in deal.irregularities.bindings:
            deal.irregularities.release(
                each.cause, [replace(restriction, kind=Bond.LEAD_FORBIDDEN)]
            )
    deal.irregularities.bind(Binding(restriction, trick, irregularity))
    played = None if irregularity.is_reported else deal.play_of(seat, trick)
    if played and played.card:
        duty, held = play.duty_of(deal, played), holdings.surely_held(deal, seat, played.trick)
        if law61.breach(duty.under(restriction), played.card, held):
            play.take_back(deal, played)
            if not played.penalty:
                deal.penalties.add(PenaltyCard(seat, played.card, deal.moment))


def _dispose(deal: Deal, irregularity: Irregularity, disposal: Disposal) -> None:
    """Put a card where the Law says, from wherever it is now."""
    seat, card, fate = disposal.seat, disposal.card, disposal.fate
    played, taken = _as_played(deal, irregularity, disposal), []
    if played and fate not in (Fate.PLAYED, Fate.CLEARED):
        taken = play.take_back(deal, played)
    if fate is Fate.UNPLAYED:
        for each in (*taken, *filter(None, [irregularity.play])):
            each.annul()
            deal.evidence.annul_act(each.moment)
    lying = [each for each in deal.penalties.cards if (each.seat, each.card) == (seat, card)]
    if fate is Fate.CLEARED:
        deal.penalties.pick_up(lying[:1])
        return
    earlier = [each for each in lying if each.moment < irregularity.moment]
    # Two cards that nobody named may be laid down together, and neither overrules the other.
    overruled = (each for each in lying if (card and card.rank) or each.moment < deal.moment)
    deal.penalties.pick_up([each for each in overruled if each not in earlier])
    if fate is Fate.PLAYED:
        if not played and not irregularity.is_reported:
            play.play_card(deal, e.card_played(seat, card))
        return
    if card and not irregularity.is_reported:
        holdings.show(deal, seat, card)
    if fate in (Fate.MINOR, Fate.MAJOR):
        same = earlier if card and card.rank else []
        deal.penalties.pick_up(same)
        # A reported card binds no recorded one, unless it is known to lie there from the start.
        is_undated = irregularity.is_reported and irregularity.occasion not in _BEFORE_ANY_TRICK
        from_trick = min([TRICKS + 1 if is_undated else 1, *(each.from_trick for each in same)])
        is_minor = fate is Fate.MINOR and all(each.is_minor for each in same)
        deal.penalties.add(PenaltyCard(seat, card, deal.moment, is_minor, from_trick))


def _as_played(deal: Deal, irregularity: Irregularity, disposal: Disposal) -> PlayedCard | None:
    since = irregularity.play.trick if irregularity.play else deal.next_trick
    his = () if irregularity.is_reported else deal.played_cards(disposal.seat)
    return next((e for e in his if e.trick >= since and e.card is disposal.card), None)


def _has_stopped(deal: Deal) -> bool:
    return deal.play_is_over or deal.ending.claim is not None


def is_waiting(deal: Deal, irregularity: Irregularity) -> bool:
    """Return whether a fact or choice is awaited. A choice on a recorded card ends with play."""
    if irregularity.calls and (
        irregularity.rectification.call_awaited or irregularity.is_cancelled
    ):
        return False  # The record's own calls will tell.
    has_lapsed = irregularity.play and irregularity.rectification.choice and _has_stopped(deal)
    return irregularity.rectification.awaited is not None and not has_lapsed


def is_current(deal: Deal, irregularity: Irregularity) -> bool:
    """Return whether the table has yet to move on from an irregularity."""
    if irregularity.is_cancelled:
        return False
    if irregularity.is_only_noted or is_waiting(deal, irregularity):
        return not irregularity.is_only_noted
    if irregularity.cards_to_go_back and not _has_stopped(deal):
        return True
    its_revoke = revoke_of(deal, irregularity)
    later = [
        deal.cards.last_moment,
        deal.auction.last_moment,
        deal.irregularities.each[-1].moment,
        deal.attention.called_at or 0,
        *(each.moment for each in deal.evidence.suspects if each is not its_revoke),
    ]
    return max(later) <= irregularity.reached_at and not deal.play_is_over


def in_order_of_attention(deal: Deal) -> Iterator[Irregularity]:
    """Yield the latest report first, and then what the record shows, in the order it happened.

    The table does not wait for a finding on a call, so those come last, the latest call's first.
    """
    every = deal.irregularities.each
    yield from (each for each in reversed(every) if each.is_reported)
    shown = [each for each in every if not each.is_reported]
    on_calls = [each for each in shown if each.calls and not each.rectification.choice]
    yield from (each for each in shown if each not in on_calls)
    yield from sorted(on_calls, key=lambda each: -max(x.moment for x in each.calls.values()))


def pending(deal: Deal) -> Irregularity | None:
    """Return the irregularity whose fact or choice the table is waiting for."""
    if not deal.irregularities.each:
        return None
    return next((e for e in in_order_of_attention(deal) if is_waiting(deal, e)), None)


def lacking(deal: Deal) -> Issue | None:
    """Return the point of fact that the table is waiting for."""
    awaited = (irregularity := pending(deal)) and irregularity.rectification.awaited
    return awaited if isinstance(awaited, Issue) else None


# Reports and findings


def report(deal: Deal, event: e.IrregularityReported) -> None:
    assess_what_is_left(deal)
    for each in deal.irregularities.each[-1:]:
        is_shown = each.occasion is event.occasion and not each.is_reported
        if is_shown and each.rectification.every(Adjudication):
            each.hear_report()  # He is called to judge what the record already shows.
            return _advance(deal, each)
    begin(deal, event.occasion, {}, is_reported=True)
    return None


def _concerned(deal: Deal, event: e.PointFound) -> Irregularity | None:
    """Return the irregularity that a finding is about: the one that asks for it, or the latest."""
    point = event.point
    for each in in_order_of_attention(deal):
        awaited = each.rectification.awaited
        if isinstance(awaited, Issue) and awaited.point is point and not each.is_cancelled:
            return each
    every = deal.irregularities.each
    for each in reversed(every):
        if any(x.is_optional and x.point is point for x in each.rectification.every(Issue)):
            return each
    unassessed = [e for e in every if e.cards_to_go_back and point in e.rectification.found]
    for each in () if unassessed else reversed(every):
        read = (x for x in each.rectification.every(Issue) if x.point is point)
        if any(_can_take(deal, each, issue, event.answer) for issue in read):
            return each
    latest = next(reversed(unassessed or every), None)
    return latest if latest and is_current(deal, latest) else None


def _can_take(deal: Deal, irregularity: Irregularity, issue: Issue, answer: str) -> bool:
    return issue.admits(answer) and (issue.may_come_late or is_current(deal, irregularity))


def check_finding(deal: Deal, event: e.PointFound) -> None:
    facts = {"point": event.point, "answer": event.answer}
    if not (irregularity := _concerned(deal, event)):
        raise Refusal(Why.NO_IRREGULARITY, **facts)
    stated = [*irregularity.facts, (event.point, event.answer)]
    reached = irregularity.rectified((event.point, event.answer))
    issues = {each.point: each for each in reached.every(Issue)}
    is_new = not irregularity.is_told(event.answer)
    is_for_the_cards = event.point not in issues or event.answer in SHOWN_BY_THE_CARDS
    is_for_the_calls = event.point in issues and issues[event.point].caller
    if (is_for_the_calls or (is_new and is_for_the_cards)) and not irregularity.is_reported:
        raise Refusal(Why.CANNOT_BE_FOUND, **facts)
    for point, answer in stated if irregularity.is_reported else stated[-1:]:
        if point in issues and not issues[point].admits(answer):
            raise Refusal(Why.CANNOT_BE_FOUND, point=point, answer=answer)
    if event.point is Point.POSITION and not _may_be_left(deal, reached, event.answer):
        raise Refusal(Why.CANNOT_BE_FOUND, **facts)
    for faced in reached.every(Faced):
        if faced.card and faced not in irregularity.done and not deal.cards.has_begun:
            holdings.require_held(deal, faced.seat, faced.card)
    others = {answer for point, answer in irregularity.facts if point is event.point}
    is_on_a_new_call = event.point is Point.COMPARABLE and (
        reached.found.get(event.point) == event.answer
    )
    may_differ = event.point is Point.CIRCUMSTANCE or is_on_a_new_call
    if others - {event.answer, UNKNOWN} and not may_differ:
        raise Refusal(Why.FOUND_OTHERWISE, **facts)


def may_be_found(deal: Deal) -> Iterator[tuple[Irregularity, Point, list[str]]]:
    """Yield each point that the record only presumes, with the answers that may be found."""
    for each in filter(None, [pending(deal), *deal.irregularities.each[-1:]]):
        if not each.is_reported and is_current(deal, each):
            reached = each.rectification
            for issue in (x for x in reached.every(Issue) if reached.found.get(x.point)):
                if allowed := [
                    x for x in issue.answers if _would_count(deal, each, issue.point, x)
                ]:
                    yield each, issue.point, allowed
            return


def _would_count(deal: Deal, irregularity: Irregularity, point: Point, answer: str) -> bool:
    if (point, answer) in irregularity.facts or answer is Circumstance.NONE:
        return False
    try:
        check_finding(deal, e.PointFound(point=point, answer=answer))
    except Refusal:
        return False
    return irregularity.rectified((point, answer)).found.get(point) == answer


def _may_be_left(deal: Deal, reached: Rectification, answer: str) -> bool:
    """Return whether a position fits the hands as dealt, and the tricks said to be left."""
    hands = {} if answer == UNKNOWN else HandsLeft(answer).hands
    left, won = reached.found.get(Point.LEFT), int(reached.found.get(Point.WON) or 0)
    return all(
        len(hand) == int(left or min(len(hand), TRICKS - won))
        and (not deal.setting.hand_is_known(seat) or hand <= deal.setting.dealt[seat])
        for seat, hand in hands.items()
    )


def find(deal: Deal, event: e.PointFound) -> None:
    if not (irregularity := _concerned(deal, event)):
        raise Refusal(Why.NO_IRREGULARITY, point=event.point, answer=event.answer)
    irregularity.state(event.point, event.answer)
    assess(deal, irregularity)


# The revoke that a procedure may come to


def _revoke_found(irregularity: Irregularity) -> Revoked | Omitted | None:
    steps = irregularity.rectification.steps if irregularity.is_reported else ()
    return next((each for each in steps if isinstance(each, Revoked | Omitted)), None)


def revoke_of(deal: Deal, irregularity: Irregularity) -> SuspectedRevoke | None:
    """Return the revoke that a director's findings came to, if it has been reported."""
    found = _revoke_found(irregularity)
    his = (each for each in deal.evidence.suspects if found and each.seat is found.seat)
    return next((e for e in his if max(e.told_at, default=0) > irregularity.reached_at), None)


def came_of_a_finding(deal: Deal, suspect: SuspectedRevoke) -> bool:
    return any(revoke_of(deal, each) is suspect for each in deal.irregularities.each)


def unreported(deal: Deal) -> list[Revoked | Omitted]:
    waiting = (each for each in deal.irregularities.each if not revoke_of(deal, each))
    return [found for each in waiting if (found := _revoke_found(each))]


def as_a_report(deal: Deal, found: Revoked | Omitted) -> e.RevokeReported | e.NoCardPlayed:
    if isinstance(found, Omitted):
        return e.NoCardPlayed(**asdict(found))
    return e.RevokeReported(**asdict(found), another=bool(revokes(deal)))


# Choices


def offering(deal: Deal, option: Option) -> tuple[Irregularity, Choice] | None:
    """Return the choice that has this option. Partners may each speak, one after the other."""
    for each in in_order_of_attention(deal):
        choice = each.rectification.choice
        if choice and option in choice.options and is_waiting(deal, each):
            return each, choice
    for each in deal.irregularities.each[-1:]:
        for choice in each.rectification.every(Choice)[-1:]:
            if choice.prevails and option in choice.options and is_current(deal, each):
                return each, choice
    return None


def as_option(command: DealCommand) -> e.OptionChosen | None:
    """Return the option that a line takes. Some of their words also serve for a penalty card."""
    if isinstance(command, e.LeadOptionChosen):
        suits = (command.demanded,) if command.demanded else command.forbidden
        option = Option.LEAD_DEMAND if command.demanded else Option.LEAD_FORBID
        return e.OptionChosen(option=option if suits else Option.LEAD_FREE, suits=suits)
    if isinstance(command, e.CardRefused):
        return e.OptionChosen(option=Option.REFUSE)
    return command if isinstance(command, e.OptionChosen) else None


def as_selection(deal: Deal, event: e.CardRefused | e.LeadOptionChosen) -> e.OptionChosen | None:
    """Read a line as an option, if an irregularity offers it."""
    chosen = as_option(event)
    return chosen if chosen and offering(deal, chosen.option) else None


def _require_offer(deal: Deal, event: e.OptionChosen) -> tuple[Irregularity, Choice]:
    if not (offered := offering(deal, event.option)):
        raise Refusal(Why.NO_SUCH_OPTION, option=event.option)
    return offered


def check_option(deal: Deal, event: e.OptionChosen) -> None:
    irregularity, choice = _require_offer(deal, event)
    if not choice.is_open_to(event.by):
        raise Refusal(Why.NOT_HIS_CHOICE, seat=event.by, by=choice.by, clause=choice.clause)
    spoken = [each.by for each in irregularity.selections if choice.allows(each)]
    if spoken and (None in spoken or event.by in (None, *spoken)):
        raise Refusal(Why.ALREADY_CHOSEN, by=choice.by)
    if not choice.allows(event.selection):
        raise Refusal(Why.NOT_A_SUIT_TO_NAME, suits=choice.suits, clause=choice.clause)


def choose(deal: Deal, event: e.OptionChosen) -> None:
    irregularity, _ = _require_offer(deal, event)
    irregularity.select(event.selection)
    assess(deal, irregularity)
