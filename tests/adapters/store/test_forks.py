"""Two logs add to one deal apart, and their events are then put together."""

import json
import random
import shutil
from contextlib import closing, contextmanager

import pytest

from renonce.adapters import api
from renonce.adapters.application import repository
from renonce.adapters.application.context import open_log
from renonce.adapters.store import appending, seals, streams

from support import EAST_RUFFS, ROOT
from support.databases import drop_guards, sql, stream


@contextmanager
def writing(location):
    with closing(open_log(location)) as database, database.writing() as transaction:
        yield transaction


def history(location, deal):
    with writing(location) as transaction:
        return streams.opened(transaction, deal)


def send(deal, source, target):
    theirs = history(source, deal)
    with writing(target) as transaction:
        ours = streams.opened(transaction, deal)
        rows, branches = seals.grafted(deal, ours.links, theirs.links)
        texts = [text for digest, text in theirs.texts.items() if digest not in ours.texts]
        appending.append_sealed(transaction, rows, texts, branches)
    return len(rows)


def record(location, deal, *lines):
    with api.Log(location, user="Ann") as log:
        return log.record(deal, *lines)


@pytest.fixture
def forked(location, tmp_path):
    """Each log has a statement that the other has not seen, and the away one is the earlier."""
    away, deal = tmp_path / "away.db", stream(record(location, "new", *EAST_RUFFS))
    send(deal, location, away)
    record(away, deal, "statement E away", "ask S E")
    record(location, deal, "statement N home")
    return deal, location, away


def test_both_logs_replay_the_same_events_in_the_same_order(forked, renonce):
    deal, home, away = forked
    assert (send(deal, home, away), send(deal, away, home), send(deal, home, away)) == (1, 2, 0)
    here, there = (renonce("history", deal, "--db", each, "--json").lines for each in (home, away))
    assert here == there
    assert [each["event"][:5] for each in here[-3:]] == ["state", "query", "state"]
    assert "home" in here[-1]["text"]
    assert [renonce("verify", "--db", e, "--json").json["deals"] for e in (home, away)] == [1, 1]


def test_the_next_command_names_every_end_that_it_saw(forked):
    deal, home, away = forked
    send(deal, away, home)
    ends = seals.heads(history(home, deal).links)
    record(home, deal, "result 9")
    (only,) = seals.heads(history(home, deal).links)
    assert len(ends) == 2
    assert set(seals.follows(only)) == {each.seal for each in ends}


def test_a_fix_follows_its_event_when_a_fork_moves_it(forked, renonce):
    deal, home, away = forked
    renonce("fix", deal, 13, "statement N mended", "--reason", "x", "--db", home)
    send(deal, away, home)
    *_, fix = history(home, deal).log
    assert fix.event.edits[0].version == 15
    assert (
        "$seal"
        in json.loads(history(home, deal).links[-1].row.state)["data"]["edits"][0]["version"]
    )
    statements = repository.case_of(deal, history(home, deal).log).assessment.deal.proceedings
    assert [each.text for each in statements.statements] == ["away", "mended"]


def test_a_fork_survives_a_backup_an_export_and_a_dossier(forked, renonce, tmp_path):
    deal, home, away = forked
    send(deal, away, home)
    wanted = renonce("history", deal, "--db", home, "--json").lines
    renonce("backup", "-o", tmp_path / "backup.db", "--db", home)
    renonce("export", "--format", "log", "-o", tmp_path / "export", "--db", home)
    renonce("import", tmp_path / "export", "--db", tmp_path / "imported.db")
    for copy in ("backup.db", "imported.db"):
        assert renonce("history", deal, "--db", tmp_path / copy, "--json").lines == wanted
    renonce("dossier", deal, "-o", tmp_path / "dossier.html", "--db", home)
    assert renonce("verify", tmp_path / "dossier.html", "--json").json["seal"] == wanted[-1]["seal"]


@pytest.mark.parametrize(
    "tampering",
    [
        "DELETE FROM branches",
        "UPDATE branches SET parent = '00'",
        "DELETE FROM stored_events WHERE originator_version > 12 AND topic = 'statement-given.1'",
        "DELETE FROM stored_events WHERE topic = 'query-made.1'",
    ],
)
def test_a_branch_that_is_tampered_with_is_damage(forked, renonce, tampering):
    deal, home, away = forked
    send(deal, away, home)
    record(home, deal, "result 9")
    drop_guards(home)
    sql(home, tampering)
    assert [renonce(*each, "--db", home).code for each in (["show", deal], ["verify"])] == [1, 1]


@pytest.mark.parametrize("seed", range(4))
def test_the_order_depends_only_on_the_set_of_events(tmp_path, seed):
    chance, logs = random.Random(seed), [tmp_path / f"{name}.db" for name in "abc"]
    deal = stream(record(logs[0], "new", *EAST_RUFFS))
    for other in logs[1:]:
        send(deal, logs[0], other)
    for number in range(12):
        record(chance.choice(logs), deal, f"statement N {number}", "statement S Yes")
        if chance.random() < 0.5:
            send(deal, *chance.sample(logs, 2))
    for source, target in [(1, 0), (2, 0), (0, 1), (0, 2)]:
        send(deal, logs[source], logs[target])
    first, *others = ([each.seal for each in history(log, deal).log] for log in logs)
    assert (len(first), others) == (12 + 24, [first, first])


def test_format_1_events_name_the_ruling_or_appeal_that_they_meant(tmp_path):
    log = shutil.copy(ROOT / "tests/golden/release-0.1.0/sqlite/log.db", tmp_path)
    named = set()
    for (deal,) in sql(log, "SELECT DISTINCT deal_id FROM rulings"):
        ruling = appeal = None
        for each in history(log, deal.replace("-", "")).log:
            wanted = {"amends": ruling, "against": ruling, "appeal": appeal}
            found = {name: version for name, version in each.event if name in wanted}
            assert found == {name: wanted[name] for name in found}
            named |= found.keys()
            ruling = each.version if getattr(each.event, "ruling", None) else ruling
            appeal = each.version if "against" in found else appeal
    assert named == {"amends", "against", "appeal"}


def test_a_command_cannot_be_replayed_without_an_end_that_it_saw(forked):
    deal, home, away = forked
    send(deal, away, home)
    record(home, deal, "result 9")
    links = history(home, deal).links
    with pytest.raises(api.Damaged, match="missing"):
        seals.in_order(deal, [each for each in links if each.row.stream == deal])
