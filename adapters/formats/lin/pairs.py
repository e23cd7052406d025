"""LIN's `xx|value|` pairs, from a file or from a pasted handviewer address."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import parse_qsl

from renonce.adapters.formats.record import LONGEST_GAME

CUT, REMOTE, STRAY, PROSE, END = "cut", "remote", "stray", "prose", "end"
"""Tags of our own, which no two letters can be."""
ADDRESS = re.compile(r"\s*(https?://|www\.)\S*\?")
_COMMENT = re.compile(r"\{[^{}]*\}")
_REMARK = re.compile(r"\([^()]*\)|\{[^{}]*\}")


class Pair(NamedTuple):
    line: int
    tag: str
    value: str


def pairs(lines: Iterable[str]) -> Iterator[Pair]:
    """A line break means nothing, and may fall inside a value."""
    tag, text, number = None, "", 0
    for number, line in enumerate(lines, 1):
        if tag is None and ADDRESS.match(line):
            yield from (each._replace(line=number) for each in _of_an_address(line.strip()))
            yield Pair(number, END, "")
            continue
        *closed, rest = line.rstrip("\n").split("|")
        for part in closed:
            part, text = text + part, ""
            if tag is not None:
                yield Pair(number, tag, part.strip())
                tag = None
            elif match := re.search(r"(?:^|\s)([a-z]{2})$", part.strip().lower()[-3:]):
                tag = match[1]
                if len(part.strip()) > len(tag):
                    yield Pair(number, PROSE, "")
            elif part.strip():
                yield Pair(number, STRAY, part.strip())
        # Where a tag is due, a longer line is someone's heading.
        if tag or len(rest.strip()) <= 2:
            text = (text + rest)[:LONGEST_GAME]
        else:
            text = ""
            yield Pair(number, PROSE, "")
    if tag not in (None, "pg") or (tag is None and text.strip().lower() in ("p", "pc", "m", "mc")):
        yield Pair(number, CUT, "")
    elif text.strip():
        yield Pair(number, PROSE, "")


def _of_an_address(address: str) -> Iterator[Pair]:
    asked = {name.lower(): value for name, value in parse_qsl(address.partition("?")[2])}
    if "lin" in asked:
        yield from pairs(["st||" + asked["lin"]])  # The prefix keeps it from being an address.
        return
    if not asked.keys() & set("nesw"):
        yield Pair(0, REMOTE, "")
        return
    dealer = "swne".find(asked.get("d", "?").lower()[:1]) + 1
    play = _REMARK.sub("", asked.get("p", "")).replace(" ", "")
    given = [
        ("pn", ",".join(asked.get(f"{seat}n", "") for seat in "swne")),
        ("md", f"{dealer or ''}" + ",".join(asked.get(seat, "") for seat in "swne")),
        ("ah", asked.get("b")),
        ("sv", asked.get("v")),
        *_auction(asked.get("a", "")),
        *(("pc", card) for card in re.findall(r".(?:10|.)?", play)),
        ("mc", asked.get("c")),
    ]
    yield from (Pair(0, tag, value) for tag, value in given if value)


def _auction(written: str) -> Iterator[tuple[str, str]]:
    """An explanation follows its call, in round brackets."""
    for place, part in enumerate(re.split(r"\(([^()]*)\)", _COMMENT.sub("", written))):
        calls = part.replace(" ", "")
        if place % 2:
            yield "an", part.strip()
        elif re.fullmatch(r"-[1-7]\w{2,5}", calls):
            yield "contract", calls[1:]
        else:
            yield "mb", calls
