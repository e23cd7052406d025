import pytest

from support import CASES
from support.server import serving

LONG_SUIT = (CASES / "equity" / "long-suit-cut-off.txt").read_text(encoding="utf-8")


@pytest.fixture
def alone(tmp_path):
    """Serve a new log to one user, with no login."""
    with serving(tmp_path / "log.db") as served:
        yield served


@pytest.fixture
def shared(tmp_path):
    """Serve a new log to people who sign in."""
    with serving(tmp_path / "log.db", login=True) as served:
        yield served


@pytest.fixture
def appealed(shared):
    """Return the id of a deal under appeal, with names and free text wherever they can go."""
    director = shared.client("director", "Claire Arbitre")
    lines = [
        LONG_SUIT,
        "event Spring Cup",
        "player S Dupont",
        "statement E <b>Secret</b>",
        "traveller 460 430",
    ]
    deal = director.post("/api/deals/new/lines", json={"lines": lines}).json()["id"]
    director.post(
        f"/api/deals/{deal}/ruling", json={"ns": "11", "reason": "Secret"}
    ).raise_for_status()
    director.post(
        f"/api/deals/{deal}/appeals", json={"side": "ew", "grounds": "Secret"}
    ).raise_for_status()
    return deal
