"""The analysts' tables, `sql` and `report`, on both databases."""

import csv
import re
from datetime import UTC, datetime

import psycopg
import pytest

from renonce.adapters.application.analysis import REPORTS
from renonce.adapters.store import tables
from renonce.projections.rows import OF_A_DEAL, TABLES

from support import EAST_RUFFS, FOUR_SPADES, ROOT
from support.databases import event_count, sql

DOCS = (ROOT / "docs" / "analysts.md").read_text(encoding="utf-8")


@pytest.fixture
def season(renonce, location, monkeypatch):
    monkeypatch.setenv("RENONCE_DB", location)

    def deal(*lines):
        return renonce("record", "new", *lines, "player N Hélène", "--json").json["id"]

    spring, autumn = ("event Spring", "date 2026-03-14"), ("event =Autumn()", "date 2026.10.01")
    deal(*FOUR_SPADES, *spring, "result 10")
    deal(*FOUR_SPADES, *spring, "play H8 H4 S4", "ask N E", "correct E H9")
    deal("contract 4S S", *autumn, "revoke S trick 3 won-by N later 7", "result 10")
    ruled = deal(*EAST_RUFFS, *spring, "result 9", "statement E Hélène hurried me")
    renonce("decide", ruled, "--equity-later")
    midway = datetime.now(UTC).isoformat()
    renonce("amend", ruled, "--cause", "slip", "--tricks", 12, "--reason", "Hélène said so")
    renonce("penalize", ruled, "--side", "ew", "--reason", "Hélène", "--penalty", "10% Hélène")
    renonce("appeal", "lodge", ruled, "--side", "ew", "--grounds", "Hélène", "--consent", "Hélène")
    deal(*FOUR_SPADES, *autumn, "result 11")
    deal("contract 4S S", *spring, "irregularity opening-lead none", "refuse", "found card HQ")
    renonce("void", deal(*EAST_RUFFS, *spring), "--reason", "Hélène entered it twice")
    return midway


def everything(location):
    return [sql(location, f"SELECT * FROM {table} ORDER BY 1, 2") for table in OF_A_DEAL]


def test_the_reports_give_their_figures_with_denominators(renonce, season):
    def report(*arguments):
        return [list(row.values()) for row in renonce("report", *arguments, "--json").lines]

    assert report("events") == [["=Autumn()", 1, 2, 500], ["Spring", 2, 3, 666.7]]
    assert report("roles", "--event", "Spring") == [["defender", 2, 3, 666.7]]
    assert report("roles", "--since", "2026-04-01") == [["declarer", 1, 2, 500]]
    assert report("roles", "--until", "2026-03-13") == []
    assert report("outcomes") == [
        [name, 1, 3, 33.3] for name in ("adjusted", "corrected", "transfer-1")
    ]
    assert [row[3:7] for row in report("departures")] == [[11, 12, 12, "64C1"]]
    assert [row[1] for row in report("unreviewed")] == ["=Autumn()"]
    assert (report("amendments"), report("appeals")) == (
        [["slip", 1, 1, 100]],
        [["pending", 1, 1, 100]],
    )
    assert [row[:2] for row in report("delays")] == [["Spring", 1]]
    assert [
        len(report("precedents", *more)) for more in ((), ("--clause", "64a"), ("--clause", "62B1"))
    ] == [3, 2, 1]
    assert [row[0] for row in report()] == list(REPORTS)

    assert report("events", "--as-of", season)[0] == ["=Autumn()", 1, 1, 1000]
    assert [row[0] for row in report("outcomes", "--as-of", season)] == [
        "corrected",
        "transfer-1",
        "transfer-2",
    ]
    assert all(report(name, "--as-of", "2999-01-01") == report(name) for name in REPORTS)


def test_calls_are_counted_and_listed_by_kind(renonce, season):
    (row,) = renonce("sql", "SELECT * FROM irregularities", "--json").lines
    deal, *rest = row.values()
    assert rest == [1, "lead-out-of-turn", 1, "E", "defender", "HQ", "54 54D 50D2", "refuse", 0]
    counted = renonce("report", "calls", "--json").lines
    assert [(e["kind_of_call"], e["calls"], e["out_of"], e["adjusted"]) for e in counted] == [
        ("revoke", 3, 4, 1),
        ("lead-out-of-turn", 1, 4, 0),
    ]
    assert renonce("report", "calls", "--behind", "lead-out-of-turn", "--json").json["deal"] == deal
    listed = renonce("incidents", "--kind", "lead-out-of-turn", "--json").json
    assert (listed["id"], listed["kinds"]) == (deal, ["lead-out-of-turn"])
    assert len(renonce("incidents", "--kind", "revoke", "--json").lines) == 3
    assert renonce("incidents", "--kind", "lead").code == 2


def test_an_adjustment_counts_only_for_the_call_that_it_was_given_on(renonce):
    lines = "contract 4S S", "irregularity opening-lead none", "accept", "incident 16B E He paused"
    deal = renonce("record", "new", *lines, "result 9", "--json").json["id"]
    assert renonce("decide", deal, "--tricks", 10, "--law", "16B1", "--reason", "Logical").code == 0
    counted = {e["kind_of_call"]: e["adjusted"] for e in renonce("report", "calls", "--json").lines}
    assert counted == {"other": 1, "lead-out-of-turn": 0}


def test_a_ruling_under_another_law_changes_no_figure_on_revokes(renonce, season):
    def figures():
        names = ("events", "roles", "outcomes", "departures", "equity", "precedents", "clubs")
        return [renonce("report", name, "--json").lines for name in names]

    def rule(*lines):
        deal = renonce("record", "new", "event Spring", *lines, "--json").json["id"]
        return deal, ("decide", deal, "--tricks", 12, "--law", "16B", "--reason", "Logical")

    before = figures()
    deal, ruling = rule("contract 4S S", "incident 16B E He paused", "result 9")
    assert (renonce(*ruling).code, figures()) == (0, before)
    (found,) = renonce("report", "precedents", "--clause", "16b", "--json").lines
    assert (found["deal"], found["outcome"]) == (deal, "adjusted")

    _, ruling = rule(*EAST_RUFFS, "incident 16B E He paused", "result 9")
    before = figures()[2]
    assert (renonce(*ruling).code, figures()[2]) == (0, before)
    counted = {e["kind_of_call"]: e["adjusted"] for e in renonce("report", "calls", "--json").lines}
    assert counted == {"revoke": 1, "other": 2, "lead-out-of-turn": 0}


def test_the_tables_hold_no_names_and_rebuild_to_the_same_rows(renonce, season, location):
    before = everything(location)
    assert all(before)
    assert "Hélène" not in str(before)
    sql(location, "DELETE FROM revokes")
    assert (renonce("rebuild").code, everything(location)) == (0, before)


def test_tables_from_an_earlier_release_are_rebuilt_unasked(renonce, season, location):
    sql(location, "ALTER TABLE revokes DROP COLUMN role")
    sql(location, "UPDATE settings SET value = '0' WHERE name = 'tables'")
    assert renonce("sql", "SELECT count(role) AS n FROM revokes", "--json").json == {"n": 3}


def test_a_query_cannot_write_and_cannot_run_for_ever(renonce, season, location, tmp_path):
    before, events = everything(location), event_count(location)
    for statement in (
        "DELETE FROM deals",
        "COMMIT; DELETE FROM deals",
        "SELECT 1; COMMIT; DELETE FROM deals",
        "WITH gone AS (DELETE FROM deals RETURNING id) SELECT * FROM gone",
        "SELECT * INTO copied FROM deals",
        f"VACUUM INTO '{tmp_path / 'made'}'",
        f"ATTACH '{tmp_path / 'made'}' AS other",
    ):
        assert renonce("sql", statement).code == 1
    assert (everything(location), event_count(location), (tmp_path / "made").exists()) == (
        before,
        events,
        False,
    )
    endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n"
    assert "time limit" in renonce("sql", endless, "--timeout", 0.1).err


def test_a_cell_never_becomes_a_formula(renonce, season):
    query = "SELECT event, -50 AS score, ' +1' AS \"@a\" FROM deals WHERE event LIKE '=%' LIMIT 1"
    printed = renonce("sql", query, "--csv").out.splitlines()
    assert list(csv.reader(printed)) == [["event", "score", "'@a"], ["'=Autumn()", "-50", "' +1"]]


def test_the_docs_name_every_column_and_their_queries_run(renonce, season):
    for table in TABLES.keys() - {"void_deals"}:
        documented = re.search(rf"^\| `{table}` \|(.*)", DOCS, re.M)[1]
        assert re.findall(r"`(\w+)`", documented) == list(tables.columns(table))
    queries = re.sub("--.*", "", re.search("```sql(.*?)```", DOCS, re.S)[1]).strip("\n;").split(";")
    assert [renonce("sql", query, "--json").code for query in queries] == [0] * 10


def test_the_documented_role_sees_the_tables_and_no_text(renonce, postgres_server):
    url = postgres_server.new_database()
    name = url.rpartition("/")[2]
    renonce("record", "new", *EAST_RUFFS, "--db", url)
    postgres_server.administer(re.search("```postgresql(.*?)```", DOCS, re.S)[1], name)
    renonce("rebuild", "--db", url)
    analyst = postgres_server.url(name, "analyst")
    assert renonce("report", "roles", "--db", analyst, "--json").json["revokes"] == 1
    with pytest.raises(psycopg.errors.InsufficientPrivilege):
        sql(analyst, "SELECT * FROM texts")
    as_superuser = renonce(
        "sql", "SELECT pg_ls_dir('.')", "--db", postgres_server.url(name, "postgres")
    )
    assert "permission denied" in as_superuser.err


def test_a_players_name_in_a_label_stays_out_of_the_tables(renonce):
    renonce("record", "new", "player N Zoe Quill", "event Lesson for ZOE QUILL", "table Quill")
    row = renonce("sql", "SELECT event, table_name FROM deals", "--json").json
    assert row == {"event": "Lesson for …", "table_name": "…"}
