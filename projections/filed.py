"""The club's own ranking, and the results that it was worked out from."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, cycle
from string import ascii_uppercase
from typing import NamedTuple

from renonce.domain.forks import Ancestry
from renonce.domain.session import state
from renonce.domain.session.events import FileLoaded
from renonce.domain.session.published import Placing, Published, RankedBy
from renonce.domain.session.score_sheet import TravellerLine, by_board, seating
from renonce.domain.session.state import Session


class CountedFile(NamedTuple):
    """A file whose figures count, and the session as it stood when that file was loaded."""

    version: int
    file: FileLoaded
    published: Published
    then: Session


@dataclass(frozen=True)
class Filed:
    """What the scoring program last published. Sections may each have a file of their own."""

    sources: list[CountedFile] = field(default_factory=list)
    """The latest comes first."""
    placings: dict[str, Placing] = field(default_factory=dict)
    source_of: dict[str, CountedFile] = field(default_factory=dict)
    lines: Mapping[int, list[TravellerLine]] = field(default_factory=dict)
    """Each board's lines, as the files had them."""
    awaited: Mapping[str, str] = field(default_factory=dict)
    """The section of each pair, in those sections that no file ranks yet."""

    @property
    def ranked_by(self) -> RankedBy | None:
        return self.sources[0].published.ranked_by if self.placings else None

    def is_of(self, session: Session) -> bool:
        """Return whether the session has just the results that the ranking counts."""
        return [(each.then, each.file.lacks) for each in self.sources] == [(session, None)]

    @cached_property
    def sections(self) -> dict[int, str]:
        """Return each source's letter by its version, if each ranks other entries from the first.

        Sections that have no letters are given them in the order of their numbers.
        """
        rankings = [each.published.ranking for each in self.sources]
        are_apart = sum(map(len, rankings)) == len(self.placings)
        if len(rankings) < 2 or not (are_apart and all(_has_a_winner(each) for each in rankings)):
            return {}
        in_order = sorted(
            self.sources,
            key=lambda each: min((len(e.entry), e.entry) for e in each.published.ranking),
        )
        letters = zip(in_order, cycle(ascii_uppercase))
        return {each.version: each.file.section or letter for each, letter in letters}


def _has_a_winner(ranking: Iterable[Placing]) -> bool:
    return any(each.rank in (1, None) for each in ranking)


def filed(session: Session) -> Filed:
    """Return each entry's latest placing. With none, the latest points still show the method."""
    sources, placings, source_of = (
        list[CountedFile](),
        dict[str, Placing](),
        dict[str, CountedFile](),
    )
    files = [(n, each, each.published) for n, each in session.loads.items() if each.published]
    gone: set[str] = set()
    for version, file, published in reversed(files):
        rows = [e for e in published.ranking if e.entry not in placings and e.entry not in gone]
        is_alike = not sources or published.ranked_by is sources[0].published.ranked_by
        if rows and is_alike and _is_usable(session, file, published):
            sources.append(CountedFile(version, file, published, as_loaded(session, version)))
            placings |= {each.entry: each for each in rows}
            source_of |= dict.fromkeys((each.entry for each in rows), sources[-1])
            # A pair that played and was left out of this ranking is not put back by an older one.
            gone.update(key for each in published.points for key in (each.ns, each.ew) if key)
        gone.update(file.withdrawn)
    for version, file, published in reversed(files):
        if published.points and not sources:
            sources.append(CountedFile(version, file, published, as_loaded(session, version)))
    lines = by_board(chain.from_iterable(_lines(session, e, source_of, sources) for e in sources))
    return Filed(sources, placings, source_of, lines, _awaited(session, placings, len(sources)))


def _awaited(session: Session, placings: Mapping[str, Placing], files: int) -> dict[str, str]:
    """Pairs that meet none of the ranked ones are of another section, with or without a letter."""
    if not placings or session.entries.keys() <= placings.keys():
        return {}
    seated = {(each.ns, each.ew) for each in session.results() if each.ns and each.ew}
    if any((ns in placings) != (ew in placings) for ns, ew in seated):
        return {}
    unranked = {key for pairs in seated for key in pairs} & session.entries.keys() - placings.keys()
    return {key: section_of(session, key) or ascii_uppercase[files % 26] for key in unranked}


def section_of(session: Session, key: str) -> str:
    """Return the section that a file gives a pair, or the letters that its number begins with."""
    return session.entries[key].section or key.removesuffix(key.lstrip(ascii_uppercase))


def before_format_3(session: Session) -> Filed:
    """Return the percentages that earlier releases kept of a ranking. They kept no fields."""
    loads = [n for n, each in session.loads.items() if _has_bare_percentages(each)]
    if not loads:
        return Filed()
    then = as_loaded(session, loads[-1])
    placings = {
        key: Placing(entry=key, figure=each.filed_percent)
        for key, each in then.entries.items()
        if each.filed_percent is not None
    }
    published = Published(ranked_by=RankedBy.PERCENT)
    source = CountedFile(loads[-1], session.loads[loads[-1]], published, then)
    return Filed([source], placings, dict.fromkeys(placings, source), by_board(then.results()))


def _has_bare_percentages(file: FileLoaded) -> bool:
    return not file.published and any(e.filed_percent is not None for e in file.entries)


def lacks_its_ranking(session: Session) -> bool:
    """Return whether an earlier release loaded a file that has a ranking, and did not keep it."""
    old = (each for file in session.files if not file.published for each in file.entries)
    return any(each.filed_rank or each.filed_percent is not None for each in old)


def _is_usable(session: Session, file: FileLoaded, published: Published) -> bool:
    """A ranking is of no use if it has only a few of the pairs, or the director rescores it."""
    chosen = session.scoring if "stated_scoring" in session.given else None
    if chosen and file.scoring and chosen.unit is not file.scoring.unit:
        return False
    ranked = {each.entry for each in published.ranking}
    if 2 * len(ranked) > len(session.entries):
        return True
    met = {k for e in session.results() if e.ns in ranked or e.ew in ranked for k in (e.ns, e.ew)}
    return 2 * len(ranked) > len(met | ranked)


def as_loaded(session: Session, version: int) -> Session:
    """Return the session as the log that made this load then had it."""
    if not session.follows and version == max(session.loads):
        return session
    saw = Ancestry(session.follows).saw if session.follows else int.__gt__
    loads = session.loads.items()
    return state.replay(each for n, each in loads if n == version or saw(version, n))


def _lines(
    session: Session,
    source: CountedFile,
    source_of: Mapping[str, CountedFile],
    sources: list[CountedFile],
) -> Iterator[TravellerLine]:
    """Return the results that a file's ranking counts."""
    lines, file, published = list(source.then.results()), source.file, source.published
    is_carried_over = any(each.tonight is not None for each in published.ranking)
    if not lines or (file.only_ranked and not is_carried_over):
        held = set(map(seating, lines))  # It ranks results that only a later file gives.
        lines += [each for each in session.results() if seating(each) not in held]
    elif file.lacks and published.points and not _has_running_totals(published, lines):
        own = {(each.board, each.ns, each.ew) for each in published.points}
        lines = [each for each in lines if (each.board, each.ns, each.ew) in own]
    if len(sources) == 1:
        return iter(lines)
    return (
        each
        for each in lines
        if (source_of.get(each.ns or "") or source_of.get(each.ew or "") or sources[0]) is source
    )


def _has_running_totals(published: Published, held: Iterable[TravellerLine]) -> bool:
    """Return whether a file of the later boards ranks the earlier ones too.

    In an event of matches, the matches themselves show that.
    """
    if published.matches:
        return True
    boards, points = (
        {each.board for each in published.points},
        defaultdict[object, list[float]](list),
    )
    lacked = {each.board for each in held} - boards
    if not lacked or max(lacked) > min(boards):
        return False
    for each in published.points:
        points[each.ns].append(each.for_ns or 0)
        points[each.ew].append(each.for_ew or 0)

    def has_more(placing: Placing) -> bool:
        own = points[placing.entry]
        if placing.boards:
            return placing.boards > len(own)
        return placing.total is not None and abs(placing.total - sum(own)) > 1

    return 2 * sum(map(has_more, published.ranking)) > len(published.ranking)
