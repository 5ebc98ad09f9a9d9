"""An Excel workbook's cells, as the text that the teacher sees in them."""

import io
import re
import warnings
import zipfile
from datetime import date, time, timedelta
from fractions import Fraction
from pathlib import Path
from typing import Any

from .files import LessonError, read_bytes

MAX_UNPACKED_BYTES = 20_000_000
MAX_ROWS = 10_000
MAX_COLUMNS = 100


def read_sheets(path: Path) -> dict[str, list[list[str]]]:
    """The rows of each visible sheet. A cell whose text is lost is a `Lost`."""
    data = io.BytesIO(read_bytes(path))
    try:
        with zipfile.ZipFile(data) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise LessonError(f"{path}: unpacks to over {MAX_UNPACKED_BYTES:,} bytes; save the one sheet as CSV.")
        values, formulas = _cells(path, data, data_only=True), _cells(path, data, data_only=False)
    except LessonError:
        raise
    except Exception:  # A damaged file can fail in the zip, XML or openpyxl layer, each with its own types.
        raise LessonError(f"{path}: not a readable .xlsx workbook; save it again as .xlsx or CSV.") from None
    return {
        name: [list(map(_shown, *pair)) for pair in zip(rows, formulas[name], strict=True)]
        for name, rows in values.items()
    }


class Lost(str):
    """Stands for a cell whose text cannot be known, and says why. It matters only in a column that is read."""


def _cells(path: Path, data: io.BytesIO, data_only: bool) -> dict[str, list[Any]]:
    import openpyxl

    sheets: dict[str, list[Any]] = {}
    with warnings.catch_warnings(action="ignore"):  # About styles and extensions, which are not read.
        for sheet in openpyxl.load_workbook(data, read_only=True, data_only=data_only).worksheets:
            if sheet.sheet_state == "visible":
                rows = sheets[sheet.title] = []
                sheet.reset_dimensions()  # pyright: ignore[reportAttributeAccessIssue]
                for row in sheet.iter_rows():
                    if len(rows) < MAX_ROWS:
                        rows.append(row[:MAX_COLUMNS])
                    elif any(cell.value is not None for cell in row):
                        raise LessonError(f"{path}: more than {MAX_ROWS:,} rows; keep the post-test alone.")
    return sheets


def _shown(cell: Any, source: Any) -> str:
    value = cell.value
    if value is None:
        # A formula that gave "" is stored with the type "str"; one that never ran has no result at all.
        unsaved = source.data_type == "f" and cell.data_type != "str"
        return Lost("a formula with no saved result") if unsaved else ""
    if isinstance(value, date | time | timedelta):
        return Lost(f"the date or time {value}, which may have been typed as a fraction or ratio")
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(value, cell.number_format)
    return str(value)


def _number(value: float, form: str) -> str:
    if "?/" in form:
        fraction = Fraction(value).limit_denominator(10_000)
        whole, part = divmod(abs(fraction), 1)
        return f"{'-' * (value < 0)}{whole} {part}" if whole and part and " " in form else str(fraction)
    if not (digits := re.match(r'"?(\$?)"?(#,##)?(0+)(?:\.(0+))?(%?)(?:$|[_;])', form)):
        return f"{value:.15g}"
    currency, grouped, whole_digits, decimals, percent = digits.groups("")
    width = len(whole_digits) + len(decimals) + bool(decimals)
    size = abs(value) * (100 if percent else 1)
    return f"{'-' * (value < 0)}{currency}{size:0{width}{',' * bool(grouped)}.{len(decimals)}f}{percent}"
