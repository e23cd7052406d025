"""The events of a deal. They state only facts: a revoke, for one, is worked out from them."""

from collections.abc import Hashable, Sequence
from enum import StrEnum
from functools import cache
from typing import Annotated, ClassVar

from pydantic import Field

from renonce.domain.cards import Card, CardField, HandField, Suit
from renonce.domain.clauses import RuleSet
from renonce.domain.contract import MOST_CALLS, CallField, CallOrGap, Contract, Vulnerability
from renonce.domain.irregularities import Occasion, Option, Selection
from renonce.domain.points import Point
from renonce.domain.seats import Role, Seat, Side, Witness
from renonce.domain.values import Label, Reference, TrickCount, TrickNumber, Value, Words

THE_PLAY = "play"
"""The subject that all facts of the play share, so that two logs' versions of it compete."""


class Event(Value):
    """Base class for everything that a log stores.

    The class attributes and methods say how the rest of the program treats an event. A deal's
    event gets most of them from one of the base classes below, and overrides what differs.
    """

    is_at_the_table: ClassVar[bool] = False
    """It changes the cards or the result, through its entry in `deal/effects.py`."""
    is_in_the_proceedings: ClassVar[bool] = False
    """It changes the proceedings, through its case in `Proceedings.evolve`."""
    is_a_decision: ClassVar[bool] = False
    """It cannot be fixed. Only a later decision can answer it."""
    is_derived: ClassVar[bool] = False
    """The deal works it out from a command, so nobody can hand it in with figures of his own."""
    is_play: ClassVar[bool] = False
    """A player does it between the first call and the last card, and Undo takes it back."""
    ends_play: ClassVar[bool] = False
    """It shows that the players have stopped playing."""
    calls_the_director: ClassVar[bool] = False
    """The first such event on a deal gives the time at which the director was called."""
    can_coincide: ClassVar[bool] = False
    """It is an act that may happen at the same moment as another."""
    can_be_in_an_account: ClassVar[bool] = False
    """One side may give it as part of its own version of the play."""
    can_be_nested: ClassVar[bool] = True
    """A fix, an account or a session's facts may hold it."""
    can_compete: ClassVar[bool] = True
    """When two logs are merged, it may have to give way. Otherwise it is always kept."""

    @property
    def is_a_fact(self) -> bool:
        """Whether it bears on what happened, and so must fit with another log's facts."""
        return self.is_at_the_table and self.can_compete

    def nested_events(self) -> Sequence["Event"]:
        return ()

    def acts_on(self) -> Sequence[int]:
        """Return the versions of the earlier events that this one refers to."""
        return [value for value in vars(self).values() if isinstance(value, Reference)]

    def subjects(self) -> set[Hashable]:
        """Return what this event speaks of. Two events with a subject in common compete."""
        return {THE_PLAY} if self.is_a_fact else set()

    def upsets(self, other: "Event") -> bool:
        """Return whether this event competes with one that has no subject in common with it."""
        return False

    def competes_with(self, other: "Event") -> bool:
        """Return whether someone must choose between two events that two logs added separately."""
        return bool(self.subjects() & other.subjects()) or self.upsets(other) or other.upsets(self)

    def excludes(self, other: "Event") -> bool:
        """Return whether only one can be kept, as with two rulings but not two acts of play."""
        return self.competes_with(other) and bool(self.subjects() & other.subjects() - {THE_PLAY})


class TableEvent(Event):
    """Base class for what happens at the table."""

    is_at_the_table = True
    can_be_in_an_account = True


class SetupEvent(TableEvent):
    """Base class for a fact that is fixed before the play, of which a deal has only one."""

    def subjects(self) -> set[Hashable]:
        return {type(self)}

    def competes_with(self, other: Event) -> bool:
        return self != other and super().competes_with(other)


class PlayEvent(TableEvent):
    """Base class for what a player does during the auction or the play."""

    is_play = True


class ProceedingsEvent(Event):
    """Base class for what is said or decided about a deal. It may follow whatever the cards say."""

    is_in_the_proceedings = True


# Before the play


class DealOpened(TableEvent):
    """Every deal begins with this. An imported deal says where it came from."""

    can_be_nested = False

    laws: RuleSet
    file: Words | None = None
    line: int | None = None
    fingerprint: str | None = None
    occurrence: int = 1
    place: str | None = None


class BoardMarked(SetupEvent):
    number: Annotated[int, Field(ge=1, le=999_999_999)] | None = None
    dealer: Seat | None = None
    vulnerable: Vulnerability | None = None


class DetailsNoted(TableEvent):
    can_be_in_an_account = False
    can_compete = False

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


class AuctionRecorded(SetupEvent):
    calls: tuple[CallOrGap, ...]


class CallMade(PlayEvent):
    """A player made a call, lawful or not."""

    can_coincide = True
    can_be_in_an_account = False

    seat: Seat
    call: CallField


class CallAlerted(TableEvent):
    can_be_in_an_account = False
    can_compete = False

    place: Annotated[int, Field(ge=1, le=MOST_CALLS)]
    """The position of the call in the auction, counting from 1."""
    explanation: Words | None = None


class HandsDealt(SetupEvent):
    north: HandField | None = None
    east: HandField | None = None
    south: HandField | None = None
    west: HandField | None = None


class PlayTakenUp(TableEvent):
    """The cards that follow start at this trick. Nobody noted the earlier ones."""

    trick: TrickNumber


class EndingReached(TableEvent):
    """Declarer had won this many tricks before the first that is recorded."""

    tricks: TrickCount


class ContractReached(SetupEvent):
    contract: Contract | None = None
    declarer: Seat | None = None


class PassedOut(SetupEvent):
    pass


class TravellerNoted(TableEvent):
    """North-South scored these at the other tables."""

    can_compete = False

    scores: tuple[int, ...]


class Repair(StrEnum):
    """The ways in which a file can be repaired on reading."""

    CARDS_TO_HOLDERS = "cards-to-holders"
    BOARD_FROM_PREVIOUS_GAME = "board-from-previous-game"
    CONTRACT_FROM_AUCTION = "contract-from-auction"
    DECLARER_FROM_LEAD = "declarer-from-lead"
    LEAD_FROM_DECLARERS_LEFT = "lead-from-declarers-left"
    PLAY_CUT_AT_GAP = "play-cut-at-gap"
    COMMENT_CLOSED = "comment-closed"
    AUCTION_DROPPED = "auction-dropped"
    BLANK_LINE_CROSSED = "blank-line-crossed"
    GAMES_RUN_TOGETHER = "games-run-together"
    TEXT_NOT_READ = "text-not-read"
    TAG_MENDED = "tag-mended"
    TAG_REPEATED = "tag-repeated"
    TAG_UNKNOWN = "tag-unknown"
    SPARE_DOT = "spare-dot"
    DECLARER_FROM_AUCTION = "declarer-from-auction"
    DECLARER_SWAPPED = "declarer-swapped"
    ROW_NOT_SCORED = "row-not-scored"
    CLAIM_PLAYED_ON = "claim-played-on"


class RecordRepaired(TableEvent):
    """A fault in an imported file was repaired on reading."""

    can_compete = False

    repair: Repair
    line: int | None = None


# The play


class CardPlayed(PlayEvent):
    """A player played a card. It is None if nobody knows which."""

    can_coincide = True

    seat: Seat
    card: CardField | None = None
    by_commentary: bool = False
    """It is a lead out of turn that neither decides the last trick nor lifts a lead restriction.

    In formats 1 and 2 such a lead did both, and the figures followed from that.
    """


@cache
def card_played(seat: Seat, card: Card | None) -> CardPlayed:
    """Return the event for a play. There are few enough plays to build each only once."""
    return CardPlayed(seat=seat, card=card)


class CardNamed(PlayEvent):
    """A player named the card that he will play to the next trick."""

    can_coincide = True

    seat: Seat
    card: CardField


class NoCardPlayed(PlayEvent):
    calls_the_director = True

    seat: Seat
    trick: TrickNumber


class CardSupplied(PlayEvent):
    """A player gave a card to the trick that lacked one. It is None if nobody noted it."""

    seat: Seat
    card: CardField | None = None


class CardRestored(PlayEvent):
    """A card that was missing from a player's hand was put back."""

    seat: Seat
    card: CardField


class ExtraCardFound(PlayEvent):
    """This card was found among a player's played cards, beside the one that he gave to a trick."""

    calls_the_director = True

    seat: Seat
    card: CardField
    trick: TrickNumber


class CardMisplaced(PlayEvent):
    """Declarer had named this card, and not the last one that dummy placed."""

    named: CardField


class MisplacedCardReplaced(PlayEvent):
    """Dummy took back the card that he had misplaced, and played the one named."""

    card: CardField


class ActsCoincided(PlayEvent):
    """The two acts just recorded happened at the same moment."""


class QueryAnswer(StrEnum):
    VOID = "void"
    HAS = "has"


class QueryMade(PlayEvent):
    """One player asked another whether he had a card of the suit led."""

    can_coincide = True

    by: Seat
    to: Seat
    answer: QueryAnswer | None = None


class AttentionDrawn(PlayEvent):
    """Somebody pointed out a revoke. With no seat, it was a spectator."""

    can_coincide = True
    calls_the_director = True

    by: Seat | None = None
    trick: TrickNumber | None = None


class DummyLooked(PlayEvent):
    """Dummy looked at another hand, and so lost his rights."""


# Corrections and penalty cards. `ordered` means that the director ordered it, lawfully or not.


class RevokeCorrected(PlayEvent):
    """A player corrected his revoke. His seat and the new card may be unknown."""

    calls_the_director = True

    seat: Seat | None = None
    card: CardField | None = None
    ordered: bool = False
    role: Role | None = None
    by_commentary: bool = False
    """It is made as the Commentary reads 43B3 and 62C3.

    In formats 1 and 2 it was not: the card was penalised, the lead could stay, and play went on so.
    """


class CardChanged(PlayEvent):
    seat: Seat
    card: CardField | None = None
    ordered: bool = False


class CardWithdrawn(PlayEvent):
    seat: Seat
    ordered: bool = False


class EstablishmentRuled(TableEvent):
    trick: TrickNumber
    established: bool


class CardPenalised(PlayEvent):
    seat: Seat
    card: CardField
    minor: bool = False
    by_commentary: bool = False
    """It leads to a second look (50E), and makes no revoke of a card that was played too soon.

    Formats 1 and 2 did not store this, and their deals keep the meaning that they had.
    """


class LeadOptionChosen(PlayEvent):
    """Declarer chose a lead option. With neither a demand nor a ban, the lead is left free."""

    demanded: Suit | None = None
    forbidden: tuple[Suit, ...] = ()


class LeadMadeEarly(PlayEvent):
    """A player led before the trick was complete, or before declarer's choice of lead (50D2)."""

    seat: Seat
    card: CardField
    by_commentary: bool = False
    """It is as in `CardPenalised`."""


class CardAccepted(PlayEvent):
    """Declarer accepted the card that a defender played in place of a penalty card."""


class CardRefused(PlayEvent):
    """Declarer refused the card that a defender played in place of a penalty card."""


# The irregularities that have a procedure


class IrregularityReported(TableEvent):
    """The director is told of an irregularity, without the cards. Its facts follow one by one."""

    calls_the_director = True

    occasion: Occasion


class PointFound(PlayEvent):
    """The director found a fact of the irregularity that he is dealing with."""

    calls_the_director = True

    point: Point
    answer: Annotated[str, Field(pattern=r"^[A-Za-z0-9?:. -]{1,70}$")]


class WordsTakenDown(PointFound):
    """A finding in somebody's own words, which are kept where they can be erased."""

    answer: Words


class OptionChosen(PlayEvent):
    """A player took one of the options that an irregularity gave him."""

    calls_the_director = True

    option: Option
    suits: tuple[Suit, ...] = ()
    by: Seat | None = None

    @property
    def selection(self) -> Selection:
        return Selection(self.option, self.suits, self.by)


# The end of play, and the clocks


class ClaimMade(PlayEvent):
    can_coincide = True
    ends_play = True

    seat: Seat
    tricks: TrickCount


class ClaimAgreed(PlayEvent):
    pass


class ClaimDisputed(PlayEvent):
    by: Seat | None = None
    by_commentary: bool = False
    """It reopens a result that is on record. In formats 1 and 2, that result settled it."""


class ResultAgreed(TableEvent):
    ends_play = True

    tricks: TrickCount


class ResultScored(TableEvent):
    """The result was given as on a score sheet, in tricks over or under the contract."""

    ends_play = True

    over: Annotated[int, Field(ge=-13, le=6)]


class TransferSettled(TableEvent):
    """The players transferred tricks without the director."""

    to: Side
    tricks: TrickNumber
    in_result: bool = False
    """The result on record already counts them."""


class ResultFiled(TableEvent):
    """A file gave this result, which may include a transfer. `adjusted` is PBN's caret."""

    ends_play = True

    tricks: TrickCount
    adjusted: bool = False


class HandsReturned(TableEvent):
    can_coincide = True
    ends_play = True


class NextDealCalled(TableEvent):
    can_coincide = True
    ends_play = True

    side: Side


class RoundEnded(TableEvent):
    can_coincide = True
    ends_play = True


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


class DirectorCalled(TableEvent):
    """The director is told of a revoke. Until it has been reported, the deal has no figures."""

    calls_the_director = True
    can_be_in_an_account = False


PLAY_IS_OVER = "over"
"""The answer by which the director says that the last trick has been played."""
OPPONENTS_CLAIMED = "claimed"
"""The answer by which he says that the other side claimed before a revoke was established."""
CLAIM_DISPUTED = "disputed"
"""The answer by which he says that play ended in a claim that he must decide."""


class QuestionAnswered(ProceedingsEvent):
    """The director gave an answer that no other event states, such as "don't know"."""

    key: Annotated[str, Field(pattern=r"^([0-9]{1,3}\.)?[a-z-]{1,30}$")]
    answer: Annotated[str, Field(pattern=r"^[A-Za-z0-9? -]{1,60}$")]

    def subjects(self) -> set[Hashable]:
        return {("answer", self.key)}

    def competes_with(self, other: Event) -> bool:
        return self != other and super().competes_with(other)


class RevokeReported(TableEvent):
    """Someone reported a revoke without the cards. Whatever is left out is unknown."""

    calls_the_director = True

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
    restricted: bool = False
    """He broke a restriction on his lead or play."""
    dummy_first: bool = False
    """Dummy had lost his rights, and was the first to speak of it."""
    misplaced: bool = False
    """It came of dummy's placing a card that declarer had not named."""
    another: bool = False
    """This revoke is none of those reported before, even if no trick number shows that."""
    same: bool = False
    """This report adds to an earlier one, even if no trick number shows that."""
    maybe_same: bool = False
    """It is from another call, and may be an earlier revoke told with another player or trick."""


class RevokeDenied(TableEvent):
    """An account says that a reported revoke did not happen."""

    trick: TrickNumber | None = None


class RevokesCompared(TableEvent):
    """The director said whether a report and a revoke that does not quite fit it are the same."""

    same: bool = False


class RevokeMarked(PlayEvent):
    """A file marks the card just played as a revoke that was left standing."""


class StatementGiven(ProceedingsEvent):
    can_compete = False

    by: Seat | Side
    text: Words


class CardsMixed(TableEvent):
    side: Side


class Finding(StrEnum):
    AGREED = "agreed"
    FOUND = "found"
    NOT_PROVEN = "not-proven"
    UNDETERMINED = "undetermined"


class FactsFound(TableEvent):
    is_in_the_proceedings = True
    can_be_in_an_account = False

    finding: Finding
    trick: TrickNumber | None = None
    text: Words | None = None

    def subjects(self) -> set[Hashable]:
        return {"finding"}


# The session


class LineMatch(StrEnum):
    """Says whether a deal was found among the results of its session."""

    FOUND = "found"
    BY_NORTH_SOUTH = "by-north-south"
    """The files have no table numbers, but in a Mitchell North-South's number is their table's."""
    UNTOLD = "untold"
    """The deal does not give its board, or gives no table, room or pair."""
    AWAITED = "awaited"
    """No file so far says who played that board."""
    UNMATCHED = "unmatched"
    IN_SEVERAL_ROUNDS = "in-several-rounds"
    """That table may have played a board of this number in more than one round."""


class SessionFactsCopied(ProceedingsEvent):
    """A deal took facts from its session's files. Only the latest such event counts.

    Its facts are replayed before the deal's own, which therefore overrule them.
    """

    can_be_nested = False
    can_compete = False

    session: str
    seen: int
    """The number of events that the session had."""
    placing: LineMatch
    facts: tuple[Event, ...] = ()
    disputed: tuple[Event, ...] = ()
    """These facts are in the files, but the deal's own record rules them out."""
    keyed: TrickCount | None = None
    """The tricks in the scoring file. They may include a transfer, so they are only suggested."""
    outdated: tuple[str, ...] = ()
    """The names of the event, club or teams that were copied earlier and no longer hold."""
    is_without_boards: bool = False
    """The files give only the result of its match, and so not the other room's score."""

    def nested_events(self) -> Sequence[Event]:
        return [*self.facts, *self.disputed]


class SessionChosen(ProceedingsEvent):
    """The director said whether the deal is of a session. If it is not, it loses its facts."""

    is_a_decision = True
    can_be_nested = False
    can_compete = False

    session: str
    belongs: bool
    drops_posting: bool = False
    """The deal's posting came from that session, and goes with it."""


# One incident entered twice


class DealJoined(ProceedingsEvent):
    """The deal gained the facts that only its duplicate had. They are replayed in this place."""

    can_be_nested = False

    other: str
    facts: tuple[Event, ...] = ()
    left_out: tuple[Event, ...] = ()
    """The duplicate has these facts too, but the deal's own record rules them out."""
    ruled_otherwise: bool = False
    """Both had been ruled on, with different scores. The deal's own ruling stands."""

    @property
    def is_a_fact(self) -> bool:
        return any(each.is_a_fact for each in self.facts)

    def nested_events(self) -> Sequence[Event]:
        return [*self.facts, *self.left_out]

    def subjects(self) -> set[Hashable]:
        return {subject for each in self.facts for subject in each.subjects()}

    def competes_with(self, other: Event) -> bool:
        is_the_same = isinstance(other, DealJoined) and other.facts == self.facts
        return not is_the_same and super().competes_with(other)


# Play that is told afterwards, or that the two sides tell differently


class PlayRecalled(PlayEvent):
    """This play was entered after the end of play was recorded, and took place before it."""

    is_in_the_proceedings = True
    can_be_in_an_account = False

    events: tuple[Event, ...]

    def nested_events(self) -> Sequence[Event]:
        return self.events


class AccountGiven(ProceedingsEvent):
    """A side gave one line of its version. It follows the agreed record and changes none of it."""

    calls_the_director = True

    by: Witness
    events: tuple[Event, ...]

    def nested_events(self) -> Sequence[Event]:
        return self.events

    def subjects(self) -> set[Hashable]:
        return {("account", self.by)}


class AccountAdopted(TableEvent):
    """That account, as told so far, becomes the record in place of any earlier one (Law 85A)."""

    is_in_the_proceedings = True
    can_be_in_an_account = False

    by: Witness
    text: Words | None = None
    overrules: bool = False
    """The account overrules the reports. In formats 1 and 2 it only added to them."""

    def subjects(self) -> set[Hashable]:
        return {"finding", THE_PLAY, ("account", self.by)}
