"""Law 81C3: the director rectifies an irregularity however he learns of it."""

from renonce.domain.clauses import Clause


def on_a_spectators_word(*, has_spoken: bool) -> tuple[Clause, ...]:
    """A spectator may not speak (76B5), but attention is drawn all the same (62A, 64B4, 64B5)."""
    return (Clause.HOWEVER_LEARNT,) if has_spoken else ()
