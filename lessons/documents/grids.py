"""Tell a table of data from a table that only lays problems out."""

import re
from dataclasses import replace
from string import ascii_lowercase

from ..keys import stacked
from ..units import split_marker
from ..wording import asks, commands, is_form, is_task, plain
from .pieces import TAB, Piece

Cell = list[Piece]


def from_grid(rows: list[list[Cell]]) -> list[Piece]:
    """A pipe table, or else the contents of the cells in reading order."""
    cells = [cell for row in rows for cell in row if cell]
    if not cells:
        return []  # A space to work in.
    if listed := question_list(rows):
        return listed
    if _matches_columns(rows):
        choices = Piece("Choices: " + "; ".join(_text(row[-1]) for row in rows), kind="aside")
        return [choices, *(piece for row in rows for piece in _laid_out(row[:-1]))]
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


def _matches_columns(rows: list[list[Cell]]) -> bool:
    """Numbers down one side and letters down the other: no letter belongs to the number beside it."""
    letters = "".join(row[-1][0].marker.label for row in rows if row and row[-1] and row[-1][0].marker)
    numbered = sum(bool(re.match(r"[_ ]*\d+[.)]", " ".join(map(_text, row[:-1])))) for row in rows)
    return numbered > 1 and letters.lower() == ascii_lowercase[: len(rows)]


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


def question_list(rows: list[list[Cell]]) -> list[Piece]:
    """A table headed "No. | Question | Answer", or of numbered sums, as problems with any answers marked as such."""
    heads = [plain(_text(cell)).lower() for cell in rows[0]]
    if not heads or heads[1:3] == ["1", "2"] or any(len(row) != len(heads) for row in rows):
        return []
    heads, body = ([""] * len(heads), rows) if heads[0].isdigit() else (heads, rows[1:])
    body = stacked([row for row in body if any(row)], _text)
    asked = _asking_column(heads[: len(body[0])], body) if body else None
    if asked is None:
        return []
    pieces: list[Piece] = []
    for count, row in enumerate(body, 1):
        number = re.search(r"\d+[a-z]?", _text(row[0])) if asked else None
        text = _text(row[asked])
        pieces.append(Piece(text if row[asked][0].marker else f"{number[0] if number else count}. {text}"))
        for head, cell in list(zip(heads, row, strict=False))[asked + 1 :]:
            if text := _text(cell).strip("_ "):
                answer = bool(re.search("answer|solution|working|explanation", head))
                pieces.append(Piece(f"{head.capitalize()}: {text}" if head and not answer else text, 2, answer=answer))
    return pieces


def _asking_column(heads: list[str], body: list[list[Cell]]) -> int | None:
    """None in a table of data such as "Task | Minutes", and in a key or mark sheet, whose "questions" are numbers."""
    for at, head in enumerate(heads[:2]):
        texts = [_text(row[at]) for row in body]
        if re.fullmatch(r"(?:question|problem|task)s?", head):
            tasks = "answer" in heads or 2 * sum(map(is_task, texts)) >= len(texts)
            return at if tasks and all(texts) and not all(re.fullmatch(r"\W*\d+[a-z]?\W*", t) for t in texts) else None
    numbers = [int(text) if (text := _text(row[0])).isdecimal() and len(text) < 4 else -9 for row in body]
    counted = re.fullmatch(r"#|no\.?|q\.?|", heads[0]) and numbers == list(range(numbers[0], numbers[0] + len(body)))
    spare = all(re.search("^$|answer|work", head) for head in heads[2:])
    return (
        1 if counted and numbers[0] > 0 and spare and all(row[1:] and _is_sum(_text(row[1])) for row in body) else None
    )


def _is_sum(text: str) -> bool:
    return asks(text) or commands(text) or bool(re.search(r"[\d)}] ?[+×÷*] ?[\d(]|\d [-−x] \d|\\times|\\div", text))
