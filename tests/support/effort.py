"""How hard the random tests try, as RENONCE_TESTS says: `quick`, `normal` or `long`."""

import os

EFFORT = os.environ.get("RENONCE_TESTS", "normal")


def rounds(normal, *, long, quick=None):
    """Return the number of rounds for this run. A quick run is a normal one unless told apart."""
    return {"quick": quick or normal, "normal": normal, "long": long}[EFFORT]
