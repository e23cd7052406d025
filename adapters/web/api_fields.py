"""How a command's fields become a route of the JSON API, which refuses every other field."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Annotated, Any, TypeVar, get_args, get_origin

from fastapi import APIRouter, Depends, Query, Request, Response, params
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field, SkipValidation, create_model

from renonce.adapters.application.commands import Command
from renonce.adapters.application.inputs import Parameter, unknown_fields
from renonce.adapters.application.rights import Right
from renonce.adapters.errors import Invalid
from renonce.adapters.web.visitors import Visit, who_may
from renonce.adapters.wording.terms import tr

Function = TypeVar("Function", bound=Callable[..., object])


class Failure(BaseModel):
    detail: str
    code: str = Field(description="Stable from release to release.")


async def refuse_ignored_fields(request: Request) -> None:
    """Refuse what FastAPI would pass over, since that may be a misspelt `dry_run`.

    It ignores unknown query parameters and form fields, and keeps only the last of a repeated one.
    A JSON body is checked by its own model, which must forbid extra fields.
    """
    route = request.scope["route"]
    query = _types(route.dependant.query_params) | {"lang": str}
    _check([name for name, _ in request.query_params.multi_items()], query)
    if route.body_field is None:
        _check(await _names_in_body(request), {})
    elif isinstance(route.body_field.field_info, params.Form):
        _check(await _names_in_body(request), _types(route.dependant.body_params))


def _types(parameters: Iterable[Any]) -> dict[str, Any]:
    """Return the type of each parameter, or of each field of one that is a model."""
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
    return any(get_origin(each) in (list, tuple) for each in (kind, *get_args(kind)))


router = APIRouter(
    prefix="/api",
    responses={"4XX": {"model": Failure}, 503: {"model": Failure}},
    dependencies=[Depends(refuse_ignored_fields)],
)


def _as_request_field(field: Parameter, place: Callable[..., Any]) -> tuple[Any, Any]:
    """Return the annotation and default that describe a field. The command itself checks it."""
    about = place(description=field.help.hint or field.help.label, examples=field.info.examples)
    parts = (field.info.annotation, *field.info.metadata, SkipValidation, about)
    return Annotated[parts], ... if field.info.is_required() else field.default


def route(
    address: str,
    kind: type[Command],
    *,
    query: bool = False,
    omit: Iterable[str] = (),
    right: Right | None = None,
) -> Callable[[Function], Function]:
    """Add a route such as `POST /sessions`, open to whoever has the command's right, or `right`.

    The function takes the `Visit`, then any parameters of its own, and gets the command's fields in
    `**fields`. A parameter of its own takes the place of a field of the same name. The fields come
    from the path and a JSON body, or from the query if the method is GET or `query` is set.
    """
    method, path = address.split()

    def add(function: Function) -> Function:
        signature = inspect.signature(function)
        own = {n: each for n, each in signature.parameters.items() if n not in ("visit", "fields")}
        added: dict[str, Any] = {"visit": (Annotated[Visit, who_may(right or kind.right)], ...)}
        in_body: dict[str, Any] = {}
        for name, field in kind.parameters().items():
            if name in own or name in omit:
                continue
            if f"{{{name}}}" in path:
                added[name] = str, ...
            elif method == "GET" or query:
                added[name] = _as_request_field(field, Query)
            else:
                in_body[name] = _as_request_field(field, Field)
        if in_body:
            closed = ConfigDict(extra="forbid")
            added["body"] = create_model(kind.__name__, __config__=closed, **in_body), ...

        def endpoint(body: BaseModel | None = None, **given: object) -> object:
            return function(**given, **dict(body or {}))

        by_name = inspect.Parameter.KEYWORD_ONLY
        parameters = [
            *(
                inspect.Parameter(n, by_name, annotation=t, default=d)
                for n, (t, d) in added.items()
            ),
            *(each.replace(kind=by_name) for each in own.values()),
        ]
        endpoint.__dict__["__signature__"] = signature.replace(parameters=parameters)
        router.add_api_route(
            path,
            endpoint,
            methods=[method],
            name=kind.__name__,
            description=" ".join(filter(None, (kind.__doc__, function.__doc__))),
            response_class=Response if signature.return_annotation is Response else JSONResponse,
        )
        return function

    return add
