"""Several logs, each with its own keeper and key, that send each other files."""

import gzip
import json
from itertools import count

from renonce.adapters.cli.main import run

from support import EAST_RUFFS


def unpacked(path):
    """Return the text inside a parcel."""
    return gzip.decompress(path.read_bytes().partition(b"\n")[2][:-96]).decode()


class LogOwner:
    """One person's log and signing key. Calling it runs a command and returns its JSON lines."""

    def __init__(self, name, location, folder, capsys, monkeypatch):
        self.name, self.location, self.folder = name, location, folder
        self.capsys, self.monkeypatch, self.sent = capsys, monkeypatch, count()

    def run(self, *arguments):
        """Run a command, and return its exit code, its output and its warnings."""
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
        """Run a command that must be refused, and return the message."""
        code, _, told = self.run(*arguments, "--json")
        assert code == 1, told
        return told

    def incident(self, *lines):
        """Record the usual revoke, and return the id of its deal."""
        return self.one("record", "new", *EAST_RUFFS, "result 9", *lines)["id"]

    def parcel(self, *arguments):
        """Export a parcel, and return its path."""
        path = self.folder / f"{self.name}-{next(self.sent)}.renonce"
        self("export", "--format", "cases", "-o", path, *arguments)
        return path

    def send(self, other, *arguments):
        return other("import", self.parcel(*arguments), "--accept")

    def exchange(self, other):
        self.send(other)
        other.send(self)

    def told(self, deal):
        """Return the text of a deal's history."""
        return " ".join(each["text"] for each in self("history", deal))

    @property
    def key(self):
        return self("keys")[0]["key"]
