"""Several logs, each with its own keeper and key, that send each other files."""

import gzip
import json
from itertools import count

from renonce.adapters.cli.main import run

from support import EAST_RUFFS


def unpacked(path):
    return gzip.decompress(path.read_bytes().partition(b"\n")[2][:-96]).decode()


class Office:
    def __init__(self, name, location, folder, capsys, monkeypatch):
        self.name, self.location, self.folder = name, location, folder
        self.capsys, self.monkeypatch, self.sent = capsys, monkeypatch, count()

    def run(self, *arguments):
        """The exit code, what was printed, and the warnings."""
        self.monkeypatch.setenv("RENONCE_KEY", str(self.folder / f"{self.name}.pem"))
        given = [*map(str, arguments), "--db", self.location, "--as", self.name]
        return run(given), *self.capsys.readouterr()

    def __call__(self, *arguments):
        code, out, self.warned = self.run(*arguments, "--json")
        assert code == 0, self.warned
        return [json.loads(line) for line in out.splitlines()]

    def one(self, *arguments):
        (only,) = self(*arguments)
        return only

    def refused(self, *arguments):
        code, _, told = self.run(*arguments, "--json")
        assert code == 1, told
        return told

    def incident(self, *lines):
        return self.one("record", "new", *EAST_RUFFS, "result 9", *lines)["id"]

    def parcel(self, *arguments):
        path = self.folder / f"{self.name}-{next(self.sent)}.renonce"
        self("export", "--format", "cases", "-o", path, *arguments)
        return path

    def send(self, other, *arguments):
        return other("import", self.parcel(*arguments), "--accept")

    def exchange(self, other):
        self.send(other)
        other.send(self)

    def told(self, deal):
        return " ".join(each["text"] for each in self("history", deal))

    @property
    def key(self):
        return self("keys")[0]["key"]
