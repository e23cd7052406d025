"""Correcting a revoke and changing the cards played after it, lawfully or by order."""

from collections.abc import Iterable

from renonce.domain.cards import TRICKS, Card
from renonce.domain.clauses import Clause
from renonce.domain.deal import attention, holdings, play
from renonce.domain.deal.revokes import (
    Revoke,
    Status,
    both_must_correct,
    is_correctable,
    proof,
    revokes,
)
from renonce.domain.deal.state import Correction, Deal, Lapse, Play, TableRuling, Trick
from renonce.domain.events import CardChanged, CardWithdrawn, EstablishmentRuled, RevokeCorrected
from renonce.domain.laws import law52, law61, law62
from renonce.domain.laws.law50 import PenaltyCard
from renonce.domain.laws.law61 import Fault
from renonce.domain.laws.law62 import Reopening
from renonce.domain.refusal import Refusal, Why
from renonce.domain.seats import Seat


def _to_correct(deal: Deal, event: RevokeCorrected) -> Revoke:
    """The revoke meant. With no hand record, the card offered may be what shows it."""
    seat, role = event.seat, deal.role(event.seat)
    if seat not in deal.setting.dealt:
        for lapse in deal.evidence.lapses:
            if lapse.seat is seat and not law61.suit_owed(lapse.duty, event.card):
                lapse.admit()
    his = [
        each
        for each in revokes(deal)
        if (each.seat is seat or (each.seat is None and each.role is role))
        and each.status is not Status.CORRECTED
        and not each.lapse.no_card
    ]
    if not his:
        raise Refusal(Why.NOTHING_TO_CORRECT, seat=seat)
    correctable = [each for each in his if is_correctable(deal, each)]
    return (correctable or his)[-1]


def check_correction(deal: Deal, event: RevokeCorrected) -> None:
    revoke = _to_correct(deal, event)
    if not event.ordered and not is_correctable(deal, revoke):
        raise _too_late(revoke)
    since = revoke.trick if revoke.lapse.play else None
    holdings.require_held(deal, event.seat, event.card, since=since)
    if event.card is revoke.card:
        raise Refusal(Why.SAME_CARD, seat=event.seat, card=event.card)
    if not event.ordered and not _mends(deal, revoke, event.card):
        raise Refusal(Why.STILL_ILLEGAL, seat=event.seat, card=event.card)


def _too_late(revoke: Revoke) -> Refusal:
    if revoke.goes_unrectified:
        why = Why.DUMMY_SPOKE_FIRST
    elif revoke.status is Status.OPEN:
        why = Why.CARD_WAS_ACCEPTED
    else:
        why = Why.HANDS_ARE_BACK if revoke.trick == law62.TWELFTH else Why.ALREADY_ESTABLISHED
    clause = revoke.established_by.clause if revoke.established_by else None
    return Refusal(why, trick=revoke.trick or "N", clause=clause)


def _mends(deal: Deal, revoke: Revoke, card: Card) -> bool:
    if revoke.lapse.play is None:
        return revoke.suit in (None, card.suit)
    owed_suit = revoke.breach.fault is not Fault.PENALTY_CARD
    if owed_suit and law61.suit_owed(revoke.lapse.duty, card):
        return False
    return _is_legal(deal, revoke.lapse.play, card)


def _is_legal(deal: Deal, old: Play, card: Card) -> bool:
    held = holdings.surely_held(deal, old.seat, old.trick)
    return law61.breach(play.duty_of(deal, old), card, held) is None


def correct_revoke(deal: Deal, event: RevokeCorrected) -> None:
    revoke = _to_correct(deal, event)
    if event.ordered and not (is_correctable(deal, revoke) and _mends(deal, revoke, event.card)):
        deal.corrections.note_departure(event)
    correct(deal, revoke, event.seat, event.card)


def correct(deal: Deal, revoke: Revoke, seat: Seat, card: Card | None) -> None:
    """With no card, the revoke card only goes back, and he has still to play."""
    lapse, old = revoke.lapse, revoke.lapse.play
    both = both_must_correct(deal, revoke)
    for other in revokes(deal):
        if both and other.trick == revoke.trick:
            other.lapse.bind_to_other_sides_correction()
    notice = attention.own_up(deal, lapse, None)
    leaves_penalty_card = law62.leaves_penalty_card(deal.role(seat), was_faced=revoke.was_faced)
    lapse.correct(seat, Correction(card, _clauses(deal, revoke, seat, both=both)))
    reopening = Reopening(seat, lapse.trick, lapse.moment, notice.moment, deal.moment, both)
    if old is None and card:
        holdings.show(deal, seat, card)
        lapse.learn_suit(card.suit)
    elif old and card:
        _replace(deal, old, card, reopening)
    elif old:
        play.take_back_from(deal, old)
    if leaves_penalty_card:
        _penalise(deal, seat, revoke.card, lapse.trick, recorded=old is not None)
    deal.corrections.reopen(reopening)
    _resume_play(deal)


def _clauses(deal: Deal, revoke: Revoke, seat: Seat, *, both: bool) -> tuple[Clause, ...]:
    trick = deal.trick(revoke.trick)
    order = trick.leader.clockwise if trick else ()
    return law52.on_correction(revoke.breach.fault) + law62.on_correction(
        revoke.trick,
        deal.role(seat),
        established=revoke.status is not Status.OPEN,
        was_faced=revoke.was_faced,
        both_sides=both,
        ahead_of_partner=bool(order) and order.index(seat) < order.index(seat.partner),
    )


def _resume_play(deal: Deal) -> None:
    """A claim or result reached with the revoke card in place no longer says anything."""
    deal.ending.resume_play()
    deal.cards.resume_play()


def _penalise(
    deal: Deal, seat: Seat, card: Card | None, trick: int | None, *, recorded: bool
) -> None:
    if card:
        holdings.show(deal, seat, card)
    from_trick = 1 if recorded else (trick or TRICKS) + 1
    deal.penalties.add(PenaltyCard(seat, card, deal.moment, from_trick=from_trick))


def _penalise_taken(deal: Deal, taken: Iterable[Play], reopening: Reopening) -> None:
    for each in taken:
        concealed = not each.penalty and not each.omitted
        if concealed and law62.change_is_penalised(each.seat, deal.role(each.seat), reopening):
            _penalise(deal, each.seat, each.card, each.trick, recorded=True)


def _replace(deal: Deal, old: Play, card: Card, reopening: Reopening) -> None:
    """Later cards stay, unless the new card leaves them no place."""
    trick = deal.cards.tricks[old.trick - deal.setting.first_trick]
    standing = deal.standing()
    after = standing[standing.index(old) + 1 :]
    new_suit = trick.leader is old.seat and card.suit is not trick.led
    displaced = [
        each
        for each in after
        if new_suit or each.trick == TRICKS or (each.card is card and card.rank)
    ]
    if displaced:
        taken = play.take_back_from(deal, displaced[0])
        _penalise_taken(deal, (each for each in taken if each.trick < TRICKS), reopening)
    play.lift(deal, old)
    if new_suit:
        trick.change_lead(card.suit)
    play.put(deal, trick, Play(old.seat, card, old.trick, deal.moment, old.duty))
    _recall_lead(deal, trick, reopening)


def _recall_lead(deal: Deal, trick: Trick, reopening: Reopening) -> None:
    """A lead to the next trick goes back, once it is sure that its player lost this one."""
    following = deal.trick(trick.number + 1)
    if not following or trick.winner in (None, following.leader):
        return
    if not any(each.trick == trick.number and is_correctable(deal, each) for each in revokes(deal)):
        lead = following.plays[following.leader]
        _penalise_taken(deal, play.take_back_from(deal, lead), reopening)


def _subject(deal: Deal, event: CardChanged | CardWithdrawn) -> tuple[Reopening, Play | None, bool]:
    """The correction behind a change, the card that goes back, and whether he has the right."""
    if not deal.corrections.reopenings:
        raise Refusal(Why.NO_CORRECTION_MADE)
    latest = deal.corrections.reopenings[-1]
    number = latest.trick
    if number and isinstance(event, CardWithdrawn):
        number += 1
    old = deal.play_of(event.seat, number)
    if (old is None and deal.play_of(latest.offender, latest.trick)) or (old and old.omitted):
        raise Refusal(Why.NO_CARD_TO_TAKE_BACK, seat=event.seat, trick=number)
    for reopening in reversed(deal.corrections.reopenings):
        if law62.right_to_change(event.seat, old.moment if old else None, reopening):
            return reopening, old, True
    return latest, old, False


def check_change(deal: Deal, event: CardChanged) -> None:
    _, old, has_right = _subject(deal, event)
    facts = {"seat": event.seat, "card": event.card}
    if old and any(each.lapse.play is old for each in revokes(deal)):
        raise Refusal(Why.CORRECT_INSTEAD, **facts)
    if not has_right and not event.ordered:
        raise Refusal(Why.NO_RIGHT_TO_CHANGE, **facts)
    holdings.require_held(deal, event.seat, event.card, since=old.trick if old else None)
    if old and event.card.rank and event.card is old.card:
        raise Refusal(Why.SAME_CARD, **facts)
    if old and not event.ordered and not _is_legal(deal, old, event.card):
        raise Refusal(Why.CHANGE_IS_ILLEGAL, **facts)


def check_withdrawal(deal: Deal, event: CardWithdrawn) -> None:
    *_, has_right = _subject(deal, event)
    if not has_right and not event.ordered:
        raise Refusal(Why.NO_RIGHT_TO_WITHDRAW, seat=event.seat)


def take_card_back(deal: Deal, event: CardChanged | CardWithdrawn) -> None:
    reopening, old, has_right = _subject(deal, event)
    card = event.card if isinstance(event, CardChanged) else None
    if event.ordered and (not has_right or (old and card and not _is_legal(deal, old, card))):
        deal.corrections.note_departure(event)
    if old and card:
        _replace(deal, old, card, reopening)
        _penalise_taken(deal, [old], reopening)
    elif old:
        _penalise_taken(deal, play.take_back_from(deal, old), reopening)
    elif law62.change_is_penalised(event.seat, deal.role(event.seat), reopening):
        _penalise(deal, event.seat, None, reopening.trick, recorded=False)
    deal.corrections.note_change(event.seat)
    _resume_play(deal)


def _ruled_on(deal: Deal, event: EstablishmentRuled) -> list[Lapse]:
    standing = [each for each in deal.evidence.lapses if not each.correction]
    on_trick = [each for each in standing if each.trick == event.trick]
    if proved := [each for each in on_trick if proof(deal, each)]:
        return proved
    # With no hand record, the ruling is itself the word that the one discard was a revoke.
    doubtful = [
        each
        for each in on_trick
        if each.seat not in deal.setting.dealt
        and each.play
        and each.play.card
        and law61.suit_owed(each.duty, each.play.card)
    ]
    meant = doubtful or [each for each in standing if each.trick is None]
    if len(meant) != 1:
        raise Refusal(Why.NO_REVOKE_ON_TRICK, trick=event.trick)
    return meant


def rule_on_establishment(deal: Deal, event: EstablishmentRuled) -> None:
    lapses = _ruled_on(deal, event)
    for lapse in lapses:
        lapse.put_to_director(event.trick)
        attention.own_up(deal, lapse, None)
    ruled = [each for each in revokes(deal) if each.lapse in lapses]
    for revoke, correctable in [(each, is_correctable(deal, each)) for each in ruled]:
        is_open = revoke.status is Status.OPEN
        departs = is_open if event.established else not correctable
        revoke.lapse.rule(TableRuling(deal.moment, event.established, departs))
