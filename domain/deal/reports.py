"""Testimony: revokes told without the cards, and how they meet the same revokes in the cards."""

from renonce.domain.deal import attention, holdings, play
from renonce.domain.deal.revokes import establishment, proof, role_of
from renonce.domain.deal.state import Deal, Lapse
from renonce.domain.events import (
    CardsMixed,
    FactsFound,
    NoCardPlayed,
    RevokeMarked,
    RevokeReported,
    WonBy,
)
from renonce.domain.laws import law61, law63, law67
from renonce.domain.laws.law63 import Act
from renonce.domain.refusal import Refusal, Why
from renonce.domain.seats import Role, Seat

_FACTS = ("seat", "role", "trick", "suit", "card", "won_by", "later", "noticed")


def _seat(deal: Deal, report: RevokeReported) -> Seat | None:
    if report.seat or not deal.setting.declarer:
        return report.seat
    seats = {Role.DECLARER: deal.setting.declarer, Role.DUMMY: deal.setting.declarer.partner}
    return seats.get(report.role) if report.role else None


def _clash(old: RevokeReported, new: RevokeReported) -> str | None:
    """The first fact that the two reports give differently."""
    for name in _FACTS:
        told = [getattr(old, name), getattr(new, name)]
        if {type(each) for each in told} == {Seat, WonBy} and (seat := old.seat or new.seat):
            told = [WonBy.seen_from(seat, e) if isinstance(e, Seat) else e for e in told]
        if None not in told and told[0] != told[1]:
            return name
    return None


def _told_before(deal: Deal, report: RevokeReported) -> Lapse | None:
    """The revoke that a report adds facts to, rather than being another."""
    seat = _seat(deal, report)
    for lapse in reversed(deal.evidence.lapses):
        if lapse.report is None or (seat and lapse.seat and seat is not lapse.seat):
            continue
        if seat is lapse.seat is not None and lapse.trick == report.trick is not None:
            return lapse
        if report.another or report.repeat or lapse.correction or _clash(lapse.report, report):
            continue
        roles = {
            role_of(deal, lapse),
            deal.role(seat) if seat and deal.setting.declarer else report.role,
        }
        if len({lapse.trick, report.trick} - {None}) < 2 and len(roles - {None}) < 2:
            return lapse
    return None


def check_report(deal: Deal, event: RevokeReported) -> None:
    if deal.setting.passed_out:
        raise Refusal(Why.CONTRACT_NEEDED)
    earlier = _told_before(deal, event)
    if earlier and earlier.report and (fact := _clash(earlier.report, event)):
        was, now = getattr(earlier.report, fact), getattr(event, fact)
        raise Refusal(Why.REPORTS_DIFFER, trick=event.trick, was=was, now=now)
    seat = _seat(deal, event)
    played = deal.play_of(seat, event.trick)
    seen = next((each for each in deal.evidence.lapses if played and each.play is played), earlier)
    if event.open and seen and not seen.correction and (act := establishment(deal, seen)):
        raise Refusal(Why.NO_LONGER_OPEN, clause=act.clause)
    if event.open and seat and (act := _closing_act(deal, seat)):
        raise Refusal(Why.NO_LONGER_OPEN, clause=act.clause)
    if seat and event.card and not played:
        holdings.require_held(deal, seat, event.card, since=event.trick or 1)


def _closing_act(deal: Deal, seat: Seat) -> Act | None:
    """A claim that stands, or the end of the deal, came after any revoke reported now."""
    since = deal.ending.claim.moment if deal.ending.claim else deal.ending.hands_returned_at
    if since is None:
        return None
    return law63.establishment(deal.evidence.acts, seat.side, None, since)


def report_revoke(deal: Deal, event: RevokeReported) -> None:
    if (lapse := _told_before(deal, event)) and lapse.report:
        lapse.add_report(event)
        lapse.attribute_to(_seat(deal, event))
    else:
        lapse = _new_report(deal, event)
    if not event.open:
        lapse.declare_established(law63.by_word(deal.moment))
    if not event.unnoticed:
        attention.draw(deal, lapse, None)


def _new_report(deal: Deal, report: RevokeReported) -> Lapse:
    lapse = Lapse(deal.moment, _seat(deal, report), report.trick, report=report, admitted=True)
    attention.inherit(deal, lapse)
    deal.evidence.add(lapse)
    return lapse


def check_no_card(deal: Deal, event: NoCardPlayed) -> None:
    if (played := deal.play_of(event.seat, event.trick)) and played.card:
        raise Refusal(Why.PLAYED_A_CARD, seat=event.seat, trick=event.trick, card=played.card)


def omit_card(deal: Deal, event: NoCardPlayed) -> None:
    report = RevokeReported(seat=event.seat, trick=event.trick)
    lapse = _told_before(deal, report) or _new_report(deal, report)
    lapse.omit_card(event.trick)
    lapse.declare_established(law67.deemed_revoke(deal.moment))
    attention.draw(deal, lapse, None)
    play.skip_omitted(deal)


def reconcile(deal: Deal) -> None:
    """Make one revoke of a report and the card that it is about."""
    for told in [each for each in deal.evidence.lapses if each.play is None and not each.no_card]:
        assert told.report is not None
        told.attribute_to(_seat(deal, told.report))
        seen = next((each for each in deal.evidence.lapses if _is_about(deal, told, each)), None)
        if seen:
            deal.evidence.merge(told, seen)
            attention.admit(deal, seen)


def _is_about(deal: Deal, told: Lapse, seen: Lapse) -> bool:
    report, played = told.report, seen.play
    if not report or not played or not played.card or seen.report or told.correction:
        return False
    if played.seat is not told.seat and (told.seat or deal.role(played.seat) is not report.role):
        return False
    breach = proof(deal, seen)
    if told.trick is None:
        return breach is not None and report.suit in (None, breach.suit)
    return told.trick == seen.trick and (breach is not None or may_be_revoke(deal, seen))


def may_be_revoke(deal: Deal, lapse: Lapse) -> bool:
    """The cards do not prove it, but they do not rule it out."""
    played = lapse.play
    if not played or not played.card or not law61.suit_owed(lapse.duty, played.card):
        return False
    possible = holdings.possibly_held(deal, played.seat)
    return any(not law61.suit_owed(lapse.duty, card) for card in possible)


def mark_revoke(deal: Deal, _: RevokeMarked) -> None:
    if not deal.cards.plays:
        raise Refusal(Why.NO_REVOKE_ON_TRICK, trick=deal.next_trick)
    last = deal.cards.plays[-1]
    lapse = next((each for each in deal.evidence.lapses if each.play is last), None)
    if lapse and (proof(deal, lapse) or may_be_revoke(deal, lapse)):
        attention.admit(deal, lapse)
        lapse.declare_established(law63.by_word(deal.moment))
    else:
        deal.evidence.note_stray_mark(last)


def mix_cards(deal: Deal, event: CardsMixed) -> None:
    deal.evidence.note_mixed(event.side)


def _found(deal: Deal, event: FactsFound) -> list[Lapse]:
    meant = [each for each in deal.evidence.lapses if event.trick in (None, each.trick)]
    return [each for each in meant if not each.correction and proof(deal, each)]


def check_finding(deal: Deal, event: FactsFound) -> None:
    if event.trick and not _found(deal, event):
        raise Refusal(Why.NO_REVOKE_ON_TRICK, trick=event.trick)


def find_facts(deal: Deal, event: FactsFound) -> None:
    for lapse in _found(deal, event):
        lapse.find(event.finding)
