"""The 2017 Laws of Duplicate Bridge: a module for each Law, a function for each clause.

Each takes plain facts, never a deal. No other code decides by a clause: it gathers facts and asks.
"""

VERSION = 2
"""Raise this version in any release that can rule differently on the same facts."""
