"""A scoring program that shares no code with Renonce, and compares every two scores exactly."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import floor
from typing import NamedTuple
from xml.etree import ElementTree

IMPS = [20, 50, 90, 130, 170, 220, 270, 320, 370, 430, 500, 600, 750, 900, 1100, 1300, 1500, 1750]
IMPS += [2000, 2250, 2500, 3000, 3500, 4000]
HALF = Fraction(1, 2)


class Award(NamedTuple):
    percent: int


class Line(NamedTuple):
    board: int
    ns: str
    ew: str
    for_ns: object
    for_ew: object
    """Each is North-South's points, weights of such points, or that side's own award."""
    group: int = 0


def away(value, places):
    rounded = Fraction(floor(abs(value) * 10**places + HALF), 10**places)
    return rounded if value >= 0 else -rounded


def imps(difference):
    return sum(abs(difference) >= step for step in IMPS) * (1 if difference > 0 else -1)


def outcomes(result):
    return result.items() if isinstance(result, dict) else [(result, 1)]


def against(ours, theirs, worth):
    return sum(a * b * worth(x - y) for x, a in outcomes(ours) for y, b in outcomes(theirs))


@dataclass(frozen=True)
class Program:
    kind: str = "matchpoints"
    short: str = "neuberg"
    """A short board is factored, has `ties` for its awards, keeps its `own` top, or is `small`."""
    win: int = 2
    divisor: str = "others"
    dropped: int = 1
    total: str = "scaled"
    """At IMPs, that or `sum` or `mean`. At matchpoints, `tops` divides by the sum of the tops."""
    decimals: int | None = None
    follows_12c2c: bool = False
    is_by_section: bool = False
    fields: dict = field(default_factory=dict)
    added: dict = field(default_factory=dict)
    """What is added to a pair's figure, such as a handicap."""
    places_without_it: bool = False
    loses_ties: str | None = None
    carried: dict = field(default_factory=dict)
    """A pair's earlier matchpoints and boards."""

    def scoring(self, **options):
        return replace(self, **options)

    def points(self, lines):
        """Return each pair's points on each board, the top, and the award if it had one."""
        boards, fullest, found = defaultdict(list), defaultdict(int), defaultdict(dict)
        for line in lines:
            boards[line.board, line.ns[0] if self.is_by_section else ""].append(line)
        for (_, section), tables in boards.items():
            fullest[section] = max(fullest[section], len(tables))
        for (board, section), tables in boards.items():
            size = len(tables) if self.short == "own" else fullest[section]
            top = self.win * (size - 1) if self.kind == "matchpoints" else size - 1
            for line in tables:
                others = [e for e in tables if e is not line and e.group == line.group]
                for pair, side, sign in ((line.ns, 3, 1), (line.ew, 4, -1)):
                    real = [each[side] for each in others if not isinstance(each[side], Award)]
                    if isinstance(award := line[side], Award):
                        found[pair][board] = self._award(award, top), top, award
                    else:
                        earned = self._real(line[side], real, sign, len(others) + 1, size)
                        found[pair][board] = earned, top, None
        return found

    def _award(self, award, top):
        if self.kind == "matchpoints":
            return Fraction(award.percent * top, 100)
        return Fraction(3 * (award.percent - 50), 10) * (top if self.divisor == "none" else 1)

    def _real(self, ours, others, sign, tables, size):
        if self.kind == "butler":
            scores = sorted([ours, *others])
            kept = scores[self.dropped : len(scores) - self.dropped] or scores
            return sign * imps(ours - away(Fraction(sum(kept), len(kept)) / 10, 0) * 10)
        if self.kind == "cross-imps":
            divisor = {"others": len(others), "none": 1, "scores": len(others) + 1}[self.divisor]
            return Fraction(sign * sum(against(ours, each, imps) for each in others), divisor)
        won = sum(against(ours, e, lambda gap: 2 * (sign * gap > 0) + (gap == 0)) for e in others)
        scores = len(others) + 1
        if self.short == "ties":
            won, scores = won + tables - scores, tables
        if self.short == "small" and scores <= 3 and 3 * scores <= size:
            won = Fraction(won - (scores - 1) + 12, 10) * (size - 1)
        else:
            won = Fraction(won + 1) * size / scores - 1
        if self.decimals is not None:
            won = size - 1 + away(won - (size - 1), self.decimals)
        return won * self.win / 2

    def totals(self, lines):
        """Return each pair's figure, its sum of points and its boards."""
        found, every = {}, self.points(lines)
        most = max(map(len, every.values()))
        fullest = max(top for boards in every.values() for _, top, _ in boards.values())
        for pair, boards in every.items():
            rows = [self._valued(each, boards.values()) for each in boards.values()]
            if self.total == "factored":
                rows = [((n + 1) * (fullest + 2) / (top + 2) - 1, fullest) for n, top in rows]
            earlier, before = self.carried.get(pair, (0, 0))
            total, played = sum(n for n, _ in rows) + earlier, len(rows) + before
            if self.kind == "matchpoints":
                figure = 100 * total / (sum(top for _, top in rows) + before * fullest)
            else:
                scale = {"scaled": most, "sum": played, "mean": Fraction(1, fullest)}[self.total]
                figure = total * Fraction(scale) / played
            found[pair] = figure + Fraction(self.added.get(pair, 0)), total, played
        return found

    def _valued(self, board, boards):
        points, top, award = board
        if award and award.percent != 50 and self.follows_12c2c:
            real = [n for n, _, is_award in boards if not is_award]
            points = (max if award.percent > 50 else min)(points, Fraction(sum(real), len(real)))
        return points, top

    def ranking(self, lines):
        """Return each pair's field, place and figure."""
        figures = {pair: each[0] for pair, each in self.totals(lines).items()}
        less = self.added if self.places_without_it else {}
        order = {pair: away(n - Fraction(less.get(pair, 0)), 2) for pair, n in figures.items()}
        order = {pair: (each, pair != self.loses_ties) for pair, each in order.items()}
        found, fields = {}, self.fields
        for pair, figure in figures.items():
            rivals = [n for other, n in order.items() if fields.get(other) == fields.get(pair)]
            place = 1 + sum(each > order[pair] for each in rivals)
            found[pair] = fields.get(pair), place, float(away(figure, 2))
        return found


# Reading what a file itself says


AWARDS = {"A+": Award(60), "A": Award(50), "A-": Award(40)}


def _key(number, section=""):
    return re.sub(r"\W", "", number if "(" in number else section + number)


def _results(score):
    if award := re.fullmatch(r"A(\d\d)/?(\d\d)", score):
        return Award(int(award[1])), Award(int(award[2]))
    return int(score), int(score)


def _usebio(path):
    text = re.sub(r"<\?xml.*?>", "", path.read_text("latin-1")).lstrip("ï»¿")
    event, ranking, lines = ElementTree.fromstring(text).find("EVENT"), {}, []
    sections = event.findall(".//SECTION")
    for part in sections if len(sections) > 1 else [event]:
        letter = part.get("SECTION_ID", "")
        for row in (*part.iterfind(".//PARTICIPANTS/PAIR"), *part.iterfind(".//PARTICIPANTS/TEAM")):
            key = row.findtext("TEAM_NAME") or row.get("TEAM_NAME")
            key = key or _key(row.findtext("PAIR_NUMBER"), letter)
            figure = float(row.findtext("PERCENTAGE") or row.findtext("TOTAL_SCORE"))
            way = row.findtext("DIRECTION") if event.findtext("WINNER_TYPE") == "2" else None
            ranking[key] = [way, int(row.findtext("PLACE").strip("=")), figure, letter]
        for board in part.iterfind("BOARD"):
            for line in board.iter("TRAVELLER_LINE"):
                pairs = (_key(line.findtext(f"{e}_PAIR_NUMBER"), letter) for e in ("NS", "EW"))
                number = int(board.findtext("BOARD_NUMBER"))
                lines.append(Line(number, *pairs, *_results(line.findtext("SCORE"))))
    winners = {letter for way, place, _, letter in ranking.values() if place == 1 and not way}
    is_apart = len(winners) > 1
    return {k: (e[3] if is_apart else e[0], e[1], e[2]) for k, e in ranking.items()}, lines


def _sides(ns, ew):
    if ns in AWARDS:
        return AWARDS[ns], AWARDS[ew]
    for_ns = int(ns) if ns != "-" else -int(ew) if ew != "-" else 0
    return for_ns, -int(ew) if ew != "-" else for_ns


def _pbn(path):
    ranking, lines, seen, columns = {}, [], defaultdict(int), []
    for text in path.read_text("latin-1").splitlines():
        if tag := re.fullmatch(r'\[(\w+) "(.*)"\]', text.strip()):
            columns = re.sub(r"\\\w+", "", tag[2]).split(";") if "ScoreTable" in tag[1] else []
            if tag[1] == "Board":
                board = int(tag[2])
                seen[board] += 1
            continue
        cells = [each.strip('"') for each in re.findall(r'"[^"]*"|\S+', text)]
        row = dict(zip(columns, cells, strict=False)) if text[:1] != "%" else {}
        if "Rank" in row:
            names = ("TotalPercentage", "TotalScoreVP", "TotalScoreIMP")
            figure = next(float(row[each]) for each in names if each in row)
            ranking[row.get("TeamName") or row["PairId"]] = None, int(row["Rank"]), figure
        elif {"Score_NS", "PairId_NS"} <= row.keys() and row["Score_NS"] != "Bye":
            ns, ew = (row[each].lstrip("^") for each in ("Score_NS", "Score_EW"))
            for_ns, for_ew = _sides(ns, ew)
            lines.append(
                Line(board, row["PairId_NS"], row["PairId_EW"], for_ns, for_ew, seen[board])
            )
    return ranking, lines


def as_published(path):
    """Return a file's ranking, as `Program.ranking` does, and its lines."""
    return {".xml": _usebio, ".pbn": _pbn}.get(path.suffix, lambda _: ({}, []))(path)
