"""Reading a session, and its standings."""

from typing import Annotated, NamedTuple

from pydantic import Field

from renonce.adapters.application.asking import AFTER, LIMIT, Asked, SessionName
from renonce.adapters.application.desk import Desk
from renonce.adapters.application.given import Help
from renonce.adapters.application.people.rights import May
from renonce.adapters.application.repository import StoredSession
from renonce.adapters.application.sessions.evening import Evening
from renonce.adapters.store import lists
from renonce.adapters.wording.language import N_
from renonce.projections.session import agenda, moves
from renonce.projections.session.moves import Move
from renonce.projections.session.standings import Standing, standings


def _seen_from(desk: Desk, evening: Evening) -> Evening:
    if desk.person.may(May.READ_NAMES):
        return evening
    return evening.without_names([desk.load(each.id or "") for each in evening.cases])


class AboutSession(Asked):
    right = May.READ
    session: SessionName

    def evening(self, desk: Desk) -> Evening:
        with desk.database.reading() as transaction:
            evening = Evening.read(transaction, StoredSession.load(transaction, self.session))
        return _seen_from(desk, evening)


class ShowSession(AboutSession):
    """Show a session's incidents, and what is left to do."""

    def run(self, desk: Desk) -> Evening:
        return self.evening(desk)


class Sessions(NamedTuple):
    rows: list[Evening]
    next: str | None
    """Give it as `after`, for the page that follows. `None` on the last."""


class ListSessions(Asked):
    """List the sessions, the last opened first."""

    right = May.READ
    limit: Annotated[int, Field(ge=1, le=1000), LIMIT] = 20
    after: Annotated[str | None, Field(pattern=r"^[0-9a-f-]{36}$"), AFTER] = None

    def run(self, desk: Desk) -> Sessions:
        with desk.database.reading() as transaction:
            ids = [row.id for row in lists.sessions(transaction)]
            ids = [each for each in ids if not self.after or each < self.after]
            page = ids[: self.limit]
            found = [
                Evening.read(transaction, StoredSession.load(transaction, each)) for each in page
            ]
        following = page[-1] if len(ids) > self.limit else None
        return Sessions([_seen_from(desk, each) for each in found], following)


class Ranking(NamedTuple):
    """The standings, and what the rulings have to do with them."""

    evening: Evening
    rows: list[Standing]

    def moved(self) -> list[Move]:
        return moves.moves(standings(self.evening.session), self.rows)

    def awaited(self) -> list[Move]:
        """Who would move if the transfers stood in the incidents not yet ruled on."""
        session, ruled = self.evening.session, self.evening.ruled
        if not (unruled := agenda.awaited(self.evening.incidents)):
            return []
        return moves.moves(standings(session, ruled), standings(session, [*ruled, *unruled]))

    def at_stake(self) -> dict[str, list[str]]:
        """For each deal that may yet be appealed, the entries whose place that could change."""
        return moves.places_at_stake(self.evening.session, self.evening.ruled)


class Standings(AboutSession):
    """Rank the entries, with the ruling in force in place of each keyed line."""

    before_rulings: Annotated[bool, Help(N_("From the keyed results alone."))] = False

    def run(self, desk: Desk) -> Ranking:
        evening = self.evening(desk)
        ruled = () if self.before_rulings else evening.ruled
        return Ranking(evening, standings(evening.session, ruled))
