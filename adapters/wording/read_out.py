"""The words that the director reads out: what happens next, and the ruling once play is over."""

from collections.abc import Iterator

from renonce.adapters.wording import reasoning, rectifications
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.notes import REMARKS
from renonce.adapters.wording.terms import sentence, tr
from renonce.domain.clauses import Clause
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
    StepKind.ACCEPT_OR_REFUSE: N_(
        "{seat} did not play his penalty card. Declarer may accept the card played, and the "
        "penalty card stays on the table. Or he may refuse it: the penalty card is then played, "
        "and the other becomes a major penalty card (Law 52B)."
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
    StepKind.REPLACE_MISPLACED: N_(
        "Dummy takes back the card that he placed, and plays the one that declarer named. Each "
        "defender may change his card, with no penalty. Declarer may change his if the player on "
        "his right does, and must if it no longer follows suit. Any lead to the next trick goes "
        "back. Declarer may not use what he has seen (Law 45D1)."
    ),
    StepKind.MISPLACED_UNNOTICED: N_(
        "Dummy placed a card that declarer had not named. It goes back if a player says so before "
        "both sides play to the next trick (Law 45D1)."
    ),
    StepKind.MISPLACED_MAY_YET_GO_BACK: N_(
        "If both sides have played to the next trick, the cards stand (Law 45D2). If not, dummy "
        "still takes his card back and plays the one that declarer named (Law 45D1)."
    ),
    StepKind.SUPPLY_A_CARD: N_(
        "{seat} shows a card, of the suit led if he has one, and puts it among his played cards. "
        "It cannot win the trick (Law 67B1)."
    ),
    StepKind.SUPPLY_IN_TIME: N_(
        "{seat} has played no card to trick {trick}. If that is pointed out before both sides "
        "play to the next, he supplies a legal one and there is no revoke (Law 67A)."
    ),
    StepKind.MAY_CHANGE: N_(
        "{player} may change the card played after the revoke, freely ({clause})."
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
    StepKind.LEAD_OPTIONS: N_(
        "{seat} must wait before leading. Declarer, without consulting dummy, may demand {suit}, "
        "or forbid that suit for as long as {seat} keeps the lead. Any penalty card in it is then "
        "picked up. Or he may leave the lead free, and nothing is picked up (Law 50D2)."
    ),
    StepKind.LEAD_OPTIONS_IN_SEVERAL_SUITS: N_(
        "{seat} must wait before leading. Declarer, without consulting dummy, may demand the suit "
        "of one penalty card, or forbid one or more of their suits for as long as {seat} keeps the "
        "lead. The cards in the suits named are then picked up. Or he may leave the lead free, and "
        "nothing is picked up (Law 51B)."
    ),
    StepKind.LEAD_OPTIONS_LATER: N_(
        "Whenever {partner} wins a trick meanwhile, he must wait to lead. Declarer may "
        "demand a penalty card's suit, or forbid it while that player keeps the lead, and "
        "the card is then picked up. Or he may leave the lead free (Law 50D2)."
    ),
    StepKind.CHOICE_COMES_FIRST: N_(
        "{seat} must then lead his own penalty card, unless declarer's choice rules it out "
        "(Law 50D1)."
    ),
    StepKind.MUST_LEAD: N_("{seat} must lead {suit}, if he has any (Laws 50D2, 59)."),
    StepKind.MUST_NOT_LEAD: N_(
        "{seat} may not lead {suits:or} while he keeps the lead, "
        "unless he has nothing else (Laws 50D2, 59)."
    ),
    StepKind.NO_PROFIT_FROM_A_CARD_PICKED_UP: N_(
        "{seat} may not profit from having seen what his partner picks up (Law 50E)."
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
    return [*rectifications.read_out(assessment.deal), *map(step, next_steps(assessment))]


def instructions(assessment: Assessment) -> list[str]:
    """Return what the players need to know in order to go on."""
    found = (each for each in next_steps(assessment) if each.next not in FOR_THE_DIRECTOR_ALONE)
    return [*rectifications.read_out(assessment.deal), *map(step, found)]


def is_too_soon_to_announce(assessment: Assessment) -> bool:
    """Return whether something must be done at the table first, even if play has stopped."""
    is_held_up = is_disputed(assessment.deal) or has_claim_to_decide(assessment)
    return is_held_up or bool(to_correct(assessment))


def step(next_: NextStep) -> str:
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
    text = tr(STEPS[next_.next], **facts)
    if next_.unless_changed:
        return tr("If no card is changed, {step}", step=text)
    return sentence(text)


def announcement(assessment: Assessment) -> Iterator[str]:
    """Yield the ruling, once play is over."""
    verdicts = assessment.verdicts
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
