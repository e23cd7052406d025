"""The wording of parcels from other logs, and of the disagreements that they bring."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from textwrap import shorten

from renonce.adapters.wording import decisions, history, remedies
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import labelled, short_id, term, tr
from renonce.domain.deal.forks import labels_in
from renonce.domain.events import DetailsNoted
from renonce.domain.rulings import ScoresPosted
from renonce.projections.notes import NoteKind
from renonce.projections.trail import Arrival, Recorded, forked

_MOST_ACTS = 8
_LONGEST_ACT = 400


def notes(versions: Sequence[Sequence[Recorded]]) -> Iterator[tuple[NoteKind, str]]:
    if versions:
        message = N_(
            "Which version stands. They were recorded apart, in different logs, and no ruling is "
            "in force until one is chosen."
        )
        yield NoteKind.MISSING, tr(message)
    for number, version in enumerate(versions, 1):
        yield (
            NoteKind.OPEN_POINT,
            tr("Competing version {n}. {text}", n=number, text=" ".join(story(version))),
        )


def disagreements(log: Sequence[Recorded]) -> Iterator[tuple[NoteKind, str]]:
    """Ask about the labels and postings that two logs gave differently."""
    fork = forked(log)
    for subject, versions in fork.disagreements.open.items() if fork else ():
        rivals = [log[version - 1].event for version in versions]
        if postings := [each for each in rivals if isinstance(each, ScoresPosted)]:
            yield NoteKind.MISSING, decisions.rival_postings([each.at for each in postings])
            continue
        labels = ({subject: labels_in(each)[subject]} for each in rivals)
        told = [history.event(DetailsNoted.model_validate(each)) for each in labels]
        message = N_(
            "Two logs labelled this deal differently. Record the right one again: {labels:or}."
        )
        yield NoteKind.MISSING, tr(message, labels=[each.removesuffix(".") for each in told])


def changes(title: str, acts: Sequence[str], erased: int, filled: int) -> str:
    """Say in one line what a file would do to a deal or session that is held."""
    told = [shorten(each, _LONGEST_ACT, placeholder="…") for each in acts[:_MOST_ACTS]]
    if len(acts) > _MOST_ACTS:
        told.append(tr("Not shown: {n} more.", n=len(acts) - _MOST_ACTS))
    if erased:
        told.append(tr("Names and texts erased: {n}.", n=erased))
    if filled:
        told.append(tr("Names and texts filled in: {n}.", n=filled))
    return labelled(" ".join(title.split()), " ".join(told))


def story(version: Sequence[Recorded]) -> Iterator[str]:
    for author, events in groupby(version, key=lambda each: each.envelope.by):
        told = " ".join(history.event(each.event) for each in events)
        yield labelled(term(author), told)


def signer(key: str | None, name: str | None) -> str:
    if not key:
        return tr("unsigned")
    if name:
        return tr("signed by {name} (key {key})", name=name, key=key)
    return tr("signed by key {key}", key=key)


def arrival(came: Arrival) -> str:
    return tr("arrived {time}, {signed}", time=came.at, signed=signer(came.key, came.signer))


def twins(one: str, other: str) -> str:
    message = N_("Deal {one} is likely a duplicate of {other}: same day, board, and table or pair.")
    ids = {"one": short_id(one), "other": short_id(other)}
    return remedies.with_remedy(
        tr(message, **ids), remedies.JOIN_DEALS.fill(deal=ids["other"], other=ids["one"])
    )
