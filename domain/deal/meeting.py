"""Count an irregularity once, when a director's report meets the record of the same act."""

from renonce.domain import events as e
from renonce.domain.commands import DealCommand
from renonce.domain.deal import duties, penalty_cards, rectifying
from renonce.domain.deal.irregularity import Irregularity
from renonce.domain.deal.state import Deal
from renonce.domain.irregularities import Disposal, Fate, Option, Selection, Withdrawn
from renonce.domain.points import SHOWN_BY_THE_CARDS, Issue, Point


def meet(deal: Deal) -> None:
    """Match a report to what the record shows. No card is moved on a guess.

    A report that is plainly of the card just played gives it its choices. Any other is matched
    only once both have run their course, and only if the card fared alike in both.
    """
    single = [each for each in deal.irregularities.counted if each.seat and not each.twin]
    for shown in [each for each in single if not each.is_reported]:
        for report in (each for each in single if each.is_reported and _fits(each, shown)):
            if _is_open(deal, shown) and _can_settle(report, shown):
                _settle(deal, report, shown)
                return
            if not _is_open(deal, shown) and _fared_alike(deal, report, shown):
                _give_way(deal, report, shown)
                report.stand_for(shown)
                return


def _fits(report: Irregularity, shown: Irregularity) -> bool:
    def agree(ours: object, theirs: object) -> bool:
        return ours is None or theirs is None or ours == theirs

    if (report.occasion, report.seat) != (shown.occasion, shown.seat):
        return False
    if report.card and shown.card and not report.card.may_be(shown.card):
        return False
    due = (each.rectification.found.get(Point.DUE) for each in (report, shown))
    return agree(report.trick, shown.trick) and agree(*due)


def _is_plain(report: Irregularity, shown: Irregularity) -> bool:
    """Return whether two that fit both name the card or the trick."""
    cards = (each.card and each.card.rank for each in (report, shown))
    return all(cards) or bool(report.trick and shown.trick)


def _is_open(deal: Deal, irregularity: Irregularity) -> bool:
    if irregularity.is_only_noted:
        return False
    return rectifying.is_waiting(deal, irregularity) or bool(irregularity.cards_to_go_back)


def _can_settle(report: Irregularity, shown: Irregularity) -> bool:
    if any(map(report.is_told, SHOWN_BY_THE_CARDS)):
        return False  # More cards were played before the director came.
    if report.moment < shown.moment:
        return _is_plain(report, shown)
    return not isinstance(report.rectification.awaited, Issue)


def _fared_alike(deal: Deal, report: Irregularity, shown: Irregularity) -> bool:
    def went_back(each: Irregularity) -> bool:
        his = (x for x in each.rectification.every(Disposal) if x.seat is each.seat)
        was_withdrawn = bool(each.rectification.every(Withdrawn))
        return was_withdrawn or any(x.fate not in (Fate.PLAYED, Fate.CLEARED) for x in his)

    # While play goes on, a call that follows the cards may well be for a later act.
    is_later = report.moment > shown.moment and not (deal.play_is_over or _is_plain(report, shown))
    return not (is_later or _is_open(deal, report)) and went_back(report) == went_back(shown)


def _give_way(deal: Deal, report: Irregularity, shown: Irregularity) -> None:
    """Lift the duties that an earlier report left, since the record now gives them their place."""
    if report.moment < shown.moment:
        deal.penalties.pick_up([x for x in deal.penalties.cards if x.moment in report.moments])
        deal.irregularities.release(report, report.rectification.steps)


def _settle(deal: Deal, report: Irregularity, shown: Irregularity) -> None:
    """Apply a report's findings and choices to the cards, as if they had been recorded now."""
    _give_way(deal, report, shown)
    deal.irregularities.drop(report)
    shown.take_over(report)
    rectifying.assess(deal, shown)
    for option, suits, _ in report.selections:
        choice = None if shown.rectification.choice else duties.choice(deal)
        if choice and Selection(option, suits) in choice.selections and _is_on_a_lead(option):
            demanded = suits[0] if option is Option.LEAD_DEMAND else None
            chosen = e.LeadOptionChosen(demanded=demanded, forbidden=() if demanded else suits)
            penalty_cards.choose_lead_option(deal, chosen)


def _is_on_a_lead(option: Option) -> bool:
    return option in (Option.LEAD_DEMAND, Option.LEAD_FORBID, Option.LEAD_FREE)


def is_restated(deal: Deal, command: DealCommand) -> bool:
    """Return whether a choice only repeats one that a report has just given to the cards."""
    if not deal.irregularities.each or not (chosen := rectifying.as_option(command)):
        return False
    latest, choice = deal.irregularities.each[-1], duties.choice(deal)
    if not (report := latest.twin) or latest.is_reported or not rectifying.is_current(deal, latest):
        return False
    is_offered = choice and chosen.option in choice.options
    return not is_offered and chosen.selection.line in [each.line for each in report.selections]
