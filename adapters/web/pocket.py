"""The pocket page: the director's questions as one file that needs no server.

Every path through the interview is walked here, and the page only follows the result.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import count
from pathlib import Path
from threading import Lock
from typing import Any

from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse
from markupsafe import escape

from renonce.adapters.application.facts import KnownFacts
from renonce.adapters.application.interview import SCORE, Interview
from renonce.adapters.errors import Refused
from renonce.adapters.formats.table import writer
from renonce.adapters.pages import rendering
from renonce.adapters.pages.glossary import Glossary
from renonce.adapters.web.responses import download
from renonce.adapters.wording import citations, history, notes
from renonce.adapters.wording.language import Language, speaking, spoken
from renonce.adapters.wording.terms import term, tr
from renonce.domain.cards import TRICKS
from renonce.domain.clauses import RuleSet
from renonce.domain.contract import BIDS, Contract, Doubling, Vulnerability
from renonce.domain.deal.contradictions import results_allowed
from renonce.domain.laws import law02, law77
from renonce.domain.points import UNKNOWN
from renonce.domain.seats import Role, Seat
from renonce.projections.notes import Remark

router = APIRouter()
SCRIPT = Path(__file__).with_name("static") / "pocket.js"
_TEMPLATES = Path(__file__).with_name("templates")
_BATCH = '<script type="application/json" data-steps>{{ batch|tojson }}</script> '
"""The space tells `pocket.js` that the element before it has come whole."""
_CONTRACTS = [Contract(level=n, strain=s, doubling=d) for n, s in BIDS.values() for d in Doubling]
_BOARDS_IN_A_CYCLE = 16

Answers = tuple[str, ...]
"""A path through the interview: its answers, in the order given."""


@router.get("/pocket")
def pocket_page(laws: RuleSet = RuleSet.LAWS_2017, save: bool = False) -> Response:
    """Serve the page to anyone, since it holds nothing from the log."""
    if save:
        return download(page(laws, spoken.get()), "renonce-pocket.html", "text/html")
    headers = {"content-security-policy": rendering.policy(SCRIPT) + "; frame-ancestors 'self'"}
    return StreamingResponse(parts(laws, spoken.get()), 200, headers, "text/html")


def page(laws: RuleSet, language: Language) -> str:
    return "".join(parts(laws, language))


def parts(laws: RuleSet, language: Language) -> Iterator[str]:
    """Yield the page in parts, so that a browser can start before every step is worked out."""
    opening, closing, end = _without_steps(laws, language).rpartition("</body>")
    yield opening
    for number in count():
        if not (batch := _walk(laws, language).batch(number)):
            break
        yield batch
    yield closing + end


@cache
def _without_steps(laws: RuleSet, language: Language) -> str:
    with speaking(language):
        return rendering.standalone(
            "pocket.html",
            SCRIPT,
            folder=_TEMPLATES,
            scores=scores(),
            contracts={str(each): term(each) for each in _CONTRACTS},
            seats={seat: term(seat) for seat in Seat},
            vulnerabilities={each: term(each) for each in Vulnerability},
            numbers={n: n for n in range(TRICKS + 1)},
            laws=tr(history.RULE_SETS[laws]),
            club=laws is RuleSet.CLUB,
        )


class _Walk:
    """The steps of the interview, worked out a batch at a time, the likeliest first."""

    def __init__(self, laws: RuleSet, language: Language) -> None:
        self.language, self.lock = language, Lock()
        self.batches: list[str] = []
        self.waiting = {
            Answers(): Interview(KnownFacts(laws=laws).case(can_ask=True), is_kept=False)
        }
        self.texts: dict[str, int] = {}
        """Most steps share their sentences, so the page holds each once, under a number."""
        self.screens: dict[str, int] = {}
        """Likewise for all that a step holds besides its table record."""
        self.glossary = Glossary()

    def batch(self, number: int) -> str | None:
        with self.lock, speaking(self.language), citations.marking():
            if number == len(self.batches) and self.waiting:
                self.batches.append(self._next_batch())
            return self.batches[number] if number < len(self.batches) else None

    def _next_batch(self) -> str:
        soonest, known = min(map(_remoteness, self.waiting)), len(self.texts)
        paths = [path for path in self.waiting if _remoteness(path) == soonest]
        steps, screens = {}, []
        for path in paths:
            step = self._step(path, self.waiting.pop(path))
            record, screen = step.pop("record", []), json.dumps(step)
            if screen not in self.screens:
                self.screens[screen] = len(self.screens)
                screens.append(step)
            steps["/".join(path)] = [self.screens[screen], *record]
        texts = list(self.texts)[known:]
        cited = {
            self.texts[text]: self.glossary.with_buttons(escape(text))
            for text in texts
            if citations.MARK in text
        }
        texts = [*map(citations.unmarked, texts)]
        batch = {"texts": texts, "cited": cited, "screens": screens, "steps": steps}
        script = rendering.environment(_TEMPLATES).from_string(_BATCH).render(batch=batch)
        return self.glossary.new() + script

    def _step(self, path: Answers, interview: Interview) -> dict[str, Any]:
        """Return the words to read out, the next question, or both while play goes on."""
        if "disputed" in path:
            return self._outcome(interview) | self._claim(path)
        key = interview.next_key
        is_another = interview.assessment.awaits_report and interview.assessment.verdicts
        if not key or key in SCORE or is_another or not (question := interview.question_for(key)):
            return self._outcome(interview)
        choices: list[tuple[object, ...]] = []
        for answer, words in question.choices.items():
            if twin := _twin(path, key, answer):
                choices.append((answer, self._number(words), "/".join(twin)))
            elif path or answer != UNKNOWN:  # Nothing can be said without the first answer.
                with suppress(Refused):  # An answer that cannot be true is not offered.
                    self.waiting[*path, answer] = interview.after(interview.giving(key, answer))
                    choices.append((answer, self._number(words)))
        asked = {"question": self._number(question.text), "choices": choices}
        return asked | self._outcome(interview) if question.waits else asked

    def _claim(self, path: Answers) -> dict[str, Any]:
        """The page asks for the tricks last, so a decided claim goes on as if played out."""
        decided = self._number(tr("Yes: count the tricks awarded as won"))
        choice = "over", decided, "/".join((*path[:-1], "over"))
        question = self._number(tr("Have you decided the claim?"))
        return {"question": question, "choices": [choice], "notes": []}

    def _outcome(self, interview: Interview) -> dict[str, Any]:
        assessment, verdicts = interview.assessment, interview.assessment.verdicts
        words, remarks = interview.words(at_once=interview.is_over), []
        if assessment.awaits_report and verdicts:
            words = [
                tr(
                    "Several revokes can reach for the same tricks, so this page gives no figure. "
                    "Note the facts of each, and rule on them together in Renonce."
                )
            ]
        elif interview.is_over:
            no_result = tr(notes.REMARKS[Remark.RESULT])
            remarks = [
                tr("{label}: {value}", label=tr(notes.KINDS[kind]), value=text)
                for kind, text in interview.case.notes
                if text != no_result
            ]
        outcome: dict[str, Any] = {
            "words": [*map(self._number, words)],
            "notes": [*map(self._number, remarks)],
            "record": [*map(self._number, writer.lines(assessment.deal, words=False)[1:])],
        }
        if any(each.revoke.is_open for each in verdicts) or not verdicts:
            return outcome | {"open": True}
        moved, revoke = assessment.moved, verdicts[0].revoke
        if moved is not None and interview.is_over and not assessment.lacks_first_revoke:
            assert revoke.suspect.report is not None
            allowed = results_allowed(revoke, revoke.suspect.report)
            outcome["gain"] = moved if revoke.role is Role.DEFENDER else -moved
            outcome["results"] = [allowed[0], allowed[-1]]
        return outcome

    def _number(self, text: str) -> int:
        return self.texts.setdefault(text, len(self.texts))


_walk = cache(_Walk)


def _twin(path: Answers, key: str, answer: str) -> Answers | None:
    """Return another path with the same questions and figures from here on, to be walked once."""
    if (key, answer) == ("1.corrected", "established"):
        offender, stage, *dummys_doing = path
        if offender == Role.DECLARER or not dummys_doing:
            return offender, "playing"
        if stage != "open":
            return offender, "open", *dummys_doing, answer
    # It was reported during play, so in time, and no exception applies until one is known.
    if (key, answer) == ("1.special", UNKNOWN) and "playing" in path:
        return *path, "none"
    return None


def _remoteness(path: Answers) -> tuple[int, int]:
    """Order the paths, with those that say "don't know" last: they are rare, and slow to weigh."""
    return path.count(UNKNOWN), len(path)


def scores() -> dict[str, Any]:
    """North-South's score is `table[contract][row][tricks] * sign`; `rows` gives both."""
    both = (Vulnerability.NONE, Vulnerability.ALL)
    return {
        "table": {
            str(each): [
                [law77.score_ns(each, Seat.NORTH, v, n) for n in range(TRICKS + 1)] for v in both
            ]
            for each in _CONTRACTS
        },
        "rows": {
            f"{seat} {each}": [
                int(each.covers(seat.side)),
                1 if seat.side is Seat.NORTH.side else -1,
            ]
            for seat in Seat
            for each in Vulnerability
        },
        "vulnerable": [law02.vulnerability(n + 1) for n in range(_BOARDS_IN_A_CYCLE)],
    }
