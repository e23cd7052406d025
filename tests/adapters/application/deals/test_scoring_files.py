"""`import` loads a scoring file into a session, whatever its name and wherever it is found."""

import io
import zipfile
from base64 import b64encode
from contextlib import suppress

import pytest

from renonce.adapters import api
from renonce.adapters.application import bulk_import, checking, importing, workers

from support.access_files import BOOLEAN, INTEGER, TEXT, AccessFile
from support.deals import play_a_deal
from support.scoring_files import element, traveller_line, usebio, usebio_of

COLUMNS = (
    dict.fromkeys(("ID", "Section", "Table", "Round", "Board", "PairNS", "PairEW"), INTEGER)
    | dict.fromkeys(("Remarks", "NS/EW", "Contract", "Result"), TEXT)
    | {"Erased": BOOLEAN}
)
BOARDS = range(1, 7)


def bridgemate():
    """North makes 3NT on each board."""
    file = AccessFile(4)
    table = file.table("ReceivedData")
    keyed = {"Section": 1, "Table": 1, "Round": 1, "PairNS": 1, "PairEW": 2}
    keyed |= {"NS/EW": "N", "Contract": "3 NT", "Result": "="}
    rows = [(0, file.row(COLUMNS, keyed | {"ID": n, "Board": n})) for n in BOARDS]
    file.define(table, COLUMNS, [file.data(table, rows)], len(rows))
    return file.content()


def export(tricks=10):
    """The scoring program's export of the same session, in which board 1 has been corrected."""
    lines = {n: traveller_line(1, 2, "3NT", "N", tricks if n == 1 else 9) for n in BOARDS}
    return usebio_of(*(element("BOARD", line, BOARD_NUMBER=n) for n, line in lines.items()))


@pytest.fixture
def folder(tmp_path):
    def write(**files):
        (tmp_path / "in").mkdir(exist_ok=True)
        for name, content in files.items():
            (tmp_path / "in" / name).write_bytes(content)
        return tmp_path / "in"

    return write


@pytest.fixture
def log(tmp_path):
    with api.Log(tmp_path / "log.db", user="Test Director") as opened:
        yield opened


def scores(log):
    return [row["score_ns"] for row in log.sql("SELECT score_ns FROM results ORDER BY board")]


@pytest.mark.parametrize("content", [export(), bridgemate()], ids=["usebio", "bws"])
def test_a_scoring_file_is_loaded_once_whatever_its_name(log, folder, content):
    path = folder(deals=content) / "deals"
    (first,) = log.import_files(path)
    (session,) = log.sessions()
    assert first == {"file": str(path), "session": session["id"], "new": True}
    assert session["results"] == len(BOARDS)
    before = log.verify()
    assert log.import_files(path) == [first | {"new": False}]
    assert log.load_session("new", path)["id"] == session["id"]
    assert log.verify() == before


@pytest.mark.parametrize("with_workers", [False, True])
def test_a_folder_gives_its_deals_and_a_session_for_each_scoring_file(
    log, folder, monkeypatch, with_workers
):
    if with_workers:
        monkeypatch.setattr(checking, "LARGE_INPUT", 0)
        monkeypatch.setattr(workers, "cores", lambda: 3)
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as writing:
        writing.writestr("second", usebio(2, 2, seed=2))
    swiss = usebio_of(kind="SWISS_TEAMS")
    path = folder(a=usebio(2, 2), b=play_a_deal(1).pbn().encode(), c=archive.getvalue(), d=swiss)
    assert [each["source"]["file"] for each in log.import_files(path)] == [str(path / "b")]
    assert len(log.sessions()) == 2


def test_a_scoring_file_that_is_named_and_cannot_be_loaded_is_an_error(log, folder):
    with pytest.raises(api.Refused) as caught:
        log.import_files(folder(a=usebio_of(kind="INDIVIDUAL")) / "a")
    assert (caught.value.code, log.sessions()) == ("kind-not-scored", [])


@pytest.mark.parametrize("names", ["ab", "ba"])
def test_a_bws_and_its_export_make_one_session_and_the_correction_stands(log, folder, names):
    path = folder(**dict(zip(names, [bridgemate(), export()], strict=True)))
    for _ in range(2):
        log.import_files(path)
        assert len(log.sessions()) == 1
        assert scores(log)[0] == 430


def test_a_second_export_of_one_import_is_not_loaded_over_the_first(log, folder):
    path = folder(a=bridgemate(), b=export(), c=export(tricks=8))
    log.import_files(path)
    assert (len(log.sessions()), scores(log)[0]) == (1, 430)
    with pytest.raises(api.Refused) as caught:
        log.import_files(path / "b", path / "c")
    assert caught.value.code == "same-session"


def test_an_export_corrects_one_that_came_in_an_earlier_import(log, folder):
    log.import_files(folder(a=bridgemate(), c=export()))
    log.import_files(folder(b=export(tricks=8)) / "b")
    assert (len(log.sessions()), scores(log)[0]) == (1, -50)


@pytest.mark.parametrize("names", ["ab", "ba"])
def test_a_bws_and_its_export_imported_apart_make_one_session(log, folder, names):
    path = folder(a=bridgemate(), b=export())
    for name in names:
        with suppress(api.Refused):
            log.import_files(path / name)
    assert (len(log.sessions()), scores(log)[0]) == (1, 430)


def test_a_dry_run_foresees_that_a_second_copy_of_a_file_adds_nothing(log, folder, monkeypatch):
    monkeypatch.setattr(bulk_import, "BATCH", 1)
    deal = play_a_deal(1).pbn().encode()
    paths = sorted(folder(a=deal, b=deal, c=export(), d=export()).iterdir())
    for dry_run in (True, False):
        first, second, *loaded = log.import_files(*paths, dry_run=dry_run)
        assert first["id"] == second["id"] is not None
        assert [each["new"] for each in loaded] == [True, False]


def test_a_file_that_another_import_loads_meanwhile_is_not_called_new(log, folder, monkeypatch):
    path = folder(a=export()) / "a"

    def load_it_first(*_):
        log.load_session("new", path)

    monkeypatch.setattr(importing, "_of_the_same_evening", load_it_first)
    assert [each["new"] for each in log.import_files(path)] == [False]


def test_a_bws_of_another_session_is_not_joined(log, folder):
    log.import_files(folder(a=bridgemate(), b=usebio(1, len(BOARDS))))
    assert len(log.sessions()) == 2


def test_a_scoring_file_is_refused_when_a_key_is_asked_for(renonce, folder, tmp_path):
    db = ("--db", tmp_path / "cli.db")
    ran = renonce("import", folder(a=export()), "--key", "0" * 32, *db)
    assert "a: It is not signed" in " ".join(ran.err.split())
    assert renonce("sessions", "--json", *db).lines == []


def test_check_points_to_import(renonce, folder):
    ran = renonce("check", folder(a=export()) / "a")
    assert (ran.code, "scoring file" in ran.err, "import" in ran.err) == (2, True, True)


def test_the_command_line_names_the_session_and_a_dry_run_stores_nothing(renonce, folder, tmp_path):
    path, db = folder(a=bridgemate(), b=export()), ("--db", tmp_path / "cli.db")
    tried = renonce("import", path, "--dry-run", *db)
    said = " ".join(tried.out.split())
    assert "would be loaded as a new session" in said
    assert "would be added to the same session" in said
    assert (tried.code, db[1].exists()) == (0, False)
    done = renonce("import", path, *db)
    (session,) = renonce("sessions", "--json", *db).lines
    assert (done.code, done.out.count(session["id"][-6:])) == (0, 2)
    again = renonce("import", path / "b", "--json", "--dry-run", *db)
    assert (again.json["session"], again.json["new"]) == (session["id"], False)


def test_http_takes_a_scoring_file_as_text_or_base64(client):
    packed = {"base64": b64encode(bridgemate()).decode()}
    tried = client.post("/api/import?dry_run=true", json=packed).json()
    assert tried == [{"file": "file", "session": None, "new": True}]
    assert client.get("/api/sessions").json() == []
    for sent in (packed, {"text": usebio(2, 2).decode()}):
        (loaded,) = client.post("/api/import", json=sent).json()
        assert client.get(f"/api/sessions/{loaded['session']}").json()["results"]
    for wrong in ({}, packed | {"text": "board 1"}, {"base64": "é"}):
        assert client.post("/api/import", json=wrong).status_code == 422
