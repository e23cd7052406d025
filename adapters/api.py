"""The public Python interface of Renonce. Every other module may change without notice.

Each function gives summaries: the same dictionaries that `--json` prints.

>>> from renonce.adapters import api
>>> ruling = api.rule("contract 3S S", "revoke E trick 5 won-by E later 2", "result 7")
>>> ruling["revokes"][0]["transfer"], ruling["after_transfer"]["tricks"]
(2, 9)
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from datetime import datetime
from pathlib import Path
from typing import Self

from renonce.adapters.application import repository
from renonce.adapters.application.case import Case
from renonce.adapters.application.deals import checking, importing
from renonce.adapters.application.summary import Summary, summary
from renonce.adapters.errors import (
    CannotOpen,
    Damaged,
    Outdated,
    Refused,
    RenonceError,
    Unavailable,
    UnknownDeal,
)
from renonce.adapters.formats.files import files
from renonce.adapters.wording.language import Language, speaking
from renonce.domain.clauses import RuleSet
from renonce.domain.deal.assessment import assess

__all__ = [
    "CannotOpen",
    "Damaged",
    "Log",
    "Outdated",
    "Refused",
    "RenonceError",
    "Summary",
    "Unavailable",
    "UnknownDeal",
    "check",
    "rule",
]


def check(*paths: str | Path, laws: str = "2017", lang: str = "en") -> Iterator[Summary]:
    """Rule on every deal in these files or folders. One that is unreadable has `error` set."""
    with speaking(Language(lang)):
        found = checking.check(files(paths), RuleSet(laws))
    return _in_language((summary(case) for case in checking.deals_only(found)), lang)


def rule(*lines: str, laws: str = "2017", lang: str = "en") -> Summary:
    """Rule on one deal, given as lines of a table record. Nothing is stored."""
    with speaking(Language(lang)):
        deal = checking.Lines(lines).decide(checking.unopened(RuleSet(laws))).deal
        return summary(Case(assess(deal)))


class Log:
    """A stored log: a SQLite path, a `postgresql://` URL, or by default the user's own file.

    `user` is recorded as the author of whatever is written.
    """

    def __init__(self, location: str | Path | None = None, *, user: str, lang: str = "en") -> None:
        self._user, self._lang = user, lang
        with self._speaking():
            self._database = repository.open_log(location)

    def record(self, deal: str, *lines: str, laws: str = "2017") -> Summary:
        """Add lines of a table record, all or none. `"new"` opens a deal under `laws`."""
        with self._speaking():
            request = repository.Request(self._user)
            return summary(repository.record(self._database, deal, lines, request, RuleSet(laws)))

    def import_files(self, *paths: str | Path, laws: str = "2017") -> list[Summary]:
        """Store the deals in these files. None is stored twice."""
        with self._speaking():
            request = repository.Request(self._user)
            found = importing.import_files(self._database, files(paths), RuleSet(laws), request)
            return [summary(each.case) for each in checking.deals_only(found)]

    def show(self, deal: str, *, at: int | datetime | None = None) -> Summary:
        """The deal as it stands, or as it stood at a version or a time."""
        with self._speaking():
            when = at.astimezone() if isinstance(at, datetime) else at
            return summary(repository.load(self._database, deal, when))

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _speaking(self) -> AbstractContextManager[None]:
        return speaking(Language(self._lang))


def _in_language(summaries: Iterator[Summary], lang: str) -> Iterator[Summary]:
    """The language holds while a summary is made, and not in the caller's code between two."""
    while True:
        with speaking(Language(lang)):
            each = next(summaries, None)
        if each is None:
            return
        yield each
