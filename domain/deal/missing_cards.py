"""A card that is missing from a trick (Law 67), or from a hand (Law 14)."""

from renonce.domain.cards import TRICKS
from renonce.domain.deal import attention, corrections, holdings, play, reports
from renonce.domain.deal.evidence import SuspectedRevoke
from renonce.domain.deal.revokes import may_still_supply, proof, revokes
from renonce.domain.deal.state import Deal
from renonce.domain.events import (
    CardRestored,
    CardSupplied,
    NoCardPlayed,
    RevokeCorrected,
    RevokeReported,
)
from renonce.domain.laws import law67
from renonce.domain.laws.law62 import ReopenedTrick
from renonce.domain.refusal import Refusal, Why
from renonce.domain.seats import Seat


def check_no_card(deal: Deal, event: NoCardPlayed) -> None:
    reports.require_room(deal)
    if (played := deal.play_of(event.seat, event.trick)) and played.card:
        raise Refusal(Why.PLAYED_A_CARD, seat=event.seat, trick=event.trick, card=played.card)


def omit_card(deal: Deal, event: NoCardPlayed) -> None:
    suspect = reports.add_report(deal, RevokeReported(seat=event.seat, trick=event.trick))
    suspect.omit_card(event.trick)
    suspect.declare_established(law67.deemed_revoke(deal.moment))
    attention.draw(deal, suspect, None)
    play.skip_omitted(deal)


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


def check_restoration(deal: Deal, event: CardRestored) -> None:
    holdings.require_held(deal, event.seat, event.card)


def restore_card(deal: Deal, event: CardRestored) -> None:
    """Put a card back in a hand, which draws attention to any revoke that it proves."""
    holdings.show(deal, event.seat, event.card)
    deal.cards.restore(event.seat, event.card)
    for revoke in revokes(deal):
        if revoke.by_restored_card:
            attention.draw(deal, revoke.suspect, None)
