"""The phone app in Chromium: its size, its start, and a step as the log grows."""

import time
from pathlib import Path
from statistics import median

from playwright.sync_api import BrowserType, sync_playwright

from benchmarks.bench import ROUNDS, Bench, figure
from renonce.adapters.phone.builder import fetching, python, site

from support.phone import FOLDER, PARTS, Phone, build, hosting

_PAINTED = """async () => {
    const frame = pages.contentWindow.performance;
    const painted = () => frame.getEntriesByName("first-contentful-paint")[0];
    while (!painted()) await new Promise(requestAnimationFrame);
    return frame.timeOrigin + painted().startTime - performance.timeOrigin;
}"""
_START = b"renonce.adapters.phone.start"
_WHOLE_START = """
from urllib.parse import unquote

from renonce.adapters.phone.start import answering
from renonce.adapters.startup import loading


def start(folder, root):
    with loading():
        from renonce.adapters.phone.engine import in_a_browser

        engine = in_a_browser(folder, unquote(root))
        list(engine.more_routes)
    return answering(engine)
"""
_INCIDENT = ["board 1", "contract 4S S", "revoke E trick 3 suit H won-by S later 2"]


def app(bench: Bench) -> None:
    folder = build(bench.folder / "app")
    figure("phone: MB gzipped", site.gzipped_size(folder) / 1e6, most=12.5)
    with sync_playwright() as playwright:
        phone = _installed(playwright.chromium, bench.folder / "app")
        question, engine = map(median, zip(*(_start(phone) for _ in range(ROUNDS)), strict=True))
        figure("phone: seconds to the first question", question, most=1)
        figure("phone: seconds to the engine's first answer", engine)


def engine(bench: Bench) -> None:
    files = _on_pyodides_library(build(bench.folder / "trimmed"))
    site.write(bench.folder / "stock-library" / FOLDER, files)
    site.write(bench.folder / "untrimmed" / FOLDER, _untrimmed(files, bench.folder / "whole"))
    with sync_playwright() as playwright:
        hosts = [bench.folder / name for name in ("trimmed", "stock-library", "untrimmed")]
        phones = [_installed(playwright.chromium, each) for each in hosts]
        rounds = [[_start(each)[1] for each in phones] for _ in range(ROUNDS)]
        ours, stock, untrimmed = map(median, zip(*rounds, strict=True))
        detail = f"{ours:.1f} s against {untrimmed:.1f} s"
        figure("phone: start against the untrimmed", ours / untrimmed, most=0.5, detail=detail)
        detail = f"{ours:.1f} s against {stock:.1f} s"
        figure("phone: start against ours on Pyodide's library", ours / stock, detail=detail)
        phones[0].switch_on()
        phones[0].wait_for_the_engine()
        few, many = _step(phones[0], 5), _step(phones[0], 495)
        phones[0].switch_off()
    detail = f"{many * 1000:.0f} ms against {few * 1000:.0f} ms"
    figure("phone: a step, 500 incidents against 5", many / few, most=1.5, detail=detail)


def _on_pyodides_library(folder: Path) -> dict[str, bytes]:
    """The same app on Pyodide's own standard library, which is compiled at each start."""
    files = {each.name: each.read_bytes() for each in folder.iterdir()}
    parts = fetching.fetched(PARTS)
    files["python_stdlib.zip"] = (parts / "node_modules/pyodide/python_stdlib.zip").read_bytes()
    files["python.bin"] = python.bundle(parts, "libraries", "own")
    return files


def _untrimmed(files: dict[str, bytes], folder: Path) -> dict[str, bytes]:
    """Every route at once and the libraries whole, from bytecode, on Pyodide as it comes."""
    folder.mkdir()
    (folder / "whole_start.py").write_text(_WHOLE_START)
    parts = fetching.fetched(PARTS)
    assert _START in files["worker.js"]
    return files | {
        "python.bin": python.bundle(parts, "libraries", "own", folder.absolute(), trimmed=False),
        "worker.js": files["worker.js"].replace(_START, b"whole_start"),
    }


def _installed(chromium: BrowserType, host: Path) -> Phone:
    with hosting(host) as port:
        phone = Phone(chromium, host / "profile", port)
        phone.switch_on()
        phone.name("Bench")
        phone.wait_for_the_engine()
        phone.switch_off()
    return phone


def _start(phone: Phone) -> tuple[float, float]:
    """Seconds from opening the page to the first question, and to the engine's first answer."""
    phone.switch_on()
    phone.pages.locator(".occasions").wait_for()
    question = phone.tab.evaluate(_PAINTED)
    phone.wait_for_the_engine()
    engine = phone.tab.evaluate("performance.now()")
    phone.switch_off()
    return question / 1000, engine / 1000


def _step(phone: Phone, more_incidents: int) -> float:
    """One answer recorded and saved."""
    deals = [phone.api("deals/new/lines", {"lines": _INCIDENT}) for _ in range(more_incidents)]
    times = []
    for table in range(1, 31):
        started = time.perf_counter()
        assert phone.api(f"deals/{deals[table % 5]['id']}/lines", {"lines": [f"table {table}"]})[
            "id"
        ]
        times.append(time.perf_counter() - started)
    return median(times)
