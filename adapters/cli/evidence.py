"""`dossier`, `slip`, `checkpoint`, `verify`, `forget`, `backup` and `restore`."""

from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from renonce.adapters.application import repository
from renonce.adapters.cli import views
from renonce.adapters.cli.app import Context, DealName, argument, command, option
from renonce.adapters.cli.deals import At, load
from renonce.adapters.cli.output import Output, drafted, writing
from renonce.adapters.cli.terminal import progress
from renonce.adapters.errors import Damaged
from renonce.adapters.store.database import dashed
from renonce.adapters.wording import slip as wording
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import cannot_open, count, tr

# Templates and cryptography are slow to load, so each command imports what it alone needs.

_LARGEST = 100_000_000


@command("slip", N_("Print the ruling slip for the players."))
def slip(context: Context, deal: DealName, at: At = None) -> None:
    case = load(context, deal, at)
    if case.error:
        raise Damaged(case.error)
    views.title(context.out, case)
    context.out.line()
    context.out.pairs(wording.slip(case.assessment, case.log), indent="")


@command("dossier", N_("Write the whole case as one signed HTML file."))
def dossier(
    context: Context,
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
    with context.log(create=False) as log, closing(Solver()) as solver:
        content = document.write(log, deal, options, solver, key := signing.own_key())
    with writing(output) as file:
        file.write(content)
    _signed(context, output, signing.fingerprint(signing.public(key)))


def _signed(context: Context, output: Path, key: str) -> None:
    if context.json:
        context.emit({"file": str(output), "key": key})
    else:
        terminal = context.err if str(output) == "-" else context.out
        terminal.line(tr("Wrote {path}, signed by key {key}.", path=output, key=key))


@command("checkpoint", N_("Sign the log as it stands. Keep the file away from the database."))
def checkpoint(context: Context, output: Output) -> None:
    from renonce.adapters.application.evidence import checkpoints
    from renonce.adapters.store import signing

    key = signing.own_key()
    with (
        context.log(create=False) as log,
        writing(output) as file,
        progress(tr("Signing"), None) as on_progress,
    ):
        file.write(checkpoints.checkpoint(log, key, on_progress).encode())
    _signed(context, output, signing.fingerprint(signing.public(key)))


def _content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(_LARGEST)
    except OSError as error:
        raise cannot_open(path, error) from None


@command("verify", N_("Check every seal in the log, or check a dossier."))
def verify(
    context: Context,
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
    from renonce.adapters.application.evidence import verifying
    from renonce.adapters.store import signing

    if dossier and checkpoint:
        raise typer.BadParameter(tr("Give a dossier or a checkpoint, not both."))
    if dossier:
        return _verify_dossier(context, dossier, key)
    if key and not checkpoint:
        raise typer.BadParameter(tr("--key goes with a dossier or a checkpoint."))
    signed = signing.read_checkpoint(_content(checkpoint)) if checkpoint else None
    told = [verifying.signer(signed.key, key)] if signed else []
    with (
        context.log(create=False) as log,
        progress(tr("Verifying"), repository.size(log), 500) as on_progress,
    ):
        found = verifying.verify(log, signed, on_progress)
    for fault in found.faults:
        context.err.line(fault, "red")
    if context.json:
        by = {"key": signing.fingerprint(signed.key) if signed else None}
        context.emit({"ok": not found.faults, **asdict(found), **by})
    elif not found.faults:
        for line in (*found.told(), *told):
            context.out.line(line)
    return bool(found.faults)


def _verify_dossier(context: Context, path: Path, key: str | None) -> int:
    from renonce.adapters.dossier import document
    from renonce.adapters.store import signing

    found = document.verify(_content(path))
    told = found.told(key)
    if context.json:
        deal = {"id": dashed(found.stream), "version": found.version, "seal": found.seal.hex()}
        context.emit(
            {"ok": True, **deal, "key": signing.fingerprint(found.key), "key_checked": bool(key)}
        )
    else:
        for line in told:
            context.out.line(line)
    return 0


@command("forget", N_("Erase a person's name, and the free text that holds it, for good."))
def forget(
    context: Context,
    name: Annotated[str, argument(N_("The name."), "NAME")],
    dry_run: Annotated[bool, option(N_("Only count what would be erased."), "--dry-run")] = False,
) -> None:
    from renonce.adapters.application.evidence import erasing

    with context.log(create=False) as log:
        erased = erasing.forget(log, name, context.request(), dry_run=dry_run)
    if context.json:
        context.emit(asdict(erased))
        return
    for line in erased.told(dry_run=dry_run):
        context.out.line(line)


@command("backup", N_("Copy the log to a new SQLite file, safely while others write."))
def backup(context: Context, output: Output) -> int:
    from renonce.adapters.application.evidence import copying

    with (
        context.log(create=False) as log,
        drafted(output) as draft,
        progress(tr("Copying"), repository.size(log), 500) as on_progress,
    ):
        moved = copying.back_up(log, draft, on_progress)
    return views.totals(
        context, *moved, count("{n} deal copied.", "{n} deals copied.", moved.deals)
    )


@command("restore", N_("Copy a backup into an empty log."))
def restore(context: Context, file: Annotated[Path, argument(N_("The backup."), "FILE")]) -> int:
    from renonce.adapters.application.evidence import copying

    with (
        closing(repository.open_log(file, create=False, read_only=True)) as source,
        context.log() as log,
        progress(tr("Copying"), repository.size(source), 500) as on_progress,
    ):
        moved = copying.copy(source, log, on_progress)
    return views.totals(
        context, *moved, count("{n} deal copied.", "{n} deals copied.", moved.deals)
    )
