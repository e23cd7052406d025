"""`incidents` and `deals`: finding one's way in the log."""

from typing import TYPE_CHECKING, Annotated

from renonce.adapters.cli.app import Context, command, option
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr
from renonce.projections.incident import State

if TYPE_CHECKING:
    from renonce.adapters.application.deals.questions import Page

Limit = Annotated[int, option(N_("How many at most (50)."), min=1, max=10**9, metavar="N")]
After = Annotated[str | None, option(N_("Go on from where a list stopped."), metavar="CURSOR")]


@command("incidents", N_("List the incidents, the latest first."))
def incidents(
    context: Context,
    state: Annotated[State | None, option(N_("Only those in this state."), metavar="STATE")] = None,
    limit: Limit = 50,
    after: After = None,
) -> None:
    from renonce.adapters.application.deals.questions import ListIncidents

    _print(context, context.look_up(ListIncidents.of(state=state, limit=limit, after=after)))


@command("deals", N_("List the deals, the latest first, with or without an incident."))
def deals(
    context: Context,
    board: Annotated[
        int | None, option(N_("Only this board."), min=1, max=10**9, metavar="N")
    ] = None,
    event: Annotated[str | None, option(N_("Only this event."), metavar="TEXT")] = None,
    limit: Limit = 50,
    after: After = None,
) -> None:
    from renonce.adapters.application.deals.questions import ListDeals

    asked = ListDeals.of(board=board, event=event, limit=limit, after=after)
    _print(context, context.look_up(asked))


def _print(context: Context, page: "Page") -> None:
    if context.json:
        for each in page.rows:
            context.emit(each.summary())
    elif not page.rows:
        context.out.line(tr("There is nothing to list."))
    else:
        header = [
            tr("Deal"),
            tr("State"),
            tr("Board"),
            tr("Contract"),
            tr("Event"),
            tr("Appeals close"),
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
            for each in page.rows
        ]
        context.out.table(header, rows)
        if page.next:
            context.out.line(tr("For more, add --after {cursor}", cursor=page.next), "dim")
