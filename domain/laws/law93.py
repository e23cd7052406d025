"""Law 93: what those who hear an appeal may do."""

from renonce.domain.rulings import Hearing, Outcome


def overrules_on_law(hearing: Hearing) -> bool:
    """93B3: on a point of law a committee can only recommend."""
    return hearing.point_of_law and hearing.outcome is Outcome.VARIED
