"""Reads the files of scoring programs: a session's boards, entries and results."""

from renonce.adapters.formats.reading import LARGEST_SCORING_FILE as LARGEST_FILE
from renonce.adapters.formats.session.reading import holds_deals, read_sheet

__all__ = ["LARGEST_FILE", "holds_deals", "read_sheet"]
