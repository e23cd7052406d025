"""Check that reported facts fit each other, the hands, the cards played and the result."""

from contextlib import suppress

from renonce.domain.cards import TRICKS
from renonce.domain.deal import claims, reports, tricks
from renonce.domain.deal.evidence import SuspectedRevoke
from renonce.domain.deal.readings import TooLittleKnown, readings
from renonce.domain.deal.reports import may_be_revoke
from renonce.domain.deal.revokes import Revoke, revokes
from renonce.domain.deal.state import Deal
from renonce.domain.events import RevokeReported, WonBy
from renonce.domain.laws import law48
from renonce.domain.refusal import Refusal, Why
from renonce.domain.seats import Role, Seat


def require_none(deal: Deal) -> None:
    if (result := tricks.table_result(deal)) is not None:
        claims.require_possible(deal, result)
    found = _undoubted(deal, deal.evidence.suspects)
    _check_each(deal, found, tricks_stand=not any(each.is_open for each in found))
    in_question = [each for each in found if each.is_open or each.falls_under_law_64]
    with suppress(TooLittleKnown):
        if next(readings(deal, in_question), None) is None:
            raise Refusal(Why.FACTS_CANNOT_ALL_HOLD)


def require_none_in_last_report(deal: Deal) -> None:
    """Check only the latest report, at a cost that does not grow with the number of revokes."""
    suspects = deal.evidence.suspects
    just_told = [each for each in suspects if deal.moment in each.told_at[-1:]]
    stand = all(each.declared_established and not each.ruling for each in suspects)
    _check_each(deal, _undoubted(deal, just_told), tricks_stand=stand)


def _undoubted(deal: Deal, suspects: list[SuspectedRevoke]) -> list[Revoke]:
    """Return the revokes that are not in doubt. A doubtful report is asked about, not refused."""
    found = revokes(deal, suspects)
    doubted = [doubt.told for doubt in reports.doubts(deal)]
    for revoke in found:
        if revoke.suspect in doubted and revoke.suspect.report:
            _check_alone(deal, revoke, revoke.suspect.report)
    return [each for each in found if each.suspect not in doubted]


def _check_each(deal: Deal, found: list[Revoke], *, tricks_stand: bool) -> None:
    for revoke in found:
        if report := revoke.suspect.report:
            _check_alone(deal, revoke, report)
            _check_against_cards(deal, revoke, report)
            if revoke.falls_under_law_64 and tricks_stand:
                _check_against_tricks(deal, revoke, report, tricks.table_result(deal))


def _check_alone(deal: Deal, revoke: Revoke, report: RevokeReported) -> None:
    seat, trick = revoke.seat, revoke.trick
    if seat and deal.setting.declarer and report.role not in (None, revoke.role):
        raise Refusal(Why.WRONG_ROLE, seat=seat, role=revoke.role, told=report.role)
    if report.penalty_card and revoke.role and not law48.may_have_penalty_card(revoke.role):
        raise Refusal(Why.ONLY_DEFENDERS, seat=seat or revoke.role)
    if trick == TRICKS and not revoke.suspect.no_card:
        raise Refusal(Why.LAST_TRICK)
    if report.later is not None and report.later > (left := TRICKS - (trick or 1)):
        raise Refusal(Why.TOO_MANY_LATER, later=report.later, trick=trick or 1, left=left)
    if report.card and report.card.suit is report.suit and not report.penalty_card:
        raise Refusal(Why.CARD_FOLLOWS_SUIT, card=report.card, suit=report.suit)
    if seat in deal.setting.dealt and report.suit and (trick or 1) >= deal.setting.first_trick:
        assert seat is not None
        gone = [play.card for play in deal.played_cards(seat) if trick and play.trick < trick]
        spent = sum(card is not None and card.suit is report.suit for card in gone)
        dealt = sum(card.suit is report.suit for card in deal.setting.dealt[seat])
        if dealt <= spent and not revoke.suspect.no_card:
            raise Refusal(Why.WAS_VOID, seat=seat, suit=report.suit)


def _check_against_cards(deal: Deal, revoke: Revoke, report: RevokeReported) -> None:
    suspect = revoke.suspect
    played = suspect.play or deal.play_of(revoke.seat, revoke.trick)
    if played is None or played.card is None:
        return
    facts = {"seat": played.seat, "trick": played.trick, "card": played.card}
    if suspect.no_card:
        raise Refusal(Why.PLAYED_A_CARD, **facts)
    if suspect.play is None and suspect.correction:
        if suspect.correction.card and not played.card.may_be(suspect.correction.card):
            raise Refusal(Why.WAS_CORRECTED, **facts, correction=suspect.correction.card)
    elif suspect.play is None or not (revoke.breach.withheld or may_be_revoke(deal, suspect)):
        raise Refusal(Why.PLAYED_LEGALLY, **facts)
    elif report.suit and revoke.suit and report.suit is not revoke.suit:
        raise Refusal(Why.OTHER_SUIT_OWED, **facts, suit=revoke.suit, told=report.suit)
    elif report.card and not report.card.may_be(played.card):
        raise Refusal(Why.OTHER_CARD_PLAYED, **facts, told=report.card)


def _check_against_tricks(
    deal: Deal, revoke: Revoke, report: RevokeReported, result: int | None
) -> None:
    seat, number, side = revoke.seat, revoke.trick, revoke.side
    trick = deal.trick(number)
    if seat and trick and trick.winner and not revoke.suspect.correction:
        true = (trick.winner, WonBy.seen_from(seat, trick.winner))
        if report.won_by not in (None, *true):
            raise Refusal(Why.OTHER_WINNER, trick=number, winner=trick.winner)
    if side and number and report.later is not None:
        later = tricks.won_between(deal, side, number + 1, TRICKS)
        if report.later not in later:
            facts = {"trick": number, "low": later[0], "high": later[-1]}
            raise Refusal(Why.OTHER_LATER, later=report.later, **facts)
    if result is not None and revoke.role:
        total = TRICKS - result if revoke.role is Role.DEFENDER else result
        low, high = _reported_total(revoke, report)
        if not low <= total <= high:
            raise Refusal(Why.AGAINST_THE_RESULT, tricks=result, total=total, low=low, high=high)


def results_allowed(revoke: Revoke, report: RevokeReported) -> range:
    """Return the totals for declarer that a report leaves possible."""
    low, high = _reported_total(revoke, report)
    if revoke.role is Role.DEFENDER:
        low, high = TRICKS - high, TRICKS - low
    return range(low, high + 1)


def _reported_total(revoke: Revoke, report: RevokeReported) -> tuple[int, int]:
    """Return the fewest and the most tricks that the report allows the offending side in all."""
    won_by = report.won_by
    if isinstance(won_by, Seat):
        won_by = WonBy.seen_from(revoke.seat, won_by) if revoke.seat else None
    won, lost = won_by in (WonBy.OFFENDER, WonBy.PARTNER), won_by is WonBy.OPPONENTS
    if report.later is None:
        return won, TRICKS - lost
    return report.later + won, min(report.later + (revoke.trick or TRICKS) - lost, TRICKS)
