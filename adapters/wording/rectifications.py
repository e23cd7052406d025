"""The words for the irregularities that have a procedure: its questions, options and outcomes.

A sentence may name any point that has been found, and `partner`, `lho` and `rho` of the offender.
"""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import labelled, sentence, term, tr
from renonce.domain import events as e
from renonce.domain.clauses import Clause
from renonce.domain.deal import rectifying
from renonce.domain.deal.state import Deal, Irregularity
from renonce.domain.irregularities import (
    ANSWERS,
    UNKNOWN,
    Bond,
    Choice,
    Circumstance,
    Haste,
    Intent,
    Issue,
    Legality,
    Occasion,
    Option,
    Point,
    Restriction,
    SecondLook,
    Selection,
    Turn,
)
from renonce.domain.seats import Seat

OCCASIONS = {
    Occasion.OPENING_LEAD: N_("Opening lead out of turn"),
    Occasion.LEAD_OUT_OF_TURN: N_("Later lead out of turn"),
    Occasion.PREMATURE_PLAY: N_("Card played too soon"),
}


class PointWording(NamedTuple):
    label: str
    question: str
    is_private: bool = False
    """The director asks it away from the table, so its answer is never read out."""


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
}
QUESTIONS = {
    (Occasion.OPENING_LEAD, Point.SEAT): N_("Which defender led?"),
    (Occasion.LEAD_OUT_OF_TURN, Point.SEAT): N_("Which hand led?"),
    (Occasion.PREMATURE_PLAY, Point.SEAT): N_("Which hand played too soon?"),
}
"""These occasions put a point in words of their own."""
ANSWER_WORDS: dict[str, str] = {
    Circumstance.MISLED: N_("An opponent told him that it was his turn"),
    Circumstance.DUMMY_SEEN: N_("Declarer could have seen a card of dummy's"),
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
    Circumstance.TRICK_OVER: N_("The trick is complete"),
    Intent.LEADING: N_("Leading, and nobody had spoken yet"),
    Intent.FOLLOWING: N_("Following, or somebody had already spoken"),
    Haste.NEXT_TRICK: N_("Led to the next trick before his partner had played"),
    Haste.BEFORE_PARTNER: N_("Played to the trick before his partner"),
    Haste.BEFORE_OPPONENT: N_("Played after his partner, but before the hand on his right"),
    Legality.LEGAL: N_("It is legal"),
    Legality.ILLEGAL: N_("It is not legal"),
    Circumstance.NONE: N_("No"),
}

OPTIONS = {
    Option.ACCEPT: N_("Accepts it"),
    Option.SPREAD: N_("Accepts it, and becomes dummy"),
    Option.REFUSE: N_("Refuses it"),
    Option.LEAD_DEMAND: N_("Demands {suits}"),
    Option.LEAD_FORBID: N_("Forbids {suits}"),
    Option.LEAD_FREE: N_("Leaves the lead free"),
    Option.REQUIRE_HIGHEST: N_("Requires the highest card of the suit led"),
    Option.REQUIRE_LOWEST: N_("Requires the lowest card of the suit led"),
    Option.REQUIRE_SUIT: N_("Requires {suits}"),
    Option.REQUIRE_NOT_SUIT: N_("Forbids {suits}"),
}
_DEMAND_OR_FORBID = N_(
    "Demand that {partner} leads that suit, or forbid it for as long as he keeps the lead. Either "
    "way, {seat} picks the card up."
)
_LEAVE_FREE = N_(
    "Or let {partner} lead what he likes. The card then stays down, to be played at the first "
    "legal chance, and you choose again whenever {partner} is on lead."
)
CHOICES = {
    Clause.OPENING_LEAD_OUT_OF_TURN: (
        N_("{seat} has led out of turn. {by}, you have five options (Law 54)."),
        N_("Accept the lead and play the hand. Dummy goes down, and you play second."),
        N_("Accept the lead and spread your own hand. {rho} then declares."),
        N_("Or refuse it. It becomes a major penalty card, which gives you the other three."),
        _DEMAND_OR_FORBID,
        _LEAVE_FREE,
        N_("If {partner} has led face down, that card first goes back unseen, at no cost."),
    ),
    Clause.DEFENDERS_CHOOSE: (
        N_("The lead from {seat} is out of turn. Either defender may choose (Law 55A)."),
        N_("Accept it, and {lho} plays next."),
        N_("Or refuse it. The card goes back with no penalty, and the lead comes from {due}."),
        N_("If you two differ, {lho} decides."),
    ),
    Clause.DECLARER_CHOOSES: (
        N_("{seat} has led out of turn. {by}, you may choose (Law 56)."),
        N_("Accept it, and {lho} plays next."),
        N_(
            "Or refuse it, and the lead comes from {due}. The card becomes a major penalty card, "
            "to be played at the first legal chance. Whenever {partner} is on lead while it is "
            "down, you may demand or forbid its suit."
        ),
    ),
    Clause.PLAYED_BEFORE_PARTNER: (
        N_("{by}, you may make one demand on {partner}, for this trick alone (Law 57A)."),
        N_("Require his highest card of the suit led, or his lowest."),
        N_("Or name another suit, and either require it or forbid it. That can make him ruff."),
        N_(
            "Following suit comes first. If he cannot do as you ask, he plays any legal card (Law "
            "57B)."
        ),
    ),
    Clause.LEAD_OPTIONS: (
        N_("{by}, you choose before {partner} leads (Law 50D2)."),
        _DEMAND_OR_FORBID,
        _LEAVE_FREE,
    ),
}
"""Every option of a choice, with what it leads to (10C1)."""

CLAUSES = {
    Clause.MISLED: N_(
        "An opponent told {seat} that it was his turn, so the card goes back with no penalty, and "
        "nobody may accept it. The side that misled him may not use what it has seen (Law 47E1)."
    ),
    Clause.FACE_DOWN_LEAD: N_(
        "Nobody has seen the card, so {seat} takes it back, with no penalty (Law 41A)."
    ),
    Clause.LEAD_MAY_STAND: N_("The lead from {seat} stands, as if it were in turn (Law 53A)."),
    Clause.PROPER_LEAD_STANDS: N_(
        "{due} was making his own lead, and it stands. Any card played in error goes back with no "
        "penalty, but the offenders may not use what it showed (Law 53B)."
    ),
    Clause.WRONG_DEFENDER_FOLLOWS: N_(
        "{rho} has played to the lead from {seat}, so that lead stands (Law 53C)."
    ),
    Clause.DUMMY_PLAYED_SECOND: N_(
        "The second card should have come from declarer's hand (Law 54B2)."
    ),
    Clause.WRONG_SIDE_LEADS: N_(
        "The opening lead is for the defence. {seat} picks the card up (Law 54E)."
    ),
    Clause.DEFENDERS_LEAD_ACCEPTED: N_("Declarer accepts it (Law 56A)."),
    Clause.PLAYED_BEFORE_PARTNER: N_(
        "{seat} did not wait for {partner}, so his card is a major penalty card (Law 57A)."
    ),
    Clause.BOTH_HANDS_HAD_PLAYED: N_(
        "Declarer had played from both hands, so the card from {seat} stands, with no penalty "
        "(Law 57C1)."
    ),
    Clause.DUMMY_HAD_PROMPTED: N_(
        "Dummy had picked or suggested a card, so the card from {seat} stands, with no penalty "
        "(Law 57C2)."
    ),
    Clause.DECLARERS_CARD_STAYS: N_(
        "The card from {seat} is played. It cannot be taken back, unless it is a revoke (Law 57C3)."
    ),
    Clause.PLAYED_BEFORE_AN_OPPONENT: N_(
        "{seat} must play that card in his turn, whatever {rho} plays. {partner} may not use what "
        "the haste told him (Law 57D)."
    ),
    Clause.LEGAL_CARD_FIRST: N_(
        "Of the two cards played at once, the one from {seat} counts as the later (Law 58A)."
    ),
    Clause.RIGHT_FORFEITED: N_(
        "The other side has played on, so it has no option, and the card counts as in turn. An "
        "earlier penalty card or restriction still binds (Law 60A1)."
    ),
    Clause.PLAYED_AFTER_A_REFUSAL: N_(
        "{seat} did not wait for declarer to lead again, so his card is a major penalty card (Law "
        "60B)."
    ),
    Clause.OFFENDERS_PLAYED_ON: N_(
        "The card that {partner} then faced is a major penalty card (Law 60C)."
    ),
    Clause.DECLARER_SPREADS: N_("{lho} spreads his whole hand, and {rho} declares (Law 54A)."),
    Clause.OPENING_LEAD_ACCEPTED: N_(
        "The lead stands. Dummy goes down, and {lho} plays second, from his own hand (Law 54B)."
    ),
    Clause.DUMMY_WAS_SEEN: N_(
        "{lho} could have seen a card of dummy's, so he must accept the lead, and he declares "
        "(Law 54C)."
    ),
    Clause.OPENING_LEAD_REFUSED: N_(
        "The lead is refused, and the card is a major penalty card (Law 54D)."
    ),
    Clause.DECLARERS_LEAD_GOES_BACK: N_("The card goes back, with no penalty (Law 55B1)."),
    Clause.WRONG_HAND: N_(
        "The card goes back, and declarer leads any card from the other hand (Law 55B2)."
    ),
    Clause.DEFENDERS_LEAD_GOES_BACK: N_(
        "The lead is refused, and the card is a major penalty card (Law 56B)."
    ),
    Clause.CARD_PICKED_UP: N_(
        "{seat} picks the card up, and {partner} may not use what it told him (Law 50D2a)."
    ),
    Clause.LEAD_LEFT_FREE: N_("{partner} may lead any card (Law 50D2b)."),
}
"""What the director says when a procedure applies a clause."""
VARIANTS: dict[tuple[Clause, str], str] = {
    (Clause.LEAD_MAY_STAND, Circumstance.LAST_TRICK): N_(
        "A lead out of turn to the last trick cannot be accepted. Whoever has played to it, the "
        "trick counts as led by {due} (Law 53A)."
    ),
    (Clause.PLAYED_BEFORE_AN_OPPONENT, Legality.ILLEGAL): N_(
        "{seat} played too soon, and may not play that card to this trick, so it is a major "
        "penalty card (Law 57D)."
    ),
}
"""With these answers, a clause is put in other words."""
BONDS = {
    Bond.PLAY_HIGHEST: N_("{seat} must play his highest card of the suit led, if he has one."),
    Bond.PLAY_LOWEST: N_("{seat} must play his lowest card of the suit led, if he has one."),
    Bond.PLAY_SUIT: N_("If {seat} cannot follow suit, he must play {suit}, if he has any."),
    Bond.PLAY_NOT_SUIT: N_("{seat} may not play {suit} to this trick, unless he has nothing else."),
    Bond.LEAD_DEMANDED: N_("{seat} must lead {suit}, if he can."),
    Bond.LEAD_FORBIDDEN: N_(
        "{seat} may not lead {suit} while he keeps the lead, unless he has nothing else."
    ),
}


def question(occasion: Occasion, point: Point) -> str:
    return tr(QUESTIONS.get((occasion, point), POINTS[point].question))


def answer(point: Point, given: str) -> str:
    if given == UNKNOWN:
        return tr("Don't know")
    value = ANSWERS[point](given)
    is_worded = isinstance(value, StrEnum) and not isinstance(value, Seat) and value in ANSWER_WORDS
    return tr(ANSWER_WORDS[value]) if is_worded else sentence(term(value))


def option(selection: Selection) -> str:
    return tr(OPTIONS[selection.option], suits=selection.suits)


def restriction(binding: Restriction) -> str:
    return tr(BONDS[binding.kind], seat=binding.seat, suit=binding.suit)


def event(stored: e.IrregularityReported | e.PointFound | e.OptionChosen) -> str:
    """Return an event as a sentence of the history."""
    match stored:
        case e.IrregularityReported():
            label, value = tr("Reported"), tr(OCCASIONS[stored.occasion])
        case e.PointFound():
            label, value = tr(POINTS[stored.point].label), answer(stored.point, stored.answer)
        case _:
            label, value = term(stored.by or tr("Choice")), option(stored.selection)
    return labelled(label, value) + "."


def read_out(deal: Deal) -> list[str]:
    """Return what the director says about the irregularities that the table is still at."""
    waiting = rectifying.pending(deal)
    current = [each for each in deal.irregularities.each if rectifying.is_current(deal, each)]
    told = (each for each in current if each is waiting or not each.rectification.awaited)
    return [sentence(text) for each in told for text in _words(each)]


def _words(irregularity: Irregularity) -> Iterator[str]:
    """Yield what has followed from the last choice, and then the options that are open."""
    reached, facts = irregularity.rectification, _facts(irregularity)
    if isinstance(reached.awaited, Issue):
        return
    made = [at for at, x in enumerate(reached.steps) if type(x) is Choice and x != reached.choice]
    for step in reached.steps[made[-1] + 1 if made else 0 :]:
        match step:
            case Clause():
                yield tr(_of_clause(step, irregularity), **facts)
            case Restriction():
                yield restriction(step)
            case Turn() if irregularity.is_reported and not reached.awaited:
                next_ = N_("{seat} is to lead.") if step.is_a_lead else N_("{seat} plays next.")
                yield tr(next_, seat=step.seat)
            case Choice():
                yield from (tr(each, by=step.by, **facts) for each in CHOICES[step.clause])
                yield tr("Choose without consulting partner (Law 10C2).")
    if reached.every(SecondLook) and not reached.awaited:
        yield tr("Call me back at the end of play, and I will look at the board again.")


def outcome(irregularity: Irregularity) -> Iterator[str]:
    """Yield each choice that was made and all that followed, as a write-up tells it afterwards."""
    reached, facts = irregularity.rectification, _facts(irregularity)
    for step in reached.steps:
        match step:
            case Clause():
                yield sentence(tr(_of_clause(step, irregularity), **facts))
            case Restriction():
                yield restriction(step)
            case Choice() if step == reached.choice:
                text = N_("No choice by {by} is recorded ({clause}).")
                yield tr(text, by=step.by, clause=step.clause)
            case Choice():
                made = (each for each in irregularity.selections if each.option in step.options)
                yield from (labelled(each.by or step.by, option(each)) + "." for each in made)


def _of_clause(clause: Clause, irregularity: Irregularity) -> str:
    answers = (each for each in irregularity.rectification.found.values() if each)
    return next((VARIANTS[clause, e] for e in answers if (clause, e) in VARIANTS), CLAUSES[clause])


def _facts(irregularity: Irregularity) -> dict[str, object]:
    facts: dict[str, object] = {
        point.replace("-", "_"): found for point, found in irregularity.rectification.found.items()
    }
    if seat := irregularity.seat:
        facts |= {"partner": seat.partner, "lho": seat.lho, "rho": seat.rho}
    return facts
