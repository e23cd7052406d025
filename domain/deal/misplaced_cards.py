"""A card that dummy placed although declarer had named another (Law 45D)."""

from renonce.domain.deal import corrections, holdings, rectifying
from renonce.domain.deal.played import Misplacement, PlayedCard
from renonce.domain.deal.revokes import sides_played_on, to_be_replaced
from renonce.domain.deal.state import Deal
from renonce.domain.events import CardMisplaced, MisplacedCardReplaced, RevokeCorrected
from renonce.domain.irregularities import Occasion
from renonce.domain.laws import law45
from renonce.domain.laws.law62 import ReopenedTrick
from renonce.domain.points import Point, Reply
from renonce.domain.refusal import Refusal, Why
from renonce.domain.seats import Role


def _dummys_last_card(deal: Deal) -> PlayedCard:
    played = deal.played_cards(deal.require_declarer().partner)
    if not played or played[-1].card is None:
        raise Refusal(Why.DUMMY_PLACED_NO_CARD)
    return played[-1]


def check_misplacement(deal: Deal, event: CardMisplaced) -> None:
    placed = _dummys_last_card(deal)
    if event.named.rank and event.named is placed.card:
        raise Refusal(Why.NAMED_CARD_WAS_PLACED, card=event.named)
    holdings.require_held(deal, placed.seat, event.named)


def misplace(deal: Deal, event: CardMisplaced) -> None:
    placed = _dummys_last_card(deal)
    holdings.show(deal, placed.seat, event.named)
    if all(each.play is not placed for each in deal.cards.misplaced):
        facts = {Point.SEAT: placed.seat, Point.CARD: placed.card}
        rectifying.begin(deal, Occasion.MISPLACED_CARD, facts, placed, is_only_noted=True)
    deal.cards.misplace(Misplacement(placed, event.named))


def note_the_time(deal: Deal) -> None:
    for each in deal.irregularities.each:
        if each.occasion is Occasion.MISPLACED_CARD and (placed := each.play):
            stands = deal.play_of(placed.seat, placed.trick) is placed
            in_time = law45.can_be_put_right(len(sides_played_on(deal, placed.trick)))
            each.revise(Point.TOO_LATE, Reply.of(stands and (deal.play_is_over or not in_time)))


def as_replacement(deal: Deal, event: RevokeCorrected) -> MisplacedCardReplaced | None:
    """Read a correction by dummy as playing the card named, while there is time for that."""
    if not (misplaced := to_be_replaced(deal)):
        return None
    dummy, named = misplaced.play.seat, misplaced.named
    if event.seat is not dummy and event.role is not Role.DUMMY:
        return None
    if event.card and not named.may_be(event.card):
        raise Refusal(Why.MISPLACED_CARD_FIRST, seat=dummy, card=named)
    return MisplacedCardReplaced(card=event.card or named)


def _to_replace(deal: Deal) -> Misplacement:
    if not (misplaced := to_be_replaced(deal)):
        raise Refusal(Why.NOTHING_TO_CORRECT, seat=Role.DUMMY)
    return misplaced


def check_replacement(deal: Deal, event: MisplacedCardReplaced) -> None:
    holdings.require_held(deal, _to_replace(deal).play.seat, event.card)


def replace_misplaced(deal: Deal, event: MisplacedCardReplaced) -> None:
    """Play the card named. The others may then change theirs, as after a revoke by dummy."""
    misplaced, now = _to_replace(deal), deal.moment
    old = misplaced.play
    reopening = ReopenedTrick(
        old.seat,
        old.trick,
        old.moment,
        misplaced.noticed_at or now,
        now,
        both_sides=False,
        recalls_lead=True,
        under=law45.governing(in_time=True),
    )
    corrections.replace_card(deal, old, event.card, reopening)
    deal.corrections.reopen(reopening)
    corrections.resume_play(deal)
