"""What the director must judge, and the tests by which the Laws have him judge it."""

from typing import NamedTuple

from renonce.adapters.wording import glosses
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr
from renonce.domain.clauses import Clause
from renonce.domain.deal import adjudications
from renonce.domain.deal.adjudications import Matter
from renonce.domain.deal.assessment import Assessment
from renonce.domain.deal.state import Deal
from renonce.domain.laws import law70


class DamageTest(NamedTuple):
    question: str
    guidance: str
    points: tuple[str, ...] = ()
    """The questions that lead to its answer."""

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
_TRUMP = N_(
    "Has an opponent a trump that the claimer did not mention, and may have forgotten? It wins a "
    "trick if any normal play would let it (Law 70C)."
)
_OTHER_LINE = N_(
    "Where his statement is silent, does another normal line win fewer tricks? Then take that "
    "line (Law 70D1)."
)
_PARTNER = N_(
    "If a defender claimed, must his partner choose well among normal plays? Then take it that he "
    "does not (Law 70D2)."
)
_GUESS = N_(
    "Does he need a finesse or a drop that he did not state? Allow it only if an opponent has "
    "shown out of that suit, or would on any normal line (Law 70E1)."
)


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
    points = {
        _TRUMP: not contract or contract.strain.trump,
        _OTHER_LINE: True,
        _PARTNER: not (claimer and declarer and claimer.side is declarer.side),
        _GUESS: True,
    }
    return DamageTest(
        tr("How many tricks do you award declarer in all (Law 70)?"),
        tr("Follow his statement. Normal play may be careless, for a player of his class."),
        tuple(tr(text) for text, applies in points.items() if applies),
    )


def worded(clause: Clause, revokes: int) -> DamageTest:
    """Word the test of this clause, for a deal with that many established revokes."""
    question, guidance, _ = _TESTS[clause]
    if clause is Clause.DAMAGE and revokes > 1:
        guidance = _AFTER_SEVERAL
    return DamageTest(tr(question), tr(guidance))
