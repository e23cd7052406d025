"""The revokes on a deal, worked out afresh from its cards and reports."""

from dataclasses import dataclass
from enum import StrEnum

from renonce.domain.cards import TRICKS, Card, Suit
from renonce.domain.clauses import Clause
from renonce.domain.deal.holdings import surely_held
from renonce.domain.deal.state import Deal, Lapse, Notice
from renonce.domain.events import Finding, Noticed, RevokeReported
from renonce.domain.laws import law61, law62, law63, law64
from renonce.domain.laws.law61 import Breach, Fault
from renonce.domain.laws.law63 import Act
from renonce.domain.seats import Role, Seat, Side


class Status(StrEnum):
    OPEN = "open"
    CORRECTED = "corrected"
    ESTABLISHED = "established"


@dataclass(frozen=True, slots=True)
class Revoke:
    lapse: Lapse
    role: Role | None
    side: Side | None
    breach: Breach
    established_by: Act | None
    dummy_first: Clause | None
    """43B2b or 43B3, when a dummy who had lost his rights was the first to speak."""
    accepted: bool
    exemptions: frozenset[Clause]
    """Those that do not depend on the tricks."""

    @property
    def seat(self) -> Seat | None:
        return self.lapse.seat

    @property
    def trick(self) -> int | None:
        return self.lapse.trick

    @property
    def suit(self) -> Suit | None:
        return self.breach.suit

    @property
    def card(self) -> Card | None:
        if self.lapse.play:
            return self.lapse.play.card
        return self.lapse.report.card if self.lapse.report else None

    @property
    def status(self) -> Status:
        if self.lapse.correction:
            return Status.CORRECTED
        return Status.ESTABLISHED if self.established_by else Status.OPEN

    @property
    def is_proven(self) -> bool:
        return self.lapse.finding is not Finding.NOT_PROVEN

    @property
    def is_open(self) -> bool:
        return self.status is Status.OPEN and self.is_proven

    @property
    def is_late(self) -> bool:
        return not self.exemptions.isdisjoint((Clause.AFTER_NEXT_CALL, Clause.AFTER_ROUND))

    @property
    def falls_under_law_64(self) -> bool:
        if not (correction := self.lapse.correction):
            return self.is_proven and self.status is Status.ESTABLISHED
        # Correcting trick 12 does not undo its establishment, as 62A and 62C3 do.
        in_time = {Clause.MUST_CORRECT, Clause.BOTH_SIDES_CORRECT}.intersection(correction.clauses)
        twelfth = Clause.TRICK_TWELVE_CORRECTED in correction.clauses and not in_time
        return twelfth or self.dummy_first is Clause.DUMMY_WITHOUT_RIGHTS_ASKED


def revokes(deal: Deal) -> list[Revoke]:
    """In the order played; those on an unknown trick come last."""
    found = [
        _revoke(deal, each, breach)
        for each in deal.evidence.lapses
        if (breach := proof(deal, each))
    ]
    return sorted(found, key=lambda revoke: _order(deal, revoke.lapse))


def _order(deal: Deal, lapse: Lapse) -> tuple[int, int]:
    trick = deal.trick(lapse.trick)
    place = trick.leader.clockwise.index(lapse.seat) if trick and lapse.seat else 0
    return lapse.trick or TRICKS + 1, place


def proof(deal: Deal, lapse: Lapse) -> Breach | None:
    """The duty that was broken, if the cards or somebody's word show that one was."""
    play, report = lapse.play, lapse.report or _NO_REPORT
    if lapse.no_card:
        trick = deal.trick(lapse.trick)
        return Breach(Fault.NO_CARD, trick.led if trick else report.suit)
    if play is None or play.card is None:
        fault = Fault.PENALTY_CARD if report.penalty_card else Fault.FOLLOW_SUIT
        return Breach(fault, report.suit, of_penalty_card=report.penalty_card)
    if seen := law61.breach(lapse.duty, play.card, surely_held(deal, play.seat, play.trick)):
        return seen
    if lapse.admitted and (owed := law61.suit_owed(lapse.duty, play.card)):
        return Breach(*owed)
    return None


_NO_REPORT = RevokeReported.model_construct()


def _revoke(deal: Deal, lapse: Lapse, breach: Breach) -> Revoke:
    role, side = role_of(deal, lapse), side_of(deal, lapse)
    dummy_first = _dummy_first(deal, lapse, role)
    return Revoke(
        lapse,
        role,
        side,
        breach,
        establishment(deal, lapse),
        dummy_first,
        accepted=breach.fault is Fault.PENALTY_CARD and _declarer_played_on(deal, lapse),
        exemptions=_exemptions(deal, lapse, breach, dummy_first),
    )


def role_of(deal: Deal, lapse: Lapse) -> Role | None:
    if lapse.seat and deal.setting.declarer:
        return deal.role(lapse.seat)
    return lapse.report.role if lapse.report else None


def side_of(deal: Deal, lapse: Lapse) -> Side | None:
    if lapse.seat:
        return lapse.seat.side
    if deal.setting.declarer is None or (role := role_of(deal, lapse)) is None:
        return None
    return (
        deal.setting.declarer.side.opponents
        if role is Role.DEFENDER
        else deal.setting.declarer.side
    )


def establishment(deal: Deal, lapse: Lapse) -> Act | None:
    """By Law 63, unless the director ruled otherwise at the table."""
    played = [
        Act(Clause.PLAYED_TO_NEXT_TRICK, play.moment, play.seat.side, play.seat, play.trick)
        for play in deal.cards.plays
        if lapse.play and play.trick > lapse.play.trick and not play.omitted
    ]
    # To have revoked on a later trick, his side must have played to it.
    played += [
        Act(
            Clause.PLAYED_TO_NEXT_TRICK, max(each.moment, lapse.moment), side, each.seat, each.trick
        )
        for each in deal.evidence.lapses
        if each.play is None and each.trick and (side := side_of(deal, each))
    ]
    ruling = lapse.ruling
    if ruling and ruling.established and ruling.departs:
        return Act(Clause.ESTABLISHED, ruling.moment)
    since = ruling.moment if ruling and not ruling.established else lapse.moment
    act = law63.establishment(
        [*played, *deal.evidence.acts], side_of(deal, lapse), lapse.trick, since
    )
    declared = lapse.declared_established
    if declared and declared.moment >= since and (lapse.no_card or not act or act.assumed):
        return declared
    return act


def _dummy_first(deal: Deal, lapse: Lapse, role: Role | None) -> Clause | None:
    def by_dummy(notice: Notice | None) -> bool:
        if (
            not notice
            or not notice.by
            or deal.attention.dummy_looked_at is None
            or not deal.setting.declarer
        ):
            return False
        lost_rights = deal.attention.dummy_looked_at < notice.moment
        return lost_rights and notice.during_play and deal.role(notice.by) is Role.DUMMY

    spoken = [notice for notice in (lapse.first_asker, lapse.notice) if notice]
    if role is Role.DECLARER and by_dummy(min(spoken, key=lambda n: n.moment, default=None)):
        return Clause.DUMMY_WITHOUT_RIGHTS_ASKED
    if role is Role.DEFENDER and by_dummy(lapse.notice):
        return Clause.DUMMY_WITHOUT_RIGHTS_SPOKE
    return None


def _declarer_played_on(deal: Deal, lapse: Lapse) -> bool:
    """52B1b: that accepts the card played in place of a penalty card."""
    standing = deal.standing()
    if lapse.play is None or lapse.play not in standing:
        return False
    after = standing[standing.index(lapse.play) + 1 :]
    return any(deal.role(play.seat) is not Role.DEFENDER for play in after)


def _exemptions(
    deal: Deal, lapse: Lapse, breach: Breach, dummy_first: Clause | None
) -> frozenset[Clause]:
    report = lapse.report or _NO_REPORT
    side = side_of(deal, lapse)
    clocks = law64.too_late(
        lapse.notice.moment if lapse.notice else None,
        deal.ending.called_at.get(side.opponents) if side else None,
        deal.ending.round_ended_at,
    )
    applies = {
        Clause.REPEAT: report.repeat,
        Clause.FACED_CARD: breach.of_penalty_card or report.penalty_card,
        Clause.AFTER_NEXT_CALL: report.noticed is Noticed.NEXT_DEAL,
        Clause.AFTER_ROUND: report.noticed is Noticed.AFTER_ROUND,
        Clause.BOTH_SIDES_REVOKED: report.both_sides,
        Clause.DUMMY_WITHOUT_RIGHTS_SPOKE: dummy_first is Clause.DUMMY_WITHOUT_RIGHTS_SPOKE,
    }
    given = frozenset(clause for clause, holds in applies.items() if holds)
    return given if report.noticed else given.union(clocks)


def both_must_correct(deal: Deal, revoke: Revoke) -> bool:
    """62C3, which goes on holding for the second revoke once the first is corrected."""
    following = deal.trick(revoke.trick + 1) if revoke.trick else None
    on_trick = [each for each in revokes(deal) if each.trick and each.trick == revoke.trick]
    played_on: set[Side | None] = {seat.side for seat in following.plays} if following else set()
    played_on |= {e.side for e in on_trick if not e.lapse.play and e.status is Status.ESTABLISHED}
    if revoke.lapse.both_must_correct:
        return len(played_on) < len(Side) and not deal.ending.ended
    revoking = {each.side for each in on_trick if each.status is not Status.CORRECTED}
    return law62.both_must_correct(len(revoking), len(played_on)) and not deal.play_is_over


def is_correctable(deal: Deal, revoke: Revoke) -> bool:
    """Whether the card is to be replaced, once attention is drawn to it."""
    if revoke.status is Status.CORRECTED or revoke.lapse.no_card:
        return False
    ruling = revoke.lapse.ruling
    if ruling and ruling.departs:
        return revoke.status is Status.OPEN
    if revoke.accepted or revoke.dummy_first is Clause.DUMMY_WITHOUT_RIGHTS_SPOKE:
        return False
    returned_at, notice = deal.ending.hands_returned_at, revoke.lapse.notice
    found_after = returned_at is not None and (notice is None or returned_at < notice.moment)
    too_late = found_after or revoke.is_late or deal.ending.round_ended_at is not None
    return (
        revoke.status is Status.OPEN
        or law62.corrected_though_established(revoke.trick, found_too_late=too_late)
        or both_must_correct(deal, revoke)
    )
