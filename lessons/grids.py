"""Find the table in a CSV, TSV or Excel file: its separator or sheet, its header, and the rows under it."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from .files import MAX_BYTES, LessonError, read_text
from .workbook import read_sheets

HEADER_WITHIN = 200
_UNSUPPORTED = (".xls", ".ods", ".numbers", ".docx", ".pdf", ".json", ".yaml", ".yml", ".md")

Row = list[str]


class Grid(NamedTuple):
    header: Row  # Empty if no row names a column.
    first: int  # The number that a spreadsheet shows beside the first of the rows.
    rows: Iterator[Row]  # Each as wide as the header.
    separator: str  # Empty for a workbook.


def read_grid(path: Path, named: Callable[[Row], int], limit: int = MAX_BYTES, exact: bool = False) -> Grid:
    """The table whose header names most columns, as `named` counts them. `exact` is as in `read_sheets`."""

    def header(rows: Iterable[Row]) -> tuple[int, int]:
        # A title such as "Questions" names fewer columns than the header under it.
        found = [(named(row), index) for index, row in enumerate(islice(rows, HEADER_WITHIN))]
        return max(found, key=lambda header: header[0], default=(0, 0))

    if path.suffix.lower() in _UNSUPPORTED:
        raise LessonError(f"{path}: {path.suffix} tables are not supported; save it as .csv or .xlsx.")
    if path.suffix.lower() == ".xlsx":
        sheets = read_sheets(path, limit, exact)
        headers = {name: header(rows) for name, rows in sheets.items()}
        count, top = max(headers.values(), default=(0, 0))
        # A second sheet of questions is a rival even if it lacks an optional column.
        rivals = [name for name in sheets if headers[name][0] >= (count if exact else 1)]
        if count and len(rivals) > 1:
            raise LessonError(f"{path}: the sheets {', '.join(rivals)} all hold such a table; keep one.")
        rows, separator = iter(sheets[rivals[0]] if count else []), ""
    else:
        text = read_text(path, limit)
        declared = re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE)
        data = text[declared.end() if declared else 0 :].encode()
        # Tabs come first, so that commas in a table of one column stay in its cells.
        headers = {mark: header(_split(path, data, mark, False)) for mark in (declared[1] if declared else "\t,;")}
        separator = max(headers, key=lambda mark: headers[mark][0])
        (count, top), rows = headers[separator], _split(path, data, separator, True)
    if not count:
        return Grid([], 0, iter([]), separator)
    names = next(islice(rows, top, None))
    width = max(index for index, cell in enumerate(names) if cell.strip()) + 1
    return Grid(names[:width], top + 2, _squared(path, rows, width, top + 2), separator)


def _split(path: Path, data: bytes, separator: str, strict: bool) -> Iterator[Row]:
    lines = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8", newline="")
    done = 0
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ", strict=strict):
            done += 1
            yield row
    except (csv.Error, ValueError) as error:
        if strict:
            raise LessonError(f"{path}, row {done + 1}: {error}; check its quotation marks.") from None


def _squared(path: Path, rows: Iterator[Row], width: int, first: int) -> Iterator[Row]:
    for number, row in enumerate(rows, first):
        if len(row) == width:
            yield row
        elif any(cell.strip() for cell in row[width:]):
            raise LessonError(
                f"{path}, row {number}: more cells than the header has; quote text that contains the separator."
            )
        else:
            yield row[:width] + [""] * (width - len(row))
