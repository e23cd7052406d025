"""Whether an event is always kept in a merge."""

from renonce.domain.events import Event


def is_harmless(event: Event) -> bool:
    return not event.can_compete
