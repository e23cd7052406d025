"""The table records in cases/, from all four seats."""

import json
import re

import pytest

from renonce.adapters import api

from support import CASES
from support.deals import turned

FILES = sorted(CASES.glob("*/*.txt"))
SIDES = {"NS": "EW", "EW": "NS", "ns": "ew", "ew": "ns"}


def turn_line(line):
    """The same line with every seat moved one place. A suit is never a word's whole, but after
    `suit`, `demand` and `forbid`."""
    words = line.split()
    for place, word in enumerate(words[1:], 1):
        is_suit = words[place - 1] == "suit" or words[0] in ("lead", "require")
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


def matches(expected, found, key=None):
    if key == "clauses":
        cites_64a = any(clause.startswith("64A") for clause in expected)
        cites_64b = any(clause.startswith("64B") for clause in expected)
        barred = ("64A", "64B") if cites_64a else ("64A",) if cites_64b else ()
        others = set(found) - set(expected)
        return set(expected) <= set(found) and not any(c.startswith(barred) for c in others)
    if key == "notes":
        return all(any(matches(note, each) for each in found) for note in expected)
    if isinstance(expected, dict) and found is not None:
        return all(matches(value, found[name], name) for name, value in expected.items())
    if isinstance(expected, list):
        return len(expected) == len(found) and all(map(matches, expected, found))
    return expected == found


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_case_gives_its_expected_values(path, turns):
    lines, checked = [], 0
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("#>"):
            expected = json.loads(line[2:])
            for _ in range(turns):
                expected = turn_expected(expected)
            found = api.rule(*turn_record(lines, turns))
            assert matches(expected, found), f"{expected}\n{found}"
            checked += 1
        elif line.startswith("#!"):
            message, _, refused = line[2:].partition("|")
            with pytest.raises(
                api.Refused, match=re.escape(message.strip()) if not turns else None
            ):
                api.rule(*turn_record([*lines, refused], turns))
            checked += 1
        elif line.strip() and not line.startswith("#"):
            lines.append(line)
    assert checked


def turn_record(lines, turns):
    if any(line.startswith("board") for line in lines):
        lines = [*lines, f"vulnerable {api.rule(*lines[:1], 'contract 1C N')['vulnerable']}"]
        lines[1:] = [lines[-1], *lines[1:-1]]
    for _ in range(turns):
        lines = [turn_line(line) for line in lines]
    return lines
