import shutil

import pytest

from support.phone import FOLDER, build


@pytest.fixture(scope="session")
def phone_build(tmp_path_factory):
    if not shutil.which("npm"):
        pytest.skip("npm is not installed")
    return build(tmp_path_factory.mktemp("built"))


@pytest.fixture
def built(phone_build, tmp_path):
    """Return a host's folder and a copy of the app within it, which a test may change."""
    return tmp_path / "host", shutil.copytree(phone_build, tmp_path / "host" / FOLDER)
