"""Every text in a deal's events, and what kind of thing it is."""

import re
from collections.abc import Iterable, Iterator
from enum import StrEnum

from renonce.adapters.store.journal_events import AccessChanged
from renonce.domain.events import CardPlayed, DetailsNoted, Event
from renonce.domain.rulings import AppealEnded, AppealLodged
from renonce.domain.session.events import FileLoaded, SessionOpened
from renonce.domain.session.sheet import Entry
from renonce.domain.values import ERASED, Text, Value

PEOPLE = ("north", "east", "south", "west", "pair_ns", "pair_ew", "home_team", "visiting_team")
LABELS = (
    "event",
    "site",
    "date",
    "stage",
    "session",
    "section",
    "round",
    "room",
    "table",
    "scoring",
)
_TAG_OF_A_PERSON = re.compile(r'\[(?:Annotator|Director|TD|Captain|\w*Names?) +"(.*?)"', re.I)


class TextKind(StrEnum):
    NAME = "names"
    AUTHOR = "authors"
    EVENT = "event_labels"
    LABEL = "other_labels"
    TAGS = "file_tags"
    FREE = "free_texts"


_KINDS: dict[type[Value], dict[str, TextKind]] = {
    DetailsNoted: {
        **dict.fromkeys(PEOPLE, TextKind.NAME),
        **dict.fromkeys(LABELS, TextKind.LABEL),
        "event": TextKind.EVENT,
        "other_tags": TextKind.TAGS,
    },
    AppealLodged: {"appellant": TextKind.NAME, "consent": TextKind.NAME},
    AccessChanged: {"name": TextKind.NAME},
    AppealEnded: {"members": TextKind.NAME},
    Entry: {"team": TextKind.NAME, "players": TextKind.NAME},
    SessionOpened: {"name": TextKind.EVENT, "club": TextKind.LABEL},
    FileLoaded: {"name": TextKind.EVENT, "club": TextKind.LABEL},
}


TextField = tuple[type[Value], str, Text]
"""A text, with the class and the name of the field that holds it."""


def fields(values: Iterable[Value]) -> Iterator[TextField]:
    """Yield every text in these values, even inside a fix or an account."""
    for value in values:
        if type(value) is CardPlayed:
            continue
        for field, held in vars(value).items():
            if held is None or type(held) is int:
                continue
            for each in held if type(held) is tuple else (held,):
                if isinstance(each, Text):
                    yield type(value), field, each
                elif isinstance(each, Value):
                    yield from fields([each])


def kind_of(owner: type[Value], field: str) -> TextKind:
    """A field of no known kind is free text."""
    return _KINDS.get(owner, {}).get(field, TextKind.FREE)


def within(values: Iterable[Value]) -> Iterator[tuple[TextKind, Text]]:
    return ((kind_of(owner, field), text) for owner, field, text in fields(values))


def people(events: Iterable[Event]) -> list[str]:
    """Return every person, pair or team that these events name, even if it was fixed since."""
    return people_among(fields(events))


def people_among(texts: Iterable[TextField]) -> list[str]:
    found: list[str] = []
    for owner, field, text in texts:
        kind = kind_of(owner, field)
        if kind is TextKind.NAME or (kind is TextKind.TAGS and text is ERASED):
            found.append(text)
        elif kind is TextKind.TAGS:
            found += _TAG_OF_A_PERSON.findall(text)
    return found
