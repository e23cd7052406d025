"""`decide`, `amend`, `fix`, `penalize` and `incidents`."""

from datetime import datetime
from typing import Annotated

import typer

from renonce.adapters.cli import views
from renonce.adapters.cli.app import DealName, Session, argument, command, option
from renonce.adapters.cli.options import Answer, Reason, Seen, text
from renonce.adapters.errors import Refused
from renonce.adapters.formats.words import keyword
from renonce.adapters.ledger import deciding
from renonce.adapters.ledger.deciding import Fix
from renonce.adapters.ledger.incidents import incidents as listed
from renonce.adapters.store.database import SHORT_ID
from renonce.adapters.wording import decisions, reasoning, refusals
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import say, term
from renonce.domain.refusal import Why
from renonce.domain.rulings import Action, Cause, SidePenalised
from renonce.domain.seats import Side
from renonce.projections.ruling import State


@command("decide", N_("Give the ruling, with your answer on equity."))
def decide(
    session: Session,
    deal: DealName,
    answer: Answer,
    reason: Annotated[str | None, text(N_("Why, for the record."))] = None,
    seen: Seen = None,
) -> None:
    judgement = answer.judgement(reason)
    with session.log(create=False) as log:
        views.answer(session, deciding.decide(log, deal, judgement, session.request(seen)))


@command("amend", N_("Give a new ruling over the last. Both are kept."))
def amend(
    session: Session,
    deal: DealName,
    cause: Annotated[Cause, option(N_("What made it necessary."))],
    reason: Reason,
    answer: Answer,
    seen: Seen = None,
) -> None:
    if not (judgement := answer.judgement(reason)):
        raise Refused(say(refusals.REASONS[Why.EQUITY_UNANSWERED]))
    with session.log(create=False) as log:
        views.answer(session, deciding.amend(log, deal, judgement, cause, session.request(seen)))


@command("fix", N_("Supersede a mistyped event. Nothing is overwritten."))
def fix(
    session: Session,
    deal: DealName,
    edits: Annotated[
        list[str],
        argument(
            N_(
                "A version from `history`, and the line that replaces it. Give several pairs to "
                "fix them together; a line may be `strike`, or begin with `insert`."
            ),
            "VERSION LINE...",
        ),
    ],
    reason: Reason,
    strike: Annotated[bool, option(N_("Strike these versions out."), "--strike")] = False,
    insert: Annotated[bool, option(N_("Put the line before that version."), "--insert")] = False,
    seen: Seen = None,
) -> None:
    versions, lines = (edits, ["strike"] * len(edits)) if strike else (edits[::2], edits[1::2])
    if len(versions) != len(lines) or not all(v.isdecimal() and len(v) < 9 for v in versions):
        raise typer.BadParameter(say("Give a version and a line for each fix."))
    fixes = []
    for version, line in zip(map(int, versions), lines, strict=True):
        first, _, rest = line.strip().partition(" ")
        if keyword(first) in (Action.STRIKE, Action.INSERT):
            fixes.append(Fix(Action(keyword(first)), version, rest))
        else:
            fixes.append(Fix(Action.INSERT if insert else Action.REPLACE, version, line))
    with session.log(create=False) as log:
        views.answer(session, deciding.fix(log, deal, fixes, reason, session.request(seen)))


@command("penalize", N_("Give a side a warning, or a procedural penalty."))
def penalize(
    session: Session,
    deal: DealName,
    side: Annotated[Side, option(N_("Which side."))],
    reason: Reason,
    penalty: Annotated[
        str | None, text(N_("Such as “10% of a top”. Without it, a warning."))
    ] = None,
) -> None:
    event = SidePenalised(side=side, reason=reason, penalty=penalty)
    with session.log(create=False) as log:
        views.answer(session, deciding.add(log, deal, event, session.request()))


@command("incidents", N_("List the incidents, the latest first."))
def incidents(
    session: Session,
    state: Annotated[State | None, option(N_("Only those in this state."), metavar="STATE")] = None,
    limit: Annotated[int, option(N_("How many at most (50)."), min=1, max=10**9, metavar="N")] = 50,
) -> None:
    with session.log() as log:
        found = listed(log, state, limit)
    if session.json:
        for each in found:
            session.emit(each._asdict())
    elif not found:
        session.out.line(say("There is no incident to list."))
    else:
        header = [
            say("Deal"),
            say("State"),
            say("Board"),
            say("Contract"),
            say("Event"),
            say("Appeals close"),
        ]
        rows = [
            [
                each.id[-SHORT_ID:],
                say(decisions.STATES[State(each.state)]),
                str(each.board or ""),
                reasoning.stored_contract(each.contract, each.declarer),
                " ".join(filter(None, (each.event, each.date))),
                term(datetime.fromisoformat(each.appeal_deadline)) if each.appeal_deadline else "",
            ]
            for each in found
        ]
        session.out.table(header, rows)
