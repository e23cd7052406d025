"""Writes a deal as a table record, with its fixes applied."""

from collections.abc import Iterator, Sequence

from renonce.adapters.formats.hands import write_hands
from renonce.adapters.formats.record import one_line
from renonce.adapters.formats.table import irregularities
from renonce.adapters.formats.table.reader import PLAIN_DETAILS, REPORT_FLAGS
from renonce.adapters.wording import history
from renonce.domain import events as e
from renonce.domain.deal import auction, calling, out_of_turn
from renonce.domain.deal.assessment import Assessment, assess
from renonce.domain.deal.decider import walk
from renonce.domain.deal.reports import may_be_revoke
from renonce.domain.deal.revokes import revokes
from renonce.domain.deal.setting import hands_of
from renonce.domain.deal.state import Deal
from renonce.domain.deal.tricks import possible_results
from renonce.domain.events import AccountAdopted, AccountGiven
from renonce.domain.points import UNKNOWN
from renonce.domain.seats import SEATS, Side

_DETAILS = {name: name for name in PLAIN_DETAILS}
_DETAILS |= {seat.name.lower(): f"player {seat}" for seat in SEATS}
_DETAILS |= {f"pair_{side}": f"pair {side.upper()}" for side in Side}

_PLAIN: dict[type[e.Event], str] = {
    e.EndingReached: "won {tricks}",
    e.PassedOut: "passed-out",
    e.CardNamed: "name {seat} {card}",
    e.NoCardPlayed: "no-card {seat} {trick}",
    e.QueryMade: "ask {by} {to} {answer}",
    e.DummyLooked: "dummy-looked",
    e.PlayTakenUp: "from-trick {trick}",
    e.CardRestored: "missing-card {seat} {card}",
    e.CardMisplaced: "misplaced {named}",
    e.MisplacedCardReplaced: "correct dummy {card}",
    e.ActsCoincided: "same-moment",
    e.CardWithdrawn: "withdraw {seat}",
    e.ExtraCardFound: "extra-card {seat} {card} {trick}",
    e.CardAccepted: "accept",
    e.CardRefused: "refuse",
    e.ClaimMade: "claim {seat} {tricks}",
    e.ClaimAgreed: "agree",
    e.ResultAgreed: "result {tricks}",
    e.HandsReturned: "hands-returned",
    e.NextDealCalled: "next-call {side}",
    e.RoundEnded: "round-over",
    e.RevokeDenied: "no-revoke {trick}",
    e.CardsMixed: "mixed {side}",
    e.RecordRepaired: "mended {repair} {line}",
}


def write(assessment: Assessment) -> str:
    return "".join(f"{line}\n" for line in lines(assessment.deal)) + "\n"


def lines(deal: Deal, *, words: bool = True) -> list[str]:
    """Return the deal's lines. Without `words`, names and free text are left out."""
    written = [f"board {deal.setting.board or '?'}"]
    for before, event in walk(deal.history):
        if isinstance(event, e.CardPlayed):
            card = _card(before, event)
            if before.cards.current and written[-1].startswith("play "):
                written[-1] += f" {card}"
            else:
                written.append(f"play {card}")
        elif isinstance(event, e.CallMade):
            line = written.pop() if written[-1].startswith("call ") else "call"
            is_plain = event.seat is auction.turn(before) is calling.next_in_a_run(before)
            named = f"{event.seat}:" * (not is_plain)
            written.append(f"{line} {named}{event.call}")
        elif facts := list(_facts(before, event)):
            written += facts
        elif words:
            written += _words(event)
        if words and isinstance(event, e.WordsTakenDown):
            written[-1] = f"found {event.point} {_text(event.answer) or UNKNOWN}"
        if words and isinstance(event, e.FactsFound | AccountAdopted) and event.text:
            written[-1] += f" “{_text(event.text)}”"
    if deal.attention.called_at is not None and assess(deal).awaits_report:
        written.append("director-called")  # Without it, the record would give figures too soon.
    return written


def _card(before: Deal, event: e.CardPlayed) -> str:
    is_plain = before.turn is event.seat and not out_of_turn.turn_once_rectified(before)
    as_before = not event.by_commentary and out_of_turn.was_read_otherwise(before, event)
    return f"{event.seat}:" * (not is_plain) + (event.card or "?") + " as-before" * as_before


def _text(value: str | None) -> str:
    return one_line(value).replace("#", "\\#")


def _words(event: e.Event) -> list[str]:
    match event:
        case e.DetailsNoted():
            given = {line: _text(getattr(event, name)) for name, line in _DETAILS.items()}
            return [f"{line} {text}" for line, text in given.items() if text]
        case e.CallAlerted(place=place, explanation=text):
            return [f"alert {place} {_text(text)}".strip()]
        case e.StatementGiven(by=by, text=text):
            return [f"statement {by.upper()} {_text(text)}"] if _text(text) else []
        case e.BoardMarked() | e.RevokeMarked():
            return []
    return [f"# {one_line(history.event(event))}"]


def _facts(before: Deal, event: e.Event) -> Iterator[str]:
    by_order = "director " if getattr(event, "ordered", False) else ""
    if template := _PLAIN.get(type(event)):
        line = template.format_map({name: "" if value is None else value for name, value in event})
        yield by_order + line.strip()
    match event:
        case e.BoardMarked(dealer=dealer, vulnerable=vulnerable):
            if dealer:
                yield f"dealer {dealer}"
            if vulnerable:
                yield f"vulnerable {vulnerable}"
        case e.CallMade(seat=seat, call=call):
            yield f"call {seat}:{call}"
        case e.AuctionRecorded(calls=calls):
            yield f"auction {' '.join(calls)}"
        case e.HandsDealt():
            yield f"deal {write_hands(hands_of(event))}"
        case e.ContractReached(contract=contract, declarer=declarer):
            yield f"contract {contract or '?'} {declarer or '?'}"
        case e.TravellerNoted(scores=scores):
            yield f"traveller {' '.join(map(str, scores))}"
        case e.RevokeCorrected(seat=seat, role=role, card=card):
            as_before = not event.by_commentary and _commentary_may_matter(before)
            line = f"{by_order}correct {seat or role or '?'} {card or '?'}"
            yield line + " as-before" * as_before
        case e.CardChanged(seat=seat, card=card):
            yield f"{by_order}change {seat} {card or '?'}"
        case e.AttentionDrawn(by=by, trick=trick):
            yield f"attention {by or 'spectator'} {trick or ''}".strip()
        case e.CardSupplied(seat=seat, card=card):
            yield f"supply {seat} {card or '?'}"
        case e.ClaimDisputed(by=by):
            as_before = not event.by_commentary and before.ending.result is not None
            yield f"object {by or ''}".strip() + " as-before" * as_before
        case e.ResultScored(over=over):
            yield f"result {over:+d}" if over else "result ="
        case e.TransferSettled(to=to, tricks=tricks, in_result=in_result):
            yield f"settled {to.upper()} {tricks} {'' if in_result else 'not-'}in-result"
        case e.RevokesCompared(same=same):
            yield "same-revoke" if same else "another-revoke"
        case e.EstablishmentRuled(trick=trick, established=established):
            yield f"director {'' if established else 'not-'}established {trick}"
        case e.CardPenalised(seat=seat, card=card, minor=minor):
            yield (
                f"penalty {seat} {card}"
                + " minor" * minor
                + " as-before" * (not event.by_commentary)
            )
        case e.LeadMadeEarly(seat=seat, card=card):
            yield f"early-lead {seat} {card}" + " as-before" * (not event.by_commentary)
        case e.LeadOptionChosen(demanded=demanded, forbidden=forbidden):
            choice = f"forbid {' '.join(forbidden)}" if forbidden else "free"
            yield f"lead demand {demanded}" if demanded else f"lead {choice}"
        case e.ResultFiled(tricks=tricks, adjusted=adjusted):
            yield f"result {'^' * (adjusted or tricks not in possible_results(before))}{tricks}"
        case e.RevokeMarked():
            for suspect in before.evidence.suspects:
                if suspect.play is before.cards.plays[-1] and may_be_revoke(before, suspect):
                    yield f"revoke {suspect.seat} trick {suspect.trick} unnoticed"
        case e.IrregularityReported() | e.PointFound() | e.OptionChosen():
            yield irregularities.line(event)
        case e.RevokeReported():
            yield report(event)
        case AccountGiven(by=by, events=events):
            yield from (f"account {by.upper()} {line}" for line in _told(before, events))
        case e.PlayRecalled(events=events):
            yield from (f"earlier {line}" for line in _told(before, events))
        case AccountAdopted(by=by):
            yield f"adopt {by.upper()}"
        case e.FactsFound(finding=finding, trick=trick):
            yield f"finding {finding}" + f" trick {trick}" * bool(trick)


def _commentary_may_matter(before: Deal) -> bool:
    """Return whether a correction now could fall under 43B3 or 62C3."""
    sides = {each.side for each in revokes(before)}
    return len(sides) > 1 or before.attention.dummy_looked_at is not None


def _told(before: Deal, events: Sequence[e.Event]) -> list[str]:
    """Return the lines for an account's events, or for recalled play."""
    cards = [f"{c.seat}:{c.card or '?'}" for c in events if isinstance(c, e.CardPlayed)]
    told = [line for each in events for line in _facts(before, each)]
    return [*told, f"play {' '.join(cards)}"] if cards else told


def report(event: e.RevokeReported) -> str:
    told = {name.replace("_", "-"): value for name, value in event if value is not None}
    names = ("trick", "suit", "card", "won-by", "later", "noticed")
    parts = [f"{name} {told[name]}" for name in names if name in told]
    flags = [flag for flag in REPORT_FLAGS if told[flag]]
    return " ".join(["revoke", event.seat or event.role or "?", *parts, *flags])
