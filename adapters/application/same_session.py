"""One evening is one session: finding the sessions that are the same, and joining or parting them.

What is plain is joined when a file is loaded or a parcel received. What is only likely is asked.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from itertools import combinations, product
from typing import NamedTuple

from renonce.adapters.application import repository, trust
from renonce.adapters.application.placing import SAME_DAY, logs_of_this_club
from renonce.adapters.application.repository import StoredSession, UnitOfWork
from renonce.adapters.application.session_facts import add_to_its_deals
from renonce.adapters.errors import Damaged, UnknownSession
from renonce.adapters.store import joins, titles
from renonce.adapters.store.database import Transaction, dashed
from renonce.adapters.store.history import History
from renonce.domain.session import decisions
from renonce.domain.session import events as e
from renonce.domain.session.deals import updates_for
from renonce.domain.session.likeness import Likeness, Outline, has_results, likeness
from renonce.domain.session.score_sheet import ScoreSheet
from renonce.projections.joins import JoinedLogs, links


class OtherSession(NamedTuple):
    """A session that is joined to the one being read, or that may be the same."""

    id: str
    name: str | None
    """Its name as an analyst sees it."""
    opened: datetime
    incidents: int

    @classmethod
    def read(cls, transaction: Transaction, histories: Sequence[History]) -> "OtherSession":
        ids = sorted(dashed(each.deal) for each in histories)
        name, _ = titles.of_a_session(transaction, ids[-1].replace("-", ""))
        opened = min(each.log[0].at for each in histories)
        return cls(ids[-1], name, opened, joins.number_of_deals(transaction, ids))


def joined_to(transaction: Transaction, stored: StoredSession) -> list[OtherSession]:
    others = sorted(stored.ids - {stored.id})
    return [OtherSession.read(transaction, [stored.by_id[id]]) for id in others]


def may_be_the_same(transaction: Transaction, stored: StoredSession) -> list[OtherSession]:
    """Return the sessions about which the director has yet to be asked."""
    ours, times = Outline.of_session(stored.session), [each.at for each in stored.log]
    since, until = min(times) - SAME_DAY, max(times) + SAME_DAY
    ids = [
        *joins.with_like_results(transaction, ours, stored.id),
        *joins.in_use(transaction, since, until, without_results=bool(ours.files)),
    ]
    return [
        OtherSession.read(transaction, other.histories)
        for other, alike in _compared(transaction, stored, ids)
        if alike is not Likeness.POSSIBLE or _ran_together(transaction, stored, other)
    ]


def has_its_like(transaction: Transaction, stored: StoredSession) -> bool:
    """Return whether another session's rows make it worth looking for one to join."""
    return bool(joins.with_like_results(transaction, Outline.of_session(stored.session), stored.id))


def plainly_the_same(
    transaction: Transaction, stored: StoredSession, vouched_for: Collection[str] = ()
) -> StoredSession | None:
    """Return a session to join without asking.

    It is never a stranger's, unless it is among `vouched_for`, whose file is being judged now.
    """
    ids = joins.with_like_results(transaction, Outline.of_session(stored.session), stored.id)
    for other, alike in _compared(transaction, stored, ids):
        is_plain = alike is Likeness.PLAIN and not _was_meant_as_another(stored, other)
        is_vouched_for = other.history.deal in vouched_for
        if is_plain and (is_vouched_for or not _is_a_strangers(transaction, other)):
            return other
    return None


def session_of_file(transaction: Transaction, sheet: ScoreSheet) -> StoredSession | None:
    """Return the session that a file is plainly of, such as the one that it corrects."""
    ours = Outline.of_file(sheet)
    for held in _loaded(transaction, joins.with_like_results(transaction, ours, but="")):
        is_plain = likeness(ours, Outline.of_session(held.session)) is Likeness.PLAIN
        if is_plain and not _is_a_strangers(transaction, held):
            return held
    return None


def _is_a_strangers(transaction: Transaction, stored: StoredSession) -> bool:
    return bool(trust.strangers_part(transaction, stored.log))


def _loaded(transaction: Transaction, ids: list[str]) -> Iterator[StoredSession]:
    """Yield the sessions that can be read. A damaged one must not hold up the others."""
    for id in dict.fromkeys(ids):
        with suppress(Damaged, UnknownSession):
            yield StoredSession.load(transaction, id)


def _compared(
    transaction: Transaction, stored: StoredSession, ids: list[str]
) -> Iterator[tuple[StoredSession, Likeness]]:
    """Yield those of these sessions that neither their files nor a person has told from ours."""
    ours = Outline.of_session(stored.session)
    for other in _loaded(transaction, [each for each in ids if each not in stored.ids]):
        is_parted = other.ids & stored.whole.parted_from() or stored.ids & other.whole.parted_from()
        alike = likeness(ours, Outline.of_session(other.session))
        if alike is not Likeness.DIFFERENT and not is_parted:
            yield other, alike


def _typed_name(stored: StoredSession) -> str | None:
    opening = stored.log[0].event
    return opening.name if isinstance(opening, e.SessionOpened) else None


def _was_meant_as_another(one: StoredSession, other: StoredSession) -> bool:
    """Return whether the two began as different evenings, whatever file one of them then got."""
    earlier, later = sorted((one, other), key=lambda each: each.log[0].at)
    is_of_one_log, opened = earlier.log[0].origin == later.log[0].origin, later.log[0].at
    is_apart = is_of_one_log or _was_over(earlier, opened)
    if _has_a_file_of_other_play(one) or _has_a_file_of_other_play(other):
        return is_apart or bool(earlier.session.posted and earlier.session.posted.at < opened)
    return is_apart and bool(_typed_name(later))


def _has_a_file_of_other_play(stored: StoredSession) -> bool:
    """Return whether results count in it that do not follow on from the first that it was given."""
    loaded = ((each.event for each in history.log) for history in stored.histories)
    first = {
        next((f.digest for f in events if isinstance(f, e.FileLoaded) and has_results(f)), None)
        for events in loaded
    }
    files = stored.session.files
    return any(f.gives_results and not f.corrects and f.digest not in first for f in files)


def _was_over(stored: StoredSession, when: datetime) -> bool:
    ended = (each.at for each in stored.log if isinstance(each.event, e.SessionClosed))
    is_closed = bool(stored.session.closed) and max(ended) < when
    return is_closed or max(each.at for each in stored.log) < when - SAME_DAY


def _ran_together(transaction: Transaction, one: StoredSession, other: StoredSession) -> bool:
    """Return whether both were running at once, and one was opened in this club.

    A federation holds many clubs' sessions of one night, and is not asked about those.
    """
    earlier, later = sorted((one, other), key=lambda each: each.log[0].at)
    if earlier.log[0].origin == later.log[0].origin:
        names = {_typed_name(earlier), _typed_name(later)} - {None}
        if len(names) > 1 or earlier.session.posted:
            return False
    if _was_over(earlier, later.log[0].at):
        return False
    origins = {each.origin for each in (*one.log, *other.log)}
    return not origins.isdisjoint(logs_of_this_club(transaction))


def join_the_same(
    work: UnitOfWork, stored: StoredSession, vouched_for: Collection[str] = ()
) -> list[str]:
    """Join to a session all that are plainly the same, and return their ids."""
    joined = []
    while other := plainly_the_same(work.transaction, stored, vouched_for):
        joined.append(other.id)
        join(work, stored, other)
    return joined


def join(work: UnitOfWork, stored: StoredSession, other: StoredSession) -> None:
    """Make two sessions one, which `stored` then is. It is open if either of them was."""
    were_closed = stored.session.closed and other.session.closed
    histories = stored.by_id | other.by_id
    pairs = [sorted(pair) for pair in product(sorted(stored.ids), sorted(other.ids))]
    for earlier, later in pairs:
        work.append(histories[earlier], [e.SessionJoined(other=later)])
    for earlier, later in pairs:
        whole = JoinedLogs({id: each.log for id, each in histories.items()})
        work.append(histories[later], [e.SessionJoined(other=earlier, seen=whole.unread_by(later))])
    _refresh(work, stored)
    if stored.session.closed and (not were_closed or stored.session.disputes):
        work.save(stored, [decisions.reopen(stored.session)])
    add_to_its_deals(work, stored, partial(updates_for, stored.id, stored.session))


def part(work: UnitOfWork, stored: StoredSession, id: str) -> None:
    """Take one of the joined sessions out of the whole. `stored` is then the rest."""
    histories, rest = stored.by_id, sorted(stored.ids - {id})
    leaving = stored.alone(id).session.revision
    for each in rest:
        is_last = each == rest[-1]
        staying = stored.session.revision - leaving
        work.append(histories[each], [e.SessionParted(other=id, gone=leaving * is_last)])
        work.append(histories[id], [e.SessionParted(other=each, gone=staying * is_last)])
    for pair in combinations(rest, 2):  # They may have been joined only through the one that left.
        for one, other in (pair, pair[::-1]):
            if not links(histories[one].log).get(other):
                work.append(histories[one], [e.SessionJoined(other=other)])
    stored.history = histories[rest[-1]]
    _refresh(work, stored)
    for side in (stored, StoredSession.load(work.transaction, id)):
        add_to_its_deals(work, side, partial(updates_for, side.id, side.session))


def keep_apart(work: UnitOfWork, stored: StoredSession, other: StoredSession) -> None:
    """Record that two sessions are not the same, so that nobody is asked again."""
    if other.ids.isdisjoint(stored.whole.parted_from()):
        work.save(stored, [e.SessionParted(other=other.id)])
        work.save(other, [e.SessionParted(other=stored.id)])


def _refresh(work: UnitOfWork, stored: StoredSession) -> None:
    stored.follow_joins(work.transaction)
    repository.refresh_rows(work.transaction, [stored])
