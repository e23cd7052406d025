"""What a federation makes of its clubs' parcels."""

import io
import re
import sys
from datetime import UTC, datetime, timedelta
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from renonce.adapters.application.analysis import REPORTS
from renonce.projections.rows import TABLES

from support import EAST_RUFFS, ROOT
from support.pbn_session import BOARD_ONE, pbn
from support.scoring_files import element, traveller_line, usebio_of

REVOKE = "revoke E trick 3 won-by E later 2"
BOARD_WITH_NO_TABLES = element("BOARD", traveller_line("1NS", "1EW", score=420), BOARD_NUMBER=1)


@pytest.fixture
def club(office):
    return office("Claire")


@pytest.fixture
def federation(office, location):
    return office("Fede", location)


def evening(office, *options, **file):
    """Six boards played."""
    session = office.one("session", "open", "Tuesday pairs", *options)["id"]
    path = office.folder / "results.pbn"
    path.write_bytes(pbn(**file))
    office("session", "load", session, path)
    return session


def revoke(office, session, table=1, board=1):
    lines = f"board {board}", f"table {table}", REVOKE, "result 9"
    return office.one("record", "new", "--session", session, *lines)["id"]


def table(office, *arguments):
    return [list(row.values()) for row in office("report", *arguments)]


def counts(office, *arguments):
    """Each row's label, count and denominator, and its last cell."""
    return [[*row[:3], row[-1]] for row in table(office, *arguments)]


def behind(office, name, row, *filters):
    return [each["deal"] for each in office("report", name, "--behind", row, *filters)]


def test_only_a_revoke_with_a_denominator_is_in_a_rate(club, federation):
    march = evening(club, "--club", "Riverside")
    evening(club, "--club", "Riverside", "--scoring", "cross-imps", date="2026.04.07")
    counted, unplayed = revoke(club, march), revoke(club, march, board=9)
    club("void", revoke(club, march, 2), "--reason", "Wrong table")
    club("decide", revoke(club, march, 3), "--not-proven", "--reason", "Unsure")
    stray = club.incident("site Club B", "date 2026-05-01")
    club.send(federation)

    assert table(federation, "clubs") == [
        ["Club B", 0, 0, None, None, None, 1],
        ["Riverside", 1, 12, 83.3, 14.9, 353.9, 1],
    ]
    months = [["2026-03", 1, 6, 1], ["2026-04", 0, 6, 0], ["2026-05", 0, 0, 1]]
    assert counts(federation, "months") == months
    assert counts(federation, "months", "--since", "2026-04-01") == months[1:]
    assert counts(federation, "months", "--club", "Riverside") == months[:2]
    kinds = [["cross-imps", 0, 6, 0], ["matchpoints", 1, 6, 1], [None, 0, 0, 1]]
    assert counts(federation, "kinds") == kinds
    assert behind(federation, "clubs", "Riverside") == sorted([counted, unplayed])
    assert behind(federation, "kinds", "") == behind(federation, "events", "") == [stray]
    assert behind(federation, "roles", "defender", "--club", "Club B") == [stray]


def test_an_anonymous_club_goes_by_its_keys_name_unless_that_may_be_a_persons(club, federation):
    revoke(club, evening(club, "--club", "Riverside"))
    club.incident()
    parcel = club.parcel("--anonymous")
    federation("import", parcel, "--dry-run")
    assert table(federation, "clubs") == []
    federation("import", parcel)
    unnamed = [["#" + club("sql", "SELECT origin FROM sessions")[0]["origin"][-8:], 1, 6, 1]]
    assert counts(federation, "clubs") == unnamed
    assert "renonce keys" in federation.run("report", "clubs")[1]

    federation("keys", club.key, "Claire Clubb")
    assert counts(federation, "clubs") == unnamed
    federation("keys", club.key, "Bridge-Club Quill")
    named = datetime.now(UTC).isoformat()
    assert counts(federation, "clubs") == [["Bridge-Club Quill", 1, 6, 1]]
    assert counts(federation, "clubs", "--as-of", named) == counts(federation, "clubs")
    federation("forget", "Quill")
    erased = [["…", 1, 6, 1]]
    assert counts(federation, "clubs") == counts(federation, "clubs", "--as-of", named) == erased
    club.send(federation)
    assert ["Riverside", 1, 6, 0] in counts(federation, "clubs")


def test_a_case_that_comes_home_is_not_its_senders(club, office):
    committee, deal = office("Marc"), club.incident()
    before = table(club, "clubs")
    club.send(committee)
    committee("decide", deal, "--no-damage")
    committee.send(club)
    club("keys", committee.key, "Appeals Club")
    assert table(club, "clubs") == before


@pytest.mark.parametrize("place", ["At Mrs ÁMES's", "Chez Claire"])
def test_a_club_that_is_somebodys_home_is_in_no_table(club, place):
    revoke(club, evening(club, "--club", place))
    club.incident("site Quill")
    for _ in ("as recorded", "once the name cannot be looked for"):
        held = [club("sql", f"SELECT * FROM {name}") for name in (*TABLES, "occasions")]
        assert not re.findall("ames|ámes|claire|quill", str(held), re.I)
        club("forget", "Ada Ames")


def test_one_file_loaded_in_two_logs_is_counted_once(club, office, federation):
    laptop = office("Marc")
    revoke(club, evening(club, "--club", "Riverside"))
    again = evening(laptop)
    revoke(laptop, again)
    revoke(laptop, again, table=2)
    laptop.send(federation)
    club.send(federation)
    assert counts(federation, "clubs") == [["Riverside", 2, 6, 0]]


def test_a_board_is_counted_once_whether_it_was_found_by_its_table_or_its_pair(
    federation, tmp_path
):
    (path := tmp_path / "a.xml").write_bytes(usebio_of(BOARD_WITH_NO_TABLES))
    session = federation.one("session", "load", "new", path)["id"]
    for where in ("table 1", "pair NS 1"):
        federation("record", "new", "--session", session, "board 1", where, REVOKE)
    assert counts(federation, "clubs") == [["Riverside", 1, 1, 0]]


def test_a_corrected_revoke_is_not_adjusted_along_with_another(federation):
    lines = "board 1", "contract 4S S", "revoke W trick 1 open", "correct W ?", REVOKE, "result 9"
    deal = federation.one("record", "new", *lines)["id"]
    federation("decide", deal, "--tricks", 12, "--reason", "Equity")
    assert [row[:2] for row in table(federation, "outcomes")] == [["adjusted", 1], ["corrected", 1]]


def test_as_of_leaves_out_results_loaded_and_parcels_received_since(club, federation):
    session = evening(club, "--club", "Riverside", one=BOARD_ONE[:2], two=())
    deal = revoke(club, session)
    early = datetime.now(UTC).isoformat()
    (club.folder / "all.pbn").write_bytes(pbn())
    club.send(federation)
    club("session", "load", session, club.folder / "all.pbn")
    club("decide", deal, "--no-damage")
    published = {name: table(federation, name) for name in REPORTS}
    then = datetime.now(UTC).isoformat()
    club.send(federation)

    assert counts(club, "clubs", "--as-of", early) == [["Riverside", 1, 2, 0]]
    assert counts(federation, "clubs") == [["Riverside", 1, 6, 0]]
    assert table(federation, "clubs", "--as-of", early) == []
    for name in REPORTS:
        assert table(federation, name, "--as-of", then) == published[name]
        assert table(federation, name, "--as-of", "2999-01-01") == table(federation, name)


def test_a_diverged_or_void_deal_has_no_ruling_in_force(club, federation):
    plain, split, later, diverged, void = (club.incident() for _ in range(5))
    club.send(federation)
    for deal in (plain, diverged, void):
        club("decide", deal, "--no-damage")
    club("decide", split, "--ns", "60:12", "--ns", "40:11", "--ew", "12", "--reason", "Damage")
    club("decide", later, "--equity-later")
    club("void", void, "--reason", "Twice")
    club("penalize", plain, "--side", "ew", "--reason", "Rude", "--penalty", "1 VP")
    club("penalize", plain, "--side", "ns", "--reason", "Slow")
    federation("decide", diverged, "--tricks", 12, "--reason", "Damage")
    club.send(federation, "--anonymous")

    columns = "id, ruled_score_ns, ruled_score_ew, ruled_as, penalties, warnings"
    rows = federation("sql", f"SELECT {columns} FROM deals UNION SELECT {columns} FROM void_deals")
    found = {row.pop("id"): list(row.values()) for row in rows}
    assert found[plain] == [450, -450, "450", 1, 1]
    assert found[split] == [None, -480, "NS 60% 480, 40% 450; EW -480", 0, 0]
    assert found[diverged] == found[void] == [None, None, None, 0, 0]
    assert counts(federation, "equity") == [
        ["considered", 2, 4, 1],
        ["no-ruling", 1, 4, 0],
        ["put-off", 1, 4, 0],
    ]
    assert behind(federation, "equity", "no-ruling") == [diverged]


def test_appeals_are_timed_from_lodging_to_decision(federation):
    for hours, outcome in ((1, "stands"), (2, "stands"), (4, "stands"), (30, "stands"), (5, None)):
        deal = federation.incident()
        federation("decide", deal, "--no-damage")
        at = (datetime.now(UTC) - timedelta(hours=hours)).isoformat()
        federation("appeal", "lodge", deal, "--side", "ns", "--grounds", "Damage", "--at", at)
        if outcome:
            federation("appeal", "decide", deal, "--outcome", outcome, "--reason", "None")
    assert table(federation, "hearings") == [
        ["pending", 1, 5, 20, 3.6, 62.4, None, None],
        ["stands", 4, 5, 80, 37.6, 96.4, 3, 30],
    ]
    for name in REPORTS:
        for row in table(federation, name):
            assert behind(federation, name, row[0] or ""), name


def test_the_documented_role_reads_the_clubs_and_not_the_keys(club, office, postgres_server):
    url = postgres_server.new_database()
    name, federation = url.rpartition("/")[2], office("Fede", url)
    revoke(club, evening(club))
    club.send(federation, "--anonymous")
    federation("keys", club.key, "Riverside Club")
    docs = (ROOT / "docs" / "analysts.md").read_text(encoding="utf-8")
    grants = re.search("```postgresql(.*?)```", docs, re.S)[1]
    postgres_server.administer(grants.replace("analyst", "statistician"), name)
    federation("rebuild")
    analyst = office("Ann", postgres_server.url(name, "statistician"))
    assert counts(analyst, "clubs") == [["Riverside Club", 1, 6, 0]]
    assert "permission denied" in analyst.refused("sql", "SELECT * FROM signers")


def test_a_chart_draws_each_interval_and_keeps_text_as_text(club, tmp_path):
    revoke(club, evening(club, "--club", "<script>A & B\x07"))
    club("report", "clubs", "--since", "2026-01-01", "-o", tmp_path / "clubs.SVG")
    chart = ElementTree.parse(tmp_path / "clubs.SVG")
    (row,) = chart.findall(".//{*}g[@role='listitem']")
    assert row.get("aria-label") == "<script>A & B : 166.7, between 30.1 and 563.5; 1 out of 6"
    line, dot = row.find("{*}g[@class='rate']")
    texts = [each.text for each in chart.findall(".//{*}text")]
    assert {"600", "From: 2026-01-01"} <= set(texts)
    assert [line.get("x1"), dot.get("cx"), line.get("x2")] == ["5.02%", "27.78%", "93.92%"]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_report_is_written_as_a_page_and_as_a_workbook(club, tmp_path, language):
    deal = revoke(club, evening(club, "--club", "<script>"))
    club("decide", deal, "--tricks", 12, "--reason", "Damage")
    club("appeal", "lodge", deal, "--side", "ew", "--grounds", "None")
    club.incident()
    for name in REPORTS:
        for ending in ("html", "xlsx"):
            club("report", name, "-o", tmp_path / f"{name}.{ending}", "--lang", language)
        page = (tmp_path / f"{name}.html").read_text(encoding="utf-8")
        sheet = ZipFile(tmp_path / f"{name}.xlsx").read("xl/worksheets/sheet1.xml")
        assert "<script" not in page
        assert page.count('scope="row"') == sheet.count(b"<row ") - 1 == len(table(club, name))


@pytest.mark.parametrize(
    ("arguments", "file"),
    [
        (("report", "clubs"), "a.xls"),
        (("report", "delays"), "a.svg"),
        (("sql", "SELECT 1"), "a.svg"),
    ],
)
def test_a_file_that_cannot_be_made_is_refused_with_those_that_can(club, tmp_path, arguments, file):
    code, _, told = club.run(*arguments, "-o", tmp_path / file)
    assert (code, ".xlsx" in told, (tmp_path / file).exists()) == (2, True, False)


def test_a_csv_line_ends_in_one_cr_on_windows_too(club, monkeypatch, tmp_path):
    club("record", "new", *EAST_RUFFS)
    club("sql", "SELECT 'é' AS a", "-o", tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_bytes() == '\ufeff"a"\r\n"é"\r\n'.encode()
    as_on_windows = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", newline="\r\n")
    monkeypatch.setattr(sys, "stdout", as_on_windows)
    club.run("sql", "SELECT 1 AS a", "--csv")
    assert as_on_windows.buffer.getvalue() == b'"a"\r\n1\r\n'


@pytest.mark.parametrize("by", ["a finding", "the ruling"])
def test_a_revoke_found_not_proven_is_in_no_rate_and_departs_from_nothing(federation, by):
    proven = federation.incident("event Cup", "table 1")
    lines = ["finding not-proven"] * (by == "a finding")
    alleged = federation.incident("event Cup", "table 2", *lines)
    federation("decide", alleged, "--not-proven", "--reason", "Unsure")
    assert table(federation, "events") == [["Cup", 1, 2, 500]]
    assert table(federation, "roles") == [["defender", 1, 2, 500]]
    assert behind(federation, "events", "Cup") == [proven]
    assert behind(federation, "roles", "defender") == [proven]
    assert table(federation, "departures") == []
    assert [row[0] for row in table(federation, "unreviewed")] == [proven]
    assert counts(federation, "equity") == [["no-ruling", 1, 1, 0]]
    assert [row[-1] for row in table(federation, "clubs")] == [1]
    assert [row[-2:] for row in table(federation, "precedents")] == [
        [2, "transfer-2"],
        [0, "not-proven"],
    ]


def test_a_passed_out_board_is_a_board_played_but_no_deal_to_revoke_on(club):
    revoke(club, evening(club, one=(*BOARD_ONE[:2], "3 3 3 12 Pass - -")))
    club("record", "new", "event Tuesday pairs", "board 3", "auction Pass Pass Pass Pass")
    assert counts(club, "months") == [["2026-03", 1, 6, 0]]
    assert table(club, "events") == [["Tuesday pairs", 1, 1, 1000]]
    assert "include those passed out" in " ".join(club.run("report", "months")[1].split())


def test_part_of_a_name_finds_an_event_or_a_club_and_a_whole_name_finds_only_itself(federation):
    for event in ("Coupe d'Été", "Coupe d'Été 2026", "Spring Cup"):
        federation.incident(f"event {event}", "site Club B")
    revoke(federation, evening(federation, "--club", "Riverside"))

    def events(*filters):
        return [row[0] for row in table(federation, "events", *filters)]

    assert events("--event", "ete COUP") == ["Coupe d'Été", "Coupe d'Été 2026"]
    assert events("--event", "coupe d'ete") == ["Coupe d'Été"]
    assert events("--event", "%") == events("--club", "Lakeside") == []
    assert events("--club", "river") == ["Tuesday pairs"]
    assert counts(federation, "clubs", "--event", "tues", "--club", "side") == [
        ["Riverside", 1, 6, 0]
    ]


def test_each_anonymous_club_has_its_own_row_and_the_keys_say_who_sent_it(office, federation):
    sent = {}
    for revokes, sender in enumerate((office("Claire"), office("Marc")), 1):
        for number in range(revokes):
            sender.incident(f"table {number + 1}")
        sender.send(federation, "--anonymous")
        sent[sender.key] = revokes
    rows = {row[0]: row[-1] for row in table(federation, "clubs")}
    listed = {each["key"]: each["logs"] for each in federation("keys")[1:]}
    assert {key: rows[label] for key, (label,) in listed.items()} == sent
    assert all(label in federation.run("keys")[1] for label in rows)
