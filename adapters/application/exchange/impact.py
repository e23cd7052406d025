"""What a file from another log does to the deals and sessions that this log already holds."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from renonce.adapters.application.case import Case
from renonce.adapters.application.exchange import trust
from renonce.adapters.application.exchange.trust import Trust
from renonce.adapters.application.repository import StoredSession
from renonce.adapters.store import lists, streams
from renonce.adapters.store.database import SHORT_ID, Transaction
from renonce.adapters.store.merging import Merged
from renonce.adapters.wording import evening, exchange, history, reasoning
from renonce.adapters.wording.terms import tr
from renonce.domain.deal.rivalry import is_harmless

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
        title = f"{stored.id[-SHORT_ID:]} · {evening.name(stored.session)}"
        if not merged.is_new:
            told = list(evening.history(each.event for each in merged.history.log))
            self._add(merged, title, [told[each.version - 1] for each in merged.added])
            self.disputes += evening.disputes(stored.session)
        elif not self.new.issuperset(lists.of_a_session(transaction, stored.id)):
            self._add(merged, title, [tr("Deals that are here take its hands and scores.")])

    def add_deal(self, transaction: Transaction, merged: Merged, case: Case) -> None:
        deal = case.assessment.deal
        if not merged.is_new:
            # A long run of cards or statements must not push a decision off the list.
            added = sorted(merged.added, key=lambda e: (not e.is_a_decision, is_harmless(e.event)))
            acts = [history.event(each.event) for each in added]
            self.disputes += [
                tr("{label}: {value}", label=case.short_id, value=text)
                for _, text in exchange.disagreements(case.log)
            ]
        elif self._changes_its_session(transaction, case):
            rulings = map(history.event, deal.proceedings.rulings[-1:])
            acts = [tr("It joins a session that is here."), *rulings]
        else:
            return
        self._add(merged, f"{case.short_id} · {reasoning.title(deal)}", acts)

    def _changes_its_session(self, transaction: Transaction, case: Case) -> bool:
        """A ruling changes the standings, and a closed session takes no new deal at all."""
        found = streams.with_id_ending(transaction, case.session or "", sessions=True)
        if self.new.issuperset(found):
            return False
        is_ruled = bool(case.assessment.deal.proceedings.rulings)
        return is_ruled or bool(StoredSession.load(transaction, found[0]).session.closed)

    def _add(self, merged: Merged, title: str, acts: Sequence[str]) -> None:
        needed = trust.needed_for(merged.added, merged.history.log)
        self.needed = max(self.needed, Trust.DIRECTOR if merged.erased else needed)
        if len(self._listed) == _MOST_LISTED:
            self._unlisted += 1
        else:
            erased, filled = len(merged.erased), len(merged.filled)
            self._listed.append(exchange.changes(title, acts, erased, filled))
