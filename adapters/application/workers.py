"""Runs jobs in other processes, so that every core has work."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from itertools import islice, zip_longest
from typing import Any, TypeVar

from renonce.adapters import disk
from renonce.adapters.errors import CannotOpen
from renonce.adapters.formats.files import Progress
from renonce.adapters.startup import loading
from renonce.adapters.wording.language import speaking, spoken, typed
from renonce.adapters.wording.remedies import current_door, worded_for
from renonce.adapters.wording.terms import tr

T = TypeVar("T")
Job = Callable[[Progress], Iterator[T]]

MOST = 6
"""More workers would take the memory past 300 MB."""
_COMMAND = (sys.executable, "-P", "-m", "renonce.adapters.application.workers")
_AT_A_TIME = 60
_AHEAD = 2**20
"""A worker may be this many bytes ahead, so that it goes on while its parent waits for the disk."""


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return 1 if sys.platform == "emscripten" else os.cpu_count() or 1


def in_turn(
    jobs: Sequence[Job[T]], on_progress: Progress, at_a_time: int = _AT_A_TIME
) -> Iterator[T]:
    """Run each job in a worker, and yield one result from each in turn.

    All the jobs must read the same files.
    """
    with ExitStack() as stack:
        workers = [_Worker(stack) for _ in jobs]
        for worker, job in zip(workers, jobs, strict=True):
            worker.start(job, at_a_time)
        first, *others = workers
        streams = first.results(on_progress), *(each.results(lambda _: None) for each in others)
        for results in zip_longest(*streams):
            yield from (each for each in results if each is not None)
        if any(each.bytes_read != first.bytes_read for each in others):
            raise _cut_short()


class _Worker:
    def __init__(self, stack: ExitStack) -> None:
        pipe, errors = subprocess.PIPE, None if os.getenv("RENONCE_DEBUG") else subprocess.DEVNULL
        self.process = subprocess.Popen(_COMMAND, stdin=pipe, stdout=pipe, stderr=errors)
        self.bytes_read = 0
        stack.enter_context(self.process)
        stack.callback(self.process.kill)

    def start(self, job: Job[Any], at_a_time: int) -> None:
        assert self.process.stdin is not None
        with suppress(BrokenPipeError), self.process.stdin as pipe:
            wording = current_door.get(), spoken.get(), typed.get()
            pickle.dump((job, at_a_time, disk.open_logs, *wording), pipe)

    def results(self, on_progress: Progress) -> Iterator[Any]:
        assert self.process.stdout is not None
        while True:
            try:
                message, progress = pickle.load(self.process.stdout)
            except (EOFError, pickle.UnpicklingError):
                raise _cut_short() from None
            on_progress(progress)
            self.bytes_read += progress
            if isinstance(message, Exception):
                raise message
            if not message:
                return
            yield from message


def _cut_short() -> CannotOpen:
    return CannotOpen(tr("The reading was cut short, or a file changed meanwhile. Try again."))


def _work() -> None:
    """Run one job. If the parent has gone, the next write ends this process."""

    def send(message: list[object] | Exception) -> None:
        pickle.dump((message, sum(progress)), sys.stdout.buffer)
        sys.stdout.buffer.flush()
        progress.clear()

    with loading():
        job, at_a_time, disk.open_logs[:], door, *languages = pickle.load(sys.stdin.buffer)
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(sys.stdout, fcntl.F_SETPIPE_SZ, _AHEAD)
    progress: list[int] = []
    with speaking(*languages), worded_for(door):
        results = job(progress.append)
        try:
            while some := list(islice(results, at_a_time)):
                send(some)
        except Exception as error:
            send(error)
    send([])


if __name__ == "__main__":
    _work()
