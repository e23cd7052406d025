"""The commands of a director's call: opening it, and giving or taking back an answer."""

from abc import abstractmethod
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from typing import Annotated

from pydantic import Field

from renonce.adapters.application import (
    answers,
    deciding,
    incidents,
    placing,
    repository,
    session_facts,
)
from renonce.adapters.application.case import Case
from renonce.adapters.application.commands import Command, DealChange, Remark, Version
from renonce.adapters.application.context import Context
from renonce.adapters.application.facts import KnownFacts
from renonce.adapters.application.interview import EARLIER, WHERE, Interview
from renonce.adapters.application.repository import StoredSession
from renonce.adapters.application.rights import Right
from renonce.domain.commands import DealCommand
from renonce.domain.session.deals import updates_for

Key = Annotated[str, Field(max_length=40)]
Reply = Annotated[str, Field(min_length=1, max_length=answers.LONGEST)]


_IS_ANOTHER = {(EARLIER, "same"): False, (EARLIER, "further"): True}
"""These answers add a call to the earlier incident, and say whether it brings something new."""


def _interview(context: Context, case: Case, *, can_ask: bool = True) -> Interview:
    """Return a call's interview, with its session and any incident that its table already has."""
    deal, called = case.assessment.deal, case.log[0].at if case.log else datetime.now(UTC)
    is_new = not case.id or Interview(case).is_only_begun
    with context.database.reading() as transaction:
        stored = StoredSession.load_if_held(transaction, case.session) if case.session else None
        if not case.session and is_new:  # It offers its boards and tables, and decides nothing.
            running = placing.Placer(transaction).running(called)
            stored = running[0].stored if len(running) == 1 else None
        earlier = (
            can_ask and is_new and placing.earlier_incident(transaction, deal, called, case.id)
        )
    session = stored.session if stored else None
    return Interview(case, session, earlier=earlier.case if earlier else None)


class _NewCall(Command):
    right = Right.RULE
    facts: KnownFacts = KnownFacts()
    can_ask: bool = True
    session: Remark = None

    def _begin(self, context: Context) -> tuple[Interview, list[DealCommand]]:
        """Return the interview in memory, and the commands that would store it."""
        facts, filed = self.facts, list[DealCommand]()
        session = self.session or incidents.plain_session(
            context.database, facts.laws, facts.commands(can_ask=self.can_ask), datetime.now(UTC)
        )
        if session:
            with context.database.reading() as transaction:
                stored = StoredSession.load(transaction, session)
            unopened = deciding.unopened(facts.laws)
            filed += updates_for(stored.id, stored.session, unopened, [*facts.setting()])
        told = facts.commands(can_ask=self.can_ask, filed=filed)
        case = deciding.rule([*filed, *told], facts.laws)
        return _interview(context, case, can_ask=self.can_ask), told


class StartInterview(_NewCall):
    """Return the interview of a new call, with what its session knows. Nothing is stored."""

    def run(self, context: Context) -> Interview:
        return self._begin(context)[0]


class OpenCall(_NewCall):
    """Store a new call with the facts already known, and with its first answer if there is one."""

    first: tuple[Key, Reply] | None = None

    def run(self, context: Context) -> Case:
        interview, told = self._begin(context)
        answer = interview.giving(*self.first) if self.first else []
        is_another = _IS_ANOTHER.get(self.first or ("", ""))
        told += answer if is_another is None else []
        return incidents.open_call(
            context,
            self.facts.laws,
            partial(deciding.decided, commands=told),
            told,
            self.session,
            is_another=is_another,
            will_ask=self.can_ask and interview.is_only_begun,
        )


class ShowInterview(Command):
    """Return the interview of a stored deal, with the boards and tables of its session."""

    right = Right.RULE
    deal: str

    def run(self, context: Context) -> Interview:
        return _interview(context, context.load(self.deal))


class _AboutAnAnswer(DealChange):
    key: Key
    reason: Remark = None
    asked_at: Version | None = None
    """The deal's version when the question was shown."""

    @abstractmethod
    def _commands(self, interview: Interview) -> list[DealCommand]: ...

    def _version_needed(self, case: Case) -> int | None:
        """Return the one version that the commands suit, since they name events by version.

        An old page is good enough, unless its key may now name a different call.
        """
        if self.asked_at and answers.were_renumbered(case.assessment.deal, self.asked_at):
            return self.asked_at
        return self.version or case.version

    def run(self, context: Context) -> Case:
        case = context.load(self.deal)
        interview = _interview(context, case) if self.key == EARLIER else Interview(case)
        if not (told := self._commands(interview)):
            return case
        return self._store(context, interview, told)

    def _store(self, context: Context, interview: Interview, told: list[DealCommand]) -> Case:
        case = interview.case
        decide = session_facts.with_session_facts(
            context.database, partial(deciding.decided, commands=told), told
        )
        request = context.request(self._version_needed(case))
        answered = repository.add_to_deal(context.database, self.deal, decide, request)
        return incidents.placed(context, answered)


class GiveAnswer(_AboutAnAnswer):
    """Store one answer. To change what is known of an irregularity takes a reason."""

    answer: Reply

    def _commands(self, interview: Interview) -> list[DealCommand]:
        return interview.giving(self.key, self.answer, self.reason)

    def _store(self, context: Context, interview: Interview, told: list[DealCommand]) -> Case:
        is_another = _IS_ANOTHER.get((self.key, self.answer))
        if is_another is None:
            case = super()._store(context, interview, told)
            if self.key not in (*WHERE, "round"):
                return case
            interview = _interview(context, case)
            if not interview.is_plainly_a_further_call:
                return case
            # The request's own id is already in the deal, and would be taken for a retry.
            context, is_another = replace(context, request_id=None), True
        earlier = interview.earlier.id if interview.earlier else None
        return incidents.join(context, earlier or "", self.deal, is_another=is_another)


class TakeAnswerBack(_AboutAnAnswer):
    """Take back one answer, with any that rest on it. Its question is then asked again."""

    def _commands(self, interview: Interview) -> list[DealCommand]:
        return interview.taking_back(self.key, self.reason)
