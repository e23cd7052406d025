"""The phone app: built, hosted in a sub-folder, and opened in a browser with a disk of its own."""

import asyncio
import json
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import httpx
from filelock import FileLock
from playwright.sync_api import Error, expect

from renonce.adapters.phone.engine import Engine

from support import ROOT

FOLDER = "club/our renonce"
PARTS = ROOT / "build" / "phone-parts"
PATIENCE = 180_000
"""Milliseconds. Python takes long to start in a browser on a busy machine."""


LAST_RELEASE = ROOT / "tests" / "golden" / "format-2-phone"
"""What the app of format 2 left in Chromium's storage, less its key, and the deals as it gave them.

A session and a ruling were marked as handed over by a download, and then board 9 was recorded.
"""


@contextmanager
def running(folder):
    """Run the phone's Python engine with no browser."""
    engine = Engine(str(folder), "/club/app")
    with closing(engine.site.context):
        yield engine


def ask(engine, address, body=None, method="POST", **sent):
    method = method if sent or body is not None else "GET"
    request = httpx.Request(method, "http://localhost", json=body, **sent)
    asking = engine.answer("Ann", method, address, request.headers, request.read())
    with ThreadPoolExecutor() as pool:  # The tests' browser may have a loop in this thread.
        return pool.submit(asyncio.run, asking).result()


def record(engine, *lines, deal="new"):
    return json.loads(ask(engine, f"/api/deals/{deal}/lines", {"lines": lines}).body)["id"]


def shows(where, text):
    expect(where).to_contain_text(text, timeout=PATIENCE)


def build(site):
    builder = [sys.executable, "-m", "renonce.adapters.phone.builder"]
    PARTS.parent.mkdir(exist_ok=True)
    with FileLock(PARTS.with_suffix(".lock")):  # Each test worker builds among the same parts.
        subprocess.run([*builder, site / FOLDER, PARTS], check=True)
    return site / FOLDER


class _Files(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def hosting(site, port=0):
    """Serve a folder on the loopback address, and yield the port."""
    with ThreadingHTTPServer(("127.0.0.1", port), partial(_Files, directory=site)) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


class Phone:
    def __init__(self, chromium, profile, port):
        self.chromium, self.profile, self.origin = chromium, profile, f"http://127.0.0.1:{port}"
        self.url, self.context, self.errors = f"{self.origin}/{FOLDER}/", None, []

    def switch_on(self, script=""):
        """Open the app. The script runs first in each page, to stand in for another browser."""
        names = ("chromium", "chromium-browser", "google-chrome")
        self.context = self.chromium.launch_persistent_context(
            self.profile,
            executable_path=next(filter(None, map(shutil.which, names))),
            args=["--disable-background-networking", "--disable-component-update"],
            viewport={"width": 360, "height": 740},
            locale="en-GB",
        )
        self.context.set_default_timeout(PATIENCE)
        self.context.on("weberror", lambda raised: self.errors.append(raised.error))
        self.use(self.open_tab(script))

    def use(self, tab):
        self.tab, self.pages = tab, tab.frame_locator("#pages")

    def open_tab(self, script=""):
        tab = self.context.new_page()
        tab.add_init_script(script)
        tab.goto(self.url, wait_until="commit")
        return tab

    def switch_off(self):
        if self.context:
            with suppress(Error):
                self.context.close()
        self.context = None

    def name(self, name):
        self.tab.locator("#name").fill(name)
        self.tab.locator("#naming button").click()

    def wait_for_the_engine(self):
        self.tab.locator("#waiting:not([data-word]):not(:empty)").wait_for(state="attached")

    def api(self, path, body=None):
        return self.tab.evaluate(
            """async ([path, body]) => {
                const headers = { "content-type": "application/json" };
                const sent = body ? { method: "POST", headers, body: JSON.stringify(body) } : {};
                return (await fetch(`app/api/${path}`, sent)).json();
            }""",
            [path, body],
        )
