"""What can go wrong. Each message is a whole sentence, in the user's language."""


class RenonceError(Exception):
    """The base of every error that Renonce raises on purpose."""

    code = "error"
    """Stable from release to release, for a program to act on."""

    def __init__(self, *args: object, code: str | None = None) -> None:
        super().__init__(*args)
        self.code = code or self.code


class Refused(RenonceError):
    """What was asked for is impossible or unreadable. Nothing was stored."""

    _why: object = None
    """The domain's own reason, by which a form finds the field at fault."""


class UnknownDeal(Refused):
    """No deal, or more than one, goes by that name."""


class Outdated(Refused):
    """The deal has changed since the version that the request was made from."""


class NoAdvice(RenonceError):
    """The solver is missing or failed, or the cards that it needs are unknown."""


class CannotOpen(RenonceError):
    """A file is missing, unreadable, or of no known format."""


class Unavailable(RenonceError):
    """The database cannot be reached or written just now."""


class NotVerified(RenonceError):
    """A checkpoint or dossier is cut, altered, or signed by another key than the one expected."""


class Damaged(RenonceError):
    """A stored deal fails its seals, or was written by a newer release."""
