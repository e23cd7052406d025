"""Law 82: a director's error."""

from renonce.domain.rulings import Cause


def may_treat_both_as_blameless(cause: Cause, law: str | None) -> bool:
    """Return whether a director's error may leave no normal score (82C).

    A ruling that cites Law 82 has already allowed for that.
    """
    return cause is Cause.DIRECTOR_ERROR and not (law or "").startswith("82")
