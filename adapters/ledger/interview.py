"""The director's questions, one at a time, for the terminal and the phone alike.

The answers so far are all the state there is: `{"1.offender": "defender", "1.trick": "3"}`.
Which question comes next is asked of the Law itself, by seeing which facts are still missing.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from pydantic import ValidationError

from renonce.adapters.errors import Refused
from renonce.adapters.ledger import checking
from renonce.adapters.ledger.case import Case
from renonce.adapters.wording import notes, questions, reasoning
from renonce.adapters.wording.terms import say
from renonce.domain.clauses import RuleSet
from renonce.domain.commands import Command
from renonce.domain.deal.fixes import resolved
from renonce.domain.events import (
    BoardMarked,
    ContractReached,
    Noticed,
    ResultAgreed,
    RevokeReported,
)
from renonce.projections.next_steps import Next, next_steps, told_afterwards
from renonce.projections.notes import Kind, Remark
from renonce.projections.transfer import Fact, Verdict

UNKNOWN = "?"
MOST_REVOKES = 4
Answers = Mapping[str, str]

_SETTING = (BoardMarked, ContractReached, ResultAgreed)
_TOPICS = {
    Fact.WON_BY: "won-by",
    Fact.LATER: "later",
    Fact.TRICK: "trick",
    Fact.OFFENDER: "seat",
    Fact.SUIT: "suit",
}


@dataclass(frozen=True)
class Question:
    key: str
    text: str
    choices: dict[str, str]


@dataclass(frozen=True)
class Interview:
    answers: Answers
    laws: RuleSet = RuleSet.LAWS_2017
    setting: Sequence[Command] = ()
    """The board, contract and result, as far as they are known."""

    def answered(self, key: str, answer: str) -> "Interview":
        return Interview({**self.answers, key: answer}, self.laws, self.setting)

    def commands(self) -> list[Command]:
        return [*self.setting, *self.reports()]

    def case(self) -> Case:
        return self._case

    @cached_property
    def _case(self) -> Case:
        return checking.rule(self.commands(), self.laws)

    def notes(self) -> list[tuple[Kind, str]]:
        """Those that bear on the words, less the reminder that there is no score yet."""
        if self.answers.get("1.stage") != "over":
            return []
        no_result = say(notes.REMARKS[Remark.RESULT])
        return [note for note in self.case().notes if note[1] != no_result]

    def question(self) -> Question | None:
        """The next that can change the ruling, with only the answers that can be true."""
        key = next((key for key in self._worth_asking() if key not in self.answers), None)
        if key is None:
            return None
        number, topic = key.split(".")
        text, choices = questions.question(topic, int(number), several=len(self.reports()) > 1)
        possible = {answer: label for answer, label in choices.items() if self._fits(key, answer)}
        return Question(key, text, possible | {UNKNOWN: say("Don't know")})

    def words(self) -> list[str]:
        """To read out to the players."""
        assessment = self.case().assessment
        stages = {self._told(number).get("stage") for number in self._numbers()}
        if UNKNOWN in stages:
            return [say(questions.STAGE_UNKNOWN)]
        steps = next_steps(assessment)
        if "over" in stages and not any(each.revoke.is_open for each in assessment.verdicts):
            owed = [each for each in steps if each.next is Next.CORRECT_TRICK_TWELVE]
            return [*map(notes.step, owed), *reasoning.announcement(assessment)]
        after_correction = [say(questions.AFTER_CORRECTION)] * ("open" in stages)
        return [*map(notes.step, steps), *after_correction]

    def _fits(self, key: str, answer: str) -> bool:
        try:
            checking.decided(checking.unopened(self.laws), self.answered(key, answer).commands())
        except Refused:
            return False
        return True

    def _worth_asking(self) -> Iterator[str]:
        for number in self._numbers():
            yield from (f"{number}.offender", f"{number}.stage")
            told = self._told(number)
            if told["stage"] == "over" and told["offender"] != "dummy" and "other" not in told:
                yield f"{number}.special"
            if told.get("special") in (None, *Noticed, "penalty-card"):
                yield f"{number}.other"
            if told["stage"] == "playing":
                yield f"{number}.trick"
        for number, verdict in self._verdicts():
            if self._told(number)["stage"] == "over":
                yield from (f"{number}.{t}" for f, t in _TOPICS.items() if f in verdict.missing)

    def _verdicts(self) -> Iterator[tuple[int, Verdict]]:
        assessment = self.case().assessment
        for number, lapse in enumerate(assessment.deal.lapses, 1):
            yield from ((number, v) for v in assessment.verdicts if v.revoke.lapse is lapse)

    def _numbers(self) -> Iterator[int]:
        for number in range(1, MOST_REVOKES + 1):
            yield number
            told = self._told(number)
            if "another" not in (told.get("special"), told.get("other")):
                return

    def _told(self, number: int) -> dict[str, str]:
        prefix = f"{number}."
        return {k.removeprefix(prefix): v for k, v in self.answers.items() if k.startswith(prefix)}

    def reports(self) -> list[RevokeReported]:
        try:
            return [_report(self._told(number), another=number > 1) for number in self._numbers()]
        except ValidationError:
            raise Refused(say("That is not one of the answers offered.")) from None


def resumable(case: Case) -> bool:
    """One revoke was reported in mid-play, and the questions for the end are still to be put."""
    deal, verdicts = case.assessment.deal, case.assessment.verdicts
    if len(verdicts) != 1 or deal.tricks or deal.rulings or verdicts[0].revoke.lapse.correction:
        return False
    return verdicts[0].transfer is None or (verdicts[0].transfer > 0 and not told_afterwards(deal))


def resumed(case: Case, answers: Answers) -> Interview:
    if not resumable(case):
        raise Refused(say("This incident has no questions left to ask."))
    deal, revoke = case.assessment.deal, case.assessment.verdicts[0].revoke
    known = {"offender": revoke.role, "seat": revoke.seat, "trick": revoke.trick, "stage": "over"}
    given = {f"1.{topic}": str(value) for topic, value in known.items() if value}
    setting = [each for each in resolved(deal.history)[1:] if isinstance(each, _SETTING)]
    return Interview({**given, **answers}, deal.laws, setting)


def _report(told: Answers, *, another: bool) -> RevokeReported:
    known = {topic: answer for topic, answer in told.items() if answer != UNKNOWN}
    said = {*known.get("special", "").split(), *known.get("other", "").split()}
    in_time = Noticed.IN_TIME if "none" in said and "special" in known else None
    return RevokeReported.model_validate(
        {topic.replace("-", "_"): known.get(topic) for topic in _TOPICS.values()}
        | {
            flag.replace("-", "_"): flag in said
            for flag in ("repeat", "both-sides", "penalty-card")
        }
        | {
            "role": known.get("offender"),
            "noticed": next((each for each in Noticed if each in said), in_time),
            "open": told.get("stage") in ("open", UNKNOWN),
            "another": another,
        }
    )
