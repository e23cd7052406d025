"""Law 45D and 45E: dummy places a card that declarer did not name, and a fifth card."""

from collections.abc import Iterable

from renonce.domain.cards import Card, Suit
from renonce.domain.clauses import Clause
from renonce.domain.irregularities import Act, Declares, Kind, Rectifying, Revoked
from renonce.domain.laws import law50, law53
from renonce.domain.points import Manner, Point
from renonce.domain.seats import SEATS, Role


def misplaced_card(act: Act) -> Rectifying:
    known = act.knows(Point.DECLARER, SEATS)
    yield Declares(act.finds(Point.SEAT, [known.partner] if known else SEATS).partner)
    in_time = not act.confirms(Point.TOO_LATE, presumed=False)
    yield governing(in_time=in_time)
    if not in_time and act.is_reported and act.confirms(Point.REVOKED):
        yield Revoked(act.finds(Point.OFFENDER, SEATS), misplaced=True)


def fifth_card(act: Act, manner: Manner) -> Rectifying:
    """45E: unless the director takes it for a lead, it is only an exposed card."""
    if manner is Manner.FIFTH_LED:
        yield Kind.LEAD_OUT_OF_TURN
        yield from law53.lead_out_of_turn(act)
    elif act.seat.side is act.declarer.side:
        yield Clause.DECLARERS_FIFTH_CARD
    else:
        yield Clause.DEFENDERS_FIFTH_CARD
        yield from law50.shown(act, by_accident=manner is Manner.FIFTH_DROPPED)


def can_be_put_right(sides_played_on: int) -> bool:
    """45D1: dummy's card goes back until both sides have played to the next trick."""
    return sides_played_on < 2


def was_misled(card: Card, held: Iterable[Card], named: Suit) -> bool:
    """Return whether his card would have been legal if dummy had led the one named."""
    return card.suit is named or all(each.suit is not named for each in held)


def governing(*, in_time: bool) -> Clause:
    """Return the clause for a failure to follow suit that comes of dummy's mistake."""
    return Clause.MISPLACED_CARD_GOES_BACK if in_time else Clause.MISPLACED_CARD_STANDS


def is_undone(misplacement: Clause | None) -> bool:
    """45D1: the cards go back to the hands, and none becomes a penalty card."""
    return misplacement is Clause.MISPLACED_CARD_GOES_BACK


def exemptions(misplacement: Clause | None, role: Role | None) -> frozenset[Clause]:
    """45D2, as the Commentary reads it: declarer pays in tricks, but a defender only for damage."""
    excused = misplacement is Clause.MISPLACED_CARD_STANDS and role is Role.DEFENDER
    return frozenset([Clause.MISPLACED_CARD_STANDS] if excused else [])
