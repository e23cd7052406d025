import json
import os
import shutil
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

from renonce.adapters import api
from renonce.adapters.cli.main import run

from support import ROOT, postgres

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("long", settings.get_profile("quick"), max_examples=5000)
settings.load_profile(os.environ.get("RENONCE_TESTS", "quick"))

NO_SKIPS = "RENONCE_NO_SKIPS"


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch, tmp_path):
    for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    for name in ("RENONCE_DB", "RENONCE_KEY", "RENONCE_LANG", "RENONCE_NOTATION"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("RENONCE_USER", "Test Director")
    monkeypatch.setenv("RENONCE_DEBUG", "1")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get(NO_SKIPS):
        report.outcome, report.longrepr = "failed", f"Skipped under {NO_SKIPS}: {report.longrepr}"
    return report


def pytest_collection_modifyitems(items):
    """The corpus is no part of the project, so its tests exist only where it does."""
    if not CORPUS.is_dir():
        items[:] = [item for item in items if "corpus" not in item.fixturenames]


CORPUS = ROOT.parent / "shared" / "corpus"


@pytest.fixture
def corpus():
    return CORPUS


@pytest.fixture(scope="session")
def postgres_server():
    if not postgres.programs():
        pytest.skip("PostgreSQL's programs (initdb, pg_ctl) are not installed")
    server = postgres.Server()
    yield server
    server.close()


@pytest.fixture(params=["sqlite", "postgresql"])
def location(request, tmp_path):
    if request.param == "sqlite":
        return str(tmp_path / "log.db")
    return request.getfixturevalue("postgres_server").new_database()


@pytest.fixture
def log(location):
    with api.Log(location, user="Test Director") as opened:
        yield opened


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    names = ("chromium", "chromium-browser", "google-chrome")
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        started = playwright.chromium.launch(executable_path=path, args=quiet)
        yield started
        started.close()


@pytest.fixture
def open_page(browser):
    """Pages in which any script error or blocked resource fails the test."""
    contexts, errors = [], []

    def opened(**settings):
        contexts.append(browser.new_context(**settings))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", errors.append)
        page.on(
            "console", lambda line: "Content Security" in line.text and errors.append(line.text)
        )
        return page

    yield opened
    for context in contexts:
        context.close()
    assert errors == []


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def json(self):
        assert self.code == 0, self.err
        (only,) = self.lines
        return only


@pytest.fixture
def renonce(capsys):
    def invoke(*arguments):
        code = run([str(each) for each in arguments])
        return Ran(code, *capsys.readouterr())

    return invoke
