"""Rulings and appeals, in their order."""

from dataclasses import replace

from renonce.domain.deal.state import Appeal, Deal
from renonce.domain.laws import law92
from renonce.domain.refusal import Refusal, Why
from renonce.domain.rulings import (
    AppealEnded,
    AppealLodged,
    Outcome,
    PollTaken,
    RulingAmended,
    RulingGiven,
    ScoresPosted,
    SidePenalised,
)


def check_ruling(deal: Deal, _: RulingGiven) -> None:
    if deal.rulings:
        raise Refusal(Why.ALREADY_RULED)


def check_amendment(deal: Deal, event: RulingAmended) -> None:
    if not deal.rulings:
        raise Refusal(Why.NO_RULING)
    if not event.ruling.reason:
        raise Refusal(Why.REASON_NEEDED)


def give_ruling(deal: Deal, event: RulingGiven | RulingAmended) -> None:
    deal.rulings.append(event)
    deal.last_outcome = None


def penalise_side(deal: Deal, event: SidePenalised) -> None:
    deal.sanctions.append(event)


def post_scores(deal: Deal, event: ScoresPosted) -> None:
    deal.posted = event


def take_poll(deal: Deal, event: PollTaken) -> None:
    deal.polls.append(event)


def _is_late(deal: Deal, event: AppealLodged) -> bool:
    """A further appeal runs on its federation's clock, not on that of Law 92B."""
    deadline = law92.deadline(deal.posted)
    return not deal.appeals_heard and deadline is not None and event.at > deadline


def check_appeal(deal: Deal, event: AppealLodged) -> None:
    if not deal.rulings:
        raise Refusal(Why.NO_RULING)
    if deal.pending_appeal:
        raise Refusal(Why.APPEAL_PENDING)
    if _is_late(deal, event) and not event.why_late:
        raise Refusal(Why.APPEAL_IS_LATE, deadline=law92.deadline(deal.posted))


def lodge_appeal(deal: Deal, event: AppealLodged) -> None:
    deal.appeals.append(Appeal(event, deal.appeals_heard + 1, late=_is_late(deal, event)))


def check_outcome(_: Deal, event: AppealEnded) -> None:
    if law92.overrules_on_law(event):
        raise Refusal(Why.COMMITTEE_ON_LAW)
    if (event.outcome is Outcome.VARIED) != (event.ruling is not None):
        raise Refusal(Why.SCORE_ONLY_IF_VARIED)
    if not event.reason and event.outcome is not Outcome.WITHDRAWN:
        raise Refusal(Why.REASON_NEEDED)


def end_appeal(deal: Deal, event: AppealEnded) -> None:
    if not deal.pending_appeal:
        raise Refusal(Why.NO_APPEAL)
    deal.appeals[-1] = replace(deal.appeals[-1], ended=event)
    if event.ruling:
        deal.rulings.append(event)
    if event.outcome is not Outcome.WITHDRAWN:
        deal.last_outcome = event.outcome
    if event.penalties_lifted:
        deal.sanctions = []
