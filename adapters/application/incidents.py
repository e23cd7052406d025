"""One board at one table is one incident: opening a call, and joining two entered apart."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from itertools import pairwise
from typing import Annotated

from renonce.adapters.application import deciding, placing, repository, session_facts
from renonce.adapters.application.case import Case
from renonce.adapters.application.commands import DealChange
from renonce.adapters.application.context import Context
from renonce.adapters.application.deciding import decided, refused, unopened
from renonce.adapters.application.inputs import Help
from renonce.adapters.application.placing import Placer
from renonce.adapters.application.repository import (
    DecideDeal,
    StoredDeal,
    StoredSession,
    UnitOfWork,
)
from renonce.adapters.application.rights import Right
from renonce.adapters.errors import Damaged, Refused, UnknownDeal
from renonce.adapters.store.database import Database, Transaction
from renonce.adapters.wording import calls as wording
from renonce.adapters.wording import remedies
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr
from renonce.domain import events as e
from renonce.domain.clauses import RuleSet
from renonce.domain.commands import DealCommand, RestoreDeal
from renonce.domain.deal import joining
from renonce.domain.deal.decider import replay
from renonce.domain.deal.state import Deal
from renonce.domain.events import Event
from renonce.domain.refusal import Refusal
from renonce.domain.rulings import DealVoided
from renonce.domain.session import calls
from renonce.domain.session.deals import own_facts, updates_for

_SETTING = (e.BoardMarked, e.DetailsNoted, e.HandsDealt, e.ContractReached)


def plain_session(
    database: Database, laws: RuleSet | None, told: Sequence[DealCommand], at: datetime
) -> str | None:
    """Return the id of the session that a new call plainly belongs to, if there is one."""
    if not any(isinstance(each, e.DetailsNoted) for each in told):
        return None
    with database.reading() as transaction:
        if not (placer := Placer(transaction)).running(at):
            return None
        # Its cards may make no sense until a session gives them their contract.
        for facts in (told, [each for each in told if isinstance(each, _SETTING)]):
            with suppress(Refused):
                found = placer.session_of(decided(unopened(laws), facts).deal, at)
                return found.id if found else None
    return None


def open_call(
    context: Context,
    laws: RuleSet | None,
    decide: DecideDeal,
    told: Sequence[DealCommand],
    session: str | None,
    *,
    is_another: bool | None = None,
    will_ask: bool = False,
) -> Case:
    """Open a deal for a call, or add the call to the incident that its table already has.

    Without a session, the call is added only if `is_another` gives the director's word. One
    that `will_ask` for that word is kept apart until then.
    """
    database, request = context.database, context.request()
    found = None if session else plain_session(database, laws, told, request.at)
    in_session = session_facts.with_session_facts(database, decide, told, session or found)
    earlier: StoredDeal | None = None

    def store(stored: StoredDeal, work: UnitOfWork) -> None:
        nonlocal earlier
        call = in_session(unopened(laws))
        # It is looked for under the lock, since another director may be entering the same call.
        earlier = placing.earlier_incident(work.transaction, call.deal, request.at)
        if not earlier or (is_another is None and (will_ask or not (session or found))):
            repository.save_deal(work, stored, call)
        elif all(each.envelope.request != request.id for each in earlier.history.log):
            if laws not in (None, earlier.case.assessment.deal.laws):
                message = N_(
                    "This table already has an incident on this board, under another rule set."
                )
                raise Refused(tr(message), code="other-rule-set")
            _add_call(work, earlier, call.deal, is_another)

    load = partial(StoredDeal.load_or_new, request=request.id)
    opened = repository.change(database, request, load, store)
    if earlier and not opened.history.log:
        return replace(earlier.case, notices=[wording.added()])
    notices = [wording.placed(opened.id, found, opened.case.assessment.deal)] if found else []
    is_told = will_ask or any(isinstance(each, e.QuestionAnswered) for each in told)
    notices += [wording.called_before(opened.id, earlier.id)] if earlier and not is_told else []
    return replace(opened.case, notices=notices)


def _add_call(work: UnitOfWork, earlier: StoredDeal, call: Deal, is_another: bool | None) -> None:
    deal = _informed(work.transaction, earlier.replay(), call)
    gained = joining.gains(deal, call, is_another=is_another)
    for fact, refusal in gained.left_out:
        message = wording.contradicted(earlier.id, fact, refusal)
        code = deciding.code_of(refusal.why) if refusal else "other-play"
        raise Refused(message, code=code, remedy=remedies.FIX_THE_STORED.fill())
    after = _informed(work.transaction, gained.deal)
    work.save(earlier, after.history[len(earlier.history.log) :])


def _informed(transaction: Transaction, deal: Deal, other: Deal | None = None) -> Deal:
    """Return the deal with its session's facts, ready for those of another telling of it."""
    copied = deal.proceedings.session_facts or (other and other.proceedings.session_facts)
    if not copied or copied.session in deal.proceedings.not_of_sessions:
        return deal
    if not (stored := StoredSession.load_if_held(transaction, copied.session)):
        return deal if deal.proceedings.session_facts else replay([*deal.history, copied])
    told = [each for each in own_facts(other) if isinstance(each, _SETTING)] if other else []
    return decided(deal, updates_for(stored.id, stored.session, deal, told)).deal


def placed(context: Context, case: Case) -> Case:
    """Put a call in its session, if what was just added to it has made that plain."""
    deal = case.assessment.deal
    # Most commands play a card, which must stay quick and says nothing of where it was played.
    if isinstance(deal.history[-1], e.CardPlayed) and not case.state:
        return case
    if context.is_a_dry_run or not context.person.may(Right.RULE):
        return case
    if not (deal.setting.board and placing.is_a_waiting_call(deal)):
        return case
    with context.database.reading() as transaction:
        found = Placer(transaction).session_of(deal, case.log[0].at, case.origin)
    if not found:
        return case
    # The request's own id is already in the deal, and would be taken for a retry.
    request = replace(context, request_id=None).request()
    load = partial(StoredDeal.load, name=case.id or "")
    repository.change(
        context.database, request, load, lambda call, work: placing.take_calls(work, [call.id])
    )
    after = repository.load(context.database, case.id or "")
    if not after.session:
        return after
    notice = wording.placed(after.id or "", after.session, after.assessment.deal)
    return replace(after, notices=[notice])


class JoinDeals(DealChange):
    """Make two deals one incident. The first gains what only the other has, which is set aside."""

    other: Annotated[
        str,
        Help(
            N_("Its duplicate"), N_("The deal that repeats it."), metavar="OTHER", positional=True
        ),
    ]

    def run(self, context: Context) -> Case:
        return join(context, self.deal, self.other, version=self.version)


def join(
    context: Context,
    deal: str,
    other: str,
    *,
    version: int | None = None,
    is_another: bool | None = None,
) -> Case:
    def decide(kept: StoredDeal, work: UnitOfWork) -> None:
        duplicate = StoredDeal.load(work.transaction, other)
        ours, theirs = kept.replay(), duplicate.replay()
        if kept.id == duplicate.id or (theirs.proceedings.voided and kept.id != kept_as(theirs)):
            message = tr("A duplicate must be of another deal, and one that is not void.")
            raise Refused(message, code="not-a-duplicate")
        if calls.are_plainly_apart(calls.location(ours), calls.location(theirs)):
            message = tr("These deals name different boards, tables or pairs.")
            raise Refused(message, code="not-a-duplicate", remedy=remedies.FIX_THE_STORED.fill())
        try:
            work.save(kept, _joined(work.transaction, kept, duplicate, is_another))
        except Refusal as refusal:
            raise refused(refusal) from None
        if not theirs.proceedings.voided:
            reason = tr("It is one incident with the other deal.")
            work.save(duplicate, [DealVoided(reason=reason, duplicate_of=kept.id)])

    load = partial(StoredDeal.load, name=deal)
    return repository.change(context.database, context.request(version), load, decide).case


def _joined(
    transaction: Transaction, kept: StoredDeal, duplicate: StoredDeal, is_another: bool | None
) -> list[Event]:
    deal, other = kept.replay(), duplicate.replay()
    if not (deal.proceedings.session_facts or deal.proceedings.voided):
        deal = _informed(transaction, deal, other)
    gained = joining.join(deal, other, duplicate.id, is_another=is_another)
    after = _informed(transaction, replay([*deal.history, *gained]))
    return after.history[len(kept.history.log) :]


def kept_as(deal: Deal) -> str | None:
    """Return the id of the deal that this one was set aside as a duplicate of, if it was."""
    voided = deal.history[deal.proceedings.voided - 1] if deal.proceedings.voided else None
    return voided.duplicate_of if isinstance(voided, DealVoided) else None


def mend_joins(work: UnitOfWork, received: Sequence[str]) -> list[StoredDeal]:
    """Finish the joins that another log's events have crossed, and return the deals concerned.

    If two logs joined the same deals in opposite directions, both are void, and the oldest is
    brought back. Whatever was added to a duplicate meanwhile goes to the deal that was kept.
    """
    concerned = []
    for id in received:
        with suppress(Damaged, UnknownDeal, Refusal):
            chain = _chain_of_joins(work.transaction, id)
            if (back := kept_as(chain[-1].replay())) in (ids := [each.id for each in chain]):
                circle = chain[ids.index(back or "") :]
                oldest = min(circle, key=lambda each: each.id)
                work.save(oldest, decided(oldest.replay(), [RestoreDeal()]).events)
            for duplicate, kept in pairwise(chain):
                if not kept.replay().proceedings.voided:
                    work.save(kept, _joined(work.transaction, kept, duplicate, None))
            concerned += chain
    return concerned


def _chain_of_joins(transaction: Transaction, id: str) -> list[StoredDeal]:
    """Return a deal, the one that it was joined to, and so on until one comes a second time."""
    chain = [StoredDeal.load(transaction, id)]
    while (next_id := kept_as(chain[-1].replay())) and all(next_id != each.id for each in chain):
        kept = StoredDeal.load(transaction, next_id)
        if all(each.other != chain[-1].id for each in kept.replay().proceedings.joins):
            break
        chain.append(kept)
    return chain
