"""Results other than a deal's summary. The dictionaries are JSON that scripts rely on."""

from typing import NamedTuple, NotRequired

from typing_extensions import TypedDict

from renonce.adapters.application.summary import SourceSummary
from renonce.adapters.errors import Damaged


class ListedSummary(TypedDict):
    id: str
    state: str | None
    event: str | None
    date: str | None
    board: int | None
    table_name: str | None
    contract: str | None
    declarer: str | None
    revokes: int
    updated_at: str
    appeal_deadline: str | None
    cursor: str


class EquitySummary(TypedDict):
    after_transfer: int | None
    without_revoke: int | None
    with_revoke: int | None
    without_repeat: int | None
    source: NotRequired[SourceSummary]


class WorthSummary(TypedDict):
    matchpoints: float
    imps: float


class EffectSummary(TypedDict):
    stage: str
    top: int
    ns: WorthSummary | None
    ew: WorthSummary | None
    other_tables_ns: list[float]
    team_match: bool


class VerificationSummary(TypedDict):
    ok: bool
    deals: int
    events: int
    erasures: int
    newer: int | None
    faults: list[str]
    key: str | None


class DossierSummary(TypedDict):
    ok: bool
    id: str
    version: int
    seal: str
    key: str
    key_checked: bool


class ErasureSummary(TypedDict):
    texts: int
    deals: int
    partial: int
    remains: list[str]
    """A sentence for each place on the disk where the name could not be removed."""
    out_of_reach: list[str]
    """A sentence for each place that only the database server's administrator can clear."""
    copies: list[str]
    """The copies made before an upgrade that still hold the name."""
    copies_deleted: list[str]
    kinds: dict[str, int]
    events: list[str]
    officials: list[str]


class SignedSummary(TypedDict):
    file: str
    key: str


class TotalsSummary(TypedDict):
    deals: int
    damaged: int


class InvitationSummary(TypedDict):
    name: str
    link: str


class Signed(NamedTuple):
    content: bytes
    key: str
    """Its fingerprint."""
    caution: str = ""
    """What its writer should know of it."""


class Totals(NamedTuple):
    """Of work on a whole log."""

    deals: int
    damaged: list[Damaged]

    def summary(self) -> TotalsSummary:
        return {"deals": self.deals, "damaged": len(self.damaged)}
