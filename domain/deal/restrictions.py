"""Which of the restrictions on a player still bind, and which wait for their time."""

from collections.abc import Iterator
from itertools import dropwhile

from renonce.domain.deal import auction
from renonce.domain.deal.irregularity import Binding, Irregularity
from renonce.domain.deal.state import Deal
from renonce.domain.irregularities import Bond, Faced, Kind, Restriction, Turn, WaitingBan
from renonce.domain.points import Point, Reply
from renonce.domain.seats import Seat


def in_force(deal: Deal) -> list[Restriction]:
    every = deal.irregularities.bindings
    bound = [each.restriction for each in every if _binds(deal, each)]
    barred = [each.seat for each in bound if each.kind is Bond.PASS_ALWAYS]
    kept = (x for x in bound if x.kind is not Bond.PASS_ONCE or x.seat not in barred)
    return list(dict.fromkeys([*kept, *by_declarers_choice(deal)]))


def by_declarers_choice(deal: Deal) -> Iterator[Restriction]:
    """Yield what binds the leader since his partner's penalty card was picked up (50D2a)."""
    if not (option := deal.penalties.lead_option):
        return
    has_led = deal.trick(option.trick) is not None
    if option.demanded and not has_led:
        yield Restriction(option.leader, Bond.LEAD_DEMANDED, option.demanded)
    if not has_led or deal.cards.tricks[-1].winner in (None, option.leader):
        for suit in sorted(option.forbidden):
            yield Restriction(option.leader, Bond.LEAD_FORBIDDEN, suit)


def on_the_next_card(deal: Deal) -> list[Restriction]:
    """Return those whose trick is known. Nobody can say that any other binds a recorded card."""
    every = deal.irregularities.bindings
    return [each.restriction for each in every if each.trick and _binds(deal, each)]


def _binds(deal: Deal, binding: Binding) -> bool:
    if _table_has_moved_on(deal, binding):
        return False
    if binding.restriction.kind.is_on_a_call:
        return auction.binds(deal, binding)
    if binding.trick is None:
        return deal.cards.last_moment < binding.cause.reached_at
    seat, kind = binding.restriction.seat, binding.restriction.kind
    if binding.trick < deal.setting.first_trick:
        return False
    if not kind.is_on_a_lead:
        return deal.next_trick == binding.trick and not deal.play_of(seat, binding.trick)
    since = (each for each in deal.cards.tricks if each.size and each.number >= binding.trick)
    his = list(dropwhile(lambda trick: trick.leader is not seat, since))
    has_kept_the_lead = all(e.leader is seat and e.winner in (None, seat) for e in his)
    return not his or (kind is Bond.LEAD_FORBIDDEN and has_kept_the_lead)


def _table_has_moved_on(deal: Deal, binding: Binding) -> bool:
    """Return whether a later report shows that another trick, or another's lead, has come."""
    every, bound = deal.irregularities.each, binding.restriction
    later = [e for e in every if e.is_reported and e.moment > binding.cause.reached_at]
    if any(_is_a_fresh_lead(each, bound) for each in later):
        return True
    leaders = {t.seat for each in later for t in each.rectification.every(Turn) if t.is_a_lead}
    return bool(leaders - {bound.seat} if bound.kind.is_on_a_lead else leaders)


def _is_a_fresh_lead(later: Irregularity, bound: Restriction) -> bool:
    """Return whether declarer is choosing for a lead that an earlier choice does not reach."""
    found = later.rectification.found
    if bound.kind is Bond.LEAD_FORBIDDEN:
        return found.get(Point.KEPT_THE_LEAD) == Reply.NO
    # After a lead out of turn, the lead that was demanded may be still to come.
    return Point.LEADER in found and later.kind is not Kind.LEAD_OUT_OF_TURN


# What the auction leaves for later


def faced(deal: Deal) -> list[Faced]:
    """Return the cards that lie face up until it is known who defends."""
    waiting = (each for each in deal.irregularities.each if not each.says(Point.DEFENDS))
    return [card for each in waiting for card in each.rectification.every(Faced)]


def waiting_bans(deal: Deal) -> dict[Irregularity, WaitingBan]:
    """Return the bans that declarer may yet use, each by the irregularity that left it."""
    return {cause: x for cause, x in unused_bans(deal).items() if not has_led(deal, x.leader)}


def unused_bans(deal: Deal) -> dict[Irregularity, WaitingBan]:
    every, declarer = deal.irregularities.each, deal.setting.declarer
    bans = {each: ban for each in every for ban in each.rectification.every(WaitingBan)}
    if not bans or deal.setting.passed_out:
        return {}
    gone = [each.seat for each in every if each.is_a_first_lead and not each.rectification.awaited]
    if declarer and not auction.is_under_way(deal):
        gone += declarer, declarer.partner
    return {cause: ban for cause, ban in bans.items() if ban.leader not in gone}


def has_led(deal: Deal, seat: Seat) -> bool:
    """Return whether the record has him leading in his turn."""
    leads = (x.plays.get(seat) for x in deal.cards.tricks if x.leader is seat)
    return any(x and all(x is not each.play for each in deal.irregularities.each) for x in leads)
