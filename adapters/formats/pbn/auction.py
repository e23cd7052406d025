"""The Auction section of a game, with its alerts."""

import re
from dataclasses import dataclass, field

from renonce.adapters.formats.pbn.tags import Tag
from renonce.adapters.wording.notation import ENGLISH
from renonce.domain.contract import BIDS, PASS, SKIPPED
from renonce.domain.seats import Seat

UNEXPLAINED = "Alert"
"""The note on a call that was alerted and no more."""
_WORD = re.compile(r"=\d+=|\$\d+|[!?]+|\^[IS]|[^\s=$!?^]+|\S")
_CALLS = {bid: bid for bid in BIDS} | {bid[:-1]: bid for bid in BIDS if bid.endswith("NT")}
_CALLS |= {"PASS": PASS, "P": PASS, "X": "X", "XX": "XX", "DBL": "X", "RDBL": "XX", "^S": SKIPPED}
_ANNOTATION = re.compile(r"=\d+=|\$\d+|[!?]+|\^I")


@dataclass(slots=True)
class Auction:
    first: Seat
    calls: list[str] = field(default_factory=list)
    marks: list[tuple[int, str]] = field(default_factory=list)
    """A call's place, counting from 1, and the number of its note or else `!`."""
    unread: int | None = None
    """The line of whatever stands after the end."""

    def add(self, word: str) -> bool:
        """Says whether the word may stand in an auction."""
        if call := _CALLS.get(word):
            self.calls.append(call)
        elif word == "-" and not self.calls:
            self.first = self.first.lho
        elif word == "AP":
            needed = [PASS] * (3 if set(self.calls) - {PASS} else 4)
            while self.calls[-len(needed) :] != needed:
                self.calls.append(PASS)
        elif not _ANNOTATION.fullmatch(word):
            return word in ("*", "+")
        elif self.calls and (word == "!" or word[0] == "="):
            self.marks.append((len(self.calls), word.strip("=")))
        return True


def read_auction(tag: Tag) -> Auction | None:
    """`None` if it cannot be read."""
    if not (first := ENGLISH.seats.get(tag.value.strip().lower())):
        return None
    auction, ended = Auction(first), False
    for line, text in tag.section:
        calls = [_CALLS.get(word, "") for word in text.upper().split()]
        if all(calls) and not ended:
            auction.calls += calls
            continue
        for word in _WORD.findall(text.upper()):
            if ended and (_ANNOTATION.fullmatch(word) or word in ("*", "-")):
                continue
            if ended or not auction.add(word):
                auction.unread = line
                return auction if ended or auction.calls[-3:] == [PASS] * 3 else None
            ended = word in ("AP", "*", "+")
    return auction


def is_all_calls(text: str) -> bool:
    return all(Auction(Seat.NORTH).add(word) for word in _WORD.findall(text.upper()))


def explanations(notes: list[Tag], auction: Tag, play: Tag | None) -> dict[str, Tag]:
    """The auction's notes by number. The play numbers its own afresh."""
    found: dict[str, Tag] = {}
    for note in notes:
        after_the_play = play and auction.line < play.line < note.line
        number = note.value.partition(":")[0].strip()
        if not (after_the_play and number in found) and note.line >= auction.line:
            found.setdefault(number, note)
    return found
