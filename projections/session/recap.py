"""The recap sheet: every entry's marks on every board."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from renonce.domain.session.sheet import Scoring
from renonce.domain.session.state import Session
from renonce.projections.session.marks import Marks, by_cross_imps, by_matchpoints, by_rooms
from renonce.projections.session.ruled import Ruled
from renonce.projections.session.tables import Table, tables


class Recap:
    def __init__(self, session: Session, ruled: Sequence[Ruled]) -> None:
        self._session = session
        self._ruled: dict[int, list[Ruled]] = defaultdict(list)
        for each in ruled:
            self._ruled[each.line.board].append(each)
        self._tables = {
            board: tables(session.lines(board), self._ruled[board])
            for board in sorted({*session.travellers, *self._ruled})
        }
        # A table with an artificial score still counts towards the top.
        self.fullest = max(map(len, self._tables.values()), default=0)
        self.marks = self._marked(self._tables, self.fullest)

    def supposing(self, ruled: Ruled) -> dict[int, Marks]:
        """The marks after one more ruling. Only its board is scored again, unless the top rises."""
        board = ruled.line.board
        changed = {board: tables(self._session.lines(board), [*self._ruled[board], ruled])}
        if len(changed[board]) > self.fullest:
            return self._marked(self._tables | changed, len(changed[board]))
        return self.marks | self._marked(changed, self.fullest)

    def _marked(self, boards: Mapping[int, list[Table]], fullest: int) -> dict[int, Marks]:
        match self._session.scoring:
            case Scoring.MATCHPOINTS:
                return {board: by_matchpoints(each, fullest) for board, each in boards.items()}
            case Scoring.CROSS_IMPS:
                return {board: by_cross_imps(each) for board, each in boards.items()}
            case Scoring.TEAMS:
                return {board: by_rooms(each) for board, each in boards.items()}
