"""A PDF's ruled tables."""

import re
from bisect import bisect
from itertools import groupby

from ..units import split_marker
from .grids import from_grid
from .pdf_drawing import Box, Shape, around
from .pdf_flow import flow
from .pdf_page import Run
from .pieces import Findings, Piece, escape


def is_prose(run: Run) -> bool:
    words = re.findall(r"[^\W\d_]{2,}", run.text)
    marker = split_marker(run.text)[0]
    if re.match(r"(?:Solution|Answer):", run.text):
        return True
    return len(words) > 5 or bool(marker and (marker.style in ("number", "named") and ")" not in run.text[:5] or words))


def _cuts(group: list[Shape], box: Box) -> tuple[list[float], list[float]]:
    """Where a grid's columns and rows part."""

    def inner(places: list[float], start: float, end: float) -> list[float]:
        cuts = [start]
        for place in sorted(places):
            cuts += [place] if cuts[-1] + 5 < place < end - 5 else []
        return cuts[1:]

    columns = inner([shape.left for shape in group if shape.kind == "down"], box.left, box.right)
    return columns, inner([shape.top for shape in group if shape.kind == "across"], box.top, box.bottom)


def is_grid(group: list[Shape], box: Box, runs: list[Run]) -> bool:
    """Lines with text in their cells, rather than a graph with numbers along its axes."""
    columns, rows = _cuts(group, box)
    inside = [run for run in runs if box.holds(run)]
    if not inside or not (columns or rows) or not {"across", "down"} <= {shape.kind for shape in group}:
        return False
    if any(map(is_prose, inside)):
        return True
    if any(shape.kind in ("art", "image") for shape in group):
        return False
    ruled = sum(shape.width / box.width + shape.height / box.height for shape in group if shape.kind != "shade")
    filled = {(bisect(columns, run.left), bisect(rows, run.bottom)) for run in inside}
    crossed = any(run.left + 1 < x < run.right - 1 for run in inside for x in columns)
    paper = min(len(columns), len(rows)) >= 7 and crossed
    return len(filled) > 1 and not paper and ruled > 0.7 * (len(columns) + len(rows))


def read_grid(group: list[Shape], runs: list[Run], findings: Findings) -> list[Run]:
    box = around(group)
    columns, rows = _cuts(group, box)
    cells: list[list[list[Run]]] = [[[] for _ in range(len(columns) + 1)] for _ in range(len(rows) + 1)]
    for run in filter(box.holds, runs):
        cells[bisect(rows, (run.top + run.bottom) / 2)][bisect(columns, run.left + 1)].append(run)
    pieces = from_grid([[flow([cell], findings, in_cell=True) for cell in row] for row in cells])
    table = [Run(box.left, box.top, box.right, box.top, "", 1, pieces=pieces)] if pieces else []
    return [run for run in runs if not box.holds(run)] + table


def read_workspaces(uprights: list[Box], runs: list[Run]) -> list[Run]:
    """Upright lines side by side, with a heading over each space, are an empty table to work in."""

    def span(line: Box) -> tuple[int, int]:
        return round(line.top), round(line.bottom)

    for _, group in groupby(sorted(uprights, key=span), span):
        box = around(lines := list(group))
        between = [run for run in runs if box.holds(run)]
        if not between or len(between) != len(lines) - 1:
            continue
        row = [run for run in runs if abs(run.bottom - between[0].bottom) < 2 and not is_prose(run)]
        row.sort(key=lambda run: run.left)
        heads = [run for run in row if run.right < box.left][-1:] + [run for run in row if run.left > box.left]
        if len(heads) == len(lines) + 1:
            table = from_grid([[[Piece(escape(run.text))] for run in heads], [[] for _ in heads]])
            runs = [run for run in runs if run not in heads]
            runs.append(Run(heads[0].left, box.bottom, heads[-1].right, box.bottom, "", 1, pieces=table))
    return runs
