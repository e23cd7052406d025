"""Law 23: a comparable call, and the second look that it leaves."""

from renonce.domain.clauses import Clause
from renonce.domain.irregularities import Act, Rectifying, SecondLook
from renonce.domain.laws import law26
from renonce.domain.points import Point


def is_comparable(act: Act) -> bool:
    """23A: only the director can say, so it is never presumed."""
    return act.judges(Point.COMPARABLE)


def without_a_comparable_call(act: Act) -> Rectifying:
    """Yield what waits for the play when a withdrawn call has no comparable one in its place."""
    yield SecondLook(Clause.COULD_HAVE_KNOWN)
    yield from law26.lead_restriction(act)
