"""A worksheet as a flat list of pieces, which Word and typst both set in the same way."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Literal

from .. import wording
from ..files import with_lf
from ..outline import Node, is_credit, outline
from ..sheet import analyse
from ..units import Unit, scan
from .room import is_ruled, is_source, rooms
from .spans import READER, Span, printable, spans

MAX_DEPTH = 5
_LABEL = re.compile(r"\(?\w+(?:\(\w\)|\.?\)|\.)|[•◦▪☐□]|\[[ xX]\]")


@dataclass
class Piece:
    """`labels` hang to the left of the piece's `depth`. One that is to `keep` stays on the same page as the next."""

    kind: Literal["text", "centred", "heading", "table", "note", "room", "rule", "ruled", "form", "notice", "credit"]
    depth: int = 0
    spans: list[Span] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    keep: bool = False
    level: int = 0  # a heading's; for a table, 1 if it has a header row
    height: float = 0  # a room's, in points
    rows: list[list[list[Span]]] = field(default_factory=list)
    pieces: "list[Piece]" = field(default_factory=list)  # a note's


def every_span(pieces: list[Piece]) -> Iterator[Span]:
    for piece in pieces:
        yield from piece.spans
        yield from (span for row in piece.rows for cell in row for span in cell)
        yield from every_span(piece.pieces)


def lay_out(markdown: str, figures: Mapping[str, str], room: bool = False) -> list[Piece]:
    """The pieces of a page, with or without `room` to work."""
    markdown = _joined(with_lf(markdown))
    units, problems = analyse(markdown)
    heights = rooms(units, problems) if room else {}
    held = {unit.end for problem in problems for unit in [*problem.units, *problem.notes][:-1]}
    firsts = {problem.units[0].start for problem in problems}
    pieces: list[Piece] = []
    for unit, depth, new in _Setter(markdown, figures).set(units):
        # A stem or an instruction stays with the first problem under it.
        leads = unit.start in firsts and pieces and (pieces[-1].depth < depth or pieces[-1].kind == "centred")
        if pieces and new and pieces[-1].kind != "room" and (leads or is_source(unit) or _illustrates(new[0])):
            pieces[-1].keep = True
        for piece in new:
            piece.keep |= unit.end in held or unit.end in heights or piece is not new[-1]
        pieces += new
        if unit.source and unit.end in heights:
            pieces.append(Piece("room", depth, height=heights[unit.end]))
    return pieces


def _illustrates(piece: Piece) -> bool:
    return not piece.labels and (piece.kind in ("table", "centred") or any(s.kind == "figure" for s in piece.spans[:1]))


def _joined(markdown: str) -> str:
    """Put each fenced formula on one line, so that a row that starts with + or - is not taken for a bullet."""
    lines = markdown.split("\n")
    for token in reversed(READER.parse(markdown)):
        if token.type == "math_display" and token.map:
            start, end = token.map
            lead = re.split(r"\$\$|\\\[", lines[start])[0]
            lines[start:end] = [f"{lead}$${' '.join(token.content.split())}$$"]
    return "\n".join(lines)


class _Setter:
    def __init__(self, markdown: str, figures: Mapping[str, str], nesting: int = 0) -> None:
        self.lines, self.figures, self.nesting = markdown.split("\n"), figures, nesting

    def set(self, units: list[Unit]) -> Iterator[tuple[Unit, int, list[Piece]]]:
        """Each unit with its depth and its pieces. In "1. a) ..." the number waits for the letter's line."""
        waiting: list[str] = []
        for unit, depth, node in self._walk(outline(units), 0):
            if node and node.style != "named":
                waiting.append(self._label(node, len(waiting)))
            if unit.source:
                pieces = self._pieces(unit, unit.text if waiting else unit.source, min(depth, MAX_DEPTH))
                if waiting:
                    if pieces and pieces[0].kind == "centred":
                        pieces[0] = Piece("text", pieces[0].depth, [replace(pieces[0].spans[0], kind="maths")])
                    pieces = pieces if pieces and pieces[0].kind == "text" else [Piece("text", depth), *pieces]
                    pieces[0].labels, waiting = waiting, []
                yield unit, depth, pieces

    def _walk(self, parts: list[Unit | Node], depth: int) -> Iterator[tuple[Unit, int, Node | None]]:
        for part in parts:
            if isinstance(part, Unit):
                yield part, depth, None
            else:
                inner = depth + (part.style != "named")
                yield part.head, inner, part
                yield from self._walk(part.body, inner)

    def _label(self, node: Node, position: int) -> str:
        """The marker as it was typed, but for a list that Markdown counts on from 1. 1. 1."""
        line = re.sub(r"[*_\\]", "", self.lines[node.head.start]).lstrip(" -+\xa0\t")
        if node.style == "bullet":
            sign = self.lines[node.head.start].lstrip()[:1]
            if sign in "+-" and re.fullmatch(r"[\d.,]+", node.head.text):  # A column sum, or a negative number.
                return sign
            box = _LABEL.match(line)
            return {"[ ]": "☐", "[x]": "☒", "[X]": "☒", "☐": "☐", "□": "☐"}.get(box[0] if box else "", "•")
        typed = [label for label in _LABEL.findall(line) if re.match(r"\(?\w", label)][position:] or [f"{node.label}."]
        return typed[0].replace("1", node.label) if node.head.marker == ("number", "1") else typed[0]

    def _pieces(self, unit: Unit, text: str, depth: int) -> list[Piece]:
        if is_ruled(unit):
            return [Piece("ruled", depth) for _ in unit.source.split("\n")]
        if unit.kind == "rule" and (inside := "\n".join(unit.source.split("\n")[1:-1])):
            if title := re.search(r"^title: *['\"]?(.+?)['\"]? *$", inside, re.M):
                return [Piece("heading", spans=spans(title[1], self.figures), level=1, keep=True)]
            # Markdown takes any text between two opening rules for front matter.
            return [] if re.match(r"[a-z_-]+:", inside) else [Piece("text", spans=spans(inside, self.figures))]
        if unit.kind == "rule":
            return [Piece("rule")]
        if unit.kind == "heading":
            title = READER.parse(unit.source)[1].content
            return [Piece("heading", spans=spans(title, self.figures), level=unit.level, keep=True)]
        if unit.kind == "table":
            return [self._table(unit.source, depth)]
        if unit.kind == "quote" and self.nesting < MAX_DEPTH:
            inner = _Setter(unit.text, self.figures, self.nesting + 1).set(scan(unit.text))
            pieces = [flat for _, _, new in inner for piece in new for flat in piece.pieces or [piece]]
            return [Piece("note", depth, pieces=pieces)] if pieces else []
        if unit.kind == "verbatim" and (fence := READER.parse(text)[0]).type == "fence":
            return [Piece("text", depth, [Span(printable(fence.content).rstrip(), styles=("code",))])]
        kind = "form" if wording.is_form(text) else "credit" if is_credit(text) else "text"
        kind = "text" if unit.marker else kind
        pieces = []
        for display, group in groupby(spans(text, self.figures), lambda span: span.kind == "display"):
            if display:
                pieces += [Piece("centred", depth, [span]) for span in group]
            else:
                pieces += [Piece(kind, depth, line) for line in _trimmed([_roomy(span, kind, text) for span in group])]
        return pieces

    def _table(self, source: str, depth: int) -> Piece:
        rows: list[list[list[Span]]] = []
        for token in READER.parse(source):
            if token.type == "tr_open":
                rows.append([])
            elif token.type == "inline" and rows:
                rows[-1].append(spans(token.content, self.figures))
        if not rows:
            return Piece("text", depth, spans(source, self.figures))
        headed = any(rows[0]) or len(rows) == 1
        return Piece("table", depth, rows=rows if headed else rows[1:], level=int(headed))


def _roomy(span: Span, kind: str, paragraph: str) -> Span:
    """Lengthen a blank that is too short for a handwritten word or name. One inside a word or a sum is left."""
    if span.kind != "text" or wording.wordless(paragraph):
        return span
    text = span.text
    if kind == "form" and "_" not in paragraph:
        text = re.sub(r":(?=\s*(?:\w+:|$))", ": ____", text)
    text = re.sub(r"(?<!\w)_{4,11}(?!\w)", "_" * 12, text)
    return replace(span, text=re.sub(r"(?i)(name:? ?)_{3,23}(?!_)", rf"\1{'_' * 24}", text) if kind == "form" else text)


def _trimmed(line: list[Span]) -> Iterator[list[Span]]:
    """The spans without blank ends, unless nothing else is left."""
    while line and line[0].kind == "text" and not line[0].text.strip():
        line.pop(0)
    while line and line[-1].kind == "text" and not line[-1].text.strip():
        line.pop()
    if line:
        yield [replace(line[0], text=line[0].text.lstrip()), *line[1:]]
