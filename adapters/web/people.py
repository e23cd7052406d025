"""Invitations: giving, spending and withdrawing them."""

import threading
import time
from collections import deque

import segno
from fastapi import APIRouter, HTTPException, Request, Response

from renonce.adapters.application.people import access
from renonce.adapters.application.people.commands import Invite, ListPeople, Uninvite
from renonce.adapters.web.forms import Field, Filled, Submitted, worded
from renonce.adapters.web.responses import page, see
from renonce.adapters.web.visitors import COOKIE, Director, Visit, session_of, site_of
from renonce.adapters.wording.decisions import OFFICES
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr

router = APIRouter()
_INVITE = (
    Field("name", N_("Name"), required=True),
    Field("office", N_("Role"), "radio", worded(OFFICES), True),
)


class Attempts:
    """The failed sign-ins of the last minute, by address."""

    MOST = 10

    def __init__(self) -> None:
        self.failures: deque[tuple[float, str]] = deque(maxlen=10_000)
        self.lock = threading.Lock()

    def exhausted(self, address: str) -> bool:
        with self.lock:
            recent = time.monotonic() - 60
            return sum(at > recent and each == address for at, each in self.failures) >= self.MOST

    def fail(self, address: str) -> None:
        with self.lock:
            self.failures.append((time.monotonic(), address))


@router.get("/join/{invitation}")
def welcome(request: Request, invitation: str) -> Response:
    """Only a button, since mail programs open links to preview them."""
    about = tr("This link signs you in on this device. It works once.")
    title = tr("Sign in")
    return page(
        request, "form.html", fields=(), filled=Filled(), title=title, about=about, button=title
    )


@router.post("/join/{invitation}")
def join(request: Request, invitation: str) -> Response:
    site, attempts = site_of(request), request.app.state.attempts
    address = request.client.host if request.client else ""
    if attempts.exhausted(address):
        raise HTTPException(429, tr("Too many attempts. Wait a minute."))
    if not (session := access.accept(site.desk.database, invitation)):
        attempts.fail(address)
        raise HTTPException(
            403, tr("This invitation is spent, withdrawn or out of date. Ask for another.")
        )
    response, seconds = see("/"), int(access.SESSION.total_seconds())
    secure = request.url.scheme == "https" or (site.settings.url or "").startswith("https:")
    response.set_cookie(COOKIE, session, seconds, secure=secure, httponly=True, samesite="lax")
    return response


@router.post("/leave")
def leave(request: Request) -> Response:
    access.sign_out(site_of(request).desk.database, session_of(request))
    response = see("/")
    response.delete_cookie(COOKIE)
    return response


def _people(request: Request, visit: Visit, filled: Filled, link: str = "") -> Response:
    people = [(each, tr(OFFICES[each.office])) for each in visit.ask(ListPeople())]
    code = segno.make(link).svg_data_uri(scale=5, light="#fff") if link else ""
    status = 422 if filled.errors else 200
    return page(
        request,
        "people.html",
        status,
        people=people,
        fields=_INVITE,
        filled=filled,
        link=link,
        code=code,
    )


@router.get("/people")
def everyone(request: Request, visit: Director) -> Response:
    return _people(request, visit, Filled())


@router.post("/people")
def invite(request: Request, visit: Director, filled: Submitted) -> Response:
    values = filled.given(_INVITE)
    path = filled.attempt(lambda: visit.ask(Invite.of(**values)), _INVITE, "name")
    base = (visit.site.settings.url or str(request.base_url)).rstrip("/")
    if not path:
        return _people(request, visit, filled)
    return _people(request, visit, Filled(), base + path)


@router.post("/people/withdraw")
def withdraw(visit: Director, filled: Submitted) -> Response:
    visit.ask(Uninvite.of(name=filled.values.get("name", "")))
    return see("/people")
