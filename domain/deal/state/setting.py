"""How the deal was set out: the board, the hands and the contract."""

from __future__ import annotations

from dataclasses import dataclass, field

from renonce.domain.cards import TRICKS, Hand, Suit
from renonce.domain.contract import Contract, Vulnerability
from renonce.domain.events import (
    BoardMarked,
    ContractReached,
    DealOpened,
    DetailsNoted,
)
from renonce.domain.laws import law02
from renonce.domain.repairs import Repair
from renonce.domain.seats import Seat, Side


@dataclass(slots=True, eq=False)
class Setting:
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
    """Each with the lines of the file where it was made, if they are known."""
    dealt: dict[Seat, Hand] = field(default_factory=dict)
    first_trick: int = 1
    won_before: int | None = 0
    taken_up_at: int | None = None
    """The first trick recorded, where it was said outright and not shown by short hands."""

    def open(self, opening: DealOpened) -> None:
        self.opening = opening

    def mark_board(self, marked: BoardMarked) -> None:
        """What is said outright comes before what the board's number implies."""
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
        """Short hands are an ending, before which the tricks won are not yet known."""
        self.dealt = hands
        for hand in hands.values():
            self._start_at(self.taken_up_at or TRICKS + 1 - len(hand))

    def take_up(self, trick: int) -> None:
        self.taken_up_at = trick
        self._start_at(trick)

    def _start_at(self, trick: int) -> None:
        if trick != self.first_trick:
            self.first_trick, self.won_before = trick, None

    def unnoted(self, seat: Seat) -> int:
        """How many of the cards dealt to him were played before the record starts."""
        if self.taken_up_at is None or seat not in self.dealt:
            return 0
        return len(self.dealt[seat]) - (TRICKS + 1 - self.first_trick)

    def hand_is_known(self, seat: Seat) -> bool:
        """As it was at the first trick recorded."""
        return seat in self.dealt and not self.unnoted(seat)

    def reach_ending(self, won_before: int) -> None:
        self.won_before = won_before

    def won_before_by(self, side: Side) -> int | None:
        """That side's tricks before the ending."""
        if self.won_before is None:
            return None
        if self.declarer and self.declarer.side is side:
            return self.won_before
        return self.first_trick - 1 - self.won_before
