"""What an analyst may see of the labels of a deal or a session.

A label keeps only its numbers and everyday words, except the title of an event or a club, which
the reports need. Here a title is searched for names; `store.titles` then decides how it is shown.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from renonce.adapters.application.evidence import names, texts
from renonce.adapters.wording.everyday import CLUB_WORDS, EVERYDAY, LEFT_OUT, masked, words
from renonce.domain.events import DetailsNoted, Event, SessionConsulted
from renonce.domain.session.events import SessionOpened
from renonce.domain.session.sheet import Entry
from renonce.domain.values import ERASED, Text, Value
from renonce.projections.dates import iso_date
from renonce.projections.titles import Finding, Title, TitleKind

TITLES: dict[str, TitleKind] = {"event": "event", "site": "club"}
"""The labels of a deal that are titles."""


def for_rows(details: Mapping[str, str], people: Sequence[str]) -> dict[str, str]:
    """Return the labels for a row.

    A title stays as typed and an erased label as `ERASED`, and the store decides how those are
    shown.
    """
    known, found = _spellings(people), {}
    for field in texts.LABELS:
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
    """Return the labels that an analyst sees.

    `titles` maps a kind and wording to its shown form.
    """
    return {
        field: titles.get((TITLES[field], label), LEFT_OUT) if isinstance(label, Text) else label
        for field, label in for_rows(details, people).items()
        if label is not ERASED
    }


def titles(
    stream: str, events: Sequence[Event], fields: Sequence[texts.TextField], people: Sequence[str]
) -> list[Title]:
    """Return every title that this deal or session has had, searched for the names of `people`."""
    if not (held := dict.fromkeys(_titles_among(fields))):
        return []
    # A club's own team often has the club's name.
    teams = {text for owner, field, text in fields if (owner, field) == (Entry, "team")}
    is_session = isinstance(events[0], SessionOpened)
    is_borrowed = not is_session and any(type(each) is SessionConsulted for each in events)
    lacking = stream if any(each is ERASED for each in people) else None
    found = []
    for kind, typed in held:
        known = _spellings([e for e in people if kind == "event" or e not in teams])
        finding = _search(typed, known) or (Finding.BORROWED if is_borrowed else Finding.NO_NAME)
        found.append(Title(kind, str(typed), finding, lacking))
    return found


def titles_in(events: Iterable[Event]) -> set[tuple[str, str]]:
    """Return the kind and wording of every title in these events."""
    return set(_titles_among(texts.fields(events)))


def _titles_among(fields: Iterable[texts.TextField]) -> Iterator[tuple[TitleKind, Text]]:
    for owner, field, text in fields:
        if text is not ERASED and (kind := _title_kind(owner, field, text)):
            yield kind, text


def _title_kind(owner: type[Value], field: str, label: str) -> TitleKind | None:
    """A deal's own site may be somebody's home, so it is a club only if no word could be a name."""
    if texts.kind_of(owner, field) is texts.TextKind.EVENT:
        return "event"
    return "club" if field == "club" or (field == "site" and masked(label) == label) else None


def _spellings(people: Sequence[str]) -> frozenset[str]:
    return frozenset(word for name in people for word in names.spellings(name)) - CLUB_WORDS


@lru_cache(maxsize=256)
def _search(title: str, known: frozenset[str]) -> Finding | None:
    """Look for a name as a word, or run into others where it is too long for that to be chance."""
    found = words(title)
    if not known.isdisjoint(EVERYDAY.intersection(found)):
        return Finding.EVERYDAY_NAME
    run_together = "".join(each for each in found if each not in EVERYDAY)
    long = (name for name in known if len(name) > 4 or not name.isascii())
    is_held = not known.isdisjoint(found) or any(name in run_together for name in long)
    is_spelt_otherwise = not title.isascii() and names.pattern(known).search(names.folded(title))
    return Finding.NAME if is_held or is_spelt_otherwise else None
