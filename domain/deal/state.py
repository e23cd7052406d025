"""The state of a deal as replayed so far. `Deal`, at the end, holds all the parts.

Only its own methods change a part, and only while the deal is being built: once `decider` has
returned a deal, it is never changed. A *moment* is an event's position in the replay.
"""

from __future__ import annotations

from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from enum import Enum, auto
from functools import cached_property

from renonce.domain.cards import TRICKS, Card, Hand, Suit
from renonce.domain.clauses import Clause, RuleSet
from renonce.domain.contract import Contract, Vulnerability
from renonce.domain.events import (
    BoardMarked,
    ContractReached,
    DealOpened,
    DetailsNoted,
    Event,
    Finding,
    QueryAnswer,
    Repair,
    ResultFiled,
    RevokeReported,
    TransferSettled,
)
from renonce.domain.laws import law02, law50
from renonce.domain.laws.law50 import LeadOption, PenaltyCard
from renonce.domain.laws.law61 import Duty
from renonce.domain.laws.law62 import ReopenedTrick
from renonce.domain.laws.law63 import EstablishingAct
from renonce.domain.proceedings import Proceedings
from renonce.domain.refusal import Refusal, Why
from renonce.domain.seats import SEATS, Role, Seat, Side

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


# The cards


@dataclass(slots=True, eq=False)
class PlayedCard:
    """One card played to a trick. It is `omitted` if the player in fact played none."""

    seat: Seat
    card: Card | None
    trick: int
    moment: int
    duty: Duty | None = None
    """This is set only if he had to do more than follow suit."""
    penalty: PenaltyCard | None = None
    omitted: bool = False

    def discharge(self, penalty: PenaltyCard | None) -> None:
        """Note that the card was played from the table, where it lay as this penalty card."""
        self.penalty = penalty


@dataclass(slots=True, eq=False)
class Misplacement:
    """A card that dummy placed although declarer had named another."""

    play: PlayedCard
    named: Card
    noticed_at: int | None = None

    def draw_attention(self, moment: int) -> None:
        self.noticed_at = self.noticed_at or moment


@dataclass(slots=True, eq=False)
class Trick:
    number: int
    leader: Seat
    led: Suit | None
    plays: dict[Seat, PlayedCard]
    winner: Seat | None = None

    @property
    def size(self) -> int:
        return len(self.plays)

    @property
    def is_complete(self) -> bool:
        return self.size == len(SEATS)

    def add(self, play: PlayedCard) -> None:
        self.plays[play.seat] = play

    def take_back(self, play: PlayedCard) -> None:
        del self.plays[play.seat]
        self.winner = None

    def change_lead(self, suit: Suit | None) -> None:
        self.led = suit

    def give_to(self, winner: Seat | None) -> None:
        self.winner = winner


class PlainTrick(Trick):
    """A trick of four known and lawful cards. It builds `plays` only on demand, for speed."""

    __slots__ = ("__dict__", "cards", "moment")

    def __init__(
        self, number: int, leader: Seat, cards: Sequence[Card], moment: int, winner: Seat
    ) -> None:
        self.number, self.leader, self.winner = number, leader, winner
        self.cards, self.led, self.moment = cards, cards[0].suit, moment

    @cached_property
    def as_played(self) -> list[PlayedCard]:
        turns = enumerate(zip(self.leader.clockwise, self.cards, strict=True), self.moment)
        return [PlayedCard(seat, card, self.number, moment) for moment, (seat, card) in turns]

    @cached_property
    def plays(self) -> dict[Seat, PlayedCard]:  # type: ignore[override]
        return {play.seat: play for play in self.as_played}

    @property
    def size(self) -> int:
        return len(vars(self).get("plays", self.cards))

    def __getstate__(self) -> object:
        """Build the plays before copying, since they are compared by identity."""
        _ = self.plays
        return super().__getstate__()

    def __repr__(self) -> str:
        return repr(Trick(self.number, self.leader, self.led, self.plays, self.winner))


@dataclass(slots=True, eq=False)
class Cards:
    """Where the cards are: in the hands, or played to the tricks."""

    hands: dict[Seat, set[Card]] = field(default_factory=lambda: {seat: set() for seat in SEATS})
    """The cards known to be in each hand, less those known to be played."""
    tricks: list[Trick] = field(default_factory=list)
    current: Trick | None = None
    _opening: Sequence[PlainTrick] = field(default=(), repr=False)
    _since: list[PlayedCard] = field(default_factory=list, repr=False)
    has_vague_cards: bool = False
    reconstructing: bool = False
    restored: dict[Card, Seat] = field(default_factory=dict)
    """The cards that were found missing from a hand and put back."""
    misplaced: tuple[Misplacement, ...] = ()

    @property
    def has_begun(self) -> bool:
        return bool(self._opening or self._since)

    @property
    def plays(self) -> list[PlayedCard]:
        """Every card ever played, including those taken back."""
        return [play for trick in self._opening for play in trick.as_played] + self._since

    def deal(self, dealt: dict[Seat, Hand]) -> None:
        """Set the hands, less any cards that were played before the hand record came."""
        for seat, hand in dealt.items():
            self.hands[seat] = set(hand)
        for trick in self.tricks:
            for play in trick.plays.values():
                if play.card and play.seat in dealt:
                    self.hands[play.seat].discard(play.card)

    def show(self, seat: Seat, card: Card, dealt: Collection[Seat]) -> None:
        """Put a card in a player's hand, because it was seen there or taken back."""
        hand = self.hands[seat]
        if card.rank:
            hand.discard(Card(card.suit + "x") if card.is_small else card)
            hand.add(card)
        elif seat not in dealt and not any(card.may_be(each) for each in hand):
            hand.add(card)

    def restore(self, seat: Seat, card: Card) -> None:
        self.restored[card] = seat

    def misplace(self, misplaced: Misplacement) -> None:
        others = (each for each in self.misplaced if each.play is not misplaced.play)
        self.misplaced = (*others, misplaced)

    def spend(self, seat: Seat, card: Card, dealt: Collection[Seat]) -> None:
        """Take a card from a hand. If it is not there by name, it may be the "small one" shown."""
        hand = self.hands[seat]
        if card in hand:
            hand.remove(card)
        elif card.rank and seat in dealt:
            raise Refusal(Why.NOT_HELD, card=card, seat=seat)
        elif card.is_small:
            hand.discard(Card(card.suit + "x"))

    def begin(self, trick: Trick) -> None:
        self.current = trick
        self.tricks.append(trick)

    def lay(self, trick: Trick, play: PlayedCard) -> None:
        trick.add(play)
        self._since.append(play)
        if play.card is None or not play.card.rank:
            self.has_vague_cards = True

    def quit(self, trick: Trick) -> None:
        if trick is self.current:
            self.current = None

    def open_with(self, tricks: Sequence[PlainTrick], cards: Sequence[Card]) -> None:
        """Start the play with these tricks, and take their cards from the hands."""
        self._opening, self.tricks = tricks, list(tricks)
        played = set(cards)
        for hand in self.hands.values():
            hand -= played

    def take_back_last(self, play: PlayedCard) -> None:
        self.current = self.tricks[-1]
        self.current.take_back(play)
        if not self.current.plays:
            self.tricks.pop()
            self.current = None

    def reconstruct(self) -> None:
        """Note that the cards that follow are being typed in after play has ended."""
        self.reconstructing = True

    def resume_play(self) -> None:
        self.reconstructing = False


# Revokes


@dataclass(frozen=True, slots=True)
class Notice:
    """The time at which attention was drawn to a revoke, and by whom."""

    moment: int
    by: Seat | None
    during_play: bool
    trick: int | None = None
    by_spectator: bool = False

    @property
    def has_a_speaker(self) -> bool:
        """Whether somebody spoke, and the notice does not just follow from a report."""
        return self.by is not None or self.by_spectator


@dataclass(frozen=True, slots=True)
class Query:
    """One player's question to another about a revoke, and whether Law 61B allows it."""

    by: Seat
    to: Seat
    trick: int | None
    answer: QueryAnswer | None
    allowed: bool
    clauses: tuple[Clause, ...]


@dataclass(slots=True, eq=False)
class Attention:
    """Who has asked or said what about a revoke."""

    queries: list[Query] = field(default_factory=list)
    allegations: list[Notice] = field(default_factory=list)
    """The times that attention was drawn when the record showed no revoke."""
    called_at: int | None = None
    """The moment of a call to the director whose revoke has not been reported yet."""
    dummy_looked_at: int | None = None
    coincidences: list[tuple[int, int]] = field(default_factory=list)
    """Each pair holds the moments of two acts that happened at once."""

    def log(self, query: Query) -> None:
        self.queries.append(query)

    def allege(self, notice: Notice) -> None:
        self.allegations.append(notice)

    def call_director(self, moment: int) -> None:
        self.called_at = moment

    def hear_report(self) -> None:
        self.called_at = None

    def coincide(self, moments: tuple[int, int]) -> None:
        self.coincidences.append(moments)

    def redate_allegations(self, moments: Mapping[int, int]) -> None:
        self.allegations = [
            replace(each, moment=moments.get(each.moment, each.moment)) for each in self.allegations
        ]

    def dummy_looks(self, moment: int) -> None:
        if self.dummy_looked_at is None:
            self.dummy_looked_at = moment


@dataclass(frozen=True, slots=True)
class Correction:
    card: Card | None
    clauses: tuple[Clause, ...]
    moment: int
    by_commentary: bool
    is_complete: bool = True
    """This is false until the offender's seat and role, which decide the penalty, are known."""


@dataclass(frozen=True, slots=True)
class TableRuling:
    """The director's ruling on establishment. It `departs` if Law 63 says otherwise."""

    moment: int
    established: bool
    departs: bool


@dataclass(slots=True, eq=False)
class SuspectedRevoke:
    """A card that may be a revoke, or a revoke that was reported, with all that is known of it.

    `revokes.py` decides afresh whether it is a revoke, since later cards may prove it.
    """

    moment: int
    seat: Seat | None
    trick: int | None
    play: PlayedCard | None = None
    duty: Duty = field(default_factory=Duty)
    report: RevokeReported | None = None
    admitted: bool = False
    """Somebody has said that it is a revoke, so the cards need not show it."""
    no_card: bool = False
    written_ahead: bool = False
    """The omission was recorded before its trick, so that is not when it was noticed."""
    raised_in_time: bool = False
    """The missing card was pointed out while it could simply be supplied."""
    supplied: bool = False
    declared_established: EstablishingAct | None = None
    first_asker: Notice | None = None
    notice: Notice | None = None
    spectator_spoke: bool = False
    ruling: TableRuling | None = None
    correction: Correction | None = None
    both_must_correct: bool = False
    finding: Finding | None = None
    matched_by_guess: bool = False
    told_at: list[int] = field(default_factory=list)
    """The moments at which it was reported."""
    clashes_with: SuspectedRevoke | None = field(default=None, repr=False)
    """An earlier report that may be about this revoke, although the two disagree."""
    apart_from: set[SuspectedRevoke] = field(default_factory=set, repr=False)
    """The revokes in the cards that this report is known not to be about."""

    def admit(self) -> None:
        self.admitted = True

    def ask_about(self, question: Notice) -> None:
        self.first_asker = self.first_asker or question

    def draw_attention(self, notice: Notice) -> Notice:
        """Note that attention was drawn, and return the first time that it was."""
        if not self.notice or (self.written_ahead and notice.has_a_speaker):
            self.notice = notice
        self.spectator_spoke |= notice.by_spectator
        self.written_ahead = False
        return self.notice

    def declare_established(self, act: EstablishingAct) -> None:
        self.declared_established = act

    def attribute_to(self, seat: Seat | None) -> None:
        self.seat = self.seat or seat

    def add_report(self, report: RevokeReported) -> None:
        """Fill in, from a later report, what the earlier ones left out."""
        assert self.report is not None
        if None in (self.trick, report.trick) and not report.same:
            self.matched_by_guess = True
        added = {name: value for name, value in report if value is not None and value is not False}
        self.report = self.report.model_copy(update=added)
        self.trick = self.trick or report.trick

    def note_told(self, moment: int) -> None:
        self.told_at.append(moment)

    def learn(self, *, suit: Suit | None, role: Role | None) -> None:
        """Add what a correction shows about a revoke that was only reported."""
        if self.report:
            known = {"suit": self.report.suit or suit, "role": self.report.role or role}
            self.report = self.report.model_copy(update=known)

    def play_again_from(self, trick: int) -> None:
        """Forget what was reported about the winners of tricks that are to be played again."""
        if self.report:
            won_by = None if self.trick == trick else self.report.won_by
            self.report = self.report.model_copy(update={"won_by": won_by, "later": None})

    def clash_with(self, other: SuspectedRevoke | None) -> None:
        self.clashes_with = other

    def set_apart_from(self, others: Iterable[SuspectedRevoke]) -> None:
        self.apart_from.update(others)

    def move_to(self, trick: int | None) -> None:
        """Correct the trick that the report gave."""
        assert self.report is not None
        self.trick, self.report = trick, self.report.model_copy(update={"trick": trick})

    def put_in_doubt(self, facts: Container[str]) -> None:
        """Forget these facts of the report, since another telling of the revoke disputes them."""
        if self.report:
            unknown = {name: None for name, _ in self.report if name in facts}
            self.report = self.report.model_copy(update={**unknown, "maybe_same": False})
        self.seat = None if "seat" in facts else self.seat
        self.trick = None if "trick" in facts else self.trick

    def absorb(self, told: SuspectedRevoke) -> None:
        """Take over all that is known of a reported revoke that has turned out to be this one."""
        if self.report and told.report:
            self.add_report(told.report.model_copy(update={"same": True}))
        else:
            self.report, self.matched_by_guess = told.report, told.trick is None
        self.seat = self.seat or told.seat
        self.told_at += told.told_at
        self.moment = min(self.moment, told.moment)
        notices = [notice for notice in (self.notice, told.notice) if notice]
        self.notice = min(notices, key=lambda notice: notice.moment, default=None)
        self.declared_established = told.declared_established or self.declared_established
        self.first_asker = self.first_asker or told.first_asker
        self.spectator_spoke |= told.spectator_spoke
        self.ruling = self.ruling or told.ruling
        self.finding = self.finding or told.finding

    def omit_card(self, trick: int) -> None:
        self.trick, self.no_card = trick, True

    def mark_written_ahead(self) -> None:
        self.written_ahead = True

    def raise_in_time(self) -> None:
        self.raised_in_time = True

    def supply_card(self) -> None:
        self.supplied = True

    def redate_notice(self, moment: int) -> None:
        self.notice = self.notice and replace(self.notice, moment=moment)

    def bind_to_other_sides_correction(self) -> None:
        self.both_must_correct = True

    def correct(self, seat: Seat | None, correction: Correction) -> None:
        self.seat, self.correction = seat, correction

    def put_to_director(self, trick: int) -> None:
        """Clear the director's earlier ruling, because he is about to rule again."""
        self.trick, self.ruling = trick, None

    def rule(self, ruling: TableRuling) -> None:
        self.ruling = ruling

    def find(self, finding: Finding) -> None:
        self.finding = finding


@dataclass(slots=True, eq=False)
class RevokeEvidence:
    """The suspected revokes, and the acts that would establish them."""

    suspects: list[SuspectedRevoke] = field(default_factory=list)
    has_reports: bool = False
    reports: int = 0
    """The number of reports so far. Several may be about one revoke."""
    acts: list[EstablishingAct] = field(default_factory=list)
    stray_marks: list[PlayedCard] = field(default_factory=list)
    mixed: set[Side] = field(default_factory=set)
    is_denied: bool = False
    """An account says that a reported revoke did not happen."""

    def add(self, suspect: SuspectedRevoke) -> None:
        self.suspects.append(suspect)
        if suspect.report:
            self.has_reports = True

    def merge(self, told: SuspectedRevoke, seen: SuspectedRevoke) -> None:
        self.suspects.remove(told)
        seen.absorb(told)
        for suspect in self.suspects:
            if suspect.clashes_with is told:
                suspect.clash_with(None if suspect is seen else seen)

    def count_report(self) -> None:
        self.reports += 1

    def forget(self, play: PlayedCard) -> None:
        """Forget a suspicion about a card that was taken back, unless that was its correction."""
        self.suspects = [each for each in self.suspects if each.play is not play or each.correction]

    def note_act(self, act: EstablishingAct) -> None:
        self.acts.append(act)

    def annul_act(self, moment: int) -> None:
        self.acts = [act for act in self.acts if act.moment != moment]

    def note_stray_mark(self, play: PlayedCard) -> None:
        self.stray_marks.append(play)

    def deny(self) -> None:
        self.is_denied = True

    def note_mixed(self, side: Side) -> None:
        self.mixed.add(side)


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

    def put_back(self, penalty: PenaltyCard) -> None:
        self.add(penalty)
        self.cards.sort(key=lambda each: each.moment)

    def pick_up(self, penalties: list[PenaltyCard]) -> None:
        self.cards = [each for each in self.cards if each not in penalties]

    def choose(self, choice: LeadOption) -> None:
        self.lead_option = law50.option_chosen(choice, self.lead_option)

    def is_chosen_for(self, trick: int) -> bool:
        return self.lead_option is not None and self.lead_option.trick == trick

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
        self.claim = replace(self.require_claim(), agreed=False, disputed=True)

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
    cards: Cards = field(default_factory=Cards)
    evidence: RevokeEvidence = field(default_factory=RevokeEvidence)
    attention: Attention = field(default_factory=Attention)
    penalties: Penalties = field(default_factory=Penalties)
    corrections: Corrections = field(default_factory=Corrections)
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
        """Whether a revoke was reported on a later trick than the cards recorded so far."""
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
