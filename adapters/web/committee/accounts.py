"""Two accounts of the play side by side, and what is found to be true."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from fastapi import APIRouter, Request, Response

from renonce.adapters.application.accounts import Adopt, Deny, FindFacts
from renonce.adapters.application.case import Case
from renonce.adapters.application.commands import DealChange
from renonce.adapters.pages.deals import DealView
from renonce.adapters.web.committee.play import Finder
from renonce.adapters.web.forms import Field, Submission, Submitted, terms
from renonce.adapters.web.responses import page, see
from renonce.adapters.web.visitors import EarlierVersion, Reader
from renonce.adapters.wording.accounts import FINDINGS
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr
from renonce.domain.cards import Card
from renonce.domain.seats import Seat, Side
from renonce.projections.evidence import Account

router = APIRouter(prefix="/deals/{deal}")
Place = tuple[int, Seat]
_MIXED = {f"mixed-{side}": side for side in Side}
_DENIED_BY = Field("by", N_("Given by"), "radio", terms(Side), required=True)


class Column(NamedTuple):
    account: Account
    heading: str
    story: list[str]
    outcome: list[str]
    table: DealView


def _fields(case: Case) -> tuple[Field, Field]:
    """Return a form with one question, whose answers are the accounts and the findings."""
    choices = {
        str(by): tr("The account given by {by} is true (Law 85A).", by=by)
        for by in case.assessment.deal.proceedings.accounts
    }
    choices |= {str(finding): tr(words) for finding, words in FINDINGS.items()}
    mixed = N_("The facts cannot be determined, and only {side} mixed their cards (Law 66D).")
    choices |= {choice: tr(mixed, side=side) for choice, side in _MIXED.items()}
    return (
        Field("finding", N_("What do you find?"), "radio", lambda: choices, required=True),
        Field("text", N_("Reason"), "area", required=True),
    )


def _cards(account: Account) -> dict[Place, Card | None]:
    return {(play.trick, play.seat): play.card for play in account.assessment.deal.played_cards()}


def _disputed(told: Sequence[Account]) -> set[Place]:
    """Return the places at which two accounts give different cards."""
    first_told: dict[Place, Card | None] = {}
    disputed = set()
    for account in told:
        for place, card in _cards(account).items():
            if first_told.setdefault(place, card) != card:
                disputed.add(place)
    return disputed


def _accused(case: Case) -> list[Side]:
    """Return the sides that have yet to answer a report of their revoke, which no card shows."""
    revokes = [each.revoke for each in case.assessment.verdicts if not each.revoke.suspect.play]
    unheard = [side for side in Side if side not in case.assessment.deal.proceedings.accounts]
    return [side for side in unheard if any(each.side in (None, side) for each in revokes)]


def _page(request: Request, case: Case, submission: Submission) -> Response:
    view = DealView(case)
    told = view.accounts.told
    columns = [
        Column(account, *words, DealView(replace(case, assessment=account.assessment)))
        for account, words in zip(told, view.accounts.worded(), strict=True)
    ]
    return page(
        request,
        "accounts.html",
        view=view,
        columns=columns,
        disputed=_disputed(told),
        unheard=[side for side in Side if side not in view.deal.proceedings.accounts],
        may_deny=_accused(case),
        fields=_fields(case),
        submission=submission,
    )


@router.get("/accounts")
def accounts(request: Request, visit: Reader, deal: str, at: EarlierVersion) -> Response:
    return _page(request, visit.load(deal, at), Submission())


@router.post("/denial")
def deny(request: Request, visit: Finder, deal: str, submission: Submitted) -> Response:
    told = submission.given((_DENIED_BY,))

    def perform() -> Case:
        command = Deny.of(deal=deal, version=submission.version, **told)
        return visit.execute(command, submission.key, told)

    if case := submission.attempt(perform, ()):
        return see(f"/deals/{case.id}/accounts")
    return _page(request, visit.load(deal), submission)


@router.post("/accounts")
def find(request: Request, visit: Finder, deal: str, submission: Submitted) -> Response:
    case = visit.load(deal)
    told = submission.given(_fields(case))

    def perform() -> Case:
        found, common = told["finding"], {"deal": deal, "version": submission.version}
        if found in FINDINGS:
            command: DealChange = FindFacts.of(**common, **told)
        elif found in _MIXED:
            undetermined = {"finding": "undetermined", "mixed": _MIXED[found]}
            command = FindFacts.of(**common, **undetermined, text=told["text"])
        else:
            command = Adopt.of(**common, by=found, text=told["text"])
        return visit.execute(command, submission.key, told)

    if submission.attempt(perform, _fields(case), "finding"):
        return see(f"/deals/{case.id}/accounts")
    return _page(request, case, submission)
