"""Law 70: the director decides a contested claim. Laws 68, 69 and 71 say when he does not."""

from collections.abc import Iterable

from renonce.domain.cards import TRICKS
from renonce.domain.clauses import Clause
from renonce.domain.irregularities import Act, Adjudication, Rectifying, SecondLook
from renonce.domain.points import COUNTS, Circumstance, Point, Reply
from renonce.domain.seats import SEATS, Role

CONTESTED, AGREEMENT_WITHDRAWN, CONCESSION_WITHDRAWN = "70", "69B", "71"
TESTS = (Point.FORGOTTEN_TRUMP, Point.WORSE_LINE, Point.PARTNER_MAY_ERR, Point.UNSTATED_GUESS)
"""These are the questions of 70C, 70D1, 70D2 and 70E1."""
_DECIDED_UNDER = {
    Circumstance.AGREEMENT_WITHDRAWN: AGREEMENT_WITHDRAWN,
    Circumstance.CONCESSION_WITHDRAWN: CONCESSION_WITHDRAWN,
    Circumstance.NONE: CONTESTED,
}


def disputed_claim(act: Act) -> Rectifying:
    claimer, declarer = act.seat, act.knows(Point.DECLARER, SEATS)
    may_defend = declarer is None or claimer.side is not declarer.side
    opposed = [Circumstance.CONCESSION_OPPOSED] if may_defend else []
    circumstances = (*opposed, Circumstance.PLAYED_OUT, *_DECIDED_UNDER)
    match act.finds(Point.CIRCUMSTANCE, circumstances, presumed=Circumstance.NONE):
        case Circumstance.CONCESSION_OPPOSED:
            yield from (Clause.CONCESSION_OPPOSED, SecondLook(Clause.WITHDRAWN_ACTION_HELPED))
        case Circumstance.PLAYED_OUT:
            yield Clause.CLAIM_PLAYED_OUT
        case circumstance:
            yield Adjudication(_DECIDED_UNDER[circumstance])
            _hear(act)
            for test in TESTS if circumstance is Circumstance.NONE else ():
                act.may_note(test, tuple(Reply))


def _hear(act: Act) -> None:
    """70B: first the claimer's statement, then the objection, and then the cards."""
    left, won = act.knows(Point.LEFT, COUNTS), act.knows(Point.WON, COUNTS)
    if left and not 0 < int(left) <= TRICKS - int(won or 0):
        _count(act)  # Figures that cannot be true are refused at once, even out of their turn.
    act.takes_down(Point.STATEMENT)
    act.takes_down(Point.OBJECTION)
    act.learns(Point.CLAIMED, COUNTS)
    _count(act)
    act.learns(Point.DUE, SEATS)
    act.may_note(Point.POSITION)


def _count(act: Act) -> None:
    left = act.learns(Point.LEFT, COUNTS[1:])
    act.learns(Point.WON, COUNTS[: TRICKS + 1 - int(left or 1)])


def doubt_is_against_offenders(offenders: Iterable[Role | None], *, both_sides: bool) -> bool:
    """70A puts doubt against the claimer. The Commentary puts it against a side that revoked."""
    return len({each is Role.DEFENDER for each in offenders}) == 1 and not both_sides
