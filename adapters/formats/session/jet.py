"""The rows of an Access (Jet) database."""

import logging
from collections.abc import Collection, Mapping
from itertools import islice
from typing import Any

from renonce.adapters.formats.session import refusals
from renonce.adapters.formats.session.limits import MOST_LINES
from renonce.adapters.formats.session.refusals import Rejected
from renonce.adapters.wording.terms import tr

Rows = list[dict[str, Any]]

_CATALOGUE_PAGE = 2
_TABLE = 1
"""The `Type` of a table in the catalogue, which also lists queries and forms."""

# The library would quote the file's text in its log.
logging.getLogger("access_parser.utils").disabled = True


def is_jet(content: bytes) -> bool:
    return content[4:].startswith((b"Standard Jet DB", b"Standard ACE DB"))


def tables(content: bytes, wanted: Mapping[str, Collection[str]]) -> dict[str, Rows]:
    """Read the live rows of the tables named. Each must have the columns named with it."""
    from renonce.adapters.formats.session.jet_pages import page_size  # It is slow to load.

    catalogue = _read(content, "MSysObjects", _CATALOGUE_PAGE, ("Id", "Name", "Type"))
    pages = {row["Name"]: row["Id"] for row in catalogue if row["Type"] == _TABLE}
    count, rest = divmod(len(content), page_size(content))
    if rest or any(page not in range(count) for page in pages.values()):
        raise Rejected(tr("The file is cut short."), code=refusals.CUT_SHORT)
    return {
        name: _read(content, name, pages[name], wanted[name]) for name in wanted if name in pages
    }


def _read(content: bytes, name: str, page: int, needed: Collection[str]) -> Rows:
    from renonce.adapters.formats.session.jet_pages import Table

    try:
        rows = list(islice(Table(content, page).rows(), MOST_LINES + 1))
    except Exception:  # The library has no error of its own.
        raise _damaged(name) from None
    if len(rows) > MOST_LINES:
        raise refusals.too_many_lines(MOST_LINES)
    if rows and not rows[0].keys() >= set(needed):
        raise _damaged(name)
    return rows


def _damaged(table: str) -> Rejected:
    message = tr("The table {table} is cut short or damaged. Copy the file again.", table=table)
    return Rejected(message, code=refusals.CUT_SHORT)
