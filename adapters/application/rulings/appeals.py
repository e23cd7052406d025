"""An appeal, from the posting of the scores to the outcome."""

from datetime import UTC, datetime, timedelta
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from renonce.adapters.application.asking import Change, Reason, Remark, Time
from renonce.adapters.application.case import Case
from renonce.adapters.application.desk import Desk
from renonce.adapters.application.people.rights import May
from renonce.adapters.application.rulings.commands import Judged
from renonce.adapters.errors import Refused
from renonce.adapters.wording.terms import tr
from renonce.domain import rulings as r
from renonce.domain.events import StatementGiven
from renonce.domain.laws import law92
from renonce.domain.proceedings.commands import EndAppeal, LodgeAppeal
from renonce.domain.seats import Seat, Side
from renonce.domain.values import Words

_CLOCKS_MAY_DIFFER = timedelta(minutes=5)


def past_or_now(given: datetime | None) -> datetime:
    now = datetime.now(UTC)
    if given and given > now + _CLOCKS_MAY_DIFFER:
        raise Refused(tr("That time has not come yet."), code="time-not-come")
    return given or now


class PostScores(Change):
    """Starts the time to appeal."""

    at: Time | None = None
    minutes: int = Field(law92.MINUTES, ge=0, le=525_600)

    def run(self, desk: Desk) -> Case:
        return self.add(desk, r.ScoresPosted(at=past_or_now(self.at), minutes=self.minutes))


class Lodge(Change):
    """An appeal, or a further appeal."""

    side: Side
    grounds: Words
    at: Time | None = None
    appellant: Remark = None
    consent: Remark = None
    deposit: Remark = None
    body: Remark = None
    why_late: Remark = None

    def run(self, desk: Desk) -> Case:
        told = self.model_dump(exclude={"deal", "version", "at"})
        return self.add(desk, LodgeAppeal(r.AppealDetails(at=past_or_now(self.at), **told)))


class Statement(Change):
    """A player's or a side's account."""

    right = May.TESTIFY
    by: Seat | Side
    text: Words

    def run(self, desk: Desk) -> Case:
        return self.add(desk, StatementGiven(by=self.by, text=self.text))


def _answer(given: object) -> object:
    """As typed: `4:11:cashes the clubs`, `4:11` or `4::would double`."""
    if not isinstance(given, str):
        return given
    players, tricks, text = (each.strip() for each in f"{given}::".split(":", 2))
    if not players.isdecimal() or not (tricks.isdecimal() or (not tricks and text.strip(":"))):
        message = tr(
            "“{word}” is not an answer. Write the number of players, declarer's tricks and any "
            "words, as in 4:11:cashes the clubs.",
            word=given[:40],
        )
        raise Refused(message, code="not-an-answer")
    return {"players": players, "tricks": tricks or None, "text": text.strip(": ") or None}


class Poll(Change):
    """A poll of players: the question in `text`, and what they answered."""

    right = May.TESTIFY
    text: Words
    answers: list[Annotated[r.PollAnswer, BeforeValidator(_answer)]] = Field([], max_length=100)
    standard: Remark = Field(None, description="The class of the players asked.")

    def run(self, desk: Desk) -> Case:
        poll = r.PollTaken(text=self.text, answers=tuple(self.answers), standard=self.standard)
        return self.add(desk, poll)


class HearAppeal(Judged):
    """The decision of the committee or reviewer."""

    right = May.HEAR_APPEALS
    outcome: Literal["stands", "varied", "referred-back"]
    reason: Reason
    members: list[Words] = Field([], max_length=50)
    deposit: r.Deposit | None = None
    point_of_law: bool = False
    penalties_lifted: bool = False
    side: Side | None = Field(None, description="Where both sides appealed, decide only this one.")
    heard_by: r.Body | None = None
    further_hours: float | None = Field(None, gt=0, le=8760, description="For a further appeal.")

    def run(self, desk: Desk) -> Case:
        told = self.model_dump(include=set(r.Hearing.model_fields))
        if self.further_hours:
            told["further_until"] = datetime.now(UTC) + timedelta(hours=self.further_hours)
        return self.add(desk, EndAppeal(r.Hearing(**told), self.judgement(), self.side))


class Withdraw(Change):
    """The appeal is withdrawn."""

    outcome: Literal["withdrawn"] = "withdrawn"
    reason: Remark = None
    deposit: r.Deposit | None = None
    side: Side | None = None

    def run(self, desk: Desk) -> Case:
        hearing = r.Hearing(outcome=r.Outcome.WITHDRAWN, reason=self.reason, deposit=self.deposit)
        return self.add(desk, EndAppeal(hearing, side=self.side))
