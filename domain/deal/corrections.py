"""Correcting a revoke, and changing the cards that were played after it."""

from collections.abc import Iterable
from dataclasses import replace

from renonce.domain.cards import TRICKS, Card
from renonce.domain.clauses import Clause
from renonce.domain.deal import attention, holdings, play, reports
from renonce.domain.deal.evidence import Correction, SuspectedRevoke, TableRuling
from renonce.domain.deal.played import PlayedCard, Trick
from renonce.domain.deal.revokes import (
    Revoke,
    Status,
    both_must_correct,
    is_ahead_of_partner,
    is_correctable,
    is_tied,
    proof,
    revokes,
    revokes_on,
    role_of,
    to_be_replaced,
)
from renonce.domain.deal.state import Deal
from renonce.domain.events import CardChanged, CardWithdrawn, EstablishmentRuled, RevokeCorrected
from renonce.domain.laws import law45, law52, law61, law62
from renonce.domain.laws.law50 import PenaltyCard
from renonce.domain.laws.law61 import Fault
from renonce.domain.laws.law62 import ReopenedTrick
from renonce.domain.refusal import Refusal, Why
from renonce.domain.seats import Seat


def _admit_shown(deal: Deal, event: RevokeCorrected) -> None:
    """Treat a correction as an admission of the revoke, if the offender's hand is not known."""
    for suspect in deal.evidence.suspects:
        played = suspect.play
        if not played or deal.setting.hand_is_known(played.seat):
            continue
        if not reports.may_be_by(deal, suspect, event.seat, event.role):
            continue
        was_restricted = suspect.duty.required and played is deal.played_cards(played.seat)[-1]
        if (
            was_restricted
            and event.card
            and event.card in holdings.possibly_held(deal, played.seat)
        ):
            holdings.show(deal, played.seat, event.card)  # This card is the proof.
        if event.card is None:
            shown = played is deal.played_cards(played.seat)[-1] and not suspect.correction
            shown = shown and not _open_revokes(deal, event)
        else:
            shown = not law61.suit_owed(suspect.duty, event.card)
        if shown:
            suspect.admit()


def _uncorrected_revokes(deal: Deal, event: RevokeCorrected) -> list[Revoke]:
    return [
        each
        for each in revokes(deal)
        if reports.may_be_by(deal, each.suspect, event.seat, event.role)
        and each.status is not Status.CORRECTED
        and not each.suspect.no_card
    ]


def _open_revokes(deal: Deal, event: RevokeCorrected) -> list[Revoke]:
    return [each for each in _uncorrected_revokes(deal, event) if is_correctable(deal, each)]


def _to_correct(deal: Deal, event: RevokeCorrected) -> Revoke:
    _admit_shown(deal, event)
    meant = _open_revokes(deal, event) or _uncorrected_revokes(deal, event)[-1:]
    if not meant:
        raise Refusal(Why.NOTHING_TO_CORRECT, seat=event.seat or event.role)
    if event.seat is None and len({each.seat for each in meant} - {None}) > 1:
        raise Refusal(Why.WHICH_OFFENDER)
    return meant[-1]


def check_correction(deal: Deal, event: RevokeCorrected) -> None:
    if (misplaced := to_be_replaced(deal)) and not _open_revokes(deal, event):
        raise Refusal(Why.MISPLACED_CARD_FIRST, seat=misplaced.play.seat, card=misplaced.named)
    revoke = _to_correct(deal, event)
    if not event.ordered and not is_correctable(deal, revoke):
        raise _too_late(revoke)
    if event.card is None:
        return
    seat = event.seat or revoke.seat
    if seat:
        since = revoke.trick if revoke.suspect.play else None
        holdings.require_held(deal, seat, event.card, since=since)
    if event.card is revoke.card:
        raise Refusal(Why.SAME_CARD, seat=seat or event.role, card=event.card)
    if not event.ordered and not _is_legal_replacement(deal, revoke, event.card):
        raise Refusal(Why.STILL_ILLEGAL, seat=seat or event.role, card=event.card)


def _too_late(revoke: Revoke) -> Refusal:
    if revoke.status is Status.OPEN:
        why = Why.CARD_WAS_ACCEPTED
    else:
        why = Why.HANDS_ARE_BACK if revoke.trick == law62.TWELFTH else Why.ALREADY_ESTABLISHED
    clause = revoke.established_by.clause if revoke.established_by else None
    return Refusal(why, trick=revoke.trick or "N", clause=clause)


def _is_legal_replacement(deal: Deal, revoke: Revoke, card: Card) -> bool:
    if revoke.suspect.play is None:
        return revoke.suit in (None, card.suit)
    owed_suit = revoke.breach.fault not in (Fault.PENALTY_CARD, Fault.PLAY_RESTRICTED)
    if owed_suit and law61.suit_owed(revoke.suspect.duty, card):
        return False
    return is_legal(deal, revoke.suspect.play, card)


def is_legal(deal: Deal, old: PlayedCard, card: Card) -> bool:
    held = holdings.surely_held(deal, old.seat, old.trick)
    return law61.breach(play.duty_of(deal, old), card, held) is None


def correct_revoke(deal: Deal, event: RevokeCorrected) -> None:
    revoke = _to_correct(deal, event)
    legal = event.card is None or _is_legal_replacement(deal, revoke, event.card)
    if event.ordered and not (legal and is_correctable(deal, revoke)):
        deal.corrections.note_departure(event)
    revoke.suspect.attribute_to(event.seat)
    if revoke.suspect.play is None:
        revoke.suspect.learn(suit=event.card.suit if event.card else None, role=event.role)
    asked = revoke.suspect.first_asker
    if event.by_commentary and asked and asked.moment == deal.moment - 1:
        attention.admit_aloud(deal, revoke.suspect, asked.by)  # The correction is his answer.
    (revoke,) = revokes(deal, [revoke.suspect])
    correct(deal, revoke, event.card, replaced=True, by_commentary=event.by_commentary)


def correct(
    deal: Deal, revoke: Revoke, card: Card | None, *, replaced: bool, by_commentary: bool = False
) -> None:
    """Correct a revoke. Unless `replaced`, the card only goes back and he has still to play."""
    suspect, old, seat = revoke.suspect, revoke.suspect.play, revoke.seat
    both = both_must_correct(deal, revoke)
    on_trick = revokes_on(deal, revoke.trick)
    for other in on_trick if both else ():
        other.suspect.bind_to_other_sides_correction()
    notice = attention.admit_aloud(deal, suspect, None)
    clauses = _clauses(deal, revoke, both=both)
    suspect.correct(seat, Correction(card, clauses, deal.moment, by_commentary, is_complete=False))
    if suspect.trick == law62.TWELFTH:
        for each in deal.evidence.suspects:
            each.play_again_from(law62.TWELFTH)
    if seat:
        reopening = ReopenedTrick(
            seat, suspect.trick, suspect.moment, notice.moment, deal.moment, both
        )
        if by_commentary:
            reopening = replace(
                reopening,
                both_sides=len({each.side for each in on_trick}) > 1,
                recalls_lead=both,
                is_free=any(each.is_corrected_freely for each in on_trick or [revoke]),
                under=revoke.misplacement if law45.is_undone(revoke.misplacement) else None,
            )
        if old and replaced:
            replace_card(deal, old, card, reopening)
        elif old:
            play.take_back_from(deal, old)
        elif card:
            holdings.show(deal, seat, card)
        if not old and revoke.breach.fault is Fault.PENALTY_CARD:
            deal.penalties.play_his_only_one(seat)
        deal.corrections.reopen(reopening)
    complete(deal)
    resume_play(deal)


def complete(deal: Deal) -> None:
    """Apply the penalty for each correction whose offender's seat and role are now known."""
    waiting = [e for e in deal.evidence.suspects if e.correction and not e.correction.is_complete]
    for revoke in revokes(deal, waiting):
        suspect, seat, role, made = (
            revoke.suspect,
            revoke.seat,
            revoke.role,
            revoke.suspect.correction,
        )
        assert made is not None
        is_free, was_faced = revoke.is_corrected_freely, revoke.was_faced
        taken_back = () if is_free else law62.on_taking_back(role, was_faced=was_faced)
        clauses = {*made.clauses, *taken_back}
        known = seat is not None and role is not None
        suspect.correct(seat, replace(made, clauses=tuple(sorted(clauses)), is_complete=known))
        if seat and role and not is_free and law62.leaves_penalty_card(role, was_faced=was_faced):
            penalise(deal, seat, revoke.card, suspect.trick, recorded=suspect.play is not None)


def _clauses(deal: Deal, revoke: Revoke, *, both: bool) -> tuple[Clause, ...]:
    if revoke.misplacement and law45.is_undone(revoke.misplacement):
        return (revoke.misplacement,)
    refused = () if revoke.goes_unrectified else law52.on_correction(revoke.breach.fault)
    return refused + law62.on_correction(
        revoke.trick,
        role_of(deal, revoke.suspect),
        established=revoke.status is not Status.OPEN,
        both_sides=both,
        ahead_of_partner=bool(is_ahead_of_partner(deal, revoke.suspect)),
    )


def resume_play(deal: Deal) -> None:
    """Resume play, discarding any claim or result reached with the revoke card in place."""
    deal.ending.resume_play()
    deal.cards.resume_play()


def penalise(
    deal: Deal, seat: Seat, card: Card | None, trick: int | None, *, recorded: bool
) -> None:
    if card:
        holdings.show(deal, seat, card)
    from_trick = 1 if recorded else (trick or TRICKS) + 1
    deal.penalties.add(PenaltyCard(seat, card, deal.moment, from_trick=from_trick))


def penalise_taken(deal: Deal, taken: Iterable[PlayedCard], reopening: ReopenedTrick) -> None:
    for each in taken:
        concealed = not each.penalty and not each.omitted
        if concealed and law62.change_is_penalised(each.seat, deal.role(each.seat), reopening):
            penalise(deal, each.seat, each.card, each.trick, recorded=True)


def replace_card(deal: Deal, old: PlayedCard, card: Card | None, reopening: ReopenedTrick) -> None:
    """Replace a played card. Later cards stay, unless the new card makes them impossible."""
    trick = deal.cards.tricks[old.trick - deal.setting.first_trick]
    standing = deal.played_cards()
    after = standing[standing.index(old) + 1 :]
    suit = card.suit if card else None
    new_suit = trick.leader is old.seat and suit is not trick.led
    displaced = [
        each
        for each in after
        if new_suit or each.trick == TRICKS or (card and card.rank and each.card is card)
    ]
    if displaced:
        taken = play.take_back_from(deal, displaced[0])
        penalise_taken(deal, (each for each in taken if each.trick < TRICKS), reopening)
    play.return_card(deal, old)
    if new_suit:
        trick.change_lead(suit)
    play.lay_card(deal, trick, PlayedCard(old.seat, card, old.trick, deal.moment, old.duty))
    _recall_lead(deal, trick, reopening)


def reopen(deal: Deal, old: PlayedCard, card: Card | None, under: Clause) -> None:
    """Let the others change their cards freely, once this card has taken the place of another."""
    now = deal.moment
    reopening = ReopenedTrick(
        old.seat, old.trick, old.moment, now, now, both_sides=False, is_free=True, under=under
    )
    if card is not old.card:
        replace_card(deal, old, card, reopening)
    deal.corrections.reopen(reopening)


def _recall_lead(deal: Deal, trick: Trick, reopening: ReopenedTrick) -> None:
    """Take back a lead to the next trick that cannot stand, once this one is fully corrected."""
    following = deal.trick(trick.number + 1)
    if not following or (trick.winner in (None, following.leader) and not reopening.recalls_lead):
        return
    to_correct = (each for each in revokes_on(deal, trick.number) if is_correctable(deal, each))
    # Formats 1 and 2 did not wait for a revoke under 43B3, and their play went on from there.
    if not any(reopening.recalls_lead or not each.goes_unrectified for each in to_correct):
        lead = following.plays[following.leader]
        penalise_taken(deal, play.take_back_from(deal, lead), reopening)


# Changing or withdrawing a card played after the revoke


def _right_to_change(
    deal: Deal, event: CardChanged | CardWithdrawn
) -> tuple[ReopenedTrick, PlayedCard | None, bool]:
    """Return the correction behind a change, the card taken back, and whether he has the right."""
    deal.require_declarer()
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
    _, old, has_right = _right_to_change(deal, event)
    facts = {"seat": event.seat, "card": event.card}
    if old and any(each.suspect.play is old for each in revokes(deal)):
        raise Refusal(Why.CORRECT_INSTEAD, **facts)
    if not has_right and not event.ordered:
        raise Refusal(Why.NO_RIGHT_TO_CHANGE, **facts)
    if event.card is None:
        return
    holdings.require_held(deal, event.seat, event.card, since=old.trick if old else None)
    if old and event.card.rank and event.card is old.card:
        raise Refusal(Why.SAME_CARD, **facts)
    if old and not event.ordered and not is_legal(deal, old, event.card):
        raise Refusal(Why.CHANGE_IS_ILLEGAL, **facts)


def check_withdrawal(deal: Deal, event: CardWithdrawn) -> None:
    *_, has_right = _right_to_change(deal, event)
    if not has_right and not event.ordered:
        raise Refusal(Why.NO_RIGHT_TO_WITHDRAW, seat=event.seat)


def take_card_back(deal: Deal, event: CardChanged | CardWithdrawn) -> None:
    reopening, old, has_right = _right_to_change(deal, event)
    card = event.card if isinstance(event, CardChanged) else None
    if event.ordered and (not has_right or (old and card and not is_legal(deal, old, card))):
        deal.corrections.note_departure(event)
    if old and isinstance(event, CardChanged):
        replace_card(deal, old, card, reopening)
        penalise_taken(deal, [old], reopening)
    elif old:
        penalise_taken(deal, play.take_back_from(deal, old), reopening)
    elif law62.change_is_penalised(event.seat, deal.role(event.seat), reopening):
        penalise(deal, event.seat, None, reopening.trick, recorded=False)
    deal.corrections.note_change(event.seat)
    resume_play(deal)


# The director's ruling at the table on whether a revoke is established


def _ruled_on(deal: Deal, event: EstablishmentRuled) -> list[SuspectedRevoke]:
    standing = [each for each in deal.evidence.suspects if not each.correction]
    on_trick = [each for each in standing if each.trick == event.trick]
    if proved := [each for each in on_trick if proof(deal, each)]:
        return proved
    # With no hand record, the ruling is itself the word that the one discard was a revoke.
    doubtful = [
        each
        for each in on_trick
        if each.play
        and not deal.setting.hand_is_known(each.play.seat)
        and each.play.card
        and law61.suit_owed(each.duty, each.play.card)
    ]
    meant = doubtful or [each for each in standing if each.trick is None]
    if len(meant) != 1:
        raise Refusal(Why.NO_REVOKE_ON_TRICK, trick=event.trick)
    return meant


def rule_on_establishment(deal: Deal, event: EstablishmentRuled) -> None:
    suspects = _ruled_on(deal, event)
    for suspect in suspects:
        suspect.put_to_director(event.trick)
        attention.admit_aloud(deal, suspect, None)
    ruled = [each for each in revokes(deal) if each.suspect in suspects]
    for revoke, correctable in [(each, is_correctable(deal, each)) for each in ruled]:
        is_open = revoke.status is Status.OPEN
        departs = is_open if event.established else not (correctable or is_tied(deal, revoke))
        revoke.suspect.rule(TableRuling(deal.moment, event.established, departs))
