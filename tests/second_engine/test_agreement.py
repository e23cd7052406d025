"""Renonce, asked through its public API, rules as the naive engine does.

Each deal is told twice: by its cards, and by reports of its revokes. `pytest -s` prints what was
met. Only the total transfer is compared, since no text says which of two revokes pays a trick.
"""

import random
from collections import Counter
from itertools import combinations, product

import pytest

from renonce.adapters import api

from .naive import RANKS, SEATS, Table, left_of, side
from support.effort import rounds

CLOCKS = ["hands-returned", "next-call NS", "next-call EW", "round-over"]


def setting_out(table):
    hands = [
        ".".join("".join(c[1] for c in table.hands[seat] if c[0] == suit) for suit in "SHDC")
        for seat in SEATS
    ]
    ending = [f"won {table.won}"] if table.first > 1 else []
    return [f"contract 1{table.trumps} {table.declarer}", f"deal N:{' '.join(hands)}", *ending]


def law_64(revoke):
    return {clause for clause in revoke["clauses"] if clause.startswith(("64A", "64B"))}


def agree_on_the_revokes(table, lines):
    """Compare what each revoke has come to, and the penalty cards, at any point of the play."""
    said, told = api.rule(*lines), "\n".join(lines)
    found = [((r["trick"], r["seat"]), r["status"]) for r in said["revokes"]]
    expected = [(r, "established" if table.established(*r) else "open") for r in table.revokes]
    expected += [(r, "corrected") for r in table.corrected]
    assert sorted(found) == sorted(expected), told
    faced = {card for seat in SEATS for card in table.held(seat)} & table.penalty_cards
    assert {penalty["card"] for penalty in said["penalty_cards"]} == faced, told
    return said


def agree_on_the_ruling(table, said, lines):
    told = "\n".join(lines)
    assert {
        (r["trick"], r["seat"]): law_64(r) for r in said["revokes"] if r["status"] == "established"
    } == {revoke: table.clauses(*revoke) for revoke in table.revokes}, told
    assert sum(r["transfer"] for r in said["revokes"]) == abs(table.transferred()), told
    assert said["table"]["tricks"] == table.made(), told
    assert said["after_transfer"]["tricks"] == table.made() + table.transferred(), told


def reports(table):
    """The revokes that stand, as a director would report them without the cards."""
    contract = f"contract 1{table.trumps} {table.declarer}"
    lines = [contract, f"result {table.made()}", "hands-returned"]
    for n, seat in table.revokes:
        late = table.noticed[n, seat]
        when = "next-deal" if f"next-call {side(left_of(seat))}" in late else "in-time"
        lines.append(
            f"revoke {seat} trick {n} suit {table.led(n)} won-by {table.winner(n)}"
            f" later {len(table.won_from(n + 1, seat))}"
            f" noticed {'after-round' if 'round-over' in late else when}"
        )
    return lines


def agree_at_the_end(table, lines, met):
    said = agree_on_the_revokes(table, lines)
    agree_on_the_ruling(table, said, lines)
    for revoke in said["revokes"]:
        if clause := table.corrected.get((revoke["trick"], revoke["seat"])):
            assert clause in revoke["clauses"], "\n".join(lines)
            assert ("64B8" in revoke["clauses"]) == (clause == "62C3"), "\n".join(lines)
    # A report cannot tell of a corrected revoke, nor that both 64B4 and 64B5 apply.
    if "62D1" not in table.corrected.values() and not any(
        {"64B4", "64B5"} <= table.clauses(*revoke) for revoke in table.revokes
    ):
        reported = reports(table)
        agree_on_the_ruling(table, api.rule(*reported), reported)
        met["reported"] += 1
    met.update(clause for revoke in table.revokes for clause in table.clauses(*revoke))
    met.update(table.corrected.values())
    met.update(["deals", min(abs(table.transferred()), 3)])  # 3 stands for three tricks or more


def endings(hearts, spades, trumps):
    """Every play, lawful or not, of every layout of that many hearts and spades.

    Two symmetries are taken out. South is declarer, and ranks count only for who wins each trick.
    So a play is a leader, the places of the spades among the cards, and a winner for each trick.
    """
    size = hearts + spades
    for places in combinations(range(size), spades):
        suits = ["S" if place in places else "H" for place in range(size)]
        may_win = []
        for start in range(0, size, 4):
            best = trumps if trumps in suits[start : start + 4] else suits[start]
            may_win.append([place for place in range(start, start + 4) if suits[place] == best])
        for leader, winners in product(SEATS, product(*may_win)):
            ranks = {suit: iter(RANKS) for suit in "SH"}
            winners_last = sorted(range(size), key=winners.__contains__)
            cards = {place: suits[place] + next(ranks[suits[place]]) for place in winners_last}
            hands, on_lead = {seat: [] for seat in SEATS}, leader
            for trick, winner in enumerate(winners):
                for place in range(4):
                    hands[left_of(on_lead, place)].append(cards[4 * trick + place])
                on_lead = left_of(on_lead, winner)
            table = Table(hands, trumps, "S", leader, first=14 - size // 4, won=5)
            for place in range(size):
                table.play(cards[place])
            yield table


def agree_on_endings(*packs):
    """Compare the endings that have one or two revokes, found once the hands are put back."""
    met = Counter()
    for table in (table for pack in packs for table in endings(*pack)):
        if len(table.revokes) in (1, 2):
            cards = " ".join(card for trick in table.tricks.values() for card in trick.values())
            table.clocks.add("hands-returned")
            table.attention()
            lines = [f"play {table.leader}:{cards}", "hands-returned", "attention S"]
            agree_at_the_end(table, setting_out(table) + lines, met)
    print(met)
    return set(met)


def test_every_ending_of_three_tricks():
    every = [(12 - n, n, "S") for n in range(1, 12)] + [(12 - n, n, "NT") for n in range(1, 7)]
    packs = rounds([(11, 1, "S"), (11, 1, "NT"), (10, 2, "S")], quick=[(11, 1, "S")], long=every)
    with_more_packs = {"64A2", "64B1", "64B7", 3} if len(packs) > 1 else set()
    assert agree_on_endings(*packs) >= {"64A1", "64B3", "64B6", 0, 1, 2} | with_more_packs


@pytest.mark.ci_only
def test_every_ending_of_four_tricks():
    packs = rounds([(13, 3, "S")], long=[(13, 3, "S"), (12, 4, "S")])
    assert agree_on_endings(*packs) >= {"64A1", "64A2", "64B1", "64B2", "64B7", 0, 1, 2, 3}


class Players:
    """Four careless players, who keep a table record of what they do to the naive table."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        pack = self.random.sample([suit + rank for suit in "SHDC" for rank in RANKS], 52)
        hands = {seat: pack[place::4] for place, seat in enumerate(SEATS)}
        declarer, trumps = self.random.choice(SEATS), self.random.choice([*"SHDC", "NT"])
        self.table = Table(hands, trumps, declarer, left_of(declarer))
        self.lines = setting_out(self.table)
        self.careless = self.random.choice([SEATS, "NS", "EW", "NS", "EW", *SEATS])
        self.revoking = self.random.choice([0.05, 0.15, 0.3])
        # Anyone is likely to revoke on this trick, or 62C3 and 62D would seldom arise.
        self.bad_trick = self.random.choice([12, self.random.randint(1, 11), None, None])
        self.watching = self.random.choice([0, 0.1, 0.5])

    def chance(self, probability):
        return self.random.random() < probability

    def lawful(self, n, seat):
        """The cards that follow suit, and of those the penalty cards if there are any (50D1)."""
        table = self.table
        cards = table.held(seat, n)
        if n in table.tricks:
            cards = [card for card in cards if card[0] == table.led(n)] or cards
        return [card for card in cards if card in table.penalty_cards] or cards

    def play(self):
        table = self.table
        n, seat = table.turn()
        if n not in table.tricks and table.penalty_cards & set(table.held(left_of(seat, 2))):
            self.lines.append("lead free")
        cards = self.lawful(n, seat)
        risk = 0.6 if n == self.bad_trick else self.revoking * (seat in self.careless)
        if self.chance(risk) and cards[0] not in table.penalty_cards:
            cards = [card for card in table.held(seat) if card not in cards] or cards
        card = self.random.choice(cards)
        table.play(card)
        begun = self.lines.pop() if self.lines[-1].startswith("play") else "play"
        self.lines.append(f"{begun} {card}")

    def unnoticed(self):
        return [revoke for revoke in self.table.revokes if revoke not in self.table.noticed]

    def draw_attention(self, trick=None):
        table, fresh = self.table, self.unnoticed()
        table.attention(trick)
        self.lines.append(f"attention {left_of(table.declarer)} {trick or ''}")
        agree_on_the_revokes(table, self.lines)
        noticed = [revoke for revoke in table.revokes if revoke in table.noticed]
        # A correction names no trick, so it is tried only on each player's last revoke.
        for seat, n in {seat: n for n, seat in noticed}.items():
            if not table.must_correct(n, seat) and (n, seat) in fresh:
                with pytest.raises(api.Refused) as refusal:
                    api.rule(*self.lines, f"correct {seat} {self.lawful(n, seat)[0]}")
                assert refusal.value.code in ("already-established", "hands-are-back")
        for n in {n for n, seat in noticed if table.must_correct(n, seat)}:
            self.correct(n)
            agree_on_the_revokes(table, self.lines)

    def correct(self, n):
        """Correct a trick's revokes. Those who may then change a card sometimes do (62C1, 62C2)."""
        table, cards = self.table, {}
        offenders = table.offenders(n)
        for seat, played in table.tricks[n].items():
            others = [card for card in self.lawful(n, seat) if card != played]
            if (n, seat) in table.revokes:
                cards[seat] = self.random.choice(others)
                self.lines.append(f"correct {seat} {cards[seat]}")
            elif cards and len(offenders) == 1 and others and played not in table.penalty_cards:
                may = side(seat) not in offenders or left_of(seat, -1) in cards
                if may and self.chance(0.4):
                    cards[seat] = self.random.choice(others)
                    self.lines.append(f"change {seat} {cards[seat]}")
        table.correct(n, cards)

    def play_the_deal(self):
        while self.table.turn()[0] <= 13:
            self.play()
            if self.unnoticed() and self.chance(self.watching):
                self.draw_attention()
        for clock in CLOCKS:
            if self.chance(0.35):
                self.table.clocks.add(clock)
                self.lines.append(clock)
            if self.table.clocks and self.unnoticed() and self.chance(0.3):
                self.draw_attention(self.random.choice(self.unnoticed())[0])
        if self.unnoticed():
            self.draw_attention()
        while self.table.turn()[0] <= 13:
            self.play()


def test_random_whole_deals():
    met = Counter()
    first = 210  # From this seed, even a quick run meets every clause.
    for seed in range(first, first + rounds(250, quick=30, long=20_000)):
        players = Players(seed)
        players.play_the_deal()
        agree_at_the_end(players.table, players.lines, met)
    print(met)
    clauses = {"62A", "62C3", "62D1", "64A1", "64A2", *(f"64B{n}" for n in range(1, 8))}
    assert set(met) >= clauses | {0, 1, 2, 3, "reported"}
