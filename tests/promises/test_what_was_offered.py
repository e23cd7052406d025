"""A program written against a release keeps working."""

import json

import pytest

from promises import surface
from promises.comparing import lost, newly_required


@pytest.fixture
def offered(release):
    return json.loads((release / "surface.json").read_bytes())


def test_every_command_keeps_its_arguments_flags_and_variables(renonce, offered):
    now = surface.commands(renonce)
    assert lost(offered["commands"], now) == []
    assert not newly_required(
        offered["commands"],
        now,
        given=lambda fact: fact.endswith(" VALUE"),
        optional=lambda fact: fact.replace("VALUE", "is optional"),
    )


def test_every_python_name_keeps_its_signature_and_its_bases(offered):
    now = surface.python_names()
    assert lost(offered["python"], now) == []
    assert not newly_required(
        offered["python"],
        now,
        given=lambda fact: fact.endswith(" by name"),
        optional=lambda fact: fact.replace("by name", "is "),
    )


def test_every_field_column_and_route_stays_and_each_role_gets_the_same_answers(
    renonce, location, offered, tmp_path
):
    now = surface.in_use(renonce, location, tmp_path)
    assert [fact for part in now for fact in lost(offered[part], now[part])] == []


def test_the_signing_key_is_where_its_variable_says(renonce, log, location, tmp_path, monkeypatch):
    monkeypatch.setenv("RENONCE_KEY", str(tmp_path / "club.pem"))
    assert renonce("checkpoint", "-o", tmp_path / "checkpoint", "--db", location).code == 0
    assert "PRIVATE KEY" in (tmp_path / "club.pem").read_text()
