"""Events to bytes and back. These names and shapes are the stored format: never change one.

To change an event, give it the next number here, and have `upcasting` read the old one.

A field at its default is left out, so defaults are part of the format, and an event may gain a
field that has one. `{"$text": digest}` stands for a row of `texts`, `{"$seal": seal}` for the
earlier event that this one acts on, and `{"$event": name, "data": …}` for an event inside another.
A figure that is not whole is an exact fraction in a string, such as `"100/3"`.
"""

import json
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from fractions import Fraction
from functools import cache
from typing import Any

from pydantic import BaseModel

from renonce.adapters.store import journal_events as j
from renonce.domain import events as e
from renonce.domain import rulings as r
from renonce.domain.cards import Card, Hand
from renonce.domain.events import AccountAdopted, AccountGiven, Event
from renonce.domain.seats import Seat
from renonce.domain.session import events as s
from renonce.domain.values import Reference, Text

EVENTS: dict[str, type[Event]] = {
    "deal-opened.1": e.DealOpened,
    "board-marked.1": e.BoardMarked,
    "details-noted.1": e.DetailsNoted,
    "auction-recorded.1": e.AuctionRecorded,
    "call-made.1": e.CallMade,
    "call-alerted.1": e.CallAlerted,
    "hands-dealt.1": e.HandsDealt,
    "ending-reached.1": e.EndingReached,
    "contract-reached.1": e.ContractReached,
    "passed-out.1": e.PassedOut,
    "traveller-noted.1": e.TravellerNoted,
    "record-mended.1": e.RecordRepaired,
    "card-played.1": e.CardPlayed,
    "card-named.1": e.CardNamed,
    "no-card-played.1": e.NoCardPlayed,
    "query-made.1": e.QueryMade,
    "attention-drawn.1": e.AttentionDrawn,
    "dummy-looked.1": e.DummyLooked,
    "revoke-corrected.1": e.RevokeCorrected,
    "card-changed.1": e.CardChanged,
    "card-withdrawn.1": e.CardWithdrawn,
    "establishment-ruled.1": e.EstablishmentRuled,
    "card-penalised.1": e.CardPenalised,
    "lead-option-chosen.1": e.LeadOptionChosen,
    "card-refused.1": e.CardRefused,
    "card-accepted.1": e.CardAccepted,
    "extra-card-found.1": e.ExtraCardFound,
    "irregularity-reported.1": e.IrregularityReported,
    "point-found.1": e.PointFound,
    "words-taken-down.1": e.WordsTakenDown,
    "option-chosen.1": e.OptionChosen,
    "claim-made.1": e.ClaimMade,
    "claim-agreed.1": e.ClaimAgreed,
    "claim-disputed.1": e.ClaimDisputed,
    "result-agreed.1": e.ResultAgreed,
    "result-filed.1": e.ResultFiled,
    "hands-returned.1": e.HandsReturned,
    "next-deal-called.1": e.NextDealCalled,
    "round-ended.1": e.RoundEnded,
    "director-called.1": e.DirectorCalled,
    "question-answered.1": e.QuestionAnswered,
    "revoke-reported.1": e.RevokeReported,
    "revoke-marked.1": e.RevokeMarked,
    "statement-given.1": e.StatementGiven,
    "cards-mixed.1": e.CardsMixed,
    "facts-found.1": e.FactsFound,
    "play-taken-up.1": e.PlayTakenUp,
    "card-supplied.1": e.CardSupplied,
    "card-restored.1": e.CardRestored,
    "card-misplaced.1": e.CardMisplaced,
    "misplaced-card-replaced.1": e.MisplacedCardReplaced,
    "acts-coincided.1": e.ActsCoincided,
    "lead-made-early.1": e.LeadMadeEarly,
    "result-scored.1": e.ResultScored,
    "transfer-settled.1": e.TransferSettled,
    "revokes-compared.1": e.RevokesCompared,
    "ruling-given.2": r.RulingGiven,
    "ruling-amended.2": r.RulingAmended,
    "side-penalised.1": r.SidePenalised,
    "scores-posted.1": r.ScoresPosted,
    "appeal-lodged.2": r.AppealLodged,
    "poll-taken.1": r.PollTaken,
    "appeal-ended.2": r.AppealEnded,
    "account-given.1": AccountGiven,
    "account-adopted.1": AccountAdopted,
    "revoke-denied.1": e.RevokeDenied,
    "play-recalled.1": e.PlayRecalled,
    "deal-voided.1": r.DealVoided,
    "deal-restored.1": r.DealRestored,
    "record-fixed.2": r.RecordFixed,
    "session-consulted.1": e.SessionFactsCopied,
    "session-chosen.1": e.SessionChosen,
    "deal-joined.1": e.DealJoined,
    "session-opened.1": s.SessionOpened,
    "file-loaded.1": s.FileLoaded,
    "load-taken-back.1": s.LoadTakenBack,
    "session-posted.1": s.SessionPosted,
    "penalties-keyed.1": s.PenaltiesKeyed,
    "keying-taken-back.1": s.KeyingTakenBack,
    "session-closed.1": s.SessionClosed,
    "session-reopened.1": s.SessionReopened,
    "session-joined.1": s.SessionJoined,
    "session-parted.1": s.SessionParted,
    "joined-sessions-read.1": s.JoinedSessionsRead,
    "divergence-settled.1": r.DivergenceSettled,
    "texts-erased.1": j.TextsErased,
    "cases-received.1": j.CasesReceived,
    "key-named.1": j.KeyNamed,
    "labels-kept.1": j.LabelsKept,
    "access-changed.1": j.AccessChanged,
}
NAMES = {kind: name for name, kind in EVENTS.items()}
_PLAIN = (int, str)
_NESTED = frozenset({list, dict})

Encoded = tuple[str, bytes]
Hide = Callable[[str], str]
Reveal = Callable[[str], str]
Locate = Callable[[str], int]
"""A function that returns the version of the event that has a given seal."""


class UnknownEvent(Exception):
    pass


to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def first_name(name: str) -> str:
    """Return the name under which this kind of event was first released."""
    return name.rpartition(".")[0] + ".1"


def encode(event: Event, hide: Hide) -> bytes:
    """Serialise an event.

    `hide` keeps a text elsewhere, and returns the digest that replaces it.
    """
    return to_json(_fields(event, hide)).encode()


def encode_all(events: Sequence[Event], hide: Hide) -> list[Encoded]:
    return [
        _encoded_card(each.seat, each.card)
        if type(each) is e.CardPlayed and not each.by_commentary
        else (NAMES[type(each)], encode(each, hide))
        for each in events
    ]


@cache
def _encoded_card(seat: Seat, card: Card | None) -> Encoded:
    return NAMES[e.CardPlayed], encode(e.card_played(seat, card), str)


@cache
def _defaults(kind: type[BaseModel]) -> dict[str, object]:
    return {name: field.default for name, field in kind.model_fields.items()}


def _fields(model: BaseModel, hide: Hide) -> dict[str, object]:
    defaults = _defaults(type(model))
    return {
        name: value if type(value) in _PLAIN else _plain(value, hide)
        for name, value in vars(model).items()
        if value != defaults[name]
    }


def _plain(value: object, hide: Hide) -> object:
    if isinstance(value, str):
        return {"$text": hide(value)} if isinstance(value, Text) else value
    if isinstance(value, int):
        # Sealing puts that event's seal in its place, since a fork may move its version.
        return {"$version": value} if isinstance(value, Reference) else value
    if isinstance(value, tuple):
        return [_plain(each, hide) for each in value]
    if isinstance(value, datetime):
        return value.astimezone(UTC).isoformat()
    if isinstance(value, Hand | Fraction):
        return str(value)
    if isinstance(value, Event):
        return {"$event": NAMES[type(value)], "data": _fields(value, hide)}
    return _fields(value, hide) if isinstance(value, BaseModel) else value


def decode(name: str, data: dict[str, Any], reveal: Reveal, locate: Locate = int) -> Event:
    if name not in EVENTS:
        raise UnknownEvent(name)
    return EVENTS[name].model_validate(_rich(data, reveal, locate))


def _rich(value: Any, reveal: Reveal, locate: Locate) -> object:
    """Turn the markers in a list or an object back into texts, versions and events."""
    if type(value) is list:
        if _NESTED.isdisjoint(map(type, value)):
            return value
        return [_rich(each, reveal, locate) if type(each) in _NESTED else each for each in value]
    if "$text" in value:
        return reveal(value["$text"])
    if "$seal" in value:
        return locate(value["$seal"])
    if "$version" in value:
        return value["$version"]
    if "$event" in value:
        return decode(value["$event"], value["data"], reveal, locate)
    fields = value.copy()
    for name, each in value.items():
        if type(each) in _NESTED:
            fields[name] = _rich(each, reveal, locate)
    return fields
