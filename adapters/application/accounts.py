"""Play that the two sides tell differently."""

from dataclasses import replace
from typing import Annotated, NamedTuple

from renonce.adapters.application.case import Case
from renonce.adapters.application.commands import DealChange, OptionalReason
from renonce.adapters.application.context import Context
from renonce.adapters.application.deals import AboutDeal
from renonce.adapters.application.inputs import Help
from renonce.adapters.application.rights import Right
from renonce.adapters.application.summary import Summary, summary
from renonce.adapters.wording import accounts as wording
from renonce.adapters.wording import refusals
from renonce.adapters.wording.language import N_
from renonce.domain.commands import GiveAccount
from renonce.domain.events import AccountAdopted, CardsMixed, FactsFound, Finding, RevokeDenied
from renonce.domain.seats import Side, Witness
from renonce.domain.values import Words
from renonce.projections.evidence import Account, accounts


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
        """Return each account's heading, what it says, and what it would give."""
        found = []
        for account in self.told:
            error = self._supposing(account).error
            outcome = [error] if error else wording.outcome(account)
            found.append((wording.heading(account), wording.story(account), outcome))
        return found

    def dispute(self) -> list[str]:
        return wording.dispute(self.told)


class CompareAccounts(AboutDeal):
    """Show what each account of the play would give, and where they part."""

    def run(self, context: Context) -> Accounts:
        return Accounts.of(self.case(context))


class Deny(DealChange):
    """Record a side's account that the reported revoke did not happen."""

    right = Right.FIND_FACTS
    by: Witness

    def run(self, context: Context) -> Case:
        return self.add(context, GiveAccount(self.by, [RevokeDenied()]))


class Adopt(DealChange):
    """Find one account true (Law 85A). A committee may adopt another than the director's."""

    right = Right.FIND_FACTS
    by: Annotated[Witness, Help(N_("Given by"))]
    text: OptionalReason = None

    def run(self, context: Context) -> Case:
        return self.add(context, AccountAdopted(by=self.by, text=self.text, overrules=True))


class FindFacts(DealChange):
    """Say how the facts stand where no account is adopted (Law 85)."""

    right = Right.FIND_FACTS
    finding: Annotated[Finding, Help(N_("Finding of fact"), choices=wording.FINDINGS)]
    mixed: Annotated[Side | None, Help(N_("The only side that mixed its cards, if any"))] = None
    text: Annotated[Words, Help(N_("Reason"))]

    def run(self, context: Context) -> Case:
        mixed = [CardsMixed(side=self.mixed)] if self.mixed else []
        return self.add(context, *mixed, FactsFound(finding=self.finding, text=self.text))
