"""The wording of what is odd in a scoring file, and of what was made of it."""

from collections.abc import Sequence

from renonce.adapters.wording import sessions
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import sentence, signed, term, tr
from renonce.domain.session.oddities import Flaw, Oddity
from renonce.domain.session.state import Session

HEADING = N_("To check in the scoring program")
_MOST_SHOWN = 20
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
}


def cause(odd: Oddity) -> str:
    facts = dict(odd) | {"due": signed(odd.due or 0)}
    return sentence(tr(_CAUSES[odd.flaw], **facts))


def told(file: str, odd: Oddity) -> str:
    """Say where it is, what is odd, and what counts instead."""
    place = [term(file)]
    if odd.file_line:
        place.append(tr("line {line}", line=odd.file_line))
    if odd.kept and odd.kept.is_seated:
        place.append(sessions.where(odd.kept))
    elif odd.board:
        place.append(tr("board {number}", number=odd.board))
    return tr("{place}: {cause}", place=", ".join(place), cause=f"{cause(odd)} {_outcome(odd)}")


def _outcome(odd: Oddity) -> str:
    if odd.flaw.is_of_the_hands:
        return tr("The board is loaded without hands.")
    if not odd.kept:
        return tr("That is left out.")
    if not odd.kept.is_scored:
        return tr("The line is kept with no score.")
    score = sessions.keyed(odd.kept.model_copy(update={"tricks": None}))
    return tr("The line counts as {score}.", score=score)


def in_force(session: Session) -> list[str]:
    return [told(*each) for each in session.oddities()]


def shortened(texts: Sequence[str]) -> list[str]:
    more = len(texts) - _MOST_SHOWN
    return [*texts[:_MOST_SHOWN], tr("Not shown: {n} more.", n=more)] if more > 1 else [*texts]
