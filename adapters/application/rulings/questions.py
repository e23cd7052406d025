"""Help in judging damage."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, NamedTuple

from pydantic import Field

from renonce.adapters.application import repository
from renonce.adapters.application.case import Case
from renonce.adapters.application.deals.questions import AboutDeal
from renonce.adapters.application.desk import Desk
from renonce.adapters.application.given import Help
from renonce.adapters.application.rulings.advising import advice_on, tried_line
from renonce.adapters.application.rulings.other_tables import OtherTables, other_tables
from renonce.adapters.errors import NoAdvice, Refused
from renonce.adapters.wording import remedies
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr
from renonce.domain.cards import Card, CardField
from renonce.projections.equity import Advice
from renonce.projections.frames import Frame

Score = Annotated[int, Field(ge=-7600, le=7600)]


def _others(desk: Desk, asked: AboutDeal, typed: Sequence[int] = ()) -> OtherTables:
    """Find the other tables by the deal's labels, even if the person asking may not see those."""
    return other_tables(desk.database, repository.load(desk.database, asked.deal, asked.at), typed)


class Advise(AboutDeal):
    """Give double-dummy advice on the damage that a revoke did (Law 64C)."""

    def run(self, desk: Desk) -> tuple[Case, Advice]:
        case = self.case(desk)
        return case, advice_on(case, desk.solver)


class Effect(AboutDeal):
    """Find the scores at the other tables, against which each result is weighed."""

    others: Annotated[
        list[Score], Help(N_("North-South's scores at the other tables, such as 420,-50."))
    ] = Field([], max_length=10_000)

    def run(self, desk: Desk) -> tuple[Case, OtherTables]:
        case, others = self.case(desk), _others(desk, self, self.others)
        if not others.scores:
            message = tr("No other table's result is known.")
            raise Refused(message, code="no-other-tables", remedy=remedies.GIVE_OTHER_SCORES.fill())
        return case, others


class Reviewed(NamedTuple):
    case: Case
    advice: Advice | None
    others: OtherTables


class Review(AboutDeal):
    """Return the deal, with whatever advice and other results there are."""

    def run(self, desk: Desk) -> Reviewed:
        case, advice = self.case(desk), None
        with suppress(NoAdvice):
            advice = advice_on(case, desk.solver)
        return Reviewed(case, advice, _others(desk, self))


class TryLine(AboutDeal):
    """Play on from a frame of the replay, storing nothing."""

    frame: Annotated[int, Field(ge=0, le=10_000), Help(N_("The frame of the replay to start at."))]
    cards: Annotated[list[CardField], Help(N_("The cards to play."))] = Field([], max_length=52)
    valued: bool = True
    """Whether to give the solver's figure for each card that could follow."""

    def run(self, desk: Desk) -> tuple[list[Frame], dict[Card, int]]:
        solve = desk.solver if self.valued else None
        return tried_line(self.case(desk), self.frame, self.cards, solve)
