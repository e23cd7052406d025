"""Reads one table's result from the words that scoring programs use for it."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from renonce.adapters.formats.hands import SEAT_WORDS
from renonce.adapters.formats.pbn import sections
from renonce.adapters.formats.record import one_line
from renonce.domain.cards import TRICKS
from renonce.domain.contract import Contract, Vulnerability
from renonce.domain.laws import law12, law77, law78
from renonce.domain.rulings import WHOLE
from renonce.domain.seats import Seat
from renonce.domain.session.oddities import Flaw, Oddity

_PASSED_OUT = {"PASS", "PASSE", "PASSED", "PASSEDOUT", "PASSOUT", "ALLPASS", "P", "AP", "PO"}
_NOT_PLAYED = {"NP", "N/P", "NOTPLAYED", "NOPLAY", "BYE", "SITOUT"}
_SIDES = {"NS": Seat.NORTH, "N-S": Seat.NORTH, "EW": Seat.EAST, "E-W": Seat.EAST}
_POINTS = re.compile(r"[+-]?[0-9]{1,5}")
_AVERAGE = r"A(?:VE(?:RAGE)?|VG?)?"
_PERCENT = r"(?:100|[0-9]{1,2})"
_AWARD = rf"{_AVERAGE}[+=-]?|A{_PERCENT}%?|{_PERCENT}%"
_BOTH_AWARDS = re.compile(
    rf"({_AWARD})[-/:,]?({_AWARD})|A([0-9]{{2}}|100)[-/]?([0-9]{{2}}|100)%?"
    rf"|{_AVERAGE}([+=-])/?([+=-])|([456]0)[-/]([456]0)%?"
)
_ROUNDING = 0.5
_AVERAGES = {"+": law12.Average.PLUS, "-": law12.Average.MINUS}


class KeyedResult(NamedTuple):
    """A result as the file writes it. Whatever the file leaves out is empty."""

    contract: str = ""
    declarer: str = ""
    tricks: str = ""
    made: str = ""
    """This is `=`, `+1` or `-2`, which some files give in place of `tricks`."""
    score_ns: str = ""
    score_ew: str = ""


@dataclass(frozen=True, slots=True)
class Result:
    contract: Contract | None = None
    declarer: Seat | None = None
    tricks: int | None = None
    score_ns: int | None = None
    percents: tuple[int, int] | tuple[None, None] = (None, None)
    cancelled: bool = False
    split: int | None = None
    odd: Oddity | None = None
    is_bare_zero: bool = False
    """It scores 0 and does not say that it was passed out. Some programs write an award so."""


NOT_PLAYED = KeyedResult(contract="NP")


@lru_cache(maxsize=4096)
def read_result(written: KeyedResult, vulnerable: Vulnerability) -> Result:
    """Read as much of a result as can be read, and say what is odd about the rest."""
    keyed = KeyedResult(*map(_tidy, written))
    if percents := _percents(keyed.score_ns, keyed.score_ew) or _percents(keyed.contract, ""):
        return Result(percents=percents)
    if _NOT_PLAYED & {keyed.contract, keyed.score_ns, keyed.score_ew}:
        return Result(cancelled=True)
    if _PASSED_OUT & {keyed.score_ns, keyed.score_ew}:
        return Result(score_ns=0)
    for cell in (written.score_ns, written.score_ew):
        if _tidy(cell) and not _POINTS.fullmatch(_tidy(cell)):
            return Result(odd=unreadable(cell))
    score, split = _scores(keyed.score_ns, keyed.score_ew)
    if split is not None or not keyed.contract:
        return Result(score_ns=score, split=split, is_bare_zero=score == 0)
    if keyed.contract in _PASSED_OUT:
        odd = Oddity(flaw=Flaw.OTHER_SCORE, due=0) if score else None
        return Result(score_ns=score or 0, odd=odd)
    contract = sections.read_contract(keyed.contract)
    if not (contract and contract.level):
        return Result(score_ns=score, odd=unreadable(written.contract), is_bare_zero=score == 0)
    return _played(keyed, contract, score, vulnerable)


def _played(
    keyed: KeyedResult, contract: Contract, score: int | None, vulnerable: Vulnerability
) -> Result:
    declarer = SEAT_WORDS.get(keyed.declarer.lower())
    side = declarer or _SIDES.get(keyed.declarer)
    odd = unreadable(keyed.declarer) if keyed.declarer and not side else None
    written = keyed.tricks or keyed.made
    tricks = sections.read_tricks(written, contract) if written else None
    if written and (tricks is None or (keyed.made.isdigit() and not keyed.tricks)):
        tricks, odd = None, unreadable(written)
    elif tricks is not None and not 0 <= tricks <= TRICKS:
        tricks, odd = None, Oddity(flaw=Flaw.IMPOSSIBLE_TRICKS, written=str(tricks))
    if score is None and tricks is not None:
        score = law77.score_ns(contract, side, vulnerable, tricks)
        odd = odd or (None if side else Oddity(flaw=Flaw.NO_DECLARER))
    return Result(contract, declarer, tricks, score, odd=odd, is_bare_zero=score == 0)


def unreadable(written: str) -> Oddity:
    return Oddity(flaw=Flaw.UNREADABLE, written=one_line(written)[:40].strip() or "?")


def _tidy(written: str) -> str:
    text = "".join(written.split()).upper().lstrip("^").replace("\N{MINUS SIGN}", "-")
    return "" if text in ("-", "--", "?") else text


def _percents(ns: str, ew: str) -> tuple[int, int] | None:
    """Read an artificial score, which has a cell for each side or one for both."""
    if re.fullmatch(_AWARD, ns) and re.fullmatch(_AWARD, ew):
        return _percent(ns), _percent(ew)
    if not ew and re.fullmatch(f"{_AVERAGE}=?", ns):
        return _percent(ns), _percent(ns)
    if both := _BOTH_AWARDS.fullmatch(ns):
        first, second = filter(None, both.groups())
        return _percent(first), _percent(second)
    return None


def _percent(award: str) -> int:
    figure = award.strip("A%")
    if figure.isdigit():
        return int(figure)
    return law12.PERCENT[_AVERAGES.get(award[-1], law12.Average.PLAIN)]


def _scores(ns: str, ew: str) -> tuple[int | None, int | None]:
    """Return North-South's score, and the other half of a split score.

    Some programs fill the second column with the opposite of the first, or with 0.
    """
    scores = [sign * int(written) for written, sign in ((ns, 1), (ew, -1)) if written]
    if len(set(scores) - {0}) > 1:
        return scores[0], scores[1]
    return max(scores, key=abs, default=None), None


def award_in(
    shares: tuple[float, float], fields: Iterable[Counter[int]], fullest: int
) -> tuple[int, int] | None:
    """Return the award that a score of 0 stands for, if passing out would not earn these shares.

    The shares are percentages. Each field that it may have been among counts its scores by sign.
    """
    ns, ew = (min(law12.PERCENT.values(), key=lambda n: abs(n - each)) for each in shares)
    if max(abs(ns - shares[0]), abs(ew - shares[1])) > _ROUNDING:
        return None
    for signs in (each for each in fields if each.total() > 1):
        lead, scores = signs[-1] - signs[1], signs.total()
        # The board may or may not have been factored up, by Neuberg's formula.
        for results in (scores, fullest):
            share = WHOLE / 2 + WHOLE * lead * results / scores / law78.top(results)
            if ns + ew == WHOLE and abs(share - ns) <= _ROUNDING:
                return None
    return ns, ew
