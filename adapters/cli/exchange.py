"""Parcels, `settle`, `changes`, `keys` and `duplicates`: cases that travel."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from renonce.adapters.cli import views
from renonce.adapters.cli.app import Context, DealName, argument, command, option
from renonce.adapters.cli.options import Reason, Seen, moment
from renonce.adapters.cli.output import writing
from renonce.adapters.wording import exchange as wording
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr


@dataclass
class ParcelOptions:
    session: Annotated[
        str | None, option(N_("This session and its deals."), "--session", metavar="SESSION")
    ] = None
    since: Annotated[
        str | None, option(N_("Only what has changed since then."), metavar="TIME")
    ] = None
    anonymous: Annotated[bool, option(N_("With no name or free text."), "--anonymous")] = False


def pack(context: Context, output: Path, deals: list[str], given: ParcelOptions) -> int:
    from renonce.adapters.application.exchange.commands import Pack

    is_a_day = given.since and len(given.since) == len("2026-03-14")
    since = moment(f"{given.since}T00:00" if is_a_day else given.since)
    asked = Pack.of(deals=deals, session=given.session, since=since, anonymous=given.anonymous)
    with context.desk() as desk, writing(output) as file:
        parcel = desk.ask(asked)
        file.writelines(parcel.content)
    if not context.json and str(output) != "-":
        message = N_("Wrote {path}. Deals: {deals}. Sessions: {sessions}. Signed by key {key}.")
        context.out.line(tr(message, path=output, **vars(parcel)))
    return 0


@command("settle", N_("Choose between a deal's competing versions. All stay in its history."))
def settle(
    context: Context,
    deal: DealName,
    keep: Annotated[
        str, option(N_("Which to keep, or a version's number."), metavar="ours|theirs|both")
    ],
    reason: Reason,
    seen: Seen = None,
) -> None:
    from renonce.adapters.application.exchange.commands import Settle

    views.change(context, Settle.of(deal=deal, keep=keep.lower(), reason=reason, version=seen))


@command("changes", N_("List what the log has gained, in order, for another program to follow."))
def changes(
    context: Context,
    after: Annotated[int, option(N_("The last cursor seen."), metavar="CURSOR")] = 0,
) -> None:
    from renonce.adapters.application.exchange.questions import Changes

    with context.desk() as desk:
        while page := desk.ask(Changes.of(after=after)):
            for each in page:
                if context.json:
                    context.emit(each)
                else:
                    of = (each["deal"] or each["session"] or "")[-8:]
                    context.out.line(f"{each['cursor']:8}  {of:8}  {each['event']}")
            after = page[-1]["cursor"]


@command("keys", N_("List this computer's key and those seen, or give one a name."))
def keys(
    context: Context,
    key: Annotated[str | None, argument(N_("A key's fingerprint."), "[FINGERPRINT]")] = None,
    name: Annotated[str | None, argument(N_("Whose it is."), "[NAME]")] = None,
) -> None:
    from renonce.adapters.application.exchange.commands import NameKey
    from renonce.adapters.application.exchange.questions import Keys

    if key:
        context.ask(NameKey.of(key=key, name=name), create=True)
    with context.desk_or_empty(quietly=True) as desk:
        listed = desk.ask(Keys())
    for each in listed:
        if context.json:
            context.emit(each)
        else:
            about = [each["name"], tr("(this computer)") if each["own"] else None]
            context.out.line(" ".join(filter(None, about)), lead=f"{each['key']}  ")


@command("duplicates", N_("List the incidents that seem to have been entered in two logs."))
def duplicates(context: Context) -> None:
    from renonce.adapters.application.exchange.questions import Duplicates

    found = context.ask(Duplicates())
    for each in found:
        if context.json:
            context.emit(each)
        else:
            context.out.line(wording.twins(each["deal"], each["duplicate_of"]))
    if not found and not context.json:
        context.out.line(tr("No incident looks like another."))
