"""What every part of `Log` stands on: an open log, and a language."""

from collections.abc import Callable
from datetime import datetime
from functools import wraps
from pathlib import Path
from typing import Any, Self, TypeVar, cast

from renonce.adapters.api.arguments import (
    Settings,
)
from renonce.adapters.application.asking import Change
from renonce.adapters.application.desk import Desk
from renonce.adapters.application.people.rights import Person
from renonce.adapters.application.summary import (
    Summary,
    summary,
)

At = int | datetime | None
Method = TypeVar("Method", bound=Callable[..., Any])


def worded(method: Method) -> Method:
    """Runs in the log's language and notation."""

    @wraps(method)
    def run(self: "Opened", /, *arguments: object, **named: object) -> object:
        with self._settings.speaking():
            return method(self, *arguments, **named)

    return cast(Method, run)


class Opened:
    def __init__(
        self,
        location: str | Path | None = None,
        *,
        user: str,
        lang: str = "en",
        notation: str = "en",
    ) -> None:
        self._settings = Settings.of(lang=lang, notation=notation)
        with self._settings.speaking():
            self._desk = Desk.open(location, Person(user))

    def close(self) -> None:
        self._desk.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @worded
    def _change(
        self, kind: type[Change], deal: str, version: int | None, **given: object
    ) -> Summary:
        return summary(self._desk.ask(kind.of(deal=deal, version=version, **given)))
