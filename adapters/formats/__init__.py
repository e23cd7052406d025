"""Reads and writes files. Nothing here decides anything, or opens the log."""
