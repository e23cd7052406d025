"""Law 82: a director's error."""

from renonce.domain.rulings import Cause


def may_treat_both_as_blameless(cause: Cause, law: str | None) -> bool:
    """82C: where the error leaves no normal score. A ruling under 82 has already done so."""
    return cause is Cause.DIRECTOR_ERROR and not (law or "").startswith("82")
