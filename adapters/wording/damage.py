"""The tests for damage of Laws 64C and 43B3, as they are put to the director."""

from typing import NamedTuple

from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr
from renonce.domain.clauses import Clause
from renonce.domain.deal.assessment import Assessment


class DamageTest(NamedTuple):
    question: str
    guidance: str


_TESTS = {
    Clause.DAMAGE: DamageTest(
        N_("Did the revoke cost more than the transfer gives back (Law 64C1)?"),
        N_("If so, the likely result without it takes the place of the transfer."),
    ),
    Clause.DAMAGE_BY_A_REPEAT: DamageTest(
        N_("Without the repeat, would the other side likely have made more tricks (Law 64C2a)?"),
        N_(
            "If so, give them those tricks, and the first revoke's transfer on top. Adjust too if "
            "the first revoke cost more than its transfer gives back."
        ),
    ),
    Clause.DAMAGE_BY_BOTH_SIDES: DamageTest(
        N_("Would either side likely have done better had neither revoked (Law 64C2b)?"),
        N_("If so, give the likely result with no revoke at all."),
    ),
    Clause.DUMMY_WITHOUT_RIGHTS_SPOKE: DamageTest(
        N_("Did the defenders gain by the revoke (Law 43B3)?"),
        N_(
            "If so, give each side its own score: the defenders get the likely result without the "
            "revoke, and the declaring side keeps its table result."
        ),
    ),
}
_AFTER_SEVERAL = N_(
    "Judge each revoke from the position just before it, with the earlier transfers paid."
)


def asked(assessment: Assessment) -> DamageTest | None:
    clause = assessment.damage_test
    return worded(clause, len(assessment.under_law_64)) if clause else None


def worded(clause: Clause, revokes: int) -> DamageTest:
    """Word the test of this clause, for a deal with that many established revokes."""
    question, guidance = _TESTS[clause]
    if clause is Clause.DAMAGE and revokes > 1:
        guidance = _AFTER_SEVERAL
    return DamageTest(tr(question), tr(guidance))
