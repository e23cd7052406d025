"""The fields in which an adjusted score is chosen, and the score that they spell."""

import re
from collections.abc import Iterator

from renonce.adapters.errors import Invalid
from renonce.adapters.web.forms import Field, Values, terms, worded
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import sentence, term, tr
from renonce.domain.cards import TRICKS
from renonce.domain.contract import BIDS, Contract, Doubling
from renonce.domain.laws.law12 import Average
from renonce.domain.laws.law77 import BOOK
from renonce.domain.seats import Seat, Side

RESULTS = 6
_KINDS = {
    "": N_("Declarer's tricks"),
    "results": N_("Another contract, or weights"),
    Average.PLUS: N_("average plus"),
    Average.PLAIN: N_("average"),
    Average.MINUS: N_("average minus"),
    "percent": N_("A percentage"),
    "imps": N_("IMPs"),
}
_SIGNS = {"percent": "%", "imps": "imps"}
_DOUBLING = {"": N_("No"), Doubling.DOUBLED: "X", Doubling.REDOUBLED: "XX"}


def _contracts() -> dict[str, str]:
    bids = {bid: term(Contract(level=level, strain=s)) for bid, (level, s) in BIDS.items()}
    return {"": tr("The contract played"), "pass": sentence(tr("passed out")), **bids}


def _parts(side: Side) -> Iterator[Field]:
    yield Field(f"{side}-kind", N_("Kind of score"), "select", worded(_KINDS))
    for row in (f"{side}-{number}" for number in range(1, RESULTS + 1)):
        yield Field(f"{row}-contract", N_("Contract"), "select", _contracts)
        yield Field(f"{row}-doubling", N_("Doubled"), "select", worded(_DOUBLING))
        yield Field(f"{row}-declarer", N_("Declarer"), "select", terms(Seat))
        yield Field(f"{row}-tricks", N_("Declarer's tricks"), "select", terms(range(TRICKS + 1)))
        yield Field(f"{row}-weight", N_("Weight"), hint=N_("Such as 60 or 1/3."))


FIELDS = (
    Field("ns", N_("Adjusted score"), "score", parts=tuple(_parts(Side.NS))),
    Field("ew", N_("East-West's score, if different"), "score", parts=tuple(_parts(Side.EW))),
)


def spelled(values: Values) -> Values:
    """Replace each side's fields by its score, written as it would be typed."""
    parts = {part.name for each in FIELDS for part in each.parts}
    rest = {name: value for name, value in values.items() if name not in parts}
    ns, ew = (_score(side, values) for side in (Side.NS, Side.EW))
    if ns in (Average.PLUS, Average.MINUS) and not ew:
        raise _lacks(Side.EW, N_("Choose East-West's score too: each side has its own average."))
    return rest | {str(Side.NS): ns or None, str(Side.EW): ew or None}


def _score(side: Side, values: Values) -> str:
    kind, typed = values.get(f"{side}-kind", ""), values.get(side, "")
    if kind == "results":
        rows = [_row(side, number, values) for number in range(1, RESULTS + 1)]
        given = [(weight, result) for weight, result in rows if result]
        if not given:
            raise _lacks(side, N_("Choose declarer's tricks, or “Passed out”."))
        if len(given) > 1 and not all(weight for weight, _ in given):
            raise _lacks(side, N_("Give each result its weight."))
        return " ".join(f"{weight}:{result}" if weight else result for weight, result in given)
    if kind in _SIGNS and not typed:
        raise _lacks(side, N_("Give the figure."))
    if kind in _SIGNS:
        return f"{typed.lower().removesuffix(_SIGNS[kind])}{_SIGNS[kind]}"
    return str(kind or typed)


def _row(side: Side, number: int, values: Values) -> tuple[str, str]:
    """Return one result's weight and the result, which are blank if it was left out."""
    contract, doubling, declarer, tricks, weight = (
        values.get(f"{side}-{number}-{name}", "")
        for name in ("contract", "doubling", "declarer", "tricks", "weight")
    )
    if not re.fullmatch(r"([0-9]+([.,][0-9]+)? ?%?|[0-9]+/[0-9]+)?", weight):
        raise _lacks(side, N_("“{word}” is not a weight such as 60 or 1/3."), word=weight[:40])
    if contract == "pass":
        return weight, contract
    if not tricks and (contract or weight):
        raise _lacks(side, N_("Choose declarer's tricks, or “Passed out”."))
    if not contract:
        return weight, tricks
    if not declarer:
        raise _lacks(side, N_("Choose the declarer of each contract."))
    over = int(tricks) - BOOK - BIDS[contract][0]
    return weight, f"{contract}{doubling}{declarer}{f'{over:+d}' if over else '='}"


def _lacks(side: Side, message: str, **facts: object) -> Invalid:
    return Invalid(tr(message, **facts), code="not-a-score", fields=[side])
