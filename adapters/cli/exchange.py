"""The commands that send cases to another log, and settle what two logs did apart."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from renonce.adapters.application.deals import exporting
from renonce.adapters.application.deals.files import Export
from renonce.adapters.application.deals.questions import CountDeals
from renonce.adapters.application.exchange.commands import NameKey, Pack, Settle
from renonce.adapters.application.exchange.questions import Changes, Duplicates, Keys
from renonce.adapters.cli import views
from renonce.adapters.cli.app import Cli, argument, command, option
from renonce.adapters.cli.output import Output, writing
from renonce.adapters.cli.terminal import progress
from renonce.adapters.wording import exchange as wording
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr

views.add_change("settle", Settle)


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
    asked, failed = Export.of(format=format, **fields), False
    with (
        cli.desk() as desk,
        writing(output, private=format == "log") as file,
        progress(
            tr("Exporting"), None if format == "log" else desk.ask(CountDeals()), 500
        ) as on_progress,
    ):
        for each in desk.ask(asked, on_progress=on_progress):
            if isinstance(each, str):
                file.write(each.encode())
            else:
                cli.err.line(str(each), "red")
                failed |= not isinstance(each, exporting.Loss)
    if not cli.json and str(output) != "-":
        cli.out.line(tr("Wrote {path}.", path=output))
    return failed


def _pack(cli: Cli, output: Path, asked: Pack) -> int:
    with cli.desk() as desk, writing(output) as file:
        parcel = desk.ask(asked)
        file.writelines(parcel.content)
    if not cli.json and str(output) != "-":
        message = N_("Wrote {path}. Deals: {deals}. Sessions: {sessions}. Signed by key {key}.")
        cli.out.line(tr(message, path=output, **vars(parcel)))
    return 0


@command("changes", Changes)
def changes(cli: Cli, **fields: Any) -> None:
    """Print every page, unless a limit is given."""
    with cli.desk() as desk:
        while page := desk.ask(Changes.of(**fields)):
            for each in page:
                if cli.json:
                    cli.emit(each)
                else:
                    of = (each["deal"] or each["session"] or "")[-8:]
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
        cli.ask(NameKey.of(key=key, name=name, **fields), create=True)
    with cli.desk_or_empty(quietly=True) as desk:
        listed = desk.ask(Keys())
    for each in listed:
        if cli.json:
            cli.emit(each)
        else:
            about = [each["name"], tr("(this computer)") if each["own"] else None]
            cli.out.line(" ".join(filter(None, about)), lead=f"{each['key']}  ")


@command("duplicates", Duplicates)
def duplicates(cli: Cli, **fields: Any) -> None:
    found = cli.ask(Duplicates.of(**fields))
    for each in found:
        if cli.json:
            cli.emit(each)
        else:
            cli.out.line(wording.twins(each["deal"], each["duplicate_of"]))
    if not found and not cli.json:
        cli.out.line(tr("No incident looks like another."))
