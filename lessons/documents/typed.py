"""Markdown and plain text stay as typed, but for problems that are set out in a table or side by side."""

import re

from ..sheet import analyse
from ..units import table_rows
from .grids import question_list
from .layout import to_markdown
from .pieces import TAB, Piece

_GAP = r"(?<=\S)(?: {3,}+|\t++)(?=\(?\d{1,3}[.)] )"
_ROWS = re.compile(rf"(?:^\(?\d{{1,3}}[.)] .*?{_GAP}.*\n*)+", re.M)


def as_lists(markdown: str) -> str:
    lines = markdown.split("\n")
    for unit in reversed(analyse(markdown)[0]):
        shows_working = re.search("solution|work|step|why|how", lines[unit.start], re.I)
        if unit.kind == "table" and not unit.indent and not shows_working:
            rows = [[[Piece(cell)] if cell else [] for cell in row] for row in table_rows(unit.text)]
            pieces = question_list(rows)
            if any(piece.answer for piece in pieces) or (pieces and re.search(r"(?m)^\|? *\d+\.? *\|", unit.text)):
                lines[unit.start : unit.end] = ["", to_markdown(pieces, titled=False)]
    return _ROWS.sub(_one_below_another, "\n".join(lines))


def _one_below_another(rows: re.Match[str]) -> str:
    return to_markdown([Piece(re.sub(_GAP, TAB, rows[0]))], titled=False) + "\n"
