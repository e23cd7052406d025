"""A deal with its people left out, wherever their names occur."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from renonce.adapters.application import names, repository
from renonce.adapters.application.case import Case
from renonce.adapters.store import codec, journal, streams
from renonce.adapters.store.database import Database
from renonce.adapters.store.history import History
from renonce.adapters.wording.masking import LEFT_OUT
from renonce.adapters.wording.terms import tr
from renonce.domain.events import DealJoined, DetailsNoted, Event, SessionFactsCopied
from renonce.domain.rulings import RecordFixed
from renonce.domain.values import ERASED, Text
from renonce.projections.dates import iso_date

Labels = Callable[[dict[str, str]], dict[str, str]]
"""A function from the labels as typed to those that may be seen."""


def anonymous(case: Case) -> Case:
    """Return the case with no name, free text or label, fit to publish unread.

    Numbers and the date stay.
    """

    def only_the_date(written: dict[str, str]) -> dict[str, str]:
        date = iso_date(written["date"]) if "date" in written else None
        return {"date": date} if date else {}

    return _rewritten(case, _left_out, only_the_date, _numbered_officials(case))


def can_be_scrubbed(case: Case) -> bool:
    """Return whether every name is still known, since an erased one cannot be looked for."""
    return all(name is not ERASED for name in case.people)


def scrubbed(case: Case, also: Sequence[str] = ()) -> Case:
    """Return the case with every known name cut from its texts.

    Someone must read it before it is published.
    """
    known, mark = names.pattern_for([*also, *case.people]), tr("[name]")
    people = set(case.people)

    def scrub(text: str) -> str:
        return LEFT_OUT if text in people else names.replaced(known, text, mark)

    def each_scrubbed(written: dict[str, str]) -> dict[str, str]:
        return {field: scrub(label) for field, label in written.items()}

    return _rewritten(case, scrub, each_scrubbed, _numbered_officials(case))


def without_texts(case: Case, people: Sequence[str]) -> Case:
    """Return the case for an analyst, with no names or free text, and with masked labels."""
    authors = {each.envelope.by: LEFT_OUT for each in case.log}
    seen = partial(names.shown, people=people, titles=case.titles or {})
    return _rewritten(case, _left_out, seen, authors)


def with_withheld_texts_marked(database: Database, case: Case) -> Case:
    """Return the case for a reader, with the texts that its sender left out told from those erased.

    Everything else treats the two alike, so nothing may be stored or sent from this case.
    """
    if not (case.stream and any(each.arrival for each in case.log)):
        return case
    with database.reading() as transaction:
        (stream,) = streams.fetch(transaction, [case.stream])
        absent = journal.absent(transaction, stream.digests)
        if not (withheld := {each for each, why in absent.items() if why == journal.WITHHELD}):
            return case
        links = {link.seal: link for link in streams.opened(transaction, stream).links}
    marked = History(stream.id, stream.texts, absent.__contains__, lambda: case.origin)
    marked.withheld = withheld
    marked.extend(links[each.seal] for each in case.log)
    log = [replace(new, arrival=old.arrival) for new, old in zip(marked.log, case.log, strict=True)]
    return replace(repository.case_of(stream.id, log), as_of=case.as_of, titles=case.titles)


def _left_out(text: str) -> str:
    return LEFT_OUT


def _numbered_officials(case: Case) -> dict[str, str]:
    authors = dict.fromkeys(each.envelope.by for each in case.log)
    return {name: tr("Official {n}", n=number) for number, name in enumerate(authors, 1)}


def _rewritten(case: Case, change: codec.Reveal, seen: Labels, authors: dict[str, str]) -> Case:
    log = [
        replace(
            each,
            arrival=each.arrival and replace(each.arrival, signer=None),
            event=_event(each.event, change, seen),
            envelope=replace(each.envelope, by=authors[each.envelope.by]),
        )
        for each in case.log
    ]
    return replace(repository.case_of(case.stream or "", log), as_of=case.as_of)


def _event(event: Event, change: codec.Reveal, seen: Labels) -> Event:
    if isinstance(event, DetailsNoted):
        return _details(event, seen)
    # Through the codec, which knows where every text is, however deep.
    changed = codec.decode(codec.NAMES[type(event)], json.loads(codec.encode(event, str)), change)
    if isinstance(event, RecordFixed):
        edits = tuple(
            edit.model_copy(update={"events": tuple(_event(e, change, seen) for e in edit.events)})
            for edit in event.edits
        )
        return changed.model_copy(update={"edits": edits})
    if isinstance(event, SessionFactsCopied | DealJoined):
        facts = tuple(_event(each, change, seen) for each in event.facts)
        return changed.model_copy(update={"facts": facts})
    return changed


def _details(noted: DetailsNoted, seen: Labels) -> DetailsNoted:
    written = {field: value for field, value in vars(noted).items() if isinstance(value, Text)}
    kept = seen({field: written[field] for field in names.LABELS if field in written})
    return noted.model_copy(update=dict.fromkeys(written) | kept)
