"""The JSON summaries of parcels, receipts and keys."""

from typing import Literal

from typing_extensions import TypedDict

from renonce.adapters.application.summary import Summary

Received = Literal["stored", "added-to", "known"]


class ParcelSummary(TypedDict):
    file: str
    key: str
    deals: int
    sessions: int


class TwinSummary(TypedDict):
    deal: str
    duplicate_of: str


class ReceivedSummary(Summary):
    fate: Received


class ReceiptSummary(TypedDict):
    key: str | None
    signer: str | None
    deals: list[ReceivedSummary]
    sessions: int
    erased: int
    remains: list[str]
    duplicates: list[TwinSummary]
    changes: list[str]
    disputes: list[str]


class ChangeSummary(TypedDict):
    cursor: int
    deal: str | None
    session: str | None
    event: str
    seal: str


class KeySummary(TypedDict):
    key: str
    name: str | None
    own: bool
