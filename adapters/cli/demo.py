"""`demo`: one incident, from the first card to the appeal."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from renonce.adapters.application import repository
from renonce.adapters.application.case import Case
from renonce.adapters.application.repository import Request
from renonce.adapters.application.rulings import deciding
from renonce.adapters.application.rulings.advising import advice_on
from renonce.adapters.cli import views
from renonce.adapters.cli.advice import show_advice
from renonce.adapters.cli.app import Context, command
from renonce.adapters.cli.terminal import Terminal
from renonce.adapters.errors import NoAdvice
from renonce.adapters.store.database import Database
from renonce.adapters.wording import history
from renonce.adapters.wording.language import N_, speaking, spoken
from renonce.adapters.wording.terms import tr
from renonce.domain import rulings as r
from renonce.domain.proceedings.commands import (
    AmendRuling,
    EndAppeal,
    GiveRuling,
    Judgement,
    LodgeAppeal,
)
from renonce.domain.seats import Side
from renonce.projections.trail import trail

_TO_THE_QUERY = (
    "board 1",
    "deal N:32.32.32.AKQ6543 KQJ.QJT.QJT9.JT9 A654.A654.AK4.72 T987.K987.8765.8",
    "contract 3NT S",
    "play ST S2 SJ SA  C2 C8 CA C9  CK CT C7 D5  CQ D9",
    "ask W E void",
)
_TO_THE_CALL = ("play S4 H7  C3 CJ", "attention S")
_TO_THE_END = ("play S5 D6", "claim S 7", "agree")


@command("demo", N_("Play one incident from the first card to the appeal, in a log of its own."))
def demo(context: Context) -> None:
    with (
        speaking(spoken.get()),
        TemporaryDirectory() as folder,
        closing(repository.open_log(Path(folder, "demo.db"))) as log,
    ):
        story = _Story(context.out, log)
        story.appeal(story.equity(story.play()))


class _Story:
    def __init__(self, terminal: Terminal, log: Database) -> None:
        self.terminal, self.log, self.chapters = terminal, log, 0

    def tell(self, text: str) -> None:
        self.chapters += 1
        self.terminal.line()
        self.terminal.line(text, "bold yellow", lead=f"{self.chapters}. ")

    def director(self) -> Request:
        return Request(tr("the director"))

    def recorded(self, case: Case) -> None:
        *_, last = trail(case.log)
        self.terminal.line(history.entry(last), lead="  ")

    def play(self) -> str:
        case = repository.record(self.log, "new", _TO_THE_QUERY, self.director())
        deal = case.id or ""
        views.title(self.terminal, case)
        for row in ("", *views.diagram(case.assessment.deal)):
            self.terminal.line(row)
        self.tell(tr("East discards on the third club. West asks “no more?”, and East says no."))
        views.tricks(self.terminal, case)
        views.what_next(self.terminal, case)
        self.tell(tr("East plays the missing club to the next trick. South calls the director."))
        views.what_next(
            self.terminal, repository.record(self.log, deal, _TO_THE_CALL, self.director())
        )
        self.tell(tr("Dummy's clubs are cut off, and South ends with seven tricks."))
        case = repository.record(self.log, deal, _TO_THE_END, self.director())
        views.revokes(self.terminal, case, withheld=True)
        views.scores(self.terminal, case)
        return deal

    def equity(self, deal: str) -> str:
        from renonce.adapters.solver.client import Solver

        self.tell(tr("The round is ending, so the director puts off the question of equity."))
        case = deciding.add(self.log, deal, GiveRuling(Judgement(r.Equity.LATER)), self.director())
        self.recorded(case)
        self.tell(tr("At the break, the director asks what the revoke cost, and amends."))
        try:
            with closing(Solver()) as solver:
                show_advice(self.terminal, case, advice_on(case, solver), line=False)
        except NoAdvice as error:
            self.terminal.line(str(error), lead="  ")
        eleven = [(r.WHOLE, 11)]
        judgement = Judgement(
            r.Equity.ADJUSTED, eleven, eleven, reason=tr("The clubs would have run")
        )
        self.terminal.line()
        self.recorded(
            deciding.add(self.log, deal, AmendRuling(judgement, r.Cause.NEW_FACT), self.director())
        )
        return deal

    def appeal(self, deal: str) -> None:
        self.tell(tr("East-West appeal, and a committee hears them."))
        request = self.director()
        grounds = tr("A revoke costs two tricks at most")
        lodged = r.AppealDetails(side=Side.EW, grounds=grounds, at=request.at)
        self.recorded(deciding.add(self.log, deal, LodgeAppeal(lodged), request))
        reason = tr("Two tricks is the limit of the transfer, not of equity")
        ended = r.Hearing(outcome=r.Outcome.STANDS, reason=reason)
        case = deciding.add(
            self.log, deal, EndAppeal(ended, None), replace(self.director(), by=tr("the committee"))
        )
        self.recorded(case)
        views.scores(self.terminal, case)
        self.terminal.heading(tr("Every step is in the log: {n} sealed events.", n=case.version))
        self.terminal.line(tr("Try your own: `renonce rule` asks the questions."))
