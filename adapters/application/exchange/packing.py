"""Choosing the cases for a parcel. A deal takes its session along, less other people's names."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from itertools import chain

from renonce.adapters.application.repository import StoredSession
from renonce.adapters.store import journal, lists, streams
from renonce.adapters.store.database import Transaction
from renonce.adapters.store.history import History
from renonce.domain.deal.decider import replay
from renonce.domain.events import SessionConsulted
from renonce.domain.session.consulting import line_of
from renonce.domain.session.events import FileLoaded
from renonce.domain.session.sheet import Entry
from renonce.projections.trail import session_of, standing


def chosen(
    transaction: Transaction, deals: Sequence[str], session: str | None, since: datetime | None
) -> Iterator[History]:
    """Yield the histories named, or else all of them.

    A void deal goes too, so that voiding travels.
    """
    if deals or session:
        ids = [streams.find(transaction, name) for name in deals]
        if session:
            stored = StoredSession.load(transaction, session)
            ids += [stored.history.deal, *lists.of_a_session(transaction, stored.id, void_too=True)]
        found: Iterable[streams.Stream | str] = dict.fromkeys(ids)
    else:
        found = chain(streams.every_session(transaction), streams.every_deal(transaction))
    histories = (streams.opened(transaction, each) for each in found)
    wanted = filter(_changed_since(transaction, since), histories) if since else histories
    return _with_their_sessions(transaction, wanted)


def _changed_since(transaction: Transaction, time: datetime) -> Callable[[History], bool]:
    """Return a test of whether a history was added to, erased or filled in since then."""
    texts = journal.texts_changed_since(transaction, time)

    def has_changed(history: History) -> bool:
        log = journal.with_arrivals(transaction, history)
        if any((each.arrival or each.envelope).at >= time for each in log):
            return True
        return not texts.isdisjoint(streams.digests_in(link.row for link in history.links))

    return has_changed


def _with_their_sessions(transaction: Transaction, wanted: Iterable[History]) -> Iterator[History]:
    """A session that only comes along goes last, once it is known whose names it needs."""
    sent, along = set[str](), defaultdict[str, list[str]](list)
    for history in wanted:
        yield history
        consulted = [e.event for e in history.log if isinstance(e.event, SessionConsulted)]
        if history.log[0].name == streams.SESSION:
            sent.add(history.deal)
        elif consulted and (session := consulted[-1].session.replace("-", "")) not in sent:
            along[session].append(history.deal)
    for session, deals in along.items():
        if session not in sent and streams.with_id_ending(transaction, session, sessions=True):
            yield _without_other_names(transaction, streams.opened(transaction, session), deals)


def _without_other_names(transaction: Transaction, history: History, deals: list[str]) -> History:
    """Leave out the names of the pairs and teams that are in none of these deals."""
    session, seated = session_of(history.log), set[str | None]()
    for deal in deals:
        if line := line_of(session, replay(standing(streams.read(transaction, deal)))):
            seated |= {line.ns, line.ew}
    files = [each.event for each in history.log if isinstance(each.event, FileLoaded)]
    entries = [entry for file in files for entry in file.entries]
    # The latest file says who sat there. An earlier one may have had the pairs wrong.
    ours = _names(entry for key, entry in session.entries.items() if key in seated)
    others = _names(entries) - ours
    history.texts = {d: text for d, text in history.texts.items() if text.value not in others}
    return history


def _names(entries: Iterable[Entry]) -> set[str | None]:
    return {name for entry in entries for name in (entry.team, *entry.players)}
