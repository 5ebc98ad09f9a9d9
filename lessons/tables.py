"""Post-tests as tables that a teacher edits in a spreadsheet."""

import csv
import re
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from .files import LessonError
from .grids import read_grid
from .models import Item, repeated
from .workbook import Lost

COLUMNS = ("id", "question", "answer", "solution", "skill", "status")
# What a spreadsheet would run as a formula, or rewrite as a date or another number (3/4, 1:30, 007, 0.50, TRUE).
_FRAGILE = re.compile(
    r"'*(?:[=+\-@].*|(?![1-9]\d{0,10}$|0$)[$(.]*\d[\d\s/:.,%)e+-]*(?:[ap]m)?|true|false)", re.DOTALL | re.IGNORECASE
)
_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_SPOILED = re.compile(rf"\d\d?-{_MONTH}|{_MONTH}-\d\d|#(?:NAME\?|VALUE!|REF!|DIV/0!|ERROR!)")


class PostTest(NamedTuple):
    items: list[Item]
    drafted: bool


def read_items(path: str | Path) -> PostTest:
    """Read a table with the column `question`, and optionally `answer`, `solution`, `skill`, `id` and `status`."""
    header, first, rows, _ = read_grid(Path(path), _named)
    if not header:
        raise LessonError(f"{path}: no column is named 'question'; add a header row such as question,answer.")
    names = _name_columns(path, header)
    items: list[Item] = []
    drafted = False
    for number, row in enumerate(rows, first):
        where = f"{path}, row {number}"
        cells = {name: cell for name, cell in zip(names, row, strict=True) if name}
        for name, cell in cells.items():
            if isinstance(cell, Lost):
                raise LessonError(f"{where}: the {name} is {cell}; format the cell as text and retype it.")
            cells[name] = cell.strip()
        status = cells.pop("status", "").lower()
        if not any(cells.values()) or [_column(cell) for cell in row] == [_column(cell) for cell in header]:
            continue
        if not cells.get("question"):
            raise LessonError(f"{where}: the question is empty; fill it in or delete the row.")
        if status not in ("", "drafted", "reviewed"):
            raise LessonError(f"{where}: the status is '{status}'; write drafted or reviewed, or clear it.")
        if spoiled := next(filter(_SPOILED.fullmatch, cells.values()), None):
            raise LessonError(f"{where}: a spreadsheet seems to have made '{spoiled}'; retype it with ' in front.")
        drafted |= status == "drafted"
        cells = {name: unguard(cell) for name, cell in cells.items()}
        items.append(Item(**cells | {"id": cells.get("id") or str(len(items) + 1)}))
    if not items:
        raise LessonError(f"{path}: no questions under the header; add one per row.")
    if name := repeated(item.id for item in items):
        raise LessonError(f"{path}: two rows have the id '{name}'; give every row its own, or delete the id column.")
    return PostTest(items, drafted)


def write_items(path: str | Path, items: Iterable[Item], drafted: bool) -> None:
    """Write a new CSV file that read_items reads back unchanged. An existing file is an error."""
    status = "drafted" if drafted else ""
    rows = [[*(guard(getattr(item, name) or "") for name in COLUMNS[:-1]), status] for item in items]
    try:
        # Without the byte-order mark, Excel does not read the file as UTF-8.
        with open(path, "x", encoding="utf-8-sig", errors="replace", newline="") as file:
            # Quoted, so that a spreadsheet that splits on semicolons finds no formula in the middle of a cell.
            csv.writer(file, quoting=csv.QUOTE_ALL).writerows([COLUMNS, *rows])
    except FileExistsError:
        raise LessonError(f"{path}: already exists and was left as it is; move it, or choose another name.") from None
    except OSError as error:
        raise LessonError(f"{path}: cannot be written ({error.strerror}); choose another folder.") from None


def guard(text: str) -> str:
    return f"'{text}" if _FRAGILE.fullmatch(text) or _SPOILED.fullmatch(text.lstrip("'")) else text


def unguard(cell: str) -> str:
    return cell[1:] if guard(cell[1:]) == cell else cell


def _column(cell: str) -> str:
    """The column that a header cell names, or else the cell in lower case."""
    name = cell.strip(" \t\xa0:*").lower()
    return name[:-1] if name.endswith("s") and name[:-1] in COLUMNS else name


def _name_columns(path: str | Path, header: list[str]) -> list[str | None]:
    """Other columns are ignored, unless one looks like a column of ours that the table lacks."""
    names = [_column(cell) for cell in header]
    if name := repeated(name for name in names if name in COLUMNS):
        raise LessonError(f"{path}: two columns are named '{name}'; keep one.")
    for wanted in ("answer", "solution", "skill", "status"):
        for name in names:
            alike = wanted in name or get_close_matches(name, [wanted], cutoff=0.8)
            if alike and wanted not in names:
                raise LessonError(f"{path}: is the column '{name}' the {wanted}? Rename it '{wanted}', or remove it.")
    return [name if name in COLUMNS else None for name in names]


def _named(row: list[str]) -> int:
    names = [_column(cell) for cell in row]
    return sum(name in COLUMNS for name in names) if "question" in names else 0
