"""The API refuses a field that it would otherwise ignore, since that may be a misspelt `dry_run`.

FastAPI passes over unknown query parameters and form fields, and keeps only the last of a repeated
one. A JSON body is checked by its own model, which must forbid extra fields.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, get_args, get_origin

from fastapi import Request, params
from pydantic import BaseModel

from renonce.adapters.errors import Invalid
from renonce.adapters.wording.terms import tr


def unknown_fields(names: list[str]) -> Invalid:
    message = tr("This request does not take {name} there. Nothing was done.", name=names)
    return Invalid(message, fields=names)


async def refuse_ignored_fields(request: Request) -> None:
    route = request.scope["route"]
    query = _types(route.dependant.query_params) | {"lang": str}
    _check([name for name, _ in request.query_params.multi_items()], query)
    if route.body_field is None:
        _check(await _names_in_body(request), {})
    elif isinstance(route.body_field.field_info, params.Form):
        _check(await _names_in_body(request), _types(route.dependant.body_params))


def _types(parameters: Iterable[Any]) -> dict[str, Any]:
    """A parameter that is a model stands for the model's fields."""
    found = dict[str, Any]()
    for parameter in parameters:
        kind = parameter.field_info.annotation
        if isinstance(kind, type) and issubclass(kind, BaseModel):
            found |= {name: field.annotation for name, field in kind.model_fields.items()}
        else:
            found[parameter.alias] = kind
    return found


async def _names_in_body(request: Request) -> list[str]:
    if form := await request.form():
        return [name for name, _ in form.multi_items()]
    with suppress(ValueError, RuntimeError):  # It is not JSON, or was read as an empty form.
        if isinstance(sent := await request.json(), dict):
            return list(sent)
    return []


def _check(sent: list[str], known: Mapping[str, Any]) -> None:
    if unknown := [name for name in dict.fromkeys(sent) if name not in known]:
        raise unknown_fields(unknown)
    if twice := [name for name in known if sent.count(name) > 1 and not _is_list(known[name])]:
        message = tr("Give {name} only once. Nothing was done.", name=twice)
        raise Invalid(message, fields=twice)


def _is_list(kind: Any) -> bool:
    """Whether the type is a list, or an optional list."""
    return any(get_origin(each) is list for each in (kind, *get_args(kind)))
