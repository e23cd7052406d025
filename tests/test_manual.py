"""The manual's examples run as written, its links lead somewhere, and its reference is current.

Each page starts in a folder that holds only `examples/`, and its blocks run in order. A `text`
block shows lines that the block before it printed, with `…` for whatever is left out. `DEAL`
stands for the latest deal, and `FINGERPRINT` for this computer's key.
"""

import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest

from support import ROOT
from support.server import serving

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
OTHER_PROGRAMS = {"cd", "docker", "git", "make", "pip", "pipx", "py", "python", "python3"}
"""These install or build, which no test may do to the machine that it runs on."""
ANSWERS = "--offender defender --trick 3 --won-by offender --later 2 --tricks 9"
"""A test has no terminal, so these go to a `rule` whose comment says that it asks."""


class Reader:
    """Someone who tries each example of a page. There is a method for each kind of block."""

    def __init__(self, renonce, capsys):
        self.renonce, self.capsys, self.printed = renonce, capsys, None

    def sh(self, block):
        self.printed = "".join(map(self._command, block.replace("\\\n", "").splitlines()))

    powershell = sh

    def console(self, block):
        for exchange in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
            command, _, shown = exchange.partition("\n")
            self.sh(command)
            self.text(shown)

    def record(self, block):
        Path("record.txt").write_text(block, encoding="utf-8")
        self.sh("renonce check record.txt")

    def python(self, block):
        exec(block, {})
        self.printed = self.capsys.readouterr().out

    def text(self, block):
        if self.printed is None:
            return  # It follows no example, so it is a diagram.
        for shown in re.split("[…\n]", block):
            assert " ".join(shown.split()) in " ".join(self.printed.split())

    def sql(self, block):
        """The analysts' own tests run these, on both databases."""

    postgresql = sql

    def _command(self, line):
        program, *arguments = shlex.split(self._filled_in(line), comments=True) or [None]
        if program is None or program in OTHER_PROGRAMS:
            return ""
        if program == "curl":
            return self._post(*arguments)
        assert program == "renonce", line
        if arguments[0] == "serve":
            arguments.append("--help")  # It would never end, so only its options are checked.
        if arguments[0] == "rule" and "# asks" in line:
            arguments += ANSWERS.split()
        ran = self.renonce(*arguments)
        assert ran.code == 0, (line, ran.err)
        return ran.out + ran.err

    def _filled_in(self, line):
        if "DEAL" in line:
            line = line.replace("DEAL", self.renonce("deals", "--json").lines[0]["id"])
        if "FINGERPRINT" in line:
            line = line.replace("FINGERPRINT", self.renonce("keys", "--json").lines[0]["key"])
        return line

    def _post(self, url, *options):
        """Send what curl would, to the same path on a server of the test's own."""
        given = list(zip(options[::2], options[1::2], strict=True))
        headers = [tuple(value.split(": ")) for flag, value in given if flag == "-H"]
        path = url.removeprefix("http://127.0.0.1:8000")
        assert path.startswith("/")
        with serving("served.db") as served, served.client() as client:
            answer = client.post(path, headers=headers, content=dict(given)["-d"])
        return answer.raise_for_status().text


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run_and_print_what_is_shown(page, renonce, capsys, monkeypatch, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "club" / "examples")
    monkeypatch.chdir(tmp_path / "club")
    reader = Reader(renonce, capsys)
    for kind, block in BLOCK.findall(page.read_text(encoding="utf-8")):
        getattr(reader, kind)(block)


def test_the_command_reference_is_up_to_date():
    script = runpy.run_path(str(ROOT / ".ci" / "commands.py"))
    assert script["PAGE"].read_text(encoding="utf-8") == script["reference"](), "Run `make docs`."


def prose(page):
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    """Return the anchors that GitHub gives to a page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def leads_somewhere(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose(page))
    assert [link for link in links if not leads_somewhere(link, page)] == []
