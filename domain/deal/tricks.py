"""Work out who won each trick, or could have, and how many tricks each side has."""

from collections.abc import Collection

from renonce.domain.cards import TRICKS, Card
from renonce.domain.deal.holdings import possibly_held, surely_held
from renonce.domain.deal.played import Trick
from renonce.domain.deal.state import Deal
from renonce.domain.laws import law10, law44
from renonce.domain.seats import SEATS, Seat, Side

ANYONE = frozenset(SEATS)


def settle(deal: Deal, trick: Trick) -> None:
    """Give a complete trick to its winner, if the cards say who that is."""
    if deal.cards.has_vague_cards or trick.led is None:
        trick.give_to(None)
        if len(winners := possible_winners(deal, trick)) == 1:
            trick.give_to(*winners)
        return
    best, winner, strengths = 0, None, law44.strengths(trick.led, deal.setting.trump)
    for play in trick.plays.values():
        if play.card is not None and strengths[play.card] > best:
            best, winner = strengths[play.card], play.seat
    trick.give_to(winner)


def possible_winners(deal: Deal, trick: Trick | None) -> frozenset[Seat]:
    if trick is None or (trick.led is None and not trick.winner):
        return ANYONE
    if trick.winner or trick.led is None:
        return frozenset(seat for seat in SEATS if seat is trick.winner)
    options = {seat: _options(deal, trick, seat) for seat in SEATS}
    return law44.possible_winners(options, trick.led, deal.setting.trump)


def _options(deal: Deal, trick: Trick, seat: Seat) -> Collection[Card]:
    """Return the cards that he may have played. An unrecorded card is assumed to be legal."""
    play = trick.plays.get(seat)
    if play and play.omitted:
        return ()
    if play and play.card and play.card.rank:
        return (play.card,)
    cards = possibly_held(deal, seat)
    if play and play.card:
        return [card for card in cards if play.card.may_be(card)]
    if any(card.suit is trick.led for card in surely_held(deal, seat, trick.number)):
        return [card for card in cards if card.suit is trick.led] or cards
    return cards


def won_between(deal: Deal, side: Side, first: int, last: int, *, upto: int = TRICKS) -> range:
    """Return how many of these tricks the side may have won, trusting cards up to trick `upto`."""
    before, first_trick = 0, deal.setting.first_trick
    if first == 1 and last + 1 >= first_trick > 1:
        won_before = deal.setting.won_before_by(side)
        if won_before is not None:
            before, first = won_before, first_trick
    known = range(first, min(last, upto) + 1)
    sides = [each.winner.side for each in deal.cards.tricks if each.winner and each.number in known]
    won, undecided = sides.count(side), len(range(first, last + 1)) - len(sides)
    return range(before + won, before + won + undecided + 1)


def possible_results(deal: Deal) -> range:
    """Return the totals for declarer that the cards so far allow."""
    if deal.setting.declarer is None:
        return range(TRICKS + 1)
    return won_between(deal, deal.setting.declarer.side, 1, TRICKS)


def totals_from(deal: Deal, trick: int) -> range:
    """Return the totals for declarer that were still possible when this trick began."""
    if deal.setting.declarer is None:
        return range(TRICKS + 1)
    before = won_between(deal, deal.setting.declarer.side, 1, trick - 1)
    return range(before[0], before[-1] + TRICKS + 2 - trick)


def as_played(deal: Deal, result: int) -> int:
    """Return a written result without any tricks that the players transferred themselves."""
    if deal.setting.declarer is None:
        return result
    return law10.before_settlement(result, deal.ending.settled, deal.setting.declarer.side)


def table_result(deal: Deal) -> int | None:
    """Return declarer's tricks at the table, from the result, an agreed claim or all the cards."""
    if deal.ending.result is not None:
        return as_played(deal, deal.ending.result)
    if deal.ending.claim and deal.ending.claim.agreed:
        return deal.ending.claim.tricks
    if deal.all_played and len(counted := possible_results(deal)) == 1:
        return counted[0]
    return None
