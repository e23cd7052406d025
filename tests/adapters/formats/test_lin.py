from urllib.parse import quote

import pytest

from renonce.adapters import api

from support import read, transfers

HANDS = "SAQJT9HK52DA43CA2,S752H863D875CK764,SK83HA74DKQ62C853,"
CARDS = "".join(f"pc|{card}|" for card in ["H8", "H4", "S4", "H2", "CQ", "CA", "C4", "C3"])
BOARD = f"md|3{HANDS}|ah|Board 1|sv|o|mb|p|mb|p|mb|4S!|an|to play|mb|p|mb|p|mb|p|{CARDS}mc|9|"
VIEWER = "https://example.org/tools/handviewer.html?"


@pytest.mark.parametrize(
    "text",
    [
        BOARD,
        f"pn|a,b,c,d|st||{BOARD}pg||",
        BOARD.lower().replace("853,|", "853,s46h9tjqd9tjc9tjq|"),
        BOARD.replace("|pc|", "|zz|?|\r\npg||\npc|").replace("HK52", "HK\n52"),
        BOARD.replace("mb|p|mb|p|mb|p|", "mb|ppp|").replace("pc|CQ|", "mc|13|pc|CQ|"),
        f"Saved on Tuesday\n{BOARD}\n".encode("utf-16"),
        f"{VIEWER}bbo=y&lin={quote(BOARD)}",
        VIEWER + "s=saqj109hk52da43ca2&w=s752h863d875ck764&n=sk83ha74dkq62c853&d=n&v=-&b=1"
        "&a=pp4s(to play)ppp&p=h8h4s4{oops}h2cqcac4c3&c=9",
    ],
)
def test_each_way_of_writing_a_deal_gives_the_same_ruling(text):
    (ruled,) = read(text)
    assert (ruled["board"], ruled["contract"], ruled["declarer"]) == (1, "4S", "S")
    assert (transfers(ruled), ruled["after_transfer"]) == ([2], {"tricks": 11, "score_ns": 450})


def test_a_match_gives_each_room_its_names_and_a_missed_auction_its_contract(renonce, tmp_path):
    header = "vg|Cup,Final,I,1,1,Home,0,Away,0|rs|4SS-1,3NSx=|pn|a,b,c,d,e,f,g,h|pg||\n"
    (tmp_path / "m").write_text(f"{header}qx|o1|{BOARD}\nqx|c1,BOARD 1|md|3{HANDS}|pc|H8|nt|hi|")
    opened, closed = renonce("import", tmp_path / "m", "--json").lines
    assert (opened["contract"], closed["contract"], closed["table"]) == ("4S", "3NTX", None)
    assert "Room Closed" in (shown := renonce("show", closed["id"]).out)
    assert "South e" in shown


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("pc|H4|", "", "North is to play"),
        ("pc|H4|", "pc|Z4|", "pc cannot be"),
        ("mb|4S!|", "mb|9S|", "mb cannot be"),
        ("SK83", "SK84X", "not a rank"),
        ("mc|9|", "mc|14|", "mc cannot be"),
    ],
)
def test_a_bad_deal_never_becomes_a_revoke_and_spares_the_rest(old, new, cause):
    good, bad, _ = read("\n".join([BOARD, BOARD.replace(old, new), BOARD]))
    assert (transfers(good), bad["revokes"], bad["source"]["line"]) == ([2], [], 2)
    assert cause in bad["error"]


def test_a_cut_file_and_a_remote_address_say_so(renonce):
    assert "cut off" in read(BOARD[:-1])[0]["error"]
    assert "fetches nothing" in renonce("check", f"{VIEWER}linurl=https://example.org/a.lin").err


@pytest.mark.parametrize(
    ("path", "deals"),
    [("bbo", 30), ("dialects/vugraph.lin", 30), ("dialects/several-deals.lin", 8)],
)
def test_the_corpus_has_no_revoke(corpus, path, deals):
    found = list(api.check(corpus / path))
    assert (len(found), [each for each in found if each["error"] or each["revokes"]]) == (deals, [])
