"""What is odd in a scoring file. It is pointed out, and the rest of the file is still loaded."""

from collections.abc import Iterator
from enum import StrEnum
from functools import cache
from itertools import product

from renonce.domain.cards import TRICKS, Card, CardField, in_order
from renonce.domain.contract import BIDS, Contract, Doubling, Vulnerability
from renonce.domain.laws import law77
from renonce.domain.seats import SEATS, Seat
from renonce.domain.session.score_sheet import Board, BoardNumber, EntryKey, TravellerLine
from renonce.domain.values import Value, Words


class Flaw(StrEnum):
    UNREADABLE = "unreadable"
    BROKEN_ROW = "broken-row"
    IMPOSSIBLE_TRICKS = "impossible-tricks"
    NO_DECLARER = "no-declarer"
    NO_SUCH_SCORE = "no-such-score"
    OTHER_SCORE = "score-against-contract"
    AGAINST_ITSELF = "pair-against-itself"
    PAIR_TWICE = "pair-twice"
    LISTED_TWICE = "listed-twice"
    DEALT_TWICE = "dealt-twice"
    NOT_THIRTEEN = "not-thirteen-cards"
    UNREADABLE_HANDS = "unreadable-hands"
    WRONG_DIRECTION = "wrong-direction"
    UNDECIDED = "undecided"
    EARLIER_SESSIONS = "earlier-sessions"

    @property
    def is_of_the_hands(self) -> bool:
        return self in (Flaw.DEALT_TWICE, Flaw.NOT_THIRTEEN, Flaw.UNREADABLE_HANDS)


class Oddity(Value):
    flaw: Flaw
    board: BoardNumber | None = None
    kept: TravellerLine | None = None
    """The line as it was loaded."""
    file_line: int | None = None
    written: Words | None = None
    """What could not be read. It can be erased, since it might be anything."""
    pair: EntryKey | None = None
    due: int | None = None
    """The score that the line's contract and tricks give."""
    card: CardField | None = None
    seat: Seat | None = None


def of_the_hands(board: Board) -> Oddity | None:
    if not (dealt := board.hands):
        return None
    seen: set[Card] = set()
    for seat, hand in zip(SEATS, (dealt.north, dealt.east, dealt.south, dealt.west), strict=True):
        if hand is None:
            continue
        if twice := seen & hand:
            return Oddity(flaw=Flaw.DEALT_TWICE, board=board.number, card=in_order(twice)[0])
        if len(hand) != TRICKS:
            return Oddity(flaw=Flaw.NOT_THIRTEEN, board=board.number, seat=seat)
        seen |= hand
    return None


def of_the_score(line: TravellerLine, vulnerable: Vulnerability) -> Oddity | None:
    """Check a score against its contract or, if it has none, against every possible contract."""
    if line.score_ns is None:
        return None
    due = None
    if line.tricks is not None:
        due = law77.score_ns(line.contract, line.declarer, vulnerable, line.tricks)
    if due is not None and due != line.score_ns:
        return Oddity(flaw=Flaw.OTHER_SCORE, due=due)
    if due is None and line.score_ns not in possible_scores(vulnerable):
        return Oddity(flaw=Flaw.NO_SUCH_SCORE)
    return None


@cache
def possible_scores(vulnerable: Vulnerability) -> frozenset[int | None]:
    """Return every score that North-South can have, including 0 for a board passed out."""
    results = product(_contracts(), (Seat.NORTH, Seat.EAST), range(TRICKS + 1))
    scores = {law77.score_ns(contract, by, vulnerable, tricks) for contract, by, tricks in results}
    return frozenset({0, *scores})


def _contracts() -> Iterator[Contract]:
    for (level, strain), doubling in product(BIDS.values(), Doubling):
        yield Contract(level=level, strain=strain, doubling=doubling)
