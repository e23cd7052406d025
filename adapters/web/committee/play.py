"""Tapping in the hands, and the cards as they were played."""

from typing import Annotated

from fastapi import APIRouter, Request, Response

from renonce.adapters.application.case import Case
from renonce.adapters.application.commands import DealChange
from renonce.adapters.application.recording import GiveHands, Play, Undo, as_told, last_play
from renonce.adapters.application.rights import Right
from renonce.adapters.pages.deals import DealView
from renonce.adapters.web.actions import AT_THE_TABLE, CARDS, offered
from renonce.adapters.web.forms import Field, Submission, Submitted, terms
from renonce.adapters.web.responses import page, see
from renonce.adapters.web.visitors import Visit, who_may
from renonce.adapters.wording import history
from renonce.adapters.wording.language import N_, spoken
from renonce.adapters.wording.notation import NOTATIONS
from renonce.adapters.wording.terms import tr
from renonce.domain.cards import PACK, SUITS, TRICKS, in_order
from renonce.domain.seats import SEATS, Seat, Witness
from renonce.projections.frames import frames

router = APIRouter(prefix="/deals/{deal}")
Finder = Annotated[Visit, who_may(Right.FIND_FACTS)]
_CARD = Field("card", N_("Card"), "select", terms(CARDS))
_SEAT = Field("seat", N_("Played out of turn by"), "select", terms(Seat))
_REASON = Field("reason", N_("Reason, if you change a hand that is on record"))


def _keyboard() -> dict[str, object]:
    """Return the letters that name a card, in the reader's language. A ten is typed as 1."""
    notation = NOTATIONS[spoken.get()]
    ranks = {letter[0]: rank for letter, rank in notation.ranks.items()}
    letters = " ".join(map(notation.suit, SUITS))
    return {"suits": notation.suits, "ranks": ranks, "letters": letters}


def _table(
    request: Request, visit: Visit, case: Case, account: Witness | None, submission: Submission
) -> Response:
    shown = as_told(case, account) if account else case
    last = last_play(case.log, account)
    return page(
        request,
        "play.html",
        view=DealView(case),
        table=DealView(shown),
        frame=frames(shown.assessment)[-1],
        account=account,
        undo=last and " ".join(map(history.event, last.events)),
        submission=submission,
        seat=_SEAT,
        pack=in_order(CARDS),
        keyboard=_keyboard(),
        actions={} if account else offered(visit, case, AT_THE_TABLE),
    )


@router.get("/cards")
def play(request: Request, visit: Finder, deal: str, account: Witness | None = None) -> Response:
    return _table(request, visit, visit.load(deal), account, Submission())


@router.post("/cards")
def tap(
    request: Request,
    visit: Finder,
    deal: str,
    submission: Submitted,
    account: Witness | None = None,
) -> Response:
    """With `stay`, the answer is the page itself, from which `play.js` takes what has changed."""
    told = submission.given((_CARD, _SEAT), "undo", "stay")
    seen = {"deal": deal, "version": submission.version, "account": account}

    def perform() -> Case:
        is_undo = "undo" in submission.values
        command: DealChange = Undo.of(**seen) if is_undo else Play.of(**seen, **told)
        return visit.execute(command, submission.key, (told, account))

    case = submission.attempt(perform, (), "card")
    if case and "stay" not in submission.values:
        return see(f"/deals/{case.id}/cards" + (f"?account={account}" if account else ""))
    return _table(request, visit, case or visit.load(deal), account, submission)


def _hands(request: Request, case: Case, submission: Submission) -> Response:
    dealt = case.assessment.deal.setting.dealt
    on_record = {seat: " ".join(in_order(dealt.get(seat, ()))) for seat in SEATS}
    return page(
        request,
        "hands.html",
        view=DealView(case),
        hands={seat: submission.values.get(seat, cards) for seat, cards in on_record.items()},
        full=TRICKS,
        submission=submission,
        reason=_REASON,
        pack=PACK,
        keyboard=_keyboard(),
    )


@router.get("/hands")
def hands(request: Request, visit: Finder, deal: str) -> Response:
    return _hands(request, visit.load(deal), Submission())


@router.post("/hands")
def give_hands(request: Request, visit: Finder, deal: str, submission: Submitted) -> Response:
    submission.given((_REASON,), "filling", *SEATS)
    tapped = {seat: submission.values.get(seat, "").split() for seat in SEATS}
    told = {"hands": {seat: cards for seat, cards in tapped.items() if cards}}
    if not told["hands"]:
        submission.errors.setdefault("", tr("Tap the cards of at least one hand."))

    def perform() -> Case:
        reason = submission.values.get("reason")
        command = GiveHands.of(deal=deal, version=submission.version, reason=reason, **told)
        return visit.execute(command, submission.key, told)

    if case := submission.attempt(perform, (_REASON,)):
        return see(f"/deals/{case.id}/cards")
    return _hands(request, visit.load(deal), submission)
