"""The commands of a call to a table: open it, answer a question, and take an answer back."""

from abc import abstractmethod
from functools import partial
from typing import Annotated

from pydantic import Field

from renonce.adapters.application import repository
from renonce.adapters.application.asking import Asked, Change, Remark
from renonce.adapters.application.case import Case
from renonce.adapters.application.deals import deciding
from renonce.adapters.application.deals.facts import Facts
from renonce.adapters.application.deals.interview import Interview
from renonce.adapters.application.desk import Desk
from renonce.adapters.application.people.rights import May
from renonce.adapters.application.repository import StoredSession
from renonce.adapters.application.sessions import consulting
from renonce.domain.commands import Command
from renonce.domain.session.consulting import consult

Key = Annotated[str, Field(max_length=40)]
Reply = Annotated[str, Field(min_length=1, max_length=60)]


class _NewCall(Asked):
    right = May.RULE
    facts: Facts = Facts()
    can_ask: bool = True
    session: Remark = None

    def _begin(self, desk: Desk) -> tuple[Interview, list[Command]]:
        """Return the interview in memory, and the commands that would store it."""
        session, filed = None, list[Command]()
        if self.session:
            with desk.database.reading() as transaction:
                stored = StoredSession.load(transaction, self.session)
            session, unopened = stored.session, deciding.unopened(self.facts.laws)
            filed += consult(stored.id, session, unopened, [*self.facts.setting()])
        told = self.facts.commands(can_ask=self.can_ask, filed=filed)
        return Interview(deciding.rule([*filed, *told], self.facts.laws), session), told


class StartInterview(_NewCall):
    """Return the interview of a new call, with what its session knows. Nothing is stored."""

    def run(self, desk: Desk) -> Interview:
        return self._begin(desk)[0]


class OpenCall(_NewCall):
    """Store a new call with the facts already known, and with its first answer if there is one."""

    first: tuple[Key, Reply] | None = None

    def run(self, desk: Desk) -> Case:
        interview, told = self._begin(desk)
        told += interview.giving(*self.first) if self.first else []
        decide = partial(deciding.decided, commands=told)
        in_session = consulting.around(desk.database, decide, told, self.session)
        return repository.open_deal(desk.database, self.facts.laws, in_session, desk.request())


class ShowInterview(Asked):
    """Return the interview of a stored deal, with the boards and tables of its session."""

    right = May.RULE
    deal: str

    def run(self, desk: Desk) -> Interview:
        case = desk.load(self.deal)
        if not case.session:
            return Interview(case)
        with desk.database.reading() as transaction:
            stored = StoredSession.load_if_held(transaction, case.session)
        return Interview(case, stored.session if stored else None)


class _AboutAnAnswer(Change):
    key: Key
    reason: Remark = None

    @abstractmethod
    def _commands(self, interview: Interview) -> list[Command]: ...

    def run(self, desk: Desk) -> Case:
        case = desk.load(self.deal)
        if not (told := self._commands(Interview(case))):
            return case
        decide = consulting.around(desk.database, partial(deciding.decided, commands=told), told)
        # The commands name events by their versions, so they suit this version alone.
        request = desk.request(self.version or case.version)
        return repository.add_to_deal(desk.database, self.deal, decide, request)


class GiveAnswer(_AboutAnAnswer):
    """Store one answer. To change what is known of a reported revoke takes a reason."""

    answer: Reply

    def _commands(self, interview: Interview) -> list[Command]:
        return interview.giving(self.key, self.answer, self.reason)


class TakeAnswerBack(_AboutAnAnswer):
    """Take back one answer, with any that rest on it. Its question is then asked again."""

    def _commands(self, interview: Interview) -> list[Command]:
        return interview.taking_back(self.key, self.reason)
