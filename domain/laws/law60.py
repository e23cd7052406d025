"""Law 60: playing on after a card out of turn."""

from renonce.domain.clauses import Clause
from renonce.domain.irregularities import Act, Rectifying, Turn
from renonce.domain.laws import law50
from renonce.domain.points import Circumstance
from renonce.domain.seats import Seat


def bearing(player: Seat, offender: Seat) -> Circumstance | None:
    """Return what a later card is to one that awaits its rectification.

    Only the next hand's card gives up the right to it (60A1). Partner's never does (60C).
    """
    return {
        offender.lho: Circumstance.PLAYED_ON,
        offender.partner: Circumstance.PARTNER_PLAYED,
        offender.rho: Circumstance.RIGHT_PLAYED,
    }.get(player)


def before_declarer_leads_again(act: Act, due: Seat) -> Rectifying:
    """60B: the card is a major penalty card, and nobody has an option."""
    card = act.card
    yield from (Clause.PLAYED_AFTER_A_REFUSAL, *law50.played_in_error(act.seat, card))
    yield Turn(due, is_a_lead=True)
