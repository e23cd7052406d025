"""A game of well-formed tags is cut in one pass, which must give what line by line does."""

from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st

from renonce.adapters.formats.pbn import games

from support.deals import play_a_deal

GAMES = "".join(play_a_deal(seed).pbn(North="Nora") for seed in range(3)).splitlines(keepends=True)
STRAY = [
    *("\n", " \n", "", "{\n", "}\n", "% a\n", "; a\n", "SA\n", 'a "b"\n', '[Board "1"]'),
    *('[Note "1:a"]\n', '[board "1"]\n', '[Site "a\x0b', 'b"]\n', '[Site "a\\"b"]\n', "[Site\n"),
]


def cut(lines):
    return repr(list(games.blocks(lines)))


@given(st.lists(st.tuples(st.integers(0, len(GAMES)), st.sampled_from(STRAY + GAMES)), max_size=4))
def test_whatever_lines_a_file_has_gained(strays):
    lines = list(GAMES)
    for place, line in strays:
        lines.insert(place, line)
    with patch.object(games._BlockParser, "take_if_plain", return_value=False):
        line_by_line = cut(lines)
    assert cut(lines) == line_by_line


def test_a_plain_game_is_taken_in_one_pass():
    assert games._BlockParser().take_if_plain(1, GAMES[: GAMES.index("\n")])
