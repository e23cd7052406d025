"""Run by the phone's Python at build time: it starts the app, and compiles what that took."""

import compileall
import sys
from importlib import import_module
from pathlib import Path
from tempfile import mkdtemp

from renonce.adapters.pages import rendering
from renonce.adapters.phone.engine import in_a_browser
from renonce.adapters.web import responses

_VISITS = (
    "/",
    "/call?occasion=revoke",
    "/opening?call=1&occasion=revoke",
    "/outbox/parcel",
    "/api/incidents",
)
_PARTS = Path("/parts")
_OURS = Path(__file__).parents[3]
_NOT_RUN_ON_A_PHONE = (
    "renonce.adapters.phone.builder",
    "renonce.adapters.solver.worker",
    "renonce.adapters.store.ed25519",
)
_IMPORTED_ON_FIRST_USE = ("charset_normalizer", "xlsxwriter")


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
    for source in _loaded():
        compileall.compile_file(source, quiet=1)
    compileall.compile_dir(_OURS, quiet=1)
    _list_what_is_imported()


def _loaded() -> list[Path]:
    files = (str(getattr(module, "__file__", "")) for module in list(sys.modules.values()))
    return [Path(each) for each in files if each.startswith(f"{_PARTS}/")]


def _list_what_is_imported() -> None:
    """So that the builder leaves out nothing that a seldom used library needs."""
    sys.dont_write_bytecode = True
    at_the_start = set(_loaded())  # Some of it is optional, and quicker to go without.
    for source in sorted(_OURS.rglob("*.py")):
        name = ".".join(source.relative_to(_OURS.parent).with_suffix("").parts)
        if not source.stem.startswith("__") and not name.startswith(_NOT_RUN_ON_A_PHONE):
            import_module(name)
    for name in _IMPORTED_ON_FIRST_USE:
        import_module(name)
    later = set(_loaded()) - at_the_start
    names = sorted("/".join(each.relative_to(_PARTS).parts[1:]) for each in later)
    (_PARTS / "imported.txt").write_text("\n".join(names))
