"""Apply commands and typed lines to a deal, and turn the domain's refusals into errors."""

from collections.abc import Iterable, Sequence

from renonce.adapters.application.case import Case
from renonce.adapters.errors import LineRefused, Refused
from renonce.adapters.formats.record import DealRecord
from renonce.adapters.formats.table import reader as table
from renonce.adapters.wording import refusals
from renonce.adapters.wording.language import typed
from renonce.adapters.wording.notation import NOTATIONS
from renonce.adapters.wording.terms import tr
from renonce.domain.clauses import RuleSet
from renonce.domain.commands import DealCommand
from renonce.domain.deal.assessment import assess
from renonce.domain.deal.decider import Decision, decide, replay
from renonce.domain.deal.state import Deal
from renonce.domain.events import DealOpened
from renonce.domain.refusal import Refusal, Why


def unopened(laws: RuleSet | None) -> Deal:
    return replay([DealOpened(laws=laws or RuleSet.LAWS_2017)])


def require_laws(deal: Deal, asked_for: RuleSet | None) -> None:
    if asked_for not in (None, deal.laws):
        message = tr(
            "A stored deal keeps its rule set, and this one has another. "
            "To rule under other Laws, open a new deal."
        )
        raise Refused(message, code="other-rule-set")


def rule(commands: Sequence[DealCommand], laws: RuleSet | None) -> Case:
    return Case(assess(decided(unopened(laws), commands).deal))


def decided(deal: Deal, commands: Sequence[DealCommand]) -> Decision:
    try:
        return decide(deal, commands)
    except Refusal as refusal:
        missing = Case(assess(deal)).missing if refusal.why is Why.FACTS_ARE_MISSING else []
        raise refused(refusal, *missing) from None


def refused(refusal: Refusal, *more: str) -> Refused:
    """Return the error for a refusal by the domain, with `more` sentences after its reason."""
    message = " ".join([refusals.reason(refusal), *more])
    return Refused(message, code=code_of(refusal.why), remedy=refusals.remedy(refusal))


def code_of(why: Why) -> str:
    return why.name.lower().replace("_", "-")


class Lines:
    """Lines of a table record, typed for one deal. A refusal does not count those in `before`."""

    def __init__(self, lines: Iterable[str], *, before: Sequence[str] = ()) -> None:
        self._untyped = len(before)
        # Text that no database can hold is mended here, as it is when read from a file.
        text = (
            "\n".join([*before, *lines]).encode(errors="replace").decode().replace("\0", "\ufffd")
        )
        self.lines = text.splitlines()
        records = table.read(self.lines, NOTATIONS[typed.get()], one_deal=True)
        self.record = next(records, DealRecord(1))
        if error := self.record.error:
            unreadable = Refused(str(error), code="unreadable-line", remedy=error.remedy)
            raise self._at_line(error.line or 1, unreadable)
        if not self.record.commands:
            raise Refused(tr("There is nothing to record."), code="nothing-to-record")

    def decide(self, deal: Deal) -> Decision:
        try:
            return decide(deal, self.record.commands)
        except Refusal as refusal:
            line = self.record.lines[refusal.position]
            raise self._at_line(line, refused(refusal)) from None

    def rule(self, laws: RuleSet) -> Case:
        return Case(assess(self.decide(unopened(laws)).deal))

    def _at_line(self, number: int, error: Refused) -> Refused:
        text, line = self.lines[number - 1].strip()[:60], number - self._untyped
        if line < 1:
            return error
        message = tr("Line {line}, “{text}”: {cause}", line=line, text=text, cause=error)
        return LineRefused(message, code=error.code, remedy=error.remedy, cause=str(error))
