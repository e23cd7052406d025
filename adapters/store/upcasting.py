"""Reading an older event as today's. The stored bytes never change.

Format 1 said "the last ruling" or "version 7". What that meant is found among the event's own
ancestors, so it stays true when another log's events come between them.
"""

import json
from collections.abc import Callable
from typing import Any

from renonce.adapters.store.seals import Link

Data = dict[str, Any]


def upcast(link: Link, data: Data) -> tuple[str, Data]:
    name = link.row.name
    while name in _UPCASTERS:
        name, convert = _UPCASTERS[name]
        data = convert(link, data)
    return name, data


def _ancestor(link: Link, wanted: Callable[[Link], bool]) -> Data:
    while link.parent:
        link = link.parent
        if wanted(link):
            return {"$seal": link.seal.hex()}
    raise ValueError("it acts on an event that is not there")


def _rules(link: Link) -> bool:
    if link.row.name == "appeal-ended.1":
        return "ruling" in json.loads(link.row.state)["data"]
    return link.row.name in ("ruling-given.1", "ruling-amended.1")


def _stamped(_: Link, data: Data) -> Data:
    return data | {"ruling": data["ruling"] | {"rules": 1}} if "ruling" in data else data


def _amendment(link: Link, data: Data) -> Data:
    return _stamped(link, data) | {"amends": _ancestor(link, _rules)}


def _appeal(link: Link, data: Data) -> Data:
    return data | {"against": _ancestor(link, _rules)}


def _outcome(link: Link, data: Data) -> Data:
    appeal = _ancestor(link, lambda each: each.row.name == "appeal-lodged.1")
    return _stamped(link, data) | {"appeal": appeal}


def _fix(link: Link, data: Data) -> Data:
    def by_seal(edit: Data) -> Data:
        return edit | {"version": _ancestor(link, lambda each: each.row.version == edit["version"])}

    return data | {"edits": [by_seal(edit) for edit in data["edits"]]}


_UPCASTERS: dict[str, tuple[str, Callable[[Link, Data], Data]]] = {
    "ruling-given.1": ("ruling-given.2", _stamped),
    "ruling-amended.1": ("ruling-amended.2", _amendment),
    "appeal-lodged.1": ("appeal-lodged.2", _appeal),
    "appeal-ended.1": ("appeal-ended.2", _outcome),
    "record-fixed.1": ("record-fixed.2", _fix),
}
OLDER = frozenset(_UPCASTERS)
