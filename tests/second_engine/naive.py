"""Laws 44 and 61 to 64 a second time, from their text and the Commentary. It imports no Renonce.

A seat is a letter and a card is a suit and a rank, as "SA". It knows only failures to follow suit,
and no claims. Where the text is silent, a comment that begins "Choice" says what was chosen.
"""

from dataclasses import dataclass, field
from itertools import product

SEATS, RANKS = "NESW", "23456789TJQKA"


def side(seat):
    return "NS" if seat in "NS" else "EW"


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
    revokes: list = field(default_factory=list)  # (trick, seat) of each one not corrected
    clocks: set = field(default_factory=set)  # "hands-returned", "next-call NS", "round-over"
    noticed: dict = field(default_factory=dict)  # {revoke: the clocks when it was first noticed}
    corrected: dict = field(default_factory=dict)  # {revoke: the clause that had it corrected}
    penalty_cards: set = field(default_factory=set)  # 62B1, 62C2, 62C3; also those played since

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
        if card[0] != self.led(n) and self.led(n) in [c[0] for c in self.held(seat)]:  # 44C, 61A
            self.revokes.append((n, seat))

    def offenders(self, n):
        return {side(seat) for m, seat in self.revokes if m == n}

    def played_on(self, n):
        return {side(seat) for seat in self.tricks.get(n + 1, {})}

    def established(self, n, seat):
        return side(seat) in self.played_on(n)  # 63A1

    def attention(self, trick=None):
        for n, seat in self.revokes:
            if trick in (None, n):
                self.noticed.setdefault((n, seat), set(self.clocks))

    def must_correct(self, n, seat):
        """The clause under which a revoke that has been noticed is corrected, if there is one."""
        if len(self.offenders(n)) == 2 and len(self.played_on(n)) == 1:
            return "62C3"
        if not self.established(n, seat):
            return "62A"
        # Choice: a call on the next deal, or the end of the round, finds the hands put away.
        return "62D1" if n == 12 and not self.noticed[n, seat] else None

    def correct(self, n, cards):
        """Put legal cards in place of a trick's revokes (62B) and of cards played later (62C)."""
        due = {(n, s): self.must_correct(n, s) for s in cards if (n, s) in self.revokes}
        self.corrected |= due
        self.revokes = [revoke for revoke in self.revokes if revoke not in due]
        withdrawn = [(seat, self.tricks[n][seat]) for seat in cards]
        if n == 12:  # Choice: trick 13, where nobody has a choice, is simply played again.
            self.tricks.pop(13, None)
        for seat, card in cards.items():
            self.tricks[n][seat] = card
            # Choice: a non-offender's lead to the next trick stands while that hand has the lead.
            lead = self.tricks.get(n + 1, {}).get(self.winner(n))
            if "62C3" in due.values() or lead in (None, card):
                withdrawn += self.tricks.pop(n + 1, {}).items()
        # Choice: a side that has corrected a revoke is an offending side for all of that trick.
        penalised = {side(s) for m, s in self.corrected if m == n} - {side(self.declarer)}
        self.penalty_cards |= {card for seat, card in withdrawn if side(seat) in penalised}

    def won_from(self, n, seat):
        return [m for m in self.tricks if m >= n and side(self.winner(m)) == side(seat)]

    def clauses(self, n, seat):
        """Every clause of 64B that fits a revoke that stands, or else the clause of 64A."""
        late = self.noticed[n, seat]
        # Choice: the suit of a revoke is the suit led.
        repeated = any(m < n and s == seat and self.led(m) == self.led(n) for m, s in self.revokes)
        # Choice: any established revoke counts for 64B7, even one that costs no trick or that
        # 62D1 has corrected, since the clause asks only that it became established.
        sides = {side(s) for m, s in self.revokes if self.established(m, s)}
        sides |= {side(s) for (_, s), clause in self.corrected.items() if clause == "62D1"}
        fits = {
            "64B1": not self.won_from(n, seat),
            "64B2": repeated,
            "64B3": seat == left_of(self.declarer, 2),
            "64B4": f"next-call {side(left_of(seat))}" in late,
            "64B5": "round-over" in late,
            "64B6": n == 12,
            "64B7": len(sides) == 2,
        }
        return {c for c in fits if fits[c]} or {"64A1" if self.winner(n) == seat else "64A2"}

    def transferred(self):
        """The tricks that go to declarer's side, negative when they leave it."""
        wants, sign = [], 0
        for n, seat in self.revokes:
            clauses, won = self.clauses(n, seat), self.won_from(n, seat)
            if clauses & {"64A1", "64A2"}:
                wants += [[n], won[1:] or [n]] if "64A1" in clauses else [won]
                sign = -1 if side(seat) == side(self.declarer) else 1
        # Choice: no trick goes twice, and within that each revoke costs all that it can.
        return sign * max(len(set(taken)) for taken in product(*wants))

    def made(self):
        """Declarer's tricks at the table."""
        return self.won + len(self.won_from(self.first, self.declarer))
