"""Small Access databases, written page by page. The tests check that mdbtools reads them alike."""

from itertools import accumulate
from struct import pack

BOOLEAN, INTEGER, LONG, TEXT, MEMO = 1, 3, 4, 10, 12
DELETED, MOVED = 0x8000, 0x4000
_SIZES = {BOOLEAN: 0, INTEGER: 2, LONG: 4}
_CATALOGUE = {"Id": LONG, "Name": TEXT, "Type": INTEGER, "Flags": LONG, "LvProp": 11}


def _rc4(key, size):
    box, j = list(range(256)), 0
    for i in range(256):
        j = (j + box[i] + key[i % len(key)]) % 256
        box[i], box[j] = box[j], box[i]
    j = 0
    for i in range(1, size + 1):
        j = (j + box[i]) % 256
        box[i], box[j] = box[j], box[i]
        yield box[(box[i] + box[j]) % 256]


class AccessFile:
    def __init__(self, version, *, map_in_pages=False):
        self.old, self.map_in_pages = version == 3, map_in_pages
        self.size, self.width = (2048, 1) if self.old else (4096, 2)
        # The header's settings are all zero, under the mask that Access puts on them.
        header = b"\0\1\0\0Standard Jet DB\0" + pack("<I", version - 3)
        self.pages = [header + bytes(_rc4(pack("<I", 0x6B39DAC7), 126 if self.old else 128))]
        self.pages += [b"", b""]
        self.listed = []

    def add(self, page):
        self.pages.append(page)
        return len(self.pages) - 1

    def data(self, owner, rows):
        """Add a page of rows, each given with its flags, and return its number."""
        starts = [self.size - used for used in accumulate(len(row) for _, row in rows)]
        head = pack("<BBHI", 1, 1, 0, owner) + bytes(0 if self.old else 4) + pack("<H", len(rows))
        head += b"".join(
            pack("<H", at | flags) for at, (flags, _) in zip(starts, rows, strict=True)
        )
        body = b"".join(row for _, row in reversed(rows))
        assert len(head + body) <= self.size
        return self.add(head + body.rjust(self.size - len(head), b"\0"))

    def table(self, name):
        """List a table in the catalogue, and return the page that `define` will fill."""
        page = self.add(b"")
        self.listed.append({"Id": page, "Name": name, "Type": 1, "Flags": 0})
        return page

    def define(self, page, columns, in_use, count):
        bitmap = sum(1 << each for each in in_use)
        if self.map_in_pages:
            bits = self.add(b"\5\1\0\0" + bitmap.to_bytes(self.size - 4, "little"))
            usage = pack("<BII", 1, bits, 0)
        else:
            first = min(in_use, default=0) // 8 * 8
            usage = pack("<BI", 0, first) + (bitmap >> first).to_bytes(64, "little")
        pointer = self.data(0, [(0, usage)]) << 8
        described, names, fixed, variable = b"", b"", 0, 0
        for place, (name, kind) in enumerate(columns.items()):
            layout = "<BHHH6xBHH" if self.old else "<B4xHHH4xB5xHH"
            flags, size = 2 + (kind in _SIZES), _SIZES.get(kind, 255)
            described += pack(layout, kind, place, variable, place, flags, fixed, size)
            names += self._number(len(self._text(name))) + self._text(name)
            fixed, variable = fixed + _SIZES.get(kind, 0), variable + (kind not in _SIZES)
        layout = "<BB10xI4xBHHH8xII" if self.old else "<BB14xI20xBHHH8xII"
        head = pack(layout, 2, 1, count, 0x4E, len(columns), variable, len(columns), *[pointer] * 2)
        self.pages[page] = head + described + names

    def row(self, columns, cells):
        fixed, texts, filled = self._number(len(columns)), [], 0
        for place, (name, kind) in enumerate(columns.items()):
            cell = cells.get(name)
            filled |= (cell is not None and cell is not False) << place
            if kind not in _SIZES:
                texts.append(self._memo(cell) if kind == MEMO and cell else self._text(cell or ""))
            elif kind != BOOLEAN:
                fixed += (cell or 0).to_bytes(_SIZES[kind], "little")
        bounds = list(accumulate(map(len, texts), initial=len(fixed)))
        row = fixed + b"".join(texts) + b"".join(map(self._number, reversed(bounds)))
        end = self._number(len(texts)) + filled.to_bytes((len(columns) + 7) // 8, "little")
        if self.old and len(row + end) > 256:
            row += bytes([next((place for place, at in enumerate(bounds) if at > 255), 255)])
        return row + end

    def content(self):
        rows = [(0, self.row(_CATALOGUE, each)) for each in self.listed]
        self.define(2, _CATALOGUE, [self.data(2, rows)], len(rows))
        return b"".join(page.ljust(self.size, b"\0") for page in self.pages)

    def _memo(self, cell):
        """A short memo is in its row, a longer one in another row, and the longest in a chain."""
        text, owner = self._text(cell), int.from_bytes(b"LVAL", "little")
        if len(text) <= 32:
            return pack("<I8x", len(text) | 1 << 31) + text
        if len(text) <= 1000:
            return pack("<II4x", len(text) | 1 << 30, self.data(owner, [(0, text)]) << 8)
        pointer = 0
        for start in reversed(range(0, len(text), 1000)):
            pointer = self.data(owner, [(0, pack("<I", pointer) + text[start:][:1000])]) << 8
        return pack("<II4x", len(text), pointer)

    def _number(self, value):
        return (value % 256**self.width).to_bytes(self.width, "little")

    def _text(self, text):
        return text.encode("cp1252" if self.old else "utf-16-le")
