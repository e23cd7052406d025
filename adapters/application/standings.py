"""Reading a session: its incidents, its standings and its history."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, NamedTuple, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from renonce.adapters.application import placing, repository, same_session, trust
from renonce.adapters.application.case import Case
from renonce.adapters.application.commands import AFTER, LIMIT, Command, SessionName
from renonce.adapters.application.context import Context
from renonce.adapters.application.inputs import Help
from renonce.adapters.application.repository import StoredSession
from renonce.adapters.application.rights import Right
from renonce.adapters.application.same_session import OtherSession
from renonce.adapters.application.session_facts import updated_from
from renonce.adapters.application.summary import EventSummary, ShareSummary, event_summary, share
from renonce.adapters.errors import Damaged
from renonce.adapters.store import journal, lists, streams, titles
from renonce.adapters.store.database import Transaction, dashed
from renonce.adapters.wording import sessions, standings
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.masking import LEFT_OUT
from renonce.adapters.wording.terms import short_id, term
from renonce.domain.deal.decider import replay
from renonce.domain.deal.state import Deal
from renonce.domain.events import SessionChosen
from renonce.domain.laws import law92
from renonce.domain.rulings import ScoresPosted
from renonce.domain.session.calls import location
from renonce.domain.session.changes import LoadReport, last_load
from renonce.domain.session.events import FileLoaded
from renonce.domain.session.state import Session
from renonce.projections import agenda, keying_back, penalties, recap, rows
from renonce.projections.agenda import Incident, Task, Todo
from renonce.projections.penalties import InTheRanking, Penalty, PenaltyToKey
from renonce.projections.recap import RuledLine
from renonce.projections.standings import RankChange, Scoreboard, Standing, rank_changes
from renonce.projections.totals import Deductions, Uncertainty, Unsure
from renonce.projections.trail import Recorded, events_to_replay


@dataclass(frozen=True)
class SessionOverview:
    id: str
    session: Session
    log: Sequence[Recorded]
    cases: Sequence[Case]
    incidents: Sequence[Incident]
    damaged: Sequence[Damaged] = ()
    """These incidents cannot be read. They do not hide the rest."""
    is_from_elsewhere: bool = False
    """Another log opened it, so it may have rulings that were not sent with it."""
    shown: tuple[str | None, str | None] = (None, None)
    """These are its name and its club, as an analyst sees them."""
    is_a_strangers: bool = False
    """It came from a key that is not accepted, and nobody here has worked in it."""
    may_belong: Sequence[Case] = ()
    """These calls have no session, and the director must say whether they are of this one."""
    to_key_back: Sequence[RuledLine] = ()
    """These lines hold a ruling that no longer stands. A score that is not known has no shares."""
    ever_penalised: Sequence[Penalty] = ()
    """These penalties may have been keyed, whether or not they still stand."""
    older_penalties: Sequence[Penalty] = ()
    """These stand, and were given before the last ranking was loaded."""
    ranked_from: Session | None = None
    """The session without names has no files, so the standings come from this one."""
    had_the_files: bool = False
    """This is the outcome of a load that stored nothing, since its files counted already."""
    joined: Sequence[OtherSession] = ()
    may_be_the_same: Sequence[OtherSession] = ()

    @classmethod
    def read(cls, transaction: Transaction, stored: StoredSession) -> "SessionOverview":
        cases, damaged = [], []
        for stream in streams.fetch(transaction, lists.of_a_session(transaction, stored.id)):
            try:
                cases.append(repository.case_of(stream.id, streams.read(transaction, stream)))
            except Damaged as damage:
                damaged.append(damage)
        incidents = [
            agenda.incident(stored.session, case.id or "", case.assessment, case.state)
            for case in (updated_from(stored, each) for each in cases)
        ]
        log = stored.log
        is_from_elsewhere = {each.origin for each in log}.isdisjoint(journal.lineage(transaction))
        shown = titles.of_a_session(transaction, stored.history.deal)
        read = cls(
            stored.id, stored.session, log, cases, incidents, damaged, is_from_elsewhere, shown
        )
        deals = _void_ones_too(transaction, stored, incidents)
        ruled = {each.line for each in incidents if each.has_a_score_of_its_own}
        ever = list(penalties.ever_given(stored.session, deals))
        read = replace(
            read,
            to_key_back=keying_back.to_key_back(stored.session, deals, ruled),
            ever_penalised=ever,
            older_penalties=_given_before_the_ranking(read) if ever else (),
            joined=same_session.joined_to(transaction, stored),
            may_be_the_same=same_session.may_be_the_same(transaction, stored),
        )
        read = replace(read, may_belong=placing.may_belong(transaction, stored))
        if not trust.strangers_part(transaction, log):
            return read
        logs = {each.envelope.log for case in cases for each in case.log}
        return replace(read, is_a_strangers=logs.isdisjoint(journal.lineage(transaction)))

    @property
    def short_id(self) -> str:
        return short_id(self.id)

    @cached_property
    def ruled(self) -> list[RuledLine]:
        """Return the scores that the standings use in place of the keyed ones."""
        return [*agenda.in_force(self.incidents), *(each for each in self.to_key_back if each.ns)]

    @property
    def to_key(self) -> list[RuledLine]:
        return [*recap.to_key(agenda.in_force(self.incidents)), *self.to_key_back]

    @cached_property
    def penalties(self) -> list[Penalty]:
        return penalties.in_force(self.session, {e.deal: e.assessment.deal for e in self.incidents})

    @cached_property
    def deducted(self) -> Deductions:
        return penalties.deductions(self.session, self.penalties)

    @cached_property
    def penalties_to_key(self) -> list[PenaltyToKey]:
        keyed = penalties.keyed(self.session, self.filed_penalties)
        return penalties.to_key(self.deducted, keyed, [*self.ever_penalised, *self.penalties])

    @cached_property
    def scoreboard(self) -> Scoreboard:
        session = self.ranked_from or self.session
        fines = penalties.on_the_boards(session, [*self.penalties, *self.ever_penalised])
        return Scoreboard(session, fines=fines)

    @cached_property
    def filed_penalties(self) -> InTheRanking:
        if not self.ever_penalised:
            return InTheRanking()
        return penalties.in_the_ranking(self.scoreboard, self.ever_penalised)

    @cached_property
    def in_the_totals(self) -> Deductions:
        """Return the penalties that the club's own figures already have."""
        older = penalties.deductions(self.session, self.older_penalties)
        return penalties.in_the_totals(self.session, self.filed_penalties, older)

    def standings(self, ruled: Sequence[RuledLine] | None = None) -> list[Standing]:
        """Rank the entries with the penalties deducted, by the rulings in force or by others."""
        ruled = self.ruled if ruled is None else ruled
        rows = self.scoreboard.standings(ruled, self.deducted, self.in_the_totals)
        if self.scoreboard.is_only_a_ranking:
            is_ruled = self.penalties or any(e.has_a_score_of_its_own for e in self.incidents)
            doubts = frozenset([Uncertainty(Unsure.NOT_RESCORED)] if is_ruled else ())
            return [replace(each, doubts=doubts) for each in rows]
        if not (self.older_penalties and self.scoreboard.filed.placings):
            return rows
        unsure = self.filed_penalties.unknown & {each.entry for each in self.older_penalties}
        unsure -= {entry for entry, _ in self.in_the_totals}
        doubt = {Uncertainty(Unsure.PENALTY)}
        return [replace(e, doubts=e.doubts | doubt) if e.entry in unsure else e for e in rows]

    def before_rulings(self) -> list[Standing]:
        """Rank the entries as the scoring program has them."""
        keyed = self.in_the_totals if self.scoreboard.filed.placings else Deductions()
        return self.scoreboard.standings((), keyed, keyed)

    @cached_property
    def tasks(self) -> list[Task]:
        deals = [each.deal for each in self.to_key_back]
        deals += [each.penalty.deal for each in self.penalties_to_key if each.penalty]
        to_key = (Task(Todo.KEY, each) for each in deals)
        return list(dict.fromkeys([*agenda.tasks(self.incidents), *to_key]))

    @cached_property
    def last_load(self) -> LoadReport | None:
        return last_load(self.session)

    @property
    def with_calls_elsewhere(self) -> list[OtherSession]:
        """Return the sessions whose incidents are missing here, if they are the same evening."""
        return [each for each in self.may_be_the_same if each.incidents]

    @property
    def may_close(self) -> bool:
        is_asking = self.undecided_calls or self.with_calls_elsewhere
        return not (self.unfinished or is_asking or self.damaged or self.session.disputes)

    @property
    def undecided_calls(self) -> list[Case]:
        """Return the calls that keep it open: those that name their board and table."""
        found = ((each, location(each.assessment.deal)) for each in self.may_belong)
        return [
            case
            for case, where in found
            if where.board and (where.table or where.room or where.pairs)
        ]

    @property
    def has_standings(self) -> bool:
        return any(line.ns or line.ew or line.room for line in self.session.results())

    @property
    def unfinished(self) -> list[Task]:
        """Return the tasks that keep it open. With no standings, no ruling is outside them."""
        excused = () if self.has_standings else (agenda.Todo.PLACE, agenda.Todo.SCORE)
        return [each for each in self.tasks if each.keeps_it_open and each.todo not in excused]

    @cached_property
    def same_table(self) -> list[list[str]]:
        """Return the deals that are to be joined, with the one to keep first in each list."""
        return [[each.deal for each in table] for table in agenda.same_table(self.incidents)]

    @property
    def early_calls(self) -> list[Case]:
        """Return the calls that it took although they were made before it was opened."""
        opened = min((each.at for each in self.log), default=None)
        return [
            case
            for case in self.cases
            if opened and case.log[0].at < opened and not case.source
            if not any(isinstance(each.event, SessionChosen) for each in case.log)
        ]

    def case(self, id: str) -> Case:
        return next(each for each in self.cases if each.id == id)

    def entry(self, key: str | None) -> str | None:
        """Return a pair's number, or a team's name."""
        found = self.session.entries.get(key or "")
        return str(found.name) if found and found.name else key

    def without_names(self, cases: Sequence[Case]) -> "SessionOverview":
        """Return the overview for an analyst, given its cases as he may see them."""
        name, club = self.shown
        nameless = {"team": None, "players": ()}
        entries = {
            key: each.model_copy(update=nameless) for key, each in self.session.entries.items()
        }
        session = replace(self.session, name=name, club=club, entries=entries, history=[], files=[])
        session.loads, session.given = {}, {}
        session.disputes = [each.with_files_called(LEFT_OUT) for each in session.disputes]
        incidents = [
            replace(incident, assessment=case.assessment)
            for incident, case in zip(self.incidents, cases, strict=True)
        ]
        nameless_one = replace(self, session=session, log=(), cases=cases, incidents=incidents)
        return replace(nameless_one, ranked_from=self.ranked_from or self.session)


def _given_before_the_ranking(overview: SessionOverview) -> list[Penalty]:
    loads = ((each.at, each.event) for each in overview.log if isinstance(each.event, FileLoaded))
    times = [at for at, file in loads if file.published and file.published.ranking]
    earlier = [
        given
        for case in overview.cases
        for each in case.log
        if times and each.at <= times[-1]
        for given in (each.event, *each.event.nested_events())
    ]
    return [each for each in overview.penalties if each.given in earlier]


def _void_ones_too(
    transaction: Transaction, stored: StoredSession, incidents: Sequence[Incident]
) -> dict[str, Deal]:
    deals = {each.deal: each.assessment.deal for each in incidents}
    every = lists.of_a_session(transaction, stored.id, void_too=True)
    for stream in streams.fetch(transaction, [each for each in every if dashed(each) not in deals]):
        with suppress(Damaged):  # `verify` reports it, and a void deal must not hide the rest.
            deal = replay(events_to_replay(streams.read(transaction, stream)))
            if deal.proceedings.voided:
                deals[dashed(stream.id)] = deal
    return deals


def _seen_from(context: Context, overview: SessionOverview) -> SessionOverview:
    if context.person.may(Right.READ_NAMES):
        return overview
    asked = [context.load(each.id or "") for each in overview.may_belong]
    overview = replace(overview, may_belong=asked)
    return overview.without_names([context.load(each.id or "") for each in overview.cases])


class AboutSession(Command):
    right = Right.READ
    session: SessionName

    def overview(self, context: Context) -> SessionOverview:
        with context.database.reading() as transaction:
            overview = SessionOverview.read(
                transaction, StoredSession.load(transaction, self.session)
            )
        return _seen_from(context, overview)


class ShowSession(AboutSession):
    """Show a session's incidents, and what is left to do."""

    def run(self, context: Context) -> SessionOverview:
        return self.overview(context)


class Sessions(NamedTuple):
    rows: list[SessionOverview]
    next: str | None
    """Give this as `after` to get the next page. It is `None` on the last."""


class ListSessions(Command):
    """List the sessions, the last opened first."""

    right = Right.READ
    limit: Annotated[int, Field(ge=1, le=1000), LIMIT] = 20
    after: Annotated[str | None, Field(pattern=r"^[0-9a-f-]{36}$"), AFTER] = None

    def run(self, context: Context) -> Sessions:
        with context.database.reading() as transaction:
            ids = [row.id for row in lists.sessions(transaction)]
            ids = [each for each in ids if not self.after or each < self.after]
            page = ids[: self.limit]
            found = [
                SessionOverview.read(transaction, StoredSession.load(transaction, each))
                for each in page
            ]
        following = page[-1] if len(ids) > self.limit else None
        return Sessions([_seen_from(context, each) for each in found], following)


class Ranking(NamedTuple):
    """The standings, and what the rulings have to do with them."""

    overview: SessionOverview
    rows: list[Standing]

    def moved(self) -> list[RankChange]:
        return rank_changes(self.overview.before_rulings(), self.rows)

    def awaited(self) -> list[RankChange]:
        """Return who would move if the transfers stood in the incidents not yet ruled on."""
        overview = self.overview
        if not (unruled := agenda.provisional_scores(self.overview.incidents)):
            return []
        return rank_changes(overview.standings(), overview.standings([*overview.ruled, *unruled]))

    def at_stake(self) -> dict[str, list[str]]:
        """Map each deal that may yet be appealed to the entries whose place that could change."""
        overview = self.overview
        penalties = overview.deducted, overview.in_the_totals
        return overview.scoreboard.places_at_stake(overview.ruled, *penalties)


class Standings(AboutSession):
    """Rank the entries, with the ruling in force in place of each keyed line."""

    before_rulings: Annotated[bool, Help(N_("From the keyed results alone."))] = False

    def run(self, context: Context) -> Ranking:
        overview = self.overview(context)
        rows = overview.before_rulings() if self.before_rulings else overview.standings()
        return Ranking(overview, rows)


class SessionHistory(AboutSession):
    """List who loaded what and when, with each figure that a later file replaced."""

    right = Right.READ_NAMES

    def run(self, context: Context) -> list[EventSummary]:
        log = self.overview(context).log
        return list(map(event_summary, log, sessions.history(each.event for each in log)))


class KeyedSummary(TypedDict):
    tricks: int | None
    score_ns: int | None


class RuledSummary(TypedDict):
    ns: list[ShareSummary]
    ew: list[ShareSummary]


class PenaltyToKeySummary(TypedDict):
    entry: str
    unit: str
    due: float
    keyed: float


class ToKeySummary(TypedDict):
    deal: str | None
    board: int | None
    pair_ns: str | None
    pair_ew: str | None
    keyed: KeyedSummary
    ruling: RuledSummary
    penalty: NotRequired[PenaltyToKeySummary]


class TaskSummary(TypedDict):
    deal: str
    todo: str


class LoadSummary(TypedDict):
    files: list[str]
    taken_back: bool
    added: int
    changed: int
    removed: int
    lacks: int
    text: list[str]


class SessionSummary(TypedDict):
    id: str
    name: str | None
    date: str | None
    club: str | None
    scoring: str
    boards: int
    results: int
    entries: int
    incidents: list[str]
    appeal_deadline: str | None
    closed: bool
    to_do: list[TaskSummary]
    to_key: list[ToKeySummary]
    disputes: list[str]
    may_belong: list[str]
    same_table: list[list[str]]
    last_load: LoadSummary | None
    joined: list[str]
    may_be_the_same: list[str]


class StandingSummary(TypedDict):
    entry: str
    rank: int
    boards: int
    percent: float | None
    imps: float | None
    victory_points: float | None
    field: str | None
    estimated: bool
    why_estimated: list[str]


def session_summary(overview: SessionOverview) -> SessionSummary:
    session, row = overview.session, rows.session_row(overview.id, overview.session, overview.log)
    deadline = law92.deadline(ScoresPosted(**dict(session.posted)) if session.posted else None)
    return {
        "id": overview.id,
        "name": session.name,
        "date": session.date,
        "club": session.club,
        "scoring": row.scoring,
        "boards": row.boards,
        "results": row.results,
        "entries": row.entries,
        "incidents": [each.deal for each in overview.incidents],
        "appeal_deadline": deadline.isoformat() if deadline else None,
        "closed": bool(session.closed),
        "to_do": [{"deal": each.deal, "todo": str(each.todo)} for each in overview.tasks],
        "to_key": [
            *(_to_key(overview, each) for each in overview.to_key),
            *(_penalty_to_key(overview, each) for each in overview.penalties_to_key),
        ],
        "disputes": sessions.disputes(session),
        "may_belong": [each.id or "" for each in overview.may_belong],
        "same_table": overview.same_table,
        "joined": [each.id for each in overview.joined],
        "may_be_the_same": [each.id for each in overview.may_be_the_same],
        "last_load": _load_summary(session, overview.last_load) if overview.last_load else None,
    }


def _load_summary(session: Session, report: LoadReport) -> LoadSummary:
    return {
        "files": [term(each.file) for each in report.files],
        "taken_back": report.is_taken_back,
        "added": len(report.changes.added),
        "changed": len(report.changes.changed),
        "removed": len(report.changes.removed),
        "lacks": report.lacks,
        "text": sessions.load_report(session, report),
    }


def _to_key(overview: SessionOverview, ruled: RuledLine) -> ToKeySummary:
    line = ruled.line
    return {
        "deal": ruled.deal,
        "board": line.board,
        "pair_ns": overview.entry(line.ns),
        "pair_ew": overview.entry(line.ew),
        "keyed": {"tricks": line.tricks, "score_ns": line.score_ns},
        "ruling": {"ns": list(map(share, ruled.ns)), "ew": list(map(share, ruled.ew))},
    }


def _penalty_to_key(overview: SessionOverview, due: PenaltyToKey) -> ToKeySummary:
    """A penalty changes no line, so its `ruling` has no shares."""
    line = due.penalty.line if due.penalty else None
    return {
        "deal": due.penalty.deal if due.penalty else None,
        "board": line.board if line else None,
        "pair_ns": overview.entry(line.ns) if line else None,
        "pair_ew": overview.entry(line.ew) if line else None,
        "keyed": {
            "tricks": line.tricks if line else None,
            "score_ns": line.score_ns if line else None,
        },
        "ruling": {"ns": [], "ew": []},
        "penalty": {
            "entry": overview.entry(due.entry) or due.entry,
            "unit": str(due.unit),
            "due": due.due / 100,
            "keyed": due.keyed / 100,
        },
    }


def standings_summary(ranking: Ranking) -> list[StandingSummary]:
    return [
        {
            "entry": ranking.overview.entry(row.entry) or row.entry,
            "rank": row.rank,
            "boards": row.boards,
            "percent": row.percent,
            "imps": row.imps,
            "victory_points": row.victory_points if row.points is None else row.points,
            "field": row.field,
            "estimated": bool(row.doubts),
            "why_estimated": list(map(standings.reason, standings.in_order(row.doubts))),
        }
        for row in ranking.rows
    ]
