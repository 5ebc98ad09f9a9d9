"""Nest units under their markers: a problem holds its paragraphs, its parts and its notes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from . import wording
from .units import Marker, Unit, split_marker

_CREDIT = re.compile(
    r"[*_(]*(?:©|copyright (?:©|\(c\)|\d{4})|\(c\) \d{4}|CC[ -](?:BY|0)\b|(?:this work is )?licen[sc]ed under\b"
    r"|from (?:unit|lesson|chapter) \d[\w ,.]{0,30}[*_)]*$)|[^?]*\ball rights reserved\b",
    re.I,
)


@dataclass
class Node:
    """A marked unit, with the units and nodes under it in document order."""

    head: Unit
    style: str
    label: str
    body: "list[Unit | Node]" = field(default_factory=list)

    def units(self) -> Iterator[Unit]:
        yield self.head
        for part in self.body:
            yield from part.units() if isinstance(part, Node) else [part]

    def children(self) -> "list[Node]":
        return [part for part in self.body if isinstance(part, Node) and part.style != "bullet"]

    def child_label(self, label: str, child: "Node") -> str:
        """3 and b make 3b; a lettered section adds nothing to the numbers in it."""
        if child.style == "number":
            return f"{label}.{child.label}" if self.style in ("number", "named") else child.label
        return f"{label}.{child.label}" if child.style == "roman" and label[-1:].isalpha() else label + child.label


def is_credit(text: str) -> bool:
    """A licence line, or a line that says where a problem comes from."""
    return len(text) < 300 and bool(_CREDIT.match(text))


def join(units: list[Unit]) -> str:
    """The text of consecutive units, without the first one's marker."""
    text = units[0].text
    for before, unit in zip(units, units[1:], strict=False):
        text += ("\n" if unit.start == before.end else "\n\n") + unit.source
    return text.strip()


def outline(units: list[Unit]) -> list[Unit | Node]:
    """The document's top level."""
    top: list[Unit | Node] = []
    stack: list[Node] = []
    for unit, upcoming, below in zip(units, _upcoming(units), [*units[1:], None], strict=False):
        if unit.kind == "heading":
            inner = split_marker(below.text)[0] if below and below.level > unit.level else None
            unit = _mark_heading(unit, inner if inner and inner.style == "named" else upcoming)
        if unit.marker:
            _close_for_marker(stack, unit, unit.marker)
        else:
            while stack and not _holds(stack[-1], unit, upcoming):
                stack.pop()
        part = Node(unit, *unit.marker) if unit.marker else unit
        (stack[-1].body if stack else top).append(part)
        if isinstance(part, Node):
            stack.append(part)
    _count_on(top)
    return top


def _upcoming(units: list[Unit]) -> list[Marker | None]:
    """For each unit, the next number or letter before any heading or rule."""
    markers: list[Marker | None] = []
    marker = None
    for unit in reversed(units):
        markers.append(marker)
        if unit.kind in ("heading", "rule"):
            marker = None
        elif unit.marker and unit.marker.style != "bullet":
            marker = unit.marker
    return markers[::-1]


def _mark_heading(unit: Unit, upcoming: Marker | None) -> Unit:
    """Make a problem of "## Problem 3", and of "## 3. ..." unless it heads numbered problems."""
    marker, rest = split_marker(unit.text)
    heads_section = wording.teaches(rest) or wording.opens_answers(rest) or (upcoming and upcoming.label[:1].isdigit())
    if marker and (marker.style == "named" or (marker.style == "number" and not heads_section)):
        return replace(unit, marker=Marker("named", marker.label), text=rest)
    return unit


def _inside(node: Node, unit: Unit) -> bool:
    return unit.indent >= node.head.indent + 2


def _close_for_marker(stack: list[Node], unit: Unit, marker: Marker) -> None:
    """A style already open at this indentation is a sibling; a new style is a part of what is open."""
    if marker.style == "named":
        stack.clear()
    for depth, node in enumerate(stack):
        if not _inside(node, unit) and node.style in (marker.style, "bullet"):
            del stack[depth:]
            return
    while stack and not _inside(stack[-1], unit):
        node = stack[-1]
        opens_parts = marker.label in ("1", "a", "A", "i") or (marker.style == "lower" and node.style != "roman")
        if unit.indent >= node.head.indent and (opens_parts or (marker.style == "number" and node.style == "upper")):
            return
        if marker.style == "bullet" and unit.indent >= node.head.indent:
            return
        stack.pop()


def _holds(node: Node, unit: Unit, upcoming: Marker | None) -> bool:
    """Whether an unmarked unit continues an open node. Notes are ignored, so that adding one moves nothing."""
    if unit.kind in ("heading", "rule") or (unit.kind == "paragraph" and wording.opens_answers(unit.text)):
        return False
    if _inside(node, unit) or unit.kind == "quote":
        return True
    if node.style == "bullet" or is_credit(unit.text):
        return False
    if upcoming and upcoming.style in ("lower", "roman") and node.style in ("named", "number"):
        return True  # The stem of the parts that follow.
    said = next((part for part in reversed(node.body) if isinstance(part, Node) or part.kind != "quote"), node.head)
    if isinstance(said, Node) and said.style != "bullet":
        return False
    before = wording.plain(said.text if isinstance(said, Unit) else said.head.text)
    if not before or before.endswith(":") or (unit.kind != "table" and wording.wordless(unit.text)):
        return True
    if unit.kind == "table":
        return node.style == "named" or not upcoming or "table" in before.lower()
    if node.style != "named" or wording.teaches(unit.text):
        return False
    # Until it has set a task, the problem is only a title or a story.
    if not wording.is_task(before) and not wording.is_task(node.head.text):
        return True
    return wording.is_task(unit.text) and not (upcoming and wording.instructs(unit.text))


def _count_on(parts: list[Unit | Node]) -> None:
    """Markdown shows a list typed as 1. 1. 1. as 1. 2. 3."""
    previous = None
    for part in parts:
        if not isinstance(part, Node):
            previous = None
            continue
        if previous and part.head.marker == previous.head.marker == ("number", "1"):
            part.label = str(int(previous.label) + 1)
        previous = part
        _count_on(part.body)
