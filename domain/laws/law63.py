"""Law 63: when a revoke is established."""

from collections.abc import Iterable
from dataclasses import dataclass

from renonce.domain.clauses import Clause
from renonce.domain.seats import Seat, Side


@dataclass(frozen=True, slots=True)
class EstablishingAct:
    """An act that establishes one side's revokes, or both sides' if `side` is None."""

    clause: Clause
    moment: int
    side: Side | None = None
    seat: Seat | None = None
    trick: int | None = None
    assumed: bool = False


def establishment(
    acts: Iterable[EstablishingAct], side: Side | None, trick: int | None, since: int
) -> EstablishingAct | None:
    """Return the offending side's first establishing act (63A). The other side's do not count."""
    counting = (
        act
        for act in acts
        if act.moment >= since
        and act.side in (side, None)
        and (act.trick is None or (trick is not None and act.trick > trick))
    )
    return min(counting, key=lambda act: (act.assumed, act.moment), default=None)


def by_playing(moment: int, side: Side, seat: Seat | None, trick: int) -> EstablishingAct:
    """63A1: any card played to a later trick, legal or not, establishes a revoke."""
    return EstablishingAct(Clause.PLAYED_TO_NEXT_TRICK, moment, side, seat, trick)


def by_naming_a_card(moment: int, seat: Seat) -> EstablishingAct:
    """63A2: naming a card for the next trick establishes a revoke."""
    return EstablishingAct(Clause.NAMED_A_CARD, moment, seat.side, seat)


def by_claiming(moment: int, seat: Seat) -> EstablishingAct:
    """63A3: a claim or a concession establishes a revoke."""
    return EstablishingAct(Clause.CLAIMED, moment, seat.side, seat)


def by_agreeing(moment: int, side: Side, *, aloud: bool) -> EstablishingAct:
    """63A4: final agreement to a claim establishes a revoke. Silence is only assumed to be that."""
    return EstablishingAct(Clause.AGREED_TO_CLAIM, moment, side, assumed=not aloud)


def by_word(moment: int) -> EstablishingAct:
    """63A: somebody says that it is established, without saying how."""
    return EstablishingAct(Clause.ESTABLISHED, moment)


def by_end_of_play(moment: int, side: Side | None = None) -> EstablishingAct:
    """63A: play has ended, so one of these acts is assumed to have happened."""
    return EstablishingAct(Clause.ESTABLISHED, moment, side, assumed=True)
