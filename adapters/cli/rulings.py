"""`decide`, `amend`, `fix` and `penalize`."""

from typing import Annotated

import typer

from renonce.adapters.application.rulings import deciding
from renonce.adapters.application.rulings.deciding import Fix
from renonce.adapters.cli import views
from renonce.adapters.cli.app import Context, DealName, argument, command, option
from renonce.adapters.cli.options import Answer, Reason, Seen, text
from renonce.adapters.errors import Refused
from renonce.adapters.formats.table.words import keyword
from renonce.adapters.wording import refusals
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr
from renonce.domain.proceedings.commands import AmendRuling, GiveRuling
from renonce.domain.refusal import Why
from renonce.domain.rulings import Action, Cause, SidePenalised
from renonce.domain.seats import Side


@command("decide", N_("Give the ruling, with your answer on equity."))
def decide(
    context: Context,
    deal: DealName,
    answer: Answer,
    reason: Annotated[str | None, text(N_("Why, for the record."))] = None,
    seen: Seen = None,
) -> None:
    judgement = answer.judgement(reason)
    with context.log(create=False) as log:
        views.answer(context, deciding.add(log, deal, GiveRuling(judgement), context.request(seen)))


@command("amend", N_("Give a new ruling over the last. Both are kept."))
def amend(
    context: Context,
    deal: DealName,
    cause: Annotated[Cause, option(N_("What made it necessary."))],
    reason: Reason,
    answer: Answer,
    seen: Seen = None,
) -> None:
    if not (judgement := answer.judgement(reason)):
        raise Refused(tr(refusals.REASONS[Why.EQUITY_UNANSWERED]))
    with context.log(create=False) as log:
        views.answer(
            context, deciding.add(log, deal, AmendRuling(judgement, cause), context.request(seen))
        )


@command("fix", N_("Supersede a mistyped event. Nothing is overwritten."))
def fix(
    context: Context,
    deal: DealName,
    edits: Annotated[
        list[str],
        argument(
            N_(
                "A version from `history`, and the line that replaces it. Give several pairs to "
                "fix them together; a line may be `strike`, or begin with `insert`."
            ),
            "VERSION LINE...",
        ),
    ],
    reason: Reason,
    strike: Annotated[bool, option(N_("Strike these versions out."), "--strike")] = False,
    insert: Annotated[bool, option(N_("Put the line before that version."), "--insert")] = False,
    seen: Seen = None,
) -> None:
    versions, lines = (edits, ["strike"] * len(edits)) if strike else (edits[::2], edits[1::2])
    if len(versions) != len(lines) or not all(v.isdecimal() and len(v) < 9 for v in versions):
        raise typer.BadParameter(tr("Give a version and a line for each fix."))
    fixes = []
    for version, line in zip(map(int, versions), lines, strict=True):
        first, _, rest = line.strip().partition(" ")
        if keyword(first) in (Action.STRIKE, Action.INSERT):
            fixes.append(Fix(Action(keyword(first)), version, rest))
        else:
            fixes.append(Fix(Action.INSERT if insert else Action.REPLACE, version, line))
    with context.log(create=False) as log:
        views.answer(context, deciding.fix(log, deal, fixes, reason, context.request(seen)))


@command("penalize", N_("Give a side a warning, or a procedural penalty."))
def penalize(
    context: Context,
    deal: DealName,
    side: Annotated[Side, option(N_("Which side."))],
    reason: Reason,
    penalty: Annotated[
        str | None, text(N_("Such as “10% of a top”. Without it, a warning."))
    ] = None,
) -> None:
    event = SidePenalised(side=side, reason=reason, penalty=penalty)
    with context.log(create=False) as log:
        views.answer(context, deciding.add(log, deal, event, context.request()))
