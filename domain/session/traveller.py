"""One board's lines, and which earlier line a later one takes the place of."""

from collections.abc import Iterator, Sequence

from renonce.domain.session.sheet import Line

Place = tuple[str, str | None]


def places(line: Line) -> Iterator[Place]:
    """Yield the places that a line occupies. A room or a pair has only one line on each board."""
    if line.room:
        yield "room", line.room
    else:
        yield from (("pair", pair) for pair in (line.ns, line.ew) if pair)


class Traveller:
    """One board's results at every table. A later line replaces that of the same pair or room."""

    def __init__(self) -> None:
        self._seated: dict[Place, Line] = {}
        self._unnamed: list[Line] = []

    @property
    def lines(self) -> list[Line]:
        """The board's lines. Scores that name no pair count only until a score names one."""
        seated = list({id(line): line for line in self._seated.values()}.values())
        if any(line.is_scored for line in seated):
            return seated
        return [*seated, *self._unnamed]

    def changes(self, lines: Sequence[Line]) -> list[Line]:
        """Return the lines that a file adds or changes. An omitted table or round is kept."""
        unnamed = [line for line in lines if not any(places(line))]
        found = unnamed if unnamed != self._unnamed else []
        for line in (each for each in lines if any(places(each))):
            if old := self._of_the_same_table(line):
                line = _merged(old, line)
            elif not line.is_scored and any(each.is_scored for each in self._displaced(line)):
                continue
            if line != old:
                found.append(line)
        return found

    def enter(self, lines: Sequence[Line]) -> None:
        self._unnamed = [line for line in lines if not any(places(line))] or self._unnamed
        # A file that was loaded in another log must not take away a score or a table's number.
        merged = [_merged(self._of_the_same_table(each) or each, each) for each in lines]
        for line in [each for each in merged if not self._is_only_due(each)]:
            for old in self._displaced(line):
                for place in places(old):
                    self._seated.pop(place, None)
            self._seated |= dict.fromkeys(places(line), line)

    def _of_the_same_table(self, line: Line) -> Line | None:
        seated = self._displaced(line)
        return next((old for old in seated if (old.ns, old.ew) == (line.ns, line.ew)), None)

    def _is_only_due(self, line: Line) -> bool:
        has_news = line.is_scored or line.cancelled
        return not has_news and any(each.is_scored for each in self._displaced(line))

    def _displaced(self, line: Line) -> list[Line]:
        return [self._seated[place] for place in places(line) if place in self._seated]


def _merged(old: Line, new: Line) -> Line:
    if old is new:
        return new
    where = {"table": new.table or old.table, "round": new.round or old.round}
    return (new if new.is_scored or new.cancelled else old).model_copy(update=where)
