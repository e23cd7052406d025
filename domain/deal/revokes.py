"""Work out a deal's revokes from its cards and reports."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from renonce.domain.cards import TRICKS, Card, Suit
from renonce.domain.clauses import Clause
from renonce.domain.deal.evidence import Notice, SuspectedRevoke
from renonce.domain.deal.holdings import surely_held
from renonce.domain.deal.played import Misplacement
from renonce.domain.deal.state import Deal
from renonce.domain.events import RevokeReported
from renonce.domain.laws import (
    law14,
    law43,
    law45,
    law52,
    law61,
    law62,
    law63,
    law64,
    law66,
    law67,
    law85,
)
from renonce.domain.laws.law61 import Breach, Fault
from renonce.domain.laws.law63 import EstablishingAct
from renonce.domain.seats import Role, Seat, Side


class Status(StrEnum):
    OPEN = "open"
    CORRECTED = "corrected"
    ESTABLISHED = "established"


@dataclass(frozen=True, slots=True)
class Revoke:
    """A suspected revoke that the cards or somebody's word have shown to be one."""

    suspect: SuspectedRevoke
    role: Role | None
    side: Side | None
    breach: Breach
    established_by: EstablishingAct | None
    dummy_first: Clause | None
    """This is 43B2b or 43B3, if a dummy who had lost his rights was the first to speak."""
    accepted: bool
    exemptions: frozenset[Clause]
    """The exemptions from a transfer that do not depend on who won the tricks."""
    by_restored_card: tuple[Clause, ...] = ()
    misplacement: Clause | None = None
    """This is 45D1 or 45D2, if it came of a card that dummy had misplaced."""
    by_dummys_word: tuple[Clause, ...] = ()
    """This holds 43A1b, if a dummy who still had his rights pointed it out during play."""
    favoured: Side | None = None
    """The side that has the benefit of the doubt, because only the other mixed its cards."""

    @property
    def seat(self) -> Seat | None:
        return self.suspect.seat

    @property
    def seat_as_told(self) -> Seat | None:
        """The offender's seat, unless it only follows from who is declarer, which may change."""
        report = self.suspect.report
        by_role_alone = report and not report.seat and report.role in (Role.DECLARER, Role.DUMMY)
        return None if by_role_alone and not self.suspect.play else self.seat

    @property
    def trick(self) -> int | None:
        return self.suspect.trick

    @property
    def suit(self) -> Suit | None:
        return self.breach.suit

    @property
    def card(self) -> Card | None:
        if self.suspect.play:
            return self.suspect.play.card
        return self.suspect.report.card if self.suspect.report else None

    @property
    def status(self) -> Status:
        if self.suspect.correction:
            return Status.CORRECTED
        return Status.ESTABLISHED if self.established_by else Status.OPEN

    @property
    def is_proven(self) -> bool:
        return law85.is_proven(self.suspect.finding) and not law66.clears(self.favoured, self.side)

    @property
    def is_undetermined(self) -> bool:
        """Whether the facts cannot be found, and Law 66D does not decide them."""
        finding = self.suspect.finding
        return bool(finding and law85.is_undetermined(finding)) and not self.favoured

    @property
    def is_open(self) -> bool:
        return self.status is Status.OPEN and self.is_proven

    @property
    def is_late(self) -> bool:
        return law64.was_found_late(self.exemptions)

    @property
    def was_faced(self) -> bool:
        """Whether the revoke card was itself a penalty card."""
        return bool(self.suspect.play and self.suspect.play.penalty)

    @property
    def goes_unrectified(self) -> bool:
        correction = self.suspect.correction
        was_penalised = correction is not None and not correction.by_commentary
        return law43.goes_unrectified(self.dummy_first) and not was_penalised

    @property
    def is_corrected_freely(self) -> bool:
        """Whether no card that goes back for it becomes a penalty card (43B3, 45D1)."""
        return self.goes_unrectified or law45.is_undone(self.misplacement)

    @property
    def may_have_done_damage(self) -> bool:
        """Whether the director must judge its effect once play is over (64C, 43B3)."""
        return self.falls_under_law_64 or (self.goes_unrectified and self.is_proven)

    @property
    def pays_though_corrected(self) -> bool:
        return law43.pays_though_corrected(self.dummy_first)

    @property
    def is_told_as_repeat(self) -> bool:
        return bool(self.suspect.report and self.suspect.report.repeat)

    def may_repeat(self, first: "Revoke") -> bool:
        """Return whether this could repeat `first`, which must not itself be a reported repeat."""
        alike = (self.seat, first.seat), (self.role, first.role), (self.suit, first.suit)
        return (
            (first.falls_under_law_64 or first.is_open)
            and not first.is_told_as_repeat
            and (first.trick or 1) < (self.trick or TRICKS)
            and all(None in pair or pair[0] is pair[1] for pair in alike)
        )

    @property
    def falls_under_law_64(self) -> bool:
        if not (correction := self.suspect.correction):
            return self.is_proven and self.status is Status.ESTABLISHED
        return law62.stays_established(correction.clauses) or self.pays_though_corrected


def revokes(deal: Deal, among: Iterable[SuspectedRevoke] | None = None) -> list[Revoke]:
    """Return the revokes in the order played, with those on an unknown trick last."""
    found = []
    for suspect in deal.evidence.suspects if among is None else among:
        if breach := proof(deal, suspect):
            found.append(_revoke(deal, suspect, breach))
    return sorted(found, key=lambda revoke: _order(deal, revoke.suspect))


def revokes_on(deal: Deal, trick: int | None) -> list[Revoke]:
    return revokes(deal, (each for each in deal.evidence.suspects if trick and each.trick == trick))


def _order(deal: Deal, suspect: SuspectedRevoke) -> tuple[int, int]:
    trick = deal.trick(suspect.trick)
    place = trick.leader.clockwise.index(suspect.seat) if trick and suspect.seat else 0
    return suspect.trick or TRICKS + 1, place


def proof(deal: Deal, suspect: SuspectedRevoke) -> Breach | None:
    """Return the duty that was broken, if the cards or somebody's word show that one was."""
    play, report = suspect.play, suspect.report or _NO_REPORT
    if suspect.no_card:
        if suspect.raised_in_time or suspect.trick == TRICKS or may_still_supply(deal, suspect):
            return None
        trick = deal.trick(suspect.trick)
        return Breach(Fault.NO_CARD, trick.led if trick else report.suit)
    if play is None or play.card is None:
        usual = Fault.PLAY_RESTRICTED if report.restricted else Fault.FOLLOW_SUIT
        fault = Fault.PENALTY_CARD if report.penalty_card else usual
        return Breach(fault, report.suit, of_penalty_card=report.penalty_card)
    if deal.cards.misplaced and _follows_from(deal, suspect, to_be_replaced(deal)):
        return None
    if seen := law61.breach(suspect.duty, play.card, surely_held(deal, play.seat, play.trick)):
        return seen
    if suspect.admitted and (owed := law61.suit_owed(suspect.duty, play.card)):
        return Breach(*owed)
    return None


_NO_REPORT = RevokeReported.model_construct()


def sides_played_on(deal: Deal, trick: int) -> set[Side]:
    return {
        play.seat.side for play in deal.played_cards() if play.trick > trick and not play.omitted
    }


def may_still_supply(deal: Deal, suspect: SuspectedRevoke) -> bool:
    """Return whether the cards show that there is still time to supply an omitted card."""
    if not suspect.trick or not deal.trick(suspect.trick) or deal.play_is_over:
        return False
    return law67.can_be_put_right(suspect.trick, len(sides_played_on(deal, suspect.trick)))


def to_be_replaced(deal: Deal) -> Misplacement | None:
    """Return dummy's misplaced card while it can still go back. Till then it makes no revoke."""
    for each in reversed(deal.cards.misplaced):
        play = each.play
        if deal.play_of(play.seat, play.trick) is play and not deal.play_is_over:
            return each if law45.can_be_put_right(len(sides_played_on(deal, play.trick))) else None
    return None


def _follows_from(deal: Deal, suspect: SuspectedRevoke, misplaced: Misplacement | None) -> bool:
    """Return whether a card is the misplaced one, or was played to it as a lead of another suit."""
    trick = deal.trick(suspect.trick)
    if not misplaced or not trick or trick.plays.get(misplaced.play.seat) is not misplaced.play:
        return False
    led_another = trick.leader is misplaced.play.seat and trick.led is not misplaced.named.suit
    return suspect.play is misplaced.play or (led_another and not suspect.correction)


def _misplacement(deal: Deal, suspect: SuspectedRevoke, *, is_open: bool) -> Clause | None:
    if suspect.report and suspect.report.misplaced:
        corrected = suspect.correction
        undone = corrected and any(map(law45.is_undone, corrected.clauses))
        return law45.governing(in_time=bool(undone) or (is_open and not corrected))
    play = suspect.play
    for each in deal.cards.misplaced:
        if play and play.card and _follows_from(deal, suspect, each):
            held = surely_held(deal, play.seat, play.trick)
            if play is each.play or law45.was_misled(play.card, held, each.named.suit):
                return law45.governing(in_time=False)
    return None


def is_ahead_of_partner(deal: Deal, suspect: SuspectedRevoke) -> bool | None:
    trick = deal.trick(suspect.trick)
    if trick is None or suspect.seat is None:
        return None
    order = trick.leader.clockwise
    return order.index(suspect.seat) < order.index(suspect.seat.partner)


def is_tied(deal: Deal, revoke: Revoke) -> bool:
    """Return whether attention was drawn at the very moment of the act that established it."""
    notice, act = revoke.suspect.notice, revoke.established_by
    if notice is None or act is None or notice.moment != act.moment:
        return False
    return any(act.moment in moments for moments in deal.attention.coincidences)


def _revoke(deal: Deal, suspect: SuspectedRevoke, breach: Breach) -> Revoke:
    role, side = role_of(deal, suspect), side_of(deal, suspect)
    dummy_first = _dummy_first(deal, suspect, role)
    restored = [card for card, seat in deal.cards.restored.items() if seat is suspect.seat]
    extra = [card for card, seat in deal.cards.extra.items() if seat is suspect.seat]
    established_by = establishment(deal, suspect)
    misplacement = _misplacement(deal, suspect, is_open=not established_by)
    excuses = law43.exemptions(dummy_first) | law45.exemptions(misplacement, role)
    return Revoke(
        suspect,
        role,
        side,
        breach,
        established_by,
        dummy_first,
        accepted=bool(suspect.accepted_at)
        or law52.is_accepted(breach.fault, _played_since(deal, suspect)),
        exemptions=excuses | _exemptions(deal, suspect, breach),
        by_restored_card=law14.on_revoke(breach.suit, restored)
        + law67.on_revoke(breach.suit, extra),
        misplacement=misplacement,
        by_dummys_word=() if dummy_first else _on_speaking(deal, suspect, role),
        favoured=law66.favoured_side(suspect.finding, deal.evidence.mixed),
    )


def role_of(deal: Deal, suspect: SuspectedRevoke) -> Role | None:
    if suspect.seat and deal.setting.declarer:
        return deal.role(suspect.seat)
    return suspect.report.role if suspect.report else None


def side_of(deal: Deal, suspect: SuspectedRevoke) -> Side | None:
    if suspect.seat:
        return suspect.seat.side
    if deal.setting.declarer is None or (role := role_of(deal, suspect)) is None:
        return None
    declaring = deal.setting.declarer.side
    return declaring.opponents if role is Role.DEFENDER else declaring


def establishment(deal: Deal, suspect: SuspectedRevoke) -> EstablishingAct | None:
    """Return the act that established a revoke, by Law 63 or by the director's ruling."""
    played = [
        law63.by_playing(play.moment, play.seat.side, play.seat, play.trick)
        for play in deal.cards.plays
        if suspect.trick and play.trick > suspect.trick and not play.omitted
    ]
    # To have revoked on a later trick, his side must have played to it.
    for told in deal.evidence.suspects if suspect.trick else ():
        if told.play or not told.trick or told.trick <= (suspect.trick or 0):
            continue
        if side := side_of(deal, told):
            moment = max(told.moment, suspect.moment)
            played.append(law63.by_playing(moment, side, told.seat, told.trick))
    ruling = suspect.ruling
    if ruling and ruling.established and ruling.departs:
        return law63.by_word(ruling.moment)
    since = ruling.moment if ruling and not ruling.established else suspect.moment
    act = law63.establishment(
        [*played, *deal.evidence.acts], side_of(deal, suspect), suspect.trick, since
    )
    declared = suspect.declared_established
    if declared and declared.moment >= since and (suspect.no_card or not act or act.assumed):
        return declared
    return act


def _dummy_first(deal: Deal, suspect: SuspectedRevoke, role: Role | None) -> Clause | None:
    def by_dummy(notice: Notice | None) -> bool:
        if not notice or not notice.by or not deal.setting.declarer:
            return False
        role, looked_at = deal.role(notice.by), deal.attention.dummy_looked_at
        return law43.speaks_without_rights(
            role, notice.moment, looked_at, during_play=notice.during_play
        )

    if suspect.report and suspect.report.dummy_first:
        return law43.dummy_first(role, asked=True, drew_attention=True)
    spoken = [notice for notice in (suspect.first_asker, suspect.notice) if notice]
    first = min(spoken, key=lambda notice: notice.moment, default=None)
    return law43.dummy_first(role, asked=by_dummy(first), drew_attention=by_dummy(suspect.notice))


def _on_speaking(deal: Deal, suspect: SuspectedRevoke, role: Role | None) -> tuple[Clause, ...]:
    notice, asked = suspect.notice, suspect.first_asker
    if not notice or not notice.by or not deal.setting.declarer:
        return ()
    by_asking = asked is not None and asked.by is notice.by
    speaker = deal.role(notice.by)
    return law43.on_speaking(speaker, role, during_play=notice.during_play, by_asking=by_asking)


def _played_since(deal: Deal, suspect: SuspectedRevoke) -> Iterator[Role]:
    standing = deal.played_cards() if suspect.play else []
    if suspect.play and suspect.play in standing:
        for play in standing[standing.index(suspect.play) + 1 :]:
            yield deal.role(play.seat)


def _exemptions(deal: Deal, suspect: SuspectedRevoke, breach: Breach) -> frozenset[Clause]:
    report = suspect.report or _NO_REPORT
    clocks = law64.too_late(
        suspect.notice.moment if suspect.notice else None,
        deal.ending.opponents_called_at(side_of(deal, suspect)),
        deal.ending.round_ended_at,
    )
    given = law64.given_exemptions(
        repeat=report.repeat,
        of_penalty_card=breach.of_penalty_card or report.penalty_card,
        noticed=report.noticed,
        both_sides=report.both_sides,
    )
    return given if report.noticed else given.union(clocks)


def both_must_correct(deal: Deal, revoke: Revoke) -> bool:
    following = deal.trick(revoke.trick + 1) if revoke.trick else None
    on_trick = revokes_on(deal, revoke.trick)
    played_on: set[Side | None] = {seat.side for seat in following.plays} if following else set()
    played_on |= {e.side for e in on_trick if not e.suspect.play and e.status is Status.ESTABLISHED}
    if revoke.suspect.both_must_correct:
        return law62.second_must_still_correct(len(played_on)) and not deal.ending.ended
    revoking = {each.side for each in on_trick if each.status is not Status.CORRECTED}
    return law62.both_must_correct(len(revoking), len(played_on)) and not deal.play_is_over


def is_correctable(deal: Deal, revoke: Revoke) -> bool:
    """Return whether the card must be replaced once attention is drawn to it."""
    if revoke.status is Status.CORRECTED or revoke.suspect.no_card:
        return False
    ruling = revoke.suspect.ruling
    if ruling and ruling.departs:
        return revoke.status is Status.OPEN
    if revoke.accepted:
        return False
    notice, ending = revoke.suspect.notice, deal.ending
    noticed_at = notice.moment if notice else None
    hands_were_back = law62.found_after_hands_returned(noticed_at, ending.hands_returned_at)
    return law62.is_correctable(
        revoke.trick,
        established=revoke.status is Status.ESTABLISHED,
        both_sides=both_must_correct(deal, revoke),
        found_too_late=hands_were_back or revoke.is_late or ending.round_ended_at is not None,
    )


def awaits_trick_twelve(deal: Deal, revoke: Revoke) -> bool:
    """Return whether a revoke is established and noticed, but must still be corrected (62D1)."""
    stands = revoke.status is Status.ESTABLISHED and revoke.is_proven and revoke.suspect.notice
    return bool(stands) and revoke.trick == law62.TWELFTH and is_correctable(deal, revoke)
