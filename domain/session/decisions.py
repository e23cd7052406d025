"""What can be asked of a session, and the events that it comes to."""

from dataclasses import replace

from renonce.domain.deal.setting import hands_of
from renonce.domain.refusal import Refusal, Why
from renonce.domain.session import events as e
from renonce.domain.session.belonging import require_same_event
from renonce.domain.session.forks import About, subjects_of
from renonce.domain.session.sheet import Board, Entry, Sheet
from renonce.domain.session.state import Session, by_board
from renonce.domain.session.traveller import Traveller
from renonce.domain.values import ERASED


def load(session: Session, sheet: Sheet) -> e.FileLoaded | None:
    """A file that was loaded before gives only what is in dispute, and so usually `None`."""
    has_lines, has_results = bool(sheet.lines), any(line.is_scored for line in sheet.lines)
    if any(each.digest == sheet.digest for each in session.files):
        if not session.disputes:
            return None
        sheet = _in_dispute(session, sheet)
    require_open(session)
    require_same_event(session, sheet)
    boards = [_board(session.boards.get(each.number), each) for each in sheet.boards]
    entries = [_entry(session.entries.get(each.key), each) for each in sheet.entries]
    return e.FileLoaded(
        file=sheet.file,
        digest=sheet.digest,
        name=sheet.name,
        # A hand record may be dated on the day that it was dealt.
        date=sheet.date if has_results else None,
        scoring=sheet.scoring if has_lines else None,
        club=sheet.club,
        section=sheet.section,
        boards=tuple(each for each in boards if each != session.boards.get(each.number)),
        entries=tuple(each for each in entries if each != session.entries.get(each.key)),
        lines=tuple(
            line
            for board, lines in by_board(sheet.lines).items()
            for line in session.travellers.get(board, Traveller()).news(lines)
        ),
    )


def has_other_scores(session: Session, sheet: Sheet) -> bool:
    """Tells whether the session has replaced a score that this file gives."""
    scored = by_board(line for line in sheet.lines if line.is_scored)
    return any(session.travellers.get(n, Traveller()).news(lines) for n, lines in scored.items())


def _in_dispute(session: Session, sheet: Sheet) -> Sheet:
    disputed = {each.subject for each in session.disputes}
    boards = {each.board for each in disputed if each.about in (About.HANDS, About.VULNERABILITY)}
    named = {each.place for each in disputed if each.about is About.NAMES}
    return replace(
        sheet,
        boards=[each for each in sheet.boards if each.number in boards],
        entries=[each for each in sheet.entries if ("pair", each.key) in named],
        lines=[each for each in sheet.lines if disputed & subjects_of(each)],
    )


def require_open(session: Session) -> None:
    if session.closed:
        raise Refusal(Why.SESSION_IS_CLOSED)


def reopen(session: Session) -> e.SessionReopened:
    if not session.closed:
        raise Refusal(Why.SESSION_IS_OPEN)
    return e.SessionReopened(undoes=session.closed)


def _board(old: Board | None, new: Board) -> Board:
    if old is None:
        return new
    if old.hands and new.hands and hands_of(old.hands) != hands_of(new.hands):
        raise Refusal(Why.OTHER_HANDS, board=new.number)
    return Board(
        number=new.number,
        dealer=new.dealer or old.dealer,
        vulnerable=new.vulnerable or old.vulnerable,
        hands=old.hands or new.hands,
    )


def _entry(old: Entry | None, new: Entry) -> Entry:
    """A name that was erased does not come back with the next file."""
    if old is None:
        return new
    keep_players = not new.players or ERASED in old.players
    keep_team = not new.team or old.team is ERASED
    names = {
        "players": old.players if keep_players else new.players,
        "team": old.team if keep_team else new.team,
    }
    return new.model_copy(update=names)
