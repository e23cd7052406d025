"""A small scoring program for events of matches, which shares no code with Renonce's scoring."""

import random
from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass, field

from support.scoring_files import element, usebio_of

_IMPS = (2, 5, 9, 13, 17, 22, 27, 32, 37, 43, 50, 60, 75, 90, 110, 130, 150, 175, 200)
_SCORES = (-100, 110, 140, 600, 630, -200, 120, 90, -110, -140)
"""Each of these can be scored at every vulnerability."""


def imps(points):
    return bisect_right(_IMPS, abs(points) / 10) * (1 if points > 0 else -1)


def _in_steps(limits, margin):
    return 10 + bisect_left(limits, abs(margin)) * (1 if margin > 0 else -1)


def continuous(margin):
    """The WBF's formula, for matches of six boards."""
    tau = (5**0.5 - 1) / 2
    scale = [
        round(1000 * min(2, 1 + (1 - tau ** (n / 5 / 6**0.5)) / (1 - tau**3))) for n in range(99)
    ]
    while steep := [n for n in range(1, 98) if 2 * scale[n] < scale[n - 1] + scale[n + 1]]:
        scale[steep[0]] += 1
    won = scale[min(98, int(abs(margin) + 0.5))]
    return (won if margin > 0 else 2000 - won) / 100


def discrete(margin):
    return _in_steps((0, 2, 4, 7, 10, 13, 17, 21, 26, 32), margin)


def home_made(margin):
    return _in_steps(range(2, 50, 5), margin)


def by_percent(percent):
    limits = (0.78, 2.39, 4.02, 5.72, 7.51, 9.45, 11.62, 14.17, 17.37, 22.13)
    return _in_steps(limits, round(percent - 50, 2))


def butler(score, scores):
    kept = sorted(scores)[1:-1]
    mean = sum(kept) / len(kept)
    return imps(score - int(abs(mean) / 10 + 0.5) * (10 if mean > 0 else -10))


def cross_imps(score, scores):
    return sum(imps(score - other) for other in scores) / (len(scores) - 1)


def matchpoints(score, scores):
    return sum(1 + (score > other) - (score < other) for other in scores) - 1


@dataclass
class Event:
    """Matches of six boards. `scores` is by round, board and the entry sitting North-South."""

    kind: str = "SWISS_TEAMS"
    entries: int = 12
    rounds: int = 4
    sets: int = 4
    """With fewer sets of boards than rounds, the numbers come round again."""
    scale: object = continuous
    method: object = None
    """This scores a board across the field, at Swiss pairs."""
    has_boards: bool = True
    fines: Counter = field(default_factory=Counter)
    """The IMPs that a team loses, by round and team."""
    scores: dict = field(default_factory=dict)

    def matches(self):
        """Yield each round, its boards, and the two sides. An odd entry has a bye."""
        for turn in range(1, self.rounds + 1):
            seats = [1, *(2 + (n + turn - 1) % (self.entries - 1) for n in range(self.entries - 1))]
            first = 6 * ((turn - 1) % self.sets) + 1
            for table in range((self.entries + 1) // 2):
                home, away = seats[table], seats[-table - 1]
                yield turn, range(first, first + 6), home, away if away != home else None

    def score(self, turn, board, ns):
        drawn = random.Random(f"{turn} {board} {ns}").choice(_SCORES)
        return self.scores.get((turn, board, ns), drawn)

    def on_the_board(self, turn, board, home, away):
        if not self.method:
            return imps(self.score(turn, board, home) - self.score(turn, board, away))
        seated = [ns for n, _, ns, ew in self.matches() if n == turn and ew]
        scores = [self.score(turn, board, ns) for ns in seated]
        return self.method(self.score(turn, board, home), scores)

    def margin(self, turn, boards, home, away):
        total = sum(self.on_the_board(turn, board, home, away) for board in boards)
        if self.method is matchpoints:
            return 100 * total / 6 / (2 * (self.entries // 2 - 1))
        return total - self.fines[turn, home] + self.fines[turn, away]

    def points(self, turn, boards, home, away):
        if not away:
            return 12, 0
        won = (self.scale or float)(self.margin(turn, boards, home, away))
        return won, round((20 if self.scale else 0) - won, 2)

    def ranking(self):
        """Return each entry's place and total, by its number."""
        totals = Counter()
        for match in self.matches():
            totals.update(dict(zip(match[2:], self.points(*match), strict=True)))
        totals = {str(entry): round(total, 2) for entry, total in totals.items() if entry}
        return {k: (1 + sum(e > own for e in totals.values()), own) for k, own in totals.items()}

    def usebio(self):
        listed = [
            element("PAIR", PAIR_NUMBER=key, PLACE=place, TOTAL_SCORE=total)
            if self.method
            else element(f'TEAM TEAM_ID="{key}"', PLACE=place, TOTAL_SCORE=total)
            for key, (place, total) in self.ranking().items()
        ]
        labels = {"MATCH_SCORING_METHOD": "VPS" if self.scale else "IMPS"}
        labels["BOARD_SCORING_METHOD"] = "MATCH_POINTS" if self.method is matchpoints else "IMPS"
        parts = [f"<{name}>{value}</{name}>" for name, value in labels.items()]
        parts += [element("PARTICIPANTS", *listed), *(self._match(*e) for e in self.matches())]
        return usebio_of(*parts, kind=self.kind)

    def _match(self, turn, boards, home, away):
        names = ("NS_PAIR_NUMBER", "EW_PAIR_NUMBER", "NS_SCORE", "EW_SCORE")
        if not self.method:
            names = ("TEAM", "OPPOSING_TEAM", "TEAM_SCORE", "OPPOSING_TEAM_SCORE")
        told = home, away or "BYE", *self.points(turn, boards, home, away)
        cells = dict(zip(names, told, strict=True), ROUND_NUMBER=turn)
        if away and not self.has_boards:
            cells |= {"START_BOARD_NUMBER": boards[0], "END_BOARD_NUMBER": boards[-1]}
            cells |= {"TEAM_IMPS": 99 + self.margin(turn, boards, home, away)}
            cells |= {"OPPOSING_TEAM_IMPS": 99}
        played = boards if away and self.has_boards else ()
        return element("MATCH", *(self._board(turn, n, home, away) for n in played), **cells)

    def _board(self, turn, board, home, away):
        earned, score = self.on_the_board(turn, board, home, away), self.score(turn, board, home)
        if self.method:
            points = {"NS_MATCH_POINTS": round(earned, 2)}
            line = element("TRAVELLER_LINE", SCORE=score, **points)
            return element("BOARD", line, BOARD_NUMBER=board)
        rooms = {"NS": score, "EW": self.score(turn, board, away)}
        lines = [element("TRAVELLER_LINE", DIRECTION=way, SCORE=n) for way, n in rooms.items()]
        return element("BOARD", *lines, BOARD_NUMBER=board, IMPS=earned)
