"""What every history that Renonce writes is like. A true seal shows none of this."""

from collections.abc import Iterator, Sequence

from renonce.adapters.store import codec, journal_events
from renonce.adapters.store.history import History
from renonce.adapters.store.seals import damage
from renonce.adapters.wording.language import N_
from renonce.domain.events import CardPlayed, DealOpened, Event
from renonce.domain.session import events as session_events
from renonce.projections.trail import Envelope, Recorded

_KINDS = frozenset(codec.EVENTS.values())
_OF_A_LOG = {each for each in _KINDS if each.__module__ == journal_events.__name__}
_OF_A_SESSION = {each for each in _KINDS if each.__module__ == session_events.__name__}
_OF_A_DEAL = _KINDS - _OF_A_LOG - _OF_A_SESSION - {DealOpened}
_AFTER = {
    DealOpened: _OF_A_DEAL,
    session_events.SessionOpened: _OF_A_SESSION - {session_events.SessionOpened},
}
_YEARS = range(1901, 3000)


def check(history: History) -> None:
    log = history.log
    later = _AFTER.get(type(log[0].event))
    for each in log:
        is_in_place = later and (each.version == 1 or type(each.event) in later)
        if not (is_in_place and _is_sound(each, log)):
            raise damage(history.deal, each.version, N_("it cannot be read"))


def _is_sound(recorded: Recorded, log: Sequence[Recorded]) -> bool:
    event, envelope = recorded.event, recorded.envelope
    is_stamped = recorded.version > 1 and envelope is log[recorded.version - 2].envelope
    if not is_stamped and not _is_a_stamp(envelope):
        return False
    if type(event) is CardPlayed:  # Nearly every event, and it holds nothing to check.
        return True
    if any(version >= recorded.version for version in event.acts_on()):
        return False
    return all(type(each) in _OF_A_DEAL and each.can_be_nested for each in _inside(event))


def _is_a_stamp(envelope: Envelope) -> bool:
    words = (envelope.request, envelope.office or "", envelope.log or "")
    is_worded = all(isinstance(each, str) and each.isprintable() for each in words)
    return is_worded and envelope.at.tzinfo is not None and envelope.at.year in _YEARS


def _inside(event: Event) -> Iterator[Event]:
    for each in event.nested_events():
        yield each
        yield from _inside(each)
