"""The script that keeps the French catalogue, loaded once so that it reads the source once."""

import importlib.util

from support import ROOT

_spec = importlib.util.spec_from_file_location("messages", ROOT / ".ci" / "messages.py")
script = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(script)


def forms(message):
    """Return the singular and the plural, or the one form of any other message."""
    return [message] if isinstance(message, str) else list(message)
