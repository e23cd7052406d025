"""Laws 52 and 59: a duty that an earlier ruling left, and another card played in its place."""

from collections.abc import Iterable

from renonce.domain.cards import Card
from renonce.domain.clauses import Clause
from renonce.domain.irregularities import (
    Act,
    Choice,
    Disposal,
    Fate,
    Kind,
    Option,
    Rectifying,
    Revoked,
    SecondLook,
    Turn,
)
from renonce.domain.laws import law26, law50
from renonce.domain.laws.law61 import Breach, Duty, Fault
from renonce.domain.points import Manner, Point
from renonce.domain.seats import SEATS, Role, Seat, Side

GIVES_THE_CHOICE = Clause.PENALTY_CARD_NOT_PLAYED
_SEQUELS = (
    Manner.PARTNER_LEADS,
    Manner.LED_EARLY,
    Manner.FIRST_LEAD,
    Manner.OWNER_PLAYS,
    Manner.NOT_PLAYED,
    Manner.DISOBEYED,
    Manner.UNABLE,
)


def later_call(act: Act) -> Rectifying:
    """The seat is that of the defender who is to play, or who has just played."""
    manner = act.finds(Point.MANNER, _SEQUELS)
    if manner is Manner.UNABLE:
        yield Clause.UNABLE_TO_COMPLY
        return
    is_on_lead = manner in (Manner.PARTNER_LEADS, Manner.LED_EARLY)
    known = act.knows(Point.DECLARER, SEATS)
    defenders = [seat for seat in SEATS if not known or seat.side is not known.side]
    concerned = {each.seat.partner if is_on_lead else each.seat for each in act.on_table}
    if manner is Manner.FIRST_LEAD:
        concerned = {each.leader for each in act.waiting_bans}
    if manner is not Manner.DISOBEYED:
        defenders = [seat for seat in defenders if seat in concerned] or defenders
    seat = act.finds(Point.SEAT, defenders)
    declarer = act.finds(Point.DECLARER, [each for each in SEATS if each.side is not seat.side])
    if manner is Manner.DISOBEYED:
        yield Revoked(seat, open=not act.confirms(Point.ESTABLISHED), restricted=True)
        return
    if manner is Manner.FIRST_LEAD:
        yield from law26.first_lead(act, seat, declarer)
        return
    down = yield from _cards_of(act, seat.partner if is_on_lead else seat)
    if manner is Manner.NOT_PLAYED:
        yield from _not_played(act)
    elif is_on_lead and down[0].fate is Fate.MAJOR:
        if manner is Manner.LED_EARLY:
            yield from (Kind.EXPOSED_CARD, Clause.DEFENDER_EXPOSES)
            yield Disposal(seat, act.learns(Point.OTHER_CARD, law50.all_but(None)), Fate.MAJOR)
            yield SecondLook(Clause.PENALTY_CARD_HELPED)
        yield from law50.before_the_lead(act, declarer, down)
        yield Turn(seat, is_a_lead=True)
    elif is_on_lead:
        yield from (Clause.MINOR_PENALTY_CARD, Turn(seat, is_a_lead=True))


def _cards_of(act: Act, owner: Seat) -> law50.Placing:
    """Return his penalty cards. One that no earlier call told of is an irregularity in itself."""
    down = [each for each in act.on_table if each.seat is owner]
    if len(down) > 1:
        down = yield from law50.still_down(act, owner)
    if not down:
        card = act.card
        is_minor = (not card or card.is_small) and act.confirms(Point.MINOR)
        down = [Disposal(owner, card, Fate.MINOR if is_minor else Fate.MAJOR)]
        yield from (Kind.EXPOSED_CARD, Clause.MAJOR_OR_MINOR, down[0])
        yield SecondLook(Clause.PENALTY_CARD_HELPED)
    return down


def _not_played(act: Act) -> Rectifying:
    """52B: it is a revoke (61A). While that is open, declarer has his `choice`."""
    if is_accepted := act.confirms(Point.DECLARER_PLAYED):
        yield Clause.ACCEPTED_BY_PLAYING
    stands = is_accepted or act.confirms(Point.ESTABLISHED)
    yield Revoked(act.seat, open=not stands, penalty_card=True)


def choice(declarer: Seat | Side) -> Choice:
    return Choice(GIVES_THE_CHOICE, declarer, (Option.ACCEPT, Option.REFUSE))


def is_accepted(fault: Fault, played_since: Iterable[Role]) -> bool:
    """52B1b: declarer accepts the card by playing on, from either hand."""
    return fault is Fault.PENALTY_CARD and any(role is not Role.DEFENDER for role in played_since)


def on_acceptance(*, accepted: bool) -> tuple[Clause, ...]:
    """52B1 is cited when declarer has accepted the card."""
    return (Clause.PENALTY_CARD_ACCEPTED,) if accepted else ()


def on_correction(fault: Fault) -> tuple[Clause, ...]:
    """52B2: to have that card corrected is to refuse it."""
    return (Clause.PENALTY_CARD_REFUSED,) if fault is Fault.PENALTY_CARD else ()


def substitute(breach: Breach, duty: Duty) -> Card | None:
    """Return the penalty card to play instead (52B2), or None if declarer has a choice (51A)."""
    owed = [card for card in breach.withheld if card in (*duty.major, duty.minor)]
    return owed[0] if len(owed) == 1 else None
