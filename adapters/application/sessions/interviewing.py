"""Starting the director's questions with what a session already knows."""

from renonce.adapters.application.asking import Asked
from renonce.adapters.application.deals import deciding
from renonce.adapters.application.deals.facts import Facts
from renonce.adapters.application.deals.interview import Interview
from renonce.adapters.application.desk import Desk
from renonce.adapters.application.people.rights import May
from renonce.adapters.application.repository import StoredSession
from renonce.domain.session.consulting import consult


class StartInterview(Asked):
    """Stores nothing."""

    right = May.RULE
    session: str
    facts: Facts
    can_ask: bool = False

    def run(self, desk: Desk) -> Interview:
        with desk.database.reading() as transaction:
            stored = StoredSession.load(transaction, self.session)
        told = self.facts.interview().setting
        filed = consult(stored.id, stored.session, deciding.unopened(self.facts.laws), told)
        return self.facts.interview(can_ask=self.can_ask, filed=filed)
