"""The commands that import and export, and settle what two logs did apart."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from renonce.adapters.application import exporting, importing
from renonce.adapters.application.deals import CountDeals
from renonce.adapters.application.exporting import Export
from renonce.adapters.application.importing import Import
from renonce.adapters.application.parcels import (
    Changes,
    Duplicates,
    ListKeys,
    NameKey,
    Pack,
    Settle,
)
from renonce.adapters.application.receiving import Receipt, Reception
from renonce.adapters.cli import views
from renonce.adapters.cli.app import Cli, argument, command, option
from renonce.adapters.cli.files import Paths, Tally
from renonce.adapters.cli.output import Output, writing
from renonce.adapters.cli.terminal import progress
from renonce.adapters.errors import UnknownSigner
from renonce.adapters.formats.files import PassedOver
from renonce.adapters.wording import exchange as wording
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import count, short_id, tr

views.add_change("settle", Settle)


@command("import", Import)
def import_(cli: Cli, paths: Paths, **fields: Any) -> int:
    tally, fates = Tally(cli), Counter[Reception]()
    receipts: list[Receipt] = []
    refusal, dry_run = None, fields.get("dry_run", False)
    with (
        cli.context(create=True, dry_run=dry_run) as context,
        tally.reading(paths, tr("Importing")) as (found, on_progress),
    ):
        command = Import.of(
            files=found, use_workers=True, summarised=cli.json, on_receipt=receipts.append, **fields
        )
        try:
            for each in context.execute(command, on_progress=on_progress):
                if isinstance(each, PassedOver):
                    tally.add(each)
                else:
                    tally.add(each.case)
                    fates[each.fate] += 1
        except UnknownSigner as error:
            refusal = error
    if refusal and not (tally.deals or receipts or command.loaded):
        raise refusal
    totals = [
        count("{n} stored", "{n} stored", fates[Reception.STORED]),
        count("{n} already in the log", "{n} already in the log", fates[Reception.KNOWN]),
    ]
    if fates[Reception.ADDED_TO]:
        totals.insert(1, count("{n} added to", "{n} added to", fates[Reception.ADDED_TO]))
    if command.loaded and not (tally.deals or receipts):
        code = 2 if tally.failed_files else 0
    else:
        code = tally.close(*totals, may_be_empty=bool(receipts))
    if cli.json:
        for loaded in importing.scoring_file_summaries(command.loaded):
            cli.emit(loaded)
    aside = cli.err if cli.json else cli.out
    for file in command.loaded:
        aside.line(file.describe())
    for receipt in receipts:
        for line in receipt.told():
            aside.line(line)
        for line in receipt.impact.changes:
            aside.line(line, lead="  • ")
        for line in receipt.warnings():
            aside.line(line, "red")
    if dry_run:
        aside.line(tr("That was a dry run: nothing was stored."), "bold")
    if refusal:
        raise refusal
    return code or any(each.remains for each in receipts)


@command("export", Export, Pack)
def export(
    cli: Cli,
    format: Annotated[Literal["pbn", "lin", "table", "log", "cases"], option(N_("The format."))],
    output: Output,
    **fields: Any,
) -> int:
    if format == "cases":
        return _pack(cli, output, Pack.of(**fields))
    if fields.keys() - Export.model_fields.keys():
        raise typer.BadParameter(tr("--session, --since and --anonymous go with --format cases."))
    command, failed = Export.of(format=format, **fields), False
    with (
        cli.context() as context,
        writing(output, private=format == "log") as file,
        progress(
            tr("Exporting"), None if format == "log" else context.execute(CountDeals()), 500
        ) as on_progress,
    ):
        for each in context.execute(command, on_progress=on_progress):
            if isinstance(each, str):
                file.write(each.encode())
            else:
                cli.err.line(str(each), "red")
                failed |= not isinstance(each, exporting.WrittenInPart)
    if not cli.json and str(output) != "-":
        cli.out.line(tr("Wrote {path}.", path=output))
    return failed


def _pack(cli: Cli, output: Path, command: Pack) -> int:
    with cli.context() as context, writing(output) as file:
        parcel = context.execute(command)
        file.writelines(parcel.content)
    if not cli.json and str(output) != "-":
        message = N_("Wrote {path}. Deals: {deals}. Sessions: {sessions}. Signed by key {key}.")
        cli.out.line(tr(message, path=output, **vars(parcel)))
    return 0


@command("changes", Changes)
def changes(cli: Cli, **fields: Any) -> None:
    """Print every page, unless a limit is given."""
    with cli.context() as context:
        while page := context.execute(Changes.of(**fields)):
            for each in page:
                if cli.json:
                    cli.emit(each)
                else:
                    of = short_id(each["deal"] or each["session"] or "")
                    cli.out.line(f"{each['cursor']:8}  {of:8}  {each['event']}")
            if "limit" in fields:
                break
            fields["after"] = page[-1]["cursor"]


@command("keys", NameKey)
def keys(
    cli: Cli,
    key: Annotated[str | None, argument(N_("A key's fingerprint."), "[FINGERPRINT]")] = None,
    name: Annotated[str | None, argument(N_("Whose it is."), "[NAME]")] = None,
    **fields: Any,
) -> None:
    if key:
        cli.execute(NameKey.of(key=key, name=name, **fields), create=True)
    with cli.context_or_empty(quietly=True) as context:
        listed = context.execute(ListKeys())
    for each in listed:
        if cli.json:
            cli.emit(each)
        else:
            about = [each["name"], tr("(this computer)") if each["own"] else None, *each["logs"]]
            cli.out.line(" ".join(filter(None, about)), lead=f"{each['key']}  ")


@command("duplicates", Duplicates)
def duplicates(cli: Cli, **fields: Any) -> None:
    found = cli.execute(Duplicates.of(**fields))
    for each in found:
        if cli.json:
            cli.emit(each)
        else:
            cli.out.line(wording.twins(each["deal"], each["duplicate_of"]))
    if not found and not cli.json:
        cli.out.line(tr("No incident looks like another."))
