"""An evening and its standings, worded once for the terminal and for paper."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from renonce.adapters.application.sessions.evening import Evening
from renonce.adapters.application.sessions.questions import Ranking
from renonce.adapters.wording import decisions, reasoning, sessions, standings
from renonce.adapters.wording import evening as wording
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.standings import Table
from renonce.adapters.wording.terms import sentence, term, tr
from renonce.domain.session.sheet import Line
from renonce.projections.incident import State
from renonce.projections.session import agenda, moves, rows
from renonce.projections.session.agenda import Incident, Todo
from renonce.projections.session.moves import Move
from renonce.projections.session.recap import Recap
from renonce.projections.session.ruled import Ruled
from renonce.projections.session.standings import standings as ranked
from renonce.projections.session.worth import worth

Pairs = list[tuple[str, str]]


class Passage(NamedTuple):
    heading: str
    texts: list[str]


def about(evening: Evening) -> list[str]:
    """What stands under its name."""
    session, row = evening.session, rows.row(evening.id, evening.session, evening.log)
    parts = [
        tr("Session {session}", session=evening.short_id),
        term(session.club) if session.club else None,
        session.date,
        tr(wording.SCORINGS[session.scoring]),
        wording.sizes(row.boards, row.results, row.entries),
    ]
    found = [" · ".join(filter(None, parts))]
    if session.posted:
        found.append(wording.posting(session.posted))
    if session.closed:
        found.append(tr("The session is closed."))
    return found


def incidents(evening: Evening) -> list[Incident]:
    """By board, and then by table."""

    def place(incident: Incident) -> tuple[int, int, str]:
        line = incident.line
        table = (line.table or line.room or line.ns or "") if line else ""
        return incident.assessment.deal.setting.board or 0, len(table), table

    return sorted(evening.incidents, key=place)


def label(incident: Incident) -> str:
    deal = incident.assessment.deal
    where = sentence(wording.where(incident.line)) if incident.line else reasoning.title(deal)
    return f"{incident.deal[-8:]} · {where}"


def state(incident: Incident) -> str:
    return tr(decisions.STATES[incident.state]) if incident.state else tr("no revoke")


def left_to_do(evening: Evening) -> list[str]:
    """Less the keying, which `to_key` spells out."""
    labels = {each.deal: label(each) for each in incidents(evening)}
    tasks = [
        tr("{label}: {value}", label=labels[task.deal], value=tr(sessions.TASKS[task.todo]))
        for task in evening.tasks
        if task.todo is not Todo.KEY
    ]
    return [*wording.disputes(evening.session), *tasks]


def to_key(evening: Evening) -> list[tuple[str, Pairs]]:
    """For each line of the scoring program: what it has, and what it should have."""
    due = {each.deal: each for each in evening.to_key}
    if not due:
        return []
    recap = Recap(evening.session, evening.ruled)
    return [
        (label(each), _keying(evening, recap, each, due[each.deal]))
        for each in incidents(evening)
        if each.deal in due
    ]


def _keying(evening: Evening, recap: Recap, incident: Incident, ruled: Ruled) -> Pairs:
    setting = incident.assessment.deal.setting
    score = decisions.score(ruled.ns, ruled.ew, setting.contract, setting.declarer)
    steps = [(tr("It has"), wording.keyed(ruled.line)), (tr("Key in"), score)]
    is_plain = ruled.ns == ruled.ew and len(ruled.ns) == 1 and ruled.ns[0].percent is None
    earned = {} if is_plain else worth(evening.session.scoring, recap, ruled.line)
    if earned:
        sides = [
            tr("For {side}: {result}.", side=side, result=wording.worth(each))
            for side, each in earned.items()
        ]
        steps.append((tr("Or, as points"), " ".join(sides)))
    return steps


def table(ranking: Ranking) -> Table:
    session, ranks = ranking.evening.session, ranking.rows
    return (
        standings.table(session, ranks)
        .beside(tr("Before the rulings"), standings.before(ranks, ranking.moved()))
        .beside(tr("Players"), standings.players(session, ranks))
    )


def method(ranking: Ranking) -> str:
    if not ranking.rows:
        return tr("There are no standings yet: no file says which pair or team made each score.")
    return tr(standings.METHODS[ranking.evening.session.scoring])


def remarks(ranking: Ranking, *, before_rulings: bool = False) -> list[Passage]:
    """What a director should know before he announces these standings."""
    evening, session = ranking.evening, ranking.evening.session
    ruled = [] if before_rulings else evening.ruled
    differing = moves.differing(session, ranked(session))
    found = [
        Passage(tr("To settle first"), wording.disputes(session)),
        Passage(
            tr("Where the file's own figures differ"),
            [standings.difference(session, each) for each in differing],
        ),
        Passage(
            tr("Artificial scores (Law 12C2c)"),
            [standings.award(session, each) for each in moves.artificial(session, ruled)],
        ),
    ]
    if ranking.rows and not before_rulings:
        found += [
            Passage(tr("Who moves"), _who_moves(ranking)),
            Passage(tr("Not in these standings"), [*_left_out(evening), *_awaited(ranking)]),
            Passage(tr("Appeals"), list(_at_stake(ranking))),
        ]
    return [each for each in found if each.texts]


def _who_moves(ranking: Ranking) -> list[str]:
    evening = ranking.evening
    if not evening.ruled:
        return []
    told = _notable(evening, ranking.moved(), [each.line for each in evening.ruled])
    return told or [tr("The rulings change no place.")]


def _notable(evening: Evening, moved: Sequence[Move], lines: Iterable[Line]) -> list[str]:
    """A new score shifts half the field a little, so only these tables and new places are told."""
    seated = {key for line in lines for key in (line.ns, line.ew)}
    return [
        standings.move(evening.session, each)
        for each in moved
        if each.after.entry in seated or not each.before or each.before.rank != each.after.rank
    ]


def _left_out(evening: Evening) -> Iterator[str]:
    counted = {each.deal for each in evening.ruled}
    for each in incidents(evening):
        if each.state not in (None, State.VOID) and each.deal not in counted:
            yield tr("{label}: {value}", label=label(each), value=_why_left_out(each))
    yield from map(str, evening.damaged)
    if evening.is_from_elsewhere:
        yield tr("Any ruling that was not sent here, since this session comes from another log.")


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
    return tr(message, result=reasoning.result(deal, after), keyed=wording.keyed(line))


def _awaited(ranking: Ranking) -> list[str]:
    lines = [each.line for each in agenda.awaited(ranking.evening.incidents)]
    if not lines:
        return []
    told = _notable(ranking.evening, ranking.awaited(), lines)
    if not told:
        return [tr("If the transfers stand, no place changes.")]
    return [tr("If the transfers stand: {move}", move=each) for each in told]


def _at_stake(ranking: Ranking) -> Iterator[str]:
    evening, at_stake = ranking.evening, ranking.at_stake()
    appealable = {each.deal for each in evening.ruled if each.if_appealed}
    for each in incidents(evening):
        if keys := at_stake.get(each.deal):
            entries = [standings.entry(evening.session, key) for key in keys]
            told = tr("an appeal could change the place of {entries}.", entries=entries)
        elif each.deal in appealable:
            told = tr("no other number of tricks would change a place.")
        else:
            continue
        yield tr("{label}: {value}", label=label(each), value=told)


def around_ruling(evening: Evening, deal: str) -> Table | None:
    """The standings, beside what they would be without this deal's ruling, if it counts."""
    others = [each for each in evening.ruled if each.deal != deal]
    if len(others) == len(evening.ruled):
        return None
    after = ranked(evening.session, evening.ruled)
    stood = {each.entry: each for each in ranked(evening.session, others)}
    every = [Move(stood.get(each.entry), each) for each in after]
    shown = standings.table(evening.session, after)
    return shown.beside(tr("Before this ruling"), standings.before(after, every))
