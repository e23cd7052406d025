"""Asking the solver. It is not thread-safe, writes files and can crash, so it runs elsewhere."""

import json
import shutil
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec
from tempfile import mkdtemp

from renonce.adapters.errors import NoAdvice
from renonce.adapters.formats.hands import write_hands
from renonce.adapters.wording.terms import tr
from renonce.domain.cards import Card, Hand
from renonce.projections.equity import Position

_WORKER = (sys.executable, "-m", "renonce.adapters.solver.worker")


def is_installed() -> bool:
    return find_spec("endplay") is not None


class Solver:
    """Started on first use, and again after a failure."""

    def __init__(self, command: Sequence[str] = _WORKER, seconds: float = 30) -> None:
        self.command, self.seconds = command, seconds
        self.lock = threading.Lock()
        self.running: tuple[subprocess.Popen[str], str] | None = None

    def __call__(self, position: Position) -> dict[Card, int]:
        hand, led = position.hands[position.turn], position.trick[:1]
        legal = {card for card in hand if led and card.suit is led[0].suit} or hand
        with self.lock:
            scores = self._ask(position)
        # The scores are the tricks left to the side in turn. A bad position may still get some.
        if set(scores) != legal or not all(0 <= each <= len(hand) for each in scores.values()):
            raise NoAdvice(tr("The solver failed. Give the figure yourself; all else works."))
        return {
            Card(card): position.won + (score if position.declaring else len(hand) - score)
            for card, score in scores.items()
        }

    def _ask(self, position: Position) -> dict[str, int]:
        sizes = [len(position.hands[seat]) for seat in position.leader.clockwise]
        if len({size + (place < len(position.trick)) for place, size in enumerate(sizes)}) > 1:
            return {}
        question = {
            "hands": write_hands({seat: Hand(hand) for seat, hand in position.hands.items()}),
            "trump": position.trump or "NT",
            "leader": position.leader,
            "trick": position.trick,
        }
        process = self._process()
        assert process.stdin is not None
        assert process.stdout is not None
        watchdog = threading.Timer(self.seconds, process.kill)
        watchdog.start()
        try:
            print(json.dumps(question), file=process.stdin, flush=True)
            return dict(json.loads(process.stdout.readline()))
        except (OSError, ValueError, TypeError):
            self.close()
            return {}
        finally:
            watchdog.cancel()

    def _process(self) -> "subprocess.Popen[str]":
        if self.running is None:
            if not is_installed():
                message = tr(
                    "The solver (endplay) is not installed: it is not built for every computer or "
                    "version of Python. Give the figure yourself; all else works."
                )
                raise NoAdvice(message)
            folder, pipe = mkdtemp(prefix="renonce-"), subprocess.PIPE
            process = subprocess.Popen(
                self.command,
                stdin=pipe,
                stdout=pipe,
                stderr=subprocess.DEVNULL,
                text=True,
                cwd=folder,
            )
            self.running = process, folder
        return self.running[0]

    def close(self) -> None:
        if self.running:
            (process, folder), self.running = self.running, None
            with suppress(OSError), process:
                process.kill()
            # Windows keeps it for as long as anything that the solver started is still in it.
            shutil.rmtree(folder, ignore_errors=True)
