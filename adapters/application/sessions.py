"""The commands that open a session, load its files, post its scores and close it."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import PurePath
from typing import Annotated

from pydantic import Field, InstanceOf

from renonce.adapters.application import placing, repository, same_session, session_report, trust
from renonce.adapters.application.appeals import ask_before_reopening, past_or_now
from renonce.adapters.application.bulk_import import RevokesInFiles
from renonce.adapters.application.commands import (
    Command,
    Confirm,
    Laws,
    Minutes,
    Remark,
    SessionName,
    When,
)
from renonce.adapters.application.context import Context
from renonce.adapters.application.deciding import code_of, refused
from renonce.adapters.application.inputs import Help
from renonce.adapters.application.repository import StoredDeal, StoredSession, UnitOfWork
from renonce.adapters.application.rights import Right
from renonce.adapters.application.session_calls import taken_out
from renonce.adapters.application.session_facts import add_to_its_deals
from renonce.adapters.application.standings import SessionOverview
from renonce.adapters.errors import Invalid, NeedsConfirming, Refused
from renonce.adapters.formats.files import File, memory_file
from renonce.adapters.formats.reading import LARGEST_SCORING_FILE
from renonce.adapters.formats.session.reading import holds_deals, read_sheet
from renonce.adapters.store import lists, streams
from renonce.adapters.store.database import Transaction, dashed
from renonce.adapters.wording import joins, refusals, remedies
from renonce.adapters.wording import sessions as wording
from renonce.adapters.wording.exchange import signer
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import cannot_open, short_id, tr
from renonce.domain.clauses import RuleSet
from renonce.domain.deal.decider import replay
from renonce.domain.events import Event, SessionChosen
from renonce.domain.laws import law92
from renonce.domain.refusal import Refusal, Why
from renonce.domain.rulings import DealRestored, DealVoided, ScoresPosted
from renonce.domain.session import decisions
from renonce.domain.session import events as e
from renonce.domain.session.deals import is_void_with_its_file, updates_for
from renonce.domain.session.likeness import Likeness, Outline, can_be_joined, likeness
from renonce.domain.session.score_sheet import ScoreSheet, Scoring
from renonce.domain.values import Words
from renonce.projections.agenda import Todo
from renonce.projections.dates import iso_date
from renonce.projections.rows import board_key
from renonce.projections.trail import events_to_replay

MOST_FILES = 50


class Open(Command):
    """Open a session or a match. What is left out is taken from its files."""

    right = Right.RULE
    name: Annotated[Words, Field(max_length=200), Help(N_("Name"), positional=True)]
    date: Annotated[Remark, Help(N_("Day of play"), metavar="DATE")] = None
    scoring: Annotated[Scoring | None, Help(N_("Scoring"))] = None
    club: Annotated[Remark, Help(N_("Club"))] = Field(None, max_length=200)

    def run(self, context: Context) -> SessionOverview:
        date = iso_date(self.date) if self.date else None
        if self.date and not date:
            message = tr("“{word}” is not one date. Write it as 2026-03-14.", word=self.date[:40])
            raise Invalid(message, code="not-a-date", fields=["date"])
        opened = e.SessionOpened(name=self.name, date=date, scoring=self.scoring, club=self.club)
        request = context.request()

        def decide(stored: StoredSession, work: UnitOfWork) -> None:
            work.save(stored, [opened])
            placing.take_calls(work, placing.waiting_near(work.transaction, stored.id))

        stored = repository.change(
            context.database,
            request,
            lambda transaction: StoredSession.load_or_new(transaction, request.id),
            decide,
        )
        return _overview(context, stored)


def _overview(context: Context, stored: StoredSession) -> SessionOverview:
    with context.database.reading() as transaction:
        return SessionOverview.read(transaction, stored)


class Load(Command):
    """Load hands, entries and results, all or none. The session `new` is opened from them."""

    right = Right.RULE
    session: Annotated[str, Help(N_("A session, or `new` to open one."), positional=True)]
    files: list[InstanceOf[File]] = Field(min_length=1, max_length=MOST_FILES)
    laws: Laws = RuleSet.LAWS_2017
    """These apply to the revokes that a file's own cards show."""
    confirm: Confirm = False

    def run(self, context: Context) -> SessionOverview:
        contents = _contents(self.files)
        sheets = [read_sheet(*each) for each in contents]
        request = context.request()
        revokes = {
            sheet.digest: RevokesInFiles([memory_file(*each)], self.laws, request)
            for sheet, each in zip(sheets, contents, strict=True)
            if holds_deals(*each)
        }

        def with_its_deals(event: e.FileLoaded, work: UnitOfWork) -> e.FileLoaded:
            if not (found := revokes.get(event.digest)):
                return event
            deals = found.store(work.transaction, request.envelope(context.database))
            return event.model_copy(update={"deals": tuple(deals)})

        def decide(stored: StoredSession, work: UnitOfWork) -> None:
            if not stored.session.history:
                work.save(stored, [e.SessionOpened()])
            try:
                events, doubt = decisions.load(stored.session, sheets)
            except Refusal as refusal:
                raise refused(refusal) from None
            if doubt and not self.confirm:
                raise _asking(doubt)
            if events:
                _change_files(work, stored, [with_its_deals(each, work) for each in events])
            _gather(work, stored)

        load = partial(self.find_session, request=request.id, sheets=sheets)
        overview = _overview(context, repository.change(context.database, request, load, decide))
        is_stored = any(each.envelope.request == request.id for each in overview.log)
        return replace(overview, had_the_files=not is_stored)

    def find_session(
        self, transaction: Transaction, request: str, sheets: Sequence[ScoreSheet]
    ) -> StoredSession:
        """Return the session that the files go to, which has no events if it is new."""
        if self.session.lower() not in repository.NEW:
            return StoredSession.load(transaction, self.session)
        # Two sections may play the same hands, so only results tell one session from another.
        telling = [each for each in sheets if each.lines] or sheets
        stored = StoredSession.load_or_new(transaction, request, [each.digest for each in telling])
        if all(decisions.has_moved_on_from(stored.session, each) for each in telling):
            stored = StoredSession.load_or_new(transaction, request)
        if stored.log:
            _require_no_strangers_scores(transaction, stored, telling)
            if not _was_the_wrong_file(stored, request, telling):
                return stored
        held = (same_session.session_of_file(transaction, each) for each in telling)
        return next(filter(None, held), None) or StoredSession.new()


def _was_the_wrong_file(held: StoredSession, request: str, sheets: Sequence[ScoreSheet]) -> bool:
    """Return whether the session that once took these files now has another evening's instead."""
    in_force = {each.digest for each in held.session.files}
    is_a_retry = any(each.envelope.request == request for each in held.log)
    if is_a_retry or not in_force.isdisjoint(each.digest for each in sheets):
        return False
    ours = Outline.of_session(held.session)
    return all(likeness(ours, Outline.of_file(each)) is Likeness.DIFFERENT for each in sheets)


def _require_no_strangers_scores(
    transaction: Transaction, known: StoredSession, sheets: Sequence[ScoreSheet]
) -> None:
    """Anyone can send a session that holds our file, with other scores loaded over it."""
    came = trust.strangers_part(transaction, known.log)
    if came and any(decisions.has_other_scores(known.session, each) for each in sheets):
        message = tr(
            "Session {session} already holds this file, but with other scores. It came in a file "
            "that is {signed}, and has not been accepted here. If it is yours, go on in it. "
            "Otherwise open a new session by name, and load the file into that.",
            session=short_id(known.id),
            signed=signer(came.key, came.signer),
        )
        raise Refused(message, code="strangers-session")


def _contents(files: Sequence[File]) -> list[tuple[str, bytes]]:
    contents, left = [], LARGEST_SCORING_FILE
    for file in files:
        try:
            with file.open() as opened:
                content = opened.read(left + 1)
        except OSError as error:
            raise cannot_open(file.name, error) from None
        name, left = PurePath(file.name).name, left - len(content)
        if left < 0:
            message = tr(
                "{file}: One load takes at most {n} MB of files.",
                file=name,
                n=LARGEST_SCORING_FILE // 10**6,
            )
            raise Refused(message, code="too-large")
        contents.append((name, content))
    return contents


def _asking(doubt: decisions.LoadQuestion) -> NeedsConfirming:
    """Return the question to put before a load. Its code names what does not match, if it can."""
    mismatch, code = doubt.mismatch, "replaces-much"
    cause = tr("It would replace much of this session, or is an earlier export.")
    if mismatch:
        cause = refusals.reason(mismatch)
        code = code if mismatch.why is Why.OTHER_HANDS else code_of(mismatch.why)
    lines = [
        tr("{file}: {cause}", file=doubt.file, cause=cause),
        *wording.changed(doubt.changes),
        *wording.lacking(doubt.lacks),
    ]
    question, remedy = tr("Load it all the same?"), remedies.CONFIRM.fill()
    return NeedsConfirming("\n".join(lines), question=question, code=code, remedy=remedy)


def _change_files(work: UnitOfWork, stored: StoredSession, events: Sequence[Event]) -> None:
    """Store a load or its taking back, and bring the session's deals into line with it."""
    before = {deal for file in stored.session.files for deal in file.deals}
    work.save(stored, events)
    filed = [deal for file in stored.session.files for deal in file.deals]
    # A file may have been loaded in another log, and its deals not sent here.
    joining = [
        each
        for each in filed
        if each not in before and streams.with_id_ending(work.transaction, each, sessions=False)
    ]
    for each in sorted(before.difference(filed)):
        if each in lists.of_a_session(work.transaction, stored.id):
            _go_with_its_file(work, stored, StoredDeal.load(work.transaction, each))
    for each in joining:
        _come_with_its_file(work, stored, StoredDeal.load(work.transaction, each))
    add_to_its_deals(work, stored, partial(updates_for, stored.id, stored.session), joining)


def _gather(work: UnitOfWork, stored: StoredSession) -> None:
    """Take in the sessions and the calls that its files now show to be of this evening."""
    same_session.join_the_same(work, stored)
    placing.take_calls(work, placing.waiting_near(work.transaction, stored.id))


def _go_with_its_file(work: UnitOfWork, session: StoredSession, stored: StoredDeal) -> None:
    """Undo what a load did to a deal, unless someone has worked on the deal since.

    A deal that only the load brought is made void. One that was also imported leaves the session.
    """
    requests, deal = {each.envelope.request for each in session.log}, stored.replay()
    version = len(stored.log)
    while version and stored.log[version - 1].envelope.request in requests:
        version -= 1
    before = replay(events_to_replay(stored.log[:version])) if version else None
    is_its_own = not before or is_void_with_its_file(before)
    if before and before.proceedings.session_facts and not is_its_own:
        return
    if is_its_own and not _was_imported_too(work.transaction, stored):
        reason = tr("Its file no longer counts in the session.")
        work.save(stored, [DealVoided(reason=reason, with_its_file=True)])
    else:
        work.save(stored, taken_out(deal, session.id, session).history[len(stored.log) :])


def _was_imported_too(transaction: Transaction, stored: StoredDeal) -> bool:
    """A load stores only the revokes, so the board's other tables show that an import followed."""
    deal = stored.case.assessment.deal
    others = lists.same_board(transaction, board_key(deal) or "", stored.id)
    cases = (StoredDeal.load(transaction, each).case for each in others)
    files = {each.source.file for each in cases if each.source and not each.session}
    return bool(stored.case.source and stored.case.source.file in files)


def _come_with_its_file(work: UnitOfWork, session: StoredSession, stored: StoredDeal) -> None:
    deal = stored.replay()
    if deal.proceedings.voided and is_void_with_its_file(deal):
        restored = DealRestored(undoes=deal.proceedings.voided)
        work.save(stored, [restored, *updates_for(session.id, session.session, deal)])
    elif not (deal.proceedings.voided or deal.proceedings.session_facts):
        left = sorted(deal.proceedings.not_of_sessions & session.ids)
        work.save(stored, [SessionChosen(session=each, belongs=True) for each in left])


class _Change(Command):
    right = Right.RULE
    session: SessionName

    @abstractmethod
    def decide(self, stored: StoredSession, work: UnitOfWork) -> None: ...

    def run(self, context: Context) -> SessionOverview:
        load = partial(StoredSession.load, name=self.session)
        try:
            stored = repository.change(context.database, context.request(), load, self.decide)
        except Refusal as refusal:
            raise refused(refusal) from None
        return _overview(context, stored)


class Unload(_Change):
    """Take back the last load that is in force, as if its files had never been loaded."""

    def decide(self, stored: StoredSession, work: UnitOfWork) -> None:
        if not stored.session.files:
            message = tr("This session has no load to take back.")
            raise Refused(message, code="nothing-is-loaded")
        _change_files(work, stored, [decisions.unload(stored.session)])
        _gather(work, stored)


class Join(_Change):
    """Make one session of two that are the same evening. Both ids and both names still work."""

    other: Annotated[str, Help(N_("The other session."), positional=True)]
    undo: Annotated[bool, Help(N_("They are not the same: part them, and do not ask again."))] = (
        False
    )

    def decide(self, stored: StoredSession, work: UnitOfWork) -> None:
        transaction = work.transaction
        ours, theirs = (
            dashed(StoredSession.find(transaction, e)) for e in (self.session, self.other)
        )
        if theirs not in stored.ids:
            self._decide_on(stored, StoredSession.load(transaction, theirs), work)
        elif ours == theirs and (self.undo or len(stored.ids) == 1):
            message = tr("Both are the same session. Give the id of the other one.")
            raise Refused(message, code="same-session")
        elif self.undo:
            same_session.part(work, stored, theirs)

    def _decide_on(self, stored: StoredSession, other: StoredSession, work: UnitOfWork) -> None:
        if self.undo:
            same_session.keep_apart(work, stored, other)
        elif can_be_joined(*(Outline.of_session(each.session) for each in (stored, other))):
            same_session.join(work, stored, other)
        else:
            message = tr(
                "These sessions cannot be joined: one is a match and the other is not, or their "
                "files number the pairs in different ways."
            )
            raise Refused(message, code="cannot-join")


class Post(_Change):
    """Start the time to appeal on all of a session's deals."""

    minutes: Minutes = law92.MINUTES
    at: When = None
    confirm: Confirm = False

    def decide(self, stored: StoredSession, work: UnitOfWork) -> None:
        decisions.require_open(stored.session)
        at = past_or_now(self.at)
        posting = ScoresPosted(at=at, minutes=self.minutes)
        if not self.confirm:
            ask_before_reopening(SessionOverview.read(work.transaction, stored).cases, posting)
        work.save(stored, [e.SessionPosted(at=at, minutes=self.minutes)])
        add_to_its_deals(work, stored, lambda _: [posting])


class Keyed(_Change):
    """Say that the penalties on the list to key are now in the scoring program."""

    undo: Annotated[bool, Help(N_("Take back the last time that this was said."))] = False

    def decide(self, stored: StoredSession, work: UnitOfWork) -> None:
        due = SessionOverview.read(work.transaction, stored).penalties_to_key
        totals = tuple(e.KeyedTotal(entry=n.entry, unit=n.unit, hundredths=n.due) for n in due)
        if self.undo and not stored.session.keyings:
            raise Refused(tr("No penalty has been said to be keyed."), code="nothing-keyed")
        if self.undo:
            work.save(stored, [e.KeyingTakenBack()])
        elif totals:
            work.save(stored, [e.PenaltiesKeyed(totals=totals)])


class Close(_Change):
    """Close a session, once every ruling is given, heard and in its standings."""

    undo: Annotated[bool, Help(N_("Open it again."))] = False

    def decide(self, stored: StoredSession, work: UnitOfWork) -> None:
        if self.undo:
            work.save(stored, [decisions.reopen(stored.session)])
        elif not stored.session.closed:
            # The deals are read under the lock, so that none changes before the session closes.
            overview = SessionOverview.read(work.transaction, stored)
            left = [task for task in overview.unfinished if task.todo is not Todo.JOIN]
            lines = [wording.task(each, overview.case(each.deal).assessment.deal) for each in left]
            lines += [*wording.disputes(stored.session), *map(str, overview.damaged)]
            lines += [joins.ask(stored.id, *each) for each in overview.with_calls_elsewhere]
            lines += session_report.about_calls(
                replace(overview, may_belong=overview.undecided_calls)
            )
            if lines:
                message = "\n".join([tr("The session cannot be closed yet."), *lines])
                raise Refused(message, code="session-unfinished")
            work.save(stored, [e.SessionClosed()])
