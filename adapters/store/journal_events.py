"""What happens to a log itself. None of it travels."""

from typing import Literal

from renonce.domain.events import Event
from renonce.domain.values import Value, Words


class TextsErased(Event):
    """Without it, a missing text is damage."""

    digests: tuple[str, ...]


class KeptFinding(Value):
    digest: str
    kind: Literal["event", "club"]
    finding: int


class KeptLabel(Value):
    owner: str
    """A stream, or the fingerprint of a key."""
    label: str
    value: str
    """The digest of a title, or any other label as analysts saw it."""


class LabelsKept(Event):
    """What the reports needed of the texts that the next event erases. It holds no name."""

    findings: tuple[KeptFinding, ...] = ()
    """Whether each title of those deals and sessions held a name."""
    labels: tuple[KeptLabel, ...] = ()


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
    said_erased: tuple[str, ...] = ()
    """Those that the sender says he has erased, where his word was not taken for it."""


class KeyNamed(Event):
    key: str
    name: Words


class AccessChanged(Event):
    """Someone was let into the web application, given another role, or shut out."""

    change: Literal["invited", "signed-in", "role-changed", "withdrawn"]
    name: Words
    office: str | None = None
