"""`demo`: one incident, from the first card on."""

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from renonce.adapters.cli import views
from renonce.adapters.cli.app import Session, command
from renonce.adapters.ledger import book
from renonce.adapters.wording.language import N_

_LINES = [
    "notation en",
    "board 1",
    "deal N:K83.A74.KQ62.853 64.QJT9.JT9.QJT9 AQJT9.K52.A43.A2 752.863.875.K764",
    "contract 4S S",
    "play H8 H4 S4 H2 CQ CA C4 C3",
    "attention S",
    "result 9",
]


@command("demo", N_("Play one incident from the first card to the appeal, in a log of its own."))
def demo(session: Session) -> None:
    with TemporaryDirectory() as folder, closing(book.open_log(Path(folder, "demo.db"))) as log:
        views.deal(session.out, book.record(log, "new", _LINES, book.Request("demo")), hands=True)
