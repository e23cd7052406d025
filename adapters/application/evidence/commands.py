"""Signing, verifying, erasing and copying."""

from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated

from renonce.adapters.application import repository
from renonce.adapters.application.asking import Asked, Name
from renonce.adapters.application.desk import Desk
from renonce.adapters.application.evidence import copying, erasing, verifying
from renonce.adapters.application.given import Help
from renonce.adapters.application.opening import open_log
from renonce.adapters.application.output import drafted
from renonce.adapters.application.people import access
from renonce.adapters.application.people.rights import May
from renonce.adapters.application.results import Signed, Totals
from renonce.adapters.errors import Invalid
from renonce.adapters.store import checkpoints, signing
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr


class Checkpoint(Asked):
    """Sign the log as it stands."""

    right = May.RULE

    def run(self, desk: Desk) -> Signed:
        key = signing.own_key()
        note = checkpoints.checkpoint(desk.database, key, desk.on_progress)
        return Signed(note.encode(), signing.fingerprint(signing.public(key)))


class Verify(Asked):
    """Check every seal, and hold the log to a checkpoint if one is given."""

    right = May.READ_NAMES
    checkpoint: bytes | None = None
    key: Annotated[str | None, Help(N_("The signing key to expect."), metavar="FINGERPRINT")] = None

    def run(self, desk: Desk) -> verifying.Verification:
        if self.checkpoint is None:
            if self.key:
                message = tr("A key is expected only of a dossier or a checkpoint.")
                raise Invalid(message, code="nothing-signed")
            return verifying.verify(desk.database, None, desk.on_progress)
        signed = signing.read_checkpoint(self.checkpoint)
        signer = verifying.signer(signed.key, self.key)
        found = verifying.verify(desk.database, signed, desk.on_progress)
        found.key, found.signer = signing.fingerprint(signed.key), signer
        return found


class Forget(Asked):
    """Erase a person's name, and the free text that holds it, for good."""

    right = May.RULE
    name: Name
    dry_run: Annotated[bool, Help(N_("Only show what would be erased."))] = False

    def run(self, desk: Desk) -> erasing.Erasure:
        forget = partial(erasing.forget, desk.database, self.name, desk.request())
        if desk.person.office:  # Whoever opens the log himself can always invite someone.
            leaving = forget(dry_run=True).officials
            access.require_another_director(access.everyone(desk.database), leaving)
        return forget(dry_run=self.dry_run)


class BackUp(Asked):
    """Copy the log to a new SQLite file."""

    right = May.KEEP_LOG
    path: Path

    def run(self, desk: Desk) -> Totals:
        with drafted(self.path) as draft:
            return copying.back_up(desk.database, draft, desk.on_progress)


class Restore(Asked):
    """Copy a backup into an empty log."""

    right = May.KEEP_LOG
    path: Annotated[Path, Help(N_("The backup."), metavar="FILE", positional=True)]

    def size(self) -> int:
        """Count the backup's deals. This shows that it opens, before a log is made for it."""
        with closing(open_log(self.path, create=False, read_only=True)) as source:
            return repository.size(source)

    def run(self, desk: Desk) -> Totals:
        desk.database.claim()  # Its own events will move, which must not make it look like a copy.
        with closing(open_log(self.path, create=False, read_only=True)) as source:
            return copying.copy(source, desk.database, desk.on_progress)
