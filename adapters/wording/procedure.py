"""How a case was handled, in words: its notes, its accounts and its polls."""

from collections.abc import Sequence
from itertools import groupby

from renonce.adapters.wording import history, reasoning, remedies
from renonce.adapters.wording.language import N_, spoken
from renonce.adapters.wording.notation import NOTATIONS
from renonce.adapters.wording.terms import term, tr
from renonce.domain.events import CardPlayed, Finding
from renonce.projections import accounts
from renonce.projections.accounts import Account
from renonce.projections.procedure import Note, Point

POINTS = {
    Point.DISPUTED: N_(
        "Which account is true. Adopt the likelier (Law 85A). If you cannot tell, the facts are "
        "undetermined (Law 85B)."
    ),
    Point.UNDETERMINED: N_(
        "The facts are undetermined, so the ruling need only let the board be scored (Law 85B). "
        "Tell both sides that they may appeal."
    ),
    Point.NOT_PROVEN: N_(
        "Not proven means less likely than not (Law 85A). If the facts cannot be determined at all,"
        " Law 85B applies instead."
    ),
    Point.ASKED_LATE: N_(
        "The call is recorded {minutes} min after the time to ask for a ruling had run out "
        "(Law 92B)."
    ),
    Point.RULED_LATE: N_(
        "The ruling was given {minutes} min after the correction period had ended. Changing the "
        "score then needs the organiser's approval (Law 79C)."
    ),
    Point.DIRECTOR_ERROR: N_(
        "If the director's error leaves no way to score the board normally, treat both sides as "
        "non-offending (Law 82C)."
    ),
    Point.ONE_SIDE_REVOKED: N_(
        "The ruling cites Law 64C2b, which is for revokes by both sides. The record has no such "
        "pair of revokes."
    ),
    Point.CONSENT: N_(
        "Whether both partners, or the captain, agree to the appeal by {side} (Law 92D)."
    ),
    Point.MEMBER_PLAYED: N_("{name} heard the appeal, and appears to be a player in the case."),
    Point.MEMBER_RULED: N_("{name} heard the appeal, and appears to be the director who ruled."),
}
_REMEDIES = {
    Point.DISPUTED: remedies.UNDETERMINED,
    Point.NOT_PROVEN: remedies.UNDETERMINED,
    Point.DIRECTOR_ERROR: remedies.SCORE_EACH_SIDE,
}
FINDINGS = {
    Finding.AGREED: N_("The facts are agreed."),
    Finding.FOUND: N_("The facts are as the reason says (Law 85A)."),
    Finding.NOT_PROVEN: N_("The revoke is not proven (Law 85A)."),
    Finding.UNDETERMINED: N_("The facts cannot be determined (Law 85B)."),
}
"""As a director or a committee is offered them."""
_MATTERS = {
    True: N_("The dispute matters: the accounts give different results."),
    False: N_("The accounts give the same result after any transfer. Equity may still differ."),
    None: N_("Whether the dispute matters is not known until each account gives a result."),
}


def note(noted: Note) -> str:
    text, template = tr(POINTS[noted.point], **noted.facts), _REMEDIES.get(noted.point)
    return remedies.with_remedy(text, template.fill() if template else None)


def heading(account: Account) -> str:
    message = N_("Account by {by} (adopted)") if account.adopted else N_("Account by {by}")
    return tr(message, by=account.by)


def story(account: Account) -> list[str]:
    """What an account says, with its cards run together."""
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
    """The revokes that an account shows, and the result."""
    assessment = account.assessment
    lines = [] if assessment.verdicts else [tr("It shows no revoke.")]
    for verdict in assessment.verdicts:
        first, *_, conclusion = reasoning.reasons(verdict, withheld=False)
        lines.append(f"{first.text} {conclusion.text}")
    after = assessment.after_transfer
    result = reasoning.result(assessment.deal, after) if after else tr("not yet known")
    return [*lines, tr("{label}: {value}", label=tr("After transfer"), value=result)]


def dispute(told: Sequence[Account]) -> list[str]:
    """Where the accounts part, and whether that matters."""
    if len(told) < 2:
        return []
    if (place := accounts.parting(told)) is None:
        return [tr("The accounts agree.")]
    versions = [tr("{label}: {value}", label=e.by, value=_at(e, place)) for e in told]
    return [tr("They part here."), *versions, tr(_MATTERS[accounts.matters(told)])]


def _at(account: Account, place: int) -> str:
    if place >= len(account.events):
        return tr("Nothing more is told.")
    event = account.events[place]
    for play in account.assessment.deal.cards.plays:
        is_named = isinstance(event, CardPlayed) and event.card and event.card.rank
        if is_named and event == CardPlayed(seat=play.seat, card=play.card):
            return tr("Trick {trick}: {text}", trick=play.trick, text=history.event(event))
    return history.event(event)
