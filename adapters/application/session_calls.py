"""The director's word on whether a call belongs to a session."""

from functools import partial
from typing import Annotated

from renonce.adapters.application import repository
from renonce.adapters.application.commands import Command, DealName, SessionName
from renonce.adapters.application.context import Context
from renonce.adapters.application.deciding import decided, refused
from renonce.adapters.application.inputs import Help
from renonce.adapters.application.repository import StoredDeal, StoredSession, UnitOfWork
from renonce.adapters.application.rights import Right
from renonce.adapters.application.standings import SessionOverview, ShowSession
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr
from renonce.domain import events as e
from renonce.domain.commands import FixRecord, ProposedEdit
from renonce.domain.deal import fixes
from renonce.domain.deal.decider import replay
from renonce.domain.deal.state import Deal
from renonce.domain.refusal import Refusal, Why
from renonce.domain.rulings import EditAction
from renonce.domain.session.deals import updates_for


class AddToSession(Command):
    """Say that a call belongs to a session, or with `undo` that it does not."""

    right = Right.RULE
    session: SessionName
    deal: DealName
    undo: Annotated[bool, Help(N_("It is not of this session."))] = False

    def run(self, context: Context) -> SessionOverview:
        load = partial(StoredDeal.load, name=self.deal)
        repository.change(context.database, context.request(), load, self.decide)
        return ShowSession.of(session=self.session).run(context)

    def decide(self, call: StoredDeal, work: UnitOfWork) -> None:
        stored, deal = StoredSession.load(work.transaction, self.session), call.replay()
        own = call.case.session
        is_in_it = own in stored.ids
        if stored.session.closed and is_in_it == self.undo:
            raise refused(Refusal(Why.SESSION_IS_CLOSED))
        if own and is_in_it == self.undo:
            deal = taken_out(deal, own, StoredSession.load_if_held(work.transaction, own))
        declined = deal.proceedings.not_of_sessions.intersection(stored.ids)
        if self.undo:
            chosen = [] if declined else [e.SessionChosen(session=stored.id, belongs=False)]
        else:
            ids = sorted({stored.id, *declined})
            chosen = [e.SessionChosen(session=id, belongs=True) for id in ids]
            chosen = [] if is_in_it and chosen[0] in deal.record else chosen
        deal = replay(decided(deal, chosen).deal.history)
        if not self.undo:
            deal = decided(deal, updates_for(stored.id, stored.session, deal)).deal
        work.save(call, deal.history[len(call.history.log) :])


def taken_out(deal: Deal, id: str, stored: StoredSession | None) -> Deal:
    """Return the deal without its session's facts and posting.

    If its own cards or result rest on the session's contract, that contract becomes its own.
    """
    if stored and stored.session.closed:
        raise refused(Refusal(Why.SESSION_IS_CLOSED))
    posted, held = stored.session.posted if stored else None, deal.proceedings.posted
    has_its_posting = bool(posted and held and held.limit == (posted.at, posted.minutes))
    named = (each.session for each in deal.history if isinstance(each, e.SessionFactsCopied))
    left = [
        e.SessionChosen(session=each, belongs=False, drops_posting=has_its_posting)
        for each in dict.fromkeys([id, *named])
        if each not in deal.proceedings.not_of_sessions
    ]
    if fixes.contradiction([*deal.history, *left]) and not fixes.contradiction(deal.history):
        setting = deal.setting
        contract = e.ContractReached(contract=setting.contract, declarer=setting.declarer)
        edit = ProposedEdit(EditAction.INSERT, 2, [contract])
        deal = decided(deal, [FixRecord([edit], tr("The play rests on this contract."))]).deal
    return replay(decided(deal, left).deal.history)
