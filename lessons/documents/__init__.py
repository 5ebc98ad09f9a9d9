"""Read a teacher's own file as Markdown, with its solutions and figures set apart."""

import re
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from .. import wording
from ..files import MAX_BYTES, LessonError, read_bytes, read_text
from ..sheet import parse
from .answers import split
from .layout import to_markdown
from .pieces import Findings
from .typed import as_lists

MAX_FILE_BYTES = 25_000_000
TEXT_SUFFIXES = (".md", ".markdown", ".txt")
# Each reader is imported when its kind of file is met: their libraries are slow to load.
_READERS = {".docx": "word", ".pdf": "pdf", ".tex": "latex", ".html": "web", ".htm": "web"}
SUFFIXES = (*_READERS, *TEXT_SUFFIXES)
_LIMITS = {"lines of text": (r"\S.*", 20_000), "solutions": (r"(?i)\b(?:answer|ans|solution)\**[:<]", 5_000)}


@dataclass(frozen=True)
class Document:
    text: str  # All of it: the worksheet with its solutions in place.
    worksheet: str
    key: str | None
    figures: dict[str, str]
    styles: str | None
    warnings: list[str]


def read_document(path: str | Path, allow_blank: bool = False) -> Document:
    """Read a file of any supported kind. It can read no other file, fetch nothing and run nothing."""
    suffix, findings = Path(path).suffix.lower(), Findings(str(path))
    if suffix not in SUFFIXES:
        kind = f"{suffix} files" if suffix else "files without an extension"
        raise LessonError(f"{path}: {kind} are not supported; save it as .docx, .pdf, .tex, .html, .md or .txt.")
    typed = suffix in TEXT_SUFFIXES
    text = read_text(path) if typed else _convert(path, suffix, findings)
    if not text.strip() and not allow_blank:
        raise LessonError(f"{path}: the file is empty; add its text, or name another file.")
    for things, (pattern, limit) in _LIMITS.items():
        if len(re.findall(pattern, text)) > limit:
            raise LessonError(f"{path}: has more {things} than the limit of {limit:,}; split it up.")
    try:
        worksheet, key = split(as_lists(text) if typed else text, typed)
        for target in parse(worksheet).figures if typed else []:
            if not target.startswith("data:"):
                findings.linked(target)
    except LessonError as error:
        raise LessonError(f"{path}: {error}") from None
    return Document(text, worksheet, key, findings.figures, findings.styles, findings.warnings)


def read_key(path: str | Path) -> str:
    """A key from a file of any kind: its solutions if it is a teacher's copy of the worksheet, else all its text."""
    document = read_document(path)
    texts = [f"{problem.lead}\n{problem.text}" for problem in parse(document.worksheet).problems]
    tasks = sum(wording.asks(text) or wording.commands(text) for text in texts)
    return document.key if document.key and 2 * tasks > len(texts) else document.text


def _convert(path: str | Path, suffix: str, findings: Findings) -> str:
    source = read_bytes(path, MAX_FILE_BYTES) if suffix in (".docx", ".pdf") else read_text(path, MAX_FILE_BYTES)
    if not source:
        return ""
    try:
        pieces = import_module(f".{_READERS[suffix]}", __name__).read(source, findings)
        if sum(len(piece.text) for piece in pieces) > MAX_BYTES:
            raise LessonError(f"{path}: has more text than the limit of {MAX_BYTES:,} characters; split it up.")
        return to_markdown(pieces)
    except RecursionError:
        raise LessonError(f"{path}: its lists, tables or brackets are nested too deeply; flatten them.") from None
