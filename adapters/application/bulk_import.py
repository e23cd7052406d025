"""Stores the deals in files, each once. This is the fast path for bulk import.

A game is first read, ruled on and encoded, which needs no log and so can be done by workers. It is
then looked up by its keys, and stored in a batch with others if it is new.
"""

import os
import re
import time
from collections import ChainMap, Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, count, product, starmap
from typing import NamedTuple

from renonce.adapters.application import checking, deciding, names, repository, workers
from renonce.adapters.application.case import Case
from renonce.adapters.application.names import PEOPLE
from renonce.adapters.application.receiving import (
    NOT_SIGNED,
    IncomingFile,
    Receipt,
    Reception,
    Terms,
    receive,
)
from renonce.adapters.application.repository import Request
from renonce.adapters.application.session_calls import taken_out
from renonce.adapters.errors import Damaged, NotVerified, Refused, UnknownSigner
from renonce.adapters.formats.files import File, PassedOver, Progress
from renonce.adapters.formats.hands import write_hands
from renonce.adapters.formats.pbn.games import blocks
from renonce.adapters.formats.reading import CaseFile, ScoringFile
from renonce.adapters.formats.record import DealRecord
from renonce.adapters.store import appending, codec, keys, lists, seals, streams, tables
from renonce.adapters.store.database import Database, Row, Transaction, dashed, rolled_back
from renonce.adapters.store.keys import RetryKey
from renonce.adapters.wording import remedies
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr
from renonce.domain.clauses import RuleSet
from renonce.domain.commands import RestoreDeal
from renonce.domain.deal.decider import Decision
from renonce.domain.deal.state import Deal
from renonce.domain.events import DealOpened, DetailsNoted, Event, Repair, TravellerNoted
from renonce.domain.session.deals import is_void_with_its_file
from renonce.domain.values import ERASED
from renonce.projections.rows import Rows, board_key
from renonce.projections.trail import Envelope

_MOST_WORKERS = 3
"""More workers would wait for the one process that writes."""
_SealedRows = tuple[list[Row], list[seals.KeptText]]
BATCH = 40
"""A transaction stores so few deals that a director at a table does not notice the wait."""
_GIVING_WAY = 2
"""Other writers get the log for this many times as long as the import has just held it."""
_LONGEST_PAUSE = 1.0
_TEAMS = ("home_team", "visiting_team")
_PAIRS = ("pair_ns", "pair_ew")
_SIDE = re.compile(r"(?<=\d) ?(NS|EW|EO)$", re.IGNORECASE)
_SEATS = ("north", "east", "south", "west")
_ONCE_MISREAD = {
    Repair.BLANK_LINE_CROSSED,
    Repair.COMMENT_CLOSED,
    Repair.DECLARER_FROM_AUCTION,
    Repair.TAG_MENDED,
}
"""Release 0.1 misread a game that needs one of these repairs, and so gave it another key."""


class _OtherTables(NamedTuple):
    """The ScoreTable that comes with a game, which a stored deal may not have yet."""

    scores: tuple[int, ...]
    tags: str
    """These are the game's other tags, the ScoreTable among them."""


class _Misread(NamedTuple):
    """The place of a game that release 0.1 may have stored with other facts."""

    board: str
    file: str
    lines: range


class _Encoded(NamedTuple):
    """A game that is encoded except for its first event, which counts its repeats in the file."""

    file_number: int
    case: Case
    fingerprint: str
    former_fingerprint: str | None
    """This is the fingerprint from release 0.1, which did not read a file's header."""
    place: str | None
    players: dict[str, str]
    texts: seals.Texts
    events: list[codec.Encoded]
    rows: Rows
    misread: _Misread | None
    score_table: _OtherTables | None


class _Game(NamedTuple):
    """A game with its first event and its keys, ready to be stored."""

    encoded: _Encoded
    opening: DealOpened
    keys: list[RetryKey]
    former_keys: list[RetryKey]

    @classmethod
    def of(cls, encoded: _Encoded, laws: RuleSet, occurrence: int) -> "_Game":
        case, stream = encoded.case, encoded.texts.stream
        opening = DealOpened(
            laws=laws,
            file=_file_name(case),
            line=case.source.line if case.source else None,
            fingerprint=encoded.fingerprint,
            occurrence=occurrence,
            place=encoded.place,
        )
        former_keys = []
        if encoded.former_fingerprint:
            former = {"fingerprint": encoded.former_fingerprint, "place": None}
            former_keys = keys.of(stream, opening.model_copy(update=former), "")
        return cls(encoded, opening, keys.of(stream, opening, ""), former_keys)

    def sealed(self, envelope: Envelope) -> _SealedRows:
        texts = seals.Texts(self.encoded.texts.stream, list(self.encoded.texts.kept))
        events = codec.encode_all([self.opening], texts.hide) + self.encoded.events
        return seals.Chain(texts, envelope).add(events), texts.kept


_Other = Case | PassedOver | IncomingFile | ScoringFile
"""A file may also give an unreadable deal, nothing, whole cases, or a session."""


def _prepare(
    files: Sequence[File],
    laws: RuleSet,
    request: Request,
    on_progress: Progress = lambda _: None,
    *,
    use_workers: bool = False,
    summarised: bool = False,
) -> Iterator[_Game | _Other]:
    """Yield each game in file order. `checking.check` explains `use_workers` and `summarised`."""
    job = partial(_encode_all, files, laws, request, time.time_ns())
    if available := checking.worker_count(files) if use_workers else 0:
        step = min(available - 1, _MOST_WORKERS)  # The process that writes needs a core of its own.
        abridge = checking.Abridger(summarised=summarised)
        jobs = [partial(job, abridge, first, step) for first in range(step)]
        results = workers.in_turn(jobs, on_progress)
    else:
        results = job(None, 0, 1, on_progress)
    file, seen = (0, ""), Counter[int]()
    for each in results:
        if not isinstance(each, _Encoded):
            yield each
            continue
        assert each.case.source is not None
        if file != (each.file_number, each.case.source.file):
            file, seen = (each.file_number, each.case.source.file), Counter()
        short = int(each.fingerprint[:15], 16)
        seen[short] += 1
        yield _Game.of(each, laws, seen[short])


def _encode_all(
    files: Sequence[File],
    laws: RuleSet,
    request: Request,
    began: int,
    abridge: checking.Abridger | None,
    first: int,
    step: int,
    on_progress: Progress,
) -> Iterator[_Encoded | _Other]:
    blank = deciding.unopened(laws)
    # Lists go by id, so ids must follow the files, whichever worker makes them.
    times = count(began + first * streams.ID_TICK, step * streams.ID_TICK)
    for number, found in checking.read_part(files, on_progress, first, step):
        if isinstance(found, list):
            run = zip(checking.check_batch(found, blank), times, strict=False)
            yield from [
                case if case.error else _encode(number, case, record, at, request, abridge)
                for (record, case), at in run
            ]
        else:
            next(times)
            yield IncomingFile.of(found) if isinstance(found, CaseFile) else found


def _encode(
    file_number: int,
    case: Case,
    record: DealRecord,
    nanoseconds: int,
    request: Request,
    abridge: checking.Abridger | None,
) -> _Encoded:
    stream = streams.new_id(nanoseconds)
    case = Case(case.assessment, stream, case.source, origin=request.log)
    deal = case.assessment.deal
    texts, details = seals.Texts(stream), deal.setting.details
    events, occasion = codec.encode_all(deal.history[1:], texts.hide), keys.occasion(details)
    fingerprint, former = keys.fingerprint(occasion, events), None
    # The rows must show it as imported, though its first event is made only when it is stored.
    deal.setting.opening = DealOpened(laws=deal.laws, fingerprint=fingerprint)
    if record.from_header:
        own = {name: value for name, value in details.items() if name not in record.from_header}
        former = keys.fingerprint(keys.occasion(own), events)
    return _Encoded(
        file_number,
        abridge(case) if abridge else case,
        fingerprint,
        former,
        _place(occasion, deal),
        _players(details),
        texts,
        events,
        case.rows([request.at] * len(deal.history), [request.by]),
        _misread(deal, record, _file_name(case)),
        _score_table(deal),
    )


def _players(details: Mapping[str, str]) -> dict[str, str]:
    """Return the names that tell two tables apart.

    Other pairs at the same table are a correction, so they are left out. Teams and players are
    kept, since each match may have a table 1.
    """
    left_out = ("pair_ns", "pair_ew") if "table" in details else ()
    return {name: str(details[name]) for name in PEOPLE if name in details and name not in left_out}


def _file_name(case: Case) -> str:
    assert case.source is not None
    return os.path.basename(case.source.file) or case.source.file


def _place(occasion: bytes, deal: Deal) -> str | None:
    """Return a key for these hands at a named room or table, where they are played only once."""
    setting = deal.setting
    if not setting.dealt or not (setting.details.get("room") or setting.details.get("table")):
        return None
    return keys.digest(occasion, f"{setting.board} {write_hands(setting.dealt)}".encode())


class Imported(NamedTuple):
    """One deal of a file, and what became of it."""

    case: Case
    fate: Reception
    rival: str | None = None
    """This is the stored deal that it differs from."""


_Batch = list[_Game | Imported | PassedOver]


@dataclass
class _NewDeals:
    """The deals found to be new. A dry run stores none, so it keeps these from batch to batch."""

    keys: dict[str, RetryKey] = field(default_factory=dict)
    players: dict[str, Mapping[str, str]] = field(default_factory=dict)
    """The players of each deal, by its stream."""


@dataclass
class _Writer:
    """Opens an import's transactions, and pauses between them while anyone else is writing."""

    database: Database
    left_at: int | None = None

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        with self.database.writing() as transaction:
            began = time.monotonic()
            is_shared = self.left_at not in (None, streams.end(transaction))
            yield transaction
            self.left_at = streams.end(transaction)
        if is_shared:
            time.sleep(min(_GIVING_WAY * (time.monotonic() - began), _LONGEST_PAUSE))


def import_files(
    database: Database,
    files: Sequence[File],
    laws: RuleSet,
    request: Request,
    on_progress: Progress = lambda _: None,
    *,
    terms: Terms = Terms(),  # noqa: B008
    on_receipt: Callable[[Receipt], None] = lambda _: None,
    use_workers: bool = False,
    summarised: bool = False,
) -> Iterator[Imported | PassedOver | ScoringFile]:
    """Yield each deal in file order once it is stored, and each scoring file as it was found."""
    request = replace(request, log=database.id)
    prepared = _prepare(
        files, laws, request, on_progress, use_workers=use_workers, summarised=summarised
    )
    batch, abridge = _Batch(), checking.Abridger() if use_workers and not summarised else None
    refused: list[str] = []
    writer = _Writer(database)
    dry_run = _NewDeals() if terms.dry_run else None
    for each in prepared:
        if terms.key and isinstance(each, _Game | ScoringFile):
            raise _not_signed(each)
        if not isinstance(each, IncomingFile | ScoringFile):
            batch.append(Imported(each, Reception.UNREADABLE) if isinstance(each, Case) else each)
        if len(batch) == BATCH or isinstance(each, IncomingFile | ScoringFile):
            yield from _commit(writer, batch, request, dry_run)
            batch = []
        if isinstance(each, ScoringFile):
            yield each
        elif isinstance(each, IncomingFile):
            try:
                with closing(each):
                    receipt = receive(database, each, request.envelope(database), terms, abridge)
            except UnknownSigner as error:
                # The others go on, so that all are listed before anyone accepts them.
                refused.append(str(error))
                continue
            yield from starmap(Imported, receipt.cases(database))
            on_receipt(receipt)
    yield from _commit(writer, batch, request, dry_run)
    if refused:
        raise UnknownSigner("\n".join(refused), remedy=remedies.ACCEPT_SIGNER.fill())


def _not_signed(found: _Game | ScoringFile) -> NotVerified:
    file = found.name if isinstance(found, ScoringFile) else _file_name(found.encoded.case)
    return NotVerified(tr("{file}: {cause}", file=file, cause=tr(NOT_SIGNED)), code="wrong-key")


def _commit(
    writer: _Writer, batch: _Batch, request: Request, dry_run: _NewDeals | None
) -> list[Imported | PassedOver]:
    database = writer.database
    done = _store(writer, batch, request.envelope(database), dry_run)
    for place, (each, imported) in enumerate(zip(batch, done, strict=True)):
        if not (isinstance(each, _Game) and isinstance(imported, Imported)):
            continue
        if imported.fate is not Reception.KNOWN or dry_run:
            continue
        if is_void_with_its_file(imported.case.assessment.deal):
            done[place] = Imported(_restored(database, imported.case, request), Reception.STORED)
        elif table := each.encoded.score_table:
            case = _add_score_table(database, imported.case, table, request)
            done[place] = Imported(case, Reception.KNOWN)
    return done


def _restored(database: Database, case: Case, request: Request) -> Case:
    """Bring back, outside any session, a deal that went with a load that was taken back."""

    def decide(deal: Deal) -> Decision:
        before = len(deal.history)
        if is_void_with_its_file(deal) and (facts := deal.proceedings.session_facts):
            deal = taken_out(deciding.decided(deal, [RestoreDeal()]).deal, facts.session, None)
        return Decision(deal.history[before:], deal)

    restored = repository.add_to_deal(database, case.stream or "", decide, request)
    return replace(restored, source=case.source)


def _store(
    writer: _Writer, batch: _Batch, envelope: Envelope, dry_run: _NewDeals | None
) -> list[Imported | PassedOver]:
    if not (ready := [each for each in batch if isinstance(each, _Game)]):
        return [each for each in batch if not isinstance(each, _Game)]
    sealed = [each.sealed(envelope) for each in ready]
    with rolled_back(writer.database) if dry_run else writer.writing() as transaction:
        clashes = iter(_insert(transaction, ready, sealed, envelope, dry_run))
        return [
            _fate(transaction, each, next(clashes), dry_run) if isinstance(each, _Game) else each
            for each in batch
        ]


def _insert(
    transaction: Transaction,
    games: Sequence[_Game],
    sealed: Sequence[_SealedRows],
    envelope: Envelope,
    dry_run: _NewDeals | None = None,
) -> list[RetryKey | None]:
    """Store the new games. Return, for each game, the key of any stored deal that it matches."""
    known, clashes = _DuplicateFinder(transaction, games, dry_run or _NewDeals()), []
    new, rows, texts = [], [], []
    for as_read, (its_rows, its_texts) in zip(games, sealed, strict=True):
        game, clash = known.find(as_read)
        clashes.append(clash)
        if clash or _stored_when_misread(transaction, game.encoded.misread):
            continue
        if game is not as_read:
            its_rows, its_texts = game.sealed(envelope)
        known.add(game)
        new.append(game)
        rows += its_rows
        texts += its_texts
    appending.append_sealed(transaction, rows, texts)
    tables.add(transaction, [each.encoded.rows for each in new])
    keys.add(transaction, [key for each in new for key in each.keys])
    return clashes


class RevokesInFiles:
    """The deals in some files whose cards show a revoke, to be stored along with a session."""

    def __init__(self, files: Sequence[File], laws: RuleSet, request: Request) -> None:
        games = (each for each in _prepare(files, laws, request) if isinstance(each, _Game))
        self._games = [each for each in games if each.encoded.case.assessment.verdicts]

    def store(self, transaction: Transaction, envelope: Envelope) -> list[str]:
        """Store the deals that are new, and return the streams of them all."""
        if not (games := self._games):
            return []
        clashes = _insert(transaction, games, [each.sealed(envelope) for each in games], envelope)
        held = [(clash or game.keys[0]).stream for game, clash in zip(games, clashes, strict=True)]
        left_out = streams.unopened(transaction, held)
        return [each for each in held if each not in left_out]


def _fate(
    transaction: Transaction, ready: _Game, clash: RetryKey | None, dry_run: _NewDeals | None
) -> Imported:
    case, source = ready.encoded.case, ready.encoded.case.source
    assert source is not None
    rival = clash.stream if clash else None
    if not clash:
        if not (earlier := _stored_when_misread(transaction, ready.encoded.misread)):
            return Imported(case, Reception.STORED)
        message = N_(
            "Deal {deal} was stored from this game by an earlier release, which read it otherwise. "
            "This reading was not stored."
        )
        remedy = remedies.VOID_AND_IMPORT.fill()
        cause = remedies.with_remedy(tr(message, deal=earlier.short_id), remedy)
        fate, rival = Reception.DIFFERS, earlier.stream
    elif clash.fingerprint not in [each.fingerprint for each in ready.keys + ready.former_keys]:
        message = tr(
            "This differs from deal {deal}, stored with the same hands for the same board and "
            "table. It was not stored.",
            deal=replace(case, stream=clash.stream).short_id,
        )
        fate, cause = (
            Reception.DIFFERS,
            remedies.with_remedy(message, remedies.FIX_THE_STORED.fill()),
        )
    elif dry_run and clash.stream in dry_run.players:
        told = case.told and case.told | {"id": dashed(clash.stream)}
        return Imported(replace(case, stream=clash.stream, told=told), Reception.KNOWN)
    else:
        try:
            stored = repository.case_of(clash.stream, streams.read(transaction, clash.stream))
            return Imported(replace(stored, source=source), Reception.KNOWN)
        except Damaged as damage:
            fate, cause = Reception.UNREADABLE, str(damage)
    error = tr("{file}, line {line}: {cause}", file=source.file, line=source.line, cause=cause)
    unstored = {"id": None, "version": None, "origin": None, "error": error}
    told = case.told and case.told | unstored
    return Imported(replace(case, stream=None, error=error, origin=None, told=told), fate, rival)


class _DuplicateFinder:
    """Finds whether a game is in the log already, or is about to be stored.

    A game's keys hold no name, so that erasing one leaves nothing to guess at. Two tables that play
    the same board may therefore have the same keys, and are told apart by their players.
    """

    def __init__(self, transaction: Transaction, games: Sequence[_Game], new: _NewDeals) -> None:
        self._transaction, self._new = transaction, new
        self._taken = keys.taken(transaction, [k for e in games for k in e.keys + e.former_keys])
        self._players = ChainMap({}, new.players)

    def find(self, game: _Game) -> tuple[_Game, RetryKey | None]:
        """Return the game with keys of its own table, and the key of any deal that it matches."""
        occurrences, unsure = count(1), None
        while clash := self._clash(game):
            if is_same := self._is_same_table(clash.stream, game):
                return game, clash
            if is_same is None:
                unsure = unsure or (game, clash)
            game = _Game.of(game.encoded._replace(place=None), game.opening.laws, next(occurrences))
            self._taken |= keys.taken(self._transaction, game.keys + game.former_keys)
        return unsure or (game, None)

    def add(self, game: _Game) -> None:
        self._new.keys |= {key.key: key for key in game.keys}
        self._new.players[game.encoded.texts.stream] = game.encoded.players

    def _clash(self, game: _Game) -> RetryKey | None:
        for each in (game.keys[0], *game.former_keys, *game.keys[1:]):
            if clash := self._new.keys.get(each.key) or self._taken.get(each.key):
                return clash
        return None

    def _is_same_table(self, stream: str, game: _Game) -> bool | None:
        """Tell whether the same people played both, or return `None` if that is unknown."""
        if not any(ours := _entries(game.encoded.players)):
            return True
        if stream not in self._players:
            self._players[stream] = self._as_first_read(stream)
        stored = self._players[stream]
        if not _named(game.encoded.players, _SEATS).isdisjoint(_named(stored, _SEATS)):
            return True
        comparable = [
            product(*pair) for pair in zip(ours, _entries(stored), strict=True) if all(pair)
        ]
        if not comparable:
            return None
        return any(one <= other or other <= one for one, other in chain(*comparable))

    def _as_first_read(self, stream: str) -> dict[str, str]:
        found: dict[str, str] = {}
        with suppress(Damaged):  # That is reported as the game's fate.
            log = streams.read(self._transaction, stream)
            for each in log:
                if isinstance(each.event, DetailsNoted) and each.envelope is log[0].envelope:
                    found |= {name: told for name, told in each.event if told and name in PEOPLE}
        return found


def _entries(players: Mapping[str, str]) -> list[set[frozenset[str]]]:
    """Return the teams and each side's pair. A lone team is left out: it may be the opponent."""
    teams = _named(players, _TEAMS)
    numbered = {name: _SIDE.sub("", pair) for name, pair in players.items() if name in _PAIRS}
    return [teams if len(teams) > 1 else set(), *(_named(numbered, [each]) for each in _PAIRS)]


def _named(players: Mapping[str, str], fields: Sequence[str]) -> set[frozenset[str]]:
    """Return the names as sets of plain words, leaving out any that is erased."""
    return {words for e in fields if (words := frozenset(names.words(players.get(e, ""))))}


def _score_table(deal: Deal) -> _OtherTables | None:
    scores = deal.setting.traveller
    return _OtherTables(scores, deal.setting.details.get("other_tags", "")) if scores else None


def _add_score_table(database: Database, case: Case, found: _OtherTables, request: Request) -> Case:
    """Give a stored deal a traveller that it has never had, unless its own is fuller."""

    def decide(deal: Deal) -> Decision:
        return deciding.decided(deal, _score_table_events(deal, found))

    if case.error or not case.stream or not _score_table_events(case.assessment.deal, found):
        return case
    with suppress(Refused):  # A void deal takes nothing more.
        gained = repository.add_to_deal(database, case.stream, decide, request)
        return replace(gained, source=case.source)
    return case


def _score_table_events(deal: Deal, found: _OtherTables) -> list[Event]:
    noted = TravellerNoted(scores=found.scores)
    if len(found.scores) < len(deal.setting.traveller) or noted in deal.history:
        return []
    stored = deal.setting.details.get("other_tags", "")
    if stored is ERASED:  # The table may name whoever was erased.
        return [noted]
    tags = _by_name(stored) | _by_name(found.tags)
    merged = "".join(tags.values())
    return [noted] if merged in ("", stored) else [DetailsNoted(other_tags=merged), noted]


def _by_name(written: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for block in blocks(written.splitlines(keepends=True)):
        found |= {name: tag.as_written() for name, tag in block.tags.items()}
        found |= {note.as_written(): note.as_written() for note in block.notes}
    return found


def _misread(deal: Deal, record: DealRecord, file: str) -> _Misread | None:
    """Return where to look for this game, if release 0.1 would have misread it."""
    if _ONCE_MISREAD.isdisjoint(deal.setting.repairs) or not (board := board_key(deal)):
        return None
    return _Misread(board, file, range(record.line, max(record.lines) + 1))


def _stored_when_misread(transaction: Transaction, game: _Misread | None) -> Case | None:
    if game is None:
        return None
    for stream in streams.fetch(transaction, lists.same_board(transaction, game.board, "")):
        with suppress(Damaged):
            case = repository.case_of(stream.id, streams.read(transaction, stream))
            opening = case.assessment.deal.setting.opening
            is_format_1 = case.log[0].envelope.log is None
            if is_format_1 and opening and opening.file == game.file and opening.line in game.lines:
                return case
    return None
