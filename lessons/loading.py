"""Turn an example's name, a lesson.yaml or a bare worksheet into a Lesson."""

import os
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from .documents import read_document, read_key
from .files import DATA, LessonError, read_yaml
from .models import FROM_DOCUMENT, Lesson, explain
from .sheet import parse
from .tables import read_items

_YAML_SUFFIXES = (".yaml", ".yml")


def examples() -> list[str]:
    """The names of the bundled lessons."""
    return sorted(path.parent.name for path in (DATA / "examples").glob("*/lesson.yaml"))


def load_lesson(spec: str | Path, test: str | Path | None = None, allow_blank: bool = False) -> Lesson:
    """Load a bundled example, a lesson.yaml (or its folder) or a bare worksheet. `test` replaces its post-test."""
    path = _locate(spec)
    if path.suffix.lower() in _YAML_SUFFIXES:
        fields = _read_fields(path)
    else:
        fields: dict[str, Any] = _fields_of(path, allow_blank)
    own_test = fields.pop("test", None)
    if table := test or own_test:
        fields["items"], fields["drafted"] = read_items(table)
        fields["items"] = [item.model_dump() for item in fields["items"]]
    try:
        fields.setdefault("title", parse(fields["worksheet"]).title or path.stem)
    except LessonError as error:
        raise LessonError(f"{path}: {error}") from None
    _link_items(fields)
    try:
        return Lesson.model_validate(fields)
    except ValidationError as error:
        source = f"{path} with {test}" if test else path
        raise LessonError(f"{source}: {explain(error)}.") from None


def full_text(spec: str | Path) -> str:
    """A lesson's worksheet with its solutions still in place, so that its lines are those of a text file."""
    path = _locate(spec)
    if path.suffix.lower() in _YAML_SUFFIXES:
        load_lesson(path)
        path = _beside(path, read_yaml(path)["worksheet"])
    return read_document(path).text


def _beside(path: Path, name: str) -> Path:
    return path.parent / name.replace("\\", "/")


def _locate(spec: str | Path) -> Path:
    """The user's own lesson wins over an example of the same name; a folder that holds no lesson does not."""
    path = Path(spec)
    if os.path.exists(path / "lesson.yaml") and spec != "":
        return path / "lesson.yaml"
    if os.path.exists(path) and not os.path.isdir(path):
        return path
    if str(spec) in examples():
        return DATA / "examples" / str(spec) / "lesson.yaml"
    if os.path.isdir(path) and spec != "":
        raise LessonError(f"{spec}: this folder has no lesson.yaml; add one, or name a worksheet file.")
    raise LessonError(
        f"{spec}: no such file or example; name a worksheet, a lesson.yaml or one of {', '.join(examples())}."
    )


def _fields_of(path: Path, allow_blank: bool = False) -> dict[str, Any]:
    """What a worksheet's file gives a lesson."""
    document = read_document(path, allow_blank)
    return {name: getattr(document, name) for name in ("worksheet", "key", *FROM_DOCUMENT)}


def _read_fields(path: Path) -> dict[str, Any]:
    """A lesson.yaml's keys, with the worksheet and the key read from their files. A key left blank is absent."""
    data = read_yaml(path)
    if not isinstance(data, dict) or not data.get("worksheet"):
        raise LessonError(f"{path}: names no worksheet; add a line such as 'worksheet: worksheet.md'.")
    fields = {name: value for name, value in data.items() if value != ""}
    if "test" in fields and "items" in fields:
        raise LessonError(f"{path}: has both 'test' and 'items'; keep one post-test.")
    if "test" in fields and "drafted" in fields:
        raise LessonError(f"{path}: 'drafted' goes with 'items'; remove it, and use the table's status column.")
    for name in ("worksheet", "key", "test"):
        if name in fields:
            if not isinstance(fields[name], str) or "\n" in fields[name]:
                raise LessonError(f"{path}: '{name}' should be one file's name; put the text in a file of its own.")
            fields[name] = _beside(path, fields[name])
    if name := next((name for name in FROM_DOCUMENT if name in fields), None):
        raise LessonError(f"{path}: {name}: unknown key; remove it: {name} come from the worksheet's own file.")
    key = {"key": read_key(fields["key"])} if "key" in fields else {}
    fields |= _fields_of(fields["worksheet"]) | key
    if isinstance(fields.get("not_yet_taught"), str):
        fields["not_yet_taught"] = [fields["not_yet_taught"]]
    if isinstance(skills := fields.get("skills"), list) and all(isinstance(skill, str) for skill in skills):
        if len(set(skills)) < len(skills):
            raise LessonError(f"{path}: a skill is listed twice; keep one.")
        fields["skills"] = dict.fromkeys(skills, "")
    return fields


def _link_items(fields: dict[str, Any]) -> None:
    """Number the items that have no id, and match their skills to the lesson's in any letter case.

    A lesson that declares no skills takes them from its items.
    """
    items, skills = fields.get("items"), fields.get("skills", {})
    if not isinstance(items, list) or not isinstance(skills, dict):
        return  # Validation names the fault.
    names = {name.casefold(): name for name in skills}
    for index, item in enumerate(items):
        if isinstance(item, dict):
            items[index] = item = {"id": str(index + 1)} | item
            if isinstance(skill := item.get("skill"), str) and skill and skill not in skills:
                item["skill"] = names.setdefault(skill.casefold(), skill)
    if names and "skills" not in fields:
        fields["skills"] = dict.fromkeys(names.values(), "")
