"""What happens to a log itself. None of it travels."""

from renonce.domain.events import Event
from renonce.domain.values import Value, Words


class TextsErased(Event):
    """Without it, a missing text is damage."""

    digests: tuple[str, ...]


class Gained(Value):
    stream: str
    origin: str
    commands: tuple[str, ...]
    """The seal of each one's first event."""


class CasesReceived(Event):
    log: str
    key: str | None = None
    gained: tuple[Gained, ...] = ()
    withheld: tuple[str, ...] = ()
    """The digests of texts that did not come with their events."""
    filled: tuple[str, ...] = ()
    """Those of texts withheld before, that have now come."""


class KeyNamed(Event):
    key: str
    name: Words
