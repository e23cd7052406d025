"""Tell whether a call could be of a session, and whether two calls are of one table."""

from enum import IntEnum

from renonce.domain import events as e
from renonce.domain.deal.setting import hands_of
from renonce.domain.deal.state import Deal
from renonce.domain.events import LineMatch
from renonce.domain.session.deals import DealLocation, find_line, own_facts, updates_for
from renonce.domain.session.state import Session
from renonce.domain.values import ERASED


class Fit(IntEnum):
    """How well a call's own facts agree with a session's files."""

    IMPOSSIBLE = 0
    DOUBTFUL = 1
    """Something differs or is missing, but a slip of the finger could explain it."""
    POSSIBLE = 2
    CONFIRMED = 3
    """The files have the call's own contract or hands."""


def location(deal: Deal) -> DealLocation:
    """Return where a deal was played. A section that is given apart is added to its numbers."""
    where, section = DealLocation.told_by(own_facts(deal)), _section(deal)
    if not section:
        return where
    table = where.table and where.table._replace(section=where.table.section or section)
    pairs = {side: n._replace(section=n.section or section) for side, n in where.pairs.items()}
    return where._replace(table=table, pairs=pairs)


def _section(deal: Deal) -> str:
    written = deal.setting.details.get("section", "")
    return "" if written is ERASED else written.strip().upper()


def fit(id: str, session: Session, deal: Deal) -> Fit:
    """Compare a call that has no session with this session's files."""
    where, setting = location(deal), deal.setting
    sections = {each.section for each in session.files if each.section}
    section = where.table.section if where.table else _section(deal)
    if sections and section and section not in sections:
        return Fit.IMPOSSIBLE
    board = session.boards.get(where.board or 0)
    filed = hands_of(board.hands) if board and board.hands else {}
    hands_agree = [hand <= filed[seat] for seat, hand in setting.dealt.items() if seat in filed]
    if not all(hands_agree):
        return Fit.IMPOSSIBLE
    copied = updates_for(id, session, deal)[0]
    assert isinstance(copied, e.SessionFactsCopied)
    # The hands of an ending are not those of the files, though they agree with them.
    disputed = [n for n in copied.disputed if not (hands_agree and isinstance(n, e.HandsDealt))]
    if disputed or copied.placing in (LineMatch.UNTOLD, LineMatch.UNMATCHED):
        return Fit.DOUBTFUL
    line = find_line(session, where)[1]
    played = line and session.as_played(line)
    has_its_contract = played and played.contract and played.contract == setting.contract
    return Fit.CONFIRMED if hands_agree or has_its_contract else Fit.POSSIBLE


def are_of_one_table(session: Session | None, one: DealLocation, other: DealLocation) -> bool:
    """Return whether two calls are of the same board at the same table.

    The session's files decide if they know both, since they can match a table with a pair.
    """
    if not one.board or one.board != other.board:
        return False
    if session:
        (first, ours), (second, theirs) = find_line(session, one), find_line(session, other)
        if LineMatch.IN_SEVERAL_ROUNDS in (first, second):
            return False
        if ours and theirs:
            return ours == theirs
    if one.round and other.round and one.round != other.round:
        return False
    if one.room is not other.room:  # The two rooms of a match may share a table's number.
        return False
    shared = _compared(one, other)
    return all(shared) if shared else bool(one.room)


def are_plainly_apart(one: DealLocation, other: DealLocation) -> bool:
    """Return whether two calls name different boards, rounds, rooms, tables or pairs."""
    named = ((one.board, other.board), (one.room, other.room), (one.round, other.round))
    numbers = [(one.table, other.table), *((n, other.pairs.get(s)) for s, n in one.pairs.items())]
    return any(ours and theirs and ours != theirs for ours, theirs in named) or any(
        ours and theirs and not ours.may_be("".join(theirs)) for ours, theirs in numbers
    )


def _compared(one: DealLocation, other: DealLocation) -> list[bool]:
    """Return whether each table or pair that both name is the same, its section included."""
    numbers = [(one.table, other.table), *((n, other.pairs.get(s)) for s, n in one.pairs.items())]
    return [
        ours.section == theirs.section and ours.may_be("".join(theirs))
        for ours, theirs in numbers
        if ours and theirs
    ]
