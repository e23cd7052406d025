"""Law 81C3: the director rectifies an irregularity however he learns of it."""

from renonce.domain.clauses import Clause
from renonce.domain.irregularities import Act, Adjudication, Rectifying
from renonce.domain.points import Citation, Point
from renonce.domain.seats import SEATS

USUAL = tuple(map(Citation, ("16B", "75", "73E", "16D", "13", "15", "87", "79B", "74", "82C")))
"""Most calls that need judgement fall under one of these."""


def on_a_spectators_word(*, has_spoken: bool) -> tuple[Clause, ...]:
    """A spectator may not speak (76B5), but attention is drawn all the same (62A, 64B4, 64B5)."""
    return (Clause.HOWEVER_LEARNT,) if has_spoken else ()


def under_any_law(act: Act) -> Rectifying:
    """Take down a call that has no procedure of its own. The director judges all of it."""
    if law := act.takes_down(Point.LAW, USUAL, is_needed=True):
        yield Adjudication(law)
    act.learns(Point.SEAT, SEATS)
    act.takes_down(Point.FACTS)
