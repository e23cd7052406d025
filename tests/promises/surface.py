"""What a release offers to programs, as sets of plain facts. Later ones may only add to them."""

import inspect
import re

from promises import RECORDS, season, visits
from promises.doors import Script, serving
from renonce.adapters import api


def commands(renonce, *words):
    """From `--help`: each command's arguments, flags, choices and variables."""
    text = renonce(*words, "--help").out
    facts = set()
    for place, (usage, about) in enumerate(_entries(text, "Arguments"), 1):
        facts.add(f"argument {place}" + (", repeated" if "..." in usage else ""))
        if "[required]" not in about:
            facts.add(f"argument {place} is optional")
    for usage, about in _entries(text, "Options"):
        flags = re.findall(r"(?:^|, )(--?[\w-]+)", usage)
        takes_a_value = not usage.endswith(flags[-1])
        for flag in flags:
            facts.add(f"{flag} VALUE" if takes_a_value else flag)
            if "[required]" not in about:
                facts.add(f"{flag} is optional")
            for choices in re.findall(r"<([\w-]+\|[\w|-]+)>", usage):
                facts.update(f"{flag} {choice}" for choice in choices.split("|"))
            facts.update(f"{flag} from {name}" for name in re.findall(r"var: (\w+)", about))
    found = {" ".join(("renonce", *words)): facts}
    for name, _ in _entries(text, "Commands"):
        found |= commands(renonce, *words, name)
    return found


def _entries(text, heading):
    section = text.partition(f"\n{heading}:\n")[2].partition("\n\n")[0]
    for entry in re.split(r"^  (?=\S)", section, flags=re.MULTILINE)[1:]:
        usage, *about = re.split(r"\s{2,}", entry.strip())
        yield usage, " ".join(about)


def python_names():
    found = {}
    for name in api.__all__:
        value = getattr(api, name)
        if inspect.isfunction(value):
            found[name] = set(_parameters(value))
        elif not inspect.isclass(value):
            found[name] = set()
        elif issubclass(value, Exception):
            found[name] = {f"extends {each}" for each in _public_bases(value)}
        elif issubclass(value, dict):
            found[name] = {f"key {each}" for each in value.__annotations__}
        else:
            for member, method in inspect.getmembers(value, inspect.isfunction):
                if not member.startswith("_") or member in ("__init__", "__enter__"):
                    found[f"{name}.{member}"] = set(_parameters(method))
    return found


def _public_bases(kind):
    for name in api.__all__:
        if getattr(api, name) in kind.__mro__[1:]:
            yield name
    yield "Exception"


def _parameters(function):
    parameters = inspect.signature(function).parameters.values()
    for place, each in enumerate(parameters, 1):
        if each.kind is each.VAR_POSITIONAL:
            yield f"any number from place {place}"
        if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD):
            yield f"{each.name} at place {place}"
        if each.kind in (each.KEYWORD_ONLY, each.POSITIONAL_OR_KEYWORD):
            yield f"{each.name} by name"
        if each.default is not each.empty:
            yield f"{each.name} is {each.default} unless given"


def routes(openapi):
    """From `/openapi.json`: what each route of the API takes."""
    schemas, found = openapi["components"]["schemas"], {}
    for path, methods in openapi["paths"].items():
        for method, operation in methods.items():
            facts = found[f"{method.upper()} {path}"] = set()
            for each in operation.get("parameters", ()):
                name = f"{each['in']} {each['name']}"
                facts.update(_accepted(name, each["schema"], schemas))
                if not each["required"]:
                    facts.add(f"{name} is optional")
            for content in operation.get("requestBody", {}).get("content", {}).values():
                facts.update(_accepted("body", content["schema"], schemas))
    return found


def _accepted(name, schema, schemas):
    if "$ref" in schema:
        schema = schemas[schema["$ref"].rpartition("/")[2]]
    yield name
    for each in schema.get("anyOf", ()):
        yield from _accepted(name, each, schemas)
    if "type" in schema:
        yield f"{name}: {schema['type']}"
    for value in schema.get("enum", ()):
        yield f"{name} = {value}"
    if "items" in schema:
        yield from _accepted(f"{name}[]", schema["items"], schemas)
    for field, each in schema.get("properties", {}).items():
        yield from _accepted(f"{name}.{field}", each, schemas)
        if field not in schema.get("required", ()):
            yield f"{name}.{field} is optional"


def in_use(renonce, location, folder):
    """What shows only in use, on an empty log."""
    script = Script(renonce, location)
    deals = season.play(script, RECORDS)
    season.hand_over(script, deals, folder)
    season.look_back(script, deals, RECORDS, folder)
    figures = season.figures(script)
    restored = Script(renonce, folder / "restored.db")
    restored("restore", folder / "backup.db")
    with serving(location) as client:
        described = routes(client().get("/openapi.json").json())
        answers = visits.tour(script, client, deals)
    events = {each["event"] for history in figures["histories"].values() for each in history}
    return {
        "json": {**script.shapes, **restored.shapes},
        "history": {"event": events},
        "columns": {table: set(rows[0]) for table, rows in figures["rows"].items()},
        "routes": described,
        "answers": answers,
    }
