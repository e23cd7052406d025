"""Law 77: the score of a contract."""

from renonce.domain.contract import Contract, Doubling, Strain, Vulnerability
from renonce.domain.seats import Seat, Side

BOOK = 6
_FACTOR = {Doubling.UNDOUBLED: 1, Doubling.DOUBLED: 2, Doubling.REDOUBLED: 4}
_SLAM = {6: (500, 750), 7: (1000, 1500)}


def score_ns(
    contract: Contract | None, declarer: Seat | None, vulnerable: Vulnerability | None, tricks: int
) -> int | None:
    """Return North-South's score, or None if something unknown would change it."""
    if contract is None or contract.level is None or declarer is None:
        return None
    cases = (False, True) if vulnerable is None else (vulnerable.covers(declarer.side),)
    scores = {_score(contract, contract.level, tricks, vulnerable=case) for case in cases}
    if len(scores) > 1:
        return None
    return scores.pop() * (1 if declarer.side is Side.NS else -1)


def _score(contract: Contract, level: int, tricks: int, *, vulnerable: bool) -> int:
    over = tricks - BOOK - level
    factor = _FACTOR[contract.doubling]
    if over < 0:
        return -_undertricks(-over, factor, vulnerable=vulnerable)
    per_trick = 20 if contract.strain in (Strain.CLUBS, Strain.DIAMONDS) else 30
    trick_points = (per_trick * level + 10 * (contract.strain is Strain.NO_TRUMP)) * factor
    game = (500 if vulnerable else 300) if trick_points >= 100 else 50
    slam = _SLAM.get(level, (0, 0))[vulnerable]
    if factor == 1:
        return trick_points + game + slam + over * per_trick
    return trick_points + game + slam + factor * (25 + over * (100 if vulnerable else 50))


def _undertricks(down: int, factor: int, *, vulnerable: bool) -> int:
    if factor == 1:
        return down * (100 if vulnerable else 50)
    first_three = (200, 300, 300) if vulnerable else (100, 200, 200)
    return (sum(first_three[:down]) + 300 * max(down - 3, 0)) * factor // 2
