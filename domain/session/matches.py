"""Who meets whom in an event of matches: the match that a line is of, and its other table."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from renonce.domain.session.published import Match, RankedBy
from renonce.domain.session.score_sheet import (
    AT_TEAMS,
    HOME,
    VISITORS,
    Room,
    Scoring,
    TravellerLine,
)
from renonce.domain.session.state import Session

_FEWEST_FOR_POINTS = 5
"""Matches of fewer boards are usually scored by their IMPs alone."""


class Schedule:
    """The matches that the files list, followed by those that only their lines show."""

    def __init__(self, session: Session) -> None:
        self.matches = session.matches
        self._between = defaultdict[frozenset[str | None], list[int]](list)
        for number, match in enumerate(self.matches):
            self._between[frozenset((match.home, match.away))].append(number)
        self._unlisted: dict[object, int] = {}

    def number_of(self, line: TravellerLine) -> int | None:
        """Return the place in `matches` of the one that a line was played in."""
        if not (line.ns and line.ew):
            return None
        sides = frozenset((line.ns, line.ew))
        listed = [n for n in self._between.get(sides, ()) if _may_hold(self.matches[n], line)]
        if listed:
            return min(listed, key=lambda n: _distance(self.matches[n], line))
        # At multiple teams, the two tables of a match play its boards in different rounds.
        turn = line.again if line.of_teams or line.room else line.round
        if (sides, turn) not in self._unlisted:
            self._unlisted[sides, turn] = len(self.matches)
            home, away = (HOME, VISITORS) if line.room else (line.ns, line.ew)
            self.matches.append(Match(home=home, away=away, round=line.round))
        return self._unlisted[sides, turn]


def _may_hold(match: Match, line: TravellerLine) -> bool:
    if match.boards:
        return line.board in match.boards and (match.round or 0) >= (line.again or 0)
    return True


def _distance(match: Match, line: TravellerLine) -> int:
    return abs((match.round or 0) - (line.round or 0))


def is_in_matches(session: Session) -> bool:
    if session.scoring in AT_TEAMS or session.matches:
        return True
    return _uses_numbers_again(session) and not session.has_a_ranking


def _uses_numbers_again(session: Session) -> bool:
    return any(line.again for file in session.files for line in file.lines)


def look_like_swiss_pairs(session: Session) -> bool:
    """Return whether pairs play long rounds on the same boards, and no file lists their matches."""
    if session.scoring in AT_TEAMS or session.matches:
        return False
    uses = [session.lines(board) for board in session.travellers]
    if not all(map(go_by_rounds, uses)):
        return False
    met = Counter((line.round, line.ns, line.ew) for lines in uses for line in lines)
    return _uses_numbers_again(session) or max(met.values(), default=0) >= _FEWEST_FOR_POINTS


def has_long_rounds(session: Session) -> bool:
    """Return whether each round is a match, after which the boards may be dealt again."""
    is_one_match = HOME in session.entries
    return not is_one_match and (is_in_matches(session) or look_like_swiss_pairs(session))


def go_by_rounds(lines: Sequence[TravellerLine]) -> bool:
    """Return whether all the tables play a board in one round, each time its number is used."""
    rounds = {(each.again, each.round) for each in lines}
    return all(turn for _, turn in rounds) and len(rounds) == len(dict(rounds))


def may_come_round(session: Session, line: TravellerLine) -> bool:
    """Return whether the files give reason to think that a later round has this board's number."""
    return _uses_numbers_again(session) or any(
        (each.round or 0) > (line.round or 0) and (line.board in each.boards or not each.boards)
        for each in session.matches
        if each.away and not each.is_played
    )


def ranked_by(session: Session) -> RankedBy:
    """Return what an event of matches is ranked by, as its file says or else as is usual."""
    told = [each.published.ranked_by for each in session.files if each.published]
    if by := next((e for e in reversed(told) if e not in (None, RankedBy.PERCENT)), None):
        return by
    if session.scoring is Scoring.KNOCKOUT:
        return RankedBy.IMPS
    lines = [line for board in session.travellers for line in session.lines(board)]
    met = Counter((line.ns, line.ew, line.again) for line in lines if line.of_teams)
    is_short = met and max(met.values()) < _FEWEST_FOR_POINTS
    return RankedBy.IMPS if is_short else RankedBy.VICTORY_POINTS


def has_moved_by(session: Session, match: Match, imps: float) -> bool:
    """Return whether a later file has changed a match's margin by just this much."""
    listed = (each for file in session.files if file.published for each in file.published.matches)
    return any(
        abs(each.margin + imps - match.margin) <= 0.5
        for each in listed
        if (each.round, each.entries) == (match.round, match.entries) and each != match
        if each.margin is not None and match.margin is not None
    )


def match_of(session: Session, line: TravellerLine) -> Match | None:
    schedule = Schedule(session)
    return None if (number := schedule.number_of(line)) is None else schedule.matches[number]


def room_of(session: Session, line: TravellerLine) -> Room | None:
    """The team that a file names first sits North-South in the open room."""
    if not line.of_teams or not (match := match_of(session, line)) or match not in session.matches:
        return line.room
    return Room.OPEN if line.ns == match.home else Room.CLOSED


def is_still_to_come(session: Session, turn: int) -> bool:
    """Return whether the files stop before a round, whose boards may have old numbers."""
    rounds = [each.round for each in session.matches if each.is_played and each.round]
    if not rounds or turn <= max(rounds):
        return False
    return last_round(session) < turn


def last_round(session: Session) -> int:
    rounds = (line.round or 0 for board in session.travellers for line in session.lines(board))
    return max(rounds, default=0)


def lacks_its_boards(session: Session, line: TravellerLine) -> bool:
    return line.of_teams and match_of(session, line) in without_boards(session)


def is_the_other_table(line: TravellerLine, other: TravellerLine) -> bool:
    is_the_same_board = (other.board, other.again) == (line.board, line.again)
    return is_the_same_board and (other.ew, other.ns) == (line.ns, line.ew)


def without_boards(session: Session) -> list[Match]:
    """Return the teams' matches that have a result, and no board with both tables' scores."""
    if session.scoring not in AT_TEAMS or not session.matches:
        return []
    schedule, lines = Schedule(session), list(session.results())
    seated = {(each.board, each.again, each.ns, each.ew) for each in lines}
    whole = {schedule.number_of(e) for e in lines if (e.board, e.again, e.ew, e.ns) in seated}
    listed = enumerate(session.matches)
    return [each for n, each in listed if each.away and each.is_played and n not in whole]


def tables_of(session: Session, board: int) -> list[TravellerLine]:
    """Return a board's lines, with an empty one for each table of a match that has none."""
    lines = session.lines(board)
    return [*lines, *_unfiled(session, board, lines)]


def _unfiled(session: Session, board: int, lines: list[TravellerLine]) -> Iterator[TravellerLine]:
    held = {(each.ns, each.ew, each.round) for each in lines}
    for match in without_boards(session):
        for ns, ew in (match.entries, match.entries[::-1]):
            if (board in match.boards or not match.boards) and (ns, ew, match.round) not in held:
                other = next(
                    (e for e in lines if (e.ew, e.ns, e.round) == (ns, ew, match.round)), None
                )
                again = other.again if other else match.round
                table = str(match.table) if match.table else None
                yield TravellerLine(
                    board=board,
                    ns=ns,
                    ew=ew,
                    table=table,
                    round=match.round,
                    of_teams=True,
                    again=again,
                )
