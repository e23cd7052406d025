"""The points of fact that a procedure can read, and the answers that each may have."""

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from itertools import combinations
from typing import NamedTuple

from renonce.domain.cards import PACK, SUITS, TRICKS, Card, Hand, Suit, in_order
from renonce.domain.contract import Call
from renonce.domain.seats import SEATS, Seat
from renonce.domain.values import Text

UNKNOWN = "?"
"""The answer "don't know"."""
CARDS = (*PACK, *(Card(suit + "x") for suit in Suit))
"""A player may remember a card only as a small one."""


class Tricks(str):
    """A number of tricks, as an answer."""

    __slots__ = ()


class Citation(str):
    """Any clause that a director may name, as an answer."""

    __slots__ = ()


class SomeCards(str):
    """One or more cards, as an answer. They are in order, with a space between them."""

    __slots__ = ()

    @classmethod
    def of(cls, cards: Iterable[Card]) -> "SomeCards":
        return cls(" ".join(in_order(cards)))

    @property
    def cards(self) -> list[Card]:
        return [Card(each) for each in self.split()]


class Specified(str):
    """A seat and the suits that his legal calls showed, as an answer such as `E H C`."""

    __slots__ = ()

    @staticmethod
    def of(seat: Seat, suits: Sequence[Suit]) -> "Specified":
        return Specified(" ".join([seat, *(each for each in SUITS if each in suits)]))

    @staticmethod
    def possible(seat: Seat) -> "list[Specified]":
        sizes = range(len(SUITS) + 1)
        return [Specified.of(seat, each) for size in sizes for each in combinations(SUITS, size)]

    @property
    def seat(self) -> Seat:
        return Seat(self[0])

    @property
    def suits(self) -> list[Suit]:
        return [Suit(each) for each in self.split()[1:]]


class HandsLeft(str):
    """The cards that the four players still hold, written from North as a deal is."""

    __slots__ = ()

    @property
    def hands(self) -> dict[Seat, Hand]:
        return dict(zip(SEATS, map(Hand.of, self.removeprefix("N:").split()), strict=True))


COUNTS = tuple(map(Tricks, range(TRICKS + 1)))


class Point(StrEnum):
    """A question of fact. The cards settle some, and the director finds the others."""

    SEAT = "seat"
    """The hand that acted."""
    DECLARER = "declarer"
    CARD = "card"
    DUE = "due"
    """The hand whose turn it was."""
    CIRCUMSTANCE = "circumstance"
    MEANT = "meant"
    HASTE = "haste"
    LEGALITY = "legality"
    SUIT_LED = "suit-led"
    PARTNERS_CARD = "partners-card"
    OPPONENTS_CARD = "opponents-card"
    MANNER = "manner"
    TRICK = "trick"
    OTHER_CARD = "other-card"
    MEANT_CARD = "meant-card"
    """Of two cards, the one that he meant to play."""
    KEPT = "kept"
    """Of two cards, the one that he leaves on the trick."""
    MINOR = "minor"
    STILL_DOWN = "still-down"
    """Whether the penalty cards of an earlier call are all still on the table."""
    GONE = "gone"
    PARTNER_TO_LEAD = "partner-to-lead"
    LEADER = "leader"
    """The defender who must wait for declarer's choice of lead."""
    KEPT_THE_LEAD = "kept-the-lead"
    TOO_LATE = "too-late"
    """Whether both sides have played to the next trick."""
    DECLARER_PLAYED = "declarer-played"
    REVOKED = "revoked"
    OFFENDER = "offender"
    ESTABLISHED = "established"
    STATEMENT = "statement"
    OBJECTION = "objection"
    CLAIMED = "claimed"
    """Declarer's total, as it was claimed."""
    LEFT = "left"
    """The tricks that were still to be played."""
    WON = "won"
    """The tricks that declarer had won."""
    POSITION = "position"
    FORGOTTEN_TRUMP = "forgotten-trump"
    WORSE_LINE = "worse-line"
    PARTNER_MAY_ERR = "partner-may-err"
    UNSTATED_GUESS = "unstated-guess"
    LAW = "law"
    FACTS = "facts"

    CALL = "call"
    """The irregular call."""
    CALL_TYPE = "call-type"
    UNINTENDED = "unintended"
    ARTIFICIAL = "artificial"
    OWN_TURN = "own-turn"
    """Whether the player in turn was ignoring the call out of turn, and not accepting it."""
    OPPONENTS_CALL = "opponents-call"
    REPLACEMENT = "replacement"
    COMPARABLE = "comparable"
    """Whether the call that replaced it is comparable."""
    FIRST_CALL = "first-call"
    """The call that he wants to change."""
    CHANGED = "changed"
    """Whether he has already made the other call."""
    CALLED_OVER = "called-over"
    PARTNER_HAS_CALLED = "partner-has-called"
    DOUBLES_NOTHING = "doubles-nothing"
    """Whether it is a double or redouble that Law 19 would not allow in any case."""
    DEFENDS = "defends"
    HAS_LED = "has-led"
    SPECIFIED = "specified"


class Circumstance(StrEnum):
    """Something that sets the usual rule aside."""

    NONE = "none"
    MISLED = "misled"
    DUMMY_SEEN = "dummy-seen"
    HAND_SHOWN = "hand-shown"
    LAST_TRICK = "last-trick"
    FACE_DOWN = "face-down"
    WRONG_SIDE = "wrong-side"
    AFTER_REFUSAL = "after-refusal"
    AT_ONCE = "at-once"
    PLAYED_ON = "played-on"
    PARTNER_PLAYED = "partner-played"
    RIGHT_PLAYED = "right-played"
    BOTH_HANDS = "both-hands"
    DUMMY_PROMPTED = "dummy-prompted"
    BEFORE_DECLARER = "before-declarer"
    NEXT_LEAD = "next-lead"
    TRICK_OVER = "trick-over"
    CALLED_ON = "called-on"
    RIGHT_CALLED = "right-called"
    RIGHT_IS_BARRED = "right-barred"
    SIMULTANEOUS = "simultaneous"
    THREE_PASSES = "three-passes"
    OUT_OF_TURN = "out-of-turn"
    HAD_CALLED = "had-called"
    NOT_ADMISSIBLE = "not-admissible"
    REPLACED = "replaced"
    SECOND_TRY = "second-try"
    BEFORE_THE_AUCTION = "before-the-auction"
    PARTNER_CALLED = "partner-called"
    AUCTION_OVER = "auction-over"
    PERIOD_OVER = "after-the-lead"
    CONCESSION_OPPOSED = "concession-opposed"
    PLAYED_OUT = "played-out"
    AGREEMENT_WITHDRAWN = "agreement-withdrawn"
    CONCESSION_WITHDRAWN = "concession-withdrawn"


SHOWN_BY_THE_CARDS = (
    Circumstance.LAST_TRICK,
    Circumstance.WRONG_SIDE,
    Circumstance.AFTER_REFUSAL,
    Circumstance.PLAYED_ON,
    Circumstance.PARTNER_PLAYED,
    Circumstance.RIGHT_PLAYED,
    Circumstance.BOTH_HANDS,
    Circumstance.BEFORE_DECLARER,
    Circumstance.NEXT_LEAD,
    Circumstance.CALLED_ON,
    Circumstance.RIGHT_CALLED,
    Circumstance.THREE_PASSES,
    Circumstance.REPLACED,
    Circumstance.SECOND_TRY,
)
"""Where the cards or calls are recorded, no finding can add one of these."""


class Intent(StrEnum):
    """What the player on lead meant by his card, after an opponent's lead out of turn."""

    LEADING = "leading"
    FOLLOWING = "following"


class Haste(StrEnum):
    """How a defender's card came too soon."""

    NEXT_TRICK = "next-trick"
    AFTER_PARTNER = "next-trick-after-partner"
    BEFORE_PARTNER = "before-partner"
    BEFORE_OPPONENT = "before-opponent"


class Legality(StrEnum):
    LEGAL = "legal"
    ILLEGAL = "illegal"


class Manner(StrEnum):
    """How it came about, where an occasion covers several cases."""

    UNSEEN = "unseen"
    EXCUSED = "excused"
    SEVERAL = "several"
    ON_PURPOSE = "on-purpose"
    DROPPED = "dropped"

    PARTNER_LEADS = "partner-leads"
    LED_EARLY = "led-early"
    OWNER_PLAYS = "owner-plays"
    NOT_PLAYED = "not-played"
    DISOBEYED = "disobeyed"
    UNABLE = "unable"
    FIRST_LEAD = "first-lead"

    NOT_HIS_ERROR = "not-his-error"
    TWO_OR_MORE = "two-or-more"
    LED = "led"
    FACED = "faced"

    AFTER_THE_END = "after-the-end"
    ABOVE_SEVEN = "above-seven"
    BARRED = "barred"
    BAD_DOUBLE = "bad-double"

    ONE_FACE = "one-face"
    NEITHER_MEANT = "neither-meant"
    TWO_FACES = "two-faces"
    FIFTH_LED = "fifth-led"
    FIFTH_PLAYED = "fifth-played"
    FIFTH_DROPPED = "fifth-dropped"

    THINKING = "thinking"
    OMITTED = "omitted"
    MISLAID = "mislaid"
    PLAYED_TWICE = "played-twice"


class CallType(StrEnum):
    """As much of a call as a Law needs to know."""

    PASS = "pass"
    BID = "bid"
    DOUBLE = "double"
    INSUFFICIENT = "insufficient"
    INADMISSIBLE = "inadmissible"
    SAME = "repeated"
    FORCED = "forced"
    """Another irregularity left him no other call."""
    OTHER = "made"
    """It is any call that no other answer covers."""
    ENDED = "ended"
    """The auction ended before the offender could call."""

    @staticmethod
    def of(call: Call) -> "CallType":
        if call.is_a_bid:
            return CallType.BID
        return CallType.DOUBLE if call.is_a_double else CallType.PASS


class Reply(StrEnum):
    YES = "yes"
    NO = "no"

    @staticmethod
    def of(is_so: bool) -> "Reply":
        return Reply.YES if is_so else Reply.NO


Ordinal = StrEnum("Ordinal", {f"TRICK_{n}": str(n) for n in range(1, TRICKS + 1)})  # type: ignore[misc]
"""The number of a trick."""


ANSWERS: dict[Point, Callable[[str], str]] = {
    Point.SEAT: Seat,
    Point.DECLARER: Seat,
    Point.CARD: Card,
    Point.DUE: Seat,
    Point.CIRCUMSTANCE: Circumstance,
    Point.MEANT: Intent,
    Point.HASTE: Haste,
    Point.LEGALITY: Legality,
    Point.SUIT_LED: Suit,
    Point.PARTNERS_CARD: Card,
    Point.OPPONENTS_CARD: Card,
    Point.MANNER: Manner,
    Point.TRICK: Ordinal,
    Point.OTHER_CARD: Card,
    Point.MEANT_CARD: Card,
    Point.KEPT: Card,
    Point.MINOR: Reply,
    Point.STILL_DOWN: Reply,
    Point.GONE: SomeCards,
    Point.PARTNER_TO_LEAD: Reply,
    Point.LEADER: Seat,
    Point.KEPT_THE_LEAD: Reply,
    Point.TOO_LATE: Reply,
    Point.DECLARER_PLAYED: Reply,
    Point.REVOKED: Reply,
    Point.OFFENDER: Seat,
    Point.ESTABLISHED: Reply,
    Point.CALL: Call,
    Point.CALL_TYPE: CallType,
    Point.UNINTENDED: Reply,
    Point.ARTIFICIAL: Reply,
    Point.OWN_TURN: Reply,
    Point.OPPONENTS_CALL: CallType,
    Point.REPLACEMENT: CallType,
    Point.COMPARABLE: Reply,
    Point.FIRST_CALL: Call,
    Point.CHANGED: Reply,
    Point.CALLED_OVER: Reply,
    Point.PARTNER_HAS_CALLED: Reply,
    Point.DOUBLES_NOTHING: Reply,
    Point.DEFENDS: Reply,
    Point.HAS_LED: Reply,
    Point.SPECIFIED: Specified,
    Point.STATEMENT: Text,
    Point.OBJECTION: Text,
    Point.CLAIMED: Tricks,
    Point.LEFT: Tricks,
    Point.WON: Tricks,
    Point.POSITION: HandsLeft,
    Point.FORGOTTEN_TRUMP: Reply,
    Point.WORSE_LINE: Reply,
    Point.PARTNER_MAY_ERR: Reply,
    Point.UNSTATED_GUESS: Reply,
    Point.LAW: Citation,
    Point.FACTS: Text,
}
"""The type of each point's answers, by which a door knows how to read and offer them."""


class Issue(NamedTuple):
    """A point that a procedure reads, with the answers that are possible there."""

    point: Point
    answers: Sequence[str]
    may_be_unknown: bool = False
    """The procedure goes on without it."""
    is_open_ended: bool = False
    """The answers are only the usual ones, and any other of the point's type will do."""
    caller: Seat | None = None
    """His next call answers it, so the auction goes on meanwhile."""
    may_come_late: bool = False
    is_optional: bool = False
    """Nobody waits for it, and the director may add it at any time."""

    def admits(self, answer: str) -> bool:
        return self.is_open_ended or answer == UNKNOWN or answer in self.answers
