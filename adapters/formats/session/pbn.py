"""Reads PBN as a session: score tables, a bare hand record, or the two rooms of a match."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from renonce.adapters.formats.hands import SEAT_WORDS, read_hands
from renonce.adapters.formats.pbn import score_table, sections
from renonce.adapters.formats.pbn.games import Block, games
from renonce.adapters.formats.pbn.reader import VULNERABLE
from renonce.adapters.formats.pbn.sections import Tag
from renonce.adapters.formats.record import Unreadable, one_line
from renonce.adapters.formats.session import refusals
from renonce.adapters.formats.session.builder import (
    FiledRow,
    SheetBuilder,
    TwoRooms,
    board_number,
    dealt,
)
from renonce.adapters.formats.session.matches import MatchRow
from renonce.adapters.formats.session.ranking import RankingRow
from renonce.adapters.formats.session.refusals import MOST_LINES, Rejected, bad, place, placed
from renonce.adapters.formats.session.results import KeyedResult, unreadable
from renonce.adapters.wording.terms import tr
from renonce.domain.seats import SEATS
from renonce.domain.session.oddities import Flaw, Oddity
from renonce.domain.session.score_sheet import Board, Room, Scoring
from renonce.projections.dates import iso_date

_ROOMS = {room.value: room for room in Room}
_SIDE_AND_FIGURE = re.compile(r"(NS|EW)\s*(\S+)")
_OFTEN_LEFT_OUT = {"Auction", "Play", "Score", "ScoreTable"}


def read(lines: list[str], builder: SheetBuilder) -> None:
    match, rankings = TwoRooms(), list[Block]()
    for game in _whole_games(lines):
        _describe(game, builder)
        if score_table.is_of_matches(game):
            _read_matches(game, builder)
        elif any(_value(game, name) for name in ("Board", "Deal", "Contract", "ScoreTable")):
            _read_game(game, builder, match)
        if "TotalScoreTable" in game.tags:
            rankings.append(game)
    if match.is_played:
        match.enter(builder)
    else:
        _read_rankings(rankings, builder)


def _whole_games(lines: list[str]) -> Iterator[Block]:
    """Yield each game once the next is found, so that a last one that is cut short is refused."""
    last, usual, boards = None, set[str](), 0
    for number, game in enumerate(games(lines), 1):
        if game.error:
            raise placed(game.error, "", game.error.line or len(lines))
        if number > MOST_LINES:
            raise refusals.too_many_lines(MOST_LINES)
        if last and "Board" in last.tags:
            usual = usual & last.tags.keys() if boards else set(last.tags)
            boards += 1
        if last:
            yield last
        last = game
    if last and lines[-1].strip() and _is_cut(last, usual if boards > 1 else set()):
        raise Rejected(tr("The file is cut short."), len(lines), code=refusals.CUT_SHORT)
    if last:
        yield last


def _value(game: Block, name: str) -> str:
    return one_line(game.value(name))


def _is_cut(last: Block, usual: set[str]) -> bool:
    """Tell whether the last game lacks what the others have, since PBN marks no end."""
    if "Board" not in last.tags:
        return last.tags.keys() <= usual and "TotalScoreTable" not in last.tags
    if "Play" in last.tags:
        sections.read_play(last.tags["Play"])
    lacks_a_tag = bool(usual - _OFTEN_LEFT_OUT - last.tags.keys())
    return lacks_a_tag or ("ScoreTable" in last.tags and _ends_in_a_cell(last.tags["ScoreTable"]))


def _ends_in_a_cell(table: Tag) -> bool:
    """Tell whether the last row of an aligned table is narrower, and so has lost a figure."""
    rows = [text for _, text in table.section]
    widths = {len(row.rstrip()) for row in rows[:-1]}
    is_aligned = "\\" in table.value and len(widths) == 1
    return is_aligned and not rows[-1].endswith("\n") and len(rows[-1]) < min(widths)


def _describe(game: Block, builder: SheetBuilder) -> None:
    sheet = builder.sheet
    sheet.name = sheet.name or _value(game, "Event") or None
    sheet.club = sheet.club or _value(game, "Site") or None
    sheet.date = sheet.date or iso_date(_value(game, "Date"))
    method = _value(game, "Scoring").upper()
    kind = _value(game, "Competition").upper()
    if method.startswith("BAM"):
        builder.not_scored, builder.is_by_points = refusals.not_scored(method, game.line), True
    elif kind.startswith("INDIVIDUAL"):
        builder.not_scored = builder.not_scored or refusals.not_scored(kind, game.line)
    builder.may_be_teams |= kind.startswith("TEAM")
    if "teamid" in _value(game, "TotalScoreTable").lower():
        sheet.scoring = Scoring.TEAMS
    if "ScoreTable" in game.tags and not sheet.scoring:
        if re.search("BUTLER|BASTILLE|DATUM", method):
            sheet.scoring = Scoring.BUTLER
        elif re.search("IMP|CAVENDISH", method):
            sheet.scoring = Scoring.CROSS_IMPS
        elif re.match("MP|MATCH", method):
            sheet.scoring = Scoring.MATCHPOINTS


def _read_game(game: Block, builder: SheetBuilder, match: TwoRooms) -> None:
    board = _board(game, builder)
    room = _ROOMS.get(_value(game, "Room").lower())
    if room and (_value(game, "HomeTeam") or "ScoreTable" not in game.tags):
        players = {seat: _value(game, seat.name.title()) for seat in SEATS}
        match.seat(room, _value(game, "HomeTeam"), _value(game, "VisitTeam"), players, game.line)
        rows = [FiledRow(board.number, _own_result(game), room=room, line=game.line)]
    elif "ScoreTable" in game.tags:
        rows = list(islice(_score_table(game, board.number, builder), MOST_LINES + 1))
    else:
        rows = [_own_row(game, board.number, builder)]
    builder.add_board(board, may_differ=any(row.ns or row.room for row in rows))
    for row in rows:
        builder.add_row(row._replace(hands=board.hands))


def _board(game: Block, builder: SheetBuilder) -> Board:
    try:
        number = board_number(_value(game, "Board"))
    except Unreadable as error:
        raise placed(error, "", game.line) from None
    try:
        hands = read_hands(_value(game, "Deal")) if _value(game, "Deal") else {}
    except Unreadable:
        hands, line = {}, game.tags["Deal"].line
        builder.note(Oddity(flaw=Flaw.UNREADABLE_HANDS, board=number, file_line=line))
    for name, words in (("Dealer", SEAT_WORDS), ("Vulnerable", VULNERABLE)):
        if _value(game, name).lower() not in ("", *words):
            where = {"board": number, "file_line": game.tags[name].line}
            builder.note(unreadable(f"{name} {_value(game, name)}").model_copy(update=where))
    return Board(
        number=number,
        dealer=SEAT_WORDS.get(_value(game, "Dealer").lower()),
        vulnerable=VULNERABLE.get(_value(game, "Vulnerable").lower()),
        hands=dealt(hands),
    )


def _own_row(game: Block, board: int, builder: SheetBuilder) -> FiledRow:
    """Return the game's own result. Its pairs are left out if their tags hold names."""
    ns, ew = (_value(game, name) for name in ("PairNS", "PairEW"))
    if not (ns[:1].isdigit() and ew[:1].isdigit()):
        return FiledRow(board, _own_result(game), line=game.line)
    section, table, turn = (_value(game, name) for name in ("Section", "Table", "Round"))
    return FiledRow(
        board, _own_result(game), ns, ew, builder.section(section), table, turn, line=game.line
    )


def _own_result(game: Block) -> KeyedResult:
    """Return the result as filed. Tricks with a caret were changed by a ruling, and are scored."""
    declarer = _value(game, "Declarer").lstrip("^")
    seat = SEAT_WORDS.get(declarer.lower())
    tricks = _value(game, "Result").lstrip("^ ").upper()
    contract = sections.read_contract(_value(game, "Contract").replace(" ", ""))
    if seat and (won := sections.read_result_tag(tricks, seat, contract)) is not None:
        tricks = str(won)
    score = _value(game, "Score").upper()
    scores = dict(_SIDE_AND_FIGURE.findall(score))
    if seat and not scores:
        scores = {seat.side.upper(): score}
    return KeyedResult(
        contract=_value(game, "Contract"),
        declarer=declarer,
        tricks=tricks,
        score_ns=scores.get("NS", ""),
        score_ew=scores.get("EW", ""),
    )


def _table(tag: Tag, builder: SheetBuilder) -> Iterator[tuple[int, dict[str, str]]]:
    for line, cells in sections.read_table(tag):
        if cells:
            yield line, cells
        elif tag.section[-1][1].endswith("\n") or line != tag.section[-1][0]:
            builder.note(Oddity(flaw=Flaw.BROKEN_ROW, file_line=line))
        else:
            raise Rejected(tr("The file is cut short."), line, code=refusals.CUT_SHORT)


def _score_table(game: Block, board: int, builder: SheetBuilder) -> Iterator[FiledRow]:
    sheet, section = builder.sheet, _value(game, "Section")
    for line, cells in _table(game.tags["ScoreTable"], builder):
        if not sheet.scoring and {"pairid_ns", "imp_ns"} <= cells.keys():
            sheet.scoring = Scoring.BUTLER if "butlerdatum" in cells else Scoring.CROSS_IMPS
        result = cells.get("result", "").lstrip("^")
        is_relative = result.startswith(("=", "+", "-"))
        units = ("imp",) if _is_at_imps(builder) else ("mp", "percentage")
        unit = next((e for e in units if f"{e}_ns" in cells or f"{e}_ew" in cells), None)
        builder.points_are_percent |= unit == "percentage"
        keyed = KeyedResult(
            contract=cells.get("contract", ""),
            declarer=cells.get("declarer", ""),
            tricks="" if is_relative else result,
            made=result if is_relative else "",
            score_ns=cells.get("score_ns", ""),
            score_ew=cells.get("score_ew", ""),
        )
        row = FiledRow(
            board,
            keyed,
            ns=_first(cells, "teamid_ns", "pairid_ns"),
            ew=_first(cells, "teamid_ew", "pairid_ew"),
            section=builder.section(cells.get("section", section)),
            table=cells.get("table", ""),
            round=cells.get("round", ""),
            line=line,
            points=(cells.get(f"{unit}_ns", ""), cells.get(f"{unit}_ew", "")),
        )
        times = cells.get("multiplicity", "").strip("-") or "1"
        if not re.fullmatch("[0-9]{1,4}", times):
            raise placed(bad("Multiplicity", times), place(board), line)
        for _ in range(int(times)):
            yield row


def _is_at_imps(builder: SheetBuilder) -> bool:
    return builder.sheet.scoring not in (None, Scoring.MATCHPOINTS)


def _read_matches(game: Block, builder: SheetBuilder) -> None:
    """Read a table with a row for each match. `MatchDetails` ends with each side's IMPs."""
    builder.sheet.scoring = Scoring.TEAMS
    if _value(game, "Deal"):
        builder.add_board(_board(game, builder))
    for line, cells in _table(game.tags["ScoreTable"], builder):
        if "bam_home" in cells:
            builder.not_scored, builder.is_by_points = refusals.not_scored("BAM", line), True
        *before, won, lost = ["", "", *cells.get("matchdetails", "").split(",")]
        span = re.fullmatch("([1-9][0-9]{0,2})-([0-9]{1,3})", before[-1] if before else "")
        row = MatchRow(
            round=cells.get("round", ""),
            entries=(cells["teamid_home"], cells.get("teamid_away", "")),
            boards=range(int(span[1]), int(span[2]) + 1) if span else (),
            imps=(cells.get("imp_home", won), cells.get("imp_away", lost)),
            points=(cells.get("vp_home", ""), cells.get("vp_away", "")),
            section=builder.section(cells.get("section", "")),
            table=cells.get("table", ""),
        )
        builder.add_match(row, line)


def _first(cells: dict[str, str], *columns: str) -> str:
    return next((cells[each] for each in columns if each in cells), "")


def _read_rankings(games: Sequence[Block], builder: SheetBuilder) -> None:
    """Read the rankings. Each section or direction may have its own, or each game repeat one."""
    by_section = len({_value(game, "Section") for game in games}) > 1
    latest: dict[tuple[str, str, str], list[tuple[RankingRow, int]]] = {}
    for game in games:
        section, rows = _value(game, "Section") if by_section else "", defaultdict(list)
        for line, cells in _table(game.tags["TotalScoreTable"], builder):
            row = _ranking_row(cells, builder.section(cells.get("section", section)), builder)
            rows[row.section, row.number, row.direction].append((row, line))
        latest |= rows
    for row, line in chain.from_iterable(latest.values()):
        builder.add_pair(row, line)


def _ranking_row(cells: dict[str, str], section: str, builder: SheetBuilder) -> RankingRow:
    unit = "imp" if _is_at_imps(builder) else "mp"
    if builder.sheet.scoring is Scoring.TEAMS:
        unit = builder.match_scoring = "vp" if _first(cells, "totalscorevp", "totalvp") else "imp"
    totals = [f"totalscore{unit}", f"total{unit}", "totalscore", "meanimp"]
    if builder.is_by_points and unit != "vp":
        totals[:0] = "totalscorebam", "totalscoremp", "totalmp"
    return RankingRow(
        number=_first(cells, "teamid", "pairid", "playerid"),
        team=cells.get("teamname", ""),
        section=section,
        direction=cells.get("direction", ""),
        players=re.split(" - | & |;", _first(cells, "names", "roster", "name")),
        rank=cells.get("rank", ""),
        percent=_first(cells, "meanpercentage", "totalpercentage"),
        total=_first(cells, *totals),
        boards=cells.get("nrboards", ""),
        boards_tonight=_first(cells, "nrboardssession", "nrboards"),
        tonight=cells.get("sessionscoreimp" if unit == "imp" else "sessionpercentage", ""),
    )
