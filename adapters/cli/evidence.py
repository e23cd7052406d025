"""`dossier`, `slip`, `checkpoint`, `verify`, `forget`, `backup` and `restore`."""

from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from renonce.adapters.cli import views
from renonce.adapters.cli.app import DealName, Session, argument, command, option
from renonce.adapters.cli.deals import At, load
from renonce.adapters.cli.output import Output, drafted, writing
from renonce.adapters.cli.screen import progress
from renonce.adapters.errors import Damaged
from renonce.adapters.ledger import book
from renonce.adapters.store.database import dashed
from renonce.adapters.wording import slip as wording
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import cannot_open, count, say

# Templates and cryptography are slow to load, so each command imports what it alone needs.

_LARGEST = 100_000_000


@command("slip", N_("Print the ruling slip for the players."))
def slip(session: Session, deal: DealName, at: At = None) -> None:
    case = load(session, deal, at)
    if case.error:
        raise Damaged(case.error)
    views.title(session.out, case)
    session.out.line()
    session.out.pairs(wording.slip(case.assessment, case.log), indent="")


@command("dossier", N_("Write the whole case as one signed HTML file."))
def dossier(
    session: Session,
    deal: DealName,
    output: Output,
    anonymous: Annotated[bool, option(N_("Leave out names."), "--anonymous")] = False,
    hide: Annotated[
        list[str] | None, option(N_("Another name to leave out of the free text."), metavar="NAME")
    ] = None,
    no_standings: Annotated[
        bool, option(N_("Hide matchpoints and IMPs."), "--no-standings")
    ] = False,
) -> None:
    from renonce.adapters.dossier import document
    from renonce.adapters.solver.client import Solver
    from renonce.adapters.store import signing

    options = document.Options(anonymous or bool(hide), hide or (), standings=not no_standings)
    with session.log(create=False) as log, closing(Solver()) as solver:
        content = document.write(log, deal, options, solver, key := signing.own_key())
    with writing(output) as file:
        file.write(content)
    _signed(session, output, signing.fingerprint(signing.public(key)))


def _signed(session: Session, output: Path, key: str) -> None:
    if session.json:
        session.emit({"file": str(output), "key": key})
    else:
        screen = session.err if str(output) == "-" else session.out
        screen.line(say("Wrote {path}, signed by key {key}.", path=output, key=key))


@command("checkpoint", N_("Sign the log as it stands. Keep the file away from the database."))
def checkpoint(session: Session, output: Output) -> None:
    from renonce.adapters.ledger import checkpoints
    from renonce.adapters.store import signing

    key = signing.own_key()
    with (
        session.log(create=False) as log,
        writing(output) as file,
        progress(say("Signing"), None) as advance,
    ):
        file.write(checkpoints.checkpoint(log, key, advance).encode())
    _signed(session, output, signing.fingerprint(signing.public(key)))


def _content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(_LARGEST)
    except OSError as error:
        raise cannot_open(path, error) from None


@command("verify", N_("Check every seal in the log, or check a dossier."))
def verify(
    session: Session,
    dossier: Annotated[
        Path | None, argument(N_("A dossier, which needs no log."), "[DOSSIER]")
    ] = None,
    checkpoint: Annotated[
        Path | None, option(N_("Hold the log to this checkpoint."), metavar="FILE")
    ] = None,
    key: Annotated[
        str | None, option(N_("The signing key to expect."), metavar="FINGERPRINT")
    ] = None,
) -> int:
    from renonce.adapters.ledger import verifying
    from renonce.adapters.store import signing

    if dossier and checkpoint:
        raise typer.BadParameter(say("Give a dossier or a checkpoint, not both."))
    if dossier:
        return _verify_dossier(session, dossier, key)
    if key and not checkpoint:
        raise typer.BadParameter(say("--key goes with a dossier or a checkpoint."))
    signed = signing.read_checkpoint(_content(checkpoint)) if checkpoint else None
    told = [verifying.signer(signed.key, key)] if signed else []
    with (
        session.log(create=False) as log,
        progress(say("Verifying"), book.size(log), 500) as advance,
    ):
        found = verifying.verify(log, signed, advance)
    for fault in found.faults:
        session.err.line(fault, "red")
    if session.json:
        by = {"key": signing.fingerprint(signed.key) if signed else None}
        session.emit({"ok": not found.faults, **asdict(found), **by})
    elif not found.faults:
        for line in (*found.told(), *told):
            session.out.line(line)
    return bool(found.faults)


def _verify_dossier(session: Session, path: Path, key: str | None) -> int:
    from renonce.adapters.dossier import document
    from renonce.adapters.store import signing

    found = document.verify(_content(path))
    told = found.told(key)
    if session.json:
        deal = {"id": dashed(found.stream), "version": found.version, "seal": found.seal.hex()}
        session.emit(
            {"ok": True, **deal, "key": signing.fingerprint(found.key), "key_checked": bool(key)}
        )
    else:
        for line in told:
            session.out.line(line)
    return 0


@command("forget", N_("Erase a person's name, and the free text that holds it, for good."))
def forget(
    session: Session,
    name: Annotated[str, argument(N_("The name."), "NAME")],
    dry_run: Annotated[bool, option(N_("Only count what would be erased."), "--dry-run")] = False,
) -> None:
    from renonce.adapters.ledger import erasing

    with session.log(create=False) as log:
        erased = erasing.forget(log, name, session.request(), dry_run=dry_run)
    if session.json:
        session.emit(asdict(erased))
        return
    for line in erased.told(dry_run=dry_run):
        session.out.line(line)


@command("backup", N_("Copy the log to a new SQLite file, safely while others write."))
def backup(session: Session, output: Output) -> int:
    from renonce.adapters.ledger import moving

    with (
        session.log(create=False) as log,
        drafted(output) as draft,
        progress(say("Copying"), book.size(log), 500) as advance,
    ):
        moved = moving.back_up(log, draft, advance)
    return views.totals(
        session, *moved, count("{n} deal copied.", "{n} deals copied.", moved.deals)
    )


@command("restore", N_("Copy a backup into an empty log."))
def restore(session: Session, file: Annotated[Path, argument(N_("The backup."), "FILE")]) -> int:
    from renonce.adapters.ledger import moving

    with (
        closing(book.open_log(file, create=False)) as source,
        session.log() as log,
        progress(say("Copying"), book.size(source), 500) as advance,
    ):
        moved = moving.copy(source, log, advance)
    return views.totals(
        session, *moved, count("{n} deal copied.", "{n} deals copied.", moved.deals)
    )
