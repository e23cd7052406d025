import pytest

from support import CASES
from support.server import new_deal

LONG_SUIT = (CASES / "equity" / "long-suit-cut-off.txt").read_text(encoding="utf-8")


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
    deal = new_deal(director, lines)
    director.post(
        f"/api/deals/{deal}/ruling", json={"ns": "11", "reason": "Secret"}
    ).raise_for_status()
    director.post(
        f"/api/deals/{deal}/appeals", json={"side": "ew", "grounds": "Secret"}
    ).raise_for_status()
    return deal
