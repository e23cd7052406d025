"""Work out which revoke a report is about: an earlier one, one in the cards, or a new one."""

from typing import NamedTuple

from renonce.domain.deal.revokes import proof, role_of
from renonce.domain.deal.state import Deal, Lapse
from renonce.domain.events import RevokeReported, WonBy
from renonce.domain.seats import Role, Seat

FACTS = ("seat", "role", "trick", "suit", "card", "won_by", "later", "noticed")


class Doubt(NamedTuple):
    """A report, and a revoke that may be the same one although the two do not agree."""

    told: Lapse
    other: Lapse


def seat_of(deal: Deal, report: RevokeReported) -> Seat | None:
    if report.seat or not deal.setting.declarer:
        return report.seat
    seats = {Role.DECLARER: deal.setting.declarer, Role.DUMMY: deal.setting.declarer.partner}
    return seats.get(report.role) if report.role else None


def _agree(one: object, other: object) -> bool:
    """Return whether two values are equal or either is unknown."""
    return one is None or other is None or one == other


def may_be_by(deal: Deal, lapse: Lapse, seat: Seat | None, role: Role | None) -> bool:
    if seat and deal.setting.declarer:
        role = deal.role(seat)
    return _agree(lapse.seat, seat) and _agree(role_of(deal, lapse), role)


def clash(old: RevokeReported, new: RevokeReported) -> str | None:
    """Return the name of the first fact on which two reports differ, if any."""
    seat = old.seat or new.seat
    for name in FACTS:
        told = [getattr(old, name), getattr(new, name)]
        if name == "won_by" and seat and {type(each) for each in told} == {Seat, WonBy}:
            told = [WonBy.seen_from(seat, e) if isinstance(e, Seat) else e for e in told]
        if not _agree(*told):
            return name
    return None


def _candidates(deal: Deal, report: RevokeReported) -> list[Lapse]:
    """Return the reported revokes that could have this player and trick, the likeliest first."""
    seat = seat_of(deal, report)
    fitting = [
        lapse
        for lapse in reversed(deal.evidence.lapses)
        if lapse.report
        and _agree(lapse.trick, report.trick)
        and may_be_by(deal, lapse, seat, report.role)
    ]
    return sorted(fitting, key=lambda lapse: report.trick is None or lapse.trick is None)


def told_before(deal: Deal, report: RevokeReported) -> Lapse | None:
    """Return the earlier revoke that a report adds facts to, or None if it is a new one."""
    if report.another and report.trick is None:
        return None
    seat, candidates = seat_of(deal, report), _candidates(deal, report)
    for lapse in candidates:
        assert lapse.report is not None
        same_trick = report.trick is not None and lapse.trick is not None
        if same_trick and seat and lapse.seat:
            return lapse
        if report.another or clash(lapse.report, report):
            continue
        if same_trick or not (lapse.correction or (report.repeat and not report.same)):
            return lapse
    return candidates[0] if report.same and candidates else None


def clashing(deal: Deal, report: RevokeReported) -> Lapse | None:
    """Return an earlier revoke that this report would be about if they did not contradict."""
    if report.another or report.repeat:
        return None
    for lapse in _candidates(deal, report):
        if lapse.report and not lapse.correction and _agree(lapse.report.suit, report.suit):
            return lapse
    return None


def doubts(deal: Deal) -> list[Doubt]:
    """Return the doubts that the director must settle. Each report has at most one."""
    lapses, found = deal.evidence.lapses, []
    in_cards = [each for each in lapses if each.play and not each.report and not each.correction]
    for told in lapses:
        if not told.report or told.play or told.no_card or told.correction:
            continue
        earlier = told.clashes_with
        if earlier and earlier in lapses and _agree(earlier.trick, told.trick):
            found.append(Doubt(told, earlier))
        elif seen := next((each for each in in_cards if _may_be_misplaced(deal, told, each)), None):
            found.append(Doubt(told, seen))
    return found


def _may_be_misplaced(deal: Deal, told: Lapse, seen: Lapse) -> bool:
    """Return whether the cards have since shown the same player revoking on another trick."""
    report = told.report
    if not report or report.another or report.repeat or seen in told.apart_from:
        return False
    if not may_be_by(deal, seen, told.seat, report.role):
        return False
    breach = proof(deal, seen)
    return breach is not None and _agree(report.suit, breach.suit)
