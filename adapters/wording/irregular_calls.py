"""What the director says about an irregular call. `rectifications.py` puts these to use."""

from renonce.adapters.wording.language import N_
from renonce.domain.clauses import Clause
from renonce.domain.points import CallType, Circumstance, Manner

CHOICES = {
    Clause.CALL_CHANGED: (
        N_("{seat} has changed a call that he meant. {by}, you may choose (Law 25B)."),
        N_("Accept the new call, and the first is withdrawn. Or refuse it, and the first stands."),
        N_(
            "Either way nobody is barred. Unless I find the two calls comparable, {partner} may "
            "not use the one that goes, and if they defend, declarer may forbid a suit at "
            "{partner}'s first lead."
        ),
    ),
    Clause.LEAD_MAY_BE_FORBIDDEN: (
        N_(
            "{seat} must wait before leading, since a call by {partner} was withdrawn. {by}, you "
            "may choose (Law 26B)."
        ),
        N_(
            "Forbid any one suit about which {partner}'s legal calls told nothing, for as long as "
            "{seat} keeps the lead. You cannot demand a suit."
        ),
        N_("Or leave the lead free. You will not have this choice again."),
    ),
    Clause.INSUFFICIENT_BID: (
        N_("{seat}'s bid is insufficient. {by}, you may choose (Law 27)."),
        N_("Accept it, and the auction goes on from that bid with no penalty."),
        N_("You may first ask {partner} what any other call by {seat} would mean."),
        N_("Or refuse it, with what follows."),
    ),
    Clause.CALL_OUT_OF_TURN: (
        N_("{seat} has called out of turn. {by}, you may choose (Law 29)."),
        N_("Accept it by calling, and the auction goes on with no penalty."),
        N_("Or refuse it and have it cancelled, with what follows."),
    ),
}

_IF_NOT_COMPARABLE = N_(
    "If that call is comparable, which is for me to say, there is no penalty. If not, {partner} "
    "must pass once, and if they defend, declarer may forbid a suit at {partner}'s first lead. "
    "Either way, I may adjust the score afterwards if they have gained."
)
_AT_RHOS_TURN = N_(
    "{rho} calls. If he passes, {seat} must repeat his call, and that is all. Otherwise {seat} may "
    "make any legal call."
)
_AT_ANOTHER_TURN = N_(
    "The auction goes back to the player in turn. {partner} calls freely, but may not use what the "
    "cancelled call told him. At his own turn, {seat} may make any legal call."
)
_FREE = N_("{rho} has not passed, so {seat} may make any legal call.")
_REPEATED = N_("{rho} has passed. If the repeated call is legal, there is no penalty.")
_COMPARABLE = N_("The call is comparable, so it bars nobody and restricts no lead.")
_NOT_COMPARABLE = N_(
    "The call is not comparable, and {partner} may not use what the cancelled call told him."
)
_IF_TOO_LOW = N_("If a bid that counts as made in turn is insufficient, Law 27 still applies.")
_STAY_OR_CALL = N_("If I have left the table, call me back as soon as {seat} has made it.")

PARAGRAPHS = {
    Clause.TURN_WAS_MISSED: (
        N_(
            "Three passes do not end the auction, since {due} missed his turn. He calls now, and "
            "the passes made since are cancelled. {partner} may not use what they told him."
        ),
    ),
    Clause.AUCTION_ENDED: (N_("The auction has ended, and {seat} never replaced his call."),),
    Clause.COMPARABLE_CALL: (_COMPARABLE,),
    Clause.SLIP_PUT_RIGHT: (
        N_(
            "{seat} never meant to make that call. Unless {partner} has called since, he makes the "
            "call that he meant, with no penalty, and {lho} may take back any call made over it."
        ),
        N_("If {lho} does, {seat} and {partner} may not use what that call told them."),
    ),
    Clause.WITHDRAWN_CALL_IS_UNAUTHORIZED: (
        N_("{seat} may not use what the withdrawn call told him, at any time in the play."),
    ),
    Clause.EXPOSED_IN_THE_AUCTION: (
        N_(
            "What {seat} has shown stays face up until the auction ends, and {partner} may not "
            "use what it tells him."
        ),
        N_(
            "If their side declares, {seat} then picks it up. If they defend, each card is a "
            "penalty card: call me back before the opening lead."
        ),
    ),
    Clause.LOW_CARD_EXPOSED: (N_("It is a single low card, so nobody has to pass."),),
    Clause.HONOUR_EXPOSED: (N_("It is an honour, or a card that he led."),),
    Clause.SEVERAL_CARDS_EXPOSED: (N_("He has shown more than one card."),),
    Clause.DECLARING_SIDE_PICKS_UP: (
        N_("The declaring side has no penalty cards, so what {seat} showed goes back."),
    ),
    Clause.BECOME_PENALTY_CARDS: (
        N_(
            "The auction is over and {seat} defends, so each card that he showed is a penalty card."
        ),
    ),
    Clause.CALL_WAS_INTENDED: (
        N_("{seat} meant that call when he made it, so he has no right to change it."),
        N_("{partner} may not use anything that he has learnt from this."),
    ),
    Clause.PARTNER_HAS_CALLED: (
        N_(
            "{partner} has called since, so it is too late to change the call, even if it was a "
            "slip."
        ),
        N_("{partner} may not use anything that he has learnt from this."),
    ),
    Clause.TOO_LATE_TO_CHANGE: (
        N_("The auction period is over, so the call stands, even if it was a slip."),
    ),
    Clause.CHANGE_ACCEPTED: (
        N_("The new call is accepted and stands, and the first is withdrawn."),
    ),
    Clause.CHANGE_CANCELLED: (N_("The new call is cancelled, and the first stands."),),
    Clause.NO_SUIT_TO_FORBID: (
        N_("{partner}'s legal calls specified all four suits, so declarer may forbid none."),
        N_("{seat} may not use what the withdrawn call told him, at any time in the play."),
    ),
    Clause.LEAD_NOT_RESTRICTED: (N_("The two calls are comparable, so no lead is restricted."),),
    Clause.LEAD_MAY_BE_FORBIDDEN: (
        N_(
            "If {seat} and {partner} defend, declarer may forbid one suit at {partner}'s first "
            "turn to lead, whenever it comes."
        ),
        N_("{partner} must then call me back before he leads."),
    ),
    Clause.INSUFFICIENT_ACCEPTED: (N_("The insufficient bid is accepted, and counts as legal."),),
    Clause.INSUFFICIENT_OUT_OF_TURN: (
        N_("The bid is insufficient too, but is dealt with as a bid out of turn."),
        N_("If {seat} has to repeat it, {lho} may then accept or refuse it as insufficient."),
    ),
    Clause.INSUFFICIENT_REFUSED: (
        N_("The bid is withdrawn, and {seat} makes a legal call in its place."),
        N_(
            "There is no penalty for the lowest sufficient bid that shows the same suit or suits, "
            "or notrump again. Nor is there for a comparable call, which is for me to say, away "
            "from the table."
        ),
        N_(
            "After any other bid, or a pass, {partner} must pass for the rest of the auction, and "
            "if they defend, declarer may forbid a suit at {partner}'s first lead."
        ),
        N_("A double or redouble that is not comparable is cancelled, and costs the same."),
        N_("Whatever {seat} calls, I may adjust the score afterwards if his side has gained."),
    ),
    Clause.CORRECTED_AT_NO_COST: (
        N_("With that call the auction goes on. It bars nobody, and restricts no lead."),
    ),
    Clause.PARTNER_IS_BARRED: (_NOT_COMPARABLE,),
    Clause.DOUBLE_IS_CANCELLED: (
        N_(
            "The double or redouble is cancelled. {seat} makes a sufficient bid or passes, and "
            "{partner} is barred whichever he picks."
        ),
    ),
    Clause.INSUFFICIENT_AGAIN: (
        N_(
            "This second insufficient bid is cancelled too. {seat} makes a sufficient bid, a pass "
            "or a comparable double, and {partner} must pass for the rest of the auction. If they "
            "defend, declarer may forbid a suit at {partner}'s first lead."
        ),
    ),
    Clause.REPLACED_TOO_SOON: (
        N_(
            "{seat} changed his bid too soon. If the first bid is accepted, the new call goes "
            "back, and {partner} may not use what it told him. If not, the new call is the one "
            "that replaces it, and he cannot pick another."
        ),
    ),
    Clause.RHO_HAD_TO_PASS: (
        N_("{rho} had to pass, so the call counts as made in turn."),
        _IF_TOO_LOW,
    ),
    Clause.CALL_IN_TURN_STANDS: (
        N_(
            "{due} has called in his own turn, and that stands. {seat} takes his call back with no "
            "penalty, but {partner} may not use what it told him."
        ),
    ),
    Clause.CALL_ACCEPTED: (N_("The call out of turn is accepted, and there is no penalty."),),
    Clause.CALL_CANCELLED: (N_("The call out of turn is cancelled."),),
    Clause.PASS_AT_RHOS_TURN: (
        N_("{rho} calls, and whatever he does, {seat} must then pass, that once."),
    ),
    Clause.PASS_AT_ANOTHER_TURN: (_AT_ANOTHER_TURN, _IF_NOT_COMPARABLE, _STAY_OR_CALL),
    Clause.UNLIKE_THE_PASS: (_NOT_COMPARABLE,),
    Clause.ARTIFICIAL_PASS: (N_("This pass is dealt with as a bid out of turn would be."),),
    Clause.BID_AT_RHOS_TURN: (_AT_RHOS_TURN, _IF_NOT_COMPARABLE, _STAY_OR_CALL),
    Clause.BID_IS_REPEATED: (
        _REPEATED,
        N_("If it is insufficient, {lho} should wait while I rule on that."),
    ),
    Clause.FREE_AFTER_A_BID: (_FREE, _IF_NOT_COMPARABLE),
    Clause.LIKE_THE_BID: (_COMPARABLE,),
    Clause.UNLIKE_THE_BID: (_NOT_COMPARABLE,),
    Clause.BID_AT_ANOTHER_TURN: (_AT_ANOTHER_TURN, _IF_NOT_COMPARABLE, _STAY_OR_CALL),
    Clause.DOUBLE_AT_RHOS_TURN: (_AT_RHOS_TURN, _IF_NOT_COMPARABLE, _STAY_OR_CALL),
    Clause.DOUBLE_IS_REPEATED: (_REPEATED,),
    Clause.FREE_AFTER_A_DOUBLE: (_FREE, _IF_NOT_COMPARABLE),
    Clause.LIKE_THE_DOUBLE: (_COMPARABLE,),
    Clause.UNLIKE_THE_DOUBLE: (_NOT_COMPARABLE,),
    Clause.DOUBLE_AT_PARTNERS_TURN: (_AT_ANOTHER_TURN, _IF_NOT_COMPARABLE, _STAY_OR_CALL),
    Clause.SIMULTANEOUS_CALLS: (
        N_("Of the two calls made at once, {due}'s counts as the first."),
        _IF_TOO_LOW,
    ),
    Clause.DOUBLE_AND_LATER_CALLS_CANCELLED: (
        N_(
            "{lho} has called over a double or redouble that cannot stand, so it is cancelled "
            "with every call made since."
        ),
        N_(
            "The auction goes back to the player whose turn it was. This bars nobody, and "
            "restricts no lead."
        ),
    ),
    Clause.INADMISSIBLE_DOUBLE: (
        N_(
            "{seat} cannot double or redouble here. The call is cancelled, and nobody may accept "
            "it."
        ),
        N_(
            "Unless his next call is comparable, which is for me to say, declarer may forbid a "
            "suit at {partner}'s first lead if they defend. If I have left the table, call me "
            "back as soon as {seat} has made it."
        ),
    ),
    Clause.DOUBLER_CALLS_AGAIN: (N_("{seat} makes any legal call in its place."),),
    Clause.DOUBLER_AWAITS_HIS_TURN: (
        N_(
            "The auction goes back to the player in turn, and {seat} makes any legal call at his "
            "own."
        ),
    ),
    Clause.DOUBLE_IS_IGNORED: (
        N_(
            "The opening lead has been faced, so the final contract stands, and is scored without "
            "that double or redouble."
        ),
    ),
    Clause.BARRED_CALL_STANDS: (
        N_(
            "{seat} had to pass, but {lho} has called over his call, so it stands with every call "
            "made since."
        ),
        N_("If {seat} was barred for the whole auction, he still is. This call restricts no lead."),
    ),
    Clause.BARRED_CALL_CANCELLED: (
        N_("{seat} had to pass, so his call is cancelled, and he passes in its place."),
    ),
    Clause.BID_OF_EIGHT_CANCELLED: (
        N_("No bid can be above seven, so it is cancelled with any call made since."),
    ),
    Clause.OFFENDERS_MUST_PASS: (N_("{seat} passes in its place."),),
    Clause.NO_RECOURSE: (
        N_(
            "{lho} had called over it, so no lead is restricted, and the forced passes give no "
            "right to an adjusted score."
        ),
    ),
    Clause.CALL_AFTER_THE_END: (
        N_("The auction was over, so every call after the final pass is cancelled."),
    ),
    Clause.LATE_CALL_COSTS_NOTHING: (N_("There is no penalty."),),
    Clause.DEFENDER_CALLED_AFTER_THE_END: (
        N_("{seat} is a defender, and {partner} may not use what his call told him."),
    ),
    Clause.MAJOR_PENALTY_CARD: (
        N_(
            "If {partner}'s major penalty card is still down, declarer has its options as well, "
            "once he has made this choice."
        ),
    ),
}
"""Several clauses share their sentences, so the number is added when one is put together."""

ANSWERS: dict[str, str] = {
    Circumstance.CALLED_ON: N_("The player on his left has called over it"),
    Circumstance.RIGHT_CALLED: N_("The player on his right has since called in his turn"),
    Circumstance.RIGHT_IS_BARRED: N_("The player on his right was bound to pass"),
    Circumstance.SIMULTANEOUS: N_("The player in turn called at the same moment"),
    Circumstance.THREE_PASSES: N_("It is one of three passes that have followed a call"),
    Circumstance.OUT_OF_TURN: N_("It was also out of turn"),
    Circumstance.HAD_CALLED: N_("He had just called, so this changes his call"),
    Circumstance.NOT_ADMISSIBLE: N_(
        "The call is inadmissible: he had to pass, the auction was over, or he could not double"
    ),
    Circumstance.REPLACED: N_("He has already replaced it"),
    Circumstance.SECOND_TRY: N_("It replaced another insufficient bid"),
    CallType.PASS: N_("A pass"),
    CallType.BID: N_("A bid"),
    CallType.DOUBLE: N_("A double or redouble"),
    CallType.INSUFFICIENT: N_("Another insufficient bid"),
    CallType.INADMISSIBLE: N_("An inadmissible double or redouble"),
    CallType.SAME: N_("The same call"),
    CallType.FORCED: N_("A call that he was bound to make"),
    CallType.OTHER: N_("He has made his call"),
    CallType.ENDED: N_("The auction has ended, before the offender's turn"),
    Circumstance.BEFORE_THE_AUCTION: N_("Nobody had called yet"),
    Circumstance.PARTNER_CALLED: N_("His partner has called since"),
    Circumstance.AUCTION_OVER: N_("The final pass had been made"),
    Circumstance.PERIOD_OVER: N_(
        "The opening lead has been faced, or all four hands are back in the board"
    ),
    Manner.FIRST_LEAD: N_(
        "A defender is on lead, after a withdrawn call of partner's that no comparable call "
        "replaced"
    ),
    Manner.NOT_HIS_ERROR: N_("It was seen through no error of his"),
    Manner.TWO_OR_MORE: N_("He showed two cards or more"),
    Manner.LED: N_("He led it"),
    Manner.FACED: N_("He showed it on purpose"),
    Manner.AFTER_THE_END: N_("A call after the final pass"),
    Manner.ABOVE_SEVEN: N_("A bid of more than seven"),
    Manner.BARRED: N_("A bid, double or redouble by a player who had to pass"),
    Manner.BAD_DOUBLE: N_("A double or redouble that is not allowed, such as one of partner's bid"),
}
