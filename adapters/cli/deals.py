"""`record`, `show`, `history` and `replay`: one stored deal."""

from itertools import groupby
from typing import Annotated

from renonce.adapters.cli import views
from renonce.adapters.cli.app import DealName, Laws, Session, argument, command, option
from renonce.adapters.cli.options import Seen, moment
from renonce.adapters.ledger import book
from renonce.adapters.ledger.case import Case
from renonce.adapters.ledger.summary import events, summary
from renonce.adapters.wording import history as wording
from renonce.adapters.wording.language import N_, typed
from renonce.adapters.wording.terms import term
from renonce.domain.clauses import RuleSet
from renonce.projections.trail import trail

At = Annotated[
    str | None, option(N_("As it stood at this version or time."), metavar="VERSION|TIME")
]


def load(session: Session, deal: str, at: str | None = None) -> Case:
    when = None if at is None else int(at) if at.isdecimal() and len(at) < 9 else moment(at)
    with session.log(create=False) as log:
        return book.load(log, deal, when)


@command("record", N_("Add lines of a table record to a deal, all or none."))
def record(
    session: Session,
    deal: Annotated[str, argument(N_("A deal, or `new` to open one."), "DEAL")],
    lines: Annotated[list[str], argument(N_('Each in quotes: "play H8 H4".'), "LINE...")],
    laws: Laws = RuleSet.LAWS_2017,
    like: Annotated[
        str | None, option(N_("Start a new deal with this one's board and hands."), metavar="DEAL")
    ] = None,
    seen: Seen = None,
) -> None:
    with session.log() as log:
        if like:
            lines = [*book.board_lines(book.load(log, like), typed.get()), *lines]
        views.answer(session, book.record(log, deal, lines, session.request(seen), laws))


@command("show", N_("Show a deal, its ruling, and what happens next."))
def show(
    session: Session,
    deal: DealName,
    at: At = None,
    no_hands: Annotated[bool, option(N_("Hide the hands."), "--no-hands")] = False,
) -> int:
    case = load(session, deal, at)
    if session.json:
        session.emit(summary(case))
    else:
        views.deal(session.out, case, hands=not no_hands)
    return bool(case.error)


@command("history", N_("Show who recorded what, and when."))
def history(session: Session, deal: DealName) -> None:
    case = load(session, deal)
    if session.json:
        for each in events(case):
            session.emit(each)
        return
    views.title(session.out, case)
    for envelope, entries in groupby(trail(case.log), key=lambda each: each.recorded.envelope):
        session.out.heading(f"{term(envelope.at)} · {term(envelope.by)}")
        for entry in entries:
            session.out.line(wording.entry(entry), lead=f"{entry.recorded.version:5}  ")


@command("replay", N_("Show the play, trick by trick."))
def replay(session: Session, deal: DealName, at: At = None) -> int:
    case = load(session, deal, at)
    if session.json:
        for trick in case.assessment.deal.tricks:
            cards = [{"seat": play.seat, "card": play.card} for play in trick.plays.values()]
            session.emit({"trick": trick.number, "cards": cards, "winner": trick.winner})
    elif case.error:
        views.deal(session.out, case, hands=False)
    else:
        views.title(session.out, case)
        views.tricks(session.out, case)
        views.revokes(session.out, case, withheld=True)
        views.scores(session.out, case)
    return bool(case.error)
