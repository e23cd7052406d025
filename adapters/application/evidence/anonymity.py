"""A deal with its people left out, wherever their names occur."""

import json
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from renonce.adapters.application import repository
from renonce.adapters.application.case import Case
from renonce.adapters.application.evidence import names
from renonce.adapters.store import codec
from renonce.adapters.wording.notation import plain
from renonce.adapters.wording.terms import tr
from renonce.domain import rulings as r
from renonce.domain.events import DetailsNoted, Event
from renonce.domain.values import ERASED, Text
from renonce.projections.trail import Recorded

_PEOPLE = ("north", "east", "south", "west", "pair_ns", "pair_ew", "home_team", "visiting_team")
_NAME_FIELDS: dict[type[Event], tuple[str, ...]] = {
    DetailsNoted: _PEOPLE,
    r.AppealLodged: ("appellant", "consent"),
    r.AppealEnded: ("members",),
}


def anonymous(case: Case, also: Sequence[str] = ()) -> Case:
    """Every name that the deal records, and each part of it, is taken out of the free text too."""
    authors = list(dict.fromkeys(each.envelope.by for each in case.log))
    known = [*also, *authors, *_names(each.event for each in case.log)]
    found = names.pattern(
        each for name in known for each in (*names.orders(name), *names.parts(name))
    )
    mark = tr("[name]")
    # A name already erased cannot be looked for, so no free text can be vouched for.
    unsafe = any(name is ERASED for name in known)

    def scrub(text: str) -> str:
        if unsafe:
            return ERASED
        text = unicodedata.normalize("NFC", text)
        # One plain letter for each written one, so that the places found hold in both.
        for match in reversed(list(found.finditer("".join((plain(c) or " ")[0] for c in text)))):
            text = text[: match.start()] + mark + text[match.end() :]
        return text

    def hidden(recorded: Recorded) -> Recorded:
        event = _rewritten(recorded, scrub)
        by = tr("Official {n}", n=authors.index(recorded.envelope.by) + 1)
        return replace(recorded, event=_nameless(event), envelope=replace(recorded.envelope, by=by))

    return replace(
        repository.case_of(case.stream or "", [hidden(e) for e in case.log]), as_of=case.as_of
    )


def without_texts(case: Case) -> Case:
    """For an analyst: no name and no free text at all, but for the occasion."""

    def hidden(recorded: Recorded) -> Recorded:
        event = recorded.event
        if not isinstance(event, DetailsNoted):
            event = _rewritten(recorded, lambda _: "…")
        return replace(recorded, event=event, envelope=replace(recorded.envelope, by="…"))

    log = [hidden(each) for each in anonymous(case).log]
    return replace(repository.case_of(case.stream or "", log), as_of=case.as_of)


def _rewritten(recorded: Recorded, change: codec.Reveal) -> Event:
    """Through the codec, which knows where every text is, however deep."""
    return codec.decode(
        codec.NAMES[type(recorded.event)], json.loads(codec.encode(recorded.event, str)), change
    )


def _names(events: Iterable[Event]) -> Iterator[str]:
    for event in events:
        if isinstance(event, r.RecordFixed):
            yield from _names(each for edit in event.edits for each in edit.events)
        for field in _NAME_FIELDS.get(type(event), ()):
            value = getattr(event, field)
            yield from (
                e for e in (value if isinstance(value, tuple) else [value]) if isinstance(e, Text)
            )


def _nameless(event: Event) -> Event:
    if isinstance(event, DetailsNoted):
        people = [name for name in _PEOPLE if isinstance(getattr(event, name), Text)]
        return event.model_copy(update=dict.fromkeys([*people, "other_tags"]))
    return event
