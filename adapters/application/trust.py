"""What a file from another log would change here, and how far it may."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from renonce.adapters.application.case import Case
from renonce.adapters.application.repository import StoredSession
from renonce.adapters.application.rights import Office, Person, Right, is_open_to_a_committee
from renonce.adapters.store import journal, lists, signing, streams
from renonce.adapters.store.database import Transaction
from renonce.adapters.store.merging import Merged
from renonce.adapters.wording import exchange, history, joins, reasoning, sessions
from renonce.adapters.wording.terms import short_id, tr
from renonce.domain import events as e
from renonce.domain import rulings as r
from renonce.projections.trail import Arrival, Recorded, forked


class Trust(IntEnum):
    STRANGER = 0
    """The file may only bring new cases."""
    COMMITTEE = 1
    """It may also do what a committee can do here."""
    DIRECTOR = 2
    """It may change anything."""


def of_person(person: Person) -> Trust:
    return Trust.DIRECTOR if person.may(Right.RULE) else Trust.COMMITTEE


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


def _needed_for(added: Iterable[Recorded], log: Sequence[Recorded]) -> Trust:
    """Return the trust that it takes to add these events to a deal or session that is held here."""
    is_a_committees = all(_is_a_committees(each, log) for each in added)
    return Trust.COMMITTEE if is_a_committees else Trust.DIRECTOR


def _is_a_committees(recorded: Recorded, log: Sequence[Recorded]) -> bool:
    """Another log can seal any event, so this also checks what the commands here would."""
    match event := recorded.event:
        case r.RecordFixed():
            return all(_concerns_the_cards(edit, log) for edit in event.edits)
        case r.AppealEnded():
            endings = [each.event for each in log if isinstance(each.event, r.AppealEnded)]
            decided = [n for each in endings for n in (each.appeal, each.cross_appeal)]
            return event.outcome is not r.AppealOutcome.WITHDRAWN and all(
                isinstance(log[n - 1].event, r.AppealLodged) and decided.count(n) == 1
                for n in filter(None, (event.appeal, event.cross_appeal))
            )
        case r.DivergenceSettled():
            fork = forked(log[: recorded.version - 1])
            return bool(fork and (fork.contested | fork.dropped).issuperset(event.dropped))
    return is_open_to_a_committee(event)


def _concerns_the_cards(edit: r.RecordEdit, log: Sequence[Recorded]) -> bool:
    target = log[edit.version - 1].event
    is_of_the_cards = target.is_play or isinstance(target, e.HandsDealt | e.AccountGiven)
    is_in_reach = edit.action is r.EditAction.INSERT or is_of_the_cards
    return is_in_reach and all(map(is_open_to_a_committee, edit.events))


_MOST_LISTED = 50


@dataclass
class Impact:
    needed: Trust = Trust.STRANGER
    """The least trust that allows every change."""
    disputes: list[str] = field(default_factory=list)
    """The scores, labels and postings on which the two logs disagree."""
    new: set[str] = field(default_factory=set)
    """The deals and sessions that the file has brought so far."""
    _listed: list[str] = field(default_factory=list)
    _unlisted: int = 0

    @property
    def changes(self) -> list[str]:
        """Return a line for each deal or session that changes."""
        more = [tr("Not shown: {n} more.", n=self._unlisted)] if self._unlisted else []
        return [*self._listed, *more]

    def add_session(self, transaction: Transaction, merged: Merged, stored: StoredSession) -> None:
        title = f"{short_id(stored.id)} · {sessions.name(stored.session)}"
        if not merged.is_new:
            told = list(sessions.history(each.event for each in merged.history.log))
            self._add(merged, title, [told[each.version - 1] for each in merged.added])
            self._add_disputes(stored)
        elif held := [each.deal for each in stored.histories if each.deal not in self.new]:
            self.add_join(merged.history.deal, stored, held)
        elif not self.new.issuperset(lists.of_a_session(transaction, stored.id)):
            self._add(merged, title, [tr("Deals that are here take its hands and scores.")])

    def add_join(self, id: str, stored: StoredSession, others: Sequence[str]) -> None:
        self.needed = Trust.DIRECTOR
        acts = [joins.joined(short_id(each)) for each in others]
        self._list(
            exchange.changes(f"{short_id(id)} · {sessions.name(stored.session)}", acts, 0, 0)
        )
        self._add_disputes(stored)

    def add_call(self, case: Case, stored: StoredSession) -> None:
        """Count a call that the file would put in a session, if either was here before."""
        self.needed = Trust.DIRECTOR
        title = f"{case.short_id} · {reasoning.title(case.assessment.deal)}"
        act = tr("It is put in {name}.", name=sessions.name(stored.session))
        self._list(exchange.changes(title, [act], 0, 0))

    def _add_disputes(self, stored: StoredSession) -> None:
        self.disputes += [e for e in sessions.disputes(stored.session) if e not in self.disputes]

    def add_deal(self, transaction: Transaction, merged: Merged, case: Case) -> None:
        deal = case.assessment.deal
        if not merged.is_new:
            # A long run of cards or statements must not push a decision off the list.
            added = sorted(
                merged.added, key=lambda e: (not e.is_a_decision, not e.event.can_compete)
            )
            acts = [history.event(each.event) for each in added]
            self.disputes += [
                tr("{label}: {value}", label=case.short_id, value=text)
                for _, text in exchange.disagreements(case.log)
            ]
        elif self._changes_its_session(transaction, case):
            rulings = map(
                history.event, [*deal.proceedings.rulings[-1:], *deal.proceedings.sanctions]
            )
            acts = [tr("It joins a session that is here."), *rulings]
        else:
            return
        self._add(merged, f"{case.short_id} · {reasoning.title(deal)}", acts)

    def _changes_its_session(self, transaction: Transaction, case: Case) -> bool:
        """A ruling or penalty changes the standings, and a closed session takes no new deal."""
        found = streams.with_id_ending(transaction, case.session or "", sessions=True)
        if self.new.issuperset(found):
            return False
        decided = case.assessment.deal.proceedings
        is_ruled = bool(decided.rulings) or any(each.amount for each in decided.sanctions)
        return is_ruled or bool(StoredSession.load(transaction, found[0]).session.closed)

    def _add(self, merged: Merged, title: str, acts: Sequence[str]) -> None:
        needed = _needed_for(merged.added, merged.history.log)
        self.needed = max(self.needed, Trust.DIRECTOR if merged.erased else needed)
        self._list(exchange.changes(title, acts, len(merged.erased), len(merged.filled)))

    def _list(self, change: str) -> None:
        if len(self._listed) == _MOST_LISTED:
            self._unlisted += 1
        else:
            self._listed.append(change)
