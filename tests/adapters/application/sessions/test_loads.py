"""The file loaded last counts, and a load can be taken back."""

from datetime import UTC, datetime, timedelta

import pytest

from support import HANDS
from support.calls import Keyboard
from support.pbn_session import BOARD_ONE, BOARD_TWO, OTHER_HANDS, pbn
from support.scoring_files import element, traveller_line, usebio_of
from support.usebio_session import club_file

NAME = "Tuesday pairs"
REVOKE = ("board 1", "table 3", "revoke E trick 3 won-by E later 2", "result 9")
NO_HANDS = (None, None)
RIGHT = pbn(hands=NO_HANDS)
WRONG = (
    pbn(
        ("1 1 1 11 2H N 8", "2 2 2 13 2H N 9", "3 3 3 12 2H N 7", "4 1 4 14 2H N 6"),
        ("1 1 1 11 1C S 7", "2 2 2 13 1C S 8", "3 3 3 12 1C S 9"),
    )
    .replace(b"Tuesday pairs", b'Monday pairs"]\n[Site "Other club"]\n[Scoring "IMP')
    .replace(b"Ada Ames", b"Zed Zorn")
)


def made(tricks, table=3):
    """Return the right file, with another result at one table on board 1."""
    one = list(BOARD_ONE)
    one[table - 1] = f"{one[table - 1].rpartition(' ')[0]} {tricks}"
    return pbn(one, hands=NO_HANDS)


class Director:
    def __init__(self, log, session=None):
        self.log, self.session = log, session

    def loading(self, *contents):
        paths = [self.log.folder / f"file-{n}.pbn" for n in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content)
        return "session", "load", self.session or "new", *paths

    def load(self, *contents, yes=False):
        shown = self.log.one(*self.loading(*contents), *["--yes"] * yes)
        self.session = shown["id"]
        return shown

    def asked(self, content):
        """Return the question that a load is refused with, having checked that nothing changed."""
        before = self("history")
        told = self.log.refused(*self.loading(content))
        assert "--yes" in told
        assert self("history") == before
        return told

    def __call__(self, command, *more):
        return self.log("session", command, self.session, *more)

    def shown(self):
        return self("show")[0]

    def ruled(self):
        deal = self.log.one("record", "new", "--session", self.session, *REVOKE)["id"]
        self.log("decide", deal, "--no-damage")
        return deal

    def record(self, deal):
        self.log("export", "--format", "table", deal, "-o", path := self.log.folder / f"{deal}.txt")
        return path.read_text()

    def to_key(self):
        return [
            (each["keyed"]["score_ns"], [share["score_ns"] for share in each["ruling"]["ns"]])
            for each in self.shown()["to_key"]
        ]

    def board_one(self):
        rows = self.log("sql", "SELECT tricks FROM results WHERE board = 1 ORDER BY table_name")
        return [each["tricks"] for each in rows]

    def everything(self):
        """Return all that can be seen of the session and its deals, apart from their histories."""
        shown = self.shown()
        deals = [self.log.one("show", each) for each in shown["incidents"]]
        told = self.log.run("session", "standings", self.session)[1]
        return shown | {"last_load": None}, told, [each | {"version": None} for each in deals]


@pytest.fixture
def club(office):
    director = Director(office("Claire"))
    director.load(RIGHT)
    return director


@pytest.fixture
def phone(office, club):
    club.log.send(log := office("Paul"))
    return Director(log, club.session)


def counts(shown):
    return tuple(shown["last_load"][each] for each in ("added", "changed", "removed", "lacks"))


@pytest.mark.parametrize("mend", ["load", "unload"])
@pytest.mark.parametrize("date", [b"2026.03.17", b"2026.03.10"])
def test_nothing_remains_of_a_wrong_file(club, mend, date):
    deal = club.ruled()
    before, wrong = club.everything(), WRONG.replace(b"2026.03.17", date)
    assert "1 new, 6 changed, 0 removed" in club.asked(wrong)
    shown = club.load(wrong, yes=True)
    assert (shown["name"], shown["scoring"]) == ("Monday pairs", "cross-imps")
    assert club.log.one("show", deal)["state"] == "stale"
    club.load(RIGHT, yes=True) if mend == "load" else club("unload")
    assert club.everything() == before


def test_a_wrong_file_that_came_first_leaves_nothing_either(office):
    wrong_first, right_only = Director(office("Claire")), Director(office("Paul"))
    wrong_first.load(WRONG)
    right_only.load(RIGHT)
    seen = []
    for each in (wrong_first, right_only):
        deal = each.log.one("record", "new", "--session", each.session, *REVOKE)["id"]
        shown, deal = each.load(RIGHT, yes=True), each.log.one("show", deal)
        seen.append(
            [
                [shown[name] for name in ("name", "club", "date", "scoring", "results", "entries")],
                [deal[name] for name in ("details", "contract", "others", "after_transfer")],
                each("standings"),
                "K83" in each.record(deal["id"]),
            ]
        )
    assert seen[0] == seen[1]


def test_a_file_counts_again_after_a_later_one_but_not_twice_running(club):
    assert counts(club.load(made(11))) == (0, 1, 0, 0)
    assert counts(club.load(RIGHT)) == (0, 1, 0, 0)
    assert club.board_one() == [10, 11, 9]
    history = club("history")
    club.load(RIGHT)
    assert club("history") == history


def test_the_same_files_in_one_load_twice_running_store_nothing(club):
    club.load(made(10), made(11))
    history = club("history")
    club.load(made(10), made(11))
    assert (club("history"), club.board_one()) == (history, [10, 11, 11])


def test_each_unload_takes_back_one_whole_load(club):
    club.load(made(10))
    club.load(pbn((), ()), made(11))
    assert club("unload")[0]["last_load"]["files"] == ["file-0.pbn", "file-1.pbn"]
    assert club.board_one() == [10, 11, 10]
    club("unload")
    assert club.board_one() == [10, 11, 9]
    (shown,) = club("unload")
    assert (shown["results"], shown["boards"], shown["name"], shown["date"]) == (0, 0, None, None)
    assert "no load to take back" in club.log.refused("session", "unload", club.session)
    assert club.load(RIGHT)["results"] == 6


def test_what_a_session_was_opened_with_outlasts_every_file(office):
    log = office("Claire")
    opened = log.one("session", "open", "Cup", "--scoring", "matchpoints", "--date", "2026-01-02")
    shown = Director(log, opened["id"]).load(WRONG)
    assert (shown["name"], shown["scoring"], shown["date"]) == ("Cup", "matchpoints", "2026-01-02")


def test_a_result_that_a_whole_file_omits_no_longer_counts(club):
    shown = club.load(pbn(BOARD_ONE[1:]))
    assert (counts(shown), shown["results"]) == ((0, 0, 1, 0), 5)
    assert "table 1, 1 against 11" in " ".join(shown["last_load"]["text"])
    assert club.load(RIGHT)["results"] == 6


FIRST_ROUND = pbn(BOARD_ONE[:1], BOARD_TWO[:1], hands=NO_HANDS)
OTHER_SECTION = (
    b'[Date "2026.03.17"]\n[Board "1"]\n'
    b'[ScoreTable "PairId_NS;PairId_EW;Contract;Declarer;Result"]\n'
    b"21 31 4S S 7\n22 32 4S S 8\n"
)


@pytest.mark.parametrize(
    ("part", "told"),
    [(pbn((), ()), (0, 0, 0, 0)), (FIRST_ROUND, (0, 0, 0, 4)), (OTHER_SECTION, (2, 0, 0, 0))],
    ids=["hand record", "first round", "other section"],
)
def test_a_part_of_the_evening_removes_nothing(club, part, told):
    assert counts(club.load(part)) == told
    assert club.load(part)["results"] == club.load(RIGHT)["results"] == 6 + told[0]


def evening(*boards, first=1, before=""):
    """Return an undated PBN file of these boards. Each is South's contract and a table count."""
    table = '[ScoreTable "PairId_NS;PairId_EW;Contract;Declarer;Result"]\n'
    games = (
        f'[Board "{number}"]\n{table}'
        + "".join(f"{n} {n + 4} {contract} S 9\n" for n in range(first, first + tables))
        for number, (contract, tables) in enumerate(boards, 1)
    )
    return (before + "\n".join(games)).encode()


def test_an_export_made_during_the_last_round_removes_nothing_unasked(club, office):
    assert "1 removed" in club.asked(pbn(BOARD_ONE[:2]))
    no_rounds = Director(office("Paul"))
    no_rounds.load(evening(*[("4S", 4)] * 8))
    assert "2 removed" in no_rounds.asked(evening(*[("4S", 4)] * 7, ("4S", 2)))


def test_other_pairs_with_no_date_are_a_section_only_if_that_is_confirmed(club):
    undated = evening(("4S", 4), first=21)
    assert "none of this session's pairs" in club.asked(undated)
    assert club.load(undated, yes=True)["results"] == 10
    assert club.load(evening(("3S", 1), first=21))["results"] == 10


@pytest.mark.parametrize("order", [list, reversed])
def test_hands_that_do_not_fit_the_contracts_are_asked_about(office, order):
    record = "".join(f'[Board "{n}"]\n[Deal "{HANDS}"]\n\n' for n in range(1, 9)).encode()
    right, wrong = Director(office("Claire")), Director(office("Paul"))
    for each in order([record, evening(*[("4S", 4)] * 7, ("4C", 4))]):
        right.load(each)
    first, second = order([record, evening(*[("4S", 4), ("4C", 4)] * 4)])
    wrong.load(first)
    assert "do not fit the contracts" in wrong.asked(second)


@pytest.mark.parametrize(("ranked", "only_ranked", "results"), [(4, 4, 16), (28, 100, 12)])
def test_a_ranking_shows_whether_a_missing_board_was_cut_off(office, ranked, only_ranked, results):
    ranking = '[TotalScoreTable "PairId;NrBoards"]\n'
    ranking += "".join(f"{n} {ranked}\n" for n in range(1, 9))
    club = Director(office("Claire"))
    club.load(evening(*[("4S", 4)] * 4))
    shown = club.load(evening(*[("4S", 4)] * 3, before=ranking), yes=True)
    assert shown["results"] == results
    assert f"counts {only_ranked} results" in " ".join(shown["last_load"]["text"])


def test_an_earlier_export_does_not_overwrite_a_final_score_unasked(club):
    earlier = FIRST_ROUND.replace(b"4S S 10", b"4S S 8")
    assert all(each in club.asked(earlier) for each in ("+420 becomes", "lacks 4 results"))
    assert counts(club.load(earlier, yes=True)) == (0, 1, 0, 4)


def test_a_file_of_corrections_alone_removes_nothing(club):
    corrections = pbn([f"{each.rpartition(' ')[0]} 7" for each in BOARD_ONE], (), hands=NO_HANDS)
    assert counts(club.load(corrections, yes=True)) == (0, 3, 0, 3)


def test_other_pairs_of_another_club_are_not_taken_for_a_section(club):
    club.load(RIGHT.replace(b"[Date", b'[Site "Ours"]\n[Date').replace(b"4S S 9", b"4S S 8"))
    club.load(b'[Site "Ours"]\n' + OTHER_SECTION)
    strangers = b'[Site "Theirs"]\n' + OTHER_SECTION.replace(b"\n2", b"\n4").replace(b" 3", b" 5")
    assert "2 new, 0 changed, 8 removed" in club.asked(strangers)


def test_going_back_to_a_file_removes_what_came_after_it_if_that_is_confirmed(office):
    club = Director(office("Claire"))
    club.load(FIRST_ROUND)
    club.load(RIGHT)
    assert "4 removed" in club.asked(FIRST_ROUND)
    assert club.load(FIRST_ROUND, yes=True)["results"] == 2


def test_tonights_hand_record_replaces_last_weeks_and_no_result(club):
    tonight, last_week = pbn((), ()), pbn((), (), hands=(OTHER_HANDS, HANDS))
    club.load(last_week)
    deal = club.ruled()
    assert "Other hands: boards 1 and 2" in club.asked(tonight)
    assert club.load(tonight, yes=True)["results"] == 6
    assert "N:K83" in club.record(deal)


def test_the_hand_record_comes_back_with_the_right_file(club):
    club.load(pbn((), ()))
    deal = club.ruled()
    club.load(pbn(hands=(OTHER_HANDS, HANDS), date="2026.03.10"), yes=True)
    club.load(RIGHT, yes=True)
    assert "N:K83" in club.record(deal)


def test_an_erased_name_does_not_come_back_with_its_file(club):
    club.log("forget", "Ada Ames")
    club("unload")
    club.load(RIGHT)
    assert "Ada" not in club.log.run("session", "standings", club.session)[1]


def room(name, *tricks):
    tags = {"Board": 1, "HomeTeam": "Lyon", "VisitTeam": "Nice", "Room": name, "Deal": HANDS}
    tags |= {"Declarer": "S", "Contract": "4S", "Result": 9, "Play": "W"}
    lines = [f'[{name} "{value}"]' for name, value in tags.items()]
    return "\n".join([*lines, *tricks, "*", "", ""]).encode()


MATCH = room("Open", "H8 H4 S4 H2", "C4 C3 CQ CA") + room("Closed", "H8 H4 H9 HK")


@pytest.mark.parametrize(
    "steps", ["import load unload", "load import unload", "load unload import"]
)
def test_a_revoke_that_was_imported_too_outlasts_the_load(office, tmp_path, steps):
    club = Director(office("Claire"))
    (path := tmp_path / "file-0.pbn").write_bytes(MATCH)
    for step in steps.split():
        if step == "import":
            club.log("import", path)
        else:
            act(club, MATCH if step == "load" else None)
    for _ in range(2):
        (row,) = club.log("sql", "SELECT id, session_id FROM deals WHERE revokes = 1")
        assert (row["session_id"], club.shown()["incidents"]) == (None, [])
        assert club.load(MATCH)["incidents"] == [row["id"]]
        club("unload")


def test_a_revoke_that_was_worked_on_stays_when_its_file_goes(office):
    club = Director(office("Claire"))
    (deal,) = club.load(MATCH)["incidents"]
    club.log("decide", deal, "--ns", 11, "--ew", 11, "--law", "82C", "--reason", "Equity")
    assert club("unload")[0]["incidents"] == [deal]
    assert [each["deal"] for each in club.load(MATCH)["to_key"]] == [deal]


def test_the_revokes_in_a_files_cards_go_and_come_with_it(office):
    club = Director(office("Claire"))
    (deal,) = club.load(MATCH)["incidents"]
    assert club.load(RIGHT, yes=True)["incidents"] == []
    assert club("unload")[0]["incidents"] == [deal]
    club("unload")
    own = Director(club.log, club.log.one("session", "open", "League")["id"])
    assert own.load(MATCH)["incidents"] == [deal]
    club.log("void", deal, "--reason", "Misfiled")
    own("unload")
    assert own.load(MATCH)["incidents"] == []


def test_a_file_that_was_taken_back_can_have_a_session_of_its_own(club):
    club.load(WRONG, yes=True)
    club("unload")
    assert Director(club.log).load(WRONG)["id"] != club.session
    assert club.shown()["name"] == NAME


@pytest.mark.parametrize("mend", ["load", "unload"])
@pytest.mark.parametrize("is_the_later", [True, False])
def test_a_wrong_file_does_not_join_a_session_to_the_one_that_it_is_of(office, mend, is_the_later):
    log, last_week = office("Claire"), WRONG.replace(b"2026.03.17", b"2026.03.10")
    tonight, other = Director(log), Director(log)
    for each, file in [(tonight, RIGHT), (other, last_week)][:: -1 if is_the_later else 1]:
        each.load(file)
    before = tonight.everything(), other.everything()
    assert tonight.load(last_week, yes=True)["may_be_the_same"] == [other.session]
    tonight.load(RIGHT, yes=True) if mend == "load" else tonight("unload")
    assert (tonight.everything(), other.everything()) == before


def test_taking_back_a_wrong_file_joins_the_session_that_came_meanwhile(club, office):
    club.load(WRONG, yes=True)
    (phone := Director(office("Paul"))).load(RIGHT)
    deal = phone.ruled()
    club.log("keys", phone.log.key, "My phone")
    phone.log.send(club.log)
    assert club("unload")[0]["incidents"] == [deal]


def test_import_does_not_put_an_old_export_back(office, tmp_path):
    club = Director(office("Claire"))
    club.load(club_file())
    club.load(club_file(11, 450))
    (old := tmp_path / "old.xml").write_bytes(club_file())
    assert club.log("import", old) == [{"file": str(old), "session": club.session, "new": False}]
    assert club.board_one() == [11, 10, 10]


def test_import_leaves_a_file_that_needs_confirming_to_the_director(office, tmp_path):
    def evening(first, boards):
        lines = [traveller_line(n, n + 10, "4S", "S", 10, 420) for n in range(2, 9)]
        tables = [traveller_line(1, 11, "4S", "S", *first), *lines]
        return usebio_of(*(element("BOARD", *tables, BOARD_NUMBER=n) for n in boards))

    club = Director(office("Claire"))
    club.load(evening((10, 420), [1, 3, 6, 8]))
    (earlier := tmp_path / "earlier.xml").write_bytes(evening((11, 450), [1, 3]))
    assert "load it into that session" in club.log.run("import", earlier)[2]
    assert club.board_one() == [10] * 8


@pytest.mark.parametrize(("answer", "name"), [("y", "Monday pairs"), ("n", NAME), ("", NAME)])
def test_a_terminal_asks(club, monkeypatch, answer, name):
    monkeypatch.setattr("sys.stdin", Keyboard(answer))
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    code, _, asked = club.log.run(*club.loading(WRONG))
    assert ("(yes/no)" in asked, code, club.shown()["name"]) == (True, int(name == NAME), name)


# Keying back


@pytest.mark.parametrize("amended", [False, True])
def test_a_ruling_that_was_keyed_and_voided_is_listed_to_key_back(club, amended):
    before, deal = club("standings"), club.ruled()
    club.load(made(11))
    if amended:
        club.log(
            "amend", deal, "--cause", "new-fact", "--ns", 12, "--ew", 12, "--reason", "More damage"
        )
        club.load(made(12))
    club.log("void", deal, "--reason", "No revoke")
    assert club.to_key() == [(480 if amended else 450, [-50])]
    assert "Key back" in club.log.run("session", "show", club.session)[1]
    assert club("standings") == before
    assert club.load(RIGHT)["to_do"] == []


def test_a_voided_ruling_that_was_never_keyed_is_not_listed(club):
    club.log("void", club.ruled(), "--reason", "No revoke")
    assert club.to_key() == []
    club.load(made(11))
    club.log("void", club.ruled(), "--reason", "No revoke")
    club.ruled()
    assert club.to_key() == []


def test_a_score_that_was_filed_before_the_ruling_is_not_keyed_back(office):
    club = Director(office("Claire"))
    club.load(made(11))
    club.log("void", club.ruled(), "--reason", "Wrong table")
    assert club.to_key() == []


@pytest.mark.parametrize(("result", "back"), [(["result 9"], [-50]), ([], [])])
def test_with_no_earlier_file_the_table_result_is_keyed_back_if_known(office, result, back):
    log = office("Claire")
    club = Director(log, log.one("session", "open", NAME)["id"])
    deal = log.one("record", "new", "--session", NAME, "contract 4S S", *REVOKE[:3], *result)["id"]
    log("decide", deal, "--ns", 11, "--ew", 11, "--law", "82C", "--reason", "Equity")
    club.load(made(11))
    log("void", deal, "--reason", "No revoke")
    assert club.to_key() == [(450, back)]
    assert ("not known" in log.run("session", "show", NAME)[1]) == (not back)

    again = log.one("record", "new", "--session", NAME, "contract 4S S", *REVOKE)["id"]
    log("decide", again, "--no-damage")
    log("void", again, "--reason", "Entered twice")
    assert club.to_key() == [(450, back)]


def test_a_ruling_that_was_keyed_at_the_wrong_table_is_keyed_back_there(club):
    deal = club.ruled()
    club.load(made(11))
    club.log("record", deal, "table 1")
    assert club.to_key() == [(420, [450]), (450, [-50])]


# Posting again


def test_posting_again_asks_only_if_it_reopens_a_final_ruling(club):
    deal, long_ago = club.ruled(), (datetime.now(UTC) - timedelta(hours=2)).isoformat()
    club("posted")
    club("posted", "--at", long_ago)
    club("posted", "--at", long_ago, "--minutes", 60)
    assert deal[-8:] in club.log.refused("session", "posted", club.session)
    assert club.log.one("show", deal)["state"] == "final"
    club("posted", "--yes")
    assert club.log.one("show", deal)["state"] == "ruled"


# Two logs


def act(director, step):
    director("unload") if step is None else director.load(step, yes=True)


@pytest.mark.parametrize(
    ("shared", "ours", "theirs", "tricks"),
    [
        ([made(10), made(11)], [None], [None], [10, 11, 10]),
        ([made(11)], [None], [made(11).replace(b"4S S 10", b"4S S 8")], [8, 11, 11]),
        ([made(11)], [None], [OTHER_SECTION], [7, 8, 10, 11, 9]),
        ([], [WRONG, None], [made(12)], [10, 11, 12]),
        ([], [WRONG, RIGHT], [made(12)], [10, 11, 12]),
        ([WRONG], [None], [RIGHT], [10, 11, 9]),
        ([WRONG], [RIGHT], [made(12)], [10, 11, 12]),
        ([], [made(11), None], [made(11)], [10, 11, 11]),
        ([], [made(8, table=1)], [made(12)], [8, 11, 12]),
    ],
    ids=range(9),
)
def test_loads_in_two_logs_that_do_not_compete_give_one_result(
    club, phone, shared, ours, theirs, tricks
):
    for step in shared:
        act(club, step)
    club.log.send(phone.log)
    for director, steps in ((club, ours), (phone, theirs)):
        for step in steps:
            act(director, step)
    club.log.exchange(phone.log)
    assert club.board_one() == phone.board_one() == tricks
    assert club.shown() == phone.shown()
    assert (club.shown()["disputes"], club.shown()["name"]) == ([], NAME)


@pytest.mark.parametrize("ours", [WRONG, made(11), pbn(BOARD_ONE[:2])], ids=range(3))
def test_loads_that_compete_are_settled_by_loading_the_right_file(club, phone, ours):
    club.load(ours, yes=True)
    phone.load(made(12))
    expected = phone("standings")
    club.log.exchange(phone.log)
    assert club.shown()["disputes"] == phone.shown()["disputes"] != []
    club.load(made(12), yes=True)
    club.log.send(phone.log)
    for each in (club, phone):
        assert (each.shown()["disputes"], each.shown()["name"]) == ([], NAME)
        assert each("standings") == expected


def test_in_joined_sessions_a_correction_is_taken_back_before_the_file_that_both_loaded(
    club, office
):
    club.load(made(11))
    (phone := Director(office("Paul"))).load(RIGHT)
    phone.log.exchange(club.log)
    assert club.board_one() == [10, 11, 11]
    phone("unload")
    assert phone.board_one() == [10, 11, 9]
    phone("unload")
    phone.log.send(club.log)
    assert club.board_one() == phone.board_one() == []
