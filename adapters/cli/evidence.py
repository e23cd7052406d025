"""The commands that sign, verify, erase from and copy the log."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from renonce.adapters.application.backups import BackUp, Restore
from renonce.adapters.application.deals import CountDeals
from renonce.adapters.application.erasure import Forget
from renonce.adapters.application.output import read_back
from renonce.adapters.application.verification import Checkpoint, Verify
from renonce.adapters.cli import views
from renonce.adapters.cli.app import Cli, argument, command, option
from renonce.adapters.cli.output import Output, write_signed
from renonce.adapters.cli.terminal import progress
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import count, tr


@command("checkpoint", Checkpoint)
def checkpoint(cli: Cli, output: Output, **fields: Any) -> None:
    with cli.context() as context, progress(tr("Signing"), None) as on_progress:
        signed = context.execute(Checkpoint.of(**fields), on_progress=on_progress)
    write_signed(cli, output, signed)


@command("verify", Verify)
def verify(
    cli: Cli,
    dossier: Annotated[
        Path | None, argument(N_("A dossier, which needs no log."), "[DOSSIER]")
    ] = None,
    checkpoint: Annotated[
        Path | None, option(N_("Hold the log to this checkpoint."), metavar="FILE")
    ] = None,
    **fields: Any,
) -> int:
    if dossier and checkpoint:
        raise typer.BadParameter(tr("Give a dossier or a checkpoint, not both."))
    if dossier:
        return _verify_dossier(cli, dossier, fields.get("key"))
    command = Verify.of(checkpoint=read_back(checkpoint) if checkpoint else None, **fields)
    with (
        cli.context() as context,
        progress(tr("Verifying"), context.execute(CountDeals()), 500) as on_progress,
    ):
        found = context.execute(command, on_progress=on_progress)
    for fault in found.faults:
        cli.err.line(fault, "red")
    _tell(cli, found.summary(), [] if found.faults else found.told())
    return bool(found.faults)


def _verify_dossier(cli: Cli, path: Path, key: str | None) -> int:
    from renonce.adapters.dossier import document  # Its templates are slow to load.

    found = document.verify(read_back(path), key)
    _tell(cli, found.summary(), found.told())
    return 0


def _tell(cli: Cli, summary: object, lines: list[str]) -> None:
    if cli.json:
        cli.emit(summary)
        return
    for line in lines:
        cli.out.line(line)


@command("forget", Forget)
def forget(
    cli: Cli, yes: Annotated[bool, option(N_("Do not ask first."), "--yes")] = False, **fields: Any
) -> int:
    command = Forget.of(**fields)
    if not (command.dry_run or yes) and sys.stdin.isatty() and cli.out.is_terminal:
        foreseen = cli.execute(command.model_copy(update={"dry_run": True}))
        anything = foreseen.texts or foreseen.officials or foreseen.traces.copies_deleted
        if anything and not _agrees(cli, foreseen.told(dry_run=True)):
            cli.err.line(tr("Nothing was erased."))
            return 1
    erased = cli.execute(command)
    _tell(cli, erased.summary(), erased.told(dry_run=command.dry_run))
    if command.dry_run or not erased.traces.remains:
        return 0
    if cli.json:
        for line in erased.traces.unfinished():
            cli.err.line(line, "red")
    return 1


def _agrees(cli: Cli, lines: list[str]) -> bool:
    for line in lines:
        cli.err.line(line)
    return cli.agrees(tr("This cannot be undone. Erase? (yes/no)"))


@command("backup", BackUp)
def backup(cli: Cli, output: Output, **fields: Any) -> int:
    with (
        cli.context() as context,
        progress(tr("Copying"), context.execute(CountDeals()), 500) as on_progress,
    ):
        moved = context.execute(BackUp.of(path=output, **fields), on_progress=on_progress)
    return views.totals(cli, moved, count("{n} deal copied.", "{n} deals copied.", moved.deals))


@command("restore", Restore)
def restore(cli: Cli, **fields: Any) -> int:
    command = Restore.of(**fields)
    with (
        progress(tr("Copying"), command.size(), 500) as on_progress,
        cli.context(create=True) as context,
    ):
        moved = context.execute(command, on_progress=on_progress)
    return views.totals(cli, moved, count("{n} deal copied.", "{n} deals copied.", moved.deals))
