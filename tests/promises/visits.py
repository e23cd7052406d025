"""Every route and page, asked by every role in turn.

This may grow with the product. A request that an old release answered must stay as it is.
"""

import re
from collections import defaultdict

from promises.doors import shape
from promises.season import LONG_SUIT, REPORTED

ROLES = ("analyst", "committee", "director")
REPORTS = (
    *("events", "roles", "outcomes", "departures", "unreviewed", "amendments", "appeals"),
    *("delays", "precedents"),
)
TEXT = "\n".join(REPORTED)
QUESTIONS = "1.offender=defender&1.stage=open"

API_WRITES = {
    "lines": {"lines": ["pair NS 3"], "notation": "en", "laws": "2017"},
    "fixes": {"edits": [{"action": "replace", "version": 2, "line": "board 2"}], "reason": "Slip"},
    "ruling": {"equity": "no-damage"},
    "amendments": {"equity": "adjusted", "ns": "60:11 40:10", "cause": "slip", "reason": "Clubs"},
    "penalties": {"side": "ew", "reason": "Slow", "penalty": "10%"},
    "posting": {"minutes": 60},
    "statements": {"by": "E", "text": "It was stuck"},
    "polls": {"text": "All agree"},
    "appeals": {"side": "ew", "grounds": "Harsh", "appellant": "Paul", "deposit": "20"},
    "appeal-decision": {"outcome": "stands", "reason": "Fair", "members": ["Anne"]},
    "appeals?further": {"side": "ew", "grounds": "Still harsh", "body": "Federation"},
    "appeal-withdrawal": {"reason": "Late train", "deposit": "returned"},
}
TABLE_FORMS = (
    *("ask", "attention", "correct", "established", "change", "withdraw", "penalty", "lead"),
    *("refuse", "claim", "agree", "object", "next-call", "round-over"),
)
FORM_WRITES = {
    "lines": {"lines": "contract 4H N\nrevoke E trick 3 won-by E later 2", "notation": "en"},
    "score": {"board": "4", "tricks": "8"},
    "statement": {"by": "E", "text": "It was stuck"},
    "finding": {"finding": "agreed", "text": "Nobody disputes it"},
    "fix": {"event": "2", "action": "replace", "line": "table 9", "reason": "Slip"},
    "decide": {"equity": "no-damage"},
    "amend": {"equity": "adjusted", "ns": "11", "cause": "slip", "reason": "An entry"},
    "penalize": {"side": "ew", "reason": "Slow"},
    "posted": {"minutes": "30"},
    "appeal": {"side": "ew", "grounds": "Harsh"},
    "poll": {"text": "All agree"},
    "hear": {"outcome": "stands", "reason": "Fair", "members": "Anne, Luc"},
    "appeal?further": {"side": "ew", "grounds": "Still harsh"},
    "withdraw-appeal": {"reason": "Late train"},
}


class Visits:
    """For each request: the status that each role got, and the fields of the answer."""

    def __init__(self, script, client):
        self.clients = {"nobody": client()}
        for role in ROLES:
            self.clients[role] = client(script.invitation(f"The {role}", role))
        self.seen = defaultdict(set)

    def __call__(self, method, route, named="", **sent):
        seen = self.seen[f"{method} {route}"]
        # A query with no value only tells two visits apart, and is not sent.
        address = re.sub(r"\?\w+$", "", route.format(deal=named, secret=named))
        for role, client in self.clients.items():
            answer = client.request(method, address, **sent)
            seen.add(f"{role}: {answer.status_code}")
            seen.update(_fields(answer))


def _fields(answer):
    kind = answer.headers.get("content-type", "").partition(";")[0]
    yield f"{answer.status_code} {kind}".strip()
    if kind == "application/json":
        yield from shape(answer.json(), str(answer.status_code))
    elif kind == "text/html" and answer.is_success:
        for name in re.findall(r'<(?:input|select|textarea)[^>]* name="([^"]+)"', answer.text):
            yield f"form field {name}"


def tour(script, client, deals):
    visit = Visits(script, client)
    _read(visit, deals["appealed twice"])
    _write_by_api(visit, script.one("record", "new", *LONG_SUIT)["id"])
    _write_by_form(visit, script)
    _come_and_go(visit, script)
    return dict(visit.seen)


def _read(visit, deal):
    for route in ("incidents?state=under-appeal&limit=5", "deals?board=1", "verification"):
        visit("GET", f"/api/{route}")
    for name in REPORTS:
        visit("GET", f"/api/reports/{name}")
    visit("GET", "/api/reports/events/csv?since=2026-01-01")
    for route in (
        *("", "?at=4", "/history", "/equity", "/effect?others=420", "/line?frame=1"),
        *("/dossier?anonymous=true", "/export?format=pbn"),
    ):
        visit("GET", "/api/deals/{deal}" + route, deal)
    for route in ("", "?at=4", "/replay?standings=true", "/history", "/slip", "/play"):
        visit("GET", "/deals/{deal}" + route, deal)
    for route in (
        *("", "?state=ruled&limit=5", "deals?board=1", "new", "import", "log", "people"),
        *("reports?event=Spring+Cup", "table", f"table?{QUESTIONS}", "pocket?laws=2017"),
    ):
        visit("GET", f"/{route}")
    visit("GET", "/api/deals/{deal}?unknown", "00000000")


def _write_by_api(visit, deal):
    visit("POST", "/api/deals/new/lines", json={"lines": REPORTED})
    for route, body in API_WRITES.items():
        visit("POST", "/api/deals/{deal}/" + route, deal, json=body)
    outdated = {"lines": ["table 2"], "version": 1}
    visit("POST", "/api/deals/{deal}/lines?outdated", deal, json=outdated)
    visit("POST", "/api/deals/{deal}/lines?unreadable", deal, json={"lines": ["shuffle"]})
    for route in ("check", "import"):
        visit("POST", f"/api/{route}", json={"text": TEXT, "laws": "2017"})
    visit("POST", "/api/checkpoints")
    visit("POST", "/api/erasures", json={"name": "Paul", "dry_run": True})


def _write_by_form(visit, script):
    deal = script.one("record", "new", "table 8")["id"]
    playing = script.one("record", "new", *LONG_SUIT[:3])["id"]
    for name in TABLE_FORMS:
        visit("GET", "/deals/{deal}/do/" + name, playing)
    visit("POST", "/deals/{deal}/play", playing, data={"card": "ST"})
    for name, form in FORM_WRITES.items():
        visit("GET", "/deals/{deal}/do/" + name, deal)
        visit("POST", "/deals/{deal}/do/" + name, deal, data=form)
    visit("POST", "/new", data={"board": "3", "contract": "4S", "declarer": "S"})
    visit("POST", f"/table?{QUESTIONS}", data={"board": "3"})
    visit("POST", "/import", files={"file": ("evening.txt", TEXT.encode())})
    visit("POST", "/log/verify")
    visit("POST", "/log/forget", data={"name": "Paul"})


def _come_and_go(visit, script):
    visit("POST", "/people", data={"name": "New Member", "office": "analyst"})
    visit("POST", "/people/withdraw", data={"name": "New Member"})
    secret = script.invitation("Late Comer", "analyst").removeprefix("/join/")
    visit("GET", "/join/{secret}", secret)
    visit("POST", "/join/{secret}", secret)
    visit("POST", "/leave")
