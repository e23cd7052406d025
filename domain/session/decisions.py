"""Decide the events for a session's commands: loading a file, and reopening."""

import re
from dataclasses import replace

from renonce.domain.deal.setting import hands_of
from renonce.domain.refusal import Refusal, Why
from renonce.domain.session import events as e
from renonce.domain.session.deals import PairOrTableNumber
from renonce.domain.session.forks import Topic, subjects_of
from renonce.domain.session.score_sheet import (
    HOME,
    VISITORS,
    Board,
    Entry,
    ScoreSheet,
    Scoring,
    Traveller,
)
from renonce.domain.session.state import Session, by_board
from renonce.domain.values import ERASED


def load(session: Session, sheet: ScoreSheet) -> e.FileLoaded | None:
    """Return the event for loading a file.

    A file loaded before gives None, unless it ends a dispute.
    """
    has_lines, has_results = bool(sheet.lines), any(line.is_scored for line in sheet.lines)
    if any(each.digest == sheet.digest for each in session.files):
        if not session.disputes:
            return None
        sheet = _in_dispute(session, sheet)
    require_open(session)
    _require_same_event(session, sheet)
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
            for line in session.travellers.get(board, Traveller()).changes(lines)
        ),
    )


def has_other_scores(session: Session, sheet: ScoreSheet) -> bool:
    """Return whether the session has replaced a score that this file gives."""
    scored = by_board(line for line in sheet.lines if line.is_scored)
    return any(session.travellers.get(n, Traveller()).changes(lines) for n, lines in scored.items())


def _in_dispute(session: Session, sheet: ScoreSheet) -> ScoreSheet:
    disputed = {each.subject for each in session.disputes}
    boards = {each.board for each in disputed if each.about in (Topic.HANDS, Topic.VULNERABILITY)}
    named = {each.place for each in disputed if each.about is Topic.NAMES}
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
    """Merge a new entry with the old. A name that was erased does not come back."""
    if old is None:
        return new
    keep_players = not new.players or ERASED in old.players
    keep_team = not new.team or old.team is ERASED
    names = {
        "players": old.players if keep_players else new.players,
        "team": old.team if keep_team else new.team,
    }
    return new.model_copy(update=names)


def _require_same_event(session: Session, sheet: ScoreSheet) -> None:
    """Refuse a file whose results seem to be from another session."""
    if not sheet.lines:
        return
    is_settled = session.stated_scoring or session.travellers
    if is_settled and (session.scoring is Scoring.TEAMS) != (sheet.scoring is Scoring.TEAMS):
        raise Refusal(Why.OTHER_KIND_OF_EVENT)
    filed = next((each.date for each in session.files if each.date), None)
    if filed and sheet.date and not (filed.startswith(sheet.date) or sheet.date.startswith(filed)):
        raise Refusal(Why.OTHER_DATE, ours=filed, theirs=sheet.date)
    ours, theirs = _teams(session.entries), _teams({each.key: each for each in sheet.entries})
    if ours and theirs and list(map(str.casefold, ours)) != list(map(str.casefold, theirs)):
        raise Refusal(Why.OTHER_TEAMS, ours=ours, theirs=theirs)
    if sheet.scoring is not Scoring.TEAMS and any(session.results()):
        _require_same_numbering(session, sheet)
        if _is_of_another_section(session, sheet) or _has_other_players(session, sheet):
            raise Refusal(Why.OTHER_PAIRS)


def _teams(entries: dict[str, Entry]) -> list[str]:
    """Return the names of both teams, or an empty list if either is unknown."""
    names = [entries[key].team for key in (HOME, VISITORS) if key in entries]
    known = [name for name in names if name and name is not ERASED]
    return known if len(known) == 2 else []


def _require_same_numbering(session: Session, sheet: ScoreSheet) -> None:
    """Refuse a file that numbers the same pairs differently, such as `3` and `3NS`."""
    ours: dict[str, list[str]] = {}
    for key in session.entries:
        if number := PairOrTableNumber.read(key):
            ours.setdefault(number.number, []).append(key)
    for entry in sheet.entries:
        if entry.key in session.entries or not (number := PairOrTableNumber.read(entry.key)):
            continue
        if alike := [key for key in ours.get(number.number, ()) if number.may_be(key)]:
            raise Refusal(Why.OTHER_NUMBERING, ours=alike[0], theirs=entry.key)


def _is_of_another_section(session: Session, sheet: ScoreSheet) -> bool:
    sections = {each.section for each in session.files if each.section}
    if not sheet.section or not sections or sheet.section in sections:
        return False
    return any(each.key in session.entries and each.key[0].isdigit() for each in sheet.entries)


def _has_other_players(session: Session, sheet: ScoreSheet) -> bool:
    """Return whether most of the names differ, and most of the scores too.

    Names alone are not enough, since those in the first file may have been placeholders.
    """
    named = [
        (ours, theirs)
        for each in sheet.entries
        if (theirs := _words(each)) and (ours := _words(session.entries.get(each.key)))
    ]
    scores = {(line.board, line.ns): line.score_ns for line in session.results()}
    met = [line for line in sheet.lines if line.is_scored and (line.board, line.ns) in scores]
    strangers = sum(ours.isdisjoint(theirs) for ours, theirs in named)
    changed = sum(scores[line.board, line.ns] != line.score_ns for line in met)
    return 2 * strangers > len(named) and 2 * changed > len(met)


def _words(entry: Entry | None) -> set[str]:
    return set(re.findall(r"\w\w+", " ".join(entry.players).casefold())) if entry else set()
