"""Record a release: `python tests/promises/freeze.py CHECKOUT tests/golden/release-VERSION`.

It needs PostgreSQL's programs. It adds what the folder lacks, and changes nothing that is there.
"""

import io
import json
import os
import runpy
import shutil
import subprocess
import sys
import tempfile
from contextlib import chdir, closing, redirect_stderr, redirect_stdout
from pathlib import Path
from types import SimpleNamespace


def renonce(*arguments):
    from renonce.adapters.cli.main import run

    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        code = run([str(each) for each in arguments])
    return SimpleNamespace(code=code, out=out.getvalue(), err=err.getvalue())


def write_json(path, value):
    text = json.dumps(value, indent=1, ensure_ascii=False)
    path.write_text(text + "\n", encoding="utf-8")


def freeze_log(location, folder):
    from promises import season
    from promises.doors import Script, serving

    script = Script(renonce, location)
    deals = season.play(script, "imported")
    with tempfile.TemporaryDirectory() as scratch:
        season.play_on(script, Script(renonce, f"{scratch}/committee.db"), Path(scratch))
    invitation = script.invitation("Anne Martin", "committee")
    with serving(location) as client:
        director = client(script.invitation("Claire Arbitre", "director"))
        (session,) = director.cookies.values()
        sent = {"json": {"lines": season.REPORTED}, "headers": {"Idempotency-Key": "table-5"}}
        deals["sent over the web"] = director.post("/api/deals/new/lines", **sent).json()["id"]
    season.hand_over(script, deals, folder)
    access = {"invitation": invitation, "session": session}
    write_json(folder / "figures.json", {"deals": deals, **access, **season.figures(script)})


def dump(programs, url):
    """Dump a database as plain SQL, which loads without psql and under any role."""
    options = ["--no-owner", "--no-privileges", "--rows-per-insert=1000", "--encoding=UTF8"]
    printed = subprocess.check_output([programs / "pg_dump", *options, url], encoding="utf-8")
    lines = [line for line in printed.splitlines() if line and not line.startswith(("--", "\\"))]
    return "\n".join(lines) + "\n"


def freeze(postgres):
    """Write to the working directory, so that no absolute path is stored."""
    from promises import RECORDS

    if not Path("imported").exists():
        shutil.copytree(RECORDS, "imported")
    if not (folder := Path("sqlite")).exists():
        folder.mkdir()
        freeze_log(folder / "log.db", folder)
    if not (folder := Path("postgresql")).exists():
        folder.mkdir()
        with closing(postgres["Server"]()) as server:
            url = server.new_database()
            freeze_log(url, folder)
            (folder / "log.sql").write_text(dump(postgres["programs"](), url), encoding="utf-8")


def main(checkout, target):
    namespace = str(checkout / ".ci" / "namespace")
    sys.path[:1] = [namespace, str(Path(__file__).resolve().parents[1])]
    target.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, chdir(target):
        os.environ.update(
            PYTHONPATH=namespace,
            LANGUAGE="en",
            RENONCE_USER="Test Director",
            RENONCE_KEY=f"{scratch}/key.pem",
        )
        from renonce.adapters import api

        assert Path(api.__file__).resolve().is_relative_to(checkout), "Another release was loaded."
        freeze(runpy.run_path(checkout / "tests" / "support" / "postgres.py"))


if __name__ == "__main__":
    main(*(Path(each).resolve() for each in sys.argv[1:]))
