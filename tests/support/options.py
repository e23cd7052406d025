"""The lines that would answer whatever a table is waiting for, under any Law."""

from renonce.domain.cards import Card
from renonce.domain.deal import duties, rectifying
from renonce.domain.points import UNKNOWN, Issue

FEW = 9


def offered(deal, *, few=False):
    """With `few`, a long list of cards or tricks is cut down to one of each sort."""
    waiting = rectifying.pending(deal)
    if waiting and isinstance(issue := waiting.rectification.awaited, Issue):
        answers = list(issue.answers)
        if few and len(answers) > FEW:
            small = [each for each in answers if isinstance(each, Card) and each.is_small]
            answers = [answers[0], *small[:1], answers[-1]]
        answers += [UNKNOWN] * issue.may_be_unknown
        return [f"found {issue.point} {each}" for each in answers]
    choice = duties.choice(deal)
    return [each.line for each in choice.selections] if choice else []
