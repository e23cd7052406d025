"""The 2017 Laws of Duplicate Bridge: a module for each Law, a function for each clause.

Each function takes plain facts, never a deal. Other code only gathers those facts and calls it.
"""

VERSION = 3
"""Raise this version in any release that can rule differently on the same facts."""
