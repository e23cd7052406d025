"""A large archive is read in other processes, and nobody should be able to tell."""

import itertools
import re
import sys
from functools import partial

import pytest

from renonce.adapters import api
from renonce.adapters.application import checking, workers
from renonce.adapters.formats.files import File, files, memory_file
from renonce.domain.clauses import RuleSet

from support import EAST_RUFFS, FOUR_SPADES
from support.databases import sql
from support.deals import play_a_deal
from support.server import serving

pytestmark = pytest.mark.slow


@pytest.fixture
def use_workers(monkeypatch):
    monkeypatch.setattr(workers, "cores", lambda: 3)
    return partial(monkeypatch.setattr, checking, "LARGE_INPUT", 0)


@pytest.fixture
def archive(tmp_path):
    """Revokes, repeats, inherited tags, a bad deal, a table record and a stray file."""
    games = [play_a_deal(seed % 90, 0.01).pbn(Event="#" if seed else "███") for seed in range(100)]
    games[50] = games[50].replace('[Contract "', '[Contract "9')
    (folder := tmp_path / "archive").mkdir()
    (folder / "a.pbn").write_text("".join(games), encoding="utf-8")
    (folder / "b.jpg").write_bytes(bytes(99))
    (folder / "c.txt").write_text("\n".join(EAST_RUFFS))
    return folder


@pytest.mark.parametrize("options", [(), ("--json",), ("--full", "--lang", "fr", "--laws", "club")])
def test_check_prints_the_same(renonce, archive, use_workers, options):
    alone = renonce("check", archive, *options)
    use_workers()
    assert checking.worker_count(files([archive])) == 3
    assert renonce("check", archive, *options) == alone
    assert (alone.code, alone.err.count("\n"), alone.out.count("64") > 5) == (1, 2, True)


def test_import_stores_the_same(renonce, archive, use_workers, location, tmp_path):
    def imported(log):
        ran = renonce("import", archive, "--db", log)
        columns = "event, version, board_key, revokes, transfer_score_ns"
        rows = sql(log, f"SELECT {columns} FROM deals ORDER BY id")
        return re.sub("[0-9a-f]{8} ·", "", ran.out), ran.err, rows

    alone = imported(str(tmp_path / "alone.db"))
    use_workers()
    assert imported(location) == alone
    assert renonce("verify", "--db", location, "--json").json["deals"] == 100
    assert "0 stored, 100 already in the log" in renonce("import", archive, "--db", location).out


def test_import_gives_the_same_summaries(renonce, archive, use_workers, tmp_path):
    def summaries(log):
        lines = renonce("import", archive, "--db", tmp_path / log, "--json").lines
        return [each | {"id": bool(each["id"]), "origin": bool(each["origin"])} for each in lines]

    alone = summaries("alone.db")
    use_workers()
    assert summaries("shared.db") == alone


def test_an_exported_log_comes_in_whole_or_not_at_all(renonce, archive, use_workers, tmp_path):
    renonce("import", archive)
    renonce("export", "--format", "log", "-o", exported := tmp_path / "whole.log")
    (cut := tmp_path / "cut.log").write_bytes(exported.read_bytes()[:-999])
    use_workers()
    assert "cut off" in renonce("import", cut, "--db", tmp_path / "new.db").err
    assert "100 stored" in renonce("import", exported, "--db", tmp_path / "new.db").out


@pytest.mark.parametrize("command", ["check", "import"])
@pytest.mark.parametrize("large", [False, True])
def test_a_lone_deal_is_shown_whole(renonce, archive, use_workers, command, large):
    (archive / "a.pbn").unlink()
    (archive / "c.txt").write_text("\n".join(FOUR_SPADES))
    if large:
        use_workers()
    assert "West leads to trick 1" in renonce(command, archive).out


def test_standard_input_is_never_left_to_a_worker(archive, use_workers):
    use_workers()
    assert checking.worker_count(files([archive, "-"])) == 0


def test_a_worker_that_dies_is_an_error_not_a_short_count(
    renonce, archive, use_workers, monkeypatch
):
    use_workers()
    monkeypatch.setattr(workers, "_COMMAND", (sys.executable, "-c", ""))
    ran = renonce("check", archive)
    assert (ran.code, ran.out, "cut short" in ran.err) == (2, "", True)


def test_workers_that_did_not_read_the_same_bytes_are_not_believed(archive):
    one, other = (files([archive / name]) for name in ("a.pbn", "c.txt"))
    jobs = [partial(checking.check, each, RuleSet.LAWS_2017) for each in (one, other)]
    with pytest.raises(api.CannotOpen, match="changed"):
        list(workers.in_turn(jobs, lambda _: None))


def test_a_fault_in_a_worker_is_raised_as_itself():
    broken = File("x", 0, partial(itertools.islice, "too few arguments"))
    with pytest.raises(TypeError, match="islice"):
        list(workers.in_turn([partial(checking.check, [broken], RuleSet.CLUB)], lambda _: None))


def test_an_upload_is_shared_among_workers_and_told_the_same(
    renonce, archive, use_workers, tmp_path, monkeypatch
):
    renonce("import", archive / "c.txt")
    renonce("export", "--format", "cases", "-o", archive / "d.renonce")

    def told(log):
        sent = [("file", (name, (archive / name).read_bytes())) for name in ("a.pbn", "d.renonce")]
        with serving(str(tmp_path / log)) as server:
            page = server.client().post("/import", files=sent).text
        return re.sub("[0-9a-f-]{32,36}", "", page)

    alone, started, start = told("alone.db"), [], workers._Worker.start
    use_workers()
    monkeypatch.setattr(workers._Worker, "start", lambda *sent: started.append(start(*sent)))
    assert (told("shared.db"), len(started)) == (alone, 4)
    assert "Board" in alone


def test_small_deals_are_taken_in_runs_and_large_ones_are_not():
    def runs(game):
        found = checking.read_part([memory_file("a.pbn", 30 * game.encode())], lambda _: None)
        return [len(run) for _, run in found]

    assert runs(play_a_deal(1).pbn()) == [20, 10]
    assert max(runs(play_a_deal(1).pbn(Annotator="x" * 100_000))) <= 3
