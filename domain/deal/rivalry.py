"""Which two events compete, when each was added with no sight of the other."""

from collections.abc import Hashable

from renonce.domain import events as e
from renonce.domain import rulings as r
from renonce.domain.commands import Command
from renonce.domain.deal import effects
from renonce.domain.disputes import AccountAdopted, AccountGiven
from renonce.domain.events import Event

_HARMLESS = (
    e.CallAlerted,
    e.DetailsNoted,
    e.RecordMended,
    e.SessionConsulted,
    e.StatementGiven,
    e.TravellerNoted,
    r.DivergenceSettled,
    r.PollTaken,
    r.ScoresPosted,
    r.SidePenalised,
)
_SETTING = (e.AuctionRecorded, e.BoardMarked, e.ContractReached, e.HandsDealt, e.PassedOut)
_RULINGS = (r.RulingGiven, r.RulingAmended, r.AppealEnded)
_PLAY = "play"


def is_harmless(command: Command) -> bool:
    """It competes with nothing and rests on nothing, so it is always kept."""
    return isinstance(command, _HARMLESS)


def is_a_fact(event: Event) -> bool:
    is_on_the_record = effects.is_at_the_table(event) or isinstance(event, r.RecordFixed)
    return is_on_the_record and not is_harmless(event)


def compete(one: Event, other: Event) -> bool:
    if isinstance(one, _SETTING) and one == other:
        return False
    return bool(_subjects(one) & _subjects(other)) or _upsets(one, other) or _upsets(other, one)


def exclude_each_other(one: Event, other: Event) -> bool:
    """Two rulings never both stand. Two things told of the play may both have happened."""
    return compete(one, other) and bool(_subjects(one) & _subjects(other) - {_PLAY})


def _subjects(event: Event) -> set[Hashable]:
    match event:
        case r.AppealEnded():
            ended: set[Hashable] = {("appeal", n) for n in (event.appeal, event.cross_appeal) if n}
            return ended if event.outcome is r.Outcome.WITHDRAWN else ended | {"ruling"}
        case r.RulingGiven() | r.RulingAmended():
            return {"ruling"}
        case r.AppealLodged():
            return {("appeal by", event.side)}
        case r.RecordFixed():
            return {("fix", edit.version) for edit in event.edits}
        case e.FactsFound():
            return {"finding"}
        case AccountAdopted():
            return {"finding", _PLAY, ("account", event.by)}
        case AccountGiven():
            return {("account", event.by)}
    if isinstance(event, _SETTING):
        return {type(event)}
    return {_PLAY} if is_a_fact(event) else set()


def _upsets(one: Event, other: Event) -> bool:
    if isinstance(one, r.DealVoided):
        return isinstance(other, (*_RULINGS, r.AppealLodged, r.DealRestored))
    if not isinstance(one, r.RecordFixed):
        return False
    # A fix may change who won a trick, and so whose turn it was for the cards that came next.
    if isinstance(other, e.CardPlayed | AccountAdopted):
        return True
    # A report or a contract told anew would add to the one that was fixed, or take its place.
    return any(type(each) is type(other) for edit in one.edits for each in edit.events)
