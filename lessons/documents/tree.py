"""Turn pandoc's reading of a file into pieces. Its own Markdown is full of escapes and attributes."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from ..pandoc import pandoc
from .grids import Cell, from_grid
from .pieces import BLANK, TAB, Findings, Piece, escape, maths, script, unscripted

Node = dict[str, Any]
MAX_SPAN = 100
_ROMAN = ((100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"))
_LIST_STYLES = {"LowerAlpha": "a", "UpperAlpha": "A", "LowerRoman": "i", "UpperRoman": "I", "Decimal": "1"}


def numeral(number: int, style: str) -> str:
    """A number in the style of "1", "a", "A", "i" or "I"."""
    text = str(number)
    if style in "aA" and 0 < number <= 26:
        text = chr(ord("a") + number - 1)
    elif style in "iI" and 0 < number < 400:
        text = ""
        for value, letters in _ROMAN:
            text, number = text + letters * (number // value), number % value
    return text.upper() if style.isupper() else text


class Tree:
    """`raw` makes text of what pandoc does not know, and `formula` tidies TeX."""

    def __init__(
        self, findings: Findings, raw: Callable[[str], str] = lambda _: "", formula: Callable[[str], str] = str
    ) -> None:
        self.findings, self.raw, self.formula = findings, raw, formula
        self.notes: list[list[Node]] = []
        self.cell: Callable[[list[Piece]], list[Piece]] = list

    def read(self, data: bytes, source: str, seconds: float) -> list[Piece]:
        document = json.loads(pandoc(data, source, "json", name=self.findings.name, seconds=seconds))
        pieces: list[Piece] = []
        for level, name in enumerate(("title", "subtitle"), 1):
            if (title := document["meta"].get(name)) and title["t"] in ("MetaInlines", "MetaBlocks"):
                blocks = title["c"] if title["t"] == "MetaBlocks" else [{"t": "Para", "c": title["c"]}]
                pieces += [replace(piece, kind="heading", level=level) for piece in self.blocks(blocks)]
        pieces += self.blocks(document["blocks"])
        for number, note in enumerate(self.notes, 1):
            pieces.append(Piece(f"Note {number}: {' '.join(piece.text for piece in self.blocks(note))}", kind="aside"))
        return pieces

    def blocks(self, nodes: list[Node], depth: int = 0) -> list[Piece]:
        return [piece for node in nodes for piece in self._block(node, depth) if piece.text.strip()]

    def _block(self, node: Node, depth: int) -> Iterator[Piece]:
        content: Any = node.get("c")
        indent = 2 * depth
        match node["t"]:
            case "Para" | "Plain":
                yield Piece(self._line(content), indent)
            case "LineBlock":
                yield Piece("\n".join(map(self._line, content)), indent)
            case "Header":
                yield Piece(self._line(content[2]), kind="heading", level=content[0])
            case "CodeBlock":
                yield Piece(f"```\n{self.findings.release(content[1]).replace('```', '` ` `')}\n```", indent, "table")
            case "RawBlock":
                yield Piece(self.raw(content[1]), indent)
            case "BlockQuote":
                yield from self.blocks(content, depth)
            case "Div":
                solution = "solution" in content[0][1]
                yield from (replace(p, answer=p.answer or solution) for p in self.blocks(content[1], depth))
            case "Figure":
                yield from self.blocks(content[2] + content[1][1], depth)
            case "BulletList":
                for item in content:
                    yield from self._item("-", item, depth)
            case "OrderedList":
                (start, style, _), items = content
                style = _LIST_STYLES.get(style["t"], "1ai"[min(depth, 2)])
                for number, item in enumerate(items, start):
                    yield from self._item(f"{numeral(number, style)}.", item, depth)
            case "DefinitionList":
                for term, definitions in content:
                    yield Piece(self._line(term), indent)
                    yield from self.blocks([block for blocks in definitions for block in blocks], depth + 1)
            case "Table":
                yield from self.blocks(content[1][1], depth)
                rows = content[3][1] + [row for body in content[4] for row in body[2] + body[3]] + content[5][1]
                yield from (replace(p, indent=p.indent + indent) for p in from_grid(self._grid(rows)))

    def _item(self, marker: str, blocks: list[Node], depth: int) -> list[Piece]:
        pieces = self.blocks(blocks, depth + 1)
        first = pieces[0] if pieces else None
        if first and first.kind in ("paragraph", "heading") and not first.answer:
            if marker == "-" and first.marker:
                return [Piece(first.text, 2 * depth), *pieces[1:]]
            if not first.marker:
                return [Piece(f"{marker} {first.text}", 2 * depth), *pieces[1:]]
        return [Piece(marker, 2 * depth), *pieces] if pieces or marker != "-" else []

    def _grid(self, rows: list[Any]) -> list[list[Cell]]:
        """A merged cell's text stands in its first place, and its other places are empty."""
        grid: list[list[Cell]] = []
        covered: set[tuple[int, int]] = set()
        for number, (_, cells) in enumerate(rows):
            grid.append(row := [])
            for _, _, height, width, blocks in cells:
                while (number, len(row)) in covered:
                    row.append([])
                height, width = min(height, MAX_SPAN), min(width, MAX_SPAN)
                covered |= {(number + down, len(row) + across) for down in range(1, height) for across in range(width)}
                row += [self.cell(self.blocks(blocks))] + [[] for _ in range(width - 1)]
        return grid

    def _line(self, nodes: list[Node]) -> str:
        text = re.sub(r"(?<![*\\])\*\*( *)\*\*(?!\*)", r"\1", self._inlines(nodes))
        text = re.sub(r" ?[⁰¹²³⁴-⁹]+[⁄/][₀-₉]+", lambda m: " " + unscripted(m[0].strip(), "{}", "{}"), text)
        return self.findings.release(text.replace("⁄", "/")).strip(" \n")

    def _inlines(self, nodes: list[Node]) -> str:
        text, words = "", ""
        for node in nodes:
            if node["t"] in ("Str", "Space", "SoftBreak"):
                words += node.get("c", " ")
            else:
                text, words = text + escape(words) + self._inline(node), ""
        return text + escape(words)

    def _inline(self, node: Node) -> str:
        content: Any = node.get("c")
        match node["t"]:
            case "LineBreak":
                return "\n"
            case "Strong" | "Emph" | "Strikeout":
                return _wrapped(self._inlines(content), {"Strong": "**", "Emph": "*", "Strikeout": "~~"}[node["t"]])
            case "Underline":  # Worksheets ask about "the underlined word".
                text = self._inlines(content)
                return _wrapped(text, "**") if text.strip(f" _{TAB}") else BLANK
            case "SmallCaps":
                return self._inlines(content)
            case "Superscript" | "Subscript":
                return script(self._line(content), raised=node["t"] == "Superscript")
            case "Quoted":
                quotes = "‘’" if content[0]["t"] == "SingleQuote" else "“”"
                return quotes[0] + self._inlines(content[1]) + quotes[1]
            case "Span" | "Link" | "Cite":
                return self._inlines(content[1])
            case "Code":
                return f"`{content[1].replace('`', '')}`"
            case "Math":
                return self.findings.hold(maths(self.formula(content[1]), content[0]["t"] == "DisplayMath"))
            case "RawInline":
                return self.raw(content[1])
            case "Image":
                self.findings.linked(content[2][0])
                return self.findings.figure(self._inlines(content[1]))
            case "Note":
                self.notes.append(content)
                return f" (note {len(self.notes)})"
        return ""


def _wrapped(text: str, sign: str) -> str:
    """Emphasis that Markdown will honour: on one line, with no space just inside it, and around words."""
    if not re.search(r"[^\W_]", text) or "*" in text or "![" in text:
        return text
    return re.sub(f"[^\\s{TAB}](?:[^\n{TAB}]*[^\\s{TAB}])?", lambda words: f"{sign}{words[0]}{sign}", text)
