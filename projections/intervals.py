"""Confidence intervals for the rates in the analysts' reports."""

from math import sqrt
from typing import NamedTuple

_Z = 1.959964
"""This z-score gives a 95 per cent interval."""


class Rate(NamedTuple):
    value: float
    low: float
    high: float


def wilson(count: int, total: int, per: int) -> Rate | None:
    """Return a rate with Wilson's score interval, which stays sound for a count of 0 or 1."""
    if not total or count > total:
        return None
    centre = (count + _Z**2 / 2) / (total + _Z**2)
    reach = _Z * sqrt(count * (total - count) / total + _Z**2 / 4) / (total + _Z**2)
    shares = count / total, max(0.0, centre - reach), centre + reach
    return Rate(*(round(per * each, 1) for each in shares))
