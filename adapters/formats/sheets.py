"""Rows as CSV and as JSON objects."""

import csv
import io
import math
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import chain

from renonce.adapters.formats.record import printable


def plain(value: object) -> object:
    """What either database gives, as what JSON can hold."""
    if isinstance(value, Decimal):
        value = int(value) if value.is_finite() and value == value.to_integral() else float(value)
    if isinstance(value, float) and not math.isfinite(value):
        return None
    if isinstance(value, bytes):
        return value.hex()
    return value if isinstance(value, int | float | str | None) else str(value)


def objects(
    columns: Sequence[str], rows: Iterable[Sequence[object]]
) -> Iterator[dict[str, object]]:
    """A join may give two columns one name, and neither is to be lost."""
    names = [
        name if name not in columns[:at] else f"{name}_{at + 1}" for at, name in enumerate(columns)
    ]
    return (dict(zip(names, map(plain, row), strict=True)) for row in rows)


def csv_lines(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    for row in chain([columns], rows):
        line = io.StringIO()
        # Quoted, so that a spreadsheet which splits at semicolons finds no new cell in a text.
        csv.writer(line, quoting=csv.QUOTE_NONNUMERIC).writerow(_inert(plain(each)) for each in row)
        yield line.getvalue()


def _inert(cell: object) -> object:
    """An apostrophe keeps a spreadsheet from taking a text for a formula."""
    if not isinstance(cell, str):
        return cell
    text = printable(cell)
    risky = text.lstrip()[:1] in tuple("=+-@") or cell[:1] in tuple("\t\r")
    return f"'{text}" if risky else text
