"""A name is planted in every field that takes text, and looked for wherever none may show."""

import re
from itertools import product
from string import ascii_lowercase
from typing import get_args

import pytest
from pydantic import BaseModel

from renonce.adapters import api
from renonce.adapters.application import repository
from renonce.adapters.application.analysis import REPORTS
from renonce.adapters.application.context import Context
from renonce.adapters.application.rights import Person
from renonce.adapters.application.standings import ListSessions
from renonce.adapters.store import codec, journal
from renonce.domain.values import Label, Words
from renonce.projections.rows import TABLES

from support import HANDS

PLANTED = re.compile("zq[a-z]{2}ski", re.I)
VALIDATORS = [get_args(each)[-1] for each in (Words, Label)]


def annotated(hint):
    yield hint
    for each in get_args(hint):
        yield from annotated(each)


def text_fields(model):
    for name, field in model.model_fields.items():
        parts = [*annotated(field.annotation), *field.metadata]
        if any(each in VALIDATORS for each in parts):
            yield model.__name__, name
        for each in parts:
            if isinstance(each, type) and issubclass(each, BaseModel):
                yield from text_fields(each)


def planted_in(value):
    for name, held in vars(value).items():
        for each in held if type(held) is tuple else [held]:
            if isinstance(each, BaseModel):
                yield from planted_in(each)
            elif isinstance(each, str) and PLANTED.search(each):
                yield type(value).__name__, name


def plant_a_match(log, folder, name):
    player = name()
    game = {"Event": f"{player} Cup", "Site": f"Chez {player}", "Board": 1, "Room": "Open"}
    game |= {"HomeTeam": name(), "VisitTeam": name(), "North": player}
    game |= {"Declarer": "S", "Contract": "4S", "Result": 10}
    file = folder / f"{name()}.pbn"
    rooms = (game, game | {"Room": "Closed", "Contract": name()})
    games = ["".join(f'[{tag} "{value}"]\n' for tag, value in each.items()) for each in rooms]
    file.write_text("\n".join(games))
    log.load_session(log.open_session(game["Event"], club=game["Site"])["id"], file)


def plant_a_settlement(log, deal, folder, name):
    parcel = folder / "sent"
    with api.Log(folder / "other.db", user=name()) as other:
        key = log.export_cases(parcel, deal)["key"]
        other.import_cases(parcel)
        for each in (other, log):
            each.record(deal, f"finding found {name()}")
        other.export_cases(parcel, deal)
    log.import_cases(parcel)
    log.settle(deal, keep="ours", reason=name())
    log.name_key(key, name())


@pytest.fixture
def planted(shared, tmp_path):
    names = (f"Zq{one}{other}ski" for one, other in product(ascii_lowercase, repeat=2))

    def name():
        return next(names)

    late = name()
    tags = (
        *("Site", "Date", "Stage", "Section", "Round", "Room", "Table", "Scoring"),
        *("HomeTeam", "VisitTeam", "North", "East", "South", "West", "Annotator"),
    )
    file = tmp_path / f"{name()}.pbn"
    game = {"Board": 1, "Deal": HANDS, "Declarer": "S", "Contract": "4S"}
    game |= {tag: name() for tag in tags}
    file.write_text("".join(f'[{tag} "{value}"]\n' for tag, value in game.items()))
    with api.Log(tmp_path / "log.db", user=name()) as log:
        deal = log.import_files(file)[0]["id"]
        log.record(deal, f"event {late} Cup", f"session {name()}", "traveller 420")
        log.record(deal, f"pair NS {name()}", f"pair EW {name()}", "auction 1S P 4S P P P")
        log.record(deal, f"incident 16B E {name()}")
        table = log.record(deal, f"alert 1 {name()}", f"table {name()}")["version"]
        log.fix(deal, ("replace", table, f"table {name()}"), reason=name())
        log.record(deal, "account NS revoke E trick 3 won-by E later 2", "account NS result 9")
        log.record(deal, f"adopt NS {name()}", f"finding found {name()}", f"statement E {name()}")
        log.void(deal, reason=name())
        log.void(deal, undo=True, reason=name())
        log.decide(deal, ns="12", reason=name())
        log.penalize(deal, side="ew", reason=name(), penalty=name())
        details = {each: name() for each in ("appellant", "consent", "deposit", "body", "why_late")}
        log.lodge_appeal(deal, side="ew", grounds=name(), **details)
        log.poll(deal, text=name(), standard=name(), answers=[{"players": 2, "text": name()}])
        members = [late, game["North"]]
        log.decide_appeal(deal, outcome="stands", reason=name(), members=members)
        log.invite(name(), role="committee", url="")
        plant_a_match(log, tmp_path, name)
        plant_a_settlement(log, deal, tmp_path, name)
    return deal


def test_every_field_that_takes_text_has_a_name_planted_in_it(shared, planted):
    (evening,) = Context(shared.database, Person("Tester")).execute(ListSessions()).rows
    with shared.database.reading() as transaction:
        log = journal.read(transaction)
    log += [*repository.load(shared.database, planted).log, *evening.log]
    found = {field for each in log for field in planted_in(each.event)}
    assert found == {field for kind in codec.EVENTS.values() for field in text_fields(kind)}


def test_an_analyst_sees_none_of_them(shared, planted):
    analyst = shared.client("analyst")
    paths = ["/", "/deals", "/reports", "/reports/precedents", "/api/deals", "/api/incidents"]
    paths += [f"/api/reports/{name}{form}" for name in REPORTS for form in ("", "/csv")]
    paths += [f"/deals/{planted}{page}" for page in ("", "/history", "/replay?standings=1")]
    paths += [f"/api/deals/{planted}{each}" for each in ("", "/history", "/accounts", "/effect")]
    (session,) = analyst.get("/api/sessions").json()
    paths += ["/api/sessions", *(f"/api/sessions/{session['id']}{e}" for e in ("", "/standings"))]
    version = analyst.get(f"/api/deals/{planted}").json()["version"]
    paths += [f"/api/deals/{planted}?at={at}" for at in range(1, version)]
    for path in paths:
        assert not PLANTED.findall(analyst.get(path).raise_for_status().text), path
    for path in ("?at=999", "/equity", "/dossier", "/export?format=pbn"):
        refused = analyst.get(f"/api/deals/{planted}{path}")
        assert (refused.is_error, PLANTED.findall(refused.text)) == (True, [])
    assert analyst.get("/api/deals").json()[0]["event"] == "… Cup"


def test_the_tables_hold_none_of_them(renonce, planted, tmp_path):
    for table in TABLES:
        ran = renonce("sql", f"SELECT * FROM {table}", "--db", tmp_path / "log.db")
        assert (ran.code, PLANTED.findall(ran.out)) == (0, [])


def test_an_anonymous_dossier_holds_none_of_them_and_says_why(shared, planted):
    text = shared.client("committee").get(f"/api/deals/{planted}/dossier?anonymous=true").text
    assert (PLANTED.findall(text), "all free text and labels" in text) == ([], True)


def test_an_anonymous_report_holds_none_of_them(shared, planted):
    committee = shared.client("committee")
    (session,) = committee.get("/api/sessions").json()
    report = committee.get(f"/api/sessions/{session['id']}/report?anonymous=true")
    assert not PLANTED.findall(report.raise_for_status().text)


def test_names_left_out_raise_no_warning_about_a_member(shared, planted):
    warning, deal = "heard the appeal, and appears", f"/api/deals/{planted}"
    committee = shared.client("committee")
    assert warning in committee.get(deal).text
    assert warning not in shared.client("analyst").get(deal).text
    for option in ("anonymous", "reviewed"):
        assert warning not in committee.get(f"{deal}/dossier?{option}=true").raise_for_status().text


def test_the_page_offers_to_erase_only_once_it_has_shown_what_will_go(shared, appealed):
    director = shared.client("director")
    assert "for good" not in director.get("/log").text
    shown = director.post("/log/forget", data={"name": "Claire Arbitre"}).text
    assert ("Claire Arbitre loses access" in shown, "for good" in shown) == (True, True)
    done = director.post("/log/forget", data={"name": "Claire Arbitre", "sure": "true"}).text
    assert ("Texts erased" in done, "for good" in done) == (True, False)
