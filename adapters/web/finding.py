"""Searching the deals, a page at a time."""

from dataclasses import replace
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response

from renonce.adapters.application.deals import Found, Hit, Rooms, Search
from renonce.adapters.web.forms import Field, Submission, form_field
from renonce.adapters.web.responses import page
from renonce.adapters.web.spreadsheets import Format, spreadsheet
from renonce.adapters.web.visitors import Reader
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.notation import plain
from renonce.adapters.wording.terms import sentence, signed, tr

router = APIRouter()
_MOST_ROWS = 1_000_000
"""About as many as a spreadsheet holds."""
_COLUMNS = (
    "id",
    "event",
    "date",
    "board",
    "table_name",
    "contract",
    "declarer",
    "revokes",
    "state",
)
_ROOMS = {"open": N_("open room"), "closed": N_("closed room")}


def _room(label: str) -> str:
    return tr(_ROOMS[plain(label)]) if plain(label) in _ROOMS else label


def _fields(rooms: dict[str, str]) -> list[Field]:
    choices = {key: sentence(_room(label)) for key, label in rooms.items()}
    fields = [
        Field("event", N_("Event, or part of its name"), "search"),
        Field("board", N_("Board"), "number"),
        Field("room", N_("Room"), "select", lambda: choices),
        Field("since", N_("From"), "date"),
        Field("until", N_("To"), "date"),
        replace(form_field(Search.parameters()["kind"]), hint=""),
        Field("incidents", N_("Incidents only"), "checkbox"),
    ]
    return [each for each in fields if rooms or each.name != "room"]


def _download(hits: list[Hit], format: Format) -> Response:
    rows = (
        [*(getattr(deal, column) for column in _COLUMNS), room, score, deal.kinds]
        for deal, room, score in hits
    )
    return spreadsheet("deals", format, [*_COLUMNS, "room", "table_score_ns", "kinds"], rows)


@router.get("/deals")
def deals(
    request: Request, visit: Reader, after: str | None = None, format: Format | None = None
) -> Response:
    fields, submission = _fields(visit.execute(Rooms())), Submission(dict(request.query_params))
    given = submission.given(fields, "after", "format")
    if format and not submission.errors:
        return _download(visit.execute(Search.of(**given, limit=_MOST_ROWS)).hits, format)
    found = submission.attempt(lambda: visit.execute(Search.of(**given, after=after)), fields)

    def link(cursor: str | None) -> str:
        return "/deals?" + urlencode({**given, "after": cursor} if cursor else given)

    return page(
        request,
        "deals.html",
        found=found or Found([], 0, 0, None),
        fields=fields,
        submission=submission,
        given=given,
        link=link,
        room_name=_room,
        signed=signed,
    )
