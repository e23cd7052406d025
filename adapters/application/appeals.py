"""An appeal, from the posting of the scores to the outcome."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, ValidationError

from renonce.adapters.application.case import Case
from renonce.adapters.application.commands import (
    Confirm,
    DealChange,
    Minutes,
    OptionalReason,
    Reason,
    Remark,
    When,
    WhichSide,
)
from renonce.adapters.application.context import Context
from renonce.adapters.application.inputs import Help
from renonce.adapters.application.rights import Right
from renonce.adapters.application.rulings import Judged
from renonce.adapters.errors import Invalid, NeedsConfirming, Refused
from renonce.adapters.wording import calls, decisions, remedies
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr
from renonce.domain import rulings as r
from renonce.domain.commands import EndAppeal, GiveRuling, LodgeAppeal
from renonce.domain.deal.assessment import assess
from renonce.domain.deal.decider import replay
from renonce.domain.events import StatementGiven
from renonce.domain.laws import law92
from renonce.domain.seats import Seat, Side
from renonce.domain.values import Words
from renonce.projections.incident import State, is_final_by_itself, state

_CLOCKS_MAY_DIFFER = timedelta(minutes=5)
DepositFate = Annotated[
    r.Deposit | None,
    Help(N_("Deposit"), N_("What became of the deposit."), choices=decisions.DEPOSITS),
]
OneSide = Annotated[
    Side | None, Help(N_("Side"), N_("Where both sides appealed: only this one's appeal."))
]


def past_or_now(given: datetime | None) -> datetime:
    now = datetime.now(UTC)
    if given and given > now + _CLOCKS_MAY_DIFFER:
        raise Refused(tr("That time has not come yet."), code="time-not-come")
    return given or now


class PostScores(DealChange):
    """Record that the scores are posted, which starts the time to appeal."""

    minutes: Minutes = law92.MINUTES
    at: When = None
    confirm: Confirm = False

    def run(self, context: Context) -> Case:
        posting = r.ScoresPosted(at=past_or_now(self.at), minutes=self.minutes)
        if not self.confirm:
            ask_before_reopening([context.load(self.deal)], posting)
        return self.add(context, posting)


def ask_before_reopening(incidents: Iterable[Case], posting: r.ScoresPosted) -> None:
    """Ask before a posting lets anyone appeal against a ruling that is final."""
    reopened = [
        f"{each.short_id} · {calls.where(each.assessment.deal)}"
        for each in incidents
        if each.state is State.FINAL
        and state(assess(replay([*each.assessment.deal.history, posting])), datetime.now(UTC))
        is not State.FINAL
    ]
    if reopened:
        cause = tr("The time to appeal has run out. Posting again reopens these final rulings:")
        raise NeedsConfirming(
            "\n".join([cause, *reopened]),
            question=tr("Post the scores again?"),
            code="reopens-appeals",
            remedy=remedies.CONFIRM.fill(),
        )


class Lodge(DealChange):
    """Lodge an appeal, or a further appeal."""

    side: WhichSide
    grounds: Annotated[Words, Help(N_("Grounds"), N_("Why they appeal."))]
    appellant: Annotated[Remark, Help(N_("Lodged by"), flag="--by")] = None
    consent: Annotated[
        Remark, Help(N_("With the consent of"), N_("The partner or captain who agrees (Law 92D)."))
    ] = None
    deposit: Annotated[Remark, Help(N_("Deposit"), N_("The deposit paid."))] = None
    body: Annotated[Remark, Help(N_("To be heard by"))] = None
    at: When = None
    why_late: Annotated[
        Remark,
        Help(N_("Late because"), N_("Why it is accepted after the time limit."), flag="--late"),
    ] = None

    def run(self, context: Context) -> Case:
        told = self.model_dump(exclude={"deal", "version", "at"})
        appeal = LodgeAppeal(r.AppealParticulars(at=past_or_now(self.at), **told))
        case = context.load(self.deal)
        if not is_final_by_itself(case.assessment) or case.assessment.deal.proceedings.penalised:
            return self.add(context, appeal)
        # It is dated from the call, or the time to appeal would begin again now.
        called = [each.at for each in case.log if each.event.calls_the_director]
        return self.add(context, GiveRuling(None, max(called, default=case.log[0].at)), appeal)


class Statement(DealChange):
    """Record a player's or a side's statement."""

    right = Right.TESTIFY
    by: Annotated[Seat | Side, Help(N_("Given by"), flag="--side")]
    text: Annotated[Words, Help(N_("Statement"))]

    def run(self, context: Context) -> Case:
        return self.add(context, StatementGiven(by=self.by, text=self.text))


_OUT_OF_RANGE = {
    "players": N_("In “{word}”, the first number is how many players said so, from 1 to 1,000."),
    "tricks": N_("In “{word}”, the second number is declarer's tricks, from 0 to 13."),
    "text": N_("In “{word}”, the words are too long."),
}


def _answer(given: object) -> object:
    """Read an answer as it is typed: `4:11:cashes the clubs`, `4:11` or `4::would double`."""
    if not isinstance(given, str):
        return given
    players, tricks, text = (each.strip() for each in f"{given}::".split(":", 2))
    if not players.isdecimal() or not (tricks.isdecimal() or (not tricks and text.strip(":"))):
        message = tr(
            "“{word}” is not an answer. Write the number of players, declarer's tricks and any "
            "words, as in 4:11:cashes the clubs, or 4::would pass.",
            word=given[:40],
        )
        raise Invalid(message, code="not-an-answer")
    try:
        return r.PollResponse.model_validate(
            {"players": players, "tricks": tricks or None, "text": text.strip(": ") or None}
        )
    except ValidationError as error:
        message = tr(_OUT_OF_RANGE[str(error.errors()[0]["loc"][0])], word=given[:40])
        raise Invalid(message, code="not-an-answer") from None


class Poll(DealChange):
    """Record a poll of players: the question, and their answers."""

    right = Right.TESTIFY
    text: Annotated[Words, Help(N_("Poll"), N_("The question."))]
    answers: Annotated[
        list[Annotated[r.PollResponse, BeforeValidator(_answer)]],
        Help(
            N_("Answers"),
            N_(
                "How many players, declarer's tricks and any words, as in 4:11:cashes the clubs, "
                "or 4::would pass."
            ),
            flag="--answer",
            metavar="PLAYERS:TRICKS:TEXT",
        ),
    ] = Field([], max_length=100)
    standard: Annotated[Remark, Help(N_("Class of player"), flag="--class")] = None

    def run(self, context: Context) -> Case:
        poll = r.PollTaken(text=self.text, answers=tuple(self.answers), standard=self.standard)
        return self.add(context, poll)


class HearAppeal(Judged):
    """Record the decision of the committee or reviewer."""

    right = Right.HEAR_APPEALS
    outcome: Annotated[
        Literal["stands", "varied", "referred-back"],
        Help(N_("Outcome"), choices=decisions.OUTCOMES),
    ]
    reason: Reason
    members: Annotated[list[Words], Help(N_("Members"), flag="--member")] = Field([], max_length=50)
    deposit: DepositFate = None
    point_of_law: Annotated[bool, Help(N_("It concerns a point of law, and only recommends."))] = (
        False
    )
    penalties_lifted: Annotated[
        bool, Help(N_("Remove the procedural penalties."), flag="--lift-penalties")
    ] = False
    heard_by: Annotated[r.Body | None, Help(N_("Heard by"), choices=decisions.BODIES)] = None
    further_hours: Annotated[
        float | None, Field(gt=0, le=8760), Help(N_("Hours for a further appeal"))
    ] = None
    side: OneSide = None

    def run(self, context: Context) -> Case:
        told = self.model_dump(include=set(r.AppealHearing.model_fields))
        if self.further_hours:
            told["further_until"] = datetime.now(UTC) + timedelta(hours=self.further_hours)
        hearing = r.AppealHearing(**told)
        return self.add(context, EndAppeal(hearing, self.judgement(context), self.side))


class Withdraw(DealChange):
    """Record that the appeal is withdrawn."""

    reason: OptionalReason = None
    deposit: DepositFate = None
    side: OneSide = None

    def run(self, context: Context) -> Case:
        hearing = r.AppealHearing(
            outcome=r.AppealOutcome.WITHDRAWN, reason=self.reason, deposit=self.deposit
        )
        return self.add(context, EndAppeal(hearing, side=self.side))
