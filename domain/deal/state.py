"""The state of a deal as replayed so far. `Deal`, at the end, holds all the parts.

The largest parts are in `played.py` and `evidence.py`.

Only its own methods change a part, and only while the deal is being built: once `decider` has
returned a deal, it is never changed. A *moment* is an event's position in the replay.
"""

from __future__ import annotations

from collections.abc import Container, Sequence
from dataclasses import dataclass, field, fields, replace
from enum import Enum, auto

from renonce.domain.cards import TRICKS, Card, Hand, Suit
from renonce.domain.clauses import RuleSet
from renonce.domain.contract import Call, Contract, Vulnerability
from renonce.domain.deal.evidence import Attention, RevokeEvidence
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
    UNKNOWN,
    Act,
    CallType,
    Disposal,
    Faced,
    Fate,
    Kind,
    Manner,
    Occasion,
    Point,
    Rectification,
    Restriction,
    Selection,
    Sequel,
    WaitingBan,
)
from renonce.domain.laws import law02, law50
from renonce.domain.laws.law50 import LeadOption, PenaltyCard
from renonce.domain.laws.law62 import ReopenedTrick
from renonce.domain.laws.procedures import PROCEDURES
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


@dataclass(slots=True, eq=False)
class MadeCall:
    """One call of the auction, whether it stands or not."""

    seat: Seat
    call: Call
    due: Seat
    """Whose turn it was."""
    moment: int = 0
    is_implied: bool = False
    """It is a pass that he was bound to make, and that the next player did not wait for."""
    is_examined: bool = True
    withdrawn_by: Irregularity | None = None

    @property
    def is_withdrawn(self) -> bool:
        return self.withdrawn_by is not None

    def withdraw(self, cause: Irregularity | None) -> None:
        self.withdrawn_by = cause

    def find_turn(self, due: Seat) -> None:
        self.due = due

    def note_examined(self, *, is_examined: bool = True) -> None:
        self.is_examined = is_examined


@dataclass(slots=True, eq=False)
class Auction:
    """The calls that were recorded one by one. `auction.calls` also gives a whole auction's."""

    calls: list[MadeCall] = field(default_factory=list)
    outcome: tuple[tuple[Contract, Seat] | None, bool] = (None, False)
    """The contract and declarer that they have reached, and whether all four have passed."""

    @property
    def last_moment(self) -> int:
        return self.calls[-1].moment if self.calls else 0

    def take_up(self, calls: list[MadeCall]) -> None:
        self.calls = calls

    def make(self, made: MadeCall) -> None:
        self.calls.append(made)
        made.note_examined(is_examined=False)

    def put_before(self, made: MadeCall, implied: MadeCall) -> None:
        self.calls.insert(self.calls.index(made), implied)

    def swap_the_last_two(self) -> None:
        first, second = self.calls[-2:]
        del self.calls[-2:]
        self.make(second)
        self.make(first)

    def withdraw(self, made: MadeCall, cause: Irregularity, *, with_later_calls: bool) -> None:
        for each in self.calls[self.calls.index(made) :] if with_later_calls else [made]:
            each.withdraw(each.withdrawn_by or cause)

    def restore(self, cause: Irregularity) -> None:
        """Let the calls that it withdrew stand again, since a later finding has overruled it."""
        for each in self.calls:
            if each.withdrawn_by is cause:
                each.withdraw(None)

    def note_outcome(self, reached: tuple[Contract, Seat] | None, is_passed_out: bool) -> None:
        self.outcome = reached, is_passed_out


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


# The other irregularities


@dataclass(slots=True, eq=False)
class Irregularity:
    """One irregularity, with what is known of it and how far its procedure has got."""

    occasion: Occasion
    moment: int
    facts: list[tuple[Point, str]]
    play: PlayedCard | None = None
    is_reported: bool = False
    is_only_noted: bool = False
    """Another part of the deal puts it right, and its procedure only names the clauses."""
    on_table: Sequence[Disposal] = ()
    in_force: Sequence[Restriction] = ()
    waiting_bans: Sequence[WaitingBan] = ()
    calls: dict[Point, MadeCall] = field(default_factory=dict)
    """The recorded calls that its facts speak of."""
    selections: list[Selection] = field(default_factory=list)
    rectification: Rectification = field(default_factory=Rectification)
    moments: list[int] = field(default_factory=list)
    """When it began, and when each later fact or choice came."""
    is_assessed: bool = True
    """Until the record shows that the director came, no card moves, and play may go on (60A)."""
    done: tuple[object, ...] = ()
    """The steps that have been carried out."""
    twin: Irregularity | None = None
    """If both a report and the record tell of the act, this is the one that is not counted."""

    @property
    def reached_at(self) -> int:
        return self.moments[-1]

    @property
    def seat(self) -> Seat | None:
        found = self.rectification.found.get(Point.SEAT)
        return Seat(found) if found else None

    @property
    def card(self) -> Card | None:
        told = (answer for point, answer in self.facts if point is Point.CARD)
        return next((Card(e) for e in told if e != UNKNOWN), self.twin.card if self.twin else None)

    @property
    def played(self) -> PlayedCard | None:
        """Its card in the record of the play, even if it was first reported without the cards."""
        return self.play or (self.twin.play if self.twin else None)

    @property
    def trick(self) -> int | None:
        if self.occasion is Occasion.OPENING_LEAD:
            return 1
        told = (int(n) for point, n in self.facts if point is Point.TRICK and n != UNKNOWN)
        return self.played.trick if self.played else next(told, None)

    @property
    def kind(self) -> Kind:
        return next(iter(self.rectification.every(Kind)), PROCEDURES[self.occasion].kind)

    @property
    def is_counted(self) -> bool:
        if any(each.takes_over for each in self.rectification.every(Sequel)):
            return False
        return not PROCEDURES[self.occasion].is_a_sequel or bool(self.rectification.every(Kind))

    @property
    def is_cancelled(self) -> bool:
        """Whether another Law has withdrawn its call, which leaves nothing to rectify."""
        made = self.calls.get(Point.CALL)
        return made is not None and made.withdrawn_by not in (None, self)

    @property
    def is_a_first_lead(self) -> bool:
        """Whether it is declarer's chance to use a ban that an earlier irregularity left."""
        return self.is_told(Manner.FIRST_LEAD)

    def says(self, point: Point) -> str | None:
        return next((x for each, x in self.facts if each is point and x != UNKNOWN), None)

    def rectified(self, *further: tuple[Point, str]) -> Rectification:
        """Return how far its procedure gets, with what is known and any further facts."""
        act = Act(
            [*self.facts, *further],
            self.selections,
            self.is_reported,
            self.on_table,
            self.in_force,
            self.waiting_bans,
        )
        return Rectification.of(PROCEDURES[self.occasion], act)

    def revise(self, point: Point, answer: str) -> None:
        """Replace a fact of one that is only noted, since later cards have changed it."""
        if (point, answer) not in self.facts:
            self.facts = [*(each for each in self.facts if each[0] is not point), (point, answer)]
            self.rectification = self.rectified()

    @property
    def cards_to_go_back(self) -> list[Disposal]:
        """What is to be taken off the trick as soon as it is assessed."""
        due = () if self.is_assessed else self.rectification.every(Disposal)
        return [each for each in due if each.fate is not Fate.PLAYED and each not in self.done]

    def is_told(self, answer: str) -> bool:
        return any(each == answer for _, each in self.facts)

    def is_overtaken_by(self, play: PlayedCard) -> bool:
        """Return whether another Law, by sending this card back, leaves nothing to rectify."""
        due, card = self.rectification.every(Disposal), (play.seat, play.card)
        its = [each for each in due if (each.seat, each.card) == card]
        if any(each in self.done for each in its) or not (its or self.play is play):
            return False
        return bool(self.cards_to_go_back or (self.play is play and self.rectification.choice))

    def stand_for(self, shown: Irregularity) -> None:
        self.twin = shown

    def take_over(self, report: Irregularity) -> None:
        """Take a report's findings and choices. What the cards show stands."""
        shown = {point for point, _ in self.facts} - {Point.CIRCUMSTANCE}
        self.facts += [each for each in report.facts if each[0] not in shown]
        self.selections += report.selections
        self.moments, self.twin = sorted({*self.moments, *report.moments}), report

    def assess(self) -> None:
        self.is_assessed = True

    def note_done(self) -> None:
        self.done = self.rectification.steps

    def state(self, point: Point, answer: str) -> None:
        self.facts.append((point, answer))

    def hear_report(self) -> None:
        self.is_reported = True

    def hear(self, point: Point, answer: CallType, made: MadeCall) -> None:
        self.state(point, answer)
        self.calls[point] = made

    def speak_of(self, point: Point, made: MadeCall) -> None:
        self.calls[point] = made

    def forget_withdrawn_calls(self) -> bool:
        """Forget any later call that another Law has withdrawn, and return whether there was one.

        One that was heard as a repetition, or as insufficient, has had its effect all the same.
        """
        lasting = (CallType.SAME, CallType.INSUFFICIENT)
        gone = [
            point
            for point, made in self.calls.items()
            if made.withdrawn_by not in (None, self)
            and self.rectification.found.get(point) not in lasting
        ]
        if gone:
            points = list(self.calls)
            forgotten = {*points[points.index(gone[0]) :], Point.COMPARABLE}
            self.facts = [each for each in self.facts if each[0] not in forgotten]
            self.calls = {each: made for each, made in self.calls.items() if each not in forgotten}
        return bool(gone)

    def select(self, selection: Selection) -> None:
        self.selections.append(selection)

    def reach(self, rectification: Rectification, moment: int) -> None:
        self.rectification = rectification
        self.moments.append(moment)


@dataclass(frozen=True, slots=True)
class Binding:
    """A restriction that an irregularity left, and the first trick that it bears on, if known."""

    restriction: Restriction
    trick: int | None
    cause: Irregularity
    since: int = 0
    """A restriction on his calls bears on those made after this moment."""


@dataclass(slots=True, eq=False)
class Irregularities:
    """Every irregularity but the revokes, and the restrictions that they have left."""

    each: list[Irregularity] = field(default_factory=list)
    bindings: list[Binding] = field(default_factory=list)

    @property
    def counted(self) -> list[Irregularity]:
        """All but the later calls that only followed one up, and each act only once."""
        twins = [each.twin for each in self.each]
        return [each for each in self.each if each.is_counted and each not in twins]

    def add(self, irregularity: Irregularity) -> None:
        self.each.append(irregularity)

    def drop(self, irregularity: Irregularity) -> None:
        self.each.remove(irregularity)

    def forget(self, play: PlayedCard) -> None:
        self.each = [each for each in self.each if not each.is_overtaken_by(play)]

    def bind(self, binding: Binding) -> None:
        self.bindings.append(binding)

    def release(self, cause: Irregularity, steps: Container[object]) -> None:
        """Lift the restrictions among these steps, which a later finding has overruled."""
        kept = (e for e in self.bindings if e.cause is not cause or e.restriction not in steps)
        self.bindings = list(kept)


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
