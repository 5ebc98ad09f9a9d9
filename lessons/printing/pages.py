"""Put a page together, and hand it to the writer for its kind of file."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from .. import wording
from ..files import LessonError, with_lf
from ..models import Lesson
from ..sheet import analyse, parse
from .layout import Piece, lay_out
from .paper import Paper, opened, paper_of
from .room import LINE, rooms
from .spans import Span, printable

if TYPE_CHECKING:
    from .pdf import Pdf

KINDS = ("docx", "pdf", "md")
NAME_LINE = f"Name: {'_' * 34}   Date: {'_' * 16}"
_NAME = r"(?:(?:student|your|full|first|last|partner|group)(?:'s)? )?(?:names?|name\(s\)|nombre|nom|nome|naam)"
# A label with a blank or nothing after it, unlike "Name the shape: ____" or "Name: Rosa".
_ASKS_NAME = re.compile(
    rf"(?:^[\W_]*|[_|\t] *\**){_NAME}[* ]*(?:[:：\s*|]*(?:\\?_|[.…]{{2}})|:[\s*]*(?:$|\||\w+ ?:))", re.I
)


def student_page(lesson: Lesson, worksheet: str, kind: str, note: str = "") -> bytes:
    """The worksheet with a name line and room to work. `note` is set in a box at the top."""
    if kind == "md":
        name = "" if _asks_name(worksheet) else NAME_LINE.replace("_", r"\_") + "\n\n"
        return _markdown(note, name + _spaced(worksheet))
    named = _asks_name(worksheet) or (kind == "docx" and _asks_name(_header(lesson.styles)))
    return _file(lesson, _pieces(lesson, worksheet, named), kind, note)


def answer_key(lesson: Lesson, worksheet: str, key: str | None, kind: str, note: str = "") -> bytes:
    """`key` holds the answers to `worksheet`, in Markdown. It is printed as it is, under a title."""
    text = (key or "").strip() or "*No answers were given for this worksheet.*"
    if key and key == lesson.key and _problems(worksheet) != _problems(lesson.worksheet):
        text = f"**This key belongs to the original. The problems have changed since, so check it.**\n\n{text}"
    if not re.match(r"#.*(?:key|answer|solution)", text, re.I):
        text = f"# {parse(worksheet).title or ' '.join(lesson.title.split())}: answer key\n\n{text}"
    return _markdown(note, text + "\n") if kind == "md" else _file(lesson, lay_out(text, lesson.figures), kind, note)


def page_count(lesson: Lesson, worksheet: str) -> int:
    """The pages of the student's PDF."""
    return _pdf(lesson, _pieces(lesson, worksheet, _asks_name(worksheet))).pages()


def _problems(worksheet: str) -> list[tuple[str, str]]:
    return [(problem.label, problem.text) for problem in parse(worksheet).problems]


def _pieces(lesson: Lesson, worksheet: str, named: bool) -> list[Piece]:
    return [Piece("form", spans=[Span(NAME_LINE)])] * (not named) + lay_out(worksheet, lesson.figures, room=True)


def _pdf(lesson: Lesson, pieces: list[Piece], note: str = "", paper: Paper | None = None) -> "Pdf":
    from .pdf import Pdf

    return Pdf(printable(lesson.title), pieces, paper or paper_of(lesson.styles), note)


def _file(lesson: Lesson, pieces: list[Piece], kind: str, note: str) -> bytes:
    if kind not in KINDS:
        raise LessonError(f"'{kind}' is not a kind of page; use one of {', '.join(KINDS)}.")
    note = printable(" ".join(note.split()))
    pdf = _pdf(lesson, pieces, note)
    if kind == "pdf":
        return pdf.set(pdf.fullest(pdf.pages()))
    from .word import word_file

    # Only Word can measure its own pages, so its room is fitted to a tighter one: more so for a source's own fonts.
    paper, slack = paper_of(lesson.styles), 0.14 if lesson.styles else 0.05
    tight = replace(paper, height=paper.height * (1 - slack), size=paper.size * (1 + slack))
    stretch = _pdf(lesson, pieces, paper=tight).fullest(pdf.pages())
    pieces = [Piece("notice", spans=[Span(note)])] * bool(note) + pieces
    return word_file(printable(lesson.title), pieces, paper, lesson.styles, stretch)


def _asks_name(text: str) -> bool:
    """Only the top of the page counts: further down, "Name: ____" may ask for the name of a shape."""
    units, problems = analyse(text)
    first = problems[0].units[0].start if problems else len(text)
    lines = [line for unit in units if unit.start < first for line in unit.source.split("\n")]
    return any(_ASKS_NAME.search(line) or (wording.is_form(line) and "name" in line.lower()) for line in lines)


def _header(styles: str | None) -> str:
    """The text of the first page's header in a Word source."""
    if not styles or not (sections := opened(styles).sections):
        return ""
    header = sections[-1].first_page_header if sections[-1].different_first_page_header_footer else sections[-1].header
    return "\n\n".join(p.text for p in header._element.xpath(".//w:p"))


def _spaced(worksheet: str) -> str:
    """Markdown has no blank space, but every viewer shows <br>."""
    units, problems = analyse(worksheet)
    margins = {unit.end: unit.margin for unit in units}
    lines = with_lf(worksheet).split("\n")
    for end, height in sorted(rooms(units, problems).items(), reverse=True):
        if breaks := round(height / LINE):
            below = [""] if end < len(lines) and lines[end].strip() else []
            lines[end:end] = ["", " " * margins.get(end, 0) + "<br>" * breaks, *below]
    return "\n".join(lines)


def _markdown(note: str, text: str) -> bytes:
    note = re.sub(r"[!-/:-@\[-`{-~]", lambda sign: sign[0] if sign[0] in ":,.;'\"()-" else f"\\{sign[0]}", note)
    return printable(f"*{' '.join(note.split())}*\n\n{text}" if note.strip() else text).encode()
