"""Playing cards, and taking them back."""

from renonce.domain import events as e
from renonce.domain.cards import OF_SUIT, TRICKS, Card
from renonce.domain.commands import PlayCard, PlayTrick
from renonce.domain.deal import attention, holdings, restrictions, tricks
from renonce.domain.deal.evidence import SuspectedRevoke
from renonce.domain.deal.played import PlayedCard, Trick
from renonce.domain.deal.state import ClaimFate, Deal
from renonce.domain.events import (
    CardNamed,
    CardPlayed,
    Event,
    RecordRepaired,
    Repair,
    RevokeMarked,
    card_played,
)
from renonce.domain.laws import law50, law58, law63
from renonce.domain.laws.law61 import Duty
from renonce.domain.refusal import Refusal, Why
from renonce.domain.seats import Seat


def in_turn(deal: Deal, command: PlayCard) -> CardPlayed:
    """Return the event for a card played by whoever is in turn.

    A card from another hand is refused, since it is more likely a typing mistake than a play out of
    turn.
    """
    require_play(deal)
    card, turn = command.card, deal.turn
    holder = holdings.holder(deal, card) if card else None
    if turn is None:
        last = deal.cards.tricks[-1] if deal.cards.tricks else None
        if holder is None or holder not in tricks.possible_winners(deal, last):
            raise Refusal(Why.LEADER_UNKNOWN, trick=deal.next_trick, card=card or "?")
        turn = holder
    if holder not in (None, turn):
        why = Why.OUT_OF_TURN if deal.cards.current else Why.LEAD_OUT_OF_TURN
        raise Refusal(why, card=card, holder=holder, seat=turn, trick=deal.next_trick)
    return card_played(turn, card)


def in_rotation(deal: Deal, command: PlayTrick) -> list[Event]:
    """Return the events for a trick's cards, in the order of play.

    If the leader is unknown then so is the suit led, and the rest of the play is ignored.
    """
    if deal.setting.repairs and Repair.PLAY_CUT_AT_GAP in deal.setting.repairs:
        return []
    if (leader := command.leader or deal.turn) is None:
        return [RecordRepaired(repair=Repair.PLAY_CUT_AT_GAP)]
    cards, events = command.led_by(leader), list[Event]()
    while command.last and cards and cards[-1] is None:
        cards.pop()
    for seat, card in zip(leader.clockwise, cards, strict=False):
        events.append(card_played(seat, card))
        if seat in command.marked:
            events.append(RevokeMarked())
    return events


def require_play(deal: Deal) -> None:
    if deal.setting.contract is None or deal.setting.declarer is None:
        raise Refusal(Why.CONTRACT_NEEDED)
    if deal.cards.current is None and deal.setting.first_trick + len(deal.cards.tricks) > TRICKS:
        raise Refusal(Why.PLAY_IS_OVER)
    stopped = deal.ending.ended or deal.ending.claim
    if stopped and deal.play_is_over and not _may_reconstruct(deal):
        raise Refusal(Why.PLAY_IS_OVER if deal.ending.ended else Why.CLAIM_STANDS)


def _may_reconstruct(deal: Deal) -> bool:
    """Return whether cards may be typed in after the result, as when a report came first."""
    return deal.cards.reconstructing or deal.cards_are_behind or not deal.cards.has_begun


def check_card(deal: Deal, event: CardPlayed) -> None:
    seat, card, trick = event.seat, event.card, deal.cards.current
    if not trick or deal.ending.ended or deal.ending.claim:
        require_play(deal)
    if trick and seat in trick.plays:
        raise Refusal(Why.TWICE_TO_A_TRICK, seat=seat, trick=trick.number, turn=deal.turn)
    if card and (deal.cards.has_vague_cards or card not in deal.cards.hands[seat]):
        holdings.require_held(deal, seat, card)


def play_card(deal: Deal, event: CardPlayed) -> None:
    seat, card, moment = event.seat, event.card, deal.moment
    if deal.ending.ended or deal.ending.claim or deal.ending.former_claim:
        if deal.play_is_over:
            deal.cards.reconstruct()
            moment = 0  # Cards typed in afterwards were played before everything else recorded.
        else:
            deal.cards.resume_play()
            deal.ending.drop_claim(ClaimFate.PLAYED_ON)
    if deal.corrections.reopenings:
        deal.corrections.close()
    trick = deal.cards.current or _lead(deal, seat, card)
    is_bound = deal.penalties.cards or deal.penalties.lead_option or deal.irregularities.bindings
    duty = duty_now(deal, seat) if is_bound else None
    lay_card(deal, trick, PlayedCard(seat, card, trick.number, moment, duty))
    if deal.evidence.has_reports:
        skip_omitted(deal)


def _lead(deal: Deal, seat: Seat, card: Card | None) -> Trick:
    if deal.cards.tricks:
        last = deal.cards.tricks[-1]
        if last.winner is None and seat in tricks.possible_winners(deal, last):
            last.give_to(seat)
        deal.penalties.after_trick(last.number, last.winner)
    if deal.penalties.cards or deal.penalties.leads_without_choice:
        deal.penalties.note_lead(seat, deal.next_trick)
    trick = Trick(deal.next_trick, seat, card.suit if card else None, {})
    deal.cards.begin(trick)
    return trick


def duty_now(deal: Deal, seat: Seat) -> Duty:
    led = deal.cards.current.led if deal.cards.current and deal.cards.current.plays else None
    due = deal.penalties.due(deal.next_trick)
    major = tuple(each.card for each in law50.majors(due, seat) if each.card)
    minor = law50.minor(due, seat)
    duty, option = Duty(led, major=major, minor=minor), deal.penalties.lead_option
    leads = not (deal.cards.current and deal.cards.current.plays)
    if option and option.leader is seat and leads:
        duty = Duty(None, option.demanded, option.forbidden, major, minor)
    for each in restrictions.on_the_next_card(deal):
        if each.seat is seat and each.kind.is_on_a_lead == leads:
            duty = duty.under(each)
    return duty


def duty_of(deal: Deal, play: PlayedCard) -> Duty:
    trick = deal.trick(play.trick)
    return play.duty or Duty(trick.led if trick and trick.leader is not play.seat else None)


def lay_card(deal: Deal, trick: Trick, play: PlayedCard) -> None:
    """Lay a card on a trick, and note it if it may be a revoke."""
    seat, card = play.seat, play.card
    deal.cards.lay(trick, play)
    if card:
        deal.cards.spend(seat, card, deal.setting.dealt)
        if deal.penalties.cards:
            play.discharge(deal.penalties.play(seat, card, play.trick))
        if play.duty or (card.suit is not trick.led and not _is_void(deal, seat, trick)):
            _suspect(deal, play)
    if len(trick.plays) == 4:
        tricks.settle(deal, trick)
        deal.cards.quit(trick)


def _is_void(deal: Deal, seat: Seat, trick: Trick) -> bool:
    """Return whether he is plainly void in the suit led. `revokes` decides the unclear cases."""
    if seat not in deal.setting.dealt or trick is not deal.cards.current:
        return False
    return trick.led is None or deal.cards.hands[seat].isdisjoint(OF_SUIT[trick.led])


def _suspect(deal: Deal, play: PlayedCard) -> None:
    suspect = SuspectedRevoke(play.moment, play.seat, play.trick, play, duty_of(deal, play))
    deal.evidence.add(suspect)
    if deal.cards.reconstructing:
        attention.inherit(deal, suspect)


def skip_omitted(deal: Deal) -> None:
    """Pass over a player who is known to have played no card to this trick (67B1)."""
    for suspect in deal.evidence.suspects:
        trick = deal.cards.current
        owing = suspect.no_card and not (suspect.supplied and suspect.raised_in_time)
        if owing and trick and suspect.trick == trick.number and suspect.seat is deal.turn:
            assert suspect.seat is not None
            lay_card(
                deal, trick, PlayedCard(suspect.seat, None, trick.number, deal.moment, omitted=True)
            )
            if not deal.cards.reconstructing and _was_only_recorded(suspect):
                suspect.mark_written_ahead()
            skip_omitted(deal)


def _was_only_recorded(suspect: SuspectedRevoke) -> bool:
    return len(suspect.told_at) == 1 and not (suspect.notice and suspect.notice.has_a_speaker)


def return_card(deal: Deal, play: PlayedCard) -> None:
    """Return a card to where it came from. Unless corrected, it is no longer a revoke."""
    if play.card:
        holdings.show(deal, play.seat, play.card)
    if play.penalty:
        deal.penalties.put_back(play.penalty)
    deal.evidence.forget(play)
    deal.irregularities.forget(play)


def take_back(deal: Deal, played: PlayedCard) -> list[PlayedCard]:
    """Take back a card. If it is a lead, or its trick has been left, the later ones go too."""
    trick = deal.cards.tricks[-1]
    if trick.number != played.trick or trick.leader is played.seat:
        return take_back_from(deal, played)
    deal.cards.take_back_last(played)
    return_card(deal, played)
    return [played]


def take_back_from(deal: Deal, first: PlayedCard) -> list[PlayedCard]:
    """Take back a card and every card after it."""
    standing = deal.played_cards()
    taken = standing[standing.index(first) :]
    for play in reversed(taken):
        deal.cards.take_back_last(play)
        return_card(deal, play)
    return taken


def check_named(deal: Deal, event: CardNamed) -> None:
    if deal.ending.ended or deal.all_played:
        raise Refusal(Why.PLAY_IS_OVER)
    holdings.require_held(deal, event.seat, event.card)


def name_card(deal: Deal, event: CardNamed) -> None:
    holdings.show(deal, event.seat, event.card)
    deal.evidence.note_act(law63.by_naming_a_card(deal.moment, event.seat))


# Two acts at the same moment


def check_coincidence(deal: Deal, _: e.ActsCoincided) -> None:
    acts = [each for each in deal.history[-2:] if each.can_coincide]
    if len(acts) < 2:
        raise Refusal(Why.NOT_TWO_ACTS)
    cards = [(each.seat, each.card) for each in acts if isinstance(each, e.CardPlayed)]
    if len(cards) == 2 and cards[0][0] is cards[1][0]:
        raise Refusal(Why.TWO_CARDS_AT_ONCE, seat=cards[0][0])
    last = deal.played_cards()[-2:]
    if len(cards) == 2 and cards == [(each.seat, each.card) for each in last]:
        first, second = last
        if first.trick == second.trick and law58.came_first(second.seat, _turn_at(deal, first)):
            raise Refusal(Why.LEGAL_CARD_FIRST, seat=second.seat)


def _turn_at(deal: Deal, play: PlayedCard) -> Seat | None:
    trick = deal.cards.tricks[-1]
    if trick.leader is not play.seat:
        earlier = list(trick.plays)[: list(trick.plays).index(play.seat)]
        return next(seat for seat in trick.leader.clockwise if seat not in earlier)
    if previous := deal.trick(trick.number - 1):
        return previous.winner
    return deal.require_declarer().lho if trick.number == 1 else None


def note_coincidence(deal: Deal, _: e.ActsCoincided) -> None:
    """Record that the last two acts were simultaneous.

    Attention drawn by either act takes the other's moment, so that it is neither before nor after
    it.
    """
    first, second = deal.moment - 2, deal.moment - 1
    deal.attention.coincide((first, second))
    other = {first: second, second: first}
    for suspect in deal.evidence.suspects:
        if suspect.notice and suspect.notice.moment in other:
            suspect.redate_notice(other[suspect.notice.moment])
    deal.attention.redate_allegations(other)
