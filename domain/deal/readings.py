"""List every way of filling in the facts that the record leaves unknown.

Law 64 is written for complete facts. A *reading* is one complete set that fits the cards, the
reports and the result. What all readings agree on is known; nothing else is.
"""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import product

from renonce.domain.cards import SUITS, TRICKS, Suit
from renonce.domain.deal import tricks
from renonce.domain.deal.revokes import Revoke
from renonce.domain.deal.state import Deal
from renonce.domain.events import WonBy
from renonce.domain.laws.law61 import Fault
from renonce.domain.laws.law64 import RevokeFacts
from renonce.domain.seats import SEATS, Seat

Reading = tuple[RevokeFacts, ...]

# Several revokes with next to nothing known have millions of readings, and no answer either.
MOST_STEPS = 20_000


class TooLittleKnown(Exception):
    """Raised when there are too many readings to try."""


def readings(deal: Deal, revokes: Sequence[Revoke]) -> Iterator[Reading]:
    """Yield each possible reading. A reading has the facts of each revoke, in the order given."""
    search = _Search(deal, revokes, trust_unfinished_trick=True)
    found = False
    for reading in search:
        found = True
        yield reading
    if not found and deal.cards.current:
        # A claim in mid-trick may give away a trick that no legal card could lose.
        yield from _Search(deal, revokes, trust_unfinished_trick=False)


def _follows(repeat: RevokeFacts, first: RevokeFacts) -> bool:
    in_one_suit = len({repeat.suit, first.suit} - {None}) < 2
    return first.offender is repeat.offender and first.trick < repeat.trick and in_one_suit


class _Search:
    """A depth-first search for the readings, which takes one revoke at a time."""

    def __init__(
        self, deal: Deal, revokes: Sequence[Revoke], *, trust_unfinished_trick: bool
    ) -> None:
        self.deal, self.revokes, self.steps = deal, revokes, 0
        # Correcting an open revoke may change its trick, and the result with it.
        open_at = [each.trick or TRICKS + 1 for each in revokes if each.is_open]
        self.upto = min(open_at, default=TRICKS + 1) - 1
        if deal.cards.current and not trust_unfinished_trick:
            self.upto = min(self.upto, deal.cards.current.number - 1)
        self.result = None if open_at else tricks.table_result(deal)
        self.won = cache(partial(tricks.won_between, deal, upto=self.upto))
        self.repeats = {
            place: firsts
            for place, each in enumerate(revokes)
            if each.is_told_as_repeat
            and (firsts := [at for at, first in enumerate(revokes) if each.may_repeat(first)])
        }

    def __iter__(self) -> Iterator[Reading]:
        for declarer in self._declarers():
            candidates = list[list[RevokeFacts]]()
            for revoke in self.revokes:
                candidates.append(list(self._candidates(revoke, declarer)))
                if sum(map(len, candidates)) > MOST_STEPS:
                    raise TooLittleKnown
            yield from filter(self._has_each_first_revoke, self._combine((), candidates))

    def _has_each_first_revoke(self, reading: Reading) -> bool:
        """Return whether each reported repeat comes after a revoke that it may repeat."""
        return all(
            any(_follows(reading[repeat], reading[first]) for first in firsts)
            for repeat, firsts in self.repeats.items()
        )

    def _declarers(self) -> Sequence[Seat]:
        if self.deal.setting.declarer:
            return (self.deal.setting.declarer,)
        # With no seat named anywhere, one declarer is as good as another.
        reports = [each.suspect.report for each in self.revokes if each.suspect.report]
        seated = any(each.seat or isinstance(each.won_by, Seat) for each in reports)
        return SEATS if seated else SEATS[:1]

    def _combine(self, so_far: Reading, rest: Sequence[Sequence[RevokeFacts]]) -> Iterator[Reading]:
        if not rest:
            yield so_far
            return
        for facts in rest[0]:
            self.steps += 1
            if self.steps > MOST_STEPS:
                raise TooLittleKnown
            if all(self._fit_together(facts, other) for other in so_far):
                yield from self._combine((*so_far, facts), rest[1:])

    def _candidates(self, revoke: Revoke, declarer: Seat) -> Iterator[RevokeFacts]:
        states = (False, True) if revoke.is_open else (True,)
        for seat in (revoke.seat,) if revoke.seat else SEATS:
            if revoke.role not in (None, role := seat.role(declarer)):
                continue
            for trick in self._tricks(revoke, seat):
                counts = self._counts(revoke, seat, trick, declarer)
                for (won_by, later), suit, state in product(counts, self._suits(revoke), states):
                    fault, given = revoke.breach.fault, revoke.exemptions
                    yield RevokeFacts(seat, role, trick, suit, won_by, later, fault, state, given)

    def _tricks(self, revoke: Revoke, seat: Seat) -> Sequence[int]:
        if revoke.trick:
            return (revoke.trick,)
        doubtful = {suspect.play for suspect in self.deal.evidence.suspects}
        plays = {number: self.deal.play_of(seat, number) for number in range(1, TRICKS)}
        return [n for n, play in plays.items() if not play or not play.card or play in doubtful]

    def _suits(self, revoke: Revoke) -> Sequence[Suit | None]:
        """Return the suits to try. The suit matters only if the revoke could be a repeat."""
        others = [each for each in self.revokes if each is not revoke]
        may_repeat = any(revoke.seat is None or each.seat in (None, revoke.seat) for each in others)
        unknown = revoke.suit is None and revoke.breach.fault is Fault.FOLLOW_SUIT
        return SUITS if unknown and may_repeat else (revoke.suit,)

    def _counts(
        self, revoke: Revoke, seat: Seat, trick: int, declarer: Seat
    ) -> Iterator[tuple[WonBy, int]]:
        """Yield who may have won the revoke trick, with how many tricks the side won after it."""
        report, side = revoke.suspect.report, seat.side
        total = self.result
        if total is not None and side is not declarer.side:
            total = TRICKS - total
        for won_by in self._winners(revoke, seat, trick):
            for later in self.won(side, trick + 1, TRICKS):
                if report and report.later not in (None, later):
                    continue
                from_here = later + (won_by is not WonBy.OPPONENTS)
                if total is None or total - from_here in self.won(side, 1, trick - 1):
                    yield won_by, later

    def _winners(self, revoke: Revoke, seat: Seat, number: int) -> list[WonBy]:
        trick = self.deal.trick(number) if number <= self.upto else None
        winners = tricks.possible_winners(self.deal, trick)
        if revoke.suspect.no_card:
            winners -= {seat}
        told = revoke.suspect.report.won_by if revoke.suspect.report else None
        if revoke.suspect.correction and trick:
            told = None  # The replacement card decides the trick.
        if isinstance(told, Seat):
            winners &= {told}
        possible = {WonBy.seen_from(seat, winner) for winner in winners}
        return [e for e in WonBy if e in possible and (e is told or not isinstance(told, WonBy))]

    def _fit_together(self, one: RevokeFacts, other: RevokeFacts) -> bool:
        first, second = (one, other) if one.trick <= other.trick else (other, one)
        side = first.offender.side
        same_trick, suits = first.trick == second.trick, {first.suit, second.suit} - {None}
        if same_trick and len(suits) > 1 and first.fault is second.fault is Fault.FOLLOW_SUIT:
            return False
        if second.offender.side is not side:
            return not same_trick or first.side_won_it != second.side_won_it
        if first.trick < second.trick:
            between = first.later - second.later - second.side_won_it
            return between in self.won(side, first.trick + 1, second.trick - 1)
        winners = {first.won_by, second.won_by}
        one_winner = winners in ({WonBy.OPPONENTS}, {WonBy.OFFENDER, WonBy.PARTNER})
        return first.offender is not second.offender and first.later == second.later and one_winner
