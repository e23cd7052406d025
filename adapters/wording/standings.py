"""The wording of the standings: their tables, how they were worked out, and who moves."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from renonce.adapters.wording import sessions
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.sessions import imps, percent, who
from renonce.adapters.wording.terms import count, decimal, labelled, sentence, term, tr
from renonce.domain.rulings import WHOLE
from renonce.domain.session.published import RankedBy
from renonce.domain.session.score_sheet import AT_TEAMS, HOME, Scoring
from renonce.domain.session.state import Session
from renonce.projections.matches import MatchChange, Matches, MatchScore
from renonce.projections.pairs import Pairs
from renonce.projections.standings import RankChange, Scoreboard, Standing
from renonce.projections.totals import ArtificialScore, Uncertainty, Unsure, rounded

METHODS = {
    Scoring.MATCHPOINTS: N_(
        "With no ranking to start from, this is Renonce's own working, by matchpoints: the mean of "
        "a pair's boards, with Neuberg's formula for boards played less often."
    ),
    Scoring.BUTLER: N_(
        "With no ranking to start from, this is Renonce's own working, by Butler: IMPs against the "
        "mean score, without the highest and the lowest. A board sat out is worth the pair's own "
        "mean."
    ),
    Scoring.CROSS_IMPS: N_(
        "With no ranking to start from, this is Renonce's own working, by cross-IMPs: on each "
        "board, the mean IMPs against every other score. A board sat out is worth the pair's own "
        "mean."
    ),
    Scoring.TEAMS: N_(
        "Renonce's own working: the IMPs that each team gained, and victory points on the "
        "WBF's continuous scale."
    ),
    Scoring.KNOCKOUT: N_(
        "Renonce's own working: the matches won, and each team's net IMPs. The two halves of a "
        "split score are averaged (Law 12C4)."
    ),
}
_MATCHES = {
    RankedBy.VICTORY_POINTS: N_(
        "With no ranking to start from, this is Renonce's own working: each match's victory "
        "points, on the WBF's continuous scale (the EBU's at matchpoints) unless the file shows "
        "another."
    ),
    RankedBy.IMPS: N_(
        "With no ranking to start from, this is Renonce's own working: each team's net IMPs."
    ),
}
_DOUBTS = {
    Unsure.BOARD: N_(
        "No method that Renonce knows gives the file's own points on board {board}, so the "
        "nearest was used."
    ),
    Unsure.METHOD: N_(
        "The file does not show how its program scores a case like this one, so the most usual "
        "method was used."
    ),
    Unsure.NO_SCORES: N_(
        "The file has no scores on board {board} to compare the ruling with, so the figure is "
        "still the file's. Key the ruling, and load the file again."
    ),
    Unsure.TOTAL: N_(
        "The file's totals do not follow from its boards, so the scoring program may scale a "
        "difference otherwise."
    ),
    Unsure.PLACES: N_(
        "The file's places do not follow from its figures. Here, the figures decide them."
    ),
    Unsure.ADJUSTED: N_(
        "The file's total was adjusted by hand, and may already allow for the score on board "
        "{board}."
    ),
    Unsure.PENALTY: N_("The file does not show whether its total already has the penalty."),
    Unsure.AWARD: N_(
        "The award on board {board} follows Law 12C2c. The scoring program may leave it flat, "
        "unless it is keyed as points."
    ),
    Unsure.UNRANKED: N_("The file's ranking does not have them, so this is Renonce's own working."),
    Unsure.NOT_KEPT: N_(
        "This is Renonce's own working, and may differ from the club's. An earlier release "
        "loaded this session: load its file again to get the club's own figures and fields."
    ),
    Unsure.SCALE: N_("The file's own matches do not show what the new margin is worth."),
    Unsure.MATCH: N_("The file's points for the match do not follow from its margin."),
    Unsure.WINNER: N_(
        "The match has another winner, so the later rounds would have had other teams."
    ),
    Unsure.SWISS: N_(
        "These look like Swiss pairs, and the file does not say how their matches are scored. "
        "Load the scoring program's own export for the club's ranking."
    ),
    Unsure.NOT_RESCORED: N_(
        "The figure is the file's, and has a ruling only if that was keyed before the file was "
        "made."
    ),
    Unsure.NO_BOARDS: N_(
        "The file gives the match without its boards. It is taken to count the result at the "
        "table, until a later file moves the match by what the ruling is worth."
    ),
}
_DIRECTIONS = {"NS": N_("North-South"), "EW": N_("East-West")}
_MOST_NAMED = 6


def method(scoreboard: Scoreboard, shown: Session) -> str:
    """Say where the figures come from. `shown` has no files if their names may not be seen."""
    session, scorer = scoreboard.session, scoreboard.scorer
    scoring = scorer.scoring if isinstance(scorer, Pairs | Matches) else session.scoring
    if scoreboard.filed.placings:
        message = N_(
            "The ranking in {files}, with the difference that rulings and later results make. "
            "Scoring: {scoring}."
        )
        if scoreboard.is_only_a_ranking:
            message = N_(
                "The ranking in {files}. Renonce cannot rescore this event, so key each ruling and "
                "load the file again."
            )
        files = [term(each.file.file) for each in reversed(scoreboard.filed.sources)]
        files = files if shown.files else [tr("the scoring file")]
        return tr(message, files=files, scoring=tr(sessions.SCORINGS[scoring]))
    if (
        isinstance(scorer, Matches)
        and scoring is not Scoring.KNOCKOUT
        and HOME not in session.entries
    ):
        return tr(_MATCHES[scorer.ranked_by])
    return tr(METHODS[scoring])


def field(name: str | None) -> str:
    parts = [
        tr(_DIRECTIONS[each]) if each in _DIRECTIONS else tr("Section {letter}", letter=each)
        for each in (name or "").split()
    ]
    return ", ".join(parts)


class StandingsTable(NamedTuple):
    header: list[str]
    rows: list[list[str]]
    fields: list[str]
    """The name of each row's field, which is empty where all are ranked together."""

    def beside(self, heading: str, cells: Sequence[str]) -> "StandingsTable":
        """Return the table with one more column, unless that column would be empty."""
        if not any(cells):
            return self
        rows = [[*row, cell] for row, cell in zip(self.rows, cells, strict=True)]
        return self._replace(header=[*self.header, heading], rows=rows)

    def by_field(self) -> list[tuple[str, list[list[str]]]]:
        together = groupby(zip(self.fields, self.rows, strict=True), key=lambda each: each[0])
        return [(name, [row for _, row in rows]) for name, rows in together]


def score(row: Standing) -> str:
    if row.percent is not None:
        figure = percent(row.percent)
    elif row.points is not None:
        figure = decimal(row.points)
    elif row.victory_points is None:
        figure = imps(row.imps or 0)
    elif row.imps is None:
        figure = tr("{points} VP", points=decimal(row.victory_points))
    else:
        gained, points = decimal(row.imps, "g"), decimal(row.victory_points)
        figure = tr("{imps} IMPs, {points} VP", imps=gained, points=points)
    return f"≈\N{NO-BREAK SPACE}{figure}" if row.doubts else figure


def _placed(row: Standing | None) -> str:
    return tr("place {rank} ({figure})", rank=row.rank, figure=score(row)) if row else "—"


def table(session: Session, rows: Sequence[Standing]) -> StandingsTable:
    kind = tr("Team") if session.scoring in AT_TEAMS else tr("Pair")
    if session.entries and all(len(e.players) == 1 for e in session.entries.values()):
        kind = kind if session.scoring in AT_TEAMS or session.travellers else tr("Player")
    cells = [
        [str(e.rank), sessions.entry(session, e.entry), str(e.boards or "—"), score(e)]
        for e in rows
    ]
    names = {name: field(name) for name in {each.field for each in rows}}
    header = [tr("Place"), kind, tr("Boards"), tr("Score")]
    return StandingsTable(header, cells, [names[each.field] for each in rows])


def places_before(rows: Sequence[Standing], moves: Sequence[RankChange]) -> list[str]:
    """Return the column that shows where each entry stood, if its place has changed."""
    stood = {each.after.entry: _placed(each.before) for each in moves}
    return [stood.get(row.entry, "") for row in rows]


def players(session: Session, rows: Sequence[Standing]) -> list[str]:
    names = {key: ", ".join(map(term, each.players)) for key, each in session.entries.items()}
    return [names.get(row.entry, "") for row in rows]


def change_of_place(session: Session, moved: RankChange) -> str:
    return tr(
        "{who}: {before} → {after}",
        who=who(session, moved.after.entry),
        before=_placed(moved.before),
        after=_placed(moved.after),
    )


def change_of_match(session: Session, scorer: Matches, changed: MatchChange) -> str:
    home, away = (who(session, each) for each in changed.match.entries)
    sides = tr("{ns} against {ew}", ns=home, ew=away)
    if changed.match.round:
        sides = f"{sentence(tr('round {number}', number=changed.match.round))}, {sides}"
    before, after = (_result(scorer, each) for each in (changed.before, changed.after))
    return tr("{who}: {before} → {after}", who=sides, before=before, after=after)


def _result(scorer: Matches, sides: Sequence[MatchScore]) -> str:
    """Word a match for its home side, and for the other too if their margins do not balance."""
    margins = [rounded(each.margin) for each in sides]
    margins = margins[:1] if not sum(margins) else margins
    told = " / ".join(percent(WHOLE / 2 + n) if scorer.in_percent else imps(n) for n in margins)
    if sides and scorer.ranked_by is RankedBy.VICTORY_POINTS:
        points = "\N{EN DASH}".join(decimal(each.points) for each in sides)
        told += f" ({tr('{points} VP', points=points)})"
    return f"≈\N{NO-BREAK SPACE}{told}" if any(each.doubts for each in sides) else told or "—"


def estimates(session: Session, rows: Sequence[Standing]) -> Iterator[str]:
    """Say whose figures are estimates, and why."""
    for doubt in in_order({each for row in rows for each in row.doubts}):
        keys = [row.entry for row in rows if doubt in row.doubts]
        whose = count("{n} entry", "{n} entries", len(keys))
        if len(keys) <= _MOST_NAMED:
            whose = ", ".join(who(session, key) for key in keys)
        yield labelled(whose, reason(doubt))


def in_order(doubts: set[Uncertainty] | frozenset[Uncertainty]) -> list[Uncertainty]:
    return sorted(doubts, key=lambda each: (each.why.value, each.board or 0))


def reason(doubt: Uncertainty) -> str:
    return tr(_DOUBTS[doubt.why], board=doubt.board)


def award(scoreboard: Scoreboard, session: Session, awarded: ArtificialScore) -> str:
    unit = (
        percent
        if session.scoring is Scoring.MATCHPOINTS
        and scoreboard.scorer.ranked_by is not RankedBy.IMPS
        else imps
    )
    message = N_(
        "{who}, board {board}: the award of {awarded} counts as {worth}, as on its other boards."
    )
    if awarded.is_left_flat:
        message = N_(
            "{who}, board {board}: the scoring program leaves the award at {awarded}, and so do "
            "these standings. On its other boards, it is due {worth}."
        )
    return tr(
        message,
        who=who(session, awarded.entry),
        board=awarded.board,
        awarded=unit(awarded.awarded),
        worth=unit(awarded.worth),
    )
