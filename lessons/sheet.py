"""A worksheet as its problems and blocks. Lines count from 0, and `end` is the line after the last."""

import re
from bisect import bisect_left
from collections.abc import Callable
from functools import lru_cache
from itertools import groupby
from typing import Any, Literal

from . import wording
from .figures import descriptions, in_words, is_blind, targets, undescribed
from .files import with_lf
from .models import Frozen, repeated
from .outline import join
from .problems import Found, find_problems
from .units import Unit, scan


class Problem(Frozen):
    """One thing to solve. `lead` and `text` together stand alone; the lines span `text`, not the notes."""

    label: str
    text: str
    lead: str
    notes: list[str]
    start: int
    end: int
    blind: bool = False  # It depends on a figure that has no description, so no model can work it.
    pictured: bool = False  # It depends on a figure, of which a description may leave out what matters.


class Whole(Problem):
    """A problem as its author counts it: 3, where the `parts` 3a and 3b are solved one by one."""

    parts: list[Problem]


class Block(Frozen):
    """A piece of the page. `problem` indexes the problem that it is, or that it is a note under."""

    kind: Literal["heading", "problem", "text"]
    text: str
    start: int
    end: int
    problem: int | None = None


class Sheet(Frozen):
    """`numbered` is false when the labels only count problems that have no number on the page."""

    title: str | None
    problems: list[Problem]
    blocks: list[Block]
    figures: list[str]
    warnings: list[str]
    numbered: bool


@lru_cache(maxsize=256)
def analyse(markdown: str) -> tuple[list[Unit], list[Found]]:
    """A worksheet's units and the problems among them."""
    units = scan(with_lf(markdown))
    return units, find_problems(units)


@lru_cache(maxsize=256)
def parse(markdown: str) -> Sheet:
    """Find a worksheet's problems. The result is shared between callers: do not change its lists."""
    units, found = analyse(markdown)
    numbered = any(problem.label for problem in found)
    pictured = [(unit.start, alt) for unit in units for alt in descriptions(unit.source)]
    unseen = [(line, "") for line, _ in pictured]
    problems = [
        Problem(
            label=problem.label or (f"unnumbered {index + 1}" if numbered else str(index + 1)),
            blind=bool(pictured) and _blind(problem, pictured, str),
            pictured=bool(pictured) and _blind(problem, unseen, undescribed),
            **_content(problem),
        )
        for index, problem in enumerate(found)
    ]
    blocks = _blocks(units, found, problems)
    first = next((block for block in blocks if block.kind != "text"), None)
    return Sheet(
        title=(wording.plain(first.text) or None) if first and first.kind == "heading" else None,
        problems=problems,
        blocks=blocks,
        figures=targets(markdown),
        warnings=_warnings(units, problems),
        numbered=numbered,
    )


def whole_problems(markdown: str) -> list[Whole]:
    """The worksheet's problems with their parts put back together."""
    wholes: list[Whole] = []
    pairs = zip(analyse(markdown)[1], parse(markdown).problems, strict=True)
    for _, group in groupby(pairs, lambda pair: id(pair[0].whole or pair[0])):
        found, parts = zip(*group, strict=True)
        if whole := found[0].whole:
            blind, pictured = all(part.blind for part in parts), any(part.pictured for part in parts)
            wholes.append(
                Whole(label=whole.label, blind=blind, pictured=pictured, parts=list(parts), **_content(whole))
            )
        else:
            wholes.append(Whole(**parts[0].model_dump(), parts=[]))
    return wholes


def for_model(worksheet: str) -> str:
    """The worksheet as a model may see it: figures as their descriptions, and no problem that is blind."""
    sheet = parse(worksheet)
    if not sheet.figures:
        return worksheet
    blind = [whole for whole in whole_problems(worksheet) if whole.blind]
    blocks = [block for block in sheet.blocks if block.problem is not None and sheet.problems[block.problem].blind]
    hidden = {number for span in [*blind, *blocks] for number in range(span.start, span.end)}
    lines = with_lf(worksheet).split("\n")
    text = in_words("\n".join(line for number, line in enumerate(lines) if number not in hidden))
    return re.sub(r"\n(?:[ \t]*\n){2,}", "\n\n", text)


def _content(problem: Found) -> dict[str, Any]:
    return {
        "text": join(problem.units),
        "lead": "\n\n".join(filter(None, problem.lead)),
        "notes": [note.text for note in problem.notes],
        "start": problem.units[0].start,
        "end": problem.units[-1].end,
    }


def _blind(problem: Found, pictured: list[tuple[int, str]], seen: Callable[[str], str]) -> bool:
    """`pictured` holds each figure's line and description, and `seen` gives a text as it is to be taken."""
    own, lead = join(problem.units), problem.lead
    if problem.whole:  # A part needs the figures of its stem.
        shared = len(problem.whole.lead)
        own, lead = "\n".join([*lead[shared:], own]), lead[:shared]
    index = bisect_left(pictured, (problem.units[0].start, ""))
    before, after = (pictured[at][1] if 0 <= at < len(pictured) else "no figure" for at in (index - 1, index))
    return is_blind(seen(own), seen("\n".join(lead)), before, after)


def _blocks(units: list[Unit], found: list[Found], problems: list[Problem]) -> list[Block]:
    blocks: list[Block] = []
    for index, problem in enumerate(problems):
        blocks.append(Block(kind="problem", text=problem.text, start=problem.start, end=problem.end, problem=index))
        blocks += [Block(kind="text", text=n.text, start=n.start, end=n.end, problem=index) for n in found[index].notes]
    taken = {line for block in blocks for line in range(block.start, block.end)}
    groups: list[list[Unit]] = []
    group: list[Unit] = []
    for unit in units:
        if unit.start in taken:
            group = []
        elif group and _same_list(group, unit):
            group.append(unit)
        else:
            groups.append(group := [unit])
    for first, *rest in groups:
        text = first.text if first.kind in ("heading", "quote") else first.source
        for before, unit in zip([first, *rest], rest, strict=False):
            text += "\n" * min(2, 1 + unit.start - before.end) + " " * (unit.indent - first.indent) + unit.source
        kind = "heading" if first.kind == "heading" else "text"
        blocks.append(Block(kind=kind, text=text.strip(), start=first.start, end=[first, *rest][-1].end))
    return sorted(blocks, key=lambda block: block.start)


def _same_list(group: list[Unit], unit: Unit) -> bool:
    first = group[0]
    if not first.marker or unit.kind in ("heading", "quote", "rule"):
        return False
    return unit.indent > first.indent or bool(unit.marker and unit.marker.style == first.marker.style != "named")


def _warnings(units: list[Unit], problems: list[Problem]) -> list[str]:
    warnings = [] if problems else ["No problems were found; number them 1., 2., 3."]
    if label := repeated(problem.label for problem in problems):
        warnings.append(f"More than one problem is numbered {label}; a key must repeat the numbering exactly.")
    for problem in problems:
        if problem.blind:
            warnings.append(
                f"Problem {problem.label} depends on a figure that has no description, so it is left out of scoring; "
                "give the figure alt text."
            )
        if not problem.text:
            warnings.append(f"Problem {problem.label} (line {problem.start + 1}) has no text.")
        elif problem.label.isdigit() and re.search(rf"\s\s\(?{int(problem.label) + 1}[.)]\s", problem.text):
            warnings.append(f"Line {problem.start + 1} seems to hold several problems; give each its own line.")
    for unit in (unit for unit in units if unit.kind == "table"):
        header = unit.text.partition("\n")[0]
        to_fill = re.search(r"\|\s+\|", unit.text) and not any(header in p.lead + p.text for p in problems)
        if to_fill or re.search(r"\|\s*\**\(?\d+[.)]\**\s", unit.text):
            warnings.append(f"Tasks in the table on line {unit.start + 1} are not read as separate problems.")
    return warnings
