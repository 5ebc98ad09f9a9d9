"""Tables of data as people save them (CSV, TSV, semicolons, xlsx), read into checked pandas frames."""

import re
from collections.abc import Mapping
from itertools import islice
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd

from .files import LessonError
from .grids import Row, read_grid
from .tables import unguard
from .workbook import UNSAVED

MAX_BYTES = 200_000_000
MAX_ROWS = 5_000_000
MAX_CELLS = 50_000_000
_TEXT = "string[pyarrow]"
_SPACE = " \t\n\xa0\u202f\ufeff"
_MISSING = ["", "na", "n/a", "nan"]
_TOTALS = ("total", "totals", "grand_total", "sum")
_PLAIN = r"[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?"
_DOUBTFUL = r"[+-]?[1-9]\d{0,2}[.,]\d{3}"
_GROUPED = {
    ",": r"[+-]?[1-9]\d{0,2}(?:(?:,\d{3})+\.\d+|(?:,\d{3}){2,})",
    ".": r"[+-]?[1-9]\d{0,2}(?:(?:\.\d{3})+,\d+|(?:\.\d{3}){2,})",
    " ": r"[+-]?[1-9]\d{0,2}(?: \d{3})+(?:[.,]\d+)?",
}

Source = str | Path | pd.DataFrame


class Column(NamedTuple):
    kind: Literal["text", "number"] = "text"
    required: bool = True
    blank: bool = False  # Whether cells may be empty, which reads as "" or NaN.
    aliases: tuple[str, ...] = ()
    default: str | float | None = None  # Fills a column that the table lacks. With None, the frame lacks it too.


def read_table(
    source: Source, columns: Mapping[str, Column], others: bool = False, empty: bool = False
) -> pd.DataFrame:
    """The wanted columns, indexed by the row numbers that a spreadsheet shows, with the file in `attrs["source"]`.

    `others` keeps the remaining columns too, as text, under the headers that they were given. `empty` allows a
    header with no rows under it.
    """
    header, cells = _from_frame(source) if isinstance(source, pd.DataFrame) else _from_file(Path(source), columns)
    name = cells.attrs["source"]
    places = _places(name, header, columns, others)
    cells = cells.apply(lambda column: column.str.strip(_SPACE)) if len(cells) else cells
    repeats: Any = cells
    for place in places.values():
        repeats = repeats[repeats[place].str.lower() == header[place].strip(_SPACE).lower()]
    filled = (cells != "").any(axis=1) & ~cells.index.isin(repeats.index)
    frame: Any = cells.loc[filled, list(places.values())].set_axis(list(places), axis=1)
    if frame.empty and not empty:
        raise LessonError(f"{name}: no rows under the header; add some.")
    frame.attrs = {"source": name, "separator": cells.attrs["separator"]}
    for title in places:
        if (guarded := frame[title].str.startswith("'")).any():
            frame.loc[guarded, title] = frame.loc[guarded, title].map(unguard)
    wanted = {title: column for title, column in columns.items() if title in places}
    for title in wanted:
        reject(frame, frame[title] == UNSAVED, f"the {title} is {UNSAVED}; open the workbook and save it again")
    numeric = [title for title, column in wanted.items() if column.kind == "number"]
    frame.attrs["decimals"] = "".join(_decimal_marks(_bare(frame[title].head(10_000))) for title in numeric)
    frame = _without_total(frame, [title for title in wanted if title not in numeric], numeric)
    for title, column in wanted.items():
        if not column.blank:
            reject(frame, frame[title] == "", f"the cell under '{title}' is empty; fill it in or delete the row")
    for title in places:
        frame[title] = numbers(frame, title, wanted[title].blank) if title in numeric else frame[title].astype(str)
    for title, column in columns.items():
        if title not in places and column.default is not None:
            frame[title] = column.default
    return frame


def reject(frame: pd.DataFrame, mask: Any, message: str) -> None:
    """Raise for the first row where the mask holds. `{column}` in the message stands for that row's cell."""
    rows = np.flatnonzero(np.asarray(mask, dtype=bool))
    if len(rows):
        row = frame.iloc[rows[0]].to_dict()
        message = re.sub(r"\{([^{}]*)\}", lambda field: f"{row.get(field[1], field[0])!s:.80}", message)
        where = f"{frame.attrs.get('source', 'the table')}, row {frame.index[rows[0]]}"
        raise LessonError(f"{where}: {message.removesuffix('.')}.")


def numbers(frame: pd.DataFrame, column: str, blank: bool = True) -> pd.Series:
    """A text column as floats: 0.5, 0,5 and 50% are all a half. With `blank`, empty cells and NA are NaN."""
    typed: Any = frame[column].astype(_TEXT).fillna("")
    percent, cells = typed.str.endswith("%").to_numpy(bool), _bare(typed)
    separator, cell = frame.attrs.get("separator", ""), f"the {column} '{{{column}}}'"
    if (doubtful := cells.str.fullmatch(_DOUBTFUL)).any():
        marks = set(_decimal_marks(cells) or frame.attrs.get("decimals") or ("," if separator == ";" else "."))
        comma = doubtful & cells.str.contains(",", regex=False)
        thousands = marks == {"."} and separator == ","
        unclear = comma & (marks != {","} and not thousands) | doubtful & ~comma & (marks != {"."} and separator != "")
        reject(frame, unclear, f"{cell} may hold thousands or decimals; drop the mark, or add a fourth decimal")
        if thousands:
            cells = cells.mask(comma, cells.str.replace(",", "", regex=False))
    plain = cells.str.fullmatch(_PLAIN)
    if not plain.all():
        for mark, pattern in _GROUPED.items():
            cells = cells.mask(cells.str.fullmatch(pattern), cells.str.replace(mark, "", regex=False))
        plain = cells.str.fullmatch(_PLAIN)
    missing = typed.str.lower().isin(_MISSING).to_numpy(bool) & blank
    values = cells.where(plain).str.replace(",", ".", regex=False).astype("float64[pyarrow]")
    values = values.to_numpy(float, na_value=np.nan)
    reject(frame, ~np.isfinite(values) & ~missing, f"{cell} is not a number; correct it")
    if percent.any():
        reject(frame, ~percent & (abs(values) > 1), f"{cell} has no % sign, but other rows do; write them all alike")
    return pd.Series(np.where(percent, values / 100, values), index=frame.index, name=column)


def _without_total(frame: Any, texts: list[str], numeric: list[str]) -> pd.DataFrame:
    """A last row named Total is a spreadsheet's sum, and no case."""
    if not numeric or not any(_key(cell) in _TOTALS for title in texts for cell in frame[title].tail(1)):
        return frame
    columns = (numbers(frame, title).to_numpy() for title in numeric)
    adds_up = len(frame) > 1 and any(np.isclose(np.nansum(values[:-1]), values[-1], 0.02) for values in columns)
    reject(frame.tail(1), [not adds_up], "this looks like a total of the rows above; delete the row, or rename it")
    return frame.iloc[:-1].copy()


def _bare(cells: Any) -> Any:
    cells = cells.str.lower().str.replace("[\xa0\u202f]", " ", regex=True).str.replace("−", "-", regex=False)
    return cells.str.removesuffix("%").str.strip()


def _decimal_marks(cells: Any) -> str:
    """The marks that some cell uses for decimals beyond doubt."""
    clear = cells[cells.str.fullmatch(r"[+-]?[\d ]*[.,]\d+(?:e[+-]?\d+)?") & ~cells.str.fullmatch(_DOUBTFUL)]
    return "".join(mark for mark in ".," if clear.str.contains(mark, regex=False).any())


def _key(cell: str) -> str:
    return re.sub(r"[\s_-]+", "_", cell.strip(_SPACE + ":*").casefold())


def _find(header: Row, columns: Mapping[str, Column]) -> dict[str, list[int]]:
    """Where each wanted column stands. Its own name goes before its aliases."""
    keys = [_key(cell) for cell in header]
    found: dict[str, list[int]] = {}
    for title, column in columns.items():
        aliases = [key for key in map(_key, column.aliases) if key not in columns]
        if key := next((key for key in [_key(title), *aliases] if key in keys), None):
            found[title] = [place for place, other in enumerate(keys) if other == key]
    return found


def _places(name: str, header: Row, columns: Mapping[str, Column], others: bool) -> dict[str, int]:
    found = _find(header, columns)
    required = [title for title, column in columns.items() if column.required]
    if lacking := [title for title in required if title not in found]:
        raise LessonError(f"{name}: no column is named '{lacking[0]}'; the header row needs {', '.join(required)}.")
    if others:
        taken = {place for places in found.values() for place in places}
        for place, cell in enumerate(header):
            if place not in taken and (title := cell.strip(_SPACE)):
                found.setdefault(title, []).append(place)
    if twice := [title for title, places in found.items() if len(places) > 1]:
        raise LessonError(f"{name}: two columns are named '{twice[0]}'; keep one.")
    return {title: places[0] for title, places in found.items()}


def _from_file(path: Path, columns: Mapping[str, Column]) -> tuple[Row, Any]:
    def named(row: Row) -> int:
        if any(column.required for column in columns.values()):
            return len(_find(row, columns))
        return len(_find(row, columns)) + sum(cell.strip()[:1].isalpha() for cell in row)

    header, first, rows, separator = read_grid(path, named, MAX_BYTES, exact=True)
    places = range(len(header))
    parts, count = [pd.DataFrame(columns=places, dtype=_TEXT)], 0
    # In batches, because Python's strings take several times the memory of Arrow's.
    while batch := list(islice(rows, 1 + 200_000 // max(1, len(header)))):
        count += len(batch)
        if count > MAX_ROWS or count * len(header) > MAX_CELLS:
            raise LessonError(f"{path}: over the limit of {MAX_ROWS:,} rows or {MAX_CELLS:,} cells; split it.")
        parts.append(pd.DataFrame(batch, columns=places, dtype=_TEXT))
    cells = pd.concat(parts).set_axis(pd.RangeIndex(first, first + count))
    cells.attrs = {"source": str(path), "separator": separator}
    return header, cells


def _from_frame(frame: pd.DataFrame) -> tuple[Row, Any]:
    name = frame.attrs.get("source", "the table")
    frame = frame.reset_index(drop=not all(level and level not in frame for level in frame.index.names))
    # Through convert_dtypes, an id of 7 in a column of floats stays "7".
    cells = frame.convert_dtypes().astype(_TEXT).fillna("").set_axis(range(frame.shape[1]), axis=1)
    cells = cells.set_axis(pd.RangeIndex(2, len(frame) + 2))
    cells.attrs = {"source": name, "separator": ""}
    return [str(title) for title in frame.columns], cells
