"""Setting out a deal: the board, the hands and the contract."""

from renonce.domain.cards import PACK, TRICKS, Hand
from renonce.domain.contract import contract_reached
from renonce.domain.deal import claims, tricks
from renonce.domain.deal.state import Deal
from renonce.domain.events import (
    AuctionRecorded,
    BoardMarked,
    CallAlerted,
    ContractReached,
    DealOpened,
    DetailsNoted,
    EndingReached,
    Event,
    HandsDealt,
    PassedOut,
    PlayTakenUp,
    RecordRepaired,
    Repair,
    TravellerNoted,
)
from renonce.domain.laws import law54
from renonce.domain.refusal import Refusal, Why
from renonce.domain.seats import SEATS, Seat


def open_deal(deal: Deal, event: DealOpened) -> None:
    if deal.setting.opening:
        raise Refusal(Why.ALREADY_OPENED)
    deal.setting.open(event)


def check_board(deal: Deal, event: BoardMarked) -> None:
    if event.number and deal.setting.board:
        raise Refusal(Why.BOARD_ALREADY_GIVEN, board=deal.setting.board)
    if deal.auction.calls and event.dealer not in (None, deal.setting.dealer):
        raise Refusal(Why.CALLS_ALREADY_GIVEN)


def mark_board(deal: Deal, event: BoardMarked) -> None:
    deal.setting.mark_board(event)


def note_details(deal: Deal, event: DetailsNoted) -> None:
    deal.setting.note_details(event)


def check_auction(deal: Deal, _: AuctionRecorded) -> None:
    if deal.auction.calls:
        raise Refusal(Why.CALLS_ALREADY_GIVEN)


def check_alert(deal: Deal, event: CallAlerted) -> None:
    if event.place > (calls := len(deal.auction.calls or deal.setting.auction)):
        raise Refusal(Why.NO_SUCH_CALL, place=event.place, calls=calls)


def note_alert(deal: Deal, event: CallAlerted) -> None:
    deal.setting.note_alert(event.place, event.explanation)


def note_traveller(deal: Deal, event: TravellerNoted) -> None:
    deal.setting.note_traveller(event.scores)


def note_repair(deal: Deal, event: RecordRepaired) -> None:
    deal.setting.note_repair(event.repair, event.line)


def _declaring(deal: Deal, declarer: Seat | None) -> Seat | None:
    """Return who declares, given a declarer who may since have spread his hand (54A)."""
    return deal.setting.declarer if declarer is _who_spread(deal) is not None else declarer


def _who_spread(deal: Deal) -> Seat | None:
    """Return the player who won the auction and then became dummy, if there is one."""
    has_spread = any(law54.has_spread(each.rectification) for each in deal.irregularities.each)
    return deal.require_declarer().partner if has_spread else None


def check_contract(deal: Deal, event: ContractReached | PassedOut) -> None:
    """Refuse a second contract, unless it only completes one that was given in part."""
    if isinstance(event, ContractReached) and not deal.setting.passed_out:
        declarer = _declaring(deal, event.declarer)
        pairs = (deal.setting.contract, event.contract), (deal.setting.declarer, declarer)
        if all(old is None or new in (None, old) for old, new in pairs):
            return
    if isinstance(event, PassedOut) and deal.setting.passed_out and deal.setting.is_from_the_calls:
        return
    if deal.setting.contract or deal.setting.declarer or deal.setting.passed_out:
        raise Refusal(Why.CONTRACT_ALREADY_GIVEN)


def reach_contract(deal: Deal, event: ContractReached) -> None:
    if deal.irregularities.each:
        event = event.model_copy(update={"declarer": _declaring(deal, event.declarer)})
    deal.setting.reach_contract(event)
    claims.count_result(deal)


def taken_from_the_auction(deal: Deal) -> list[Event]:
    """Return the contract that a whole auction reaches, for play that begins with none stated."""
    known = deal.setting
    if known.contract or known.passed_out or deal.auction.calls or not known.dealer:
        return []
    if not (reached := contract_reached(known.auction, known.dealer)):
        return []
    contract = ContractReached(contract=reached[0], declarer=reached[1])
    return [contract, RecordRepaired(repair=Repair.CONTRACT_FROM_AUCTION)]


def pass_out(deal: Deal, _: PassedOut) -> None:
    deal.setting.pass_out()


def hands_of(event: HandsDealt) -> dict[Seat, Hand]:
    """Return the hands by seat. Three full hands give the fourth."""
    given = zip(SEATS, (event.north, event.east, event.south, event.west), strict=True)
    hands = {seat: hand for seat, hand in given if hand is not None}
    if len(hands) == len(SEATS) - 1:
        rest = Hand(set(PACK).difference(*hands.values()))
        if len(rest) == TRICKS:
            return {seat: hands.get(seat, rest) for seat in SEATS}
    return hands


def check_hands(deal: Deal, event: HandsDealt) -> None:
    hands = hands_of(event)
    if any(hands.get(seat) != hand for seat, hand in deal.setting.dealt.items()):
        raise Refusal(Why.HANDS_ALREADY_GIVEN)
    sizes = [len(hand) for hand in hands.values()]
    if len(set(sizes)) != 1 or not 0 < sizes[0] <= TRICKS:
        raise Refusal(Why.HANDS_UNEQUAL, sizes=sizes)
    if len(frozenset().union(*hands.values())) < sum(sizes):
        twice = next(card for card in PACK if sum(card in hand for hand in hands.values()) > 1)
        raise Refusal(Why.DEALT_TWICE, card=twice)
    if deal.setting.taken_up_at:
        _require_enough_cards(sizes[0], deal.setting.taken_up_at)
    elif deal.cards.has_begun and sizes[0] != TRICKS + 1 - deal.setting.first_trick:
        raise Refusal(Why.ENDING_AFTER_PLAY)
    if deal.cards.has_begun or any(deal.cards.hands.values()):
        _check_cards_shown(deal, hands)


def _check_cards_shown(deal: Deal, hands: dict[Seat, Hand]) -> None:
    """Refuse a late hand record unless it holds every card that was seen."""
    for seat in SEATS:
        others = frozenset().union(*(hand for other, hand in hands.items() if other is not seat))
        left = set(hands.get(seat, set(PACK) - others))
        shown = [
            *deal.cards.hands[seat],
            *(play.card for play in deal.played_cards(seat) if play.card),
        ]
        for card in sorted(shown, key=lambda card: card.is_vague):
            if not (match := next((each for each in left if card.may_be(each)), None)):
                raise Refusal(Why.SHOWN_BUT_NOT_DEALT, seat=seat, card=card)
            left.remove(match)


def deal_hands(deal: Deal, event: HandsDealt) -> None:
    deal.setting.deal(hands_of(event))
    deal.cards.deal(deal.setting.dealt)
    for trick in deal.cards.tricks:
        if trick.is_complete and trick.winner is None:
            tricks.settle(deal, trick)


def _require_enough_cards(size: int, first_trick: int) -> None:
    if size < TRICKS + 1 - first_trick:
        raise Refusal(Why.HANDS_TOO_SHORT, size=size, trick=first_trick)


def check_taking_up(deal: Deal, event: PlayTakenUp) -> None:
    if deal.cards.has_begun or deal.setting.taken_up_at not in (None, event.trick):
        raise Refusal(Why.TAKEN_UP_TOO_LATE)
    for hand in deal.setting.dealt.values():
        _require_enough_cards(len(hand), event.trick)


def take_up_play(deal: Deal, event: PlayTakenUp) -> None:
    deal.setting.take_up(event.trick)


def check_ending(deal: Deal, event: EndingReached) -> None:
    if deal.setting.won_before is not None:
        raise Refusal(Why.NOT_AN_ENDING)
    if event.tricks >= deal.setting.first_trick:
        raise Refusal(
            Why.IMPOSSIBLE_TRICKS, tricks=event.tricks, low=0, high=deal.setting.first_trick - 1
        )


def reach_ending(deal: Deal, event: EndingReached) -> None:
    deal.setting.reach_ending(event.tricks)
