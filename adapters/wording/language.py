"""The language spoken and the notation typed, for the current command or request."""

import gettext
import locale
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import StrEnum
from functools import cache
from pathlib import Path


class Language(StrEnum):
    ENGLISH = "en"
    FRENCH = "fr"


LOCALES = Path(__file__).with_name("locales")
spoken = ContextVar("spoken", default=Language.ENGLISH)
typed = ContextVar("typed", default=Language.ENGLISH)


@contextmanager
def speaking(language: Language, notation: Language = Language.ENGLISH) -> Iterator[None]:
    """Speak that language, and read what is typed in that notation, inside the block."""
    was_spoken, was_typed = spoken.set(language), typed.set(notation)
    try:
        yield
    finally:
        spoken.reset(was_spoken)
        typed.reset(was_typed)


def of_the_locale() -> Language:
    settings = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, settings), None) or locale.getlocale()[0] or ""
    return Language.FRENCH if name.lower().startswith("fr") else Language.ENGLISH


@cache
def _catalogue(language: Language) -> gettext.NullTranslations:
    return gettext.translation("renonce", LOCALES, [language], fallback=True)


def catalogue() -> gettext.NullTranslations:
    return _catalogue(spoken.get())


def N_(message: str) -> str:
    """Mark a message for the catalogue; `tr` translates it later."""
    return message
