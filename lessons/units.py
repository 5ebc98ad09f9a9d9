"""Cut Markdown into units: its leaf blocks, with paragraphs split again wherever a line starts with a marker.

Teachers write "a)", "(3)" and "Problem 3" as often as the list markers that Markdown knows.
"""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.front_matter import front_matter_plugin

from .files import LessonError
from .wording import is_form

MAX_NESTING = 40

Kind = Literal["heading", "paragraph", "quote", "table", "verbatim", "rule"]

# Indented text on a worksheet is layout, not code.
MARKDOWN = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING}).enable("table").disable(["code", "inline"])
MARKDOWN.use(front_matter_plugin)

_KINDS: dict[str, Kind] = {
    "heading_open": "heading",
    "paragraph_open": "paragraph",
    "blockquote_open": "quote",
    "table_open": "table",
    "fence": "verbatim",
    "html_block": "verbatim",
    "hr": "rule",
    "front_matter": "rule",
}
_MARKER = re.compile(
    r"""\s*(?P<bold>\*{1,3}|_{1,2})?
    (?: (?:(?i:problem|question|exercise|task)\s*\#?|Q\.?\s?|\#)(?P<named>\d{1,3}(?:\.\d{1,2})?[a-z]?)
        (?: \s*[.:)–—] | \s+-(?=\s) | (?=[*_]|\s*$|\s+[^a-z\s]|\s+[a-z]\b) )
      | (?P<open>\()?(?: (?P<number>\d{1,3}(?:\([a-z](?=\))|[a-z])?) | (?P<letter>[a-zA-Z]|[ivx]{2,4}) )
        (?P<early>(?P=bold))? (?:\.?\)|\\?\.(?!\d)|\\\))
    )
    (?P<closed>(?P=bold)[.:]?)?
    (?: \s+ | $ | (?<=\d[.)])(?=[A-Z][a-z ]|[($]) | (?(open)(?!)|(?<=\))(?=[\w$(])) )""",
    re.VERBOSE,
)
_BULLET = re.compile(r"\s*(?:[-*+]|[•◦▪☐□])(?:\s+\[[ xX]\])?(?:\s+|$)")
# Text pasted from a web page has no-break spaces where Markdown needs plain ones: after "#", "-" or "1.".
_PASTED_SPACE = re.compile(r"^[-#>*+\d.) \xa0]+", re.MULTILINE)
_ROMAN = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"]


class Marker(NamedTuple):
    style: str  # named, number, lower, upper, roman or bullet
    label: str


@dataclass
class Unit:
    kind: Kind
    start: int
    end: int
    text: str  # Without its marker, or a quote's or heading's signs.
    source: str  # As typed, less its indentation.
    indent: int = 0  # Where its first line starts.
    margin: int = 0  # Where a block that follows it in the same Markdown list item must start.
    marker: Marker | None = None
    listed: bool = False  # It opens a Markdown list item.
    level: int = 0  # A heading's.


def split_marker(line: str) -> tuple[Marker | None, str]:
    """The marker that starts a line, and the rest of the line."""
    bullet = _BULLET.match(line)
    if match := _MARKER.match(line, bullet.end() if bullet else 0):
        rest = line[match.end() :]
        if match["bold"] and not match["early"] and not match["closed"]:
            rest = match["bold"] + rest
        if letter := match["letter"]:
            return Marker("roman" if len(letter) > 1 else "upper" if letter.isupper() else "lower", letter), rest
        if match["named"]:
            return Marker("named", match["named"]), rest
        return Marker("number", re.sub(r"\W", "", match["number"])), rest
    return (Marker("bullet", ""), line[bullet.end() :]) if bullet else (None, line)


def table_rows(table: str) -> list[list[str]]:
    """The cells of a pipe table, without the rule under its head."""
    head, _, *body = (line.strip().removeprefix("|").removesuffix("|") for line in table.split("\n"))
    return [[cell.strip() for cell in re.split(r"(?<!\\)\|", line)] for line in [head, *body]]


def scan(markdown: str) -> list[Unit]:
    """Every non-blank line of the document, in exactly one unit."""
    markdown = _PASTED_SPACE.sub(lambda match: match[0].replace("\xa0", " "), markdown)
    lines = [line.expandtabs(4) for line in markdown.split("\n")]
    units: list[Unit] = []
    seen: dict[str, str] = {}
    for unit in _leaves(MARKDOWN.parse(markdown), lines):
        if unit.kind == "paragraph":
            units += _split(unit, lines, seen)
        else:
            units.append(unit)
    return units


def _leaves(tokens: list[Token], lines: list[str]) -> list[Unit]:
    units: list[Unit] = []
    margins = [0]
    opened: dict[int, int] = {}  # The first line of each list item, and its margin.
    done = 0

    def add(kind: Kind, start: int, end: int, margin: int) -> Unit:
        while end > start + 1 and not lines[end - 1].strip():
            end -= 1
        indent = _indent(lines[start])
        source = "\n".join(line[min(indent, _indent(line)) :] for line in lines[start:end]).rstrip()
        units.append(Unit(kind, start, end, source, source, indent, margin, listed=start in opened))
        return units[-1]

    def add_skipped(end: int) -> None:
        """Empty list items and link definitions have no token of their own."""
        for number in range(done, end):
            if lines[number].strip():
                add("paragraph", number, number + 1, opened.get(number, 0))

    for index, token in enumerate(tokens):
        if token.level >= MAX_NESTING - 1:
            raise LessonError(f"lists or quotes are nested {MAX_NESTING // 2} deep or more; flatten them.")
        if token.type == "list_item_close":
            margins.pop()
        if not token.map:
            continue
        start, end = token.map
        if token.type == "list_item_open":
            sign = re.match(r"\s*\S*(?: {1,4}(?=\S))?", lines[start])
            width = len(sign[0]) if sign else 0
            margins.append(width if lines[start][:width].endswith(" ") else width + 1)
            opened.setdefault(start, margins[-1])
        elif token.type in _KINDS and start >= done:
            add_skipped(start)
            if token.type == "heading_open" and end - start > 2:  # Lines of problems above a rule, not a title.
                add("paragraph", start, end - 1, margins[-1])
                add("rule", end - 1, done := end, margins[-1])
                continue
            # A list item is known by its marker, whatever follows: "1. > or <" is not a quote.
            unit = add("paragraph" if start in opened else _KINDS[token.type], start, end, margins[-1])
            done = end
            if unit.kind == "quote":
                unit.text = "\n".join(re.sub(r"^\s*> ?", "", line).rstrip() for line in lines[start:end]).strip()
            elif unit.kind == "heading":
                unit.text, unit.level = tokens[index + 1].content, int(token.tag[1])
    add_skipped(len(lines))
    return units


def _split(unit: Unit, lines: list[str], seen: dict[str, str]) -> list[Unit]:
    """Split a paragraph at its markers. `seen` holds the latest label of each style."""
    found: dict[int, list[tuple[Marker, str]]] = {}
    for number in range(unit.start, unit.end):
        rest = lines[number]
        wrapped = number > unit.start and lines[number - 1][-1:].isalpha() and rest.lstrip()[:1].isdigit()
        for second in (False, True):  # "1. a) ..." opens a problem and its first part.
            marker, rest = split_marker(rest)
            if not marker or (second and marker.label != "a"):
                break
            if marker := _in_sequence(marker, seen, wrapped):
                seen[marker.style] = marker.label
                found.setdefault(number, []).append((marker, rest))
    units: list[Unit] = []
    forms = [number + 1 for number in range(unit.start, unit.end) if not found and is_form(lines[number])]
    for start, end in pairwise(sorted({unit.start, *found, *forms, unit.end})):
        indent, below = _indent(lines[start]), [line.strip() for line in lines[start + 1 : end]]
        source = "\n".join([lines[start].strip(), *below])
        *outer, (marker, rest) = found.get(start, [(None, lines[start])])
        listed = unit.listed and start == unit.start
        for parent, _ in outer:
            units.append(Unit("paragraph", start, start, "", "", indent, unit.margin, parent, listed))
            indent += len("1. ")
        text = "\n".join([rest.strip(), *below]).strip()
        units.append(Unit("paragraph", start, end, text, source, indent, unit.margin, marker, listed))
    return units


def _in_sequence(marker: Marker, seen: dict[str, str], wrapped: bool) -> Marker | None:
    """Refuse a marker that is only an initial ("J. Smith") or a number that ends a wrapped sentence."""
    style, label = marker
    last = seen.get(style, "")
    if style == "lower" and seen.get("number", "").endswith(chr(ord(label) - 1)):  # "(b)" after "3(a)".
        return Marker("number", seen["number"][:-1] + label)
    if style in ("lower", "upper") and (label in "aA" or last == chr(ord(label) - 1)):
        return marker
    if label in _ROMAN:
        follows = label == "i" or seen.get("roman") == _ROMAN[_ROMAN.index(label) - 1]
        return Marker("roman", label) if follows else None
    if style == "number" and wrapped and label.isdigit():
        previous = int(re.sub(r"\D", "", last) or 0)
        return marker if int(label) in (1, previous + 1) else None
    return marker if style in ("named", "number", "bullet") else None


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))
