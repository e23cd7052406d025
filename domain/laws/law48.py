"""Law 48: declarer's and dummy's exposed cards."""

from renonce.domain.seats import Role


def may_have_penalty_card(role: Role) -> bool:
    """48A: only a defender can have a penalty card."""
    return role is Role.DEFENDER
