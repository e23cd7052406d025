"""The one command that imports any file: deals, whole cases, or a scoring file."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256

from pydantic import Field, InstanceOf
from typing_extensions import TypedDict

from renonce.adapters.application import bulk_import, checking
from renonce.adapters.application.commands import Accept, Command, DryRun, Laws, SignedBy
from renonce.adapters.application.context import Context
from renonce.adapters.application.receiving import Receipt, Reception, Terms
from renonce.adapters.application.repository import StoredSession
from renonce.adapters.application.rights import Right
from renonce.adapters.application.summary import Summary, summary
from renonce.adapters.errors import CannotOpen, NeedsConfirming, Refused
from renonce.adapters.formats.files import File, PassedOver, memory_file
from renonce.adapters.formats.reading import Format, ScoringFile
from renonce.adapters.wording import sessions
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import count, short_id, tr
from renonce.domain.clauses import RuleSet
from renonce.domain.session.likeness import Likeness, Outline, likeness
from renonce.domain.session.score_sheet import ScoreSheet

_LOADED = {
    Reception.STORED: N_("{file} was loaded as a new session: {session}."),
    Reception.ADDED_TO: N_("{file} was added to the session {session}."),
    Reception.KNOWN: N_("{file} is already in the session {session}."),
}
_WOULD_LOAD = {
    Reception.STORED: N_("{file} would be loaded as a new session."),
    Reception.ADDED_TO: N_("{file} would be added to the same session as {other}."),
    Reception.KNOWN: N_("{file} is the same as {other}, and would add nothing."),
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
    sheet: ScoreSheet
    fate: Reception
    session: str | None
    """This is the session's id. In a dry run there is none, unless the session is already held."""
    title: str | None
    is_a_dry_run: bool
    joined: str | None
    """This names the earlier file, or the session already held, that is of the same evening."""

    def describe(self) -> str:
        is_foreseen = self.is_a_dry_run and not (self.session and self.fate is Reception.KNOWN)
        sentences = _WOULD_LOAD if is_foreseen else _LOADED
        told = tr(sentences[self.fate], file=self.name, session=self.title, other=self.joined)
        if self.fate is Reception.KNOWN or not (odd := len(self.sheet.oddities)):
            return told
        listed = count(
            "It has {n} odd line, which is listed with the standings.",
            "It has {n} odd lines, which are listed with the standings.",
            odd,
        )
        return f"{told} {listed}"


def scoring_file_summaries(loaded: Sequence[LoadedFile]) -> list[ScoringFileSummary]:
    """Summarise the files that were named. A program that imports a folder expects only deals."""
    return [
        {
            "file": each.name,
            "session": each.session,
            "new": each.fate is not Reception.KNOWN,
        }
        for each in loaded
        if each.named
    ]


def _load_scoring_file(
    context: Context, file: ScoringFile, earlier: Sequence[LoadedFile]
) -> LoadedFile:
    """Do what `session load new` does, unless that might put old scores over corrected ones."""
    # These are slow to load, and most imports have no scoring file.
    from renonce.adapters.application.sessions import Load
    from renonce.adapters.formats.session.reading import read_sheet

    sheet = read_sheet(file.name, file.content)
    for each in earlier:
        if each.sheet.digest == sheet.digest and not each.session:  # A dry run did not store it.
            return replace(
                each, name=file.name, named=file.named, fate=Reception.KNOWN, joined=each.name
            )
    load = Load.of(session="new", files=[memory_file(file.name, file.content)])
    with context.database.reading() as transaction:
        stored = load.find_session(transaction, "", [sheet])
    id, session = stored.id if stored.log else None, stored.session
    # A folder may hold old exports, which must not come back over the later ones.
    is_known = any(each.digest == sheet.digest for each in session.every_file())
    other = None if is_known else _of_the_same_evening(file, sheet, earlier, stored)
    if not (context.is_a_dry_run or is_known):
        # One request opens one session at most, so each file has a request of its own.
        request = sha256(ascii((context.request().id, sheet.digest)).encode()).hexdigest()[:32]
        # An export is known to be later than the `.bws` before it, however much it corrects.
        confirm = any(each.name == other and each.format is Format.BRIDGEMATE for each in earlier)
        load = load.model_copy(update={"confirm": confirm})
        try:
            overview = context.execute(load, request_id=request)
        except NeedsConfirming:
            raise _left_to_the_director(file, sessions.name(session)) from None
        # Another import may have loaded the file since we looked.
        id, session, is_known = overview.id, overview.session, overview.had_the_files
    return LoadedFile(
        name=file.name,
        format=file.format,
        named=file.named,
        sheet=sheet,
        fate=Reception.KNOWN if is_known else Reception.ADDED_TO if other else Reception.STORED,
        session=id,
        title=f"{sessions.name(session)} ({short_id(id)})" if id else None,
        is_a_dry_run=context.is_a_dry_run,
        joined=other,
    )


def _of_the_same_evening(
    file: ScoringFile, sheet: ScoreSheet, earlier: Sequence[LoadedFile], held: StoredSession
) -> str | None:
    """Name the earlier file, or else the session held, that this file is plainly of.

    The file is refused if it would replace scores that may be later than its own. The files of one
    import come in no order, except that an export is later than the `.bws` that it was scored from.
    """
    ours, alike = Outline.of_file(sheet), list[tuple[str, Outline, bool]]()
    for each in earlier:
        if likeness(ours, theirs := Outline.of_file(each.sheet)) is Likeness.PLAIN:
            alike.append((each.name, theirs, each.format is not Format.BRIDGEMATE))
    if held.log:
        alike.append((sessions.name(held.session), Outline.of_session(held.session), False))
    for name, theirs, may_be_later in alike:
        differs = any(theirs.scores.get(key, score) != score for key, score in ours.scores.items())
        if differs and (may_be_later or file.format is Format.BRIDGEMATE):
            raise _left_to_the_director(file, name)
    return alike[0][0] if alike else None


def _left_to_the_director(file: ScoringFile, other: str) -> Refused:
    message = tr(
        "{file} is of the same session as {other}, whose scores may have been corrected, "
        "so it was not loaded. To load it over them, load it into that session.",
        file=file.name,
        other=other,
    )
    return Refused(message, code="same-session")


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
