"""The wording of sessions that are joined, or that may be the same."""

from datetime import datetime

from renonce.adapters.wording import remedies
from renonce.adapters.wording.terms import count, short_id, term, tr
from renonce.domain.session import events as e


def event(happened: e.SessionJoined | e.SessionParted | e.JoinedSessionsRead) -> str:
    match happened:
        case e.SessionJoined(other=other):
            return tr("Session {session} is joined, as the same evening.", session=short_id(other))
        case e.SessionParted(other=other):
            return tr("Session {session} is not the same evening.", session=short_id(other))
    return tr("What another log added to a joined session is taken in.")


def other_session(id: str, name: str | None, opened: datetime, incidents: int) -> str:
    about = [
        tr("opened {time}", time=opened),
        count("{n} incident", "{n} incidents", incidents),
    ]
    title = f"{term(name)} ({short_id(id)})" if name else short_id(id)
    return ", ".join([title, *about])


def question(other: str) -> str:
    return tr("Another session may be this same evening: {session}.", session=other)


def ask(ours: str, id: str, name: str | None, opened: datetime, incidents: int) -> str:
    """Ask whether another session is the same as ours, and say how to answer."""
    remedy = remedies.JOIN_SESSIONS.fill(one=short_id(ours), other=short_id(id))
    return remedies.with_remedy(question(other_session(id, name, opened, incidents)), remedy)


def joined(other: str) -> str:
    return tr("This is one evening with session {session}.", session=other)
