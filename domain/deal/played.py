"""The part of a deal's state that says where the cards are."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from renonce.domain.cards import Card, Hand, Suit
from renonce.domain.laws.law50 import PenaltyCard
from renonce.domain.laws.law61 import Duty
from renonce.domain.refusal import Refusal, Why
from renonce.domain.seats import SEATS, Seat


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

    def annul(self) -> None:
        """Note that the card, which has been taken back, counts as never played."""
        self.omitted = True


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

    def await_lead_from(self, leader: Seat) -> None:
        """Keep the cards that lie on the trick, although none of them counts as its lead."""
        self.leader, self.led = leader, None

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
    extra: dict[Card, Seat] = field(default_factory=dict)
    """The cards that were found among the played cards and put back."""
    misplaced: tuple[Misplacement, ...] = ()

    @property
    def has_begun(self) -> bool:
        return bool(self._opening or self._since)

    @property
    def last_moment(self) -> int:
        return self._since[-1].moment if self._since else 0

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

    def restore_extra(self, seat: Seat, card: Card) -> None:
        self.extra[card] = seat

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

    def open_with(self, tricks: Sequence[PlainTrick], left: dict[Seat, set[Card]]) -> None:
        """Start the play with these tricks, after which the hands hold what is `left`."""
        self._opening, self.tricks, self.hands = tricks, list(tricks), left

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
