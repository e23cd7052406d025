"""The wording of what is odd in a scoring file."""

from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import sentence, signed, tr
from renonce.domain.session.oddities import Flaw, Oddity

_CAUSES = {
    Flaw.UNREADABLE: N_("“{written}” cannot be read."),
    Flaw.BROKEN_ROW: N_("The row does not fit its columns."),
    Flaw.IMPOSSIBLE_TRICKS: N_("Declarer cannot take {written} tricks."),
    Flaw.NO_DECLARER: N_("The result has neither a declarer nor a score."),
    Flaw.NO_SUCH_SCORE: N_("No contract gives this score at this vulnerability."),
    Flaw.OTHER_SCORE: N_("The contract, declarer and tricks give North-South {due}."),
    Flaw.AGAINST_ITSELF: N_("Pair {pair} cannot play against itself."),
    Flaw.PAIR_TWICE: N_("Pair {pair} plays this board twice."),
    Flaw.LISTED_TWICE: N_("Pair {pair} is listed twice."),
    Flaw.DEALT_TWICE: N_("{card} is dealt twice."),
    Flaw.NOT_THIRTEEN: N_("{seat} is not given 13 cards."),
    Flaw.UNREADABLE_HANDS: N_("The hands cannot be read."),
    Flaw.WRONG_DIRECTION: N_("The pairs sat the wrong way round, and are scored as they sat."),
    Flaw.UNDECIDED: N_("The director is still to give a score."),
    Flaw.EARLIER_SESSIONS: N_(
        "Only the boards of its last session are loaded. For a call in an earlier one, load that "
        "session's own export as another session."
    ),
}


def cause(odd: Oddity) -> str:
    facts = dict(odd) | {"due": signed(odd.due or 0)}
    return sentence(tr(_CAUSES[odd.flaw], **facts))
