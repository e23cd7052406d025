"""Play that the two sides tell differently."""

from dataclasses import replace
from typing import Annotated, NamedTuple

from renonce.adapters.application.asking import Change, OptionalReason
from renonce.adapters.application.case import Case
from renonce.adapters.application.deals.questions import AboutDeal
from renonce.adapters.application.desk import Desk
from renonce.adapters.application.given import Help
from renonce.adapters.application.people.rights import May
from renonce.adapters.application.summary import Summary, summary
from renonce.adapters.wording import procedure, refusals
from renonce.adapters.wording.language import N_
from renonce.domain.disputes import AccountAdopted, Witness
from renonce.domain.events import FactsFound, Finding
from renonce.domain.values import Words
from renonce.projections.accounts import Account, accounts


class AccountSummary(Summary):
    account: str
    adopted: bool


class Accounts(NamedTuple):
    case: Case
    told: list[Account]

    @classmethod
    def of(cls, case: Case) -> "Accounts":
        return cls(case, accounts(case.assessment.deal))

    def _supposing(self, account: Account) -> Case:
        cause = account.assessment.deal.inconsistency
        error = refusals.refusal(cause) if cause else None
        return replace(self.case, assessment=account.assessment, error=error)

    def summaries(self) -> list[AccountSummary]:
        return [
            {**summary(self._supposing(each)), "account": each.by.upper(), "adopted": each.adopted}
            for each in self.told
        ]

    def worded(self) -> list[tuple[str, list[str], list[str]]]:
        """For each account: its heading, what it says, and what it would give."""
        found = []
        for account in self.told:
            error = self._supposing(account).error
            outcome = [error] if error else procedure.outcome(account)
            found.append((procedure.heading(account), procedure.story(account), outcome))
        return found

    def dispute(self) -> list[str]:
        return procedure.dispute(self.told)


class CompareAccounts(AboutDeal):
    """Show what each account of the play would give, and where they part."""

    def run(self, desk: Desk) -> Accounts:
        return Accounts.of(self.case(desk))


class Adopt(Change):
    """Find one account true (Law 85A). A committee may adopt another than the director's."""

    right = May.FIND_FACTS
    by: Annotated[Witness, Help(N_("Given by"))]
    text: OptionalReason = None

    def run(self, desk: Desk) -> Case:
        return self.add(desk, AccountAdopted(by=self.by, text=self.text))


class FindFacts(Change):
    """Say how the facts stand where no account is adopted (Law 85)."""

    right = May.FIND_FACTS
    finding: Annotated[Finding, Help(N_("Finding of fact"), choices=procedure.FINDINGS)]
    text: Annotated[Words, Help(N_("Reason"))]

    def run(self, desk: Desk) -> Case:
        return self.add(desk, FactsFound(finding=self.finding, text=self.text))
