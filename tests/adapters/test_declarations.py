"""A command is declared once, and every door offers what it declares."""

import inspect
import json
import subprocess
import sys
from datetime import date, datetime, time
from importlib import import_module
from typing import Literal, get_args, get_origin, get_type_hints

import pytest

from renonce.adapters import api
from renonce.adapters.application.analysis import Report
from renonce.adapters.application.commands import DealChange
from renonce.adapters.application.inputs import Input
from renonce.adapters.application.parcels import Pack
from renonce.adapters.application.penalties import Penalize
from renonce.adapters.application.people import AccessHistory, ListPeople
from renonce.adapters.cli.app import declared
from renonce.adapters.cli.index import COMMANDS
from renonce.adapters.web.actions import ACTIONS

from support import EAST_RUFFS

# The doors are built when they are imported, so the field is added in a process of its own.
WITH_ONE_MORE_FIELD = """
import json, sys
from importlib import import_module
from typing import Annotated
from pydantic import Field

commands, given = map(import_module, sys.argv[1:3])
location, deal = sys.argv[3:]
received = []

class Penalize(commands.Penalize):
    minutes_late: Annotated[int, Field(le=60), given.Help("How late they were")] = 0

    def run(self, context):
        received.append(self.minutes_late)
        return super().run(context)

commands.Penalize = Penalize

from renonce.adapters.cli.main import run
from support.server import serving

run(["penalize", "--help"])
typed = ["penalize", deal, "--side=ns", "--reason=Late", "--db", location, "--minutes-late"]
codes = [run([*typed, each]) for each in ("1", "61")]
with serving(location) as served:
    client, sent = served.client(), {"side": "ns", "reason": "Late"}
    for each in (2, 61):
        body = sent | {"minutes_late": each}
        codes.append(client.post(f"/api/deals/{deal}/penalties", json=body).status_code)
    for each in (3, 61):
        form = sent | {"minutes_late": each}
        codes.append(client.post(f"/deals/{deal}/do/penalize", data=form).is_error)
    pages = [client.get(each).text for each in ("/openapi.json", f"/deals/{deal}/do/penalize")]
print(json.dumps({"received": received, "codes": codes, "pages": pages}))
"""


@pytest.fixture
def location(tmp_path):
    return str(tmp_path / "log.db")


@pytest.mark.slow
def test_a_field_added_to_a_command_is_offered_and_checked_by_every_door(log, location, request):
    deal = log.record("new", *EAST_RUFFS)["id"]
    arguments = [Penalize.__module__, Input.__module__, location, deal]
    ran = subprocess.run(
        [sys.executable, "-c", WITH_ONE_MORE_FIELD, *arguments],
        cwd=request.config.rootpath / "tests",
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert ran.returncode == 0, ran.stderr
    printed, _, last = ran.stdout.rstrip().rpartition("\n")
    found = json.loads(last)
    assert (found["received"], found["codes"]) == ([1, 2, 3], [0, 2, 200, 422, False, True])
    assert "does not suit --minutes-late" in ran.stderr
    for shown in (printed, *found["pages"]):
        assert "How late they were" in shown


def command_line():
    for module in COMMANDS:
        import_module(f"renonce.adapters.cli.{module}")
    return {name: kinds for name, (_, kinds) in declared.items()}


def test_the_index_lists_every_command_and_no_other():
    assert command_line().keys() == {name for each in COMMANDS.values() for name in each}


def test_every_change_to_a_deal_can_be_held_to_a_version(renonce):
    changes = [
        n for n, kinds in command_line().items() if kinds and issubclass(kinds[0], DealChange)
    ]
    assert {"void", "penalize", "appeal lodge", "appeal withdraw"} <= set(changes)
    for name in changes:
        assert "--if-version" in renonce(*name.split(), "--help").out


class Built(Exception):
    """Stops a method once it has built its command."""


def keywords(method):
    """Return the type of each keyword that a method takes, with those of an unpacked dictionary."""
    hints, found = get_type_hints(method), {}
    for name, each in inspect.signature(method).parameters.items():
        if each.kind is each.VAR_KEYWORD:
            found |= get_type_hints(get_args(hints[name])[0])
        elif each.kind is not each.VAR_POSITIONAL:
            found[name] = hints[name]
    return found


def literals(annotation):
    if get_origin(annotation) is Literal:
        return set(get_args(annotation))
    return {each for part in get_args(annotation) for each in literals(part)}


def test_the_typed_methods_are_equal_to_the_declarations(log, tmp_path, monkeypatch):
    def build(kind, /, **fields):
        raise Built(kind, fields)

    def call(method, names):
        """Each argument is a path of its own, so that it can be followed to its field."""
        arguments = {name: tmp_path / name for name in names}
        for path in arguments.values():
            path.write_text("board 1")
        with pytest.raises(Built) as built:
            method(**arguments)
        return built.value.args

    monkeypatch.setattr(Input, "of", classmethod(build))
    reached = set()
    for name, method in inspect.getmembers(log, inspect.ismethod):
        if name.startswith("_") or name == "close":
            continue
        types = keywords(method)
        kind, passed = call(method, types)
        reached.add(kind)
        fields = kind.parameters()
        fields.pop("notation", None)  # The log has one for all its methods.
        assert fields.keys() <= passed.keys() <= kind.model_fields.keys(), name
        for field in fields.values():
            keyword = getattr(passed[field.name], "name", None)
            if field.choices and (offered := literals(types.get(keyword))):
                assert offered == set(field.choices), (name, keyword)
        parameters = inspect.signature(method).parameters
        needed = [n for n, e in parameters.items() if n in types and e.default is e.empty]
        for field, value in call(method, needed)[1].items():
            if field in fields and not fields[field].info.is_required() and field not in needed:
                assert (value or None) == (fields[field].default or None), (name, field)
    at_the_terminal = {kind for kinds in command_line().values() for kind in kinds}
    assert at_the_terminal - reached == {AccessHistory, ListPeople}


def test_every_form_refuses_a_field_that_it_does_not_know(log, client):
    deal = log.record("new", *EAST_RUFFS)["id"]
    session, before = log.open_session("Tuesday")["id"], log.changes()
    paths = [f"/deals/{deal}/do/{name}" for name in ACTIONS]
    paths += [f"/deals/{deal}/{name}" for name in ("cards", "hands", "accounts")]
    paths += [f"/sessions/{session}/{name}" for name in ("posting", "closing", "files")]
    for path in [*paths, "/sessions", "/log/verify", "/log/keys", "/log/forget", "/new", "/import"]:
        answer = client.post(path, data={"dry-run": "true"})
        assert (path, answer.status_code, "not take dry-run" in answer.text) == (path, 422, True)
    assert log.changes() == before


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ("2026-03-14", datetime.combine(date(2026, 3, 14), time.max)),
        (date(2026, 3, 14), datetime.combine(date(2026, 3, 14), time.max)),
        ("2026-03-14T21:30", datetime.combine(date(2026, 3, 14), time(21, 30))),
        ("2026-03-14 21:30Z", datetime.fromisoformat("2026-03-14T21:30+00:00")),
    ],
)
def test_a_time_with_no_zone_is_local_and_a_date_is_the_end_of_that_day(given, meant):
    assert Report.of(names=[], as_of=given).as_of == meant.astimezone()


def test_a_time_alone_is_todays_and_since_a_date_is_from_its_start():
    before = datetime.now().astimezone().date()
    found = Report.of(names=[], as_of="21:30").as_of
    assert found.time() == time(21, 30)
    assert before <= found.date() <= datetime.now().astimezone().date()
    assert Pack.of(since="2026-03-14").since == datetime.fromisoformat("2026-03-14").astimezone()


@pytest.mark.parametrize("days", [0, -1, "soon"])
def test_as_of_means_the_same_at_every_door(log, location, client, renonce, days):
    deal = log.record("new", *EAST_RUFFS)["id"]
    recorded = datetime.fromisoformat(log.history(deal)[-1]["at"]).astimezone()
    when = days if days == "soon" else str(date.fromordinal(recorded.toordinal() + days))
    ran = renonce("report", "roles", "--as-of", when, "--db", location, "--json")
    served = client.get("/api/reports/roles", params={"as_of": when}).json()
    if days == "soon":
        with pytest.raises(api.Invalid, match="is not a time") as refused:
            log.report("roles", as_of=when)
        assert (ran.code, served["detail"]) == (2, str(refused.value))
        assert f"--as-of: {refused.value}" in ran.err
    else:
        assert ran.lines == served == log.report("roles", as_of=when)
        assert bool(served) == (days == 0)


def test_looking_at_keys_or_trying_an_import_makes_no_log(renonce, tmp_path):
    record, location = tmp_path / "deal.txt", tmp_path / "none.db"
    record.write_text("\n".join(EAST_RUFFS))
    for arguments in (["keys"], ["import", record, "--dry-run"]):
        assert (renonce(*arguments, "--db", location).code, location.exists()) == (0, False)


def test_the_log_page_checks_a_large_dossier(log, client, tmp_path):
    deal = log.record("new", *EAST_RUFFS)["id"]
    log.statement(deal, by="E", text="The card was stuck. " * 10_000)
    log.dossier(deal, tmp_path / "dossier.html")
    content = (tmp_path / "dossier.html").read_bytes()
    answer = client.post("/log/verify", files={"file": ("dossier.html", content)})
    assert (len(content) > 200_000, "as it was signed" in answer.text) == (True, True)
