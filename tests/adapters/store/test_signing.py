import errno
import os
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from renonce.adapters import api
from renonce.adapters.store import signing

with_modes = pytest.mark.skipif(os.name != "posix", reason="Windows gives a file no mode")


def failing(number):
    def fail(*_):
        raise OSError(number, os.strerror(number))

    return fail


@pytest.fixture
def fat(monkeypatch):
    """As Linux mounts a stick: it has no links, and shows every file as readable by all."""

    def for_all(*arguments, real=os.stat, **settings):
        mode, *rest = real(*arguments, **settings)
        return os.stat_result([mode | 0o755, *rest])

    monkeypatch.setattr(os, "link", failing(errno.EPERM))
    monkeypatch.setattr(os, "stat", for_all)


@pytest.mark.usefixtures("fat")
def test_a_key_is_made_and_used_on_a_fat_stick():
    assert signing.public(signing.own_key()) == signing.public(signing.own_key())
    assert list(signing.key_path().parent.iterdir()) == [signing.key_path()]


def test_the_key_is_made_once():
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: signing.public(signing.own_key()), range(4)))) == 1


@with_modes
def test_a_key_that_others_can_read_is_refused_where_that_can_be_mended():
    signing.own_key()
    signing.key_path().chmod(0o640)
    with pytest.raises(api.CannotOpen, match="chmod 600"):
        signing.own_key()


@with_modes
@pytest.mark.parametrize("link", [os.link, failing(errno.EPERM)], ids=["linked", "written"])
def test_a_new_key_is_private(link, monkeypatch):
    monkeypatch.setattr(os, "link", link)
    signing.own_key()
    assert stat.S_IMODE(signing.key_path().stat().st_mode) == 0o600


def test_a_full_disk_leaves_no_part_of_a_key(monkeypatch):
    monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
    with pytest.raises(api.CannotOpen, match="disk is full"):
        signing.own_key()
    assert list(signing.key_path().parent.iterdir()) == []
