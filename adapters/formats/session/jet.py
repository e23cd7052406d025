"""Reads the live rows of an Access (Jet) database, as mdbtools' HACKING.md describes its pages.

The access-parser library reads the tables' definitions and the values. Its own search for rows is
not used: it takes the pages that a table has given up, which still hold the deleted rows, and it
misreads a row that is older than one of its columns.
"""

import logging
from collections.abc import Collection, Iterator, Mapping
from itertools import islice
from typing import Any

from access_parser import parsing_primitives, utils

from renonce.adapters.formats.session import refusals
from renonce.adapters.formats.session.refusals import MOST_LINES, Rejected
from renonce.adapters.wording.terms import tr

Rows = list[dict[str, Any]]

_CATALOGUE_PAGE = 2
_TABLE = 1
"""This is the `Type` of a table in the catalogue, which also lists queries and forms."""

# The library would quote the file's text in its log.
logging.getLogger("access_parser.utils").disabled = True
_DATA, _DEFINITION, _BITMAP = 1, 2, 5
_DELETED, _MOVED, _OFFSET = 0x8000, 0x4000, 0x1FFF
_MEMO_INLINE, _MEMO_IN_ONE_ROW = 0x80, 0x40
_MOST_COLUMNS = 255


def tables(content: bytes, wanted: Mapping[str, Collection[str]]) -> dict[str, Rows]:
    """Read the live rows of the tables named. Each must have the columns named with it."""
    catalogue = _read(content, "MSysObjects", _CATALOGUE_PAGE, ("Id", "Name", "Type"))
    pages = {row["Name"]: row["Id"] for row in catalogue if row["Type"] == _TABLE}
    count, rest = divmod(len(content), _page_size(content))
    if rest or any(page not in range(count) for page in pages.values()):
        raise Rejected(tr("The file is cut short."), code=refusals.CUT_SHORT)
    return {
        name: _read(content, name, pages[name], wanted[name]) for name in wanted if name in pages
    }


def _read(content: bytes, name: str, page: int, needed: Collection[str]) -> Rows:
    try:
        rows = list(islice(_Table(content, page).rows(), MOST_LINES + 1))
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


def _page_size(content: bytes) -> int:
    """Return the size of a page. Jet 3 is version 0, and every later version is like Jet 4."""
    return 4096 if content[0x14] else 2048


def _require(sound: object) -> None:
    if not sound:
        raise ValueError("The database is damaged.")


def _number(content: bytes, start: int, size: int) -> int:
    _require(0 <= start <= len(content) - size)
    return int.from_bytes(content[start : start + size], "little")


def _set_bits(bitmap: bytes, first: int) -> Iterator[int]:
    for place, byte in enumerate(bitmap):
        if byte:
            yield from (first + 8 * place + bit for bit in range(8) if byte >> bit & 1)


class _Table:
    """One table, to be read once. Any exception means that the file is damaged."""

    def __init__(self, content: bytes, page: int) -> None:
        self._content, self._first_page = content, page
        self._size = _page_size(content)
        self._version, self._count_at, self._width = (3, 8, 1) if self._size == 2048 else (4, 12, 2)
        self._followed = set[int]()
        definition = self._definition()
        self._head = head = parsing_primitives.parse_table_head(definition, self._version)
        _require(head.column_count <= _MOST_COLUMNS)
        parts = parsing_primitives.parse_table_data(
            definition[head.tdef_header_end :],
            head.index_count,
            head.real_index_count,
            head.column_count,
            self._version,
        )
        names = (each.col_name_str for each in parts.column_names)
        self._columns = dict(zip(names, parts.column, strict=True))

    def rows(self) -> Iterator[dict[str, object]]:
        count = 0
        for number in self._pages_in_use():
            page = self._page(number, _DATA)
            _require(_number(page, 4, 4) == self._first_page)
            for place in range(_number(page, self._count_at, 2)):
                # A row that has moved is marked as deleted in its new place, so it is read once.
                if not self._entry(page, place) & _DELETED:
                    count += 1
                    yield self._cells(self._row(page, place))
        # A sound file can understate this count, so only a missing row is taken for damage.
        _require(count >= self._head.number_of_rows)

    def _page(self, number: int, kind: int) -> bytes:
        page = self._content[number * self._size : (number + 1) * self._size]
        _require(len(page) == self._size and page[0] == kind)
        return page

    def _definition(self) -> bytes:
        pages, number = dict[int, bytes](), self._first_page
        while number:
            _require(number not in pages)
            page = self._page(number, _DEFINITION)
            pages[number] = page[8:] if pages else page
            number = _number(page, 4, 4)
        return b"".join(pages.values())

    def _pages_in_use(self) -> Iterator[int]:
        """Follow the usage map, which is a bitmap or a list of the pages that hold one."""
        usage = self._follow(self._head.row_page_map)
        if usage[0] == 0:
            yield from _set_bits(usage[5:], _number(usage, 1, 4))
            return
        _require(usage[0] == 1)
        for place in range((len(usage) - 1) // 4):
            if number := _number(usage, 1 + 4 * place, 4):
                bitmap = self._page(number, _BITMAP)[4:]
                yield from _set_bits(bitmap, place * 8 * len(bitmap))

    def _entry(self, page: bytes, place: int) -> int:
        return _number(page, self._count_at + 2 + 2 * place, 2)

    def _row(self, page: bytes, place: int) -> bytes:
        """Return one row. Rows fill a page from its end, so each stops where the last starts."""
        _require(place < _number(page, self._count_at, 2))
        entry = self._entry(page, place)
        end = self._entry(page, place - 1) & _OFFSET if place else len(page)
        _require(entry & _OFFSET < end <= len(page))
        row = page[entry & _OFFSET : end]
        return self._follow(_number(row, 0, 4)) if entry & _MOVED else row

    def _follow(self, pointer: int) -> bytes:
        """Return the row at a pointer. Only a damaged table leads to one row twice."""
        _require(pointer not in self._followed)
        self._followed.add(pointer)
        number, place = divmod(pointer, 256)
        return self._row(self._page(number, _DATA), place)

    def _cells(self, row: bytes) -> dict[str, object]:
        """Return a row's values. It has only the columns that existed when it was written."""
        count = _number(row, 0, self._width)
        mask_size = (count + 7) // 8
        mask_at = len(row) - mask_size
        filled = _number(row, mask_at, mask_size) % (1 << count)
        bounds = self._bounds(row, mask_at) if self._head.variable_columns else []
        cells = dict[str, object]()
        for name, column in self._columns.items():
            is_filled = bool(filled >> column.column_id & 1)
            if column.type == utils.TYPE_BOOLEAN:
                cells[name] = is_filled
            elif not is_filled or column.type == utils.TYPE_OLE:
                cells[name] = None
            else:
                if column.column_flags.fixed_length:
                    start = self._width + column.fixed_offset
                    end = start + column.length
                else:
                    start, end = bounds[column.variable_column_number :][:2]
                _require(start <= end <= mask_at)
                cells[name] = self._value(column.type, row[start:end])
        return cells

    def _bounds(self, row: bytes, mask_at: int) -> list[int]:
        """Return where each column of variable length starts, and where the last one ends."""
        width = self._width
        count_at = mask_at - width
        count = _number(row, count_at, width)
        # Jet 3 has one byte for an offset, and lists the columns at which another 256 is added.
        list_at = count_at - ((len(row) - 1) // 256 if self._version == 3 else 0)
        jumps = row[list_at:count_at]
        return [
            _number(row, list_at - width * (place + 1), width)
            + 256 * sum(jump <= place for jump in jumps)
            for place in range(count + 1)
        ]

    def _value(self, kind: int, content: bytes) -> Any:
        if kind == utils.TYPE_INT8:
            return content[0]  # Access's Byte has no sign, but the library gives it one.
        if kind == utils.TYPE_MEMO:
            kind, content = utils.TYPE_TEXT, self._memo(content)
        return utils.parse_type(kind, content, len(content), self._version)

    def _memo(self, field: bytes) -> bytes:
        pointer = _number(field, 4, 4)
        if field[3] & _MEMO_INLINE:
            return field[12:]
        if field[3] & _MEMO_IN_ONE_ROW:
            return self._follow(pointer)
        parts = []
        while pointer:
            row = self._follow(pointer)
            parts.append(row[4:])
            pointer = _number(row, 0, 4)
        return b"".join(parts)
