"""The ruling slip that the players take away."""

from collections.abc import Sequence
from datetime import datetime

from renonce.adapters.wording import decisions, history, notes, penalties, read_out, reasoning
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import term, tr
from renonce.domain.deal.assessment import Assessment
from renonce.domain.deal.effects import favoured_by_the_finding
from renonce.domain.deal.judgements import is_stale
from renonce.domain.laws import law45, law92, law93
from renonce.domain.rulings import Body, Equity
from renonce.domain.values import ABSENT
from renonce.projections import next_steps
from renonce.projections.incident import State, state
from renonce.projections.notes import NoteKind, Remark
from renonce.projections.notes import notes as noted
from renonce.projections.trail import Recorded

_NOT_IN_FORCE: dict[State | None, str] = {
    State.DIVERGED: N_("None is in force until one of the competing versions is chosen."),
    State.VOID: N_("None is in force: the deal is set aside."),
}
_AWARDED = N_("The tricks awarded on the claim stand.")
_SEATING = ("room", "table", "pair_ns", "pair_ew", "home_team", "visiting_team")


def short_seal(seal: bytes) -> str:
    return seal[:8].hex("-", 2)


def slip(assessment: Assessment, log: Sequence[Recorded], now: datetime) -> list[tuple[str, str]]:
    deal = assessment.deal
    known = {name: label for name, label in deal.setting.details.items() if label not in ABSENT}
    rows = history.details({name: known[name] for name in _SEATING if name in known})
    ruling = deal.proceedings.ruling
    is_alleged = next_steps.is_disputed(deal) or (ruling and ruling.equity is Equity.NOT_PROVEN)
    for irregularity in deal.irregularities.each:
        label = tr("Alleged") if is_alleged else tr("Irregularity")
        rows.append((label, " ".join(reasoning.rectified(irregularity))))
    for verdict in assessment.verdicts:
        *steps, conclusion = reasoning.reasons(verdict, withheld=False)
        laws = ", ".join(term(each.clause) for each in steps if each.clause)
        if is_alleged:
            rows.append((tr("Alleged"), reasoning.revoke(verdict.revoke, withheld=False)))
        elif (clause := verdict.revoke.misplacement) and law45.is_undone(clause):
            rows.append((term(clause), tr(reasoning.CLAUSES[clause])))  # Nobody has revoked.
        else:
            rows.append((tr("Revoke"), f"{steps[0].text} {conclusion.text} ({laws})"))
    if deal.evidence.is_denied and (favoured := favoured_by_the_finding(deal)):
        rows.append(
            (tr("Alleged"), tr("A revoke was reported.") + " " + reasoning.favouring(favoured))
        )
    elif deal.evidence.is_denied and (adopted := deal.proceedings.adopted):
        denied = tr(
            "A revoke was reported. The account given by {by}, which denies it, is found to be "
            "true (Law 85A).",
            by=adopted.by,
        )
        rows.append((tr("Alleged"), denied))
    rows += [("", each) for each in reasoning.on_the_facts(assessment)]
    if next_steps.is_decided_on_a_claim(assessment) and next_steps.on_a_claim(assessment):
        decided = tr("The director decides the remaining tricks (Law 70).")
        doubt = read_out.step(next_steps.doubt_on_claim(assessment))
        rows.append((tr("Claim"), f"{decided} {doubt}"))
    if assessment.table:
        rows.append((tr("At the table"), reasoning.result(deal, assessment.table)))
    is_open = state(assessment) is State.OPEN or next_steps.has_claim_to_decide(assessment)
    if state(assessment) in _NOT_IN_FORCE:
        rows.append((tr("Ruling"), tr(_NOT_IN_FORCE[state(assessment)])))
    elif ruling:
        rows += [(tr("Ruling"), decisions.ruled_score(ruling)), ("", decisions.ground(ruling))]
    elif assessment.verdicts and not is_open:
        awarded = N_("The revoke was corrected (Law 62), so the tricks awarded stand.")
        is_awarded = next_steps.is_decided_on_a_claim(assessment)
        rows.append((tr("Ruling"), tr(awarded if is_awarded else decisions.CORRECTED)))
    elif deal.irregularities.each and not is_open:
        is_awarded = next_steps.is_decided_on_a_claim(assessment)
        rows.append((tr("Ruling"), tr(_AWARDED if is_awarded else decisions.RECTIFIED)))
    elif is_open or not deal.proceedings.penalised:
        rows.append((tr("Ruling"), tr("None has been given yet.")))
    if deal.proceedings.last_outcome:
        rows.append((tr("On appeal"), tr(decisions.OUTCOMES[deal.proceedings.last_outcome])))
    if any(each.ended and each.ended.penalties_lifted for each in deal.proceedings.appeals):
        rows.append(("", tr("The procedural penalties are lifted.")))
    rows += [("", decisions.event(each) or "") for each in deal.proceedings.sanctions]
    rows += [("", each) for each in penalties.without_an_amount(deal.proceedings.sanctions)]
    if is_stale(assessment):
        rows.append(("", tr(decisions.STALE)))
    needs_a_result = (is_open or ruling) and (assessment.verdicts or not deal.irregularities.each)
    for each in [] if deal.inconsistency else noted(assessment):
        is_needless = each.remark is Remark.RESULT and not needs_a_result
        if each.kind in (NoteKind.DIFFERS, NoteKind.MISSING) and not is_needless:
            rows.append((tr(notes.KINDS[each.kind]), notes.note(each, among_several=False)))
    deadline = deal.proceedings.appeal_deadline
    heard = deal.proceedings.last_heard
    if deadline and deadline < now and not deal.proceedings.pending_appeal:
        appeal = tr("The time for an appeal ended at {time}.", time=deadline)
    elif heard and deadline:
        appeal = tr(decisions.FURTHER_APPEAL, time=deadline)
    elif heard and law93.next_body(heard.heard_by) is Body.COMMITTEE:
        appeal = tr("A further appeal goes to the committee, if there is one (Law 93B1).")
    elif heard:
        appeal = tr("Any further appeal is as the federation's regulations provide (Law 93C).")
    elif deadline:
        appeal = tr("Until {time} (Law 92B).", time=deadline)
    else:
        appeal = tr(
            "Until {n} minutes after the scores are posted, unless the organiser has set "
            "another time (Law 92B).",
            n=law92.MINUTES,
        )
    seal = tr("{seal}, at version {n}", seal=short_seal(log[-1].seal), n=len(log))
    return [*rows, (tr("Appeal"), appeal), (tr("Seal"), seal)]
