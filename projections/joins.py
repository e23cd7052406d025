"""Reading sessions that were joined as one.

Each keeps its own stream of events. Their histories are read as the branches of one forked history,
so the rules for two logs that added to one session say what counts and what is in dispute.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from renonce.domain.forks import Ancestry
from renonce.domain.session import events as e
from renonce.domain.session.state import Session
from renonce.projections.trail import Recorded, session_of

Log = Sequence[Recorded]


def _parents(recorded: Recorded) -> tuple[int, ...]:
    return recorded.follows or ((recorded.version - 1,) if recorded.version > 1 else ())


def links(log: Log) -> dict[str, bool]:
    """Map each session that this one speaks of to whether it says that they are joined.

    If one log joined them while another parted them, they are parted.
    """
    said: dict[str, dict[int, bool]] = {}
    for each in log:
        if isinstance(event := each.event, e.SessionJoined | e.SessionParted):
            said.setdefault(event.other, {})[each.version] = isinstance(event, e.SessionJoined)
    if not said:
        return {}
    ancestry = Ancestry(list(map(_parents, log)))
    return {other: all(said[other][n] for n in ancestry.latest(said[other])) for other in said}


def joined_logs(id: str, log: Log, read: Callable[[str], Log]) -> dict[str, Log]:
    """Follow a session's joins. `read` returns an empty history for one that is not held.

    A join counts only if both sessions record it, so none can attach itself to another.
    """
    logs, waiting = {id: log}, [id]
    for ours in waiting:
        for other, is_joined in links(logs[ours]).items():
            if is_joined and other not in logs and links(theirs := read(other)).get(ours):
                logs[other] = theirs
                waiting.append(other)
    return logs


class JoinedLogs:
    """The histories of one session and of all that are joined to it. Most have none joined."""

    def __init__(self, logs: Mapping[str, Log]) -> None:
        self.logs = dict(sorted(logs.items()))
        self.id = max(logs)
        """The last opened gives its id to the whole, and takes what is added to it."""
        self.log = logs[self.id] if len(logs) == 1 else _as_one(self.logs)

    def replay(self) -> Session:
        session = session_of(self.log)
        session.ids = frozenset(self.logs)
        return session

    def parted_from(self) -> set[str]:
        """Return the sessions that someone has said are not this one."""
        said = (each for log in self.logs.values() for each in links(log).items())
        return {other for other, is_joined in said if not is_joined} - self.logs.keys()

    def locate(self, version: int) -> tuple[str, int]:
        """Return the session that stores an event of the whole, and the event's version there."""
        seal = self.log[version - 1].seal
        found = ((id, each) for id, log in self.logs.items() for each in log)
        return next((id, each.version) for id, each in found if each.seal == seal)

    def unread_by(self, id: str) -> tuple[str, ...]:
        """Return the seals of the others' latest events, if this session has yet to follow them."""
        if len(self.logs) == 1:
            return ()
        own = {each.seal for each in self.logs[id]}
        followed = {version for each in self.log for version in _parents(each)}
        latest = (each.seal for each in self.log if each.version not in followed)
        return tuple(seal.hex() for seal in latest if seal not in own)


def _as_one(logs: Mapping[str, Log]) -> list[Recorded]:
    """Interleave the histories, and number their events afresh."""
    held = {each.seal for log in logs.values() for each in log}
    before = {each.seal: held & set(_seen(each, log)) for log in logs.values() for each in log}
    left, versions, whole = [list(log) for log in logs.values()], dict[bytes, int](), []
    while left := [log for log in left if log]:
        # The clocks only order the history for reading. They never say which event counts.
        log = min(left, key=lambda e: (not before[e[0].seal] <= versions.keys(), e[0].envelope.at))
        recorded, version = log.pop(0), len(versions) + 1
        follows = sorted(versions[seal] for seal in before[recorded.seal] if seal in versions)
        # A second opening follows the first, since an empty `follows` means the previous event.
        if version > 1:
            recorded = replace(recorded, version=version, follows=tuple(follows) or (1,))
        whole.append(recorded)
        versions[recorded.seal] = version
    return whole


def _seen(recorded: Recorded, log: Log) -> Iterator[bytes]:
    """Yield the seals of the events just before this one, in its own session and in others."""
    yield from (log[version - 1].seal for version in _parents(recorded))
    if isinstance(recorded.event, e.SessionJoined | e.JoinedSessionsRead):
        yield from map(bytes.fromhex, recorded.event.seen)
