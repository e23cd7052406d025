"""Opening the database that a path or URL names."""

from pathlib import Path

from renonce.adapters.errors import CannotOpen
from renonce.adapters.store import tables
from renonce.adapters.store.database import SCHEMA_VERSION, Database
from renonce.adapters.wording.terms import tr
from renonce.projections import rows


def default_location() -> Path:
    from platformdirs import user_data_path

    return user_data_path("renonce", appauthor=False) / "renonce.db"


def connect(location: str | Path | None, *, create: bool = True) -> Database:
    database = _open(str(location or default_location()), create=create)
    try:
        with database.reading() as transaction:
            schema = transaction.setting("schema") or ""
            newer_tables = tables.version(transaction) > rows.VERSION
        if schema != str(SCHEMA_VERSION) or newer_tables:
            raise CannotOpen(tr("This log was written by a newer release. Upgrade Renonce."))
    except BaseException:
        database.close()
        raise
    return database


def _open(location: str, *, create: bool) -> Database:
    # Imported here, so that a command loads one driver at most.
    if location.startswith(("postgresql://", "postgres://")):
        from renonce.adapters.store.postgres import Postgres

        return Postgres(location)
    if "://" in location:
        raise CannotOpen(tr("The database must be a file path or a postgresql:// URL."))
    from renonce.adapters.store.sqlite import SQLite

    path = Path(location).expanduser()
    if not create and not path.exists():
        raise CannotOpen(tr("There is no log at {path} yet.", path=path))
    return SQLite(path)
