"""Following a log from outside, and seeing whom it has heard from."""

from typing import Annotated

from pydantic import Field

from renonce.adapters.application.asking import AFTER, LIMIT, Asked
from renonce.adapters.application.desk import Desk
from renonce.adapters.application.exchange.results import ChangeSummary, KeySummary, TwinSummary
from renonce.adapters.application.given import Help
from renonce.adapters.application.people.rights import May
from renonce.adapters.store import codec, journal, lists, signing, streams
from renonce.adapters.store.database import dashed
from renonce.adapters.store.seals import seal_of
from renonce.adapters.wording.language import N_


class Changes(Asked):
    """List what the log has gained, in order. To go on, give the last `cursor` as `after`."""

    right = May.READ
    after: Annotated[int, Field(ge=0, lt=2**62), AFTER] = 0
    limit: Annotated[int, Field(ge=1, le=10_000), LIMIT] = 1_000

    def run(self, desk: Desk) -> list[ChangeSummary]:
        """Writers take turns, so a cursor never skips an event."""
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
    """List this computer's key, and then each one that has been seen or named."""

    right = May.READ_NAMES

    def run(self, desk: Desk) -> list[KeySummary]:
        own = signing.fingerprint(signing.public(signing.own_key()))
        with desk.database.reading() as transaction:
            names = {own: None} | journal.signers(transaction)
        return [{"key": key, "name": name, "own": key == own} for key, name in names.items()]


class Duplicates(Asked):
    """List the incidents that seem to have been entered in two logs."""

    right = May.READ
    deal: Annotated[str | None, Help(N_("Only the duplicates of this deal."), metavar="DEAL")] = (
        None
    )

    def run(self, desk: Desk) -> list[TwinSummary]:
        with desk.database.reading() as transaction:
            id = dashed(streams.find(transaction, self.deal)) if self.deal else None
            pairs = lists.likely_twins(transaction, id)
        return [{"deal": one, "duplicate_of": other} for one, other in pairs]
