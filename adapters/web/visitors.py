"""One running application, and who is visiting it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import Enum, auto
from hashlib import sha256
from typing import Annotated, Any

from fastapi import Depends, HTTPException, Request
from pydantic import BaseModel

from renonce.adapters.application import repository
from renonce.adapters.application.case import Case
from renonce.adapters.application.evidence.anonymity import without_texts
from renonce.adapters.application.people import access
from renonce.adapters.application.people.access import Office
from renonce.adapters.solver.client import Solver
from renonce.adapters.store.database import Database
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


@dataclass
class Site:
    settings: Settings
    database: Database
    solver: Solver = field(default_factory=Solver)


class May(Enum):
    READ = auto()
    READ_NAMES = auto()
    RULE = auto()
    TESTIFY = auto()
    HEAR_APPEALS = auto()


_RIGHTS = {
    Office.DIRECTOR: {May.READ, May.READ_NAMES, May.TESTIFY, May.RULE},
    Office.COMMITTEE: {May.READ, May.READ_NAMES, May.TESTIFY, May.HEAR_APPEALS},
    Office.ANALYST: {May.READ},
}


@dataclass(frozen=True)
class Visit:
    site: Site
    name: str
    rights: set[May]
    path: str

    @property
    def database(self) -> Database:
        return self.site.database

    def may(self, right: May | str) -> bool:
        return (right if isinstance(right, May) else May[right]) in self.rights

    def load(self, deal: str, at: int | datetime | None = None) -> Case:
        case = repository.load(self.database, deal, at)
        return case if self.may(May.READ_NAMES) else without_texts(case)

    def request(
        self, key: str | None = None, content: object = None, version: int | None = None
    ) -> repository.Request:
        """The same key with the same content is a retry. With other content, it is new."""
        sent = sha256(ascii((key, self.name, self.path, content)).encode()).hexdigest()[:32]
        made = repository.Request(self.name, signed_in=self.site.settings.login, version=version)
        return replace(made, id=sent) if key else made


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


def session_of(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token if scheme.lower() == "bearer" else request.cookies.get(COOKIE, "")


def _visitor(right: May) -> Callable[[Request], Visit]:
    def visit(request: Request) -> Visit:
        site = site_of(request)
        name, rights = site.settings.user, set(May)
        if site.settings.login:
            if not (person := access.signed_in(site.database, session_of(request))):
                raise HTTPException(
                    401, tr("Sign in with your invitation link, or ask a director for one.")
                )
            name, rights = person.name, _RIGHTS[person.office]
        request.state.visit = Visit(site, name, rights, request.url.path)
        if right not in rights:
            raise HTTPException(403, tr("Your role does not allow this."))
        return Visit(site, name, rights, request.url.path)

    return visit


def who_may(right: May) -> Any:
    """A dependency that gives the `Visit`, or turns the visitor away."""
    return Depends(_visitor(right))


Reader = Annotated[Visit, who_may(May.READ)]
Official = Annotated[Visit, who_may(May.READ_NAMES)]
Director = Annotated[Visit, who_may(May.RULE)]
