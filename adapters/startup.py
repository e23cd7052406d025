"""Settings that make a process of our own start and run faster."""

import atexit
import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def loading() -> Iterator[None]:
    """What importing makes lasts to the end, and a deal is freed without the collector's help."""
    # Or pydantic reads the metadata of every package installed, to look for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    gc.disable()
    yield
    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()
    atexit.register(gc.freeze)  # Or Python searches whatever is left for garbage as it exits.
