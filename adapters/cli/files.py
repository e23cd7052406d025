"""The `check` and `import` commands, which read whole files."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from renonce.adapters.application.case import Case
from renonce.adapters.application.summary import summary
from renonce.adapters.cli import views
from renonce.adapters.cli.app import Context, Laws, argument, command, option
from renonce.adapters.cli.terminal import progress
from renonce.adapters.errors import CannotOpen, UnknownSigner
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


class _Tally:
    """Shows deals as they come. A lone deal is shown whole, so the first is held back."""

    def __init__(self, context: Context, *, full: bool = False) -> None:
        self.context, self.full = context, full
        self.deals = self.incidents = self.unreadable = self.failed_files = 0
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
            self.context.err.line(text, "red" if case.named else "dim")
            return
        self.deals += 1
        self.unreadable += bool(case.error)
        self.incidents += bool(case.assessment.verdicts and not case.error)
        if case.error:
            self.context.err.line(case.error, "red")
        if self.context.json:
            self.context.emit(summary(case))
        elif self.deals == 1:
            self.first = case
        else:
            for each in filter(None, (self.first, case)):
                self._show(each, whole=self.full and bool(each.assessment.verdicts))
            self.first = None

    def _show(self, case: Case, *, whole: bool) -> None:
        out, assessment = self.context.out, case.assessment
        if case.error or not (whole or assessment.verdicts):
            return
        if whole:
            views.deal(out, case, hands=case.id is None)
            out.line()
            return
        where = [case.short_id, case.source and f"{case.source.file}:{case.source.line}"]
        room = assessment.deal.setting.details.get("room")
        out.line(" · ".join(filter(None, [*where, reasoning.title(assessment.deal), room])), "bold")
        for verdict in assessment.verdicts:
            first, *steps, last = reasoning.reasons(verdict)
            laws = [each.clause for each in steps if each.clause]
            out.line(first.text, lead="  ")
            out.line(
                f"{last.text} ({', '.join(map(term, laws))})" if laws else last.text, lead="  "
            )
        for label, outcome in (
            (tr("At the table"), assessment.table),
            (tr("After transfer"), assessment.after_transfer),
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
            count("{n} with a revoke", "{n} with a revoke", self.incidents),
            count("{n} unreadable", "{n} unreadable", self.unreadable),
        ]
        if not self.context.json and self.incidents and not (self.first or self.full):
            self.context.out.line(tr("Each figure is the transfer alone. Law 64C may give more."))
        if not self.context.json and (self.deals or not self.failed_files):
            self.context.out.line(", ".join([*counts, *totals]) + ".", "bold")
        return 2 if self.failed_files or not (self.deals or may_be_empty) else bool(self.unreadable)


@command("check", N_("Find the revokes in files and rule on them. Nothing is stored."))
def check(
    context: Context,
    paths: Paths,
    laws: Laws = RuleSet.LAWS_2017,
    full: Annotated[bool, option(N_("Show each incident with its hands."), "--full")] = False,
) -> int:
    from renonce.adapters.application.deals import checking

    tally = _Tally(context, full=full)
    with tally.reading(paths, tr("Checking")) as (found, on_progress):
        for case in checking.check(found, laws, on_progress, shared=True, summarised=context.json):
            tally.add(case)
    return tally.close()


@command(
    "import", N_("Store what files hold: deals, a scoring file, a parcel, a dossier or a backup.")
)
def import_(
    context: Context,
    paths: Paths,
    laws: Laws = RuleSet.LAWS_2017,
    key: Annotated[
        str | None, option(N_("Refuse what this key has not signed."), metavar="FINGERPRINT")
    ] = None,
    dry_run: Annotated[bool, option(N_("Only say what would change."), "--dry-run")] = False,
    accept: Annotated[
        bool, option(N_("Let a key that is not accepted change what is held, once."), "--accept")
    ] = False,
) -> int:
    from renonce.adapters.application.deals import scoring_files
    from renonce.adapters.application.deals.files import Import
    from renonce.adapters.application.exchange.receiving import Fate, Receipt

    tally, fates = _Tally(context), Counter[Fate]()
    receipts: list[Receipt] = []
    refusal = None
    with (
        context.desk(create=True, dry_run=dry_run) as desk,
        tally.reading(paths, tr("Importing")) as (found, on_progress),
    ):
        asked = Import.of(
            files=found,
            laws=laws,
            shared=True,
            summarised=context.json,
            key=key,
            dry_run=dry_run,
            accept=accept,
            on_receipt=receipts.append,
        )
        try:
            for each in desk.ask(asked, on_progress=on_progress):
                if isinstance(each, PassedOver):
                    tally.add(each)
                else:
                    tally.add(each.case)
                    fates[each.fate] += 1
        except UnknownSigner as error:
            refusal = error
    if refusal and not (tally.deals or receipts or asked.loaded):
        raise refusal
    totals = [
        count("{n} stored", "{n} stored", fates[Fate.STORED]),
        count("{n} already in the log", "{n} already in the log", fates[Fate.KNOWN]),
    ]
    if fates[Fate.ADDED_TO]:
        totals.insert(1, count("{n} added to", "{n} added to", fates[Fate.ADDED_TO]))
    if asked.loaded and not (tally.deals or receipts):
        code = 2 if tally.failed_files else 0
    else:
        code = tally.close(*totals, may_be_empty=bool(receipts))
    if context.json:
        for loaded in scoring_files.summaries(asked.loaded):
            context.emit(loaded)
    aside = context.err if context.json else context.out
    for file in asked.loaded:
        aside.line(file.describe())
    for receipt in receipts:
        for line in receipt.told():
            aside.line(line)
        for line in receipt.impact.changes:
            aside.line(line, lead="  • ")
        for line in receipt.warnings():
            aside.line(line, "red")
    if dry_run:
        aside.line(tr("That was a dry run: nothing was stored."), "bold")
    if refusal:
        raise refusal
    return code or any(each.remains for each in receipts)
