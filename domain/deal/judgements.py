"""Turn a director's judgement into a ruling with figures, and tell when a ruling is stale."""

from renonce.domain import laws
from renonce.domain.cards import TRICKS
from renonce.domain.commands import Award, Judgement
from renonce.domain.deal.assessment import Assessment, assess, outcome
from renonce.domain.deal.readings import TooLittleKnown, readings
from renonce.domain.deal.revokes import Revoke
from renonce.domain.deal.state import Deal
from renonce.domain.deal.tricks import won_between
from renonce.domain.laws import law12, law43, law64
from renonce.domain.laws.law12 import Average
from renonce.domain.refusal import Refusal, Why
from renonce.domain.rulings import WHOLE, Basis, Equity, RevokeRuled, Ruling, Share
from renonce.domain.seats import SEATS, Role, Side


def basis(assessment: Assessment) -> Basis:
    deal, table, after = assessment.deal, assessment.table, assessment.after_transfer
    revokes = (
        RevokeRuled(
            trick=each.revoke.trick,
            seat=each.revoke.seat,
            status=each.revoke.status.value,
            transfer=each.transfer,
            clauses=tuple(map(str, each.clauses)),
        )
        for each in assessment.verdicts
    )
    hands = " ".join(str(deal.setting.dealt.get(seat, "-")) for seat in SEATS)
    return Basis(
        laws=deal.laws,
        contract=deal.setting.contract,
        declarer=deal.setting.declarer,
        vulnerable=deal.setting.vulnerable,
        hands=hands if deal.setting.dealt else None,
        revokes=tuple(revokes),
        table=table.tricks if table else None,
        after_transfer=after.tricks if after else None,
    )


def draft(deal: Deal, judgement: Judgement | None, *, committee: bool = False) -> Ruling:
    """Return the ruling that a judgement gives, or raise `Refusal` if the Laws do not allow it."""
    if deal.inconsistency:
        raise deal.inconsistency
    assessment = assess(deal)
    if assessment.awaits_report:
        raise Refusal(Why.FACTS_ARE_MISSING)
    test = assessment.damage_test
    if test and not judgement:
        raise Refusal(Why.EQUITY_UNANSWERED, damage_test=test, revokes=len(assessment.under_law_64))
    judgement = judgement or Judgement(Equity.NO_DAMAGE)
    law = judgement.law
    if law is not None and not (law := law12.clause(law)):
        raise Refusal(Why.NOT_A_CLAUSE, word=judgement.law)
    if judgement.equity is Equity.ADJUSTED:
        if not judgement.reason:
            raise Refusal(Why.REASON_NEEDED)
        ns, ew = (_shares(assessment, award, law) for award in (judgement.ns, judgement.ew))
        if law43.adjusts_defenders_alone(law or test):
            _require_declarers_own_score(assessment, {Side.NS: ns, Side.EW: ew})
        if not law12.may_reduce_transfer(law):
            awards = {Side.NS: ns, Side.EW: ew}
            below = committee and softens_transfer(assessment, awards)
            if below or _is_below_transfer(assessment, awards, non_offenders=True):
                why = Why.COMMITTEE_BELOW_TRANSFER if committee else Why.BELOW_TRANSFER
                raise Refusal(why, tricks=basis(assessment).after_transfer)
        law = law or (test.value if test else law12.ANY_ADJUSTMENT)
    else:
        not_proven = judgement.equity is Equity.NOT_PROVEN
        result = assessment.table if not_proven else assessment.after_transfer
        if not result or (assessment.lacks_first_revoke and not not_proven):
            raise Refusal(Why.FACTS_ARE_MISSING)
        if test and not not_proven:
            law = law or test.value
        ns = ew = (_share(deal, WHOLE, result.tricks),)
    return Ruling(
        equity=judgement.equity,
        ns=ns,
        ew=ew,
        basis=basis(assessment),
        rules=laws.VERSION,
        law=law,
        reason=judgement.reason,
    )


def _require_declarers_own_score(
    assessment: Assessment, awards: dict[Side, tuple[Share, ...]]
) -> None:
    deal, after = assessment.deal, assessment.after_transfer
    if after and deal.setting.declarer:
        side = deal.setting.declarer.side
        if awards[side] != (_share(deal, WHOLE, after.tricks),):
            raise Refusal(Why.DECLARER_KEEPS_HIS_SCORE, side=side, tricks=after.tricks)


def _share(deal: Deal, weight: int, tricks: int) -> Share:
    return Share(weight=weight, tricks=tricks, score_ns=outcome(deal, tricks).score_ns)


def _shares(assessment: Assessment, award: Award, law: str | None) -> tuple[Share, ...]:
    if isinstance(award, Average):
        return (Share(weight=WHOLE, percent=law12.PERCENT[award]),)
    weights = [weight for weight, _ in award]
    if sum(weights) != WHOLE or min(weights) < 1:
        raise Refusal(Why.WEIGHTS, total=sum(weights))
    possible = range(TRICKS + 1) if law12.may_undo_earlier_tricks(law) else reachable(assessment)
    for _, tricks in award:
        if tricks not in possible:
            raise Refusal(Why.OUT_OF_REACH, tricks=tricks, low=possible[0], high=possible[-1])
    return tuple(_share(assessment.deal, weight, tricks) for weight, tricks in award)


def reachable(assessment: Assessment) -> range:
    """Return the totals for declarer that were still possible at the first revoke."""
    deal, revokes = assessment.deal, [each.revoke for each in assessment.verdicts]
    if not revokes or not all(each.trick for each in revokes):
        return range(TRICKS + 1)
    trick = revokes[0].trick or 1
    before = set(
        won_between(deal, deal.setting.declarer.side, 1, trick - 1)
        if deal.setting.declarer
        else range(trick)
    )
    if assessment.table and revokes[0].falls_under_law_64 and not any(e.is_open for e in revokes):
        told = _won_before(deal, revokes[0], assessment.table.tricks)
        before = before & told or before
    return range(min(before), max(before) + TRICKS + 2 - trick)


def _won_before(deal: Deal, revoke: Revoke, result: int) -> set[int]:
    """Return the tricks that declarer may have won before a revoke, counting from the result."""
    possible = set()
    try:
        for (facts,) in readings(deal, [revoke]):
            won_since = facts.later + facts.side_won_it
            if facts.role is Role.DEFENDER:
                won_since = TRICKS + 1 - facts.trick - won_since
            possible.add(result - won_since)
    except TooLittleKnown:
        return set()
    return possible


def _sole_offender(assessment: Assessment) -> Revoke | None:
    standing = [v for v in assessment.verdicts if v.revoke.falls_under_law_64 or v.revoke.is_open]
    if not standing or any(law64.leaves_no_side_innocent(each.grounds) for each in standing):
        return None
    return standing[0].revoke


def _is_below_transfer(
    assessment: Assessment, awards: dict[Side, tuple[Share, ...]], *, non_offenders: bool
) -> bool:
    """Return whether one side's score favours the offenders more than the transfer does (12B2)."""
    if not (offender := _sole_offender(assessment)):
        return False
    for wronged in (offender.side.opponents,) if offender.side else Side:
        shares = awards[wronged if non_offenders else wronged.opponents]
        if shares[0].percent is not None:
            continue
        if assessment.after_transfer is None or offender.role is None:
            raise Refusal(Why.FACTS_ARE_MISSING)
        transfer = _share(assessment.deal, WHOLE, assessment.after_transfer.tricks)
        declaring = offender.role is Role.DEFENDER
        if law12.is_worse(shares, transfer, declaring=declaring, ns=wronged is Side.NS):
            return True
    return False


def softens_transfer(assessment: Assessment, awards: dict[Side, tuple[Share, ...]]) -> bool:
    """Return whether a split or artificial score is kinder to the offenders than the transfer."""
    offender = _sole_offender(assessment)
    if not offender or not offender.side:
        return False
    if (percent := awards[offender.side.opponents][0].percent) is not None:
        return law12.is_too_little_for_the_blameless(percent)
    known = assessment.after_transfer is not None
    return known and _is_below_transfer(assessment, awards, non_offenders=False)


def is_stale(assessment: Assessment) -> bool:
    """Return whether the facts now give other figures than those that the ruling rested on.

    Learning the hands, a revoke's trick or seat, or a further clause does not make it stale.
    """
    if not (ruling := assessment.deal.proceedings.ruling):
        return False
    then, now = ruling.basis, basis(assessment)
    if then.model_copy(update={"revokes": now.revokes, "hands": then.hands or now.hands}) != now:
        return True
    return len(then.revokes) != len(now.revokes) or any(
        (old.status, old.transfer) != (new.status, new.transfer)
        or old.trick not in (None, new.trick)
        or old.seat not in (None, new.seat)
        for old, new in zip(then.revokes, now.revokes, strict=True)
    )
