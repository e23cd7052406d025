"""Every path through every procedure, as a director would report it, has words in each language."""

import re

import pytest

from renonce.adapters.wording import history, read_out, rectifications
from renonce.adapters.wording.language import Language, speaking
from renonce.domain.deal import duties, rectifying
from renonce.domain.laws.procedures import PROCEDURES
from renonce.domain.points import Issue

from support import case_of
from support.options import offered


def paths(*lines):
    """Yield the case at each point of each path that goes on from these lines."""
    yield (case := case_of(*lines))
    if rectifying.pending(case.assessment.deal):
        for line in offered(case.assessment.deal, few=True):
            yield from paths(*lines, line)


def all_words(case):
    deal = case.assessment.deal
    said = [*read_out.instructions(case.assessment), history.event(deal.history[-1])]
    said += map(rectifications.restriction, duties.restrictions(deal))
    for each in deal.irregularities.each:
        said += rectifications.outcome(each)
        if isinstance(issue := each.rectification.awaited, Issue):
            said.append(rectifications.question(each.occasion, issue.point))
    return said


@pytest.mark.parametrize("occasion", PROCEDURES)
def test_every_path_of_a_report_has_words_in_both_languages(occasion):
    for case in paths("contract 4S S", f"irregularity {occasion}"):
        deal, english = case.assessment.deal, all_words(case)
        with speaking(Language.FRENCH):
            french = all_words(case)
        assert len(french) == len(english)
        assert not re.search(r"[{}]|\bNone\b|(^|\. |[a-z,] )\?[ .,]", " ".join(english)), english
        assert not re.search(r"\b(the|his|is|may|must|Law)\b", " ".join(french)), french
        if duties.choice(deal) or not (rectifying.pending(deal) or deal.evidence.suspects):
            assert read_out.instructions(case.assessment), deal.history
