"""Revokes that are reported without the cards, and how they are matched to the cards."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from renonce.domain.deal import attention, holdings
from renonce.domain.deal.evidence import SuspectedRevoke
from renonce.domain.deal.revokes import establishment, proof, role_of
from renonce.domain.deal.state import Deal
from renonce.domain.events import (
    CardsMixed,
    DirectorCalled,
    FactsFound,
    Noticed,
    RevokeDenied,
    RevokeMarked,
    RevokeReported,
    RevokesCompared,
    WonBy,
)
from renonce.domain.laws import law61, law63
from renonce.domain.laws.law63 import EstablishingAct
from renonce.domain.refusal import Refusal, Why
from renonce.domain.seats import Role, Seat

FACTS = ("seat", "role", "trick", "suit", "card", "won_by", "later", "noticed")


# Which revoke a report is about


class Doubt(NamedTuple):
    """A report, and a revoke that may be the same one although the two do not agree."""

    told: SuspectedRevoke
    other: SuspectedRevoke


def seat_of(deal: Deal, report: RevokeReported) -> Seat | None:
    if report.seat or not deal.setting.declarer:
        return report.seat
    seats = {Role.DECLARER: deal.setting.declarer, Role.DUMMY: deal.setting.declarer.partner}
    return seats.get(report.role) if report.role else None


def _agree(one: object, other: object) -> bool:
    """Return whether two values are equal or either is unknown."""
    return one is None or other is None or one == other


def may_be_by(deal: Deal, suspect: SuspectedRevoke, seat: Seat | None, role: Role | None) -> bool:
    if seat and deal.setting.declarer:
        role = deal.role(seat)
    return _agree(suspect.seat, seat) and _agree(role_of(deal, suspect), role)


def clash(old: RevokeReported, new: RevokeReported) -> str | None:
    """Return the name of the first fact on which two reports differ, if any."""
    return next(_differences(old, new), None)


def _differences(old: RevokeReported, new: RevokeReported) -> Iterator[str]:
    seat = old.seat or new.seat
    for name in FACTS:
        told = [getattr(old, name), getattr(new, name)]
        if name == "won_by" and seat and {type(each) for each in told} == {Seat, WonBy}:
            told = [WonBy.seen_from(seat, e) if isinstance(e, Seat) else e for e in told]
        if not _agree(*told):
            yield name


def _candidates(
    deal: Deal, report: RevokeReported, besides: Container[int]
) -> list[SuspectedRevoke]:
    """Return the reported revokes that could have this player and trick, the likeliest first."""
    seat = seat_of(deal, report)
    fitting = [
        suspect
        for suspect in reversed(deal.evidence.suspects)
        if suspect.report
        and suspect.moment not in besides
        and _agree(suspect.trick, report.trick)
        and may_be_by(deal, suspect, seat, report.role)
    ]
    return sorted(fitting, key=lambda suspect: report.trick is None or suspect.trick is None)


def told_before(
    deal: Deal, report: RevokeReported, besides: Container[int] = ()
) -> SuspectedRevoke | None:
    """Return the earlier revoke that a report adds facts to, or None if it is a new one.

    `besides` holds the moments of revokes that it is known not to be about.
    """
    if report.another and report.trick is None:
        return None
    seat, candidates = seat_of(deal, report), _candidates(deal, report, besides)
    for suspect in candidates:
        assert suspect.report is not None
        same_trick = report.trick is not None and suspect.trick is not None
        if same_trick and seat and suspect.seat:
            return suspect
        if report.another or clash(suspect.report, report):
            continue
        if same_trick or not (suspect.correction or (report.repeat and not report.same)):
            return suspect
    return candidates[0] if report.same and candidates else None


def clashing(
    deal: Deal, report: RevokeReported, besides: Container[int] = ()
) -> SuspectedRevoke | None:
    """Return an earlier revoke that this report would be about if they did not contradict."""
    if report.another or report.repeat:
        return None
    for suspect in _candidates(deal, report, besides):
        if suspect.report and not suspect.correction and _agree(suspect.report.suit, report.suit):
            return suspect
    return None


def doubts(deal: Deal) -> list[Doubt]:
    """Return the doubts that the director must settle. Each report has at most one."""
    suspects, found = deal.evidence.suspects, []
    in_cards = [each for each in suspects if each.play and not each.report and not each.correction]
    for told in suspects:
        if not told.report or told.play or told.no_card or told.correction:
            continue
        if earlier := _clashing_still(deal, told) or _told_in_another_call(deal, told):
            found.append(Doubt(told, earlier))
        elif seen := next((each for each in in_cards if _may_be_misplaced(deal, told, each)), None):
            found.append(Doubt(told, seen))
    return found


def standing(deal: Deal) -> list[SuspectedRevoke]:
    """Return the revokes that are reported or proven, and not corrected."""
    uncorrected = (each for each in deal.evidence.suspects if not each.correction)
    return [each for each in uncorrected if each.report or (each.play and proof(deal, each))]


def _clashing_still(deal: Deal, told: SuspectedRevoke) -> SuspectedRevoke | None:
    earlier = told.clashes_with
    is_on_record = earlier in deal.evidence.suspects
    return earlier if earlier and is_on_record and _agree(earlier.trick, told.trick) else None


def _told_in_another_call(deal: Deal, told: SuspectedRevoke) -> SuspectedRevoke | None:
    if not (told.report and told.report.maybe_same):
        return None
    earlier = (each for each in standing(deal) if each.moment < told.moment)
    return next((each for each in earlier if each not in told.apart_from), None)


def _may_be_misplaced(deal: Deal, told: SuspectedRevoke, seen: SuspectedRevoke) -> bool:
    """Return whether the cards have since shown the same player revoking on another trick."""
    report = told.report
    if not report or report.another or report.repeat or seen in told.apart_from:
        return False
    if not may_be_by(deal, seen, told.seat, report.role):
        return False
    breach = proof(deal, seen)
    return breach is not None and _agree(report.suit, breach.suit)


# Recording reports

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
    earlier = told_before(deal, event)
    if event.same and not earlier:
        raise Refusal(Why.NOTHING_REPORTED)
    if earlier and earlier.report and (fact := clash(earlier.report, event)):
        was, now = getattr(earlier.report, fact), getattr(event, fact)
        raise Refusal(Why.REPORTS_DIFFER, trick=earlier.trick, was=was, now=now)
    seat = seat_of(deal, event)
    played = deal.play_of(seat, event.trick)
    seen = next(
        (each for each in deal.evidence.suspects if played and each.play is played), earlier
    )
    if event.open and seen and not seen.correction and (act := establishment(deal, seen)):
        raise Refusal(Why.NO_LONGER_OPEN, clause=act.clause)
    if event.open and seat and (act := _closing_act(deal, seat)):
        raise Refusal(Why.NO_LONGER_OPEN, clause=act.clause)
    if event.open and event.noticed is Noticed.AFTER_ROUND:
        raise Refusal(Why.NO_LONGER_OPEN, clause=law63.by_word(deal.moment).clause)
    if seat and event.card and not played:
        holdings.require_held(deal, seat, event.card, since=event.trick or 1)


def _closing_act(deal: Deal, seat: Seat) -> EstablishingAct | None:
    """Return the claim or the end of play that would have established a revoke reported now."""
    since = deal.ending.claim.moment if deal.ending.claim else deal.ending.hands_returned_at
    if since is None:
        return None
    return law63.establishment(deal.evidence.acts, seat.side, None, since)


def report_revoke(deal: Deal, event: RevokeReported) -> None:
    suspect = add_report(deal, event)
    if not event.open:
        suspect.declare_established(law63.by_word(deal.moment))
    if not event.unnoticed:
        attention.draw(deal, suspect, None)


def add_report(deal: Deal, report: RevokeReported) -> SuspectedRevoke:
    """Add a report to the revoke that it is about, which may be a new one."""
    seat = seat_of(deal, report)
    if suspect := told_before(deal, report):
        suspect.add_report(report)
        suspect.attribute_to(seat)
    else:
        suspect = SuspectedRevoke(deal.moment, seat, report.trick, report=report, admitted=True)
        suspect.clash_with(clashing(deal, report))
        if not report.maybe_same:
            suspect.set_apart_from(e for e in deal.evidence.suspects if e.play and proof(deal, e))
        attention.inherit(deal, suspect)
        deal.evidence.add(suspect)
        deal.attention.hear_report()
    suspect.note_told(deal.moment)
    deal.evidence.count_report()
    return suspect


def deny_revoke(deal: Deal, _: RevokeDenied) -> None:
    deal.evidence.deny()


def check_comparison(deal: Deal, _: RevokesCompared) -> None:
    if not doubts(deal):
        raise Refusal(Why.NOTHING_TO_COMPARE)


def compare_revokes(deal: Deal, event: RevokesCompared) -> None:
    """Apply the director's answer to the first doubt.

    If the two are one revoke, the cards overrule a report, and a newer report overrules an older
    one. Neither of two calls overrules the other.
    """
    for told, other in doubts(deal)[:1]:
        told.clash_with(None)
        if not event.same:
            told.set_apart_from([other])
            continue
        if told.report and told.report.maybe_same:
            _keep_what_is_undisputed(deal, told, other)
        if other.play:
            told.move_to(other.trick)
        _merge(deal, told, other)


def _keep_what_is_undisputed(deal: Deal, told: SuspectedRevoke, other: SuspectedRevoke) -> None:
    """Leave unknown whatever two calls tell differently, so that it is asked if it matters."""
    if other.play or not (told.report and other.report):
        told.put_in_doubt(FACTS)
        return
    role, disputed = role_of(deal, told), set(_differences(other.report, told.report))
    if not may_be_by(deal, other, told.seat, role):
        disputed |= {"seat", "card", "won_by", "later"}  # These were said of one offender.
        if role is role_of(deal, other):
            other.learn(suit=None, role=role)
        else:
            disputed.add("role")
    told.put_in_doubt(disputed)
    other.put_in_doubt(disputed)


def reconcile(deal: Deal) -> None:
    """Merge each reported revoke with the card that it is about, once that card is recorded."""
    in_cards = [each for each in deal.evidence.suspects if each.play]
    for told in [each for each in deal.evidence.suspects if each.play is None and not each.no_card]:
        assert told.report is not None
        if told.seat is None:
            told.attribute_to(seat_of(deal, told.report))
        for seen in in_cards:
            if _is_about(deal, told, seen):
                _merge(deal, told, seen)
                break


def _merge(deal: Deal, told: SuspectedRevoke, into: SuspectedRevoke) -> None:
    deal.evidence.merge(told, into)
    attention.admit(deal, into)


def _is_about(deal: Deal, told: SuspectedRevoke, seen: SuspectedRevoke) -> bool:
    report, played = told.report, seen.play
    if not report or not played or not played.card or seen.report or told.correction:
        return False
    if not may_be_by(deal, seen, told.seat, report.role):
        return False
    breach = proof(deal, seen)
    if told.trick is None:
        distinct = report.another and seen in told.apart_from
        return breach is not None and report.suit in (None, breach.suit) and not distinct
    by_his_word = (told.seat or report.role) is not None and may_be_revoke(deal, seen)
    return told.trick == seen.trick and (breach is not None or by_his_word)


def may_be_revoke(deal: Deal, suspect: SuspectedRevoke) -> bool:
    """Return whether the cards leave it possible that this was a revoke."""
    played = suspect.play
    if not played or not played.card or not law61.suit_owed(suspect.duty, played.card):
        return False
    possible = holdings.possibly_held(deal, played.seat)
    return any(not law61.suit_owed(suspect.duty, card) for card in possible)


def mark_revoke(deal: Deal, _: RevokeMarked) -> None:
    if not deal.cards.has_begun:
        raise Refusal(Why.NO_REVOKE_ON_TRICK, trick=deal.next_trick)
    last = deal.cards.plays[-1]
    suspect = next((each for each in deal.evidence.suspects if each.play is last), None)
    if suspect and (proof(deal, suspect) or may_be_revoke(deal, suspect)):
        attention.admit(deal, suspect)
        suspect.declare_established(law63.by_word(deal.moment))
    else:
        deal.evidence.note_stray_mark(last)


def mix_cards(deal: Deal, event: CardsMixed) -> None:
    deal.evidence.note_mixed(event.side)


def _found(deal: Deal, event: FactsFound) -> list[SuspectedRevoke]:
    meant = [each for each in deal.evidence.suspects if event.trick in (None, each.trick)]
    return [each for each in meant if not each.correction and proof(deal, each)]


def check_finding(deal: Deal, event: FactsFound) -> None:
    if event.trick and not _found(deal, event):
        raise Refusal(Why.NO_REVOKE_ON_TRICK, trick=event.trick)


def find_facts(deal: Deal, event: FactsFound) -> None:
    for suspect in _found(deal, event):
        suspect.find(event.finding)
