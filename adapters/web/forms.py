"""Forms as data: their fields, and what was typed and went wrong in them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Request

from renonce.adapters.errors import (
    CannotOpen,
    Invalid,
    LineRefused,
    NotAllowed,
    NotVerified,
    Outdated,
    Refused,
    UnknownDeal,
)
from renonce.adapters.wording import remedies
from renonce.adapters.wording.terms import sentence, term, tr

T = TypeVar("T")
_BLAMED = {
    "reason-needed": "reason",
    "not-a-clause": "law",
    "below-transfer": "ns",
    "committee-below-transfer": "ns",
}


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    kind: str = "text"
    """`text`, `number`, `area`, `select`, `radio`, `checkbox`, or another type of input."""
    choices: Callable[[], Mapping[str, str]] = dict
    required: bool = False
    hint: str = ""
    default: str = ""
    needs: str = ""
    """Another field, without which this one would be lost."""


def terms(values: Iterable[object]) -> Callable[[], dict[str, str]]:
    listed = list(values)
    return lambda: {str(each): sentence(term(each)) for each in listed}


def worded(messages: Mapping[Any, str]) -> Callable[[], dict[str, str]]:
    return lambda: {
        str(key): sentence(tr(each)).removesuffix(".") for key, each in messages.items()
    }


@dataclass
class Filled:
    values: dict[str, str] = field(default_factory=dict)
    errors: dict[str, str] = field(default_factory=dict)
    """By field; under "" is what concerns the whole form."""

    @property
    def version(self) -> str | None:
        """Of the deal, when the form was shown."""
        return self.values.get("version") or None

    @property
    def key(self) -> str | None:
        """The same each time that one form is sent."""
        return self.values.get("key")

    def given(self, fields: Iterable[Field]) -> dict[str, str]:
        """What is not blank. A choice must be one of those offered."""
        found = {}
        for each in fields:
            value = self.values.get(each.name, "").strip()
            if not value and each.required:
                self.errors[each.name] = tr("This is needed.")
            elif value and each.choices() and value not in each.choices():
                self.errors[each.name] = tr("That is not one of the answers offered.")
            elif value and each.needs and not self.values.get(each.needs):
                self.errors[each.needs] = tr("This is needed.")
            elif value:
                found[each.name] = value
        return found

    def attempt(
        self, action: Callable[[], T], fields: Iterable[Field], blame: str = ""
    ) -> T | None:
        """`None` if it was refused, with the message beside the field at fault."""
        names = {each.name for each in fields}
        if self.errors:
            return None
        try:
            return action()
        except (UnknownDeal, NotAllowed):
            raise
        except Outdated as error:
            message = tr("This deal has changed since the page was shown. Nothing was recorded.")
            self.errors[""] = " ".join([message, *error.since])
        except (Refused, CannotOpen, NotVerified) as error:
            if isinstance(error, Invalid) and error.fields:
                for name in error.fields:
                    self.errors[name if name in names else blame] = tr(
                        "That value cannot be used here."
                    )
            else:
                name = _BLAMED.get(error.code) or (error.remedy and error.remedy.field) or blame
                message = str(error)
                if isinstance(error, LineRefused) and "lines" not in names:
                    message = error.cause  # The form wrote that line itself.
                message = remedies.with_remedy(message, error.remedy)
                self.errors[name if name in names else blame] = message
        return None


async def _submitted(request: Request) -> Filled:
    form = await request.form(max_part_size=20_000_000)
    return Filled({name: value for name, value in form.items() if isinstance(value, str)})


Submitted = Annotated[Filled, Depends(_submitted)]
