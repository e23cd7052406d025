"""Whatever is unknown about a revoke, no sentence has a question mark in the place of a word."""

import random
import re
from contextlib import suppress
from datetime import UTC, datetime

from renonce.adapters.application import deciding
from renonce.adapters.application.case import Case
from renonce.adapters.application.facts import KnownFacts
from renonce.adapters.application.interview import Interview
from renonce.adapters.errors import Refused
from renonce.adapters.pages.deals import DealView
from renonce.adapters.wording import history
from renonce.adapters.wording.slip import slip
from renonce.domain.clauses import RuleSet
from renonce.domain.deal.assessment import assess
from renonce.projections.trail import Envelope, Recorded

from support import case_of
from support.deals import play_a_deal
from support.effort import rounds
from support.random_lines import random_line

ENVELOPE = Envelope(datetime(2026, 3, 17, tzinfo=UTC), "Claire", False, "request")
PARTS = ("trick 3", "trick 12", "suit H", "won-by offender", "won-by partner", "later 2", "open")
PARTS += ("repeat", "both-sides", "penalty-card", "unnoticed")
AFTERWARDS = (
    *("correct E", "correct defender", "correct declarer", "correct ?", "change S", "attention W"),
    *("claim S 9", "claim E 9", "agree", "object W", "result 9", "result +1", "hands-returned"),
    *("next-call NS", "round-over", "director established 3", "director not-established 3"),
    *("play ?", "play H8 ? S4", "dummy-looked", "contract 4S S", "contract 4S", "contract ? S"),
)


def partly_known(seed):
    """Yield a deal as it grows, with revokes reported with only a few of their facts."""
    chance, played = random.Random(seed), play_a_deal(seed)
    deal = deciding.unopened(chance.choice(list(RuleSet)))
    opening = played.setting() if seed % 2 else ()
    for turn in range(len(opening) + 12):
        offender = chance.choice(["?", "defender", "defender", "declarer", "dummy", "E", "S"])
        report = " ".join(["revoke", offender, *chance.sample(PARTS, chance.randint(0, 3))])
        lines = [report, chance.choice(AFTERWARDS), chance.choice(AFTERWARDS)]
        lines += [random_line(seed + turn, deal, played, vague=True)] * 2 * bool(opening)
        with suppress(Refused):
            line = opening[turn] if turn < len(opening) else chance.choice(lines)
            deal = deciding.Lines([line]).decide(deal).deal
            yield deal


def sentences(deal):
    log = [Recorded(n, "", event, ENVELOPE, bytes(8)) for n, event in enumerate(deal.history, 1)]
    case = Case(assess(deal), log=log)
    view, interview = DealView(case), Interview(case)
    yield from (*interview.words(), *interview.words(at_once=True), *view.steps)
    yield from (*view.revokes_briefly, *view.testimony, *view.decisions, view.title)
    yield from (
        text for _, text in (*slip(case.assessment, log, ENVELOPE.at), *view.notes, *view.in_brief)
    )
    yield from (text for _, steps, facts in view.revokes() for _, text in (*steps, *facts))
    yield from map(history.event, deal.history)
    yield from (each.text for each in interview.answers)


def unknowns(deals):
    """Return the sentences with a question mark that follows no word, and so ends no question."""
    said = {text for deal in deals for text in sentences(deal)}
    return sorted(text for text in said if re.search(r"(?<![a-z])\?", text))


def test_no_sentence_about_a_random_report_has_a_question_mark_for_an_unknown():
    seeds = range(rounds(20, long=2000, quick=10))
    assert unknowns(deal for seed in seeds for deal in partly_known(seed)) == []


def test_a_revoke_established_by_an_unknown_seat_names_the_side():
    reports = ("defender trick 3 open", "? trick 1 repeat", "defender suit H unnoticed")
    case = case_of("contract 4S S", *(f"revoke {each}" for each in reports))
    said = list(sentences(case.assessment.deal))
    assert "It was established when the offending side played to the next trick." in said


def test_a_contract_or_a_declarer_alone_is_worded_alone():
    alone = KnownFacts.of(contract="4S"), KnownFacts.of(declarer="S")
    assert unknowns(each.case().assessment.deal for each in alone) == []
