"""The words in which a director is asked what happened, and the answers that he is offered."""

from typing import NamedTuple

from renonce.adapters.wording import irregular_calls
from renonce.adapters.wording.language import N_
from renonce.domain.irregularities import Occasion
from renonce.domain.points import (
    Circumstance,
    Haste,
    Intent,
    Legality,
    Manner,
    Point,
    Reply,
)

OCCASIONS = {
    Occasion.OPENING_LEAD: N_("Opening lead out of turn"),
    Occasion.LEAD_OUT_OF_TURN: N_("Later lead out of turn"),
    Occasion.PREMATURE_PLAY: N_("Card played too soon"),
    Occasion.EXPOSED_CARD: N_("Card dropped, shown or named"),
    Occasion.PENALTY_CARD: N_("Penalty card or restriction in force"),
    Occasion.EXTRA_CARD: N_("Two cards from one hand"),
    Occasion.NO_CARD: N_("A trick lacks a card"),
    Occasion.MISPLACED_CARD: N_("Dummy put down the wrong card"),
    Occasion.INSUFFICIENT_BID: N_("Insufficient bid"),
    Occasion.CALL_OUT_OF_TURN: N_("Call out of turn"),
    Occasion.CHANGE_OF_CALL: N_("Change of call"),
    Occasion.INADMISSIBLE_CALL: N_("Inadmissible call"),
    Occasion.EXPOSED_IN_THE_AUCTION: N_("Card exposed in the auction"),
    Occasion.DISPUTED_CLAIM: N_("Disputed claim"),
    Occasion.OTHER_LAW: N_("Hesitation, or any other Law"),
}


class PointWording(NamedTuple):
    label: str
    question: str
    is_private: bool = False
    """The director asks it away from the table, so its answer is never read out."""
    is_chosen: bool = False
    """A player decides it, and first hears what follows from each answer (10C1)."""


POINTS = {
    Point.SEAT: PointWording(N_("Seat"), N_("From which hand?")),
    Point.DECLARER: PointWording(N_("Declarer"), N_("Who is declarer?")),
    Point.CARD: PointWording(N_("Card"), N_("Which card was it?")),
    Point.DUE: PointWording(N_("In turn"), N_("Whose turn was it?")),
    Point.CIRCUMSTANCE: PointWording(
        N_("Exceptions"), N_("Does any of these apply? Take the first that does.")
    ),
    Point.MEANT: PointWording(
        N_("His card"), N_("It was that player's lead. Ask him: was he leading, or following?")
    ),
    Point.HASTE: PointWording(N_("Too soon"), N_("What did he do?")),
    Point.LEGALITY: PointWording(
        N_("The card"), N_("Is it a card that he may play to this trick?")
    ),
    Point.SUIT_LED: PointWording(N_("Suit led"), N_("Which suit was led?")),
    Point.PARTNERS_CARD: PointWording(N_("Partner's card"), N_("Which card did his partner play?")),
    Point.OPPONENTS_CARD: PointWording(
        N_("Opponent's card"), N_("Which card did the opponent play?")
    ),
    Point.MANNER: PointWording(N_("Case"), N_("Which is it? Take the first that fits.")),
    Point.TRICK: PointWording(N_("Trick"), N_("Which trick was it?")),
    Point.OTHER_CARD: PointWording(N_("Other card"), N_("Which was the other card?")),
    Point.MEANT_CARD: PointWording(
        N_("Card meant"), N_("Which card did he mean to play?"), is_private=True
    ),
    Point.KEPT: PointWording(N_("Card played"), N_("Which card does he play?"), is_chosen=True),
    Point.MINOR: PointWording(
        N_("Minor penalty card"),
        N_("Is it minor: below the ten, shown by accident, and his only penalty card?"),
    ),
    Point.STILL_DOWN: PointWording(
        N_("Earlier penalty cards still down"),
        N_("Is every penalty card that he had before still on the table?"),
    ),
    Point.GONE: PointWording(N_("Gone"), N_("Which have gone?")),
    Point.PARTNER_TO_LEAD: PointWording(N_("Partner on lead"), N_("Is his partner about to lead?")),
    Point.LEADER: PointWording(N_("On lead"), N_("Who is on lead?")),
    Point.KEPT_THE_LEAD: PointWording(
        N_("Kept the lead"), N_("Has he kept the lead ever since declarer forbade him a suit?")
    ),
    Point.TOO_LATE: PointWording(
        N_("Both sides played on"), N_("Have both sides played to a later trick, or is play over?")
    ),
    Point.DECLARER_PLAYED: PointWording(
        N_("Declarer played on"), N_("Has declarer played since, from either hand?")
    ),
    Point.REVOKED: PointWording(
        N_("Revoke"), N_("Because of it, did a player fail to follow suit when he could have?")
    ),
    Point.OFFENDER: PointWording(N_("Who revoked"), N_("Which hand failed to follow suit?")),
    Point.ESTABLISHED: PointWording(
        N_("Established"),
        N_(
            "Since that illegal card, has his side played or named a card to a later trick, or "
            "claimed?"
        ),
    ),
    Point.FIRST_CALL: PointWording(N_("First call"), N_("Which call did he make first?")),
    Point.CHANGED: PointWording(
        N_("Already changed"), N_("Has he already made another call in its place?")
    ),
    Point.CALLED_OVER: PointWording(
        N_("Called over"), N_("Has the player on his left called over this last call?")
    ),
    Point.PARTNER_HAS_CALLED: PointWording(
        N_("Partner has called"), N_("Has his partner called since?")
    ),
    Point.DOUBLES_NOTHING: PointWording(
        N_("Inadmissible double"),
        N_("Was it a double or redouble that no player in his place could have made?"),
    ),
    Point.DEFENDS: PointWording(N_("He defends"), N_("Is he a defender?")),
    Point.HAS_LED: PointWording(
        N_("On lead before"),
        N_(
            "Since his partner's call was withdrawn, has the defender on lead had an earlier turn "
            "to lead?"
        ),
    ),
    Point.SPECIFIED: PointWording(
        N_("Suits specified"),
        N_(
            "Which suits did the offender's legal calls specify? Anything that they told of his "
            "holding in a suit counts, even shortness."
        ),
    ),
    Point.STATEMENT: PointWording(
        N_("The claimer's statement"),
        N_("Have the claimer repeat what he said when he claimed (Law 70B). What was it?"),
    ),
    Point.OBJECTION: PointWording(N_("The objection"), N_("What is the objection?")),
    Point.CLAIMED: PointWording(
        N_("Declarer's total, as claimed"),
        N_("By the claim, how many tricks has declarer in all?"),
    ),
    Point.LEFT: PointWording(
        N_("Tricks left"), N_("How many tricks were left, counting one that had begun?")
    ),
    Point.WON: PointWording(
        N_("Declarer's tricks until then"), N_("How many tricks had declarer won until then?")
    ),
    Point.POSITION: PointWording(
        N_("Cards left"),
        N_("Which cards were left, counting any played to a trick that had begun?"),
    ),
    Point.FORGOTTEN_TRUMP: PointWording(
        N_("A trump that he may have forgotten (Law 70C)"),
        N_(
            "Has an opponent a trump that the claimer did not mention, and may have forgotten? "
            "It wins a trick if any normal play would let it (Law 70C)."
        ),
    ),
    Point.WORSE_LINE: PointWording(
        N_("A normal line that wins less (Law 70D1)"),
        N_(
            "Where his statement is silent, does another normal line win fewer tricks? "
            "Then take that line (Law 70D1)."
        ),
    ),
    Point.PARTNER_MAY_ERR: PointWording(
        N_("His partner could go wrong (Law 70D2)"),
        N_(
            "If a defender claimed, must his partner choose well among normal plays? "
            "Then take it that he does not (Law 70D2)."
        ),
    ),
    Point.UNSTATED_GUESS: PointWording(
        N_("A finesse or drop that he did not state (Law 70E1)"),
        N_(
            "Does he need a finesse or a drop that he did not state? Allow it only if an "
            "opponent has shown out of that suit, or would on any normal line (Law 70E1)."
        ),
    ),
    Point.LAW: PointWording(N_("Clause"), N_("Which Law is it? Choose one, or type its clause.")),
    Point.FACTS: PointWording(N_("The facts"), N_("What happened, in a few words?")),
    Point.CALL: PointWording(N_("Irregular call"), N_("Which call was it?")),
    Point.CALL_TYPE: PointWording(N_("Call made"), N_("What was the call?")),
    Point.UNINTENDED: PointWording(
        N_("Unintended"),
        N_("Was it a slip of the hand or tongue, and never the call that he meant (Law 25A)?"),
        is_private=True,
    ),
    Point.ARTIFICIAL: PointWording(
        N_("Artificial pass"),
        N_("Was the pass artificial, or a pass of his partner's artificial call (Law 30C)?"),
        is_private=True,
    ),
    Point.OWN_TURN: PointWording(
        N_("His own turn"),
        N_("It was that player's turn. Ask him: was he ignoring the call out of turn (Law 28B)?"),
    ),
    Point.OPPONENTS_CALL: PointWording(
        N_("Opponent's call"), N_("What does the player in turn call?"), is_chosen=True
    ),
    Point.REPLACEMENT: PointWording(
        N_("Replacement"), N_("What does the offender call in its place?"), is_chosen=True
    ),
    Point.COMPARABLE: PointWording(
        N_("Comparable call"),
        N_(
            "Is the new call comparable? It is if it means the same as the withdrawn call, or "
            "nearly; or shows only hands that the withdrawn call could have shown; or has the same "
            "purpose, such as asking or relaying (Law 23A)."
        ),
        is_private=True,
    ),
}
QUESTIONS = {
    (Occasion.CHANGE_OF_CALL, Point.SEAT): N_("Who wants to change his call, or has changed it?"),
    (Occasion.CHANGE_OF_CALL, Point.UNINTENDED): N_(
        "Ask what he meant to call as he reached for the box. Was his first call a slip of "
        "the hand or tongue? A change of mind or a lapse of concentration is no slip."
    ),
    (Occasion.CHANGE_OF_CALL, Point.COMPARABLE): N_(
        "Is the call that stands comparable to the one that goes: much the same in meaning or "
        "purpose, or more precise?"
    ),
    (Occasion.INADMISSIBLE_CALL, Point.SEAT): N_("Who made the call?"),
    (Occasion.EXPOSED_IN_THE_AUCTION, Point.OTHER_CARD): N_(
        "Which was the other card? If there were more, report each of them afterwards."
    ),
    (Occasion.EXPOSED_IN_THE_AUCTION, Point.SEAT): N_("Whose card was it?"),
    (Occasion.EXPOSED_CARD, Point.SEAT): N_("Whose card was it?"),
    (Occasion.PENALTY_CARD, Point.SEAT): N_("Which defender is to play, or has just played?"),
    (Occasion.PENALTY_CARD, Point.CARD): N_("Which is the penalty card?"),
    (Occasion.PENALTY_CARD, Point.OTHER_CARD): N_("Which card did he lead?"),
    (Occasion.EXTRA_CARD, Point.CARD): N_(
        "Which is the extra card? Of two put down together, name either."
    ),
    (Occasion.NO_CARD, Point.SEAT): N_("Whose card is missing from the trick?"),
    (Occasion.MISPLACED_CARD, Point.SEAT): N_("Which hand is dummy?"),
    (Occasion.DISPUTED_CLAIM, Point.SEAT): N_("Who claimed or conceded?"),
    (Occasion.DISPUTED_CLAIM, Point.DUE): N_("Who had the lead?"),
    (Occasion.INSUFFICIENT_BID, Point.SEAT): N_("Who made the insufficient bid?"),
    (Occasion.INSUFFICIENT_BID, Point.UNINTENDED): N_(
        "Was it a slip of the hand or tongue, and never the call that he meant (Law 25A)? Not "
        "seeing the last bid is no slip. If his partner has called since, answer no."
    ),
    (Occasion.INSUFFICIENT_BID, Point.COMPARABLE): N_(
        "Is the new call the lowest sufficient bid that shows the same suit or suits, or notrump "
        "again (Law 27B1a)? Or else is it comparable? It is if it means the same as the withdrawn "
        "bid, or nearly; or shows only hands that the withdrawn bid could have shown; or has the "
        "same purpose, such as asking or relaying (Law 23A)."
    ),
    (Occasion.CALL_OUT_OF_TURN, Point.SEAT): N_("Who called out of turn?"),
    (Occasion.CALL_OUT_OF_TURN, Point.UNINTENDED): N_(
        "Was he changing his last call, because that was a slip of the hand or tongue (Law 25A)?"
    ),
    (Occasion.OTHER_LAW, Point.SEAT): N_("Whose action is in question?"),
    (Occasion.OPENING_LEAD, Point.SEAT): N_("Which defender led?"),
    (Occasion.LEAD_OUT_OF_TURN, Point.SEAT): N_("Which hand led?"),
    (Occasion.PREMATURE_PLAY, Point.SEAT): N_("Which hand played too soon?"),
}
"""These occasions put a point in words of their own."""
ANSWER_WORDS: dict[str, str] = {
    **irregular_calls.ANSWERS,
    Circumstance.MISLED: N_("An opponent told him that it was his turn"),
    Circumstance.DUMMY_SEEN: N_(
        "Declarer could have seen a card of dummy's, other than one exposed in the auction"
    ),
    Circumstance.HAND_SHOWN: N_("Declarer has begun to spread his own hand"),
    Circumstance.LAST_TRICK: N_("It is the last trick"),
    Circumstance.FACE_DOWN: N_("It is still face down"),
    Circumstance.WRONG_SIDE: N_("The declaring side made the opening lead"),
    Circumstance.AFTER_REFUSAL: N_("Declarer's lead from the wrong hand had just been refused"),
    Circumstance.AT_ONCE: N_("The hand in turn played at the same moment"),
    Circumstance.PLAYED_ON: N_("The hand on his left has played since"),
    Circumstance.RIGHT_PLAYED: N_("The hand on his right has played since"),
    Circumstance.PARTNER_PLAYED: N_("His partner has faced a card since"),
    Circumstance.BOTH_HANDS: N_("Declarer had already played from both hands"),
    Circumstance.DUMMY_PROMPTED: N_("Dummy had picked or suggested a card by himself"),
    Circumstance.BEFORE_DECLARER: N_("It was the second card to an opening lead out of turn"),
    Circumstance.NEXT_LEAD: N_("It was a lead to the next trick, before this one was complete"),
    Circumstance.TRICK_OVER: N_("The trick is complete"),
    Intent.LEADING: N_("Leading, and nobody had spoken yet"),
    Intent.FOLLOWING: N_("Following, or somebody had already spoken"),
    Haste.NEXT_TRICK: N_("Led to the next trick before his partner had played"),
    Haste.AFTER_PARTNER: N_(
        "Led to the next trick after his partner, but not everyone, had played"
    ),
    Haste.BEFORE_PARTNER: N_("Played to the trick before his partner"),
    Haste.BEFORE_OPPONENT: N_("Played after his partner, but before the hand on his right"),
    Legality.LEGAL: N_("It is legal"),
    Legality.ILLEGAL: N_("It is not legal"),
    Circumstance.CONCESSION_OPPOSED: N_("A defender conceded, and his partner objected at once"),
    Circumstance.PLAYED_OUT: N_("The other side asked to play on, and all four agreed to"),
    Circumstance.AGREEMENT_WITHDRAWN: N_(
        "The other side objected only after calling on another board, or after the round"
    ),
    Circumstance.CONCESSION_WITHDRAWN: N_("His own side wants back a trick that he conceded"),
    Circumstance.NONE: N_("No"),
    Reply.YES: N_("Yes"),
    Reply.NO: N_("No"),
    Manner.UNSEEN: N_("Partner could not have seen its face, and it was not named"),
    Manner.EXCUSED: N_("Somebody else caused it, and I rule that it is no penalty card"),
    Manner.SEVERAL: N_("He showed two cards, or has a penalty card already"),
    Manner.ON_PURPOSE: N_("He named it, or showed it on purpose"),
    Manner.DROPPED: N_("He showed it by accident"),
    Manner.PARTNER_LEADS: N_("A defender is on lead, and his partner has a penalty card"),
    Manner.LED_EARLY: N_("That defender has led, without waiting for declarer's choice"),
    Manner.OWNER_PLAYS: N_("A defender with a penalty card is to play"),
    Manner.NOT_PLAYED: N_("He played another card when his penalty card was due"),
    Manner.DISOBEYED: N_(
        "A defender broke a restriction on his lead or play, though he could have obeyed"
    ),
    Manner.UNABLE: N_("A defender cannot lead or play as required"),
    Manner.ONE_FACE: N_("The cards were together, and only one face has shown"),
    Manner.NEITHER_MEANT: N_("Both fell face up, and he meant to play neither"),
    Manner.TWO_FACES: N_("Both faces have shown"),
    Manner.FIFTH_LED: N_("A fifth card, which I take for a lead out of turn"),
    Manner.FIFTH_PLAYED: N_("A fifth card, played to the same trick"),
    Manner.FIFTH_DROPPED: N_("A fifth card, which fell by accident"),
    Manner.THINKING: N_("He was still thinking when the others went on"),
    Manner.OMITTED: N_("He played no card to the trick"),
    Manner.MISLAID: N_("He played one, but it is not among his played cards"),
    Manner.PLAYED_TWICE: N_("He played that card again, and it is too late to put that right"),
}
LAWS = {
    "16B": N_("A hesitation, or other information from partner"),
    "75": N_("A wrong explanation, or a missing alert"),
    "73E": N_("A pause or remark that misled an opponent"),
    "16D": N_("Something seen or overheard by accident"),
    "13": N_("A hand with too many cards"),
    "15": N_("The wrong board or hand"),
    "87": N_("A fouled board"),
    "79B": N_("Disagreement on the tricks won"),
    "74": N_("Bad behaviour"),
    "82C": N_("A director's error"),
}
"""The usual calls under another Law, in the players' words."""
