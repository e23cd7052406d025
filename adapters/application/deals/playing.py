"""Hands and cards given one by one, by a director or by a committee that is finding the facts."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pydantic import Field

from renonce.adapters.application.asking import Change, Remark
from renonce.adapters.application.case import Case
from renonce.adapters.application.desk import Desk
from renonce.adapters.application.people.rights import May
from renonce.adapters.errors import Refused
from renonce.adapters.formats.hands import hands_dealt
from renonce.adapters.wording.terms import tr
from renonce.domain import commands
from renonce.domain import events as e
from renonce.domain.cards import PACK, CardField, Hand
from renonce.domain.deal import accounts, fixes
from renonce.domain.deal.assessment import assess
from renonce.domain.deal.decider import replay
from renonce.domain.disputes import AccountAdopted, AccountGiven, GiveAccount, Witness
from renonce.domain.rulings import Action
from renonce.domain.seats import Seat
from renonce.projections.trail import Recorded, standing


class LastPlay(NamedTuple):
    version: int
    events: Sequence[e.Event]


def last_play(log: Sequence[Recorded], account: Witness | None = None) -> LastPlay | None:
    """What `Undo` would take back. It reaches past no insertion or adopted account."""
    for slot in reversed(list(fixes.slots(standing(log)))):
        if any(isinstance(each, AccountAdopted) for each in slot.items):
            return None
        told: Sequence[commands.Command] = slot.items
        if account:
            lines = [each for each in told if isinstance(each, AccountGiven) and each.by is account]
            told = [event for line in lines for event in line.events]
        if any(isinstance(each, e.Event) and each.is_play for each in told):
            events = [each for each in told if isinstance(each, e.Event)]
            return None if slot.inserted else LastPlay(slot.version, events)
    return None


def as_told(case: Case, account: Witness) -> Case:
    """The table as that account has it, which may so far add nothing to what is agreed."""
    record = accounts.as_told_by(fixes.standing(case.assessment.deal.history), account)
    return replace(case, assessment=assess(replay(event for _, event in record)))


class Play(Change):
    """One card, in the agreed record or in an account."""

    right = May.FIND_FACTS
    card: CardField
    seat: Seat | None = Field(None, description="If not the player whose turn it is.")
    account: Witness | None = None

    def run(self, desk: Desk) -> Case:
        played = e.card_played(self.seat, self.card) if self.seat else commands.PlayCard(self.card)
        return self.add(desk, GiveAccount(self.account, [played]) if self.account else played)


class Undo(Change):
    """Strike out the last act of play that still stands, and nothing else."""

    right = May.FIND_FACTS
    account: Witness | None = None

    def run(self, desk: Desk) -> Case:
        if not (last := last_play(desk.load(self.deal).log[: self.version], self.account)):
            raise Refused(tr("There is no play to take back."), code="nothing-to-undo")
        strike = commands.Change(Action.STRIKE, last.version, ())
        return self.add(desk, commands.FixRecord([strike], tr("Undone at the table")))


class GiveHands(Change):
    """Three full hands give the fourth. To change a hand that is on record takes a reason."""

    right = May.FIND_FACTS
    hands: dict[Seat, list[CardField]] = Field(min_length=1)
    reason: Remark = None

    def run(self, desk: Desk) -> Case:
        hands = {seat: Hand(cards) for seat, cards in self.hands.items()}
        if not all(hand.issubset(PACK) for hand in hands.values()):
            raise Refused(tr("Every card in a hand needs its rank."), code="not-a-hand")
        dealt = hands_dealt(hands)
        case = desk.load(self.deal)
        if hands == case.assessment.deal.setting.dealt:
            return case
        history = standing(case.log[: self.version])
        before = replay(history).setting.dealt
        if all(hands.get(seat) == hand for seat, hand in before.items()):
            return self.add(desk, dealt)
        if not self.reason:
            raise Refused(tr("A reason is needed."), code="reason-needed")
        return self.add(desk, commands.FixRecord(_replacing(history, dealt), self.reason))


def _replacing(history: Sequence[e.Event], dealt: e.HandsDealt) -> list[commands.Change]:
    """A session's hands cannot be struck out, but the deal's own overrule them."""
    own = [
        slot.version
        for slot in fixes.slots(history)
        if not slot.inserted and any(isinstance(each, e.HandsDealt) for each in slot.items)
    ]
    if not own:
        return [commands.Change(Action.INSERT, 2, [dealt])]
    later = [commands.Change(Action.STRIKE, version, ()) for version in own[1:]]
    return [commands.Change(Action.REPLACE, own[0], [dealt]), *later]
