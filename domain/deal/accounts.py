"""Disputed play: build the record as it would read if one side's account were true."""

from collections.abc import Sequence
from typing import TypeVar

from renonce.domain import events as e
from renonce.domain.events import AccountAdopted, AccountGiven, Event
from renonce.domain.seats import Witness

MOST_LINES = 200
"""This limits all of a deal's accounts together. Four whole accounts take about 70 lines."""

Tag = TypeVar("Tag")


def as_told_by(record: Sequence[tuple[Tag, Event]], by: Witness) -> list[tuple[Tag, Event]]:
    """Return the record with one witness's account spliced in, and the other accounts left out.

    The result is often agreed before anyone disputes the play. So the account's cards, and what
    came between them, go before the end of play that follows the last agreed card. Each event
    keeps its tag, and the account's events take the tag of the line that gave them.
    """
    events = [event for _, event in record]
    lines_of_play = [at for at, each in enumerate(events) if _is_play_by(each, by)]
    last_of_play = max(lines_of_play, default=-1)
    told: list[tuple[Tag, Event]] = []
    ending: list[tuple[Tag, Event]] = []
    for at, (tag, event) in enumerate(record):
        if at > last_of_play or isinstance(event, e.CardPlayed):
            told += ending
            ending = []
        if isinstance(event, AccountGiven):
            if event.by is by:
                told += [(tag, each) for each in event.events]
            if at == last_of_play:
                told += [(tag, each) for each in _attention_after(events[: lines_of_play[0]])]
        elif at < last_of_play and (ending or event.ends_play):
            ending.append((tag, event))
        else:
            told.append((tag, event))
    return [pair for pair in (*told, *ending) if not isinstance(pair[1], AccountAdopted)]


def _attention_after(agreed: Sequence[Event]) -> list[Event]:
    """Return the calls for the director that came after the last agreed card.

    He is called before he hears the accounts, so those calls apply to the accounts' cards too.
    """
    found: list[Event] = []
    for event in agreed:
        if event.ends_play:
            break
        if isinstance(event, e.CardPlayed | e.RevokeCorrected):
            found = []
        elif isinstance(event, e.AttentionDrawn):
            found.append(event)
    return found


def _is_play_by(event: Event, by: Witness) -> bool:
    if not isinstance(event, AccountGiven) or event.by is not by:
        return False
    return any(isinstance(each, e.CardPlayed) for each in event.events)


def as_found(record: Sequence[tuple[Tag, Event]]) -> list[tuple[Tag, Event]]:
    """Return the record with the last adopted account spliced in, if there is one."""
    for at, (_, event) in reversed(list(enumerate(record))):
        if isinstance(event, AccountAdopted):
            return [*as_told_by(record[:at], event.by), *record[at + 1 :]]
    return list(record)
