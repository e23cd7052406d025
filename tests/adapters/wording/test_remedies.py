"""Each door is told what to do in its own words, and no other door's."""

import re

import pytest

from renonce.adapters import api
from renonce.adapters.errors import Door, Refused
from renonce.adapters.formats.table import reader
from renonce.adapters.wording import remedies
from renonce.adapters.wording.language import Language, speaking
from renonce.adapters.wording.notation import NOTATIONS
from renonce.adapters.wording.terms import tr
from renonce.domain.cards import Card
from renonce.domain.seats import Role, Seat

from support.catalogue import forms, script

TEMPLATES = {
    name: each for name, each in vars(remedies).items() if isinstance(each, remedies.RemedyTemplate)
}
FACTS = {
    **dict.fromkeys(("seat", "holder", "turn"), Seat.WEST),
    "card": Card("HK"),
    "trick": 3,
    "tricks": 9,
    "name": "fr",
    "one": "a1",
    "deal": "a1",
    "session": "c3",
    "other": "b2",
}
FLAG = re.compile(r"(?<![\w-])--[a-z]")
TO_TYPE = re.compile(rf"`|{FLAG.pattern}")
FOR_THE_OPERATOR = {
    "This server is not known by that name. Start it with --url.",
    "Behind a proxy, start the server with --login.",
    "Others can read the signing key. Run `chmod 600 {path}`.",
    "To check that this file is unaltered, run `renonce verify FILE --key KEY`, with the key that "
    "the organiser has published.",
}
"""These can be acted on only at a terminal, wherever they are read."""


@pytest.fixture(scope="module")
def messages():
    """Return each translatable message with the file that holds it."""
    return [(file, text) for file, message in script.extracted() for text in forms(message)]


def test_only_the_terminal_and_the_remedies_say_what_to_type(messages):
    found = {
        text
        for file, text in messages
        if not file.startswith(("cli/", "wording/remedies.py"))
        # The HTTP API may quote its own fields, and `new` names a new deal at every door.
        and (FLAG if file.startswith("web/api") else TO_TYPE).search(text.replace("`new`", ""))
    }
    assert found == FOR_THE_OPERATOR


@pytest.mark.parametrize("name", TEMPLATES)
def test_a_remedy_is_worded_for_each_door_in_both_languages(name):
    worded = []
    for language in Language:
        with speaking(language):
            sentences = TEMPLATES[name].fill(**FACTS).sentences
        assert set(sentences) == set(Door)
        for text in sentences.values():
            assert re.fullmatch(r"[A-ZÀ-Ý][^{}]{10,}\.", text)
            assert "None" not in text
        assert not TO_TYPE.search(sentences[Door.PAGE])
        assert not FLAG.search(sentences[Door.PROGRAM])
        worded += [sentences[Door.TERMINAL], sentences[Door.PAGE], sentences[Door.PROGRAM]]
    assert not set(worded[:3]) & set(worded[3:])


@pytest.mark.parametrize("language", Language)
def test_a_page_is_sent_only_to_labels_that_pages_have(messages, language):
    with speaking(language):
        labels = {
            tr(text)
            for file, text in messages
            if file.startswith(("web/", "application/", "wording/questions")) and "{" not in text
        }
        for template in TEMPLATES.values():
            remedy = template.fill(**FACTS)
            quoted = re.findall(r"[“«]\s?(.+?)\s?[”»]", remedy.sentences[Door.PAGE])
            assert set(quoted) - labels <= {remedy.line, "notation fr", "club"}


@pytest.mark.parametrize("language", Language)
@pytest.mark.parametrize("notation", Language)
def test_a_line_that_is_offered_can_be_read(language, notation):
    king = "CK" if notation == "en" else "TR"
    with speaking(language, notation):
        lines = [each.fill(**FACTS).line for each in TEMPLATES.values() if each.line]
        lines.append(remedies.REPORT_PENALTY_CARD.fill(seat=Role.DEFENDER, trick=3).line)
    for line in lines:
        completed = re.sub("TRICK|LEVÉE", "3", re.sub("CARD|CARTE", king, line))
        completed = re.sub("SEAT|SIÈGE", "N", completed)
        (record,) = reader.read([completed], NOTATIONS[notation])
        assert record.commands, (line, record.error)


def test_a_program_in_python_gets_the_remedy_apart_from_the_message(tmp_path):
    with api.Log(tmp_path / "log.db", user="Ann") as log:
        deal = log.record("new", "contract 4S S", "revoke E trick 3")["id"]
        log.void(deal, reason="A slip")
        with pytest.raises(Refused) as raised:
            log.record(deal, "result 9")
    error = raised.value
    assert str(error).endswith("This deal is void.")
    assert (error.remedy.command, error.remedy.field) == ("void", "undo")
    assert error.__notes__ == ["To go on with it, use the command `void` with the field `undo`."]


def test_the_terminal_is_sent_only_to_commands_and_flags_that_exist(renonce):
    takers = ("decide", "appeal decide", "appeal lodge", "effect", "export", "import", "dossier")
    takers += ("session load",)
    helps = {}
    for command in {*takers, *(each.command for each in TEMPLATES.values() if each.command)}:
        ran = renonce(*command.split(), "--help")
        assert ran.code == 0, command
        helps[command] = set(re.findall("--[a-z-]+", ran.out))
    for template in TEMPLATES.values():
        flags = re.findall("--[a-z-]+", template.fill(**FACTS).sentences[Door.TERMINAL])
        offered = helps.get(template.command) or set().union(*helps.values())
        assert offered.issuperset(flags), template
