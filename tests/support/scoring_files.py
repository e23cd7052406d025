"""Scoring programs' files, made up from a seed."""

import random
from bisect import bisect_left, bisect_right
from collections import Counter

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


def usebio(tables, boards, seed=0, *, kind="MP_PAIRS", hands=True, ranked=False):
    """A Mitchell in which every table plays every board, two boards to a round.

    Pair `tNS` stays at table t, and meets `tEW` on boards 1 and 2. A `ranked` file also has
    each line's matchpoints, and a ranking in each direction.
    """
    chance = random.Random(seed)
    numbers = range(1, boards + 1)
    earned = Counter() if ranked else None
    travellers = [_traveller(board, tables, chance, earned) for board in numbers]
    pairs = []
    for side in ("NS", "EW"):
        totals = [earned[f"{n}{side}"] if ranked else 0 for n in range(1, tables + 1)]
        in_order = sorted(totals, reverse=True)
        for number, total in enumerate(totals, 1):
            figures = {"TOTAL_SCORE": total, "PLACE": in_order.index(total) + 1}
            figures["PERCENTAGE"] = f"{50 * total / boards / max(1, tables - 1):.2f}"
            pairs.append(_pair(number, side, **figures if ranked else {}))
    dealt = [element("BOARD", *hand_elements(hands_of(n, seed)), BOARD_NUMBER=n) for n in numbers]
    handset = element("HANDSET", *dealt) if hands else ""
    winners = "<WINNER_TYPE>2</WINNER_TYPE>" if ranked else ""
    return usebio_of(
        winners, element("PARTICIPANTS", *pairs), *travellers, kind=kind, handset=handset
    )


def _pair(number, side, **figures):
    players = [element("PLAYER", PLAYER_NAME=f"Player {number}{seat}") for seat in side]
    return element("PAIR", *players, PAIR_NUMBER=f"{number}{side}", DIRECTION=side, **figures)


def _traveller(board, tables, chance, earned):
    results, moves = [], (board - 1) // 2
    declarer, strain = chance.choice(SEATS), chance.choice(list(Strain))
    for table in range(1, tables + 1):
        contract = Contract(level=chance.randint(2, 4), strain=strain)
        tricks = chance.randint(7, 11)
        score = law77.score_ns(contract, declarer, law02.vulnerability(board), tricks)
        ns, ew = f"{table}NS", f"{(table - 1 - moves) % tables + 1}EW"
        results.append((ns, ew, contract, declarer, tricks, score))
    lines, scores = [], sorted(each[-1] for each in results)
    for table, (ns, ew, *result) in enumerate(results, 1):
        cells = {"TABLE_NUMBER": table, "ROUND_NUMBER": moves + 1}
        if earned is not None:
            won = bisect_left(scores, result[-1]) + bisect_right(scores, result[-1]) - 1
            cells |= {"NS_MATCH_POINTS": won, "EW_MATCH_POINTS": 2 * (tables - 1) - won}
            earned.update({ns: won, ew: cells["EW_MATCH_POINTS"]})
        lines.append(traveller_line(ns, ew, *result, **cells))
    return element("BOARD", *lines, BOARD_NUMBER=board)
