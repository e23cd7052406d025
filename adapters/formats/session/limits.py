"""How much one file may hold. 1,000 tables playing 30 boards are 30,000 lines, in some 10 MB."""

LARGEST_FILE = 50_000_000
"""Bytes."""
MOST_LINES = 150_000
MOST_BOARDS = 1_000
MOST_XML_TAGS = 30 * MOST_LINES
