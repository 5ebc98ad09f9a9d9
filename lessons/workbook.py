"""An Excel workbook's cells, as the text that the teacher sees in them."""

import io
import re
import warnings
import zipfile
from datetime import date, time, timedelta
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any

from .files import LessonError, read_bytes

MAX_UNPACKED_BYTES = 200_000_000
MAX_CELLS = 5_000_000


class Lost(str):
    """Stands for a cell whose text cannot be known, and says why. It matters only in a column that is read."""


UNSAVED = Lost("a formula with no saved result")


def read_sheets(path: Path, limit: int, exact: bool) -> dict[str, list[list[str]]]:
    """The rows of each visible sheet of a file of at most `limit` bytes. A cell whose text is lost is a `Lost`.

    With `exact`, numbers keep every digit whatever their format hides, and dates are dates.
    """
    data = io.BytesIO(read_bytes(path, limit))
    unpacked = min(20 * limit, MAX_UNPACKED_BYTES)
    try:
        with zipfile.ZipFile(data) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > unpacked:
                raise LessonError(f"{path}: unpacks to over {unpacked:,} bytes; save the one sheet as CSV.")
            calculates = any(re.search(rb"<(?:\w+:)?f[ >/]", archive.read(entry)) for entry in archive.infolist())
        values = _cells(path, data, data_only=True)
        formulas = _cells(path, data, data_only=False) if calculates else values
    except LessonError:
        raise
    except Exception:  # A damaged file can fail in the zip, XML or openpyxl layer, each with its own types.
        raise LessonError(f"{path}: not a readable .xlsx workbook; save it again as .xlsx or CSV.") from None
    shown = partial(_shown, exact=exact)
    return {
        name: [list(map(shown, *pair)) for pair in zip(rows, formulas[name], strict=True)]
        for name, rows in values.items()
    }


def _cells(path: Path, data: io.BytesIO, data_only: bool) -> dict[str, list[Any]]:
    import openpyxl

    sheets: dict[str, list[Any]] = {}
    count = 0
    with warnings.catch_warnings(action="ignore"):  # About styles and extensions, which are not read.
        for sheet in openpyxl.load_workbook(data, read_only=True, data_only=data_only).worksheets:
            if sheet.sheet_state == "visible":
                rows = sheets[sheet.title] = []
                sheet.reset_dimensions()  # pyright: ignore[reportAttributeAccessIssue]
                for row in sheet.iter_rows():
                    rows.append(row)
                    count += max(1, len(row))
                    if count > MAX_CELLS:
                        raise LessonError(f"{path}: more than {MAX_CELLS:,} cells; save the one sheet as CSV.")
    return sheets


def _shown(cell: Any, source: Any, exact: bool) -> str:
    value = cell.value
    if value is None:
        # A formula that gave "" is stored with the type "str"; one that never ran has no result at all.
        return UNSAVED if source.data_type == "f" and cell.data_type != "str" else ""
    if isinstance(value, date | time | timedelta) and not exact:
        return Lost(f"the date or time {value}, which may have been typed as a fraction or ratio")
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        # An id such as 007 is a whole number whose format adds the zeros.
        padded = value % 1 == 0 and set(cell.number_format) == {"0"}
        return str(value) if exact and not padded else _number(value, cell.number_format)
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
