"""Which session a call belongs to, and which incident its table already has.

One rule places a new call that names no session, and the calls that are waiting when a session is
opened, loaded or received. What is plain is done. What is only likely is left for the director.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from enum import Enum, auto
from functools import cached_property

from renonce.adapters.application.case import Case
from renonce.adapters.application.repository import StoredDeal, StoredSession, UnitOfWork
from renonce.adapters.errors import Damaged
from renonce.adapters.store import call_lists, joins, journal, lists
from renonce.adapters.store.database import Transaction
from renonce.adapters.wording.notation import plain
from renonce.domain.deal.state import Deal
from renonce.domain.rulings import ScoresPosted
from renonce.domain.session import calls
from renonce.domain.session.calls import Fit
from renonce.domain.session.deals import updates_for
from renonce.domain.session.events import SessionClosed, SessionPosted
from renonce.domain.values import ERASED
from renonce.projections.dates import iso_date
from renonce.projections.trail import Recorded

SAME_DAY = timedelta(hours=12)
"""A call further than this from all work on a session has nothing to do with it."""
BETWEEN_SESSIONS = timedelta(hours=2)
"""A call this long before a session was opened, or after it was posted, may be of another."""


class Belonging(Enum):
    NO = auto()
    LIKELY = auto()
    PLAIN = auto()


class NearbySession:
    """A session, with the times at which it was worked on."""

    def __init__(self, transaction: Transaction, stored: StoredSession) -> None:
        self.transaction, self.stored, self.log = transaction, stored, stored.log

    @cached_property
    def _calls(self) -> list[datetime]:
        return call_lists.times_of_calls(self.transaction, sorted(self.stored.ids))

    @cached_property
    def times(self) -> list[datetime]:
        return [*(each.at for each in self.log), *self._calls]

    def is_near(self, called: datetime) -> bool:
        return any(abs(called - at) <= SAME_DAY for at in self.times)

    def belonging(self, deal: Deal, called: datetime) -> Belonging:
        """Return how sure it is that a call with no session is of this one."""
        session = self.stored.session
        is_declined = not deal.proceedings.not_of_sessions.isdisjoint(self.stored.ids)
        closings = [each.at for each in self.log if isinstance(each.event, SessionClosed)]
        is_too_late = session.closed and called > max(closings)
        if is_declined or is_too_late or not self.is_near(called):
            return Belonging.NO
        fit = min(calls.fit(self.stored.id, session, deal), self._fit_of_labels(deal, called))
        if fit is Fit.IMPOSSIBLE:
            return Belonging.NO
        is_sure = fit is Fit.CONFIRMED or (fit is Fit.POSSIBLE and self._was_running(called))
        return Belonging.PLAIN if is_sure and not session.closed else Belonging.LIKELY

    def _was_running(self, called: datetime) -> bool:
        """Its calls do not count here, or each afternoon call that it took would bring the next."""
        postings = [each.at for each in self.log if isinstance(each.event, SessionPosted)]
        is_over = bool(postings) and called > max(postings) + BETWEEN_SESSIONS
        return called >= min(each.at for each in self.log) - BETWEEN_SESSIONS and not is_over

    def _fit_of_labels(self, deal: Deal, called: datetime) -> Fit:
        """Compare the call's own date, event and club with the session's."""
        session, details = self.stored.session, deal.setting.details
        day = iso_date(details.get("date", ""))
        if day and not (session.date or "").startswith(day):
            today = [date.isoformat((called + each).date()) for each in (-SAME_DAY, SAME_DAY)]
            if not any(each.startswith(day) for each in today):
                return Fit.IMPOSSIBLE
            if session.date:
                return Fit.DOUBTFUL
        for ours, theirs in (
            (details.get("event"), session.name),
            (details.get("site"), session.club),
        ):
            is_comparable = ERASED not in (ours, theirs)
            if ours and theirs and is_comparable and plain(ours).split() != plain(theirs).split():
                return Fit.DOUBTFUL
        return Fit.CONFIRMED


def _is_a_strangers(transaction: Transaction, log: Sequence[Recorded]) -> bool:
    if not all(each.arrival for each in log):
        return False
    from renonce.adapters.application import trust  # It loads cryptography, which is slow.

    return bool(trust.strangers_part(transaction, log))


def logs_of_this_club(transaction: Transaction) -> set[str]:
    """Return this log, and those that hand over to it, unless it holds several clubs."""
    has_several = call_lists.holds_several_clubs(transaction)
    return {*journal.lineage(transaction), *(() if has_several else journal.senders(transaction))}


class Placer:
    """Places calls, and reads each day's sessions only once.

    What a stranger sent is never plain, except for the deals and sessions in `vouched_for`, whose
    file is being judged by what it changes.
    """

    def __init__(self, transaction: Transaction, vouched_for: Sequence[str] = ()) -> None:
        self.transaction, self.vouched_for = transaction, set(vouched_for)
        self._by_day: dict[datetime, list[NearbySession]] = {}

    def running(self, at: datetime) -> list[NearbySession]:
        """Return the open sessions that were worked on near that time."""
        day = at.astimezone(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
        if day not in self._by_day:
            since, until = day - SAME_DAY, day + timedelta(days=1) + SAME_DAY
            ids = call_lists.open_sessions(self.transaction, since, until)
            found = {each.stored.id: each for each in map(self._load, ids) if each}
            self._by_day[day] = list(found.values())
        return [each for each in self._by_day[day] if each.is_near(at)]

    def _load(self, id: str) -> NearbySession | None:
        with suppress(Damaged):
            stored = StoredSession.load(self.transaction, id)
            is_vouched_for = any(each.replace("-", "") in self.vouched_for for each in stored.ids)
            if is_vouched_for or not _is_a_strangers(self.transaction, stored.log):
                return NearbySession(self.transaction, stored)
        return None

    @cached_property
    def _here(self) -> set[str]:
        return set(journal.lineage(self.transaction))

    @cached_property
    def _of_this_club(self) -> set[str]:
        return logs_of_this_club(self.transaction)

    def _are_of_one_club(self, origin: str | None, session: NearbySession) -> bool:
        """Two clubs may play the same board at the same table at the same hour."""
        call = self._here if origin is None or origin in self._here else {origin}
        worked_on_it = {log for e in session.log if (log := e.origin or e.envelope.log)}
        return bool(call & worked_on_it) or any(
            one & self._here and other & self._of_this_club
            for one, other in ((call, worked_on_it), (worked_on_it, call))
        )

    def session_of(
        self, deal: Deal, called: datetime, origin: str | None = None
    ) -> StoredSession | None:
        """Return the one session that a call plainly belongs to. `origin` is the call's log."""
        if not is_a_waiting_call(deal):
            return None
        running = [each for each in self.running(called) if self._are_of_one_club(origin, each)]
        sure = [each for each in running if each.belonging(deal, called) is Belonging.PLAIN]
        return sure[0].stored if len(sure) == 1 else None

    def place(self, waiting: Sequence[str]) -> Iterator[tuple[StoredDeal, StoredSession]]:
        """Yield those of these calls that plainly belong to a session, each with its session."""
        for call in _loaded(self.transaction, waiting):
            log, is_vouched_for = call.history.log, call.history.deal in self.vouched_for
            stored = self.session_of(call.replay(), log[0].at, log[0].origin)
            if stored and (is_vouched_for or not _is_a_strangers(self.transaction, log)):
                yield call, stored


def is_a_waiting_call(deal: Deal) -> bool:
    """Return whether a deal was entered by hand, stands, and has no session."""
    opening, proceedings = deal.setting.opening, deal.proceedings
    is_imported = opening and opening.fingerprint
    is_aside = proceedings.voided or proceedings.diverged
    return not (is_imported or is_aside or proceedings.session_facts)


def _loaded(transaction: Transaction, ids: Sequence[str]) -> Iterator[StoredDeal]:
    """Yield the deals that can be read. A damaged one must not hold up the others."""
    for id in ids:
        with suppress(Damaged):
            call = StoredDeal.load(transaction, id)
            yield call


def waiting_near(transaction: Transaction, session: str) -> list[str]:
    """Return the incidents with no session that were entered around the time of this one."""
    ids = joins.together_with(transaction, session)
    times = call_lists.times_of_work(transaction, ids) + call_lists.times_of_calls(transaction, ids)
    if not times:
        return []
    return call_lists.without_a_session(transaction, min(times) - SAME_DAY, max(times) + SAME_DAY)


def take_calls(work: UnitOfWork, waiting: Sequence[str]) -> None:
    """Put each of these calls in the session that it plainly belongs to."""
    for call, stored in list(Placer(work.transaction).place(waiting)):
        put(work, call, stored)


def put(work: UnitOfWork, call: StoredDeal, stored: StoredSession) -> None:
    """Give a call its session's facts, and its posting."""
    work.save(call, updates_for(stored.id, stored.session, call.replay()))


def pass_on_posting(work: UnitOfWork, stored: StoredSession) -> Iterator[StoredDeal]:
    """Give a session's posting to its deals that missed it and have none of their own."""
    if not stored.session.posted:
        return
    latest = ScoresPosted(**dict(stored.session.posted), passed_on=True)
    posted = (each.event for each in stored.log if isinstance(each.event, SessionPosted))
    its_limits = {(each.at, each.minutes) for each in posted}
    for call in _loaded(work.transaction, lists.of_a_session(work.transaction, stored.id)):
        held = call.case.assessment.deal.proceedings
        limits = {each.event.limit for each in call.log if isinstance(each.event, ScoresPosted)}
        has_it = held.posted and held.posted.limit == latest.limit
        if not (has_it or held.voided) and limits <= its_limits:
            work.save(call, [latest])
            yield call


def may_belong(transaction: Transaction, stored: StoredSession) -> list[Case]:
    """Return the incidents with no session that may be of this one."""
    nearby = NearbySession(transaction, stored)
    return [
        call.case
        for call in _loaded(transaction, waiting_near(transaction, stored.id))
        if is_a_waiting_call(deal := call.case.assessment.deal)
        if nearby.belonging(deal, call.history.log[0].at) is not Belonging.NO
    ]


def earlier_incident(
    transaction: Transaction, deal: Deal, called: datetime, id: str | None = None
) -> StoredDeal | None:
    """Return the incident that this call's board and table already have.

    It is looked for in the call's session or, if it has none, among that day's calls with none.
    Of two calls that are both only begun, the older one is the incident.
    """
    where, copied = calls.location(deal), deal.proceedings.session_facts
    if not where.board or not (where.table or where.room or where.pairs):
        return None
    stored = StoredSession.load_if_held(transaction, copied.session) if copied else None
    if copied:
        ids = sorted(stored.ids) if stored else [copied.session]
        found = call_lists.of_a_board(transaction, ids, where.board)
    else:
        since, until = called - SAME_DAY, called + SAME_DAY
        found = call_lists.without_a_session(transaction, since, until, where.board)
    for each in _loaded(transaction, found):
        other = each.case.assessment
        is_earlier = not id or each.id < id or (each.id != id and bool(other.verdicts))
        if not is_earlier or other.deal.proceedings.diverged:
            continue
        session, theirs = stored.session if stored else None, calls.location(other.deal)
        is_of_its_event = copied or _is_of_the_same_event(deal, other.deal)
        if is_of_its_event and calls.are_of_one_table(session, where, theirs):
            return each
    return None


def _is_of_the_same_event(one: Deal, other: Deal) -> bool:
    ours, theirs = one.setting.details, other.setting.details
    labels = [
        name for name in ("event", "site", "date", "session") if name in ours and name in theirs
    ]
    return all(plain(ours[name]) == plain(theirs[name]) for name in labels)
