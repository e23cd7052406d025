"""Each kind of adjusted score, wherever a ruling goes."""

import sqlite3
from contextlib import closing

import pytest

from renonce.adapters import api

from support import FOUR_SPADES, notes
from support.scoring_files import element, traveller_line, usebio_of

pytestmark = pytest.mark.parametrize("location", ["sqlite"], indirect=True)

REVOKE = ("revoke E trick 3 won-by W later 2", "result 9")
AS_PLAYED = ("4S", "S", 9, -50)
THIRDS = "33.3:11 33.3:3NTN+1 33.3:10"


@pytest.fixture
def load(log, tmp_path):
    """Load board 1, on which the other tables score 420, 420 and 450, into the one session."""
    session = log.open_session("Tuesday")["id"]

    def loaded(*result, kind="MP_PAIRS"):
        results = [result, ("4S", "S", 10, 420), ("4S", "S", 10, 420), ("4S", "S", 11, 450)]
        lines = [traveller_line(n, n + 4, *each) for n, each in enumerate(results, 1)]
        path = tmp_path / "results.xml"
        path.write_bytes(usebio_of(element("BOARD", *lines, BOARD_NUMBER=1), kind=kind))
        return log.load_session(session, path, confirm=True)

    return loaded


@pytest.fixture
def call(log):
    """East revokes at table 1, and the transfer turns nine tricks into ten."""
    return lambda *more: log.record(
        "new", "board 1", "pair NS 1", *more, *REVOKE, session="Tuesday"
    )["id"]


def figures(log, unit="percent"):
    rows = {each["entry"]: each[unit] for each in log.standings("Tuesday")}
    return rows["1"], rows["5"]


def refusal(action, *arguments, **fields):
    with pytest.raises(api.Refused) as refused:
        action(*arguments, reason="Equity", **fields)
    return refused.value


@pytest.mark.parametrize(
    ("score", "summary", "said", "percent", "tag", "row"),
    [
        (
            "3NTN+1",
            {"weight": 100, "contract": "3NT", "declarer": "N", "tricks": 10, "score_ns": 430},
            "3NT by North +1 (10 tricks), North-South +430",
            66.67,
            '[Score "NS 430"]',
            ("430", 430, None, 0, 1),
        ),
        (
            "pass",
            {"weight": 100, "contract": "pass", "declarer": None, "tricks": None, "score_ns": 0},
            "Passed out",
            0,
            "NS 100:pass EW 100:pass",
            ("0", 0, None, 0, 1),
        ),
        (
            THIRDS,
            {"weight": 100 / 3, "tricks": 11, "score_ns": 450},
            "1/3 of 4♠ by South +1 (11 tricks), North-South +450; 1/3 of 3NT by North +1",
            61.11,
            "NS 1/3:11,1/3:3NTN+1,1/3:10",
            ("33.33% 450, 33.33% 430, 33.33% 420", None, None, 0, 1),
        ),
        (
            "62.5%",
            {"weight": 100, "percent": 62.5, "fixed": True},
            "For North-South: 62.5%. For East-West: 37.5%",
            62.5,
            "NS 100:62.5% EW 100:37.5%",
            ("NS 62.5%; EW 37.5%", None, None, 0, 1),
        ),
    ],
)
def test_a_score_is_the_same_wherever_it_goes(
    log, location, tmp_path, load, call, score, summary, said, percent, tag, row
):
    load(*AS_PLAYED)
    deal = call()
    ruled = log.decide(deal, ns=score, law="12A1", reason="Equity")
    assert ruled["ruling"]["ns"][0] == summary
    assert said in dict(log.slip(deal))["Ruling"]
    assert said in log.history(deal)[-1]["text"]
    assert figures(log) == (percent, round(100 - percent, 2))
    assert log.effect(deal)[-1]["ns"]["matchpoints"] == pytest.approx(percent * 6 / 100, abs=0.01)
    assert log.show_session("Tuesday")["to_key"][0]["ruling"]["ns"][0] == summary

    log.export(tmp_path / "deal.pbn", deal, format="pbn")
    assert tag in (tmp_path / "deal.pbn").read_text(encoding="utf-8")
    log.dossier(deal, tmp_path / "dossier.html")
    assert said.partition("♠")[0] in (tmp_path / "dossier.html").read_text(encoding="utf-8")
    with closing(sqlite3.connect(location)) as tables:
        columns = "ruled_as, ruled_score_ns, ns_tricks, split, differs"
        assert tables.execute(f"SELECT {columns} FROM deals, rulings").fetchall() == [row]

    log.export_cases(tmp_path / "case.renonce", deal)
    with api.Log(tmp_path / "federation.db", user="Office") as federation:
        federation.import_cases(tmp_path / "case.renonce")
        assert federation.show(deal)["ruling"] == ruled["ruling"]


@pytest.mark.parametrize(
    ("score", "keyed"),
    [("3NTN+1", ("3NT", "N", 10, 430)), ("pass", ("PASS",)), ("65%", ("", "", "", "A6535"))],
)
@pytest.mark.parametrize("own", [(), ("contract 4S S",)])
def test_a_keyed_score_leaves_the_list_and_does_not_become_the_contract_played(
    log, load, call, score, keyed, own
):
    load(*AS_PLAYED)
    deal = call(*own)
    log.decide(deal, ns=score, law="12A1", reason="Equity")
    assert load(*keyed)["to_do"] == []
    shown = log.show(deal)
    assert (shown["contract"], shown["state"], notes(shown, "open-point")) == ("4S", "ruled", "")
    log.void(deal, reason="Another table's call")
    assert log.show_session("Tuesday")["to_key"][0]["ruling"]["ns"][0]["score_ns"] == -50


def test_a_figure_is_in_the_sessions_unit(log, load, call):
    load(*AS_PLAYED, kind="CROSS_IMP")
    deal = call()
    assert refusal(log.decide, deal, ns="65%").code == "not-scored-in-percent"
    log.decide(deal, ns="+4imps", reason="Equity")
    assert figures(log, "imps") == (4, -4)
    assert log.effect(deal)[-1]["ew"] == {"matchpoints": None, "imps": -4}


def test_a_figure_given_before_the_unit_is_known_waits_to_be_amended(log, load, call):
    deal = call("contract 4S S")
    log.decide(deal, ns="+4imps", reason="Equity")
    assert [each["todo"] for each in load(*AS_PLAYED)["to_do"]] == ["convert"]
    assert figures(log) == (0, 100)
    assert refusal(log.amend, deal, cause="slip", ns="+4imps").code == "not-scored-in-imps"


@pytest.mark.parametrize(
    ("kind", "taken", "refused", "shortfall"),
    [
        ("MP_PAIRS", "80:11 20:9", "30%", "30% to the non-offenders, and the transfer 33.33%"),
        ("CROSS_IMP", "95:11 5:9", "80:11 20:9", "-1.53 IMPs to the non-offenders"),
    ],
)
def test_a_score_is_held_against_the_transfer_as_the_session_scores_it(
    log, load, call, kind, taken, refused, shortfall
):
    load(*AS_PLAYED, kind=kind)
    deal = call()
    error = refusal(log.decide, deal, ns=refused)
    assert (error.code, shortfall in str(error)) == ("below-transfer", True)
    assert notes(log.decide(deal, ns=taken, reason="Equity"), "departs") == ""


@pytest.mark.parametrize(
    ("ns", "ew", "note"),
    [
        ("65%", "70%", "12B2"),
        ("11", "70:11 30:9", ""),
        ("11", "30:11 70:9", "12B2"),
        ("average+", "average-", ""),
        ("3NTN+1", "3NTN+1", "cannot change the contract"),
    ],
)
def test_a_score_that_departs_from_the_law_is_marked(log, load, call, ns, ew, note):
    load(*AS_PLAYED)
    departs = notes(log.decide(call(), ns=ns, ew=ew, reason="Equity"), "departs")
    assert note in departs if note else not departs


def test_average_plus_is_marked_where_the_transfer_is_worth_more(log):
    deal = log.record("new", *FOUR_SPADES, "traveller -50 -50", *REVOKE)["id"]
    assert "12B2" in notes(log.decide(deal, ns="average+", ew="average-", reason="x"), "departs")


def test_another_contract_is_not_compared_while_its_points_are_unknown(log):
    deal = log.record("new", "contract 4S S", *REVOKE)["id"]
    assert refusal(log.decide, deal, ns="3NTN+1").code == "no-points-to-compare"
    assert refusal(log.decide, deal, ns="50:9 50:10").code == "below-transfer"


@pytest.mark.parametrize("law", ["69B2", "70", "70E1", "71", None])
def test_a_claim_is_decided_in_whole_tricks(log, law):
    deal = log.record("new", *FOUR_SPADES, "claim S 11", "object W", "result 11")["id"]
    for ns, ew in [("50:11 50:10", ""), ("11", "10"), ("average", ""), ("60%", ""), ("pass", "")]:
        assert refusal(log.decide, deal, ns=ns, ew=ew, law=law).code == "claim-in-whole-tricks"
    assert log.decide(deal, ns=10, law=law, reason="A trump was out")["state"] == "ruled"
