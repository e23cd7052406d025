"""The first page, which is tonight's session, and the pages that run one."""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, NamedTuple
from urllib.parse import quote

from fastapi import APIRouter, File, Request, Response, UploadFile
from pydantic import TypeAdapter

from renonce.adapters.application import session_report
from renonce.adapters.application.commands import Version
from renonce.adapters.application.deals import Listed, ListIncidents
from renonce.adapters.application.sessions import Close, Join, Keyed, Load, Open, Post, Unload
from renonce.adapters.application.standings import ListSessions, SessionOverview, Standings
from renonce.adapters.errors import NeedsConfirming, Refused
from renonce.adapters.formats.files import memory_file
from renonce.adapters.web import calls
from renonce.adapters.web.forms import Submission, Submitted, fields_of
from renonce.adapters.web.guard import LARGEST_UPLOAD
from renonce.adapters.web.responses import page, see
from renonce.adapters.web.visitors import Director, Reader, Visit
from renonce.adapters.wording import decisions, joins, reasoning
from renonce.adapters.wording import sessions as wording
from renonce.adapters.wording.calls import every_call
from renonce.adapters.wording.sessions import TASKS
from renonce.adapters.wording.terms import sentence, short_id, term, tr
from renonce.domain.session.decisions import last_files
from renonce.projections.agenda import Todo
from renonce.projections.incident import State

router = APIRouter()
Uploads = Annotated[list[UploadFile], File(default_factory=list)]
TONIGHT = timedelta(hours=12)
"""A session untouched for longer was left open by mistake, and must not take a new call."""
_OPEN = fields_of(Open)
_POST = fields_of(Post, omit=["session", "confirm"])
_CONFIRM = fields_of(Load, omit=["session", "files", "laws"])
_CARRIED = TypeAdapter(list[tuple[str, str]])


class IncidentLine(NamedTuple):
    deal: str
    where: str
    about: str
    status: str
    at: datetime | str
    is_waiting: bool


def _where(table: str | None, board: int | None) -> str:
    parts = [
        table and tr("table {number}", number=table),
        board and tr("board {number}", number=board),
    ]
    return sentence(" · ".join(str(each) for each in parts if each)) or tr("Deal")


def _incident_lines(overview: SessionOverview) -> list[IncidentLine]:
    """List a session's incidents: those that are waiting first, and the oldest of them first."""
    todo = {each.deal: each.todo for each in reversed(overview.tasks)}
    rows = []
    for each in overview.incidents:
        setting, line = each.assessment.deal.setting, each.line
        table = setting.details.get("table")
        where = (
            sentence(wording.where(line)) if line and not table else _where(table, setting.board)
        )
        task = sentence(tr(TASKS[todo[each.deal]])) if each.deal in todo else ""
        declared = reasoning.declared(setting.contract, setting.declarer)
        about = " · ".join(filter(None, [*every_call(each.assessment), declared, task]))
        called = overview.case(each.deal).log[0].envelope.at
        is_waiting = todo.get(each.deal) not in (None, Todo.KEY)
        rows.append(
            IncidentLine(each.deal, where, about, session_report.state(each), called, is_waiting)
        )
    return sorted(rows, key=lambda row: (not row.is_waiting, row.at))


def _row(listed: Listed) -> IncidentLine:
    about = " · ".join(filter(None, [listed.about, listed.declared, listed.event]))
    is_waiting = listed.state not in (State.RULED, State.FINAL, State.VOID)
    where = _where(listed.table_name, listed.board)
    return IncidentLine(listed.id, where, about, listed.status, listed.updated_at, is_waiting)


def _is_recent(overview: SessionOverview) -> bool:
    logs = [overview.log, *(case.log for case in overview.cases)]
    touched = [log[-1].envelope.at for log in logs if log]
    return bool(touched) and datetime.now(UTC) - max(touched) < TONIGHT


def tonight(visit: Visit) -> SessionOverview | None:
    """Sessions that a stranger has sent must not take the calls of the one that is running."""
    fallback, after = None, None
    while True:
        rows, after = visit.execute(ListSessions.of(limit=3, after=after))
        recent = [each for each in rows if _is_recent(each)]
        for overview in (each for each in recent if not each.session.closed):
            if not overview.is_a_strangers:
                return overview
            fallback = fallback or overview
        if not after or not any(each.is_a_strangers for each in recent):
            return fallback


@router.get("/")
def home(
    request: Request, visit: Reader, state: State | None = None, limit: Version = 50
) -> Response:
    overview = None if state else tonight(visit)
    rows = _incident_lines(overview) if overview else []
    listed = visit.execute(ListIncidents.of(state=state, limit=limit))
    shown = {row.deal for row in rows}
    others = [_row(each) for each in listed.rows if each.id not in shown]
    return page(
        request,
        "home.html",
        overview=overview,
        name=wording.name(overview.session) if overview else None,
        tonight=rows,
        questions=list(calls.questions(overview, pressing=True)) if overview else [],
        others=sorted(others, key=lambda row: not row.is_waiting),
        states={key: tr(name) for key, name in decisions.STATES.items()},
        state=state,
        more=limit * 4 if listed.next else None,
    )


def _about(overview: SessionOverview) -> list[str]:
    """Describe a session without its id, which nobody needs here."""
    first, *rest = session_report.about(overview)
    return [sentence(first.partition(" · ")[2]), *rest]


def _list(
    request: Request, visit: Visit, submission: Submission, after: str | None = None
) -> Response:
    found = visit.execute(ListSessions.of(after=after))
    return page(
        request,
        "sessions.html",
        listed=[(each, wording.name(each.session), _about(each)[0]) for each in found.rows],
        more=found.next,
        fields=_OPEN,
        shown_at="/sessions",
        submission=submission,
    )


@router.get("/sessions")
def sessions(request: Request, visit: Reader, after: str | None = None) -> Response:
    return _list(request, visit, Submission(), after)


@router.post("/sessions")
def open_session(request: Request, visit: Director, submission: Submitted) -> Response:
    values = submission.given(_OPEN)
    if opened := submission.attempt(
        lambda: visit.execute(Open.of(**values), submission.key, values), _OPEN
    ):
        return see(f"/sessions/{opened.id}")
    return _list(request, visit, submission)


def _show(request: Request, visit: Visit, session: str, submission: Submission) -> Response:
    ranking = visit.execute(Standings.of(session=session))
    overview = ranking.overview
    disputes, last = wording.disputes(overview.session), overview.last_load
    return page(
        request,
        "session.html",
        overview=overview,
        name=wording.name(overview.session),
        about=_about(overview),
        incidents=_incident_lines(overview),
        to_key=session_report.to_key(overview),
        load_report=wording.load_report(overview.session, last) if last else [],
        nothing_new=tr(wording.NOTHING_NEW),
        in_force=[term(each.file) for each in last_files(overview.session)],
        loaded=request.query_params.get("loaded"),
        questions=list(calls.questions(overview)),
        may_close=overview.may_close,
        method=session_report.method(ranking),
        standings=session_report.table(ranking),
        disputes=disputes,
        joins=joins,
        remarks=[each for each in session_report.remarks(ranking) if each.texts != disputes],
        posted=wording.posting,
        without_id=lambda text: _without_id(overview, text),
        fields=_POST,
        shown_at=f"/sessions/{overview.id}",
        submission=submission,
    )


def _without_id(overview: SessionOverview, text: str) -> str:
    for deal in [
        *(each.id or "" for each in overview.cases),
        *(e.deal for e in overview.to_key_back),
    ]:
        text = text.removeprefix(f"{short_id(deal)} · ")
    return text


@router.get("/sessions/{session}")
def show(request: Request, visit: Reader, session: str) -> Response:
    return _show(request, visit, session, Submission())


def _ask(request: Request, asked: NeedsConfirming, yes: str, carried: dict[str, Any]) -> Response:
    """Show a question, with a button that sends the same form again with its answer."""
    session = request.path_params["session"]
    back = "/sessions" if session == "new" else f"/sessions/{quote(session, safe='')}"
    return page(request, "confirming.html", asked=asked, yes=yes, carried=carried, shown_at=back)


def _packed(files: Sequence[tuple[str, bytes]]) -> str:
    """Return the files as text that a page can carry, so that nobody has to choose them again."""
    return json.dumps([(name, b64encode(zlib.compress(each)).decode()) for name, each in files])


def _unpacked(carried: str) -> list[tuple[str, bytes]]:
    """Return the files that a page has sent back, or none if they are not as it was given them."""
    files, left = [], LARGEST_UPLOAD
    try:
        for name, packed in _CARRIED.validate_json(carried):
            unpacking = zlib.decompressobj()
            files.append((name, unpacking.decompress(b64decode(packed), left + 1)))
            if (left := left - len(files[-1][1])) < 0 or not unpacking.eof:
                return []
    except (ValueError, zlib.error):
        return []
    return files


@router.post("/sessions/{session}/files")
def load(
    request: Request, visit: Director, session: str, submission: Submitted, files: Uploads
) -> Response:
    confirm = submission.given(_CONFIRM, "files", "content").get("confirm", False)
    sent = [(each.filename, each.file.read()) for each in files if each.filename]
    sent = sent or _unpacked(submission.values.get("content", ""))

    def perform() -> Response:
        if not sent:
            raise Refused(tr("Choose a file first."))
        files = [memory_file(*each) for each in sent]
        command = Load.of(session=session, files=files, confirm=confirm)
        try:
            loaded = visit.execute(command, submission.key, sent)
        except NeedsConfirming as asked:
            return _ask(request, asked, tr("Load it"), {"content": _packed(sent)})
        return see(f"/sessions/{loaded.id}?loaded={'no' if loaded.had_the_files else 'yes'}")

    if answer := submission.attempt(perform, ()):
        return answer
    if session == "new":
        return _list(request, visit, submission)
    return _show(request, visit, session, submission)


def _change(
    request: Request,
    visit: Visit,
    submission: Submission,
    kind: type[Unload | Join | Post | Keyed | Close],
) -> Response:
    session, fields = request.path_params["session"], fields_of(kind, omit=["session"])
    values = submission.given(fields)

    def perform() -> Response:
        try:
            changed = visit.execute(kind.of(session=session, **values), submission.key, values)
        except NeedsConfirming as asked:
            return _ask(request, asked, tr("Post the scores again"), values)
        return see(f"/sessions/{changed.id}{'?loaded=yes' if kind is Unload else ''}")

    if answer := submission.attempt(perform, fields):
        return answer
    return _show(request, visit, session, submission)


@router.post("/sessions/{session}/unloading")
def unload(request: Request, visit: Director, submission: Submitted) -> Response:
    return _change(request, visit, submission, Unload)


@router.post("/sessions/{session}/joining")
def join(request: Request, visit: Director, submission: Submitted) -> Response:
    return _change(request, visit, submission, Join)


@router.post("/sessions/{session}/posting")
def post(request: Request, visit: Director, submission: Submitted) -> Response:
    return _change(request, visit, submission, Post)


@router.post("/sessions/{session}/keying")
def keyed(request: Request, visit: Director, submission: Submitted) -> Response:
    return _change(request, visit, submission, Keyed)


@router.post("/sessions/{session}/closing")
def close(request: Request, visit: Director, submission: Submitted) -> Response:
    return _change(request, visit, submission, Close)
