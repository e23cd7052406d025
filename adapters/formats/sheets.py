"""Writes rows as CSV, as a workbook and as JSON objects."""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime
from decimal import Decimal
from itertools import chain

from renonce.adapters.errors import Refused
from renonce.adapters.formats.record import printable
from renonce.adapters.wording.terms import tr

_DAY_OR_TIME = re.compile(r"(19|2\d)\d\d-\d\d-\d\d(?P<time>T[\d:.]+\+00:00)?")
_LABELS = {"event", "name", "club", "session", "round", "room", "table_name"}
"""An event that is called 2026-03-14 is not a date."""
_LONGEST_TEXT = 32_767
_MOST_DIGITS = 15
_WIDEST = 50


def plain(value: object) -> object:
    """Convert a value from either database to one that JSON can hold."""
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
    """Return each row as a dictionary. A column whose name is repeated gets a number."""
    names = [
        name if name not in columns[:at] else f"{name}_{at + 1}" for at, name in enumerate(columns)
    ]
    return (dict(zip(names, map(plain, row), strict=True)) for row in rows)


def csv_lines(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    for row in chain([columns], rows):
        line = io.StringIO()
        # Text is quoted, so that a spreadsheet which splits at semicolons leaves it whole.
        csv.writer(line, quoting=csv.QUOTE_NONNUMERIC).writerow(_inert(plain(each)) for each in row)
        yield line.getvalue()


def _inert(cell: object) -> object:
    """Put an apostrophe before a text that a spreadsheet would take for a formula."""
    if not isinstance(cell, str):
        return cell
    text = printable(cell)
    risky = text.lstrip()[:1] in tuple("=+-@") or cell[:1] in tuple("\t\r")
    return f"'{text}" if risky else text


def workbook(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """Return an .xlsx file. Each cell has its own type, so no text becomes a formula or link."""
    from xlsxwriter import Workbook

    file, widths, number = io.BytesIO(), [len(name) for name in columns], 0
    with Workbook(file, {"constant_memory": True}) as book:
        sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
        day = book.add_format({"num_format": "yyyy-mm-dd"})
        time = book.add_format({"num_format": 'yyyy-mm-dd hh:mm:ss "UTC"'})
        sheet.set_row(0, None, bold)
        for number, row in enumerate(chain([columns], rows)):
            for at, value in enumerate(row):
                cell = _typed(value, is_a_label=number == 0 or columns[at] in _LABELS)
                if isinstance(cell, date):
                    shown = time if isinstance(cell, datetime) else day
                    sheet.write_datetime(number, at, cell, shown)
                elif isinstance(cell, str) and cell.startswith("<r>"):
                    # In one piece, the library would take it for its own markup.
                    sheet.write_rich_string(number, at, "<", "r", cell[2:])
                elif isinstance(cell, str):
                    sheet.write_string(number, at, cell)
                elif cell is not None:
                    sheet.write_number(number, at, cell)
                widths[at] = max(widths[at], len(str(value)))
        for at, width in enumerate(widths):
            sheet.set_column(at, at, min(width + 4, _WIDEST))
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, number, len(columns) - 1)
    return file.getvalue()


def _typed(value: object, *, is_a_label: bool) -> object:
    """Convert a value for a spreadsheet, which has no time zones and no days before 1900."""
    if isinstance(value, datetime):
        value = (value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC)).isoformat()
    cell = plain(value)
    if isinstance(cell, int) and len(str(abs(cell))) > _MOST_DIGITS:
        return str(cell)
    if not isinstance(cell, str):
        return cell
    if len(cell) > _LONGEST_TEXT:
        message = tr("A spreadsheet's cell holds at most {n} characters.", n=_LONGEST_TEXT)
        raise Refused(message, code="too-large")
    if not is_a_label and (match := _DAY_OR_TIME.fullmatch(cell)):
        with suppress(ValueError):
            found = datetime.fromisoformat(cell).replace(tzinfo=None)
            return found if match["time"] else found.date()
    return printable(cell)
