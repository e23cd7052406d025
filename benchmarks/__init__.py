"""Each speed target beside its peer, from one run on generated deals."""

import sys
from pathlib import Path

# The generators and the throw-away server are the tests' own.
sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
