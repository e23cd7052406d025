"""A session's own history and lines, in words."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from renonce.adapters.wording import decisions, reasoning, standings
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import count, signed, term, tr
from renonce.domain.deal.assessment import Outcome
from renonce.domain.events import Event
from renonce.domain.rulings import WHOLE, ScoresPosted
from renonce.domain.session import events as e
from renonce.domain.session.forks import About, Subject, subjects_of
from renonce.domain.session.sheet import Line, Room, Scoring
from renonce.domain.session.state import Session, by_board
from renonce.domain.session.traveller import places
from renonce.projections.session.worth import Worth

SCORINGS = {
    Scoring.MATCHPOINTS: N_("matchpoints"),
    Scoring.CROSS_IMPS: N_("cross-IMPs"),
    Scoring.TEAMS: N_("teams"),
}
_ROOMS = {Room.OPEN: N_("open room"), Room.CLOSED: N_("closed room")}
_DISPUTED = {
    About.BARE_SCORES: N_("the scores of board {board}"),
    About.HANDS: N_("the hands of board {board}"),
    About.VULNERABILITY: N_("the vulnerability of board {board}"),
    About.NAMES: N_("the names of entry {entry}"),
    About.SCORING: N_("the method of scoring"),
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


def where(line: Line) -> str:
    """Name a result's board and table, as a director looks them up in the scoring program."""
    parts = [tr("board {number}", number=line.board)]
    if line.table:
        parts.append(tr("table {number}", number=line.table))
    if line.room:
        parts.append(tr(_ROOMS[line.room]))
    else:
        parts.append(tr("{ns} against {ew}", ns=line.ns, ew=line.ew))
    return ", ".join(parts)


def keyed(line: Line) -> str:
    if line.percent_ns is not None:
        return tr("{ns}% and {ew}%", ns=line.percent_ns, ew=line.percent_ew)
    if line.score_ns is None:
        return tr("no score")
    if line.tricks is None:
        return f"{tr('North-South')} {signed(line.score_ns)}"
    return reasoning.scored(line.contract, line.declarer, Outcome(line.tricks, line.score_ns))


def worth(earned: Worth) -> str:
    if earned.top is None:
        return standings.imps(earned.mark)
    return tr(
        "{matchpoints} matchpoints of {top} ({percent})",
        matchpoints=decisions.number(Fraction(earned.mark * earned.top / WHOLE)),
        top=earned.top,
        percent=standings.percent(earned.mark),
    )


def history(events: Iterable[Event]) -> Iterator[str]:
    session = Session()
    for happened in events:
        yield _event(happened, session)
        session.evolve(happened)


def disputes(session: Session) -> list[str]:
    """Say what two logs disagree on and how to settle it, mentioning each result only once."""
    scored = {each.subject[1:] for each in session.disputes if each.subject.about is About.SCORE}
    told = (
        _dispute(subject, rivals)
        for subject, rivals in session.disputes
        if subject.about is not About.CONTRACT or subject[1:] not in scored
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


def _event(happened: Event, before: Session) -> str:
    match happened:
        case e.SessionOpened(name=None):
            return tr("The session is opened.")
        case e.SessionOpened(name=named):
            return tr("The session “{name}” is opened.", name=named)
        case e.FileLoaded():
            return " ".join([_loaded(happened), *_replaced(happened, before)])
        case e.SessionPosted():
            return posting(happened)
        case e.SessionClosed():
            return tr("The session is closed.")
        case e.SessionReopened():
            return tr("The session is opened again.")
    raise NotImplementedError(type(happened))


def _loaded(loaded: e.FileLoaded) -> str:
    results = sum(line.is_scored for line in loaded.lines)
    news = sizes(len(loaded.boards), results, len(loaded.entries))
    return tr("{file} is loaded. New or changed: {news}.", file=loaded.file, news=news)


def _replaced(loaded: e.FileLoaded, before: Session) -> Iterator[str]:
    for board, lines in by_board(loaded.lines).items():
        earlier = {place: line for line in before.lines(board) for place in places(line)}
        for line in lines:
            old = next((earlier[place] for place in places(line) if place in earlier), None)
            if old and old.is_scored and keyed(old) != keyed(line):
                message = N_("[On {where}: {old} becomes {new}.]")
                yield tr(message, where=where(line), old=keyed(old), new=keyed(line))
