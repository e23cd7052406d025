import shutil

import pytest

from support.phone import FOLDER, build


@pytest.fixture(scope="session")
def _app(tmp_path_factory):
    if not shutil.which("npm"):
        pytest.skip("npm is not installed")
    return build(tmp_path_factory.mktemp("built"))


@pytest.fixture
def built(_app, tmp_path):
    """A host's folder and the app's within it, which a test may change."""
    return tmp_path / "host", shutil.copytree(_app, tmp_path / "host" / FOLDER)
