"""Law 70: the director decides a contested claim."""

from collections.abc import Iterable

from renonce.domain.seats import Role


def doubt_is_against_offenders(offenders: Iterable[Role | None], *, both_sides: bool) -> bool:
    """70A puts doubt against the claimer. The Commentary puts it against a side that revoked."""
    return len({each is Role.DEFENDER for each in offenders}) == 1 and not both_sides
