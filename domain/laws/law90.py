"""Law 90: procedural penalties."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from renonce.domain.values import Value

LARGEST = 1000


class PenaltyUnit(StrEnum):
    PERCENT = "percent"
    """A percentage of the top on one board."""
    IMPS = "imps"
    VICTORY_POINTS = "vp"


class Amount(Value):
    """What a penalty takes from a contestant's total. It never enters a board's score."""

    hundredths: Annotated[int, Field(ge=1, le=100 * LARGEST)]
    unit: PenaltyUnit
