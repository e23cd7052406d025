"""The summary: the JSON that scripts rely on. Fields may be added, never changed."""

from typing import Literal

from typing_extensions import TypedDict

from renonce.adapters.ledger.case import Case
from renonce.domain.deal.state import Query
from renonce.projections.transfer import Outcome, Verdict


class SourceSummary(TypedDict):
    file: str
    line: int


class RevokeSummary(TypedDict):
    trick: int | None
    seat: str | None
    card: str | None
    suit: str | None
    status: Literal["open", "corrected", "established"]
    transfer: int | None
    clauses: list[str]


class QuerySummary(TypedDict):
    trick: int | None
    by: str
    to: str
    allowed: bool
    clauses: list[str]


class PenaltyCardSummary(TypedDict):
    seat: str
    card: str | None


class OutcomeSummary(TypedDict):
    tricks: int
    score_ns: int | None


class NoteSummary(TypedDict):
    kind: str
    text: str


class Summary(TypedDict):
    id: str | None
    version: int | None
    source: SourceSummary | None
    board: int | None
    contract: str | None
    declarer: str | None
    vulnerable: str | None
    laws: str
    revokes: list[RevokeSummary]
    queries: list[QuerySummary]
    penalty_cards: list[PenaltyCardSummary]
    table: OutcomeSummary | None
    after_transfer: OutcomeSummary | None
    ruling: None
    notes: list[NoteSummary]
    error: str | None


def summary(case: Case) -> Summary:
    assessment, deal = case.assessment, case.assessment.deal
    on_table = [] if deal.ended or deal.all_played else deal.penalty_cards
    return {
        "id": case.id,
        "version": case.version,
        "source": {"file": str(case.source.file), "line": case.source.line}
        if case.source
        else None,
        "board": deal.board,
        "contract": _plain(deal.contract),
        "declarer": _plain(deal.declarer),
        "vulnerable": _plain(deal.vulnerable),
        "laws": str(deal.laws),
        "revokes": [_revoke(each) for each in assessment.verdicts],
        "queries": [_query(each) for each in deal.queries],
        "penalty_cards": [{"seat": str(each.seat), "card": _plain(each.card)} for each in on_table],
        "table": _outcome(assessment.table),
        "after_transfer": _outcome(assessment.after_transfer),
        "ruling": None,
        "notes": [{"kind": str(kind), "text": text} for kind, text in case.notes],
        "error": case.error,
    }


def _plain(value: object) -> str | None:
    return None if value is None else str(value)


def _revoke(verdict: Verdict) -> RevokeSummary:
    revoke = verdict.revoke
    return {
        "trick": revoke.trick,
        "seat": _plain(revoke.seat),
        "card": _plain(revoke.card),
        "suit": _plain(revoke.suit),
        "status": revoke.status.value,
        "transfer": verdict.transfer,
        "clauses": list(map(str, verdict.clauses)),
    }


def _query(query: Query) -> QuerySummary:
    return {
        "trick": query.trick,
        "by": str(query.by),
        "to": str(query.to),
        "allowed": query.allowed,
        "clauses": list(map(str, query.clauses)),
    }


def _outcome(outcome: Outcome | None) -> OutcomeSummary | None:
    return {"tricks": outcome.tricks, "score_ns": outcome.score_ns} if outcome else None
