"""A session and its incidents, whichever comes first and however they are corrected."""

from contextlib import closing

import pytest

from renonce.adapters import api
from renonce.adapters.application.analysis import Rebuild
from renonce.adapters.application.appeals import Lodge
from renonce.adapters.application.context import Context
from renonce.adapters.application.deals import Show
from renonce.adapters.application.equity import Effect
from renonce.adapters.application.erasure import Forget
from renonce.adapters.application.recording import Fix, Record, Void
from renonce.adapters.application.rights import Office, Person
from renonce.adapters.application.rulings import Decide
from renonce.adapters.application.sessions import Close, Load, Open, Post
from renonce.adapters.application.standings import (
    ListSessions,
    ShowSession,
    Standings,
    session_summary,
    standings_summary,
)
from renonce.adapters.application.summary import events, summary
from renonce.adapters.application.verification import Verify
from renonce.adapters.errors import Refused
from renonce.adapters.formats.files import memory_file
from renonce.domain.events import DetailsNoted
from renonce.domain.seats import Side

from support import HANDS, notes
from support.databases import event_count, sql
from support.pbn_session import BOARD_ONE, OTHER_HANDS, pbn
from support.scoring_files import element, traveller_line, usebio_of

NAME = "Tuesday pairs"
RUFF = ("play H8 H4 S4 H2", "play CQ CA C4 C3")


class Club:
    def __init__(self, context):
        self.context = context

    def __call__(self, asked, **fields):
        return self.context.execute(asked.of(**fields))

    def load(self, *contents, into=NAME):
        files = [memory_file(f"{n}.pbn", each) for n, each in enumerate(contents, 1)]
        return session_summary(self(Load, session=into, files=files))

    def call(self, *lines):
        return summary(self(Record, deal="new", session=NAME, lines=list(lines)))

    def add(self, deal, *lines):
        return summary(self(Record, deal=deal["id"], lines=list(lines)))

    def ruled(self):
        deal = self.call("board 1", "table 3", *RUFF, "result 9")
        return summary(self(Decide, deal=deal["id"], equity="no-damage"))

    def shown(self):
        return session_summary(self(ShowSession, session=NAME))

    def percents(self, **fields):
        rows = standings_summary(self(Standings, session=NAME, **fields))
        return {row["entry"]: row["percent"] for row in rows}

    def refusal(self, action, *arguments, **fields):
        with pytest.raises(Refused) as refused:
            action(*arguments, **fields)
        return refused.value


@pytest.fixture
def empty(location):
    with closing(Context.open(location, Person("Claire Arbitre"))) as context:
        club = Club(context)
        club(Open, name=NAME)
        yield club


@pytest.fixture
def club(empty):
    empty.load(pbn())
    return empty


on_sqlite = pytest.mark.parametrize("location", ["sqlite"], indirect=True)


def test_board_and_table_bring_the_hands_the_pairs_the_contract_and_the_other_scores(club):
    deal = club.call("board 1", "table 3", *RUFF)
    assert (deal["contract"], deal["declarer"], deal["others"]) == ("4S", "S", [420, 450])
    assert (deal["details"]["pair_ns"], deal["details"]["pair_ew"]) == ("3", "12")
    assert [(each["seat"], each["suit"]) for each in deal["revokes"]] == [("E", "H")]
    assert club.shown()["incidents"] == [deal["id"]]
    assert deal["session"] == club.shown()["id"]


@on_sqlite
@pytest.mark.parametrize("where", ["pair NS 3", "pair EW 12", "table 03"])
def test_a_keyed_result_is_offered_and_never_taken(club, where):
    deal = club.call("board 1", where, *RUFF)
    assert deal["table"] is None
    assert "`result 9`" in notes(deal, "missing")
    assert "`result 9`" not in notes(club.add(deal, "result 9"), "missing")


@on_sqlite
@pytest.mark.parametrize("order", ["hrc", "rhc", "hcr", "rch", "chr", "crh"])
def test_hands_results_and_the_call_may_come_in_any_order(empty, order):
    told = ("board 1", "table 3", "contract 4S S", "revoke E trick 1 suit H won-by E later 3")
    steps = {
        "h": lambda: empty.load(pbn((), ())),
        "r": lambda: empty.load(pbn(hands=(None, None))),
        "c": lambda: empty.call(*told, "result 9"),
    }
    for step in order:
        steps[step]()
    case = empty(Show, deal=empty.shown()["incidents"][0])
    assert len(case.assessment.deal.setting.dealt) == 4
    assert (summary(case)["others"], summary(case)["details"]["pair_ew"]) == ([420, 450], "12")


@on_sqlite
def test_a_report_that_the_hands_rule_out_is_questioned_whichever_came_first(empty):
    void_in_spades = "N:K8643.A74.KQ6.85 .QJT9.JT92.QJT93 AQJT9.K52.A43.A2 752.863.875.K764"
    told = ("board 1", "table 3", "contract 4S S", "revoke E suit S")
    early = empty.call(*told)
    empty.load(pbn(hands=(void_in_spades, OTHER_HANDS)))
    assert "rule this record out" in notes(summary(empty(Show, deal=early["id"])), "open-point")
    assert empty.refusal(empty.call, *told).code == "was-void"


@on_sqlite
def test_the_directors_contract_comes_before_the_files(club):
    deal = club.add(club.call("board 1", "table 3", "revoke E"), "contract 5S S")
    assert (deal["contract"], deal["error"]) == ("5S", None)
    assert "4♠" in notes(deal, "open-point")


@on_sqlite
def test_a_contract_that_cards_rest_on_is_overruled_only_by_a_fix(club):
    deal = club.call("board 1", "table 3", *RUFF)
    assert club.refusal(club.add, deal, "contract 5S S").code == "contract-already-given"
    replacing = [{"version": 2, "line": "contract 5S S"}]
    assert club.refusal(club, Fix, deal=deal["id"], edits=replacing, reason="r").code == (
        "from-the-session"
    )
    inserting = [replacing[0] | {"action": "insert"}]
    fixed = summary(club(Fix, deal=deal["id"], edits=inserting, reason="Miskeyed"))
    assert (fixed["contract"], fixed["error"], len(fixed["revokes"])) == ("5S", None, 1)


@on_sqlite
def test_fixing_the_table_leaves_nothing_of_the_wrong_one(club):
    deal = club.call("board 1", "table 2", *RUFF)
    log = club(Show, deal=deal["id"]).log
    version = next(each.version for each in log if isinstance(each.event, DetailsNoted))
    edits = [{"version": version, "line": "table 3"}]
    fixed = summary(club(Fix, deal=deal["id"], edits=edits, reason="Wrong table"))
    assert (fixed["details"]["pair_ns"], fixed["others"]) == ("3", [420, 450])
    struck = club(
        Fix, deal=deal["id"], edits=[{"version": version, "action": "strike"}], reason="?"
    )
    assert "From session" in events(struck)[1]["text"]


@on_sqlite
@pytest.mark.parametrize("where", [("table 9",), ("table 3", "pair NS 1"), ("pair EW 3",), ()])
def test_a_line_is_never_guessed(club, where):
    deal = club.call("board 1", *where, "revoke E")
    assert (deal["contract"], deal["others"]) == (None, None)
    assert "session's files" in notes(deal, "missing")


def test_a_ruling_moves_the_standings_until_the_corrected_file_is_loaded(club):
    before = club.percents()
    deal = club.ruled()
    assert (before["3"], club.percents()["3"]) == (37.5, 75.0)
    assert club.percents(before_rulings=True) == before
    (to_key,) = club.shown()["to_key"]
    assert (to_key["deal"], to_key["keyed"]) == (deal["id"], {"tricks": 9, "score_ns": -50})
    assert to_key["ruling"]["ns"] == [{"weight": 100, "tricks": 11, "score_ns": 450}]
    assert club.load(pbn((*BOARD_ONE[:2], "3 3 3 12 4S S 11")))["to_key"] == []
    assert club.percents(before_rulings=True) == club.percents()
    assert summary(club(Show, deal=deal["id"]))["ruling"] == deal["ruling"]


def test_the_same_file_adds_nothing(club, location):
    count = event_count(location)
    assert club.load(pbn()) == club.load(pbn(), into="new") == club.shown()
    assert event_count(location) == count


@pytest.mark.parametrize(
    ("stray", "code"),
    [(pbn(hands=(OTHER_HANDS, HANDS)), "replaces-much"), (pbn(date="2026.03.24"), "other-date")],
    ids=["hands", "date"],
)
def test_a_file_of_another_session_is_refused_by_name_with_nothing_stored(
    empty, location, stray, code
):
    count = event_count(location)
    refused = empty.refusal(empty.load, pbn(), stray)
    assert (refused.code, str(refused)[:6], event_count(location)) == (code, "2.pbn:", count)


def test_one_posting_starts_every_deals_time_to_appeal_even_a_later_ones(club, location):
    club.ruled()
    club(Post, session=NAME, at="2026-03-17T22:00:00+00:00", minutes=20)
    club.call("board 2", "table 1", "revoke N")
    assert (
        sql(location, "SELECT appeal_deadline FROM deals") == [("2026-03-17T22:20:00+00:00",)] * 2
    )


@on_sqlite
def test_closing_waits_for_rulings_and_appeals_and_lists_them(club):
    appealed, waiting = club.ruled(), club.call("board 2", "table 1", "revoke N")
    club(Lodge, deal=appealed["id"], side=Side.EW, grounds="Too much")
    told = str(club.refusal(club, Close, session=NAME))
    assert appealed["id"][-8:] in told
    assert waiting["id"][-8:] in told
    assert not club.shown()["closed"]


@on_sqlite
def test_a_closed_session_takes_no_file_or_call_until_it_is_reopened(club):
    club(Close, session=NAME)
    later = pbn(BOARD_ONE[1:])
    assert club.refusal(club.load, later).code == "session-is-closed"
    assert club.refusal(club.call, "board 1").code == "session-is-closed"
    club(Close, session=NAME, undo=True)
    assert club.load(later)["results"] == 5


@on_sqlite
def test_a_name_finds_a_session_only_while_it_is_the_only_one(club):
    first = club(ShowSession, session=" tuesday  PAIRS")
    club(Open, name=NAME)
    assert club.refusal(club.shown).code == "ambiguous-session"
    assert club(ShowSession, session=first.short_id).id == first.id
    assert club.refusal(club, Show, deal=first.id).code == "unknown-deal"
    page = club(ListSessions, limit=1)
    assert [each.id for each in club(ListSessions, after=page.next).rows] == [first.id]


def test_a_players_name_can_be_erased_and_the_next_file_does_not_bring_it_back(club, location):
    before = club.percents()
    erased = club(Forget, name="Ada Ames")
    assert (erased.texts, erased.deals) == (1, 0)
    club.load(pbn(hands=(HANDS, None)))
    assert "Ames" not in str(sql(location, "SELECT value FROM texts")).replace("Eames", "")
    assert (club.percents(), club(Verify).faults) == (before, [])


@on_sqlite
def test_an_analyst_sees_the_standings_and_no_name(club):
    club.ruled()
    analyst = Club(Context(club.context.database, Person("Al", Office.ANALYST)))
    assert analyst.percents() == club.percents()
    assert not any(e.players for e in analyst(ShowSession, session=NAME).session.entries.values())
    assert analyst.refusal(analyst, Post, session=NAME).code == "not-allowed"


def test_the_analysts_tables_count_boards_played_and_are_rebuilt(club, location):
    club.ruled()
    query = (
        "SELECT s.results, (SELECT count(*) FROM results), count(d.id) "
        "FROM sessions s JOIN deals d ON d.session_id = s.id GROUP BY s.results"
    )
    assert sql(location, query) == [(6, 6, 1)]
    sql(location, "DELETE FROM results")
    assert club(Rebuild).deals == club(Verify).deals == 1
    assert sql(location, query) == [(6, 6, 1)]


def section(letter, score, name="", *, also=""):
    """Pair 1 against pair 2 on board 1."""
    pair = element("PAIR", element("PLAYER", PLAYER_NAME=name), PAIR_NUMBER=1)
    board = element("BOARD", traveller_line(1, 2, score=score), BOARD_NUMBER=1)
    inner = element("PARTICIPANTS", pair), board
    parts = [element(f'SECTION SECTION_ID="{each}"', *inner) for each in (letter, *also)]
    return usebio_of(element("SESSION", *parts))


@on_sqlite
@pytest.mark.parametrize(
    ("first", "later", "code"),
    [
        (section("A", 420), section("B", 450), "other-pairs"),
        (section("A", 420, "Ada Ames"), section("A", 450, "Bo Birch"), "other-pairs"),
        (section("A", 420), section("A", 420, also="B"), "other-numbering"),
        (section("A", 420, also="B"), section("B", 450), "other-numbering"),
    ],
    ids=["letter", "players", "both later", "both first"],
)
def test_another_sections_pairs_neither_replace_nor_double_these(empty, first, later, code):
    before = empty.load(first)
    assert empty.refusal(empty.load, later).code == code
    assert empty.shown() == before


@on_sqlite
@pytest.mark.parametrize("later", [section("1", 450, "AMES Ada"), section("A", 420, "Bo Birch")])
def test_a_score_or_a_name_may_be_corrected(empty, later):
    empty.load(section("A", 420, "Ada Ames"))
    assert empty.load(later)["results"] == 1


@on_sqlite
def test_a_ruling_whose_facts_have_changed_is_in_no_standings(club):
    before, deal = club.percents(), club.ruled()
    assert club.percents() != before
    result = next(e for e in events(club(Show, deal=deal["id"])) if "result" in e["event"])
    edit = {"version": result["version"], "line": "result 10"}
    club(Fix, deal=deal["id"], edits=[edit], reason="Miscounted")
    assert (club.percents(), club.shown()["to_key"]) == (before, [])


@on_sqlite
def test_a_deal_that_was_void_at_the_posting_learns_of_it(club):
    deal = club.ruled()["id"]
    club(Void, deal=deal, reason="By mistake")
    club(Post, session=NAME, minutes=0)
    assert summary(club(Void, deal=deal, undo=True))["state"] == "final"


def test_a_deal_that_arrives_after_the_posting_is_late_to_appeal(log, tmp_path):
    (tmp_path / "a.pbn").write_bytes(pbn())
    with api.Log(tmp_path / "phone.db", user="Claire") as phone:
        log.load_session("new", tmp_path / "a.pbn")
        log.export_cases(tmp_path / "out")
        phone.import_cases(tmp_path / "out")
        deal = phone.record("new", "board 1", "table 3", *RUFF, "result 9", session=NAME)["id"]
        phone.decide(deal, equity="no-damage")
        phone.export_cases(tmp_path / "back")
        log.post_session(NAME, minutes=0)
        log.import_cases(tmp_path / "back")
        lodged = log.lodge_appeal(deal, side="ew", grounds="Too harsh", why_late="Nobody told us")
    assert lodged["appeals"][0]["late"]


def match(home, visitors, play):
    tags = {"Event": "League", "Board": 1, "HomeTeam": home, "VisitTeam": visitors, "Room": "Open"}
    tags |= {"Deal": HANDS, "Declarer": "S", "Contract": "4S", "Result": 9, "Play": "W"}
    lines = [f'[{name} "{value}"]' for name, value in tags.items()]
    return "\n".join([*lines, *play, "*", ""]).encode()


@on_sqlite
def test_two_matches_on_the_same_boards_each_keep_their_own_revoke(empty):
    lyon = empty.load(match("Lyon", "Nice", ["H8 H4 S4 H2", "C4 C3 CQ CA"]), into="new")
    paris = empty.load(match("Paris", "Lille", ["H8 HA C9 H2", "S2 S3 S4 SA"]), into="new")
    assert len({*lyon["incidents"], *paris["incidents"]}) == 2


def test_an_anonymous_parcel_keeps_a_matchs_rulings_in_its_standings(log, tmp_path):
    (tmp_path / "m.pbn").write_bytes(match("Lyon", "Nice", ["H8 H4 S4 H2", "C4 C3 CQ CA"]))
    with api.Log(tmp_path / "club.db", user="Claire") as club:
        session = club.load_session("new", tmp_path / "m.pbn")
        club.decide(session["incidents"][0], equity="no-damage")
        club.export_cases(tmp_path / "out", anonymous=True)
        log.import_cases(tmp_path / "out")
        assert [each["todo"] for each in log.show_session(session["id"])["to_do"]] == ["key"]


def one_board(*lines):
    return usebio_of(element("BOARD", *lines, BOARD_NUMBER=1))


@on_sqlite
@pytest.mark.parametrize(
    ("ns", "ew", "keyed"), [("12", "12", 480), ("average+", "average-", "A6040")]
)
def test_an_assigned_score_keyed_with_no_contract_leaves_its_ruling_standing(empty, ns, ew, keyed):
    empty.load(one_board(traveller_line(1, 2, "4S", "S", 9, -50)))
    deal = empty.call("board 1", "pair NS 1", "revoke E trick 3 won-by E later 2", "result 9")["id"]
    empty(Decide, deal=deal, ns=ns, ew=ew, reason="Equity")
    assert empty.load(one_board(traveller_line(1, 2, score=keyed)))["to_do"] == []
    assert summary(empty(Show, deal=deal))["contract"] == "4S"


def others(club, deal):
    return [score for ((_, score),) in club(Effect, deal=deal["id"])[1].scores]


@on_sqlite
def test_a_ruling_is_weighed_against_the_rulings_at_the_other_tables(club):
    deal, first = club.ruled(), club.call("board 1", "table 1", *RUFF, "result 10")
    assert others(club, deal) == [420, 450]
    club(Decide, deal=first["id"], equity="no-damage")
    assert others(club, deal) == [480, 450]


@on_sqlite
def test_its_own_score_is_not_among_bare_scores(empty):
    empty.load(b'[Board "1"]\n[ScoreTable "Score_NS;Multiplicity"]\n420 2\n-50 1\n')
    deal = empty.call("board 1", "table 1", "contract 4S S", "revoke E trick 3", "result 9")
    assert others(empty, deal) == [420, 420]
