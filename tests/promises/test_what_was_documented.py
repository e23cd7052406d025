"""What the user docs of the last release show is still there. Add to the lists at each release."""

import re
import shlex
import shutil

import pytest

from promises import RECORDS, season
from promises.doors import Script
from renonce.adapters import api

from support import EAST_RUFFS, ROOT
from support.server import serving

EVERY_COMMAND = "--db --as --lang --notation --json"
COMMANDS = {
    "accounts": "",
    "amend": "--cause --no-damage --tricks --reason --if-version",
    "appeal decide": "--outcome --weight --reason --member --deposit --further-hours --side --law "
    "--point-of-law --heard-by --no-damage",
    "appeal lodge": "--side --grounds --consent --deposit --late",
    "appeal poll": "--text --class --answer",
    "appeal posted": "--minutes --at",
    "appeal statement": "--side --text",
    "appeal withdraw": "--side",
    "backup": "-o",
    "changes": "",
    "check": "--laws",
    "checkpoint": "-o",
    "deals": "--board --event --limit --after",
    "decide": "--no-damage --equity-later --not-proven --tricks --weight --ns --ew --reason --law",
    "demo": "",
    "dossier": "-o --no-standings --anonymous --reviewed --hide",
    "duplicates": "",
    "effect": "--others",
    "equity": "",
    "export": "--format -o --anonymous --since --session",
    "fix": "--reason --strike --insert --if-version",
    "forget": "--dry-run --yes",
    "history": "",
    "import": "--key --dry-run --laws",
    "incidents": "--state --limit --after",
    "invite": "--role --url",
    "keys": "",
    "penalize": "--side --reason --penalty",
    "pocket": "-o",
    "rebuild": "",
    "record": "--like --session --laws",
    "report": "--since --until --club --behind --as-of --clause --csv -o",
    "restore": "",
    "rule": "--save --session --board --table --pair --room --seat --offender --trick --won-by "
    "--later --contract --declarer --vulnerable --tricks --laws",
    "serve": "--host --url --login --workers",
    "session close": "--undo",
    "session history": "",
    "session load": "",
    "session open": "",
    "session posted": "",
    "session report": "-o --anonymous",
    "session show": "",
    "session standings": "--before-rulings",
    "sessions": "",
    "settle": "--keep --reason",
    "show": "--at --no-hands",
    "slip": "",
    "sql": "--timeout",
    "uninvite": "",
    "verify": "--checkpoint --key",
    "void": "--reason --duplicate-of --undo",
}
EXAMPLES = """
    session load new examples/tuesday.xml
    rule --offender defender --trick 3 --won-by offender --later 2 --contract 4S --declarer S \
        --vulnerable none --tricks 9 --save
    session standings "Tuesday pairs"
    check examples/ruff-holding-the-suit.txt
    decide DEAL --weight 60:12 --weight 40:11 --reason "The diamonds might have run"
    amend DEAL --cause new-fact --ns 60:12,40:11 --ew average- --reason "An entry"
    effect DEAL --others=420,450,-50
    appeal posted DEAL --minutes 30
    appeal lodge DEAL --side ns --grounds "The clubs run" --consent North --deposit "30 euros"
    appeal statement DEAL --side ew --text "Declarer might block the suit."
    appeal poll DEAL --text "How do you play?" --class "club players" --answer "4:12:cashes"
    appeal decide DEAL --outcome varied --weight 80:12 --weight 20:11 --reason "The poll" \
        --member "A. Chair" --deposit returned --further-hours 48
    record new --like DEAL "contract 4S S" "play H8 H4"
    report clubs --since 2026-01-01 --until 2026-06-30 -o clubs.html
    report equity --behind put-off
    report precedents --clause 64B2
    export --format cases --anonymous --since 2026-03-01 -o march.renonce
    invite "Anne Martin" --role committee --url https://club.example
"""
ROUTES = {
    "GET /api/changes": "after limit",
    "GET /api/deals": "limit",
    "GET /api/deals/ID": "",
    "POST /api/deals/ID/lines": "Idempotency-Key lines version session",
    "POST /api/deals/ID/settlement": "keep reason",
    "GET /api/duplicates": "",
    "PUT /api/import": "key dry_run file",
    "GET /api/incidents": "limit",
    "GET /api/keys": "",
    "PUT /api/keys/ID": "name",
    "GET /api/parcel": "deal session since anonymous",
    "GET /api/sessions": "limit",
    "POST /api/sessions": "",
    "GET /api/sessions/ID": "",
    "POST /api/sessions/ID/closing": "",
    "POST /api/sessions/ID/files": "file",
    "GET /api/sessions/ID/history": "",
    "POST /api/sessions/ID/posting": "",
    "GET /api/sessions/ID/report": "",
    "GET /api/sessions/ID/standings": "",
}
FUNCTIONS = "check rule rule_from_facts equity verify_dossier reports"
METHODS = """
    record record_facts fix void import_files export show history replay deals incidents accounts
    equity effect decide amend penalize slip post_scores lodge_appeal statement poll decide_appeal
    withdraw_appeal open_session load_session show_session sessions standings post_session
    close_session session_history session_report export_cases import_cases settle changes keys
    name_key duplicates dossier checkpoint verify forget backup restore sql report rebuild invite
    uninvite
"""
ERRORS = {
    "RenonceError": "Refused CannotOpen Unavailable Damaged NotVerified NoAdvice",
    "Refused": "Invalid NotAllowed Outdated UnknownDeal UnknownSession",
}


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_keeps_its_flags(renonce, command):
    ran = renonce(*command.split(), "--help")
    offered = re.findall(r"(?:^  |, | / )(--?[a-z-]+)", ran.out, re.MULTILINE)
    assert ran.code == 0
    assert set(f"{COMMANDS[command]} {EVERY_COMMAND}".split()) - set(offered) == set()


def test_the_examples_run(renonce, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RENONCE_DB", "club.db")
    monkeypatch.setenv("RENONCE_KEY", "club.pem")
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    deal = renonce("record", "new", *EAST_RUFFS, "result 9", "--json").json["id"]
    for example in EXAMPLES.strip().splitlines():
        ran = renonce(*shlex.split(example.replace("DEAL", deal)))
        assert ran.code == 0, (example, ran.err)
    assert "PRIVATE KEY" in (tmp_path / "club.pem").read_text()


def test_the_season_that_made_the_golden_logs_still_plays(renonce, tmp_path):
    club, committee = (Script(renonce, tmp_path / name) for name in ("club.db", "committee.db"))
    deals = season.play(club, RECORDS)
    season.play_on(club, committee, tmp_path)
    season.hand_over(club, deals, tmp_path)
    assert club.one("verify", "--checkpoint", tmp_path / "checkpoint")["newer"] == 0


def fields_by_route(openapi):
    """Return the names of each route's parameters and of the fields in its body."""

    def fields(schema):
        if "$ref" in schema:
            return fields(openapi["components"]["schemas"][schema["$ref"].rpartition("/")[2]])
        return set(schema.get("properties", ())).union(*map(fields, schema.get("anyOf", ())))

    found = {}
    for path, methods in openapi["paths"].items():
        for method, operation in methods.items():
            names = {each["name"].lower() for each in operation.get("parameters", ())}
            for body in operation.get("requestBody", {}).get("content", {}).values():
                names |= fields(body["schema"])
            found[f"{method.upper()} {re.sub('{.*?}', 'ID', path)}"] = names
    return found


def test_the_http_routes_keep_their_fields(tmp_path):
    with serving(tmp_path / "log.db") as served:
        offered = fields_by_route(served.client().get("/openapi.json").json())
    for route, fields in ROUTES.items():
        assert set(fields.lower().split()) <= offered[route], route


def test_python_keeps_its_names():
    assert [name for name in FUNCTIONS.split() if not hasattr(api, name)] == []
    assert [name for name in METHODS.split() if not hasattr(api.Log, name)] == []
    for base, names in ERRORS.items():
        for name in names.split():
            assert issubclass(getattr(api, name), getattr(api, base))


def test_the_python_example_runs(tmp_path):
    checked = api.check(RECORDS / "match.pbn", lang="en", notation="en")
    assert {"board", "revokes"} <= next(iter(checked)).keys()
    with api.Log(tmp_path / "club.db", user="Ann", lang="en", notation="en") as log:
        deal = log.record("new", "board 7", "contract 4S S", "revoke E trick 3 won-by E later 2")
        assert log.record(deal["id"], "result 9")["after_transfer"]["tricks"] == 11
        log.decide(deal["id"], ns="60:12 40:11", reason="The diamonds might have run")
        with pytest.raises(api.Refused) as refused:
            log.withdraw_appeal(deal["id"])
    assert refused.value.code == "no-appeal"
