import pytest

from renonce.adapters import api
from renonce.adapters.formats.pbn import reader

from support import HANDS, notes, read, transfers

HEAD = f'[Board "1"]\n[Deal "{HANDS}"]\n[Declarer "S"]\n[Contract "4S"]\n'
# West leads and East ruffs; East then leads, though his column stays the third.
PLAY = '[Play "W"]\nH8 H4 S4 H2\nC4 C3 CQ CA\n*\n'
GAME = f'{HEAD}[Result "9"]\n{PLAY}'


def one(text):
    (ruled,) = read(text)
    return ruled


def test_columns_are_seats_and_the_result_is_taken_as_before_any_transfer():
    ruled = one(GAME)
    assert (transfers(ruled), ruled["after_transfer"]) == ([2], {"tricks": 11, "score_ns": 450})
    assert "before any transfer" in notes(ruled, "assumed")


@pytest.mark.parametrize(
    "variant",
    [
        GAME.replace("S4 H2", "^R S4 H2"),
        GAME.replace("H8 H4 S4 H2", "h8!? =1= H4$12\n^Rs4 {ruffed\n\nhigh} H2 ; a comment"),
        GAME.replace("]\n[", "] ["),
        GAME.replace('[Contract "4S"]', '[\n  Contract\n"4s"  ]'),
        GAME.replace('"9"', '"EW 4"'),
        GAME.replace('"9"', '"-1"'),
        GAME.replace('"9"', '"NS 9 EW 4"'),
        GAME.replace("K83.A74.KQ62.853", "S38K.H47a.D26QK.C358").replace("QJT9", "QJ109"),
        GAME.replace('[Result "9"]', '[Result "9"]\n[Result "9"]'),
        GAME.replace(" 752.863.875.K764", " -"),
        GAME.replace("*\n", "- - - -\n*\n"),
        GAME.rstrip(),
        f"% PBN 2.1\n; Some words [1] about it.\n\n{{ alone }}\n{GAME}",
        GAME.replace("\n", "\r\n").encode("utf-16"),
        GAME.replace("\n", "\r").encode("utf-8-sig"),
        f'[Site "Orléans"]\n{GAME}'.encode("latin-1"),
    ],
)
def test_other_ways_of_writing_a_game_give_the_same_ruling(variant):
    ruled = one(variant)
    assert (ruled["revokes"], ruled["table"]) == (one(GAME)["revokes"], one(GAME)["table"])
    assert not notes(ruled, "repaired")


@pytest.mark.parametrize(
    ("variant", "mended"),
    [
        (GAME.replace("C4 C3 CQ CA", "CQ CA C4 C3"), "its holder"),
        (GAME.replace('[Contract "4S"]', '[Auction "N"]\nPass Pass 4S AP'), "from the auction"),
        (GAME.replace('[Declarer "S"]', '{ never closed\n[Declarer "S"]'), "never closed"),
        (GAME.replace('[Declarer "S"]', '[Declarer "?"]'), "leader's right"),
        (GAME.replace("CQ CA", "CQ ^R CA"), "the card was legal"),
        (GAME.replace('[Result "9"]', '[Result "9"]\n[Result "3"]'), "line 6 was not read"),
        (f"Some words [1] about it.\n\n{GAME}", "not read (line 1)"),
        (f"{GAME}D2 D4 D7 DK\n", "not read (line 10)"),
        (f"{GAME}\nThat is all.\n", "not read (line 11)"),
        (GAME.replace("H2\n", "H2\n\n"), "blank line, and was read as one (line 9)"),
        (GAME.replace("H2\n", "H2 { never closed\n"), "never closed"),
        (GAME.replace("[Play", "Play"), "as if it had them (line 6)"),
        (GAME.replace('"4S"', "“4S”"), "as if it had them (line 4)"),
        (f'[Vulnerability "All"]\n{GAME}', "unknown tag"),
    ],
)
def test_what_has_one_reading_is_mended_and_said(variant, mended):
    ruled = one(variant)
    assert transfers(ruled) == [2]
    assert mended in notes(ruled, "repaired")


def test_an_unclosed_comment_does_not_swallow_the_games_after_it():
    assert len(read("\n".join([GAME + "{ never closed\n", GAME, "{ closed }\n" + GAME]))) == 3


def test_games_need_no_blank_line_between_them():
    assert [each["board"] for each in read(GAME + GAME.replace('"1"', '"2"'))] == [1, 2]


def test_a_header_holds_until_another_event_is_named():
    text = f'[Event "A"]\n[Date "2026.03.14"]\n\n{GAME}\n{GAME}\n[Event "B"]\n{GAME}'
    noted = [game().commands[0] for game in reader.read(text.splitlines(keepends=True))]
    assert [(each.event, each.date) for each in noted] == [("A", "2026.03.14")] * 2 + [("B", None)]


def test_a_declarer_marked_as_swapped_is_not_at_odds_with_the_auction():
    ruled = one(GAME.replace('[Declarer "S"]', '[Declarer "^S"]\n[Auction "N"]\n4S AP'))
    assert (ruled["declarer"], transfers(ruled)) == ("S", [2])
    assert "auction" not in notes(ruled, "assumed")


@pytest.mark.parametrize(
    ("calls", "found"),
    [
        ("1D 1H 4S AP", []),
        ("1D ^I 1C 4S AP", [("E", "27A1")]),
        ("1D 1D 4S AP", [("E", "27A1")]),
        ("2D ^I1H 1S Pass 4S AP", [("E", "27A1")]),
        ("^S ^S 4S AP", [("S", "29A")]),
        ("1D ^S ^I 1C ^S ^S ^I 1C 4S AP", [("S", "29A"), ("E", "29A")]),
    ],
)
def test_an_irregular_call_that_stood_was_accepted_and_needs_no_ruling(calls, found):
    ruled = one(f'{HEAD}[Result "10"]\n[Auction "N"]\n{calls}\n')
    assert [(each["seat"], *each["clauses"]) for each in ruled["irregularities"]] == found
    assert (ruled["state"], ruled["choice"]) == (None, None)


def test_a_second_table_may_leave_out_the_board():
    _, second = read(GAME + "\n" + GAME.split("\n", 2)[2])
    assert (second["board"], transfers(second)) == (1, [2])
    assert "game before" in notes(second, "repaired")


def test_tags_are_inherited_along_a_chain():
    games = [GAME.replace('"1"', value) for value in ('"7"', '"#"', '"#"', '"##9"')]
    games.append(GAME.replace('[Board "1"]\n', ""))
    assert [each["board"] for each in read("\n".join(games))] == [7, 7, 7, 9, 9]


@pytest.mark.parametrize("result", ["^11", "13", "?"])
def test_a_result_that_is_not_the_tables_leaves_it_unknown(result):
    ruled = one(GAME.replace('"9"', f'"{result}"'))
    assert (ruled["table"], ruled["after_transfer"], ruled["error"]) == (None, None, None)
    assert "tricks at the table" in notes(ruled, "missing")


def test_a_plus_means_that_play_goes_on():
    assert one(f'{HEAD}[Result "0"]\n[Play "W"]\nH8 H4 S4 +\n')["revokes"][0]["status"] == "open"


def test_a_mark_establishes_its_revoke():
    statuses = [
        one(f'{HEAD}[Play "W"]\nH8 H4 {card} -\n*')["revokes"][0]["status"]
        for card in ("S4", "^R S4")
    ]
    assert statuses == ["open", "established"]


@pytest.mark.parametrize(
    ("rows", "seat"),
    [
        ("H8 HA H9 H2\nS2 S3 ^L S4 SA", "E"),
        ("H8 HA H9 H2\nS2 S3 S4 ^L SA", "S"),
        ("H8 H4 ^L H9 HK", "E"),
    ],
)
def test_a_marked_lead_out_of_turn_is_no_revoke_and_asks_nothing_of_the_director(rows, seat):
    ruled = one(f'{HEAD}[Result "10"]\n[Play "W"]\n{rows}\n*')
    found = [(each["kind"], each["seat"]) for each in ruled["irregularities"]]
    assert (found, ruled["revokes"]) == ([("lead-out-of-turn", seat)], [])
    assert (ruled["state"], ruled["choice"], notes(ruled, "missing")) == ("final", None, "")


def test_check_shows_and_counts_a_lead_out_of_turn_among_lawful_deals(renonce, tmp_path):
    games = (
        f'{HEAD}[Play "W"]\nH8 HA H9 H2\n{row}\n*\n' for row in ("S2 S3 ^L S4 SA", "S2 S3 S4 SA")
    )
    (tmp_path / "two.pbn").write_text("\n".join(games), encoding="utf-8")
    out = renonce("check", tmp_path / "two.pbn").out
    assert "Lead out of turn (East, ♠4, trick 2)." in out
    assert "2 deals read, 0 with a revoke, 1 with another irregularity" in out


def test_the_corpus_has_no_irregularity_but_the_one_that_it_marks(corpus):
    folders = (corpus / name for name in ("european-teams-1999", "bbo", "dialects"))
    found = [
        each["source"] for folder in folders for each in api.check(folder) if each["irregularities"]
    ]
    assert [(each["file"][-19:], each["line"]) for each in found] == [("conformance-1.0.pbn", 106)]


def test_a_gap_that_hides_the_winner_never_becomes_a_revoke():
    ruled = one(f'{HEAD}[Play "W"]\nH8 H4 H9 -\nC4 C3 CQ D3\n*')
    assert ruled["revokes"] == []
    assert "not examined" in notes(ruled, "repaired")


def test_a_gap_that_does_not_hide_the_winner_is_read_past():
    assert one(f'{HEAD}[Play "W"]\nH8 HA - H2\nC4 C3 CQ D3\n*')["revokes"][0]["seat"] == "S"


def test_an_ending_may_give_only_a_strain():
    ruled = one(
        '[Deal "N:A.2.. K.3.. Q.4.. J.5.."][Declarer "S"][Contract "S"][Play "N"]\nSA H3 SQ SJ\n*'
    )
    assert (ruled["revokes"][0]["trick"], ruled["contract"]) == (12, "S")


@pytest.mark.parametrize(
    "game", ['[Contract "Pass"]', f'[Deal "{HANDS}"][Contract "?"][Result ""]']
)
def test_a_passed_out_board_or_a_bare_hand_record_is_no_error(game):
    assert (one(game)["error"], one(game)["contract"]) == (None, None)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("K83.", "K8.", 2, "12, 13, 13 and 13 cards"),
        ("K83.", "K84.", 2, "♠4 is dealt twice"),
        ('"4S"', '"9Z"', 4, "Contract cannot be “9Z”"),
        ('"4S"]', '"4S]', 4, "not complete"),
        ("CQ CA", "CQ ZZ", 8, "“ZZ”"),
        ("CQ CA", "CQ CK", 8, "South does not hold ♣K"),
        ("CQ CA\n*", "CQ", 8, "cut off"),
    ],
)
def test_a_bad_deal_names_its_line_and_spares_the_rest(old, new, line, cause):
    bad, good = read(GAME.replace(old, new) + "\n" + GAME, "a.pbn")
    assert bad["error"].startswith(f"a.pbn, line {line}: ")
    assert cause in bad["error"]
    assert (bad["revokes"], transfers(good)) == ([], [2])


def test_three_players_revoking_is_flagged_as_a_likely_recording_error():
    misread = one(f'{HEAD}[Play "W"]\nH8 H4 H9 HK\nC4 C3 CQ SA\n*')
    assert "recording error" in notes(misread, "assumed")
    assert "recording error" not in notes(one(GAME), "assumed")


SEVEN = [
    ("A1A10505.PBN", 5, "2S", "W", 11, "N"),
    ("A1A10505.PBN", 15, "3NT", "S", 8, "S"),
    ("A1A10606.PBN", 10, "2H", "S", 10, "W"),
    ("A1A10909.PBN", 10, "3NT", "W", 4, "S"),
    ("A1A11414.PBN", 3, "3C", "W", 3, "E"),
    ("A1A12828.PBN", 7, "3NT", "N", 9, "W"),
    ("A1A13737.PBN", 7, "5D", "W", 5, "S"),
]


@pytest.mark.parametrize("mark", [b"^R", b""])
def test_a_championship_has_its_seven_revokes_marked_or_not(corpus, mark):
    paths = sorted((corpus / "european-teams-1999").iterdir())
    deals = [
        each for path in paths for each in read(path.read_bytes().replace(b"^R", mark), path.name)
    ]
    assert (len(deals), [each for each in deals if each["error"]]) == (1160, [])
    assert [
        (d["source"]["file"], d["board"], d["contract"], d["declarer"], r["trick"], r["seat"])
        for d in deals
        for r in d["revokes"]
    ] == SEVEN


def test_a_match_with_a_flat_board_imports_whole(corpus, log):
    stored = log.import_files(corpus / "european-teams-1999" / "A1A13434.PBN")
    assert len({each["id"] for each in stored} - {None}) == 40


def test_the_dialects_of_the_corpus_read_without_error(corpus):
    found = {path.name: list(api.check(path)) for path in (corpus / "dialects").glob("*.pbn")}
    assert not [each["error"] for deals in found.values() for each in deals if each["error"]]
    assert len(found["rotated-rows.pbn"]) == 120
    revokes = {
        name: [n for n, d in enumerate(deals, 1) if d["revokes"]] for name, deals in found.items()
    }
    assert {name: games for name, games in revokes.items() if games} == {"conformance-1.0.pbn": [3]}


@pytest.mark.parametrize(("written", "tricks"), [("+1", 11), ("=", 10), ("-10", 0), ("1", 1)])
def test_a_result_may_be_counted_from_the_contract(written, tricks):
    assert one(f'{HEAD}[Result "{written}"]\n')["table"]["tricks"] == tricks


@pytest.mark.parametrize("written", ["+4", "-11"])
def test_a_result_beyond_the_thirteen_tricks_is_refused(written):
    assert written in one(f'{HEAD}[Result "{written}"]\n')["error"]
