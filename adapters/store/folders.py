"""The user's own folders, which an account without a home does not have."""

from pathlib import Path
from typing import Literal

from platformdirs import PlatformDirs


def own(kind: Literal["config", "data", "state"]) -> Path | None:
    try:
        folder: Path = getattr(PlatformDirs("renonce", appauthor=False), f"user_{kind}_path")
    except RuntimeError:
        return None
    return folder if folder.is_absolute() else None  # Older versions leave the `~` as it is.
