"""LIN's `xx|value|` pairs, from a file or from a pasted handviewer address."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import parse_qsl

from renonce.adapters.formats.record import LONGEST_GAME

CUT, REMOTE, STRAY, END = "cut", "remote", "stray", "end"
"""Tags of our own, which no two letters can be."""
ADDRESS = re.compile(r"\s*(https?://|www\.)\S*\?")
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
            elif part.strip():
                yield Pair(number, STRAY, part.strip())
        # Where a tag is due, a longer line is someone's heading.
        text = (text + rest)[:LONGEST_GAME] if tag or len(rest.strip()) <= 2 else ""
    if tag not in (None, "pg") or (tag is None and text.strip().lower() in ("p", "pc", "m", "mc")):
        yield Pair(number, CUT, "")


def _of_an_address(address: str) -> Iterator[Pair]:
    asked = {name.lower(): value for name, value in parse_qsl(address.partition("?")[2])}
    if "lin" in asked:
        yield from pairs(["st||" + asked["lin"]])  # The prefix keeps it from being an address.
        return
    if not asked.keys() & set("nesw"):
        yield Pair(0, REMOTE, "")
        return
    dealer = "swne".find(asked.get("d", "?").lower()[:1]) + 1
    calls, play = (_REMARK.sub("", asked.get(name, "")).replace(" ", "") for name in "ap")
    given = [
        ("pn", ",".join(asked.get(f"{seat}n", "") for seat in "swne")),
        ("md", f"{dealer or ''}" + ",".join(asked.get(seat, "") for seat in "swne")),
        ("ah", asked.get("b")),
        ("sv", asked.get("v")),
        ("contract", calls[1:]) if re.fullmatch(r"-[1-7]\w{2,5}", calls) else ("mb", calls),
        *(("pc", card) for card in re.findall(r".(?:10|.)?", play)),
        ("mc", asked.get("c")),
    ]
    yield from (Pair(0, tag, value) for tag, value in given if value)
