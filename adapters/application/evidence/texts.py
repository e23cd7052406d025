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


class Kind(StrEnum):
    NAME = "names"
    AUTHOR = "authors"
    EVENT = "event_labels"
    LABEL = "other_labels"
    TAGS = "file_tags"
    FREE = "free_texts"


_KINDS: dict[type[Value], dict[str, Kind]] = {
    DetailsNoted: {
        **dict.fromkeys(PEOPLE, Kind.NAME),
        **dict.fromkeys(LABELS, Kind.LABEL),
        "event": Kind.EVENT,
        "other_tags": Kind.TAGS,
    },
    AppealLodged: {"appellant": Kind.NAME, "consent": Kind.NAME},
    AccessChanged: {"name": Kind.NAME},
    AppealEnded: {"members": Kind.NAME},
    Entry: {"team": Kind.NAME, "players": Kind.NAME},
    SessionOpened: {"name": Kind.EVENT, "club": Kind.LABEL},
    FileLoaded: {"name": Kind.EVENT, "club": Kind.LABEL},
}


Field = tuple[type[Value], str, Text]
"""A text, with the class and the name of the field that holds it."""


def fields(values: Iterable[Value]) -> Iterator[Field]:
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


def kind_of(owner: type[Value], field: str) -> Kind:
    """A field of no known kind is free text."""
    return _KINDS.get(owner, {}).get(field, Kind.FREE)


def within(values: Iterable[Value]) -> Iterator[tuple[Kind, Text]]:
    return ((kind_of(owner, field), text) for owner, field, text in fields(values))


def people(events: Iterable[Event]) -> list[str]:
    """Return every person, pair or team that these events name, even if it was fixed since."""
    return people_among(fields(events))


def people_among(texts: Iterable[Field]) -> list[str]:
    found: list[str] = []
    for owner, field, text in texts:
        kind = kind_of(owner, field)
        if kind is Kind.NAME or (kind is Kind.TAGS and text is ERASED):
            found.append(text)
        elif kind is Kind.TAGS:
            found += _TAG_OF_A_PERSON.findall(text)
    return found
