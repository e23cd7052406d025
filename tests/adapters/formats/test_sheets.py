import io
from datetime import date, datetime, timedelta, timezone
from decimal import Decimal
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from renonce.adapters.errors import Refused
from renonce.adapters.formats import sheets


def stored(value, column="any"):
    """The cell under the heading, as the file has it."""
    book = ZipFile(io.BytesIO(sheets.workbook([column], [[value]])))
    sheet = ElementTree.fromstring(book.read("xl/worksheets/sheet1.xml"))
    assert (sheet.find(".//{*}f"), sheet.find(".//{*}hyperlink")) == (None, None)
    cell = sheet.find(".//{*}c[@r='A2']")
    written = "".join(cell.itertext())
    if cell.get("t") == "inlineStr":
        return written
    return ("date", float(written)) if cell.get("s") else float(written)


@pytest.mark.parametrize(
    "text",
    [
        *("=1+1", "{=A1}", "@a", "https://example.org", "007", "2026-03", "2026-02-30", "é & <b>"),
        *("<r></r>", "<r><t>a & b</t></r>", "1850-01-01"),
    ],
)
def test_text_stays_text(text):
    assert stored(text) == text


def test_dates_are_dates_and_times_are_in_utc():
    assert stored("2026-03-14") == stored(date(2026, 3, 14)) == ("date", 46095)
    in_paris = datetime(2026, 3, 14, 19, tzinfo=timezone(timedelta(hours=1)))
    assert stored("2026-03-14T18:00:00+00:00") == stored(in_paris) == ("date", 46095.75)


def test_an_event_named_after_its_day_is_no_date():
    assert stored("2026-03-14", "event") == "2026-03-14"


def test_numbers_are_numbers_unless_digits_would_be_lost():
    assert [stored(each) for each in (-50, 0, Decimal("1.5"), 10**17 + 1)] == [
        *(-50, 0, 1.5, "100000000000000001")
    ]


def test_a_text_too_long_for_a_cell_is_refused_and_not_cut():
    with pytest.raises(Refused, match="32767"):
        stored("a" * 40_000)
