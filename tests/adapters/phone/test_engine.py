"""The phone's Python, run here without a browser."""

import re
import tomllib

import pytest
from fastapi import HTTPException
from jinja2 import Environment, FileSystemLoader

from renonce.adapters.phone.builder import site
from renonce.adapters.phone.builder.fetching import HERE
from renonce.adapters.phone.engine import CompiledTemplates

from support import CASES, ROOT
from support.phone import ask, record, running
from support.server import serving


@pytest.fixture
def engine(tmp_path):
    with running(tmp_path) as made:
        yield made


def test_what_needs_the_solver_says_that_it_is_on_the_computer(engine):
    deal = record(engine, (CASES / "equity" / "long-suit-cut-off.txt").read_text(encoding="utf-8"))
    assert b"The solver is on the computer" in ask(engine, f"/api/deals/{deal}/equity").body


def test_a_file_may_be_as_large_in_a_sub_folder_as_on_a_server(engine):
    assert ask(engine, "/api/check", {"text": "board 1\n" + "# padding\n" * 30_000}).status == 200


def test_the_phone_runs_the_versions_that_are_tested():
    tested = (ROOT / "requirements-dev.txt").read_text().splitlines()
    pinned = [line.split()[0] for line in (HERE / "requirements.txt").read_text().splitlines()]
    assert set(pinned) - set(tested) == {"#"}


def test_the_server_offers_the_app_once_it_is_built(tmp_path, monkeypatch):
    monkeypatch.setenv("RENONCE_PHONE", str(tmp_path / "phone"))
    with serving(tmp_path / "log.db") as served:
        assert served.client().get("/phone/").status_code == 404
    site.write(tmp_path / "phone", {"index.html": b"The app"})
    with serving(tmp_path / "log.db") as served:
        assert served.client().get("/phone/").text == "The app"


def test_a_page_that_the_engine_started_without_is_loaded_when_asked_for(engine):
    statuses = [ask(engine, each).status for each in ("/", "/parcels", "/nowhere", "/api/deals")]
    assert statuses == [200, 200, 404, 200]


def test_a_request_that_ends_in_no_such_page_is_run_once(engine):
    runs = []

    @engine.app.post("/records-then-fails")
    def fail():
        runs.append("recorded")
        raise HTTPException(404)

    assert (ask(engine, "/records-then-fails", {}).status, runs) == (404, ["recorded"])
    assert ask(engine, "/deals/0123abcd").status == 404
    assert len(list(engine.more_routes)) == 2
    assert ask(engine, "/parcels/duplicates").status == 405


def test_the_phone_has_every_library_that_a_page_may_need():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    needed = {re.match(r"[\w-]+", each)[0] for each in project["dependencies"]}
    pinned = {line.split("==")[0] for line in (HERE / "requirements.txt").read_text().splitlines()}
    assert needed - pinned == {"cryptography", "endplay", "psycopg", "rich", "typer", "uvicorn"}


def test_a_template_compiled_in_one_folder_is_not_compiled_again_in_another(tmp_path):
    def pages(folder):
        folder.mkdir()
        (folder / "page.html").write_text("{{ 1 + 1 }}")
        cache = CompiledTemplates(str(tmp_path))
        return Environment(loader=FileSystemLoader(folder), bytecode_cache=cache)

    pages(tmp_path / "builder").get_template("page.html")
    on_the_phone = pages(tmp_path / "phone")
    on_the_phone.compile = None
    assert on_the_phone.get_template("page.html").render() == "2"


def test_no_page_leads_to_the_pocket_page_whose_calls_would_never_be_handed_over(engine):
    assert [b"/pocket" in ask(engine, each).body for each in ("/", "/nowhere")] == [False, False]
