"""Tapping in the hands, and the cards as they were played."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Request, Response

from renonce.adapters.application.case import Case
from renonce.adapters.application.commands import DealChange
from renonce.adapters.application.recording import (
    Act,
    GiveHands,
    LastPlay,
    Play,
    Undo,
    last_play,
    table_to_play_at,
)
from renonce.adapters.application.rights import Right
from renonce.adapters.formats.table import irregularities
from renonce.adapters.pages.deals import DealView
from renonce.adapters.web.actions import CARDS, IN_THE_PLAY, Action, offered
from renonce.adapters.web.forms import Field, Submission, Submitted, terms
from renonce.adapters.web.responses import page, see
from renonce.adapters.web.visitors import Visit, who_may
from renonce.adapters.wording import history, rectifications
from renonce.adapters.wording.language import N_, spoken
from renonce.adapters.wording.notation import NOTATIONS
from renonce.adapters.wording.terms import tr
from renonce.domain.cards import PACK, SUITS, TRICKS, in_order
from renonce.domain.deal import duties, rectifying
from renonce.domain.deal.state import Deal
from renonce.domain.irregularities import Issue
from renonce.domain.seats import SEATS, Seat, Witness
from renonce.projections.frames import frames

router = APIRouter(prefix="/deals/{deal}")
Finder = Annotated[Visit, who_may(Right.FIND_FACTS)]
_CARD = Field("card", N_("Card"), "select", terms(CARDS))
_SEAT = Field("seat", N_("Played out of turn by"), "select", terms(Seat))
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


def _options(deal: Deal) -> dict[str, str]:
    """Return the line and the label of each option that is open."""
    choice = duties.choice(deal)
    return {each.line: rectifications.option(each) for each in choice.selections} if choice else {}


def _findings(deal: Deal) -> dict[str, str]:
    """Return the line and the label of each finding that could set the open choice aside."""
    waiting = rectifying.pending(deal)
    issues = waiting.rectification.every(Issue) if waiting and waiting.play else []
    return {
        str(each): rectifications.answer(issue.point, each)
        for issue in issues
        for each in irregularities.SAID_ALONE
        if each in issue.answers
    }


def _table(
    request: Request, visit: Visit, case: Case, account: Witness | None, submission: Submission
) -> Response:
    shown = table_to_play_at(case, account)
    last = last_play(case.log, account)
    return page(
        request,
        "play.html",
        view=DealView(case),
        table=DealView(shown),
        frame=frames(shown.assessment)[-1],
        account=account,
        undo=last and _in_words(last),
        submission=submission,
        seat=_SEAT,
        choice=duties.choice(shown.assessment.deal),
        options=_options(shown.assessment.deal),
        findings=_findings(shown.assessment.deal),
        pack=in_order(CARDS),
        keyboard=_keyboard(),
        is_live=shown is case,
        needs_a_reason=last and last.is_ruled_on,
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
    told = submission.given((_CARD, _SEAT, _LINE), "undo", "stay")
    seen = {"deal": deal, "version": submission.version, "account": account}

    def perform() -> Case:
        if "undo" in submission.values:
            command: DealChange = Undo.of(**seen)
        elif "line" in told:
            command = Act.of(**seen, lines=[told["line"]])
        else:
            command = Play.of(**seen, **told)
        return visit.execute(command, submission.key, (told, account))

    case = submission.attempt(perform, (), "card")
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
