"""Proving what the log holds, copying it, and taking names out of it."""
