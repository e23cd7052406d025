"""The notes that go with a ruling: what was assumed, what is missing and what is open."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from renonce.domain.cards import Suit
from renonce.domain.clauses import RuleSet
from renonce.domain.contract import Contract, contract_reached
from renonce.domain.deal import auction, missing_cards, rectifying, restrictions
from renonce.domain.deal.assessment import Assessment, Verdict
from renonce.domain.deal.judgements import is_stale, softens_transfer
from renonce.domain.deal.reports import may_be_revoke
from renonce.domain.deal.revokes import (
    Revoke,
    Status,
    awaits_trick_twelve,
    both_must_correct,
    is_ahead_of_partner,
    is_correctable,
    is_tied,
    may_still_supply,
    proof,
    sides_played_on,
)
from renonce.domain.deal.state import ClaimFate, Deal
from renonce.domain.events import Finding, Repair, WonBy
from renonce.domain.irregularities import Occasion, Restriction
from renonce.domain.laws import law12, law26, law62, law64, law67, law69
from renonce.domain.laws.law61 import Fault
from renonce.domain.laws.law62 import TWELFTH
from renonce.domain.points import Intent, Point, Reply
from renonce.domain.rulings import Equity
from renonce.domain.seats import Role, Seat
from renonce.projections import next_steps


class NoteKind(StrEnum):
    ASSUMED = "assumed"
    MISSING = "missing"
    OPEN_POINT = "open-point"
    REPAIRED = "repaired"
    DEPARTS = "departs"
    DIFFERS = "differs"


class Remark(Enum):
    IN_TIME = auto()
    ESTABLISHED_AT_END = auto()
    RESULT_BEFORE_TRANSFER = auto()
    RESULT_COUNTED = auto()
    SINGLE_REVOKE = auto()
    SAME_REVOKE = auto()
    REPEAT_ALONE = auto()
    WON_WITHOUT_TRUMPS = auto()
    PENALTY_CARD_GONE = auto()
    CLAIM_WAS_DISPUTED = auto()
    AUCTION_DISAGREES = auto()
    CONTRACT_AS_STATED = auto()
    RECORD_IS_RIGHT = auto()
    RECONSTRUCTED = auto()
    FACT = auto()
    RESULT = auto()
    RESULT_ADJUSTED = auto()
    RESULT_IMPOSSIBLE = auto()
    TRICKS_BEFORE_ENDING = auto()
    CONTRACT = auto()
    VULNERABILITY = auto()
    ALLEGED_REVOKE = auto()
    HALF_TOLD = auto()
    HAND_RECORD = auto()
    SAME_TRICKS = auto()
    DUMMY_THEN_DECLARER = auto()
    PLAYED_ON_AFTER_ATTENTION = auto()
    UNNOTICED = auto()
    NEVER_NOTICED = auto()
    MENDED = auto()
    STRAY_MARK = auto()
    RULED_ESTABLISHED = auto()
    RULED_NOT_ESTABLISHED = auto()
    ORDERED = auto()
    TRANSFER_SOFTENED = auto()
    MIXED_YET_NOT_PROVEN = auto()
    RULED_FOR_THE_MIXERS = auto()
    CLUB_WOULD_MOVE = auto()
    NOT_THE_2017_FIGURE = auto()
    CONTRACT_TO_COUNT_FROM = auto()
    EARLIER_TRICKS = auto()
    EARLIER_CARDS = auto()
    OTHER_TRICK = auto()
    OTHER_FACTS = auto()
    OTHER_CALL = auto()
    REPEAT_OF_ANOTHER_KIND = auto()
    PARTNER_SAW_THE_CARD = auto()
    TIED = auto()
    SAME_MOMENT = auto()
    WAS_FOLLOWING = auto()
    WAS_LEADING = auto()
    WAS_ACCEPTING = auto()
    PASS_WAS_NATURAL = auto()
    TOO_LATE_TO_SUPPLY = auto()
    TOO_LATE_TO_REPLACE = auto()
    PARTNER_CHANGES_ON_TRICK_TWELVE = auto()
    CARD_TO_SUPPLY = auto()
    CARD_RESTORED = auto()
    SETTLED = auto()
    SETTLED_OTHERWISE = auto()
    LED_EARLY = auto()
    LEAD_LEFT_FREE = auto()
    CALL_WAS_MEANT = auto()
    BAN_NOT_USED = auto()
    SUITS_NOT_FOUND = auto()
    LAST_CALL_NOT_JUDGED = auto()
    TRICK_TWELVE_UNCORRECTED = auto()
    BEFORE_TRICK_TWELVE = auto()
    REPEAT_OF_NOTHING = auto()
    CLAIM_PLAYED_OUT = auto()
    RESULT_OF_THE_CLAIM = auto()
    DOUBT_AFTER_AN_ESTABLISHED_REVOKE = auto()


_PRESUMED = {Point.OWN_TURN: Remark.WAS_ACCEPTING, Point.ARTIFICIAL: Remark.PASS_WAS_NATURAL}
"""The findings that a record of the calls may leave unsaid."""


@dataclass(frozen=True, slots=True)
class RulingNote:
    kind: NoteKind
    remark: Remark
    facts: Mapping[str, object] = field(default_factory=dict)
    about: Revoke | None = None


def notes(assessment: Assessment) -> list[RulingNote]:
    deal = assessment.deal
    found = [*_on_the_record(deal), *_on_the_play(deal), *_on_the_result(assessment)]
    found += _on_a_settlement(assessment)
    for verdict in assessment.verdicts:
        found += _on_a_revoke(assessment, verdict)
    if assessment.verdicts:
        found += _on_the_incident(assessment)
    elif deal.auction.calls or deal.irregularities.each:
        found += _on_the_contract(deal)
    return found


def _on_the_record(deal: Deal) -> Iterator[RulingNote]:
    for repair, lines in deal.setting.repairs.items():
        yield RulingNote(NoteKind.REPAIRED, Remark.MENDED, {"repair": repair, "lines": lines})
    for play in deal.evidence.stray_marks:
        yield RulingNote(
            NoteKind.REPAIRED, Remark.STRAY_MARK, {"seat": play.seat, "trick": play.trick}
        )
    for event in deal.corrections.departures:
        yield RulingNote(NoteKind.DEPARTS, Remark.ORDERED, dict(event))
    if deal.cards.has_vague_cards and any(p.card and p.card.is_vague for p in deal.played_cards()):
        yield RulingNote(NoteKind.ASSUMED, Remark.RECONSTRUCTED)


def _on_the_play(deal: Deal) -> Iterator[RulingNote]:
    first = deal.setting.taken_up_at
    if first and first > 1:
        yield RulingNote(NoteKind.ASSUMED, Remark.EARLIER_TRICKS, {"trick": first})
        for suspect in deal.evidence.suspects:
            unsure = (
                suspect.seat and deal.setting.unrecorded_cards(suspect.seat) and not deal.all_played
            )
            if unsure and not proof(deal, suspect) and may_be_revoke(deal, suspect):
                facts = {"seat": suspect.seat, "trick": suspect.trick, "first": first}
                yield RulingNote(NoteKind.MISSING, Remark.EARLIER_CARDS, facts)
    for suspect in missing_cards.owed(deal):
        if suspect.raised_in_time or not (proof(deal, suspect) or may_still_supply(deal, suspect)):
            facts = {"seat": suspect.seat, "trick": suspect.trick}
            yield RulingNote(NoteKind.MISSING, Remark.CARD_TO_SUPPLY, facts)
    for card, seat in deal.cards.restored.items():
        yield RulingNote(NoteKind.ASSUMED, Remark.CARD_RESTORED, {"seat": seat, "card": card})
    for penalty in deal.penalties.early_leads:
        yield RulingNote(
            NoteKind.ASSUMED, Remark.LED_EARLY, {"seat": penalty.seat, "card": penalty.card}
        )
    for number in sorted(deal.penalties.leads_without_choice):
        if deal.trick(number):
            yield RulingNote(NoteKind.ASSUMED, Remark.LEAD_LEFT_FREE, {"trick": number})
    yield from _on_bans(deal)
    if claim := deal.ending.claim_that_was(ClaimFate.PLAYED_ON):
        yield RulingNote(NoteKind.ASSUMED, Remark.CLAIM_PLAYED_OUT, {"seat": claim.seat})
    if deal.attention.coincidences:
        yield RulingNote(NoteKind.ASSUMED, Remark.SAME_MOMENT)
    for each in deal.irregularities.each:
        found = each.rectification.found
        meant = found.get(Point.MEANT)
        if meant and not each.is_told(meant) and rectifying.is_current(deal, each):
            remark = Remark.WAS_LEADING if meant is Intent.LEADING else Remark.WAS_FOLLOWING
            yield RulingNote(NoteKind.ASSUMED, remark, {"seat": found[Point.DUE]})
        for point in (found.keys() & _PRESUMED) - {stated for stated, _ in each.facts}:
            yield RulingNote(NoteKind.ASSUMED, _PRESUMED[point], {"seat": each.seat})
        is_changed = each.occasion is Occasion.CHANGE_OF_CALL and Point.UNINTENDED in found
        if is_changed and not each.says(Point.UNINTENDED):
            yield RulingNote(NoteKind.ASSUMED, Remark.CALL_WAS_MEANT, {"seat": each.seat})


def _on_bans(deal: Deal) -> Iterator[RulingNote]:
    for ban in dict.fromkeys(restrictions.unused_bans(deal).values()):
        if restrictions.has_led(deal, ban.leader):
            yield RulingNote(NoteKind.ASSUMED, Remark.BAN_NOT_USED, {"seat": ban.leader})
    for cause in restrictions.unused_bans(deal):
        if law26.is_spared(cause.rectified((Point.COMPARABLE, Reply.YES))):
            yield RulingNote(NoteKind.MISSING, Remark.LAST_CALL_NOT_JUDGED, {"seat": cause.seat})
    for each in deal.irregularities.each:
        matters = each.rectification.choice or each.rectification.every(Restriction)
        if each.is_a_first_lead and each.seat and matters and not each.says(Point.SPECIFIED):
            yield RulingNote(NoteKind.MISSING, Remark.SUITS_NOT_FOUND, {"seat": each.seat.partner})


def _on_a_settlement(assessment: Assessment) -> Iterator[RulingNote]:
    if not (settled := assessment.deal.ending.settled):
        return
    facts = {"n": settled.tricks, "side": settled.to}
    yield RulingNote(NoteKind.OPEN_POINT, Remark.SETTLED, facts)
    if assessment.verdicts and assessment.moved is not None:
        payers = {each.revoke.side for each in assessment.verdicts if each.transfer}
        if assessment.moved != settled.tricks or settled.to in payers:
            yield RulingNote(NoteKind.OPEN_POINT, Remark.SETTLED_OTHERWISE)


def _on_the_result(assessment: Assessment) -> Iterator[RulingNote]:
    deal, table, filed = assessment.deal, assessment.table, assessment.deal.ending.filed_result
    if filed and table is None:
        remark = Remark.RESULT_ADJUSTED if filed.adjusted else Remark.RESULT_IMPOSSIBLE
        yield RulingNote(NoteKind.MISSING, remark, {"tricks": filed.tricks})
    elif filed and table and table.tricks != filed.tricks:
        yield RulingNote(NoteKind.ASSUMED, Remark.RESULT_COUNTED, {"filed": filed.tricks})
    elif filed and not filed.adjusted and not deal.all_played:
        yield RulingNote(NoteKind.ASSUMED, Remark.RESULT_BEFORE_TRANSFER)
    elif table is None and deal.ending.over is not None:
        yield RulingNote(NoteKind.MISSING, Remark.CONTRACT_TO_COUNT_FROM)
    elif table is None and next_steps.has_claim_to_decide(assessment):
        yield RulingNote(NoteKind.MISSING, Remark.RESULT_OF_THE_CLAIM)
    elif table is None and deal.all_played and deal.setting.won_before is None:
        yield RulingNote(NoteKind.MISSING, Remark.TRICKS_BEFORE_ENDING)
    elif table is None and (deal.cards.tricks or assessment.verdicts or deal.evidence.is_denied):
        yield RulingNote(NoteKind.MISSING, Remark.RESULT)
    ruling = deal.proceedings.ruling
    is_unscored = any(each and each.score_ns is None for each in (table, assessment.after_transfer))
    if is_unscored or (ruling and ruling.lacks_a_score and not is_stale(assessment)):
        whole = deal.setting.contract and deal.setting.contract.level and deal.setting.declarer
        named = ruling and all(each.contract for each in ruling.ns)
        yield RulingNote(
            NoteKind.MISSING, Remark.VULNERABILITY if whole or named else Remark.CONTRACT
        )
    if assessment.awaits_report:
        yield RulingNote(NoteKind.MISSING, Remark.HALF_TOLD)
    if deal.attention.allegations and not (assessment.verdicts or deal.evidence.is_denied):
        yield RulingNote(NoteKind.MISSING, Remark.ALLEGED_REVOKE)
    if (
        deal.evidence.suspects
        and len(deal.setting.dealt) < 4
        and deal.cards.tricks
        and not deal.all_played
    ):
        yield RulingNote(NoteKind.MISSING, Remark.HAND_RECORD)


def _on_the_contract(deal: Deal) -> Iterator[RulingNote]:
    """Declarer and dummy may have changed places (54A), so only their side is compared."""
    if deal.setting.contract and (reached := _reached_by_the_calls(deal)):
        contract, seat = reached
        if contract != deal.setting.contract or deal.setting.declarer in (seat.lho, seat.rho):
            facts = {"contract": contract, "seat": seat}
            yield RulingNote(NoteKind.ASSUMED, Remark.CONTRACT_AS_STATED, facts)


def _reached_by_the_calls(deal: Deal) -> tuple[Contract, Seat] | None:
    """Return what the auction gives, where the contract may have been stated otherwise."""
    setting = deal.setting
    if deal.auction.calls:
        return None if setting.is_from_the_calls else auction.reached(deal)
    return contract_reached(setting.auction, setting.dealer) if setting.dealer else None


def _on_the_incident(assessment: Assessment) -> Iterator[RulingNote]:
    deal = assessment.deal
    if assessment.doubt:
        told, other = assessment.doubt
        remark = Remark.OTHER_FACTS if other.report else Remark.OTHER_TRICK
        remark = Remark.OTHER_CALL if told.report and told.report.maybe_same else remark
        placed = {"seat": other.seat, "told": told.trick, "trick": other.trick}
        yield RulingNote(NoteKind.MISSING, remark, placed)
    if _claimers_are_spared_the_doubt(assessment):
        yield RulingNote(NoteKind.OPEN_POINT, Remark.DOUBT_AFTER_AN_ESTABLISHED_REVOKE)
    if assessment.lacks_first_revoke:
        yield RulingNote(NoteKind.MISSING, Remark.REPEAT_ALONE)
        if not all(each.revoke.is_told_as_repeat for each in assessment.verdicts):
            yield RulingNote(NoteKind.MISSING, Remark.REPEAT_OF_NOTHING)
    unseen = {v.revoke.seat for v in assessment.verdicts if not v.revoke.suspect.notice}
    if len(unseen) > 2:
        yield RulingNote(NoteKind.ASSUMED, Remark.RECORD_IS_RIGHT)
    if not deal.cards.tricks and len(assessment.verdicts) == 1:
        revoke = assessment.verdicts[0].revoke
        report = revoke.suspect.report
        if report and report.role and not (report.repeat or report.both_sides):
            in_time = bool(revoke.suspect.notice) and not (report.noticed or revoke.is_late)
            yield RulingNote(NoteKind.ASSUMED, Remark.SINGLE_REVOKE, {"in_time": in_time})
    reached = _reached_by_the_calls(deal)
    swapped = Repair.DECLARER_SWAPPED in deal.setting.repairs
    if reached and reached != (deal.setting.contract, deal.setting.declarer) and not swapped:
        facts: dict[str, object] = {"contract": reached[0], "seat": reached[1]}
        yield RulingNote(NoteKind.ASSUMED, Remark.AUCTION_DISAGREES, facts)
    if ruling := deal.proceedings.ruling:
        ungrounded = not law12.may_reduce_transfer(ruling.law, ruling.basis.matters)
        is_suspect = ungrounded and ruling.equity is Equity.ADJUSTED
        if is_suspect and not is_stale(assessment) and softens_transfer(assessment, ruling):
            yield RulingNote(NoteKind.DEPARTS, Remark.TRANSFER_SOFTENED)
    if assessment.moved_otherwise is not None:
        club = deal.laws is RuleSet.CLUB
        remark = Remark.NOT_THE_2017_FIGURE if club else Remark.CLUB_WOULD_MOVE
        yield RulingNote(NoteKind.DIFFERS, remark, {"n": assessment.moved_otherwise})


def _claimers_are_spared_the_doubt(assessment: Assessment) -> bool:
    """Return whether only the White Book turns the doubt on a claim away from the claimer."""
    claim = assessment.deal.ending.contested_claim
    if not claim or not next_steps.is_doubt_against_offenders(assessment):
        return False
    return any(each.revoke.side is claim.seat.side.opponents for each in assessment.under_law_64)


# The notes on one revoke


def _on_a_revoke(assessment: Assessment, verdict: Verdict) -> Iterator[RulingNote]:
    deal, revoke = assessment.deal, verdict.revoke
    suspect, act, report = revoke.suspect, revoke.established_by, revoke.suspect.report
    ruling, stands = suspect.ruling, revoke.status is Status.ESTABLISHED and revoke.is_proven
    late = revoke.is_late
    unnoticed = suspect.notice is None and not (report and report.noticed)
    said_unnoticed = unnoticed and report and report.unnoticed
    dismissed = deal.proceedings.ruling and deal.proceedings.ruling.equity is Equity.NOT_PROVEN
    disputed = deal.ending.claim and deal.ending.claim.disputed
    assumed = {
        Remark.ESTABLISHED_AT_END: stands and act and act.assumed,
        Remark.IN_TIME: stands and unnoticed and not (late or said_unnoticed),
        Remark.NEVER_NOTICED: unnoticed and late,
        Remark.MIXED_YET_NOT_PROVEN: deal.evidence.mixed == {revoke.side}
        and (suspect.finding is Finding.NOT_PROVEN or (dismissed and not revoke.favoured)),
        Remark.SAME_REVOKE: suspect.matched_by_guess,
        Remark.WON_WITHOUT_TRUMPS: verdict.won_by is WonBy.OFFENDER and _cannot_ruff(deal, revoke),
        Remark.PENALTY_CARD_GONE: verdict.transfer and _had_penalty_card(deal, revoke),
        Remark.CLAIM_WAS_DISPUTED: stands
        and act
        and act.assumed
        and disputed
        and not law69.objection_came_too_late(act.clause),
        Remark.BEFORE_TRICK_TWELVE: stands and verdict.may_await_trick_twelve(deal),
        Remark.PARTNER_SAW_THE_CARD: _partner_saw_the_card(deal, revoke),
        Remark.TOO_LATE_TO_SUPPLY: suspect.no_card and not _shown_too_late(deal, revoke),
        Remark.TOO_LATE_TO_REPLACE: stands
        and next_steps.is_taken_as_too_late_to_replace(deal, revoke),
    }
    open_points = {
        Remark.UNNOTICED: not late
        and (said_unnoticed or (unnoticed and revoke.is_open and not disputed)),
        Remark.SAME_TRICKS: verdict.lapsed and verdict.transfer is not None,
        Remark.PLAYED_ON_AFTER_ATTENTION: stands and _went_on_regardless(deal, revoke),
        Remark.PARTNER_CHANGES_ON_TRICK_TWELVE: _partner_has_played_to_twelve(deal, revoke),
        Remark.DUMMY_THEN_DECLARER: stands and _follows_partner(assessment, revoke),
        Remark.REPEAT_OF_ANOTHER_KIND: stands and _may_be_a_repeat(assessment, revoke),
        Remark.TIED: stands and not ruling and is_tied(deal, revoke),
    }
    departures = {
        Remark.RULED_ESTABLISHED: ruling and ruling.departs and ruling.established,
        Remark.RULED_NOT_ESTABLISHED: ruling and ruling.departs and not ruling.established,
        Remark.RULED_FOR_THE_MIXERS: dismissed and stands and revoke.favoured,
    }
    kinds: dict[NoteKind, Mapping[Remark, object]] = {
        NoteKind.ASSUMED: assumed,
        NoteKind.OPEN_POINT: open_points,
        NoteKind.DEPARTS: departures,
    }
    for kind, remarks in kinds.items():
        yield from (
            RulingNote(kind, remark, about=revoke) for remark, holds in remarks.items() if holds
        )
    if awaits_trick_twelve(deal, revoke):
        yield RulingNote(NoteKind.MISSING, Remark.TRICK_TWELVE_UNCORRECTED, about=revoke)
    for fact in verdict.missing:
        yield RulingNote(NoteKind.MISSING, Remark.FACT, {"fact": fact}, revoke)


def _shown_too_late(deal: Deal, revoke: Revoke) -> bool:
    if rectifying.came_of_a_finding(deal, revoke.suspect):
        return True
    trick = revoke.trick or 1
    return not law67.can_be_put_right(trick, len(sides_played_on(deal, trick)))


def _suit_concerned(revoke: Revoke) -> Suit | None:
    if revoke.breach.fault is Fault.LEAD_FORBIDDEN and revoke.card:
        return revoke.card.suit
    return revoke.suit


def _may_be_a_repeat(assessment: Assessment, revoke: Revoke) -> bool:
    suit = _suit_concerned(revoke)
    if not (suit and revoke.trick and revoke.seat):
        return False
    return any(
        first.seat is revoke.seat
        and _suit_concerned(first) is suit
        and (first.trick or revoke.trick) < revoke.trick
        and first.falls_under_law_64
        and law64.may_be_read_as_repeat(first.breach.fault, revoke.breach.fault)
        for first in (each.revoke for each in assessment.verdicts)
    )


def _partner_saw_the_card(deal: Deal, revoke: Revoke) -> bool:
    """Return whether 62D2 may apply. It may if the order of play is unknown."""
    ahead = is_ahead_of_partner(deal, revoke.suspect) is not False
    if not law62.partner_saw_the_card(revoke.trick, revoke.role, ahead_of_partner=ahead):
        return False
    return revoke.status is Status.CORRECTED or is_correctable(deal, revoke)


def _partner_has_played_to_twelve(deal: Deal, revoke: Revoke) -> bool:
    """Return whether he is offered a change that 62C2 alone would not give him."""
    if revoke.trick != TWELFTH or not (revoke.seat and revoke.suspect.notice):
        return False
    played = deal.play_of(revoke.seat.partner, TWELFTH)
    return bool(played and played.moment > revoke.suspect.moment) and is_correctable(deal, revoke)


def _cannot_ruff(deal: Deal, revoke: Revoke) -> bool:
    if revoke.suspect.play or revoke.suspect.correction or deal.setting.contract is None:
        return False
    discarded = revoke.card is not None and revoke.card.suit is not deal.setting.trump
    return deal.setting.trump in (None, revoke.suit) or discarded


def _had_penalty_card(deal: Deal, revoke: Revoke) -> bool:
    """Return whether the offender in a reported revoke may still have had a penalty card."""
    his = [each for each in deal.penalties.cards if each.seat is revoke.seat]
    suits = {each.card and each.card.suit for each in his if each.moment < revoke.suspect.moment}
    return revoke.suspect.play is None and bool(
        suits & {None, revoke.suit} if revoke.suit else suits
    )


def _went_on_regardless(deal: Deal, revoke: Revoke) -> bool:
    """Return whether attention was drawn in time for a correction, but none was made."""
    suspect, act = revoke.suspect, revoke.established_by
    if both_must_correct(deal, revoke):
        return False
    if suspect.both_must_correct:
        return True
    if not act or not suspect.notice:
        return False
    ruled = bool(suspect.ruling and suspect.ruling.established)
    told_established = bool(suspect.report and not suspect.report.open)
    return suspect.notice.moment < act.moment and not (ruled or told_established or revoke.accepted)


def _follows_partner(assessment: Assessment, revoke: Revoke) -> bool:
    earlier = (each.revoke for each in assessment.verdicts if each.revoke.falls_under_law_64)
    return revoke.role is Role.DECLARER and any(
        each.role is Role.DUMMY
        and each.suit is revoke.suit is not None
        and (each.trick or 0) < (revoke.trick or TWELFTH)
        for each in earlier
    )
