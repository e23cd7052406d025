"""`decide`, `amend`, `fix` and `penalize`."""

from typing import Annotated

import typer

from renonce.adapters.cli import views
from renonce.adapters.cli.app import Context, DealName, argument, command, option
from renonce.adapters.cli.options import Answer, Reason, Seen, as_wrong_usage, text
from renonce.adapters.formats.table.words import keyword
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr
from renonce.domain.rulings import Action, Cause
from renonce.domain.seats import Side


@command("decide", N_("Give the ruling, with your answer on equity."))
def decide(
    context: Context,
    deal: DealName,
    answer: Answer,
    reason: Annotated[str | None, text(N_("Why, for the record."))] = None,
    seen: Seen = None,
) -> None:
    from renonce.adapters.application.rulings.commands import Decide

    views.change(context, Decide.of(deal=deal, version=seen, reason=reason, **answer.given()))


@command("amend", N_("Give a new ruling over the last. Both are kept."))
def amend(
    context: Context,
    deal: DealName,
    cause: Annotated[Cause, option(N_("What made it necessary."))],
    reason: Reason,
    answer: Answer,
    seen: Seen = None,
) -> None:
    from renonce.adapters.application.rulings.commands import Amend

    asked = Amend.of(deal=deal, version=seen, cause=cause, reason=reason, **answer.given())
    views.change(context, asked)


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
    from renonce.adapters.application.deals.commands import Fix

    versions, lines = (edits, ["strike"] * len(edits)) if strike else (edits[::2], edits[1::2])
    if len(versions) != len(lines) or not all(v.isdecimal() and len(v) < 9 for v in versions):
        raise typer.BadParameter(tr("Give a version and a line for each fix."))
    fixes = []
    for version, line in zip(map(int, versions), lines, strict=True):
        first, _, rest = line.strip().partition(" ")
        if keyword(first) in (Action.STRIKE, Action.INSERT):
            fixes.append({"action": keyword(first), "version": version, "line": rest})
        else:
            action = Action.INSERT if insert else Action.REPLACE
            fixes.append({"action": action, "version": version, "line": line})
    views.change(context, Fix.of(deal=deal, version=seen, edits=fixes, reason=reason))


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
    from renonce.adapters.application.rulings.commands import Penalize

    with as_wrong_usage("reason-needed"):
        asked = Penalize.of(deal=deal, side=side, reason=reason, penalty=penalty)
    views.change(context, asked)
