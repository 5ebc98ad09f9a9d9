"""The manifest: a table that gives a folder's worksheets their own grade, post-test, key, purpose or budget."""

import os
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from unicodedata import normalize

from pydantic import ValidationError

from ..lessons import SUFFIXES, LessonError
from ..lessons.models import explain
from ..runs.settings import Settings
from .curriculum_files import TABLES, Shelf

COLUMNS = {
    "file": ("worksheet", "path", "filename", "file name", "lesson"),
    "grade": ("year", "grade level"),
    "standard": (),
    "test": ("post-test", "posttest", "test file"),
    "key": ("answer key", "answers", "key file"),
    "purpose": (),
    "budget": (),
}
MOST_SHOWN = 10


def find_manifest(root: Path) -> Path | None:
    found = [file for file in root.iterdir() if file.stem.lower() == "manifest" and file.suffix.lower() in TABLES]
    if len(found) > 1:
        raise LessonError(f"{root}: holds {len(found)} manifests; keep one, or name it with --manifest.")
    return found[0] if found else None


def read_manifest(path: Path, shelf: Shelf, settings: Settings) -> dict[Path, dict[str, str]]:
    """The filled cells of each listed file, with its `test` and `key` as paths. Every row's mistake is named."""
    from ..lessons.frames import Column, read_table

    wanted = {name: Column(required=name == "file", blank=True, aliases=also) for name, also in COLUMNS.items()}
    frame = read_table(path, wanted, others=True)
    for title in frame.columns.difference(list(COLUMNS)):
        if alike := get_close_matches(title.lower(), [name for name in COLUMNS if name not in frame], 1, 0.75):
            raise LessonError(f"{path}: is the column '{title}' the {alike[0]}? Rename it '{alike[0]}', or remove it.")
    # A Mac stores an accented name in one form, and a spreadsheet in another.
    files = {normalize("NFC", shelf.name(file)): file for file in shelf.files}
    lessons = {shelf.name(parts["worksheet"]): file for file, parts in shelf.lessons.items() if "worksheet" in parts}

    def located(cell: str) -> Path:
        places = [folder / cell.replace("\\", "/") for folder in (shelf.root, path.parent)]
        for place in places:
            name = normalize("NFC", shelf.name(place))
            if file := files.get(name) or files.get(f"{name}/lesson.yaml") or os.path.isfile(place) and place:
                return file
        alike = get_close_matches(cell, files, 1) if len(mistakes) < MOST_SHOWN else []
        raise LessonError(f"there is no file '{cell}'" + "".join(f" (is it '{name}'?)" for name in alike))

    rows: dict[Path, dict[str, str]] = {}
    mistakes: list[str] = []
    for number, row in frame.iterrows():
        cells = {name: cell for name in COLUMNS if (cell := row.get(name))}
        try:
            if not cells:
                continue
            if "file" not in cells:
                raise LessonError("the file is not named")
            name = shelf.name(file := located(cells.pop("file")))
            if normalize("NFC", name) not in files or not (file.suffix.lower() in SUFFIXES or file in shelf.lessons):
                raise LessonError(f"'{name}' is not a worksheet or a lesson in {shelf.root}")
            if (file := lessons.get(name, file)) in rows:
                raise LessonError(f"'{name}' is in row {rows[file]['row']} too")
            rows[file] = cells = cells | {"row": str(number)}
            for part, suffixes in (("test", TABLES), ("key", SUFFIXES)):
                if part in cells:
                    if (found := located(cells[part])).suffix.lower() not in suffixes or found == file:
                        raise LessonError(f"the {part} must be a separate {', '.join(suffixes)} file")
                    cells[part] = str(found)
            own_settings(settings, cells)
        except LessonError as error:
            mistakes.append(f"row {number}: {error}")
    if mistakes:
        more = f"; and {len(mistakes) - MOST_SHOWN} more rows" * (len(mistakes) > MOST_SHOWN)
        raise LessonError(f"{path}, {'; '.join(mistakes[:MOST_SHOWN])}{more}. Correct the manifest; nothing was run.")
    return rows


def own_settings(settings: Settings, cells: Mapping[str, str]) -> Settings:
    given = {name: cells[name].lower() for name in ("purpose", "budget") if name in cells}
    try:
        return Settings.model_validate(vars(settings) | given)
    except ValidationError as error:
        raise LessonError(explain(error)) from None
