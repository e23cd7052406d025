"""What the director says about an irregular call. `rectifications.py` puts these to use."""

from renonce.adapters.wording.language import N_
from renonce.domain.clauses import Clause
from renonce.domain.irregularities import CallType, Circumstance

CHOICES = {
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
_COMPARABLE = N_("The call is comparable, so nobody is barred and no lead is restricted.")
_NOT_COMPARABLE = N_(
    "The call is not comparable, and {partner} may not use what the cancelled call told him."
)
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
            "{seat} never meant to make that bid. Unless {partner} has called since, he makes the "
            "call that he meant, with no penalty, and {lho} may take back any call made over it."
        ),
    ),
    Clause.INSUFFICIENT_ACCEPTED: (N_("The insufficient bid is accepted, and counts as legal."),),
    Clause.INSUFFICIENT_OUT_OF_TURN: (
        N_("The bid is insufficient too, but is dealt with as a bid out of turn."),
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
        N_("With that call the auction goes on. Nobody is barred, and no lead is restricted."),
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
    Clause.RHO_HAD_TO_PASS: (N_("{rho} had to pass, so the call counts as made in turn."),),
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
    Clause.BID_IS_REPEATED: (_REPEATED,),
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
    Clause.SIMULTANEOUS_CALLS: (N_("Of the two calls made at once, {due}'s counts as the first."),),
}
"""Several clauses share their sentences, so the number is added when one is put together."""

ANSWERS: dict[str, str] = {
    Circumstance.CALLED_ON: N_("The player on his left has called over it"),
    Circumstance.RIGHT_CALLED: N_("The player on his right has since called in his turn"),
    Circumstance.RIGHT_IS_BARRED: N_("The player on his right was bound to pass"),
    Circumstance.SIMULTANEOUS: N_("The player in turn called at the same moment"),
    Circumstance.THREE_PASSES: N_("It is one of three passes that have followed a call"),
    Circumstance.OUT_OF_TURN: N_("It was also out of turn"),
    Circumstance.TOO_LOW: N_("It was also insufficient"),
    Circumstance.REPLACED: N_("He has already replaced it"),
    Circumstance.SECOND_TRY: N_("It replaced another insufficient bid"),
    CallType.PASS: N_("A pass"),
    CallType.BID: N_("A bid"),
    CallType.DOUBLE: N_("A double or redouble"),
    CallType.INSUFFICIENT: N_("Another insufficient bid"),
    CallType.INADMISSIBLE: N_("An inadmissible double or redouble"),
    CallType.SAME: N_("The same call"),
    CallType.OTHER: N_("He has made his call"),
    CallType.ENDED: N_("The auction has ended, before the offender's turn"),
}
