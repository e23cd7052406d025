"""Reads one table's result from the words that scoring programs use for it."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from renonce.adapters.formats.hands import SEAT_WORDS
from renonce.adapters.formats.pbn import sections
from renonce.adapters.formats.session.refusals import Rejected, bad
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr
from renonce.domain.cards import TRICKS
from renonce.domain.contract import Contract, Vulnerability
from renonce.domain.laws import law12, law77
from renonce.domain.rulings import WHOLE
from renonce.domain.seats import Seat

_PASSED_OUT = {"PASS", "PASSED", "PASSEDOUT", "ALLPASS", "P", "AP", "PO"}
_NOT_PLAYED = {"NP", "NOTPLAYED", "BYE"}
_POINTS = re.compile(r"[+-]?[0-9]{1,5}")
_BOTH_PERCENTS = re.compile(r"A([0-9]{2}|100)/?([0-9]{2}|100)|([0-9]{1,3})%[-/]([0-9]{1,3})%")
_AVERAGE = re.compile(r"A(?:VE?|VG)?([+=-]?)")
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


NOT_PLAYED = KeyedResult(contract="NP")


@lru_cache(maxsize=4096)
def read_result(keyed: KeyedResult, vulnerable: Vulnerability) -> Result:
    keyed = KeyedResult(*map(_tidy, keyed))
    if percents := _percents(keyed.score_ns, keyed.score_ew) or _percents(keyed.contract, ""):
        return Result(percents=percents)
    if _NOT_PLAYED & {keyed.contract, keyed.score_ns, keyed.score_ew}:
        return Result(cancelled=True)
    if keyed.score_ns in _PASSED_OUT:
        return Result(score_ns=0)
    score, split = _scores(keyed.score_ns, keyed.score_ew)
    if split is not None:
        return Result(score_ns=score, split=split)
    if keyed.contract in _PASSED_OUT:
        if score:
            raise Rejected(tr("A board that is passed out cannot score {score}.", score=score))
        return Result(score_ns=0)
    if not keyed.contract:
        return Result(score_ns=score)
    contract, declarer = _contract(keyed.contract), SEAT_WORDS.get(keyed.declarer.lower())
    if not declarer and keyed.declarer not in ("", "NS", "EW"):
        raise bad(N_("The declarer"), keyed.declarer)
    tricks = _tricks(keyed, contract)
    if score is None and tricks is not None:
        if not declarer:
            raise Rejected(tr("The result has neither a declarer nor a score."))
        score = law77.score_ns(contract, declarer, vulnerable, tricks)
    return Result(contract, declarer, tricks, score)


def _tidy(written: str) -> str:
    text = "".join(written.split()).upper().lstrip("^").replace("\N{MINUS SIGN}", "-")
    return "" if text in ("-", "--", "?") else text


def _percents(ns: str, ew: str) -> tuple[int, int] | None:
    if both := _BOTH_PERCENTS.fullmatch(ns):
        ns, ew = (f"{each}%" for each in both.groups() if each)
    first, second = _percent(ns), _percent(ew)
    return None if first is None or second is None else (first, second)


def _percent(written: str) -> int | None:
    if average := _AVERAGE.fullmatch(written):
        return law12.PERCENT[_AVERAGES.get(average[1], law12.Average.PLAIN)]
    if re.fullmatch("[0-9]{1,3}%", written) and int(written[:-1]) <= WHOLE:
        return int(written[:-1])
    return None


def _scores(ns: str, ew: str) -> tuple[int | None, int | None]:
    """Return North-South's score, and the other half of a split score.

    Some programs fill the second column with the opposite of the first, or with 0.
    """
    scores = []
    for written, sign in ((ns, 1), (ew, -1)):
        if written and not _POINTS.fullmatch(written):
            raise bad(N_("The score"), written)
        if written:
            scores.append(sign * int(written))
    if len(set(scores) - {0}) > 1:
        return scores[0], scores[1]
    return max(scores, key=abs, default=None), None


def _contract(written: str) -> Contract:
    contract = sections.read_contract(written)
    if not (contract and contract.level):
        raise bad(N_("The contract"), written)
    return contract


def _tricks(keyed: KeyedResult, contract: Contract) -> int | None:
    if not (written := keyed.tricks or keyed.made):
        return None
    tricks = sections.read_tricks(written, contract)
    if tricks is None or written.isdigit() != bool(keyed.tricks):
        raise bad(N_("The number of tricks"), written)
    if not 0 <= tricks <= TRICKS:
        message = tr("Declarer cannot take {n} tricks.", n=tricks)
        raise Rejected(message, code="impossible-tricks")
    return tricks
