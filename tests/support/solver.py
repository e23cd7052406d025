"""Skips a test where the double-dummy solver cannot be installed."""

import pytest

from renonce.adapters.solver.client import is_installed

needs_the_solver = pytest.mark.skipif(not is_installed(), reason="endplay is not installed")
