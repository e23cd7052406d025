"""The words that the director reads out: what happens next, and the ruling once play is over."""

from collections.abc import Iterable, Iterator

from renonce.adapters.wording import reasoning, rectifications
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.notes import REMARKS
from renonce.adapters.wording.terms import sentence, tr
from renonce.domain.clauses import Clause
from renonce.domain.deal import adjudications
from renonce.domain.deal.assessment import Assessment
from renonce.domain.seats import Role
from renonce.projections.next_steps import (
    NextStep,
    StepKind,
    has_claim_to_decide,
    is_disputed,
    next_steps,
    to_correct,
)
from renonce.projections.notes import Remark

STEPS = {
    StepKind.GIVE_CONTRACT: N_("Record the contract and declarer."),
    StepKind.FACTS_DISPUTED: N_(
        "The facts are disputed. Leave your cards as they are: I will hear both sides, and then "
        "decide what happened (Law 85)."
    ),
    StepKind.NOBODY_HAS_SPOKEN: N_(
        "Nobody has drawn attention to the revoke by {seat}. "
        "If a player does so now, it must be corrected (Law 62)."
    ),
    StepKind.BOTH_CORRECT: N_(
        "Both sides revoked on this trick, so both correct. The lead to the next trick goes back "
        "too, and every card that a defender takes back becomes a penalty card (Law 62C3)."
    ),
    StepKind.FOLLOW_SUIT: N_("{player} must take the card back and follow suit (Law 62A)."),
    StepKind.LEAD_AS_DEMANDED: N_(
        "{player} must take the card back and lead {suit}, as declarer demanded (Law 62A)."
    ),
    StepKind.LEAD_ANOTHER_SUIT: N_(
        "{player} must take the card back and lead a suit that declarer has not forbidden "
        "(Law 62A)."
    ),
    StepKind.PLAY_AS_REQUIRED: N_(
        "{player} must take the card back and play as declarer required (Law 62A)."
    ),
    StepKind.PLAY_THE_PENALTY_CARD: N_(
        "{player} must take the card back and play his penalty card (Law 62A)."
    ),
    StepKind.CORRECT_TRICK_TWELVE: N_(
        "If it was found before the hands were all back in the board, {player} must correct the "
        "revoke, and play goes on from trick 12 (Law 62D1)."
    ),
    StepKind.NO_PENALTY: N_("There is no penalty (Law 62B2)."),
    StepKind.BECOMES_PENALTY_CARD: N_(
        "No trick moves, but the card taken back stays face up as a major penalty card (Law 62B1)."
    ),
    StepKind.PENALTY_IF_A_DEFENDER: N_(
        "No trick moves. If he is a defender, the card taken back stays face up as a major penalty "
        "card (Law 62B1)."
    ),
    StepKind.STILL_A_PENALTY_CARD: N_(
        "The card taken back is still a penalty card, and there is no other penalty (Law 62B2)."
    ),
    StepKind.PAYS_ALL_THE_SAME: N_(
        "Dummy had lost his rights, so tricks will move as if the revoke were established "
        "(Law 43B2b)."
    ),
    StepKind.DUMMY_SPOKE_FIRST: N_(
        "Dummy had lost his rights and spoke first, so no card becomes a penalty card (Law 43B3)."
    ),
    StepKind.PARTNER_SAW_THE_CARD: N_(
        "If {partner} had yet to play to the trick, he may not profit from having seen the card "
        "(Law 62D2)."
    ),
    StepKind.CARD_STAYS: N_("The card played by {seat} stays."),
    StepKind.ESTABLISHED: N_(
        "The revoke by {seat} is established, so the trick stands as played (Law 63B)."
    ),
    StepKind.MISPLACED_UNNOTICED: N_(
        "Dummy placed a card that declarer had not named. It goes back if a player says so before "
        "both sides play to the next trick (Law 45D1)."
    ),
    StepKind.MISPLACED_MAY_YET_GO_BACK: N_(
        "If both sides have played to the next trick, the cards stand (Law 45D2). If not, dummy "
        "still takes his card back and plays the one that declarer named (Law 45D1)."
    ),
    StepKind.SUPPLY_IN_TIME: N_(
        "{seat} has played no card to trick {trick}. If that is pointed out before both sides "
        "play to the next, he supplies a legal one and there is no revoke (Law 67A)."
    ),
    StepKind.MAY_CHANGE: N_(
        "{player} may change the card played after {cause}, freely ({clause})."
    ),
    StepKind.MAY_CHANGE_AT_A_COST: N_(
        "{player} may change the card played after the revoke, "
        "but the one taken back becomes a penalty card ({clause})."
    ),
    StepKind.MAY_THEN_CHANGE: N_(
        "If that card is changed, {player} may change the next one, freely ({clause})."
    ),
    StepKind.MAY_THEN_CHANGE_AT_A_COST: N_(
        "If that card is changed, {player} may change the next one, "
        "but the one taken back becomes a penalty card ({clause})."
    ),
    StepKind.CARDS_GO_BACK: N_(
        "The cards played to that lead go back too, and a defender's becomes a penalty card "
        "(Law 62C)."
    ),
    StepKind.MAY_WITHDRAW: N_(
        "{player} may take back the card played to the next trick ({clause})."
    ),
    StepKind.DECLARER_MAY_CHANGE: N_(
        "Declarer may change any card that he or dummy played between the revoke and its "
        "discovery. If he changes the first, the other defender may change his, which then becomes "
        "a penalty card (Law 62C)."
    ),
    StepKind.DEFENDERS_MAY_CHANGE: N_(
        "Each defender may freely change a card that he played between the revoke and its "
        "discovery. If the first is changed, declarer may change the card that followed it "
        "(Law 62C)."
    ),
    StepKind.OPPONENTS_MAY_CHANGE: N_(
        "Each opponent may change a card that he played between the revoke and its discovery. If "
        "the first is changed, the offender's partner may change his, but a defender's then "
        "becomes a penalty card (Law 62C)."
    ),
    StepKind.MAY_CHANGE_IN_TURN: N_(
        "Declarer may change any card that he or dummy played between the revoke and its "
        "discovery. If he changes the first, the other defender may change his (Law 62C)."
    ),
    StepKind.EITHER_SIDE_MAY_CHANGE: N_(
        "Any card played after an opponent's revoke may be changed, but a defender's then becomes "
        "a penalty card (Law 62C)."
    ),
    StepKind.NO_PROFIT_FROM_A_CHANGE: N_(
        "The offenders may not profit from seeing a card that an opponent takes back (Law 16C)."
    ),
    StepKind.MAJOR_PENALTY_CARD: N_(
        "{card} is a major penalty card: {seat} must play it at the first legal opportunity, "
        "though following suit comes first (Law 50D1)."
    ),
    StepKind.UNNAMED_PENALTY_CARD: N_(
        "{seat} must play his penalty card at the first legal opportunity, though following suit "
        "comes first (Law 50D1)."
    ),
    StepKind.SEVERAL_PENALTY_CARDS: N_(
        "{seat} has {n} major penalty cards. He must play each at the first legal opportunity, "
        "though following suit comes first. When more than one is legal, declarer picks "
        "(Laws 50D1, 51A)."
    ),
    StepKind.MINOR_PENALTY_CARD: N_(
        "{card} is a minor penalty card: {seat} must play it before any other card of that suit "
        "below the ten (Law 50C)."
    ),
    StepKind.LEAD_OPTIONS_LATER: N_(
        "Whenever {partner} wins a trick meanwhile, he must wait to lead. Declarer may "
        "demand a penalty card's suit, or forbid it while that player keeps the lead, and "
        "the card is then picked up. Or he may leave the lead free (Law 50D2)."
    ),
    StepKind.CLAIM_PENDING: N_(
        "{seat} has claimed, so play stops. The other side agrees or objects (Law 68D)."
    ),
    StepKind.CONCESSION_CANCELLED: N_(
        "{seat} objected at once, so there is no concession and play goes on. No card shown with "
        "it is penalised, but neither defender may profit from what his partner showed (Law 68B2)."
    ),
    StepKind.CLAIM_IS_DECIDED: N_(
        "There has been a claim, so play does not resume (Law 68D). The claimer repeats what he "
        "said, I hear the objections, and I decide the remaining tricks (Law 70)."
    ),
    StepKind.DOUBT_AGAINST_CLAIMER: N_("Any doubtful point goes against the claimer."),
    StepKind.DOUBT_AGAINST_OFFENDERS: N_("Any doubtful point goes against the side that revoked."),
    StepKind.DEFENDERS_KEEP_NO_GAIN: N_(
        "Any gain from the revoke will come off the defenders' score (Law 43B3)."
    ),
    StepKind.CALL_ME_BACK: N_(
        "Keep your played cards in order, play on, and call me back at the end."
    ),
    StepKind.TO_CALL: N_("{seat} is to call."),
    StepKind.TO_LEAD: N_("{seat} leads to trick {trick}."),
    StepKind.TO_LEAD_PENALTY_CARD: N_("{seat} must lead {card} to trick {trick}."),
    StepKind.TO_PLAY: N_("{seat} plays to trick {trick}."),
}

FOR_THE_DIRECTOR_ALONE = (
    StepKind.GIVE_CONTRACT,
    StepKind.NOBODY_HAS_SPOKEN,
    StepKind.MISPLACED_UNNOTICED,
)
"""To read out what no player has noticed would be to draw attention to it."""


def steps(assessment: Assessment) -> list[str]:
    """Return all that the director needs to know about what happens next."""
    return _said(assessment, next_steps(assessment))


def instructions(assessment: Assessment) -> list[str]:
    """Return what the players need to know in order to go on."""
    found = (each for each in next_steps(assessment) if each.next not in FOR_THE_DIRECTOR_ALONE)
    return _said(assessment, found)


def _said(assessment: Assessment, found: Iterable[NextStep]) -> list[str]:
    """Return each sentence once, though an irregularity and its revoke may both lead to it."""
    said = (sentence(text) for each in found for text in _sentences(each))
    every = list(dict.fromkeys([*rectifications.read_out(assessment.deal), *said]))
    if (call_me_back := tr(rectifications.CALL_ME_BACK)) in every:
        every.remove(call_me_back)
        every += [] if tr(STEPS[StepKind.CALL_ME_BACK]) in every else [call_me_back]
    return every


def is_too_soon_to_announce(assessment: Assessment) -> bool:
    """Return whether something must be done at the table first, even if play has stopped."""
    is_held_up = is_disputed(assessment.deal) or has_claim_to_decide(assessment)
    return is_held_up or bool(to_correct(assessment))


def step(next_: NextStep) -> str:
    return " ".join(_sentences(next_))


def _sentences(next_: NextStep) -> Iterable[str]:
    facts = dict(next_.facts)
    if revoke := next_.about:
        facts |= {"seat": revoke.seat or revoke.role, "role": revoke.role, "suit": revoke.suit}
        facts["partner"] = revoke.seat and revoke.seat.partner
    is_unnamed = facts.get("seat") is Role.DEFENDER and next_.next is not StepKind.ESTABLISHED
    if is_unnamed or not facts.get("seat"):
        facts["seat"] = tr("the offender")
    facts["partner"] = facts.get("partner") or tr("his partner")
    is_dummy = facts.get("role") is Role.DUMMY  # He chooses no card.
    facts["player"] = tr("declarer, for dummy,") if is_dummy else facts["seat"]
    if not isinstance(next_.next, StepKind):
        return rectifications.words(next_.next, facts)
    is_a_revoke = str(facts.get("clause")).startswith("62")
    facts["cause"] = tr("the revoke") if is_a_revoke else tr("the mistake")
    text = tr(STEPS[next_.next], **facts)
    return [tr("If no card is changed, {step}", step=text) if next_.unless_changed else text]


def announcement(assessment: Assessment) -> Iterator[str]:
    """Yield the ruling, once play is over."""
    if not (verdicts := assessment.verdicts) and adjudications.matters(assessment.deal):
        return  # There is nothing to announce until he has judged it.
    said = [each.text for v in verdicts for each in reasoning.reasons(v, withheld=False)]
    if assessment.damage_test is Clause.DAMAGE_BY_BOTH_SIDES:
        # What holds for both revokes is said once, after the second.
        said = [text for place, text in enumerate(said, 1) if text not in said[place:]]
    yield from (*reasoning.on_the_facts(assessment), *said)
    if clauses := [clause for verdict in verdicts for clause in verdict.grounds]:
        yield tr("That is {clauses}.", clauses=list(dict.fromkeys(clauses)))
    if assessment.lacks_first_revoke:
        yield tr(REMARKS[Remark.REPEAT_ALONE])
    if assessment.lacks_first_revoke or assessment.moved is None:
        return
    if reasoning.on_the_facts(assessment):
        yield tr("I will give a ruling by which the board can be scored. Either side may appeal.")
        return
    if after := assessment.after_transfer:
        score = reasoning.result(assessment.deal, after)
        yield tr("The score to enter is {result}.", result=score)
    # The other tests for damage are among the reasons.
    if assessment.damage_test in (Clause.DAMAGE, Clause.DAMAGE_BY_A_REPEAT):
        yield tr(
            N_("If the revoke cost the other side more than that, I will adjust the score.")
            if assessment.moved
            else N_("If the revoke cost the other side anything, I will adjust the score.")
        )
    yield tr("Either side may appeal.")
