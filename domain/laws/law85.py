"""Law 85: disputed facts."""

from renonce.domain.clauses import Clause
from renonce.domain.events import Finding


def is_proven(finding: Finding | None) -> bool:
    """85A: a revoke stands unless the director finds that the evidence is against it."""
    return finding is not Finding.NOT_PROVEN


def on_finding(finding: Finding | None) -> tuple[Clause, ...]:
    """85A is cited when the revoke was found not proven."""
    return () if is_proven(finding) else (Clause.NOT_PROVEN,)


def is_undetermined(finding: Finding) -> bool:
    """85B: the director could not settle the facts, and rules so that the board can be scored."""
    return finding is Finding.UNDETERMINED
