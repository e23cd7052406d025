"""`dossier`, `slip`, `checkpoint`, `verify`, `forget`, `backup` and `restore`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from renonce.adapters.application.output import read_back
from renonce.adapters.application.results import Signed
from renonce.adapters.cli import views
from renonce.adapters.cli.app import Context, DealName, argument, command, option
from renonce.adapters.cli.deals import At, version_or_time
from renonce.adapters.cli.output import Output, writing
from renonce.adapters.cli.terminal import progress
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import count, tr

# Templates and cryptography are slow to load, so each command imports what it alone needs.


@command("slip", N_("Print the ruling slip for the players."))
def slip(context: Context, deal: DealName, at: At = None) -> int:
    from renonce.adapters.application.deals.questions import WriteSlip

    case, rows = context.ask(WriteSlip.of(deal=deal, at=version_or_time(at)))
    if case.error:
        context.err.line(case.error, "red")
    views.title(context.out, case)
    context.out.line()
    context.out.pairs(rows, indent="")
    return bool(case.error)


@command("dossier", N_("Write the whole case as one signed HTML file."))
def dossier(
    context: Context,
    deal: DealName,
    output: Output,
    anonymous: Annotated[
        bool, option(N_("Leave out names, free text and labels."), "--anonymous")
    ] = False,
    reviewed: Annotated[
        bool, option(N_("Leave out names, but keep the texts: you have read them."), "--reviewed")
    ] = False,
    hide: Annotated[
        list[str] | None, option(N_("Another name to leave out of the free text."), metavar="NAME")
    ] = None,
    no_standings: Annotated[
        bool, option(N_("Hide matchpoints, IMPs and standings."), "--no-standings")
    ] = False,
) -> None:
    from renonce.adapters.dossier.document import WriteDossier

    asked = WriteDossier.of(
        deal=deal,
        anonymous=anonymous,
        reviewed=reviewed,
        hide=hide or (),
        standings=not no_standings,
    )
    _write(context, output, context.ask(asked))


def _write(context: Context, output: Path, signed: Signed) -> None:
    with writing(output) as file:
        file.write(signed.content)
    if signed.caution:
        context.err.line(signed.caution)
    if context.json:
        context.emit({"file": str(output), "key": signed.key})
    else:
        terminal = context.err if str(output) == "-" else context.out
        terminal.line(tr("Wrote {path}, signed by key {key}.", path=output, key=signed.key))


@command("checkpoint", N_("Sign the log as it stands. Keep the file away from the database."))
def checkpoint(context: Context, output: Output) -> None:
    from renonce.adapters.application.evidence.commands import Checkpoint

    with context.desk() as desk, progress(tr("Signing"), None) as on_progress:
        signed = desk.ask(Checkpoint(), on_progress=on_progress)
    _write(context, output, signed)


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
    from renonce.adapters.application.deals.questions import CountDeals
    from renonce.adapters.application.evidence.commands import Verify

    if dossier and checkpoint:
        raise typer.BadParameter(tr("Give a dossier or a checkpoint, not both."))
    if dossier:
        return _verify_dossier(context, dossier, key)
    asked = Verify.of(checkpoint=read_back(checkpoint) if checkpoint else None, key=key)
    with (
        context.desk() as desk,
        progress(tr("Verifying"), desk.ask(CountDeals()), 500) as on_progress,
    ):
        found = desk.ask(asked, on_progress=on_progress)
    for fault in found.faults:
        context.err.line(fault, "red")
    _tell(context, found.summary(), [] if found.faults else found.told())
    return bool(found.faults)


def _verify_dossier(context: Context, path: Path, key: str | None) -> int:
    from renonce.adapters.dossier import document

    found = document.verify(read_back(path), key)
    _tell(context, found.summary(), found.told())
    return 0


def _tell(context: Context, summary: object, lines: list[str]) -> None:
    if context.json:
        context.emit(summary)
        return
    for line in lines:
        context.out.line(line)


@command("forget", N_("Erase a person's name, and the free text that holds it, for good."))
def forget(
    context: Context,
    name: Annotated[str, argument(N_("The name."), "NAME")],
    dry_run: Annotated[bool, option(N_("Only show what would be erased."), "--dry-run")] = False,
    yes: Annotated[bool, option(N_("Do not ask first."), "--yes")] = False,
) -> int:
    from renonce.adapters.application.evidence.commands import Forget

    if not (dry_run or yes) and sys.stdin.isatty() and context.out.is_terminal:
        foreseen = context.ask(Forget.of(name=name, dry_run=True))
        anything = foreseen.texts or foreseen.officials or foreseen.traces.copies_deleted
        if anything and not _agrees(context, foreseen.told(dry_run=True)):
            context.err.line(tr("Nothing was erased."))
            return 1
    erased = context.ask(Forget.of(name=name, dry_run=dry_run))
    _tell(context, erased.summary(), erased.told(dry_run=dry_run))
    if dry_run or not erased.traces.remains:
        return 0
    if context.json:
        for line in erased.traces.unfinished():
            context.err.line(line, "red")
    return 1


def _agrees(context: Context, lines: list[str]) -> bool:
    for line in lines:
        context.err.line(line)
    context.err.line(tr("This cannot be undone. Erase? (yes/no)"), "bold")
    return sys.stdin.readline().strip().lower() in ("y", "yes", "o", "oui")


@command("backup", N_("Copy the log to a new SQLite file, safely while others write."))
def backup(context: Context, output: Output) -> int:
    from renonce.adapters.application.deals.questions import CountDeals
    from renonce.adapters.application.evidence.commands import BackUp

    with (
        context.desk() as desk,
        progress(tr("Copying"), desk.ask(CountDeals()), 500) as on_progress,
    ):
        moved = desk.ask(BackUp.of(path=output), on_progress=on_progress)
    return views.totals(context, moved, count("{n} deal copied.", "{n} deals copied.", moved.deals))


@command("restore", N_("Copy a backup into an empty log."))
def restore(context: Context, file: Annotated[Path, argument(N_("The backup."), "FILE")]) -> int:
    from renonce.adapters.application.evidence.commands import Restore

    asked = Restore.of(path=file)
    with (
        progress(tr("Copying"), asked.size(), 500) as on_progress,
        context.desk(create=True) as desk,
    ):
        moved = desk.ask(asked, on_progress=on_progress)
    return views.totals(context, moved, count("{n} deal copied.", "{n} deals copied.", moved.deals))
