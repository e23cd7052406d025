from pathlib import PurePosixPath, PureWindowsPath

import pytest

from renonce.adapters.store.sqlite import uri_of


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PurePosixPath("/club/log #1?.db"), "file:///club/log%20%231%3F.db"),
        (PureWindowsPath(r"C:\Bridge\é.db"), "file:///C:/Bridge/%C3%A9.db"),
        (PureWindowsPath(r"\\office\bridge\log.db"), "file:////office/bridge/log.db"),
    ],
)
def test_a_logs_uri_never_names_a_host(path, uri):
    assert uri_of(path) == uri
