"""Sample files, damaged at random."""

import random
import re

from support import CASES
from support.deals import play_a_deal

_PIECES = [
    *'[]{}"\\|,;%*+-^#?:. \n\0é♠²٣',
    *(
        "^R",
        "^L",
        "##",
        "\n\n",
        "10",
        "99999999999",
        "md|",
        "qx|c1|",
        "vg|,,,1|",
        "mc|",
        "pc|",
        "mb|",
    ),
    *('[Play "N"]', '[Deal "N:- - - -"]', '[Auction "E"]\n1C AP\n', '[ScoreTable "Score_NS"]\n'),
    *("\nrevoke ?\n", "\nrefuse\n", "\nwon 3\n", "\nnotation fr\n", "\nagree\n", "\nboard ?\n"),
]
_TABLES = [path.read_text(encoding="utf-8") for path in sorted(CASES.glob("*/*.txt"))]


def lin_of(played):
    hands = ",".join(
        "".join(suit + "".join(c[1] for c in played.hands[seat] if c[0] == suit) for suit in "SHDC")
        for seat in "SWNE"
    )
    cards = "".join(f"pc|{card}|" for trick in played.tricks for _, card in trick)
    calls = f"mb|{played.level}{played.strain[0]}|mb|p|mb|p|mb|p|"
    return f"md|{'SWNE'.index(played.declarer) + 1}{hands}|ah|Board {played.board}|{calls}{cards}\n"


def with_bytes_changed(content, seed):
    chance, changed = random.Random(seed), bytearray(content)
    for _ in range(chance.choice([1, 1, 2, 5])):
        changed[chance.randrange(len(changed))] = chance.choice([0, 255, chance.randrange(256)])
    return bytes(changed)


def mangled(seed, kind=None):
    """Return a damaged PBN file (kind 0), LIN file (1) or table record (2)."""
    chance = random.Random(seed)
    played = play_a_deal(seed, 0.02, chance.choice([13, 13, 3]))
    text = [played.pbn(), lin_of(played), chance.choice(_TABLES)][
        seed % 3 if kind is None else kind
    ]
    tokens = re.findall(r"\w+|\W", text * chance.choice([1, 1, 2]))
    for _ in range(chance.randint(1, 4)):
        at, span = chance.randrange(len(tokens) + 1), chance.choice([0, 1, 1, 1, 6, 40])
        other = chance.randrange(len(tokens) + 1)
        tokens[at : at + span] = chance.choice(
            [[], [chance.choice(_PIECES)], tokens[other : other + span]]
        )
    return "".join(tokens).encode(chance.choice(["utf-8", "utf-8", "utf-16", "latin-1"]), "replace")
