"""One running application, and who is visiting it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Annotated, Any

from fastapi import Depends, HTTPException, Request
from pydantic import BaseModel

from renonce.adapters.application import people
from renonce.adapters.application.case import Case
from renonce.adapters.application.context import Context, Result, Runnable
from renonce.adapters.application.deals import Show
from renonce.adapters.application.rights import Person, Right
from renonce.adapters.wording.language import Language
from renonce.adapters.wording.terms import tr

COOKIE = "renonce-session"


class Settings(BaseModel):
    db: str | None = None
    user: str = "?"
    login: bool = False
    url: str | None = None
    """The address that people use, where a name or a proxy stands before this server."""
    language: Language = Language.ENGLISH
    pocket: bool = True
    """Whether to link to the pocket page, whose calls are kept outside the log."""


@dataclass
class Site:
    settings: Settings
    context: Context
    """The context of whoever started the server."""


@dataclass(frozen=True)
class Visit:
    site: Site
    context: Context
    path: str

    @property
    def name(self) -> str:
        return self.context.person.name

    def may(self, right: Right | str) -> bool:
        return self.context.person.may(right if isinstance(right, Right) else Right[right])

    def execute(
        self, command: Runnable[Result], key: str | None = None, content: object = None
    ) -> Result:
        """Run a command. It is a retry only if both its key and its content were seen before."""
        if not key:
            return self.context.execute(command)
        sent = ascii((key, self.name, self.path, content))
        return self.context.execute(command, request_id=sha256(sent.encode()).hexdigest()[:32])

    def load(self, deal: str, at: int | None = None) -> Case:
        return self.execute(Show.of(deal=deal, at=at))


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


def session_of(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token if scheme.lower() == "bearer" else request.cookies.get(COOKIE, "")


def _visitor(right: Right) -> Callable[[Request], Visit]:
    def visit(request: Request) -> Visit:
        site = site_of(request)
        context = site.context
        if site.settings.login:
            if not (found := people.signed_in(context.database, session_of(request))):
                message = tr("Sign in with your invitation link, or ask a director for one.")
                raise HTTPException(401, message)
            context = replace(context, person=Person(found.name, found.office))
        made = request.state.visit = Visit(site, context, request.url.path)
        context.person.require(right)
        return made

    return visit


def who_may(right: Right) -> Any:
    """Return a dependency that gives the `Visit`, or turns the visitor away."""
    return Depends(_visitor(right))


Reader = Annotated[Visit, who_may(Right.READ)]
Official = Annotated[Visit, who_may(Right.READ_NAMES)]
Director = Annotated[Visit, who_may(Right.RULE)]


def _earlier(visit: Reader, deal: str, at: int | None = None) -> int | None:
    return None if at is None or at == visit.load(deal).version else at


EarlierVersion = Annotated[int | None, Depends(_earlier)]
"""This is the version that an address asks for, unless that is the deal as it stands."""
