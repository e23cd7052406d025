"""A call's first pages as the application itself shows them, for use while the engine starts."""

import asyncio
import re
from contextlib import closing
from tempfile import TemporaryDirectory
from typing import TypedDict

from renonce.adapters.pages import rendering
from renonce.adapters.phone.engine import OPENING, Engine
from renonce.adapters.web import responses
from renonce.adapters.wording.language import Language
from renonce.adapters.wording.questions import occasions

ROOT = "/where-the-app-is"
CALL = "key-of-the-call"
_OCCASIONS = ("", *occasions())
"""With none, the page asks what happened."""
_ASSETS = {"/shared": rendering.STATIC, "/static": responses.STATIC}


class Prepared(TypedDict):
    headers: dict[str, str]
    text: str


def prepare() -> dict[str, object]:
    with TemporaryDirectory() as folder:
        engine = Engine(folder, ROOT)
        with closing(engine.site.context):
            return {
                "root": ROOT,
                "call": CALL,
                "opening": OPENING,
                "assets": {each: _get(engine, each) for each in _assets()},
                "question": {
                    language: {each: _question(engine, language, each) for each in _OCCASIONS}
                    for language in Language
                },
            }


def _get(engine: Engine, address: str, language: Language = Language.ENGLISH) -> Prepared:
    answer = asyncio.run(engine.answer("?", "GET", address, {"accept-language": language}, b""))
    if answer.status != 200:
        raise RuntimeError(f"{address} answers {answer.status}")
    kept = ("content-type", "content-security-policy")
    return {"headers": {name: answer.headers[name] for name in kept}, "text": answer.body.decode()}


def _assets() -> list[str]:
    found = []
    for prefix, folder in _ASSETS.items():
        names = sorted(each.name for each in folder.iterdir() if each.suffix in (".css", ".js"))
        found += [f"{prefix}/{name}" for name in names]
    return found


def _question(engine: Engine, language: Language, occasion: str) -> Prepared:
    """The phone puts a new key in it each time, or a second call would pass for a retry."""
    query = f"call={CALL}&occasion={occasion}".removesuffix("&occasion=")
    page = _get(engine, f"{OPENING}?{query}", language)
    text = re.sub("[0-9a-f]{32}", CALL, page["text"])
    if not occasion:  # Each button has its own key, since he may go back and tap another.
        for number, each in enumerate(occasions()):
            prepared = f'{OPENING}?call={CALL}{number}&amp;occasion={each}"'
            text = text.replace(f'/call?occasion={each}"', prepared)
    return {**page, "text": text}
