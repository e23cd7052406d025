"""A report of a revoke is an allegation. Work out what of the record an account overrules."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from renonce.domain import events as e
from renonce.domain.deal import accounts, reports
from renonce.domain.deal.accounts import Tag
from renonce.domain.deal.evidence import SuspectedRevoke
from renonce.domain.deal.revokes import Revoke, revokes, side_of
from renonce.domain.deal.state import Deal
from renonce.domain.events import AccountGiven, Event, RevokeDenied, RevokeReported
from renonce.domain.refusal import Refusal
from renonce.domain.seats import SEATS, Seat, Witness

Build = Callable[[Iterable[Event]], Deal]
Lines = dict[int, Event]
"""Events by their places in the record."""

_DETAILS = dict.fromkeys(("suit", "card", "won_by", "later"))
_RESULTS = (e.ClaimMade, e.ClaimAgreed, e.ClaimDisputed, e.ResultAgreed, e.ResultScored)
_CONSEQUENCES = (
    e.QueryMade,
    e.RevokeCorrected,
    e.CardChanged,
    e.CardWithdrawn,
    e.CardSupplied,
    e.LeadOptionChosen,
    e.LeadMadeEarly,
    e.CardAccepted,
    e.EstablishmentRuled,
    e.RevokesCompared,
    e.FactsFound,
)
"""These may make no sense without the revoke that they followed."""


class Allegation(NamedTuple):
    suspect: SuspectedRevoke
    lines: Lines
    """The reports that are about it."""


def overruled(
    heard: Sequence[tuple[Tag, Event]], by: Witness, *, sketch: Build, build: Build
) -> list[tuple[Tag, Event]]:
    """Return what a witness has heard, less what his account overrules, in the order of play.

    `build` makes a deal of events or refuses them, and `sketch` passes over what it cannot apply.
    """

    def in_order(lines: Lines) -> list[tuple[Tag, Event]]:
        return accounts.in_order_of_play([(heard[at][0], lines[at]) for at in sorted(lines)])

    def fits(lines: Lines) -> bool:
        try:
            build(event for _, event in in_order(lines))
        except Refusal:
            return False
        return True

    lines = {at: event for at, (_, event) in enumerate(heard)}
    unreported = {at: each for at, each in lines.items() if not isinstance(each, RevokeReported)}
    hearing = _Hearing(lines, by, sketch(event for _, event in in_order(unreported)))
    choices = hearing.choices()
    open_to_doubt = {at for options in choices for at in options[0]}
    kept = {at: unreported[at] for at in unreported.keys() - open_to_doubt - hearing.superseded()}
    whole = kept | {at: event for options in choices for at, event in options[0].items()}
    if not choices or fits(whole) or not fits(kept):
        return in_order(whole)
    for options in choices:
        kept |= next((each for each in options if fits(kept | each)), {})
    return in_order(kept)


class _Hearing:
    """One account, held against the rest of the record."""

    def __init__(self, lines: Lines, by: Witness, unreported: Deal) -> None:
        self.lines, self.deal = lines, unreported
        self.side = by.side if isinstance(by, Seat) else by
        own = {at: each for at, each in lines.items() if isinstance(each, AccountGiven)}
        self.first, self.last = min(own, default=len(lines)), max(own, default=-1)
        told = [event for line in own.values() for event in line.events]
        self.seats_told = {each.seat for each in told if isinstance(each, e.CardPlayed)}
        self.denials = [each for each in told if isinstance(each, RevokeDenied)]
        self.shown = revokes(unreported)
        self.allegations = _allegations(lines, unreported)

    def choices(self) -> list[list[Lines]]:
        """Return each part of the record that may not fit, in the forms to try, the fullest first.

        A result that was on record before the account is not among them: the account must fit it.
        """
        last_card = max((at for at in self.lines if self._is_a_shared_card(at)), default=-1)
        results, consequences, superseded = [], [], self.superseded()
        for at, line in self.lines.items():
            event = line.events[0] if isinstance(line, e.PlayRecalled) and line.events else line
            if isinstance(event, _RESULTS) and at > self.first:
                results.append(at)
            elif isinstance(event, _CONSEQUENCES) and at > last_card and at not in superseded:
                consequences.append(at)
        return [
            *([{at: self.lines[at]}] for at in results),
            *map(self._forms_of, self.allegations),
            *([{at: self.lines[at]}] for at in consequences),
        ]

    def _is_a_shared_card(self, at: int) -> bool:
        return not isinstance(self.lines[at], AccountGiven) and accounts.has_cards(self.lines[at])

    def superseded(self) -> set[int]:
        """Return the calls that the account answers, and the findings on revokes that it shows."""
        answered = max([self.last, *(min(each.lines) for each in self.allegations)])
        found = set()
        for at, event in self.lines.items():
            if isinstance(event, e.DirectorCalled):
                if (self.seats_told or self.denials) and at < answered:
                    found.add(at)
            elif isinstance(event, e.FactsFound) and any(
                event.trick in (None, each.trick) for each in self.shown
            ):
                found.add(at)
        return found

    def _forms_of(self, allegation: Allegation) -> list[Lines]:
        suspect = allegation.suspect
        denial: Lines = {min(allegation.lines): RevokeDenied(trick=suspect.trick)}
        if self._is_denied(allegation):
            return [denial]
        if not self._is_contradicted(allegation):
            return [allegation.lines, _retold(allegation, _DETAILS)]
        # The report still says when attention was drawn to what the account does admit.
        if instead := self._shown_instead(suspect):
            facts = {"seat": instead.seat, "role": instead.role, "trick": instead.trick}
            return [_retold(allegation, _DETAILS | facts), denial]
        return [denial]

    def _is_meant(self, allegation: Allegation) -> bool:
        """Return whether an account that names no trick speaks of this allegation.

        It speaks of those against its own side, if there are any, and not of a later incident.
        """
        known = [each for each in self.allegations if min(each.lines) < self.last]
        known = known or self.allegations[:1]
        against = [each for each in known if side_of(self.deal, each.suspect) in (None, self.side)]
        return allegation in (against or known)

    def _is_denied(self, allegation: Allegation) -> bool:
        trick = allegation.suspect.trick
        return any(
            each.trick == trick if each.trick and trick else self._is_meant(allegation)
            for each in self.denials
        )

    def _is_contradicted(self, allegation: Allegation) -> bool:
        """Return whether the account's cards show that the revoke was not as it is reported."""
        deal, suspect = self.deal, allegation.suspect
        assert suspect.report is not None
        if suspect.report.open and any(type(x) is e.RevokeCorrected for x in self.lines.values()):
            return False  # The legal card may be the one that he played in its place.
        seats = {seat for seat in SEATS if reports.may_be_by(deal, suspect, seat, None)}
        if any(
            suspect.trick in (None, each.trick)
            and reports.may_be_by(deal, suspect, each.seat, each.role)
            for each in self.shown
        ) or any(
            suspect.trick in (None, each.trick)
            and each.seat in seats
            and reports.may_be_revoke(deal, each)
            for each in deal.evidence.suspects
        ):
            return False
        if suspect.trick is None:
            # The accusers' cards may simply not have reached the revoke yet.
            is_accused = side_of(deal, suspect) in (None, self.side)
            is_an_answer = bool(seats & self.seats_told) and self._is_meant(allegation)
            return is_an_answer and (is_accused or deal.all_played)
        plays = [deal.play_of(seat, suspect.trick) for seat in seats]
        return all(play and play.card for play in plays)

    def _shown_instead(self, suspect: SuspectedRevoke) -> Revoke | None:
        """Return a revoke by the same side that the account shows, and that nobody reported."""
        reported = {each.suspect.trick for each in self.allegations if each.suspect is not suspect}
        side = side_of(self.deal, suspect)
        unreported = (each for each in self.shown if each.trick not in reported)
        return next((each for each in unreported if side in (None, each.side)), None)


def _allegations(lines: Lines, deal: Deal) -> list[Allegation]:
    """Return the revokes that the record reports, each with its reports."""
    without_cards = Deal(setting=deal.setting)
    found: dict[SuspectedRevoke, Lines] = {}
    for at, event in lines.items():
        if isinstance(event, RevokeReported):
            found.setdefault(reports.add_report(without_cards, event), {})[at] = event
    return [Allegation(*pair) for pair in found.items()]


def _retold(allegation: Allegation, facts: Mapping[str, object]) -> Lines:
    return {at: event.model_copy(update=facts) for at, event in allegation.lines.items()}
