"""Tell a table of data from a table that only lays problems out."""

import re
from dataclasses import replace

from ..units import split_marker
from ..wording import asks, commands, is_form, plain
from .pieces import TAB, Piece

Cell = list[Piece]


def from_grid(rows: list[list[Cell]]) -> list[Piece]:
    """A pipe table, or else the contents of the cells in reading order."""
    cells = [cell for row in rows for cell in row if cell]
    if not cells:
        return []  # A space to work in.
    if listed := _question_list(rows):
        return listed
    nested = any(piece.kind == "table" or piece.apart or piece.answer for cell in cells for piece in cell)
    form = all(is_form(_text(cell)) for cell in cells)
    boxed = len(cells) == 1 and len(rows) == 1
    if nested or form or boxed or (_sets_problems(cells) and not _numbers_its_rows(rows)):
        return [piece for row in rows for piece in _laid_out(row)]
    width = max(map(len, rows))
    lines = [[_text(cell).replace("|", r"\|") for cell in row] + [""] * (width - len(row)) for row in rows]
    lines.insert(1, ["---"] * width)
    return [Piece("\n".join(f"| {' | '.join(line)} |" for line in lines), kind="table")]


def _text(cell: Cell) -> str:
    return " ".join(" ".join(piece.text for piece in cell).replace(TAB, " ").replace("$$", "$").split())


def _is_number(cell: Cell) -> bool:
    marker, rest = split_marker(_text(cell))
    return bool(marker) and marker.style != "bullet" and not rest.strip()


def _sets_problems(cells: list[Cell]) -> bool:
    """Labels in sequence or on a task, which "J. Smith" and "(5)" among data are not."""
    marked = [(p.marker.label, p.text) for cell in cells for p in cell if p.marker and p.marker.style != "bullet"]
    places = {int(label) if label.isdigit() else ord(label[-1]) for label, _ in marked}
    return any(place + 1 in places for place in places) or any(asks(text) or commands(text) for _, text in marked)


def _numbers_its_rows(rows: list[list[Cell]]) -> bool:
    """Under column headings, "1." beside "3/4", a blank and "75%" means nothing without the table."""
    head, *body = rows
    headed = sum(bool(cell) and not cell[0].marker for cell in head[1:]) >= 2 and not _is_number(head[0])
    return headed and all(not cell or not cell[0].marker for row in body for cell in row[1:])


def _laid_out(row: list[Cell]) -> list[Piece]:
    """A number in a cell of its own belongs to the next cell."""
    pieces: list[Piece] = []
    for cell in filter(None, row):
        if pieces and _is_number(pieces[-1:]) and cell[0].kind == "paragraph" and not cell[0].marker:
            pieces[-1] = replace(pieces[-1], text=f"{pieces[-1].text} {cell[0].text}")
            cell = [replace(piece, indent=piece.indent + 2) for piece in cell[1:]]
        elif cell[0].marker:
            first = cell[0].indent
            cell = [replace(piece, indent=piece.indent - first + 2 * (piece is not cell[0])) for piece in cell]
            cell = [replace(p, indent=0) if p.marker and p.marker.style == _style(cell[0]) else p for p in cell]
        pieces += cell
    return pieces


def _style(piece: Piece) -> str:
    return piece.marker.style if piece.marker else ""


def _question_list(rows: list[list[Cell]]) -> list[Piece]:
    """A table headed "No. | Question | Answer" as numbered problems, with any answers marked as such."""
    heads = [plain(_text(cell)).lower() for cell in rows[0]]
    asked = next(
        (index for index, head in enumerate(heads) if re.fullmatch(r"(?:question|problem|task)s?", head)), None
    )
    body = [row for row in rows[1:] if any(row)]
    if asked is None or asked > 1 or any(len(row) != len(heads) or not row[asked] for row in body):
        return []
    if all(_is_number(row[asked]) or re.fullmatch(r"\d+[a-z]?", _text(row[asked])) for row in body):
        return []  # A key or a mark sheet, whose "questions" are only numbers.
    pieces: list[Piece] = []
    for count, row in enumerate(body, 1):
        number = re.search(r"\d+[a-z]?", _text(row[0])) if asked else None
        text = _text(row[asked])
        pieces.append(Piece(text if row[asked][0].marker else f"{number[0] if number else count}. {text}"))
        for head, cell in list(zip(heads, row, strict=True))[asked + 1 :]:
            if _text(cell).strip("_ "):
                answer = bool(re.search("answer|solution", head))
                pieces.append(Piece(_text(cell) if answer else f"{head.capitalize()}: {_text(cell)}", 2, answer=answer))
    return pieces
