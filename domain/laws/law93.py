"""Law 93: what those who hear an appeal may do."""

from renonce.domain.rulings import AppealHearing, AppealOutcome, Body


def next_body(last: Body | None) -> Body:
    """93B, 93C: a committee hears an appeal, and the Regulating Authority one from a committee."""
    return Body.COMMITTEE if last in (None, Body.DIRECTOR_IN_CHARGE) else Body.AUTHORITY


def is_bound_on_law(body: Body) -> bool:
    """93B3 binds a committee. It binds neither the Director in charge nor the Authority."""
    return body is Body.COMMITTEE


def overrules_on_law(hearing: AppealHearing, body: Body) -> bool:
    """93B3: on a point of law a committee can only recommend."""
    return (
        is_bound_on_law(body) and hearing.point_of_law and hearing.outcome is AppealOutcome.VARIED
    )
