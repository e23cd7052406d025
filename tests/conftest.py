"""The fixtures that any test may ask for, and the rules that put each test in its tier.

`make quick` leaves out the tests marked `slow` or `ci_only`, and `make test` only the latter.
`.ci/run`, like a bare `pytest`, runs them all. Most marks follow from a test's folder and
fixtures. Mark a test by hand only if it starts processes or takes many seconds.
"""

import gc
import json
import os
import shutil
from contextlib import closing
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

from renonce.adapters import api
from renonce.adapters.cli import main
from renonce.adapters.cli.index import GROUPS
from renonce.adapters.solver.client import Solver, is_installed
from renonce.adapters.wording.language import spoken

from support import ROOT, postgres
from support.effort import rounds
from support.logs import LogOwner

settings.register_profile(
    "seeded",
    max_examples=rounds(100, quick=20, long=5000),
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

NO_SKIPS = "RENONCE_NO_SKIPS"
CORPUS = ROOT.parent / "shared" / "corpus"
SLOW_PLACES = (
    "web/",
    "phone/",
    "application/analysis/",
    "application/evidence/",
    "application/exchange/",
    "application/sessions/",
    "store/test_copies.py",
    "store/test_own_files.py",
)
"""Their tests serve a site or fill whole logs, so `make quick` runs only the samples."""
SAMPLES = (
    "web/test_api.py",
    "phone/test_engine.py",
    "application/exchange/test_any_order.py",
    "application/exchange/test_parcels.py",
    "application/sessions/test_an_evening.py",
)
SLOW_FIXTURES = {"browser", "postgres_server", "own_postgres_server"}
ABOUT_SQL = {"store", "promises", "analysis"}
"""The folders whose tests `make test` runs on both databases. The rest use only SQLite there."""


def pytest_configure(config):
    # As in the program itself, garbage is sought seldom. At Python's own pace it took a tenth of
    # the run.
    gc.set_threshold(50_000)
    config.addinivalue_line("markers", "slow: takes too long for `make quick`")
    config.addinivalue_line("markers", "ci_only: takes too long for `make test`")


def pytest_itemcollected(item):
    """Mark a test from where it is and what it asks for."""
    place = item.nodeid.removeprefix("tests/adapters/")
    if place.startswith(SLOW_PLACES) and not place.startswith(SAMPLES):
        item.add_marker("slow")
    if SLOW_FIXTURES.intersection(item.fixturenames):
        item.add_marker("slow")
    if "phone_build" in item.fixturenames:
        item.add_marker("ci_only")
    if hasattr(item, "callspec") and "postgresql" in item.callspec.params.values():
        item.add_marker("slow" if item.path.parent.name in ABOUT_SQL else "ci_only")


def pytest_collection_modifyitems(items):
    """The corpus is no part of the project, so its tests exist only where it does."""
    if not CORPUS.is_dir():
        items[:] = [item for item in items if "corpus" not in item.fixturenames]


def pytest_collection_finish():
    """Keep the modules and the tests themselves out of every later search for garbage."""
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Turn a skip into a failure, where the run must cover everything."""
    report = yield
    if report.skipped and os.environ.get(NO_SKIPS):
        report.outcome, report.longrepr = "failed", f"Skipped under {NO_SKIPS}: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch, tmp_path):
    """Keep each test away from the user's own log, key and language."""
    xdg = ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME")
    for name in ("HOME", *xdg, "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    for name in ("RENONCE_DB", "RENONCE_KEY", "RENONCE_LANG", "RENONCE_NOTATION"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("RENONCE_USER", "Test Director")
    monkeypatch.setenv("RENONCE_DEBUG", "1")


@pytest.fixture(scope="session")
def _solver_answers():
    return {}


@pytest.fixture(autouse=True)
def _solve_each_position_once(monkeypatch, _solver_answers):
    """Remember the real solver's answers, since every dossier of the same deal asks them again."""
    solve = Solver.__call__

    def remembering(solver, position):
        key = repr(position)
        if key not in _solver_answers or not is_installed():
            _solver_answers[key] = solve(solver, position)
        return dict(_solver_answers[key])

    monkeypatch.setattr(Solver, "__call__", remembering)


@pytest.fixture(scope="session", autouse=True)
def _build_each_command_once():
    """Reuse the real parser of each command, since most take longer to build than to run."""
    build, built = main.build, {}

    def remembering(arguments):
        key = spoken.get(), *arguments[: 2 if arguments[0] in GROUPS else 1]
        if key not in built:
            built[key] = build(arguments)
        return built[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(main, "build", remembering)
        yield


@pytest.fixture
def corpus():
    return CORPUS


def _run_postgres():
    if not postgres.programs():
        pytest.skip("PostgreSQL's programs (initdb, pg_ctl) are not installed")
    with closing(postgres.Server()) as server:
        yield server


@pytest.fixture(scope="session")
def postgres_server():
    """Run the PostgreSQL server that most tests share."""
    yield from _run_postgres()


@pytest.fixture(scope="module")
def own_postgres_server():
    """Run a PostgreSQL server that one module may restart or reconfigure."""
    yield from _run_postgres()


@pytest.fixture(params=["sqlite", "postgresql"])
def location(request, tmp_path):
    """Return a place for a new log. The test runs once for each kind of database."""
    if request.param == "sqlite":
        return str(tmp_path / "log.db")
    return request.getfixturevalue("postgres_server").new_database()


@pytest.fixture
def office(tmp_path, capsys, monkeypatch):
    """Return a function that gives a named person a key and a log, in SQLite unless told where."""

    def opened(name, location=None):
        return LogOwner(
            name, location or str(tmp_path / f"{name}.db"), tmp_path, capsys, monkeypatch
        )

    return opened


@pytest.fixture
def log(location):
    """Open a new log through the Python API."""
    with api.Log(location, user="Test Director") as opened:
        yield opened


@pytest.fixture(scope="session")
def browser():
    """Start the system's Chromium."""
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
    """Return a function that opens a page. A script error or blocked resource fails the test."""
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
    """The exit code and output of one command."""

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
    """Return a function that runs the command line in this process."""

    def invoke(*arguments):
        code = main.run([str(each) for each in arguments])
        return Ran(code, *capsys.readouterr())

    return invoke
