"""Make paragraphs, headings and unruled tables of a PDF's lines."""

import re
from collections import Counter
from dataclasses import replace

from ..outline import is_credit
from ..units import split_marker
from ..wording import wordless
from .answer_sections import opens_key
from .grids import from_grid
from .layout import is_name_line
from .pdf_lines import Line, in_columns, lines_of, text_of
from .pdf_page import Page, Run
from .pieces import TAB, Findings, Piece, escape

_PAGE_NUMBER = re.compile(r"[-– ]*(?:page|p\.)? ?\d+(?: ?(?:of|/) ?\d+)?[-– ]*", re.I)
_COMPOUND = re.compile(r"(?:\d|\b(?:one|two|three|four|five|six|ten|half|self|non|well|right|left|\w+ty|\w))-$", re.I)


def without_furniture(pages: list[Page]) -> None:
    """Drop headers and footers: lines at a page's edge that repeat, number the page, or stand alone at its foot."""
    edges: list[tuple[Page, Line, str]] = []
    for page in pages:
        lines = lines_of(page.runs)
        for line in lines[:2] + lines[2:][-2:]:
            height = line[0].bottom / page.box.height
            if not 0.11 < height < 0.88 and not any(split_marker(run.text)[0] for run in line):
                edges.append((page, line, re.sub(r"\d+", "#", text_of(line).text)))
    counts = Counter((round(line[0].bottom / 4), text) for _, line, text in edges)
    body = _body_size([run for page in pages for run in page.runs])
    for page, line, text in edges:
        run = text_of(line)
        clear = min(
            (abs(run.bottom - o.bottom) for o in page.runs if abs(run.bottom - o.bottom) > run.size), default=99
        )
        repeats = counts[round(line[0].bottom / 4), text] > 1 and (clear > 1.5 * run.size or run.size < body)
        foot = run.bottom > 0.92 * page.box.height and clear > 2 * run.size and "?" not in text
        numbered = any(_PAGE_NUMBER.fullmatch(part.text) for part in line) and clear > 1.5 * run.size
        title = page is pages[0] and run.size > 1.15 * body
        if (repeats or foot or numbered) and not title and not any(opens_key(part.text) for part in line):
            page.runs = [other for other in page.runs if abs(other.bottom - run.bottom) > 0.45 * run.size]


def _body_size(runs: list[Run]) -> float:
    sizes: Counter[float] = Counter()
    for run in runs:
        sizes[round(run.size, 1)] += len(run.text)
    return max(sizes, key=sizes.__getitem__, default=10)


def flow(pages: list[list[Run]], findings: Findings, in_cell: bool = False) -> list[Piece]:
    body = _body_size([run for runs in pages for run in runs])
    paragraphs: list[Run] = []
    for runs in pages:
        lines = [
            [run for run in line if not is_name_line(run.text)] if len(line) > 1 and not in_cell else line
            for line in lines_of(runs)
        ]
        lines = _with_tables(in_columns([line for line in lines if line]), findings)
        found = _paragraphs([text_of(line) for line in lines])
        if paragraphs and found and _runs_on(paragraphs[-1], found[0]):
            paragraphs[-1] = _joined(paragraphs[-1], found.pop(0))
        paragraphs += found
    margin = min((run.left for run in paragraphs), default=0)
    sizes = sorted({round(run.size) for run in paragraphs if run.size > 1.12 * body}, reverse=True)
    pieces: list[Piece] = []
    for run in paragraphs:
        indent, text = (run.left - margin) / body, findings.release(escape(run.text))
        text = re.sub(r"(?<=\d) (?=[,:]\d)", "", text)  # The spacing of a formula, not a space.
        marker = split_marker(text)[0]
        if run.pieces:
            pieces += [replace(piece, indent=piece.indent + indent) for piece in run.pieces]
        elif (
            run.size > 1.12 * body and len(text) < 120 and not in_cell and re.search(r"[^\W\d]{3}", text) and not marker
        ):
            pieces.append(Piece(text, kind="heading", level=min(3, sizes.index(round(run.size)) + 1)))
        else:
            strong = run.bold and not in_cell and "*" not in text and TAB not in text and not marker
            pieces.append(Piece(f"**{text}**" if strong else text, indent))
    if any("\ufffd" in piece.text for piece in pieces):
        findings.warn("Some symbols in the PDF could not be read and show as \ufffd; check them.")
    return pieces


def _with_tables(lines: list[Line], findings: Findings) -> list[Line]:
    """Lines whose short texts stand under those of the first are a table with no rules."""
    done: list[Line] = []
    rows: list[Line] = []
    for line in [*lines, []]:
        short = bool(line) and all(0 < len(run.text) < 40 and not split_marker(run.text)[0] for run in line)
        if short and rows and _is_row(line, rows):
            rows.append(line)
            continue
        if len(rows) > 2 or (len(rows) == 2 and not any(re.search(r"[a-z=]", run.text) for run in rows[1])):
            cells = [[_under(head, row, findings) for head in rows[0]] for row in rows]
            rows = [[replace(text_of(rows[0]), text="", pieces=from_grid(cells))]]
        heads = short and len(line) > 1
        done += rows + ([line] if line and not heads else [])
        rows = [line] if heads else []
    return done


def _overlap(one: Run, other: Run) -> bool:
    return one.left < other.right and other.left < one.right


def _is_row(line: Line, rows: list[Line]) -> bool:
    """Cells may be blank, and whole rows too, if what is left is only numbers."""
    numbers = all(wordless(run.text) and "=" not in run.text for run in line)
    close = line[0].bottom - rows[-1][0].bottom < (12 if numbers and len(rows) > 1 else 3.5) * line[0].size
    placed = all(sum(_overlap(head, run) for head in rows[0]) == 1 for run in line)
    return close and placed and (numbers or len(line) == len(rows[0]))


def _under(head: Run, row: Line, findings: Findings) -> list[Piece]:
    return [Piece(findings.release(escape(run.text))) for run in row if _overlap(head, run)]


def _paragraphs(lines: list[Run]) -> list[Run]:
    """A line goes on from the one above if it is close under it, and its first word would not have fitted there."""
    paragraphs: list[Run] = []
    figures: list[Run] = []  # Those beside the paragraph, which follow it.
    above = None
    for index, line in enumerate(lines):
        if line.pieces:
            figures.append(line)
            continue
        edge = max(other.right for other in lines[max(0, index - 4) : index + 3] if not other.pieces)
        leading = 2.7 if above and _runs_on(above, line) else 1.75  # A fraction spreads its lines.
        close = above and 0 < line.bottom - above.bottom < leading * line.size and abs(line.size - above.size) < 1
        word = line.width * (len(line.text.split()[0]) + 3) / len(line.text) if line.text.strip() else 0
        mid_sentence = above and re.search(r"\b[a-z]+,?$", above.text) and line.left > paragraphs[-1].left + 5
        full = above and len(above.text) > 25 and (above.right + word > edge or mid_sentence)
        if above and close and line.bold == above.bold and line.left > paragraphs[-1].left - 3 * line.size:
            marker = split_marker(line.text)[0]
            hanging = marker and full and _is_inline(paragraphs[-1], line)
            opens = (marker and not hanging) or opens_key(line.text) or re.match(r"(Ans(wer)?|Solution)[:.]", line.text)
            if not (opens or is_credit(line.text) or TAB in line.text) and (
                _runs_on(above, line) or (full and line.left > paragraphs[-1].left - 2)
            ):
                paragraphs[-1], above = _joined(paragraphs[-1], line), line
                continue
        paragraphs += [*figures, line]
        figures, above = [], line
    return paragraphs + figures


def _is_inline(paragraph: Run, line: Run) -> bool:
    """A sentence that wraps just before "(b)" or "12." does not start a new part there."""
    own, marker = split_marker(paragraph.text)[0], split_marker(line.text)[0]
    if not marker or not re.search(r"[a-z,]$", paragraph.text):
        return False
    if marker.style == "lower" and len(marker.label) == 1:
        return f" ({chr(ord(marker.label) - 1)}) " in paragraph.text
    return bool(own) and marker.style == "number" and marker.label != "1" and line.left > paragraph.left + 9


def _runs_on(above: Run, line: Run) -> bool:
    unfinished = re.search(r"[\w,-]$", above.text) and re.match(r"[a-z]{2}", line.text)
    return bool(unfinished) and not split_marker(line.text)[0]


def _joined(paragraph: Run, line: Run) -> Run:
    text = paragraph.text
    if re.search(r"\w-$", text):
        text = text[:-1] if line.text[:1].islower() and not _COMPOUND.search(text) else text
    else:
        text += " "
    return replace(paragraph, text=text + line.text, left=min(paragraph.left, line.left))
