"""A trick with a card too few or too many (Law 67), and a card missing from a hand (Law 14)."""

from renonce.domain.cards import TRICKS
from renonce.domain.deal import attention, corrections, holdings, play, rectifying, reports
from renonce.domain.deal.evidence import SuspectedRevoke
from renonce.domain.deal.revokes import may_still_supply, proof, revokes, sides_played_on
from renonce.domain.deal.state import Deal
from renonce.domain.events import (
    CardRestored,
    CardSupplied,
    ExtraCardFound,
    NoCardPlayed,
    RevokeCorrected,
    RevokeReported,
)
from renonce.domain.irregularities import Occasion
from renonce.domain.laws import law67
from renonce.domain.laws.law62 import ReopenedTrick
from renonce.domain.points import Point, Reply
from renonce.domain.refusal import Refusal, Why
from renonce.domain.seats import Seat, Side


def check_no_card(deal: Deal, event: NoCardPlayed) -> None:
    reports.require_room(deal)
    if (played := deal.play_of(event.seat, event.trick)) and played.card:
        raise Refusal(Why.PLAYED_A_CARD, seat=event.seat, trick=event.trick, card=played.card)


def omit_card(deal: Deal, event: NoCardPlayed) -> None:
    told = (each for each in deal.irregularities.each if each.occasion is Occasion.NO_CARD)
    if all((each.seat, each.trick) != (event.seat, event.trick) for each in told):
        facts = {Point.SEAT: event.seat, Point.TRICK: str(event.trick)}
        rectifying.begin(deal, Occasion.NO_CARD, facts, is_only_noted=True)
    suspect = reports.add_report(deal, RevokeReported(seat=event.seat, trick=event.trick))
    suspect.omit_card(event.trick)
    suspect.declare_established(law67.deemed_revoke(deal.moment))
    attention.draw(deal, suspect, None)
    play.skip_omitted(deal)


def note_the_time(deal: Deal) -> None:
    for each in deal.irregularities.each:
        if each.occasion is Occasion.NO_CARD and each.is_only_noted:
            gaps = (e for e in deal.evidence.suspects if e.no_card and e.seat is each.seat)
            is_a_revoke = any(e.trick == each.trick and proof(deal, e) for e in gaps)
            each.revise(Point.TOO_LATE, Reply.of(is_a_revoke))


def owed(deal: Deal) -> list[SuspectedRevoke]:
    """Return the omissions for which no card has been supplied yet."""
    return [each for each in deal.evidence.suspects if each.no_card and not each.supplied]


def _owed_by(deal: Deal, seat: Seat) -> SuspectedRevoke:
    if not (his := [each for each in owed(deal) if each.seat is seat]):
        raise Refusal(Why.NOTHING_TO_SUPPLY, seat=seat)
    return his[-1]


def as_supplied(deal: Deal, event: RevokeCorrected) -> CardSupplied | None:
    """Read a correction as supplying a card, if he owes one and has no revoke to correct."""
    if event.seat is None or any(each.seat is event.seat for each in revokes(deal)):
        return None
    owes = any(each.seat is event.seat for each in owed(deal))
    return CardSupplied(seat=event.seat, card=event.card) if owes else None


def check_supply(deal: Deal, event: CardSupplied) -> None:
    suspect = _owed_by(deal, event.seat)
    if not event.card:
        return
    holdings.require_held(deal, event.seat, event.card)
    if not (gap := deal.play_of(event.seat, suspect.trick)):
        return
    if revoked := proof(deal, suspect):
        held_now = holdings.surely_held(deal, event.seat, TRICKS + 1)
        is_legal = law67.may_be_added_late(event.card, revoked.suit, held_now)
    else:
        is_legal = corrections.is_legal(deal, gap, event.card)
    if not is_legal:
        raise Refusal(Why.NOT_A_CARD_TO_SUPPLY, card=event.card)


def supply_card(deal: Deal, event: CardSupplied) -> None:
    """Supply a missing card. If it is in time it is played normally; otherwise it wins nothing."""
    seat, suspect, moment = event.seat, _owed_by(deal, event.seat), deal.moment
    if may_still_supply(deal, suspect):
        suspect.raise_in_time()
    suspect.supply_card()
    gap = deal.play_of(seat, suspect.trick)
    if gap and not proof(deal, suspect):
        reopening = ReopenedTrick(seat, suspect.trick, gap.moment, moment, moment, both_sides=False)
        corrections.replace_card(deal, gap, event.card, reopening)
    elif event.card:
        deal.cards.spend(seat, event.card, deal.setting.dealt)


def check_extra_card(deal: Deal, event: ExtraCardFound) -> None:
    deal.require_declarer()
    is_recorded = deal.cards.has_begun and event.trick >= deal.setting.first_trick
    played = deal.play_of(event.seat, event.trick)
    if played.omitted if played else is_recorded and not deal.cards_are_behind:
        raise Refusal(Why.NO_CARD_TO_THAT_TRICK, seat=event.seat, trick=event.trick)
    holdings.require_held(deal, event.seat, event.card)
    if any(each.card is event.card for each in deal.penalties.cards if event.card.rank):
        raise Refusal(Why.ALREADY_A_PENALTY_CARD, card=event.card)


def find_extra_card(deal: Deal, event: ExtraCardFound) -> None:
    """The card was never played, so it only has to be seen in the hand, with what that proves."""
    seat, played = event.seat, deal.play_of(event.seat, event.trick)
    holdings.show(deal, seat, event.card)
    deal.cards.restore_extra(seat, event.card)
    _draw_attention_to_its_revokes(deal)
    facts: dict[Point, str | None] = {
        Point.SEAT: seat,
        Point.CARD: event.card,
        Point.TRICK: str(event.trick),
    }
    is_late = deal.play_is_over or len(sides_played_on(deal, event.trick)) == len(Side)
    if played and (is_late or not deal.cards_are_behind):
        facts |= {Point.OTHER_CARD: played.card, Point.TOO_LATE: Reply.of(is_late)}
    rectifying.begin(deal, Occasion.EXTRA_CARD, facts, None if is_late else played)


def check_restoration(deal: Deal, event: CardRestored) -> None:
    holdings.require_held(deal, event.seat, event.card)


def restore_card(deal: Deal, event: CardRestored) -> None:
    """Put a card back in a hand, which draws attention to any revoke that it proves."""
    holdings.show(deal, event.seat, event.card)
    deal.cards.restore(event.seat, event.card)
    _draw_attention_to_its_revokes(deal)


def _draw_attention_to_its_revokes(deal: Deal) -> None:
    for revoke in revokes(deal):
        if revoke.by_restored_card:
            attention.draw(deal, revoke.suspect, None)
