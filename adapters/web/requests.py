"""What can be asked of a deal over the web, by a form or by the API."""

from abc import abstractmethod
from datetime import UTC, datetime
from typing import Annotated, ClassVar, Literal

from pydantic import BaseModel, ConfigDict, Field

from renonce.adapters.application import repository
from renonce.adapters.application.case import Case
from renonce.adapters.application.repository import Request
from renonce.adapters.application.rulings import deciding
from renonce.adapters.application.rulings.judgement import award
from renonce.adapters.errors import Refused
from renonce.adapters.store.database import Database
from renonce.adapters.web.visitors import May
from renonce.adapters.wording.language import Language, speaking, spoken
from renonce.adapters.wording.terms import tr
from renonce.domain import rulings as r
from renonce.domain.clauses import RuleSet
from renonce.domain.events import Event, StatementGiven
from renonce.domain.laws import law92
from renonce.domain.proceedings.commands import (
    AmendRuling,
    EndAppeal,
    GiveRuling,
    Judgement,
    LodgeAppeal,
)
from renonce.domain.seats import Seat, Side
from renonce.domain.values import Words

Version = Annotated[int, Field(ge=1, le=1_000_000)]
Time = Annotated[
    datetime, Field(gt=datetime(1971, 1, 1, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC))
]


class Asked(BaseModel):
    model_config = ConfigDict(extra="forbid")
    right: ClassVar[May] = May.RULE
    version: Version | None = Field(None, description="Refuse if the deal has moved on from this.")

    @abstractmethod
    def perform(self, database: Database, deal: str, request: Request) -> Case: ...


class Lines(Asked):
    """Lines of a table record, stored all or none. The deal `new` opens one."""

    lines: list[str] = Field(max_length=1000, examples=[["board 7", "contract 4S S", "revoke E"]])
    notation: Language = Language.ENGLISH
    laws: RuleSet = RuleSet.LAWS_2017

    def perform(self, database: Database, deal: str, request: Request) -> Case:
        with speaking(spoken.get(), self.notation):
            return repository.record(database, deal, self.lines, request, self.laws)


class _Judged(Asked):
    equity: r.Equity | None = None
    ns: str | None = Field(None, description="Adjusted: `11`, `60:11 40:10` or `average+`.")
    ew: str | None = Field(None, description="East-West's score, where it is not the same.")
    law: str | None = None
    reason: Words | None = None

    def judgement(self) -> Judgement | None:
        scored = bool(self.ns or self.ew)
        if scored and self.equity not in (None, r.Equity.ADJUSTED):
            raise Refused(tr("A score goes only with “an adjusted score”."))
        if scored or self.equity is r.Equity.ADJUSTED:
            ns, ew = (award([each or ""]) for each in (self.ns, self.ew or self.ns))
            return Judgement(r.Equity.ADJUSTED, ns, ew, self.law, self.reason)
        return Judgement(self.equity, law=self.law, reason=self.reason) if self.equity else None


class Decide(_Judged):
    """The director's ruling."""

    def perform(self, database: Database, deal: str, request: Request) -> Case:
        return deciding.add(database, deal, GiveRuling(self.judgement()), request)


class Amend(_Judged):
    """A new ruling over the last."""

    equity: r.Equity
    cause: r.Cause
    reason: Words

    def perform(self, database: Database, deal: str, request: Request) -> Case:
        judgement = self.judgement()
        assert judgement is not None
        return deciding.add(database, deal, AmendRuling(judgement, self.cause), request)


class HearAppeal(_Judged):
    """The decision of the committee or reviewer."""

    right = May.HEAR_APPEALS
    outcome: Literal["stands", "varied", "referred-back"]
    reason: Words
    members: list[Words] = Field([], max_length=50)
    deposit: r.Deposit | None = None
    point_of_law: bool = False
    penalties_lifted: bool = False

    def perform(self, database: Database, deal: str, request: Request) -> Case:
        told = {name: getattr(self, name) for name in r.Hearing.model_fields if name != "ruling"}
        ended = r.Hearing.model_validate(told)
        return deciding.add(database, deal, EndAppeal(ended, self.judgement()), request)


class Edit(BaseModel):
    action: r.Action = r.Action.REPLACE
    version: Version
    line: str = ""


class Fix(Asked):
    """Replace, strike or insert events, all together."""

    edits: list[Edit] = Field(min_length=1, max_length=100)
    reason: Words
    notation: Language = Language.ENGLISH

    def perform(self, database: Database, deal: str, request: Request) -> Case:
        fixes = [deciding.Fix(each.action, each.version, each.line) for each in self.edits]
        with speaking(spoken.get(), self.notation):
            return deciding.fix(database, deal, fixes, self.reason, request)


class _OneEvent(Asked):
    kind: ClassVar[type[Event | r.Hearing | r.AppealDetails]]

    def perform(self, database: Database, deal: str, request: Request) -> Case:
        told = {name: value for name, value in self if name != "version"}
        if "at" in told:
            told["at"] = (told["at"] or request.at).astimezone()
        made = self.kind.model_validate(told)
        if isinstance(made, Event):
            return deciding.add(database, deal, made, request)
        command = EndAppeal(made) if isinstance(made, r.Hearing) else LodgeAppeal(made)
        return deciding.add(database, deal, command, request)


class Penalize(_OneEvent):
    """A warning, or with `penalty` a procedural penalty."""

    kind = r.SidePenalised
    side: Side
    reason: Words
    penalty: Words | None = None


class PostScores(_OneEvent):
    """Starts the time to appeal."""

    kind = r.ScoresPosted
    at: Time | None = None
    minutes: int = Field(law92.MINUTES, ge=0, le=525_600)


class Lodge(_OneEvent):
    """An appeal, or a further appeal."""

    kind = r.AppealDetails
    side: Side
    grounds: Words
    at: Time | None = None
    appellant: Words | None = None
    consent: Words | None = None
    deposit: Words | None = None
    body: Words | None = None
    why_late: Words | None = None


class Withdraw(_OneEvent):
    """The appeal is withdrawn."""

    kind = r.Hearing
    outcome: Literal["withdrawn"] = "withdrawn"
    reason: Words | None = None
    deposit: r.Deposit | None = None


class Statement(_OneEvent):
    """A player's or a side's account."""

    right, kind = May.TESTIFY, StatementGiven
    by: Seat | Side
    text: Words


class Poll(_OneEvent):
    """A poll of players."""

    right, kind = May.TESTIFY, r.PollTaken
    text: Words


BY_PATH: dict[str, type[Asked]] = {
    "lines": Lines,
    "fixes": Fix,
    "ruling": Decide,
    "amendments": Amend,
    "penalties": Penalize,
    "posting": PostScores,
    "statements": Statement,
    "polls": Poll,
    "appeals": Lodge,
    "appeal-decision": HearAppeal,
    "appeal-withdrawal": Withdraw,
}
