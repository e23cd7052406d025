"""Law 67: a defective trick."""

from collections.abc import Iterable

from renonce.domain.cards import TRICKS, Card, Suit
from renonce.domain.clauses import Clause
from renonce.domain.irregularities import Act, Declares, Omitted, Rectifying, Revoked, SecondLook
from renonce.domain.laws import law50
from renonce.domain.laws.law63 import EstablishingAct
from renonce.domain.points import Manner, Ordinal, Point

_MANNERS = (Manner.THINKING, Manner.OMITTED, Manner.MISLAID, Manner.PLAYED_TWICE)
_FACES = (Manner.ONE_FACE, Manner.TWO_FACES)


def no_card(act: Act) -> Rectifying:
    """A trick lacks a card, and so a hand has one too many."""
    seat = act.seat
    match act.finds(Point.MANNER, _MANNERS, presumed=Manner.OMITTED):
        case Manner.THINKING:
            yield Clause.NOTHING_OMITTED  # White Book 8.67.1
        case Manner.MISLAID:
            yield Clause.CARD_MISLAID
        case Manner.PLAYED_TWICE:
            yield from (Clause.CARD_MISLAID, SecondLook(Clause.CARD_MISLAID))
        case _ if act.confirms(Point.TOO_LATE, presumed=False):
            if act.is_reported:
                yield Declares(act.declarer)  # Dummy pays no trick (64B3).
            trick = act.finds(Point.TRICK, tuple(Ordinal)[: TRICKS - 1])
            yield from (Clause.NO_CARD_PLAYED, Omitted(seat, int(trick)))
        case _:
            yield Clause.CARD_SUPPLIED


def extra_card_found_late(act: Act) -> Rectifying:
    """67B2: it goes back to his hand, and is a defender's penalty card only if it has shown."""
    seat, is_defender = act.seat, act.seat.side is not act.declarer.side
    faces = act.finds(Point.MANNER, _FACES, presumed=Manner.ONE_FACE) if is_defender else None
    yield Clause.EXTRA_CARD_RESTORED
    if faces is Manner.TWO_FACES:
        yield from law50.shown(act, by_accident=True)
    if act.is_reported and act.confirms(Point.REVOKED):  # The cards show a revoke by themselves.
        card, is_open = act.known_card, not act.confirms(Point.ESTABLISHED)
        yield Clause.EXTRA_CARD_WAS_HELD
        yield Revoked(seat, open=is_open, suit=card.suit if card else None)


def on_revoke(owed: Suit | None, extra: Iterable[Card]) -> tuple[Clause, ...]:
    """67B2b: an extra card was in his hand all along, so failing to play it can be a revoke."""
    return (Clause.EXTRA_CARD_WAS_HELD,) if any(card.suit is owed for card in extra) else ()


def can_be_put_right(trick: int, sides_played_on: int) -> bool:
    """67A: until both sides have played to the next trick, he simply supplies a legal card."""
    return trick == TRICKS or sides_played_on < 2


def may_be_added_late(card: Card, led: Suit | None, held_now: Iterable[Card]) -> bool:
    """67B1: the card must be of the suit led only if he still has one."""
    return card.suit is led or all(each.suit is not led for each in held_now)


def deemed_revoke(moment: int) -> EstablishingAct:
    """67B1: after that, a player who gave no card to a trick has an established revoke on it."""
    return EstablishingAct(Clause.NO_CARD_PLAYED, moment)
