"""The base class of stored values, and the types of text that a person may have erased."""

import re
from collections.abc import Callable
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from renonce.domain.cards import TRICKS


class Value(BaseModel):
    # Building is deferred, so that a command pays only for the models that it uses.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Text(str):
    """A name or free text. The store keeps it beside the log, never in it."""

    __slots__ = ()

    def __reduce__(self) -> tuple[Callable[[str], str], tuple[str]]:
        """Keep `ERASED` the same object after a copy, or in another process."""
        return _text, (str(self),)


class Reference(int):
    """The version of an earlier event. The store keeps that event's seal in its place."""

    __slots__ = ()


ERASED = Text("\N{FULL BLOCK}" * 3)
WITHHELD = Text("\N{LIGHT SHADE}" * 3)
"""In a case that is being shown, this stands for a text that its sender left out."""
ABSENT = (ERASED, WITHHELD)
_PAIR_OR_ROOM = re.compile(r"[A-Z]?[0-9]{1,6}(NS|EW|EO)?|(?i:open|closed|ouverte|ferm[ée]e)")


def _text(value: str) -> str:
    if not value.strip():
        raise ValueError("a text cannot be blank")
    return ERASED if value == ERASED else Text(value.replace("\0", "\ufffd"))


def _label(value: str) -> str:
    """Mark a label as erasable, unless it plainly names nobody, like `3NS`, `Open` or a date."""
    if _PAIR_OR_ROOM.fullmatch(value):
        return value
    return _text(value) if value == ERASED or any(map(str.isalpha, value)) else value


Words = Annotated[str, Field(min_length=1), AfterValidator(_text)]
Label = Annotated[str, Field(min_length=1), AfterValidator(_label)]
Earlier = Annotated[int, Field(ge=1), AfterValidator(Reference)]
TrickCount = Annotated[int, Field(ge=0, le=TRICKS)]
TrickNumber = Annotated[int, Field(ge=1, le=TRICKS)]
