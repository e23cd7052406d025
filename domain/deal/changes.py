"""Changing or withdrawing a card played after a revoke that has been corrected."""

from renonce.domain.deal import holdings, play
from renonce.domain.deal.corrections import (
    is_legal,
    penalise,
    penalise_taken,
    replace_card,
    resume_play,
)
from renonce.domain.deal.revokes import revokes
from renonce.domain.deal.state import Deal, Play
from renonce.domain.events import CardChanged, CardWithdrawn
from renonce.domain.laws import law62
from renonce.domain.laws.law62 import Reopening
from renonce.domain.refusal import Refusal, Why


def _subject(deal: Deal, event: CardChanged | CardWithdrawn) -> tuple[Reopening, Play | None, bool]:
    """The correction behind a change, the card that goes back, and whether he has the right."""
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
    _, old, has_right = _subject(deal, event)
    facts = {"seat": event.seat, "card": event.card}
    if old and any(each.lapse.play is old for each in revokes(deal)):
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
    *_, has_right = _subject(deal, event)
    if not has_right and not event.ordered:
        raise Refusal(Why.NO_RIGHT_TO_WITHDRAW, seat=event.seat)


def take_card_back(deal: Deal, event: CardChanged | CardWithdrawn) -> None:
    reopening, old, has_right = _subject(deal, event)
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
