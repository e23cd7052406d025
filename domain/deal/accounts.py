"""Put a deal's record in the order of play, with one side's account or with play entered late.

Each event has a tag, such as its version. A nested event takes the tag of the one that holds it.
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import TypeVar

from renonce.domain import events as e
from renonce.domain.commands import DealCommand, MakeCall
from renonce.domain.events import AccountAdopted, AccountGiven, Event, PlayRecalled
from renonce.domain.seats import Witness

MOST_LINES = 400
"""This limits all of a deal's accounts together. A whole play, tapped in, takes about 55 lines."""

Tag = TypeVar("Tag")

_OF_THE_WHOLE_DEAL = (e.AttentionDrawn, e.DummyLooked, e.ClaimMade, e.ClaimAgreed, e.ClaimDisputed)
_RECTIFYING = (e.PointFound, e.OptionChosen, e.CardRefused, e.LeadOptionChosen, e.ActsCoincided)
"""These are of the auction or of the play, according to what they follow."""
_BEFORE_ANY_CALL = (e.BoardMarked, e.ContractReached)
_RESUMING_PLAY = (e.RevokeCorrected, e.CardChanged, e.CardWithdrawn)


def heard_by(record: Sequence[tuple[Tag, Event]], by: Witness) -> list[tuple[Tag, Event]]:
    """Return a witness's own lines, and the part of the record that his account shares.

    An account parts from the agreed play at its first card. Play that is recorded while an account
    with cards is adopted continues that account, and no other.
    """
    record = with_the_auction_in_place(record)
    heard: list[tuple[Tag, Event]] = []
    with_cards: set[Witness] = set()
    adopted: Witness | None = None
    events = [event for _, event in record]
    on_cards = {at for at, event in enumerate(events) if _rests_on_cards(event)}
    on_cards.difference_update(*reports_in(events))
    for at, (tag, event) in enumerate(record):
        if isinstance(event, AccountAdopted):
            adopted = event.by
        elif isinstance(event, AccountGiven):
            if has_cards(event):
                with_cards.add(event.by)
            if event.by is by:
                heard.append((tag, event))
        elif adopted is by or with_cards.isdisjoint({by, adopted}) or at not in on_cards:
            heard.append((tag, event))
    return heard


def reports_in(record: Sequence[Event]) -> list[list[int]]:
    """Return the places of each report of an irregularity, and of its findings and choices."""
    found: list[list[int]] = []
    is_being_told = False
    for at, event in enumerate(record):
        if isinstance(event, e.IrregularityReported):
            found.append([at])
            is_being_told = True
        elif isinstance(event, e.CardPlayed | e.RevokeCorrected | PlayRecalled):
            is_being_told = False
        elif is_being_told and isinstance(event, e.PointFound | e.OptionChosen):
            found[-1].append(at)
    return found


def has_cards(event: Event) -> bool:
    return any(isinstance(each, e.CardPlayed) for each in (event, *event.nested_events()))


def is_of_the_play(event: Event) -> bool:
    return event.is_play or isinstance(event, e.PlayTakenUp)


def _rests_on_cards(event: Event) -> bool:
    if isinstance(event, PlayRecalled):
        return any(map(_rests_on_cards, event.events))
    return is_of_the_play(event) and not isinstance(event, _OF_THE_WHOLE_DEAL)


def in_order_of_play(record: Sequence[tuple[Tag, Event]]) -> list[tuple[Tag, Event]]:
    """Return the record with its accounts' lines and its recalled play in their places.

    The result is often agreed before anyone disputes the play. So play that is told afterwards
    goes before the end of play, and before everything that followed the end.
    """
    record = with_the_auction_in_place(record)
    told = [at for at, (_, each) in enumerate(record) if _tells_play(each)]
    if not told:
        return list(_unwrapped(record))
    play, ending = _parted(record[: told[-1] + 1])
    calls = _attention_after([event for _, event in record[: told[0]]])
    again = [(record[told[-1]][0], call) for call in calls]
    return [*play, *again, *ending, *_unwrapped(record[told[-1] + 1 :])]


def _recalled_calls(record: Sequence[Event]) -> list[int]:
    """Return the places of the calls that were entered late, and of their findings and choices."""
    found: list[int] = []
    is_of_the_auction = False
    for at, line in enumerate(record):
        if isinstance(line, PlayRecalled):
            if acts := [each for each in line.events if not isinstance(each, _RECTIFYING)]:
                is_of_the_auction = isinstance(acts[0], e.CallMade)
            found += [at] * is_of_the_auction
    return found


def goes_on_calling(record: Sequence[Event], commands: Sequence[DealCommand]) -> bool:
    """Return whether these are calls, or rectify the call that was last recalled."""
    if all(isinstance(each, _RECTIFYING) for each in commands):
        acts = [at for at, each in enumerate(record) if each.is_play or each.calls_the_director]
        return bool(acts) and acts[-1] in _recalled_calls(record)
    return isinstance(commands[0], MakeCall | e.CallMade)


def _follows_the_auction(event: Event) -> bool:
    return has_cards(event) or event.ends_play or isinstance(event, e.PlayTakenUp)


def with_the_auction_in_place(record: Sequence[tuple[Tag, Event]]) -> Sequence[tuple[Tag, Event]]:
    """Put calls that were entered late before the play, and after the board and the contract."""
    if not (late := _recalled_calls([event for _, event in record])):
        return record
    others = [each for at, each in enumerate(record) if at not in late]
    before = list(takewhile(lambda each: not _follows_the_auction(each[1]), others))
    rest = others[len(before) :]
    return [
        *before,
        *(each for each in rest if isinstance(each[1], _BEFORE_ANY_CALL)),
        *_unwrapped([record[at] for at in late]),
        *(each for each in rest if not isinstance(each[1], _BEFORE_ANY_CALL)),
    ]


def _tells_play(event: Event) -> bool:
    if isinstance(event, AccountGiven):
        return any(each.is_play and not isinstance(each, e.AttentionDrawn) for each in event.events)
    return isinstance(event, PlayRecalled)


def _unwrapped(record: Sequence[tuple[Tag, Event]]) -> Iterator[tuple[Tag, Event]]:
    for tag, event in record:
        holds_lines = isinstance(event, AccountGiven | PlayRecalled)
        yield from ((tag, each) for each in (event.nested_events() if holds_lines else [event]))


def _parted(
    record: Sequence[tuple[Tag, Event]],
) -> tuple[list[tuple[Tag, Event]], list[tuple[Tag, Event]]]:
    """Return the events of the play, and those from its end onwards."""
    play: list[tuple[Tag, Event]] = []
    ending: list[tuple[Tag, Event]] = []
    for tag, line in record:
        is_told = isinstance(line, AccountGiven | PlayRecalled)
        for _, event in _unwrapped([(tag, line)]):
            if is_told and is_of_the_play(event):
                play.append((tag, event))
            elif _resumes_play(event, [each for _, each in ending]):
                play, ending = [*play, *ending, (tag, event)], []
            elif isinstance(event, e.CardPlayed) or not (ending or event.ends_play):
                play.append((tag, event))
            else:
                ending.append((tag, event))
    return play, ending


def _resumes_play(event: Event, ending: Sequence[Event]) -> bool:
    """Return whether play went on after it seemed to end, by a correction or despite a claim."""
    if isinstance(event, e.CardPlayed):
        ends = (each for each in ending if each.ends_play or isinstance(each, e.ClaimAgreed))
        return all(isinstance(each, e.ClaimMade) for each in ends)
    return isinstance(event, _RESUMING_PLAY)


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


def added_to(record: Sequence[tuple[Tag, Event]], by: Witness) -> list[tuple[Tag, Event]]:
    """Return the record with an account added to it, and nothing overruled.

    That is what an adoption meant in formats 1 and 2, and those that they stored still mean it.
    """
    events = [event for _, event in record]
    lines_of_play = [
        at
        for at, each in enumerate(events)
        if isinstance(each, AccountGiven) and each.by is by and has_cards(each)
    ]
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
