"""Laws 44 and 61 to 64 a second time, from their text and the Commentary. It imports no Renonce.

A seat is a letter and a card is a suit and a rank, as "SA". It knows only failures to follow suit,
and no claims. Where the text is silent, a comment that begins "Choice" says what was chosen.
"""

from dataclasses import dataclass, field
from itertools import product

SEATS, RANKS = "NESW", "23456789TJQKA"
IN_TIME, HANDS_RETURNED, NEXT_CALL, ROUND_ENDED = range(4)  # when attention is first drawn


def side(seat):
    return SEATS.index(seat) % 2


def left_of(seat, places=1):
    return SEATS[(SEATS.index(seat) + places) % 4]


@dataclass
class Table:
    hands: dict  # as they were before trick `first`
    trumps: str
    declarer: str
    leader: str
    first: int = 1
    won: int = 0  # by declarer before trick `first`
    tricks: dict = field(default_factory=dict)  # {number: {seat: card}}, in the order played
    corrected: list = field(default_factory=list)  # (trick, seat) of each that was established

    def held(self, seat, before=14):
        gone = [trick.get(seat) for n, trick in self.tricks.items() if n < before]
        return [card for card in self.hands[seat] if card not in gone]

    def led(self, n):
        return next(iter(self.tricks[n].values()))[0]

    def winner(self, n):
        def strength(seat):
            suit, rank = self.tricks[n][seat]
            return suit == self.trumps, suit == self.led(n), RANKS.index(rank)

        return max(self.tricks[n], key=strength)

    def turn(self):
        """The trick and the seat that plays next (44B, 44G)."""
        if not self.tricks:
            return self.first, self.leader
        n = max(self.tricks)
        seats = list(self.tricks[n])
        return (n + 1, self.winner(n)) if len(seats) == 4 else (n, left_of(seats[-1]))

    def play(self, card):
        n, seat = self.turn()
        self.tricks.setdefault(n, {})[seat] = card

    def revokes(self):
        """The trick and seat of each revoke that is still on the table (44C, 61A)."""
        return [
            (n, seat)
            for n, trick in self.tricks.items()
            for seat, card in trick.items()
            if card[0] != self.led(n) and self.led(n) in [c[0] for c in self.held(seat, n)]
        ]

    def established(self, n, seat):
        """63A1. Revokes by both sides on one trick wait for both sides (Commentary on 62C3)."""
        offenders = {side(s) for m, s in self.revokes() if m == n} | {side(seat)}
        return offenders <= {side(s) for s in self.tricks.get(n + 1, {})}

    def must_correct(self, n, seat, when=IN_TIME):
        return not self.established(n, seat) or (n == 12 and when == IN_TIME)  # 62A, 62C3, 62D1

    def replace(self, n, seat, card):
        """Put a legal card in place of a revoke (62B) or of a card played after it (62C)."""
        if (n, seat) in self.revokes() and self.established(n, seat):
            self.corrected.append((n, seat))
        self.tricks[n][seat] = card
        # Choice: the next trick goes back if it was led from a hand that no longer has the lead.
        if n + 1 in self.tricks and next(iter(self.tricks[n + 1])) != self.winner(n):
            del self.tricks[n + 1]

    def standing(self, when):
        return [r for r in self.revokes() if not self.must_correct(*r, when)]

    def won_from(self, n, seat):
        return [m for m in self.tricks if m >= n and side(self.winner(m)) == side(seat)]

    def clauses(self, n, seat, when=IN_TIME):
        """Every clause of 64B that fits a revoke that stands, or else the clause of 64A."""
        standing = self.standing(when)
        # Choice: the suit of a revoke is the suit led.
        repeated = any(m < n and s == seat and self.led(m) == self.led(n) for m, s in standing)
        # Choice: any established revoke counts for 64B7, even one that costs no trick or that
        # 62D1 has corrected, since the clause asks only that it became established.
        sides = {side(s) for m, s in self.revokes() if self.established(m, s)}
        sides |= {side(s) for _, s in self.corrected}
        fits = {
            "64B1": not self.won_from(n, seat),
            "64B2": repeated,
            "64B3": seat == left_of(self.declarer, 2),
            "64B4": when == NEXT_CALL,
            "64B5": when == ROUND_ENDED,
            "64B6": n == 12,
            "64B7": len(sides) == 2,
        }
        return {c for c in fits if fits[c]} or {"64A1" if self.winner(n) == seat else "64A2"}

    def transferred(self, when=IN_TIME):
        """The tricks that go to declarer's side, negative when they leave it."""
        wants, sign = [], 0
        for n, seat in self.standing(when):
            clauses, won = self.clauses(n, seat, when), self.won_from(n, seat)
            if clauses & {"64A1", "64A2"}:
                wants += [[n], won[1:] or [n]] if "64A1" in clauses else [won]
                sign = -1 if side(seat) == side(self.declarer) else 1
        # Choice: no trick goes twice, and within that each revoke costs all that it can.
        return sign * max(len(set(taken)) for taken in product(*wants))

    def result(self, when=IN_TIME):
        return self.won + len(self.won_from(self.first, self.declarer)) + self.transferred(when)
