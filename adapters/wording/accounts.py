"""The wording of disputed facts: each side's account, and the findings to choose from."""

from collections.abc import Sequence
from itertools import groupby

from renonce.adapters.wording import history, reasoning
from renonce.adapters.wording.language import N_, spoken
from renonce.adapters.wording.notation import NOTATIONS
from renonce.adapters.wording.terms import labelled, term, tr
from renonce.domain.events import CardPlayed, Finding
from renonce.projections import evidence
from renonce.projections.evidence import Account

FINDINGS = {
    Finding.AGREED: N_("The facts are agreed."),
    Finding.FOUND: N_("The facts are as the reason says (Law 85A)."),
    Finding.NOT_PROVEN: N_("What was alleged is not proven (Law 85A)."),
    Finding.UNDETERMINED: N_("The facts cannot be determined (Law 85B)."),
}
"""The findings as a director or a committee is offered them."""
_MATTERS = {
    True: N_("The dispute matters: the accounts give different results."),
    False: N_("The accounts give the same result after any transfer. Equity may still differ."),
    None: N_("Whether the dispute matters is not known until each account gives a result."),
}


def heading(account: Account) -> str:
    if account.has_grown:
        return tr("Account by {by} (adopt it again to take in its last lines)", by=account.by)
    message = N_("Account by {by} (adopted)") if account.adopted else N_("Account by {by}")
    return tr(message, by=account.by)


def story(account: Account) -> list[str]:
    """Retell an account, with each run of cards on one line."""
    lines = []
    for are_cards, events in groupby(account.events, key=lambda each: type(each) is CardPlayed):
        if are_cards:
            seat = NOTATIONS[spoken.get()].seat
            cards = (each for each in events if isinstance(each, CardPlayed))
            lines.append(", ".join(f"{seat(each.seat)} {term(each.card)}" for each in cards))
        else:
            lines += map(history.event, events)
    return lines


def outcome(account: Account) -> list[str]:
    """Describe the revokes that an account shows, and its result."""
    assessment = account.assessment
    if assessment.deal.evidence.is_denied:
        lines = [tr("It denies the reported revoke.")]
    else:
        lines = [] if assessment.verdicts else [tr("It shows no revoke.")]
    lines += map(reasoning.irregularity, assessment.deal.irregularities.counted)
    lines += map(reasoning.in_brief, assessment.verdicts)
    after = assessment.after_transfer
    result = reasoning.result(assessment.deal, after) if after else tr("not yet known")
    label = tr("After transfer") if assessment.verdicts else tr("At the table")
    return [*lines, labelled(label, result)]


def dispute(told: Sequence[Account]) -> list[str]:
    """Say where the accounts differ, and whether that matters."""
    if len(told) < 2:
        return []
    if (place := evidence.first_difference(told)) is None:
        return [tr("The accounts agree.")]
    versions = [labelled(e.by, _at(e, place)) for e in told]
    return [tr("They part here."), *versions, tr(_MATTERS[evidence.results_differ(told)])]


def _at(account: Account, place: int) -> str:
    if place >= len(account.events):
        return tr("Nothing more is told.")
    event = account.events[place]
    for play in account.assessment.deal.cards.plays:
        is_named = isinstance(event, CardPlayed) and event.card and event.card.rank
        if is_named and event == CardPlayed(seat=play.seat, card=play.card):
            return tr("Trick {trick}: {text}", trick=play.trick, text=history.event(event))
    return history.event(event)
