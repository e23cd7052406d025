"""Opening a log, and bringing it up to this release."""

from pathlib import Path

from renonce.adapters.application.analysis import rebuilding
from renonce.adapters.store.connect import connect
from renonce.adapters.store.database import Database


def open_log(
    location: str | Path | None, *, create: bool = True, read_only: bool = False
) -> Database:
    """Open a log, and rebuild the analysts' tables if this release lays them out differently."""
    database = connect(location, create=create, read_only=read_only)
    try:
        rebuilding.upgrade(database)
    except BaseException:
        database.close()
        raise
    return database
