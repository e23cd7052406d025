"""The solver's advice on a deal, or why there is none."""

from renonce.adapters.errors import NoAdvice
from renonce.adapters.ledger.case import Case
from renonce.adapters.wording.terms import say
from renonce.projections.equity import Advice, Solve, advise, established


def advice_on(case: Case, solve: Solve) -> Advice:
    if case.error:
        raise NoAdvice(case.error)
    if not established(case.assessment):
        raise NoAdvice(say("There is no established revoke to advise on."))
    if not (advice := advise(case.assessment, solve)):
        message = say(
            "The solver needs the four hands and every card up to the revoke. "
            "Without them, give the figure yourself."
        )
        raise NoAdvice(message)
    return advice


def advice_summary(case: Case, advice: Advice | None) -> dict[str, object]:
    after = case.assessment.after_transfer
    return {
        "after_transfer": after.tricks if after else None,
        "without_revoke": advice.costs[0].without if advice else None,
        "with_revoke": advice.costs[0].despite if advice else None,
        "without_repeat": advice.without_repeat if advice else None,
    }
