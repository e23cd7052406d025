"""Putting what happened at the table into the log."""

from typing import Annotated

from pydantic import Field

from renonce.adapters.application import repository
from renonce.adapters.application.asking import (
    Blank,
    Change,
    InSession,
    Laws,
    OptionalReason,
    Reason,
    Version,
)
from renonce.adapters.application.case import Case
from renonce.adapters.application.deals import deciding
from renonce.adapters.application.desk import Desk
from renonce.adapters.application.given import Help
from renonce.adapters.application.sessions import consulting
from renonce.adapters.errors import Refused
from renonce.adapters.wording.language import N_, Language, speaking, spoken, typed
from renonce.adapters.wording.terms import tr
from renonce.domain import commands
from renonce.domain.clauses import RuleSet
from renonce.domain.proceedings.commands import RestoreDeal
from renonce.domain.rulings import Action, DealVoided
from renonce.domain.values import Value
from renonce.projections.incident import State

MOST_LINES = 10_000
Notation = Annotated[
    Language, Help(N_("Letters typed"), choices={"en": "S H D C", "fr": "P C K T"})
]


class Record(Change):
    """Add lines of a table record to a deal, all or none."""

    deal: Annotated[str, Help(N_("A deal, or `new` to open one."), positional=True)]
    lines: Annotated[
        list[str],
        Field(max_length=MOST_LINES, examples=[["board 7", "contract 4S S", "revoke E"]]),
        Help(N_("Lines of a table record"), metavar='"LINE"...', positional=True),
    ]
    notation: Notation = Field(default_factory=lambda: typed.get())
    laws: Laws = RuleSet.LAWS_2017
    like: Annotated[
        str | None, Help(N_("Start a new deal with this one's board and hands."), metavar="DEAL")
    ] = None
    session: InSession = None

    def run(self, desk: Desk) -> Case:
        lines, request = self.lines, desk.request(self.version)
        if self.like:
            lines = [*repository.board_lines(desk.load(self.like), self.notation), *lines]
        with speaking(spoken.get(), self.notation):
            told = deciding.Lines(lines)
            decide = consulting.around(
                desk.database, told.decide, told.record.commands, self.session
            )
            return repository.open_or_add(desk.database, self.deal, decide, request, self.laws)


class Edit(Value):
    """One change to the event at a version."""

    action: Action = Action.REPLACE
    version: Version
    line: str = ""

    def change(self) -> commands.Change:
        if self.action is Action.STRIKE:
            return commands.Change(self.action, self.version, ())
        told = deciding.Lines([self.line]).record.commands
        return commands.Change(self.action, self.version, told)


class Fix(Change):
    """Replace, strike or insert events, all together."""

    edits: Annotated[list[Edit], Field(min_length=1, max_length=100), Help(N_("What to change"))]
    reason: Reason
    notation: Notation = Field(default_factory=lambda: typed.get())

    def run(self, desk: Desk) -> Case:
        with speaking(spoken.get(), self.notation):
            changes = [each.change() for each in self.edits]
            return self.add(desk, commands.FixRecord(changes, self.reason))


class Void(Change):
    """Set aside a deal entered by mistake or twice, or with `undo` bring it back."""

    reason: OptionalReason = None
    duplicate_of: Annotated[
        str | None, Blank, Help(N_("Duplicate of"), N_("The deal that it repeats."), metavar="DEAL")
    ] = None
    undo: Annotated[bool, Help(N_("Bring it back."))] = False

    def run(self, desk: Desk) -> Case:
        if self.undo:
            return self.add(desk, RestoreDeal(self.reason))
        if not self.reason:
            raise Refused(tr("A reason is needed."), code="reason-needed")
        twin = desk.load(self.duplicate_of) if self.duplicate_of else None
        if twin and (twin.id == desk.load(self.deal).id or twin.state is State.VOID):
            message = tr("A duplicate must be of another deal, and one that is not void.")
            raise Refused(message, code="not-a-duplicate")
        voided = DealVoided(reason=self.reason, duplicate_of=twin.id if twin else None)
        return self.add(desk, voided)
