"""The one command that imports any file: deals, whole cases, or a scoring file."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256

from pydantic import Field, InstanceOf
from typing_extensions import TypedDict

from renonce.adapters.application import bulk_import, checking
from renonce.adapters.application.commands import Accept, Command, DryRun, Laws, SignedBy
from renonce.adapters.application.context import Context
from renonce.adapters.application.receiving import Fate, Receipt, Terms
from renonce.adapters.application.rights import Right
from renonce.adapters.application.summary import Summary, summary
from renonce.adapters.errors import CannotOpen, Refused
from renonce.adapters.formats.files import File, PassedOver, memory_file
from renonce.adapters.formats.reading import Format, ScoringFile
from renonce.adapters.wording import sessions
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr
from renonce.domain.clauses import RuleSet
from renonce.domain.session.score_sheet import ScoreSheet

_ALIKE = 0.8
"""Two files of one session agree on this share of their results, allowing for corrections."""
_LOADED = {
    Fate.STORED: N_("{file} was loaded as a new session: {session}."),
    Fate.ADDED_TO: N_("{file} was added to the session {session}."),
    Fate.KNOWN: N_("{file} is already in the session {session}."),
}
_WOULD_LOAD = {
    Fate.STORED: N_("{file} would be loaded as a new session."),
    Fate.ADDED_TO: N_("{file} would be added to the same session as {other}."),
    Fate.KNOWN: N_("{file} is the same as {other}, and would add nothing."),
}


class ScoringFileSummary(TypedDict):
    file: str
    session: str | None
    new: bool


@dataclass(frozen=True)
class LoadedFile:
    """A scoring file of an import, and the session that it went to."""

    name: str
    format: Format
    named: bool
    digest: str
    date: str | None
    results: frozenset[tuple[object, ...]]
    fate: Fate
    session: str | None
    """This is the session's id. In a dry run there is none, unless the file was loaded before."""
    title: str | None
    is_a_strangers: bool
    has_other_results: bool
    """Its session holds results from more than one file."""
    joined: str | None
    """This is the name of the earlier file whose session it went to."""

    def describe(self) -> str:
        sentences = _LOADED if self.session else _WOULD_LOAD
        return tr(sentences[self.fate], file=self.name, session=self.title, other=self.joined)


def scoring_file_summaries(loaded: Sequence[LoadedFile]) -> list[ScoringFileSummary]:
    """Summarise the files that were named. A program that imports a folder expects only deals."""
    return [
        {
            "file": each.name,
            "session": each.session,
            "new": each.fate is not Fate.KNOWN,
        }
        for each in loaded
        if each.named
    ]


def _load_scoring_file(
    context: Context, file: ScoringFile, earlier: Sequence[LoadedFile]
) -> LoadedFile:
    """Do what `session load new` does, unless an earlier file is of the same session."""
    # These are slow to load, and most imports have no scoring file.
    from renonce.adapters.application.sessions import Load
    from renonce.adapters.application.standings import SessionOverview
    from renonce.adapters.formats.session.reading import read_sheet

    sheet = read_sheet(file.name, file.content)
    for each in earlier:
        if each.digest == sheet.digest and not each.session:  # A dry run has not stored that one.
            return replace(
                each, name=file.name, named=file.named, fate=Fate.KNOWN, joined=each.name
            )
    files = [memory_file(file.name, file.content)]
    with context.database.reading() as transaction:
        stored = Load.of(session="new", files=files).find_session(transaction, "", [sheet])
        held = SessionOverview.read(transaction, stored) if stored.history.log else None
    other = None if held else _of_the_same_session(file, sheet, earlier)
    if other and file.format is Format.BRIDGEMATE:
        # The scoring program's export may have corrections, which the tables' entries would undo.
        message = tr(
            "{file} is of the same session as {other}, whose scores may have been corrected, "
            "so it was not loaded. To load it over them, load it into that session.",
            file=file.name,
            other=other.name,
        )
        raise Refused(message, code="same-session")
    overview, is_known = held, bool(held)
    # A folder may hold old exports, which must not come back over the later ones.
    was_loaded = held and any(each.digest == sheet.digest for each in held.session.every_file())
    if not (context.is_a_dry_run or was_loaded):
        session = other.session if other else "new"
        # One request opens one session at most, so each file has a request of its own.
        request = sha256(ascii((context.request().id, sheet.digest)).encode()).hexdigest()[:32]
        overview = context.execute(Load.of(session=session, files=files), request_id=request)
        # Another import may have loaded the file since we looked.
        is_known |= all(each.envelope.request != request for each in overview.log)
    with_results = [each for each in overview.session.files if each.lines] if overview else []
    return LoadedFile(
        name=file.name,
        format=file.format,
        named=file.named,
        digest=sheet.digest,
        date=sheet.date,
        results=_results(sheet),
        fate=Fate.KNOWN if is_known else Fate.ADDED_TO if other else Fate.STORED,
        session=overview.id if overview else None,
        title=f"{sessions.name(overview.session)} ({overview.short_id})" if overview else None,
        is_a_strangers=bool(overview and overview.is_a_strangers),
        has_other_results=len(with_results) > 1,
        joined=other.name if other else None,
    )


def _of_the_same_session(
    file: ScoringFile, sheet: ScoreSheet, earlier: Sequence[LoadedFile]
) -> LoadedFile | None:
    """Find the `.bws` that a USEBIO file was scored from, or the reverse.

    Two files of one format are never joined, since nothing says which corrects the other. So a
    `.bws` takes one export at most.
    """
    ours, alike = _results(sheet), list[LoadedFile]()
    for each in earlier:
        is_another_day = each.date and sheet.date and each.date != sheet.date
        agrees = len(ours & each.results) > _ALIKE * max(len(ours), len(each.results))
        if agrees and not (each.is_a_strangers or is_another_day):
            alike.append(each)
    is_a_second = any(each.format is Format.USEBIO or each.has_other_results for each in alike)
    if file.format is Format.USEBIO and is_a_second:
        return None
    return next((each for each in alike if each.format is not file.format), None)


def _results(sheet: ScoreSheet) -> frozenset[tuple[object, ...]]:
    return frozenset((e.board, e.ns, e.ew, e.score_ns) for e in sheet.lines if e.is_scored)


class Import(Command):
    """Store whatever these files hold, each thing once, as the results are iterated over."""

    right = Right.RULE
    files: list[InstanceOf[File]]
    laws: Laws = RuleSet.LAWS_2017
    logs: bool = True
    """The files may include a backup, or the export of a whole log."""
    use_workers: bool = False
    summarised: bool = False
    """`checking.check` explains `use_workers` and `summarised`."""
    key: SignedBy = None
    dry_run: DryRun = False
    accept: Accept = False
    on_receipt: Callable[[Receipt], None] = lambda _: None
    """This is called for each parcel, dossier or log, once its deals have been yielded."""
    loaded: InstanceOf[list[LoadedFile]] = Field(default_factory=list)
    """Each scoring file is added to this list, which may hold those of the same upload."""

    def run(self, context: Context) -> Iterator[bulk_import.Imported | PassedOver]:
        whole_logs = self.logs and context.person.may(Right.KEEP_LOG)
        found = bulk_import.import_files(
            context.database,
            self.files,
            self.laws,
            context.request(),
            context.on_progress,
            terms=Terms(self.key, self.dry_run, whole_logs, self.accept),
            on_receipt=self.on_receipt,
            use_workers=self.use_workers,
            summarised=self.summarised,
        )
        for each in found:
            if not isinstance(each, ScoringFile):
                yield each
                continue
            try:
                self.loaded.append(_load_scoring_file(context, each, self.loaded))
            except (Refused, CannotOpen) as error:
                yield PassedOver(error, each.named)

    def summaries(
        self, results: Iterator[bulk_import.Imported | PassedOver]
    ) -> list[Summary | ScoringFileSummary]:
        """Return the summary of each deal, and then of each scoring file that was named."""
        deals = [summary(each.case) for each in checking.deals_only(results)]
        return [*deals, *scoring_file_summaries(self.loaded)]
