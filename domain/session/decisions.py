"""Decide the events for a session's commands: loading files, taking a load back, and reopening.

The file loaded last counts. One of the same evening corrects the earlier files, and is stored as
what differs. One of another evening sets them aside, as if they had never been loaded.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from renonce.domain.cards import TRICKS, Hand
from renonce.domain.deal.setting import hands_of
from renonce.domain.forks import Ancestry
from renonce.domain.refusal import Refusal, Why
from renonce.domain.seats import SEATS, Seat
from renonce.domain.session import events as e
from renonce.domain.session.changes import Difference, differ, have_other_hands, is_much
from renonce.domain.session.deals import PairOrTableNumber
from renonce.domain.session.score_sheet import (
    AT_TEAMS,
    HOME,
    VISITORS,
    Board,
    Entry,
    ScoreSheet,
    Traveller,
    TravellerLine,
    by_board,
    places,
    seating,
)
from renonce.domain.session.state import Session
from renonce.domain.values import ERASED

_TELLING_BOARDS = 8
"""On fewer boards than this, a few odd contracts say nothing about the hands."""
_RARELY = 0.25


class LoadQuestion(NamedTuple):
    """Why a director must be asked before files are loaded, and what they would change."""

    file: str
    mismatch: Refusal | None
    """This suggests that the file is of another evening. Without one, it just replaces much."""
    changes: Difference
    lacks: int


class Loading(NamedTuple):
    events: list[e.FileLoaded]
    doubt: LoadQuestion | None = None


def load(session: Session, sheets: Sequence[ScoreSheet]) -> Loading:
    """Return the events that load these files. Files that already count have none."""
    events, mismatches, after = list[e.FileLoaded](), list[tuple[str, Refusal | None]](), session
    for sheet in {each.digest: each for each in sheets}.values():
        after = after.after(events[-1]) if events else after
        replaced, mismatch = _of_another_evening(after, sheet)
        event = _loaded(after.without(replaced) if replaced else after, sheet)
        told = {"replaces": tuple(replaced), "is_with_the_last": bool(events)}
        events.append(event.model_copy(update=told))
        if replaced or (mismatch := mismatch or _misgiving(after, sheet)):
            mismatches.append((sheet.file, mismatch))
    if not session.files and not mismatches:
        require_open(session)
        return Loading(events)
    after = after.after(events[-1])
    is_known = {each.digest for each in events} <= {each.digest for each in session.files}
    if is_known and after.contents() == session.contents():
        return Loading([])
    require_open(session)
    changes, lacks = Difference.between(session, after), max(each.lacks or 0 for each in events)
    if mismatches:
        return Loading(events, LoadQuestion(*mismatches[0], changes, lacks))
    if _replaces_much(session, changes, lacks) or _may_be_unfinished(session, changes, sheets):
        return Loading(events, LoadQuestion(events[-1].file, None, changes, lacks))
    return Loading(events)


def _replaces_much(session: Session, changes: Difference, lacks: int) -> bool:
    # A file that has fewer results, and an older figure for one, looks like an earlier export.
    looks_earlier = changes.changed and (lacks or changes.removed) and not changes.added
    results = sum(1 for _ in session.results())
    return bool(looks_earlier or changes.hands_changed or is_much(changes.replaced, results))


def _may_be_unfinished(session: Session, changes: Difference, sheets: Sequence[ScoreSheet]) -> bool:
    """Return whether the files only leave out what may have been the last boards to be played."""
    if changes.added or not changes.removed:
        return False
    deleted = {seating(line) for each in sheets for line in each.lines if line.cancelled}
    last_round = max(line.round or 0 for line in session.results())
    rounds = [line.round for line in changes.removed if seating(line) not in deleted]
    return last_round in rounds or rounds.count(None) > 1


def last_files(session: Session) -> list[e.FileLoaded]:
    """Return the files of the last load that is in force."""
    loads = session.loads
    latest = Ancestry(session.follows).latest(loads) if session.follows else list(loads)[-1:]
    if not latest:
        return []
    # Of two logs' last loads, a correction is later than the file that it corrects, by any clock.
    corrected = {d for n in latest for d in loads[n].corrects if d != loads[n].digest}
    first = last = max(latest, key=lambda n: (loads[n].digest not in corrected, n))
    while loads[first].is_with_the_last and first - 1 in loads:
        first -= 1
    return [loads[version] for version in range(first, last + 1)]


def unload(session: Session) -> e.LoadTakenBack:
    require_open(session)
    return e.LoadTakenBack(digests=tuple(_digests(last_files(session))))


def has_moved_on_from(session: Session, sheet: ScoreSheet) -> bool:
    """Return whether the session has taken this file back, and has other results."""
    held = {digest for each in session.files for digest in (each.digest, *each.replaces)}
    return sheet.digest not in held and any(session.results())


def has_other_scores(session: Session, sheet: ScoreSheet) -> bool:
    """Return whether the session has replaced a score that this file gives."""
    scored = by_board(line for line in sheet.lines if line.is_scored)
    return any(
        session.travellers.get(n, Traveller()).changes(_grouped(lines, session.lines(n)))
        for n, lines in scored.items()
    )


def require_open(session: Session) -> None:
    if session.closed:
        raise Refusal(Why.SESSION_IS_CLOSED)


def reopen(session: Session) -> e.SessionReopened:
    if not session.closed:
        raise Refusal(Why.SESSION_IS_OPEN)
    return e.SessionReopened(undoes=session.closed)


# A file of the same evening


def _loaded(session: Session, sheet: ScoreSheet) -> e.FileLoaded:
    has_results = any(line.is_scored for line in sheet.lines)
    omitted = _omitted(session, sheet) if has_results else []
    has_results = (
        has_results or sheet.has_totals or bool(sheet.published and sheet.published.points)
    )
    removed = omitted if _is_whole(session, sheet, omitted) else []
    # A file that comes back must not bring back a name that has been erased since.
    earlier = (each for each in session.every_file() if each.digest == sheet.digest)
    erased = {each.key: each for file in earlier for each in file.entries if _is_erased(each)}
    known = erased | session.entries
    entries = [_entry(known.get(each.key), each) for each in sheet.entries]
    # The tables' own file knows less than the scoring program of the method and of fouled boards.
    is_outranked = session.has_a_ranking and not (sheet.published and sheet.published.ranking)
    fouled = {number for number, board in session.boards.items() if board.deals}
    if has_results and not is_outranked:
        fouled -= {each.number for each in sheet.boards if each.hands}
    fouled -= {each.number for each in sheet.boards if each.deals}
    boards = [session.boards[e.number] if e.number in fouled else e for e in sheet.boards]
    lines = [
        line
        for board, lines in by_board(sheet.lines).items()
        for line in session.travellers.get(board, Traveller()).changes(
            _grouped(lines, session.lines(board)) if board in fouled else lines
        )
    ]
    return e.FileLoaded(
        file=sheet.file,
        digest=sheet.digest,
        name=sheet.name,
        # A hand record may be dated on the day that it was dealt.
        date=sheet.date if has_results else None,
        scoring=sheet.scoring if (sheet.lines or has_results) and not is_outranked else None,
        club=sheet.club,
        section=sheet.section,
        boards=tuple(_board(session.boards.get(each.number), each) for each in boards),
        entries=tuple(each for each in entries if each != session.entries.get(each.key)),
        lines=(*map(_cancelled, removed), *lines),
        gives_results=has_results,
        corrects=tuple(_digests(_about_the_same_pairs(session, sheet))),
        lacks=len(omitted) - len(removed) or None,
        only_ranked=sheet.only_ranked or None,
        withdrawn=tuple(sorted(_pairs(removed) - _entered(sheet))),
        published=sheet.published,
        oddities=tuple(sheet.oddities),
    )


def _grouped(lines: Sequence[TravellerLine], held: Sequence[TravellerLine]) -> list[TravellerLine]:
    groups = {seating(each): each.group for each in held}
    return [each.model_copy(update={"group": groups.get(seating(each))}) for each in lines]


def _board(old: Board | None, new: Board) -> Board:
    """Return the file's board. Hands that only leave a seat out do not replace the whole deal."""
    if old and old.hands and new.hands and not have_other_hands(old, new):
        seats = {seat: hand for seat, hand in new.hands if hand}
        return new.model_copy(update={"hands": old.hands.model_copy(update=seats)})
    return new


def _is_erased(entry: Entry) -> bool:
    return ERASED in (entry.team, *entry.players)


def _entry(old: Entry | None, new: Entry) -> Entry:
    """Merge a new entry with the old. A name that was erased does not come back."""
    if old is None:
        return new
    keep_players = not new.players or ERASED in old.players
    keep_team = not new.team or old.team is ERASED
    names = {
        "players": old.players if keep_players else new.players,
        "team": old.team if keep_team else new.team,
        "section": new.section or old.section,
    }
    return new.model_copy(update=names)


def _cancelled(line: TravellerLine) -> TravellerLine:
    where = {"board", "ns", "ew", "table", "round", "room", "of_teams", "again"}
    return TravellerLine(**line.model_dump(include=where), cancelled=True)


def _pairs(lines: Iterable[TravellerLine]) -> set[str]:
    return {key for line in lines for key in (line.ns, line.ew) if key}


def _entered(file: ScoreSheet | e.FileLoaded) -> set[str]:
    return _pairs(file.lines) | {each.key for each in file.entries}


def _digests(files: Iterable[e.FileLoaded]) -> list[str]:
    return list(dict.fromkeys(each.digest for each in files))


def _about_the_same_pairs(session: Session, sheet: ScoreSheet) -> list[e.FileLoaded]:
    """Return the files in force that this one follows on from: not those of another section."""
    if not sheet.lines or not session.loads:
        return []
    ours, found = _entered(sheet), []
    for file in session.loads.values():
        theirs = _entered(file)
        if not ours.isdisjoint(theirs) or (not theirs and (file.gives_results or file.lines)):
            found.append(file)
            ours |= theirs
    return found


def _omitted(session: Session, sheet: ScoreSheet) -> list[TravellerLine]:
    """Return the results of the file's own section on which it says nothing."""
    if not session.travellers or not (entered := _entered(sheet)):
        return []
    told = [line for line in sheet.lines if line.is_scored or line.cancelled]
    tables = set(map(seating, told))
    held = (line for board in sorted(session.travellers) for line in session.lines(board))
    if not (left := [line for line in held if seating(line) not in tables]):
        return []
    taken = {(line.board, place) for line in told for place in places(line)}
    disputed = {(each.subject.board, each.subject.place) for each in session.disputes}
    omitted = [
        line
        for line in left
        if (seats := {(line.board, place) for place in places(line)})
        and (line.is_scored or seats & disputed)
        and not seats & taken
    ]
    absent = _pairs(line for line in omitted if entered.isdisjoint((line.ns, line.ew)))
    filed_with_ours = {k for each in _about_the_same_pairs(session, sheet) for k in _entered(each)}
    if len(absent) <= 2 and absent <= filed_with_ours:  # One table is not a section.
        return omitted
    return [line for line in omitted if not entered.isdisjoint((line.ns, line.ew))]


def _is_whole(session: Session, sheet: ScoreSheet, omitted: Sequence[TravellerLine]) -> bool:
    """Return whether a file means that what it omits was not played, rather than not yet."""
    if not omitted or _goes_back(session, sheet, omitted):
        return True
    if 0 < sheet.only_ranked <= len(omitted):  # It was cut short. Other sessions would add more.
        return False
    scored = [line for line in sheet.lines if line.is_scored]
    due = {seating(line) for line in sheet.lines if not line.is_scored}
    last_round = max(line.round or 0 for line in scored)
    if any(seating(line) in due or 0 < last_round < (line.round or 0) for line in omitted):
        return False
    if len(omitted) >= len(scored):
        return False
    # A missing round leaves nearly every pair short. So does a board that was taken out.
    boards = {line.board for line in omitted}
    if len(boards) == 1 and not boards & {line.board for line in sheet.lines}:
        return sheet.scoring not in AT_TEAMS and len({line.board for line in scored}) > 2
    return 2 * len(_pairs(omitted)) <= len(_pairs([*scored, *omitted]))


def _goes_back(session: Session, sheet: ScoreSheet, omitted: Sequence[TravellerLine]) -> bool:
    """Return whether the file was loaded before, and omits only what later files have added."""
    tables = set(map(seating, omitted))
    for file in session.loads.values():
        if any(line.is_scored and seating(line) in tables for line in file.lines):
            return False
        if file.digest == sheet.digest:
            return True
    return False


# A file that may be of either


def _misgiving(session: Session, sheet: ScoreSheet) -> Refusal | None:
    """Return a reason to ask before adding a file that contradicts none of the session's."""
    if not session.files or (sheet.date and sheet.date == session.date):
        return None
    if any(each.digest == sheet.digest for each in session.files):
        return None
    ours, theirs = _deals(session.boards.values()), _deals(sheet.boards)
    if any(ours.get(number) == hands for number, hands in theirs.items()):
        return None
    if _belie(theirs, session.results()) or _belie(ours, sheet.lines):
        return Refusal(Why.HANDS_DO_NOT_FIT)
    if not (seated := _pairs(sheet.lines)) or not any(e.is_seated for e in session.results()):
        return None
    if seated.isdisjoint(session.entries) or (
        _has_other_names(session, sheet)
        and set(map(seating, session.results())).isdisjoint(map(seating, sheet.lines))
    ):
        return Refusal(Why.NO_PAIR_IN_COMMON)
    return None


def _deals(boards: Iterable[Board]) -> dict[int, Mapping[Seat, Hand]]:
    return {each.number: hands_of(each.hands) for each in boards if each.hands}


def _belie(deals: Mapping[int, Mapping[Seat, Hand]], lines: Iterable[TravellerLine]) -> bool:
    """Return whether too many suit contracts were played by the side with fewer trumps.

    With the right hands that is rare. With those of another evening it is every other one.
    """
    short = []
    for line in lines if deals else ():
        hands, trump = deals.get(line.board, {}), line.contract and line.contract.strain.trump
        if trump and line.declarer and len(hands) == len(SEATS):
            side = (*hands[line.declarer], *hands[line.declarer.partner])
            short.append((line.board, 2 * sum(card.suit is trump for card in side) < TRICKS))
    is_telling = len({board for board, _ in short}) >= _TELLING_BOARDS
    return is_telling and sum(is_short for _, is_short in short) > _RARELY * len(short)


# A file of another evening


def _of_another_evening(session: Session, sheet: ScoreSheet) -> tuple[list[str], Refusal | None]:
    """Return the digests of the files that cannot count along with this one, and the first reason.

    Setting a file aside brings back those that it had replaced, so they are looked at in turn.
    """
    _require_the_kind_that_was_opened(session, sheet)
    replaced, first, left = list[str](), None, session
    while left.loads:
        files, mismatch = _contradicted(left, sheet)
        if not files:
            break
        replaced += _digests(files)
        first, left = first or mismatch, session.without(replaced)
    return replaced, first


def _require_the_kind_that_was_opened(session: Session, sheet: ScoreSheet) -> None:
    stated = session.given.get("stated_scoring")
    is_of_play = sheet.lines or sheet.has_totals
    if stated and is_of_play and (stated in AT_TEAMS) != (sheet.scoring in AT_TEAMS):
        raise Refusal(Why.OTHER_KIND_OF_EVENT)


def _contradicted(session: Session, sheet: ScoreSheet) -> tuple[list[e.FileLoaded], Refusal | None]:
    files = list(session.loads.values())
    with_results = [each for each in files if each.gives_results or each.lines]
    is_of_play = sheet.lines or sheet.has_totals
    if is_of_play and with_results and (mismatch := _mismatch(session, sheet)):
        return with_results, mismatch
    for file in files:
        # Other hands do not make a hand record replace any results.
        if (sheet.lines or file not in with_results) and (board := _other_deal(file, sheet)):
            alike = _about_the_same_pairs(session, sheet) if file in with_results else []
            return [file, *alike], Refusal(Why.OTHER_HANDS, board=board)
    if _are_mostly_other(list(session.results()), sheet) or any(
        # Results that are in dispute are only in the files that give them.
        2 * len(each.lines) > len(sheet.lines) and _are_mostly_other(each.lines, sheet)
        for each in (files if session.disputes else ())
    ):
        return _about_the_same_pairs(session, sheet), None
    if with_results and _is_no_section_of(session, sheet):
        return with_results, None
    return [], None


def _is_no_section_of(session: Session, sheet: ScoreSheet) -> bool:
    """Return whether a file shares no pair with the session, and has another club or method."""
    if not (seated := _pairs(sheet.lines)) or not seated.isdisjoint(session.entries):
        return False
    filed = [(e.club, sheet.club) for e in session.files if e.lines and e.club is not ERASED]
    methods = [(each.scoring, sheet.scoring) for each in session.files]
    return any(ours and theirs and ours != theirs for ours, theirs in (*filed, *methods))


def _other_deal(file: e.FileLoaded, sheet: ScoreSheet) -> int | None:
    """Return a board with other hands, if most have them. One alone may have been dealt again."""
    ours = {each.number: each for each in file.boards if each.hands}
    shared = [each for each in sheet.boards if each.hands and each.number in ours]
    other = [each.number for each in shared if have_other_hands(ours[each.number], each)]
    is_another_set = 2 * len(other) > len(shared) and len(other) >= min(2, len(ours))
    return other[0] if is_another_set else None


def _are_mostly_other(results: Sequence[TravellerLine], sheet: ScoreSheet) -> bool:
    """Return whether most of the file's pairs have another result on the same board here."""
    scored, same = [line for line in sheet.lines if line.is_scored], 0
    tables = {seating(line): line for line in results}
    for line in scored:  # This settles it quickly for a corrected file.
        same += bool((held := tables.get(seating(line))) and not differ(held, line))
        if 2 * same >= len(scored):
            return False
    ours = {(e.board, place): e for e in results if e.is_scored for place in places(e)}
    met = [
        (old, line)
        for line in scored
        if (old := next(filter(None, (ours.get((line.board, e)) for e in places(line))), None))
    ]
    reseated = sum(seating(old) != seating(new) for old, new in met)
    if not reseated and len(met) == len(scored) and 2 * len(scored) <= len(results):
        return False  # It holds nothing but corrections.
    other = sum(seating(old) != seating(new) or differ(old, new) for old, new in met)
    return 2 * other > len(met) and is_much(other, min(len(scored), len(results)))


def _mismatch(session: Session, sheet: ScoreSheet) -> Refusal | None:
    """Return the reason why a file's results seem to be from another session, if there is one."""
    is_one_match = HOME in session.entries, any(each.key == HOME for each in sheet.entries)
    if (session.scoring in AT_TEAMS) != (sheet.scoring in AT_TEAMS) or len(set(is_one_match)) > 1:
        return Refusal(Why.OTHER_KIND_OF_EVENT)
    for filed in (each.date for each in session.files if each.date):
        if sheet.date and not (filed.startswith(sheet.date) or sheet.date.startswith(filed)):
            return Refusal(Why.OTHER_DATE, ours=filed, theirs=sheet.date)
    ours, theirs = _teams(session.entries), _teams({each.key: each for each in sheet.entries})
    if ours and theirs and list(map(str.casefold, ours)) != list(map(str.casefold, theirs)):
        return Refusal(Why.OTHER_TEAMS, ours=ours, theirs=theirs)
    if HOME in session.entries or not any(session.results()):
        return None
    if numbering := _other_numbering(session, sheet):
        return numbering
    if _is_of_another_section(session, sheet) or _has_other_players(session, sheet):
        return Refusal(Why.OTHER_PAIRS)
    return None


def _teams(entries: dict[str, Entry]) -> list[str]:
    """Return the names of both teams, or an empty list if either is unknown."""
    names = [entries[key].team for key in (HOME, VISITORS) if key in entries]
    known = [name for name in names if name and name is not ERASED]
    return known if len(known) == 2 else []


def _other_numbering(session: Session, sheet: ScoreSheet) -> Refusal | None:
    """Find a pair that the file numbers differently, such as `3` and `3NS`."""
    ours: dict[str, list[str]] = {}
    for key in session.entries:
        if number := PairOrTableNumber.read(key):
            ours.setdefault(number.number, []).append(key)
    for entry in sheet.entries:
        if entry.key in session.entries or not (number := PairOrTableNumber.read(entry.key)):
            continue
        if alike := [key for key in ours.get(number.number, ()) if number.may_be(key)]:
            return Refusal(Why.OTHER_NUMBERING, ours=alike[0], theirs=entry.key)
    return None


def _is_of_another_section(session: Session, sheet: ScoreSheet) -> bool:
    sections = {each.section for each in session.files if each.section}
    if not sheet.section or not sections or sheet.section in sections:
        return False
    return any(each.key in session.entries and each.key[0].isdigit() for each in sheet.entries)


def _has_other_players(session: Session, sheet: ScoreSheet) -> bool:
    """Return whether most of the names differ, and most of the scores too.

    Names alone are not enough, since those in the first file may have been placeholders.
    """
    if not _has_other_names(session, sheet):
        return False
    scores = {(line.board, line.ns): line.score_ns for line in session.results()}
    met = [line for line in sheet.lines if line.is_scored and (line.board, line.ns) in scores]
    return 2 * sum(scores[line.board, line.ns] != line.score_ns for line in met) > len(met)


def _has_other_names(session: Session, sheet: ScoreSheet) -> bool:
    named = [
        (ours, theirs)
        for each in sheet.entries
        if (theirs := _words(each)) and (ours := _words(session.entries.get(each.key)))
    ]
    return 2 * sum(ours.isdisjoint(theirs) for ours, theirs in named) > len(named)


def _words(entry: Entry | None) -> set[str]:
    return set(re.findall(r"\w\w+", " ".join(entry.players).casefold())) if entry else set()
