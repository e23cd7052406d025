"""The `demo` command, which plays one evening from the scoring file to the corrected standings."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from renonce.adapters.application.appeals import HearAppeal, Lodge
from renonce.adapters.application.case import Case
from renonce.adapters.application.context import Context
from renonce.adapters.application.equity import Advise
from renonce.adapters.application.recording import Record
from renonce.adapters.application.rights import Person
from renonce.adapters.application.rulings import Amend, Decide
from renonce.adapters.application.sessions import Close, Load, Post
from renonce.adapters.application.standings import Standings
from renonce.adapters.cli import standings, views
from renonce.adapters.cli.app import Cli, command
from renonce.adapters.cli.rulings import show_advice
from renonce.adapters.cli.terminal import Terminal
from renonce.adapters.errors import NoAdvice
from renonce.adapters.formats.files import memory_file
from renonce.adapters.wording import history
from renonce.adapters.wording.language import speaking, spoken
from renonce.adapters.wording.terms import tr
from renonce.projections.trail import trail

_SCORING_FILE = b"""\
[Event "Club pairs"]
[Board "1"]
[Deal "N:32.32.32.AKQ6543 KQJ.QJT.QJT9.JT9 A654.A654.AK4.72 T987.K987.8765.8"]
[ScoreTable "Table;PairId_NS;PairId_EW;Contract;Declarer;Result"]
1 1 4 3NT S 7
2 2 6 3NT S 10
3 3 5 5C N 11

[Board "2"]
[ScoreTable "Table;PairId_NS;PairId_EW;Contract;Declarer;Result"]
1 1 6 4H N 10
2 2 5 4H N 11
3 3 4 4H N 9

[Board "3"]
[ScoreTable "Table;PairId_NS;PairId_EW;Contract;Declarer;Result"]
1 1 5 2S E 8
2 2 4 3S E 9
3 3 6 2S E 9
"""
_TO_THE_QUERY = (
    "board 1",
    "table 1",
    "play ST S2 SJ SA  C2 C8 CA C9  CK CT C7 D5  CQ D9",
    "ask W E void",
)
_TO_THE_CALL = ("play S4 H7  C3 CJ", "attention S")
_TO_THE_END = ("play S5 D6", "claim S 7", "agree")


@command("demo")
def demo(cli: Cli) -> None:
    terminal = cli.out
    with (
        speaking(spoken.get()),
        TemporaryDirectory() as folder,
        closing(Context.open(Path(folder, "demo.db"), Person(tr("the director")))) as context,
    ):
        story = _Story(terminal, context)
        session = story.load()
        deal = story.equity(story.play(session))
        story.appeal(session, deal)
        story.close(session)


class _Story:
    def __init__(self, terminal: Terminal, context: Context) -> None:
        self.terminal, self.context, self.chapters = terminal, context, 0

    def tell(self, text: str) -> None:
        self.chapters += 1
        self.terminal.line()
        self.terminal.line(text, "bold yellow", lead=f"{self.chapters}. ")

    def record(self, deal: str, lines: tuple[str, ...]) -> Case:
        return self.context.execute(Record.of(deal=deal, lines=lines))

    def recorded(self, case: Case) -> None:
        *_, last = trail(case.log)
        self.terminal.line(history.entry(last), lead="  ")

    def load(self) -> str:
        self.tell(tr("The director loads the scoring program's file."))
        overview = self.context.execute(
            Load.of(session="new", files=[memory_file("club.pbn", _SCORING_FILE)])
        )
        standings.title(self.terminal, overview)
        return overview.id

    def play(self, session: str) -> str:
        self.tell(tr("Board 1, table 1: the file gives the hands, the pairs and the contract."))
        case = self.context.execute(Record.of(deal="new", lines=_TO_THE_QUERY, session=session))
        deal = case.id or ""
        views.title(self.terminal, case)
        for row in ("", *views.diagram(case.assessment.deal)):
            self.terminal.line(row)
        self.tell(tr("East discards on the third club. West asks “no more?”, and East says no."))
        views.tricks(self.terminal, case)
        views.what_next(self.terminal, case)
        self.tell(tr("East plays the missing club to the next trick. South calls the director."))
        views.what_next(self.terminal, self.record(deal, _TO_THE_CALL))
        self.tell(tr("Dummy's clubs are cut off, and South ends with seven tricks."))
        case = self.record(deal, _TO_THE_END)
        views.revokes(self.terminal, case, withheld=True)
        views.scores(self.terminal, case)
        return deal

    def equity(self, deal: str) -> str:
        self.tell(tr("The round is ending, so the director puts off the question of equity."))
        self.recorded(self.context.execute(Decide.of(deal=deal, equity="later")))
        self.tell(tr("At the break, the director asks what the revoke cost, and amends."))
        try:
            show_advice(self.terminal, *self.context.execute(Advise.of(deal=deal)), line=False)
        except NoAdvice as error:
            self.terminal.line(str(error), lead="  ")
        self.terminal.line()
        amend = Amend.of(
            deal=deal, cause="new-fact", ns="11", reason=tr("The clubs would have run")
        )
        self.recorded(self.context.execute(amend))
        return deal

    def appeal(self, session: str, deal: str) -> None:
        self.tell(tr("The scores are posted. East-West appeal, and a committee hears them."))
        self.context.execute(Post.of(session=session))
        grounds = tr("A revoke costs two tricks at most")
        self.recorded(self.context.execute(Lodge.of(deal=deal, side="ew", grounds=grounds)))
        reason = tr("Two tricks is the limit of the transfer, not of equity")
        committee = replace(self.context, person=Person(tr("the committee")))
        case = committee.execute(HearAppeal.of(deal=deal, outcome="stands", reason=reason))
        self.recorded(case)
        views.scores(self.terminal, case)

    def close(self, session: str) -> None:
        self.tell(tr("The director keys the ruling back, and closes the session."))
        overview = self.context.execute(Close.of(session=session))
        standings.to_key(self.terminal, overview)
        standings.show_standings(self.terminal, self.context.execute(Standings.of(session=session)))
        events = len(overview.log) + sum(len(case.log) for case in overview.cases)
        self.terminal.heading(tr("Every step is in the log: {n} sealed events.", n=events))
        self.terminal.line(tr("Try your own: `renonce rule` asks the questions."))
