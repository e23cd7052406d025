import mimetypes
import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from support import EAST_RUFFS, transfers
from support.server import serving


def opened(client, *lines):
    return client.post("/api/deals/new/lines", json={"lines": lines}).json()


def test_scripts_and_styles_keep_their_types_whatever_the_system_calls_them(tmp_path):
    for suffix in (".js", ".css"):
        mimetypes.add_type("text/plain", suffix)
    with serving(tmp_path / "log.db") as served:
        answers = [served.client().get(each) for each in ("/static/taps.js", "/shared/renonce.css")]
    types = [each.headers["content-type"].split(";")[0] for each in answers]
    assert types == ["text/javascript", "text/css"]


def test_the_api_gives_the_commands_summary_and_a_retry_records_nothing_more(location, renonce):
    with serving(location) as served:
        client, key = served.client(), {"idempotency-key": "k1"}
        first, again = (
            client.post("/api/deals/new/lines", json={"lines": EAST_RUFFS}, headers=key)
            for _ in range(2)
        )
        assert first.json() == again.json()
        deal = f"/api/deals/{first.json()['id']}"
        asked = {"lines": ["ask S E"], "version": 12}
        assert [
            client.post(f"{deal}/lines", json=asked, headers=key).json()["version"]
            for _ in range(2)
        ] == [13, 13]
        assert client.post(f"{deal}/lines", json=asked).status_code == 409
        assert (
            client.get(deal).json() == renonce("show", deal[-8:], "--db", location, "--json").json
        )


def test_a_form_from_an_outdated_page_is_told_what_changed_and_keeps_what_was_typed(client):
    deal = opened(client, *EAST_RUFFS, "result 9")
    client.post(f"/api/deals/{deal['id']}/lines", json={"lines": ["attention S"]})
    form = {"equity": "no-damage", "reason": "<i>Mine</i>", "version": deal["version"], "key": "k"}
    shown = client.post(f"/deals/{deal['id']}/do/decide", data=form).text
    assert "since the page was shown" in shown
    assert "South draws attention" in shown
    assert "&lt;i&gt;Mine" in shown
    form["version"] += 1
    assert [
        client.post(f"/deals/{deal['id']}/do/decide", data=form).status_code for _ in range(2)
    ] == [303, 303]
    assert client.get(f"/api/deals/{deal['id']}").json()["version"] == form["version"] + 1


def test_a_file_is_uploaded_or_pasted_but_a_log_is_not(alone):
    client, record = alone.client(), "\n".join([*EAST_RUFFS, "result 9"])
    assert "1 with a revoke" in client.post("/import", files={"file": ("a.txt", record)}).text
    assert "is not PBN" in client.post("/import", data={"text": "Dear Sir"}).text
    assert transfers(client.post("/api/import", json={"text": record}).json()[0]) == [2]
    assert len(client.get("/api/deals").json()) == 1
    assert (
        "command line"
        in client.post("/api/import", json={"text": '{"renonce-log": 1}'}).json()["detail"]
    )


def test_the_log_page_checks_a_checkpoint_and_a_dossier_and_erases_only_when_sure(client):
    deal = opened(client, *EAST_RUFFS, "player N Dupont")["id"]
    for content in (
        client.post("/api/checkpoints").content,
        client.get(f"/api/deals/{deal}/dossier").content,
    ):
        sent = (
            client.post("/log/verify", files={"file": ("f", each)})
            for each in (content, content[:-9])
        )
        assert [each.status_code for each in sent] == [200, 422]
    for sure, left in (("", True), ("true", False)):
        client.post("/log/forget", data={"name": "Dupont", "sure": sure})
        assert ("Dupont" in client.get(f"/deals/{deal}").text) is left


def test_an_outage_is_a_clear_page_and_the_application_recovers(own_postgres_server):
    with serving(own_postgres_server.new_database()) as served:
        client = served.client()
        deal = opened(client, *EAST_RUFFS)["id"]
        own_postgres_server.control("stop")
        down = client.get(f"/deals/{deal}")
        own_postgres_server.control("start")
        assert (down.status_code, "cannot be used just now" in down.text) == (503, True)
        assert client.get(f"/deals/{deal}").status_code == 200


@pytest.mark.ci_only
def test_schemathesis_finds_no_server_error(alone, tmp_path):
    deal = opened(alone.client(), *EAST_RUFFS, "result 9")["id"]
    (tmp_path / "schemathesis.toml").write_text(f'[parameters]\n"path.deal" = "{deal}"\n')
    options = "--checks not_a_server_error --phases examples,fuzzing --max-examples 15 --seed 1"
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{alone.url}/openapi.json"]
    ran = subprocess.run([*command, *options.split()], cwd=tmp_path, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout[-4000:]
    assert int(re.search(r"(\d+) generated", ran.stdout)[1]) > 200


@pytest.mark.slow
def test_serve_with_login_prints_a_first_invitation(tmp_path):
    command = [sys.executable, "-m", "renonce.adapters.cli", "serve", "--port", "0", "--login"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            link = next(line for line in process.stdout if "/join/" in line).strip()
            with httpx.Client(transport=httpx.HTTPTransport(retries=8), trust_env=False) as client:
                assert "<h1>Tonight" in client.post(link, follow_redirects=True).text
        finally:
            process.terminate()
