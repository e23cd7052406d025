"""The questions that a director asks at the table, and the answers to choose from."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from renonce.adapters.wording.language import N_
from renonce.adapters.wording.points import OCCASIONS
from renonce.adapters.wording.terms import sentence, term, tr
from renonce.domain.cards import TRICKS, Suit
from renonce.domain.contract import Vulnerability
from renonce.domain.events import CLAIM_DISPUTED, OPPONENTS_CLAIMED, PLAY_IS_OVER, WonBy
from renonce.domain.irregularities import Occasion
from renonce.domain.points import UNKNOWN
from renonce.domain.seats import Role, Seat

REVOKE = "revoke"
"""The one thing that a director may be called for that is not an `Occasion`."""
STAGE_UNKNOWN = N_(
    "I first need to know whether the offending side has played to the next trick, named a card, "
    "claimed, or gone on to the next deal. If not, the revoke is corrected (Law 62A); if so, it is "
    "established (Law 63A)."
)
CORRECTION_UNKNOWN = N_(
    "Say first whether the revoke was corrected. With a result and no correction, it would count "
    "as established."
)
READY_REASONS = (
    N_("It was entered wrongly"),
    N_("The players corrected their account"),
    N_("The cards showed otherwise"),
)


class Wording(NamedTuple):
    """The words of one question."""

    label: str
    """A short name for it, in the list of answers."""
    text: str
    choices: Mapping[str, object]
    """For each answer, its sentence, or a value such as a seat that has a name of its own."""
    may_be_unknown: bool = True


def _each(values: Iterable[object]) -> dict[str, object]:
    return {str(value): value for value in values}


_OTHER_REVOKES = {
    "repeat": N_("The same player already had an established revoke in this suit"),
    "both-sides": N_("The other side has an established revoke too"),
    "another": N_("There was some other revoke"),
}
DUMMYS_DOING = {
    "dummy-first": N_("Dummy had lost his rights, and was the first to speak of it"),
    "misplaced": N_("Dummy led a card that declarer had not named, and that caused it"),
}
"""These are too rare for a question of their own, so two other questions offer them."""
OF_THE_DEAL = {
    "board": Wording(N_("Board"), N_("Which board?"), _each(range(1, 37))),
    "table": Wording(N_("Table"), N_("Which table?"), _each(range(1, 16))),
    "round": Wording(N_("Round"), N_("Which round?"), _each(range(1, 15))),
    "traveller": Wording(
        N_("Other room"), N_("What did North-South score in the other room? For example, -100."), {}
    ),
    "pair_ns": Wording(
        N_("North-South pair"), N_("Which pair sat North-South?"), _each(range(1, 31))
    ),
    "pair_ew": Wording(N_("East-West pair"), N_("Which pair sat East-West?"), _each(range(1, 31))),
    "earlier": Wording(
        N_("Earlier call"),
        N_("This table already has an incident on this board. What is this call about?"),
        {
            "same": N_("The same revoke"),
            "further": N_("Another revoke on this deal"),
            "none": N_("Another session or section"),
        },
        may_be_unknown=False,
    ),
    "same": Wording(
        N_("Two reports"),
        N_("Two reports do not quite agree. Are they of the same revoke?"),
        {"true": N_("The same revoke"), "false": N_("Two revokes")},
        may_be_unknown=False,
    ),
    "play": Wording(
        N_("End of play"),
        N_("Has play ended?"),
        {PLAY_IS_OVER: N_("Play is over"), CLAIM_DISPUTED: N_("A claim is disputed")},
        may_be_unknown=False,
    ),
    "claim": Wording(
        N_("Claim"),
        N_("How did play end?"),
        {CLAIM_DISPUTED: N_("A claim is disputed")},
        may_be_unknown=False,
    ),
    "contract": Wording(N_("Contract"), N_("What was the contract?"), _each(Seat)),
    "vulnerable": Wording(N_("Vulnerability"), N_("Who was vulnerable?"), _each(Vulnerability)),
    "result": Wording(
        N_("Declarer's tricks at the table"),
        N_("How many tricks did declarer win at the table, before any transfer?"),
        _each(range(TRICKS + 1)),
    ),
}
OF_A_REVOKE = {
    "irregularity": Wording(
        N_("Reported"),
        N_("What was reported?"),
        {"revoke": N_("A revoke")},
        may_be_unknown=False,
    ),
    "offender": Wording(N_("Offender"), N_("Who revoked?"), _each(Role)),
    "stage": Wording(
        N_("Played on"),
        N_(
            "Has the offending side played to the next trick, named a card for it, claimed, or "
            "gone on to the next deal?"
        ),
        {
            "open": N_("Not yet"),
            "playing": N_("Yes, and play is going on"),
            PLAY_IS_OVER: N_("Yes, and play is over"),
            CLAIM_DISPUTED: N_("Yes, and a claim is disputed"),
            OPPONENTS_CLAIMED: N_("No, but the other side has claimed"),
        },
    ),
    "corrected": Wording(
        N_("Correction"),
        N_("Was the card corrected?"),
        {
            "corrected": N_("Corrected in time"),
            "established": N_("Established: they played on"),
            **DUMMYS_DOING,
        },
        may_be_unknown=False,
    ),
    "trick": Wording(N_("Trick"), N_("On which trick was the revoke?"), _each(range(1, TRICKS))),
    "special": Wording(
        N_("Exceptions"),
        N_("Was it noticed late, or does any of these apply?"),
        {
            "none": N_("No"),
            "next-deal": N_("Noticed after a non-offender called on the next deal"),
            "after-round": N_("Noticed after the round ended"),
            "penalty-card": N_("The card he failed to play was a penalty card"),
            **_OTHER_REVOKES,
            **DUMMYS_DOING,
        },
    ),
    "dummy": Wording(N_("Dummy's part"), N_("What did dummy do?"), DUMMYS_DOING),
    "other": Wording(
        N_("Other revokes"),
        N_("Was there any other revoke on this deal?"),
        {"none": N_("No"), **_OTHER_REVOKES},
    ),
    "twelfth": Wording(
        N_("Trick 12"),
        N_("Was it found before all four hands were back in the board?"),
        {"corrected": N_("Yes, and it is now corrected"), "too-late": N_("No: they were back")},
    ),
    "seat": Wording(N_("Seat"), N_("Which seat revoked?"), _each(Seat)),
    "suit": Wording(N_("Suit led"), N_("Which suit was led?"), _each(Suit)),
    "won-by": Wording(N_("Revoke trick won by"), N_("Who won the revoke trick?"), _each(WonBy)),
    "later": Wording(
        N_("Later tricks for the offenders"),
        N_("How many tricks did the offending side win after it?"),
        _each(range(TRICKS)),
    ),
}
ON_THE_SAME_DEAL = {"same": N_("The same thing"), "further": N_("Something new on this deal")}
"""The answers to `earlier`, unless both calls are about a revoke."""
TOPICS = OF_THE_DEAL | OF_A_REVOKE
RESULT_OF_A_CLAIM = N_("How many tricks do you award declarer in all, before any transfer?")
SPECIAL_AFTER_PLAY = N_("Does any of these apply?")
"""The words of `special` for a revoke that was reported during play, and so in time."""


def choices(topic: str) -> dict[str, str]:
    """Return every answer to a question, each with its words."""
    wording = TOPICS[topic]
    worded = {
        answer: sentence(tr(label) if type(label) is str else term(label))
        for answer, label in wording.choices.items()
    }
    return worded | {UNKNOWN: tr("Don't know")} if wording.may_be_unknown else worded


_HEADINGS: dict[str, str] = {
    Occasion.OPENING_LEAD: N_("Play"),
    Occasion.INSUFFICIENT_BID: N_("Auction"),
    Occasion.DISPUTED_CLAIM: N_("For your judgement"),
}
"""Each of these occasions begins a group."""


def occasions() -> dict[str, str]:
    """Return the answers to "What happened?"."""
    return {REVOKE: tr("Revoke")} | {str(each): tr(words) for each, words in OCCASIONS.items()}


def occasions_by_stage() -> dict[str, dict[str, str]]:
    """Return the same answers under their headings. The revoke stands alone, with none."""
    groups: dict[str, dict[str, str]] = {}
    heading = ""
    for occasion, label in occasions().items():
        heading = tr(_HEADINGS[occasion]) if occasion in _HEADINGS else heading
        groups.setdefault(heading, {})[occasion] = label
    return groups


def offenders(declarer: Seat) -> dict[str, str]:
    """Return the answers to "Who revoked?", with a choice of seats for the defenders."""
    who = (Role.DECLARER, Role.DUMMY, declarer.lho, declarer.rho, Role.DEFENDER)
    return {str(each): sentence(term(each)) for each in who} | {UNKNOWN: tr("Don't know")}


def answer(topic: str, given: str) -> str:
    """Return the words of an answer, which may hold several choices."""
    worded = choices(topic)
    return ", ".join(worded.get(each, each) for each in given.split())


def about_revoke(number: int | str, text: str) -> str:
    return tr("Revoke {number}: {question}", number=number, question=text)


def answered(key: str, given: str) -> str:
    """Return a question with its answer, as a sentence of the history."""
    number, _, topic = key.rpartition(".")
    if topic not in TOPICS:  # A later release asked it.
        return tr("{label}: {value}", label=key, value=given)
    text = f"{tr(TOPICS[topic].text)} {answer(topic, given)}."
    return text if number in ("", "1") else about_revoke(number, text)
