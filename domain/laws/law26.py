"""Law 26: the lead restriction that may follow a withdrawn call."""

from renonce.domain.cards import SUITS
from renonce.domain.clauses import Clause
from renonce.domain.irregularities import (
    Act,
    Bond,
    Choice,
    Fate,
    Option,
    Rectification,
    Rectifying,
    Restriction,
    Turn,
    WaitingBan,
)
from renonce.domain.points import Point, Specified
from renonce.domain.seats import Seat


def lead_restriction(act: Act) -> Rectifying:
    """26B: the offender's call was withdrawn, and no comparable call replaced it."""
    act.hears(Point.SPECIFIED, Specified.possible(act.seat))
    yield from (Clause.LEAD_MAY_BE_FORBIDDEN, WaitingBan(act.seat.partner))


def is_spared(reached: Rectification) -> bool:
    """26A: a comparable replacement leaves the lead free."""
    return Clause.LEAD_NOT_RESTRICTED in reached.steps


def first_lead(act: Act, leader: Seat, declarer: Seat) -> Rectifying:
    """26B: declarer may forbid one suit that the leader's partner has not specified legally."""
    if act.confirms(Point.HAS_LED):
        yield Clause.NO_SUIT_TO_FORBID
        return
    possible = Specified.possible(leader.partner)
    specified = act.finds(Point.SPECIFIED, possible, presumed=possible[0])
    if not (open_suits := tuple(suit for suit in SUITS if suit not in specified.suits)):
        yield from (Clause.NO_SUIT_TO_FORBID, Turn(leader, is_a_lead=True))
        return
    if any((each.seat, each.fate) == (leader.partner, Fate.MAJOR) for each in act.on_table):
        yield Clause.MAJOR_PENALTY_CARD
    demanded = [x.suit for x in act.in_force if (x.seat, x.kind) == (leader, Bond.LEAD_DEMANDED)]
    if open_suits := tuple(suit for suit in open_suits if suit not in demanded):
        options = (Option.LEAD_FORBID, Option.LEAD_FREE)
        chosen = act.offers(Choice(Clause.LEAD_MAY_BE_FORBIDDEN, declarer, options, open_suits))
        yield from (Restriction(leader, Bond.LEAD_FORBIDDEN, suit) for suit in chosen.suits)
    yield from (Clause.WITHDRAWN_CALL_IS_UNAUTHORIZED, Turn(leader, is_a_lead=True))
