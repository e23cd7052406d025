"""`incidents` and `deals`: finding one's way in the log."""

from typing import Annotated

from renonce.adapters.cli.app import Session, command, option
from renonce.adapters.ledger import incidents as ledger
from renonce.adapters.ledger.incidents import Listed
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import say
from renonce.projections.ruling import State

Limit = Annotated[int, option(N_("How many at most (50)."), min=1, max=10**9, metavar="N")]


@command("incidents", N_("List the incidents, the latest first."))
def incidents(
    session: Session,
    state: Annotated[State | None, option(N_("Only those in this state."), metavar="STATE")] = None,
    limit: Limit = 50,
) -> None:
    with session.log() as log:
        _print(session, ledger.incidents(log, state, limit))


@command("deals", N_("List the deals, the latest first, with or without an incident."))
def deals(
    session: Session,
    board: Annotated[
        int | None, option(N_("Only this board."), min=1, max=10**9, metavar="N")
    ] = None,
    event: Annotated[str | None, option(N_("Only this event."), metavar="TEXT")] = None,
    limit: Limit = 50,
) -> None:
    with session.log() as log:
        _print(session, ledger.deals(log, board=board, event=event, limit=limit))


def _print(session: Session, found: list[Listed]) -> None:
    if session.json:
        for each in found:
            session.emit(each._asdict())
    elif not found:
        session.out.line(say("There is nothing to list."))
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
                each.short_id,
                each.status,
                str(each.board or ""),
                each.declared,
                each.occasion,
                each.closes,
            ]
            for each in found
        ]
        session.out.table(header, rows)
