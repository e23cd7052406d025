"""Law 10: only the director rules."""

from renonce.domain.events import TransferSettled
from renonce.domain.seats import Side


def before_settlement(result: int, settled: TransferSettled | None, declaring: Side) -> int:
    """10B: what the players moved themselves is undone, so that no trick moves twice."""
    if settled is None or not settled.in_result:
        return result
    return result - settled.tricks if settled.to is declaring else result + settled.tricks
