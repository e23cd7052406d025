"""What an action is, and the fields that several share."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from renonce.adapters.application.asking import Change
from renonce.adapters.application.deals.commands import Record
from renonce.adapters.web.forms import Field, terms
from renonce.adapters.wording.language import N_
from renonce.domain.cards import PACK, SUITS, TRICKS, Card
from renonce.domain.contract import BIDS, Contract, Vulnerability
from renonce.domain.deal.state import Deal
from renonce.domain.seats import Seat, Side

Values = dict[str, str]
CARDS = (*(Card(suit + "x") for suit in SUITS), *PACK)


@dataclass(frozen=True)
class Action:
    title: str
    kind: type[Change]
    fields: Sequence[Field]
    shape: Callable[[Values], dict[str, object]] = dict
    blame: str = ""
    """The field beside which a refusal is shown."""
    offered: Callable[[Deal], object] = lambda _: True


def seat(name: str, label: str, *, required: bool = True) -> Field:
    return Field(name, label, "radio", terms(Seat), required)


def text(name: str, label: str, *, required: bool = False) -> Field:
    return Field(name, label, "area" if required else "text", required=required)


def line(title: str, template: str, *fields: Field, offered: Callable[[Deal], object]) -> Action:
    """Every field but a last free text is a choice, so nothing typed can become another line."""

    def shape(values: Values) -> dict[str, object]:
        words = {
            name: " ".join(value.split()).replace("#", "\\#") for name, value in values.items()
        }
        return {"lines": [template.format_map(defaultdict(str, words))]}

    return Action(title, Record, fields, shape, fields[-1].name if fields else "", offered)


def score_lines(values: Values) -> Iterator[str]:
    if board := values.get("board"):
        yield f"board {' '.join(board.split())}"
    if table := values.get("table"):
        yield "table " + " ".join(table.split()).replace("#", "\\#")
    if vulnerable := values.get("vulnerable"):
        yield f"vulnerable {vulnerable}"
    if "contract" in values or "declarer" in values:
        contract = values["contract"] + values.get("doubled", "") if "contract" in values else "?"
        yield f"contract {contract} {values.get('declarer', '?')}"
    if tricks := values.get("tricks"):
        yield f"result {tricks}"


SIDE = Field("side", N_("Side"), "radio", terms(Side), required=True)
NOTATION = Field(
    "notation",
    N_("Letters typed"),
    "radio",
    lambda: {"en": "S H D C", "fr": "P C K T"},
    default="en",
)
TRICKS_WON = Field(
    "tricks", N_("Declarer's tricks at the table"), "select", terms(range(TRICKS + 1))
)
SCORE = (
    Field("board", N_("Board"), "number"),
    Field("table", N_("Table")),
    Field(
        "contract",
        N_("Contract"),
        "select",
        terms(Contract(level=n, strain=s) for n, s in BIDS.values()),
    ),
    Field("doubled", N_("Doubled"), "select", lambda: {"X": "X", "XX": "XX"}, needs="contract"),
    seat("declarer", N_("Declarer"), required=False),
    Field("vulnerable", N_("Vulnerability, if not the board's"), "select", terms(Vulnerability)),
    TRICKS_WON,
)
LINES = (Field("lines", N_("Lines of a table record"), "area", required=True), NOTATION)
