"""The JSON that scripts rely on. Fields may be added, but never changed."""

from fractions import Fraction
from typing import Literal, NamedTuple, NotRequired, cast

from typing_extensions import TypedDict

from renonce.adapters.application.case import Case
from renonce.adapters.errors import Damaged
from renonce.adapters.store import codec
from renonce.adapters.wording import history
from renonce.adapters.wording.terms import term
from renonce.domain.deal import adjudications, duties, rectifying
from renonce.domain.deal.assessment import Assessment, DealResult, Verdict
from renonce.domain.deal.evidence import Query
from renonce.domain.deal.irregularity import Irregularity
from renonce.domain.deal.judgements import is_stale
from renonce.domain.irregularities import Choice, Restriction
from renonce.domain.points import Issue
from renonce.domain.proceedings import Appeal
from renonce.domain.rulings import Share, SidePenalised, Unit
from renonce.domain.values import ABSENT, ERASED
from renonce.projections.dates import iso_date
from renonce.projections.trail import Arrival, Recorded, trail


class SourceSummary(TypedDict):
    file: str
    line: int


class DetailsSummary(TypedDict):
    event: str | None
    date: str | None
    round: str | None
    room: str | None
    table: str | None
    pair_ns: str | None
    pair_ew: str | None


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
    major: bool


class IrregularitySummary(TypedDict):
    kind: str
    seat: str | None
    clauses: list[str]


class ChoiceSummary(TypedDict):
    by: str
    """A seat, or a side if either of its players may choose."""
    options: list[str]


class QuestionSummary(TypedDict):
    """The fact that an irregularity waits for. The line `found POINT ANSWER` gives it."""

    point: str
    answers: list[str]
    """With none listed, the answer is in the director's own words."""


class RestrictionSummary(TypedDict):
    seat: str
    kind: str
    suit: NotRequired[str]


class OutcomeSummary(TypedDict):
    tricks: int
    score_ns: int | None


class ShareSummary(TypedDict):
    weight: int | float
    contract: NotRequired[str]
    """Another contract than the one played, or `pass`."""
    declarer: NotRequired[str | None]
    tricks: NotRequired[int | None]
    score_ns: NotRequired[int | None]
    percent: NotRequired[int | float]
    imps: NotRequired[int | float]
    fixed: NotRequired[bool]
    """The figure is not an average, so Law 12C2c leaves it alone."""


class RulingSummary(TypedDict):
    ns: list[ShareSummary]
    ew: list[ShareSummary]
    stale: bool


class PenaltySummary(TypedDict):
    side: str
    amount: float | None
    unit: str | None


class AppealSummary(TypedDict):
    side: str
    level: int
    late: bool
    outcome: str | None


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
    details: DetailsSummary
    others: list[int] | None
    revokes: list[RevokeSummary]
    queries: list[QuerySummary]
    irregularities: list[IrregularitySummary]
    question: QuestionSummary | None
    choice: ChoiceSummary | None
    turn: str | None
    restrictions: list[RestrictionSummary]
    penalty_cards: list[PenaltyCardSummary]
    table: OutcomeSummary | None
    after_transfer: OutcomeSummary | None
    ruling: RulingSummary | None
    penalties: list[PenaltySummary]
    state: str | None
    appeals: list[AppealSummary]
    session: str | None
    origin: str | None
    diverged: bool
    notes: list[NoteSummary]
    error: str | None


class ArrivalSummary(TypedDict):
    at: str
    key: str | None
    signer: str | None


class EventSummary(TypedDict):
    version: int
    event: str
    at: str
    by: str
    signed_in: bool
    office: str | None
    seal: str
    text: str
    arrived: ArrivalSummary | None


class PlaySummary(TypedDict):
    seat: str
    card: str | None


class TrickSummary(TypedDict):
    trick: int
    cards: list[PlaySummary]
    winner: str | None


def summary(case: Case) -> Summary:
    if case.told:
        return cast(Summary, case.told)
    assessment, deal = case.assessment, case.assessment.deal
    return {
        "id": case.id,
        "version": case.version,
        "source": {"file": str(case.source.file), "line": case.source.line}
        if case.source
        else None,
        "board": deal.setting.board,
        "contract": _plain(deal.setting.contract),
        "declarer": _plain(deal.setting.declarer),
        "vulnerable": _plain(deal.setting.vulnerable),
        "laws": str(deal.laws),
        "details": _details(deal.setting.details),
        "others": sorted(deal.setting.traveller) or None,
        "revokes": [_revoke(each) for each in assessment.verdicts],
        "queries": [_query(each) for each in deal.attention.queries],
        "irregularities": [_irregularity(each) for each in adjudications.counted(deal)],
        "question": _question(rectifying.lacking(deal)),
        "choice": _choice(duties.choice(deal)),
        "turn": _plain(duties.turn(deal)),
        "restrictions": [_restriction(each) for each in duties.restrictions(deal)],
        "penalty_cards": [
            {"seat": str(each.seat), "card": _plain(each.card), "major": not each.is_minor}
            for each in duties.penalty_cards_on_view(deal)
        ],
        "table": _outcome(assessment.table),
        "after_transfer": _outcome(assessment.after_transfer),
        "ruling": _ruling(assessment),
        "penalties": [_penalty(e) for e in deal.proceedings.sanctions if not e.is_a_warning],
        "state": _plain(case.state),
        "appeals": [_appeal(each) for each in deal.proceedings.appeals],
        "session": case.session,
        "origin": case.origin,
        "diverged": deal.proceedings.diverged,
        "notes": [{"kind": str(kind), "text": text} for kind, text in case.notes],
        "error": case.error,
    }


def events(case: Case) -> list[EventSummary]:
    """Return the audit trail."""
    return [event_summary(entry.recorded, history.entry(entry)) for entry in trail(case.log)]


def event_summary(recorded: Recorded, text: str) -> EventSummary:
    return {
        "version": recorded.version,
        "event": codec.first_name(recorded.name),
        "at": recorded.envelope.at.isoformat(),
        # Programs know an absent author by this one word, whatever the cause.
        "by": term(ERASED if recorded.envelope.by in ABSENT else recorded.envelope.by),
        "signed_in": recorded.envelope.signed_in,
        "office": recorded.envelope.office,
        "seal": recorded.seal.hex(),
        "text": text,
        "arrived": _arrival(recorded.arrival),
    }


def _arrival(came: Arrival | None) -> ArrivalSummary | None:
    return {"at": came.at.isoformat(), "key": came.key, "signer": came.signer} if came else None


def tricks(case: Case) -> list[TrickSummary]:
    return [
        {
            "trick": trick.number,
            "cards": [{"seat": str(e.seat), "card": _plain(e.card)} for e in trick.plays.values()],
            "winner": _plain(trick.winner),
        }
        for trick in case.assessment.deal.cards.tricks
    ]


def _plain(value: object) -> str | None:
    return None if value is None else str(value)


def _details(noted: dict[str, str]) -> DetailsSummary:
    known = {name: str(label) for name, label in noted.items() if label not in ABSENT}
    return {
        "event": known.get("event"),
        "date": iso_date(known["date"]) if "date" in known else None,
        "round": known.get("round"),
        "room": known.get("room"),
        "table": known.get("table"),
        "pair_ns": known.get("pair_ns"),
        "pair_ew": known.get("pair_ew"),
    }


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


def _irregularity(irregularity: Irregularity) -> IrregularitySummary:
    return {
        "kind": str(irregularity.kind),
        "seat": _plain(irregularity.seat),
        "clauses": list(map(str, irregularity.rectification.clauses)),
    }


def _question(issue: Issue | None) -> QuestionSummary | None:
    return {"point": str(issue.point), "answers": [*map(str, issue.answers)]} if issue else None


def _choice(choice: Choice | None) -> ChoiceSummary | None:
    return {"by": choice.by.upper(), "options": [*map(str, choice.options)]} if choice else None


def _restriction(binding: Restriction) -> RestrictionSummary:
    found: RestrictionSummary = {"seat": str(binding.seat), "kind": str(binding.kind)}
    return {**found, "suit": str(binding.suit)} if binding.suit else found


def _query(query: Query) -> QuerySummary:
    return {
        "trick": query.trick,
        "by": str(query.by),
        "to": str(query.to),
        "allowed": query.allowed,
        "clauses": list(map(str, query.clauses)),
    }


def _ruling(assessment: Assessment) -> RulingSummary | None:
    if not (ruling := assessment.deal.proceedings.ruling):
        return None
    ns, ew = ([share(each) for each in shares] for shares in (ruling.ns, ruling.ew))
    return {"ns": ns, "ew": ew, "stale": is_stale(assessment)}


def share(part: Share) -> ShareSummary:
    found: ShareSummary = {"weight": _number(part.weight)}
    if (figure := part.figure) and figure.unit is Unit.IMPS:
        return {**found, "imps": _number(figure.amount), "fixed": True}
    if figure:
        return {**found, "percent": _number(figure.amount), "fixed": True}
    if part.percent is not None:
        return {**found, "percent": part.percent}
    if part.contract or part.is_passed_out:
        found |= {"contract": str(part.contract or "pass"), "declarer": _plain(part.declarer)}
    return {**found, "tricks": part.tricks, "score_ns": part.score_ns}


def _number(exact: int | Fraction) -> int | float:
    return exact if isinstance(exact, int) else float(exact)


def _penalty(given: SidePenalised) -> PenaltySummary:
    amount = given.amount
    figure, unit = (amount.hundredths / 100, str(amount.unit)) if amount else (None, None)
    return {"side": str(given.side), "amount": figure, "unit": unit}


def _appeal(appeal: Appeal) -> AppealSummary:
    side, outcome = str(appeal.lodged.side), _plain(appeal.ended and appeal.ended.outcome)
    return {"side": side, "level": appeal.level, "late": appeal.late, "outcome": outcome}


def _outcome(outcome: DealResult | None) -> OutcomeSummary | None:
    return {"tricks": outcome.tricks, "score_ns": outcome.score_ns} if outcome else None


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
    kinds: list[str]
    updated_at: str
    appeal_deadline: str | None
    cursor: str


class LeadSummary(TypedDict):
    seat: str
    card: str
    tricks: int


class EquitySummary(TypedDict):
    after_transfer: int | None
    without_revoke: int | None
    with_revoke: int | None
    without_repeat: int | None
    leads: NotRequired[list[LeadSummary]]
    """At a disputed claim, declarer's total after each card that could have come next."""
    source: NotRequired[SourceSummary]


class WorthSummary(TypedDict):
    """A fixed figure has a worth only in its own unit."""

    matchpoints: float | None
    imps: float | None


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
