"""The 2017 Laws of Duplicate Bridge: a module for each Law, a function for each clause."""

VERSION = 1
"""Of our reading of them. Raise it in any release that can rule otherwise on the same facts."""
