"""Who is acting, and what each office allows."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import TYPE_CHECKING

from renonce.adapters.errors import NotAllowed
from renonce.adapters.wording.terms import tr

if TYPE_CHECKING:
    from renonce.domain.events import Event


class Office(StrEnum):
    DIRECTOR = "director"
    COMMITTEE = "committee"
    ANALYST = "analyst"


class Right(Enum):
    READ = auto()
    READ_NAMES = auto()
    RULE = auto()
    TESTIFY = auto()
    FIND_FACTS = auto()
    HEAR_APPEALS = auto()
    KEEP_LOG = auto()
    """The right to run free SQL, and to move or rebuild a whole log. No office gives it."""


_OF_OFFICIALS = {Right.READ, Right.READ_NAMES, Right.TESTIFY, Right.FIND_FACTS}
_RIGHTS = {
    Office.DIRECTOR: {*_OF_OFFICIALS, Right.RULE},
    Office.COMMITTEE: {*_OF_OFFICIALS, Right.HEAR_APPEALS},
    Office.ANALYST: {Right.READ},
}


def is_open_to_a_committee(event: "Event") -> bool:
    """Return whether an event is evidence that a committee may enter, at any door or by parcel."""
    from renonce.domain import events as e  # Every command loads this module, even `--help`.
    from renonce.domain.rulings import PollTaken

    if isinstance(event, e.AccountGiven | e.PlayRecalled):
        return all(each.is_play or isinstance(each, e.RevokeDenied) for each in event.events)
    findings = e.HandsDealt, e.StatementGiven, e.FactsFound, e.AccountAdopted, PollTaken
    return event.is_play or isinstance(event, findings)


@dataclass(frozen=True)
class Person:
    name: str
    office: Office | None = None
    """An invitation gives this. Whoever opens the log directly has none, and has every right."""

    def may(self, right: Right) -> bool:
        return self.office is None or right in _RIGHTS[self.office]

    def require(self, right: Right) -> None:
        if not self.may(right):
            raise NotAllowed(tr("Your role does not allow this."))
