"""A throw-away PostgreSQL server on the loopback address."""

import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from contextlib import contextmanager
from pathlib import Path

import psycopg

PASSWORD = "not-a-secret"


def programs():
    """Return the folder of PostgreSQL's programs, or None if they are not installed."""
    found = shutil.which("initdb")
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return Path(found).resolve().parent if found else debian[-1].parent if debian else None


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    def __init__(self, *, durable=False):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="renonce-")), free_port()
        # PostgreSQL will not run as root.
        self.user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self.run(
            "initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"
        )
        self.options = f"-p {self.port} -h 127.0.0.1 -k '' " + ("" if durable else "-F")
        self.control("start")
        self.administer(f"CREATE ROLE renonce LOGIN PASSWORD '{PASSWORD}'")

    def run(self, program, *arguments):
        command = [programs() / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, capture_output=True)

    def control(self, action, mode="fast"):
        self.run("pg_ctl", action, "-w", "-m", mode, "-o", self.options, "-l", self.folder / "log")

    @contextmanager
    def full_disk(self):
        """Stop every open connection from writing to a file, and restart the server afterwards."""
        with psycopg.connect(self.url("postgres", "postgres")) as connection:
            found = connection.execute("SELECT pid FROM pg_stat_activity WHERE usename = 'renonce'")
            for (pid,) in found.fetchall():
                subprocess.run(["prlimit", f"--pid={pid}", "--fsize=1"], user=self.user)
        yield
        self.control("restart", "immediate")

    def url(self, name, role="renonce"):
        return f"postgresql://{role}:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def administer(self, sql, name="postgres"):
        """Run SQL as the superuser."""
        with psycopg.connect(self.url(name, "postgres"), autocommit=True) as connection:
            connection.execute(sql)

    def new_database(self):
        """Create an empty database that an ordinary role owns, and return its URL."""
        name = f"test_{uuid.uuid4().hex}"
        self.administer(f"CREATE DATABASE {name} OWNER renonce")
        return self.url(name)

    def close(self):
        self.control("stop", "immediate")
        shutil.rmtree(self.folder)
