"""Law 70: the director decides a contested claim."""

from collections.abc import Collection

from renonce.domain.seats import Side


def bears_the_doubt(claimers: Side | None, offenders: Collection[Side | None]) -> Side | None:
    """70A: doubt goes against the claimer, unless one side alone has revoked.

    That exception is in the Commentary on Laws 63 and 70, and in the White Book at 8.70.3.
    """
    return next(iter(offenders)) if len(set(offenders)) == 1 else claimers
