"""Notes on how a case was handled: its findings, its time limits, and who heard it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from math import ceil

from renonce.domain import rulings as r
from renonce.domain.deal.effects import favoured_by_the_finding
from renonce.domain.deal.state import Deal
from renonce.domain.laws import law12, law64, law66, law82, law85, law92
from renonce.domain.proceedings import Proceedings
from renonce.domain.seats import SEATS
from renonce.projections.notes import NoteKind
from renonce.projections.trail import Recorded

SamePerson = Callable[[str, str], bool]


class ProcedurePoint(Enum):
    DISPUTED = auto()
    UNDETERMINED = auto()
    CARDS_MIXED = auto()
    NOT_PROVEN = auto()
    ASKED_LATE = auto()
    RULED_LATE = auto()
    DIRECTOR_ERROR = auto()
    WRONG_TEST_FOR_DAMAGE = auto()
    ANOTHER_CONTRACT = auto()
    CLAIM_NOT_IN_TRICKS = auto()
    NO_POWER_NAMED = auto()
    CONSENT = auto()
    MEMBER_PLAYED = auto()
    MEMBER_RULED = auto()


@dataclass(frozen=True, slots=True)
class ProcedureNote:
    kind: NoteKind
    point: ProcedurePoint
    facts: dict[str, object] = field(default_factory=dict)


def notes(deal: Deal, log: Sequence[Recorded], same_person: SamePerson) -> list[ProcedureNote]:
    proceedings = deal.proceedings
    return [
        *_on_the_facts(deal),
        *_on_the_time(proceedings, log),
        *_on_the_ruling(deal),
        *_on_the_appeals(deal, log, same_person),
    ]


def _on_the_facts(deal: Deal) -> Iterator[ProcedureNote]:
    proceedings = deal.proceedings
    finding = proceedings.findings[-1].finding if proceedings.findings else None
    if proceedings.adopted and proceedings.adopted.overrules:
        finding = next((e.finding for e in deal.evidence.suspects if e.finding), None)
    ruling = proceedings.ruling
    mixed = deal.evidence.mixed
    if mixed and (favoured := favoured_by_the_finding(deal) or law66.favoured_side(finding, mixed)):
        facts: dict[str, object] = {"side": favoured, "other": favoured.opponents}
        yield ProcedureNote(NoteKind.ASSUMED, ProcedurePoint.CARDS_MIXED, facts)
        if law66.speaking_for(favoured, proceedings.accounts) and not proceedings.adopted:
            yield ProcedureNote(NoteKind.MISSING, ProcedurePoint.DISPUTED)
    elif finding and law85.is_undetermined(finding) and not proceedings.adopted:
        yield ProcedureNote(NoteKind.OPEN_POINT, ProcedurePoint.UNDETERMINED)
    elif proceedings.accounts and not proceedings.adopted:
        yield ProcedureNote(NoteKind.MISSING, ProcedurePoint.DISPUTED)
    elif not law85.is_proven(finding) or (ruling and ruling.equity is r.Equity.NOT_PROVEN):
        yield ProcedureNote(NoteKind.OPEN_POINT, ProcedurePoint.NOT_PROVEN)


def _on_the_time(proceedings: Proceedings, log: Sequence[Recorded]) -> Iterator[ProcedureNote]:
    """Yield the notes on a late request or ruling. Nothing after an appeal counts as late.

    Nor does a ruling that is still owed: on a request made in time, or on equity left for later.
    """
    deadline = law92.deadline(proceedings.posted)
    late_request = late_ruling = None
    was_asked = is_owed = has_ruled = False
    for recorded in log if deadline else ():
        event, late = recorded.event, law92.lateness(recorded.at, deadline)
        if isinstance(event, r.AppealLodged):
            break
        if event.calls_the_director and not was_asked:
            was_asked, late_request = True, late
            is_owed = is_owed or not (late or has_ruled)
        if isinstance(event, r.RulingGiven | r.RulingAmended):
            if late and not is_owed:
                late_ruling = late
            is_owed, has_ruled = event.ruling.equity is r.Equity.LATER, True
            deadline = law92.deadline(proceedings.posted, event.at)
    found = {ProcedurePoint.ASKED_LATE: late_request, ProcedurePoint.RULED_LATE: late_ruling}
    for point, late in found.items():
        if late:
            yield ProcedureNote(
                NoteKind.OPEN_POINT, point, {"minutes": ceil(late.total_seconds() / 60)}
            )


def _on_the_ruling(deal: Deal) -> Iterator[ProcedureNote]:
    if not (ruling := deal.proceedings.ruling):
        return
    last = deal.proceedings.rulings[-1]
    if isinstance(last, r.RulingAmended) and law82.may_treat_both_as_blameless(
        last.cause, ruling.law
    ):
        yield ProcedureNote(NoteKind.OPEN_POINT, ProcedurePoint.DIRECTOR_ERROR)
    cited = [clause for revoke in ruling.basis.revokes for clause in revoke.clauses]
    if law64.lacks_its_ground(ruling.law, cited):
        facts: dict[str, object] = {"law": ruling.law}
        yield ProcedureNote(NoteKind.DEPARTS, ProcedurePoint.WRONG_TEST_FOR_DAMAGE, facts)
    if law12.changes_contract_for_a_revoke(ruling):
        yield ProcedureNote(NoteKind.DEPARTS, ProcedurePoint.ANOTHER_CONTRACT)
    is_in_tricks = ruling.is_one_number_of_tricks or ruling.leaves_the_score
    if law12.decides_a_claim(ruling.law) and not is_in_tricks:
        yield ProcedureNote(NoteKind.DEPARTS, ProcedurePoint.CLAIM_NOT_IN_TRICKS)
    if deal.irregularities.each and law12.lacks_a_power(ruling):
        yield ProcedureNote(NoteKind.OPEN_POINT, ProcedurePoint.NO_POWER_NAMED)


def _on_the_appeals(
    deal: Deal, log: Sequence[Recorded], same_person: SamePerson
) -> Iterator[ProcedureNote]:
    for appeal in deal.proceedings.appeals:
        if law92.lacks_consent(appeal.lodged) and (appeal.heard_by or not appeal.ended):
            yield ProcedureNote(
                NoteKind.MISSING, ProcedurePoint.CONSENT, {"side": appeal.lodged.side}
            )
    at_the_table = [*(seat.name.lower() for seat in SEATS), "pair_ns", "pair_ew"]
    players = [deal.setting.details[each] for each in at_the_table if each in deal.setting.details]
    directors: list[str] = []
    for recorded in log if deal.proceedings.appeals else ():
        if isinstance(recorded.event, r.RulingGiven | r.RulingAmended):
            directors.append(recorded.envelope.by)
        if isinstance(recorded.event, r.AppealEnded):
            for member in recorded.event.members:
                if any(same_person(member, each) for each in players):
                    yield ProcedureNote(
                        NoteKind.OPEN_POINT, ProcedurePoint.MEMBER_PLAYED, {"name": member}
                    )
                if any(same_person(member, each) for each in directors):
                    yield ProcedureNote(
                        NoteKind.OPEN_POINT, ProcedurePoint.MEMBER_RULED, {"name": member}
                    )
