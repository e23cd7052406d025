"""Reading a large archive in other processes, so that every core has work.

Each worker opens the files for itself, since handing it a deal costs as much as reading one.
"""

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from itertools import islice, zip_longest
from typing import Any, TypeVar

from renonce.adapters.errors import CannotOpen
from renonce.adapters.formats.files import Advance, File
from renonce.adapters.wording.language import speaking, spoken, typed
from renonce.adapters.wording.terms import say

T = TypeVar("T")
Job = Callable[[Advance], Iterator[T]]

WORTH_STARTING = 2_000_000
"""Bytes. Less is read before a worker has started."""
MOST = 6
"""More would take the memory past 300 MB."""
_COMMAND = (sys.executable, "-P", "-m", "renonce.adapters.ledger.workers")
_AT_A_TIME = 20
_AHEAD = 2**20


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def useful(files: Sequence[File]) -> int:
    """How many workers these files can keep busy, if any."""
    large = sum(file.size for file in files) >= WORTH_STARTING
    if large and cores() > 1 and all(file.on_disk for file in files):
        return min(cores(), MOST)
    return 0


def in_turn(jobs: Sequence[Job[T]], advance: Advance) -> Iterator[T]:
    """One result from each job in turn. All of them read the same files."""
    with ExitStack() as stack:
        workers = [_Worker(stack) for _ in jobs]
        for worker, job in zip(workers, jobs, strict=True):
            worker.start(job)
        first, *others = workers
        streams = first.results(advance), *(each.results(lambda _: None) for each in others)
        for results in zip_longest(*streams):
            yield from (each for each in results if each is not None)
        if any(each.read != first.read for each in others):
            raise _cut_short()


class _Worker:
    def __init__(self, stack: ExitStack) -> None:
        pipe, self.read = subprocess.PIPE, 0
        self.process = stack.enter_context(
            subprocess.Popen(_COMMAND, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        )
        stack.callback(self.process.kill)

    def start(self, job: Job[Any]) -> None:
        assert self.process.stdin is not None
        with suppress(BrokenPipeError), self.process.stdin as pipe:
            pickle.dump((job, spoken.get(), typed.get()), pipe)

    def results(self, advance: Advance) -> Iterator[Any]:
        assert self.process.stdout is not None
        while True:
            try:
                results, read = pickle.load(self.process.stdout)
            except (EOFError, pickle.UnpicklingError):
                raise _cut_short() from None
            advance(read)
            self.read += read
            if isinstance(results, Exception):
                raise results
            if not results:
                return
            yield from results


def _cut_short() -> CannotOpen:
    return CannotOpen(say("The reading was cut short, or a file changed meanwhile. Try again."))


def _work() -> None:
    """If nobody is left to read the results, the next write ends this process."""

    def send(results: object) -> None:
        pickle.dump((results, sum(read)), sys.stdout.buffer)
        sys.stdout.buffer.flush()
        read.clear()

    gc.disable()
    job, *languages = pickle.load(sys.stdin.buffer)
    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(sys.stdout, fcntl.F_SETPIPE_SZ, _AHEAD)
    read: list[int] = []
    with speaking(*languages):
        results = job(read.append)
        try:
            while some := list(islice(results, _AT_A_TIME)):
                send(some)
        except Exception as error:
            send(error)
    send([])


if __name__ == "__main__":
    _work()
