"""Who plays in a team match. The home team sits North-South in the open room."""

from collections.abc import Mapping

from renonce.adapters.formats.session.draft import Draft
from renonce.adapters.formats.session.refusals import NOT_SCORED, Rejected
from renonce.adapters.wording.terms import tr
from renonce.domain.seats import Seat, Side
from renonce.domain.session.sheet import HOME, VISITORS, Room


class Match:
    def __init__(self) -> None:
        self.is_played = False
        self._names: dict[str, str] = {}
        self._players: dict[str, list[str]] = {HOME: [], VISITORS: []}

    def seat(
        self, room: Room, home: str, visitors: str, players: Mapping[Seat, str], line: int
    ) -> None:
        self.is_played = True
        if home and visitors:
            if self._names and {home, visitors} != set(self._names.values()):
                message = tr("It holds several matches. Load one match at a time.")
                raise Rejected(message, line, code=NOT_SCORED)
            if room is Room.OPEN or not self._names:
                self._names = {HOME: home, VISITORS: visitors}
        for seat, name in players.items():
            at_home = (seat.side is Side.NS) == (room is Room.OPEN)
            self._players[HOME if at_home else VISITORS].append(name)

    def enter(self, draft: Draft) -> None:
        draft.add_teams(self._names, self._players)
