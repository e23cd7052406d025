"""What can go wrong. Each message is a whole sentence, in the user's language."""

from collections.abc import Sequence


class RenonceError(Exception):
    """The base of every error that Renonce raises on purpose."""

    code = "error"
    """Stable from release to release, for a program to act on."""

    def __init__(self, *args: object, code: str | None = None) -> None:
        super().__init__(*args)
        self.code = code or self.code


class Refused(RenonceError):
    """What was asked for is impossible or unreadable. Nothing was stored."""

    code = "refused"


class Invalid(Refused, ValueError):
    """A value is of the wrong kind, or beyond its limits."""

    code = "invalid-value"

    def __init__(self, *args: object, code: str | None = None, fields: Sequence[str] = ()) -> None:
        super().__init__(*args, code=code)
        self.fields = tuple(fields)


class NotAllowed(Refused):
    """The person's office does not give that right."""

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
