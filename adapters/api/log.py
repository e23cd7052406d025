"""A stored log. Each method is one command or question of the application."""

from renonce.adapters.api.analysis import Analysis
from renonce.adapters.api.appeals import Appeals
from renonce.adapters.api.deals import Deals
from renonce.adapters.api.evidence import Evidence
from renonce.adapters.api.exchange import Exchange
from renonce.adapters.api.people import People
from renonce.adapters.api.rulings import Rulings
from renonce.adapters.api.sessions import Sessions


class Log(Deals, Rulings, Appeals, Sessions, Evidence, Exchange, Analysis, People):
    """A stored log: a SQLite path, a `postgresql://` URL, or by default the user's own file.

    `user` is recorded as the author of whatever is written. A change that is given a `version`
    raises `Outdated` if the deal has moved on from it.
    """
