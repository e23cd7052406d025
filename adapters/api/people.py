"""Access to the web application."""

from typing import Literal

from renonce.adapters.api.opened import Opened, worded
from renonce.adapters.application import results as r
from renonce.adapters.application.people.commands import Invite, Uninvite


class People(Opened):
    @worded
    def invite(
        self,
        name: str,
        *,
        role: Literal["director", "committee", "analyst"],
        url: str,
        hours: float = 24,
    ) -> r.InvitationSummary:
        """A link, good for one sign-in, to the web application at `url`."""
        made = self._desk.ask(Invite.of(name=name, office=role, hours=hours))
        return {"name": made.name, "link": url.rstrip("/") + made.path}

    @worded
    def uninvite(self, name: str) -> None:
        self._desk.ask(Uninvite.of(name=name))
