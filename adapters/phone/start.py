"""The worker's way in. Values cross between JavaScript and Python here and nowhere else."""

from collections.abc import Awaitable, Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

from pyodide.ffi import to_js

from renonce.adapters.startup import loading

if TYPE_CHECKING:
    from renonce.adapters.phone.engine import Engine


def start(folder: str, root: str) -> Callable[[Any], Awaitable[Any]]:
    with loading():
        _import_fastapi()
        from renonce.adapters.phone.engine import in_a_browser

        engine = in_a_browser(folder, unquote(root))

    return answering(engine)


def _import_fastapi() -> None:
    """Import FastAPI without its OpenAPI models, which are slow to build and of no use here."""
    from pydantic import BaseModel

    BaseModel.model_config["defer_build"] = True
    import_module("fastapi")
    del BaseModel.model_config["defer_build"]


def answering(engine: "Engine") -> Callable[[Any], Awaitable[Any]]:
    async def answer(asked: Any) -> Any:
        headers, body = asked.headers.to_py(), asked.body.to_bytes()
        answered = await engine.answer(asked.user, asked.method, asked.address, headers, body)
        waiting, unconfirmed = len(engine.outbox.waiting), len(engine.outbox.unconfirmed)
        return to_js({**answered._asdict(), "waiting": waiting, "unconfirmed": unconfirmed})

    return answer
