"""The wording of rulings, appeals and the solver's advice."""

from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from fractions import Fraction
from itertools import groupby

from renonce.adapters.wording import penalties, reasoning
from renonce.adapters.wording.language import N_, spoken
from renonce.adapters.wording.notation import NOTATIONS
from renonce.adapters.wording.notes import offender
from renonce.adapters.wording.terms import (
    count,
    labelled,
    number,
    sentence,
    short_id,
    signed,
    term,
    tr,
    with_a_stop,
)
from renonce.domain import rulings as r
from renonce.domain.cards import Card
from renonce.domain.clauses import Clause
from renonce.domain.contract import Contract
from renonce.domain.deal.assessment import Assessment, DealResult
from renonce.domain.deal.fixes import resolved
from renonce.domain.deal.state import Deal
from renonce.domain.events import Event
from renonce.domain.laws import law12, law43, law64, law92, law93
from renonce.domain.seats import Seat, Side
from renonce.projections import evidence
from renonce.projections.equity import Advice, Move
from renonce.projections.incident import State
from renonce.projections.valuation import Worth

STATES = {
    State.OPEN: N_("open"),
    State.AWAITING_EQUITY: N_("awaiting equity"),
    State.RULED: N_("ruled"),
    State.STALE: N_("stale"),
    State.UNDER_APPEAL: N_("under appeal"),
    State.FINAL: N_("final"),
    State.VOID: N_("set aside"),
    State.DIVERGED: N_("competing versions"),
}
EQUITY = {
    r.Equity.NO_DAMAGE: N_("Equity was considered, and the transfer stands (Law {law})."),
    r.Equity.LATER: N_("The transfer applies for now. Equity is still to be reviewed (Law {law})."),
    r.Equity.NOT_PROVEN: N_("The revoke is not proven, so the table result stands (Law 85A)."),
    r.Equity.ADJUSTED: N_("An adjusted score takes the place of the transfer (Law {law})."),
}
_LEFT_ALONE = {
    r.Equity.NO_DAMAGE: N_("No adjustment is due, so the table result stands (Law {law})."),
    r.Equity.LATER: N_("The table result stands for now, and is still to be reviewed."),
    r.Equity.NOT_PROVEN: N_("No irregularity is proven, so the table result stands (Law 85A)."),
}
RECTIFIED = N_("The irregularity was rectified at the table, so the table result stands.")
CAUSES = {
    r.Cause.SLIP: N_("a slip"),
    r.Cause.NEW_FACT: N_("a new fact"),
    r.Cause.DIRECTOR_ERROR: N_("director's error"),
}
OUTCOMES = {
    r.AppealOutcome.STANDS: N_("The ruling stands."),
    r.AppealOutcome.VARIED: N_("The ruling is varied."),
    r.AppealOutcome.REFERRED_BACK: N_("The case is referred back to the director."),
    r.AppealOutcome.WITHDRAWN: N_("The appeal is withdrawn."),
}
DEPOSITS = {
    r.Deposit.RETURNED: N_("The deposit is returned."),
    r.Deposit.FORFEITED: N_("The deposit is forfeited."),
}
BODIES = {
    r.Body.DIRECTOR_IN_CHARGE: N_("Director in charge"),
    r.Body.COMMITTEE: N_("Committee"),
    r.Body.AUTHORITY: N_("National authority"),
}
OFFICES = {"director": N_("Director"), "committee": N_("Committee"), "analyst": N_("Analyst")}
_AVERAGES = {40: N_("average minus"), 50: N_("average"), 60: N_("average plus")}
_HARMLESS = {Clause.NO_TRICK_WON, Clause.NOT_PROVEN, Clause.CARDS_MIXED}
"""A revoke with one of these grounds raises no question of damage."""
CORRECTED = N_("The revoke was corrected (Law 62), so the table result stands.")
FURTHER_APPEAL = N_("A further appeal may be lodged until {time}.")
STALE = N_(
    "The ruling is stale: the facts have changed since it was given. "
    "Compare it with what they now give, and amend it."
)


def kind(event: Event) -> str:
    if isinstance(event, r.RulingAmended):
        return tr("Amendment")
    return tr("Director's ruling") if isinstance(event, r.RulingGiven) else tr("On appeal")


def worth_headings(top: int) -> list[str]:
    sides = [NOTATIONS[spoken.get()].side(side) for side in Side]
    pairs = [tr("{side} MP of {top}", side=side, top=top) for side in sides]
    return pairs + [tr("{side} IMPs", side=side) for side in sides]


def match_headings() -> list[str]:
    sides = [NOTATIONS[spoken.get()].side(side) for side in Side]
    return [tr("{side} IMPs against the other table", side=side) for side in sides]


def matchpoints(sides: Collection[Worth | None]) -> list[str]:
    return [number(e.matchpoints) if e and e.matchpoints is not None else "?" for e in sides]


def imps(sides: Collection[Worth | None]) -> list[str]:
    return [number(e.imps, sign=True) if e and e.imps is not None else "?" for e in sides]


def shares(awarded: Sequence[r.Share], contract: Contract | None, declarer: Seat | None) -> str:
    if len(awarded) == 1:
        return _outcome(awarded[0], contract, declarer)
    return tr("; ").join(
        tr("{part} of {result}", part=_weight(e.weight), result=_outcome(e, contract, declarer))
        for e in awarded
    )


def _weight(weight: int | Fraction) -> str:
    """Word a weight as a percentage, or as a fraction if two decimals would not be exact."""
    if (weight * 100).denominator == 1:
        return tr("{figure}%", figure=number(weight))
    simple = Fraction(weight, r.WHOLE)
    return str(simple) if simple.denominator < 1000 else tr("{figure}%", figure=number(weight))


def _outcome(share: r.Share, contract: Contract | None, declarer: Seat | None) -> str:
    if share.figure:
        return term(share.figure)
    if (percent := share.percent) is not None:
        return tr(_AVERAGES.get(percent, "{figure}%"), figure=percent)
    if share.is_blank:
        return tr("the result at the table")
    if share.is_passed_out:
        return tr("passed out")
    if share.tricks is None:
        return f"{term(Side.NS)} {signed(share.score_ns or 0)}"
    if share.contract:
        contract, declarer = share.contract, share.declarer
    return reasoning.scored(contract, declarer, DealResult(share.tricks, share.score_ns))


def score(
    ns: Sequence[r.Share], ew: Sequence[r.Share], contract: Contract | None, declarer: Seat | None
) -> str:
    if ns == ew:
        same = sentence(shares(ns, contract, declarer))
        return same if ns[0].percent is None else tr("{score}, for both sides", score=same)
    return " ".join(
        tr("For {side}: {result}.", side=side, result=shares(awarded, contract, declarer))
        for side, awarded in zip(Side, (ns, ew), strict=True)
    ).removesuffix(".")


def ruled_score(ruling: r.Ruling) -> str:
    return score(ruling.ns, ruling.ew, ruling.basis.contract, ruling.basis.declarer)


def ground(ruling: r.Ruling) -> str:
    """Say why the ruling gives its score."""
    law, is_adjusted = ruling.law, ruling.equity is r.Equity.ADJUSTED
    follows_a_revoke = law12.concerns_equity(ruling.basis) or law43.adjusts_defenders_alone(law)
    if ruling.leaves_the_score:
        is_final = ruling.equity is r.Equity.NO_DAMAGE
        text = tr(RECTIFIED if is_final and not law else _LEFT_ALONE[ruling.equity], law=law)
    elif law12.decides_a_claim(law) and (is_adjusted or not follows_a_revoke):
        text = tr("This is the decision on the claim (Law {law}).", law=law)
    elif is_adjusted and not follows_a_revoke:
        text = tr("An adjusted score takes the place of the table result (Law {law}).", law=law)
    else:
        text = _after_a_revoke(ruling)
    if ruling.equity is not r.Equity.NO_DAMAGE:
        return text
    others = (e for e in ruling.basis.matters if e != law and not law12.decides_a_claim(e))
    nor = N_("No adjustment is due under Law {law} either.")
    return " ".join([text, *(tr(nor, law=each) for each in dict.fromkeys(others))])


def _after_a_revoke(ruling: r.Ruling) -> str:
    by_transfer = ruling.equity in (r.Equity.NO_DAMAGE, r.Equity.LATER)
    if by_transfer and not ruling.basis.revokes:
        return tr("The record shows no revoke, so the table result stands.")
    if ruling.equity is r.Equity.ADJUSTED and law43.adjusts_defenders_alone(ruling.law):
        return tr("The defenders' gain comes off their score alone (Law 43B3).")
    if by_transfer and not ruling.law and not law12.concerns_equity(ruling.basis):
        return tr(CORRECTED)
    harmless = (not _HARMLESS.isdisjoint(each.clauses) for each in ruling.basis.revokes)
    if by_transfer and not ruling.law and all(harmless):
        return tr("No trick is transferred, so the table result stands.")
    law = ruling.law or "64C"  # Earlier releases did not store which test was asked.
    if ruling.equity is r.Equity.NO_DAMAGE and ruling.basis.table == ruling.basis.after_transfer:
        return tr("Equity was considered, and the table result stands (Law {law}).", law=law)
    return tr(EQUITY[ruling.equity], law=law)


def _sentences(*pairs: tuple[str, object]) -> list[str]:
    """Make a sentence of each label that has a value."""
    return [with_a_stop(labelled(tr(label), value)) for label, value in pairs if value]


def event(happened: Event) -> str | None:
    """Describe an event of the proceedings, or return `None` for any other event."""
    match happened:
        case r.RulingGiven(ruling=ruling) | r.RulingAmended(ruling=ruling):
            cause = isinstance(happened, r.RulingAmended) and tr(CAUSES[happened.cause])
            head = labelled(kind(happened), ruled_score(ruling)) + "."
            parts = [
                head,
                ground(ruling),
                *_sentences((N_("Cause"), cause), (N_("Reason"), ruling.reason)),
            ]
        case r.SidePenalised(reason=reason):
            parts = [*penalties.given(happened), *_sentences((N_("Reason"), reason))]
        case r.ScoresPosted(at=at):
            message = N_("Scores were posted at {time}. Appeals close at {deadline} (Law 92B).")
            parts = [tr(message, time=at, deadline=law92.deadline(happened))]
        case r.PollTaken():
            parts = _poll(happened)
        case r.DealVoided(reason=reason, duplicate_of=other):
            twin = other and short_id(other)
            details = _sentences((N_("Duplicate of"), twin), (N_("Reason"), reason))
            parts = [tr("The deal is set aside."), *details]
        case r.DealRestored(reason=reason):
            parts = [tr("The deal is brought back."), *_sentences((N_("Reason"), reason))]
        case r.AppealLodged():
            parts = _lodged(happened)
        case r.AppealEnded():
            parts = _ended(happened)
        case _:
            return None
    return " ".join(parts)


def so_far(deal: Deal) -> list[str]:
    """Describe every ruling, penalty, poll and step of an appeal, in order."""
    told = [text for each in resolved(deal.history) if (text := event(each))]
    told += penalties.without_an_amount(deal.proceedings.sanctions)
    return [*told, *map(_support, evidence.poll_tallies(deal.proceedings))]


def _poll(poll: r.PollTaken) -> list[str]:
    parts = _sentences((N_("Poll"), poll.text), (N_("Class of player"), poll.standard))
    for answer in poll.answers:
        tricks = None if answer.tricks is None else term(answer.tricks, "tricks")
        said = ", ".join(term(each) for each in (answer.text, tricks) if each)
        players = count("{n} player", "{n} players", answer.players)
        parts.append(with_a_stop(labelled(players, said)))
    return parts


def _support(found: evidence.PollTally) -> str:
    facts = {**found._asdict(), "percent": round(100 * found.players / found.polled)}
    text = tr("Polled for {tricks:tricks}: {players} of {polled} ({percent}%).", **facts)
    if found.weight is None:
        return text
    return text + " " + tr("Weight in the ruling: {weight}.", weight=_weight(found.weight))


def _lodged(lodged: r.AppealLodged) -> list[str]:
    return [
        tr("{side} appeal at {time}.", side=lodged.side, time=lodged.at),
        *_sentences(
            (N_("Grounds"), lodged.grounds),
            (N_("Lodged by"), lodged.appellant),
            (N_("With the consent of"), lodged.consent),
            (N_("Deposit"), lodged.deposit),
            (N_("To be heard by"), lodged.body),
            (N_("Late because"), lodged.why_late),
        ),
    ]


def _ended(ended: r.AppealEnded) -> list[str]:
    parts = [tr(OUTCOMES[ended.outcome])]
    if ended.ruling:
        parts += [ruled_score(ended.ruling) + ".", ground(ended.ruling)]
    if ended.cross_appeal:
        parts.insert(0, tr("Both sides' appeals are heard together."))
    body = ended.heard_by or r.Body.COMMITTEE
    if ended.point_of_law and law93.is_bound_on_law(body):
        parts.append(tr("On the point of law, this is only a recommendation (Law 93B3)."))
    heard_by = N_("Reviewer") if len(ended.members) == 1 else N_("Committee")
    if body is not r.Body.COMMITTEE:
        parts += _sentences((N_("Heard by"), tr(BODIES[body])))
        heard_by = N_("Members")
    parts += _sentences((N_("Reason"), ended.reason), (heard_by, ended.members))
    if ended.further_until:
        parts.append(tr(FURTHER_APPEAL, time=ended.further_until))
    if ended.deposit:
        parts.append(tr(DEPOSITS[ended.deposit]))
    if ended.penalties_lifted:
        parts.append(tr("The procedural penalties are lifted."))
    return parts


def figures(assessment: Assessment, advice: Advice) -> list[tuple[str, str]]:
    rows: dict[str, int | None] = {}
    if first := advice.first:
        after = assessment.after_transfer
        rows = {
            tr("After transfer"): after.tricks if after else None,
            tr("Without the revoke"): first.without,
            tr("With the revoke"): first.despite,
            tr("Without the later revoke, after transfer"): advice.without_repeat,
        }
    alike: dict[tuple[int, Seat, int], list[Card]] = {}
    for move, total in advice.leads.items():
        alike.setdefault((move.trick, move.seat, total), []).append(move.card)
    for (trick, seat, total), cards in alike.items():
        label = N_("If {seat} plays {cards:or} to trick {trick}")
        rows[tr(label, seat=seat, cards=cards, trick=trick)] = total
    return [
        (label, tr("{n:tricks} to declarer", n=n)) for label, n in rows.items() if n is not None
    ]


def advice(given: Advice) -> Iterator[str]:
    if given.costs:
        yield from _on_the_revokes(given)
        yield tr(
            "These figures are double dummy, and only evidence. Law 64C asks for the probable "
            "result with these players, which is for the director to judge."
        )
    if given.leads:
        yield tr(
            "The figures on the claim are double dummy, before any transfer, and only evidence. "
            "The claimer is held to his statement, and gets no best play beyond it (Law 70)."
        )


def _on_the_revokes(given: Advice) -> Iterator[str]:
    for cost in given.costs:
        revoke, transfer = cost.verdict.revoke, cost.verdict.transfer
        message = N_("The revoke by {seat} on trick {trick} itself cost the other side {n:tricks}.")
        parts = [tr(message, seat=offender(revoke), trick=revoke.trick, n=max(cost.tricks, 0))]
        if transfer is not None:
            parts.append(tr("The transfer gives back {n:tricks}.", n=transfer))
            if cost.tricks > transfer:
                parts.append(tr("It cost more than that: consider an adjusted score."))
        yield " ".join(parts)
    if given.without_repeat is not None:
        yield tr(
            "The result without the later revoke includes the transfer for the earlier one. If it "
            "is better for the other side, consider an adjusted score."
        )
    if any(law64.leaves_no_side_innocent(cost.verdict.grounds) for cost in given.costs):
        yield tr("Both sides revoked, so go by the figure without any revoke (Law 64C2b).")
    yield tr(
        "The figure without the revoke may also repay mistakes that the non-offenders made later. "
        "The transfer is never added to it."
    )


def line(moves: Sequence[Move]) -> list[tuple[str, str]]:
    seat = NOTATIONS[spoken.get()].seat
    return [
        (str(trick), "  ".join(f"{seat(move.seat)} {term(move.card):3}" for move in played))
        for trick, played in groupby(moves, key=lambda move: move.trick)
    ]


def rival_postings(times: Sequence[datetime]) -> str:
    message = N_(
        "Two logs posted the scores differently, at {times}. No time to appeal runs until they "
        "are posted again, with the right time."
    )
    return tr(message, times=times)
