"""What can happen on a deal. Only facts are here: a revoke, for one, is worked out from them."""

from enum import StrEnum
from functools import cache
from typing import Annotated

from pydantic import Field

from renonce.domain.cards import Card, CardField, HandField, Suit
from renonce.domain.clauses import RuleSet
from renonce.domain.contract import MOST_CALLS, Call, Contract, Vulnerability
from renonce.domain.repairs import Repair
from renonce.domain.seats import Role, Seat, Side
from renonce.domain.values import Label, TrickCount, TrickNumber, Value, Words


class Event(Value):
    pass


# Before the play


class DealOpened(Event):
    """Always first. An imported deal says where it came from, and how to know it again."""

    laws: RuleSet
    file: Words | None = None
    line: int | None = None
    fingerprint: str | None = None
    occurrence: int = 1
    place: str | None = None


class BoardMarked(Event):
    number: Annotated[int, Field(ge=1, le=999_999_999)] | None = None
    dealer: Seat | None = None
    vulnerable: Vulnerability | None = None


class DetailsNoted(Event):
    event: Label | None = None
    site: Label | None = None
    date: Label | None = None
    stage: Label | None = None
    session: Label | None = None
    section: Label | None = None
    round: Label | None = None
    room: Label | None = None
    table: Label | None = None
    scoring: Label | None = None
    pair_ns: Label | None = None
    pair_ew: Label | None = None
    home_team: Words | None = None
    visiting_team: Words | None = None
    north: Words | None = None
    east: Words | None = None
    south: Words | None = None
    west: Words | None = None
    other_tags: Words | None = None


class AuctionRecorded(Event):
    calls: tuple[Call, ...]


class CallAlerted(Event):
    place: Annotated[int, Field(ge=1, le=MOST_CALLS)]
    """In the auction, counting from 1."""
    explanation: Words | None = None


class HandsDealt(Event):
    north: HandField | None = None
    east: HandField | None = None
    south: HandField | None = None
    west: HandField | None = None


class PlayTakenUp(Event):
    """The cards that follow start at this trick. Nobody noted the earlier ones."""

    trick: TrickNumber


class EndingReached(Event):
    """Declarer's tricks before the first that is recorded."""

    tricks: TrickCount


class ContractReached(Event):
    contract: Contract | None = None
    declarer: Seat | None = None


class PassedOut(Event):
    pass


class TravellerNoted(Event):
    """North-South's scores at the other tables."""

    scores: tuple[int, ...]


class RecordMended(Event):
    repair: Repair
    line: int | None = None


# The play


class CardPlayed(Event):
    """With no card, he played one and nobody knows which."""

    seat: Seat
    card: CardField | None = None


@cache
def card_played(seat: Seat, card: Card | None) -> CardPlayed:
    """There are few enough plays to build each once."""
    return CardPlayed(seat=seat, card=card)


class CardNamed(Event):
    seat: Seat
    card: CardField


class NoCardPlayed(Event):
    seat: Seat
    trick: TrickNumber


class CardSupplied(Event):
    """The card that he gives to the trick that lacked one, if anybody noted it."""

    seat: Seat
    card: CardField | None = None


class CardRestored(Event):
    """It was missing from his hand, and is put back there."""

    seat: Seat
    card: CardField


class ActsCoincided(Event):
    """The two acts just recorded happened at the same moment."""


class Answer(StrEnum):
    VOID = "void"
    HAS = "has"


class QueryMade(Event):
    by: Seat
    to: Seat
    answer: Answer | None = None


class AttentionDrawn(Event):
    by: Seat
    trick: TrickNumber | None = None


class DummyLooked(Event):
    pass


# Corrections and penalty cards. `ordered` marks what the director had done, lawful or not.


class RevokeCorrected(Event):
    """The offender may be known only by his role, and the new card not at all."""

    seat: Seat | None = None
    card: CardField | None = None
    ordered: bool = False
    role: Role | None = None


class CardChanged(Event):
    seat: Seat
    card: CardField | None = None
    ordered: bool = False


class CardWithdrawn(Event):
    seat: Seat
    ordered: bool = False


class EstablishmentRuled(Event):
    trick: TrickNumber
    established: bool


class CardPenalised(Event):
    seat: Seat
    card: CardField
    minor: bool = False


class LeadOptionChosen(Event):
    """With neither a demand nor a ban, the lead is left free."""

    demanded: Suit | None = None
    forbidden: tuple[Suit, ...] = ()


class LeadMadeEarly(Event):
    """A defender led before declarer had chosen what to do about his partner's penalty card."""

    seat: Seat
    card: CardField


class CardRefused(Event):
    pass


# The end of play, and the clocks


class ClaimMade(Event):
    seat: Seat
    tricks: TrickCount


class ClaimAgreed(Event):
    pass


class ClaimDisputed(Event):
    by: Seat | None = None


class ResultAgreed(Event):
    tricks: TrickCount


class ResultScored(Event):
    """As on a score sheet: tricks over the contract, or under it."""

    over: Annotated[int, Field(ge=-13, le=6)]


class TransferSettled(Event):
    """Tricks that the players moved without the director."""

    to: Side
    tricks: TrickNumber
    in_result: bool = False
    """The result on record already counts them."""


class ResultFiled(Event):
    """A file's result, which may or may not include a transfer. `adjusted` is PBN's caret."""

    tricks: TrickCount
    adjusted: bool = False


class HandsReturned(Event):
    pass


class NextDealCalled(Event):
    side: Side


class RoundEnded(Event):
    pass


# Testimony


class WonBy(StrEnum):
    OFFENDER = "offender"
    PARTNER = "partner"
    OPPONENTS = "opponents"

    @staticmethod
    def seen_from(offender: Seat, winner: Seat) -> "WonBy":
        if winner is offender:
            return WonBy.OFFENDER
        return WonBy.PARTNER if winner is offender.partner else WonBy.OPPONENTS


class Noticed(StrEnum):
    IN_TIME = "in-time"
    NEXT_DEAL = "next-deal"
    AFTER_ROUND = "after-round"


class RevokeReported(Event):
    """A revoke told without the cards. Whatever is left out is unknown."""

    seat: Seat | None = None
    role: Role | None = None
    trick: TrickNumber | None = None
    suit: Suit | None = None
    card: CardField | None = None
    won_by: Seat | WonBy | None = None
    later: TrickCount | None = None
    noticed: Noticed | None = None
    open: bool = False
    unnoticed: bool = False
    repeat: bool = False
    both_sides: bool = False
    penalty_card: bool = False
    another: bool = False
    """It is none of those reported before, though it may have no trick number to show it."""
    same: bool = False
    """It adds to one reported before, though it may have no trick number to show it."""


class RevokesCompared(Event):
    """The answer to whether a report, and a revoke that does not quite fit it, are one."""

    same: bool = False


class RevokeMarked(Event):
    """A file's mark on the card just played: a revoke that was left standing."""


class StatementGiven(Event):
    by: Seat | Side
    text: Words


class CardsMixed(Event):
    side: Side


class Finding(StrEnum):
    AGREED = "agreed"
    FOUND = "found"
    NOT_PROVEN = "not-proven"
    UNDETERMINED = "undetermined"


class FactsFound(Event):
    finding: Finding
    trick: TrickNumber | None = None
    text: Words | None = None


# The session


class Placing(StrEnum):
    """Whether a deal's line was found among its session's."""

    FOUND = "found"
    BY_NORTH_SOUTH = "by-north-south"
    """The files number no tables, but in a Mitchell North-South have their table's number."""
    UNTOLD = "untold"
    """The deal lacks its board, or its table or pair."""
    AWAITED = "awaited"
    """No file so far says who played that board."""
    UNMATCHED = "unmatched"


class SessionConsulted(Event):
    """What its session's files give a deal. The last one stands, ahead of the deal's own facts."""

    session: str
    seen: int
    """How many events the session had."""
    placing: Placing
    facts: tuple[Event, ...] = ()
    disputed: tuple[Event, ...] = ()
    """What the files give and the deal's own record rules out."""
    keyed: TrickCount | None = None
    """It may be from before or after a transfer, so it is only ever offered."""
