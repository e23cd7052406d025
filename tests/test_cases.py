"""The table records in cases/, from all four seats."""

import json
import re

import pytest

from renonce.adapters import api

from support import CASES
from support.seats import turn_expected, turn_record

FILES = sorted(CASES.glob("*/*.txt"))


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
