"""The Laws are in one place, and each part of a deal's state has one owner."""

import ast

import pytest

from support import ROOT

STATE = [
    ROOT / "domain" / "deal" / f"{name}.py"
    for name in ("state", "played", "made_calls", "evidence", "irregularity")
]
CHANGES = {
    "add",
    "append",
    "clear",
    "discard",
    "extend",
    "insert",
    "pop",
    "remove",
    "reverse",
    "setdefault",
    "sort",
    "update",
}


def nodes(*folders):
    for folder in folders:
        for path in (ROOT / folder).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                yield path, node


def test_only_the_laws_and_their_wording_name_a_clause():
    naming = {
        path.parent.relative_to(ROOT).as_posix()
        for path, node in nodes("domain", "projections", "adapters")
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) == "Clause"
    }
    assert naming - {"adapters/wording"} == {"domain/laws"}


def fields_of_the_parts():
    fields = set()
    for node in (n for each in STATE for n in ast.parse(each.read_text(encoding="utf-8")).body):
        if isinstance(node, ast.ClassDef) and node.name != "Deal":
            fields |= {each.target.id for each in node.body if isinstance(each, ast.AnnAssign)}
    return fields


def changed_field(node):
    """The attribute that this assigns, deletes or changes in place."""
    if isinstance(node, ast.Call) and getattr(node.func, "attr", None) in CHANGES:
        node = node.func.value
    elif not isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
        return None
    while isinstance(node, ast.Subscript):
        node = node.value
    return node if isinstance(node, ast.Attribute) else None


@pytest.mark.parametrize(
    "line", ["suspect.admitted = True", "deal.cards.hands[seat].add(card)", "del trick.plays[seat]"]
)
def test_a_change_is_seen_however_it_is_written(line):
    (field,) = filter(None, map(changed_field, ast.walk(ast.parse(line))))
    assert field.attr in fields_of_the_parts()


def test_a_part_of_a_deal_is_changed_only_by_its_own_methods():
    owned, trespasses = fields_of_the_parts(), []
    for path, node in nodes("domain/deal", "projections"):
        field = changed_field(node)
        if field is None or field.attr not in owned or ast.unparse(field) == "deal.moment":
            continue
        if ast.unparse(field.value) != "self":
            trespasses.append(f"{path.name}:{field.lineno}")
    assert trespasses == []
