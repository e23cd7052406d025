import pytest

from support.logs import Office


@pytest.fixture
def office(tmp_path, capsys, monkeypatch):
    def opened(name, location=None):
        return Office(name, location or str(tmp_path / f"{name}.db"), tmp_path, capsys, monkeypatch)

    return opened


@pytest.fixture
def club(office):
    return office("Claire")


@pytest.fixture
def committee(office):
    return office("Marc")


@pytest.fixture
def federation(office):
    return office("Fede")
