"""The commands that advise on damage, give a ruling and hear an appeal."""

import re
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from renonce.adapters.application import appeals, deciding
from renonce.adapters.application.case import Case
from renonce.adapters.application.deals import Show, WriteSlip
from renonce.adapters.application.equity import (
    Advise,
    Effect,
    advice_on,
    advice_summary,
    effect_summary,
    headings,
    stages,
    worth_advising,
)
from renonce.adapters.application.penalties import Penalize
from renonce.adapters.application.rulings import Amend, Decide, Judged
from renonce.adapters.cli import views
from renonce.adapters.cli.app import Cli, OwnLaws, argument, command, option
from renonce.adapters.cli.terminal import Terminal
from renonce.adapters.errors import NoAdvice
from renonce.adapters.formats.files import files
from renonce.adapters.solver.client import Solver
from renonce.adapters.wording import decisions
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import signed, tr
from renonce.domain.clauses import RuleSet
from renonce.domain.rulings import Equity
from renonce.projections.equity import Advice


@dataclass
class EquityOptions:
    """Shorter ways to answer the question of equity than `--equity`, `--ns` and `--ew` alone."""

    no_damage: Annotated[
        bool, option(N_("No damage: the score stands, with any transfer."), "--no-damage")
    ] = False
    equity_later: Annotated[
        bool, option(N_("The transfer for now; review equity later."), "--equity-later")
    ] = False
    not_proven: Annotated[bool, option(N_("The table result stands."), "--not-proven")] = False
    tricks: Annotated[
        str | None, option(N_("An adjusted score, or a claim: declarer's tricks."), metavar="N")
    ] = None
    weight: Annotated[
        list[str] | None,
        option(
            N_("One outcome of a weighted score, such as 60:11 or 1/3:3NTS=."),
            metavar="WEIGHT:RESULT",
        ),
    ] = None
    ns: Annotated[
        list[str] | None,
        option(
            N_(
                "North-South's score: tricks, a contract (3NTS+1), pass, weights, average, "
                "average+, average-, a percentage (65%) or IMPs (+4imps)."
            ),
            metavar="SCORE",
        ),
    ] = None
    ew: Annotated[list[str] | None, option(N_("East-West's score, likewise."), metavar="SCORE")] = (
        None
    )

    def added_to(self, fields: dict[str, Any]) -> dict[str, Any]:
        switches = {
            Equity.NO_DAMAGE: self.no_damage,
            Equity.LATER: self.equity_later,
            Equity.NOT_PROVEN: self.not_proven,
        }
        answers = [each for each, chosen in switches.items() if chosen]
        answers += [Equity.ADJUSTED for each in (self.tricks, self.weight, self.ns) if each]
        agrees = "equity" not in fields or answers in ([], [fields["equity"]])
        if len(answers) > 1 or not agrees or bool(self.ns) != bool(self.ew):
            raise typer.BadParameter(tr("Give one answer on equity. --ns and --ew go together."))
        return {
            "equity": answers[0] if answers else None,
            "ns": self.tricks or " ".join(self.weight or self.ns or ()),
            "ew": " ".join(self.ew or ()),
            **fields,
        }


def _add_ruling(name: str, kind: type[Judged]) -> None:
    @command(name, kind)
    def rule(cli: Cli, options: EquityOptions, **fields: Any) -> None:
        views.change(cli, kind.of(**options.added_to(fields)))


_add_ruling("decide", Decide)
_add_ruling("amend", Amend)
_add_ruling("appeal decide", appeals.HearAppeal)
views.add_change("penalize", Penalize)
views.add_change("appeal posted", appeals.PostScores)
views.add_change("appeal lodge", appeals.Lodge)
views.add_change("appeal statement", appeals.Statement)
views.add_change("appeal poll", appeals.Poll)
views.add_change("appeal withdraw", appeals.Withdraw)


@command("slip", WriteSlip)
def slip(cli: Cli, **fields: Any) -> int:
    case, rows = cli.execute(WriteSlip.of(**fields))
    if case.error:
        cli.err.line(case.error, "red")
    views.title(cli.out, case)
    cli.out.line()
    cli.out.pairs(rows, indent="")
    return bool(case.error)


@command("equity", Advise)
def equity(
    cli: Cli,
    deal: Annotated[str, argument(N_("A stored deal, or a file."), "DEAL|FILE")],
    laws: OwnLaws = None,
    **fields: Any,
) -> int:
    cases = _cases(cli, Advise.of(deal=deal, **fields), laws)
    failed = False
    with closing(Solver()) as solver:
        for case in worth_advising(cases):
            advice = None
            try:
                advice = advice_on(case, solver)
            except NoAdvice as error:
                cli.err.line(str(error), "red")
                failed = True
            if cli.json:
                cli.emit(advice_summary(case, advice, with_source=len(cases) > 1))
            elif advice:
                views.title(cli.out, case)
                show_advice(cli.out, case, advice)
    return failed


def _cases(cli: Cli, command: Advise, laws: RuleSet | None) -> list[Case]:
    """Return the stored deal, or else the deals in the file of that name."""
    if command.at or (
        re.fullmatch("[0-9a-fA-F-]{4,}", command.deal) and not Path(command.deal).exists()
    ):
        case = cli.execute(Show(deal=command.deal, at=command.at))
        deciding.require_laws(case.assessment.deal, laws)
        return [case]
    from renonce.adapters.application import checking

    return list(
        checking.deals_only(checking.check(files([command.deal]), laws or RuleSet.LAWS_2017))
    )


def show_advice(terminal: Terminal, case: Case, advice: Advice, *, line: bool = True) -> None:
    terminal.heading(tr("With best play by all four"))
    terminal.pairs(decisions.figures(case.assessment, advice))
    terminal.line()
    for text in decisions.advice(advice):
        terminal.line(text, lead="  ")
    if line and advice.line:
        terminal.heading(tr("The line without the revoke"))
        terminal.pairs(decisions.line(advice.line))


@command("effect", Effect)
def effect(
    cli: Cli,
    others: Annotated[
        str | None,
        option(N_("North-South's scores at the other tables, such as 420,-50."), metavar="SCORES"),
    ] = None,
    **fields: Any,
) -> None:
    typed = (others or "").replace(",", " ").split()
    if not all(re.fullmatch("[+-]?[0-9]{0,3}0", each) for each in typed):
        raise typer.BadParameter(tr("Write the scores as in --others=420,450,-50."))
    case, field = cli.execute(Effect.of(others=typed, **fields))
    if cli.json:
        for stage in effect_summary(case, field):
            cli.emit(stage)
        return
    views.title(cli.out, case)
    scores = " ".join("/".join(signed(score) for _, score in each) for each in field.scores)
    if field.in_match:
        told = N_("A team match. North-South's score at the other table: {scores}.")
    else:
        told = N_("North-South's scores at the other tables: {scores}.")
    cli.out.line(tr(told, scores=scores))
    cli.out.line()
    rows = [[e.label, *e.figures(field)] for e in stages(case)]
    cli.out.table(["", *headings(field)], rows)
