"""The `check` command, and the tally of a file's deals that `import` shares with it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from renonce.adapters.application import checking
from renonce.adapters.application.case import Case
from renonce.adapters.application.summary import summary
from renonce.adapters.cli import views
from renonce.adapters.cli.app import Cli, Laws, argument, command, option
from renonce.adapters.cli.terminal import progress
from renonce.adapters.errors import CannotOpen
from renonce.adapters.formats.files import File, PassedOver, Progress, files, matching
from renonce.adapters.wording import reasoning, remedies
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import count, term, tr
from renonce.domain.clauses import RuleSet

Paths = Annotated[
    list[str],
    argument(
        N_("Files of any format that Renonce reads, folders or zip files; - for standard input."),
        "PATH...",
    ),
]


class Tally:
    """Shows deals as they come. A lone deal is shown whole, so the first is held back."""

    def __init__(self, cli: Cli, *, full: bool = False) -> None:
        self.cli, self.full = cli, full
        self.deals = self.revokes = self.irregular = self.unreadable = self.failed_files = 0
        self.first: Case | None = None

    @contextmanager
    def reading(self, paths: list[str], label: str) -> Iterator[tuple[list[File], Progress]]:
        found = []
        for path in paths:
            for each in matching(path):
                try:
                    found += files([each])
                except CannotOpen as error:
                    self.add(PassedOver(error, named=True))
        with progress(label, sum(file.size for file in found)) as on_progress:
            yield found, on_progress

    def add(self, case: Case | PassedOver) -> None:
        if isinstance(case, PassedOver):
            self.failed_files += case.named
            cause = remedies.explain(case.error)
            text = cause if case.named else tr("Passed over: {cause}", cause=cause)
            self.cli.err.line(text, "red" if case.named else "dim")
            return
        self.deals += 1
        self.unreadable += bool(case.error)
        self.revokes += case.has_a_revoke
        self.irregular += case.has_an_irregularity
        if case.error:
            self.cli.err.line(case.error, "red")
        if self.cli.json:
            self.cli.emit(summary(case))
        elif self.deals == 1:
            self.first = case
        else:
            for each in filter(None, (self.first, case)):
                if each.has_a_revoke or each.has_an_irregularity:
                    self._show(each, whole=self.full)
            self.first = None

    def _show(self, case: Case, *, whole: bool) -> None:
        out, assessment = self.cli.out, case.assessment
        if case.error:
            return
        if whole:
            views.deal(out, case, hands=case.id is None)
            out.line()
            return
        where = [case.short_id, case.source and f"{case.source.file}:{case.source.line}"]
        room = assessment.deal.setting.details.get("room")
        out.line(" · ".join(filter(None, [*where, reasoning.title(assessment.deal), room])), "bold")
        for irregularity in assessment.deal.irregularities.counted:
            out.line(" ".join(reasoning.rectified(irregularity)), lead="  ")
        for verdict in assessment.verdicts:
            first, *steps, last = reasoning.reasons(verdict)
            laws = [each.clause for each in steps if each.clause]
            out.line(first.text, lead="  ")
            out.line(
                f"{last.text} ({', '.join(map(term, laws))})" if laws else last.text, lead="  "
            )
        for label, outcome in (
            (tr("At the table"), assessment.table),
            (tr("After transfer"), assessment.after_transfer if assessment.verdicts else None),
        ):
            if outcome:
                out.line(reasoning.result(assessment.deal, outcome), lead=f"  {label:15} ")
        views.note_lines(out, case)
        out.line()

    def close(self, *totals: str, may_be_empty: bool = False) -> int:
        if self.first:
            self._show(self.first, whole=True)
        counts = [
            count("{n} deal read", "{n} deals read", self.deals),
            count("{n} with a revoke", "{n} with a revoke", self.revokes),
            count("{n} unreadable", "{n} unreadable", self.unreadable),
        ]
        if self.irregular:
            others = count(
                "{n} with another irregularity", "{n} with another irregularity", self.irregular
            )
            counts.insert(2, others)
        if not self.cli.json and self.revokes and not (self.first or self.full):
            self.cli.out.line(tr("Each figure is the transfer alone. Law 64C may give more."))
        if not self.cli.json and (self.deals or not self.failed_files):
            self.cli.out.line(", ".join([*counts, *totals]) + ".", "bold")
        return 2 if self.failed_files or not (self.deals or may_be_empty) else bool(self.unreadable)


@command("check")
def check(
    cli: Cli,
    paths: Paths,
    laws: Laws = RuleSet.LAWS_2017,
    full: Annotated[bool, option(N_("Show each incident with its hands."), "--full")] = False,
) -> int:
    tally = Tally(cli, full=full)
    with tally.reading(paths, tr("Checking")) as (found, on_progress):
        for case in checking.check(found, laws, on_progress, use_workers=True, summarised=cli.json):
            tally.add(case)
    return tally.close()
