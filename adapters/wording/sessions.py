"""A session in words: what it says of a deal, and what is left to do."""

from collections.abc import Iterator

from renonce.adapters.wording import reasoning, refusals, remedies
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import labelled, tr
from renonce.domain.deal.assessment import Assessment
from renonce.domain.deal.state import Deal
from renonce.domain.events import ContractReached, Placing
from renonce.domain.session.consulting import objection
from renonce.projections.notes import Kind
from renonce.projections.session.agenda import Task, Todo

TASKS = {
    Todo.RULE: N_("not yet ruled on"),
    Todo.REVIEW_EQUITY: N_("equity is still to be reviewed"),
    Todo.RULE_AGAIN: N_("the facts have changed since the ruling"),
    Todo.HEAR_APPEAL: N_("an appeal is waiting to be heard"),
    Todo.SETTLE: N_("it has competing versions to choose between"),
    Todo.PLACE: N_("its ruling is not in the standings, since no line is known to be its own"),
    Todo.SCORE: N_("its ruling is not in the standings: give the contract, then amend the ruling"),
    Todo.VOID_ONE: N_(
        "another incident is of the same table: put every revoke in one, and void the other"
    ),
    Todo.KEY: N_("key the ruling into the scoring program"),
}
_UNPLACED = {
    Placing.UNTOLD: N_(
        "The board, and the table, pair or room, to find this deal in its session's files."
    ),
    Placing.UNMATCHED: N_(
        "Which line of the session's files this is: no single one fits this board with that table, "
        "pair or room. Check what was typed."
    ),
}


def notes(assessment: Assessment) -> Iterator[tuple[Kind, str]]:
    deal = assessment.deal
    if not (consulted := deal.proceedings.consulted):
        return
    if consulted.placing in _UNPLACED:
        remedy = remedies.GIVE_PAIR.fill() if consulted.placing is Placing.UNMATCHED else None
        yield Kind.MISSING, remedies.with_remedy(tr(_UNPLACED[consulted.placing]), remedy)
    if consulted.placing is Placing.BY_NORTH_SOUTH:
        message = N_("The files number no tables: North-South's number is taken as their table's.")
        yield Kind.ASSUMED, tr(message)
    for fact in consulted.disputed:
        if isinstance(fact, ContractReached):
            message = N_(
                "The scoring program has {contract} by {seat}, which does not fit this record. "
                "Check the board, the table and the contract."
            )
            yield Kind.OPEN_POINT, tr(message, contract=fact.contract, seat=fact.declarer)
        elif deal.setting.first_trick == 1 and (cause := objection(deal, fact)):
            message = N_(
                "The session's hands for this board rule this record out, so check the board "
                "and the report. {cause}"
            )
            yield Kind.OPEN_POINT, tr(message, cause=refusals.refusal(cause))
    if consulted.keyed is not None and not assessment.table:
        text = tr("The scoring program gives declarer {tricks:tricks}.", tricks=consulted.keyed)
        remedy = remedies.GIVE_RESULT.fill(tricks=consulted.keyed)
        yield Kind.MISSING, remedies.with_remedy(text, remedy)


def task(left: Task, deal: Deal) -> str:
    table = deal.setting.details.get("table")
    parts = [left.deal[-8:], reasoning.title(deal), table and tr("table {number}", number=table)]
    return labelled(" · ".join(filter(None, parts)), tr(TASKS[left.todo]))
