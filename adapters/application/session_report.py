"""Words a session and its standings, once for both the terminal and paper."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from renonce.adapters.application.standings import Ranking, SessionOverview
from renonce.adapters.wording import (
    calls,
    decisions,
    joins,
    penalties,
    reasoning,
    sessions,
    standings,
)
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.standings import StandingsTable
from renonce.adapters.wording.terms import labelled, number, sentence, short_id, signed, term, tr
from renonce.domain.laws.law90 import PenaltyUnit
from renonce.domain.seats import Side
from renonce.domain.session.score_sheet import AT_TEAMS, HOME, TravellerLine
from renonce.projections import agenda, pairs, rows
from renonce.projections.agenda import Incident, Todo
from renonce.projections.incident import State
from renonce.projections.match_boards import lost_result
from renonce.projections.matches import Matches
from renonce.projections.penalties import Penalty, PenaltyToKey, is_deducted, may_be_two
from renonce.projections.recap import RuledLine
from renonce.projections.standings import RankChange
from renonce.projections.totals import rounded

Pairs = list[tuple[str, str]]


class Passage(NamedTuple):
    heading: str
    texts: list[str]


def about(overview: SessionOverview) -> list[str]:
    """Return the lines that stand under the session's name."""
    session, row = overview.session, rows.session_row(overview.id, overview.session, overview.log)
    parts = [
        tr("Session {session}", session=overview.short_id),
        term(session.club) if session.club else None,
        session.date,
        tr(sessions.SCORINGS[session.scoring]),
        sessions.sizes(row.boards, row.results, row.entries),
    ]
    found = [" · ".join(filter(None, parts))]
    found += [joins.joined(short_id(each.id)) for each in overview.joined]
    if session.posted:
        found.append(sessions.posting(session.posted))
    if session.closed:
        found.append(tr("The session is closed."))
    return found


def incidents(overview: SessionOverview) -> list[Incident]:
    """Return the incidents in the order of their boards, and then of their tables."""

    def place(incident: Incident) -> tuple[int, int, str]:
        line = incident.line
        table = (line.table or line.room or line.ns or "") if line else ""
        return incident.assessment.deal.setting.board or 0, len(table), table

    return sorted(overview.incidents, key=place)


def label(incident: Incident) -> str:
    deal = incident.assessment.deal
    where = sentence(sessions.where(incident.line)) if incident.line else reasoning.title(deal)
    return f"{short_id(incident.deal)} · {where}"


def state(incident: Incident) -> str:
    return tr(decisions.STATES[incident.state]) if incident.state else tr("no revoke")


def left_to_do(overview: SessionOverview) -> list[str]:
    """Return what is left to do, except the keying, which `to_key` spells out."""
    labels = {each.deal: label(each) for each in incidents(overview)}
    tasks = [
        tr("{label}: {value}", label=labels[task.deal], value=sessions.to_do(task.todo))
        for task in overview.tasks
        if task.todo not in (Todo.KEY, Todo.JOIN)
    ]
    questions = [joins.ask(overview.id, *each) for each in overview.may_be_the_same]
    return [*questions, *sessions.disputes(overview.session), *tasks, *about_calls(overview)]


def about_calls(overview: SessionOverview) -> list[str]:
    """Return the questions about its calls, each with the way to answer it."""
    found = [calls.join_them(kept, each) for kept, *rest in overview.same_table for each in rest]
    for case in overview.may_belong:
        found.append(calls.may_belong(overview.id, case.id or "", case.assessment.deal))
    unplaced = [each.deal for each in overview.unfinished if each.todo is Todo.PLACE]
    if unplaced and not overview.session.closed:
        found.append(tr(calls.UNPLACED))
        found += [
            calls.to_take_out(overview.id, e, overview.case(e).assessment.deal) for e in unplaced
        ]
    return found


def to_key(overview: SessionOverview) -> list[tuple[str, Pairs]]:
    """Return what each line to correct in the scoring program has, and what it should have."""
    totals = [_keying_a_penalty(overview, each) for each in overview.penalties_to_key]
    if not (due := overview.to_key):
        return totals
    rulings = {each.deal: each for each in due if each not in overview.to_key_back}
    found = [
        (label(each), _keying(overview, each, rulings[each.deal]))
        for each in incidents(overview)
        if each.deal in rulings
    ]
    return found + [_keying_back(each) for each in overview.to_key_back] + totals


def _keying_a_penalty(overview: SessionOverview, total: PenaltyToKey) -> tuple[str, Pairs]:
    has = tr("No penalty, as far as Renonce can tell")
    if total.keyed:
        has = tr("A penalty of {amount}", amount=penalties.amount(total.keyed, total.unit))
    message = N_("Take {amount} off the total, and leave the board's score as it is.")
    if total.keyed:
        message = (
            N_("Make the penalty {amount} in all.") if total.due else N_("Remove the penalty.")
        )
    due = tr(message, amount=penalties.amount(total.due, total.unit))
    steps = [(tr("It has"), has), (tr("Key in"), due)]
    scorer = overview.scoreboard.scorer
    if total.due and total.unit is PenaltyUnit.PERCENT and isinstance(scorer, pairs.Pairs):
        top = scorer.top(total.entry)
        points = number(Fraction(total.due * top, 100 * 100))
        steps.append((tr("In matchpoints"), tr("{n}, on a top of {top}", n=points, top=top)))
    return labelled(sessions.who(overview.session, total.entry), tr("procedural penalty")), steps


def _keying_back(back: RuledLine) -> tuple[str, Pairs]:
    line, score = back.line, tr("The earlier score is not known here. Ask the table.")
    if back.ns:
        score = decisions.score(back.ns, back.ew, line.contract, line.declarer)
    steps = [
        (tr("It has"), sessions.keyed(line)),
        (tr("Key back"), score),
        (tr("Reason"), tr("The ruling that was keyed no longer stands at this table.")),
    ]
    return f"{short_id(back.deal)} · {sentence(sessions.where(line))}", steps


def _keying(overview: SessionOverview, incident: Incident, ruled: RuledLine) -> Pairs:
    setting = incident.assessment.deal.setting
    score = decisions.score(ruled.ns, ruled.ew, setting.contract, setting.declarer)
    steps = [(tr("It has"), sessions.keyed(ruled.line)), (tr("Key in"), score)]
    is_plain = ruled.ns == ruled.ew and len(ruled.ns) == 1 and ruled.ns[0].is_a_result
    scorer = overview.scoreboard.scorer
    board, again = ruled.line.board, ruled.line.again
    rulings = [e for e in overview.ruled if e.line.board != board or e.line.again == again]
    marks = {} if is_plain else scorer.on_the_board(rulings, board)
    if earned := {side: mark for side in Side if (mark := marks.get(ruled.line.entry(side) or ""))}:
        sides = [
            tr("For {side}: {result}.", side=side, result=sessions.worth(each))
            for side, each in earned.items()
        ]
        steps.append((tr("Or, as points"), " ".join(sides)))
    return steps


def table(ranking: Ranking) -> StandingsTable:
    session, ranks = ranking.overview.session, ranking.rows
    return (
        standings.table(session, ranks)
        .beside(tr("Before the rulings"), standings.places_before(ranks, ranking.moved()))
        .beside(tr("Players"), standings.players(session, ranks))
    )


def method(ranking: Ranking) -> str:
    if not ranking.rows:
        return tr("There are no standings yet: no file says which pair or team made each score.")
    return standings.method(ranking.overview.scoreboard, ranking.overview.session)


def remarks(ranking: Ranking, *, before_rulings: bool = False) -> list[Passage]:
    """Return what a director should know before he announces these standings."""
    overview, session = ranking.overview, ranking.overview.session
    ruled = [] if before_rulings else overview.ruled
    awards = overview.scoreboard.scorer.awards(ruled)
    estimates = list(standings.estimates(session, ranking.rows))
    revalued = [each for each in awards if rounded(each.worth) != each.awarded]
    found = [
        Passage(tr("To settle first"), sessions.disputes(session)),
        Passage(tr(sessions.ODD_LINES), sessions.odd_lines(session.oddities())),
        Passage(tr("Figures marked ≈ are estimates"), estimates),
        Passage(
            tr("Artificial scores (Law 12C2c)"),
            [standings.award(overview.scoreboard, session, each) for each in revalued],
        ),
    ]
    if ranking.rows and not before_rulings:
        found += [
            Passage(tr("Procedural penalties (Law 90)"), _penalties(overview, deducted=True)),
            Passage(tr("Matches"), _matches(overview)),
            Passage(tr("Team play (Law 86B)"), list(_awards_at_teams(overview))),
            *_who_moves(ranking),
            Passage(tr("Not in these standings"), [*_left_out(overview), *_awaited(ranking)]),
            Passage(tr("Appeals"), list(_at_stake(ranking))),
        ]
    return [each for each in found if each.texts]


def _penalties(overview: SessionOverview, *, deducted: bool) -> list[str]:
    """Word the penalties that are deducted, or else those that are not."""
    labels = {each.deal: label(each) for each in overview.incidents}
    return [
        labelled(labels[each.deal], _penalty(overview, each))
        for each in overview.penalties
        if is_deducted(overview.session, each) == deducted
    ]


def _penalty(overview: SessionOverview, penalty: Penalty) -> str:
    session, side, amount = overview.session, penalty.given.side, penalty.given.amount
    if not amount:
        message = N_("the penalty on {side} is in words only. Take it back and give an amount.")
        return tr(message, side=side)
    if not penalty.entry:
        return tr("the penalty on {side} is not deducted until their pair is known.", side=side)
    if not is_deducted(session, penalty):
        return sessions.wrong_unit(amount, session.scoring)
    who = sessions.who(session, penalty.entry)
    told = tr("{who}, less {amount}.", who=who, amount=penalties.amount(**dict(amount)))
    if may_be_two(overview.case(penalty.deal).assessment.deal, penalty.given):
        told += " " + tr("It was entered twice, and counts once. If there were two, give it again.")
    return told


def _matches(overview: SessionOverview) -> list[str]:
    """Say which matches the rulings change. The standings of a single match say it all."""
    scorer, session = overview.scoreboard.scorer, overview.session
    if not isinstance(scorer, Matches) or HOME in session.entries:
        return []
    changes = scorer.changes(overview.ruled, overview.deducted, overview.in_the_totals)
    return [standings.change_of_match(session, scorer, each) for each in changes]


def _awards_at_teams(overview: SessionOverview) -> Iterator[str]:
    """Point out each artificial score that throws away a result made at the other table."""
    labels = {each.deal: label(each) for each in overview.incidents}
    for each in overview.ruled if overview.session.scoring in AT_TEAMS else ():
        if (
            each.deal in labels
            and (there := lost_result(overview.session, overview.ruled, each)) is not None
        ):
            message = N_(
                "North-South scored {score} at the other table. If that is clearly good for one "
                "side, the Law asks for an assigned score here, and not an artificial one."
            )
            yield labelled(labels[each.deal], tr(message, score=signed(there)))


def _who_moves(ranking: Ranking) -> list[Passage]:
    """Say who moves within each field."""
    overview = ranking.overview
    if not (overview.ruled or overview.deducted) or overview.scoreboard.is_only_a_ranking:
        return []
    lines = [each.line for each in overview.ruled]
    lines += [each.line for each in overview.penalties if each.line]
    if not (moved := _notable(ranking.moved(), lines)):
        return [Passage(tr("Who moves"), [tr("The rulings change no place.")])]
    return [
        Passage(
            labelled(tr("Who moves"), standings.field(field)) if field else tr("Who moves"),
            [standings.change_of_place(overview.session, each) for each in moves],
        )
        for field, moves in groupby(moved, key=lambda each: each.after.field)
    ]


def _notable(moved: Sequence[RankChange], lines: Iterable[TravellerLine]) -> list[RankChange]:
    """A new score shifts half the field a little, so only these tables and new places are told."""
    seated = {key for line in lines for key in (line.ns, line.ew)}
    return [
        each
        for each in moved
        if each.after.entry in seated or not each.before or each.before.rank != each.after.rank
    ]


def _left_out(overview: SessionOverview) -> Iterator[str]:
    counted = {each.line for each in overview.ruled}  # Two that rule alike count as one.
    for each in incidents(overview):
        if each.state in (None, State.VOID) or each.line in counted or _moves_no_score(each):
            continue
        yield tr("{label}: {value}", label=label(each), value=_why_left_out(each))
    yield from _penalties(overview, deducted=False)
    for key in overview.scoreboard.left_out():
        who = sessions.who(overview.session, key)
        yield tr("{who}: the club's ranking leaves them out.", who=who)
    yield from map(str, overview.damaged)
    for case in overview.may_belong:
        where = f"{case.short_id} · {calls.where(case.assessment.deal)}"
        yield tr("{label}: {value}", label=where, value=tr("this call may be of this session."))
    for other in overview.with_calls_elsewhere:
        message = N_("The incidents of session {session}, which may be this same evening.")
        yield tr(message, session=short_id(other.id))
    if overview.is_from_elsewhere:
        yield tr("Any ruling that was not sent here, since this session comes from another log.")


def _moves_no_score(incident: Incident) -> bool:
    """It is a penalty alone, or a call after which the scoring program's score stands."""
    is_waiting = incident.state in (State.OPEN, State.AWAITING_EQUITY, State.STALE, State.DIVERGED)
    is_ruled = incident.assessment.deal.proceedings.rulings
    has_a_score = incident.has_a_score_of_its_own if is_ruled else incident.assessment.verdicts
    return not (is_waiting or has_a_score)


def _why_left_out(incident: Incident) -> str:
    deal, after, line = incident.assessment.deal, incident.assessment.after_transfer, incident.line
    if deal.proceedings.ruling or deal.proceedings.diverged:
        return tr("its ruling does not count yet; the session's list of incidents says why.")
    if not line or not after or after.score_ns is None:
        return tr("not yet ruled on, and facts are missing to say what it would change.")
    if after.score_ns == line.score_ns:
        message = N_("not yet ruled on. After any transfer it is {result}, as already filed.")
    elif deal.ending.filed_result and not deal.all_played:
        message = N_(
            "not yet ruled on. The transfer would give {result}, in place of {keyed}, unless that "
            "already includes it: the file does not say."
        )
    else:
        message = N_("not yet ruled on. The transfer would give {result}, in place of {keyed}.")
    return tr(message, result=reasoning.result(deal, after), keyed=sessions.keyed(line))


def _awaited(ranking: Ranking) -> list[str]:
    lines = [each.line for each in agenda.provisional_scores(ranking.overview.incidents)]
    if not lines or ranking.overview.scoreboard.is_only_a_ranking:
        return []
    session = ranking.overview.session
    told = [standings.change_of_place(session, e) for e in _notable(ranking.awaited(), lines)]
    if not told:
        return [tr("If the transfers stand, no place changes.")]
    return [tr("If the transfers stand: {move}", move=each) for each in told]


def _at_stake(ranking: Ranking) -> Iterator[str]:
    overview, at_stake = ranking.overview, ranking.at_stake()
    rescored = () if overview.scoreboard.is_only_a_ranking else overview.ruled
    appealable = {each.deal for each in rescored if each.if_appealed}
    for each in incidents(overview):
        if keys := at_stake.get(each.deal):
            entries = [sessions.entry(overview.session, key) for key in keys]
            told = tr("an appeal could change the place of {entries}.", entries=entries)
        elif each.deal in appealable:
            told = tr("no other number of tricks would change a place.")
        else:
            continue
        yield tr("{label}: {value}", label=label(each), value=told)


def around_ruling(overview: SessionOverview, deal: str) -> tuple[StandingsTable, str] | None:
    """Return the standings beside those without this deal's ruling, and how they are known."""
    others = [each for each in overview.ruled if each.deal != deal]
    if len(others) == len(overview.ruled):
        return None
    after = overview.standings()
    stood = {each.entry: each for each in overview.standings(others)}
    every = [RankChange(stood.get(each.entry), each) for each in after]
    shown = standings.table(overview.session, after)
    shown = shown.beside(tr("Before this ruling"), standings.places_before(after, every))
    told = [standings.method(overview.scoreboard, overview.session)]
    if estimates := " ".join(standings.estimates(overview.session, after)):
        told.append(f"{tr('Figures marked ≈ are estimates')}. {estimates}")
    return shown, " ".join(told)
