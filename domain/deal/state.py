"""The state of a deal as replayed so far. `Deal`, at the end, holds all the parts.

The largest parts are in `played.py`, `made_calls.py`, `evidence.py` and `irregularity.py`.

Only its own methods change a part, and only while the deal is being built: once `decider` has
returned a deal, it is never changed. A *moment* is an event's position in the replay.
"""

from __future__ import annotations

from dataclasses import dataclass, field, fields, replace
from enum import Enum, auto

from renonce.domain.cards import TRICKS, Card, Hand, Suit
from renonce.domain.clauses import RuleSet
from renonce.domain.contract import Contract, Vulnerability
from renonce.domain.deal.evidence import Attention, RevokeEvidence
from renonce.domain.deal.irregularity import Irregularities
from renonce.domain.deal.made_calls import Auction
from renonce.domain.deal.played import Cards, PlayedCard, Trick
from renonce.domain.events import (
    BoardMarked,
    ContractReached,
    DealOpened,
    DetailsNoted,
    Event,
    Repair,
    ResultFiled,
    TransferSettled,
)
from renonce.domain.irregularities import (
    Disposal,
    Faced,
    Fate,
    Occasion,
    WaitingBan,
)
from renonce.domain.laws import law02, law50
from renonce.domain.laws.law50 import LeadOption, PenaltyCard
from renonce.domain.laws.law62 import ReopenedTrick
from renonce.domain.proceedings import Proceedings
from renonce.domain.refusal import Refusal, Why
from renonce.domain.seats import Role, Seat, Side

# Before the play


@dataclass(slots=True, eq=False)
class Setting:
    """How the deal was set out: the board, the hands and the contract."""

    opening: DealOpened | None = None
    board: int | None = None
    dealer: Seat | None = None
    vulnerable: Vulnerability | None = None
    details: dict[str, str] = field(default_factory=dict)
    auction: tuple[str, ...] = ()
    alerts: dict[int, str | None] = field(default_factory=dict)
    contract: Contract | None = None
    declarer: Seat | None = None
    trump: Suit | None = None
    passed_out: bool = False
    is_from_the_calls: bool = False
    """No line states the contract, which the calls alone give."""
    traveller: tuple[int, ...] = ()
    repairs: dict[Repair, list[int]] = field(default_factory=dict)
    """Each repair made to the imported file, with its line numbers if they are known."""
    dealt: dict[Seat, Hand] = field(default_factory=dict)
    first_trick: int = 1
    won_before: int | None = 0
    taken_up_at: int | None = None
    """The first trick recorded, if it was stated and not merely implied by short hands."""

    def open(self, opening: DealOpened) -> None:
        self.opening = opening

    def mark_board(self, marked: BoardMarked) -> None:
        """Set the board. A stated dealer or vulnerability overrules what its number implies."""
        if marked.number:
            self.board = marked.number
            self.dealer = self.dealer or law02.dealer(marked.number)
            self.vulnerable = self.vulnerable or law02.vulnerability(marked.number)
        self.dealer = marked.dealer or self.dealer
        self.vulnerable = marked.vulnerable or self.vulnerable

    def note_details(self, noted: DetailsNoted) -> None:
        self.details |= {name: value for name, value in vars(noted).items() if value}

    def record_auction(self, calls: tuple[str, ...]) -> None:
        self.auction = calls

    def note_traveller(self, scores: tuple[int, ...]) -> None:
        self.traveller = scores

    def note_alert(self, place: int, explanation: str | None) -> None:
        self.alerts[place] = explanation or self.alerts.get(place)

    def note_repair(self, repair: Repair, line: int | None) -> None:
        lines = self.repairs.setdefault(repair, [])
        if line:
            lines.append(line)

    def reach_contract(self, reached: ContractReached) -> None:
        self.contract = reached.contract or self.contract
        self.declarer = reached.declarer or self.declarer
        self.trump = self.contract.strain.trump if self.contract else None

    def follow_auction(self, reached: tuple[Contract, Seat] | None, is_passed_out: bool) -> None:
        """Take what the calls have reached, unless a contract was stated."""
        if self.is_from_the_calls or not (self.contract or self.passed_out):
            stated = None if self.is_from_the_calls else self.declarer
            contract, declarer = reached or (None, None)
            self.contract, self.declarer = contract, stated or declarer
            self.trump = contract.strain.trump if contract else None
            self.passed_out, self.is_from_the_calls = is_passed_out, bool(reached or is_passed_out)

    def change_declarer(self, seat: Seat) -> None:
        self.declarer = seat

    def pass_out(self) -> None:
        self.passed_out = True

    def deal(self, hands: dict[Seat, Hand]) -> None:
        """Set the hands. Short hands are an ending, and the tricks won before it are unknown."""
        self.dealt = hands
        for hand in hands.values():
            self._start_at(self.taken_up_at or TRICKS + 1 - len(hand))

    def take_up(self, trick: int) -> None:
        self.taken_up_at = trick
        self._start_at(trick)

    def _start_at(self, trick: int) -> None:
        if trick != self.first_trick:
            self.first_trick, self.won_before = trick, None

    def unrecorded_cards(self, seat: Seat) -> int:
        """Return how many of the cards dealt to him were played before the record starts."""
        if self.taken_up_at is None or seat not in self.dealt:
            return 0
        return len(self.dealt[seat]) - (TRICKS + 1 - self.first_trick)

    def hand_is_known(self, seat: Seat) -> bool:
        """Return whether his whole hand is known as it was at the first trick recorded."""
        return seat in self.dealt and not self.unrecorded_cards(seat)

    def reach_ending(self, won_before: int) -> None:
        self.won_before = won_before

    def won_before_by(self, side: Side) -> int | None:
        """Return the tricks that a side won before the ending, if they are known."""
        if self.won_before is None:
            return None
        if self.declarer and self.declarer.side is side:
            return self.won_before
        return self.first_trick - 1 - self.won_before


# Penalty cards and corrections


@dataclass(slots=True, eq=False)
class Penalties:
    """The penalty cards on the table, and declarer's choice of lead."""

    cards: list[PenaltyCard] = field(default_factory=list)
    lead_option: LeadOption | None = None
    leads_without_choice: set[int] = field(default_factory=set)
    """The tricks that were led to with no record of the choice that declarer had."""
    early_leads: list[PenaltyCard] = field(default_factory=list)

    def add(self, penalty: PenaltyCard) -> None:
        self.cards = law50.laid_down(penalty, self.cards)

    def due(self, trick: int) -> list[PenaltyCard]:
        return [each for each in self.cards if each.from_trick <= trick]

    def play(self, seat: Seat, card: Card, trick: int) -> PenaltyCard | None:
        """Take this card off the table, if it lies there."""
        for penalty in self.due(trick):
            if penalty.seat is seat and penalty.card and card.may_be(penalty.card):
                self.cards.remove(penalty)
                return penalty
        return None

    def play_his_only_one(self, seat: Seat) -> None:
        if len(his := [each for each in self.cards if each.seat is seat]) == 1:
            self.pick_up(his)

    @property
    def on_table(self) -> list[Disposal]:
        return [
            Disposal(e.seat, e.card, Fate.MINOR if e.is_minor else Fate.MAJOR) for e in self.cards
        ]

    def put_back(self, penalty: PenaltyCard) -> None:
        self.add(penalty)
        self.cards.sort(key=lambda each: each.moment)

    def pick_up(self, penalties: list[PenaltyCard]) -> None:
        self.cards = [each for each in self.cards if each not in penalties]

    def choose(self, choice: LeadOption) -> None:
        self.lead_option = law50.option_chosen(choice, self.lead_option)

    def is_chosen_for(self, trick: int) -> bool:
        return law50.has_been_chosen(self.lead_option, self.cards, trick)

    def note_lead(self, leader: Seat, trick: int) -> None:
        self.leads_without_choice.discard(trick)
        if law50.gives_lead_option(self.due(trick), leader) and not self.is_chosen_for(trick):
            self.leads_without_choice.add(trick)

    def note_early_lead(self, penalty: PenaltyCard) -> None:
        self.early_leads.append(penalty)
        if not any(each.card is penalty.card for each in self.cards):
            self.add(penalty)

    def after_trick(self, number: int, winner: Seat | None) -> None:
        if self.lead_option and self.lead_option.trick <= number:
            self.lead_option = law50.option_after_winning(self.lead_option, winner)


@dataclass(slots=True, eq=False)
class Corrections:
    """The tricks whose cards may still be changed, and the orders that departed from the Laws."""

    reopenings: tuple[ReopenedTrick, ...] = ()
    departures: list[Event] = field(default_factory=list)

    def reopen(self, reopening: ReopenedTrick) -> None:
        self.reopenings += (reopening,)

    def note_change(self, seat: Seat) -> None:
        self.reopenings = tuple(
            replace(each, changed=each.changed | {seat}) for each in self.reopenings
        )

    def close(self) -> None:
        """End the right to change cards, because play has moved on."""
        self.reopenings = ()

    def note_departure(self, event: Event) -> None:
        self.departures.append(event)


# The end of play


class ClaimFate(Enum):
    """Why a claim no longer stands."""

    CANCELLED = auto()
    """The conceding defender's partner objected at once (68B2)."""
    REOPENED = auto()
    """A card played before it was corrected or changed, so the director has to decide it."""
    PLAYED_ON = auto()


@dataclass(frozen=True, slots=True)
class Claim:
    seat: Seat
    tricks: int
    moment: int
    agreed: bool = False
    disputed: bool = False
    fate: ClaimFate | None = None
    was_scored: bool = False
    """The result was on record before the objection, so it is no ruling on it."""


@dataclass(slots=True, eq=False)
class EndOfPlay:
    """How play ended, and the time limits that have passed since."""

    claim: Claim | None = None
    former_claim: Claim | None = None
    """The last claim made, once it no longer stands."""
    result: int | None = None
    over: int | None = None
    """The tricks over or under the contract, which may itself still be unknown."""
    settled: TransferSettled | None = None
    filed_result: ResultFiled | None = None
    ended: bool = False
    """A result or a time limit says that play is over, however many cards are recorded."""
    hands_returned_at: int | None = None
    called_at: dict[Side, int] = field(default_factory=dict)
    round_ended_at: int | None = None

    def require_claim(self) -> Claim:
        if self.claim is None:
            raise Refusal(Why.NO_CLAIM)
        return self.claim

    def make_claim(self, claim: Claim) -> None:
        self.claim, self.former_claim = claim, None

    def agree_claim(self) -> None:
        self.claim = replace(self.require_claim(), agreed=True, disputed=False)

    def dispute_claim(self) -> None:
        if not (claim := self.require_claim()).disputed:
            was_scored = self.result is not None
            self.claim = replace(claim, agreed=False, disputed=True, was_scored=was_scored)

    def drop_claim(self, fate: ClaimFate) -> None:
        if claim := self.claim or self.contested_claim:
            self.claim, self.former_claim = None, replace(claim, fate=fate)

    def claim_that_was(self, fate: ClaimFate) -> Claim | None:
        return self.former_claim if self.former_claim and self.former_claim.fate is fate else None

    @property
    def contested_claim(self) -> Claim | None:
        """The claim that is the director's to decide, whether or not he has yet done so."""
        if self.claim:
            return self.claim if self.claim.disputed else None
        return self.claim_that_was(ClaimFate.REOPENED)

    def agree_result(self, tricks: int) -> None:
        self.result = tricks

    def score_result(self, over: int) -> None:
        self.over = over

    def settle(self, settled: TransferSettled) -> None:
        self.settled = settled

    def is_out_of_time(self, side: Side) -> bool:
        return side in self.called_at or self.round_ended_at is not None

    def opponents_called_at(self, side: Side | None) -> int | None:
        """Return when the opponents called on the next deal. If `side` is None, both must have."""
        if side:
            return self.called_at.get(side.opponents)
        return max(self.called_at.values()) if len(self.called_at) == len(Side) else None

    def file_result(self, filed: ResultFiled) -> None:
        self.filed_result = filed

    def end_play(self) -> None:
        self.ended = True

    def resume_play(self) -> None:
        self.drop_claim(ClaimFate.REOPENED)
        self.result = self.over = self.filed_result = None
        self.ended = False

    def return_hands(self, moment: int) -> None:
        if self.hands_returned_at is None:
            self.hands_returned_at = moment

    def call_on_next_deal(self, side: Side, moment: int) -> None:
        self.called_at.setdefault(side, moment)

    def end_round(self, moment: int) -> None:
        if self.round_ended_at is None:
            self.round_ended_at = moment


# The whole deal


@dataclass(slots=True, eq=False)
class Deal:
    """One board at one table, as replayed from its events."""

    history: list[Event] = field(default_factory=list)
    record: list[Event] = field(default_factory=list)
    """The events replayed so far, with the fixes applied."""
    moment: int = 0
    inconsistency: Refusal | None = None

    setting: Setting = field(default_factory=Setting)
    auction: Auction = field(default_factory=Auction)
    cards: Cards = field(default_factory=Cards)
    evidence: RevokeEvidence = field(default_factory=RevokeEvidence)
    attention: Attention = field(default_factory=Attention)
    penalties: Penalties = field(default_factory=Penalties)
    corrections: Corrections = field(default_factory=Corrections)
    irregularities: Irregularities = field(default_factory=Irregularities)
    ending: EndOfPlay = field(default_factory=EndOfPlay)
    proceedings: Proceedings = field(default_factory=Proceedings)

    def take_table_of(self, other: Deal) -> None:
        """Copy all that happened at the table from another deal, but not its proceedings."""
        for part in fields(self):
            if part.name not in ("history", "record", "proceedings"):
                setattr(self, part.name, getattr(other, part.name))

    @property
    def laws(self) -> RuleSet:
        return self.setting.opening.laws if self.setting.opening else RuleSet.LAWS_2017

    @property
    def next_trick(self) -> int:
        """The number of the trick that the next card belongs to."""
        if self.cards.current:
            return self.cards.current.number
        return self.setting.first_trick + len(self.cards.tricks)

    @property
    def all_played(self) -> bool:
        return self.next_trick > TRICKS

    @property
    def play_is_over(self) -> bool:
        claim = self.ending.claim
        return self.ending.ended or self.all_played or bool(claim and claim.agreed)

    @property
    def turn(self) -> Seat | None:
        if trick := self.cards.current:
            return next(seat for seat in trick.leader.clockwise if seat not in trick.plays)
        if self.cards.tricks:
            return self.cards.tricks[-1].winner
        declarer = self.setting.declarer
        return declarer.lho if declarer and self.setting.first_trick == 1 else None

    @property
    def cards_are_behind(self) -> bool:
        """Whether something was reported from a later trick than the cards recorded so far."""
        for each in self.irregularities.each:
            # A call under another Law moves no card, so a record that has begun still holds.
            is_aside = each.occasion is Occasion.OTHER_LAW and self.cards.has_begun
            recorded = max(self.cards.last_moment, self.auction.last_moment)
            if each.is_reported and each.moment > recorded and not is_aside:
                # What the auction leaves for the play binds a record of the deal from trick one.
                left = any(isinstance(x, Faced | WaitingBan) for x in each.rectification.steps)
                if not (left and self.setting.contract and (self.setting.dealt or recorded)):
                    return True
        first = self.setting.taken_up_at or 1
        return any(
            self.play_of(suspect.seat, suspect.trick) is None and (suspect.trick or first) >= first
            for suspect in self.evidence.suspects
            if suspect.play is None and not suspect.no_card
        )

    def trick(self, number: int | None) -> Trick | None:
        if number is None or not 0 <= number - self.setting.first_trick < len(self.cards.tricks):
            return None
        return self.cards.tricks[number - self.setting.first_trick]

    def play_of(self, seat: Seat | None, number: int | None) -> PlayedCard | None:
        trick = self.trick(number)
        return trick.plays.get(seat) if trick and seat else None

    def played_cards(self, seat: Seat | None = None) -> list[PlayedCard]:
        """Return the cards played and not taken back, in order, for one seat or for all."""
        plays = (play for trick in self.cards.tricks for play in trick.plays.values())
        return [play for play in plays if seat in (None, play.seat)]

    def require_declarer(self) -> Seat:
        if self.setting.declarer is None:
            raise Refusal(Why.CONTRACT_NEEDED)
        return self.setting.declarer

    def role(self, seat: Seat) -> Role:
        return seat.role(self.require_declarer())
