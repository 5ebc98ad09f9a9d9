"""Make sense of a page's shapes: fraction bars, blanks, ruled tables, figures and mere frames."""

import io
import re
from bisect import bisect
from dataclasses import replace
from itertools import product

from PIL import ImageDraw

from ..units import split_marker
from .pdf_drawing import Box, Shape, around
from .pdf_lines import as_line, with_scripts
from .pdf_page import Page, Run
from .pdf_tables import is_grid, is_prose, read_grid, read_workspaces
from .pieces import BLANK, Findings, Piece, escape, labelled, maths, unscripted

DPI = 170
MAX_PIXELS = 2000  # Along a figure's longer side.
_TOUCH = 4  # Shapes about this close are one drawing.
_NEAR = 13  # How far a label stands from its drawing, and a drawing from its other half.


def resolve(page: Page, findings: Findings) -> list[Run]:
    """The page's runs, with figures and tables in place of the text that is in them."""
    prose = [run for run in page.runs if is_prose(run)]
    shapes = [s for s in page.shapes if s.kind in ("across", "down") or not any(s.holds(run) for run in prose)]
    runs, figures, grids, frames, rules, uprights = list(page.runs), [], [], [], [], []
    for group in _touching(shapes):
        kinds, box = {shape.kind for shape in group}, around(group)
        if kinds == {"across"} and box.height < 3:
            rules.append(box)
        elif kinds == {"down"}:
            uprights.append(box)
        elif is_grid(group, box, runs):
            grids.append(group)
            figures += [shape for shape in group if shape.kind in ("art", "image")]
        elif kinds & {"art", "image"}:
            figures.append(box)
        elif len(kinds) > 1 or kinds == {"shade"}:
            frames.append((box, len(group)))
    strokes = [rule for rule in rules if rule.width < 40 and any(rule.gap(box) < _TOUCH * 2 for box in figures)]
    figures += strokes  # Such as a battery's plates.
    for rule in sorted(set(rules) - set(strokes), key=lambda rule: (rule.width, rule.top, rule.left)):
        runs = _read_rule(rule, runs, findings)
    runs = read_workspaces(uprights, with_scripts(runs))
    for box, sides in frames:
        inside = [run for run in runs if box.holds(run)]
        if 6 < box.height < 25 and box.width < 40 and not inside and sides <= 4:
            runs.append(Run(box.left, box.top, box.right, box.bottom - box.height / 4, "☐", 8))
        elif not any(map(is_prose, inside)):
            measured = any(re.search(r"\d", run.text) for run in _labels(box, runs) if run not in inside)
            figures += [box] if measured or (sides > 4 and len(inside) != 1) else []
    for box in _merged(figures):
        if max(box.width, box.height) > _NEAR and not _in_margin(box, page.box):
            runs = _read_figure(box, runs, page, findings)
    for group in sorted(grids, key=lambda group: around(group).width * around(group).height):
        runs = read_grid(group, runs, findings)
    return runs


def _in_margin(box: Box, page: Box) -> bool:
    return box.bottom < 0.1 * page.height or box.top > 0.9 * page.height


def _touching(shapes: list[Shape]) -> list[list[Shape]]:
    """Group the shapes that reach into the same square of a fine grid."""
    leaders = list(range(len(shapes)))

    def leader(index: int) -> int:
        while leaders[index] != index:
            leaders[index] = index = leaders[leaders[index]]
        return index

    def squares(start: float, end: float) -> range:
        return range(int(max(start - 1, 0) // _TOUCH), int(min(end + 1, 3000) // _TOUCH) + 1)

    owners: dict[tuple[int, int], int] = {}
    for index, shape in enumerate(shapes):
        reached = product(squares(shape.left, shape.right), squares(shape.top, shape.bottom))
        for other in {owners.setdefault(square, index) for square in reached}:
            leaders[leader(other)] = leader(index)
    groups: dict[int, list[Shape]] = {}
    for index, shape in enumerate(shapes):
        groups.setdefault(leader(index), []).append(shape)
    return list(groups.values())


def _merged(boxes: list[Box]) -> list[Box]:
    merged: list[Box] = []
    for box in boxes:
        while near := [other for other in merged if other.gap(box) < _NEAR]:
            merged, box = [other for other in merged if other not in near], around([box, *near])
        merged.append(box)
    return sorted(merged, key=lambda box: (round(box.top / 30), box.left))


def _read_rule(rule: Box, runs: list[Run], findings: Findings) -> list[Run]:
    """A lone line is a fraction's bar, a root's, an underline, a blank to fill in, or nothing."""
    y = rule.top
    near = [run for run in runs if abs(run.bottom - y) < 2 * run.size]
    root = next((run for run in near if run.text.endswith("√") and abs(run.right - rule.left) < 3), None)
    if root:  # What is under the bar runs on into what follows it.
        runs = [
            part
            for run in runs
            for part in (_cut(run, rule.right - 1) if run in near and 0 < run.bottom - y < 1.25 * run.size else [run])
        ]
        near = [run for run in runs if abs(run.bottom - y) < 2 * run.size]
    within = [run for run in near if rule.left - 1.5 < run.left and run.right < rule.right + 2.5]
    above = [run for run in within if 0 < y - run.bottom < max(0.85 * run.size, 9.5)]
    below = [run for run in within if 0 < run.bottom - y < 1.25 * run.size]
    if root and below:
        size, base = max(run.size for run in below), max(run.bottom for run in below)
        tex, root.text = rf"\sqrt{{{_tex(below, findings)}}}", root.text[:-1]
        used, left = below + [root] * (not root.text), root.starts[-1] if root.starts else root.left
        root.right = left
    elif above and below and around(above + below).width > rule.width - max(run.size for run in above):
        size = max(10, *(run.size for run in above))
        tex, used = rf"\frac{{{_tex(above, findings)}}}{{{_tex(below, findings)}}}", above + below
        beside = [run for run in near if run not in used and 0 < run.bottom - y < 0.5 * run.size]
        left, base = rule.left, beside[0].bottom if beside else y + size / 4
    else:
        return _read_underline(rule, near, runs, findings)
    formula = Run(left, base - 0.7 * size, rule.right, base, findings.hold(maths(tex)), size)
    return [formula if run is used[0] else run for run in runs if run is used[0] or run not in used]


def _cut(run: Run, x: float) -> list[Run]:
    at = bisect(run.starts, x)
    if not 0 < at < len(run.starts):
        return [run]
    before = replace(run, text=run.text[:at], starts=run.starts[:at], right=x)
    at += run.text[at] == " "
    return [before, replace(run, text=run.text[at:], starts=run.starts[at:], left=run.starts[at])]


def _tex(runs: list[Run], findings: Findings) -> str:
    text = unscripted(as_line(with_scripts(runs)).text, "^{{{}}}", "_{{{}}}")
    text = text.replace("%", r"\%").replace("$", r"\$").replace("−", "-")
    text = re.sub(r"\^\(([^()]*)\)", r"^{\1}", re.sub(r"[a-zA-Z]{3,}(?: [a-zA-Z]+)*", r"\\text{ \g<0>}", text))
    return re.sub(r"(?<!\\)\$", "", findings.release(text)).replace(r"\text{ ", r"\text{", text.startswith(r"\text"))


def _read_underline(rule: Box, near: list[Run], runs: list[Run], findings: Findings) -> list[Run]:
    line = [run for run in near if -0.2 * run.size < rule.top - run.bottom < 0.4 * run.size]
    over = [run for run in line if run.left < rule.right - 2 and run.right > rule.left + 2]
    for run in over:
        marked = [index for index, x in enumerate(run.starts) if rule.left - 1.5 < x < rule.right - 1.5]
        if marked and len(run.starts) == len(run.text) and len(marked) < len(run.text):
            start, end, sign = marked[0] + (run.text[marked[0]] == " "), marked[-1] + 1, findings.hold("**")
            # Underlines break off at a letter's tail.
            start -= len(re.findall(r"[gjpqy]*$", run.text[:start])[0])
            end += len(re.findall(r"^[gjpqy]*", run.text[end:])[0])
            run.text = run.text[:start] + sign + run.text[start:end] + sign + run.text[end:]
            run.starts[end:end] = [rule.right] * len(sign)
            run.starts[start:start] = [rule.left] * len(sign)
    if over or not line or rule.width < 10:
        return runs
    return [*runs, Run(rule.left, line[0].top, rule.right, line[0].bottom, BLANK, line[0].size)]


def _labels(box: Box, runs: list[Run]) -> list[Run]:
    """Short texts in or beside a drawing, unless they end a longer line."""
    runs = [run for run in runs if box.gap(run) < 3 * _NEAR]
    longer = [run for run in runs if is_prose(run) or split_marker(run.text)[0] or run.pieces]
    return [
        run
        for run in runs
        if run not in longer
        and (box.holds(run) or (box.gap(run) < _NEAR and len(run.text.split()) <= 4 and run.text[-1:] not in ".?:"))
        and not any(abs(o.bottom - run.bottom) < 2 and o.gap(run) < run.size and not box.holds(run) for o in longer)
    ]


def _read_figure(box: Box, runs: list[Run], page: Page, findings: Findings) -> list[Run]:
    labels = _labels(box, runs)
    labels += [run for run in _labels(around([box, *labels]), runs) if run not in labels and run.height > run.width]
    box = around([box, *labels])
    crop = box.left - 3, page.box.bottom - box.bottom - 4, page.box.right - box.right - 3, box.top - 3
    scale = min(DPI / 72, MAX_PIXELS / max(box.width, box.height))
    picture = page.source.render(scale=scale, crop=[max(0, side) for side in crop], draw_annots=False).to_pil()  # pyright: ignore[reportArgumentType]
    left, top = max(0, crop[0]), max(0, crop[3])
    for run in page.runs:
        if box.gap(run) < 0 and not box.holds(run):
            # A line that the crop cuts through stays in the text, and would show here as a fragment.
            corners = run.left - 1 - left, run.top - 1 - top, run.right + 1 - left, run.bottom + run.size / 4 - top
            ImageDraw.Draw(picture).rectangle([scale * side for side in corners], "white")
    picture.save(png := io.BytesIO(), "PNG", dpi=(72 * scale, 72 * scale))
    described = escape(" ".join(dict.fromkeys(shape.alt for shape in page.shapes if box.holds(shape)))).strip()
    figure = findings.figure(
        described or labelled([findings.release(escape(r.text)) for r in labels]), png.getvalue(), ".png"
    )
    if labels and not described:
        findings.warn("Some figures in the PDF have no alt text: the model sees only the labels in them.")
    middle = (box.top + box.bottom) / 2
    return [run for run in runs if run not in labels] + [
        Run(box.left, middle, box.right, middle, "", 1, pieces=[Piece(figure)])
    ]
