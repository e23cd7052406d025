"""Each fault, in each job that writes much at once. `RENONCE_TESTS=long` strikes at more steps."""

import itertools
import random
import shutil
from functools import cache

import pytest

from renonce.adapters import api

from support.databases import put_first_release_at, sql
from support.deals import play_a_deal
from support.effort import rounds
from support.processes import CommandProcess
from support.scoring_files import usebio

pytestmark = pytest.mark.slow

TABLES = ("stored_events", "texts", "deal_keys", "deals", "revokes", "sessions", "arrivals")

every_job = pytest.mark.parametrize("job", ["upgrade", "session", "parcel"])


class Drill:
    """A job, and what it comes to when nothing goes wrong."""

    def __init__(self, job, folder, server):
        self.job, self.folder, self.server, self.numbers = job, folder, server, itertools.count()
        self.arguments = self._prepare()
        location = self.new_log()
        self.untouched = self.stored(location)
        unharmed = self.start(location).wait()
        assert unharmed.code == 0, unharmed.err
        self.steps, self.stored_whole = unharmed.steps, self.stored(location)
        self.finished = self.sizes(location)

    def _prepare(self):
        if self.job == "upgrade":
            return ["sql", "SELECT count(*) FROM deals"]
        results, play = self.folder / "results.xml", self.folder / "play.pbn"
        results.write_bytes(usebio(4, 4, hands=False))
        played = [play_a_deal(seed, 0.2) for seed in range(3)]
        for number, each in enumerate(played, 5):
            each.board = number
        play.write_text("".join(each.pbn(North="Ann") for each in played))
        if self.job == "session":
            return ["session", "load", "new", results, play]
        with api.Log(self.folder / "club.db", user="Claire") as club:
            club.load_session("new", results, play)
            club.export_cases(self.folder / "cases.renonce")
        return ["import", self.folder / "cases.renonce"]

    def new_log(self):
        file = self.folder / f"{next(self.numbers)}.db"
        location = self.server.new_database() if self.server else str(file)
        if self.job != "upgrade":
            with api.Log(location, user="Ann") as log:
                log.record("new", "board 9", "player N Bob")
        else:
            put_first_release_at(location)
        return location

    def start(self, location, pause_at=None):
        return CommandProcess([*self.arguments, "--db", location], pause_at=pause_at)

    def paused(self, times):
        """A log, and the job on it, at each of some steps that are spread over the job."""
        chance, times = random.Random(self.job), min(rounds(times, long=12), self.steps - 1)
        bounds = [1 + (self.steps - 1) * part // times for part in range(times + 1)]
        for low, high in itertools.pairwise(bounds):
            location = self.new_log()
            yield location, self.start(location, pause_at=chance.randrange(low, high))

    def sizes(self, location):
        return [sql(location, f"SELECT count(*) FROM {table}")[0][0] for table in TABLES]

    def stored(self, location):
        """An upgrade goes on by pages, and it is the events that it must leave as they are."""
        if self.job == "upgrade":
            return sql(location, "SELECT * FROM stored_events ORDER BY 1, 2")
        return self.sizes(location)

    def check(self, location, *, acknowledged=False):
        allowed = [self.stored_whole] if acknowledged else [self.stored_whole, self.untouched]
        assert self.stored(location) in allowed
        with api.Log(location, user="Ann") as log:
            assert log.verify()["ok"]
            again = self.start(location).wait()
            assert (again.code, self.sizes(location)) == (0, self.finished), again.err
            assert log.verify()["ok"]


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    return cache(lambda job, server: Drill(job, tmp_path_factory.mktemp(job), server))


@pytest.fixture(params=["sqlite", "postgresql"])
def drill(request, job, prepared):
    return prepared(
        job, None if request.param == "sqlite" else request.getfixturevalue("own_postgres_server")
    )


def gives_the_cause(ended):
    is_one_line = ended.err.count("\n") == 1
    return is_one_line and ended.err.startswith(("Cannot use the", "The log must be upgraded"))


@every_job
def test_a_killed_job_is_whole_or_absent(drill):
    for location, command in drill.paused(2):
        command.kill()
        drill.check(location)


@every_job
def test_a_crowd_does_the_job_once(drill):
    for _ in range(rounds(1, long=3)):
        location = drill.new_log()
        crowd = [drill.start(location, pause_at=0) for _ in range(rounds(3, long=8))]
        for command in crowd:
            command.resume()
        assert [(each.wait().code, each.err) for each in crowd] == [(0, "")] * len(crowd)
        assert drill.sizes(location) == drill.finished
        drill.check(location, acknowledged=True)


@every_job
@pytest.mark.parametrize("drill", ["postgresql"], indirect=True)
def test_a_restart_of_the_server_is_one_clear_line(drill):
    for turn, (location, command) in enumerate(drill.paused(1)):
        drill.server.control("restart", "fast" if turn % 2 else "immediate")
        command.resume()
        assert gives_the_cause(command.wait()), command.err
        drill.check(location)


@every_job
def test_a_full_disk_is_one_clear_line(drill):
    if drill.server and not shutil.which("prlimit"):
        pytest.skip("prlimit, which stands in for the server's full disk, is not installed")
    for location, command in drill.paused(1):
        if drill.server:
            with drill.server.full_disk():
                command.resume()
                command.wait()
        else:
            command.resume(largest_file=1)
            command.wait()
        assert gives_the_cause(command), command.err
        drill.check(location)
