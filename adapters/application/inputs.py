"""Validated user input, and how a field describes itself to the doors."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Self, Union, get_args, get_origin

from pydantic import ValidationError, field_validator
from pydantic.fields import FieldInfo

from renonce.adapters.errors import Invalid
from renonce.adapters.wording.terms import tr
from renonce.domain.values import Value

LONGEST_TEXT = 1_000_000


@dataclass(frozen=True, eq=False)
class Help:
    """Put in a field's `Annotated`, this has every door offer the field.

    A field without it is for the program alone to set.
    """

    label: str
    hint: str = ""
    """A sentence that a form shows under the field, and `--help` in place of the label."""
    choices: Mapping[Any, str] = field(default_factory=dict, kw_only=True)
    """The words for each choice, where its own name will not do."""
    flag: str = field(default="", kw_only=True)
    """The option's spelling on the command line, where it is not the field's name."""
    metavar: str = field(default="", kw_only=True)
    positional: bool = field(default=False, kw_only=True)


class Parameter(NamedTuple):
    """A field that the doors offer."""

    name: str
    info: FieldInfo
    help: Help

    @property
    def types(self) -> list[Any]:
        """The types that the value, or each value of a list, may have."""
        return [each for each in _types(self.info.annotation) if each is not list]

    @property
    def is_list(self) -> bool:
        return list in _types(self.info.annotation)

    @property
    def choices(self) -> list[Any]:
        """Every value that the field may have, or an empty list if it is not a choice."""
        found: list[Any] = []
        for each in self.types:
            if get_origin(each) is Literal:
                found += get_args(each)
            elif issubclass(each, Enum):
                found += each
            else:
                return []
        return found

    @property
    def default(self) -> Any:
        if self.info.is_required():
            return None
        return self.info.get_default(call_default_factory=True)


def _types(annotation: Any) -> Iterator[Any]:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        for each in parts:
            yield from _types(each)
    elif origin in (list, tuple):
        yield list
        yield from _types(parts[0])
    elif origin is Annotated:
        yield from _types(parts[0])
    elif annotation is not NoneType:
        yield annotation


class Input(Value):
    """Base class for validated user input."""

    @field_validator("*", mode="before", check_fields=False)
    @classmethod
    def _within_the_limit(cls, value: object) -> object:
        """Pydantic's own limit would also refuse a byte that is not UTF-8, which we can mend."""
        for each in value if isinstance(value, list | tuple) else [value]:
            if isinstance(each, str) and len(each) > LONGEST_TEXT:
                raise ValueError("too long")
        return value

    @classmethod
    def parameters(cls) -> dict[str, Parameter]:
        """Return the fields that the doors offer, in the order of their declaration."""
        return {
            name: Parameter(name, info, each)
            for name, info in cls.model_fields.items()
            for each in info.metadata
            if isinstance(each, Help)
        }

    @classmethod
    def of(cls, **given: object) -> Self:
        """Validate values as a door has them, such as `"club"` for a rule set."""
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            raise _invalid(error) from None


class Unsuitable(Invalid):
    """Values break their fields' types or limits. Each door may name the fields in its own way."""


def unknown_fields(names: Sequence[str]) -> Invalid:
    message = tr("This request does not take {name} there. Nothing was done.", name=names)
    return Invalid(message, fields=names)


def _invalid(error: ValidationError) -> Invalid:
    faults = error.errors()
    if unknown := [str(each["loc"][-1]) for each in faults if each["type"] == "extra_forbidden"]:
        return unknown_fields(unknown)
    names = list(dict.fromkeys(str(each["loc"][0]) for each in faults))
    if isinstance(own := faults[0].get("ctx", {}).get("error"), Invalid):
        return Invalid(str(own), code=own.code, fields=names[:1])
    return Unsuitable(tr("That value does not suit {name}.", name=names), fields=names)
