"""Files as people leave them: each is read rightly, or says what is wrong."""

import json
import random
import re
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given

from renonce.adapters import api

from support import ROOT, notes, read
from support.damaged_files import lin_of
from support.deals import play_a_deal, seeds

FILES = sorted(Path(__file__).with_name("cases").glob("*.pbn"))


def holds(expected, found, key=None):
    if key == "notes":
        return all(any(holds(note, each) for each in found) for note in expected)
    if isinstance(expected, dict):
        return all(holds(value, found[name], name) for name, value in expected.items())
    if isinstance(expected, list):
        return len(expected) == len(found) and all(map(holds, expected, found))
    return expected == found


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_case_gives_its_expected_values(path):
    expected = json.loads(re.search("^%>(.*)", path.read_text(), re.M)[1])
    found = read(path.read_bytes())
    assert [each["error"] for each in found] == [None] * len(expected)
    assert holds(expected, found)


def two_deals(seed, form):
    """Play stops early, and the board belies the vulnerability, so that every line counts."""
    texts = []
    for played in (play_a_deal(seed, 0.1), play_a_deal(seed + 1, 0.1)):
        played.board, played.tricks = 1, played.tricks[:8]
        lin = lin_of(played).replace("|ah|", "|sv|b|ah|").replace("|pc|", "|pg||\npc|", 9)
        pbn = played.pbn(Vulnerable="All")
        texts.append(pbn if form == "pbn" else f"{lin}mc|{played.result}|\n")
    return "".join(texts)


def damaged(text, chance):
    signs = [found.start() for found in re.finditer(r'[\[\]"|\n ]', text)]
    at = chance.choice(signs)
    lines = text.splitlines(keepends=True)
    row = chance.randrange(len(lines))
    added = chance.choice(["\n", "Thanks to all\n", "*\n", "{\n", '[Note "1:ruff"]\n', "nt|hi\n"])
    return chance.choice(
        [
            text[:at] + text[at + 1 :],
            text[:at] + text[at] + text[at:],
            text[:at] + chance.choice(["\n", "\n\n", " "]) + text[at:],
            "".join([*lines[:row], added, *lines[row:]]),
            text.replace(text[at], chance.choice(["", text[at] * 2])),
        ]
    )


def figures(found):
    return [(each["revokes"], each["table"], each["after_transfer"]) for each in found]


@pytest.mark.parametrize("form", ["pbn", "lin"])
@given(seed=seeds)
def test_damage_to_the_layout_never_changes_a_ruling_in_silence(form, seed):
    text = two_deals(seed, form)
    clean = read(text)
    assert not any(each["error"] or notes(each, "repaired") for each in clean)
    with suppress(api.CannotOpen):
        found = read(damaged(text, random.Random(seed)))
        said = any(each["error"] or notes(each, "repaired") for each in found)
        assert said or figures(found) == figures(clean)


@given(seed=seeds)
def test_blank_lines_anywhere_change_no_ruling(seed):
    text, chance = two_deals(seed, "pbn"), random.Random(seed)
    spaced = "".join(line + "\n" * chance.randint(1, 2) for line in text.splitlines())
    assert figures(read(spaced)) == figures(read(text))


def test_a_lin_tag_before_the_hands_belongs_to_the_deal_that_follows():
    played = play_a_deal(1)
    played.board = 1
    found = read(f"{lin_of(played)}sv|b|{lin_of(played)}")
    assert [each["vulnerable"] for each in found] == ["none", "all"]


def test_a_game_that_the_first_release_misread_is_reported_rather_than_doubled(renonce, tmp_path):
    release = ROOT / "tests" / "golden" / "release-0.1.0"
    log = ("--db", shutil.copy(release / "sqlite" / "log.db", tmp_path / "old.db"))
    text = (release / "imported" / "match.pbn").read_bytes()
    (tmp_path / "match.pbn").write_bytes(text.replace(b'[Result "7"]', b"[Result 8]", 1))
    ran = renonce("import", tmp_path / "match.pbn", *log)
    assert (ran.code, "0 stored" in ran.out, "read it otherwise" in ran.err) == (1, True, True)
