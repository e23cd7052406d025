"""The web application, served on the loopback address for as long as a test needs it."""

import socket
import threading
import time
from contextlib import contextmanager

import httpx
import uvicorn

from renonce.adapters.application import people
from renonce.adapters.application.repository import Request
from renonce.adapters.web import app
from renonce.adapters.web.visitors import Settings


class Served:
    def __init__(self, application, url):
        self.application, self.url = application, url
        self.database = application.state.site.context.database

    def link(self, name, office, **more):
        """Invite someone, and return the link."""
        made = people.invite(self.database, name, people.Office(office), Request("Owner"), **more)
        return self.url + made.path

    def client(self, office=None, name=None):
        """Return a client that sends a browser's headers, signed in if it is given a role."""
        made = httpx.Client(
            base_url=self.url,
            headers={"origin": self.url},
            trust_env=False,
            timeout=60,
            verify=False,
        )
        if office:
            assert made.post(self.link(name or f"Some {office}", office)).status_code == 303
        return made


@contextmanager
def serving(location, **settings):
    application = app.create(Settings(db=str(location), user="Test Director", **settings))
    server = uvicorn.Server(uvicorn.Config(application, log_level="warning", access_log=False))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        while thread.is_alive() and not server.started:
            time.sleep(0.01)
        try:
            yield Served(application, f"http://127.0.0.1:{listener.getsockname()[1]}")
        finally:
            server.should_exit = True
            thread.join()


def new_deal(client, lines):
    """Record these lines over HTTP as a new deal, and return its id."""
    answer = client.post("/api/deals/new/lines", json={"lines": lines})
    return answer.raise_for_status().json()["id"]
