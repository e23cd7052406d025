"""Moving every player one place clockwise, in a table record and in what is expected of it."""

import re

from renonce.adapters import api
from renonce.adapters.wording import reasoning

from support import case_of
from support.deals import turned

SIDES = {"NS": "EW", "EW": "NS", "ns": "ew", "ew": "ns"}
_OF_THE_TABLE = ("irregularities", "choice", "turn", "restrictions", "penalty_cards", "revokes")


def turn_line(line):
    """The same line with every seat moved one place. A suit is never a word's whole, but after
    `suit`, `demand` and `forbid`."""
    words = line.split()
    for place, word in enumerate(words[1:], 1):
        is_suit = words[place - 1] in ("suit", "suit-led") or words[0] in ("lead", "require")
        if re.match("[NESW](:|$)", word) and not is_suit:
            words[place] = turned(word[0]) + word[1:]
        words[place] = SIDES.get(word, words[place])
    return " ".join(words)


def turn_expected(value, key=None):
    if isinstance(value, dict):
        return {name: turn_expected(each, name) for name, each in value.items()}
    if isinstance(value, list):
        return [turn_expected(each) for each in value]
    if value and key == "score_ns":
        return -value
    if value and key in ("seat", "by", "to", "declarer", "turn"):
        return SIDES.get(value) or turned(value)
    return value


def turn_record(lines, turns):
    if any(line.startswith("board") for line in lines):
        lines = [*lines, f"vulnerable {api.rule(*lines[:1], 'contract 1C N')['vulnerable']}"]
        lines[1:] = [lines[-1], *lines[1:-1]]
    for _ in range(turns):
        lines = [turn_line(line) for line in lines]
    return lines


def from_every_seat(*lines):
    """Return the ruling, having checked that it has its words and is the same whoever declares."""
    ruled = api.rule(*lines)
    assert all(map(reasoning.in_brief, case_of(*lines).assessment.verdicts))
    expected = {key: ruled[key] for key in _OF_THE_TABLE}
    for _ in range(3):
        lines, expected = [turn_line(line) for line in lines], turn_expected(expected)
        found = api.rule(*lines)
        assert {key: found[key] for key in _OF_THE_TABLE} == expected
    return ruled
