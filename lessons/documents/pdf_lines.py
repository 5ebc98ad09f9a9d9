"""Put a page's runs into lines, and its lines into reading order."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

from ..units import split_marker
from .pdf_page import Run
from .pieces import TAB, script

Line = list[Run]  # Its stretches of text, which wide gaps part.


def with_scripts(runs: list[Run]) -> list[Run]:
    """Join small raised or lowered text to the text before it."""
    joined: list[Run] = []
    for run in runs:
        host = joined[-1] if joined else None
        rise = (host.bottom - run.bottom) / host.size if host else 0
        if (
            host
            and run.size < 0.88 * host.size
            and 0.08 < abs(rise) < 0.7
            and abs(run.left - host.right) < host.size / 2
        ):
            joined[-1] = replace(host, text=host.text + script(run.text, rise > 0), right=max(host.right, run.right))
        else:
            joined.append(run)
    return joined


def as_line(runs: list[Run], wide: str = " ") -> Run:
    runs = sorted(runs, key=lambda run: run.left)
    text = runs[0].text
    for before, run in pairwise(runs):
        gap = (run.left - before.right) / max(run.size, before.size)
        text += (wide if gap > 0.8 else " " if gap > 0.17 else "") + run.text
    main = max(runs, key=lambda run: len(run.text))
    bold = all(run.bold for run in runs)
    return replace(main, left=runs[0].left, right=max(run.right for run in runs), text=text, bold=bold)


def lines_of(runs: list[Run]) -> list[Line]:
    rows: list[list[Run]] = []
    for run in sorted(runs, key=lambda run: run.bottom):
        first = rows[-1][0] if rows else None
        if (
            first
            and not first.pieces
            and not run.pieces
            and run.bottom - first.bottom < 0.45 * max(run.size, first.size)
        ):
            rows[-1].append(run)
        else:
            rows.append([run])
    return [_stretches(sorted(row, key=lambda run: run.left)) for row in rows]


def _stretches(row: list[Run]) -> Line:
    groups = [[row[0]]]
    for before, run in pairwise(row):
        marker, rest = split_marker(before.text)
        alone = marker and not rest and len(groups[-1]) == 1  # A number is tabbed away from its text.
        starts = split_marker(run.text)[0] is not None
        if run.left - before.right > (0.8 if starts else 4 if alone else 1.3) * run.size:
            groups.append([])
        groups[-1].append(run)
    return [as_line(group) for group in groups]


def text_of(line: Line) -> Run:
    return as_line(line, TAB)


def in_columns(lines: list[Line]) -> list[Line]:
    """Where text stands in columns, read down each in turn, as if it stood at the first one's margin."""
    gutter = _gutter(lines)
    if gutter is None:
        return lines
    done: list[Line] = []
    band: list[Line] = []
    for line in [*lines, None]:
        if line and not any(run.left < gutter < run.right for run in line):
            band.append(line)
            continue
        for part in _bands(band, gutter):
            left = [kept for line in part if (kept := [run for run in line if run.left < gutter])]
            right = [kept for line in part if (kept := [run for run in line if run.left >= gutter])]
            if left and any(_opens_column(run) and run.left < gutter + 12 for line in right for run in line):
                shift = min(line[0].left for line in right) - min(line[0].left for line in left)
                moved = [[replace(r, left=r.left - shift, right=r.right - shift) for r in line] for line in right]
                part = left + in_columns(moved)
            done += part
        done, band = done + [line] * bool(line), []  # pyright: ignore[reportOperatorIssue]
    return done


def _number(run: Run) -> int | None:
    marker = split_marker(run.text)[0]
    return int(marker.label) if marker and marker.style in ("number", "named") and marker.label.isdigit() else None


def _opens_column(run: Run) -> bool:
    return _number(run) is not None or len(run.text.split()) > 5


def _gutter(lines: list[Line]) -> float | None:
    """Just left of the first numbers, or of several long lines, that start far from the margin."""
    runs = [run for line in lines for run in line]
    margin = min((run.left for run in runs if _opens_column(run)), default=0)
    beyond = [run for run in runs if run.left > margin + 70 and _opens_column(run)]
    aligned = Counter(round(run.left) for run in beyond)
    starts = [run.left for run in beyond if _number(run) is not None or aligned[round(run.left)] >= 5]
    return min(starts) - 2 if starts else None


def _bands(lines: list[Line], gutter: float) -> list[list[Line]]:
    """Where the left column's numbers jump, the right column came between."""
    bands: list[list[Line]] = [[]]
    last = None
    for line in lines:
        number = _number(line[0]) if line[0].left < gutter else None
        if number is not None and last is not None and number != last + 1:
            row = [other for other in bands[-1] if other[0].bottom > line[0].bottom - line[0].size]
            bands[-1:] = [bands[-1][: len(bands[-1]) - len(row)], row]
        last = last if number is None else number
        bands[-1].append(line)
    return [part for band in bands for part in _with_tail_apart(band, gutter)]


def _with_tail_apart(band: list[Line], gutter: float) -> list[list[Line]]:
    """A heading or instruction at the margin, below both columns, follows them both."""
    ends = [index for index, line in enumerate(band) if line[-1].left >= gutter or _number(line[0]) is not None]
    margin = min((line[0].left for line in band if _number(line[0]) is not None), default=0)
    for index in range(max(ends, default=len(band)) + 1, len(band)):
        run = band[index][0]
        if run.left < margin + 4 and not split_marker(run.text)[0] and not run.text[:1].islower():
            return [band[:index], band[index:]]
    return [band]
