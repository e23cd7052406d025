"""What the director must judge, and the tests by which the Laws have him judge it."""

from typing import NamedTuple

from renonce.adapters.wording import glosses, points
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr
from renonce.domain.clauses import Clause
from renonce.domain.deal import adjudications
from renonce.domain.deal.adjudications import Matter
from renonce.domain.deal.assessment import Assessment
from renonce.domain.deal.state import Deal
from renonce.domain.laws import law70
from renonce.domain.points import Point


class DamageTest(NamedTuple):
    question: str
    guidance: str
    asked: tuple[Point, ...] = ()
    """The questions that lead to its answer."""

    @property
    def points(self) -> list[str]:
        return [tr(points.POINTS[each].question) for each in self.asked]

    @property
    def in_full(self) -> str:
        return " ".join([self.question, self.guidance, *self.points]).strip()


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
_WITHDRAWN = {
    law70.AGREEMENT_WITHDRAWN: N_(
        "Did they agree to lose a trick that they had won, or would likely have won (Law 69B)?"
    ),
    law70.CONCESSION_WITHDRAWN: N_(
        "Did he concede a trick that his side had won, or could lose by no normal play (Law 71)?"
    ),
}


def every(assessment: Assessment, *, with_the_revokes: bool = True) -> list[DamageTest]:
    """Return all that the ruling must answer, or had to."""
    deal = assessment.deal
    matters = adjudications.matters if deal.proceedings.rulings else adjudications.undecided
    if with_the_revokes and (clause := assessment.damage_test):
        # A claim is then decided first, as the table result.
        left = (each for each in matters(deal) if not (each.needs_tricks and assessment.table))
        tests = [worded(clause, len(assessment.under_law_64)), *map(on_a_matter, left)]
    else:
        tests = [on_a_matter(each, deal) for each in matters(deal)]
    return list(dict.fromkeys(tests))


def on_a_matter(matter: Matter, deal: Deal | None = None) -> DamageTest:
    if matter.needs_tricks:
        return on_a_claim(matter, deal)
    if matter.clause in _WITHDRAWN:
        guidance = tr("If so, and the correction period has not ended, give that trick back.")
        return DamageTest(tr(_WITHDRAWN[matter.clause]), guidance)
    if matter.is_a_second_look:
        question = N_("Once play is over: was the other side damaged (Law {law})?")
    else:
        question = N_("Is an adjusted score due (Law {law})?")
    nearest = glosses.nearest(matter.clause)
    return DamageTest(tr(question, law=matter.clause), glosses.gloss(nearest) if nearest else "")


def on_a_claim(matter: Matter | None, deal: Deal | None) -> DamageTest:
    """Word Law 70's tests, leaving out any that the contract or the claimer's seat rules out."""
    contract, declarer = (deal.setting.contract, deal.setting.declarer) if deal else (None, None)
    claimer = matter.irregularity.seat if matter else None
    ruled_out = {
        Point.FORGOTTEN_TRUMP: contract and not contract.strain.trump,
        Point.PARTNER_MAY_ERR: claimer and declarer and claimer.side is declarer.side,
    }
    return DamageTest(
        tr("How many tricks do you award declarer in all (Law 70)?"),
        tr("Follow his statement. Normal play may be careless, for a player of his class."),
        tuple(each for each in law70.TESTS if not ruled_out.get(each)),
    )


def worded(clause: Clause, revokes: int) -> DamageTest:
    """Word the test of this clause, for a deal with that many established revokes."""
    question, guidance, _ = _TESTS[clause]
    if clause is Clause.DAMAGE and revokes > 1:
        guidance = _AFTER_SEVERAL
    return DamageTest(tr(question), tr(guidance))
