"""The commands that import and export whole files."""

from collections.abc import Callable, Iterator

from pydantic import Field, InstanceOf

from renonce.adapters.application.asking import (
    Accept,
    Asked,
    DryRun,
    Laws,
    SignedBy,
    SomeDeals,
)
from renonce.adapters.application.deals import checking, exporting, importing, scoring_files
from renonce.adapters.application.desk import Desk
from renonce.adapters.application.exchange.receiving import Receipt, Terms
from renonce.adapters.application.people.rights import May
from renonce.adapters.application.summary import Summary, summary
from renonce.adapters.errors import CannotOpen, Damaged, Refused
from renonce.adapters.formats.files import File, PassedOver
from renonce.adapters.formats.reading import ScoringFile
from renonce.domain.clauses import RuleSet


class Import(Asked):
    """Store whatever these files hold, each thing once, as the results are iterated over."""

    right = May.RULE
    files: list[InstanceOf[File]]
    laws: Laws = RuleSet.LAWS_2017
    logs: bool = True
    """The files may include a backup, or the export of a whole log."""
    shared: bool = False
    summarised: bool = False
    """`checking.check` explains `shared` and `summarised`."""
    key: SignedBy = None
    dry_run: DryRun = False
    accept: Accept = False
    on_receipt: Callable[[Receipt], None] = lambda _: None
    """This is called for each parcel, dossier or log, once its deals have been yielded."""
    loaded: InstanceOf[list[scoring_files.LoadedFile]] = Field(default_factory=list)
    """Each scoring file is added to this list, which may hold those of the same upload."""

    def run(self, desk: Desk) -> Iterator[importing.Imported | PassedOver]:
        whole_logs = self.logs and desk.person.may(May.KEEP_LOG)
        found = importing.import_files(
            desk.database,
            self.files,
            self.laws,
            desk.request(),
            desk.on_progress,
            terms=Terms(self.key, self.dry_run, whole_logs, self.accept),
            on_receipt=self.on_receipt,
            shared=self.shared,
            summarised=self.summarised,
        )
        for each in found:
            if not isinstance(each, ScoringFile):
                yield each
                continue
            try:
                self.loaded.append(scoring_files.load(desk, each, self.loaded))
            except (Refused, CannotOpen) as error:
                yield PassedOver(error, each.named)

    def summaries(
        self, results: Iterator[importing.Imported | PassedOver]
    ) -> list[Summary | scoring_files.ScoringFileSummary]:
        """Return the summary of each deal, and then of each scoring file that was named."""
        deals = [summary(each.case) for each in checking.deals_only(results)]
        return [*deals, *scoring_files.summaries(self.loaded)]


class Export(Asked):
    """Write stored deals in a format, with an error for each that is not written whole."""

    right = May.READ_NAMES
    format: exporting.Format
    deals: SomeDeals = ()

    def run(self, desk: Desk) -> Iterator[str | Refused | Damaged]:
        if self.format is exporting.Format.LOG:
            desk.person.require(May.KEEP_LOG)
        return exporting.export(desk.database, self.format, self.deals, desk.on_progress)
