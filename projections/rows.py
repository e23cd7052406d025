"""The analysts' tables, and the rows that a session or a deal gives them.

The rows hold no player's name and no statement. The store masks the names of events and clubs.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

from renonce.domain import events as e
from renonce.domain.deal import adjudications
from renonce.domain.deal.assessment import Assessment
from renonce.domain.deal.judgements import is_stale
from renonce.domain.deal.state import Deal
from renonce.domain.irregularities import REVOKE
from renonce.domain.laws import law92
from renonce.domain.proceedings import Proceedings, RulingEvent
from renonce.domain.rulings import (
    WHOLE,
    Equity,
    Ruling,
    RulingAmended,
    RulingGiven,
    Share,
)
from renonce.domain.seats import SEATS, Side
from renonce.domain.session.likeness import has_results
from renonce.domain.session.score_sheet import Room, Scoring
from renonce.domain.session.state import Session
from renonce.domain.values import ERASED, Text
from renonce.projections import incident
from renonce.projections.dates import iso_date
from renonce.projections.joins import JoinedLogs
from renonce.projections.trail import Recorded, session_of


class SessionRow(NamedTuple):
    id: str
    version: int
    name: str | None
    date: str | None
    club: str | None
    scoring: str
    boards: int
    results: int
    entries: int
    closed: int
    origin: str | None
    opened_at: str | None
    updated_at: str | None
    revision: int


class JoinedRow(NamedTuple):
    """One of the sessions that together have one row in `sessions`, whose id is `joined_to`."""

    id: str
    version: int
    joined_to: str
    name: str | None
    club: str | None
    origin: str | None
    opened_at: str | None
    updated_at: str | None


class PartedRow(NamedTuple):
    """Someone has said that these two sessions are not the same."""

    session_id: str
    number: int
    other_id: str


class SessionResultRow(NamedTuple):
    """The latest result of one board at one table."""

    session_id: str
    number: int
    board: int
    pair_ns: str | None
    pair_ew: str | None
    table_name: str | None
    round: int | None
    room: str | None
    contract: str | None
    declarer: str | None
    tricks: int | None
    score_ns: int | None
    percent_ns: int | None
    percent_ew: int | None


class FileRow(NamedTuple):
    """A file of results. Two sessions that hold the same one count once, unless parted."""

    session_id: str
    number: int
    digest: str


OF_A_SESSION: dict[str, type[NamedTuple]] = {
    "sessions": SessionRow,
    "results": SessionResultRow,
    "session_files": FileRow,
    "joined_sessions": JoinedRow,
    "parted_sessions": PartedRow,
}


def rows_of_session(whole: JoinedLogs, session: Session) -> dict[str, list[tuple[object, ...]]]:
    id = whole.id
    results: list[tuple[object, ...]] = [
        SessionResultRow(
            id,
            number,
            line.board,
            line.ns,
            line.ew,
            line.table,
            line.round,
            _text(line.room),
            _text(line.contract),
            _text(line.declarer),
            line.tricks,
            line.score_ns,
            line.percent_ns,
            line.percent_ew,
        )
        for number, line in enumerate(session.results(), 1)
    ]
    files: list[tuple[object, ...]] = [
        FileRow(id, number, file.digest)
        for number, file in enumerate(session.files, 1)
        if has_results(file)
    ]
    row = session_row(id, session, whole.log)._replace(version=len(whole.logs[id]))
    parted = enumerate(sorted(whole.parted_from()), 1)
    return {
        "sessions": [row],
        "results": results,
        "session_files": files,
        "joined_sessions": list(_joined(whole, row)) if len(whole.logs) > 1 else [],
        "parted_sessions": [PartedRow(id, number, other) for number, other in parted],
    }


def _joined(whole: JoinedLogs, row: SessionRow) -> Iterator[JoinedRow]:
    for id, log in whole.logs.items():
        own, opened = session_of(log), stamp(log[0].envelope.at)
        yield JoinedRow(
            id, len(log), whole.id, own.name, own.club, log[0].origin, opened, row.updated_at
        )


def session_row(id: str, session: Session, log: Sequence[Recorded]) -> SessionRow:
    results = list(session.results())
    entries = {key for line in results for key in (line.ns, line.ew) if key}
    times = [stamp(each.envelope.at) for each in log]
    return SessionRow(
        id,
        len(session.history),
        session.name,
        session.date,
        session.club,
        kind_of_scoring(session.scoring) or str(session.scoring),
        len({line.board for line in results}) or len(session.boards),
        len(results),
        len(entries or session.entries),
        int(bool(session.closed)),
        log[0].origin if log else None,
        min(times, default=None),
        max(times, default=None),
        session.revision,
    )


VERSION = 9
"""Raise this when the columns, their values or the Laws change. Stored rows are then rebuilt."""


class DealRow(NamedTuple):
    id: str
    version: int
    opened_at: str
    updated_at: str
    event: str | None
    date: str | None
    session: str | None
    round: str | None
    room: str | None
    table_name: str | None
    board: int | None
    board_key: str | None
    contract: str | None
    declarer: str | None
    vulnerable: str | None
    laws: str
    cards: int
    revokes: int
    departures: int
    table_tricks: int | None
    table_score_ns: int | None
    transfer_tricks: int | None
    transfer_score_ns: int | None
    state: str | None
    called_at: str | None
    decided_at: str | None
    minutes_to_decide: float | None
    appeal_deadline: str | None
    session_id: str | None
    origin: str | None
    pair_ns: str | None
    pair_ew: str | None
    club: str | None
    kind_of_event: str | None
    penalties: int
    warnings: int
    ruled_score_ns: int | None
    ruled_score_ew: int | None
    ruled_as: str | None
    imported: int
    irregularities: int
    kinds: str | None


class RevokeRow(NamedTuple):
    deal_id: str
    number: int
    trick: int | None
    seat: str | None
    role: str | None
    card: str | None
    suit: str | None
    fault: str
    status: str
    transfer: int | None
    clauses: str
    seen_in_cards: int
    proven: int


class IrregularityRow(NamedTuple):
    deal_id: str
    number: int
    kind: str
    trick: int | None
    seat: str | None
    role: str | None
    card: str | None
    clauses: str
    chosen: str | None
    seen_in_cards: int


class QueryRow(NamedTuple):
    deal_id: str
    number: int
    trick: int | None
    asked_by: str
    asked: str
    asked_by_role: str
    allowed: int
    clauses: str


class RulingRow(NamedTuple):
    deal_id: str
    number: int
    ruled_at: str
    kind: str
    cause: str | None
    equity: str
    law: str | None
    ns_tricks: float | None
    ew_tricks: float | None
    transfer_tricks: int | None
    weighted: int
    split: int
    artificial: int
    differs: int
    is_current: int
    stale: int
    other_law: int


class AppealRow(NamedTuple):
    deal_id: str
    number: int
    level: int
    side: str
    lodged_at: str
    late: int
    outcome: str | None
    ended_at: str | None
    members: int | None
    deposit: str | None
    heard_by: str | None
    minutes_to_end: float | None


class PenaltyRow(NamedTuple):
    """A procedural penalty that stands. One in words alone has no amount."""

    deal_id: str
    number: int
    side: str
    amount: float | None
    unit: str | None


OF_A_DEAL: dict[str, type[NamedTuple]] = {
    "deals": DealRow,
    "revokes": RevokeRow,
    "irregularities": IrregularityRow,
    "queries": QueryRow,
    "rulings": RulingRow,
    "appeals": AppealRow,
    "penalties": PenaltyRow,
    "void_deals": DealRow,
}
TABLES = OF_A_DEAL | OF_A_SESSION
Rows = Mapping[str, Sequence[tuple[object, ...]]]
"""This maps each table to its rows. The key `titles` holds the deal's or session's titles."""


_Timer = Callable[[e.Event], datetime]
_LAWS_OF_THE_REVOKE = ("61", "62", "63", "64")
_SCORING = {
    "mp": Scoring.MATCHPOINTS,
    "matchpoints": Scoring.MATCHPOINTS,
    "butler": Scoring.CROSS_IMPS,
}


@lru_cache(maxsize=8)
def stamp(at: datetime) -> str:
    """Format a time in UTC, as text that sorts in time order in either database."""
    return at.astimezone(UTC).isoformat(timespec="seconds")


def rows(
    id: str,
    assessment: Assessment,
    times: Sequence[datetime],
    labels: Mapping[str, str],
    origin: str | None = None,
) -> Rows:
    """Return a deal's rows by table. `times` has one entry for each event in its history."""
    if assessment.deal.proceedings.voided and not assessment.deal.proceedings.diverged:
        return {"void_deals": [_deal(id, assessment, times, labels, origin)]}
    found: dict[str, Sequence[tuple[object, ...]]] = {
        "deals": [_deal(id, assessment, times, labels, origin)]
    }
    if (
        assessment.verdicts
        or assessment.deal.attention.queries
        or assessment.deal.proceedings.rulings
        or assessment.deal.proceedings.appeals
    ):
        found["revokes"] = list(_revokes(id, assessment))
        found["queries"] = list(_queries(id, assessment.deal))
        time_of = _timer(assessment.deal, times)
        found["rulings"] = list(_rulings(id, assessment, time_of))
        found["appeals"] = list(_appeals(id, assessment.deal, time_of))
    if irregularities := list(_irregularities(id, assessment.deal)):
        found["irregularities"] = irregularities
    if assessment.deal.proceedings.sanctions:
        found["penalties"] = list(_penalties(id, assessment.deal))
    return found


def board_key(deal: Deal) -> str | None:
    """Return a key that is the same at every table that played this board."""
    occasion = [deal.setting.details.get(name) for name in ("event", "date")]
    if len(deal.setting.dealt) == 4:
        board = [str(deal.setting.dealt[seat]) for seat in SEATS]
    elif deal.setting.board and any(occasion):
        board = [deal.setting.details.get(name, "") for name in ("session", "stage")]
    else:
        return None
    return sha256(repr([*occasion, deal.setting.board, *board]).encode()).hexdigest()[:16]


def _text(value: object) -> str | None:
    return None if value is None or value is ERASED else str(value)


def _pair(deal: Deal, side: str) -> str | None:
    """Return a pair's number, or None if it is known only by its players' names."""
    written = deal.setting.details.get(side)
    return None if written is None or isinstance(written, Text) else written.rstrip("NSEWO")


def _club(site: str | None) -> str | None:
    """Return the club's name, or None if masked words make it impossible to tell from another."""
    return site if site and "…" not in site else None


def _kind_of_event(details: Mapping[str, str]) -> str | None:
    """Return the form of scoring. A deal played in an open or closed room is from a match."""
    if details.get("room", "").lower() in tuple(Room):
        return str(Scoring.TEAMS)
    scoring = details.get("scoring", "")
    return ERASED if scoring is ERASED else kind_of_scoring(scoring)


def kind_of_scoring(written: str) -> str | None:
    """Return the form of scoring that a tag names. "IMPs" alone could be pairs or teams."""
    return _text(_SCORING.get(written.lower()))


def _minutes(start: datetime, end: datetime) -> float:
    return round((end - start).total_seconds() / 60, 1)


def _deal(
    id: str,
    assessment: Assessment,
    times: Sequence[datetime],
    labels: Mapping[str, str],
    origin: str | None,
) -> DealRow:
    deal, table, after = assessment.deal, assessment.table, assessment.after_transfer
    state, deadline = incident.state(assessment), deal.proceedings.appeal_deadline
    if state is not incident.State.RULED:  # No time is running, so give the first deadline.
        deadline = deadline or law92.deadline(deal.proceedings.posted)
    timed = list(zip(deal.history, times, strict=True)) if state else []
    calls = [at for event, at in timed if event.calls_the_director or type(event) is RulingGiven]
    decisions = [at for event, at in timed if isinstance(event, RulingEvent)]
    date = labels.get("date")
    kinds = [REVOKE] if assessment.verdicts else []
    kinds += dict.fromkeys(each.kind for each in adjudications.counted(deal))
    warnings = sum(each.is_a_warning for each in deal.proceedings.sanctions)
    return DealRow(
        id,
        len(deal.history),
        stamp(times[0]),
        stamp(times[-1]),
        labels.get("event"),
        iso_date(date) if date and date is not ERASED else date,
        labels.get("session"),
        labels.get("round"),
        labels.get("room"),
        labels.get("table"),
        deal.setting.board,
        board_key(deal),
        _text(deal.setting.contract),
        _text(deal.setting.declarer),
        _text(deal.setting.vulnerable),
        str(deal.laws),
        sum([trick.size for trick in deal.cards.tricks]),
        len(assessment.verdicts),
        len(deal.corrections.departures)
        + sum(bool(e.ruling and e.ruling.departs) for e in deal.evidence.suspects),
        table.tricks if table else None,
        table.score_ns if table else None,
        after.tricks if after else None,
        after.score_ns if after else None,
        _text(state),
        stamp(calls[0]) if calls else None,
        stamp(decisions[-1]) if decisions else None,
        _minutes(calls[0], decisions[-1]) if calls and decisions else None,
        stamp(deadline) if deadline else None,
        deal.proceedings.session_facts.session if deal.proceedings.session_facts else None,
        origin,
        _pair(deal, "pair_ns"),
        _pair(deal, "pair_ew"),
        _club(labels.get("site")),
        _kind_of_event(deal.setting.details),
        len(deal.proceedings.sanctions) - warnings,
        warnings,
        *_final_score(deal.proceedings),
        int(bool(deal.setting.opening and deal.setting.opening.fingerprint)),
        len(adjudications.counted(deal)),
        " ".join(kinds) or None,
    )


def _revokes(id: str, assessment: Assessment) -> Iterator[RevokeRow]:
    for number, verdict in enumerate(assessment.verdicts, 1):
        revoke = verdict.revoke
        yield RevokeRow(
            id,
            number,
            revoke.trick,
            _text(revoke.seat),
            _text(revoke.role),
            _text(revoke.card),
            _text(revoke.suit),
            str(revoke.breach.fault),
            str(revoke.status),
            verdict.transfer,
            " ".join(verdict.clauses),
            int(bool(revoke.breach.withheld)),
            int(revoke.is_proven),
        )


def _irregularities(id: str, deal: Deal) -> Iterator[IrregularityRow]:
    for number, each in enumerate(adjudications.counted(deal), 1):
        seat, declarer = each.seat, deal.setting.declarer
        yield IrregularityRow(
            id,
            number,
            str(each.kind),
            each.trick,
            _text(seat),
            _text(seat and declarer and seat.role(declarer)),
            _text(each.card),
            " ".join(each.rectification.clauses),
            ", ".join(selection.line for selection in each.selections) or None,
            int(bool(each.twin) or not each.is_reported),
        )


def _queries(id: str, deal: Deal) -> Iterator[QueryRow]:
    for number, query in enumerate(deal.attention.queries, 1):
        seats = str(query.by), str(query.to), str(deal.role(query.by))
        yield QueryRow(id, number, query.trick, *seats, int(query.allowed), " ".join(query.clauses))


def _mean_tricks(ruling: Ruling, side: Side) -> float | None:
    """Return the weighted mean, provided that every outcome is in the contract that was played."""
    tricks = [(each.weight, ruling.basis.tricks_of(each)) for each in ruling.of(side)]
    if any(each is None for _, each in tricks):
        return None
    return float(sum(weight * (each or 0) for weight, each in tricks) / WHOLE)


def _rulings(id: str, assessment: Assessment, time_of: _Timer) -> Iterator[RulingRow]:
    deal = assessment.deal
    for number, (event, given) in enumerate(deal.proceedings.rulings_given, 1):
        shares, current = (*given.ns, *given.ew), number == len(deal.proceedings.rulings)
        kind = {RulingGiven: "decision", RulingAmended: "amendment"}.get(type(event), "appeal")
        other_law = _is_under_another_law(given, assessment)
        # Such a call need not ask for the result, and an adjustment then has none to equal.
        lacks_a_result = other_law and given.basis.after_transfer is None
        yield RulingRow(
            id,
            number,
            stamp(time_of(event)),
            kind,
            str(event.cause) if isinstance(event, RulingAmended) else None,
            str(given.equity),
            given.law,
            _mean_tricks(given, Side.NS),
            _mean_tricks(given, Side.EW),
            given.basis.after_transfer,
            weighted=int(len(shares) > 2),
            split=int(given.is_split),
            artificial=int(any(not each.is_a_result for each in shares)),
            differs=int(
                given.equity is Equity.ADJUSTED
                if lacks_a_result
                else given.equity is not Equity.LATER
                and any(given.basis.tricks_of(e) != given.basis.after_transfer for e in shares)
            ),
            is_current=int(current and not deal.proceedings.diverged),
            stale=int(current and is_stale(assessment)),
            other_law=int(other_law),
        )


def _is_under_another_law(ruling: Ruling, assessment: Assessment) -> bool:
    """Return whether a ruling is on a call for something other than a revoke."""
    every = assessment.deal.irregularities.each
    if not any(each.is_reported or each.selections or each.twin for each in every):
        return False
    return not assessment.verdicts or not (ruling.law or "64").startswith(_LAWS_OF_THE_REVOKE)


def _timer(deal: Deal, times: Sequence[datetime]) -> _Timer:
    """Return a function that gives an event's time.

    It goes by identity, as rulings may be equal.
    """
    found = dict(zip(map(id, deal.history), times, strict=True))
    return lambda event: found[id(event)]


def _appeals(id: str, deal: Deal, time_of: _Timer) -> Iterator[AppealRow]:
    for number, appeal in enumerate(deal.proceedings.appeals, 1):
        lodged, ended = appeal.lodged, appeal.ended
        ended_at = time_of(ended) if ended else None
        yield AppealRow(
            id,
            number,
            appeal.level,
            str(lodged.side),
            stamp(lodged.at),
            int(appeal.late),
            _text(ended and ended.outcome),
            stamp(ended_at) if ended_at else None,
            len(ended.members) or None if ended else None,
            _text(ended and ended.deposit),
            _text(appeal.heard_by),
            max(0.0, _minutes(lodged.at, ended_at)) if ended_at else None,
        )


def _penalties(id: str, deal: Deal) -> Iterator[PenaltyRow]:
    given = (each for each in deal.proceedings.sanctions if not each.is_a_warning)
    for number, each in enumerate(given, 1):
        figure, unit = (
            (each.amount.hundredths / 100, each.amount.unit) if each.amount else (None, None)
        )
        yield PenaltyRow(id, number, str(each.side), figure, _text(unit))


class FinalScore(NamedTuple):
    """The score of the ruling in force, as the analysts' tables give it."""

    ns: int | None = None
    ew: int | None = None
    """East-West's own score, which is the opposite of `ns` unless the score is split."""
    written: str | None = None


def _final_score(proceedings: Proceedings) -> FinalScore:
    ruling = proceedings.ruling
    if not ruling or proceedings.voided:
        return FinalScore()
    written = _written(ruling.ns, 1)
    if ruling.ns != ruling.ew:
        written = f"NS {written}; EW {_written(ruling.ew, -1)}"
    return FinalScore(_points(ruling.ns, 1), _points(ruling.ew, -1), written)


def _points(shares: Sequence[Share], sign: int) -> int | None:
    """Return a side's points, or None for a weighted score, since points are never averaged."""
    score = shares[0].score_ns
    return sign * score if len(shares) == 1 and score is not None else None


def _written(shares: Sequence[Share], sign: int) -> str:
    if shares[0].percent is not None:
        return f"{shares[0].percent}%"
    if shares[0].figure:
        return str(shares[0].figure)
    scores = ["?" if each.score_ns is None else str(sign * each.score_ns) for each in shares]
    if len(shares) == 1:
        return scores[0]
    weights = (f"{round(float(each.weight), 2):g}%" for each in shares)
    return ", ".join(f"{weight} {score}" for weight, score in zip(weights, scores, strict=True))
