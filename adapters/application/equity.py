"""Help in judging damage: the solver's advice, and what each result is worth on the board."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice, takewhile
from typing import Annotated, NamedTuple

from pydantic import Field

from renonce.adapters.application import repository
from renonce.adapters.application.case import Case
from renonce.adapters.application.context import Context
from renonce.adapters.application.deals import AboutDeal
from renonce.adapters.application.inputs import Help
from renonce.adapters.application.names import words
from renonce.adapters.application.repository import StoredSession
from renonce.adapters.application.standings import SessionOverview
from renonce.adapters.application.summary import EffectSummary, EquitySummary, WorthSummary
from renonce.adapters.errors import Damaged, NoAdvice, Refused
from renonce.adapters.formats.pbn import score_table
from renonce.adapters.store import lists, streams
from renonce.adapters.store.database import Database
from renonce.adapters.wording import decisions, remedies
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr
from renonce.domain.cards import Card, CardField
from renonce.domain.deal.assessment import outcome
from renonce.domain.deal.judgements import is_stale
from renonce.domain.events import ContractReached, SessionFactsCopied
from renonce.domain.laws.law78 import OtherTables, Weighted, weighted
from renonce.domain.rulings import WHOLE, Share, Unit
from renonce.domain.seats import Side
from renonce.domain.session.deals import is_compared, line_of, other_room
from renonce.domain.session.score_sheet import AT_TEAMS, TravellerLine
from renonce.projections import rows, valuation
from renonce.projections.equity import (
    Advice,
    Solve,
    advise,
    established,
    is_over_a_claim,
    position_now,
)
from renonce.projections.frames import Frame, frames_along, states
from renonce.projections.pairs import Pairs
from renonce.projections.recap import tables
from renonce.projections.valuation import Worth, as_shares

_CARDS_TO_THE_REVOKE = N_(
    "The solver needs the four hands and every card up to the revoke. "
    "Without them, give the figure yourself."
)
_CARDS_AT_THE_CLAIM = N_(
    "The solver needs the contract, the cards that each player still held at the claim, and "
    "declarer's tricks until then. Without them, give the figure yourself."
)


def worth_advising(cases: Sequence[Case]) -> Sequence[Case]:
    """Return the deals worth advice, or else the first, so that a reason can be given."""
    return [each for each in cases if _calls_for_advice(each)] or cases[:1]


def _calls_for_advice(case: Case) -> bool:
    return bool(established(case.assessment)) or is_over_a_claim(case.assessment.deal)


def advice_on(case: Case, solve: Solve) -> Advice:
    if case.error:
        raise NoAdvice(case.error, code="unreadable-deal")
    if not _calls_for_advice(case):
        raise NoAdvice(
            tr("There is no established revoke to advise on."), code="no-established-revoke"
        )
    if not (advice := advise(case.assessment, solve)):
        message = _CARDS_TO_THE_REVOKE if established(case.assessment) else _CARDS_AT_THE_CLAIM
        raise NoAdvice(tr(message), code="cards-unknown")
    return advice


def tried_line(
    case: Case, frame: int, cards: Sequence[Card], solve: Solve | None
) -> tuple[list[Frame], dict[Card, int]]:
    """These cards played from a frame of the replay, and the value of each that could follow."""
    deal = case.assessment.deal
    then = next(islice(states(deal), frame, None), None)
    if not then or not (start := position_now(then[2], deal.setting.dealt)):
        raise NoAdvice(
            tr("Not every card is known at that point, so no line can be tried."),
            code="cards-unknown",
        )
    position = start
    for card in cards:
        if card not in position.hands[position.turn]:
            raise Refused(
                tr("{seat} does not hold {card}.", seat=position.turn, card=card), code="not-held"
            )
        position = position.after(card)
    return frames_along(deal, start, cards), solve(
        position
    ) if solve and not position.is_over else {}


def advice_summary(
    case: Case, advice: Advice | None, *, with_source: bool = False
) -> EquitySummary:
    after, first = case.assessment.after_transfer, advice.first if advice else None
    found: EquitySummary = {
        "after_transfer": after.tricks if after else None,
        "without_revoke": first.without if first else None,
        "with_revoke": first.despite if first else None,
        "without_repeat": advice.without_repeat if advice else None,
    }
    if advice and advice.leads:
        found["leads"] = [
            {"seat": str(move.seat), "card": str(move.card), "tricks": total}
            for move, total in advice.leads.items()
        ]
    if with_source and case.source:
        found["source"] = {"file": case.source.file, "line": case.source.line}
    return found


_AT_PAIRS = {"mp", "matchpoints", "pairs", "paires", "butler", "cavendish", "cross", "ximp"}
_AT_TEAMS = {"teams", "team", "equipes", "quatre"}
_ROOMS = {"open", "closed", "ouverte", "fermee"}


def other_tables(database: Database, case: Case, typed: Sequence[int] = ()) -> OtherTables:
    """Return the scores typed, or else those of the session, traveller or other deals."""
    found = OtherTables() if typed else _in_its_session(database, case)
    if found.scores:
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
    in_match = len(scores) == 1 and (at_teams or by_imps)
    return OtherTables(scores, in_match, found.unit or (Unit.IMPS if in_match else None))


def _in_its_session(database: Database, case: Case) -> OtherTables:
    """Return the other tables' scores in the session, with the rulings in force there."""
    if not case.session or case.as_of:
        return OtherTables()
    with database.reading() as transaction:
        if not (stored := StoredSession.load_if_held(transaction, case.session)):
            return OtherTables()
        overview = SessionOverview.read(transaction, stored)
    session, board = overview.session, case.assessment.deal.setting.board
    has_a_method = session.stated_scoring or any(session.results())
    found = OtherTables(unit=session.scoring.unit if has_a_method else None)
    own, lines = line_of(session, case.assessment.deal), session.lines(board) if board else []
    if not own and any(line.is_seated for line in lines):
        return found
    own = own or _with_its_score(case, lines)
    ruled = [e for e in overview.ruled if e.line.board == board and is_compared(own, e.line)]
    others = tables([line for line in lines if is_compared(own, line)], ruled)
    if own and isinstance(scorer := overview.scoreboard.scorer, Pairs):
        return replace(scorer.beside(own, others), unit=found.unit)
    scores = [each.ns for each in others if isinstance(each.ns, tuple)]
    if (
        own
        and own.of_teams
        and not scores
        and (typed := other_room(case.assessment.deal)) is not None
    ):
        scores = [((WHOLE, typed),)]
    in_match = session.scoring in AT_TEAMS and len(scores) == 1
    return replace(found, scores=scores, in_match=in_match)


def _with_its_score(case: Case, bare: Sequence[TravellerLine]) -> TravellerLine | None:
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
    ruling = deal.proceedings.ruling
    if ruling and not (ruling.leaves_the_score or is_stale(case.assessment)):
        return weighted(ruling.ns)
    return weighted(as_shares(after)) if after else None


class Stage(NamedTuple):
    key: str
    label: str
    ns: Sequence[Share]
    ew: Sequence[Share]

    def worth(self, others: OtherTables) -> dict[Side, Worth | None]:
        shares = {Side.NS: self.ns, Side.EW: self.ew}
        return {side: valuation.worth(side, shares[side], others) for side in Side}

    def figures(self, others: OtherTables) -> list[str]:
        """Return the figures that stand under `headings`."""
        worth = self.worth(others).values()
        if others.in_match:
            return decisions.imps(worth)
        return decisions.matchpoints(worth) + decisions.imps(worth)


def headings(others: OtherTables) -> list[str]:
    if others.in_match:
        return decisions.match_headings()
    return decisions.worth_headings(valuation.top(others.scores))


def stages(case: Case) -> list[Stage]:
    assessment, found = case.assessment, []
    if table := assessment.table:
        found.append(Stage("table", tr("At the table"), as_shares(table), as_shares(table)))
    if (after := assessment.after_transfer) and assessment.verdicts:
        found.append(Stage("transfer", tr("After transfer"), as_shares(after), as_shares(after)))
    for event, ruling in assessment.deal.proceedings.rulings_to_show:
        found.append(Stage("ruling", decisions.kind(event), ruling.ns, ruling.ew))
    return found


def keyed_stage(case: Case) -> Stage | None:
    """Return the scoring program's result, for a call that never asked for the table's.

    One that was loaded after an adjustment may be the adjusted score, and is not used.
    """
    assessment, keyed = case.assessment, None
    deal = assessment.deal
    if assessment.table or assessment.verdicts or not deal.irregularities.each:
        return None
    adjusting = {id(e) for e, given in deal.proceedings.rulings_given if not given.leaves_the_score}
    for event in takewhile(lambda each: id(each) not in adjusting, deal.history):
        if isinstance(event, SessionFactsCopied):
            is_of_this_contract = not any(type(e) is ContractReached for e in event.disputed)
            keyed = event.keyed if is_of_this_contract else None
    if keyed is None or not deal.setting.contract:
        return None
    shares = as_shares(outcome(deal, keyed))
    return Stage("keyed", tr("Keyed before any adjustment"), shares, shares)


def effect_summary(case: Case, others: OtherTables) -> list[EffectSummary]:
    return [_effect(stage, others) for stage in stages(case)]


def _effect(stage: Stage, tables: OtherTables) -> EffectSummary:
    others = tables.scores
    worth = stage.worth(tables)
    return {
        "stage": stage.key,
        "top": valuation.top(others),
        "ns": _figures(worth[Side.NS]),
        "ew": _figures(worth[Side.EW]),
        "other_tables_ns": [
            float(each) for each in valuation.at_other_tables(stage.ns, others) or ()
        ],
        "team_match": tables.in_match,
    }


def _figures(worth: Worth | None) -> WorthSummary | None:
    if not worth:
        return None
    matchpoints, imps = (None if e is None else float(e) for e in (worth.matchpoints, worth.imps))
    return {"matchpoints": matchpoints, "imps": imps}


Score = Annotated[int, Field(ge=-7600, le=7600)]


def _others(context: Context, command: AboutDeal, typed: Sequence[int] = ()) -> OtherTables:
    """Find the other tables by the deal's labels, even if the person asking may not see those."""
    return other_tables(
        context.database, repository.load(context.database, command.deal, command.at), typed
    )


class Advise(AboutDeal):
    """Give double-dummy advice on a revoke's damage (Law 64C), or on a disputed claim."""

    def run(self, context: Context) -> tuple[Case, Advice]:
        case = self.case(context)
        return case, advice_on(case, context.solver)


class Effect(AboutDeal):
    """Find the scores at the other tables, against which each result is weighed."""

    others: Annotated[
        list[Score], Help(N_("North-South's scores at the other tables, such as 420,-50."))
    ] = Field([], max_length=10_000)

    def run(self, context: Context) -> tuple[Case, OtherTables]:
        case, others = self.case(context), _others(context, self, self.others)
        if not others.scores:
            message = tr("No other table's result is known.")
            raise Refused(message, code="no-other-tables", remedy=remedies.GIVE_OTHER_SCORES.fill())
        return case, others


class Reviewed(NamedTuple):
    case: Case
    advice: Advice | None
    others: OtherTables


class Review(AboutDeal):
    """Return the deal, with whatever advice and other results there are."""

    def run(self, context: Context) -> Reviewed:
        case, advice = self.case(context), None
        with suppress(NoAdvice):
            advice = advice_on(case, context.solver)
        return Reviewed(case, advice, _others(context, self))


class TryLine(AboutDeal):
    """Play on from a frame of the replay, storing nothing."""

    frame: Annotated[int, Field(ge=0, le=10_000), Help(N_("The frame of the replay to start at."))]
    cards: Annotated[list[CardField], Help(N_("The cards to play."))] = Field([], max_length=52)
    valued: bool = True
    """Whether to give the solver's figure for each card that could follow."""

    def run(self, context: Context) -> tuple[list[Frame], dict[Card, int]]:
        solve = context.solver if self.valued else None
        return tried_line(self.case(context), self.frame, self.cards, solve)
