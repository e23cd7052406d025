"""Law 43: what follows when dummy is the first to speak."""

from renonce.domain.clauses import Clause
from renonce.domain.seats import Role


def on_speaking(
    speaker: Role, offender: Role | None, *, during_play: bool, by_asking: bool
) -> tuple[Clause, ...]:
    """43A1b: during play dummy may only mind his own cards (42A3) and ask declarer (42B1)."""
    allowed = offender is Role.DUMMY or (offender is Role.DECLARER and by_asking)
    out_of_place = speaker is Role.DUMMY and during_play and not allowed
    return (Clause.DUMMY_OUT_OF_PLACE,) if out_of_place else ()


def speaks_without_rights(
    speaker: Role, spoke_at: int, looked_at: int | None, *, during_play: bool
) -> bool:
    """43A2: looking costs dummy his rights from then until the end of play."""
    has_looked = looked_at is not None and looked_at < spoke_at
    return speaker is Role.DUMMY and has_looked and during_play


def on_a_question(by: Role, to: Role, *, dummy_has_looked: bool) -> tuple[Clause, ...]:
    """43B2b applies when a dummy who has looked at a hand asks declarer, whatever the answer."""
    if by is Role.DUMMY and to is Role.DECLARER and dummy_has_looked:
        return (Clause.DUMMY_WITHOUT_RIGHTS_ASKED,)
    return ()


def dummy_first(offender: Role | None, *, asked: bool, drew_attention: bool) -> Clause | None:
    """Return the clause (43B2b or 43B3) for a dummy without rights who spoke first, if any."""
    if offender is Role.DECLARER and asked:
        return Clause.DUMMY_WITHOUT_RIGHTS_ASKED
    if offender is Role.DEFENDER and drew_attention:
        return Clause.DUMMY_WITHOUT_RIGHTS_SPOKE
    return None


def pays_though_corrected(dummy_first: Clause | None) -> bool:
    """43B2b: declarer replaces the card, and Law 64 applies all the same."""
    return dummy_first is Clause.DUMMY_WITHOUT_RIGHTS_ASKED


def goes_unrectified(dummy_first: Clause | None) -> bool:
    """43B3: there is no penalty card and no transfer. Any gain comes off the defenders' score.

    A revoke that is not established is corrected all the same, as the Commentary says.
    """
    return dummy_first is Clause.DUMMY_WITHOUT_RIGHTS_SPOKE


def damage_test(*, unrectified: bool) -> Clause | None:
    """43B3 has its own question at the end of play, in place of that of 64C."""
    return Clause.DUMMY_WITHOUT_RIGHTS_SPOKE if unrectified else None


def adjusts_defenders_alone(law: str | None) -> bool:
    """43B3: the declaring side keeps the score that it made at the table."""
    return law == Clause.DUMMY_WITHOUT_RIGHTS_SPOKE


def exemptions(dummy_first: Clause | None) -> frozenset[Clause]:
    """43B3 exempts a revoke from a transfer, as the clauses of 64B do."""
    return frozenset([Clause.DUMMY_WITHOUT_RIGHTS_SPOKE] if goes_unrectified(dummy_first) else [])
