"""Law 57: a card that is played too soon, or led before the trick is complete."""

from renonce.domain.cards import SUITS
from renonce.domain.clauses import Clause
from renonce.domain.irregularities import (
    Act,
    Bond,
    Choice,
    Disposal,
    Fate,
    Option,
    Rectifying,
    Restriction,
    SecondLook,
)
from renonce.domain.laws import law47, law50
from renonce.domain.points import Circumstance, Haste, Legality, Point
from renonce.domain.seats import Seat

_DEMANDS = {
    Option.REQUIRE_HIGHEST: Bond.PLAY_HIGHEST,
    Option.REQUIRE_LOWEST: Bond.PLAY_LOWEST,
    Option.REQUIRE_SUIT: Bond.PLAY_SUIT,
    Option.REQUIRE_NOT_SUIT: Bond.PLAY_NOT_SUIT,
}
_EXCUSES = (Circumstance.BOTH_HANDS, Circumstance.DUMMY_PROMPTED)
"""57C speaks of playing before partner, and so excuses no lead to the next trick."""


def premature_play(act: Act) -> Rectifying:
    if act.holds(Circumstance.AT_ONCE):
        yield Clause.LEGAL_CARD_FIRST
    if act.seat.side is act.declarer.side:
        yield from _by_declarer(act)
        return
    haste = act.finds(Point.HASTE, tuple(Haste))
    excuses = _EXCUSES if haste is Haste.BEFORE_PARTNER else ()
    match act.circumstance((Circumstance.MISLED, *excuses, Circumstance.PLAYED_ON)):
        case Circumstance.MISLED:
            yield from law47.told_it_was_his_turn(act)
        case Circumstance.BOTH_HANDS:
            yield Clause.BOTH_HANDS_HAD_PLAYED
        case Circumstance.DUMMY_PROMPTED:
            yield Clause.DUMMY_HAD_PROMPTED
        case Circumstance.PLAYED_ON if haste is Haste.NEXT_TRICK:
            yield from (Clause.RIGHT_FORFEITED, Disposal(act.seat, act.known_card, Fate.IN_HAND))
        case Circumstance.PLAYED_ON:
            yield Clause.RIGHT_FORFEITED
        case _ if haste is Haste.AFTER_PARTNER:
            yield from _defenders_next_lead(act)
        case _ if haste is Haste.BEFORE_OPPONENT:
            yield from before_an_opponent(act)
        case _:
            yield from before_partner(act)


def _by_declarer(act: Act) -> Rectifying:
    """57C3, 54B2: his card stays. If it is illegal, it is a revoke like any other."""
    by_dummy = [] if act.seat is act.declarer else [Circumstance.BEFORE_DECLARER]
    on_a_lead = Circumstance.PLAYED_ON, Circumstance.NEXT_LEAD
    match act.circumstance([Circumstance.MISLED, *by_dummy, *on_a_lead]):
        case Circumstance.MISLED:
            yield from law47.told_it_was_his_turn(act)
        case Circumstance.PLAYED_ON:
            yield Clause.RIGHT_FORFEITED
        case Circumstance.NEXT_LEAD:
            yield from _declarers_next_lead(act)
        case Circumstance.BEFORE_DECLARER:
            yield from (Clause.DUMMY_PLAYED_SECOND, Clause.DECLARERS_CARD_STAYS)
        case _:
            yield Clause.DECLARERS_CARD_STAYS


# Law 57 leaves out these two leads to the next trick, so they are leads out of turn (45E).


def _defenders_next_lead(act: Act) -> Rectifying:
    if act.offers(Choice.to_accept(Clause.DECLARER_CHOOSES, act.declarer)).option is Option.ACCEPT:
        yield from (Clause.DEFENDERS_LEAD_ACCEPTED, Clause.LEAD_MAY_STAND)
    else:
        yield from (Clause.DEFENDERS_LEAD_GOES_BACK, *law50.played_in_error(act.seat, act.card))


def _declarers_next_lead(act: Act) -> Rectifying:
    if act.offers(choice_on_declarers_lead(act.seat)).option is Option.ACCEPT:
        yield Clause.LEAD_MAY_STAND
    else:
        yield Clause.DECLARERS_LEAD_GOES_BACK
        yield Disposal(act.seat, act.known_card, Fate.IN_HAND)
    yield SecondLook(Clause.DECLARER_MAY_HAVE_LEARNT)


def choice_on_declarers_lead(seat: Seat) -> Choice:
    """55A: either defender chooses, and the one who plays next has the last word."""
    options = Option.ACCEPT, Option.REFUSE
    return Choice(Clause.DEFENDERS_CHOOSE, seat.side.opponents, options, prevails=seat.lho)


def before_partner(act: Act) -> Rectifying:
    """57A: the card is a penalty card, and declarer makes one demand on partner for this trick."""
    seat, card = act.seat, act.card
    yield from (Clause.PLAYED_BEFORE_PARTNER, Disposal(seat, card, Fate.MAJOR))
    if not act.holds(Circumstance.TRICK_OVER):
        led = act.learns(Point.SUIT_LED, SUITS)
        others = tuple(suit for suit in SUITS if suit is not led)
        choice = Choice(Clause.PLAYED_BEFORE_PARTNER, act.declarer, tuple(_DEMANDS), others)
        option, suits, _ = act.offers(choice)
        yield Restriction(seat.partner, _DEMANDS[option], *suits)
    yield SecondLook(Clause.PENALTY_CARD_HELPED)


def before_an_opponent(act: Act) -> Rectifying:
    """57D: a legal card must be played in its turn, and any other is a penalty card."""
    legality = act.finds(Point.LEGALITY, tuple(Legality), presumed=Legality.LEGAL)
    yield Clause.PLAYED_BEFORE_AN_OPPONENT
    if legality is Legality.ILLEGAL:
        yield from law50.played_in_error(act.seat, act.card)
