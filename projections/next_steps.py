"""What happens next at the table, with every option that the director must explain (10C1)."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from renonce.domain.cards import TRICKS
from renonce.domain.clauses import Clause
from renonce.domain.deal import (
    adjudications,
    auction,
    duties,
    missing_cards,
    penalty_cards,
    rectifying,
)
from renonce.domain.deal.assessment import Assessment
from renonce.domain.deal.played import PlayedCard
from renonce.domain.deal.revokes import (
    Revoke,
    Status,
    both_must_correct,
    is_ahead_of_partner,
    is_correctable,
    may_still_supply,
    to_be_replaced,
)
from renonce.domain.deal.state import ClaimFate, Deal
from renonce.domain.events import CLAIM_DISPUTED, OPPONENTS_CLAIMED, PLAY_IS_OVER
from renonce.domain.irregularities import Choice, Restriction
from renonce.domain.laws import law45, law50, law52, law61, law62, law64, law70
from renonce.domain.laws.law50 import PenaltyCard
from renonce.domain.laws.law61 import Fault
from renonce.domain.laws.law62 import TWELFTH, ReopenedTrick
from renonce.domain.seats import SEATS, Role, Seat

_OF_A_LEAD = (Fault.LEAD_DEMANDED, Fault.LEAD_FORBIDDEN)


class StepKind(Enum):
    GIVE_CONTRACT = auto()
    FACTS_DISPUTED = auto()

    NOBODY_HAS_SPOKEN = auto()
    BOTH_CORRECT = auto()
    FOLLOW_SUIT = auto()
    LEAD_AS_DEMANDED = auto()
    LEAD_ANOTHER_SUIT = auto()
    PLAY_AS_REQUIRED = auto()
    PLAY_THE_PENALTY_CARD = auto()
    CORRECT_TRICK_TWELVE = auto()
    NO_PENALTY = auto()
    BECOMES_PENALTY_CARD = auto()
    PENALTY_IF_A_DEFENDER = auto()
    STILL_A_PENALTY_CARD = auto()
    PAYS_ALL_THE_SAME = auto()
    DUMMY_SPOKE_FIRST = auto()
    PARTNER_SAW_THE_CARD = auto()
    CARD_STAYS = auto()
    ESTABLISHED = auto()
    MISPLACED_UNNOTICED = auto()
    MISPLACED_MAY_YET_GO_BACK = auto()
    SUPPLY_IN_TIME = auto()

    MAY_CHANGE = auto()
    MAY_CHANGE_AT_A_COST = auto()
    MAY_THEN_CHANGE = auto()
    MAY_THEN_CHANGE_AT_A_COST = auto()
    CARDS_GO_BACK = auto()
    MAY_WITHDRAW = auto()
    DECLARER_MAY_CHANGE = auto()
    DEFENDERS_MAY_CHANGE = auto()
    OPPONENTS_MAY_CHANGE = auto()
    MAY_CHANGE_IN_TURN = auto()
    EITHER_SIDE_MAY_CHANGE = auto()
    NO_PROFIT_FROM_A_CHANGE = auto()

    MAJOR_PENALTY_CARD = auto()
    UNNAMED_PENALTY_CARD = auto()
    SEVERAL_PENALTY_CARDS = auto()
    MINOR_PENALTY_CARD = auto()
    LEAD_OPTIONS_LATER = auto()

    CLAIM_PENDING = auto()
    CONCESSION_CANCELLED = auto()
    CLAIM_IS_DECIDED = auto()
    DOUBT_AGAINST_CLAIMER = auto()
    DOUBT_AGAINST_OFFENDERS = auto()

    DEFENDERS_KEEP_NO_GAIN = auto()
    CALL_ME_BACK = auto()
    TO_CALL = auto()
    TO_LEAD = auto()
    TO_LEAD_PENALTY_CARD = auto()
    TO_PLAY = auto()


Said = StepKind | Clause | Choice | Restriction
"""What a procedure can also come to is said in the same words."""


@dataclass(frozen=True, slots=True)
class NextStep:
    next: Said
    facts: Mapping[str, object] = field(default_factory=dict)
    about: Revoke | None = None
    unless_changed: bool = False
    """It holds only if nobody uses his right to change a card."""


def next_steps(assessment: Assessment) -> list[NextStep]:
    deal = assessment.deal
    if deal.inconsistency or deal.setting.passed_out or assessment.awaits_report:
        return []
    if rectifying.pending(deal):
        return []
    if auction.is_under_way(deal):
        return [NextStep(StepKind.TO_CALL, {"seat": auction.turn(deal)})]
    if deal.setting.declarer is None and not (assessment.verdicts or deal.irregularities.each):
        return [NextStep(StepKind.GIVE_CONTRACT)]
    if is_disputed(deal):
        return [NextStep(StepKind.FACTS_DISPUTED)]
    revokes, due = _proven(assessment), to_correct(assessment)
    claimed = has_claim_to_decide(assessment)
    unnoticed = (each for each in revokes if is_correctable(deal, each) and each not in due)
    steps = [NextStep(StepKind.NOBODY_HAS_SPOKEN, about=each) for each in unnoticed]
    if told_afterwards(deal) and not (due or claimed):
        return steps
    if (withheld := penalty_cards.awaits_acceptance(deal)) and not withheld.suspect.notice:
        steps.append(NextStep(law52.GIVES_THE_CHOICE, about=withheld))
    misplaced = to_be_replaced(deal)
    if (misplaced and misplaced.noticed_at) or any(law45.is_undone(e.misplacement) for e in due):
        return [*steps, NextStep(law45.governing(in_time=True))]
    if misplaced:
        steps.append(NextStep(StepKind.MISPLACED_UNNOTICED))
    if any(both_must_correct(deal, each) for each in due):
        steps.append(NextStep(StepKind.BOTH_CORRECT))
    for revoke in revokes:
        kinds = _correction(deal, revoke) if revoke in due else _what_stands(deal, revoke)
        steps += [NextStep(kind, about=revoke) for kind in kinds]
    owing = [each for each in missing_cards.owed(deal) if may_still_supply(deal, each)]
    steps += [NextStep(StepKind.SUPPLY_IN_TIME, {"seat": e.seat, "trick": e.trick}) for e in owing]
    changes = _changes(deal, revokes, due)
    if claimed:
        return [*steps, *changes, *on_a_claim(assessment)]
    if is_decided_on_a_claim(assessment) and deal.proceedings.rulings:
        return steps
    if claim := deal.ending.claim:
        return [*steps, NextStep(StepKind.CLAIM_PENDING, {"seat": claim.seat})]
    steps += [*_penalty_cards(deal, revokes, due), *changes, *_cancelled_concession(deal)]
    if due or any(each.raised_in_time for each in owing):
        return steps
    if any(each.goes_unrectified for each in revokes):
        steps.append(NextStep(StepKind.DEFENDERS_KEEP_NO_GAIN))
    if any(each.may_have_done_damage or each.accepted for each in revokes):
        steps.append(NextStep(StepKind.CALL_ME_BACK))
    turn = _turn(deal)
    return [*steps, replace(turn, unless_changed=bool(changes))] if turn else steps


def told_afterwards(deal: Deal) -> bool:
    """Return whether play is over, by the cards, the director's word or what a report tells."""
    if PLAY_IS_OVER in deal.proceedings.answers.values():
        return True
    reports = [
        suspect.report
        for suspect in deal.evidence.suspects
        if suspect.report and not suspect.report.open
    ]
    return deal.play_is_over or any(each.later is not None or each.noticed for each in reports)


def is_ruled_after_play(deal: Deal) -> bool:
    """Return whether a ruling shows that play is over, as one under another Law does not."""
    rulings = (ruling for _, ruling in deal.proceedings.rulings_given)
    return any(each.basis.revokes or not deal.irregularities.each for each in rulings)


def is_disputed(deal: Deal) -> bool:
    """Return whether the players have given accounts on which the director has yet to decide."""
    proceedings = deal.proceedings
    is_decided = proceedings.adopted or proceedings.findings or proceedings.rulings
    return bool(proceedings.accounts) and not is_decided


def _proven(assessment: Assessment) -> list[Revoke]:
    return [each.revoke for each in assessment.verdicts if each.revoke.is_proven]


# Correcting a revoke


def to_correct(assessment: Assessment) -> list[Revoke]:
    """Return the revokes to correct now. A disputed claim shows them, as the hands are faced."""
    deal = assessment.deal
    are_shown = deal.ending.contested_claim and not assessment.table
    return [
        each
        for each in _proven(assessment)
        if is_correctable(deal, each)
        and (each.suspect.notice or each.suspect.both_must_correct or are_shown)
    ]


def _correction(deal: Deal, revoke: Revoke) -> Iterator[Said]:
    """Yield what the offender must do, and what it costs him."""
    if revoke.trick == TWELFTH and revoke.status is Status.ESTABLISHED:
        yield StepKind.CORRECT_TRICK_TWELVE
    elif revoke.breach.fault is Fault.PENALTY_CARD and not revoke.goes_unrectified:
        yield law52.GIVES_THE_CHOICE
        return
    else:
        yield {
            Fault.PENALTY_CARD: StepKind.PLAY_THE_PENALTY_CARD,
            Fault.PLAY_RESTRICTED: StepKind.PLAY_AS_REQUIRED,
            Fault.LEAD_DEMANDED: StepKind.LEAD_AS_DEMANDED,
            Fault.LEAD_FORBIDDEN: StepKind.LEAD_ANOTHER_SUIT,
        }.get(revoke.breach.fault, StepKind.FOLLOW_SUIT)
    if revoke.pays_though_corrected:
        yield StepKind.PAYS_ALL_THE_SAME
    elif revoke.goes_unrectified:
        yield StepKind.DUMMY_SPOKE_FIRST
    elif revoke.role is None:
        yield StepKind.PENALTY_IF_A_DEFENDER
    elif _leaves_penalty_card(revoke):
        yield StepKind.BECOMES_PENALTY_CARD
    else:
        yield StepKind.STILL_A_PENALTY_CARD if revoke.was_faced else StepKind.NO_PENALTY
    ahead = is_ahead_of_partner(deal, revoke.suspect) is not False
    if law62.partner_saw_the_card(revoke.trick, revoke.role, ahead_of_partner=ahead):
        yield StepKind.PARTNER_SAW_THE_CARD


def _leaves_penalty_card(revoke: Revoke) -> bool:
    if revoke.role is None or revoke.is_corrected_freely:
        return False
    return law62.leaves_penalty_card(revoke.role, was_faced=revoke.was_faced)


def _what_stands(deal: Deal, revoke: Revoke) -> Iterator[Said]:
    if (made := revoke.suspect.correction) and made.moment == deal.moment - 1:
        yield from law52.on_correction(revoke.breach.fault) if not revoke.goes_unrectified else ()
    if revoke.status is Status.CORRECTED or is_correctable(deal, revoke):
        return
    if revoke.suspect.no_card and not revoke.suspect.supplied:
        yield law61.infringed(revoke.breach.fault)
    elif is_taken_as_too_late_to_replace(deal, revoke):
        yield StepKind.MISPLACED_MAY_YET_GO_BACK
    else:
        yield StepKind.CARD_STAYS if revoke.accepted or revoke.is_open else StepKind.ESTABLISHED


def is_taken_as_too_late_to_replace(deal: Deal, revoke: Revoke) -> bool:
    """One side's card establishes a revoke, but a misplaced card stands only after both sides'."""
    stands = revoke.misplacement is not None and not law45.is_undone(revoke.misplacement)
    return stands and not (
        revoke.suspect.play or rectifying.came_of_a_finding(deal, revoke.suspect)
    )


# The cards played after it


def _changes(deal: Deal, revokes: Sequence[Revoke], due: Sequence[Revoke]) -> list[NextStep]:
    """Return who may change a card, for the corrections that are due or have just been made."""
    due = [each for each in due if each.breach.fault is not Fault.PENALTY_CARD]
    reopened = [each for each in deal.corrections.reopenings if deal.trick(each.trick)]
    reopened += [
        ReopenedTrick(
            each.seat,
            each.trick,
            each.suspect.moment,
            each.suspect.notice.moment if each.suspect.notice else deal.moment,
            deal.moment + 1,
            both_sides=_is_one_of_two(each, revokes),
            recalls_lead=both_must_correct(deal, each),
            is_free=each.is_corrected_freely,
        )
        for each in due
        if each.seat and each.suspect.play and each.breach.fault not in _OF_A_LEAD
    ]
    steps = _changes_of_cards(deal, reopened, [deal.play_of(e.seat, e.trick) for e in revokes])
    wrong_leads = (each.suspect.play for each in due if each.breach.fault in _OF_A_LEAD)
    if any(lead and lead is not deal.played_cards()[-1] for lead in wrong_leads):
        steps.append(NextStep(StepKind.CARDS_GO_BACK))
    latest = [*due, *(each for each in revokes if _was_just_corrected(deal, each))]
    told = (each for each in latest if not each.suspect.play)
    steps += map(NextStep, dict.fromkeys(_who_may_change(each, revokes) for each in told))
    if steps and not any(each.goes_unrectified for each in latest):
        steps.append(NextStep(StepKind.NO_PROFIT_FROM_A_CHANGE))
    return steps


def _is_one_of_two(revoke: Revoke, revokes: Sequence[Revoke]) -> bool:
    """Return whether both sides revoked on its trick."""
    on_trick = (each for each in revokes if each.trick and each.trick == revoke.trick)
    return len({each.side for each in on_trick} - {None}) > 1


def _who_may_change(revoke: Revoke, revokes: Sequence[Revoke]) -> StepKind:
    """Return the right to change a card after a revoke whose cards were not recorded."""
    if revoke.goes_unrectified:
        return StepKind.MAY_CHANGE_IN_TURN
    is_free = any(each.goes_unrectified for each in revokes if each.trick == revoke.trick)
    if _is_one_of_two(revoke, revokes) and not is_free:
        return StepKind.EITHER_SIDE_MAY_CHANGE
    if revoke.role is None:
        return StepKind.OPPONENTS_MAY_CHANGE
    is_defender = revoke.role is Role.DEFENDER
    return StepKind.DECLARER_MAY_CHANGE if is_defender else StepKind.DEFENDERS_MAY_CHANGE


def _was_just_corrected(deal: Deal, revoke: Revoke) -> bool:
    if not (made := revoke.suspect.correction) or revoke.breach.fault is Fault.PENALTY_CARD:
        return False
    is_superseded = any(each.moment > made.moment for each in deal.evidence.suspects)
    if is_superseded or law45.is_undone(revoke.misplacement):
        return False
    return revoke.seat is None or bool(deal.corrections.reopenings)


def _changes_of_cards(
    deal: Deal, reopened: Sequence[ReopenedTrick], by_offenders: Sequence[PlayedCard | None]
) -> list[NextStep]:
    rights: dict[PlayedCard | None, NextStep] = {}
    for reopening in reopened:
        for seat in reopening.offender.clockwise[1:]:
            play, role = deal.play_of(seat, reopening.trick), deal.role(seat)
            costs = law62.change_is_penalised(seat, role, reopening)
            if play and play not in by_offenders:
                then = replace(reopening, changed=frozenset([seat.rho]))
                if clause := law62.right_to_change(seat, play.moment, reopening):
                    kind = StepKind.MAY_CHANGE_AT_A_COST if costs else StepKind.MAY_CHANGE
                elif deal.play_of(seat.rho, play.trick) in rights:
                    clause = law62.right_to_change(seat, play.moment, then)
                    kind = StepKind.MAY_THEN_CHANGE_AT_A_COST if costs else StepKind.MAY_THEN_CHANGE
                if clause:
                    facts = {"seat": seat, "role": role, "clause": clause}
                    rights.setdefault(play, NextStep(kind, facts))
            following = deal.play_of(seat, reopening.trick and reopening.trick + 1)
            if not following or reopening.recalls_lead or reopening.trick == TWELFTH:
                continue
            if clause := law62.right_to_change(seat, following.moment, reopening):
                facts = {"seat": seat, "role": role, "clause": clause}
                rights[following] = NextStep(StepKind.MAY_WITHDRAW, facts)
    in_order = sorted(rights.items(), key=lambda right: right[0].moment if right[0] else 0)
    return [step for _, step in in_order]


# Penalty cards


def _penalty_cards(
    deal: Deal, revokes: Sequence[Revoke], due: Sequence[Revoke]
) -> Iterator[NextStep]:
    """Yield what each penalty card requires, counting those that a correction is about to make."""
    if deal.next_trick >= TRICKS or any(each.trick == TWELFTH for each in revokes):
        return  # The last card plays itself.
    cards = deal.penalties.cards
    for revoke in filter(_leaves_penalty_card, revokes):
        if revoke.seat is None and (revoke in due or revoke.status is Status.CORRECTED):
            yield NextStep(StepKind.UNNAMED_PENALTY_CARD, {"seat": None})
            yield NextStep(StepKind.LEAD_OPTIONS_LATER, {"partner": None})
        elif revoke.seat and revoke in due and revoke.breach.fault is not Fault.PENALTY_CARD:
            cards = law50.laid_down(PenaltyCard(revoke.seat, None, deal.moment), cards)
    choosing = None if due else penalty_cards.awaits_lead_option(deal)
    for seat in SEATS:
        majors = law50.majors(cards, seat)
        if len(majors) > 1:
            yield NextStep(StepKind.SEVERAL_PENALTY_CARDS, {"seat": seat, "n": len(majors)})
        elif majors:
            kind = StepKind.MAJOR_PENALTY_CARD if majors[0].card else StepKind.UNNAMED_PENALTY_CARD
            yield NextStep(kind, {"seat": seat, "card": majors[0].card})
        elif minor := law50.minor(cards, seat):
            yield NextStep(StepKind.MINOR_PENALTY_CARD, {"seat": seat, "card": minor})
    waiting = [seat for seat in SEATS if law50.gives_lead_option(cards, seat)]
    if waiting and not choosing:
        partner = waiting[0] if len(waiting) == 1 else Role.DEFENDER
        yield NextStep(StepKind.LEAD_OPTIONS_LATER, {"partner": partner})
    if not due:
        yield from _lead_options(deal, choosing) if choosing else _restrictions(deal)


def _lead_options(deal: Deal, leader: Seat) -> Iterator[NextStep]:
    if law50.majors(deal.penalties.cards, leader):
        yield NextStep(law50.ON_THE_LEADERS_OWN_CARD, {"leader": leader})
    yield NextStep(penalty_cards.lead_options(deal, leader), {"leader": leader})


def _restrictions(deal: Deal) -> Iterator[NextStep]:
    option = deal.penalties.lead_option
    is_new = option and option.trick == deal.next_trick and not deal.cards.current
    if option and is_new and (option.demanded or option.forbidden):
        facts = {"leader": option.leader, "owner": option.leader.partner}
        yield NextStep(law50.ON_PICKING_UP, facts)
    if not deal.cards_are_behind:
        yield from (NextStep(each) for each in duties.restrictions(deal) if each.seat is deal.turn)


# Claims


def has_claim_to_decide(assessment: Assessment) -> bool:
    """Return whether the result must come from the director's ruling on a claim (68D)."""
    if assessment.deal.ending.claim and to_correct(assessment):
        return True
    deal = assessment.deal
    is_new = any(each.needs_tricks for each in adjudications.undecided(deal))
    is_decided = assessment.table or (deal.proceedings.rulings and not is_new)
    return is_decided_on_a_claim(assessment) and not is_decided


def is_decided_on_a_claim(assessment: Assessment) -> bool:
    deal = assessment.deal
    answers = deal.proceedings.answers.values()
    if deal.ending.contested_claim or CLAIM_DISPUTED in answers:
        return True
    if any(each.needs_tricks and each.was_put_to_him for each in adjudications.matters(deal)):
        return True
    was_played_out = all(each.status is Status.ESTABLISHED for each in _proven(assessment))
    return OPPONENTS_CLAIMED in answers and not was_played_out


def is_doubt_against_offenders(assessment: Assessment) -> bool:
    """Return who bears the doubt on a claim. A revoke corrected before it no longer counts."""
    claim = assessment.deal.ending.claim or assessment.deal.ending.former_claim
    roles = [
        each.role
        for each in _proven(assessment)
        if not (claim and each.suspect.correction and each.suspect.correction.moment < claim.moment)
    ]
    both = any(law64.leaves_no_side_innocent(each.grounds) for each in assessment.verdicts)
    return law70.doubt_is_against_offenders(roles, both_sides=both)


def on_a_claim(assessment: Assessment) -> list[NextStep]:
    """Law 70 is for a claim that is contested in time. A later objection has its own test."""
    if (claim := adjudications.claim(assessment.deal)) and not claim.needs_tricks:
        return []
    return [NextStep(StepKind.CLAIM_IS_DECIDED), doubt_on_claim(assessment)]


def doubt_on_claim(assessment: Assessment) -> NextStep:
    if is_doubt_against_offenders(assessment):
        return NextStep(StepKind.DOUBT_AGAINST_OFFENDERS)
    return NextStep(StepKind.DOUBT_AGAINST_CLAIMER)


def _cancelled_concession(deal: Deal) -> Iterator[NextStep]:
    claim = deal.ending.claim_that_was(ClaimFate.CANCELLED)
    if claim and all(each.moment < claim.moment for each in deal.cards.plays):
        yield NextStep(StepKind.CONCESSION_CANCELLED, {"seat": claim.seat.partner})


# Whose turn it is


def _turn(deal: Deal) -> NextStep | None:
    seat, trick, suspects = deal.turn, deal.next_trick, deal.evidence.suspects
    is_behind = any((each.trick or TRICKS) > trick for each in suspects)
    is_behind |= bool(deal.irregularities.each) and deal.cards_are_behind
    if not seat or is_behind or (suspects and not deal.cards.has_begun) or duties.choice(deal):
        return None
    facts = {"seat": seat, "trick": trick}
    if deal.cards.current:
        return NextStep(StepKind.TO_PLAY, facts)
    majors, option = law50.majors(deal.penalties.cards, seat), deal.penalties.lead_option
    is_restricted = option and (option.demanded or option.forbidden)
    if len(majors) == 1 and majors[0].card and not is_restricted:
        return NextStep(StepKind.TO_LEAD_PENALTY_CARD, {**facts, "card": majors[0].card})
    return NextStep(StepKind.TO_LEAD, facts)
