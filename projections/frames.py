"""The frames of a replay: the table after each event, or along a line that was never played."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from renonce.domain.cards import Card
from renonce.domain.deal import duties, effects, fixes
from renonce.domain.deal.assessment import Assessment
from renonce.domain.deal.irregularity import Irregularity
from renonce.domain.deal.state import Deal
from renonce.domain.events import CardPlayed, Event, card_played
from renonce.domain.rulings import SetAside
from renonce.domain.seats import SEATS, Seat, Side
from renonce.projections.equity import Move, Position, actual_cards, starting_hands
from renonce.projections.trail import replays


@dataclass(frozen=True, slots=True)
class Frame:
    event: Event | None
    trick: int
    on_table: Sequence[tuple[Seat, Card | None]]
    gone: frozenset[Card]
    won: dict[Side, int]
    turn: Seat | None
    penalty_cards: Sequence[Card] = ()
    revoking: frozenset[Seat] = frozenset()
    """The seats whose card on the table is a revoke."""
    withheld: frozenset[Card] = frozenset()
    version: int | None = None
    irregularities: Sequence[Irregularity] = ()
    """Those that this frame's event begins."""


def hands_shown(deal: Deal) -> dict[Seat, frozenset[Card]]:
    """Return the hands as dealt or, where those are unknown, the cards seen in each hand."""
    if any(map(deal.setting.unrecorded_cards, SEATS)):
        return dict(starting_hands(deal))
    played = {seat: {play.card for play in deal.played_cards(seat)} for seat in SEATS}
    seen = {
        seat: {card for card in played[seat] | deal.cards.hands[seat] if card and card.rank}
        for seat in SEATS
    }
    return {seat: frozenset(deal.setting.dealt.get(seat, seen[seat])) for seat in SEATS}


def states(deal: Deal) -> Iterator[tuple[int, Event | None, Deal]]:
    """Yield the version, event and deal just before the first card, and after each later event.

    The deal may change at the next step, so the caller must not keep it.
    """
    counting = [
        pair for pair in fixes.fixed_record(deal.history) if not isinstance(pair[1], SetAside)
    ]
    if deal.proceedings.adopted and deal.proceedings.adopted_by_law:
        counting.append((len(deal.history), deal.proceedings.adopted))
    events = effects.as_found(counting)
    first = next(
        (at for at, (_, each) in enumerate(events) if type(each) is CardPlayed), len(events)
    )
    deals = replays([each for _, each in events])
    for count, ((version, event), after) in enumerate(zip(events, deals, strict=True), 1):
        if count >= first:
            yield version, event if count > first else None, after


def frames(assessment: Assessment) -> list[Frame]:
    revokes = [each.revoke for each in assessment.verdicts]
    known = {(p.seat, p.trick, p.card): card for p, card in actual_cards(assessment.deal).items()}
    found = []
    for version, event, deal in states(assessment.deal):
        trick = deal.cards.tricks[-1] if deal.cards.tricks else None
        on_table = [(play.seat, play.card) for play in trick.plays.values()] if trick else []
        number = trick.number if trick else deal.setting.first_trick
        shown = [
            each for each in revokes if each.trick == number and (each.seat, each.card) in on_table
        ]
        gone = (known.get((p.seat, p.trick, p.card), p.card) for p in deal.played_cards())
        frame = Frame(
            event,
            number,
            on_table,
            frozenset(card for card in gone if card),
            _won(deal),
            deal.turn if _is_in_play(deal) and not duties.choice(deal) else None,
            [each.card for each in deal.penalties.cards if each.card],
            frozenset(each.seat for each in shown if each.seat),
            frozenset(card for each in shown for card in each.breach.withheld),
            version,
            [each for each in deal.irregularities.each if event and each.moment == deal.moment - 1],
        )
        found.append(frame)
    return found


def _is_in_play(deal: Deal) -> bool:
    """Return whether a card is due. A result entered before the cards does not end them."""
    is_entered_late = deal.cards.reconstructing or not deal.cards.has_begun
    return not deal.all_played and (is_entered_late or not deal.play_is_over)


def _won(deal: Deal) -> dict[Side, int]:
    winners = [trick.winner.side for trick in deal.cards.tricks if trick.winner]
    won = {side: winners.count(side) for side in Side}
    if deal.setting.declarer:
        for side in Side:
            won[side] += deal.setting.won_before_by(side) or 0
    return won


def frames_along(deal: Deal, start: Position, cards: Sequence[Card]) -> list[Frame]:
    """Return a frame for a position, and then one for each card played from it."""
    pack = frozenset[Card]().union(*deal.setting.dealt.values())

    def frame(event: Event | None, at: Position, trick: int, table: list[Move]) -> Frame:
        side = at.declarer.side
        won = {side: at.won, side.opponents: at.number - 1 - at.won}
        gone, turn = pack.difference(*at.hands.values()), None if at.is_over else at.turn
        return Frame(event, trick, [(move.seat, move.card) for move in table], gone, won, turn)

    table = [
        Move(start.number, *pair) for pair in zip(start.leader.clockwise, start.trick, strict=False)
    ]
    found, position = [frame(None, start, start.number, table)], start
    for card in cards:
        move = Move(position.number, position.turn, card)
        table, position = [*(table if position.trick else ()), move], position.after(card)
        found.append(frame(card_played(move.seat, card), position, move.trick, table))
    return found
