"""Revokes that are reported without the cards, and how they are matched to the cards."""

from renonce.domain.deal import attention, holdings, identity
from renonce.domain.deal.revokes import establishment, proof
from renonce.domain.deal.state import Deal, Lapse
from renonce.domain.events import (
    CardsMixed,
    DirectorCalled,
    FactsFound,
    Noticed,
    RevokeMarked,
    RevokeReported,
    RevokesCompared,
)
from renonce.domain.laws import law61, law63
from renonce.domain.laws.law63 import Act
from renonce.domain.refusal import Refusal, Why
from renonce.domain.seats import Seat

MOST_REPORTS = 100
"""A deal may have this many reports. A real incident has two or three."""


def require_room(deal: Deal) -> None:
    if deal.evidence.reports >= MOST_REPORTS:
        raise Refusal(Why.TOO_MANY_REPORTS, most=MOST_REPORTS)


def check_call(deal: Deal, _: DirectorCalled) -> None:
    if deal.setting.passed_out:
        raise Refusal(Why.CONTRACT_NEEDED)
    require_room(deal)


def call_director(deal: Deal, _: DirectorCalled) -> None:
    deal.attention.call_director(deal.moment)


def check_report(deal: Deal, event: RevokeReported) -> None:
    if deal.setting.passed_out:
        raise Refusal(Why.CONTRACT_NEEDED)
    require_room(deal)
    earlier = identity.told_before(deal, event)
    if event.same and not earlier:
        raise Refusal(Why.NOTHING_REPORTED)
    if earlier and earlier.report and (fact := identity.clash(earlier.report, event)):
        was, now = getattr(earlier.report, fact), getattr(event, fact)
        raise Refusal(Why.REPORTS_DIFFER, trick=earlier.trick, was=was, now=now)
    seat = identity.seat_of(deal, event)
    played = deal.play_of(seat, event.trick)
    seen = next((each for each in deal.evidence.lapses if played and each.play is played), earlier)
    if event.open and seen and not seen.correction and (act := establishment(deal, seen)):
        raise Refusal(Why.NO_LONGER_OPEN, clause=act.clause)
    if event.open and seat and (act := _closing_act(deal, seat)):
        raise Refusal(Why.NO_LONGER_OPEN, clause=act.clause)
    if event.open and event.noticed is Noticed.AFTER_ROUND:
        raise Refusal(Why.NO_LONGER_OPEN, clause=law63.by_word(deal.moment).clause)
    if seat and event.card and not played:
        holdings.require_held(deal, seat, event.card, since=event.trick or 1)


def _closing_act(deal: Deal, seat: Seat) -> Act | None:
    """Return the claim or the end of play that would have established a revoke reported now."""
    since = deal.ending.claim.moment if deal.ending.claim else deal.ending.hands_returned_at
    if since is None:
        return None
    return law63.establishment(deal.evidence.acts, seat.side, None, since)


def report_revoke(deal: Deal, event: RevokeReported) -> None:
    lapse = add_report(deal, event)
    if not event.open:
        lapse.declare_established(law63.by_word(deal.moment))
    if not event.unnoticed:
        attention.draw(deal, lapse, None)


def add_report(deal: Deal, report: RevokeReported) -> Lapse:
    """Add a report to the revoke that it is about, which may be a new one."""
    seat = identity.seat_of(deal, report)
    if lapse := identity.told_before(deal, report):
        lapse.add_report(report)
        lapse.attribute_to(seat)
    else:
        lapse = Lapse(deal.moment, seat, report.trick, report=report, admitted=True)
        lapse.clash_with(identity.clashing(deal, report))
        lapse.set_apart_from(e for e in deal.evidence.lapses if e.play and proof(deal, e))
        attention.inherit(deal, lapse)
        deal.evidence.add(lapse)
        deal.attention.hear_report()
    lapse.note_told(deal.moment)
    deal.evidence.count_report()
    return lapse


def check_comparison(deal: Deal, _: RevokesCompared) -> None:
    if not identity.doubts(deal):
        raise Refusal(Why.NOTHING_TO_COMPARE)


def compare_revokes(deal: Deal, event: RevokesCompared) -> None:
    """Apply the director's answer to the first doubt.

    If the two are one revoke, the cards overrule a report, and a newer report overrules an older
    one.
    """
    for told, other in identity.doubts(deal)[:1]:
        told.clash_with(None)
        if not event.same:
            told.set_apart_from([other])
            continue
        if other.play:
            told.move_to(other.trick)
        _merge(deal, told, other)


def reconcile(deal: Deal) -> None:
    """Merge each reported revoke with the card that it is about, once that card is recorded."""
    in_cards = [each for each in deal.evidence.lapses if each.play]
    for told in [each for each in deal.evidence.lapses if each.play is None and not each.no_card]:
        assert told.report is not None
        if told.seat is None:
            told.attribute_to(identity.seat_of(deal, told.report))
        for seen in in_cards:
            if _is_about(deal, told, seen):
                _merge(deal, told, seen)
                break


def _merge(deal: Deal, told: Lapse, into: Lapse) -> None:
    deal.evidence.merge(told, into)
    attention.admit(deal, into)


def _is_about(deal: Deal, told: Lapse, seen: Lapse) -> bool:
    report, played = told.report, seen.play
    if not report or not played or not played.card or seen.report or told.correction:
        return False
    if not identity.may_be_by(deal, seen, told.seat, report.role):
        return False
    breach = proof(deal, seen)
    if told.trick is None:
        distinct = report.another and seen in told.apart_from
        return breach is not None and report.suit in (None, breach.suit) and not distinct
    by_his_word = (told.seat or report.role) is not None and may_be_revoke(deal, seen)
    return told.trick == seen.trick and (breach is not None or by_his_word)


def may_be_revoke(deal: Deal, lapse: Lapse) -> bool:
    """Return whether the cards leave it possible that this was a revoke."""
    played = lapse.play
    if not played or not played.card or not law61.suit_owed(lapse.duty, played.card):
        return False
    possible = holdings.possibly_held(deal, played.seat)
    return any(not law61.suit_owed(lapse.duty, card) for card in possible)


def mark_revoke(deal: Deal, _: RevokeMarked) -> None:
    if not deal.cards.has_begun:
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
