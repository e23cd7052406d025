"""Who has access: inviting, signing in, changing a role and withdrawing."""

import threading
import time
from collections import deque

import segno
from fastapi import APIRouter, HTTPException, Request, Response

from renonce.adapters.application import people
from renonce.adapters.application.people import (
    AccessHistory,
    ChangeOffice,
    Invite,
    ListPeople,
    Uninvite,
)
from renonce.adapters.application.rights import Office
from renonce.adapters.errors import Damaged, Refused
from renonce.adapters.web.forms import Submission, Submitted, fields_of
from renonce.adapters.web.responses import page, see
from renonce.adapters.web.visitors import COOKIE, Director, Visit, session_of, site_of
from renonce.adapters.wording.decisions import OFFICES
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr

router = APIRouter()
_INVITE = fields_of(Invite)
_MAY = {
    Office.DIRECTOR: N_("Records, rules, imports, erases and invites."),
    Office.COMMITTEE: N_("Reads everything, finds facts and decides appeals."),
    Office.ANALYST: N_("Reads deals and reports, without names or statements."),
}
_DONE = {
    "role": N_("The role is changed, on every device."),
    "withdrawn": N_("Access is withdrawn. What they recorded stays in the log."),
}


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
    """Show only a button, since mail programs open links to preview them."""
    database, session = site_of(request).context.database, request.cookies.get(COOKIE, "")
    already = people.signed_in(database, session)
    try:
        guest = people.invited(database, invitation, session) if already else None
    except Refused as refusal:
        return page(request, "join.html", already=already, refusal=str(refusal))
    return page(request, "join.html", already=already, guest=guest)


@router.post("/join/{invitation}")
def join(request: Request, invitation: str, submission: Submitted) -> Response:
    site, attempts = site_of(request), request.app.state.attempts
    address = request.client.host if request.client else ""
    if attempts.exhausted(address):
        raise HTTPException(429, tr("Too many attempts. Wait a minute."))
    database, held = site.context.database, request.cookies.get(COOKIE, "")
    try:
        session = people.accept(database, invitation, submission.key, held)
    except Refused as refusal:
        already = people.signed_in(database, held)
        return page(request, "join.html", 422, already=already, refusal=str(refusal))
    if not session:
        attempts.fail(address)
        raise HTTPException(
            403, tr("This invitation is spent, withdrawn or out of date. Ask for another.")
        )
    response, seconds = see("/"), int(people.SESSION.total_seconds())
    secure = request.url.scheme == "https" or (site.settings.url or "").startswith("https:")
    response.set_cookie(COOKIE, session, seconds, secure=secure, httponly=True, samesite="lax")
    return response


@router.post("/leave")
def leave(request: Request) -> Response:
    people.sign_out(site_of(request).context.database, session_of(request))
    response = see("/leave")
    response.delete_cookie(COOKIE)
    return response


@router.get("/leave")
def signed_out(request: Request) -> Response:
    site = site_of(request)
    if not site.settings.login or people.signed_in(site.context.database, session_of(request)):
        return see("/")
    return page(request, "signed_out.html")


def _require_login(visit: Visit) -> None:
    if not visit.site.settings.login:
        raise HTTPException(404, tr("Nobody signs in to this server, so nobody can be invited."))


def _people(request: Request, visit: Visit, submission: Submission, **told: object) -> Response:
    _require_login(visit)
    members, changes, damage = visit.execute(ListPeople()), [], ""
    try:
        changes = visit.execute(AccessHistory())
    except Damaged as error:
        damage = str(error)
    directors = [each for each in members if each.devices and Office.DIRECTOR in each.roles]
    return page(
        request,
        "people.html",
        422 if submission.errors or "refusal" in told else 200,
        members=members,
        last_director=directors[0] if len(directors) == 1 else None,
        guests={each.name: people.guests_of(each.name, members) for each in members},
        changes=changes[::-1],
        damage=damage,
        offices={each: (tr(OFFICES[each]), tr(_MAY[each])) for each in Office},
        fields=_INVITE,
        shown_at="/people",
        submission=submission,
        **told,
    )


@router.get("/people")
def everyone(request: Request, visit: Director, done: str = "") -> Response:
    return _people(request, visit, Submission(), done=tr(_DONE[done]) if done in _DONE else "")


@router.post("/people")
def invite(request: Request, visit: Director, submission: Submitted) -> Response:
    _require_login(visit)
    values = submission.given(_INVITE)

    def invited() -> people.Invitation:
        return visit.execute(Invite.of(**values))

    if not (made := submission.attempt(invited, _INVITE, "name")):
        return _people(request, visit, submission)
    name, path = made
    link = (visit.site.settings.url or str(request.base_url)).rstrip("/") + path
    code = segno.make(link).svg_data_uri(scale=5, light="#fff")
    return _people(request, visit, Submission(), invited=name, link=link, code=code)


@router.post("/people/role")
def change_role(request: Request, visit: Director, submission: Submitted) -> Response:
    _require_login(visit)
    name, office = submission.values.get("name", ""), submission.values.get("office")
    try:
        visit.execute(ChangeOffice.of(**submission.values))
    except Refused as refusal:
        return _people(request, visit, Submission(), refusal=str(refusal))
    steps_down = people.is_same(name, visit.name) and office != Office.DIRECTOR
    return see("/" if steps_down else "/people?done=role")


@router.post("/people/withdraw")
def withdraw(request: Request, visit: Director, submission: Submitted) -> Response:
    _require_login(visit)
    try:
        visit.execute(Uninvite.of(**submission.values))
    except Refused as refusal:
        if refusal.code == "unknown-person":
            return see("/people")  # A second click finds it done.
        return _people(request, visit, Submission(), refusal=str(refusal))
    return see("/people?done=withdrawn")
