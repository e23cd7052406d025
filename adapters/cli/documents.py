"""The commands that write an HTML file to print or hand on."""

from typing import Any

from renonce.adapters.cli.app import Cli, command
from renonce.adapters.cli.output import Output, write_signed, writing
from renonce.adapters.dossier.document import WriteDossier
from renonce.adapters.dossier.session_report import WriteReport
from renonce.adapters.wording.terms import tr


@command("dossier", WriteDossier)
def dossier(cli: Cli, output: Output, **fields: Any) -> None:
    write_signed(cli, output, cli.execute(WriteDossier.of(**fields)))


@command("session report", WriteReport)
def report(cli: Cli, output: Output, **fields: Any) -> None:
    page = cli.execute(WriteReport.of(**fields))
    with writing(output) as file:
        file.write(page)
    if str(output) == "-":
        return
    if cli.json:
        cli.emit({"file": str(output)})
    else:
        cli.out.line(tr("Wrote {path}.", path=output))
