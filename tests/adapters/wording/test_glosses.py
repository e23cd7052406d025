"""Every clause that is cited has a gloss, and the terminal can look it up."""

import re

import pytest

from renonce.adapters.wording import citations, glosses
from renonce.domain.clauses import Clause
from renonce.domain.laws import law12

from support import ROOT
from support.catalogue import forms, script


def cited(text):
    with citations.marking():
        return set(re.findall(rf"\b({citations.NUMBER}){citations.MARK}", citations.marked(text)))


@pytest.mark.parametrize(
    ("text", "clauses"),
    [
        ("He must lead (Laws 50D2, 59).", {"50D2", "59"}),
        ("selon la loi 85A, ou les Lois 70 et 71", {"85A", "70", "71"}),
        ("By Law 62, 2 cards change. Name 12C1e.", {"62", "12C1e"}),
        ("The 2017 Laws give 4C 10 tricks at table 64.", set()),
    ],
)
def test_a_citation_is_told_from_other_numbers(text, clauses):
    assert cited(text) == clauses


def test_every_clause_cited_in_the_source_or_the_catalogue_has_a_gloss():
    files = [
        path
        for folder in ("domain", "projections", "adapters")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".html")
    ]
    source = "\n".join(path.read_text(encoding="utf-8") for path in files)
    messages = [
        text for each in script.translated() for text in forms(each.id) + forms(each.string)
    ]
    wanted = cited(source) | cited("\n".join(messages)) | {*Clause, *law12.OWN_POWERS}
    assert wanted - glosses.GLOSSES.keys() == set(), "Write each in adapters/wording/glosses.py."


def test_french_cites_what_english_cites():
    assert [
        english
        for each in script.translated()
        if each.id
        for english, french in zip(forms(each.id), forms(each.string), strict=True)
        if cited(english) != cited(french)
    ] == []


def test_every_clause_is_listed_under_its_law():
    listed = {each for law in glosses.whole_laws() for each in (law, *glosses.under(law))}
    assert glosses.GLOSSES.keys() - listed == {"club"}


@pytest.mark.parametrize(
    ("written", "clauses"),
    [
        ("64A1", ["64A1"]),
        ("Law 64c2(a)", ["64C2a"]),
        ("58", ["58", "58A", "58B1", "58B2", "58B3", "58B4"]),
        ("58A3", ["58A"]),
        ("club", ["club"]),
    ],
)
def test_the_terminal_gives_a_clause_with_those_under_it_or_else_its_parent(
    renonce, written, clauses
):
    printed = renonce("law", *written.split()).out
    assert [each for each, gloss in glosses.GLOSSES.items() if gloss in printed] == clauses


def test_the_french_spelling_answers_in_french(renonce):
    assert renonce("loi", "64B6").out.startswith("Loi 64B6\n")
    assert renonce("loi", "64B6", "--json").json["text"].startswith("Pas de transfert")


@pytest.mark.parametrize(
    ("written", "message"), [("3B", "no summary of Law 3B"), ("revoke", "is not a clause")]
)
def test_what_has_no_gloss_is_refused(renonce, written, message):
    ran = renonce("law", written)
    assert (ran.code, ran.out) == (2, "")
    assert message in ran.err
