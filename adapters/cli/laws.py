"""Look up what a Law provides. No log is needed."""

import re
from typing import Annotated

from renonce.adapters.cli.app import Cli, argument, command
from renonce.adapters.errors import Invalid
from renonce.adapters.wording import glosses, refusals
from renonce.adapters.wording.language import N_, Language, speaking
from renonce.adapters.wording.terms import tr
from renonce.domain.laws import law12
from renonce.domain.refusal import Why

Written = Annotated[
    list[str] | None,
    argument(
        N_("A clause or a whole Law, such as 64A1 or 64. With none, list the Laws."), "CLAUSE"
    ),
]


@command("law")
def law(cli: Cli, written: Written = None) -> None:
    asked = _nearest(" ".join(written)) if written else None
    listed = glosses.under(asked) if asked else glosses.whole_laws()
    if cli.json:
        for each in filter(None, [asked, *listed]):
            cli.emit({"clause": each, "text": glosses.gloss(each)})
        return
    if asked:
        cli.out.line(glosses.heading(asked), "bold")
        cli.out.line(glosses.gloss(asked))
    cli.out.pairs((each, glosses.gloss(each)) for each in listed)
    cli.out.line(tr(glosses.CAVEAT), "dim")


@command("loi")
def loi(cli: Cli, written: Written = None) -> None:
    with speaking(cli.lang or Language.FRENCH):
        law(cli, written)


def _nearest(written: str) -> str:
    """Read a clause as it is printed, such as `Law 64C2(a)`, and find its gloss."""
    number = re.sub(r"^(law|loi)\s*", "", written.lower())
    if not (clause := number if number == glosses.CLUB else law12.clause(number)):
        message = tr(refusals.REASONS[Why.NOT_A_CLAUSE], word=written[:40])
        raise Invalid(message, code="not-a-clause")
    if not (found := glosses.nearest(clause)):
        message = tr("Renonce has no summary of {law}.", law=glosses.heading(clause))
        raise Invalid(message, code="not-a-clause")
    return found
