"""Bringing what a session knows into a deal, whenever a command adds to that deal."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from renonce.adapters.application.case import Case
from renonce.adapters.application.deciding import decided, refused
from renonce.adapters.application.repository import (
    DecideDeal,
    StoredDeal,
    StoredSession,
    UnitOfWork,
)
from renonce.adapters.store import lists
from renonce.adapters.store.database import Database
from renonce.domain.commands import DealCommand, FixRecord
from renonce.domain.deal.assessment import assess
from renonce.domain.deal.decider import Decision, replay
from renonce.domain.deal.fixes import contradiction
from renonce.domain.deal.state import Deal
from renonce.domain.events import Event, SessionChosen
from renonce.domain.refusal import Refusal, Why
from renonce.domain.session.deals import is_behind_the_deal, needs_the_session, updates_for


def with_session_facts(
    database: Database, decide: DecideDeal, told: Sequence[DealCommand], joining: str | None = None
) -> DecideDeal:
    """Wrap `decide` so that the deal first takes in what its session knows.

    The session is consulted before, since the lines may need its hands, and again after, in case of
    a fix.
    """

    def decide_in_session(deal: Deal) -> Decision:
        if not (stored := _to_ask(database, deal, told, joining)):
            return decide(deal)
        before = len(deal.history)
        if declined := sorted(deal.proceedings.not_of_sessions & stored.ids if joining else ()):
            chosen = [SessionChosen(session=each, belongs=True) for each in declined]
            deal = replay(decided(deal, chosen).deal.history)
        news = [] if deal.proceedings.voided else updates_for(stored.id, stored.session, deal, told)
        informed = decided(deal, news).deal
        is_a_fix = any(isinstance(each, FixRecord) for each in told)
        if not is_a_fix and contradiction(informed.history) and not contradiction(deal.history):
            informed = deal  # Its cards rest on what the files gave, so only a fix can overrule it.
        after = decide(informed).deal
        after = decided(after, updates_for(stored.id, stored.session, after)).deal
        return Decision(after.history[before:], after)

    return decide_in_session


def _to_ask(
    database: Database, deal: Deal, told: Sequence[DealCommand], joining: str | None
) -> StoredSession | None:
    own = deal.proceedings.session_facts.session if deal.proceedings.session_facts else None
    if joining:
        with database.reading() as transaction:
            stored = StoredSession.load(transaction, joining)
        if stored.session.closed and own not in stored.ids:
            raise refused(Refusal(Why.SESSION_IS_CLOSED))
        return stored
    if own and any(map(needs_the_session, told)):
        held = _held(database, own)
        return None if not held or is_behind_the_deal(held.session, deal, told) else held
    return None


def _held(database: Database, session: str) -> StoredSession | None:
    with database.reading() as transaction:
        return StoredSession.load_if_held(transaction, session)


def up_to_date(database: Database, case: Case) -> Case:
    stored = _held(database, case.session) if case.session and not case.as_of else None
    return updated_from(stored, case) if stored else case


def updated_from(stored: StoredSession, case: Case) -> Case:
    """Return the case with what its session has loaded since, as its next decision will find it."""
    deal, consulted = case.assessment.deal, case.assessment.deal.proceedings.session_facts
    has_missed_some = consulted and consulted.seen < stored.session.revision
    if case.error or not has_missed_some or is_behind_the_deal(stored.session, deal):
        return case
    news = updates_for(stored.id, stored.session, deal)
    return replace(case, assessment=assess(replay([*deal.history, *news]))) if news else case


def add_to_its_deals(
    work: UnitOfWork,
    stored: StoredSession,
    decide: Callable[[Deal], list[Event]],
    joining: Sequence[str] = (),
) -> None:
    """Add to each deal of the session, and to those of `joining` that have no session yet."""
    own = lists.of_a_session(work.transaction, stored.id)
    for stream in dict.fromkeys([*own, *joining]):
        stored_deal = StoredDeal.load(work.transaction, stream)
        deal = stored_deal.replay()
        is_elsewhere = stream not in own and deal.proceedings.session_facts
        if not deal.proceedings.voided and not is_elsewhere:
            work.save(stored_deal, decide(deal))
