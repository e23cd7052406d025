"""Finding people's names in a deal's texts, and keeping them from analysts.

A label keeps only its numbers and everyday words, except the title of an event or a club, which
the reports need. Here a title is searched for names; `store.titles` then decides how it is shown.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from functools import cache, lru_cache
from itertools import permutations

from renonce.adapters.store.journal_events import AccessChanged
from renonce.adapters.wording.masking import CLUB_WORDS, EVERYDAY, LEFT_OUT, masked, plain_words
from renonce.adapters.wording.notation import plain
from renonce.domain.events import CardPlayed, DetailsNoted, Event, SessionFactsCopied
from renonce.domain.rulings import AppealEnded, AppealLodged
from renonce.domain.session.events import FileLoaded, SessionOpened
from renonce.domain.session.published import Published
from renonce.domain.session.score_sheet import Entry, TravellerLine
from renonce.domain.values import ERASED, Text, Value
from renonce.projections.dates import iso_date
from renonce.projections.titles import NameCheck, Title, TitleKind

_LETTER = r"[^\W_\u02bc]"
"""U+02BC is an apostrophe, though Unicode counts it as a letter."""
_WORD = re.compile(f"{_LETTER}+")
_GAP = r"[\W_\u02bc]*"
_NOT_A_NAME = {
    *("and", "the", "van", "von", "der", "den", "de", "du", "des", "la", "le", "les", "et"),
    *("north", "south", "east", "west", "nord", "sud", "est", "ouest", "mr", "mrs", "mme"),
    *("team", "pair", "equipe", "paire", "club", "bridge"),
}
_SPELT = {
    "ä": ("a", "ae"),
    "ö": ("o", "oe"),
    "ü": ("u", "ue"),
    "å": ("a", "aa"),
    "ø": ("o", "oe"),
    "đ": ("d", "dj"),
    "ð": ("d", "dh"),
    "æ": ("ae",),
    "œ": ("oe",),
    "ß": ("ss",),
    "þ": ("th",),
    "ħ": ("h",),
    "ŧ": ("t",),
    "ŋ": ("n", "ng"),
    "ς": ("\N{GREEK SMALL LETTER SIGMA}",),
}
"""How these letters are typed without their keys. Transliteration gives only one way for each."""
_TABLES = [str.maketrans({letter: ways[at] for letter, ways in _SPELT.items()}) for at in (0, -1)]
_PAIRS = sorted({way for ways in _SPELT.values() for way in ways if len(way) == 2})
_SOUND = re.compile("|".join([*_PAIRS, "."]))


def folded(text: str) -> str:
    """Return the text as `pattern` searches it.

    It keeps ü, so Mueller finds Müller but not Muller.
    """
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFC", text).lower()
    return "".join(each if each in _SPELT else plain(each) for each in letters)


def words(text: str) -> list[str]:
    return _WORD.findall(plain(text))


def parts(name: str) -> list[str]:
    """Return the words by which someone might be known alone, however they may be typed."""
    found = dict.fromkeys(words(" ".join(_typings(name))))
    return [each for each in found if each.isalpha() and len(each) > 1 and each not in _NOT_A_NAME]


def _typings(name: str) -> list[str]:
    return [name, *(folded(name).translate(table) for table in _TABLES)]


@lru_cache(maxsize=4096)
def spellings(name: str) -> frozenset[str]:
    """Return a name's parts, and those that may be typed as one word, as O'Neil is in ONeil."""
    letters = re.sub(r"\d", " ", name)
    joined = ["".join(words(each)) for each in " ".join(_typings(letters)).split()]
    return frozenset(parts(" ".join([letters, *joined])))


def pattern(spellings: Iterable[str]) -> re.Pattern[str]:
    """Return a pattern for `folded` text. It matches whole words, so Ann is not found in Anne."""
    longest_first = sorted(set(spellings), key=len, reverse=True)
    choices = "|".join(_GAP.join(map(_however_spelt, each.split())) for each in longest_first)
    return re.compile(rf"(?<!{_LETTER})(?:{choices or '(?!)'})(?!{_LETTER})")


def _however_spelt(word: str) -> str:
    return "".join(map(_alike, _SOUND.findall(word)))


@cache
def _alike(sound: str) -> str:
    """Return the pattern for a letter, or for two letters that may stand for one."""
    ways = {sound, *_SPELT.get(sound, ())}
    ways |= {letter for letter, spelt in _SPELT.items() if ways & set(spelt)}
    choices = ["".join(map(_alike, way)) if len(way) > 1 else re.escape(way) for way in ways]
    return f"(?:{'|'.join(sorted(choices))})" if len(choices) > 1 else choices[0]


def pattern_for(people: Iterable[str]) -> re.Pattern[str]:
    """Return a pattern that finds each person's whole name, in any order, or any part of it."""
    found: list[str] = []
    for name in people:
        found += orders(name)
        for part in spellings(name):
            found.append(part)
            if part[0] in "odl" and len(part) > 4:  # OBrien may be typed as O'Brien.
                found.append(f"{part[0]} {part[1:]}")
    return pattern(found)


def replaced(found: re.Pattern[str], text: str, mark: str) -> str:
    text = unicodedata.normalize("NFC", text)
    letters = [folded(each) for each in text]
    # A letter may be several when folded, or none.
    origins = [at for at, each in enumerate(letters) for _ in each]
    for match in reversed(list(found.finditer("".join(letters)))):
        text = text[: origins[match.start()]] + mark + text[origins[match.end() - 1] + 1 :]
    return text


def orders(name: str) -> list[str]:
    found = _WORD.findall(folded(name))
    turned = [found[at:] + found[:at] for at in range(len(found))]
    return [" ".join(each) for each in (permutations(found) if len(found) < 4 else turned) if each]


def are_one_person(one: str, other: str) -> bool:
    """Return whether the shorter name is all in the longer, where an initial stands for a word."""
    shorter, longer = sorted((words(one), words(other)), key=lambda each: len("".join(each)))
    shared = set(parts(one)) & set(parts(other))
    initials = {word[0] for word in longer}
    return bool(shared) and all(
        word in longer or word in initials | _NOT_A_NAME for word in shorter
    )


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
        if type(value) in (
            CardPlayed,
            TravellerLine,
            Published,
        ):  # These are many, and hold no text.
            continue
        for field, held in vars(value).items():
            if held is None or type(held) is int:
                continue
            for each in held if type(held) is tuple else (held,):
                if isinstance(each, Text):
                    yield type(value), field, each
                elif isinstance(each, Value):
                    yield from fields([each])


def _kind_of(owner: type[Value], field: str) -> TextKind:
    """A field of no known kind is free text."""
    return _KINDS.get(owner, {}).get(field, TextKind.FREE)


def within(values: Iterable[Value]) -> Iterator[tuple[TextKind, Text]]:
    return ((_kind_of(owner, field), text) for owner, field, text in fields(values))


def people(events: Iterable[Event]) -> list[str]:
    """Return every person, pair or team that these events name, even if it was fixed since."""
    return people_among(fields(events))


def people_among(texts: Iterable[TextField]) -> list[str]:
    found: list[str] = []
    for owner, field, text in texts:
        kind = _kind_of(owner, field)
        if kind is TextKind.NAME or (kind is TextKind.TAGS and text is ERASED):
            found.append(text)
        elif kind is TextKind.TAGS:
            found += _TAG_OF_A_PERSON.findall(text)
    return found


TITLES: dict[str, TitleKind] = {"event": "event", "site": "club"}
"""The labels of a deal that are titles."""


def for_rows(details: Mapping[str, str], people: Sequence[str]) -> dict[str, str]:
    """Return the labels for a row.

    A title stays as typed and an erased label as `ERASED`, and the store decides how those are
    shown.
    """
    known, found = _spellings(*people), {}
    for field in LABELS:
        label = details.get(field)
        if label is None:
            continue
        if (
            label is ERASED
            or not isinstance(label, Text)
            or _title_kind(DetailsNoted, field, label)
        ):
            found[field] = label
        elif field != "date":
            found[field] = masked(label, known & EVERYDAY)
        elif date := iso_date(label):
            found[field] = date
    return found


def shown(
    details: Mapping[str, str], people: Sequence[str], titles: Mapping[tuple[str, str], str]
) -> dict[str, str]:
    """Return the labels that an analyst sees. `titles` maps a kind and wording to a label."""
    return {
        field: titles.get((TITLES[field], label), LEFT_OUT) if isinstance(label, Text) else label
        for field, label in for_rows(details, people).items()
        if label is not ERASED
    }


def titles(
    stream: str, events: Sequence[Event], fields: Sequence[TextField], people: Sequence[str]
) -> list[Title]:
    """Return every title that this deal or session has had, searched for the names of `people`."""
    if not (held := dict.fromkeys(_titles_among(fields))):
        return []
    # A club's own team often has the club's name.
    teams = {text for owner, field, text in fields if (owner, field) == (Entry, "team")}
    is_session = isinstance(events[0], SessionOpened)
    is_borrowed = not is_session and any(type(each) is SessionFactsCopied for each in events)
    lacking = stream if any(each is ERASED for each in people) else None
    found = []
    for kind, typed in held:
        known = _spellings(*(e for e in people if kind == "event" or e not in teams))
        finding = _search(typed, known) or (
            NameCheck.BORROWED if is_borrowed else NameCheck.NO_NAME
        )
        found.append(Title(kind, str(typed), finding, lacking))
    return found


def titles_in(events: Iterable[Event]) -> set[tuple[str, str]]:
    """Return the kind and wording of every title in these events."""
    return set(_titles_among(fields(events)))


def _titles_among(fields: Iterable[TextField]) -> Iterator[tuple[TitleKind, Text]]:
    for owner, field, text in fields:
        if text is not ERASED and (kind := _title_kind(owner, field, text)):
            yield kind, text


def _title_kind(owner: type[Value], field: str, label: str) -> TitleKind | None:
    """A deal's own site may be somebody's home, so it is a club only if no word could be a name."""
    if _kind_of(owner, field) is TextKind.EVENT:
        return "event"
    return "club" if field == "club" or (field == "site" and masked(label) == label) else None


@lru_cache(maxsize=16)
def _spellings(*people: str) -> frozenset[str]:
    return frozenset(word for name in people for word in spellings(name)) - CLUB_WORDS


@lru_cache(maxsize=256)
def _search(title: str, known: frozenset[str]) -> NameCheck | None:
    """Look for a name as a word, or run into others where it is too long for that to be chance."""
    found = plain_words(title)
    if not known.isdisjoint(EVERYDAY.intersection(found)):
        return NameCheck.EVERYDAY_NAME
    run_together = "".join(each for each in found if each not in EVERYDAY)
    long = (name for name in known if len(name) > 4 or not name.isascii())
    is_held = not known.isdisjoint(found) or any(name in run_together for name in long)
    is_spelt_otherwise = not title.isascii() and pattern(known).search(folded(title))
    return NameCheck.NAME if is_held or is_spelt_otherwise else None
