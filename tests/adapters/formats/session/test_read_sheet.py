import random
import re
from contextlib import suppress

import pytest

from renonce.adapters.errors import CannotOpen, Refused, RenonceError
from renonce.adapters.formats.reading import LARGEST_SCORING_FILE
from renonce.adapters.formats.session import refusals as limits
from renonce.adapters.formats.session.reading import holds_deals, read_sheet
from renonce.domain.laws import law78

from support.damaged_files import mangled
from support.scoring_files import element, usebio, usebio_of


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"7z\xbc\xaf\x27\x1c\0\4", "7z archive"),
        (b"", "is empty"),
        (b"<html></html>", "is not USEBIO"),
        (b"<USEBIO/>", "holds no boards"),
    ],
)
def test_another_kind_of_file_is_refused_by_name(content, said):
    with pytest.raises(CannotOpen, match=rf"club\.bws .*{said}"):
        read_sheet("club.bws", content)


@pytest.mark.parametrize(
    ("head", "piece", "times", "said"),
    [
        (b"", b"\0", LARGEST_SCORING_FILE + 1, "50 MB"),
        (b"<USEBIO>", b"<TRAVELLER_LINE/>", limits.MOST_LINES + 1, "lines of results"),
        (b"<USEBIO>", b'<a b=""/>', limits.MOST_XML_PARTS // 2, "elements and attributes"),
        (b"<USEBIO>", b"<a>", limits.DEEPEST_XML, "nested"),
        (b'[Board "1"]', b"\r", limits.MOST_TEXT_LINES + 1, "2000000 lines"),
        (b"vg|Cup,,I,1,2|rs|", b"P,|rs|P," + b"," * 2 * limits.MOST_BOARDS + b"|", 1, "boards"),
    ],
    ids=["bytes", "results", "elements", "depth", "lines", "listed"],
)
def test_each_limit_is_kept(head, piece, times, said):
    with pytest.raises(Refused, match=said) as caught:
        read_sheet("club", head + piece * times)
    assert caught.value.code == "too-large"


def test_a_file_holds_only_so_many_boards():
    boards = [element("BOARD", BOARD_NUMBER=n + 1) for n in range(limits.MOST_BOARDS + 1)]
    with pytest.raises(Refused, match="1000 boards"):
        read_sheet("club.xml", usebio_of(*boards))


def test_the_files_of_one_load_share_the_limit(renonce, tmp_path):
    (tmp_path / "half.xml").write_bytes(usebio(1, 1).ljust(LARGEST_SCORING_FILE // 2 + 1))
    ran = renonce("session", "load", "new", *[tmp_path / "half.xml"] * 2)
    assert (ran.code, ran.err) == (1, "half.xml: One load takes at most 50 MB of files.\n")


def test_a_wildcard_that_the_shell_left_alone_is_expanded(renonce, tmp_path):
    (tmp_path / "club.xml").write_bytes(usebio(2, 2))
    assert renonce("session", "load", "new", tmp_path / "*.xml", "--json").json["results"] == 4


def test_only_pbn_and_lin_may_hold_play():
    assert holds_deals("club", b'[Board "1"]')
    assert not holds_deals("club", usebio(1, 1))


def test_a_damaged_file_is_read_or_refused():
    tokens, read = re.findall(r"\w+|\W", usebio(2, 2).decode()), 0
    for seed in range(150):
        chance, changed = random.Random(seed), list(tokens)
        changed[chance.randrange(len(tokens))] = chance.choice(["", "0", "99999", *tokens[::9]])
        for content in ("".join(changed).encode(), mangled(seed, seed % 2)):
            with suppress(RenonceError):
                read += bool(read_sheet("club", content).boards)
    assert 0 < read < 300


@pytest.mark.parametrize(
    ("name", "boards", "lines", "entries"),
    [
        ("usebio-mitchell.xml", 21, 126, 13),
        ("usebio-howell.xml", 27, 161, 12),
        ("usebio-cross-imps.xml", 27, 108, 9),
        ("usebio-butler.xml", 35, 140, 8),
        ("usebio-no-hands.xml", 26, 338, 26),
        ("ffb-national-final.pbn", 30, 660, 44),
        ("bridgemate-2005.bws", 24, 288, 24),
        ("bridgewebs-club.pbn", 26, 260, 21),
        ("academy-club.pbn", 24, 192, 16),
        ("dutch-final.pbn", 20, 1220, 0),
        ("dutch-hand-record.pbn", 24, 0, 0),
        ("../dialects/vugraph.lin", 15, 30, 2),
    ],
)
def test_real_files_load_whole(corpus, name, boards, lines, entries):
    sheet = read_sheet(name, (corpus / "sessions" / name).read_bytes())
    assert (len(sheet.boards), len(sheet.lines), len(sheet.entries)) == (boards, lines, entries)


def test_a_real_match_has_the_imps_that_were_filed(corpus):
    sheet = read_sheet("match", (corpus / "european-teams-1999" / "A1A10505.PBN").read_bytes())
    scores = {(line.board, line.room): [(100, line.score_ns)] for line in sheet.lines}
    swings = [law78.imps(scores[n, "open"], [scores[n, "closed"]]) for n in range(1, 21)]
    assert (sum(n for n in swings if n > 0), sum(n for n in swings if n < 0)) == (41, -65)
