"""The files of scoring programs: a session's boards, entries and results."""

from renonce.adapters.formats.session.limits import LARGEST_FILE
from renonce.adapters.formats.session.reading import holds_deals, read_sheet

__all__ = ["LARGEST_FILE", "holds_deals", "read_sheet"]
