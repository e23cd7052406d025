"""Random deals, played by code that shares nothing with the product."""

import random
from dataclasses import dataclass, field

from hypothesis import strategies as st

SEATS, SUITS, RANKS = "NESW", "SHDC", "23456789TJQKA"


def turned(seat, steps=1):
    """Return the seat that many places clockwise."""
    return SEATS[(SEATS.index(seat) + steps) % 4]


def same_side(one, other):
    return other in (one, turned(one, 2))


@dataclass
class Played:
    """A deal with its play, which can be written as a table record or as PBN."""

    board: int
    hands: dict
    level: int
    strain: str
    declarer: str
    tricks: list = field(default_factory=list)  # Each a list of (seat, card), in order of play.
    winners: list = field(default_factory=list)
    revokes: list = field(default_factory=list)  # (trick, seat, card, suit)

    @property
    def result(self):
        return sum(same_side(self.declarer, winner) for winner in self.winners)

    def won_from(self, seat, trick):
        return sum(same_side(seat, winner) for winner in self.winners[trick - 1 :])

    def deal(self, steps=0):
        def hand(seat):
            return ".".join(
                "".join(rank for rank in RANKS[::-1] if suit + rank in self.hands[seat])
                for suit in SUITS
            )

        return f"{turned('N', steps)}:" + " ".join(map(hand, SEATS))

    def setting(self, steps=0):
        """Return the board and contract lines, with the seats turned by that many places."""
        contract = f"contract {self.level}{self.strain} {turned(self.declarer, steps)}"
        return [f"board {self.board}", contract]

    def play(self):
        return ["play " + " ".join(card for _, card in trick) for trick in self.tricks]

    def lines(self, steps=0):
        return [*self.setting(steps), f"deal {self.deal(steps)}", *self.play()]

    def reports(self):
        """Return the line with which a director would report each revoke."""
        return [
            f"revoke {seat} trick {trick} suit {suit} won-by {self.winners[trick - 1]} "
            f"later {self.won_from(seat, trick + 1)}"
            for trick, seat, _, suit in self.revokes
        ]

    def pbn(self, **tags):
        leader = turned(self.declarer)
        tags = {"Event": "Test", "Board": self.board, "Deal": self.deal(), **tags}
        tags |= {"Declarer": self.declarer, "Contract": f"{self.level}{self.strain}"}
        tags |= {"Result": self.result, "Play": leader}
        rows = [" ".join(dict(trick)[turned(leader, n)] for n in range(4)) for trick in self.tricks]
        return "\n".join([*(f'[{name} "{value}"]' for name, value in tags.items()), *rows, "", ""])


def play_a_deal(seed, revoke_rate=0.0, size=13):
    """Deal and play at random. Each player who could revoke does so at that rate."""
    chance = random.Random(seed)
    pack = chance.sample([suit + rank for suit in SUITS for rank in RANKS], 4 * size)
    hands = {seat: pack[place::4] for place, seat in enumerate(SEATS)}
    strain = chance.choice([*SUITS, "NT"])
    played = Played(
        chance.randint(1, 32), hands, chance.randint(1, 7), strain, chance.choice(SEATS)
    )
    left, leader = {seat: list(hand) for seat, hand in hands.items()}, turned(played.declarer)
    for number in range(14 - size, 14):
        trick = []
        for seat in (turned(leader, steps) for steps in range(4)):
            legal = [card for card in left[seat] if trick and card[0] == trick[0][1][0]]
            illegal = [card for card in left[seat] if legal and card not in legal]
            revoking = illegal and chance.random() < revoke_rate
            card = chance.choice(illegal if revoking else legal or left[seat])
            if revoking:
                played.revokes.append((number, seat, card, trick[0][1][0]))
            left[seat].remove(card)
            trick.append((seat, card))
        leader = winner_of(trick, strain)
        played.tricks.append(trick)
        played.winners.append(leader)
    return played


def winner_of(trick, strain):
    led = trick[0][1][0]
    return max(trick, key=lambda p: (p[1][0] == strain, p[1][0] == led, RANKS.index(p[1][1])))[0]


seeds = st.integers(0, 2**32)
legal_deals = st.builds(play_a_deal, seeds)
any_deals = st.builds(play_a_deal, seeds, st.sampled_from([0.02, 0.05, 0.15]))
