"""A session's incidents: which rulings count, and what is left to do."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from renonce.domain.deal.assessment import Assessment, outcome
from renonce.domain.deal.judgements import is_stale, reachable
from renonce.domain.rulings import Ruling
from renonce.domain.session.deals import line_of
from renonce.domain.session.score_sheet import TravellerLine
from renonce.domain.session.state import Session
from renonce.projections.incident import State
from renonce.projections.recap import RuledLine, to_key
from renonce.projections.valuation import as_shares


class Todo(StrEnum):
    RULE = "rule"
    REVIEW_EQUITY = "review-equity"
    RULE_AGAIN = "rule-again"
    HEAR_APPEAL = "hear-appeal"
    SETTLE = "settle"
    PLACE = "place"
    """The ruling is not in the standings, because its table has not been identified."""
    SCORE = "score"
    """The ruling is not in the standings, because it gives tricks but no points."""
    VOID_ONE = "void-one"
    KEY = "key"


_UNFINISHED = {
    State.OPEN: Todo.RULE,
    State.AWAITING_EQUITY: Todo.REVIEW_EQUITY,
    State.STALE: Todo.RULE_AGAIN,
    State.UNDER_APPEAL: Todo.HEAR_APPEAL,
    State.DIVERGED: Todo.SETTLE,
}


class Task(NamedTuple):
    todo: Todo
    deal: str

    @property
    def keeps_it_open(self) -> bool:
        return self.todo in _UNFINISHED.values()


@dataclass(frozen=True, slots=True)
class Incident:
    deal: str
    assessment: Assessment
    state: State | None
    line: TravellerLine | None
    is_stale: bool


def incident(session: Session, id: str, assessment: Assessment, state: State | None) -> Incident:
    return Incident(id, assessment, state, line_of(session, assessment.deal), is_stale(assessment))


def in_force(incidents: Sequence[Incident]) -> list[RuledLine]:
    """Return the rulings that count. Of two at one table, neither counts until one is void."""
    found = [ruled for each in incidents if (ruled := _ruled(each))]
    at_the_table = Counter(each.line for each in found)
    return [each for each in found if at_the_table[each.line] == 1]


def _ruled(incident: Incident) -> RuledLine | None:
    deal = incident.assessment.deal
    if not (ruling := deal.proceedings.ruling) or not incident.line:
        return None
    if _lacks_a_score(ruling) or incident.is_stale:
        return None
    possible = () if incident.state is State.FINAL else reachable(incident.assessment)
    scores = (outcome(deal, tricks).score_ns for tricks in possible)
    if_appealed = tuple(each for each in scores if each is not None)
    return RuledLine(incident.deal, incident.line, ruling.ns, ruling.ew, if_appealed)


def _lacks_a_score(ruling: Ruling) -> bool:
    return any(each.score_ns is None and each.percent is None for each in (*ruling.ns, *ruling.ew))


def provisional_scores(incidents: Sequence[Incident]) -> list[RuledLine]:
    """Return the score that each incident awaiting a ruling would have if its transfer stood."""
    found, taken = [], {each.line for each in in_force(incidents)}
    for each in incidents:
        after, is_ruled = each.assessment.after_transfer, each.assessment.deal.proceedings.ruling
        if each.state is not State.OPEN or is_ruled or not each.line or each.line in taken:
            continue
        if after and after.score_ns is not None:
            found.append(RuledLine(each.deal, each.line, as_shares(after), as_shares(after)))
            taken.add(each.line)
    return found


def tasks(incidents: Sequence[Incident]) -> list[Task]:
    at_the_table = Counter(each.line for each in incidents if each.state)
    found = []
    for each in incidents:
        if each.state and each.state in _UNFINISHED:
            found.append(Task(_UNFINISHED[each.state], each.deal))
        ruling = each.assessment.deal.proceedings.ruling
        if ruling and not each.line:
            found.append(Task(Todo.PLACE, each.deal))
        elif each.state and each.line and at_the_table[each.line] > 1:
            found.append(Task(Todo.VOID_ONE, each.deal))
        elif ruling and each.state is not State.STALE and _lacks_a_score(ruling):
            found.append(Task(Todo.SCORE, each.deal))
    return found + [Task(Todo.KEY, each.deal) for each in to_key(in_force(incidents))]
