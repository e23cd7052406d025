"""What format 2 added: disputes, a session, and a case that two logs added to apart."""

from promises import RECORDS, season

from support import EAST_RUFFS, FOUR_SPADES
from support.evening import pbn

LEFT_OUT = ("no-card E 1", "play H8 H4 H2")
RUFF = ("play H8 H4 S4 H2", "play CQ CA C4 C3")
EAST_TO_WAIT = ("play H8 H4 H9 HK D3 C4", "correct W D5", "play D2 D9")
AT_THE_TABLE = (
    (*LEFT_OUT, "supply E HQ"),
    (*EAST_TO_WAIT, "early-lead E HQ", "missing-card S CA"),
    ("play H8 H4 S4 H2 CQ", "attention W", "same-moment", "settled NS 1 in-result", "result ="),
    ("from-trick 9 won 5", "play W:H8 H4 S4 H2", "correct defender ?"),
    ("revoke E trick 3", *RUFF, "same-revoke", "result -1"),
    (
        "auction 1S P 4S P P P",
        "alert 1 Five cards",
        "play H8 H4",
        "account NS play S4 H2",
        "adopt NS",
    ),
)


def play(club, committee, folder):
    season.play(club, RECORDS)
    for lines in AT_THE_TABLE:
        club("record", "new", *FOUR_SPADES, *lines)
    twice = club.one("record", "new", *EAST_RUFFS)["id"]
    club("void", twice, "--reason", "Entered twice")
    club("void", twice, "--undo")
    deal = _evening(club, folder / "evening.pbn")
    _diverge(club, committee, deal, folder / "sent")
    club("keys", club("keys")[0]["key"], "Riverside club")


def _evening(club, file):
    file.write_bytes(pbn())
    session = club.one("session load", "new", file)["id"]
    told = "board 1", "table 3", *RUFF, "result 9"
    deal = club.one("record", "new", "--session", session, *told)["id"]
    club("decide", deal, "--no-damage")
    club("session posted", session, "--minutes", 0)
    club("session close", session)
    club("session close", session, "--undo")
    return deal


def _diverge(club, committee, deal, parcel):
    club("export", "--format", "cases", "-o", parcel, deal)
    committee("import", parcel)
    for log, tricks in ((committee, 12), (club, 13)):
        log("amend", deal, "--cause", "new-fact", "--tricks", tricks, "--reason", "Looked again")
    committee("export", "--format", "cases", "--anonymous", "-o", parcel)
    club("import", parcel)
    club("settle", deal, "--keep", "theirs", "--reason", "Agreed")


def figures(script):
    (session,) = script("sessions")
    standings = script("session standings", session["id"])
    return season.figures(script) | {"session": session, "standings": standings}
