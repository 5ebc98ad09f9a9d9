"""Write a lesson as a lesson.yaml for a teacher to edit, with a comment on each part."""

import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from .files import LessonError
from .models import Lesson


def new_lesson_path(out: str | Path | None) -> Path:
    """`out` if it names a YAML file, else lesson.yaml in that folder. It must not exist yet."""
    path = Path(out or ".")
    path = path if path.suffix.lower() in (".yaml", ".yml") else path / "lesson.yaml"
    if os.path.lexists(path):
        raise LessonError(f"{path}: already exists and was left as it is; name another file with --out.")
    if blocker := next((parent for parent in path.parents if parent.is_file()), None):
        raise LessonError(f"{blocker}: this is a file; give --out a folder, or a new name that ends in .yaml.")
    return path


def write_lesson(
    path: Path, lesson: Lesson, files: Mapping[str, str | Path], checks: Mapping[str, str], notes: Sequence[str]
) -> None:
    """`files` are the worksheet and the key. `checks` comment on the items, by id, and `notes` on the class."""
    personas = [persona.model_dump() | {"weight": f"{persona.weight:g}"} for persona in lesson.personas]
    items = [
        f"# {item.id}. {checks[item.id]}\n" + _yaml([item.model_dump(exclude={"id"}, exclude_none=True)])
        for item in lesson.items
    ]
    parts = [
        "# Drafted by `lessonlab init`. Correct anything, then run `lessonlab optimize` on this file.\n"
        "# Put text in quotes if it has a colon and a space in it, or a #.\n"
        + _yaml({"title": lesson.title} | {name: _link(file, path.parent) for name, file in files.items()}),
        "# What the worksheet is for. Any of these may be left blank.\n"
        + "".join(_yaml({name: getattr(lesson, name) or ""}) for name in ("grade", "standard", "objective")),
        "# Methods that no change may use, such as [cross-multiplication, negative numbers].\n"
        + _yaml({"not_yet_taught": lesson.not_yet_taught}),
        "# If you rename a skill, rename it under `levels` and in the items too.\n" + _yaml({"skills": lesson.skills}),
        "# The class. A level runs from 1 (none) to 5 (mastered); a weight is the number of such students.\n"
        + "".join(f"# {note}\n" for note in notes)
        + _yaml({"personas": personas}),
        "# The post-test. While `drafted` is true, verdicts say that nobody has reviewed it: check each item first.\n"
        + _yaml({"drafted": lesson.drafted}),
        "items:\n" + "\n".join(items),
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    with open(path, "x", encoding="utf-8", newline="") as file:
        file.write("\n".join(parts))


class _Dumper(yaml.SafeDumper):
    """Every value is read back as text, so numbers need no quotes. Several lines are easiest to edit as a block."""

    yaml_implicit_resolvers = {}  # noqa: RUF012

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        # YAML reads Unicode's other line breaks as plain ones unless they are escaped.
        style = '"' if set(value) & set("\x85\u2028\u2029") else "|" if "\n" in value else style
        return super().represent_scalar("tag:yaml.org,2002:str", value, style)


def _yaml(data: Any) -> str:
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=sys.maxsize)


def _link(file: str | Path, folder: Path) -> str:
    file, folder = Path(file).absolute(), folder.resolve()
    return Path(os.path.relpath(file, folder) if file.drive == folder.drive else file).as_posix()
