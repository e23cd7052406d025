"""Signing the log as it stands, and holding it to an earlier signature."""

from renonce.adapters.store.checkpoints import checkpoint, faults

__all__ = ["checkpoint", "faults"]
