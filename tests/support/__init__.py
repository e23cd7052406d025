"""Helpers for the tests. This module has the deal that most of them use, and ways to rule on it."""

from pathlib import Path

from renonce.adapters import api
from renonce.adapters.application import checking, deciding, repository
from renonce.adapters.application.case import Case
from renonce.adapters.application.deciding import Lines
from renonce.adapters.application.summary import summary
from renonce.adapters.formats.files import memory_file
from renonce.domain.clauses import RuleSet
from renonce.domain.deal.assessment import assess

ROOT = Path(__file__).parents[2]
CASES = ROOT / "tests" / "cases"

#              ♠K83 ♥A74 ♦KQ62 ♣853
#  ♠752 ♥863 ♦875 ♣K764        ♠64 ♥QJT9 ♦JT9 ♣QJT9
#              ♠AQJT9 ♥K52 ♦A43 ♣A2
HANDS = "N:K83.A74.KQ62.853 64.QJT9.JT9.QJT9 AQJT9.K52.A43.A2 752.863.875.K764"
FOUR_SPADES = ("board 1", f"deal {HANDS}", "contract 4S S")
EAST_RUFFS = (*FOUR_SPADES, "play H8 H4 S4 H2", "play CQ CA C4 C3")


def four_spades(*lines, **options):
    """Rule on these lines, played in the usual contract of 4♠ by South."""
    return api.rule(*FOUR_SPADES, *lines, **options)


def case_of(*lines):
    """Return the case that these lines of a table record make."""
    deal = deciding.Lines(lines).decide(deciding.unopened(RuleSet.LAWS_2017)).deal
    return Case(assess(deal))


def read(content, name="file"):
    """Return the summary of each deal in a file with this content."""
    content = content.encode() if isinstance(content, str) else content
    found = list(checking.check([memory_file(name, content)], RuleSet.LAWS_2017))
    for each in found:
        if not isinstance(each, Case):
            raise each.error
    return [summary(each) for each in found]


def transfers(ruled):
    """Return the number of tricks transferred for each revoke of a summary."""
    return [revoke["transfer"] for revoke in ruled["revokes"]]


def notes(ruled, kind):
    """Return the text of a summary's notes of one kind."""
    return " ".join(note["text"] for note in ruled["notes"] if note["kind"] == kind)


def ruling_only(ruled):
    """Return a summary without the fields that say where the deal is kept."""
    where = ("id", "version", "source", "origin")
    return {key: value for key, value in ruled.items() if key not in where}


def record_as(request, database, deal, lines):
    """Record lines under a request that the test has made itself."""
    if deal == "new":
        return repository.open_deal(database, RuleSet.LAWS_2017, Lines(lines).decide, request)
    return repository.add_to_deal(database, deal, Lines(lines).decide, request)
