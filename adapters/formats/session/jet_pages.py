"""Finding a table's live rows in the pages of an Access file, as mdbtools' HACKING.md describes it.

The access-parser library reads the tables' definitions and the values. Its own search for rows is
not used: it takes the pages that a table has given up, which still hold the deleted rows, and it
misreads a row that is older than one of its columns.
"""

from collections.abc import Iterator
from typing import Any

from access_parser import parsing_primitives, utils

_DATA, _DEFINITION, _BITMAP = 1, 2, 5
_DELETED, _MOVED, _OFFSET = 0x8000, 0x4000, 0x1FFF
_MEMO_INLINE, _MEMO_IN_ONE_ROW = 0x80, 0x40
_MOST_COLUMNS = 255


def page_size(content: bytes) -> int:
    """Jet 3 is version 0 in the header. Every later version has the layout of Jet 4."""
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


class Table:
    """One table, to be read once. Any exception means that the file is damaged."""

    def __init__(self, content: bytes, page: int) -> None:
        self._content, self._first_page = content, page
        self._size = page_size(content)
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
        """The usage map is either a bitmap, or a list of the pages that hold one."""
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
        """Rows fill a page from its end, so each one stops where the one before it starts."""
        _require(place < _number(page, self._count_at, 2))
        entry = self._entry(page, place)
        end = self._entry(page, place - 1) & _OFFSET if place else len(page)
        _require(entry & _OFFSET < end <= len(page))
        row = page[entry & _OFFSET : end]
        return self._follow(_number(row, 0, 4)) if entry & _MOVED else row

    def _follow(self, pointer: int) -> bytes:
        """No two pointers of a sound table lead to one row, and refusing that ends any ring."""
        _require(pointer not in self._followed)
        self._followed.add(pointer)
        number, place = divmod(pointer, 256)
        return self._row(self._page(number, _DATA), place)

    def _cells(self, row: bytes) -> dict[str, object]:
        """A row has only the columns that its table had when the row was written."""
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
        """Where each column of variable length starts, and then where the last one ends."""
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
