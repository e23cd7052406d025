"""The phone app in the system's Chromium, Firefox or WebKit, driven by the WebDriver standard.

Playwright, which the other tests use, drives only its own builds of Firefox and WebKit.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
import pytest

from support.phone import FOLDER, PATIENCE

ENTER, ESCAPE, SPACE = "\ue007", "\ue00c", " "
_WANTED = {"pageLoadStrategy": "none", "timeouts": {"script": PATIENCE}}
_ROUTES = {
    "Navigate": "url",
    "SwitchToFrame": "frame",
    "ExecuteScript": "execute/sync",
    "ElementSendKeys": "element/{id}/value",
    "ElementClick": "element/{id}/click",
}
_FIND = """(page, selector, text) =>
    [...(page.querySelector("dialog[open]") ?? page).querySelectorAll(selector)]
    .find((each) => each.getClientRects().length
        && `${each.ariaLabel} ${each.innerText}`.replace(/\\s+/g, " ").includes(text))"""
"""Finds an element that is shown, and that no dialog covers."""


class Refusal(Exception):
    """The browser could not carry out a command."""


def eventually(attempt, instead=str):
    """Return the first true result. A page that is changing or a driver that is starting fails."""
    deadline = time.monotonic() + PATIENCE / 1000
    while time.monotonic() < deadline:
        with suppress(Refusal, httpx.ConnectError, ConnectionRefusedError, FileNotFoundError):
            if result := attempt():
                return result
        time.sleep(0.1)
    return attempt() or pytest.fail(f"It never came. {instead()}")


def _program(*names):
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip(f"{names[0]} is not installed")
    return path


class _Browser(ExitStack):
    """A running browser. Closing it kills it with no warning, as a phone does."""

    def __init__(self, folder):
        super().__init__()
        self.profile, self.downloads = folder / "profile", folder / "downloads"
        self.console = folder / "console.txt"
        self.profile.mkdir()
        self.downloads.mkdir()

    def script_errors(self):
        lines = self.console.read_text(encoding="utf-8", errors="replace").splitlines()
        return [each for each in lines if self.ERROR in each]

    def start(self, *command):
        with self.console.open("ab") as log:
            process = subprocess.Popen(command, stdout=log, stderr=log, start_new_session=True)
        self.callback(process.wait)
        self.callback(os.killpg, process.pid, signal.SIGKILL)

    def start_driver(self, *command, options):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        self.start(*command, f"--port={port}")
        driver = httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=None)
        self.driver = self.enter_context(driver)
        eventually(lambda: driver.get("status"))
        session = self._post("session", {"capabilities": {"alwaysMatch": _WANTED | options}})
        driver.base_url = driver.base_url.join(f"/session/{session['sessionId']}")

    def send(self, command, **given):
        return self._post(_ROUTES[command].format(**given), given)

    def _post(self, route, given):
        answer = self.driver.post(route, json=given)
        if answer.is_error:
            raise Refusal(answer.text)
        return answer.json()["value"]


class Chromium(_Browser):
    ERROR = "Uncaught"

    def open(self):
        quiet = ["--disable-background-networking", "--disable-component-update"]
        quiet += ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        options = {
            "binary": _program("chromium", "chromium-browser", "google-chrome"),
            "args": ["--headless", f"--user-data-dir={self.profile}", *quiet, *as_root],
            "prefs": {"download.default_directory": str(self.downloads)},
            "mobileEmulation": {"deviceMetrics": {"width": 360, "height": 740}},
        }
        driver = _program("chromedriver"), "--enable-chrome-logs"
        self.start_driver(*driver, options={"goog:chromeOptions": options})

    def quit(self):
        self.driver.delete(str(self.driver.base_url).rstrip("/")).raise_for_status()


class WebKit(_Browser):
    ERROR = "CONSOLE JS ERROR"

    def open(self):
        arguments = ["-I", Path(__file__).with_name("webkit.py"), self.profile, self.downloads]
        options = {"binary": "/usr/bin/python3", "args": list(map(str, arguments))}
        self.start_driver(
            *(_program("xvfb-run"), "--auto-servernum", _program("WebKitWebDriver")),
            options={"webkitgtk:browserOptions": options},
        )


class Firefox(_Browser):
    """Debian has no driver for it, but it takes the same commands itself, over Marionette."""

    ERROR = "JavaScript error: http"

    def open(self):
        settings = {
            "marionette.port": 0,
            "browser.download.folderList": 2,
            "browser.download.dir": str(self.downloads),
            "browser.download.alwaysOpenPanel": False,
            "devtools.console.stdout.content": True,
            "network.dns.disabled": True,
            "network.proxy.type": 0,
        }
        lines = (f'user_pref("{name}", {json.dumps(each)});\n' for name, each in settings.items())
        (self.profile / "user.js").write_text("".join(lines))
        port = self.profile / "MarionetteActivePort"
        port.unlink(missing_ok=True)
        firefox = _program("firefox-esr", "firefox")
        self.start(firefox, "--headless", "--marionette", "--no-remote", "--profile", self.profile)
        with socket.create_connection(("127.0.0.1", eventually(port.read_text))) as connection:
            self.wire = self.enter_context(connection.makefile("rwb"))
        self._receive()
        self.send("NewSession", **_WANTED)

    def send(self, command, **given):
        message = json.dumps([0, 0, f"WebDriver:{command}", given]).encode()
        self.wire.write(b"%d:%s" % (len(message), message))
        self.wire.flush()
        _, _, error, result = self._receive()
        if error:
            raise Refusal(error)
        return result.get("value")

    def _receive(self):
        length = b""
        while (digit := self.wire.read(1)).isdigit():
            length += digit
        return json.loads(self.wire.read(int(length)))


class App:
    """The app as its user meets it. An element is named by a selector and some of its text."""

    def __init__(self, browser, port):
        self.browser, self.url = browser, f"http://127.0.0.1:{port}/{FOLDER}/"

    def switch_on(self):
        self.browser.close()
        self.browser.open()
        self.browser.send("Navigate", url=self.url)

    def reopen(self):
        self.browser.send("Navigate", url="about:blank")
        eventually(lambda: self.evaluate("location.href") == "about:blank")
        self.browser.send("Navigate", url=self.url)

    def evaluate(self, expression, *arguments, frame=None):
        self.browser.send("SwitchToFrame", id=None)
        if frame is not None:
            self.browser.send("SwitchToFrame", id=frame)
        return self.browser.send("ExecuteScript", script=f"return {expression}", args=arguments)

    def api(self, path, body=None):
        sent = {"method": "POST", "headers": {"content-type": "application/json"}}
        sent = sent | {"body": json.dumps(body)} if body else {}
        asking = "fetch(...arguments).then((response) => response.text())"
        return json.loads(self.evaluate(asking, f"app/api/{path}", sent))

    def shows(self, selector, text=""):
        """Wait for an element of the shell or of its frame, and return the driver's id for it."""
        finding = f'document.readyState === "complete" && ({_FIND})(document, ...arguments)'
        within = f'!parent.document.querySelector("dialog[open]") && {finding}'
        found = eventually(
            lambda: (
                self.evaluate(within, selector, text, frame=0)
                or self.evaluate(finding, selector, text)
            ),
            lambda: [self.evaluate("document.body.innerText", frame=each) for each in (None, 0)],
        )
        return next(iter(found.values()))

    def type(self, keys, selector, text=""):
        self.browser.send("ElementSendKeys", id=self.shows(selector, text), text=str(keys))

    def click(self, selector, text=""):
        eventually(lambda: not self.browser.send("ElementClick", id=self.shows(selector, text)))

    def press(self, selector, text=""):
        """By the keyboard, since a page takes a second tap on one spot for a slip of the finger."""
        self.type(ENTER, selector, text)

    def follow(self, selector, text=""):
        """Press, and wait for the next page."""
        self.shows(selector, text)
        self.leave(lambda: self.press(selector, text))

    def leave(self, how):
        page = 'document.getElementById("pages").contentDocument'
        self.evaluate(f'{page}.body.dataset.left = "yes"')
        how()
        eventually(lambda: self.evaluate(f'{page}.body?.dataset.left !== "yes"'))

    def downloaded(self):
        """Return the one parcel among the downloads, once it is whole."""

        def whole():
            files = list(self.browser.downloads.iterdir())
            is_whole = [each.suffix for each in files] == [".renonce"] and files[0].stat().st_size
            return is_whole and files[0]

        return eventually(whole)
