"""Law 2: what a board's number says."""

from renonce.domain.contract import Vulnerability
from renonce.domain.seats import SEATS, Seat

_CYCLE = (Vulnerability.NONE, Vulnerability.NS, Vulnerability.EW, Vulnerability.ALL)


def dealer(board: int) -> Seat:
    return SEATS[(board - 1) % 4]


def vulnerability(board: int) -> Vulnerability:
    """Each set of four boards starts one step further round the cycle."""
    sets, place = divmod(board - 1, 4)
    return _CYCLE[(sets + place) % 4]
