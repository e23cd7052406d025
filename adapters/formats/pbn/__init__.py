"""Portable Bridge Notation 2.1, as specified and as really written."""
