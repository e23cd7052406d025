"""Cases that travel between logs."""

from datetime import datetime
from pathlib import Path
from typing import Literal

from renonce.adapters.api.opened import Opened, worded
from renonce.adapters.application.exchange import results as r
from renonce.adapters.application.output import writing
from renonce.adapters.application.summary import Summary
from renonce.adapters.errors import CannotOpen
from renonce.adapters.formats.files import File, files
from renonce.adapters.wording.terms import tr

# Cryptography is slow to load, so each method imports its own command.


class Exchange(Opened):
    @worded
    def export_cases(
        self,
        path: str | Path,
        *deals: str,
        session: str | None = None,
        since: datetime | None = None,
        anonymous: bool = False,
    ) -> r.ParcelSummary:
        """Write a signed parcel. With no deal or session named, it holds them all."""
        from renonce.adapters.application.exchange.commands import Pack

        asked = Pack.of(deals=deals, session=session, since=since, anonymous=anonymous)
        parcel = self._desk.ask(asked)
        with writing(Path(path)) as file:
            file.writelines(parcel.content)
        return {
            "file": str(path),
            "key": parcel.key,
            "deals": parcel.deals,
            "sessions": parcel.sessions,
        }

    @worded
    def import_cases(
        self,
        path: str | Path,
        *,
        key: str | None = None,
        dry_run: bool = False,
        accept: bool = False,
    ) -> r.ReceiptSummary:
        """Take in a parcel, dossier, exported log or backup, whole or not at all.

        Raises `NotVerified` if it was altered, or signed by another key than `key`, and
        `UnknownSigner` if it would change what is held, unless its key is accepted or `accept`.
        """
        from renonce.adapters.application.exchange.commands import Receive

        asked = Receive.of(file=_one_file(path), key=key, dry_run=dry_run, accept=accept)
        return self._desk.ask(asked).summary(self._desk.database)

    def settle(
        self,
        deal: str,
        *,
        keep: Literal["ours", "theirs", "both"] | int,
        reason: str,
        version: int | None = None,
    ) -> Summary:
        """Choose between competing versions. A number in `keep` is one that the notes show."""
        from renonce.adapters.application.exchange.commands import Settle

        return self._change(Settle, deal, version, keep=keep, reason=reason)

    @worded
    def changes(self, *, after: int = 0, limit: int = 1_000) -> list[r.ChangeSummary]:
        """What the log has gained, in order. To go on, give the last `cursor` as `after`."""
        from renonce.adapters.application.exchange.questions import Changes

        return self._desk.ask(Changes.of(after=after, limit=limit))

    @worded
    def keys(self) -> list[r.KeySummary]:
        """This computer's key, and then each one that has been seen or named."""
        from renonce.adapters.application.exchange.questions import Keys

        return self._desk.ask(Keys())

    @worded
    def name_key(self, key: str, name: str) -> r.KeySummary:
        """Say whose a key is, once you have checked its fingerprint with them."""
        from renonce.adapters.application.exchange.commands import NameKey

        whole = self._desk.ask(NameKey.of(key=key, name=name))
        return next(each for each in self.keys() if each["key"] == whole)

    @worded
    def duplicates(self, deal: str | None = None) -> list[r.TwinSummary]:
        """Incidents that seem to have been entered in two logs: all of them, or one deal's."""
        from renonce.adapters.application.exchange.questions import Duplicates

        return self._desk.ask(Duplicates.of(deal=deal))


def _one_file(path: str | Path) -> File:
    if Path(path).is_dir():
        raise CannotOpen(tr("{path} is not a parcel or a dossier.", path=path))
    return files([path])[0]
