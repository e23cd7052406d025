"""The errors that Renonce raises on purpose.

Each message is a whole sentence in the user's language, and says only what is wrong. What to do
about it is the error's `remedy`.
"""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple


class Door(StrEnum):
    """The way that Renonce is being used, which decides how a remedy is worded."""

    TERMINAL = "terminal"
    PAGE = "page"
    PROGRAM = "program"


class Remedy(NamedTuple):
    """What to do about an error: run a command, give a field, or add a line of a table record."""

    sentences: Mapping[Door, str]
    command: str | None = None
    field: str | None = None
    line: str | None = None

    @property
    def text(self) -> str:
        """The remedy as a program shows it, which names fields and never flags."""
        return self.sentences[Door.PROGRAM]


class RenonceError(Exception):
    """The base of every error that Renonce raises on purpose."""

    code = "error"
    """A name for programs to act on, which stays the same from release to release."""

    def __init__(
        self, *args: object, code: str | None = None, remedy: Remedy | None = None
    ) -> None:
        super().__init__(*args)
        self.code = code or self.code
        self.remedy = remedy
        if remedy:
            self.add_note(remedy.text)  # A traceback shows it.


class Refused(RenonceError):
    """What was asked for is impossible or unreadable. Nothing was stored."""

    code = "refused"


class Invalid(Refused, ValueError):
    """A value is of the wrong kind, or beyond its limits."""

    code = "invalid-value"

    def __init__(
        self,
        *args: object,
        code: str | None = None,
        remedy: Remedy | None = None,
        fields: Sequence[str] = (),
    ) -> None:
        super().__init__(*args, code=code, remedy=remedy)
        self.fields = tuple(fields)


class LineRefused(Refused):
    """One line of a table record cannot be read, or cannot have happened."""

    def __init__(
        self, *args: object, code: str | None = None, remedy: Remedy | None = None, cause: str = ""
    ) -> None:
        super().__init__(*args, code=code, remedy=remedy)
        self.cause = cause
        """The message without the quoted line, for a form on which nobody typed that line."""


class NotAllowed(Refused):
    """The person's role does not give that right."""

    code = "not-allowed"


class UnknownSigner(Refused):
    """A file would change what the log holds, and nobody here has accepted its key."""

    code = "unknown-signer"


class UnknownDeal(Refused):
    """No deal, or more than one, goes by that name."""

    code = "unknown-deal"


class UnknownSession(Refused):
    """No session, or more than one, goes by that name."""

    code = "unknown-session"


class Outdated(Refused):
    """The deal has changed since the version that the request was made from."""

    code = "outdated"

    def __init__(self, *args: object, code: str | None = None, since: Sequence[str] = ()) -> None:
        super().__init__(*args, code=code)
        self.since = since
        """The last things that were recorded meanwhile, and by whom."""


class NeedsConfirming(Refused):
    """What was asked for would undo much. It is done only if it is confirmed."""

    def __init__(
        self,
        *args: object,
        code: str | None = None,
        remedy: Remedy | None = None,
        question: str = "",
    ) -> None:
        super().__init__(*args, code=code, remedy=remedy)
        self.question = question

    @property
    def lines(self) -> list[str]:
        """The first line says why it is asked, and the others what would change."""
        return str(self).splitlines()


class NoAdvice(RenonceError):
    """The solver is missing or failed, or the cards that it needs are unknown."""

    code = "no-advice"


class CannotOpen(RenonceError):
    """A file is missing, unreadable, or of no known format."""

    code = "cannot-open"


class Unavailable(RenonceError):
    """The database cannot be reached or written just now."""

    code = "unavailable"


class NotVerified(RenonceError):
    """A checkpoint or dossier is cut, altered, or signed by another key than the one expected."""

    code = "not-verified"


class Damaged(RenonceError):
    """A stored deal fails its seals, or was written by a newer release."""

    code = "damaged"
