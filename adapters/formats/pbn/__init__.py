"""Reads and writes Portable Bridge Notation (PBN) 2.1."""
