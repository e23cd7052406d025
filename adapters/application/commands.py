"""The base classes of commands, and the fields that several commands share.

To add a command, subclass `Command`: name its `right`, declare its fields, and write `run`. Give
each field that a person may fill in a `Help`. The doors make their options, request fields and form
fields from that, build the command with `of`, and hand it to `Context.execute`.
"""

from abc import abstractmethod
from contextlib import suppress
from datetime import date, datetime, time
from functools import partial
from typing import Annotated, ClassVar

from pydantic import AfterValidator, BeforeValidator, Field

from renonce.adapters.application import repository, session_facts
from renonce.adapters.application.case import Case
from renonce.adapters.application.context import Context
from renonce.adapters.application.deciding import decided
from renonce.adapters.application.inputs import Help, Input
from renonce.adapters.application.rights import Right
from renonce.adapters.errors import Invalid, Refused
from renonce.adapters.wording.history import RULE_SETS
from renonce.adapters.wording.language import N_, Language
from renonce.adapters.wording.terms import tr
from renonce.domain.clauses import RuleSet
from renonce.domain.commands import DealCommand
from renonce.domain.seats import Side
from renonce.domain.values import Words


class Command(Input):
    """Base class for a command, whether it changes the log or only reads it."""

    right: ClassVar[Right]


def _blank_is_none(value: object) -> object:
    return None if isinstance(value, str) and not value.strip() else value


def _needed(reason: str) -> str:
    if not reason.strip():
        raise Refused(tr("A reason is needed."), code="reason-needed")
    return reason


def _moment(given: object, time_of_day: time) -> datetime:
    """Read a time as every door takes it. A time alone is today's, and a missing zone is local."""
    moment = given
    with suppress(ValueError, OverflowError, OSError):  # Windows has no local time before 1970.
        if isinstance(given, str):
            if len(given) == len("21:30"):
                moment = datetime.combine(datetime.now().astimezone(), time.fromisoformat(given))
            elif len(given) <= len("2026-03-14"):
                moment = date.fromisoformat(given)
            else:
                moment = datetime.fromisoformat(given)
        if type(moment) is date:
            moment = datetime.combine(moment, time_of_day)
        if isinstance(moment, datetime) and 1900 < moment.year < 3000:
            return moment.astimezone()
    raise Invalid(tr("“{word}” is not a time such as 2026-03-14T21:30.", word=str(given)[:40]))


def _version_or_time(given: object) -> object:
    if isinstance(given, str) and given.isdecimal() and len(given) < 9:
        return int(given)
    return given if given is None or isinstance(given, int) else _moment(given, time.max)


Blank = BeforeValidator(_blank_is_none)
Remark = Annotated[Words | None, Blank]
Version = Annotated[int, Field(ge=1, le=1_000_000)]
Time = Annotated[datetime, BeforeValidator(lambda given: _moment(given, time.max))]
"""A date alone means the end of that day."""
StartTime = Annotated[datetime, BeforeValidator(lambda given: _moment(given, time.min))]
"""A date alone means the start of that day."""

_WHY = Help(N_("Reason"), N_("Why, for the record."))
Reason = Annotated[str, AfterValidator(_needed), _WHY]
OptionalReason = Annotated[Remark, _WHY]
DealName = Annotated[
    str, Help(N_("A deal's id, or its short form."), metavar="DEAL", positional=True)
]
SessionName = Annotated[
    str, Help(N_("A session's id, short form or name."), metavar="SESSION", positional=True)
]
Name = Annotated[str, Field(max_length=200), Help(N_("Name"), positional=True)]
WhichSide = Annotated[Side, Help(N_("Side"))]
Notation = Annotated[
    Language, Help(N_("Letters typed"), choices={"en": "S H D C", "fr": "P C K T"})
]
_RULE_SET = Help(
    N_("Rule set"), N_("The rule set: the 2017 Laws (default) or the club rule."), choices=RULE_SETS
)
Laws = Annotated[RuleSet, _RULE_SET]
OwnLaws = Annotated[RuleSet | None, _RULE_SET]
"""If it is left out, a new deal takes the 2017 Laws, and a stored one keeps its own."""
SignedBy = Annotated[
    Remark, Help(N_("Refuse what this key has not signed."), metavar="FINGERPRINT")
]
DryRun = Annotated[bool, Help(N_("Only say what would change."))]
Confirm = Annotated[bool, Help(N_("Do not ask first."), flag="--yes")]
Accept = Annotated[bool, Help(N_("Let a key that is not accepted change what is held, once."))]
SomeDeals = Annotated[
    tuple[str, ...], Help(N_("Only these deals."), metavar="[DEAL...]", positional=True)
]
InSession = Annotated[
    Remark, Help(N_("Session"), N_("The session that it belongs to."), metavar="SESSION")
]
Anonymous = Annotated[bool, Help(N_("Leave out names, free text and labels."))]
When = Annotated[Time | None, Help(N_("When, if not now"))]
Minutes = Annotated[int, Field(ge=0, le=525_600), Help(N_("Minutes to appeal"))]
At = Annotated[
    int | datetime | None,
    BeforeValidator(_version_or_time),
    Help(N_("As it stood at this version or time."), metavar="VERSION|TIME"),
]
LIMIT = Help(N_("How many at most."))
AFTER = Help(N_("Go on from where a list stopped."), metavar="CURSOR")


class DealChange(Command):
    """Base class for a command that adds to one deal's history."""

    right = Right.RULE
    deal: DealName
    version: Annotated[
        Version | None,
        Help(N_("Refuse if the deal is no longer at this version."), flag="--if-version"),
    ] = None

    @abstractmethod
    def run(self, context: Context) -> Case: ...

    def add(self, context: Context, *commands: DealCommand) -> Case:
        decide = session_facts.with_session_facts(
            context.database, partial(decided, commands=commands), commands
        )
        return repository.add_to_deal(
            context.database, self.deal, decide, context.request(self.version)
        )
