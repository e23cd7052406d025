"""Rows as a file to take away."""

from collections.abc import Iterable, Sequence
from typing import Literal

from fastapi import Response

from renonce.adapters.formats import sheets
from renonce.adapters.web.responses import download

Format = Literal["csv", "xlsx"]
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def spreadsheet(
    name: str, format: Format, columns: Sequence[str], rows: Iterable[Sequence[object]]
) -> Response:
    if format == "xlsx":
        return download(sheets.workbook(columns, rows), f"{name}.xlsx", _XLSX)
    # Without the mark, Excel does not read it as UTF-8.
    return download("\ufeff" + "".join(sheets.csv_lines(columns, rows)), f"{name}.csv", "text/csv")
