"""How far a file from another log may change what this log already holds."""

from collections.abc import Iterable, Sequence
from enum import IntEnum

from renonce.adapters.application.people.rights import May, Office, Person
from renonce.adapters.store import journal, signing
from renonce.adapters.store.database import Transaction
from renonce.domain import events as e
from renonce.domain import rulings as r
from renonce.domain.disputes import AccountAdopted, AccountGiven
from renonce.projections.trail import Arrival, Recorded, forked

_CARDS = (e.CardPlayed, e.HandsDealt)
_FINDINGS = (*_CARDS, e.StatementGiven, e.FactsFound, r.PollTaken, AccountAdopted)


class Trust(IntEnum):
    STRANGER = 0
    """The file may only bring new cases."""
    COMMITTEE = 1
    """It may also do what a committee can do here."""
    DIRECTOR = 2
    """It may change anything."""


def of_person(person: Person) -> Trust:
    return Trust.DIRECTOR if person.may(May.RULE) else Trust.COMMITTEE


def of_keys(transaction: Transaction) -> dict[str, Trust]:
    """Return the trust in each key.

    A key is trusted as far as whoever named it, so that nobody can promote their own.
    """
    found = {
        key: _of_offices(named_by) for key, named_by in journal.accepted_keys(transaction).items()
    }
    if own := signing.own_fingerprint():
        found[own] = Trust.DIRECTOR
    return found


def _of_offices(offices: Iterable[str | None]) -> Trust:
    return Trust.COMMITTEE if set(offices) == {Office.COMMITTEE} else Trust.DIRECTOR


def strangers_part(transaction: Transaction, log: Sequence[Recorded]) -> Arrival | None:
    """Return an arrival from a key that is not accepted, unless this log has since added to it."""
    arrivals = [each.arrival for each in log if each.arrival]
    if len(arrivals) < len(log):
        return None
    trusted = of_keys(transaction)
    return next((e for e in arrivals if trusted.get(e.key or "") is not Trust.DIRECTOR), None)


def needed_for(added: Iterable[Recorded], log: Sequence[Recorded]) -> Trust:
    """Return the trust that it takes to add these events to a deal or session that is held here."""
    is_a_committees = all(_is_open_to_a_committee(each, log) for each in added)
    return Trust.COMMITTEE if is_a_committees else Trust.DIRECTOR


def _is_open_to_a_committee(recorded: Recorded, log: Sequence[Recorded]) -> bool:
    """Another log can seal any event, so this also checks what the commands here would."""
    match event := recorded.event:
        case AccountGiven():
            return all(isinstance(each, e.CardPlayed) for each in event.events)
        case r.RecordFixed():
            return all(_concerns_the_cards(edit, log) for edit in event.edits)
        case r.AppealEnded():
            endings = [each.event for each in log if isinstance(each.event, r.AppealEnded)]
            decided = [n for each in endings for n in (each.appeal, each.cross_appeal)]
            return event.outcome is not r.Outcome.WITHDRAWN and all(
                isinstance(log[n - 1].event, r.AppealLodged) and decided.count(n) == 1
                for n in filter(None, (event.appeal, event.cross_appeal))
            )
        case r.DivergenceSettled():
            fork = forked(log[: recorded.version - 1])
            return bool(fork and (fork.contested | fork.dropped).issuperset(event.dropped))
    return isinstance(event, _FINDINGS)


def _concerns_the_cards(edit: r.Edit, log: Sequence[Recorded]) -> bool:
    target = log[edit.version - 1].event
    is_of_the_cards = target.is_play or isinstance(target, (*_CARDS, AccountGiven))
    is_in_reach = edit.action is r.Action.INSERT or is_of_the_cards
    return is_in_reach and all(isinstance(each, _CARDS) for each in edit.events)
