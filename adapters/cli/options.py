"""Options that several commands share."""

from typing import Annotated

from renonce.adapters.cli.app import option
from renonce.adapters.wording.language import N_

InSession = Annotated[
    str | None, option(N_("The session that it belongs to."), "--session", metavar="SESSION")
]
