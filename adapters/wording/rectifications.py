"""The words for the irregularities that have a procedure: its questions, options and outcomes.

A sentence may name any point that has been found, and `partner`, `lho` and `rho` of the offender.
"""

from collections.abc import Iterator, Mapping
from enum import StrEnum

from renonce.adapters.wording import irregular_calls
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.points import (
    ANSWER_WORDS,
    LAWS,
    OCCASIONS,
    POINTS,
    QUESTIONS,
)
from renonce.adapters.wording.terms import labelled, sentence, term, tr, with_a_stop
from renonce.domain import events as e
from renonce.domain.cards import in_order
from renonce.domain.clauses import Clause
from renonce.domain.deal import adjudications, rectifying
from renonce.domain.deal.irregularity import Irregularity
from renonce.domain.deal.state import ClaimFate, Deal
from renonce.domain.irregularities import (
    Bond,
    Choice,
    Occasion,
    Option,
    Restriction,
    Selection,
    Turn,
)
from renonce.domain.points import (
    ANSWERS,
    UNKNOWN,
    Circumstance,
    Citation,
    HandsLeft,
    Haste,
    Issue,
    Legality,
    Manner,
    Point,
    Reply,
    SomeCards,
    Specified,
    Tricks,
)
from renonce.domain.seats import Role, Seat
from renonce.domain.values import Text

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
_NOTHING_PICKED_UP = N_(
    "Or he may leave the lead free, and nothing is picked up: a penalty card must then be played "
    "at the first legal chance."
)
CHOICES = {
    **irregular_calls.CHOICES,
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
        N_(
            "{leader} must wait before leading. Declarer may demand {suit}, or forbid that suit "
            "for as long as {leader} keeps the lead. Any penalty card in it is then picked up (Law "
            "50D2)."
        ),
        _NOTHING_PICKED_UP,
    ),
    Clause.LEAD_OPTIONS_IN_SEVERAL_SUITS: (
        N_(
            "{leader} must wait before leading. Declarer may demand the suit of one penalty card, "
            "or forbid one or more of their suits for as long as {leader} keeps the lead. The "
            "cards in the suits named are then picked up (Law 51B)."
        ),
        _NOTHING_PICKED_UP,
    ),
}
"""Every option of a choice, with what it leads to (10C1)."""
_ACCEPT_AS_THE_NEXT_LEAD = N_(
    "Accept it. This trick is finished first, and that card is then the lead, whoever has won."
)
CHOICES_IF: dict[tuple[Clause, object], tuple[str, ...]] = {
    (Clause.OPENING_LEAD_OUT_OF_TURN, Circumstance.PARTNER_PLAYED): (
        N_("{seat} led out of turn, and then {partner}. {by}, you have three options (Law 54)."),
        *CHOICES[Clause.OPENING_LEAD_OUT_OF_TURN][1:3],
        N_("Either way, {partner}'s card is then a major penalty card."),
        N_("Or refuse it. It becomes a major penalty card, and {partner}'s lead then stands."),
    ),
    (Clause.DECLARER_CHOOSES, Circumstance.PARTNER_PLAYED): (
        *CHOICES[Clause.DECLARER_CHOOSES],
        N_(
            "{partner} has faced a card too. If it was his lead, you are choosing between the two "
            "leads, and the other is a major penalty card. If not, to refuse makes both major."
        ),
    ),
    (Clause.DECLARER_CHOOSES, Haste.AFTER_PARTNER): (
        CHOICES[Clause.DECLARER_CHOOSES][0],
        _ACCEPT_AS_THE_NEXT_LEAD,
        N_(
            "Or refuse it. The card becomes a major penalty card, to be played at the first legal "
            "chance. Whenever {partner} is on lead while it is down, you may demand or forbid its "
            "suit."
        ),
    ),
    (Clause.DEFENDERS_CHOOSE, Circumstance.NEXT_LEAD): (
        CHOICES[Clause.DEFENDERS_CHOOSE][0],
        _ACCEPT_AS_THE_NEXT_LEAD,
        N_("Or refuse it, and the card goes back with no penalty."),
        CHOICES[Clause.DEFENDERS_CHOOSE][-1],
    ),
}
"""In these circumstances the options lead elsewhere."""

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
    Clause.MISPLACED_CARD_GOES_BACK: N_(
        "Dummy takes back the card that he placed, and plays the one that declarer named. A "
        "defender who played after it may change his card, with no penalty. If declarer played "
        "after it, he may change his if the player on his right does, and must if it no longer "
        "follows suit. Any lead to the next trick goes back. Declarer may not use what he has seen "
        "(Law 45D1)."
    ),
    Clause.MISPLACED_CARD_STANDS: N_(
        "Both sides have played on, so the card that dummy placed stands, and so does every card "
        "played since (Law 45D2)."
    ),
    Clause.DEFENDERS_FIFTH_CARD: N_(
        "The fifth card is not a lead, so {seat} leaves it face up as a penalty card (Law 45E1)."
    ),
    Clause.DECLARERS_FIFTH_CARD: N_(
        "The fifth card is not a lead, so it goes back with no penalty (Law 45E2)."
    ),
    Clause.DECLARER_EXPOSES: N_(
        "Declarer and dummy never have a penalty card. The card goes back, and need not be played, "
        "unless declarer had played it (Law 48A)."
    ),
    Clause.DEFENDER_EXPOSES: N_(
        "What {seat} has shown or named stays face up on the table, as a penalty card (Law 49)."
    ),
    Clause.NOT_A_PENALTY_CARD: N_(
        "It is not a penalty card, and {seat} picks it up. {partner} may not use anything that he "
        "learnt from it (Laws 49, 50)."
    ),
    Clause.MAJOR_OR_MINOR: N_(
        "A penalty card is major, unless it is his only one, is below the ten, and was shown by "
        "accident (Law 50B)."
    ),
    Clause.MINOR_PENALTY_CARD: N_(
        "This one is minor, and does not restrict his partner's lead (Law 50C)."
    ),
    Clause.RESTRICTION_COMES_FIRST: N_(
        "{leader} must lead his own penalty card, unless declarer's choice rules it out (Law "
        "50D1b)."
    ),
    Clause.CARD_PICKED_UP: N_(
        "{owner} picks up any penalty card in a suit named, and {leader} may not profit from "
        "having seen it (Laws 50D2a, 50E)."
    ),
    Clause.LEAD_LEFT_FREE: N_("Declarer leaves the lead free (Law 50D2b)."),
    Clause.PENALTY_CARD_NOT_PLAYED: N_(
        "{seat} did not play his penalty card. Declarer may accept the card played, and the "
        "penalty card stays on the table. Or he may refuse it: the penalty card is then played, "
        "and the other becomes a major penalty card (Law 52B)."
    ),
    Clause.ACCEPTED_BY_PLAYING: N_(
        "Declarer has played on, and so has accepted the card. The penalty card stays on the table "
        "(Law 52B1b)."
    ),
    Clause.PENALTY_CARD_REFUSED: N_(
        "Declarer refuses the card, so {seat} plays his penalty card in its place. The card "
        "refused is now a major penalty card (Law 52B2)."
    ),
    Clause.ONE_FACE_SHOWN: N_(
        "The card whose face showed is played. The other goes back with no penalty (Law 58B1)."
    ),
    Clause.TWO_FACES_SHOWN: N_(
        "The player says which of the two cards he plays, and it must be legal. Declarer puts the "
        "other back with no penalty. A defender leaves it down as a penalty card: minor if it is "
        "below the ten, is his only one and is not the one that he meant to play, and otherwise "
        "major (Law 58B2)."
    ),
    Clause.OPPONENTS_MAY_CHANGE: N_(
        "An opponent who has since played to this trick may change his card freely, and the "
        "offenders may not use what that tells them (Law 58B3)."
    ),
    Clause.UNABLE_TO_COMPLY: N_(
        "He may play any legal card, and it is no revoke. A penalty card that was picked up stays "
        "in the hand, and declarer does not choose again (Law 59)."
    ),
    Clause.NOTHING_OMITTED: N_(
        "{seat} has left out no card. He plays one now, and no trick moves (Law 67)."
    ),
    Clause.CARD_SUPPLIED: N_(
        "{seat} plays a legal card to the trick that lacks one, and there is no penalty (Law 67A1)."
    ),
    Clause.EXTRA_CARD_IN_TIME: N_("There is still time to put the trick right (Law 67A2)."),
    Clause.NO_CARD_PLAYED: N_(
        "{seat} shows a card, of the suit led if he has one, and puts it among his played cards. "
        "It cannot win the trick (Law 67B1)."
    ),
    Clause.EXTRA_CARD_RESTORED: N_(
        "The card that {seat} faced stays on that trick, or his highest legal one if I cannot tell "
        "which it was. The trick keeps its winner. The other card goes back to his hand, and "
        "counts as held throughout; if a defender's has shown, it is a penalty card (Law 67B2)."
    ),
    Clause.EXTRA_CARD_WAS_HELD: N_("So his failure to follow that suit is a revoke (Law 67B2b)."),
    Clause.CARD_MISLAID: N_(
        "The card that {seat} played goes to its place among his played cards, and no trick moves. "
        "If he has played it again, he replaces it while there is time; after that, the score is "
        "adjusted for any damage (Law 67B3)."
    ),
    Clause.CONCESSION_OPPOSED: N_(
        "{partner} objected at once, so there is no concession and play goes on. No card shown is "
        "penalised, but neither defender may use what his partner showed (Law 68B2)."
    ),
    Clause.CLAIM_PLAYED_OUT: N_(
        "All four agreed to play on, so the claim is void and the result as played stands "
        "(Law 68D2b)."
    ),
}
"""What the director says when a procedure applies a clause."""
CALL_ME_BACK = N_("Call me back at the end of play, and I will look at the board again.")
VARIANTS: dict[tuple[Clause, str], str] = {
    (Clause.EXPOSED_IN_THE_AUCTION, Manner.UNSEEN): N_(
        "{partner} could not have seen its face, so {seat} picks the card up, with no penalty "
        "(Law 24)."
    ),
    (Clause.NO_SUIT_TO_FORBID, Reply.YES): N_(
        "The withdrawn call gave declarer a choice only at {seat}'s first turn to lead, and "
        "that is past (Law 26B)."
    ),
    (Clause.OPENING_LEAD_REFUSED, Circumstance.PARTNER_PLAYED): N_(
        "The card from {seat} is a major penalty card, and the lead from {partner} stands "
        "(Law 54D)."
    ),
    (Clause.DEFENDERS_LEAD_GOES_BACK, Circumstance.PARTNER_PLAYED): N_(
        "The card from {seat} is a major penalty card. If it was {partner}'s lead, his card stands "
        "as the lead (Law 56B)."
    ),
    (Clause.OPENING_LEAD_ACCEPTED, Circumstance.RIGHT_PLAYED): N_(
        "Declarer has played from dummy, so the lead stands (Law 54B)."
    ),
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
    Bond.PASS_ONCE: N_("{seat} must pass at his next turn."),
    Bond.PASS_ALWAYS: N_("{seat} must pass at every turn until the auction ends."),
    Bond.REPEAT_CALL: N_("{seat} must repeat the call that he made out of turn."),
    Bond.PLAY_HIGHEST: N_("{seat} must play his highest card of the suit led, if he has one."),
    Bond.PLAY_LOWEST: N_("{seat} must play his lowest card of the suit led, if he has one."),
    Bond.PLAY_SUIT: N_("If {seat} cannot follow suit, he must play {suit}, if he has any."),
    Bond.PLAY_NOT_SUIT: N_(
        "If {seat} cannot follow suit, he may not play {suit}, unless he has nothing else."
    ),
    Bond.LEAD_DEMANDED: N_("{seat} must lead {suit}, if he has any (Law 59)."),
    Bond.LEAD_FORBIDDEN: N_(
        "{seat} may not lead {suit} while he keeps the lead, unless he has nothing else."
    ),
}


def question(occasion: Occasion, point: Point) -> str:
    return tr(QUESTIONS.get((occasion, point), POINTS[point].question))


def answer(point: Point, given: str) -> str:
    if given == UNKNOWN:
        return tr("Don't know")
    if isinstance(given, Text):
        return term(given)
    if isinstance(value := ANSWERS[point](given), Citation):
        law = tr("Law {number}", number=value)
        return f"{tr(LAWS[value])} ({law})" if value in LAWS else law
    if isinstance(value, SomeCards):
        return term(value.cards)
    if isinstance(value, Specified):
        return labelled(term(value.seat), term(value.suits) if value.suits else tr("no suit"))
    if isinstance(value, HandsLeft):
        held = ([seat, *in_order(hand)] for seat, hand in value.hands.items())
        return ", ".join(" ".join(map(term, each)) for each in held)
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
            return _finding(stored.point, stored.answer)
        case _:
            label, value = term(stored.by or tr("Choice")), option(stored.selection)
    return labelled(label, value) + "."


def _finding(point: Point, found: str) -> str:
    return with_a_stop(labelled(tr(POINTS[point].label), answer(point, found)))


def read_out(deal: Deal) -> list[str]:
    """Return what the director says about the irregularities that the table is still at."""
    waiting = rectifying.pending(deal)
    current = [each for each in deal.irregularities.each if rectifying.is_current(deal, each)]
    if deal.ending.claim_that_was(ClaimFate.PLAYED_ON):  # That all four agreed is only assumed.
        current = [e for e in current if e.is_reported or e.occasion is not Occasion.DISPUTED_CLAIM]
    told = (each for each in current if each is waiting or not rectifying.is_waiting(deal, each))
    return [sentence(text) for each in told for text in (*_words(each), *_promise(deal, each))]


def _words(irregularity: Irregularity) -> Iterator[str]:
    """Yield what has followed from the last choice, and then the options that are open."""
    if irregularity.occasion is Occasion.EXPOSED_CARD and not irregularity.is_reported:
        return  # Its line states the ruling, and what the card requires is said anyway.
    reached, facts = irregularity.rectification, _facts(irregularity)
    if reached.awaited and not _is_a_choice(reached.awaited):
        return
    made = [
        at for at, x in enumerate(reached.steps) if _is_a_choice(x) and x is not reached.awaited
    ]
    for step in reached.steps[made[-1] + 1 if made else 0 :]:
        match step:
            case Clause():
                yield from _provided(step, facts, _variant(step, irregularity))
            case Restriction() | Choice():
                yield from words(step, facts)
            case Turn() if irregularity.is_reported and step is reached.turn and step.is_a_call:
                yield tr("{seat} is to call.", seat=step.seat)
            case Turn() if irregularity.is_reported and not (reached.awaited or step.is_a_call):
                next_ = N_("{seat} is to lead.") if step.is_a_lead else N_("{seat} plays next.")
                yield tr(next_, seat=step.seat)


def _provided(clause: Clause, facts: Mapping[str, object], variant: str | None) -> Iterator[str]:
    """Yield what the director says when he applies a clause."""
    if text := variant or CLAUSES.get(clause):
        yield tr(text, **facts)
    else:
        first, *rest = (sentence(tr(each, **facts)) for each in irregular_calls.PARAGRAPHS[clause])
        yield from (f"{first.removesuffix('.')} ({term(clause)}).", *rest)


def _promise(deal: Deal, irregularity: Irregularity) -> Iterator[str]:
    """Yield what the director tells the table about a ruling that he has yet to give."""
    mine = [e for e in adjudications.undecided(deal) if e.irregularity is irregularity]
    for matter in () if irregularity.rectification.awaited else mine[:1]:
        if matter.is_a_second_look:
            yield tr(CALL_ME_BACK)
        elif not matter.is_a_claim:
            yield tr(
                "I have noted the facts, and will rule under Law {law}. If the board is not "
                "finished, carry on and call me back at the end.",
                law=matter.clause,
            )
        elif not matter.needs_tricks:
            yield tr(
                "I have noted the facts. The result stands unless I give back a trick under Law "
                "{law}.",
                law=matter.clause,
            )


def _is_a_choice(step: object) -> bool:
    return isinstance(step, Choice) or (isinstance(step, Issue) and POINTS[step.point].is_chosen)


def words(step: Clause | Restriction | Choice, facts: Mapping[str, object]) -> Iterator[str]:
    """Yield the sentences for a step, whether a procedure or a revoke has led to it."""
    match step:
        case Clause():
            yield from _provided(step, facts, None)
        case Restriction():
            yield restriction(step)
        case Choice():
            suit = step.suits[0] if len(step.suits) == 1 else tr("the penalty card's suit")
            named = {"by": step.by, "suit": suit, **facts}
            cases = ((step.clause, facts.get(each)) for each in (Point.CIRCUMSTANCE, Point.HASTE))
            options = next(filter(None, map(CHOICES_IF.get, cases)), CHOICES[step.clause])
            yield from (tr(each, **named) for each in options)
            if step.if_refused:
                yield from _provided(step.if_refused, facts, None)
            yield tr("Choose without consulting partner (Law 10C2).")


def outcome(irregularity: Irregularity) -> Iterator[str]:
    """Yield each choice that was made and all that followed, as a write-up tells it afterwards."""
    reached, facts = irregularity.rectification, _facts(irregularity)
    for step in reached.steps:
        match step:
            case Clause():
                yield sentence(next(_provided(step, facts, _variant(step, irregularity))))
            case Restriction():
                yield restriction(step)
            case Issue(point=point) if step.is_optional or ANSWERS[point] in (
                Citation,
                Text,
                Tricks,
            ):
                if (found := reached.found.get(point)) and not POINTS[point].is_private:
                    yield _finding(point, found)
            case Choice() if step == reached.choice:
                text = N_("No choice by {by} is recorded ({clause}).")
                yield tr(text, by=step.by, clause=step.clause)
            case Choice():
                made = (each for each in irregularity.selections if each.option in step.options)
                yield from (_chosen(each.by or step.by, each) for each in made)
    # Once the cards are entered, the choice of lead is no longer a step of the procedure.
    offered = {option for step in reached.every(Choice) for option in step.options}
    for each in irregularity.selections:
        if irregularity.twin and each.option not in offered and each.line.startswith("lead "):
            yield _chosen(Role.DECLARER, each)


def _chosen(by: object, selection: Selection) -> str:
    """Return a choice as a sentence. Each option's label begins with its verb."""
    label = option(selection)
    return sentence(f"{term(by)} {label[0].lower()}{label[1:]}.")


def _variant(clause: Clause, irregularity: Irregularity) -> str | None:
    answers = (each for each in irregularity.rectification.found.values() if each)
    return next((VARIANTS[clause, e] for e in answers if (clause, e) in VARIANTS), None)


def _facts(irregularity: Irregularity) -> dict[str, object]:
    facts: dict[str, object] = {
        point.replace("-", "_"): found for point, found in irregularity.rectification.found.items()
    }
    if seat := irregularity.seat:
        facts |= {"partner": seat.partner, "lho": seat.lho, "rho": seat.rho}
    if isinstance(leader := facts.get(Point.LEADER), Seat):
        facts["owner"] = leader.partner
    return facts
