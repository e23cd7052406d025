"""Scoring programs' files, made up from a seed."""

import random

from renonce.domain.cards import PACK, SUITS, Hand
from renonce.domain.contract import Contract, Strain
from renonce.domain.laws import law02, law77
from renonce.domain.seats import SEATS


def element(tag, *children, **cells):
    """`element("PAIR", PLACE=1)` is `<PAIR><PLACE>1</PLACE></PAIR>`."""
    inner = "".join(f"<{name}>{value}</{name}>" for name, value in cells.items())
    return f"<{tag}>{inner}{''.join(children)}</{tag.split()[0]}>\n"


def traveller_line(ns, ew, contract="", declarer="", tricks="", score="", **more):
    cells = {"CONTRACT": contract, "PLAYED_BY": declarer, "TRICKS": tricks, "SCORE": score}
    return element("TRAVELLER_LINE", NS_PAIR_NUMBER=ns, EW_PAIR_NUMBER=ew, **cells, **more)


def usebio_of(*parts, kind="MP_PAIRS", date="03/02/2026", handset=""):
    event = element(f'EVENT EVENT_TYPE="{kind}"', *parts, EVENT_DESCRIPTION="Club pairs", DATE=date)
    root = element("USEBIO", element("CLUB", CLUB_NAME="Riverside"), event, handset)
    return f'<?xml version="1.0"?>\n<!DOCTYPE USEBIO SYSTEM "usebio.dtd">\n{root}'.encode()


def hands_of(board, seed=0):
    """The hands that `usebio` deals on that board."""
    cards = random.Random(f"{seed} {board}").sample(PACK, len(PACK))
    return {seat: Hand(cards[at::4]) for at, seat in enumerate(SEATS)}


def hand_elements(hands):
    found = []
    for seat, hand in hands.items():
        holdings = dict(zip((suit.name for suit in SUITS), str(hand).split("."), strict=True))
        found.append(element("HAND", DIRECTION=seat.name.title(), **holdings))
    return found


def usebio(tables, boards, seed=0, *, kind="MP_PAIRS", hands=True):
    """A Mitchell in which every table plays every board, two boards to a round.

    Pair `tNS` stays at table t, and meets `tEW` on boards 1 and 2.
    """
    chance = random.Random(seed)
    pairs = [_pair(n, side) for side in ("NS", "EW") for n in range(1, tables + 1)]
    numbers = range(1, boards + 1)
    travellers = [_traveller(board, tables, chance) for board in numbers]
    dealt = [element("BOARD", *hand_elements(hands_of(n, seed)), BOARD_NUMBER=n) for n in numbers]
    handset = element("HANDSET", *dealt) if hands else ""
    return usebio_of(element("PARTICIPANTS", *pairs), *travellers, kind=kind, handset=handset)


def _pair(number, side):
    players = [element("PLAYER", PLAYER_NAME=f"Player {number}{seat}") for seat in side]
    return element("PAIR", *players, PAIR_NUMBER=f"{number}{side}", DIRECTION=side)


def _traveller(board, tables, chance):
    lines, moves = [], (board - 1) // 2
    declarer, strain = chance.choice(SEATS), chance.choice(list(Strain))
    for table in range(1, tables + 1):
        contract = Contract(level=chance.randint(2, 4), strain=strain)
        tricks = chance.randint(7, 11)
        score = law77.score_ns(contract, declarer, law02.vulnerability(board), tricks)
        ns, ew = f"{table}NS", f"{(table - 1 - moves) % tables + 1}EW"
        where = {"TABLE_NUMBER": table, "ROUND_NUMBER": moves + 1}
        lines.append(traveller_line(ns, ew, contract, declarer, tricks, score, **where))
    return element("BOARD", *lines, BOARD_NUMBER=board)
