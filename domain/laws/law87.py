"""Law 87: a fouled board is scored in groups, each of the tables that had the same cards.

The Law leaves the formula to regulations. This one is the White Book's (4.2.3.3).
"""

SMALL_GROUP_AVERAGE = 60
"""The pairs of a small group had no proper comparison, so they average this percentage."""
SMALL_GROUP_STEP = 5
"""Each score beaten adds this to the percentage, and each better score takes it away."""


def is_a_small_group(scores: int, expected: int) -> bool:
    return scores <= 3 and 3 * scores <= expected
