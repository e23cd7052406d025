"""A deal's auction as it is printed, and as the files of other programs give it."""

from renonce.domain.contract import SKIPPED
from renonce.domain.deal import auction
from renonce.domain.deal.irregularity import Irregularity
from renonce.domain.deal.made_calls import MadeCall
from renonce.domain.deal.state import Deal
from renonce.domain.points import Point
from renonce.domain.seats import SEATS, Seat

COLUMNS = Seat.WEST.clockwise


def rows(deal: Deal) -> list[list[list[MadeCall]]]:
    """Return the calls under their seats. One that replaces another at once shares its cell."""
    found: list[list[list[MadeCall]]] = []
    last = None
    for made in auction.calls(deal):
        column = COLUMNS.index(made.seat)
        replaces = last and last.seat is made.seat and last.is_withdrawn
        if not last or (column <= COLUMNS.index(last.seat) and not replaces):
            found.append([[] for _ in SEATS])
        found[-1][column].append(last := made)
    return found


def is_of(irregularity: Irregularity, made: MadeCall) -> bool:
    """Return whether this is its call, even if it was first reported without the auction."""
    return any(
        each and each.calls.get(Point.CALL) is made for each in (irregularity, irregularity.twin)
    )


def in_rotation(deal: Deal) -> list[tuple[int, str]]:
    """Return the calls that stand from the dealer on, with a gap for each player who was skipped.

    Each comes with the place by which an alert names it, and a gap with 0. The list stops at any
    call that can never be accepted, except for a double that stood to the end (36C).
    """
    if not deal.auction.calls:
        return list(enumerate(deal.setting.auction, 1))
    found: list[tuple[int, str]] = []
    standing, due = auction.standing(deal), deal.setting.dealer or deal.auction.calls[0].due
    for at, made in enumerate(standing):
        seat, call, before = made.seat, made.call, standing[:at]
        is_barred = call.is_a_double and not auction.may_double(seat, call, before)
        if (
            (is_barred and not auction.final_pass(standing))
            or call.is_above_seven
            or auction.final_pass(before)
        ):
            break
        found += [(0, SKIPPED)] * due.clockwise.index(seat)
        found.append((deal.auction.calls.index(made) + 1, call))
        due = seat.lho
    return found
