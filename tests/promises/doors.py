"""Drives the command line and the server as a script would."""

import json
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import httpx


class Script:
    """Runs commands on one log, and returns the JSON that they print."""

    def __init__(self, renonce, location):
        self.renonce, self.location = renonce, location

    def __call__(self, command, *arguments):
        ran = self.renonce(*command.split(), *arguments, "--db", self.location, "--json")
        assert ran.code == 0, (command, arguments, ran.err)
        return [json.loads(line) for line in ran.out.splitlines()]

    def one(self, command, *arguments):
        (only,) = self(command, *arguments)
        return only

    def version_of(self, deal, event):
        """Return the version of the last event of that kind."""
        history = self("history", deal)
        return [each["version"] for each in history if each["event"].startswith(event)][-1]

    def invitation(self, name, role):
        link = self.one("invite", name, "--role", role, "--url", "http://127.0.0.1")["link"]
        return link.removeprefix("http://127.0.0.1")


@contextmanager
def serving(location):
    """Run `renonce serve`, and yield a function that makes a client from an invitation."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url, clients = f"http://127.0.0.1:{port}", []

    def client(invitation=None):
        settings = {"trust_env": False, "timeout": 60, "verify": False}
        clients.append(httpx.Client(base_url=url, headers={"origin": url}, **settings))
        if invitation:
            assert clients[-1].post(invitation).status_code == 303
        return clients[-1]

    command = [sys.executable, "-m", "renonce.adapters.cli", "serve", "--login"]
    command += ["--port", str(port), "--db", str(location)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        try:
            _wait_for(server, client())
            yield client
        finally:
            for each in clients:
                each.close()
            server.terminate()


def _wait_for(server, client):
    while True:
        assert server.poll() is None, "The server did not start."
        try:
            client.get("/static/none")
        except httpx.ConnectError:
            time.sleep(0.05)
        else:
            return
