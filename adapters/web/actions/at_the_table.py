"""Forms for what happens during play."""

from renonce.adapters.application.deals.commands import Record
from renonce.adapters.web.actions.fields import (
    CARDS,
    LINES,
    SIDE,
    TRICKS_WON,
    Action,
    line,
    seat,
)
from renonce.adapters.web.forms import Field, terms, worded
from renonce.adapters.wording.language import N_
from renonce.domain.cards import SUITS
from renonce.domain.deal.revokes import revokes
from renonce.domain.deal.state import Deal


def _card(label: str) -> Field:
    return Field("card", label, "select", terms(CARDS), True, N_("An x is a small card."))


def _playing(deal: Deal) -> bool:
    return deal.setting.declarer is not None and not deal.play_is_over


def _correctable(deal: Deal) -> bool:
    return deal.setting.declarer is not None and not deal.proceedings.rulings


AT_THE_TABLE = {
    "ask": line(
        N_("“No more?”"),
        "ask {by} {to} {answer}",
        seat("by", N_("Asked by")),
        seat("to", N_("Asked of")),
        Field(
            "answer",
            N_("Answer"),
            "select",
            worded({"void": N_("None left"), "has": N_("He has one")}),
        ),
        offered=_playing,
    ),
    "attention": line(
        N_("Attention drawn"), "attention {seat}", seat("seat", N_("Player")), offered=_correctable
    ),
    "correct": line(
        N_("Revoke corrected"),
        "correct {seat} {card}",
        seat("seat", N_("Offender")),
        _card(N_("The legal card, played in its place")),
        offered=_correctable,
    ),
    "established": line(
        N_("Not corrected: they played on"),
        "revoke ?",
        offered=lambda deal: (
            [each.is_open and not each.lapse.play for each in revokes(deal)] == [True]
        ),
    ),
    "change": line(
        N_("Card changed"),
        "change {seat} {card}",
        seat("seat", N_("Player")),
        _card(N_("The new card")),
        offered=lambda d: d.corrections.reopenings,
    ),
    "withdraw": line(
        N_("Next card taken back"),
        "withdraw {seat}",
        seat("seat", N_("Player")),
        offered=lambda d: d.corrections.reopenings,
    ),
    "penalty": line(
        N_("Penalty card"),
        "penalty {seat} {card}",
        seat("seat", N_("Player")),
        _card(N_("The card left face up")),
        offered=_playing,
    ),
    "lead": line(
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
    "refuse": line(
        N_("Card refused"), "refuse", offered=lambda deal: _playing(deal) and deal.penalties.cards
    ),
    "claim": line(
        N_("Claim"),
        "claim {seat} {tricks}",
        seat("seat", N_("Player")),
        Field("tricks", N_("Declarer's total"), "select", TRICKS_WON.choices, required=True),
        offered=_playing,
    ),
    "agree": line(
        N_("Claim agreed"),
        "agree",
        offered=lambda deal: deal.ending.claim and not deal.ending.claim.agreed,
    ),
    "object": line(
        N_("Claim disputed"),
        "object {seat}",
        seat("seat", N_("Player")),
        offered=lambda d: d.ending.claim,
    ),
    "next-call": line(
        N_("Call on the next deal"),
        "next-call {side}",
        SIDE,
        offered=lambda d: d.play_is_over and not d.proceedings.rulings,
    ),
    "round-over": line(
        N_("Round over"),
        "round-over",
        offered=lambda d: d.play_is_over and not d.proceedings.rulings,
    ),
    "lines": Action(
        N_("Type lines"),
        Record,
        LINES,
        lambda v: {**v, "lines": v["lines"].splitlines()},
        "lines",
    ),
}
