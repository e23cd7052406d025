"""One board at one table is one incident, and a call finds its session."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import datetime, timedelta

import pytest

from renonce.adapters import api
from renonce.adapters.application import repository
from renonce.adapters.application.calls import GiveAnswer
from renonce.adapters.application.context import Context
from renonce.adapters.application.rights import Person

from support import HANDS, notes, transfers
from support.calls import Keyboard
from support.pbn_session import OTHER_HANDS, pbn

NAME = "Tuesday pairs"
HERE = ("board 1", "table 3")
REVOKE = "revoke E trick 3 won-by opponents later 2"
TOLD = ("contract 4S S", REVOKE, "result 9")


@pytest.fixture
def results(tmp_path):
    (tmp_path / "tuesday.pbn").write_bytes(pbn())
    return tmp_path / "tuesday.pbn"


@pytest.fixture
def club(office):
    return office("Claire")


@pytest.fixture
def phone(office):
    return office("Paul")


@pytest.fixture
def hours_ago(monkeypatch):
    @contextmanager
    def then(hours):
        class Clock(datetime):
            @classmethod
            def now(cls, tz=None):
                return datetime.now(tz) - timedelta(hours=hours)

        with monkeypatch.context() as patch:
            patch.setattr(repository, "datetime", Clock)
            yield

    return then


def call(log, *lines):
    return log.one("record", "new", *lines)["id"]


def ruled(log, *lines):
    deal = call(log, *(lines or (*HERE, *TOLD)))
    log("decide", deal, "--no-damage")
    return deal


def statements(log, deal):
    text = log.run("show", deal)[1]
    return text.count("I saw it"), text.count("I had none")


def shown(log):
    return log.one("session", "show", NAME)


def percent(log):
    return next(e["percent"] for e in log("session", "standings", NAME) if e["entry"] == "3")


KEYED, RULED = 37.5, 50.0
"""Pair 3 has 75% on board 2. On board 1, ten tricks in place of nine turn a bottom into 25%."""


# A call finds its session


@pytest.mark.parametrize("order", ["cfp", "fcp", "fpc"])
def test_a_call_gets_its_session_and_the_posting_in_any_order(club, results, order):
    steps = {
        "c": lambda: ruled(club),
        "f": lambda: club("session", "load", "new", results),
        "p": lambda: club("session", "posted", NAME),
    }
    for step in order:
        steps[step]()
    (deal,) = shown(club)["incidents"]
    assert percent(club) == RULED
    own, posted = (e["appeal_deadline"][:19] for e in (club("incidents")[0], shown(club)))
    # A ruling that is given after the posting has its own time to appeal.
    assert own >= posted if order == "fpc" else own == posted
    assert club.one("show", deal)["details"]["pair_ew"] == "12"


def test_cards_that_need_the_sessions_contract_find_it_and_the_director_is_told(club, results):
    club("session", "load", "new", results)
    assert club.one("record", "new", *HERE, "play H8 H4 S4 H2")["contract"] == "4S"
    assert f"was put in {NAME}" in club.warned


@pytest.mark.parametrize("keyed", ["S", "N"])
@pytest.mark.parametrize("lead", ["irregularity opening-lead seat E none", "play E:HQ"])
def test_a_file_may_name_either_partner_once_declarer_has_spread(club, results, lead, keyed):
    deal = call(club, *HERE, *["contract 4S S"] * lead.startswith("play"), lead, "spread")
    results.write_bytes(pbn(("1 1 1 11 4S S 10", "2 2 2 13 4S S 11", f"3 3 3 12 4S {keyed} 9")))
    club("session", "load", "new", results)
    ruled = club.one("record", deal, "result 9")
    assert (ruled["contract"], ruled["declarer"], ruled["table"]["score_ns"]) == ("4S", "N", -50)
    assert [each["seat"] for each in ruled["irregularities"]] == ["E"]
    assert ruled["notes"] == []


@pytest.mark.parametrize("keyed", ["S", "N"])
def test_after_the_result_either_defender_may_have_led_out_of_turn(club, results, tmp_path, keyed):
    results.write_bytes(pbn(("1 1 1 11 4S S 10", "2 2 2 13 4S S 11", f"3 3 3 12 4S {keyed} 9")))
    club("session", "load", "new", results)
    asked = club.one("record", "new", *HERE, "irregularity opening-lead none")
    assert "Which defender led?" in notes(asked, "missing")
    club.refused("record", asked["id"], "found seat N")
    assert club.one("record", asked["id"], "found seat E")["choice"]["by"] == "S"
    ruled = club.one("record", asked["id"], "spread", "result 9")
    assert (ruled["declarer"], ruled["table"]["score_ns"], ruled["notes"]) == ("N", -50, [])
    club("export", asked["id"], "--format", "table", "--output", path := tmp_path / "deal.txt")
    again = api.rule(*path.read_text("utf-8").splitlines())
    assert (again["declarer"], again["irregularities"]) == ("N", ruled["irregularities"])


def test_a_later_line_that_names_the_table_places_the_call(club, results):
    session = club.one("session", "load", "new", results)["id"]
    deal = call(club, "board 1", REVOKE)
    assert shown(club)["may_belong"] == [deal]
    assert club.one("record", deal, "table 3")["session"] == session


@pytest.mark.parametrize("sender", ["call", "session"])
def test_a_parcel_brings_a_call_and_its_session_together(club, phone, results, sender):
    deal = ruled(phone)
    club("session", "load", "new", results)
    club("session", "posted", NAME)
    source, target = (phone, club) if sender == "call" else (club, phone)
    assert f"It is put in {NAME}" in target.refused("import", source.parcel())
    source.send(target)
    assert (shown(target)["incidents"], percent(target)) == ([deal], RULED)
    assert target("incidents")[0]["appeal_deadline"]


def test_a_strangers_call_is_only_asked_about_when_a_file_is_loaded_later(club, phone, results):
    deal = ruled(phone)
    club("import", phone.parcel())
    loaded = club.one("session", "load", "new", results)
    assert (loaded["incidents"], loaded["may_belong"]) == ([], [deal])


@pytest.mark.parametrize(
    ("hours", "lines", "fate"),
    [
        (3, (*HERE, *TOLD), "incidents"),
        (1, (*HERE, REVOKE), "incidents"),
        (5, (*HERE, REVOKE), "may_belong"),
        (0, (*HERE, "contract 3NT W", REVOKE), "may_belong"),
        (0, ("board 1", "table 9", *TOLD), "may_belong"),
        (0, ("board 30", "table 3", *TOLD), "may_belong"),
        (0, (*HERE, "event Spring cup", *TOLD), "may_belong"),
        (0, (*HERE, "date 2026-03-17", *TOLD), "incidents"),
        (0, (*HERE, "date 2026-02-10", *TOLD), None),
        (0, (*HERE, f"deal {HANDS}", REVOKE), "incidents"),
        (0, (*HERE, f"deal {OTHER_HANDS}", REVOKE), None),
        (13, (*HERE, *TOLD), None),
    ],
)
def test_what_is_plain_is_done_and_what_is_likely_is_asked(
    club, results, hours_ago, hours, lines, fate
):
    with hours_ago(hours):
        deal = call(club, *lines)
    loaded = club.one("session", "load", "new", results)
    found = [name for name in ("incidents", "may_belong") if loaded[name] == [deal]]
    assert found == ([fate] if fate else [])


def test_the_evenings_call_is_not_given_to_the_afternoons_posted_session(club, results, hours_ago):
    with hours_ago(3):
        club("session", "load", "new", results)
        club("session", "posted", NAME)
    assert club.one("record", "new", *HERE, REVOKE)["session"] is None


def test_a_call_that_fits_two_sessions_is_asked_about_in_both(club):
    sessions = [club.one("session", "open", name)["id"] for name in ("A", "B")]
    deal = call(club, *HERE, REVOKE)
    assert [each["may_belong"] for each in club("sessions")] == [[deal], [deal]]
    club("session", "add", "B", deal)
    assert [each["may_belong"] for each in club("sessions")] == [[], []]
    assert club.one("show", deal)["session"] == sessions[1]


def test_an_imported_deal_is_no_call(club, results, tmp_path):
    (tmp_path / "old.txt").write_text("\n".join([*HERE, *TOLD]))
    club("import", tmp_path / "old.txt")
    loaded = club.one("session", "load", "new", results)
    assert (loaded["incidents"], loaded["may_belong"]) == ([], [])


def test_a_call_taken_out_loses_the_sessions_facts_and_stays_out(club, results):
    deal = ruled(club)
    assert "made before the session was opened" in club.run("session", "load", "new", results)[1]
    club("session", "posted", NAME)
    club("session", "add", NAME, deal, "--undo")
    results.write_bytes(pbn(two=("1 1 1 11 3NT W 8", "2 2 2 13 3NT W 10", "3 3 3 12 3NT W 9")))
    loaded = club.one("session", "load", NAME, results)
    assert (loaded["incidents"], loaded["may_belong"]) == ([], [])
    out = club.one("show", deal)
    assert (out["session"], out["state"], out["details"]["pair_ew"]) == (None, "ruled", None)
    assert club("incidents")[0]["appeal_deadline"] is None
    assert club.one("session", "add", NAME, deal)["incidents"] == [deal]
    assert club("incidents")[0]["appeal_deadline"]


def test_cards_keep_the_contract_that_they_rest_on_when_taken_out(club, results):
    club("session", "load", "new", results)
    deal = call(club, *HERE, "play H8 H4 S4 H2")
    club("session", "add", NAME, deal, "--undo")
    out = club.one("show", deal)
    assert (out["session"], out["contract"], out["error"]) == (None, "4S", None)


@pytest.mark.parametrize("named", [(), ("--session", NAME)])
def test_no_session_closes_while_a_ruling_is_outside_its_standings(club, results, named):
    club("session", "load", "new", results)
    deal = ruled(club, "board 1", "table 9", *TOLD, *named)
    assert deal[-8:] in club.run("session", "standings", NAME)[1].partition("Not in these")[2]
    assert f"{deal[-8:]} --undo" in club.refused("session", "close", NAME)
    club("session", "add", NAME, deal, "--undo")
    assert club.one("session", "close", NAME)["closed"]
    assert "closed" in club.refused("session", "add", NAME, deal)


def test_a_call_with_no_table_is_asked_about_but_holds_up_no_session(club, results):
    club("session", "load", "new", results)
    deal = call(club, "board 1", REVOKE)
    assert club.one("session", "close", NAME)["may_belong"] == [deal]


# A second call


@pytest.mark.parametrize("where", ["table 3", "pair NS 3", "pair EW 12"])
@pytest.mark.parametrize("again", [REVOKE, "revoke E", "revoke defender trick 3", "revoke ?"])
def test_the_same_revoke_told_twice_transfers_once(club, results, where, again):
    club("session", "load", "new", results)
    deal = ruled(club)
    added = club.one("record", "new", "board 1", where, again, "result -1")
    assert (added["id"], added["state"], transfers(added)) == (deal, "ruled", [1])
    assert "was added to it" in club.warned


def test_a_further_revoke_makes_the_ruling_stale(club, results):
    club("session", "load", "new", results)
    deal = ruled(club)
    flags = "--board 1 --table 3 --seat W --trick 6 --won-by opponents --later 2"
    assert club.one("rule", "--save", *flags.split())["id"] == deal
    added = club.one("record", deal, "another-revoke")
    assert (added["id"], added["state"], len(added["revokes"])) == (deal, "stale", 2)


def test_a_second_call_that_contradicts_the_first_is_refused_whole(club, results):
    club("session", "load", "new", results)
    before = club.one("show", ruled(club))
    told = club.refused("record", "new", *HERE, "statement N I saw it", "result 8")
    assert before["id"][-8:] in told
    assert [club.one("show", each["id"]) for each in club("deals")] == [before]


@pytest.mark.parametrize(
    ("one", "other", "deals"),
    [
        (["room open"], ["room open"], 1),
        (["room open", "table 1"], ["room closed", "table 1"], 2),
        (["table A3"], ["table B3"], 2),
        (["section A", "table 3"], ["section B", "table 3"], 2),
        (["section A", "table 3"], ["table A3"], 1),
    ],
)
def test_rooms_and_sections_are_different_tables(club, one, other, deals):
    club("session", "open", NAME)
    assert len({call(club, "board 1", *where, REVOKE) for where in (one, other)}) == deals


def test_with_no_session_a_second_call_is_stored_apart_and_says_so(club):
    first, second = call(club, *HERE, REVOKE), call(club, *HERE, REVOKE)
    assert f"renonce join {first[-8:]} {second[-8:]}" in club.warned


def test_directors_who_call_one_table_at_once_make_one_incident(location):
    with api.Log(location, user="Claire") as log:
        log.open_session(NAME)

    def enter(_):
        with api.Log(location, user="Claire") as own:
            return own.record("new", *HERE, REVOKE)

    with ThreadPoolExecutor(4) as pool:
        entered = list(pool.map(enter, range(4)))
    assert len({each["id"] for each in entered}) == 1
    assert {len(each["revokes"]) for each in entered} == {1}


@pytest.mark.parametrize("has_a_session", [True, False])
@pytest.mark.parametrize("flags", [(), ("--board", 1, "--table", 3)])
@pytest.mark.parametrize(("replies", "revokes"), [(["1"], 1), (["2", "1", "1", "5"], 2)])
def test_the_terminal_asks_what_a_second_call_is_about(
    club, monkeypatch, has_a_session, flags, replies, revokes
):
    if has_a_session:
        club("session", "open", NAME)
    deal = ruled(club)
    typed = [*([] if flags else ["1", "3"]), *replies]
    monkeypatch.setattr("sys.stdin", Keyboard("".join(f"{each}\n" for each in typed)))
    code, out, _ = club.run("rule", "--save", *flags)
    assert (code, "already has an incident" in out) == (0, True)
    assert [(each["id"], each["revokes"]) for each in club("incidents")] == [(deal, revokes)]


# Two entered apart


def test_two_that_rule_alike_count_once_and_must_still_be_joined(club, results):
    first, second = ruled(club), ruled(club)
    assert club.one("session", "load", "new", results)["same_table"] == [[first, second]]
    assert percent(club) == RULED
    assert "renonce join" in club.refused("session", "close", NAME)
    joined = club.one("join", first, second)
    assert (joined["state"], transfers(joined)) == ("ruled", [1])
    assert club.one("show", second)["state"] == "void"
    assert club.one("session", "close", NAME)["incidents"] == [first]


def test_two_that_differ_count_only_once_joined(club, results):
    first, second = ruled(club), ruled(club, *HERE, "contract 4S S", REVOKE, "result 10")
    club("session", "load", "new", results)
    assert percent(club) == KEYED
    open_points = notes(club.one("join", first, second), "open-point")
    assert "left out" in open_points
    assert "different ruling" in open_points
    assert percent(club) == RULED


def test_a_join_brings_the_ruling_its_appeal_and_the_statements(club):
    kept, other = call(club, *HERE, "revoke E", "statement N I saw it"), ruled(club)
    club("record", other, "statement N I saw it", "statement E I had none")
    club("appeal", "lodge", other, "--side", "ew", "--grounds", "No revoke")
    theirs, joined = club.one("show", other), club.one("join", kept, other)
    assert (joined["state"], joined["ruling"]) == ("under-appeal", theirs["ruling"])
    assert statements(club, kept) == (1, 1)
    assert (
        club.one("appeal", "decide", kept, "--outcome", "stands", "--reason", "Clear")["state"]
        == "final"
    )
    assert club.run("verify")[0] == 0


def test_a_pending_appeal_follows_and_a_decided_one_is_never_overridden(club):
    kept, appealed, heard = ruled(club), ruled(club), ruled(club)
    for deal in (appealed, heard):
        club("appeal", "lodge", deal, "--side", "ew", "--grounds", "No revoke")
    club("appeal", "decide", heard, "--outcome", "stands", "--reason", "Clear")
    assert "other way round" in club.refused("join", kept, heard)
    assert club.one("join", kept, appealed)["state"] == "under-appeal"


def test_two_revokes_told_in_both_deals_stay_two(club):
    first = call(club, *HERE, "revoke E trick 3", "revoke E another")
    second = call(club, *HERE, "revoke defender trick 3", "revoke defender another suit H")
    assert len(club.one("join", first, second)["revokes"]) == 2


def test_a_join_that_adds_a_revoke_makes_the_ruling_stale(club):
    kept, other = ruled(club), call(club, *HERE, "revoke W trick 6")
    assert club.one("join", kept, other)["state"] == "stale"


@pytest.mark.parametrize(
    ("told", "as_one"),
    [
        (["revoke E trick 4 won-by opponents later 2"], ("E", None, 1)),
        (["revoke W trick 3"], (None, 3, None)),
        (["revoke S trick 5 won-by opponents"], (None, None, None)),
        (["revoke defender won-by opponents", "revoke W trick 6"], (None, None, None)),
    ],
)
@pytest.mark.parametrize("is_joined", [False, True])
def test_calls_that_name_different_players_or_tricks_may_be_of_one_revoke(
    club, told, as_one, is_joined
):
    if not is_joined:
        club("session", "open", NAME)
    kept, other = call(club, *HERE, *TOLD), call(club, *HERE, *told)
    asked = club.one("join", kept, other) if is_joined else club.one("show", kept)
    assert "one revoke or two" in notes(asked, "missing")
    assert "one revoke or two" in club.refused("decide", kept, "--no-damage")
    answered = club.one("record", kept, "same-revoke")
    assert [(e["seat"], e["trick"], e["transfer"]) for e in answered["revokes"]] == [as_one]
    if is_joined:
        assert club.one("join", kept, other)["version"] == answered["version"]
    club("fix", kept, answered["version"], "another-revoke", "--reason", "Misheard")
    assert len(club.one("show", kept)["revokes"]) == 2


def test_a_call_that_says_another_or_repeats_the_first_is_not_asked_about(club):
    club("session", "open", NAME)
    call(club, *HERE, *TOLD)
    for told in ("revoke W trick 6 another", "revoke W trick 6"):
        added = club.one("record", "new", *HERE, told)
        assert (len(added["revokes"]), "one revoke or two" in str(added)) == (2, False)


def test_deals_of_different_tables_are_not_joined(club):
    one, other = call(club, *HERE, REVOKE), call(club, "board 1", "table 2", REVOKE)
    assert "different boards, tables or pairs" in club.refused("join", one, other)
    assert "another deal" in club.refused("join", one, one)


@pytest.mark.parametrize("is_crossed", [False, True])
def test_two_logs_that_join_the_same_deals_agree_on_one_incident(club, phone, is_crossed):
    ours = call(club, *HERE, "contract 4S S", REVOKE, "statement N I saw it")
    theirs = call(phone, *HERE, "revoke E suit H", "result 9", "statement E I had none")
    club.exchange(phone)
    assert f"renonce join {ours[-8:]} {theirs[-8:]}" in club.run("duplicates")[1]
    club("join", ours, theirs)
    phone("join", *((theirs, ours) if is_crossed else (ours, theirs)))
    parcels = club.parcel(), phone.parcel()
    phone("import", parcels[0], "--accept")
    club("import", parcels[1], "--accept")
    club.exchange(phone)
    for log in (club, phone):
        assert [each["id"] for each in log("incidents")] == [ours]
        one = log.one("show", ours)
        assert (one["state"], transfers(one), statements(log, ours)) == ("open", [1], (1, 1))


def test_what_another_log_added_to_the_duplicate_reaches_the_deal_that_was_kept(club, phone):
    ours, theirs = ruled(club), call(phone, *HERE, REVOKE)
    phone.send(club)
    club("join", ours, theirs)
    phone("record", theirs, "statement E I had none")
    phone.send(club)
    assert statements(club, ours) == (0, 1)


def test_a_join_can_be_undone_and_made_again(club):
    kept, other = ruled(club), call(club, *HERE, "revoke W trick 6")
    version = club.one("join", kept, other)["version"]
    club("void", other, "--undo")
    assert club.one("fix", kept, version, "--strike", "--reason", "Apart")["state"] == "ruled"
    club("join", kept, other)
    assert len(club.one("record", kept, "another-revoke")["revokes"]) == 2


def test_what_a_join_brought_can_be_changed_erased_and_sent(club, phone):
    kept = call(club, *HERE, "contract 4S S", "revoke E")
    club("join", kept, call(club, *HERE, *TOLD, "player N Ada Ames", "statement N Ada Ames saw it"))
    club("forget", "Ada Ames", "--yes")
    club.send(phone, "--anonymous")
    assert "Ames" not in club.told(kept)
    assert transfers(phone.one("show", kept)) == [1]
    with closing(Context.open(club.location, Person("Claire"))) as context:
        context.execute(
            GiveAnswer.of(deal=kept, key="1.won-by", answer="offender", reason="Misheard")
        )
    assert transfers(club.one("show", kept)) == [2]


def holds(log, name):
    return name in str(log("sql", "SELECT value FROM texts") + log("sql", "SELECT * FROM deals"))


@pytest.mark.parametrize("is_sent_back_first", [False, True])
def test_an_erasure_reaches_the_copy_that_another_log_made_in_a_join(
    club, phone, is_sent_back_first
):
    kept = call(club, *HERE, *TOLD)
    other = call(phone, *HERE, REVOKE, "player N Ada Ames", "statement N Ada Ames saw it")
    phone.send(club)
    club("join", kept, other)
    phone("forget", "Ada Ames", "--yes")
    if is_sent_back_first:
        club.send(phone, kept)
        assert not holds(phone, "Ames")
    phone.send(club, other)
    assert not holds(club, "Ames")
    assert club.run("verify")[0] == phone.run("verify")[0] == 0


def test_an_erasure_of_the_copy_reaches_the_text_that_it_was_copied_from(club, phone):
    kept = call(club, *HERE, *TOLD)
    club("join", kept, call(club, *HERE, REVOKE, "player N Ada Ames"))
    unrelated = call(club, "board 2", "player N Ada Ames")
    club.send(phone, kept)
    phone("forget", "Ada Ames", "--yes")
    phone.send(club)
    held = club("sql", "SELECT stream FROM texts WHERE value = 'Ada Ames'")
    assert held == [{"stream": unrelated.replace("-", "")}]


def test_an_erasure_reaches_the_name_that_a_call_took_from_its_session(club, phone):
    phone("session", "open", "Ada Ames Cup")
    phone.send(club)
    deal = call(club, *HERE, REVOKE, "--session", "Ada Ames Cup")
    assert club.one("show", deal)["details"]["event"] == "Ada Ames Cup"
    phone("forget", "Ada Ames", "--yes")
    phone.send(club)
    assert not holds(club, "Ames")


def test_a_stored_deal_keeps_its_rule_set_and_refuses_another_that_is_asked_for(club):
    club("session", "open", NAME)
    deal = call(club, *HERE, *TOLD, "--laws", "club")
    for command in (
        ("record", deal, "pair NS 3"),
        ("record", "new", *HERE, REVOKE),
        ("rule", "--save", "--board", 1, "--table", 3, "--seat", "E"),
    ):
        assert "rule set" in club.refused(*command, "--laws", "2017")
        assert club.one(*command)["id"] == deal
    assert "rule set" in club.refused("equity", deal, "--laws", "2017")


def test_one_clubs_call_is_not_put_in_another_clubs_session(club, phone, office, results):
    federation = office("Federation")
    deal = ruled(phone)
    club("session", "load", "new", results)
    for each in (club, phone):
        each.send(federation)
    assert (shown(federation)["incidents"], shown(federation)["may_belong"]) == ([], [deal])
    federation.send(club)
    assert shown(club)["incidents"] == []


def test_a_log_of_several_clubs_gives_its_own_session_no_clubs_call_unasked(club, phone):
    phone("session", "open", "Last week", "--club", "Lyon")
    phone("session", "close", "Last week")
    deal = ruled(phone)
    club("session", "open", NAME, "--club", "Federation")
    phone.send(club)
    assert (shown(club)["incidents"], shown(club)["may_belong"]) == ([], [deal])


@pytest.mark.parametrize("postings", [1, 2])
@pytest.mark.parametrize("sender", ["call", "session"])
def test_a_deal_that_was_apart_when_its_session_was_posted_takes_the_posting(
    club, phone, results, sender, postings
):
    club("session", "load", "new", results)
    if postings == 2:
        club("session", "posted", NAME, "--minutes", 5)
    club.send(phone)
    ruled(phone, *HERE, *TOLD, "--session", NAME)
    deadline = club.one("session", "posted", NAME)["appeal_deadline"]
    source, target = (phone, club) if sender == "call" else (club, phone)
    source.send(target)
    assert target("incidents")[0]["appeal_deadline"] == deadline[:19] + "+00:00"


def test_another_call_does_not_revive_a_revoke_that_was_found_not_to_have_happened(club):
    denied = "contract 4S S", "revoke E trick 3", "result 9", "account EW no-revoke", "adopt EW"
    kept = ruled(club, *HERE, *denied)
    joined = club.one("join", kept, call(club, *HERE, REVOKE))
    assert (joined["state"], joined["revokes"]) == ("ruled", [])
    assert "left out" in notes(joined, "open-point")
    club("session", "open", NAME)
    assert "denies this revoke" in club.refused("record", "new", *HERE, REVOKE)
    assert club.one("record", "new", *HERE, "revoke E another")["state"] == "stale"
