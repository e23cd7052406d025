"""`appeal`: from the posting of the scores to the outcome."""

from typing import Annotated, Literal

from renonce.adapters.cli import views
from renonce.adapters.cli.app import Context, DealName, command, groups, option
from renonce.adapters.cli.options import Answer, Reason, Seen, as_wrong_usage, moment, text
from renonce.adapters.wording.language import N_
from renonce.domain import rulings as r
from renonce.domain.laws import law92
from renonce.domain.seats import Side

groups["appeal"] = N_("Lodge, hear and decide an appeal.")

WhichSide = Annotated[Side, option(N_("Which side."))]
OneSide = Annotated[Side | None, option(N_("Where both sides appealed: only this one's appeal."))]
When = Annotated[str | None, option(N_("When it happened, if not now."), metavar="TIME")]
Minutes = Annotated[int, option(N_("The time allowed (30)."), min=0, max=525_600, metavar="N")]
Words = Annotated[str, text(N_("The words to keep."), "--text")]
DepositFate = Annotated[r.Deposit | None, option(N_("What became of the deposit."))]


@command("appeal posted", N_("Record that the scores are posted, which starts the time to appeal."))
def posted(
    context: Context,
    deal: DealName,
    at: When = None,
    minutes: Minutes = law92.MINUTES,
) -> None:
    from renonce.adapters.application.rulings import appeals

    views.change(context, appeals.PostScores.of(deal=deal, at=moment(at), minutes=minutes))


@command("appeal lodge", N_("Lodge an appeal, or a further appeal."))
def lodge(
    context: Context,
    deal: DealName,
    side: WhichSide,
    grounds: Annotated[str, text(N_("Why they appeal."))],
    by: Annotated[str | None, text(N_("Who lodges it."))] = None,
    consent: Annotated[str | None, text(N_("The partner or captain who agrees (Law 92D)."))] = None,
    deposit: Annotated[str | None, text(N_("The deposit paid."))] = None,
    body: Annotated[str | None, text(N_("Who is to hear it."))] = None,
    late: Annotated[str | None, text(N_("Why it is accepted after the time limit."))] = None,
    at: When = None,
) -> None:
    from renonce.adapters.application.rulings import appeals

    asked = appeals.Lodge.of(
        deal=deal,
        side=side,
        grounds=grounds,
        at=moment(at),
        appellant=by,
        consent=consent,
        deposit=deposit,
        body=body,
        why_late=late,
    )
    views.change(context, asked)


@command("appeal statement", N_("Record a side's statement."))
def statement(context: Context, deal: DealName, side: WhichSide, words: Words) -> None:
    from renonce.adapters.application.rulings import appeals

    views.change(context, appeals.Statement.of(deal=deal, by=side, text=words))


@command("appeal poll", N_("Record a poll of players: the question, and their answers."))
def poll(
    context: Context,
    deal: DealName,
    words: Annotated[str, text(N_("The question."), "--text")],
    answer: Annotated[
        list[str] | None,
        option(N_("An answer, such as 4:11:cashes the clubs."), metavar="PLAYERS:TRICKS:TEXT"),
    ] = None,
    standard: Annotated[str | None, text(N_("The class of the players asked."), "--class")] = None,
) -> None:
    from renonce.adapters.application.rulings import appeals

    views.change(
        context, appeals.Poll.of(deal=deal, text=words, answers=answer or [], standard=standard)
    )


@command("appeal decide", N_("Record the decision of the committee or reviewer."))
def decide(
    context: Context,
    deal: DealName,
    outcome: Annotated[Literal["stands", "varied", "referred-back"], option(N_("The outcome."))],
    reason: Reason,
    answer: Answer,
    member: Annotated[list[str] | None, text(N_("A member; give it once for each."))] = None,
    deposit: DepositFate = None,
    point_of_law: Annotated[
        bool, option(N_("It concerns a point of law, and only recommends."), "--point-of-law")
    ] = False,
    lift_penalties: Annotated[
        bool, option(N_("Remove the procedural penalties."), "--lift-penalties")
    ] = False,
    side: OneSide = None,
    heard_by: Annotated[r.Body | None, option(N_("Who heard it."))] = None,
    further_hours: Annotated[
        float | None, option(N_("The time allowed for a further appeal."), metavar="N")
    ] = None,
    seen: Seen = None,
) -> None:
    from renonce.adapters.application.rulings import appeals

    with as_wrong_usage("reason-needed"):
        asked = appeals.HearAppeal.of(
            deal=deal,
            version=seen,
            outcome=outcome,
            reason=reason,
            members=member or [],
            deposit=deposit,
            point_of_law=point_of_law,
            penalties_lifted=lift_penalties,
            side=side,
            heard_by=heard_by,
            further_hours=further_hours,
            **answer.given(),
        )
    views.change(context, asked)


@command("appeal withdraw", N_("Record that the appeal is withdrawn."))
def withdraw(
    context: Context,
    deal: DealName,
    reason: Annotated[str | None, text(N_("Why, for the record."))] = None,
    deposit: DepositFate = None,
    side: OneSide = None,
) -> None:
    from renonce.adapters.application.rulings import appeals

    views.change(context, appeals.Withdraw.of(deal=deal, reason=reason, deposit=deposit, side=side))
