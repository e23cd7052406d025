import pytest


@pytest.fixture
def club(office):
    return office("Claire")


@pytest.fixture
def committee(office):
    return office("Marc")


@pytest.fixture
def federation(office):
    return office("Fede")
