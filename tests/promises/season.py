"""A club's season in miniature: every kind of event, and every way to fix one.

The golden logs were made by playing it. Add a step for each new kind of event.
"""

from support import EAST_RUFFS, FOUR_SPADES
from support.pbn_session import pbn

HANDS = "N:32.32.32.AKQ6543 KQJ.QJT.QJT9.JT9 A654.A654.AK4.72 T987.K987.8765.8"
LONG_SUIT = [
    *("board 1", f"deal {HANDS}", "contract 3NT S", "play ST S2 SJ SA", "play C2 C8 CA C9"),
    *("play CK CT C7 D5", "play CQ D9 S4 H7", "play C3 CJ S5 D6", "result 7"),
]
REPORTED = ["board 4", "contract 4H N", "revoke E trick 3 won-by E later 2", "result 8"]
ERASED = "Ephemeral Person"
TABLES = ("deals", "revokes", "queries", "rulings", "appeals")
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


def play(script, records):
    """Play what format 1 could store, and return the ids of the deals that tests return to."""
    script("import", records)
    script("rule", *("--offender", "defender", "--trick", 5, "--won-by", "partner"), "--save")
    _rule_in_every_other_way(script)
    deals = {
        "appealed twice": _appeal_twice(script),
        "under appeal": _leave_under_appeal(script),
        "fixed": _fix(script),
        "ruled": _ruled(script, "--no-damage"),
    }
    script("forget", ERASED)
    return deals


def _opened(script, *lines):
    return script.one("record", "new", *lines)["id"]


def _ruled(script, *answer):
    deal = _opened(script, *REPORTED)
    script("decide", deal, *answer)
    return deal


def _rule_in_every_other_way(script):
    _ruled(script, "--equity-later")
    _ruled(script, "--not-proven")
    script("record", "new", *REPORTED, "--laws", "club", "--as", ERASED)

    deal = _ruled(script, "--no-damage")
    averages = "--ns", "average+", "--ew", "average+", "--law", "82C"
    script("amend", deal, "--cause", "director-error", "--reason", "Misread the Law", *averages)
    script("appeal lodge", deal, "--side", "ns", "--grounds", "The game was cold")
    script("appeal withdraw", deal, "--reason", "Thought better of it", "--deposit", "returned")

    stale = _ruled(script, "--no-damage")
    result = script.version_of(stale, "result-agreed")
    script("fix", stale, result, "result 9", "--reason", "Miscounted")


def _appeal_twice(script):
    about = "event Spring Cup", "date 2026-04-02", "player S Amélie Durand", f"player E {ERASED}"
    deal = _opened(script, *LONG_SUIT, *about, "traveller 460 430 -50")
    script("decide", deal, "--equity-later", "--as", "Claire Arbitre")
    script("amend", deal, "--cause", "new-fact", "--reason", "Clubs cut off", "--tricks", 11)
    script("penalize", deal, "--side", "ew", "--reason", "Mixed the cards", "--penalty", "10%")
    script("appeal posted", deal, "--minutes", 45)
    lodged = "--by", "Paul Est", "--consent", "Odile Ouest", "--deposit", "20 €"
    script("appeal lodge", deal, "--side", "ew", "--grounds", "Too generous", *lodged)
    script("appeal statement", deal, "--side", "ns", "--text", f"{ERASED} had the knave")
    script("appeal poll", deal, "--text", "Three in five cash the clubs")
    weights = "--weight", "60:11", "--weight", "40:10"
    panel = "--member", "Anne Martin", "--member", "Luc Petit", "--deposit", "returned"
    varied = "--outcome", "varied", "--reason", "Two lines of play", "--lift-penalties"
    script("appeal decide", deal, *varied, *weights, *panel)
    script("appeal lodge", deal, "--side", "ns", "--grounds", "One line", "--body", "Federation")
    script("appeal decide", deal, "--outcome", "stands", "--reason", "Sound", "--point-of-law")
    return deal


def _leave_under_appeal(script):
    deal = _ruled(script, "--tricks", 11, "--reason", "An entry was lost")
    script("appeal lodge", deal, "--side", "ew", "--grounds", "There was no entry")
    script("appeal decide", deal, "--outcome", "referred-back", "--reason", "Ask dummy")
    script("amend", deal, "--cause", "slip", "--reason", "Dummy agrees", "--no-damage")
    script("appeal lodge", deal, "--side", "ew", "--grounds", "Still no entry")
    return deal


def _fix(script):
    deal = _opened(script, *LONG_SUIT, "round-over")

    def fix(event, *how):
        script("fix", deal, script.version_of(deal, event), *how, "--reason", "Mistyped")

    fix("contract-reached", "contract 3NTX S")
    fix("round-ended", "--strike")
    fix("result-agreed", "attention S", "--insert")
    fix("result-agreed", "result 6")
    fix("record-fixed", "--strike")
    return deal


def play_on(club, committee, folder):
    """Add what came with format 2: disputes, a session, and a deal changed in two logs."""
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


def hand_over(script, deals, folder):
    """Write each kind of file that leaves the log for others to keep."""
    deal = deals["appealed twice"]
    script("checkpoint", "-o", folder / "checkpoint")
    script("dossier", deal, "-o", folder / "dossier.signed")
    script("dossier", deal, "-o", folder / "anonymous-dossier.signed", "--anonymous")
    script("export", "--format", "log", "-o", folder / "export.jsonl")
    script("backup", "-o", folder / "backup.db")


def analysts_rows(script):
    rows = {}
    for table in TABLES:
        key = "id" if table == "deals" else "deal_id, number"
        rows[table] = script("sql", f"SELECT * FROM {table} ORDER BY {key}")
    return rows


def figures(script):
    """Return every deal's summary and history, and the analysts' rows."""
    rows = analysts_rows(script)
    ids = [row["id"] for row in rows["deals"]]
    return {
        "summaries": {deal: script.one("show", deal) for deal in ids},
        "histories": {deal: script("history", deal) for deal in ids},
        "rows": rows,
    }
