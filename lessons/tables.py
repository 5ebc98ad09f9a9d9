"""Post-tests as tables that a teacher edits in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from .files import LessonError, read_text
from .models import Item, repeated
from .workbook import Lost, read_sheets

COLUMNS = ("id", "question", "answer", "solution", "skill", "status")
# What a spreadsheet would run as a formula, or rewrite as a date or another number (3/4, 1:30, 007, 0.50, TRUE).
_FRAGILE = re.compile(
    r"'*(?:[=+\-@].*|(?![1-9]\d{0,10}$|0$)[$(.]*\d[\d\s/:.,%)e+-]*(?:[ap]m)?|true|false)", re.DOTALL | re.IGNORECASE
)
_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_SPOILED = re.compile(rf"\d\d?-{_MONTH}|{_MONTH}-\d\d|#(?:NAME\?|VALUE!|REF!|DIV/0!|ERROR!)")

Rows = list[list[str]]


class PostTest(NamedTuple):
    items: list[Item]
    drafted: bool


def read_items(path: str | Path) -> PostTest:
    """Read a table with the column `question`, and optionally `answer`, `solution`, `skill`, `id` and `status`."""
    rows, top = _find_table(Path(path))
    names = _name_columns(path, rows[top])
    width = max(index for index, cell in enumerate(rows[top]) if cell.strip()) + 1
    items: list[Item] = []
    drafted = False
    for number, row in enumerate(rows[top + 1 :], top + 2):
        where = f"{path}, row {number}"
        if any(cell.strip() for cell in row[width:]):
            raise LessonError(f"{where}: more cells than the header has; quote text that contains the separator.")
        cells = {name: cell for name, cell in zip(names, row, strict=False) if name}
        for name, cell in cells.items():
            if isinstance(cell, Lost):
                raise LessonError(f"{where}: the {name} is {cell}; format the cell as text and retype it.")
            cells[name] = cell.strip()
        status = cells.pop("status", "").lower()
        if not any(cells.values()) or [_column(cell) for cell in row] == [_column(cell) for cell in rows[top]]:
            continue
        if not cells.get("question"):
            raise LessonError(f"{where}: the question is empty; fill it in or delete the row.")
        if status not in ("", "drafted", "reviewed"):
            raise LessonError(f"{where}: the status is '{status}'; write drafted or reviewed, or clear it.")
        if spoiled := next(filter(_SPOILED.fullmatch, cells.values()), None):
            raise LessonError(f"{where}: a spreadsheet seems to have made '{spoiled}'; retype it with ' in front.")
        drafted |= status == "drafted"
        cells = {name: _unguard(cell) for name, cell in cells.items()}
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


def _unguard(cell: str) -> str:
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


def _header(rows: Rows) -> tuple[int, int]:
    """How many columns the header row names (none if there is no header), and its index."""
    found = [
        (sum(name in COLUMNS for name in names), index)
        for index, row in enumerate(rows)
        if "question" in (names := [_column(cell) for cell in row])
    ]
    # A title such as "Questions" names fewer columns than the header under it.
    return max(found, key=lambda header: header[0], default=(0, 0))


def _find_table(path: Path) -> tuple[Rows, int]:
    """The rows of the one sheet, or the one separator, that yields a header, and the header's index."""
    if path.suffix.lower() == ".xlsx":
        sheets = {name: rows for name, rows in read_sheets(path).items() if _header(rows)[0]}
        if len(sheets) > 1:
            raise LessonError(f"{path}: the sheets {', '.join(sheets)} all hold questions; keep one.")
        rows = next(iter(sheets.values()), [])
    elif path.suffix.lower() in (".xls", ".ods", ".numbers", ".docx", ".pdf", ".json", ".yaml", ".yml", ".md"):
        raise LessonError(f"{path}: {path.suffix} post-tests are not supported; save it as .csv or .xlsx.")
    else:
        text = read_text(path)
        # Tabs come first, so that commas in a table of one column stay in its questions.
        separator = max("\t,;", key=lambda separator: _header(_split(path, text, separator, strict=False))[0])
        rows = _split(path, text, separator, strict=True)
    named, top = _header(rows)
    if not named:
        raise LessonError(f"{path}: no column is named 'question'; add a header row such as question,answer.")
    return rows, top


def _split(path: Path, text: str, separator: str, strict: bool) -> Rows:
    rows: Rows = []
    try:
        for row in csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict):
            rows.append(row)
    except csv.Error as error:
        if strict:
            raise LessonError(f"{path}, row {len(rows) + 1}: {error}; check its quotation marks.") from None
    return rows
