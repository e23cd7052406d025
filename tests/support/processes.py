"""Runs the product in other processes, to race them or to pause one in the middle of a write."""

import io
import itertools
import multiprocessing
import os
import sys
from contextlib import redirect_stderr, redirect_stdout

from renonce.adapters import api
from renonce.adapters.cli.main import run
from renonce.adapters.store import postgres, sqlite

from support.databases import is_postgres

# Each is forked from a process that has loaded the program, which takes longer than the work.
_CONTEXT = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
_CONTEXT.set_forkserver_preload(
    [
        "renonce.adapters.api",
        "renonce.adapters.cli.main",
        "renonce.adapters.store.postgres",
        "renonce.adapters.store.sqlite",
    ]
)


class CommandProcess:
    """A command in its own process. Step 0 is its start, and each SQL write is one more step."""

    def __init__(self, arguments, *, pause_at=None):
        self.pipe, theirs = _CONTEXT.Pipe()
        given = (theirs, list(map(str, arguments)), pause_at, dict(os.environ))
        self.process = _CONTEXT.Process(target=_run, args=given, daemon=True)
        self.process.start()
        theirs.close()
        if pause_at is not None:
            assert self.pipe.recv() == "paused"

    def kill(self):
        self.process.kill()
        self.process.join()

    def resume(self, *, largest_file=None):
        self.pipe.send(largest_file)

    def wait(self):
        self.code, self.out, self.err, self.steps = self.pipe.recv()
        self.process.join()
        return self


def open_at_once(location, count):
    """Have that many processes open a log and write to it together. Return their exit codes."""
    barrier = _CONTEXT.Barrier(count)
    given = barrier, location, dict(os.environ)
    processes = [_CONTEXT.Process(target=_open_and_write, args=given) for _ in range(count)]
    for each in processes:
        each.start()
    for each in processes:
        each.join()
    return [each.exitcode for each in processes]


def _open_and_write(barrier, location, environment):
    os.environ.update(environment)
    barrier.wait()
    with api.Log(location, user="Ann") as log:
        log.record("new", "board 1")


def _run(pipe, arguments, pause_at, environment):
    steps = itertools.count()

    def step():
        if next(steps) == pause_at:
            pipe.send("paused")
            if largest_file := pipe.recv():
                import resource  # Windows has none.

                resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))

    def stepping(method):
        def stepped(self, first, *others):
            found = method(self, first, *others)
            if not str(first).startswith(("SELECT", "WITH", "SET")):
                step()
            return found

        return stepped

    # An upgrade also writes to a spare file, whose writes do not count as steps on PostgreSQL.
    on_postgres = any(map(is_postgres, arguments))
    kind = postgres._PostgresTransaction if on_postgres else sqlite._SQLiteTransaction
    kind.rows, kind.insert = stepping(kind.rows), stepping(kind.insert)
    os.environ.update(environment)
    step()
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        code = run(arguments)
    pipe.send((code, out.getvalue(), err.getvalue(), next(steps)))
