"""The forms on a deal. Each comes to one of the application's commands."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from renonce.adapters.application import appeals
from renonce.adapters.application.accounts import Adopt, FindFacts
from renonce.adapters.application.case import Case
from renonce.adapters.application.commands import DealChange
from renonce.adapters.application.incidents import JoinDeals
from renonce.adapters.application.penalties import Penalize
from renonce.adapters.application.recording import AddAct, Fix, Record, Void
from renonce.adapters.application.rulings import Amend, Decide
from renonce.adapters.errors import Invalid
from renonce.adapters.web import scores
from renonce.adapters.web.forms import Field, Values, fields_of, form_field, terms, worded
from renonce.adapters.web.visitors import Visit
from renonce.adapters.wording import penalties
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr
from renonce.domain.cards import PACK, SUITS, TRICKS, Card
from renonce.domain.deal import adjudications, missing_cards
from renonce.domain.deal.assessment import assess
from renonce.domain.deal.revokes import to_be_replaced
from renonce.domain.deal.state import Deal
from renonce.domain.laws.law90 import PenaltyUnit
from renonce.domain.rulings import Equity
from renonce.domain.seats import Seat, Side
from renonce.projections.incident import is_final_by_itself
from renonce.projections.next_steps import is_ruled_after_play

CARDS = (*(Card(suit + "x") for suit in SUITS), *PACK)


@dataclass(frozen=True)
class Action:
    """A form on a deal, and the command that it comes to."""

    title: str
    kind: type[DealChange]
    fields: Sequence[Field]
    shape: Callable[[Values], Values] = dict
    """Turns the form's values into the command's fields."""
    blame: str = ""
    """The field beside which a refusal is shown."""
    yes: str = ""
    """The button that confirms it, where the title will not do."""
    offered: Callable[[Deal], object] = lambda _: True
    possible: Callable[[Deal], Mapping[str, Collection[object]]] = lambda _: {}
    """The only choices that a field has on this deal."""

    def fields_on(self, deal: Deal) -> list[Field]:
        possible = self.possible(deal)
        return [
            replace(each, choices=terms(possible[each.name])) if each.name in possible else each
            for each in self.fields
        ]


def _seat(name: str, label: str) -> Field:
    return Field(name, label, "radio", terms(Seat), required=True)


def _speakers() -> dict[str, str]:
    return terms(Seat)() | worded({"spectator": N_("a spectator")})()


def _declared(
    title: str, kind: type[DealChange], *first: str | Field, omit: Sequence[str] = (), **rest: Any
) -> Action:
    """Make an action whose form has the command's own fields."""
    return Action(title, kind, fields_of(kind, *first, omit=omit), **rest)


def _line(title: str, template: str, *fields: Field, offered: Callable[[Deal], object]) -> Action:
    """Make an action that records one line. Its fields are choices, so no text can add another."""

    def shape(values: Values) -> Values:
        return {"lines": [template.format_map(defaultdict(str, values))]}

    return Action(title, Record, fields, shape, fields[-1].name if fields else "", offered=offered)


def _card(label: str) -> Field:
    return Field("card", label, "select", terms(CARDS), True, N_("An x is a small card."))


def _playing(deal: Deal) -> bool:
    return deal.setting.declarer is not None and not deal.play_is_over


def _correctable(deal: Deal) -> bool:
    return deal.setting.declarer is not None and not is_ruled_after_play(deal)


_TRICK = Field("trick", N_("Trick"), "select", terms(range(1, TRICKS + 1)), required=True)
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
        N_("Attention drawn"),
        "attention {seat}",
        replace(_seat("seat", N_("Drawn by")), choices=_speakers),
        offered=_correctable,
    ),
    "correct": _line(
        N_("Revoke corrected"),
        "correct {seat} {card}",
        _seat("seat", N_("Offender")),
        _card(N_("The legal card, played in its place")),
        offered=_correctable,
    ),
    "change": _line(
        N_("Card changed"),
        "change {seat} {card}",
        _seat("seat", N_("Player")),
        _card(N_("The new card")),
        offered=lambda deal: deal.corrections.reopenings,
    ),
    "withdraw": _line(
        N_("Next card taken back"),
        "withdraw {seat}",
        _seat("seat", N_("Player")),
        offered=lambda deal: deal.corrections.reopenings,
    ),
    "penalty": _line(
        N_("Penalty card"),
        "penalty {seat} {card}",
        _seat("seat", N_("Player")),
        _card(N_("The card left face up")),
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
        offered=lambda deal: _playing(deal) and deal.penalties.cards,
    ),
    "refuse": _line(
        N_("Card refused"), "refuse", offered=lambda deal: _playing(deal) and deal.penalties.cards
    ),
    "misplaced": _line(
        N_("Dummy misplaced a card"),
        "misplaced {card}",
        _card(N_("The card that declarer had named")),
        offered=lambda deal: _playing(deal) and deal.cards.has_begun,
    ),
    "no-card": _line(
        N_("No card played to a trick"),
        "no-card {seat} {trick}",
        _seat("seat", N_("Player")),
        _TRICK,
        offered=_playing,
    ),
    "supply": _line(
        N_("Missing card supplied"),
        "supply {seat} {card}",
        _seat("seat", N_("Player")),
        _card(N_("Card")),
        offered=missing_cards.owed,
    ),
    "early-lead": _line(
        N_("Lead made too soon"),
        "early-lead {seat} {card}",
        _seat("seat", N_("Player")),
        _card(N_("Card")),
        offered=lambda deal: _playing(deal) and deal.cards.current,
    ),
    "extra-card": _line(
        N_("Extra card in a trick"),
        "extra-card {seat} {card} {trick}",
        _seat("seat", N_("Player")),
        _TRICK,
        _card(N_("Card")),
        offered=lambda deal: _playing(deal) and deal.cards.has_begun,
    ),
    "replace": _line(N_("Dummy plays the card named"), "correct dummy ?", offered=to_be_replaced),
    "claim": _line(
        N_("Claim"),
        "claim {seat} {tricks}",
        _seat("seat", N_("Player")),
        Field("tricks", N_("Declarer's total"), "select", terms(range(TRICKS + 1)), required=True),
        offered=_playing,
    ),
    "agree": _line(
        N_("Claim agreed"),
        "agree",
        offered=lambda deal: deal.ending.claim and not deal.ending.claim.agreed,
    ),
    "object": _line(
        N_("Claim disputed"),
        "object {seat}",
        _seat("seat", N_("Player")),
        offered=lambda deal: deal.ending.claim,
    ),
    "next-call": _line(
        N_("Call on the next deal"),
        "next-call {side}",
        Field("side", N_("Side"), "radio", terms(Side), required=True),
        offered=lambda deal: deal.play_is_over and not is_ruled_after_play(deal),
    ),
    "round-over": _line(
        N_("Round over"),
        "round-over",
        offered=lambda deal: deal.play_is_over and not is_ruled_after_play(deal),
    ),
    "lines": _declared(
        N_("Type lines"),
        Record,
        # Blank lines are kept, so that a refusal counts the lines as they were typed.
        replace(form_field(Record.parameters()["lines"]), is_list=False),
        omit=["laws", "like"],  # They concern only a new deal.
        shape=lambda values: {**values, "lines": values["lines"].splitlines()},
        blame="lines",
    ),
}


_AFTER_THE_PLAY = ("next-call", "round-over", "lines")
IN_THE_PLAY = {
    name: replace(each, kind=AddAct)
    for name, each in AT_THE_TABLE.items()
    if name not in _AFTER_THE_PLAY
}
"""The page for entering the play offers these at the last card entered, to a committee too."""


_EQUITY = replace(form_field(Decide.parameters()["equity"]), kind="radio", required=True)
_INSTEAD_OF_A_SCORE = Field(
    "equity",
    N_("Or, in place of an adjusted score"),
    "select",
    worded(
        {
            Equity.NO_DAMAGE: N_("No damage: the score stands, with any transfer."),
            Equity.NOT_PROVEN: N_("The table result stands."),
        }
    ),
)


def _ruling(
    title: str, kind: type[DealChange], *first: str | Field, offered: Callable[[Deal], object]
) -> Action:
    """Make an action that takes an adjusted score, after the first of these fields."""
    fields = first[0], *scores.FIELDS, "law", *first[1:]
    return _declared(
        title, kind, *fields, omit=["notation"], shape=scores.spelled, blame="ns", offered=offered
    )


def _with_its_amount(values: Values) -> Values:
    rest = dict(values)
    amount, unit = rest.pop("amount", None), rest.pop("unit", None)
    if amount and not unit:
        raise Invalid(tr("This is needed."), fields=["unit"])
    if amount:
        written = amount + ("%" if unit == PenaltyUnit.PERCENT else unit)
        rest["penalty"] = f"{written} {rest.get('penalty', '')}".strip()
    return rest


DECISIONS = {
    "decide": _ruling(
        N_("Give the ruling"),
        Decide,
        _EQUITY,
        offered=lambda deal: not deal.proceedings.rulings,
    ),
    "amend": _ruling(
        N_("Amend the ruling"),
        Amend,
        _EQUITY,
        "cause",
        offered=lambda deal: deal.proceedings.rulings,
    ),
    "hear": _ruling(
        N_("Decide the appeal"),
        appeals.HearAppeal,
        "outcome",
        _INSTEAD_OF_A_SCORE,
        offered=lambda deal: deal.proceedings.pending_appeal,
    ),
    "posted": _declared(
        N_("Scores posted"),
        appeals.PostScores,
        omit=["confirm"],
        offered=lambda deal: (
            deal.proceedings.has_rival_postings
            or (deal.proceedings.rulings and not deal.proceedings.appeals)
        ),
    ),
    "appeal": _declared(
        N_("Lodge an appeal"),
        appeals.Lodge,
        offered=lambda deal: (
            (
                deal.proceedings.rulings
                or deal.proceedings.penalised
                or is_final_by_itself(assess(deal))
            )
            and len(deal.proceedings.pending_appeals) < 2
        ),
    ),
    "withdraw-appeal": _declared(
        N_("Appeal withdrawn"),
        appeals.Withdraw,
        offered=lambda deal: deal.proceedings.pending_appeal,
    ),
    "statement": _declared(N_("Statement"), appeals.Statement),
    "finding": _declared(
        N_("Finding of fact"),
        FindFacts,
        offered=lambda deal: deal.proceedings.statements or deal.proceedings.accounts,
    ),
    "poll": _declared(
        N_("Poll"),
        appeals.Poll,
        blame="answers",
        offered=lambda deal: deal.proceedings.rulings or adjudications.matters(deal),
    ),
    "adopt": _declared(
        N_("Adopt an account"),
        Adopt,
        blame="by",
        offered=lambda deal: deal.proceedings.accounts,
        possible=lambda deal: {"by": deal.proceedings.accounts},
    ),
    "void": _declared(
        N_("Set the deal aside"),
        Void,
        replace(form_field(Void.parameters()["reason"]), required=True),
        omit=["undo"],
        offered=lambda deal: not deal.proceedings.voided,
    ),
    "join": _declared(
        N_("Join a duplicate to it"),
        JoinDeals,
        blame="other",
        offered=lambda deal: not deal.proceedings.voided,
    ),
    "restore": _declared(
        N_("Bring the deal back"),
        Void,
        omit=["undo", "duplicate_of"],
        shape=lambda values: {**values, "undo": True},
        offered=lambda deal: deal.proceedings.voided,
    ),
    "penalize": _declared(
        N_("Warning or penalty"),
        Penalize,
        "side",
        "reason",
        Field(
            "amount", N_("Amount to deduct"), "decimal", hint=N_("Leave it empty for a warning.")
        ),
        Field("unit", N_("Unit"), "radio", worded(penalties.UNITS)),
        Field("penalty", N_("Any words about the penalty")),
        omit=["undo", "confirm"],
        shape=_with_its_amount,
        blame="amount",
        yes=N_("Record"),
    ),
    "unpenalize": _declared(
        N_("Take back a warning or penalty"),
        Penalize,
        omit=["penalty", "undo", "confirm"],
        shape=lambda values: {**values, "undo": True},
        blame="side",
        offered=lambda deal: deal.proceedings.sanctions,
    ),
}


def _one_edit(values: Values) -> Values:
    rest = dict(values)
    edit = {
        "action": rest.pop("action"),
        "version": rest.pop("event"),
        "line": rest.pop("line", ""),
    }
    return {"edits": [edit], **rest}


_EDITS = {
    "replace": N_("Replace it"),
    "strike": N_("Strike it out"),
    "insert": N_("Insert before it"),
}
FIX = _declared(
    N_("Fix the record"),
    Fix,
    Field("event", N_("Version, from the history"), "number", required=True),
    Field("action", N_("What to do"), "radio", worded(_EDITS), required=True),
    Field("line", N_("Line of a table record")),
    "notation",
    omit=["edits"],
    shape=_one_edit,
    blame="line",
)
"""The History tab offers this one, since it shows the versions."""


ACTIONS = AT_THE_TABLE | DECISIONS | {"fix": FIX}


def offered(visit: Visit, case: Case, actions: dict[str, Action]) -> dict[str, str]:
    return {
        name: tr(each.title)
        for name, each in actions.items()
        if not case.as_of and visit.may(each.kind.right) and each.offered(case.assessment.deal)
    }
