"""Reads pairs' numbers, and gives each pair the key by which every file of an evening knows it."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from renonce.adapters.formats.session.refusals import bad
from renonce.adapters.wording.language import N_

_SIDE_FIRST = re.compile(r"(NS|EW)([0-9]+)")
_PAIR = re.compile(r"([A-Z]{0,2})0{0,6}([0-9]{1,6})(NS|EW)?")
_SPACERS = re.compile(r"[\s:/()\[\]-]")


class PairNumber(NamedTuple):
    section: str
    number: int
    side: str
    """This is `NS` or `EW`, as the file writes it or else as the pair sat."""
    suffixed: bool


class Seating(NamedTuple):
    board: int
    ns: PairNumber | None
    ew: PairNumber | None
    round: str


@lru_cache(maxsize=8192)
def read_pair(written: str, section: str, side: str) -> PairNumber | None:
    """Read a pair's number. Programs write 0 for a pair that is missing."""
    text = _SPACERS.sub("", written).upper()
    if text in ("", "?", "BYE", "PHANTOM"):
        return None
    if side_first := _SIDE_FIRST.fullmatch(text):
        text = side_first[2] + side_first[1]
    if not (match := _PAIR.fullmatch(text)):
        raise bad(N_("A pair's number"), written)
    if not int(match[2]):
        return None
    return PairNumber(match[1] or section, int(match[2]), match[3] or side, bool(match[3]))


def read_side(written: str) -> str:
    side = _SPACERS.sub("", written).upper()
    return side if side in ("NS", "EW") else ""


class PairKeys:
    """Names each pair, with a section or a side only if its number alone would be ambiguous."""

    def __init__(
        self, listed: Iterable[PairNumber], seatings: list[Seating], *, in_matches: bool
    ) -> None:
        seated = {pair for each in seatings for pair in (each.ns, each.ew) if pair}
        sided = {*listed, *(pair for pair in seated if pair.suffixed)}
        sections = {(pair.section, pair.number) for pair in sided | seated if pair.section}
        self._by_section = len(sections) > len({number for _, number in sections})
        north_south = {self._bare(pair) for pair in sided if pair.side == "NS"}
        self._two_fields = set() if in_matches else self._sharing_numbers(seatings)
        for pair in sided:
            if pair.side == "EW" and self._bare(pair) in north_south:
                self._two_fields.add(self._section(pair))
        in_sections = (pair for pair in (*sorted(sided), *sorted(seated)) if pair.section)
        self.sections = {self.of(pair): pair.section for pair in in_sections}

    def of(self, pair: PairNumber) -> str:
        side = pair.side if self._section(pair) in self._two_fields else ""
        return f"{self._section(pair)}{pair.number}{side}"

    def seated(self, seating: Seating) -> tuple[str | None, str | None]:
        return seating.ns and self.of(seating.ns), seating.ew and self.of(seating.ew)

    def _section(self, pair: PairNumber) -> str:
        return pair.section if self._by_section else ""

    def _bare(self, pair: PairNumber) -> tuple[str, int]:
        return self._section(pair), pair.number

    def _sharing_numbers(self, seatings: list[Seating]) -> set[str]:
        """In Swiss pairs a board's number may come back, but nobody sits both ways in a round."""
        return self._both_ways(seatings, "board") & self._both_ways(seatings, "round")

    def _both_ways(self, seatings: list[Seating], during: str) -> set[str]:
        """Return the sections where most numbers sit both ways at once. A single one is a slip."""
        sat: dict[tuple[str, str], dict[int, set[object]]] = defaultdict(lambda: defaultdict(set))
        for each in seatings:
            for pair in filter(None, (each.ns, each.ew)):
                sat[self._section(pair), pair.side][pair.number].add(getattr(each, during))
        found = set()
        for section in {section for section, _ in sat}:
            ns, ew = sat[section, "NS"], sat[section, "EW"]
            both_ways = [number for number in ns.keys() & ew.keys() if ns[number] & ew[number]]
            if 2 * len(both_ways) > min(len(ns), len(ew)):
                found.add(section)
        return found
