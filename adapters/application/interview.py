"""The director's interview: what to ask next about a deal, and what to read out.

All of it is worked out from the deal's events, so no door remembers anything between two answers.
The Law itself says which facts are worth asking for, by naming those that it still lacks.
The questions about a revoke are here, and those about any other irregularity in `findings.py`.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from renonce.adapters.application import answers, deciding, findings
from renonce.adapters.application.answers import Answered, AnswerKind, Question
from renonce.adapters.application.case import Case
from renonce.adapters.errors import Refused
from renonce.adapters.wording import calls, damage, questions, read_out, reasoning
from renonce.adapters.wording.terms import sentence, term, tr
from renonce.domain.commands import DealCommand
from renonce.domain.deal import adjudications
from renonce.domain.deal.assessment import Assessment, Fact, Verdict, assess
from renonce.domain.deal.judgements import reachable
from renonce.domain.deal.revokes import Status, awaits_trick_twelve, to_be_replaced
from renonce.domain.events import (
    PLAY_IS_OVER,
    ContractReached,
    LineMatch,
    Noticed,
    QuestionAnswered,
)
from renonce.domain.irregularities import Occasion
from renonce.domain.laws import law02
from renonce.domain.points import UNKNOWN, Point
from renonce.domain.seats import Role, Seat
from renonce.domain.session.matches import tables_of
from renonce.domain.session.state import Session
from renonce.domain.values import ABSENT
from renonce.projections.equity import positions_at_the_claim
from renonce.projections.incident import State
from renonce.projections.next_steps import (
    has_claim_to_decide,
    is_ruled_after_play,
    to_correct,
    told_afterwards,
)

WHERE = ("board", "table")
EARLIER = "earlier"
"""The key of the question that is asked when a call's table already has an incident."""
SCORE = ("contract", "vulnerable", "result")
_TOPIC_OF = {
    Fact.WON_BY: "won-by",
    Fact.LATER: "later",
    Fact.TRICK: "trick",
    Fact.OFFENDER: "seat",
    Fact.SUIT: "suit",
}
_ENTRIES = {
    "board": AnswerKind.NUMBER,
    "table": AnswerKind.LABEL,
    "round": AnswerKind.NUMBER,
    "traveller": AnswerKind.LABEL,
    "pair_ns": AnswerKind.LABEL,
    "pair_ew": AnswerKind.LABEL,
    "contract": AnswerKind.CONTRACT,
    "result": AnswerKind.RESULT,
}


class Step(StrEnum):
    """The one thing that an incident is waiting for."""

    ASK = "ask"
    """An answer to `Interview.question`."""
    MISSING = "missing"
    """A fact that the director did not know."""
    FIRST_REVOKE = "first-revoke"
    PLAY = "play"
    CORRECT = "correct"
    REPLACE = "replace"
    """Dummy's playing the card that declarer named."""
    ACCOUNTS = "accounts"
    DECIDE = "decide"
    AMEND = "amend"
    SLIP = "slip"
    HEAR = "hear"
    SETTLE = "settle"
    RESTORE = "restore"
    HISTORY = "history"


_STEP_IN_STATE = {
    State.VOID: Step.RESTORE,
    State.DIVERGED: Step.SETTLE,
    State.UNDER_APPEAL: Step.HEAR,
    State.RULED: Step.SLIP,
    State.FINAL: Step.SLIP,
}


class ClaimDecision(NamedTuple):
    clause: str
    totals: range
    """The tricks that the director can give declarer."""
    may_stand: bool
    """The claim was agreed, so he may leave the score as it is."""


@dataclass(frozen=True)
class Interview:
    case: Case
    session: Session | None = None
    """The deal's session, whose boards and tables are offered."""
    is_kept: bool = True
    """False for a deal that will never be stored, whose board and table change nothing."""
    earlier: Case | None = None
    """The incident that this call's board and table already have."""

    @property
    def assessment(self) -> Assessment:
        return self.case.assessment

    @cached_property
    def given(self) -> dict[str, str]:
        return answers.given(self.assessment) | self._findings.given

    @cached_property
    def _findings(self) -> findings.Findings:
        return findings.Findings(self.assessment)

    @cached_property
    def _verdicts(self) -> dict[int, Verdict]:
        return answers.numbered(self.assessment)

    @property
    def is_over(self) -> bool:
        deal = self.assessment.deal
        return told_afterwards(deal) or is_ruled_after_play(deal)

    @property
    def is_only_begun(self) -> bool:
        """Whether the deal holds nothing but one call, and that is half told."""
        deal = self.assessment.deal
        held = len(self._verdicts) + len(deal.irregularities.each) + self.assessment.awaits_report
        return held == 1 and bool(self.cancellable) and not deal.proceedings.voided

    @property
    def is_plainly_a_further_call(self) -> bool:
        """Whether its table has an incident, and the director need not be asked what that means."""
        asked = self.question_for(EARLIER)
        return asked is not None and list(asked.choices) == ["further"]

    @property
    def _awaits_a_claim(self) -> bool:
        return has_claim_to_decide(self.assessment)

    # What comes next

    @cached_property
    def _next(self) -> Step | str:
        """Return the next step, or the key of the next question."""
        assessment, proceedings = self.assessment, self.assessment.deal.proceedings
        state = self.case.state
        if self.case.error:
            return Step.HISTORY
        if self.earlier and EARLIER not in self.given:
            return EARLIER
        if state not in (State.VOID, State.DIVERGED) and (at_the_table := self._at_the_table()):
            where = (*WHERE, *self._round()) if self.is_kept and self.is_only_begun else ()
            keys = (*where, *at_the_table)
            return next((key for key in keys if key not in self.given), Step.MISSING)
        if state in _STEP_IN_STATE:
            return _STEP_IN_STATE[state]
        if proceedings.accounts and not proceedings.adopted and not proceedings.findings:
            return Step.ACCOUNTS
        if (misplaced := to_be_replaced(assessment.deal)) and misplaced.noticed_at:
            return Step.REPLACE
        if not state:
            return Step.PLAY
        for key in self._worth_asking():
            if isinstance(key, Step) or key not in self.given:
                return key
        if not assessment.after_transfer and self._needs_a_score:
            return Step.MISSING
        return Step.AMEND if proceedings.rulings else Step.DECIDE

    def _at_the_table(self) -> list[str]:
        """Return the keys that the players are waiting for."""
        if number := answers.half_told(self.assessment):
            return [f"{number}.offender", f"{number}.stage"]
        return [self._findings.awaited] if self._findings.awaited else []

    @property
    def _needs_a_score(self) -> bool:
        """Other irregularities move no trick, so the result is not asked for their sake."""
        assessment = self.assessment
        may_move_tricks = assessment.damage_test or assessment.moved != 0
        is_told_with_a_revoke = self._awaits_a_claim and not adjudications.claim(assessment.deal)
        has_others = assessment.deal.irregularities.each
        return bool(may_move_tricks or is_told_with_a_revoke or not has_others)

    @property
    def claim(self) -> ClaimDecision | None:
        """The decision to take on a claim. After a revoke, it is asked as the table result."""
        deal = self.assessment.deal
        if not (matter := adjudications.claim(deal)) or self._needs_a_score:
            return None
        if matter not in adjudications.undecided(deal) and not deal.proceedings.rulings:
            return None
        totals = reachable(self.assessment, matter.clause)
        return ClaimDecision(matter.clause, totals, may_stand=not matter.needs_tricks)

    @property
    def test_of_a_claim(self) -> damage.DamageTest | None:
        """What leads to the tricks awarded, when they are being asked for as the table result."""
        return self._on_a_claim() if self.next_key == "result" and self._awaits_a_claim else None

    def _on_a_claim(self) -> damage.DamageTest:
        return damage.on_a_claim(adjudications.claim(self.assessment.deal), self.assessment.deal)

    @property
    def hearing(self) -> tuple[str, str] | None:
        """The key and the answer that take down a claim which only a revoke's answers tell of."""
        is_heard = adjudications.claim(self.assessment.deal)
        return None if is_heard else (findings.OCCASION, Occasion.DISPUTED_CLAIM)

    def tests(self, test: damage.DamageTest) -> list[Question]:
        """Return the questions that lead to a judgement, if their answers can be kept."""
        keys = (self._findings.optional.get(point) for point in test.asked)
        return [asked for key in keys if key and (asked := self.question_for(key))]

    @property
    def position(self) -> str | None:
        """The key that tells the solver which cards were left, where the play cannot."""
        deal = self.assessment.deal
        is_needed = len(deal.setting.dealt) == len(Seat) and not positions_at_the_claim(deal)
        key = self._findings.optional.get(Point.POSITION)
        return key if is_needed and key not in self.given else None

    def _worth_asking(self) -> Iterator[Step | str]:
        """Yield the keys whose answers could matter, in order. A step must be done first."""
        if self.assessment.doubt:
            yield "same"
        for number, verdict in self._verdicts.items():
            revoke = verdict.revoke
            if revoke.suspect.report and not revoke.suspect.play:
                yield f"{number}.offender"
        yield from self._before_correcting()
        due = to_correct(self.assessment)
        for number, verdict in self._verdicts.items():
            if verdict.revoke in due and verdict.revoke.suspect.play:
                yield Step.CORRECT
            elif verdict.revoke in due and verdict.revoke.is_open:
                yield f"{number}.corrected"
        if self._needs_a_score and not (self.is_over or self._awaits_a_claim):
            for number, verdict in self._verdicts.items():
                # By the end of play, the players will have forgotten which trick it was.
                if verdict.revoke.status is Status.ESTABLISHED and not verdict.revoke.trick:
                    yield f"{number}.trick"
            yield "play"
        for number in self._verdicts:
            yield from (f"{number}.{topic}" for topic in self._exceptions(number))
        if self.assessment.lacks_first_revoke:
            yield Step.FIRST_REVOKE
        if self._awaits_a_claim and not self.claim:  # It is known by now who bears the doubt.
            yield "result"
        for number, verdict in self._verdicts.items():
            yield from (f"{number}.{t}" for f, t in _TOPIC_OF.items() if f in verdict.missing)
        if not (self._needs_a_score or self.claim):
            return
        yield from self._round()
        yield "contract"
        if self.given.get("contract") != UNKNOWN:
            yield "vulnerable"
        if not self.claim:
            yield "result"
        copied = self.assessment.deal.proceedings.session_facts
        if copied and copied.is_without_boards and not self.assessment.deal.setting.traveller:
            yield "traveller"

    def _round(self) -> list[str]:
        copied = self.assessment.deal.proceedings.session_facts
        return ["round"] if copied and copied.placing is LineMatch.IN_SEVERAL_ROUNDS else []

    def _before_correcting(self) -> list[str]:
        """Return the keys that tell whether both sides revoked on one trick, and so correct."""
        revokes = {number: each.revoke for number, each in self._verdicts.items()}
        defending = {
            status: {e.role is Role.DEFENDER for e in revokes.values() if e.status is status}
            for status in (Status.OPEN, Status.ESTABLISHED)
        }
        if not all(defending.values()) or len(set().union(*defending.values())) < 2:
            return []
        unplaced = (n for n, each in revokes.items() if not (each.trick or each.suspect.correction))
        return ["contract", *(f"{number}.trick" for number in unplaced)]

    def _exceptions(self, number: int) -> Iterator[str]:
        """Yield the topics that could excuse a reported revoke, which no card would show."""
        deal, revoke = self.assessment.deal, self._verdicts[number].revoke
        if revoke.suspect.play or not revoke.suspect.report or revoke.suspect.correction:
            return
        if not is_ruled_after_play(deal):
            if revoke.role is not Role.DUMMY:
                yield "special"
            is_excused = revoke.role is Role.DUMMY or revoke.suspect.report.penalty_card
            if (is_excused or revoke.is_late) and len(self._verdicts) == 1:
                yield "other"
            if self._verdicts[number].may_await_trick_twelve(deal):
                yield "trick"
        if awaits_trick_twelve(deal, revoke):
            yield "twelfth"

    @property
    def step(self) -> Step:
        return Step.ASK if self.next_key else Step(self._next)

    @property
    def next_key(self) -> str | None:
        return None if isinstance(self._next, Step) else self._next

    @cached_property
    def question(self) -> Question | None:
        """The next question, with only those answers that can be true."""
        if not (key := self.next_key):
            return None
        asked = self.question_for(key)
        assert asked is not None
        if key == EARLIER or asked.entry not in (AnswerKind.CHOICE, AnswerKind.RESULT):
            return asked
        possible = {each: words for each, words in asked.choices.items() if self._fits(key, each)}
        if len(possible) < len(asked.choices) and next(iter(asked.choices)).isdigit():
            hint = tr(
                "Only the numbers that fit the answers are offered. "
                "If yours is missing, change an answer."
            )
            asked = replace(asked, hint=f"{asked.hint} {hint}".strip())
        return replace(asked, choices=possible)

    def _fits(self, key: str, answer: str) -> bool:
        """Return whether an answer can be true, given the others."""
        if len(self._verdicts) > 1:  # These are slow to weigh, so only the answer given is checked.
            return answer not in ("repeat", "both-sides")
        if answer == UNKNOWN:
            return True
        try:
            deciding.decided(self.assessment.deal, self._stating(key, answer, None))
        except Refused:
            return False
        return True

    def question_for(self, key: str) -> Question | None:
        """Return a question with all of its answers, or `None` if this deal has no such key."""
        if findings.has_key(key):
            return self._findings.question_for(key)
        if key not in self._keys():
            return None
        if self.earlier and key == EARLIER:
            return self._about_the_earlier_incident(self.earlier.assessment)
        number, topic = answers.split(key)
        text, choices = tr(questions.TOPICS[topic].text), self._choices(topic)
        if topic == "same" and (doubt := self.assessment.doubt):
            return Question(key, text, choices, hint=calls.reported([doubt.other, doubt.told]))
        if topic == "special" and key not in self.given and self._was_told_in_play(number):
            text = tr(questions.SPECIAL_AFTER_PLAY)
            choices = {each: words for each, words in choices.items() if each not in tuple(Noticed)}
        if topic in ("corrected", "special") and not self._may_be_dummys_doing(number, topic):
            choices = {e: words for e, words in choices.items() if e not in questions.DUMMYS_DOING}
        is_a_claim = topic == "result" and self._awaits_a_claim
        text = tr(questions.RESULT_OF_A_CLAIM) if is_a_claim else text
        consulted = self.assessment.deal.proceedings.session_facts
        keyed = consulted.keyed if consulted and topic == "result" else None
        return Question(
            key,
            self._about(number, text),
            choices,
            _ENTRIES.get(topic, AnswerKind.CHOICE),
            waits=topic in ("corrected", "play") or is_a_claim,
            hint=self._tests_of_a_claim() if is_a_claim else "",
            suggested=None if keyed is None or key in self.given else str(keyed),
        )

    def _tests_of_a_claim(self) -> str:
        test = self._on_a_claim()
        return " ".join([test.guidance, *test.points])

    def _about_the_earlier_incident(self, earlier: Assessment) -> Question:
        """In a session, one table has one incident. Outside one, it may be another event's."""
        choices, hint = questions.choices(EARLIER), calls.told(earlier.deal)
        if ours := {each.occasion for each in self.assessment.deal.irregularities.each}:
            choices |= {answer: tr(words) for answer, words in questions.ON_THE_SAME_DEAL.items()}
            if ours.isdisjoint(each.occasion for each in earlier.deal.irregularities.each):
                del choices["same"]
        elif earlier.deal.irregularities.each and not (earlier.verdicts or earlier.awaits_report):
            choices["further"] = tr(questions.ON_THE_SAME_DEAL["further"])
            del choices["same"]
        if self.case.session:
            del choices["none"]
        return Question(EARLIER, tr(questions.TOPICS[EARLIER].text), choices, hint=hint)

    def _keys(self) -> Iterator[str]:
        """Yield every key that can be answered now, in the order in which answers are listed."""
        of_a_match = {*self.given, str(self._next)}
        yield from (*WHERE, *({"round"} & of_a_match), *answers.PAIRS)
        if self.earlier:
            yield EARLIER
        for number in range(1, len(self._verdicts) + 2):
            at_any_time = self._open_topics(number)
            for topic in questions.OF_A_REVOKE:
                key = f"{number}.{topic}"
                if key in self._findings.restated and key in self.given:
                    continue
                if topic in at_any_time or key in self.given or key == self._next:
                    yield key
        yield from ("same", "play", *(self.given.keys() & {"claim"}), *SCORE)
        yield from {"traveller"} & of_a_match

    def _open_topics(self, number: int) -> tuple[str, ...]:
        """Return the topics of a revoke that need not wait for their turn."""
        if number not in self._verdicts:
            return ("offender", "stage") if self.assessment.awaits_report else ("irregularity",)
        revoke = self._verdicts[number].revoke
        is_due = not revoke.suspect.play and awaits_trick_twelve(self.assessment.deal, revoke)
        return ("special", "dummy", "other", *_TOPIC_OF.values(), *(["twelfth"] if is_due else []))

    def _may_be_dummys_doing(self, number: int, topic: str) -> bool:
        """Dummy's part is offered once. It excuses neither him nor a declarer who played on."""
        unexcused = (Role.DUMMY, Role.DECLARER) if topic == "special" else (Role.DUMMY,)
        offender = self.given.get(f"{number}.offender")
        return offender not in unexcused and f"{number}.dummy" not in self.given

    def _was_told_in_play(self, number: int) -> bool:
        return self.given.get(f"{number}.stage") != PLAY_IS_OVER

    def _about(self, number: int, text: str) -> str:
        has_several = len(self._verdicts) + self.assessment.awaits_report > 1
        return questions.about_revoke(number, text) if number and has_several else text

    def _choices(self, topic: str) -> dict[str, str]:
        filed: dict[str, str] = {}
        if self.session and topic == "board":
            filed = {str(number): str(number) for number in sorted(self.session.boards)}
        elif self.session and topic == "table":
            filed = _tables(self.session, self.assessment.deal.setting.board)
        usual = questions.choices(topic)
        if topic == "offender" and (declarer := self.assessment.deal.setting.declarer):
            return questions.offenders(declarer)
        deal = self.assessment.deal
        is_stated = any(isinstance(each, ContractReached) and each.declarer for each in deal.record)
        if topic == "contract" and deal.setting.declarer and not is_stated:  # A finding showed him.
            return {each: usual[each] for each in (deal.setting.declarer, UNKNOWN)}
        return filed | {UNKNOWN: usual[UNKNOWN]} if filed else usual

    @property
    def another(self) -> tuple[str, str] | None:
        """The key and the answer that report one more revoke, unless one is half told."""
        is_free = not self.assessment.awaits_report
        return (f"{len(self._verdicts) + 1}.irregularity", "revoke") if is_free else None

    @property
    def cancellable(self) -> str | None:
        """The key to take back in order to drop a call that is half told."""
        number = answers.half_told(self.assessment)
        return f"{number}.irregularity" if number else self._findings.cancellable

    @property
    def unknown(self) -> str | None:
        """The key of the first "don't know" that may be what holds up the score."""
        if self._findings.awaited and not self.assessment.awaits_report:
            return self._findings.awaited
        asked = (key for key in self._keys() if key not in (*WHERE, "round", *answers.PAIRS))
        needed = [key for key in asked if self.given.get(key) == UNKNOWN]
        needed.sort(key=lambda key: answers.split(key)[1] in ("special", "other"))
        return next(iter(needed), None)

    # What to show

    def words(self, *, at_once: bool = False) -> list[str]:
        """Return the words to read out. No number of tricks is given until all are played.

        With `at_once` there is nobody to ask, so play is taken to be over and all to be told.
        """
        assessment, case = self.assessment, self.case
        if case.error or case.as_of or case.state in (State.VOID, State.DIVERGED):
            return []
        if assessment.awaits_report:
            return [tr(questions.STAGE_UNKNOWN)] if self.step is Step.MISSING else []
        if self.next_key in self._before_correcting() and not at_once:
            return []
        is_too_soon = read_out.is_too_soon_to_announce(assessment) or self._findings.awaited
        if is_too_soon or not (self.is_over or at_once) or not self._needs_a_score:
            # A committee that has entered part of the play has nobody to instruct.
            return [] if assessment.deal.proceedings.appeals else read_out.instructions(assessment)
        is_due = self.step in (Step.DECIDE, Step.AMEND, Step.MISSING, Step.FIRST_REVOKE)
        return list(read_out.announcement(assessment)) if at_once or is_due else []

    @property
    def in_force(self) -> list[str]:
        """What earlier calls have left, for a director who is called to the table again."""
        return calls.in_force(self.assessment.deal) if self.cancellable else []

    @cached_property
    def answers(self) -> list[Answered]:
        """The answers given, and the gaps that the director may want to fill."""
        gaps = {*WHERE, "contract"} if self.is_kept else set()
        if self.is_over:
            gaps |= {"vulnerable", "result"}
            for number, verdict in self._verdicts.items():
                if verdict.revoke.status is Status.ESTABLISHED and verdict.revoke.suspect.report:
                    if verdict.revoke.role is not Role.DUMMY:
                        gaps.add(f"{number}.special")
                    if not verdict.revoke.trick:
                        gaps.add(f"{number}.trick")
        listed = gaps | set(self._lacking_on_the_slip()) | self.given.keys()
        setting = self.assessment.deal.setting
        if setting.board and setting.vulnerable is law02.vulnerability(setting.board):
            listed.discard("vulnerable")
        rows = [self._answered(key) for key in self._keys() if key in listed]
        place = sum(each.key in (*WHERE, "round", *answers.PAIRS, EARLIER) for each in rows)
        return [*rows[:place], *self._findings.answers(), *rows[place:]]

    @property
    def to_add_to_the_slip(self) -> list[Answered]:
        """The facts that a slip should name, but that are not asked since they move no trick."""
        return [self._answered(key) for key in self._lacking_on_the_slip()]

    def _lacking_on_the_slip(self) -> Iterator[str]:
        if not (self.is_kept and (self._verdicts or self.assessment.deal.irregularities.each)):
            return
        details = self.assessment.deal.setting.details
        if "room" not in details:  # In a match, the room says who played.
            yield from (key for key in answers.PAIRS if key not in details)
        for number, verdict in self._verdicts.items():
            if verdict.revoke.role is Role.DEFENDER and not verdict.revoke.seat:
                yield f"{number}.seat"

    def _answered(self, key: str) -> Answered:
        (number, topic), answer = answers.split(key), self.given.get(key, "")
        setting, text = self.assessment.deal.setting, questions.answer(topic, answer)
        if answer not in ("", UNKNOWN):
            if topic == "table":
                text = answer.replace("pair_ns:", tr("North-South") + " ").removeprefix("room:")
            elif topic == "contract":
                text = reasoning.declared(setting.contract, Seat(answer[-1]))
            elif topic == "won-by" and answer in tuple(Seat):
                text = term(Seat(answer))
        return Answered(key, self._about(number, tr(questions.TOPICS[topic].label)), text)

    # Answering

    def giving(self, key: str, answer: str, reason: str | None = None) -> list[DealCommand]:
        """Return the commands that record an answer. The same answer again needs none."""
        asked = self.question_for(key)
        if answer == self.chosen(key):
            return []
        if not asked or (asked.entry.is_a_choice and answer not in asked.choices):
            raise answers.not_offered()
        if self.needs_a_reason(key) and not reason:
            raise Refused(tr("A reason is needed."), code="reason-needed")
        if key == EARLIER:
            return [QuestionAnswered(key=key, answer=answer)]
        return self._stating(key, answer, reason)

    def _stating(self, key: str, answer: str, reason: str | None) -> list[DealCommand]:
        if findings.has_key(key):
            return self._findings.giving(key, answer, reason)
        return answers.giving(self.assessment, key, answer, reason)

    def chosen(self, key: str) -> str | None:
        """Return the answer that stands, as its question offers it."""
        if findings.has_key(key):
            return UNKNOWN if self.given.get(key) in ABSENT else self.given.get(key)
        (number, topic), answer = answers.split(key), self.given.get(key)
        seat = self.given.get(f"{number}.seat", UNKNOWN)
        is_by_seat = answer == Role.DEFENDER and seat != UNKNOWN and seat in self._choices(topic)
        return seat if is_by_seat else answer

    def needs_a_reason(self, key: str) -> bool:
        """Return whether a new answer would change what is known of a reported irregularity."""
        if findings.has_key(key):
            return self._findings.is_settled(key)
        is_half_told = answers.split(key)[0] == answers.half_told(self.assessment)
        return bool(self._verdicts) and not is_half_told and self.given.get(key, UNKNOWN) != UNKNOWN

    def taking_back(self, key: str, reason: str | None = None) -> list[DealCommand]:
        """Return the commands that take an answer back. One that was not given needs none."""
        if key not in self.given:
            return []
        if findings.has_key(key):
            return self._findings.taking_back(key, reason)
        if key in self._findings.restated:
            raise answers.not_offered()
        return answers.taking_back(self.assessment, key, reason)

    def after(self, commands: list[DealCommand]) -> "Interview":
        """Return the interview once these commands are applied, in memory alone."""
        deal = deciding.decided(self.assessment.deal, commands).deal
        return replace(self, case=Case(assess(deal)))


def _tables(session: Session, board: int | None) -> dict[str, str]:
    """Return the tables that played a board, told apart in whatever way the files allow."""
    from renonce.adapters.wording import sessions  # It is slow to load, and `rule` seldom needs it.

    lines = tables_of(session, board) if board else []
    are_numbered = len({line.table for line in lines} - {None}) == len(lines)
    is_in_several_rounds = len({line.again for line in lines}) > 1
    found = {}
    for line in (each for each in lines if each.room or each.ns):
        seated = str(line.table) if are_numbered else f"pair_ns:{line.ns}"
        label = sessions.where(line).partition(", ")[2].replace(", ", " · ")
        if is_in_several_rounds:  # The opponents depend on the round, which is asked next.
            label = f"{tr('North-South')} {line.ns}"
        found[f"room:{line.room}" if line.room else seated] = sentence(label)
    return {each: found[each] for each in sorted(found, key=lambda each: (len(each), each))}
