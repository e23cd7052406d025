"""The forms on a deal. Each comes to one of the API's requests."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from renonce.adapters.ledger.case import Case
from renonce.adapters.web import requests as asked
from renonce.adapters.web.forms import Field, terms, worded
from renonce.adapters.wording import decisions, history
from renonce.adapters.wording.language import N_
from renonce.domain import rulings as r
from renonce.domain.cards import PACK, SUITS, TRICKS, Card
from renonce.domain.contract import BIDS, Contract, Vulnerability
from renonce.domain.deal.state import Deal
from renonce.domain.deal.tricks import table_result
from renonce.domain.seats import Seat, Side

Values = dict[str, str]
CARDS = (*(Card(suit + "x") for suit in SUITS), *PACK)


@dataclass(frozen=True)
class Action:
    title: str
    kind: type[asked.Asked]
    fields: Sequence[Field]
    shape: Callable[[Values], dict[str, object]] = dict
    blame: str = ""
    """The field beside which a refusal is shown."""
    offered: Callable[[Deal], object] = lambda _: True


def _seat(name: str, label: str, *, required: bool = True) -> Field:
    return Field(name, label, "radio", terms(Seat), required)


def _text(name: str, label: str, *, required: bool = False) -> Field:
    return Field(name, label, "area" if required else "text", required=required)


def _line(title: str, template: str, *fields: Field, offered: Callable[[Deal], object]) -> Action:
    """Every field but a last free text is a choice, so nothing typed can become another line."""

    def shape(values: Values) -> dict[str, object]:
        words = {
            name: " ".join(value.split()).replace("#", "\\#") for name, value in values.items()
        }
        return {"lines": [template.format_map(defaultdict(str, words))]}

    return Action(title, asked.Lines, fields, shape, fields[-1].name if fields else "", offered)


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


def _edit(values: Values) -> dict[str, object]:
    edit = {"action": values["action"], "version": values["event"], "line": values.get("line", "")}
    return {"edits": [edit], "reason": values["reason"], "notation": values.get("notation", "en")}


_SIDE = Field("side", N_("Side"), "radio", terms(Side), required=True)
_CARD = Field("card", N_("Card"), "select", terms(CARDS), True, N_("An x is a small card."))
_REASON = _text("reason", N_("Reason"), required=True)
_DEPOSIT = Field("deposit", N_("Deposit"), "select", worded(decisions.DEPOSITS))
_WHEN = Field("at", N_("When, if not now"), "datetime-local")
_NOTATION = Field(
    "notation",
    N_("Letters typed"),
    "radio",
    lambda: {"en": "S H D C", "fr": "P C K T"},
    default="en",
)
_ANSWERS = {
    r.Equity.NO_DAMAGE: N_("No: the transfer stands"),
    r.Equity.ADJUSTED: N_("Yes: an adjusted score"),
    r.Equity.LATER: N_("Review it later"),
    r.Equity.NOT_PROVEN: N_("The revoke is not proven"),
}
_EQUITY = N_("Did the revoke cost more than the transfer gives back?")
_ADJUSTED = (
    Field(
        "ns",
        N_("Adjusted score"),
        hint=N_("Declarer's tricks (11), weights (60:11 40:10) or average+."),
    ),
    Field("ew", N_("East-West's score, if different")),
    Field("law", N_("Clause, if not 64C")),
)
_TRICKS = Field("tricks", N_("Declarer's tricks at the table"), "select", terms(range(TRICKS + 1)))
SCORE = (
    Field("board", N_("Board"), "number"),
    Field("table", N_("Table")),
    Field(
        "contract",
        N_("Contract"),
        "select",
        terms(Contract(level=n, strain=s) for n, s in BIDS.values()),
    ),
    Field("doubled", N_("Doubled"), "select", lambda: {"X": "X", "XX": "XX"}),
    _seat("declarer", N_("Declarer"), required=False),
    Field("vulnerable", N_("Vulnerability, if not the board's"), "select", terms(Vulnerability)),
    _TRICKS,
)
LINES = (Field("lines", N_("Lines of a table record"), "area", required=True), _NOTATION)


def _playing(deal: Deal) -> bool:
    return deal.declarer is not None and not deal.play_is_over


def _correctable(deal: Deal) -> bool:
    return deal.declarer is not None and not deal.rulings


AT_THE_TABLE = {
    "ask": _line(
        N_("“No more?”"),
        "ask {by} {to} {answer}",
        _seat("by", N_("Asked by")),
        _seat("to", N_("Asked of")),
        Field(
            "answer",
            N_("Answer"),
            "select",
            worded({"void": N_("None left"), "has": N_("He has one")}),
        ),
        offered=_playing,
    ),
    "attention": _line(
        N_("Attention drawn"), "attention {seat}", _seat("seat", N_("Player")), offered=_correctable
    ),
    "correct": _line(
        N_("Revoke corrected"),
        "correct {seat} {card}",
        _seat("seat", N_("Offender")),
        _CARD,
        offered=_correctable,
    ),
    "change": _line(
        N_("Card changed"),
        "change {seat} {card}",
        _seat("seat", N_("Player")),
        _CARD,
        offered=lambda d: d.reopenings,
    ),
    "withdraw": _line(
        N_("Next card taken back"),
        "withdraw {seat}",
        _seat("seat", N_("Player")),
        offered=lambda d: d.reopenings,
    ),
    "penalty": _line(
        N_("Penalty card"),
        "penalty {seat} {card}",
        _seat("seat", N_("Player")),
        _CARD,
        offered=_playing,
    ),
    "lead": _line(
        N_("Lead option"),
        "lead {choice} {suit}",
        Field(
            "choice",
            N_("Declarer's choice"),
            "radio",
            worded({"demand": N_("Demand"), "forbid": N_("Forbid"), "free": N_("Leave free")}),
            required=True,
        ),
        Field("suit", N_("Suit"), "select", terms(SUITS)),
        offered=lambda deal: _playing(deal) and deal.penalty_cards,
    ),
    "refuse": _line(
        N_("Card refused"), "refuse", offered=lambda deal: _playing(deal) and deal.penalty_cards
    ),
    "claim": _line(
        N_("Claim"),
        "claim {seat} {tricks}",
        _seat("seat", N_("Player")),
        Field("tricks", N_("Declarer's total"), "select", _TRICKS.choices, required=True),
        offered=_playing,
    ),
    "agree": _line(
        N_("Claim agreed"), "agree", offered=lambda deal: deal.claim and not deal.claim.agreed
    ),
    "object": _line(
        N_("Claim disputed"),
        "object {seat}",
        _seat("seat", N_("Player")),
        offered=lambda d: d.claim,
    ),
    "next-call": _line(
        N_("Call on the next deal"),
        "next-call {side}",
        _SIDE,
        offered=lambda d: d.play_is_over and not d.rulings,
    ),
    "round-over": _line(
        N_("Round over"), "round-over", offered=lambda d: d.play_is_over and not d.rulings
    ),
    "lines": Action(
        N_("Type lines"),
        asked.Lines,
        LINES,
        lambda v: {**v, "lines": v["lines"].splitlines()},
        "lines",
    ),
}

DECISIONS = {
    "score": Action(
        N_("Score"),
        asked.Lines,
        SCORE,
        lambda values: {"lines": list(score_lines(values))},
        "tricks",
        lambda deal: not (deal.contract and deal.vulnerable and table_result(deal) is not None),
    ),
    "decide": Action(
        N_("Give the ruling"),
        asked.Decide,
        (
            Field("equity", _EQUITY, "radio", worded(_ANSWERS), True),
            *_ADJUSTED,
            _text("reason", N_("Reason")),
        ),
        blame="ns",
        offered=lambda deal: not deal.rulings,
    ),
    "amend": Action(
        N_("Amend the ruling"),
        asked.Amend,
        (
            Field("equity", _EQUITY, "radio", worded(_ANSWERS), required=True),
            *_ADJUSTED,
            Field("cause", N_("Cause"), "radio", worded(decisions.CAUSES), required=True),
            _REASON,
        ),
        blame="ns",
        offered=lambda deal: deal.rulings,
    ),
    "hear": Action(
        N_("Decide the appeal"),
        asked.HearAppeal,
        (
            Field(
                "outcome",
                N_("Outcome"),
                "radio",
                worded(
                    {k: v for k, v in decisions.OUTCOMES.items() if k is not r.Outcome.WITHDRAWN}
                ),
                True,
            ),
            *_ADJUSTED,
            Field(
                "equity",
                N_("Or, in place of an adjusted score"),
                "select",
                worded({k: decisions.EQUITY[k] for k in (r.Equity.NO_DAMAGE, r.Equity.NOT_PROVEN)}),
            ),
            _REASON,
            Field("members", N_("Members"), hint=N_("Separate the names with commas.")),
            _DEPOSIT,
            Field(
                "point_of_law", N_("It concerns a point of law, and only recommends."), "checkbox"
            ),
            Field("penalties_lifted", N_("Remove the procedural penalties."), "checkbox"),
        ),
        lambda v: {
            **v,
            "members": [e.strip() for e in v.get("members", "").split(",") if e.strip()],
        },
        "ns",
        lambda deal: deal.pending_appeal,
    ),
    "posted": Action(
        N_("Scores posted"),
        asked.PostScores,
        (Field("minutes", N_("Minutes to appeal"), "number", default="30"), _WHEN),
        offered=lambda deal: deal.rulings and not deal.appeals,
    ),
    "appeal": Action(
        N_("Lodge an appeal"),
        asked.Lodge,
        (
            _SIDE,
            _text("grounds", N_("Grounds"), required=True),
            _text("appellant", N_("Lodged by")),
            _text("consent", N_("With the consent of")),
            _text("deposit", N_("Deposit")),
            _text("body", N_("To be heard by")),
            _WHEN,
            _text("why_late", N_("Late because")),
        ),
        offered=lambda deal: deal.rulings and not deal.pending_appeal,
    ),
    "withdraw-appeal": Action(
        N_("Appeal withdrawn"),
        asked.Withdraw,
        (_text("reason", N_("Reason")), _DEPOSIT),
        offered=lambda d: d.pending_appeal,
    ),
    "statement": Action(
        N_("Statement"),
        asked.Statement,
        (
            Field("by", N_("Given by"), "radio", terms((*Seat, *Side)), True),
            _text("text", N_("Statement"), required=True),
        ),
    ),
    "finding": _line(
        N_("Finding of fact"),
        "finding {finding} “{text}”",
        Field("finding", N_("Finding of fact"), "radio", worded(history.FINDINGS), required=True),
        _text("text", N_("Reason"), required=True),
        offered=lambda deal: deal.statements,
    ),
    "poll": Action(
        N_("Poll"),
        asked.Poll,
        (_text("text", N_("Poll"), required=True),),
        offered=lambda d: d.rulings,
    ),
    "penalize": Action(
        N_("Warning or penalty"),
        asked.Penalize,
        (
            _SIDE,
            _REASON,
            Field(
                "penalty", N_("Penalty"), hint=N_("Such as “10% of a top”. Without it, a warning.")
            ),
        ),
    ),
    "fix": Action(
        N_("Fix the record"),
        asked.Fix,
        (
            Field("event", N_("Version, from the history"), "number", required=True),
            Field(
                "action",
                N_("What to do"),
                "radio",
                worded(
                    {
                        "replace": N_("Replace it"),
                        "strike": N_("Strike it out"),
                        "insert": N_("Insert before it"),
                    }
                ),
                True,
            ),
            Field("line", N_("Line of a table record")),
            _NOTATION,
            _REASON,
        ),
        _edit,
        "line",
    ),
}
ACTIONS = AT_THE_TABLE | DECISIONS


def fields_for(name: str, case: Case) -> Sequence[Field]:
    """The score form asks only for what the deal lacks."""
    deal = case.assessment.deal
    known = {
        "board": deal.board,
        "table": deal.details.get("table"),
        "vulnerable": deal.vulnerable,
        **dict.fromkeys(("contract", "doubled", "declarer"), deal.contract and deal.declarer),
        "tricks": case.assessment.table,
    }
    return [each for each in ACTIONS[name].fields if name != "score" or not known[each.name]]
