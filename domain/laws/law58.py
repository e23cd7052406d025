"""Law 58: simultaneous plays."""

from renonce.domain.clauses import Clause
from renonce.domain.irregularities import Act, Rectifying, Reopened, Turn
from renonce.domain.laws import law45, law50, law67
from renonce.domain.points import CARDS, Manner, Point
from renonce.domain.seats import Seat

_BY_ANYONE = (Manner.ONE_FACE, Manner.TWO_FACES, Manner.FIFTH_PLAYED)
_BY_A_DEFENDER = (Manner.NEITHER_MEANT, Manner.FIFTH_DROPPED)


def came_first(player: Seat, in_turn: Seat | None) -> bool:
    """58A: of two cards played at once, the one played in turn counts as the earlier."""
    return player is in_turn


def extra_card(act: Act) -> Rectifying:
    """58B4, 67A2: two cards from one hand, whether together or as a fifth card to the trick."""
    is_defender = act.seat.side is not act.declarer.side
    if act.confirms(Point.TOO_LATE, presumed=True):
        yield from law67.extra_card_found_late(act)
        return
    yield Clause.EXTRA_CARD_IN_TIME
    possible = {*_BY_ANYONE, *(_BY_A_DEFENDER if is_defender else ())}
    if act.is_reported:  # A record has a lead as the card played that it is.
        possible.add(Manner.FIFTH_LED)
    manners = [each for each in Manner if each in possible]
    match manner := act.finds(Point.MANNER, manners, presumed=Manner.ONE_FACE):
        case Manner.ONE_FACE:
            yield Clause.ONE_FACE_SHOWN
        case Manner.NEITHER_MEANT:
            card = act.card
            cards = [card, act.learns(Point.OTHER_CARD, law50.all_but(card))]
            yield Clause.DEFENDER_EXPOSES
            yield from law50.lay_down(act, act.seat, cards)
            yield Turn(act.seat)
        case Manner.TWO_FACES if is_defender:
            yield from _two_faces_of_a_defender(act)
        case Manner.TWO_FACES:
            yield from (Clause.TWO_FACES_SHOWN, Clause.OPPONENTS_MAY_CHANGE)
            if not act.is_reported and (played := act.knows(Point.OTHER_CARD, CARDS)):
                kept = act.finds(Point.KEPT, [act.known_card or played, played], presumed=played)
                yield Reopened(Clause.OPPONENTS_MAY_CHANGE, kept)
        case _:
            yield from law45.fifth_card(act, manner)


def _two_faces_of_a_defender(act: Act) -> Rectifying:
    """58B2: the card left over can be minor only if he did not mean it (White Book 8.58.2)."""
    card = act.finds(Point.CARD, CARDS)
    other = act.finds(Point.OTHER_CARD, law50.all_but(card))
    both = list(dict.fromkeys([card, other]))
    # He is asked before he hears what follows from his answer.
    may_matter = card.is_small or other.is_small
    meant = act.finds(Point.MEANT_CARD, both, presumed=other) if may_matter else None
    yield Clause.TWO_FACES_SHOWN
    kept = act.finds(Point.KEPT, both, presumed=other)
    yield from (Clause.OPPONENTS_MAY_CHANGE, Reopened(Clause.OPPONENTS_MAY_CHANGE, kept))
    yield from law50.penalised(act, [card if kept is other else other], by_accident=kept is meant)
