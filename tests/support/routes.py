"""The application's routes, found by asking it, so that a new one cannot escape a check."""

import inspect

from fastapi.routing import iter_route_contexts

from renonce.adapters.application.rights import Right
from renonce.adapters.web.actions import ACTIONS, IN_THE_PLAY


def of(application):
    """Yield each method and route of the application."""
    for route in iter_route_contexts(application.routes):
        for method in sorted(set(route.methods or ()) - {"HEAD"}):
            yield method, route.original_route


def paths(route, **values):
    """Yield a path for each form that the route serves. Each parameter needs a value."""
    names = {"do": ACTIONS, "answers": ["1.offender"], "reports": ["roles"]}
    names["cards"] = [*IN_THE_PLAY, "undo"]
    kind = route.path.partition("/{name}")[0].rpartition("/")[2]
    for name in names[kind] if "{name}" in route.path else [""]:
        yield route.path.format(name=name, invitation="x", key="K", **values)


def right(route):
    """Return the right that the route asks for, or None."""
    for each in route.dependant.dependencies if hasattr(route, "dependant") else ():
        found = inspect.getclosurevars(each.call).nonlocals.get("right")
        if isinstance(found, Right):
            return found
    return None
