"""Turn a director's judgement into a ruling with figures, and tell when a ruling is stale."""

from collections import Counter
from fractions import Fraction

from renonce.domain import laws
from renonce.domain.cards import TRICKS
from renonce.domain.commands import Award, Judgement, Outcome
from renonce.domain.deal import adjudications
from renonce.domain.deal.assessment import Assessment, assess
from renonce.domain.deal.readings import TooLittleKnown, readings
from renonce.domain.deal.revokes import Revoke
from renonce.domain.deal.state import Deal
from renonce.domain.deal.tricks import totals_from
from renonce.domain.laws import law12, law43, law64, law77, law78
from renonce.domain.laws.law12 import Average
from renonce.domain.laws.law78 import OtherTables
from renonce.domain.points import Issue
from renonce.domain.refusal import Refusal, Why
from renonce.domain.rulings import WHOLE, Basis, Equity, Figure, RevokeRuled, Ruling, Share, Unit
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
        matters=tuple(each.clause for each in adjudications.matters(deal)),
    )


def draft(deal: Deal, judgement: Judgement | None, *, committee: bool = False) -> Ruling:
    """Return the ruling that a judgement gives, or raise `Refusal` if the Laws do not allow it."""
    if deal.inconsistency:
        raise deal.inconsistency
    assessment = assess(deal)
    if assessment.awaits_report or awaits_a_fact(deal):
        raise Refusal(Why.FACTS_ARE_MISSING)
    judgement = judgement or _unasked(assessment)
    law = judgement.law
    if law is not None and not (law := law12.clause(law)):
        raise Refusal(Why.NOT_A_CLAUSE, word=judgement.law)
    ruling = Ruling(
        equity=judgement.equity,
        ns=(),
        ew=(),
        basis=basis(assessment),
        rules=laws.VERSION,
        law=law or _implied_clause(assessment, judgement.equity),
        reason=judgement.reason,
    )
    if judgement.equity is Equity.ADJUSTED:
        return _adjusted(assessment, ruling, judgement, committee=committee)
    return _unadjusted(assessment, ruling)


def awaits_a_fact(deal: Deal) -> bool:
    """Return whether a report stops at a fact without which its Law cannot be applied."""
    awaited = (each.rectification.awaited for each in deal.irregularities.each if each.is_reported)
    return any(isinstance(each, Issue) and not each.may_be_unknown for each in awaited)


def _unasked(assessment: Assessment) -> Judgement:
    """Return the judgement that goes without saying, if the director has nothing to answer."""
    if test := assessment.damage_test:
        raise Refusal(Why.EQUITY_UNANSWERED, damage_test=test, revokes=len(assessment.under_law_64))
    for matter in adjudications.undecided(assessment.deal):
        if not matter.needs_tricks:
            raise Refusal(Why.EQUITY_UNANSWERED, matter=matter)
    return Judgement(Equity.NO_DAMAGE)


def _implied_clause(assessment: Assessment, equity: Equity) -> str | None:
    """Return the clause that a ruling rests on, if the director names none."""
    deal, test = assessment.deal, assessment.damage_test
    if equity is Equity.NOT_PROVEN:
        return None
    matters = adjudications.undecided(deal) or adjudications.matters(deal)
    named = [each for each in matters if not (each.is_a_claim or each.is_a_second_look)]
    if named and (equity is Equity.ADJUSTED or not test):
        return named[-1].clause
    if test or assessment.moved is None:
        return test and test.value
    claims = [each for each in matters if each.is_a_claim]
    return (claims or matters)[-1].clause if matters else None


def _unadjusted(assessment: Assessment, ruling: Ruling) -> Ruling:
    """Return a ruling that gives the result at the table, after any transfer that is due."""
    deal, not_proven = assessment.deal, ruling.equity is Equity.NOT_PROVEN
    result = assessment.table if not_proven else assessment.after_transfer
    is_plain = deal.irregularities.each and assessment.moved == 0 and not assessment.damage_test
    is_awarded = any(each.needs_tricks for each in adjudications.matters(deal))
    leaves_the_score = bool(is_plain) and (not is_awarded or ruling.equity is Equity.LATER)
    if not (result or leaves_the_score) or (assessment.lacks_first_revoke and not not_proven):
        raise Refusal(Why.FACTS_ARE_MISSING)
    shares = (_share(deal, Outcome(WHOLE, result.tricks)) if result else Share(weight=WHOLE),)
    return ruling.model_copy(
        update={"ns": shares, "ew": shares, "leaves_the_score": leaves_the_score}
    )


def _share(deal: Deal, given: Outcome) -> Share:
    if given.tricks is None:
        return Share(weight=given.weight, score_ns=0)
    played = given if given.contract else deal.setting
    score = law77.score_ns(played.contract, played.declarer, deal.setting.vulnerable, given.tricks)
    return Share(**given._asdict(), score_ns=score)


def _shares(assessment: Assessment, award: Award, law: str) -> tuple[Share, ...]:
    if isinstance(award, Average):
        return (Share(weight=WHOLE, percent=law12.PERCENT[award]),)
    if isinstance(award, Figure):
        return (Share(weight=WHOLE, figure=award),)
    weights = [each.weight for each in award]
    if sum(weights) != WHOLE or min(weights) <= 0:
        raise Refusal(Why.WEIGHTS, total=Fraction(sum(weights)))
    setting = assessment.deal.setting
    possible = reachable(assessment, law)
    for _, tricks, contract, declarer in award:
        if setting.passed_out and tricks is not None and not contract:
            raise Refusal(Why.NO_CONTRACT_PLAYED)
        is_as_played = not contract or (contract, declarer) == (setting.contract, setting.declarer)
        if is_as_played and tricks is not None and tricks not in possible:
            raise Refusal(Why.OUT_OF_REACH, tricks=tricks, low=possible[0], high=possible[-1])
    return tuple(_share(assessment.deal, each) for each in award)


def _adjusted(
    assessment: Assessment, ruling: Ruling, judgement: Judgement, *, committee: bool
) -> Ruling:
    """Return an adjusted score as it is stored, provided that the Laws allow it."""
    law, others = ruling.law or law12.ANY_ADJUSTMENT, judgement.others
    is_on_a_claim = law12.decides_a_claim(law)
    if not (ruling.reason or is_on_a_claim):  # The statement and the objection are on record.
        raise Refusal(Why.REASON_NEEDED)
    ns, ew = (_shares(assessment, award, law) for award in (judgement.ns, judgement.ew))
    ruling = ruling.model_copy(update={"ns": ns, "ew": ew, "law": law})
    if is_on_a_claim and not ruling.is_one_number_of_tricks:
        raise Refusal(Why.CLAIM_IN_WHOLE_TRICKS)
    if others.unit and not ruling.is_in(others.unit):
        is_pairs = others.unit is Unit.PERCENT
        raise Refusal(Why.NOT_SCORED_IN_IMPS if is_pairs else Why.NOT_SCORED_IN_PERCENT)
    if law43.adjusts_defenders_alone(law):
        _require_declarers_own_score(assessment, ruling)
    if law12.may_reduce_transfer(law, ruling.basis.matters):
        return ruling
    return _held_to_the_transfer(assessment, ruling, others, committee=committee)


def _require_declarers_own_score(assessment: Assessment, ruling: Ruling) -> None:
    after, declarer = assessment.after_transfer, assessment.deal.setting.declarer
    if after and declarer:
        tricks = list(map(ruling.basis.tricks_of, ruling.of(declarer.side)))
        if tricks != [after.tricks]:
            raise Refusal(Why.DECLARER_KEEPS_HIS_SCORE, side=declarer.side, tricks=after.tricks)


def reachable(assessment: Assessment, law: str | None = None) -> range:
    """12C1b: return declarer's totals that a ruling under this clause, or under any, could give."""
    deal, is_on_a_claim = assessment.deal, law12.decides_a_claim(law)
    if law12.may_undo_earlier_tricks(law):
        return range(TRICKS + 1)
    ranges = [
        adjudications.reachable(deal, each)
        for each in adjudications.matters(deal)
        if not law or law12.cites(law, [each.clause]) or (is_on_a_claim and each.is_a_claim)
    ]
    if assessment.damage_test or not ranges:
        ranges.append(_reachable_at_the_first_revoke(assessment))
    return range(min(each[0] for each in ranges), max(each[-1] for each in ranges) + 1)


def _reachable_at_the_first_revoke(assessment: Assessment) -> range:
    deal, revokes = assessment.deal, [each.revoke for each in assessment.verdicts]
    if not revokes or not all(each.trick for each in revokes):
        return range(TRICKS + 1)
    trick = revokes[0].trick or 1
    possible = totals_from(deal, trick)
    if assessment.table and revokes[0].falls_under_law_64 and not any(e.is_open for e in revokes):
        left = TRICKS + 1 - trick
        told = _won_before(deal, revokes[0], assessment.table.tricks)
        if before := [each for each in told if each in possible[:-left]]:
            return range(min(before), max(before) + left + 1)
    return possible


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


def _held_to_the_transfer(
    assessment: Assessment, ruling: Ruling, others: OtherTables, *, committee: bool
) -> Ruling:
    """Refuse a score that gives the non-offenders less than the transfer does (12B2)."""
    if not (offender := _sole_offender(assessment)):
        return ruling
    why = Why.COMMITTEE_BELOW_TRANSFER if committee else Why.BELOW_TRANSFER
    transfer, softens = assessment.after_transfer, _softens(assessment, ruling, others)
    if committee and softens:
        raise Refusal(why, tricks=ruling.basis.after_transfer)
    for wronged in (offender.side.opponents,) if offender.side else Side:
        shares = ruling.of(wronged)
        is_worse = _is_worse(assessment, offender, wronged, shares, others)
        if shares[0].percent is not None:
            softens |= bool(is_worse)  # It is only marked, since 12C2c may yet raise it.
        elif transfer is None or offender.role is None:
            raise Refusal(Why.FACTS_ARE_MISSING)
        elif is_worse is None:
            raise Refusal(Why.NO_POINTS_TO_COMPARE)
        elif is_worse:
            worth = law12.shortfall(wronged, shares, transfer.score_ns, others)
            raise Refusal(why, tricks=transfer.tricks, **worth)
    if softens != softens_transfer(assessment, ruling):
        return ruling.model_copy(update={"softens_transfer": softens})
    return ruling


def _is_worse(
    assessment: Assessment,
    offender: Revoke,
    wronged: Side,
    shares: tuple[Share, ...],
    others: OtherTables,
) -> bool | None:
    """Return whether a side does worse than by the transfer, or None if it takes unknown points."""
    if not (transfer := assessment.after_transfer):
        return None
    is_scored = not shares[0].is_a_result or law78.weighted(shares)
    if is_scored and transfer.score_ns is not None:
        return law12.is_worse(wronged, shares, transfer.score_ns, others)
    if not shares[0].is_a_result:
        return False
    tricks = list(map(basis(assessment).tricks_of, shares))
    if None in tricks:
        return None
    sign = 1 if offender.role is Role.DEFENDER else -1
    return law12.only_loses([sign * ((each or 0) - transfer.tricks) for each in tricks])


def _softens(assessment: Assessment, ruling: Ruling, others: OtherTables) -> bool:
    offender = _sole_offender(assessment)
    if not offender or not offender.side:
        return False
    wronged = offender.side.opponents
    percent, theirs = ruling.of(wronged)[0].percent, ruling.of(offender.side)
    if percent is not None and law12.is_too_little_for_the_blameless(percent):
        return True
    if figure := theirs[0].figure:
        theirs = (Share(weight=WHOLE, figure=figure.for_the_opponents),)
    is_comparable = ruling.is_split and theirs[0].percent is None
    return is_comparable and bool(_is_worse(assessment, offender, wronged, theirs, others))


def softens_transfer(assessment: Assessment, ruling: Ruling) -> bool:
    """Return whether a split or artificial score is kinder to the offenders than the transfer."""
    if ruling.softens_transfer is not None:
        return ruling.softens_transfer
    return _softens(assessment, ruling, OtherTables())


def is_stale(assessment: Assessment) -> bool:
    """Return whether the facts now give other figures than those that the ruling rested on.

    Learning the hands, a revoke's trick or seat, or a further clause does not make it stale. Nor
    does learning the contract or the result, if no revoke and no figure depended on them.
    """
    if not (ruling := assessment.deal.proceedings.ruling):
        return False
    then, now = ruling.basis, basis(assessment)
    if adjudications.undecided(assessment.deal) or Counter(then.matters) - Counter(now.matters):
        return True
    learnt = {"revokes": now.revokes, "matters": now.matters, "hands": then.hands or now.hands}
    if assessment.deal.irregularities.each and not law12.concerns_equity(then):
        needed = ("contract", "declarer", "vulnerable") if ruling.lacks_a_score else ()
        learnt |= {k: getattr(now, k) for k, was in then if was is None and k not in needed}
    if then.model_copy(update=learnt) != now:
        return True
    return len(then.revokes) != len(now.revokes) or any(
        (old.status, old.transfer) != (new.status, new.transfer)
        or old.trick not in (None, new.trick)
        or old.seat not in (None, new.seat)
        for old, new in zip(then.revokes, now.revokes, strict=True)
    )
