"""Bringing what a session knows into a deal, whenever a command adds to that deal."""

from collections.abc import Sequence
from dataclasses import replace

from renonce.adapters.application.case import Case
from renonce.adapters.application.deals.deciding import decided, refused
from renonce.adapters.application.repository import Decide, StoredSession
from renonce.adapters.store.database import Database
from renonce.domain.commands import Command, FixRecord
from renonce.domain.deal.assessment import assess
from renonce.domain.deal.decider import Decision, replay
from renonce.domain.deal.fixes import contradiction
from renonce.domain.deal.state import Deal
from renonce.domain.refusal import Refusal, Why
from renonce.domain.session.consulting import calls_for_the_session, consult, knows_less_now


def around(
    database: Database, decide: Decide, told: Sequence[Command], joining: str | None = None
) -> Decide:
    """Wrap `decide` so that the deal first takes in what its session knows.

    The session is consulted before, since the lines may need its hands, and again after, in case of
    a fix.
    """

    def decide_in_session(deal: Deal) -> Decision:
        if not (stored := _to_ask(database, deal, told, joining)):
            return decide(deal)
        news = [] if deal.proceedings.voided else consult(stored.id, stored.session, deal, told)
        informed = decided(deal, news).deal
        is_a_fix = any(isinstance(each, FixRecord) for each in told)
        if not is_a_fix and contradiction(informed.history) and not contradiction(deal.history):
            informed = deal  # Its cards rest on what the files gave, so only a fix can overrule it.
        after = decide(informed).deal
        after = decided(after, consult(stored.id, stored.session, after)).deal
        return Decision(after.history[len(deal.history) :], after)

    return decide_in_session


def _to_ask(
    database: Database, deal: Deal, told: Sequence[Command], joining: str | None
) -> StoredSession | None:
    own = deal.proceedings.consulted.session if deal.proceedings.consulted else None
    if joining:
        with database.reading() as transaction:
            stored = StoredSession.load(transaction, joining)
        if stored.session.closed and stored.id != own:
            raise refused(Refusal(Why.SESSION_IS_CLOSED))
        return stored
    if own and any(map(calls_for_the_session, told)):
        held = _held(database, own)
        return None if not held or knows_less_now(held.session, deal, told) else held
    return None


def _held(database: Database, session: str) -> StoredSession | None:
    with database.reading() as transaction:
        return StoredSession.load_if_held(transaction, session)


def up_to_date(database: Database, case: Case) -> Case:
    stored = _held(database, case.session) if case.session and not case.as_of else None
    return with_the_news(stored, case) if stored else case


def with_the_news(stored: StoredSession, case: Case) -> Case:
    """Return the case with what its session has loaded since, as its next decision will find it."""
    deal, consulted = case.assessment.deal, case.assessment.deal.proceedings.consulted
    has_missed_some = consulted and consulted.seen < len(stored.session.history)
    if case.error or not has_missed_some or knows_less_now(stored.session, deal):
        return case
    news = consult(stored.id, stored.session, deal)
    return replace(case, assessment=assess(replay([*deal.history, *news]))) if news else case
