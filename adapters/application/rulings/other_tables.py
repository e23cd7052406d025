"""The results against which a deal is scored: the field at pairs, or the other table at teams."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from renonce.adapters.application import repository
from renonce.adapters.application.case import Case
from renonce.adapters.application.evidence.names import words
from renonce.adapters.application.repository import StoredSession
from renonce.adapters.application.sessions.evening import Evening
from renonce.adapters.errors import Damaged
from renonce.adapters.formats.pbn import score_table
from renonce.adapters.store import lists, streams
from renonce.adapters.store.database import Database
from renonce.domain.deal.figures import is_stale
from renonce.domain.laws.law78 import Weighted
from renonce.domain.rulings import WHOLE
from renonce.domain.session.consulting import line_of
from renonce.domain.session.sheet import Line, Scoring
from renonce.projections import effect, rows
from renonce.projections.session.tables import tables

_AT_PAIRS = {"mp", "matchpoints", "pairs", "paires", "butler", "cavendish", "cross", "ximp"}
_AT_TEAMS = {"teams", "team", "equipes", "quatre"}
_ROOMS = {"open", "closed", "ouverte", "fermee"}


@dataclass(frozen=True)
class OtherTables:
    scores: Sequence[Weighted] = ()
    in_match: bool = False
    """There is then one score, that of the match's other table."""


def other_tables(database: Database, case: Case, typed: Sequence[int] = ()) -> OtherTables:
    """Those typed; or else its session's; its own traveller; or the board's other deals."""
    if not typed and (found := _in_its_session(database, case)):
        return found
    others = [] if typed else list(_same_board(database, case))
    traveller = _traveller(case, others)
    at_teams = _is_at_teams(case, others)
    if at_teams and len(traveller) > 1:
        traveller = ()  # It does not say which score is of this match.
    scores: list[Weighted] = [[(WHOLE, score)] for score in typed or traveller]
    if not scores:
        if at_teams:
            others = _other_table(case, others)
        scores = [score for score in map(_score, others) if score]
    by_imps = _said(case, "scoring") in ({"imp"}, {"imps"})
    return OtherTables(scores, in_match=len(scores) == 1 and (at_teams or by_imps))


def _in_its_session(database: Database, case: Case) -> OtherTables | None:
    """As its standings have them, with the rulings in force at the other tables."""
    board = case.assessment.deal.setting.board
    if not case.session or not board or case.as_of:
        return None
    with database.reading() as transaction:
        if not (stored := StoredSession.load_if_held(transaction, case.session)):
            return None
        evening = Evening.read(transaction, stored)
    own, lines = line_of(evening.session, case.assessment.deal), evening.session.lines(board)
    if not own and any(line.ns or line.ew or line.room for line in lines):
        return None
    own = own or _with_its_score(case, lines)
    ruled = [each for each in evening.ruled if each.line.board == board and each.line is not own]
    others = tables([line for line in lines if line is not own], ruled)
    scores = [each.ns for each in others if not isinstance(each.ns, int)]
    in_match = evening.session.scoring is Scoring.TEAMS and len(scores) == 1
    return OtherTables(scores, in_match) if scores else None


def _with_its_score(case: Case, bare: Sequence[Line]) -> Line | None:
    """Among scores that do not say whose they are."""
    outcomes = filter(None, (case.assessment.table, case.assessment.after_transfer))
    return next(
        (line for each in outcomes for line in bare if line.score_ns == each.score_ns), None
    )


def _traveller(case: Case, others: Sequence[Case]) -> tuple[int, ...]:
    """A table typed in on a hand record, or like one, has its own row among those scores."""
    traveller = case.assessment.deal.setting.traveller
    for each in (case, *others) if traveller else ():
        table = score_table.kept_with(each.assessment.deal)
        if table and table.is_whole_in(traveller):
            return table.others(case.assessment)
    return traveller


def _said(case: Case, label: str) -> frozenset[str]:
    return frozenset(words(case.assessment.deal.setting.details.get(label, "")))


def _teams(case: Case) -> set[frozenset[str]]:
    return {_said(case, "home_team"), _said(case, "visiting_team")} - {frozenset()}


def _is_at_teams(case: Case, others: Sequence[Case]) -> bool:
    scoring = _said(case, "scoring")
    if scoring & _AT_PAIRS:
        return False
    if scoring & _AT_TEAMS or _teams(case):
        return True
    # Some programs put every table of a pairs event in the open room.
    rooms = [_said(each, "room") & _ROOMS for each in (case, *others)]
    if len(set(rooms)) == 1 and (others or len(case.assessment.deal.setting.traveller) > 1):
        return False
    return bool(rooms[0])


def _other_table(case: Case, others: Sequence[Case]) -> list[Case]:
    """None, unless just one deal can be it: several matches may play the same boards."""
    room = _said(case, "room")
    found = [
        each
        for each in others
        if _teams(each) == _teams(case) and not (room and _said(each, "room") == room)
    ]
    if len(found) > 1:
        found = [each for each in found if _said(each, "table") == _said(case, "table")]
    return found if len(found) == 1 else []


def _same_board(database: Database, case: Case) -> Iterator[Case]:
    key = rows.board_key(case.assessment.deal)
    with database.reading() as transaction:
        ids = lists.same_board(transaction, key or "", case.id or "")
        for stream in streams.fetch(transaction, ids):
            with suppress(Damaged):
                yield repository.case_of(stream.id, streams.read(transaction, stream))


def _score(case: Case) -> Weighted | None:
    deal, after = case.assessment.deal, case.assessment.after_transfer
    if deal.setting.passed_out:
        return [(WHOLE, 0)]
    if deal.proceedings.ruling and not is_stale(case.assessment):
        return effect.weighted(deal.proceedings.ruling.ns)
    return effect.weighted(effect.sure(after)) if after else None
