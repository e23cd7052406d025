"""Law 26: the lead restriction that may follow a withdrawn call."""

from renonce.domain.irregularities import Act, Rectifying


def lead_restriction(act: Act) -> Rectifying:
    """26B: the offender's call was withdrawn, and no comparable call replaced it."""
    yield from ()
