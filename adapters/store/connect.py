"""Opening the database that a path or URL names."""

from pathlib import Path

from renonce.adapters import disk
from renonce.adapters.errors import CannotOpen
from renonce.adapters.store import migrations, tables
from renonce.adapters.store.database import Database
from renonce.adapters.wording.terms import tr
from renonce.projections.rows import VERSION


def _default_location() -> Path:
    if not (folder := disk.own_folder("data")):
        raise CannotOpen(tr("This account has no home folder. Set {name}.", name="RENONCE_DB"))
    return folder / "renonce.db"


def connect(
    location: str | Path | None, *, create: bool = True, read_only: bool = False
) -> Database:
    """Open a log and migrate it to today's format. With `read_only`, its file is left as it is."""
    location = str(location or _default_location())
    database = _open(location, create=create, read_only=read_only)
    try:
        migrations.migrate(database)
        with database.reading() as transaction:
            if tables.version(transaction) > VERSION:
                raise migrations.newer_release()
    except BaseException:
        database.close()
        raise
    return database


def _open(location: str, *, create: bool, read_only: bool) -> Database:
    # Imported here, so that a command loads one driver at most.
    if location.startswith(("postgresql://", "postgres://")):
        try:
            from renonce.adapters.store.postgres import Postgres
        except ImportError:
            message = tr("PostgreSQL needs its client library, libpq, which is not installed.")
            raise CannotOpen(message) from None
        return Postgres(location, read_only=read_only)
    if "://" in location:
        raise CannotOpen(tr("The database must be a file path or a postgresql:// URL."))
    from renonce.adapters.store.sqlite import SQLite

    path = Path(location).expanduser()
    if (read_only or not create) and not path.exists():
        raise CannotOpen(tr("There is no log at {path} yet.", path=path), code="no-log")
    return SQLite(path, read_only=read_only)
