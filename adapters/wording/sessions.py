"""The wording of a session: its results, standings and history, and what is left to do."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from renonce.adapters.wording import (
    decisions,
    joins,
    oddities,
    penalties,
    reasoning,
    refusals,
    remedies,
)
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import (
    count,
    decimal,
    labelled,
    number,
    short_id,
    signed,
    term,
    tr,
)
from renonce.domain.deal.assessment import Assessment, DealResult
from renonce.domain.deal.state import Deal
from renonce.domain.events import ContractReached, Event, LineMatch
from renonce.domain.laws.law90 import Amount
from renonce.domain.rulings import WHOLE, ScoresPosted
from renonce.domain.session import events as e
from renonce.domain.session import matches
from renonce.domain.session.changes import Difference, LoadReport
from renonce.domain.session.deals import objection
from renonce.domain.session.forks import Subject, Topic, subjects_of
from renonce.domain.session.oddities import Flaw, Oddity
from renonce.domain.session.score_sheet import (
    AT_TEAMS,
    HOME,
    VISITORS,
    Room,
    Scoring,
    TravellerLine,
    places,
)
from renonce.domain.session.state import Session
from renonce.projections.agenda import Task, Todo
from renonce.projections.notes import NoteKind
from renonce.projections.totals import BoardMark

TASKS = {
    Todo.RULE: N_("not yet ruled on"),
    Todo.REVIEW_EQUITY: N_("equity is still to be reviewed"),
    Todo.RULE_AGAIN: N_("the facts have changed since the ruling"),
    Todo.HEAR_APPEAL: N_("an appeal is waiting to be heard"),
    Todo.SETTLE: N_("it has competing versions to choose between"),
    Todo.PLACE: N_("it is not in the standings, since no line is known to be its own"),
    Todo.SCORE: N_("its ruling is not in the standings: give the contract, then amend the ruling"),
    Todo.CONVERT: N_(
        "its ruling is not in the standings: amend its figure to the unit of this session"
    ),
    Todo.OTHER_ROOM: N_(
        "its ruling is not in the standings: the file gives this match without its boards, so "
        "North-South's score in the other room is needed."
    ),
    Todo.JOIN: N_("another incident is of the same table, so join the two"),
    Todo.KEY: N_("key the ruling into the scoring program"),
}
_UNPLACED = {
    LineMatch.UNTOLD: N_(
        "The board, and the table, pair or room, to find this deal in its session's files."
    ),
    LineMatch.UNMATCHED: N_(
        "Which line of the session's files this is: no single one fits this board with that table, "
        "pair or room. Check what was typed."
    ),
    LineMatch.IN_SEVERAL_ROUNDS: N_("The round, since this board could be from more than one."),
}
_PLACING = {
    LineMatch.UNMATCHED: remedies.GIVE_PAIR,
    LineMatch.IN_SEVERAL_ROUNDS: remedies.GIVE_ROUND,
}


def notes(assessment: Assessment) -> Iterator[tuple[NoteKind, str]]:
    deal = assessment.deal
    if not (consulted := deal.proceedings.session_facts):
        return
    if consulted.placing in _UNPLACED:
        remedy = _PLACING[consulted.placing].fill() if consulted.placing in _PLACING else None
        yield NoteKind.MISSING, remedies.with_remedy(tr(_UNPLACED[consulted.placing]), remedy)
    if consulted.placing is LineMatch.BY_NORTH_SOUTH:
        message = N_("The files number no tables: North-South's number is taken as their table's.")
        yield NoteKind.ASSUMED, tr(message)
    for fact in consulted.disputed:
        if isinstance(fact, ContractReached):
            message = N_(
                "The scoring program has {contract} by {seat}, which does not fit this record. "
                "Check the board, the table and the contract."
            )
            yield NoteKind.OPEN_POINT, tr(message, contract=fact.contract, seat=fact.declarer)
        elif deal.setting.first_trick == 1 and (cause := objection(deal, fact)):
            message = N_(
                "The session's hands for this board rule this record out, so check the board "
                "and the report. {cause}"
            )
            yield NoteKind.OPEN_POINT, tr(message, cause=refusals.refusal(cause))
    needs_a_result = assessment.verdicts or not deal.irregularities.each
    if consulted.keyed is not None and needs_a_result and not assessment.table:
        text = tr("The scoring program gives declarer {tricks:tricks}.", tricks=consulted.keyed)
        remedy = remedies.GIVE_RESULT.fill(tricks=consulted.keyed)
        yield NoteKind.MISSING, remedies.with_remedy(text, remedy)


def task(left: Task, deal: Deal) -> str:
    table = deal.setting.details.get("table")
    parts = [
        short_id(left.deal),
        reasoning.title(deal),
        table and tr("table {number}", number=table),
    ]
    return labelled(" · ".join(filter(None, parts)), to_do(left.todo))


def to_do(todo: Todo) -> str:
    remedy = remedies.GIVE_OTHER_ROOM.fill() if todo is Todo.OTHER_ROOM else None
    return remedies.with_remedy(tr(TASKS[todo]), remedy)


SCORINGS = {
    Scoring.MATCHPOINTS: N_("matchpoints"),
    Scoring.BUTLER: N_("Butler"),
    Scoring.CROSS_IMPS: N_("cross-IMPs"),
    Scoring.TEAMS: N_("teams"),
    Scoring.KNOCKOUT: N_("knockout"),
}
_ROOMS = {Room.OPEN: N_("open room"), Room.CLOSED: N_("closed room")}
_DISPUTED = {
    Topic.BARE_SCORES: N_("the scores of board {board}"),
    Topic.HANDS: N_("the hands of board {board}"),
    Topic.VULNERABILITY: N_("the vulnerability of board {board}"),
    Topic.NAMES: N_("the names of entry {entry}"),
    Topic.SCORING: N_("the method of scoring"),
}


def name(session: Session) -> str:
    return term(session.name) if session.name else tr("Session")


def sizes(boards: int, results: int, entries: int) -> str:
    counts = [
        count("{n} board", "{n} boards", boards),
        count("{n} result", "{n} results", results),
        count("{n} entry", "{n} entries", entries),
    ]
    return ", ".join(counts)


def posting(posted: e.SessionPosted) -> str:
    return decisions.event(ScoresPosted(**dict(posted))) or ""


def where(line: TravellerLine) -> str:
    """Name a result's board and table, as a director looks them up in the scoring program."""
    parts = [tr("board {number}", number=line.board)]
    if line.round and (line.of_teams or line.again):
        parts.append(tr("round {number}", number=line.round))
    if line.table:
        parts.append(tr("table {number}", number=line.table))
    if line.room:
        parts.append(tr(_ROOMS[line.room]))
    else:
        parts.append(tr("{ns} against {ew}", ns=line.ns, ew=line.ew))
    return ", ".join(parts)


def keyed(line: TravellerLine) -> str:
    if line.percent_ns is not None:
        return tr("{ns}% and {ew}%", ns=line.percent_ns, ew=line.percent_ew)
    if line.score_ns is None:
        return tr("no score")
    if line.split is not None:
        sides = (tr("North-South"), line.score_ns), (tr("East-West"), -line.split)
        return ", ".join(f"{side} {signed(score)}" for side, score in sides)
    if line.tricks is None:
        return f"{tr('North-South')} {signed(line.score_ns)}"
    return reasoning.scored(line.contract, line.declarer, DealResult(line.tricks, line.score_ns))


def worth(earned: BoardMark) -> str:
    if earned.top is None:
        return imps(earned.mark)
    return tr(
        "{matchpoints} matchpoints of {top} ({percent})",
        matchpoints=number(Fraction(earned.mark * earned.top / WHOLE)),
        top=earned.top,
        percent=percent(earned.mark),
    )


def history(events: Iterable[Event]) -> Iterator[str]:
    session = Session()
    for happened in events:
        if isinstance(happened, e.FileLoaded | e.LoadTakenBack):
            before, session = session, session.after(happened)
            changes = Difference.between(before, session)
            between = "\n" if changes.replaced > _MOST_CHANGES else " "
            yield between.join([_load(happened, before), *changed(changes, most=None)])
        else:
            yield _event(happened)
            session.evolve(happened)


def disputes(session: Session) -> list[str]:
    """Say what two logs disagree on and how to settle it, mentioning each result only once."""
    scored = {each.subject[1:] for each in session.disputes if each.subject.about is Topic.SCORE}
    told = (
        _dispute(subject, rivals)
        for subject, rivals in session.disputes
        if subject.about is not Topic.CONTRACT or subject[1:] not in scored
    )
    return list(dict.fromkeys(told))


def _dispute(subject: Subject, rivals: Sequence[Event]) -> str:
    if postings := [each for each in rivals if isinstance(each, e.SessionPosted)]:
        return decisions.rival_postings([each.at for each in postings])
    files = [each for each in rivals if isinstance(each, e.FileLoaded)]
    if subject.about in _DISPUTED:
        what = tr(_DISPUTED[subject.about], board=subject.board, entry=(subject.place or "  ")[1])
        versions = [term(each.file) for each in files]
    else:
        lines = [next(n for n in each.lines if subject in subjects_of(n)) for each in files]
        what = where(lines[0])
        versions = [f"{keyed(n)} ({term(each.file)})" for n, each in zip(lines, files, strict=True)]
    message = N_(
        "Two logs loaded files that differ on {what}: {versions:or}. Neither counts until the "
        "right file is loaded again."
    )
    return tr(message, what=what, versions=versions)


def _event(happened: Event) -> str:
    match happened:
        case e.SessionOpened(name=None):
            return tr("The session is opened.")
        case e.SessionOpened(name=named):
            return tr("The session “{name}” is opened.", name=named)
        case e.SessionPosted():
            return posting(happened)
        case e.PenaltiesKeyed(totals=totals):
            told = [
                f"{who(Session(), n.entry)}, {penalties.amount(n.hundredths, n.unit)}"
                for n in totals
            ]
            return tr("The scoring program now deducts: {totals}.", totals=tr("; ").join(told))
        case e.KeyingTakenBack():
            return tr("The penalties last said to be keyed were not.")
        case e.SessionClosed():
            return tr("The session is closed.")
        case e.SessionReopened():
            return tr("The session is opened again.")
        case e.SessionJoined() | e.SessionParted() | e.JoinedSessionsRead():
            return joins.event(happened)
    raise NotImplementedError(type(happened))


def _load(happened: e.FileLoaded | e.LoadTakenBack, before: Session) -> str:
    if isinstance(happened, e.FileLoaded):
        return _loaded([happened], is_taken_back=False)
    files = {each.digest: each for each in before.every_file() if each.digest in happened.digests}
    return _loaded(files.values(), is_taken_back=True)


def _loaded(files: Iterable[e.FileLoaded], *, is_taken_back: bool) -> str:
    message = N_("Taken back: {files}.") if is_taken_back else N_("Loaded: {files}.")
    return tr(message, files=[term(each.file) for each in files] or "?")


def load_report(session: Session, report: LoadReport) -> list[str]:
    """Say what the last load changed, and what it lacks."""
    lines = [_loaded(report.files, is_taken_back=report.is_taken_back), *changed(report.changes)]
    lines += lacking(report.lacks)
    if not report.is_taken_back:
        lines += [_only_ranked(each) for each in report.files if each.only_ranked]
        if any(each.published and each.published.stands_alone for each in report.files):
            message = N_("Renonce does not score this kind of event, so it shows only the ranking.")
            lines.append(tr(message))
        lines += odd_lines((e.file, odd) for e in report.files for odd in e.oddities)
    if bare := len(matches.without_boards(session)):
        lines.append(
            count(
                "{n} match is given without its boards.",
                "{n} matches are given without their boards.",
                bare,
            )
        )
    due, as_points = session.unscored()
    if due:
        lines.append(count("{n} result is still to come.", "{n} results are still to come.", due))
    if as_points:
        lines.append(
            count(
                "{n} line has points but no score.",
                "{n} lines have points but no score.",
                as_points,
            )
        )
    boards = sorted(session.boards.items())
    if fouled := [number for number, each in boards if each.deals]:
        message = N_("Played with different deals, and so scored in groups: {boards}.")
        lines.append(tr(message, boards=_boards(fouled)))
    if without := [number for number, each in boards if not (each.hands or each.deals)]:
        lines.append(tr("No file gives the hands of {boards}.", boards=_boards(without)))
    return lines


ODD_LINES = N_("To check in the scoring program")
_MOST_ODD_LINES = 20


def odd_lines(found: Iterable[tuple[str, Oddity]]) -> list[str]:
    """Say where each file is odd, in what way, and what counts instead."""
    odd = list(found)
    told = [_odd_line(*each) for each in odd[:_MOST_ODD_LINES]]
    more = len(odd) - len(told)
    return [*told, tr("Not shown: {n} more.", n=more)] if more else told


def _odd_line(file: str, odd: Oddity) -> str:
    place, kept = [term(file)], odd.kept
    if odd.file_line:
        place.append(tr("line {line}", line=odd.file_line))
    if odd.board:
        place.append(where(kept) if kept and kept.is_seated else _boards([odd.board]))
    if odd.flaw.is_of_the_hands:
        outcome = tr("The board is loaded without hands.")
    elif kept and kept.is_scored:
        score = keyed(kept.model_copy(update={"tricks": None}))
        outcome = tr("The line counts as {score}.", score=score)
    else:
        outcome = tr("The line is kept with no score.") if kept else tr("That is left out.")
    cause = oddities.cause(odd) + ("" if odd.flaw is Flaw.EARLIER_SESSIONS else f" {outcome}")
    return tr("{place}: {cause}", place=", ".join(place), cause=cause)


def _only_ranked(file: e.FileLoaded) -> str:
    return count(
        "The ranking in {file} counts {n} result that the file does not hold. It is cut short, "
        "or ranks other sessions too.",
        "The ranking in {file} counts {n} results that the file does not hold. It is cut short, "
        "or ranks other sessions too.",
        file.only_ranked or 0,
        file=term(file.file),
    )


def lacking(results: int) -> list[str]:
    told = count(
        "It lacks {n} result of an earlier file, which still counts.",
        "It lacks {n} results of earlier files, which still count.",
        results,
    )
    return [told] if results else []


NOTHING_NEW = N_("That was loaded already, so nothing has changed.")
_MOST_CHANGES = 5
_DETAILS = {
    "name": N_("Name"),
    "date": N_("Day of play"),
    "club": N_("Club"),
    "stated_scoring": N_("Scoring"),
}


def changed(changes: Difference, most: int | None = _MOST_CHANGES) -> Iterator[str]:
    """Say what a load changes, in words that are true both before it and after it."""
    yield tr(
        "Results: {added} new, {changed} changed, {removed} removed.",
        added=len(changes.added),
        changed=len(changes.changed),
        removed=len(changes.removed),
    )
    replaced = [*changes.changed, *((each, None) for each in changes.removed)]
    # A long list would push the question off a phone's screen, so it gives one example.
    shown = replaced[:1] if most and len(replaced) > most else replaced
    for old, new in shown:
        at = where(old) if any(places(old)) else tr("board {number}", number=old.board)
        now = keyed(new) if new else tr("no score")
        yield tr("On {where}: {old} becomes {new}.", where=at, old=keyed(old), new=now)
    if shown is not replaced:
        yield tr("Not shown: {n} more.", n=len(replaced) - len(shown))
    for message, boards in (
        (N_("New hands: {boards}."), changes.hands_added),
        (N_("Other hands: {boards}."), changes.hands_changed),
        (N_("Hands removed: {boards}."), changes.hands_removed),
    ):
        if boards:
            yield tr(message, boards=_boards(boards))
    if renamed := len(changes.renamed):
        yield count("The names of {n} entry change.", "The names of {n} entries change.", renamed)
    for field, values in changes.details.items():
        was, now = (tr(SCORINGS[e]) if isinstance(e, Scoring) else term(e or "—") for e in values)
        yield labelled(tr(_DETAILS[field]), tr("{old} becomes {new}.", old=was, new=now))


def _boards(numbers: Sequence[int]) -> str:
    if len(numbers) > _MOST_CHANGES:
        return count("{n} board", "{n} boards", len(numbers))
    return count("board {numbers}", "boards {numbers}", len(numbers), numbers=list(numbers))


_TEAMS = {HOME: N_("Home team"), VISITORS: N_("Visiting team")}


def percent(value: float) -> str:
    return tr("{figure}%", figure=decimal(value))


def imps(value: float) -> str:
    return tr("{figure} IMPs", figure=decimal(value, "+.2f"))


def entry(session: Session, key: str | None) -> str:
    """Name a pair by its number, and a team by its name."""
    found = session.entries.get(key or "")
    if found and found.name:
        return term(found.name)
    return tr(_TEAMS[key]) if key in _TEAMS else term(key)


def who(session: Session, key: str) -> str:
    if session.scoring not in AT_TEAMS and key not in _TEAMS:
        return tr("Pair {number}", number=key)
    name = entry(session, key)
    return tr("Team {number}", number=key) if name == key else name


def wrong_unit(amount: Amount, scoring: Scoring) -> str:
    return tr(
        "{amount} cannot be deducted in this session, whose scoring is {scoring}.",
        amount=penalties.amount(**dict(amount)),
        scoring=tr(SCORINGS[scoring]),
    )
