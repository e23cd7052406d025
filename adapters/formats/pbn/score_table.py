"""Reads the ScoreTable of a game: what the board scored at the other tables."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from renonce.adapters.formats.pbn import sections
from renonce.adapters.formats.pbn.games import Block, blocks
from renonce.adapters.formats.pbn.sections import Tag
from renonce.adapters.wording.notation import ENGLISH
from renonce.domain.cards import TRICKS
from renonce.domain.contract import Contract, Vulnerability
from renonce.domain.deal.assessment import Assessment
from renonce.domain.deal.state import Deal
from renonce.domain.laws import law77
from renonce.domain.seats import Seat

_PAIRS = {"pairid_ns": "pair_ns", "pairid_ew": "pair_ew"}
_PLACES = ("section", "table", "round", "room")


@dataclass(eq=False, slots=True)
class _ScoreRow:
    line: int
    cells: dict[str, str]
    contract: Contract | None
    declarer: Seat | None
    score: int | None
    times: int


@dataclass(slots=True)
class ScoreTable:
    rows: list[_ScoreRow]

    def is_whole_in(self, scores: tuple[int, ...]) -> bool:
        return scores == self._less(None)

    def others(self, assessment: Assessment) -> tuple[int, ...]:
        """Return North-South's scores at the other tables."""
        return self._less(_own_row(self.rows, assessment))

    def _less(self, own: _ScoreRow | None) -> tuple[int, ...]:
        scores: list[int] = []
        for row in self.rows:
            if row.score is not None:
                scores += [row.score] * (row.times - 1 if row is own else row.times)
        return tuple(scores)


def read(tag: Tag, vulnerable: Vulnerability | None) -> ScoreTable:
    return ScoreTable([_row(line, cells, vulnerable) for line, cells in sections.read_table(tag)])


def is_of_matches(game: Block) -> bool:
    return "teamid_home" in game.value("ScoreTable").lower()


def kept_with(deal: Deal) -> ScoreTable | None:
    written = deal.setting.details.get("other_tags", "")
    for block in blocks(written.splitlines(keepends=True)):
        if "ScoreTable" in block.tags:
            return read(block.tags["ScoreTable"], deal.setting.vulnerable)
    return None


def _row(line: int, cells: dict[str, str], vulnerable: Vulnerability | None) -> _ScoreRow:
    contract = sections.read_contract(cells.get("contract", ""))
    declarer = ENGLISH.seats.get(cells.get("declarer", "").lower())
    score = _stated_score(cells)
    tricks = sections.read_tricks(cells.get("result", ""), contract)
    if score is None and tricks is not None and 0 <= tricks <= TRICKS:
        score = law77.score_ns(contract, declarer, vulnerable, tricks)
    times = cells.get("multiplicity", "")
    count = int(times) if re.fullmatch("[0-9]{1,3}", times) else 1
    return _ScoreRow(line, cells, contract, declarer, score, count)


def _stated_score(cells: dict[str, str]) -> int | None:
    for column, sign in (("score_ns", 1), ("score_ew", -1)):
        if re.fullmatch(r"[+-]?[0-9]{1,4}", cells.get(column, "")):
            return sign * int(cells[column])
    return 0 if cells.get("contract", "").lower() in sections.PASSED_OUT else None


def _own_row(rows: list[_ScoreRow], assessment: Assessment) -> _ScoreRow | None:
    """Find this table's row, by its pairs or table if possible, since a ruling changes scores."""
    deal = assessment.deal
    seated = _by_labels(rows, deal)
    if seated is not None and len(seated) <= 1:
        return next(iter(seated), None)
    alike = [row for row in seated or rows if _has_the_contract(row, deal)]
    if scores := list(_own_scores(assessment)):
        return next((row for score in scores for row in alike if row.score == score), None)
    alike = [row for row in alike if row.contract and deal.setting.contract]
    return alike[0] if len({row.score for row in alike}) == 1 else None


def _by_labels(rows: list[_ScoreRow], deal: Deal) -> list[_ScoreRow] | None:
    """Return the rows of the deal's pairs or table, or `None` if they cannot be compared."""
    details, found = deal.setting.details, None
    for column, detail in _PAIRS.items():
        if detail in details and any(column in row.cells for row in rows):
            found = _labelled(rows if found is None else found, column, details[detail])
    if not found and "table" in details:
        found = _labelled(rows, "table", details["table"]) or found
    for place in _PLACES:
        if found and place in details:
            found = _labelled(found, place, details[place]) or found
    numbered = all(details.get(detail, "0").isdigit() for detail in _PAIRS.values())
    return found if found or numbered else None


def _labelled(rows: list[_ScoreRow], column: str, label: str) -> list[_ScoreRow]:
    wanted = label.lower().lstrip("0")
    return [row for row in rows if row.cells.get(column, "?").lower().lstrip("0") == wanted]


def _has_the_contract(row: _ScoreRow, deal: Deal) -> bool:
    pairs = (row.contract, deal.setting.contract), (row.declarer, deal.setting.declarer)
    return all(theirs is None or ours is None or theirs == ours for theirs, ours in pairs)


def _own_scores(assessment: Assessment) -> Iterator[int]:
    """Yield the scores that this table's row may show, before the transfer and after it."""
    setting, filed = assessment.deal.setting, assessment.deal.ending.filed_result
    if setting.passed_out:
        yield 0
    for result in (filed, assessment.table, assessment.after_transfer):
        if result is None:
            continue
        score = law77.score_ns(
            setting.contract, setting.declarer, setting.vulnerable, result.tricks
        )
        if score is not None:
            yield score
