"""A session's incidents: which rulings count, and what is left to do."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from renonce.domain.deal.assessment import Assessment, outcome
from renonce.domain.deal.judgements import is_stale, reachable
from renonce.domain.rulings import Ruling, Unit
from renonce.domain.session.calls import are_of_one_table, location
from renonce.domain.session.deals import line_of, other_room
from renonce.domain.session.matches import lacks_its_boards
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
    """The ruling or penalty is not in the standings, because its table is not identified."""
    SCORE = "score"
    """The ruling is not in the standings, because it gives tricks but no points."""
    CONVERT = "convert"
    """The ruling is not in the standings, because its figure is not in the session's unit."""
    OTHER_ROOM = "other-room"
    """The ruling is not in the standings, because no file has the score to compare it with."""
    JOIN = "join"
    """Another incident is of the same board and table."""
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
        return self.todo is not Todo.KEY


@dataclass(frozen=True, slots=True)
class Incident:
    deal: str
    assessment: Assessment
    state: State | None
    line: TravellerLine | None
    is_stale: bool
    unit: Unit
    unfiled: tuple[int | None, int | None] | None = None
    """For a match that the file gives no boards of, the scores made here and in the other room."""

    @property
    def has_a_score_of_its_own(self) -> bool:
        """It has been ruled on, and the ruling does not leave the scoring program's score."""
        given = self.assessment.deal.proceedings.rulings_given
        return bool(given) and not given[-1][1].leaves_the_score


def incident(session: Session, id: str, assessment: Assessment, state: State | None) -> Incident:
    line = line_of(session, assessment.deal)
    found = Incident(id, assessment, state, line, is_stale(assessment), session.scoring.unit)
    if not (line and lacks_its_boards(session, line)):
        return found
    at_the_table = assessment.table.score_ns if assessment.table else None
    return replace(found, unfiled=(at_the_table, other_room(assessment.deal)))


def _lacks_the_other_room(incident: Incident, ruling: Ruling | None) -> bool:
    """A board that was never played here can take an award without it."""
    if not incident.unfiled or incident.unfiled[1] is not None:
        return False
    is_played = incident.unfiled[0] is not None or (incident.line and incident.line.is_scored)
    return bool(is_played or not ruling or any(e.is_a_result for e in (*ruling.ns, *ruling.ew)))


def same_table(incidents: Sequence[Incident]) -> list[list[Incident]]:
    """Return the incidents that were entered apart for one table, the one to keep first."""
    by_board: dict[int | None, list[list[Incident]]] = {}
    for each in sorted((each for each in incidents if each.state), key=_precedence):
        tables = by_board.setdefault(each.assessment.deal.setting.board, [])
        if table := next((table for table in tables if _are_of_one_table(table[0], each)), None):
            table.append(each)
        else:
            tables.append([each])
    return [table for tables in by_board.values() for table in tables if len(table) > 1]


def _are_of_one_table(one: Incident, other: Incident) -> bool:
    if one.line and other.line:
        return one.line == other.line
    return are_of_one_table(None, location(one.assessment.deal), location(other.assessment.deal))


def _precedence(incident: Incident) -> tuple[bool, bool, bool, int, str]:
    """Put first the deal that has gone furthest, in an order that is the same in every log."""
    deal = incident.assessment.deal
    so_far = deal.proceedings
    is_heard = any(each.heard_by for each in so_far.appeals)
    stages = not is_heard, not so_far.appeals, not so_far.rulings
    return *stages, -len(deal.cards.tricks), incident.deal


def in_force(incidents: Sequence[Incident]) -> list[RuledLine]:
    """Return the rulings that count.

    Incidents that were entered apart for one table count once if they rule alike. Otherwise none
    of them counts until they are joined.
    """
    found = {each.deal: _ruled(each) for each in incidents}
    for table in same_table(incidents):
        # A revoke that was corrected in time needs no ruling, and changes no other.
        ruling = [e for e in table if e.has_a_score_of_its_own or e.state in _UNFINISHED]
        scores = {(n.ns, n.ew) if (n := found[each.deal]) else None for each in ruling}
        for each in ruling[len(scores) == 1 :]:
            found[each.deal] = None
    return [each for each in found.values() if each]


def _ruled(incident: Incident) -> RuledLine | None:
    deal = incident.assessment.deal
    if not (ruling := _to_score(incident)) or not incident.line:
        return None
    if ruling.lacks_a_score or incident.is_stale or not ruling.is_in(incident.unit):
        return None
    if _lacks_the_other_room(incident, ruling):
        return None
    possible = () if incident.state is State.FINAL else reachable(incident.assessment)
    scores = (outcome(deal, tricks).score_ns for tricks in possible)
    if_appealed = tuple(each for each in scores if each is not None)
    return RuledLine(
        incident.deal, incident.line, ruling.ns, ruling.ew, if_appealed, incident.unfiled
    )


def _to_score(incident: Incident) -> Ruling | None:
    return incident.assessment.deal.proceedings.ruling if incident.has_a_score_of_its_own else None


def provisional_scores(incidents: Sequence[Incident]) -> list[RuledLine]:
    """Return the score that each incident awaiting a ruling would have if its transfer stood."""
    found, taken = [], {each.line for each in in_force(incidents)}
    for each in incidents:
        after, is_ruled = each.assessment.after_transfer, each.assessment.deal.proceedings.ruling
        if each.state is not State.OPEN or is_ruled or not each.line or each.line in taken:
            continue
        if after and after.score_ns is not None and not _lacks_the_other_room(each, None):
            shares = as_shares(after)
            found.append(RuledLine(each.deal, each.line, shares, shares, unfiled=each.unfiled))
            taken.add(each.line)
    return found


def tasks(incidents: Sequence[Incident]) -> list[Task]:
    apart = {each.deal for table in same_table(incidents) for each in table}
    found = []
    for each in incidents:
        if each.deal in apart:
            found.append(Task(Todo.JOIN, each.deal))
        if each.state and each.state in _UNFINISHED:
            found.append(Task(_UNFINISHED[each.state], each.deal))
        ruling = _to_score(each)
        is_penalised = any(e.amount for e in each.assessment.deal.proceedings.sanctions)
        if (ruling or is_penalised) and not each.line:
            found.append(Task(Todo.PLACE, each.deal))
        elif ruling and each.state is not State.STALE and ruling.lacks_a_score:
            found.append(Task(Todo.SCORE, each.deal))
        elif ruling and not ruling.is_in(each.unit):
            found.append(Task(Todo.CONVERT, each.deal))
        elif ruling and _lacks_the_other_room(each, ruling):
            found.append(Task(Todo.OTHER_ROOM, each.deal))
    return found + [Task(Todo.KEY, each.deal) for each in to_key(in_force(incidents))]
