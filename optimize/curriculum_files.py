"""Which files in a folder are worksheets, and which are their keys and post-tests. Nothing is converted here."""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..lessons import SUFFIXES, LessonError
from ..lessons.files import read_yaml
from ..runs.folder import HOME
from ..runs.queue import SUMMARY

MAX_FILES = 50_000
MAX_DEPTH = 20
TABLES = (".csv", ".tsv", ".xlsx")
LESSONS = (".yaml", ".yml")
_OTHER_DOCUMENTS = (".doc", ".docm", ".odt", ".rtf", ".pages", ".gdoc", ".ppt", ".pptx", ".odp")
_CLUTTER = re.compile(r"^(?:\.|~|__MACOSX$)|~$")
_NOTES = ("readme", "license", "licence", "changelog")
# What only a key or a post-test is called, and what may also end a topic: a dichotomous key, acids and solutions.
_SURE_KEY = r"answer ?keys?|mark ?schemes?|teachers? (?:s )?(?:copy|key|version)|^keys?$|(?<!with )(?<!and )answers$"
_KEY = rf"{_SURE_KEY}|(?:^|with )?(?:keys?|answers?|solutions?)$"
_SURE_TEST = r"post ?tests?"
_TEST = rf"{_SURE_TEST}|tests?$"


@dataclass
class Source:
    """A worksheet or a lesson.yaml. `parts` are the files that a lesson names, and `given` its row of the manifest."""

    path: Path
    parts: dict[str, Path] = field(default_factory=dict)
    beside: dict[str, Path] = field(default_factory=dict)
    given: dict[str, str] = field(default_factory=dict)

    @property
    def worksheet(self) -> Path:
        return self.parts.get("worksheet", self.path)


class Guess(NamedTuple):
    """What a file's name says of it. `homes` are the folders where its worksheet may be."""

    role: str
    subject: str
    homes: list[Path]
    sure: bool


Owners = dict[tuple[Path, str | None], list[Source]]  # by folder and subject; None stands for any subject


class Shelf:
    """Every file under `root`, but for hidden ones, lock files and lessonlab's own output."""

    def __init__(self, root: Path, out: Path | None = None) -> None:
        self.root, self._out = root, out and os.path.realpath(out)
        self.skipped: dict[Path, str] = {}
        self.files: list[Path] = []
        for file in self._walk(root, 0):
            self.files.append(file)
            if len(self.files) > MAX_FILES:
                raise LessonError(f"{root}: holds over {MAX_FILES:,} files; name a folder inside it.")
        self.lessons = {file: parts for file in self.files if (parts := _lesson_parts(file)) is not None}

    def name(self, path: Path) -> str:
        return writable(Path(os.path.relpath(path, self.root)).as_posix())

    def sources(self, listed: Collection[Path] = (), used: Collection[Path] = ()) -> list[Source]:
        """`listed` files are worksheets whatever their names, and `used` ones serve a worksheet already."""
        named = [part for parts in self.lessons.values() for part in parts.values()]
        taken = {os.path.realpath(file) for file in (*used, *named)}
        found = {file: Source(file, parts) for file, parts in self.lessons.items()}
        doubtful: list[tuple[Path, Guess]] = []
        for file in self.files:
            suffix = file.suffix.lower()
            if file in listed or file in found:
                found.setdefault(file, Source(file))
            elif os.path.realpath(file) in taken:
                continue
            elif suffix in _OTHER_DOCUMENTS:
                self.skipped[file] = f"{suffix} files are not supported; save it as .docx or .pdf"
            elif suffix in SUFFIXES and file.stem.lower() in _NOTES:
                self.skipped[file] = "notes about the folder"
            elif suffix in TABLES + SUFFIXES and (guess := _guess(file, self.root)):
                doubtful.append((file, guess))
            elif suffix in TABLES:
                self.skipped[file] = "a table that no worksheet uses"
            elif suffix in SUFFIXES:
                found[file] = Source(file)
        owners: Owners = defaultdict(list)

        def add(source: Source) -> None:
            found[source.path] = source
            for subject in (_subject(source.worksheet.stem), None):
                owners[source.worksheet.parent, subject].append(source)

        for source in list(found.values()):
            add(source)
        # "Unit 1 test" may prove to be a worksheet, and so must be settled before "Unit 1 test key" or a bare "key".
        for file, guess in sorted(doubtful, key=lambda one: (not one[1].subject, len(one[0].stem), _is_pdf(one[0]))):
            if why := _attach(file, guess, owners):
                self.skipped[file] = why
            elif why is None:
                add(Source(file))
        return [found[file] for file in self.files if file in found]

    def _walk(self, folder: Path, depth: int) -> Iterator[Path]:
        for path in sorted(folder.iterdir()):
            if _CLUTTER.search(path.name):
                continue
            if os.path.isfile(path):
                yield path
            elif not os.path.isdir(path):
                self.skipped[path] = "a broken link, or not an ordinary file"
            elif os.path.realpath(path) == self._out or path.name == HOME.name or is_output(path):
                continue
            elif path.is_symlink():
                self.skipped[path] = "a link to a folder, which is not followed"
            elif depth == MAX_DEPTH:
                self.skipped[path] = f"more than {MAX_DEPTH} folders deep"
            else:
                try:
                    yield from self._walk(path, depth + 1)
                except OSError as error:
                    self.skipped[path] = f"cannot be opened ({error.strerror})"


def is_output(folder: Path) -> bool:
    return any(os.path.exists(folder / name) for name in ("run.json", SUMMARY))


def writable(text: str) -> str:
    """A file's name may hold bytes that are not UTF-8, which no JSON file can."""
    return text.encode(errors="backslashreplace").decode()


def _is_pdf(file: Path) -> bool:
    return file.suffix.lower() == ".pdf"


def _lesson_parts(file: Path) -> dict[str, Path] | None:
    """None for any file but a lesson. A lesson.yaml that cannot be read is one still, so that its fault is shown."""
    if file.suffix.lower() not in LESSONS:
        return None
    try:
        fields = read_yaml(file)
    except LessonError:
        return {}
    if not isinstance(fields, dict) or "worksheet" not in fields:
        return {} if file.stem == "lesson" else None
    names = {part: fields.get(part) for part in ("worksheet", "key", "test")}
    return {
        part: file.parent / name.replace("\\", "/")
        for part, name in names.items()
        if name and isinstance(name, str) and "\0" not in name
    }


def _subject(name: str) -> str:
    return " ".join(word for word in re.findall(r"[^\W_]+", name.casefold()) if word != "worksheet")


def _guess(file: Path, root: Path) -> Guess | None:
    """By the file's name, or by that of a sub-folder such as "Answer keys"."""
    name, folder = _subject(file.stem), "" if file.parent == root else _subject(file.parent.name)
    for role, pattern in (("key", _KEY), ("test", _TEST)):
        subject, found = re.subn(rf"\b(?:{pattern})\b", "", name)
        shelved = bool(re.fullmatch(pattern, folder))
        if found or shelved:
            sure = f"{_SURE_KEY}|{_SURE_TEST}"
            certain = bool(re.search(rf"\b(?:{sure})\b", name) or re.fullmatch(sure, folder))
            return Guess(role, _subject(subject), [file.parent] * found + [file.parent.parent] * shelved, certain)
    return None


def _attach(file: Path, guess: Guess, owners: Owners) -> str | None:
    """Give a key or a post-test to its worksheet, or say why not. None means that it is a worksheet itself."""
    table = file.suffix.lower() in TABLES
    subjects = [guess.subject, None] if not guess.subject and (guess.sure or table) else [guess.subject]
    near = next(filter(None, (owners[home, subject] for home in guess.homes for subject in subjects)), [])
    near = [source for source in near if not _is_pdf(source.worksheet)] or near
    if not (near or guess.sure or table):
        return None
    if table != (guess.role == "test"):
        return "a key must be a document" if table else "looks like a post-test, which must be a table to be used"
    if len(near) != 1 or guess.role in near[0].beside or near[0].parts:
        return f"an unused {'post-test' if table else 'answer key'}; the manifest can name its worksheet"
    near[0].beside[guess.role] = file
    return ""
