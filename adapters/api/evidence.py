"""Dossiers, seals, erasure and backups."""

from collections.abc import Sequence
from pathlib import Path

from renonce.adapters.api.opened import Opened, worded
from renonce.adapters.application import results as r
from renonce.adapters.application.output import read_back, writing

# Templates and cryptography are slow to load, so the methods that need them import them.


class Evidence(Opened):
    @worded
    def dossier(
        self,
        deal: str,
        path: str | Path,
        *,
        anonymous: bool = False,
        hide: Sequence[str] = (),
        standings: bool = True,
        reviewed: bool = False,
    ) -> r.SignedSummary:
        """Write the whole case as one signed HTML file.

        An anonymous one has no free text or label, unless you have `reviewed` them. They then stay,
        less the names that the deal records and those in `hide`.
        """
        from renonce.adapters.dossier.document import WriteDossier

        asked = WriteDossier.of(
            deal=deal, anonymous=anonymous, hide=hide, reviewed=reviewed, standings=standings
        )
        return _written(path, self._desk.ask(asked))

    @worded
    def checkpoint(self, path: str | Path) -> r.SignedSummary:
        """Sign the log as it stands. Keep the file away from the database."""
        from renonce.adapters.application.evidence.commands import Checkpoint

        return _written(path, self._desk.ask(Checkpoint()))

    @worded
    def verify(
        self, *, checkpoint: str | Path | None = None, key: str | None = None
    ) -> r.VerificationSummary:
        """Check every seal. A checkpoint that is itself false raises `NotVerified`."""
        from renonce.adapters.application.evidence.commands import Verify

        signed = None if checkpoint is None else read_back(Path(checkpoint))
        return self._desk.ask(Verify.of(checkpoint=signed, key=key)).summary()

    @worded
    def forget(self, name: str, *, dry_run: bool = False) -> r.ErasureSummary:
        """Erase a person's name, and the free text that holds it, for good.

        If `remains` is not empty, the name is still on the disk. Put that right and call it again.
        """
        from renonce.adapters.application.evidence.commands import Forget

        return self._desk.ask(Forget.of(name=name, dry_run=dry_run)).summary()

    @worded
    def backup(self, path: str | Path) -> r.TotalsSummary:
        from renonce.adapters.application.evidence.commands import BackUp

        return self._desk.ask(BackUp.of(path=path)).summary()

    @worded
    def restore(self, path: str | Path) -> r.TotalsSummary:
        """Copy a backup into this log, which must be empty."""
        from renonce.adapters.application.evidence.commands import Restore

        return self._desk.ask(Restore.of(path=path)).summary()


def _written(path: str | Path, signed: r.Signed) -> r.SignedSummary:
    with writing(Path(path)) as file:
        file.write(signed.content)
    return {"file": str(path), "key": signed.key}
