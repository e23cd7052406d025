"""The types of the public functions' arguments."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from datetime import date, datetime
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from renonce.adapters.application.inputs import Input
from renonce.adapters.wording.language import Language, speaking
from renonce.domain.clauses import RuleSet

Side = Literal["ns", "ew"]
Time = datetime | date | str
"""A text is read as on the command line. A time with no zone is local."""
Deposit = Literal["returned", "forfeited"]


class EquityAnswer(TypedDict, total=False):
    """An answer to the question of equity. A score is written as on the command line.

    For example, it is `11`, `"3NTS="`, `"60:11 40:10"`, `"average+"`, `"65%"` or `"+4imps"`.
    `ns` alone is the score of both sides, so `"average+"` gives each of them average plus.
    A figure alone leaves East-West the rest.
    """

    equity: Literal["no-damage", "later", "not-proven", "adjusted"]
    ns: int | str
    ew: int | str
    law: str


class Hearing(EquityAnswer, total=False):
    members: Sequence[str]
    deposit: Deposit
    point_of_law: bool
    penalties_lifted: bool
    side: Side
    heard_by: Literal["director-in-charge", "committee", "authority"]
    further_hours: float


class AppealDetails(TypedDict, total=False):
    at: Time
    appellant: str
    consent: str
    deposit: str
    body: str
    why_late: str


class PollAnswer(TypedDict):
    players: int
    tricks: NotRequired[int]
    text: NotRequired[str]


class FilterArguments(TypedDict, total=False):
    club: str
    event: str
    since: date
    until: date
    as_of: Time
    clause: str
    cause: Literal["slip", "new-fact", "director-error"]
    appeal: Literal["stands", "varied", "referred-back", "withdrawn", "pending"]


class Facts(TypedDict, total=False):
    """The facts of a call, named as the flags of `renonce rule` are."""

    occasion: str
    found: str
    choices: Sequence[str]
    offender: Literal["declarer", "dummy", "defender"]
    seat: str
    trick: int
    won_by: Literal["offender", "partner", "opponents"]
    later: int
    not_established: bool
    noticed: Literal["in-time", "next-deal", "after-round"]
    repeat: bool
    both_sides: bool
    penalty_card: bool
    dummy_first: bool
    misplaced: bool
    hands_returned: bool
    board: int
    table: int | str
    pair: str
    room: Literal["open", "closed"]
    round: int
    contract: str
    declarer: str
    vulnerable: str
    tricks: int


class Languages(Input):
    lang: Language = Language.ENGLISH
    notation: Language = Language.ENGLISH
    laws: RuleSet = RuleSet.LAWS_2017

    def speaking(self) -> AbstractContextManager[None]:
        return speaking(self.lang, self.notation)
