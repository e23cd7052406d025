"""The reasoning behind a ruling: what the irregularity was, and what the Laws make of it."""

from typing import NamedTuple

from renonce.adapters.wording import rectifications
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.notes import offender
from renonce.adapters.wording.terms import count, sentence, signed, term, tr
from renonce.domain.clauses import Clause
from renonce.domain.contract import Contract
from renonce.domain.deal.assessment import Assessment, DealResult, Verdict
from renonce.domain.deal.evidence import Query
from renonce.domain.deal.irregularity import Irregularity
from renonce.domain.deal.revokes import Revoke, Status
from renonce.domain.deal.state import Deal
from renonce.domain.events import Noticed, QueryAnswer, WonBy
from renonce.domain.irregularities import REVOKE, Kind
from renonce.domain.laws.law61 import Fault
from renonce.domain.laws.law77 import BOOK
from renonce.domain.seats import Role, Seat, Side


class CitedText(NamedTuple):
    """One step of the reasoning, with the clause that it rests on."""

    clause: Clause | None
    text: str


STATUSES = {
    Status.OPEN: N_("not established"),
    Status.CORRECTED: N_("corrected"),
    Status.ESTABLISHED: N_("established"),
}

KINDS: dict[str, str] = {
    REVOKE: N_("revoke"),
    Kind.LEAD_OUT_OF_TURN: N_("lead out of turn"),
    Kind.PREMATURE_PLAY: N_("premature play"),
    Kind.EXPOSED_CARD: N_("exposed card"),
    Kind.MISPLACED_CARD: N_("misplaced card"),
    Kind.DEFECTIVE_TRICK: N_("defective trick"),
    Kind.DISPUTED_CLAIM: N_("disputed claim"),
    Kind.INSUFFICIENT_BID: N_("insufficient bid"),
    Kind.CALL_OUT_OF_ROTATION: N_("call out of rotation"),
    Kind.INADMISSIBLE_CALL: N_("inadmissible call"),
    Kind.CHANGE_OF_CALL: N_("change of call"),
    Kind.OTHER: N_("another Law"),
}

_FAULTS = {
    Fault.FOLLOW_SUIT: N_("{seat} did not follow to {suit}"),
    Fault.LEAD_DEMANDED: N_("{seat} did not lead {suit} as declarer demanded"),
    Fault.LEAD_FORBIDDEN: N_("{seat} led a suit that declarer had forbidden"),
    Fault.PLAY_RESTRICTED: N_("{seat} did not play as declarer required"),
    Fault.PENALTY_CARD: N_("{seat} did not play his penalty card"),
    Fault.NO_CARD: N_("{seat} played no card, which counts as a revoke"),
}

CLAUSES = {
    Clause.CARD_RESTORED: N_(
        "A card of that suit was missing from his hand, and counts as held throughout."
    ),
    Clause.EXTRA_CARD_WAS_HELD: N_(
        "A card of that suit was found among his played cards, and counts as held throughout."
    ),
    Clause.DUMMY_OUT_OF_PLACE: N_(
        "Dummy should not have pointed it out during play. It is dealt with all the same, and he "
        "may be penalised."
    ),
    Clause.DUMMY_WITHOUT_RIGHTS_ASKED: N_(
        "Dummy had lost his rights and asked first, so the revoke is paid for even if corrected."
    ),
    Clause.DUMMY_WITHOUT_RIGHTS_SPOKE: N_(
        "Dummy had lost his rights and was the first to point it out, so declarer gains nothing. "
        "Any gain by the defenders comes off their score alone."
    ),
    Clause.MISPLACED_CARD_GOES_BACK: N_(
        "Dummy had placed a card that declarer did not name, and that was found in time."
    ),
    Clause.MISPLACED_CARD_STANDS: N_(
        "Dummy had placed a card that declarer did not name, and that was found too late to "
        "change. Only a revoke by declarer himself then moves a trick."
    ),
    Clause.PENALTY_CARD_ACCEPTED: N_("Declarer played on, and so accepted the card."),
    Clause.PENALTY_CARD_REFUSED: N_("Declarer refused the card."),
    Clause.MUST_CORRECT: N_("It was not yet established, so it had to be corrected."),
    Clause.BECOMES_PENALTY_CARD: N_("The card taken back became a major penalty card."),
    Clause.CORRECTED_FREELY: N_("The card was taken back with no further penalty."),
    Clause.BOTH_SIDES_CORRECT: N_(
        "Both sides revoked on this trick and only one had played to the next, so both correct."
    ),
    Clause.TRICK_TWELVE_CORRECTED: N_("A revoke on trick 12 is corrected even when established."),
    Clause.PARTNER_SAW_THE_CARD: N_("His partner may not profit from having seen the card."),
    Clause.ESTABLISHED: N_("The revoke is established."),
    Clause.PLAYED_TO_NEXT_TRICK: N_("It was established when {actor} played to the next trick."),
    Clause.NAMED_A_CARD: N_("It was established when {actor} named a card for the next trick."),
    Clause.CLAIMED: N_("It was established when {actor} claimed or conceded."),
    Clause.AGREED_TO_CLAIM: N_(
        "It was established when the offenders' agreement to the claim became final."
    ),
    Clause.TRANSFER: N_("The offending side won the revoke trick or a later one."),
    Clause.NO_TRICK_WON: N_("The offending side won neither the revoke trick nor any after it."),
    Clause.REPEAT: N_("It repeats the same player's established revoke in the same suit."),
    Clause.FACED_CARD: N_("The card not played was a penalty card, which everyone could see."),
    Clause.AFTER_NEXT_CALL: N_(
        "Attention had not been drawn when a non-offender called on the next deal."
    ),
    Clause.AFTER_ROUND: N_("Attention had not been drawn when the round ended."),
    Clause.TRICK_TWELVE: N_("The revoke was on trick 12."),
    Clause.BOTH_SIDES_REVOKED: N_("Both sides have an established revoke on this deal."),
    Clause.BOTH_SIDES_CORRECTED: N_("No trick moves for revokes corrected together."),
    Clause.DAMAGE_BY_A_REPEAT: N_(
        "The score is adjusted if the other side would likely have made more tricks without the "
        "repeat."
    ),
    Clause.DAMAGE_BY_BOTH_SIDES: N_(
        "If either side was damaged, the score becomes the likely result with no revoke at all."
    ),
    Clause.HOWEVER_LEARNT: N_(
        "A spectator pointed it out. He should not have, but it is dealt with all the same."
    ),
    Clause.NOT_PROVEN: N_("The director found the revoke not proven."),
    Clause.CLUB: N_("The offender's partner won the revoke trick, and his side won a later one."),
}


def revoke(found: Revoke, *, withheld: bool = True, is_found: bool = True) -> str:
    fault = found.breach.fault
    unnamed = found.suit is None and fault is Fault.FOLLOW_SUIT
    text = tr(
        N_("{seat} revoked") if unnamed else _FAULTS[fault], seat=offender(found), suit=found.suit
    )
    if found.trick:
        text = tr("on trick {trick}, {what}", trick=found.trick, what=text)
    if found.card and found.breach.withheld and withheld:
        cards = {"card": found.card, "held": " ".join(map(term, found.breach.withheld))}
        text = tr("{what}: he played {card} while holding {held}", what=text, **cards)
    elif found.card:
        text = tr("{what}: he played {card}", what=text, card=found.card)
    return (sentence(text) if is_found else tr("It was alleged: {what}", what=text)) + "."


def reasons(verdict: Verdict, *, withheld: bool = True) -> list[CitedText]:
    first, *rest = verdict.clauses
    found = verdict.revoke
    is_found = found.is_proven and not found.is_undetermined
    steps = [CitedText(first, revoke(found, withheld=withheld, is_found=is_found))]
    if found.suspect.correction and found.suspect.correction.card:
        steps.append(
            CitedText(None, tr("He corrected it with {card}.", card=found.suspect.correction.card))
        )
    steps += [CitedText(clause, _ground(verdict, clause)) for clause in rest]
    return [*steps, CitedText(None, _conclusion(verdict))]


def in_brief(verdict: Verdict) -> str:
    """Say what the revoke was and how many tricks move, without the steps in between."""
    first, *_, conclusion = reasons(verdict, withheld=False)
    return f"{first.text} {conclusion.text}"


def kind(found: Irregularity) -> str:
    return tr(KINDS[found.kind])


def irregularity(found: Irregularity) -> str:
    """Say what the irregularity was, with its hand, card and trick where those are known."""
    trick = found.trick and tr("trick {number}", number=found.trick)
    known = ", ".join(term(each) for each in (found.seat, found.card, trick) if each)
    return sentence(f"{kind(found)} ({known})." if known else f"{kind(found)}.")


def rectified(found: Irregularity) -> list[str]:
    return [irregularity(found), *rectifications.outcome(found)]


def cited(reason: CitedText) -> tuple[str, str]:
    return term(reason.clause) if reason.clause else "", reason.text


def attention(found: Revoke) -> str:
    notice, report = found.suspect.notice, found.suspect.report
    if report and report.noticed:
        return term(report.noticed)
    if notice is None:
        return tr("none recorded")
    if found.is_late:
        when = tr("too late for a transfer")
    elif found.suspect.play is None:
        when = term(Noticed.IN_TIME)
    else:
        when = tr("during play") if notice.during_play else tr("after play, in time")
    if notice.by_spectator:
        return tr("by a spectator, {when}", when=when)
    return tr("by {seat}, {when}", seat=notice.by, when=when) if notice.by else when


def _ground(verdict: Verdict, clause: Clause) -> str:
    if clause is Clause.OFFENDER_WON:
        return {
            True: tr("The offender won the revoke trick himself, and his side won a later one."),
            False: tr("The offender won the revoke trick himself, and his side won none later."),
            None: tr("The offender won the revoke trick himself."),
        }[verdict.won_later]
    if clause is Clause.CARDS_MIXED and verdict.revoke.favoured:
        return favouring(verdict.revoke.favoured)
    if clause is Clause.OFFENDER_DID_NOT_WIN:
        if verdict.won_by is WonBy.PARTNER and verdict.revoke.role is Role.DECLARER:
            return tr("Dummy won the revoke trick, which does not count as declarer's own.")
        if verdict.won_by is WonBy.PARTNER:
            return tr("The offender's partner won the revoke trick, not the offender himself.")
        return tr("The offender did not win the revoke trick, but his side won it or a later one.")
    if clause is Clause.FACED_CARD and verdict.revoke.role is Role.DUMMY:
        return tr("The card not played was in dummy, where everyone could see it.")
    if clause is Clause.CORRECTED_FREELY and verdict.revoke.pays_though_corrected:
        return tr("The card went back into his hand.")
    act = verdict.revoke.established_by
    return tr(CLAUSES[clause], actor=(act and act.seat) or tr("the offending side"))


def favouring(side: Side) -> str:
    message = N_(
        "The facts cannot be found, and only {other} mixed their cards, so the ruling goes to "
        "{side} (Law 66D)."
    )
    return tr(message, side=side, other=side.opponents)


def on_the_facts(assessment: Assessment) -> list[str]:
    """Say that a revoke is ruled on although it could not be shown to have happened."""
    if not any(each.revoke.is_undetermined for each in assessment.verdicts):
        return []
    return [tr("The facts cannot be determined (Law 85B).")]


def transfer_heading(assessment: Assessment) -> str:
    return tr("If it happened") if on_the_facts(assessment) else tr("After transfer")


def _conclusion(verdict: Verdict) -> str:
    found = verdict.revoke
    if found.is_open:
        return tr("The revoke is not established.")
    if verdict.transfer is None:
        return tr("The facts so far do not settle how many tricks move.")
    if not verdict.transfer:
        return tr("No trick is transferred.")
    defending = found.role is Role.DEFENDER
    to = found.side.opponents if found.side else Role.DECLARER if defending else tr("the defence")
    if found.is_undetermined:
        return count(
            "If it happened, {n} trick is due to {side}.",
            "If it happened, {n} tricks are due to {side}.",
            verdict.transfer, side=to,
        )  # fmt: skip
    return count(
        "{n} trick is transferred to {side}.", "{n} tricks are transferred to {side}.",
        verdict.transfer, side=to,
    )  # fmt: skip


def question(by: Seat, to: Seat, answer: QueryAnswer | None) -> str:
    message = {
        None: N_("{by} asks {to} “no more?”."),
        QueryAnswer.VOID: N_("{by} asks {to} “no more?”, and is told that he has none."),
        QueryAnswer.HAS: N_("{by} asks {to} “no more?”, and is told that he still has one."),
    }[answer]
    return tr(message, by=by, to=to)


def query(asked: Query) -> CitedText:
    text = question(asked.by, asked.to, asked.answer)
    if not asked.allowed:
        text += " " + tr("Dummy may not ask a defender: the question is unauthorized information.")
    return CitedText(asked.clauses[0], text)


def result(deal: Deal, outcome: DealResult) -> str:
    return scored(deal.setting.contract, deal.setting.declarer, outcome)


def scored(contract: Contract | None, declarer: Seat | None, outcome: DealResult) -> str:
    """Word a result as it is read out: `4♠ by South -1 (9 tricks), North-South -50`."""
    text = tr("{n:tricks} to declarer", n=outcome.tricks)
    if contract and contract.level:
        over = outcome.tricks - BOOK - contract.level
        made = f"{declared(contract, declarer)} {signed(over) if over else '='}"
        text = f"{made} ({term(outcome.tricks, 'tricks')})"
    if outcome.score_ns is not None:
        text = tr("{result}, North-South {score}", result=text, score=signed(outcome.score_ns))
    return text


def declared(contract: Contract | None, declarer: Seat | None) -> str:
    if contract and declarer:
        return tr("{contract} by {seat}", contract=contract, seat=declarer)
    return term(contract) if contract else ""


def title(deal: Deal) -> str:
    parts = [
        tr("board {number}", number=deal.setting.board) if deal.setting.board else "",
        tr("passed out")
        if deal.setting.passed_out
        else declared(deal.setting.contract, deal.setting.declarer),
        term(deal.setting.vulnerable) if deal.setting.vulnerable else "",
    ]
    return sentence(" · ".join(filter(None, parts)) or tr("a deal with no board number"))
