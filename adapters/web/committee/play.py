"""Tapping in the hands, and the calls and cards as they were made."""

from collections.abc import Callable
from typing import Annotated, NamedTuple

from fastapi import APIRouter, HTTPException, Request, Response

from renonce.adapters.application.case import Case
from renonce.adapters.application.commands import DealChange
from renonce.adapters.application.recording import (
    AddAct,
    Bid,
    GiveHands,
    LastPlay,
    Play,
    Undo,
    last_play,
    table_to_call_at,
    table_to_play_at,
)
from renonce.adapters.application.rights import Right
from renonce.adapters.pages.deals import DealView
from renonce.adapters.web.actions import CARDS, IN_THE_PLAY, Action, offered
from renonce.adapters.web.forms import Field, Submission, Submitted, terms
from renonce.adapters.web.responses import page, see
from renonce.adapters.web.visitors import Visit, who_may
from renonce.adapters.wording import calls, history, points, rectifications, refusals
from renonce.adapters.wording.language import N_, spoken
from renonce.adapters.wording.notation import NOTATIONS
from renonce.adapters.wording.terms import tr
from renonce.domain.cards import PACK, SUITS, TRICKS, in_order
from renonce.domain.contract import CALLS, Call
from renonce.domain.deal import auction, duties, rectifying
from renonce.domain.deal.irregularity import Irregularity
from renonce.domain.deal.state import Deal
from renonce.domain.points import Point
from renonce.domain.refusal import Refusal, Why
from renonce.domain.seats import SEATS, Seat, Witness
from renonce.projections.frames import frames

router = APIRouter(prefix="/deals/{deal}")
Finder = Annotated[Visit, who_may(Right.FIND_FACTS)]
_CARD = Field("card", N_("Card"), "select", terms(CARDS))
_SEAT = Field("seat", N_("Played out of turn by"), "select", terms(Seat))
_CALL = Field("call", N_("Call made"), "select", terms(CALLS))
_CALLER = Field("seat", N_("Called out of turn by"), "select", terms(Seat))
_LINE = Field("line", N_("Choice"))
_REASON = Field("reason", N_("Reason, if you change a hand that is on record"))
_UNDO = Action(N_("Undo"), Undo, [Field("reason", N_("Reason"), required=True)])
_FORMS = IN_THE_PLAY | {"undo": _UNDO}


def _in_words(last: LastPlay) -> str:
    told = (each for event in last.events for each in event.nested_events() or [event])
    return " ".join(map(history.event, told))


def _keyboard() -> dict[str, object]:
    """Return the letters that name a card, in the reader's language. A ten is typed as 1."""
    notation = NOTATIONS[spoken.get()]
    ranks = {letter[0]: rank for letter, rank in notation.ranks.items()}
    letters = " ".join(map(notation.suit, SUITS))
    return {"suits": notation.suits, "ranks": ranks, "letters": letters}


class _Taps(NamedTuple):
    legend: str
    lines: dict[str, str]
    """Each line of a table record has the label of the button that adds it."""


def _finding(irregularity: Irregularity, point: Point, answers: list[str]) -> _Taps:
    lines = {f"found {point} {each}": rectifications.answer(point, each) for each in answers}
    caution = tr("Ask this away from the table.") * points.POINTS[point].is_private
    return _Taps(f"{rectifications.question(irregularity.occasion, point)} {caution}", lines)


def _awaited(deal: Deal) -> _Taps | None:
    """Return the options that are open, or else the answers to what must be found."""
    if choice := duties.choice(deal):
        legend = tr("{by} to choose ({clause})", by=choice.by, clause=choice.clause)
        return _Taps(legend, {each.line: rectifications.option(each) for each in choice.selections})
    waiting, issue = rectifying.pending(deal), rectifying.lacking(deal)
    if waiting and issue and not waiting.is_reported:
        return _finding(waiting, issue.point, [*issue.answers])
    return None


def _tapping(case: Case, shown: Case, account: Witness | None = None) -> dict[str, object]:
    """Return what the bidding box and the card table both show."""
    last = last_play(case.log, account)
    return {
        "view": DealView(case),
        "table": DealView(shown),
        "undo": last and _in_words(last),
        "needs_a_reason": last and last.is_ruled_on,
        "awaited": _awaited(shown.assessment.deal),
        "exceptions": [_finding(*each) for each in rectifying.may_be_found(shown.assessment.deal)],
    }


def _tapped(
    visit: Visit,
    deal: str,
    submission: Submission,
    fields: tuple[Field, Field],
    made: Callable[..., DealChange],
    account: Witness | None = None,
) -> Case | None:
    """Record one tap: an undo, a choice or finding, or else the call or card in `fields`."""
    told = submission.given((*fields, _LINE), "undo", "stay")
    seen = {"deal": deal, "version": submission.version, "account": account}

    def perform() -> Case:
        if "undo" in submission.values:
            command: DealChange = Undo.of(**seen)
        elif "line" in told:
            command = AddAct.of(**seen, lines=[told["line"]])
        else:
            command = made(**seen, **told)
        return visit.execute(command, submission.key, (told, account))

    return submission.attempt(perform, (), fields[0].name)


def _box(request: Request, case: Case, submission: Submission) -> Response:
    shown = table_to_call_at(case)
    deal = shown.assessment.deal
    made, turn = auction.standing(deal), auction.turn(deal)
    if not turn:
        state = refusals.reason(Refusal(Why.DEALER_NEEDED))
    elif auction.final_pass(made):
        state = tr("The auction is over.")
    else:
        state = tr("{seat} is to call.", seat=turn)

    def is_lawful(call: Call) -> bool:
        if not turn or auction.final_pass(made) or auction.is_insufficient(call, made):
            return False
        return not call.is_a_double or auction.may_double(turn, call, made)

    told = [*(DealView(shown).steps if made else ()), *calls.in_force(deal)]
    return page(
        request,
        "auction.html",
        **_tapping(case, shown),
        box={call: is_lawful(call) for call in CALLS},
        state=state,
        steps=[each for each in dict.fromkeys(told) if each != state],
        submission=submission,
        seat=_CALLER,
    )


@router.get("/auction")
def bidding_box(request: Request, visit: Finder, deal: str) -> Response:
    return _box(request, visit.load(deal), Submission())


@router.post("/auction")
def bid(request: Request, visit: Finder, deal: str, submission: Submitted) -> Response:
    case = _tapped(visit, deal, submission, (_CALL, _CALLER), Bid.of)
    if case and "stay" not in submission.values:
        return see(f"/deals/{case.id}/auction")
    return _box(request, case or visit.load(deal), submission)


def _table(
    request: Request, visit: Visit, case: Case, account: Witness | None, submission: Submission
) -> Response:
    shown = table_to_play_at(case, account)
    return page(
        request,
        "play.html",
        **_tapping(case, shown, account),
        frame=frames(shown.assessment)[-1],
        account=account,
        submission=submission,
        seat=_SEAT,
        pack=in_order(CARDS),
        keyboard=_keyboard(),
        is_live=shown is case,
        actions=offered(visit, shown, IN_THE_PLAY),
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
    case = _tapped(visit, deal, submission, (_CARD, _SEAT), Play.of, account)
    if case and "stay" not in submission.values:
        return _back_to_the_table(case, account)
    return _table(request, visit, case or visit.load(deal), account, submission)


def _back_to_the_table(case: Case, account: Witness | None) -> Response:
    return see(f"/deals/{case.id}/cards" + (f"?account={account}" if account else ""))


def _action(name: str) -> Action:
    if name not in _FORMS:
        raise HTTPException(404)
    return _FORMS[name]


def _form(
    request: Request, case: Case, name: str, account: Witness | None, submission: Submission
) -> Response:
    action, warning = _action(name), None
    if action is _UNDO and (last := last_play(case.log, account)):
        warning = tr(
            "This takes back: {text} The ruling was given on that play. If the figures change, "
            "the ruling must be amended or varied.",
            text=_in_words(last),
        )
    context = {"title": tr(action.title), "fields": action.fields, "warning": warning}
    return page(request, "action.html", view=DealView(case), submission=submission, **context)


@router.get("/cards/{name}")
def form(
    request: Request, visit: Finder, deal: str, name: str, account: Witness | None = None
) -> Response:
    return _form(request, visit.load(deal), name, account, Submission())


@router.post("/cards/{name}")
def act(
    request: Request,
    visit: Finder,
    deal: str,
    name: str,
    submission: Submitted,
    account: Witness | None = None,
) -> Response:
    action = _action(name)
    told = submission.given(action.fields)
    seen = {"deal": deal, "version": submission.version, "account": account}

    def perform() -> Case:
        command = action.kind.of(**seen, **action.shape(told))
        return visit.execute(command, submission.key, (name, told, account))

    if case := submission.attempt(perform, action.fields, action.blame):
        return _back_to_the_table(case, account)
    return _form(request, visit.load(deal), name, account, submission)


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
