"""One request gets one answer, whichever door it comes through."""

import html
import pickle
import re
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from renonce.adapters import api
from renonce.adapters.application import repository
from renonce.adapters.application.analysis import Sql
from renonce.adapters.application.appeals import Poll
from renonce.adapters.application.context import Context
from renonce.adapters.application.deals import Show
from renonce.adapters.application.deciding import code_of
from renonce.adapters.application.rights import Office, Person
from renonce.adapters.application.rulings import Decide
from renonce.domain.deal.decider import replay
from renonce.domain.refusal import Why

from support import EAST_RUFFS, ruling_only
from support.server import serving

PLAYED = (*EAST_RUFFS, "result 9")
ROUTES = {
    "decide": ("decide", "ruling"),
    "amend": ("amend", "amendments"),
    "penalize": ("penalize", "penalties"),
    "post_scores": ("appeal posted", "posting"),
    "lodge_appeal": ("appeal lodge", "appeals"),
    "withdraw_appeal": ("appeal withdraw", "appeal-withdrawal"),
}


@pytest.fixture
def location(tmp_path):
    return str(tmp_path / "log.db")


@pytest.fixture
def context(location):
    with closing(Context.open(location, Person("Ann"))) as opened:
        yield opened


@pytest.mark.parametrize(
    ("method", "fields", "flags", "expected"),
    [
        ("decide", {"equity": "no-damage", "reason": " "}, ["--no-damage", "--reason= "], "ruled"),
        ("decide", {"ns": "12", "reason": "Why"}, ["--tricks=12", "--reason=Why"], "ruled"),
        ("decide", {}, [], "equity-unanswered"),
        ("decide", {"ns": "12"}, ["--tricks=12"], "reason-needed"),
        ("decide", {"ns": "lots"}, ["--tricks=lots"], "not-a-score"),
        ("decide", {"version": 1}, ["--if-version=1"], "outdated"),
        ("amend", {"cause": "slip", "reason": "Why"}, None, "no-ruling"),
        ("penalize", {"side": "ew", "reason": ""}, None, "reason-needed"),
        ("post_scores", {"at": "2999-01-01T12:00"}, None, "time-not-come"),
        ("lodge_appeal", {"side": "ew", "grounds": " "}, None, "invalid-value"),
        ("lodge_appeal", {"side": "ew", "grounds": "Why"}, None, "no-ruling"),
        ("withdraw_appeal", {}, None, "no-appeal"),
    ],
)
def test_three_doors_give_one_result_or_one_code(
    log, location, client, renonce, method, fields, flags, expected
):
    command, path = ROUTES[method]
    flags = flags or [f"--{name}={value}" for name, value in fields.items()]
    first, second, third = (log.record("new", *PLAYED)["id"] for _ in range(3))
    try:
        in_python = ruling_only(getattr(log, method)(first, **fields))
    except api.RenonceError as error:
        in_python = error.code
    ran = renonce(*command.split(), second, *flags, "--db", location, "--json")
    printed = re.search(r"\[(\S+)\]$", ran.err)[1] if ran.code else ruling_only(ran.json)
    response = client.post(f"/api/deals/{third}/{path}", json=fields)
    served = ruling_only(response.json()) if response.is_success else response.json()["code"]
    assert in_python == printed == served
    assert (served["state"] if response.is_success else served) == expected


def test_the_desk_checks_the_right_stamps_the_office_and_hides_names(log, context):
    deal = log.record("new", *PLAYED, "player N Dupont")["id"]
    log.decide(deal, equity="later")
    director, committee, analyst = (replace(context, person=Person("Bob", each)) for each in Office)
    for person, asked in (
        (committee, Decide.of(deal=deal)),
        (analyst, Poll.of(deal=deal, text="All pass")),
        (director, Sql.of(query="SELECT 1")),
    ):
        with pytest.raises(api.NotAllowed):
            person.execute(asked)
    committee.execute(Poll.of(deal=deal, text="All pass"))
    assert [each["office"] for each in log.history(deal)[-2:]] == [None, "committee"]
    assert "Dupont" in repr(committee.execute(Show.of(deal=deal)).log)
    assert "Dupont" not in repr(analyst.execute(Show.of(deal=deal)).log)


def test_every_failure_over_http_has_a_code(location):
    with serving(location, login=True) as served:
        director, analyst = served.client("director"), served.client("analyst")
        new = "/api/deals/new/lines"
        responses = {
            (401, "not-signed-in"): served.client().get("/api/deals"),
            (403, "not-allowed"): analyst.post(new, json={"lines": ["board 1"]}),
            (404, "unknown-deal"): director.get("/api/deals/00000000"),
            (404, "no-such-page"): director.get("/api/nothing"),
            (413, "too-large"): director.post(new, json={"lines": ["x" * 200_000]}),
            (422, "invalid-value"): director.get("/api/deals?limit=0"),
            (422, "bad-cursor"): director.get("/api/deals?after=x"),
            (422, "unreadable-line"): director.post(new, json={"lines": ["hello"]}),
            (422, "already-played"): director.post(new, json={"lines": [*EAST_RUFFS, "play H8"]}),
        }
    assert [(e.status_code, e.json()["code"]) for e in responses.values()] == list(responses)


def test_the_codes_of_the_laws_refusals_never_change():
    assert {code_of(why) for why in Why} == set(
        Path(__file__).with_name("codes.txt").read_text().split()
    )


def test_a_code_survives_the_journey_from_a_worker():
    error = pickle.loads(pickle.dumps(api.Invalid("No.", code="not-a-score", fields=["ns"])))
    assert (str(error), error.code, error.fields) == ("No.", "not-a-score", ("ns",))


@pytest.mark.parametrize("listed", ["deals", "incidents"])
def test_every_door_pages_through_a_list_once(log, location, client, renonce, listed):
    for _ in range(4):
        log.record("new", *PLAYED)
    whole = getattr(log, listed)()
    first = client.get(f"/api/{listed}?limit=2")
    last = client.get(first.links["next"]["url"])
    assert (len(whole), first.json() + last.json(), last.links) == (4, whole, {})
    after = renonce(listed, "--limit=2", "--db", location).out.split()[-1]
    assert renonce(listed, "--after", after, "--db", location, "--json").lines == whole[2:]
    assert getattr(log, listed)(after=whole[1]["cursor"]) == whole[2:]


def test_decisions_are_shown_though_the_play_before_them_makes_no_sense(
    log, context, location, client, renonce, tmp_path
):
    sound = log.record("new", *PLAYED)["id"]
    log.decide(sound, ns=12, reason="Twelve were cold")
    log.lodge_appeal(sound, side="ew", grounds="Only eleven")
    log.statement(sound, by="E", text="It was stuck")
    events = [each.event for each in context.load(sound).log]
    events[7] = events[4]  # One card, played twice.
    broken = SimpleNamespace(deal=replay(events))
    case = repository.open_deal(
        context.database, broken.deal.laws, lambda _: broken, context.request()
    )
    log.dossier(case.id, tmp_path / "dossier.html")
    shown, slip = (renonce(name, case.id, "--db", location) for name in ("show", "slip"))
    pages = [client.get(f"/deals/{case.id}{path}").text for path in ("", "/replay", "/history")]
    error = "so it is not ruled on. West does not hold ♥8."
    for text in (shown.out, *pages, (tmp_path / "dossier.html").read_text(encoding="utf-8")):
        for expected in (error, "Twelve were cold", "Only eleven", "It was stuck", "+480"):
            assert expected in html.unescape(text)
    for text in (slip.out + slip.err, client.get(f"/deals/{case.id}/slip").text):
        assert error in html.unescape(text)
        assert "+480" in text
    assert (shown.code, slip.code) == (1, 1)
    assert log.show(case.id)["ruling"]["ns"][0]["tricks"] == 12


def test_variables_choose_the_language_and_the_notation_unless_a_flag_does(renonce, monkeypatch):
    monkeypatch.setenv("RENONCE_LANG", "fr")
    monkeypatch.setenv("RENONCE_NOTATION", "fr")
    assert "Renonce" in renonce("rule", "--offender=defender").out
    assert "To read out" in renonce("rule", "--offender=defender", "--lang=en").out
    assert renonce("rule", "--contract=4C", "--json").json["contract"] == "4H"
    assert renonce("rule", "--contract=4C", "--json", "--notation=en").json["contract"] == "4C"


@pytest.mark.parametrize("flag", ["lang", "notation"])
def test_a_variable_with_a_bad_value_is_named(renonce, monkeypatch, flag):
    monkeypatch.setenv(f"RENONCE_{flag.upper()}", "de")
    ran = renonce("rule")
    assert (ran.code, f"RENONCE_{flag.upper()} is “de”" in ran.err) == (2, True)
    assert renonce("rule", f"--{flag}=en").code == 0
    assert "RENONCE_" not in renonce("rule", f"--{flag}=it").err.replace("env var: 'RENONCE_", "")
