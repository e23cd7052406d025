"""The part of the interview that is about the irregularities with a procedure.

A key names a point or a choice of one irregularity, in the order that the deal has them: `i1.seat`,
`i1.choice-2`. An answer is the rest of the line that records it. Nothing here knows a Law: each
procedure says what it lacks, and the wording has the words.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from renonce.adapters.application import answers, deciding
from renonce.adapters.application.answers import Answered, AnswerKind, Edits, Question
from renonce.adapters.errors import LineRefused, Refused
from renonce.adapters.wording import points, questions, read_out, rectifications
from renonce.adapters.wording.language import N_, Language, speaking, spoken
from renonce.adapters.wording.terms import term, tr
from renonce.domain import events as e
from renonce.domain.cards import SUITS, Card
from renonce.domain.commands import DealCommand
from renonce.domain.contract import BIDS
from renonce.domain.deal import duties, effects, rectifying
from renonce.domain.deal.assessment import Assessment
from renonce.domain.deal.irregularity import Irregularity
from renonce.domain.irregularities import Choice, Occasion
from renonce.domain.points import ANSWERS, UNKNOWN, HandsLeft, Issue, Point
from renonce.domain.seats import Seat

OCCASION = "occasion"
"""The key of "What happened?", which begins a further call to the table."""
CHOICE = "choice"
"""The key of a choice that no irregularity has, such as the one that a penalty card gives."""


def has_key(key: str) -> bool:
    return key in (OCCASION, CHOICE) or (key.startswith("i") and key[1:2].isdigit())


class _Topic(NamedTuple):
    """Something that is asked about one irregularity. With no `step`, it is what happened."""

    number: int
    irregularity: Irregularity
    step: Issue | Choice | None
    told: dict[int, e.Event]
    """The events that answer it, by their moments."""

    @property
    def is_optional(self) -> bool:
        return isinstance(self.step, Issue) and self.step.is_optional

    @property
    def answer(self) -> str | None:
        """The last finding stands, and of partners who differ, the one whom the Law prefers."""
        prevails = self.step.prevails if isinstance(self.step, Choice) else None
        told = sorted(self.told.values(), key=lambda x: getattr(x, "by", UNKNOWN) is prevails)
        return _answer_in(told[-1]) if told else None


def _answer_in(event: e.Event) -> str:
    if isinstance(event, e.OptionChosen):
        return event.selection.line
    if isinstance(event, e.PointFound):
        return event.answer
    assert isinstance(event, e.IrregularityReported)
    return event.occasion


def _is_about(event: DealCommand, step: Issue | Choice | None) -> bool:
    if isinstance(step, Issue):
        return isinstance(event, e.PointFound) and event.point is step.point
    if isinstance(step, Choice):
        return isinstance(event, e.OptionChosen) and event.option in step.options
    return isinstance(event, e.IrregularityReported)


def _offered(step: Issue | Choice) -> Sequence[str]:
    if isinstance(step, Choice):
        return [each.line for each in step.selections]
    if step.answers and isinstance(step.answers[0], Card):  # Each suit has rows of its own.
        return [*(card for suit in SUITS for card in step.answers if card[0] == suit), UNKNOWN]
    return [*step.answers, UNKNOWN]


class Findings:
    """The questions about a deal's irregularities, and the answers that they have."""

    def __init__(self, assessment: Assessment) -> None:
        self.assessment, self.deal = assessment, assessment.deal
        self.pending = None if self.deal.inconsistency else rectifying.pending(self.deal)

    @cached_property
    def _topics(self) -> dict[str, _Topic]:
        numbered = enumerate(self.deal.irregularities.each, 1)
        return {key: topic for each in numbered for key, topic in self._topics_of(*each)}

    def _topics_of(self, number: int, irregularity: Irregularity) -> Iterator[tuple[str, _Topic]]:
        """Yield what was answered, what is awaited, and what a record only presumes."""
        reached, deal = irregularity.rectification, self.deal
        record = () if deal.proceedings.reorders_the_record else deal.record
        events = {at: record[at] for at in irregularity.moments if at < len(record)}
        if not isinstance(events.get(irregularity.moment), e.IrregularityReported):
            events.pop(irregularity.moment, None)  # That answer belongs to what led to this.
        steps: dict[str, Issue | Choice | None] = {OCCASION: None}
        for step in reached.steps:
            if isinstance(step, Issue):
                steps[step.point] = step
            elif isinstance(step, Choice):
                steps[f"{CHOICE}-{reached.every(Choice).index(step) + 1}"] = step
        for name, asked in steps.items():
            told = {at: event for at, event in events.items() if _is_about(event, asked)}
            is_awaited = irregularity is self.pending and asked == reached.awaited
            topic = _Topic(number, irregularity, asked, told)
            if told or is_awaited or topic.is_optional or self._is_presumed(irregularity, asked):
                yield f"i{number}.{name}", topic

    def _is_presumed(self, irregularity: Irregularity, step: Issue | Choice | None) -> bool:
        if not isinstance(step, Issue) or len(step.answers) < 2:
            return False
        is_stated = any(point is step.point for point, _ in irregularity.facts)
        return not is_stated and rectifying.is_current(self.deal, irregularity)

    @cached_property
    def given(self) -> dict[str, str]:
        return {key: each.answer for key, each in self._topics.items() if each.answer}

    @property
    def optional(self) -> dict[Point, str]:
        """The keys of the findings that the director may add whenever he likes."""
        keys = (key for key, each in self._topics.items() if each.is_optional)
        return {Point(key.partition(".")[2]): key for key in keys}

    # What comes next

    @cached_property
    def awaited(self) -> str | None:
        """The key of the fact or choice that the table waits for, even if nobody knows it."""
        choice, step = duties.choice(self.deal), self.pending and self.pending.rectification.awaited
        if isinstance(step, Issue) or (choice and step):
            mine = (key for key, each in self._topics.items() if each.irregularity is self.pending)
            return next(key for key in mine if self._topics[key].step == step)
        return CHOICE if choice and not self.deal.inconsistency else None

    @property
    def cancellable(self) -> str | None:
        """The key to take back in order to drop a report that is half told."""
        if not (self.pending and self.awaited):
            return None
        reports = (key for key, each in self._topics.items() if not each.step)
        return next((key for key in reports if self.pending in self._call(self._topics[key])), None)

    def _call(self, topic: _Topic) -> list[Irregularity]:
        """Return a topic's irregularity, and those that its facts have brought to light."""
        found = [topic.irregularity]
        for each in self.deal.irregularities.each[topic.number :]:
            if any(each.moment in earlier.moments for earlier in found):
                found.append(each)
        return found

    @cached_property
    def restated(self) -> set[str]:
        """The keys of a revoke's answers that only repeat the findings that came to it."""
        keys = set()
        for number, verdict in answers.numbered(self.assessment).items():
            for each in self.deal.irregularities.each:
                if rectifying.revoke_of(self.deal, each) is verdict.revoke.suspect:
                    topics = [
                        "irregularity",
                        "offender",
                        "stage",
                        "seat",
                        *["trick"] * bool(each.trick),
                    ]
                    keys |= {f"{number}.{topic}" for topic in topics}
        return keys

    def is_settled(self, key: str) -> bool:
        """Return whether the table has been told the outcome that rests on this answer."""
        is_answered = self.given.get(key, UNKNOWN) != UNKNOWN
        if is_answered and self._topics[key].is_optional:
            return bool(self.deal.proceedings.rulings)
        return is_answered and self._topics[key].irregularity is not self.pending

    def question_for(self, key: str) -> Question | None:
        if key == OCCASION:
            return Question(key, tr("What happened?"), questions.occasions())
        if key == CHOICE:
            choice = duties.choice(self.deal) if self.awaited == key else None
            return self._choosing(key, choice) if choice else None
        if not (topic := self._topics.get(key)):
            return None
        if isinstance(topic.step, Choice):
            return self._choosing(key, topic.step)
        if not (issue := topic.step):
            occasions = {str(each): questions.occasions()[each] for each in Occasion}
            return Question(key, tr("What happened?"), occasions)
        worded = {str(each): rectifications.answer(issue.point, each) for each in _offered(issue)}
        wording = points.POINTS[issue.point]
        is_explained = wording.is_chosen and key == self.awaited
        return Question(
            key,
            rectifications.question(topic.irregularity.occasion, issue.point),
            worded,
            _entry(issue),
            caution=tr("Ask this away from the table.") if wording.is_private else "",
            words=read_out.instructions(self.assessment) if is_explained else (),
        )

    def _choosing(self, key: str, choice: Choice) -> Question:
        worded = {each.line: rectifications.option(each) for each in choice.selections}
        is_one = isinstance(choice.by, Seat)
        text = N_("What does {by} choose?") if is_one else N_("What do {by} choose?")
        return Question(
            key,
            tr(text, by=choice.by),
            worded,
            words=read_out.instructions(self.assessment) if key == self.awaited else (),
        )

    def answers(self) -> Iterator[Answered]:
        for key, topic in self._topics.items():
            answer, step = topic.answer, topic.step
            if topic.is_optional and not answer:
                continue
            if isinstance(step, Issue):
                label = tr(points.POINTS[step.point].label)
                text = rectifications.answer(step.point, answer) if answer else ""
                yield Answered(key, label, text)
            elif answer and (asked := self.question_for(key)):
                yield Answered(
                    key, term(step.by) if step else tr("Reported"), asked.choices[answer]
                )

    # Answering

    def giving(self, key: str, answer: str, reason: str | None) -> list[DealCommand]:
        """Return the commands that give an answer, in place of any given before."""
        topic = self._topics.get(key)
        if key == OCCASION and answer == questions.REVOKE:
            return [] if self.assessment.awaits_report else [e.DirectorCalled()]
        if topic and isinstance(topic.step, Issue):
            line = f"found {topic.step.point} {answer}"
        else:
            line = answer if CHOICE in key else f"irregularity {answer}"
        if len(commands := _read(line)) > 1:  # What he typed has run on into another fact.
            raise answers.not_offered()
        if not topic or key == self.awaited or not (topic.told or self._is_overtaken(topic)):
            return commands
        if topic.told:
            edits = self._without(topic)
            edits.record[min(topic.told)] = commands
            self._keep_what_still_fits(edits, topic)
        else:
            edits = Edits(self.deal)
            edits.record[topic.irregularity.reached_at] += commands
        return edits.commands(reason or tr("An answer was given or changed"))

    def _is_overtaken(self, topic: _Topic) -> bool:
        """Return whether a later call is waiting too, and so would take an answer added last."""
        is_awaited = topic.step == topic.irregularity.rectification.awaited
        return is_awaited and topic.irregularity is not self.pending

    def taking_back(self, key: str, reason: str | None) -> list[DealCommand]:
        """Return the commands that take back an answer, with those that followed it."""
        edits = self._without(topic := self._topics[key])
        is_alone = self._call(topic) == self.deal.irregularities.each
        if (
            not topic.step
            and is_alone
            and not (self.deal.evidence.suspects or self.assessment.awaits_report)
        ):
            edits.void_if_opened_for_the_call()
        return edits.commands(reason or tr("An answer was taken back"))

    def _answered_since(self, topic: _Topic) -> dict[int, _Topic]:
        """Return the moments of this answer and of the later ones of its call, in order."""
        if topic.is_optional:  # Nothing rests on it.
            return dict.fromkeys(topic.told, topic)
        mine = [each for each in self._topics.values() if each.irregularity in self._call(topic)]
        since = {at: each for each in mine[mine.index(topic) :] for at in each.told}
        return dict(sorted(since.items()))

    def _without(self, topic: _Topic) -> Edits:
        """A revoke that the findings came to goes too. It is reported again if they still do."""
        revoke = rectifying.revoke_of(self.deal, topic.irregularity)
        edits = answers.without_revoke(self.assessment, revoke)
        edits.strike(*self._answered_since(topic))
        if not topic.step:  # A finding that its procedure never read goes too.
            edits.strike(*(at for at in topic.irregularity.moments if _is_a_finding(edits, at)))
        return edits

    def _keep_what_still_fits(self, edits: Edits, changed: _Topic) -> None:
        """Put back each later answer, if the same question comes again and still offers it."""
        for moment, topic in self._answered_since(changed).items():
            if topic == changed or not topic.step:
                continue
            event = self.deal.record[moment]
            told = (x for each in edits.record[:moment] for x in each if isinstance(x, e.Event))
            sketch = effects.sketch(told)
            step = (pending := rectifying.pending(sketch)) and pending.rectification.awaited
            if any(topic.step in each.rectification.steps for each in sketch.irregularities.each):
                step = topic.step if topic.is_optional else step
            is_the_same = getattr(step, "by", None) is getattr(topic.step, "by", None)
            if step and is_the_same and _is_about(event, step) and _fits(event, step):
                edits.record[moment] = [event]


def _fits(event: e.Event, step: Issue | Choice) -> bool:
    answer = _answer_in(event)
    return step.admits(answer) if isinstance(step, Issue) else answer in _offered(step)


def _is_a_finding(edits: Edits, moment: int) -> bool:
    return any(isinstance(event, e.PointFound) for _, event in edits.before[moment : moment + 1])


def _entry(issue: Issue) -> AnswerKind:
    if ANSWERS[issue.point] is HandsLeft:
        return AnswerKind.HANDS
    if not issue.answers:
        return AnswerKind.TEXT
    if issue.is_open_ended:
        return AnswerKind.LABEL
    if isinstance(issue.answers[0], Card) and len(issue.answers) > len(SUITS):
        return AnswerKind.CARD
    return AnswerKind.CALL if BIDS.keys() & set(issue.answers) else AnswerKind.CHOICE


def _read(line: str) -> list[DealCommand]:
    """Read an answer's line. Its letters are English, whichever the director types."""
    line = " ".join(line.replace("#", "\\#").split())
    with speaking(spoken.get(), Language.ENGLISH):
        try:
            return list(deciding.Lines([line]).record.commands)
        except LineRefused as refused:
            raise Refused(refused.cause, code="not-an-answer") from None
