"""The fields of a form, made from a command's own, and what was typed into them."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Request

from renonce.adapters.application.inputs import Input, Parameter, Unsuitable, unknown_fields
from renonce.adapters.errors import (
    CannotOpen,
    Invalid,
    LineRefused,
    NotAllowed,
    NotVerified,
    Outdated,
    Refused,
)
from renonce.adapters.wording import remedies
from renonce.adapters.wording.terms import sentence, term, tr

T = TypeVar("T")
Values = dict[str, Any]
_INPUTS = {
    bool: "checkbox",
    int: "number",
    float: "decimal",
    date: "date",
    datetime: "datetime-local",
}
_HIDDEN = ("key", "version", "lang")
_BLAMED = {
    "reason-needed": "reason",
    "unknown-deal": "duplicate_of",
    "not-a-duplicate": "duplicate_of",
    "not-a-clause": "law",
    "below-transfer": "ns",
    "committee-below-transfer": "ns",
}


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    kind: str = "text"
    """`text`, `number`, `decimal`, `area`, `select`, `radio`, `checkbox`, or another type of input.

    A `decimal` is typed as text, since a browser's own field for numbers may turn 0,5 into 05.
    """
    choices: Callable[[], Mapping[str, str]] = dict
    required: bool = False
    hint: str = ""
    default: str = ""
    is_list: bool = False
    """Whether each line is a value of its own."""
    parts: Sequence["Field"] = ()
    """The further fields in which its value may be chosen."""


def terms(values: Iterable[object]) -> Callable[[], dict[str, str]]:
    listed = list(values)
    return lambda: {str(each): sentence(term(each)) for each in listed}


def worded(messages: Mapping[Any, str]) -> Callable[[], dict[str, str]]:
    return lambda: {
        str(key): sentence(tr(each)).removesuffix(".") for key, each in messages.items()
    }


def line(start: str, typed: str) -> str:
    """Write a field's value as a line of a table record. No typed text can add another line."""
    return f"{start} " + " ".join(typed.split()).replace("#", "\\#")


def form_field(declared: Parameter) -> Field:
    """Make the form's field for a field of a command."""
    about, required = declared.help, declared.info.is_required()
    is_short = any(hasattr(each, "max_length") for each in declared.info.metadata)
    if declared.is_list:
        kind = "area"
    elif declared.choices:
        kind = "radio" if required or declared.default else "select"
    else:
        kind = _INPUTS.get(declared.types[0], "area" if required and not is_short else "text")
    choices = terms(declared.choices)
    if about.choices:
        choices = worded({each: about.choices[each] for each in declared.choices})
    default = str(declared.default or "")
    return Field(
        declared.name,
        about.label,
        kind,
        choices,
        required,
        about.hint,
        default,
        is_list=declared.is_list,
    )


def fields_of(kind: type[Input], *first: str | Field, omit: Iterable[str] = ()) -> list[Field]:
    """Return a command's form, less the deal and the version, which the page knows.

    The fields in `first` lead, and a `Field` among them replaces the declared one of that name.
    """
    declared = {name: form_field(each) for name, each in kind.parameters().items()}
    leading = [declared[each] if isinstance(each, str) else each for each in first]
    left_out = {"deal", "version", *omit, *(each.name for each in leading)}
    return [*leading, *(each for each in declared.values() if each.name not in left_out)]


@dataclass
class Submission:
    """What was typed into a form, and what is wrong with it."""

    values: dict[str, str] = field(default_factory=dict)
    errors: dict[str, str] = field(default_factory=dict)
    """A message for each field at fault. The one under "" concerns the whole form."""

    @property
    def version(self) -> str | None:
        """The version of the deal when the form was shown."""
        return self.values.get("version") or None

    @property
    def key(self) -> str | None:
        """A value that is the same each time that one form is sent, so that a retry is known."""
        return self.values.get("key")

    def given(self, fields: Sequence[Field], *others: str) -> Values:
        """Return the values that are not blank, and note an error for each that is not allowed.

        A choice must be one of those offered, and a name one of the fields or of the `others`.
        """
        fields = [part for each in fields for part in (each, *each.parts)]
        known = {*_HIDDEN, *others, *(each.name for each in fields)}
        if unknown := [name[:40] for name in self.values if name not in known]:
            self.errors[""] = str(unknown_fields(unknown[:10]))
        # The form is shown again as it was read, so that a refusal's line number is true of it.
        self.values = {name: value.strip() for name, value in self.values.items()}
        found: Values = {}
        for each in fields:
            value = self.values.get(each.name, "")
            if not value and each.required:
                self.errors[each.name] = tr("This is needed.")
            elif value and each.choices() and value not in each.choices():
                self.errors[each.name] = tr("That is not one of the answers offered.")
            elif value and each.kind == "decimal":
                found[each.name] = value.replace(",", ".")
                if not re.fullmatch(r"[0-9]*[.,]?[0-9]+", value):
                    self.errors[each.name] = tr("That value cannot be used here.")
            elif value and each.is_list:
                found[each.name] = [row.strip() for row in value.splitlines() if row.strip()]
            elif value:
                found[each.name] = value
            elif each.kind == "checkbox" and each.default:
                found[each.name] = False  # A browser sends nothing for a box that is not ticked.
        return found

    def attempt(
        self, action: Callable[[], T], fields: Iterable[Field], blame: str = ""
    ) -> T | None:
        """Run the action. If it is refused, note why by the field at fault, and return `None`."""
        names = {each.name for each in fields}
        if self.errors:
            return None
        try:
            return action()
        except NotAllowed:
            raise
        except Outdated as error:
            message = tr("This deal has changed since the page was shown. Nothing was recorded.")
            self.errors[""] = " ".join([message, *error.since])
        except (Refused, CannotOpen, NotVerified) as error:
            if isinstance(error, Unsuitable):
                for name in error.fields:
                    self.errors[name if name in names else blame] = tr(
                        "That value cannot be used here."
                    )
            else:
                at_fault = error.fields[0] if isinstance(error, Invalid) and error.fields else ""
                name = (
                    at_fault
                    or _BLAMED.get(error.code)
                    or (error.remedy and error.remedy.field)
                    or blame
                )
                message = str(error)
                if isinstance(error, LineRefused) and "lines" not in names:
                    message = error.cause  # The form wrote that line itself.
                message = remedies.with_remedy(message, error.remedy)
                self.errors[name if name in names else blame] = message
        return None


async def _submitted(request: Request) -> Submission:
    form = await request.form(max_part_size=20_000_000)
    return Submission({name: value for name, value in form.items() if isinstance(value, str)})


Submitted = Annotated[Submission, Depends(_submitted)]
