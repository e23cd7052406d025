"""What no scoring program's file can truly say."""

from collections.abc import Iterator
from enum import StrEnum
from functools import cache
from itertools import product

from renonce.domain.cards import TRICKS, Card, in_order
from renonce.domain.contract import BIDS, Contract, Doubling, Vulnerability
from renonce.domain.laws import law02, law77
from renonce.domain.seats import SEATS, Seat
from renonce.domain.session.sheet import Board, Line, Sheet
from renonce.domain.session.traveller import Place, places


class Flaw(StrEnum):
    NO_SUCH_SCORE = "no-such-score"
    OTHER_SCORE = "score-against-contract"
    AGAINST_ITSELF = "pair-against-itself"
    PAIR_TWICE = "pair-twice"
    ROOM_TWICE = "room-twice"
    DEALT_TWICE = "dealt-twice"
    NOT_THIRTEEN = "not-thirteen-cards"


class Impossible(Exception):
    def __init__(self, flaw: Flaw, board: int, line: Line | None = None, **facts: object) -> None:
        super().__init__(flaw, board, facts)
        self.flaw, self.board, self.line, self.facts = flaw, board, line, facts


def check(sheet: Sheet) -> None:
    """Raise an error at the first thing in a scoring file that cannot be true."""
    for board in sheet.boards:
        _check_hands(board)
    marked = {board.number: board.vulnerable for board in sheet.boards}
    taken: set[tuple[int, Place]] = set()
    for line in sheet.lines:
        _check_score(line, marked.get(line.board) or law02.vulnerability(line.board))
        if line.ns and line.ns == line.ew:
            raise Impossible(Flaw.AGAINST_ITSELF, line.board, line, pair=line.ns)
        for place in places(line):
            if (line.board, place) in taken:
                flaw = Flaw.ROOM_TWICE if line.room else Flaw.PAIR_TWICE
                raise Impossible(flaw, line.board, line, pair=place[1])
            taken.add((line.board, place))


def _check_hands(board: Board) -> None:
    if not (dealt := board.hands):
        return
    seen: set[Card] = set()
    for seat, hand in zip(SEATS, (dealt.north, dealt.east, dealt.south, dealt.west), strict=True):
        if hand is None:
            continue
        if twice := seen & hand:
            raise Impossible(Flaw.DEALT_TWICE, board.number, card=in_order(twice)[0])
        if len(hand) != TRICKS:
            raise Impossible(Flaw.NOT_THIRTEEN, board.number, seat=seat, cards=len(hand))
        seen |= hand


def _check_score(line: Line, vulnerable: Vulnerability) -> None:
    """Check a score against its contract or, if it has none, against every possible contract."""
    if line.score_ns is None:
        return
    due = None
    if line.tricks is not None:
        due = law77.score_ns(line.contract, line.declarer, vulnerable, line.tricks)
    if due is not None and due != line.score_ns:
        raise Impossible(Flaw.OTHER_SCORE, line.board, line, score=line.score_ns, due=due)
    if due is None and line.score_ns not in possible_scores(vulnerable):
        facts = {"score": line.score_ns, "vulnerable": vulnerable}
        raise Impossible(Flaw.NO_SUCH_SCORE, line.board, line, **facts)


@cache
def possible_scores(vulnerable: Vulnerability) -> frozenset[int | None]:
    """Return every score that North-South can have, including 0 for a board passed out."""
    results = product(_contracts(), (Seat.NORTH, Seat.EAST), range(TRICKS + 1))
    scores = {law77.score_ns(contract, by, vulnerable, tricks) for contract, by, tricks in results}
    return frozenset({0, *scores})


def _contracts() -> Iterator[Contract]:
    for (level, strain), doubling in product(BIDS.values(), Doubling):
        yield Contract(level=level, strain=strain, doubling=doubling)
