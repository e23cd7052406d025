"""The French catalogue is whole and compiled, and a director can work in French throughout."""

import ast
import re
from string import Formatter

import pytest

from renonce.adapters.formats.table.reader import LINES
from renonce.adapters.formats.table.words import FRENCH, keyword
from renonce.adapters.wording.terms import term
from renonce.domain.clauses import Clause

from support.catalogue import forms, script

REFRESH = "Run `python .ci/messages.py`, translate what is new, and run it again."
SAME_IN_BOTH = {
    "attention",
    "change",
    "comparable",
    "date",
    "incident",
    "refuse",
    "section",
    "table",
}

ENGLISH_RECORD = [
    "board 1",
    "deal N:K83.A74.KQ62.853 64.QJT9.JT9.QJT9 AQJT9.K52.A43.A2 752.863.875.K764",
    "contract 4S S",
    "play H8 H4 S4 H2 CQ CA C4 C3",
    "attention W",
    "result 9",
]
FRENCH_RECORD = [
    "notation fr",
    "étui 1",
    "donne N:R83.A74.RD62.853 64.DV109.V109.DV109 ADV109.R52.A43.A2 752.863.875.R764",
    "contrat 4P S",
    "jeu C8 C4 P4 C2 TD TA T4 T3",
    "attention O",
    "résultat 9",
]


def fields(text):
    return {(name, form) for _, name, form, _ in Formatter().parse(text) if name is not None}


@pytest.fixture(scope="module")
def catalogue():
    return script.translated()


@pytest.fixture(scope="module")
def translations(catalogue):
    return [
        (english, french)
        for message in catalogue
        if message.id
        for english, french in zip(forms(message.id), forms(message.string), strict=True)
        if french
    ]


@pytest.fixture
def record(renonce, tmp_path):
    return lambda *arguments: renonce("record", "--db", tmp_path / "log.db", "new", *arguments)


def test_every_message_in_the_source_is_in_the_catalogue(catalogue):
    known = [forms(each.id) for each in catalogue]
    wanted = [forms(each.id) for each in script.in_source() if each.id]
    assert wanted
    assert [each for each in wanted if each not in known] == [], REFRESH


def test_every_message_is_translated(catalogue):
    assert [each.id for each in catalogue if not all(forms(each.string))] == []


def test_no_translation_is_fuzzy(catalogue):
    assert [each.id for each in catalogue if each.fuzzy] == []


def test_translations_keep_their_fields(translations):
    assert [pair for pair in translations if fields(pair[0]) != fields(pair[1])] == []


def test_the_compiled_catalogue_is_up_to_date():
    assert script.MO.read_bytes() == script.compiled(script.translated()), REFRESH


@pytest.mark.parametrize(
    "mistake",
    [
        pytest.param(r"['“”]", id="English quotation mark"),
        pytest.param(r" [:;?!»]|« ", id="space that may break"),
        pytest.param(r"(?<!\xa0)([:;?!](\s|$)|»)|«(?!\xa0)", id="no space"),
        pytest.param(r"\b(de|à|que) \{seat\}", id="seat that needs elision or contraction"),
    ],
)
def test_translations_are_written_as_french_is(translations, mistake):
    prose = [re.sub(r"`[^`]*`", "`…`", french) for _, french in translations]
    assert [each for each in prose if re.search(mistake, each)] == []


def test_a_ruling_is_given_in_french(renonce):
    ran = renonce(
        "rule", "--lang", "fr", "--offender", "defender", "--trick", 3, "--won-by", "offender",
        "--later", 2,
    )  # fmt: skip
    assert ran.code == 0, ran.err
    assert "À la levée 3, un joueur de la défense a fait une renonce." in ran.out
    assert "Loi 64A1" in ran.out
    assert "Il y a 2 levées de transfert pour le déclarant." in ran.out
    assert not re.search(r"\b(Law|revoke|tricks?|the)\b", ran.out)


def test_a_refusal_is_in_french_and_its_advice_can_be_typed(record):
    played = FRENCH_RECORD[:5]
    refused = record("--lang", "fr", *played, "corrige E C9")
    assert refused.code == 1
    assert "La renonce est consommée (Loi 63A1) et ne peut plus être corrigée" in refused.err
    (advice,) = re.findall(r"`([^`]*)`", refused.err)
    assert advice == "arbitre non-consommée 1"
    assert record("--lang", "fr", *played, advice, "corrige E C9").code == 0


def test_a_french_record_gives_the_summary_of_its_english_twin(record):
    english, french = (record("--json", *lines).json for lines in (ENGLISH_RECORD, FRENCH_RECORD))
    assert english["revokes"]
    assert english | {"id": None} == french | {"id": None}


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(("notation", "contract"), [("fr", "4♥"), ("en", "4♣")])
def test_the_notation_alone_decides_what_4c_means(record, language, notation, contract):
    ran = record("--lang", language, "--notation", notation, "contrat 4C S")
    assert ran.code == 0, ran.err
    assert contract in ran.out


@pytest.mark.parametrize("word", LINES)
def test_every_keyword_can_be_typed_in_french(word):
    assert word in FRENCH or word in SAME_IN_BOTH
    assert {keyword(each) for each in FRENCH.get(word, word).split()} == {word}


def test_a_users_word_is_not_taken_for_one_of_ours():
    assert (term("club"), term(Clause.CLUB)) == ("club", "club rule")


def test_no_message_is_lost_in_an_f_string(catalogue):
    """The extractor does not look inside one."""
    sources = (path.read_text(encoding="utf-8") for path in script.ADAPTERS.rglob("*.py"))
    nodes = (node for source in sources for node in ast.walk(ast.parse(source)))
    calls = (node for node in nodes if isinstance(node, ast.Call) and node.args)
    told = (call.args[0] for call in calls if getattr(call.func, "id", "") == "tr")
    assert [e.value for e in told if isinstance(e, ast.Constant) and e.value not in catalogue] == []
