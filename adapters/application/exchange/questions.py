"""Following a log from outside, and seeing whom it has heard from."""

from pydantic import Field

from renonce.adapters.application.asking import Asked
from renonce.adapters.application.desk import Desk
from renonce.adapters.application.exchange.results import ChangeSummary, KeySummary, TwinSummary
from renonce.adapters.application.people.rights import May
from renonce.adapters.store import codec, journal, lists, signing, streams
from renonce.adapters.store.database import dashed
from renonce.adapters.store.seals import seal_of


class Changes(Asked):
    """What the log has gained, in order. Writers take turns, so a cursor never skips an event."""

    right = May.READ
    after: int = Field(0, ge=0, lt=2**62)
    limit: int = Field(1_000, ge=1, le=10_000)

    def run(self, desk: Desk) -> list[ChangeSummary]:
        """The log's own events, such as an erasure, are of no deal or session."""
        with desk.database.reading() as transaction:
            page = streams.in_order(transaction, self.after, self.limit)
            owners = streams.owners(transaction, {row.stream for _, row in page}) if page else {}
        found: list[ChangeSummary] = []
        for cursor, row in page:
            owner, is_a_session = owners[row.stream]
            id = None if owner == journal.STREAM else dashed(owner)
            found.append(
                {
                    "cursor": cursor,
                    "deal": None if is_a_session else id,
                    "session": id if is_a_session else None,
                    "event": codec.first_name(row.name),
                    "seal": seal_of(row),
                }
            )
        return found


class Keys(Asked):
    """This computer's key, and then each one that has been seen or named."""

    right = May.READ_NAMES

    def run(self, desk: Desk) -> list[KeySummary]:
        own = signing.fingerprint(signing.public(signing.own_key()))
        with desk.database.reading() as transaction:
            names = {own: None} | journal.signers(transaction)
        return [{"key": key, "name": name, "own": key == own} for key, name in names.items()]


class Duplicates(Asked):
    """Incidents that seem to have been entered in two logs: all of them, or one deal's."""

    right = May.READ
    deal: str | None = None

    def run(self, desk: Desk) -> list[TwinSummary]:
        with desk.database.reading() as transaction:
            id = dashed(streams.find(transaction, self.deal)) if self.deal else None
            pairs = lists.likely_twins(transaction, id)
        return [{"deal": one, "duplicate_of": other} for one, other in pairs]
