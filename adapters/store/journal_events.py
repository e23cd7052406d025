"""The events of a log's own journal. They never travel to another log."""

from typing import Literal

from renonce.domain.events import Event
from renonce.domain.values import Value, Words


class TextsErased(Event):
    """Texts were erased. Without this event, a missing text counts as damage."""

    digests: tuple[str, ...]


class KeptFinding(Value):
    digest: str
    kind: Literal["event", "club"]
    finding: int


class KeptLabel(Value):
    owner: str
    """The id of a stream, or the fingerprint of a key."""
    label: str
    value: str
    """The digest of a title, or any other label as analysts saw it."""


class LabelsKept(Event):
    """What the reports needed of the texts that the next event erases. It holds no name."""

    findings: tuple[KeptFinding, ...] = ()
    """For each title of those deals and sessions, whether it held a name."""
    labels: tuple[KeptLabel, ...] = ()


class Gained(Value):
    stream: str
    origin: str
    commands: tuple[str, ...]
    """The seal of the first event of each command that arrived."""


class CasesReceived(Event):
    log: str
    key: str | None = None
    gained: tuple[Gained, ...] = ()
    withheld: tuple[str, ...] = ()
    """The digests of texts that did not come with their events."""
    filled: tuple[str, ...] = ()
    """The digests of texts that were withheld before, and have now come."""
    said_erased: tuple[str, ...] = ()
    """The digests of texts that the sender says are erased, where the sender was not believed."""


class KeyNamed(Event):
    key: str
    name: Words


class AccessChanged(Event):
    """Someone was let into the web application, given another role, or shut out."""

    change: Literal["invited", "signed-in", "role-changed", "withdrawn"]
    name: Words
    office: str | None = None
