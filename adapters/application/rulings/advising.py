"""The solver's advice on a deal, or why there is none."""

from collections.abc import Sequence
from itertools import islice

from renonce.adapters.application.case import Case
from renonce.adapters.application.results import EquitySummary
from renonce.adapters.errors import NoAdvice, Refused
from renonce.adapters.wording.terms import tr
from renonce.domain.cards import Card
from renonce.projections.equity import Advice, Solve, advise, established
from renonce.projections.frames import Frame, along, states
from renonce.projections.position import position_now


def worth_advising(cases: Sequence[Case]) -> Sequence[Case]:
    """If none is, the first stands for all, so that the reason is given."""
    return [each for each in cases if established(each.assessment)] or cases[:1]


def advice_on(case: Case, solve: Solve) -> Advice:
    if case.error:
        raise NoAdvice(case.error, code="unreadable-deal")
    if not established(case.assessment):
        raise NoAdvice(
            tr("There is no established revoke to advise on."), code="no-established-revoke"
        )
    if not (advice := advise(case.assessment, solve)):
        message = tr(
            "The solver needs the four hands and every card up to the revoke. "
            "Without them, give the figure yourself."
        )
        raise NoAdvice(message, code="cards-unknown")
    return advice


def tried_line(
    case: Case, frame: int, cards: Sequence[Card], solve: Solve | None
) -> tuple[list[Frame], dict[Card, int]]:
    """These cards played from a frame of the replay, and the value of each that could follow."""
    deal = case.assessment.deal
    then = next(islice(states(deal), frame, None), None)
    if not then or not (start := position_now(then[2], deal.setting.dealt)):
        raise NoAdvice(
            tr("Not every card is known at that point, so no line can be tried."),
            code="cards-unknown",
        )
    position = start
    for card in cards:
        if card not in position.hands[position.turn]:
            raise Refused(
                tr("{seat} does not hold {card}.", seat=position.turn, card=card), code="not-held"
            )
        position = position.after(card)
    return along(deal, start, cards), solve(position) if solve and not position.is_over else {}


def advice_summary(
    case: Case, advice: Advice | None, *, with_source: bool = False
) -> EquitySummary:
    after = case.assessment.after_transfer
    found: EquitySummary = {
        "after_transfer": after.tricks if after else None,
        "without_revoke": advice.costs[0].without if advice else None,
        "with_revoke": advice.costs[0].despite if advice else None,
        "without_repeat": advice.without_repeat if advice else None,
    }
    if with_source and case.source:
        found["source"] = {"file": case.source.file, "line": case.source.line}
    return found
