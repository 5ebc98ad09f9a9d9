"""How much room to work each problem needs, as far as its wording tells."""

import re
from itertools import pairwise

from .. import wording
from ..outline import is_credit
from ..problems import Found
from ..units import Unit

LINE = 14  # points; the room is then stretched as far as the pages allow
_DRAWS = re.compile(r"(?:^|[.?!,] |\b(?:or|and|then) )(?:draw|sketch|graph|plot|prove|derive)\b", re.I)
_WORKS = re.compile(r"\b(?:explain|why|justify|describe|show (?:all )?(?:your|that|how)|your reasoning)\b", re.I)
_MARKS = re.compile(r"\b(?:circle the|underline|tick|true or false|cross out)\b", re.I)
_BLANK = re.compile(r"(?:\\?_){3}")
_ANSWER_LINE = re.compile(r"\W*(?:answer|[a-z] ?=)\W*(?:\\?_){3,}", re.I)
_EXAMPLE = re.compile(r"\W*(?:worked |solved )?(?:example|solution)(?: \d+)?[.:*](?=.*\w)", re.I | re.S)
_EMPTY_CELL = re.compile(r"\|\s+\|")


def rooms(units: list[Unit], problems: list[Found]) -> dict[int, float]:
    """The least room in points, by the line that it follows."""
    following = {unit.end: after for unit, after in pairwise(units)}
    heights = {}
    for problem in problems:
        last = [*problem.units, *problem.notes][-1]
        after = following.get(last.end)
        if _worked(problem) or (after and is_ruled(after)):
            continue
        if len(problem.units) > 1 and _ANSWER_LINE.match(last.source):
            heights[problem.units[-2].end] = 2 * LINE
        else:
            heights[(after if after and is_source(after) else last).end] = LINE * _lines(problem)
    return heights


def _worked(problem: Found) -> bool:
    return any(_EXAMPLE.match(unit.text) and not _BLANK.search(unit.text) for unit in [*problem.notes, *problem.units])


def is_source(unit: Unit) -> bool:
    """A line such as "from Unit 2, Lesson 4", which belongs to the problem above it."""
    return unit.kind == "paragraph" and is_credit(unit.text) and bool(re.match(r"\W*from\b", unit.text, re.I))


def is_ruled(unit: Unit) -> bool:
    """A line to write on."""
    return bool(re.fullmatch(r"(?:\\?_|\s){8,}", unit.source))


def _lines(problem: Found) -> float:
    text = wording.plain(re.sub(r"!\[[^\[\]]*\]", "", " ".join(unit.text for unit in problem.units)))
    asked = [text, *map(wording.plain, problem.lead)]
    if any(map(_DRAWS.search, asked)):
        return 4.5
    if any(map(_WORKS.search, asked)):
        return 3
    choices = sum(bool(unit.marker and unit.marker.style != "bullet") for unit in problem.units[1:]) > 1
    to_fill = any(unit.kind == "table" and _EMPTY_CELL.search(unit.text) for unit in problem.units)
    if choices or _BLANK.search(text) or any(map(_MARKS.search, asked)):
        return 0.4
    if to_fill or not re.search(r"\d", " ".join(asked)):
        return 1.5 if len(text) > 60 else 1
    return 3 if len(text) > 60 else 2
