"""Find a deal among its session's results, and give it the facts that the files hold.

The deal's own record always overrules the files.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from renonce.domain import events as e
from renonce.domain.commands import AskDecision, DealCommand, FixRecord
from renonce.domain.deal import fixes
from renonce.domain.deal.state import Deal
from renonce.domain.events import BoardMarked, DetailsNoted, Event, LineMatch, SessionFactsCopied
from renonce.domain.irregularities import Occasion
from renonce.domain.laws import law54
from renonce.domain.points import Point
from renonce.domain.refusal import Refusal
from renonce.domain.rulings import DealVoided, Ruling, ScoresPosted
from renonce.domain.seats import Side
from renonce.domain.session import matches
from renonce.domain.session.score_sheet import HOME, VISITORS, Room, TravellerLine
from renonce.domain.session.state import Session
from renonce.domain.values import ABSENT, ERASED

_NUMBERED = re.compile(r"([A-Z]{0,2}?) ?0*([0-9]+) ?(NS|EW|EO)?")
_ROOMS = {"o": Room.OPEN, "c": Room.CLOSED, "f": Room.CLOSED}
"""A room is recognised by its initial, in English or French."""


class PairOrTableNumber(NamedTuple):
    """The number of a pair or a table, such as `3`, `B3` or `3NS`."""

    section: str
    number: str
    side: str

    @classmethod
    def read(cls, written: str | None) -> "PairOrTableNumber | None":
        if not (match := _NUMBERED.fullmatch((written or "").strip().upper())):
            return None
        section, number, side = match[1], match[2], match[3] or ""
        if section in ("NS", "EW", "EO"):
            section, side = "", section
        return cls(section, number, side.replace("EO", "EW"))

    def may_be(self, key: str | None) -> bool:
        """Return whether a key could be this number.

        A section or side that is left out matches any.
        """
        other = PairOrTableNumber.read(key)
        return other is not None and all(
            not ours or not theirs or ours == theirs
            for ours, theirs in zip(self, other, strict=True)
        )


class DealLocation(NamedTuple):
    """Where a deal was played, as far as its own record says."""

    board: int | None
    table: PairOrTableNumber | None
    room: Room | None
    pairs: dict[Side, PairOrTableNumber]
    is_erased: bool = False
    """Part of the location has been erased, so it may once have said more."""
    round: int | None = None

    @classmethod
    def told_by(cls, facts: Iterable[DealCommand]) -> "DealLocation":
        board, details = None, dict[str, str]()
        for fact in facts:
            if isinstance(fact, BoardMarked):
                board = fact.number or board
            elif isinstance(fact, DetailsNoted):
                details |= {name: value for name, value in fact if value}
        pairs = {
            side: PairOrTableNumber.read(details.get(f"pair_{side.name.lower()}")) for side in Side
        }
        return cls(
            board,
            PairOrTableNumber.read(details.get("table")),
            _ROOMS.get(details.get("room", "")[:1].lower()),
            {side: pair for side, pair in pairs.items() if pair},
            any(details.get(name) in ABSENT for name in ("table", "room", "pair_ns", "pair_ew")),
            int(turn[0]) if (turn := re.search("[0-9]{1,6}", details.get("round", ""))) else None,
        )


def find_line(session: Session, where: DealLocation) -> tuple[LineMatch, TravellerLine | None]:
    """Find the one line that fits all that is known of a deal's table, room and pairs."""
    if not where.board or not (where.table or where.room or where.pairs):
        return LineMatch.UNTOLD, None
    seated = [line for line in matches.tables_of(session, where.board) if line.is_seated]
    if where.round and matches.is_still_to_come(session, where.round):
        return LineMatch.AWAITED, None
    if not seated:
        is_unknown = session.boards and where.board not in session.boards
        return LineMatch.UNMATCHED if is_unknown else LineMatch.AWAITED, None
    found, lines = _at_the_table(session, seated, where)
    if not where.round:
        if _may_be_of_another_round(session, lines, where):
            return LineMatch.IN_SEVERAL_ROUNDS, None
    elif len({line.again for line in lines}) > 1 or _is_tied_to_its_round(session, seated):
        lines = [line for line in lines if line.round == where.round]
        if not lines and where.round >= matches.last_round(session):
            return LineMatch.AWAITED, None
    return (found, lines[0]) if len(lines) == 1 else (LineMatch.UNMATCHED, None)


def _at_the_table(
    session: Session, seated: Sequence[TravellerLine], where: DealLocation
) -> tuple[LineMatch, list[TravellerLine]]:
    is_by_number = not where.pairs and not (where.room and seated[0].of_teams)
    if where.table and is_by_number and all(map(_is_numbered_by_table, seated)):
        return LineMatch.BY_NORTH_SOUTH, [line for line in seated if where.table.may_be(line.ns)]
    lines = _fitting(seated, where)
    if len(lines) > 1:  # After an arrow switch, 3NS and 3EW have both sat North-South.
        pairs = {side: n._replace(side=n.side or side.name) for side, n in where.pairs.items()}
        lines = _fitting(seated, where._replace(pairs=pairs))
    if len(lines) > 1 and where.room:
        lines = [line for line in lines if matches.room_of(session, line) is where.room]
    return LineMatch.FOUND, lines


def _may_be_of_another_round(
    session: Session, lines: Sequence[TravellerLine], where: DealLocation
) -> bool:
    """Naming both sides is as good as naming the round, unless they have met twice."""
    if len(lines) == 1:
        return len(where.pairs) < len(Side) and matches.may_come_round(session, lines[0])
    return len({line.again for line in lines}) > 1


def _is_tied_to_its_round(session: Session, seated: Sequence[TravellerLine]) -> bool:
    """In other movements two files may number the rounds differently, and the table is enough."""
    is_shared = len({line.round for line in seated}) < len(seated)
    return is_shared and matches.go_by_rounds(seated) and matches.has_long_rounds(session)


def _is_numbered_by_table(line: TravellerLine) -> bool:
    """In a Mitchell North-South stay at their table, and so does a team's North-South pair."""
    return not line.table and (line.of_teams or (line.ns or "").endswith("NS"))


def _fitting(seated: Sequence[TravellerLine], where: DealLocation) -> list[TravellerLine]:
    if any(line.room for line in seated):
        return [line for line in seated if line.room is where.room]
    table = where.table if any(line.table for line in seated) else None
    if not table and not where.pairs:
        return []
    return [
        line
        for line in seated
        if (not table or table.may_be(line.table))
        and all(pair.may_be(line.entry(side)) for side, pair in where.pairs.items())
    ]


_OVERRULING = (e.HandsDealt, e.ContractReached, e.PassedOut)
"""A director may give these facts himself, in place of those in the files."""


def needs_the_session(command: DealCommand) -> bool:
    """Return whether a deal must catch up with its session before this command is decided.

    Such a command either changes what the session gives the deal, or relies on it being current.
    """
    if isinstance(command, e.PointFound):
        return command.point is Point.SEAT  # It may show which partner began as declarer.
    return isinstance(
        command, (*_OVERRULING, e.BoardMarked, e.DetailsNoted, FixRecord, AskDecision)
    )


def is_behind_the_deal(session: Session, deal: Deal, told: Sequence[DealCommand] = ()) -> bool:
    """Return whether the session can tell a deal less than it did last time.

    That happens when this log has older files, or when the label that located the deal has been
    erased. The facts copied last time are then kept, unless `told` gives the deal a new location.
    """
    is_moved = any(DealLocation.told_by(_flattened(told))._replace(round=None))
    if not (last := deal.proceedings.session_facts) or is_moved:
        return False
    return last.seen > session.revision or DealLocation.told_by(own_facts(deal)).is_erased


def is_void_with_its_file(deal: Deal) -> bool:
    """Return whether a deal is void only because the file that brought it no longer counts."""
    voiding = deal.history[deal.proceedings.voided - 1] if deal.proceedings.voided else None
    return isinstance(voiding, DealVoided) and voiding.with_its_file


def own_facts(deal: Deal) -> list[Event]:
    supplied = deal.proceedings.session_facts.facts if deal.proceedings.session_facts else ()
    standing = fixes.resolved(deal.history)
    return [event for event in standing if not any(event is each for each in supplied)]


def line_of(session: Session, deal: Deal) -> TravellerLine | None:
    return find_line(session, DealLocation.told_by(own_facts(deal)))[1]


def is_compared(own: TravellerLine | None, other: TravellerLine) -> bool:
    """Return whether a table's score is measured against that of another line of its board."""
    if own and own.of_teams:
        return matches.is_the_other_table(own, other)
    return other is not own and other.group == (own.group if own else None)


def other_room(deal: Deal) -> int | None:
    """Return North-South's score at the other table of a match, if the deal gives just one."""
    scores = deal.setting.traveller
    return scores[0] if len(scores) == 1 else None


def updates_for(
    id: str, session: Session, deal: Deal, told: Sequence[DealCommand] = ()
) -> list[Event]:
    """Return the events that bring a deal up to date with its session, before these commands."""
    last = deal.proceedings.session_facts
    if last and last.session in session.ids:
        id = last.session  # It goes back to that one if the sessions are parted.
    answer = _copy_facts(id, session, deal, _flattened(told))
    news: list[Event] = []
    if not last or not _adds_nothing(answer, last):
        news.append(answer)
    if session.posted and not (deal.proceedings.posted or deal.proceedings.has_rival_postings):
        news.append(ScoresPosted(**dict(session.posted), passed_on=True))
    return news


def _adds_nothing(answer: SessionFactsCopied, last: SessionFactsCopied) -> bool:
    facts = tuple(fixes.without_session_names(last.facts))
    return answer == last.model_copy(update={"seen": answer.seen, "facts": facts, "outdated": ()})


def objection(deal: Deal, disputed: Event) -> Refusal | None:
    """Return the refusal that shows why the deal's record rules out a fact in the files."""
    last = deal.proceedings.session_facts
    assert last is not None
    return _refusal_with(deal, last, [disputed, *last.facts])


def _flattened(told: Sequence[DealCommand]) -> list[DealCommand]:
    """Return the commands, with each fix replaced by the commands that it contains."""
    spread: list[DealCommand] = []
    for command in told:
        if isinstance(command, FixRecord):
            spread += [each for change in command.changes for each in change.commands]
        else:
            spread.append(command)
    return spread


def _copy_facts(
    id: str, session: Session, deal: Deal, told: Sequence[DealCommand]
) -> SessionFactsCopied:
    own = [*own_facts(deal), *told]
    where = DealLocation.told_by(own)
    placing, line = find_line(session, where)
    details, outdated = _details(id, session, deal, line)
    answer = SessionFactsCopied(
        session=id,
        seen=session.revision,
        placing=placing,
        keyed=line.tricks if line and session.as_played(line) is line else None,
        outdated=outdated,
        is_without_boards=bool(line and matches.lacks_its_boards(session, line)),
    )
    offered = [
        details,
        *_of_the_board(session, where.board, placing, line),
    ]
    plain = [each for each in offered if any(dict(each).values())]
    is_unsure = placing is LineMatch.IN_SEVERAL_ROUNDS or (where.round and not line)
    board = session.boards.get(where.board or 0)
    board = None if is_unsure and matches.has_long_rounds(session) else board
    hands, contract = board.hands_at(line) if board else None, _contract(session, deal, line)
    filed = [each for each in (hands, contract) if each and each not in own]
    overruling = [each for each in told if isinstance(each, _OVERRULING)]
    for facts in _choices(deal, filed):
        if not _refusal_with(deal, answer, [*plain, *facts, *overruling]):
            disputed = tuple(each for each in filed if each not in facts)
            return answer.model_copy(update={"facts": (*plain, *facts), "disputed": disputed})
    return answer.model_copy(update={"facts": (*plain, *filed)})  # The files are not at fault.


def _choices(deal: Deal, filed: Sequence[Event]) -> Iterator[list[Event]]:
    """Yield the sets of filed facts to try, largest first. Cards already played need a contract."""
    hands = [each for each in filed if isinstance(each, e.HandsDealt)]
    contract = [each for each in filed if isinstance(each, e.ContractReached)]
    for chosen_contract, chosen_hands in product((contract, [], _relied_on(deal)), (hands, [])):
        yield [*chosen_hands, *chosen_contract]


def _refusal_with(deal: Deal, answer: SessionFactsCopied, facts: Sequence[Event]) -> Refusal | None:
    return fixes.contradiction([*deal.history, answer.model_copy(update={"facts": tuple(facts)})])


def _relied_on(deal: Deal) -> list[e.ContractReached]:
    """Return the contract that the files gave last time, if they gave one."""
    before = deal.proceedings.session_facts.facts if deal.proceedings.session_facts else ()
    return [each for each in before if isinstance(each, e.ContractReached)]


def _contract(session: Session, deal: Deal, line: TravellerLine | None) -> e.ContractReached | None:
    """Return the contract played. One that was keyed because a ruling gave it is not that."""
    if not line:
        return None
    line = session.as_played(line)
    if any(_is_assigned(line, ruling) for _, ruling in deal.proceedings.rulings_given):
        return next(iter(_relied_on(deal)), None)
    # The files' contract precedes the play, so it names the declarer as the auction left him.
    leads = (x for x in deal.irregularities.each if x.occasion is Occasion.OPENING_LEAD)
    first = next((law54.first_declarer(each.rectification) for each in leads), None)
    declarer = first if first and first.partner is line.declarer else line.declarer
    return e.ContractReached(contract=line.contract, declarer=declarer) if line.contract else None


def _is_assigned(line: TravellerLine, ruling: Ruling) -> bool:
    """Return whether a line has a contract, or a pass, that the ruling gave instead."""
    shares = [each for each in (*ruling.ns, *ruling.ew) if ruling.basis.tricks_of(each) is None]
    if not line.contract:
        return line.score_ns == 0 and any(each.is_passed_out for each in shares)
    keyed = line.contract, line.declarer
    if keyed == (ruling.basis.contract, ruling.basis.declarer):
        return False
    return any((e.contract, e.score_ns) == (line.contract, line.score_ns) for e in shares)


def _details(
    id: str, session: Session, deal: Deal, line: TravellerLine | None
) -> tuple[e.DetailsNoted, tuple[str, ...]]:
    """Return the labels to copy, and the names copied earlier that the session no longer has."""
    teams = {key: each.team for key, each in session.entries.items() if each.team}
    details = {
        "event": session.name,
        "site": session.club,
        "date": session.date,
        "home_team": teams.get(HOME),
        "visiting_team": teams.get(VISITORS),
    }
    if line:
        details |= {"table": line.table, "round": str(line.round) if line.round else None}
    if line and not line.room:
        details |= {"pair_ns": line.ns, "pair_ew": line.ew}
    copies = fixes.session_names(deal.history, id)
    held, outdated = {name: value for given in copies for name, value in given if value}, []
    for name, value in held.items():
        if value is ERASED or details[name] in (value, ERASED):
            details[name] = None
        else:
            outdated.append(name)
    kept = {name: each for name, each in details.items() if each is not ERASED}
    return e.DetailsNoted(**kept), tuple(outdated)


def _of_the_board(
    session: Session, number: int | None, placing: LineMatch, line: TravellerLine | None
) -> Iterator[Event]:
    if board := session.boards.get(number or 0):
        yield e.BoardMarked(dealer=board.dealer, vulnerable=board.vulnerable)
    is_awaited = placing is LineMatch.AWAITED and not matches.has_long_rounds(session)
    if number and (line or is_awaited):
        others = (each.score_ns for each in session.lines(number) if is_compared(line, each))
        yield e.TravellerNoted(scores=tuple(sorted(each for each in others if each is not None)))
