"""Law 24: a card that is exposed or led during the auction."""

from renonce.domain.clauses import Clause
from renonce.domain.irregularities import (
    Act,
    Adjudication,
    Bond,
    Faced,
    Fate,
    Rectifying,
    Restriction,
    SecondLook,
)
from renonce.domain.laws import law50
from renonce.domain.points import CARDS, Circumstance, Manner, Point, Reply
from renonce.domain.seats import Seat

SEEN_BY_ACCIDENT = "16D"
_TIMES = (Circumstance.BEFORE_THE_AUCTION, Circumstance.WRONG_SIDE, Circumstance.AUCTION_OVER)
_MANNERS = (
    Manner.UNSEEN,
    Manner.NOT_HIS_ERROR,
    Manner.TWO_OR_MORE,
    Manner.LED,
    Manner.FACED,
    Manner.DROPPED,
)


def exposed_card(act: Act) -> Rectifying:
    """The Law runs from the first call to the final pass (Commentary 24), and covers 54E too."""
    seat = act.seat
    match act.circumstance(_TIMES):
        case Circumstance.BEFORE_THE_AUCTION:
            yield Adjudication(SEEN_BY_ACCIDENT)
        case Circumstance.WRONG_SIDE:
            yield from (Clause.WRONG_SIDE_LEADS, Clause.DECLARING_SIDE_PICKS_UP)
        case Circumstance.AUCTION_OVER:
            yield from law50.exposed_card(act)
        case _:
            yield from _during_the_auction(act, seat)


def _during_the_auction(act: Act, seat: Seat) -> Rectifying:
    manner = act.finds(Point.MANNER, _MANNERS)
    if manner is Manner.UNSEEN:
        yield Clause.EXPOSED_IN_THE_AUCTION
        return
    if manner is Manner.NOT_HIS_ERROR:
        yield Adjudication(SEEN_BY_ACCIDENT)
        return
    cards = [
        act.card if manner in (Manner.TWO_OR_MORE, Manner.LED) else act.finds(Point.CARD, CARDS)
    ]
    if manner is Manner.TWO_OR_MORE:
        cards.append(act.learns(Point.OTHER_CARD, law50.all_but(cards[0])))
    earlier = [each.card for each in act.on_table if each.seat is seat]
    again = [card for card in cards if card and card.rank and card in earlier]
    is_alone = len(cards) + len(earlier) - len(again) == 1
    is_low = is_alone and manner is not Manner.LED and all(x and x.is_small for x in cards)
    yield Clause.EXPOSED_IN_THE_AUCTION
    if is_low:
        yield Clause.LOW_CARD_EXPOSED
    else:
        yield Clause.HONOUR_EXPOSED if is_alone else Clause.SEVERAL_CARDS_EXPOSED
        yield from (Restriction(seat.partner, Bond.PASS_ONCE), SecondLook(Clause.COULD_HAVE_KNOWN))
    yield SecondLook(Clause.WITHDRAWN_ACTION_HELPED)
    fate = Fate.MINOR if is_low and manner is Manner.DROPPED else Fate.MAJOR
    yield from (Faced(seat, card, fate) for card in cards)
    yield from _once_it_ends(act)


def _once_it_ends(act: Act) -> Rectifying:
    """24D, 24E: the cards stay on the table until it is known whether he defends."""
    match act.knows(Point.DEFENDS, tuple(Reply)):
        case Reply.YES:
            yield from (Clause.BECOME_PENALTY_CARDS, SecondLook(Clause.PENALTY_CARD_HELPED))
        case Reply.NO:
            yield Clause.DECLARING_SIDE_PICKS_UP
