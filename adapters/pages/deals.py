"""A deal, worded and laid out for a template."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from renonce.adapters.application import equity
from renonce.adapters.application.accounts import Accounts
from renonce.adapters.application.case import Case
from renonce.adapters.wording import damage, decisions, history, notes, read_out, reasoning
from renonce.adapters.wording.exchange import arrival
from renonce.adapters.wording.language import spoken
from renonce.adapters.wording.notation import NOTATIONS, SYMBOLS
from renonce.adapters.wording.terms import count, sentence, term, tr
from renonce.domain.cards import SUITS, Card, in_order
from renonce.domain.deal.assessment import Verdict
from renonce.domain.deal.judgements import is_stale
from renonce.domain.deal.made_calls import MadeCall
from renonce.domain.deal.played import PlayedCard
from renonce.domain.deal.state import Deal
from renonce.domain.events import CardPlayed, card_played
from renonce.domain.laws.law78 import OtherTables
from renonce.domain.rulings import AppealEnded, AppealOutcome
from renonce.domain.seats import SEATS, Seat
from renonce.projections import auction, frames
from renonce.projections.equity import Advice, position_before
from renonce.projections.frames import Frame
from renonce.projections.incident import State
from renonce.projections.trail import trail

Pairs = list[tuple[str, str]]


class Cell(NamedTuple):
    """One card in the table of tricks."""

    card: str
    led: bool
    won: bool
    revoke: bool
    reconstructed: bool
    taken_back: list[str]
    irregularities: list[str]


class _TrailPart(NamedTuple):
    """The events under one heading of a dossier's history."""

    who: str
    are_cards: bool
    times: list[datetime]
    events: list[tuple[int, str]]


def _span(times: list[datetime]) -> str:
    ends = (each.astimezone().strftime("%Y-%m-%d %H:%M:%S %Z") for each in (min(times), max(times)))
    return " – ".join(dict.fromkeys(ends))


@dataclass
class DealView:
    """The words and rows that a template shows for one deal."""

    case: Case
    advice: Advice | None = None
    others: OtherTables = field(default_factory=OtherTables)

    @property
    def deal(self) -> Deal:
        return self.case.assessment.deal

    @property
    def title(self) -> str:
        return reasoning.title(self.deal)

    @property
    def state(self) -> str:
        return tr(decisions.STATES[state]) if (state := self.case.state) else ""

    @property
    def stale(self) -> str:
        return tr(decisions.STALE) if is_stale(self.case.assessment) else ""

    @property
    def heading(self) -> Pairs:
        """Return the rows at the top of a federation's write-up."""
        deal, ruled = self.deal, {id(event) for event in self.deal.proceedings.rulings}
        by = [
            e.envelope.by
            for e in self.case.log
            if id(e.event) in ruled and type(e.event) is not AppealEnded
        ]
        members = [
            name for each in deal.proceedings.appeals if each.ended for name in each.ended.members
        ]
        rows = {
            tr("Case"): self.case.short_id,
            **dict(history.details(deal.setting.details)),
            tr("Director"): list(dict.fromkeys(by)),
            tr("Committee"): list(dict.fromkeys(members)),
            tr("Dealer"): deal.setting.dealer,
            tr("Rule set"): sentence(tr(history.RULE_SETS[deal.laws])),
        }
        return [(label, term(value)) for label, value in rows.items() if value]

    @property
    def hands(self) -> dict[Seat, list[tuple[str, str, list[tuple[Card, str]]]]]:
        """Return each seat's suits, with the symbol, the name, and every card and its rank."""
        rank, held = NOTATIONS[spoken.get()].rank, frames.hands_shown(self.deal)
        return {
            seat: [
                (
                    SYMBOLS[suit],
                    term(suit),
                    [(c, rank(c)) for c in in_order(held[seat]) if c.suit is suit],
                )
                for suit in SUITS
            ]
            for seat in SEATS
        }

    @property
    def auction(self) -> list[list[list[tuple[MadeCall, list[str]]]]]:
        """Return the calls in rows and cells, each with whatever was irregular in it."""

        def flagged(made: MadeCall) -> tuple[MadeCall, list[str]]:
            counted = self.deal.irregularities.counted
            return made, [reasoning.kind(each) for each in counted if auction.is_of(each, made)]

        return [[list(map(flagged, cell)) for cell in row] for row in auction.rows(self.deal)]

    @property
    def alerts(self) -> list[str]:
        return history.alerts(self.deal)

    @cached_property
    def accounts(self) -> Accounts:
        return Accounts.of(self.case)

    @property
    def columns(self) -> tuple[Seat, ...]:
        return auction.COLUMNS

    @property
    def tricks(self) -> list[tuple[int, list[Cell | None]]]:
        deal, standing = self.deal, self.deal.played_cards()
        revokes = [each.revoke.suspect.play for each in self.case.assessment.verdicts]

        def cell(play: PlayedCard, *, led: bool, won: bool) -> Cell:
            back = [
                p
                for p in deal.cards.plays
                if (p.seat, p.trick) == (play.seat, play.trick) and p not in standing
            ]
            card, vague = (
                "—" if play.omitted else term(play.card),
                bool(play.card and play.card.is_vague),
            )
            kinds = [
                reasoning.kind(e) for e in deal.irregularities.counted if e.played in (play, *back)
            ]
            return Cell(card, led, won, play in revokes, vague, [term(e.card) for e in back], kinds)

        return [
            (
                trick.number,
                [
                    cell(play, led=seat is trick.leader, won=seat is trick.winner) if play else None
                    for seat in self.columns
                    for play in [trick.plays.get(seat)]
                ],
            )
            for trick in deal.cards.tricks
        ]

    @property
    def irregularities(self) -> list[list[str]]:
        return [reasoning.rectified(each) for each in self.deal.irregularities.counted]

    def revokes(self, *, withheld: bool = True) -> list[tuple[str, Pairs, Pairs]]:
        """Return each revoke's status, its reasoning, and the facts that a write-up lists."""
        return [
            (
                tr(reasoning.STATUSES[verdict.revoke.status]),
                [reasoning.cited(each) for each in reasoning.reasons(verdict, withheld=withheld)],
                self._facts(verdict),
            )
            for verdict in self.case.assessment.verdicts
        ]

    @property
    def revokes_briefly(self) -> list[str]:
        """Word the revokes without figures or withheld cards, which tell too much in play."""
        found = (each.revoke for each in self.case.assessment.verdicts)
        return [
            f"{reasoning.revoke(e, withheld=False)} ({tr(reasoning.STATUSES[e.status])})"
            for e in found
        ]

    def _facts(self, verdict: Verdict) -> Pairs:
        suspect, unknown = verdict.revoke.suspect, tr("not known")
        trick = self.deal.trick(suspect.trick)
        winner = (trick and trick.winner) or verdict.won_by
        return [
            (tr("Revoke trick won by"), term(winner) if winner else unknown),
            (
                tr("Later tricks for the offenders"),
                unknown if verdict.later is None else str(verdict.later),
            ),
            (tr("Attention"), reasoning.attention(verdict.revoke)),
        ]

    @property
    def testimony(self) -> list[str]:
        queries = [reasoning.cited(reasoning.query(each)) for each in self.deal.attention.queries]
        return [f"{text} ({law})" for law, text in queries] + history.testimony(self.deal)

    @property
    def notes(self) -> Pairs:
        return [(tr(notes.KINDS[kind]), text) for kind, text in self.case.notes]

    @property
    def steps(self) -> list[str]:
        if self.case.error:
            return []
        return read_out.steps(self.case.assessment)

    @property
    def to_judge(self) -> list[damage.DamageTest]:
        return damage.every(self.case.assessment)

    @property
    def decisions(self) -> list[str]:
        return decisions.so_far(self.deal)

    @property
    def pending_appeals(self) -> list[str]:
        return [history.event(each.lodged) for each in self.deal.proceedings.pending_appeals]

    @property
    def referral(self) -> str:
        """Word the decision that sent the case back, since the director must act on it."""
        ended = self.deal.proceedings.appeals and self.deal.proceedings.appeals[-1].ended
        is_back = ended and ended.outcome is AppealOutcome.REFERRED_BACK
        return history.event(ended) if ended and is_back and self.case.state is State.OPEN else ""

    @property
    def in_brief(self) -> Pairs:
        """Word each irregularity in a sentence, and the results before any ruling."""
        assessment = self.case.assessment
        rows = [(tr("Irregularity"), told[0]) for told in self.irregularities]
        rows += [(tr("Revoke"), reasoning.in_brief(each)) for each in assessment.verdicts]
        if assessment.table:
            rows.append((tr("At the table"), reasoning.result(self.deal, assessment.table)))
        if assessment.verdicts and assessment.after_transfer:
            after = reasoning.result(self.deal, assessment.after_transfer)
            rows.append((reasoning.transfer_heading(assessment), after))
        return rows

    @property
    def worth_headings(self) -> list[str]:
        return equity.headings(self.others) if self.others.scores else []

    @property
    def results(self) -> list[tuple[str, str, list[str]]]:
        deal, rows = self.deal, []
        given = iter(deal.proceedings.rulings_to_show)
        keyed = equity.keyed_stage(self.case)
        for stage in filter(None, [keyed, *equity.stages(self.case)]):
            text = decisions.score(stage.ns, stage.ew, deal.setting.contract, deal.setting.declarer)
            if stage.key == "ruling":
                text = decisions.ruled_score(next(given)[1])
            valued = keyed if keyed and stage.ns[0].is_blank else stage
            worth = valued.figures(self.others) if self.others.scores else []
            rows.append((stage.label, text, worth))
        if self.advice:
            blank = [""] * len(self.worth_headings)
            figures = [row for row in self.equity_figures if row[0] != tr("After transfer")]
            at = len(rows) - len(deal.proceedings.rulings_to_show)
            rows[at:at] = [(tr("{what} (double dummy)", what=k), v, blank) for k, v in figures]
        return rows

    @property
    def equity_figures(self) -> Pairs:
        return decisions.figures(self.case.assessment, self.advice) if self.advice else []

    @property
    def equity(self) -> list[str]:
        return [*decisions.advice(self.advice)] if self.advice else []

    @property
    def equity_line(self) -> Pairs:
        return decisions.line(self.advice.line) if self.advice else []

    @property
    def trail(self) -> list[tuple[str, str, list[tuple[int, str]]]]:
        """Return each command's time, author and events. Cards tapped in turn go together."""
        parts: list[_TrailPart] = []
        for (envelope, came), entries in groupby(
            trail(self.case.log), key=lambda e: (e.recorded.envelope, e.recorded.arrival)
        ):
            who = " · ".join(filter(None, [history.author(envelope), came and arrival(came)]))
            told = [(e.is_a_card, (e.recorded.version, history.entry(e))) for e in entries]
            are_cards = all(is_a_card for is_a_card, _ in told)
            if not (are_cards and parts and parts[-1].are_cards and parts[-1].who == who):
                parts.append(_TrailPart(who, are_cards, [], []))
            parts[-1].times.append(envelope.at)
            parts[-1].events.extend(event for _, event in told)
        return [(_span(each.times), each.who, each.events) for each in parts]

    @cached_property
    def replay(self) -> dict[str, object]:
        """Return the frames to replay. At `fork`, the line without the revoke leaves the play."""
        played = frames.frames(self.case.assessment)
        lines, fork = {"played": [frame_data(each) for each in played]}, None
        play = self.advice and self.advice.first and self.advice.first.verdict.revoke.suspect.play
        if self.advice and play and (start := position_before(self.deal, play)):
            cards = [move.card for move in self.advice.line]
            first, *rest = map(frame_data, frames.frames_along(self.deal, start, cards))
            lines["best"] = [first | {"text": tr("Just before the revoke.")}, *rest]
            revoke = card_played(play.seat, play.card)
            fork = max(
                (
                    at - 1
                    for at, e in enumerate(played)
                    if (e.event, e.trick) == (revoke, play.trick)
                ),
                default=None,
            )
        return {"lines": lines, "fork": fork}


def frame_data(frame: Frame) -> dict[str, object]:
    """Return a frame as JSON data for `replay.js`, which only displays it."""
    text = history.event(frame.event) if frame.event else tr("Before the first card.")
    text = " ".join([text, *map(reasoning.irregularity, frame.irregularities)])
    if frame.withheld:
        text += " " + count(
            "{seats} has revoked on this trick, holding {cards}.",
            "{seats} have revoked on this trick, holding {cards}.",
            len(frame.revoking),
            seats=[seat for seat, _ in frame.on_table if seat in frame.revoking],
            cards=list(in_order(frame.withheld)),
        )
    if frame.penalty_cards:
        text += " " + tr("Penalty cards: {cards}.", cards=list(frame.penalty_cards))
    return {
        "text": text,
        "trick": frame.trick,
        "table": [[seat, term(card), seat in frame.revoking] for seat, card in frame.on_table],
        "irregular": bool(frame.irregularities),
        "gone": sorted(frame.gone),
        "withheld": sorted(frame.withheld),
        "penalty": list(frame.penalty_cards),
        "won": frame.won,
        "turn": frame.turn,
        "version": frame.version,
        "card": frame.event.card if isinstance(frame.event, CardPlayed) else None,
    }
