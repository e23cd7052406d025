"""Reads an adjusted score as it is typed at every door, and writes one outcome of it."""

import re
from collections.abc import Sequence
from fractions import Fraction

from renonce.adapters.errors import Invalid
from renonce.adapters.wording import remedies
from renonce.adapters.wording.language import typed
from renonce.adapters.wording.notation import NOTATIONS, Notation, plain
from renonce.adapters.wording.terms import tr
from renonce.domain.cards import TRICKS
from renonce.domain.commands import Award, Outcome
from renonce.domain.laws import law78
from renonce.domain.laws.law12 import Average
from renonce.domain.laws.law77 import BOOK
from renonce.domain.rulings import WHOLE, Figure, Share, Unit

MOST_OUTCOMES = 20
_AVERAGES = {str(each): each for each in Average}
_AVERAGES |= {name.replace("average", "moyenne"): each for name, each in _AVERAGES.items()}
_PASSED_OUT = ("pass", "passe")
_NUMBER = r"[0-9]{1,3}(?:\.[0-9]{1,20})?"
_WEIGHTED = re.compile(rf"(?:(?:([0-9]{{1,3}}/[1-9][0-9]{{0,2}})|({_NUMBER})%?):)?([^:]+)")
_FIGURE = re.compile(rf"([+-]?{_NUMBER})(%|imps?)")
_CONTRACT = re.compile(r"([1-7].+)(.)(=|[+-][1-9][0-9]?)")
_DECIMAL_COMMA = re.compile(r"((?:^|[\s,]|:(?=[0-9]+,[0-9]+%(?!:)))[+-]?[0-9]+),(?=[0-9])")


def read(written: str) -> Award:
    """Read a score such as `10`, `1/3:3NTS= 2/3:pass`, `average+`, `65%` or `+4imps`."""
    words = _words(written)
    if len(words) > MOST_OUTCOMES:
        message = tr("A weighted score has at most {n} outcomes.", n=MOST_OUTCOMES)
        raise Invalid(message, code="not-a-score")
    parts = [each for each in map(_WEIGHTED.fullmatch, words) if each]
    if not parts or len(parts) < len(words):
        raise _not_a_score(written)
    weights = [WHOLE * Fraction(e[1]) if e[1] else Fraction(e[2] or WHOLE) for e in parts]
    for each in parts:
        if whole_score := _AVERAGES.get(each[3]) or _figure(each[3]):
            if weights == [WHOLE]:
                return whole_score
            message = tr(
                "Only results can be weighted (Law 12C1c). An average, a percentage or IMPs "
                "must be a side's whole score."
            )
            raise Invalid(message, code="not-a-score")
    if "%" not in written and all(each[2] for each in parts) and max(weights) < 1:
        weights = [WHOLE * each for each in weights]
    return [
        _outcome(weight, each[3], written)
        for weight, each in zip(_made_whole(weights), parts, strict=True)
    ]


def _words(written: str) -> list[str]:
    """Return one word for each outcome, however it was spaced, as in `60% 3NT S +1`."""
    text = " ".join(plain(written).replace("\N{MINUS SIGN}", "-").split())
    text = re.sub(r"(?<=[:/+-]) | (?![0-9])", "", re.sub(r"% (?![0-9]+:)(?=[0-9p])", "%:", text))
    return _DECIMAL_COMMA.sub(r"\1.", text).replace(",", " ").split()


def _figure(word: str) -> Figure | None:
    if not (match := _FIGURE.fullmatch(word)):
        return None
    amount = Fraction(match[1])
    if match[2] == "%" and 0 <= amount <= WHOLE:
        return Figure(amount=amount, unit=Unit.PERCENT)
    if match[2] != "%" and abs(amount) <= law78.MOST_IMPS:
        return Figure(amount=amount, unit=Unit.IMPS)
    message = tr(
        "A board is worth from 0 to 100%, or up to {n} IMPs either way.", n=law78.MOST_IMPS
    )
    raise Invalid(message, code="not-a-score")


def _made_whole(weights: Sequence[Fraction]) -> Sequence[Fraction]:
    """Undo the rounding of weights that all but make a whole, as in three times 33.3."""
    if sum(weights) == WHOLE:
        return weights
    if sum(unrounded := list(map(_unrounded, weights))) == WHOLE:
        return unrounded
    if abs(lack := Fraction(WHOLE - sum(weights))) > Fraction(1, 10):
        return weights
    largest = weights.index(max(weights))
    return [each + lack * (place == largest) for place, each in enumerate(weights)]


def _unrounded(weight: Fraction) -> Fraction:
    """Return the simple fraction that is written so when it is cut short, if there is one."""
    simple = WHOLE * (weight / WHOLE).limit_denominator(12)
    last_place = Fraction(1, 1 if weight.denominator == 1 else 10)
    return simple if abs(simple - weight) < last_place else weight


def _outcome(weight: Fraction, word: str, written: str) -> Outcome:
    if word in _PASSED_OUT:
        return Outcome(weight, None)
    if re.fullmatch("[0-9]{1,2}", word):
        return Outcome(weight, int(word))
    if not (outcome := _in_a_contract(weight, word, NOTATIONS[typed.get()])):
        known_to = (name for name, each in NOTATIONS.items() if _in_a_contract(weight, word, each))
        raise _not_a_score(written, next(known_to, None))
    if not 0 <= (outcome.tricks or 0) <= TRICKS:
        raise Invalid(tr("Declarer cannot take {n} tricks.", n=outcome.tricks), code="not-a-score")
    return outcome


def _in_a_contract(weight: Fraction, word: str, notation: Notation) -> Outcome | None:
    if not (match := _CONTRACT.fullmatch(word)):
        return None
    contract, declarer = notation.read_contract(match[1]), notation.seats.get(match[2])
    if not (contract and contract.level and declarer):
        return None
    over = 0 if match[3] == "=" else int(match[3])
    return Outcome(weight, BOOK + contract.level + over, contract, declarer)


def _not_a_score(written: str, other_notation: str | None = None) -> Invalid:
    message = tr(
        "“{word}” is not a score. Write declarer's tricks (11), a contract with its declarer and "
        "result ({contract}), pass, weights (60:11 40:10), average, average+, average-, "
        "a percentage (65%) or IMPs (+4imps).",
        word=written[:40],
        contract=f"3{NOTATIONS[typed.get()].no_trump[0].upper()}S+1",
    )
    remedy = remedies.OTHER_LETTERS.fill(name=other_notation) if other_notation else None
    return Invalid(message, code="not-a-score", remedy=remedy)


def write(share: Share) -> str:
    """Write a result or a figure with its weight, in English letters."""
    weight = share.weight if isinstance(share.weight, int) else share.weight / WHOLE
    if figure := share.figure:
        return f"{weight}:{figure}"
    if share.contract and share.contract.level and share.tricks is not None:
        over = share.tricks - BOOK - share.contract.level
        return f"{weight}:{share.contract}{share.declarer}{f'{over:+d}' if over else '='}"
    return f"{weight}:{'pass' if share.is_passed_out else '?' if share.is_blank else share.tricks}"
