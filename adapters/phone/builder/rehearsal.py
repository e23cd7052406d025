"""Run by the phone's Python at build time: it starts the app, and compiles what that took."""

import compileall
import sys
from pathlib import Path
from tempfile import mkdtemp

from renonce.adapters.pages import rendering
from renonce.adapters.phone.engine import in_a_browser
from renonce.adapters.web import responses

_VISITS = ("/", "/call", "/opening?call=1", "/outbox/parcel", "/api/incidents")


async def rehearse() -> None:
    engine = in_a_browser(mkdtemp(), "/app")
    for address in _VISITS:
        answer = await engine.answer("?", "GET", address, {"accept-language": "fr"}, b"")
        if answer.status >= 400:
            raise RuntimeError(f"{address} answers {answer.status} in the phone's Python")
    pages = rendering.environment(responses.TEMPLATES)
    for name in pages.list_templates():
        pages.get_template(name)
    # These were loaded before bytecode could be written.
    for module in list(sys.modules.values()):
        source = str(getattr(module, "__file__", ""))
        if source.startswith("/parts/"):
            compileall.compile_file(source, quiet=1)
    compileall.compile_dir(Path(__file__).parents[3], quiet=1)
