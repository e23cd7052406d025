"""`equity` and `effect`: help in judging damage."""

import re
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from renonce.adapters.cli import views
from renonce.adapters.cli.app import DealName, Laws, Session, argument, command, option
from renonce.adapters.cli.deals import load
from renonce.adapters.cli.screen import Screen
from renonce.adapters.errors import NoAdvice
from renonce.adapters.formats.files import files
from renonce.adapters.ledger import book, checking, comparison
from renonce.adapters.ledger.advising import advice_on, advice_summary
from renonce.adapters.ledger.case import Case
from renonce.adapters.wording import decisions
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import say, signed
from renonce.domain.clauses import RuleSet
from renonce.projections import effect as worth
from renonce.projections.equity import Advice, established


@command("equity", N_("Double-dummy advice on the damage that a revoke did (Law 64C)."))
def equity(
    session: Session,
    target: Annotated[str, argument(N_("A stored deal, or a file."), "DEAL|FILE")],
    laws: Laws = RuleSet.LAWS_2017,
) -> int:
    from renonce.adapters.solver.client import Solver

    cases = list(_cases(session, target, laws))
    chosen = [each for each in cases if established(each.assessment)] or cases[:1]
    failed = False
    with closing(Solver()) as solver:
        for case in chosen:
            advice = None
            try:
                advice = advice_on(case, solver)
            except NoAdvice as error:
                session.err.line(str(error), "red")
                failed = True
            if session.json:
                where = {"source": case.source._asdict()} if case.source and len(cases) > 1 else {}
                session.emit(advice_summary(case, advice) | where)
            elif advice:
                views.title(session.out, case)
                show_advice(session.out, case, advice)
    return failed


def _cases(session: Session, target: str, laws: RuleSet) -> Iterator[Case]:
    if re.fullmatch("[0-9a-fA-F-]{4,}", target) and not Path(target).exists():
        yield load(session, target)
        return
    yield from checking.deals_only(checking.check(files([target]), laws))


def show_advice(screen: Screen, case: Case, advice: Advice, *, line: bool = True) -> None:
    screen.heading(say("With best play by all four"))
    screen.pairs(decisions.figures(case.assessment, advice))
    screen.line()
    for text in (*decisions.advice(advice), say(decisions.CAVEAT)):
        screen.line(text, lead="  ")
    if line:
        screen.heading(say("The line without the revoke"))
        screen.pairs(decisions.line(advice.line))


@command("effect", N_("What the table result and each ruling are worth, in matchpoints and IMPs."))
def effect(
    session: Session,
    deal: DealName,
    others: Annotated[
        str | None,
        option(N_("North-South's scores at the other tables, such as 420,-50."), metavar="SCORES"),
    ] = None,
) -> None:
    typed = (others or "").replace(",", " ").split()
    if not all(re.fullmatch("[+-]?[0-9]{0,3}0", each) for each in typed):
        raise typer.BadParameter(say("Write the scores as in --others=420,450,-50."))
    with session.log(create=False) as log:
        case = book.load(log, deal)
        field = comparison.field(log, case, [int(each) for each in typed])
    if session.json:
        for stage in comparison.effect_summary(case, field):
            session.emit(stage)
        return
    views.title(session.out, case)
    scores = " ".join("/".join(signed(score) for _, score in each) for each in field)
    session.out.line(say("North-South's scores at the other tables: {scores}.", scores=scores))
    session.out.line()
    rows = [[e.label, *decisions.worth(e.worth(field).values())] for e in comparison.stages(case)]
    session.out.table(["", *decisions.worth_headings(worth.top(field))], rows)
