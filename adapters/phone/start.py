"""The worker's way in. Values cross between JavaScript and Python here and nowhere else."""

from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import unquote

from pyodide.ffi import to_js

from renonce.adapters.startup import loading


def start(folder: str, root: str) -> Callable[[Any], Awaitable[Any]]:
    with loading():
        from renonce.adapters.phone.engine import in_a_browser

        engine = in_a_browser(folder, unquote(root))

    async def answer(asked: Any) -> Any:
        headers, body = asked.headers.to_py(), asked.body.to_bytes()
        answered = await engine.answer(asked.user, asked.method, asked.address, headers, body)
        return to_js({**answered._asdict(), "waiting": len(engine.outbox.waiting)})

    return answer
