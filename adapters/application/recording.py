"""The commands that record what happened at the table, fix it, or set it aside."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, NamedTuple

from pydantic import Field

from renonce.adapters.application import deciding, incidents, repository, session_facts
from renonce.adapters.application.case import Case
from renonce.adapters.application.commands import (
    Blank,
    DealChange,
    InSession,
    Notation,
    OptionalReason,
    OwnLaws,
    Reason,
    Remark,
    Version,
)
from renonce.adapters.application.context import Context
from renonce.adapters.application.inputs import Help
from renonce.adapters.application.rights import Right, is_open_to_a_committee
from renonce.adapters.errors import NotAllowed, Refused
from renonce.adapters.formats.hands import hands_dealt
from renonce.adapters.formats.table import writer
from renonce.adapters.wording.language import N_, Language, speaking, spoken, typed
from renonce.adapters.wording.terms import tr
from renonce.domain import commands
from renonce.domain import events as e
from renonce.domain.cards import PACK, CardField, Hand
from renonce.domain.commands import GiveAccount, RestoreDeal
from renonce.domain.contract import Call, CallField
from renonce.domain.deal import accounts, effects, fixes
from renonce.domain.deal.assessment import assess
from renonce.domain.deal.decider import Decision, replay
from renonce.domain.deal.revokes import awaits_trick_twelve, revokes
from renonce.domain.deal.state import Deal
from renonce.domain.events import AccountAdopted, AccountGiven
from renonce.domain.refusal import Refusal, Why
from renonce.domain.rulings import DealVoided, EditAction
from renonce.domain.seats import Seat, Witness
from renonce.domain.values import Value
from renonce.projections.incident import State
from renonce.projections.trail import Recorded, events_to_replay

MOST_LINES = 10_000
_BEYOND_A_COMMITTEE = N_(
    "A committee may add hands, play, accounts of it, statements and findings to a stored deal. "
    "Anything else is for a director."
)


class Record(DealChange):
    """Add lines of a table record to a deal, all or none."""

    deal: Annotated[str, Help(N_("A deal, or `new` to open one."), positional=True)]
    lines: Annotated[
        list[str],
        Field(max_length=MOST_LINES, examples=[["board 7", "contract 4S S", "revoke E"]]),
        Help(N_("Lines of a table record"), metavar='"LINE"...', positional=True),
    ]
    notation: Notation = Field(default_factory=lambda: typed.get())
    laws: OwnLaws = None
    like: Annotated[
        str | None, Help(N_("Start a new deal with this one's board and hands."), metavar="DEAL")
    ] = None
    session: InSession = None

    def run(self, context: Context) -> Case:
        request = context.request(self.version)
        board = _board_lines(context.load(self.like), self.notation) if self.like else []
        with speaking(spoken.get(), self.notation):
            told = deciding.Lines(self.lines, before=board)
            lines = told.record.commands
            if self.deal.lower() in repository.NEW:
                return incidents.open_call(context, self.laws, told.decide, lines, self.session)
            decide = session_facts.with_session_facts(
                context.database, partial(self._decide, told), lines, self.session
            )
            case = repository.add_to_deal(context.database, self.deal, decide, request)
            return incidents.placed(context, case)

    def _decide(self, told: deciding.Lines, deal: Deal) -> Decision:
        deciding.require_laws(deal, self.laws)
        return told.decide(deal)


class RecordEvidence(Record):
    """Add to a stored deal only such lines as a committee may."""

    right = Right.FIND_FACTS

    def run(self, context: Context) -> Case:
        if self.deal.lower() in repository.NEW or self.like or self.session:
            raise NotAllowed(tr(_BEYOND_A_COMMITTEE))
        return super().run(context)

    def _decide(self, told: deciding.Lines, deal: Deal) -> Decision:
        decision = super()._decide(told, deal)
        if not all(map(is_open_to_a_committee, decision.deal.history[len(deal.history) :])):
            raise NotAllowed(tr(_BEYOND_A_COMMITTEE))
        return decision


class Edit(Value):
    """One change to the event at a version."""

    action: EditAction = EditAction.REPLACE
    version: Version
    line: str = ""

    def change(self) -> commands.ProposedEdit:
        if self.action is EditAction.STRIKE:
            return commands.ProposedEdit(self.action, self.version, ())
        told = deciding.Lines([self.line]).record.commands
        return commands.ProposedEdit(self.action, self.version, told)


class Fix(DealChange):
    """Replace, strike or insert events, all together."""

    edits: Annotated[list[Edit], Field(min_length=1, max_length=100), Help(N_("What to change"))]
    reason: Reason
    notation: Notation = Field(default_factory=lambda: typed.get())

    def run(self, context: Context) -> Case:
        with speaking(spoken.get(), self.notation):
            changes = [each.change() for each in self.edits]
            fixed = self.add(context, commands.FixRecord(changes, self.reason))
            return incidents.placed(context, fixed)


class Void(DealChange):
    """Set aside a deal entered by mistake or twice, or with `undo` bring it back."""

    reason: OptionalReason = None
    duplicate_of: Annotated[
        str | None, Blank, Help(N_("Duplicate of"), N_("The deal that it repeats."), metavar="DEAL")
    ] = None
    undo: Annotated[bool, Help(N_("Bring it back."))] = False

    def run(self, context: Context) -> Case:
        if self.undo:
            return self.add(context, RestoreDeal(self.reason))
        if not self.reason:
            raise Refused(tr("A reason is needed."), code="reason-needed")
        twin = context.load(self.duplicate_of) if self.duplicate_of else None
        if twin and (twin.id == context.load(self.deal).id or twin.state is State.VOID):
            message = tr("A duplicate must be of another deal, and one that is not void.")
            raise Refused(message, code="not-a-duplicate")
        voided = DealVoided(reason=self.reason, duplicate_of=twin.id if twin else None)
        return self.add(context, voided)


class LastPlay(NamedTuple):
    version: int
    events: Sequence[e.Event]
    is_ruled_on: bool
    """A ruling has been given since it was recorded."""


def last_play(log: Sequence[Recorded], account: Witness | None = None) -> LastPlay | None:
    """Return what `Undo` would take back. It reaches past no insertion or adopted account."""
    history = events_to_replay(log)
    for slot in reversed(list(fixes.slots(history))):
        if any(isinstance(each, AccountAdopted) for each in slot.items):
            return None
        told: Sequence[commands.DealCommand] = slot.items
        if account:
            lines = [each for each in told if isinstance(each, AccountGiven) and each.by is account]
            told = [event for line in lines for event in line.events]
        if any(isinstance(each, e.Event) and each.is_play for each in told):
            events = [each for each in told if isinstance(each, e.Event)]
            is_ruled_on = (replay(history).proceedings.in_force or 0) > slot.version
            return None if slot.inserted else LastPlay(slot.version, events, is_ruled_on)
    return None


def table_to_play_at(case: Case, account: Witness | None) -> Case:
    """Return the deal as it stood at the last card of an account, or of the agreed play."""
    deal = case.assessment.deal
    if not account and not _is_entered_late(deal):
        return case
    return replace(case, assessment=assess(effects.before_the_end(deal.record, account)))


def table_to_call_at(case: Case) -> Case:
    """Return the deal as it stood at its last call, whatever has been recorded of the play."""
    return replace(case, assessment=assess(effects.before_the_play(case.assessment.deal.record)))


def _is_entered_late(deal: Deal) -> bool:
    """Return whether the record already says how play ended, though it lacks some of the cards."""
    claim, cards = deal.ending.claim, deal.cards
    if not deal.play_is_over or deal.all_played:
        return False
    was_begun_late = cards.reconstructing or deal.proceedings.has_recalled_play
    if claim and cards.has_begun and not was_begun_late:
        return False  # The cards run up to the claim, so none is lacking.
    return not any(each.suspect.play and awaits_trick_twelve(deal, each) for each in revokes(deal))


class AddPlay(DealChange):
    """Base class for adding to the play, in the agreed record or in an account."""

    right = Right.FIND_FACTS
    account: Witness | None = None

    def add_play(self, context: Context, told: Sequence[commands.DealCommand]) -> Case:
        def decide(deal: Deal) -> Decision:
            if self.account:
                return deciding.decided(deal, [GiveAccount(self.account, told)])
            is_late = _is_entered_late(deal) and not accounts.goes_on_calling(deal.record, told)
            return deciding.decided(deal, [commands.RecallPlay(told)] if is_late else told)

        informed = session_facts.with_session_facts(context.database, decide, told)
        request = context.request(self.version)
        return repository.add_to_deal(context.database, self.deal, informed, request)


class Bid(AddPlay):
    """Make one call of the auction."""

    call: CallField
    seat: Seat | None = Field(None, description="If not the player whose turn it is.")

    def run(self, context: Context) -> Case:
        if self.seat:
            return self.add_play(context, [e.CallMade(seat=self.seat, call=self.call)])
        return self.add_play(context, [commands.MakeCall(Call(self.call))])


class Play(AddPlay):
    """Play one card."""

    card: CardField
    seat: Seat | None = Field(None, description="If not the player whose turn it is.")

    def run(self, context: Context) -> Case:
        played = e.card_played(self.seat, self.card) if self.seat else commands.PlayCard(self.card)
        return self.add_play(context, [played])


class AddAct(AddPlay):
    """Record something else that a player did in the play, such as a question or a claim."""

    lines: list[str] = Field(max_length=1)

    def run(self, context: Context) -> Case:
        told = deciding.Lines(self.lines).record.commands
        if not all(isinstance(each, e.Event) and each.is_play for each in told):
            raise deciding.refused(Refusal(Why.NOT_PART_OF_THE_PLAY))
        return self.add_play(context, told)


class Undo(DealChange):
    """Strike out the last act of play that still stands, and nothing else."""

    right = Right.FIND_FACTS
    account: Witness | None = None
    reason: OptionalReason = None

    def run(self, context: Context) -> Case:
        if not (last := last_play(context.load(self.deal).log[: self.version], self.account)):
            raise Refused(tr("There is no play to take back."), code="nothing-to-undo")
        if last.is_ruled_on and not self.reason:
            message = tr("The ruling was given on this play, so taking it back needs a reason.")
            raise Refused(message, code="reason-needed")
        strike = commands.ProposedEdit(EditAction.STRIKE, last.version, ())
        reason = self.reason or tr("Undone at the table")
        return self.add(context, commands.FixRecord([strike], reason))


class GiveHands(DealChange):
    """Record the hands. Three give the fourth, and changing one on record takes a reason."""

    right = Right.FIND_FACTS
    hands: dict[Seat, list[CardField]] = Field(min_length=1)
    reason: Remark = None

    def run(self, context: Context) -> Case:
        hands = {seat: Hand(cards) for seat, cards in self.hands.items()}
        if not all(hand.issubset(PACK) for hand in hands.values()):
            raise Refused(tr("Every card in a hand needs its rank."), code="not-a-hand")
        dealt = hands_dealt(hands)
        case = context.load(self.deal)
        if hands == case.assessment.deal.setting.dealt:
            return case
        history = events_to_replay(case.log[: self.version])
        before = replay(history).setting.dealt
        if all(hands.get(seat) == hand for seat, hand in before.items()):
            return self.add(context, dealt)
        if not self.reason:
            raise Refused(tr("A reason is needed."), code="reason-needed")
        return self.add(context, commands.FixRecord(_replacing(history, dealt), self.reason))


def _replacing(history: Sequence[e.Event], dealt: e.HandsDealt) -> list[commands.ProposedEdit]:
    """Return the edits that change the hands. A session's are overruled, not struck out."""
    own = [
        slot.version
        for slot in fixes.slots(history)
        if not slot.inserted and any(isinstance(each, e.HandsDealt) for each in slot.items)
    ]
    if not own:
        return [commands.ProposedEdit(EditAction.INSERT, 2, [dealt])]
    later = [commands.ProposedEdit(EditAction.STRIKE, version, ()) for version in own[1:]]
    return [commands.ProposedEdit(EditAction.REPLACE, own[0], [dealt]), *later]


def _board_lines(case: Case, notation: Language) -> list[str]:
    """Return the lines that are the same at every table of this board, to open another deal."""
    of_the_board = ("board", "dealer", "vulnerable", "deal", "traveller")
    shared = (*of_the_board, "event", "site", "date", "session")
    lines = [line for line in writer.lines(case.assessment.deal) if line.split()[0] in shared]
    return ["notation en", *lines, f"notation {notation}"]
