import pytest

from support.server import serving


@pytest.fixture
def alone(tmp_path):
    """Serve a new log to one user, with no login."""
    with serving(tmp_path / "log.db") as served:
        yield served


@pytest.fixture
def client(alone):
    """Return a client of the server that has no login."""
    with alone.client() as made:
        yield made


@pytest.fixture
def shared(tmp_path):
    """Serve a new log to people who sign in."""
    with serving(tmp_path / "log.db", login=True) as served:
        yield served
