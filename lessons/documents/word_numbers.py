"""The number and indentation that Word shows for each paragraph, which are in its styles and lists, not its text."""

import re
from collections.abc import Iterator
from typing import Any

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import nsmap, qn

from .pieces import escape
from .tree import numeral

_FORMATS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_LEVELS = 9


def _value(element: Any, path: str, attribute: str = "w:val") -> str | None:
    found = None if element is None else element.find(path, nsmap)
    return None if found is None else found.get(qn(attribute), "")


def _integer(text: str | None) -> int:
    return int(text) if text and re.fullmatch(r"-?\d{1,9}", text) else 0


class Paragraphs:
    """Counts list items, so `take` must see every paragraph once, in order."""

    def __init__(self, document: Any) -> None:
        self.styles = {style.get(qn("w:styleId")): style for style in document.styles.element.iter(qn("w:style"))}
        parts = [
            link.target_part for link in document.part.rels.values() if link.reltype == RELATIONSHIP_TYPE.NUMBERING
        ]
        children = [child for part in parts for child in part.element]
        self.lists = {e.get(qn("w:numId")): e for e in children if e.tag == qn("w:num")}
        self.schemes = {e.get(qn("w:abstractNumId")): e for e in children if e.tag == qn("w:abstractNum")}
        self.counts: dict[Any, dict[int, int]] = {}
        self.started: set[tuple[Any, int]] = set()
        self.part = ("", 0, 0)  # The list, level and count of the paragraph before, if it was a lettered part.

    def hides(self, run: Any) -> bool:
        paragraph = next(run.iterancestors(qn("w:p")), None)
        holders = [
            run,
            *self._styles(_value(run, "w:rPr/w:rStyle")),
            *self._styles(_value(paragraph, "w:pPr/w:pStyle")),
        ]
        on_paper = paragraph is not None and paragraph.getparent().tag in map(qn, ("w:body", "w:hdr", "w:ftr"))
        if on_paper and _value(run, "w:rPr/w:color") == "FFFFFF":  # Answers are often hidden by making them white.
            return not any(self._first([paragraph, *holders], f"*/{fill}") for fill in ("w:shd", "w:highlight"))
        return self._first(holders, "w:rPr/w:vanish") not in (None, "0", "false", "off")

    def take(self, paragraph: Any) -> tuple[str, int]:
        """A paragraph's label, and where its first line starts, in twentieths of a point."""
        style = _value(paragraph, "w:pPr/w:pStyle")
        holders = [paragraph, *self._styles(style)]
        numbered = self.lists.get(self._first(holders, "w:pPr/w:numPr/w:numId"))
        level = min(max(_integer(self._first(holders, "w:pPr/w:numPr/w:ilvl")), 0), _LEVELS - 1)
        definition = None if numbered is None else self._definition(numbered, level)
        if definition is not None:
            holders.insert(1, definition)
        left = self._first(holders, "w:pPr/w:ind", "w:left") or self._first(holders, "w:pPr/w:ind", "w:start")
        indent = _integer(left) if left else 720 * level
        if definition is None:
            self.part = ("", 0, 0)
            return "", indent
        label = self._label(numbered, level, definition)
        return label, indent - _integer(self._first(holders, "w:pPr/w:ind", "w:hanging")) * bool(label)

    def _label(self, numbered: Any, level: int, definition: Any) -> str:
        pattern, form = _value(definition, "w:lvlText") or "", _value(definition, "w:numFmt")
        before, self.part = self.part, ("", 0, 0)
        if form == "bullet" or not pattern.strip():
            return "-" if pattern.strip() else ""
        counts = self.counts.setdefault(self._scheme(numbered), {})
        restart = _value(numbered, f"w:lvlOverride[@w:ilvl='{level}']/w:startOverride")
        if restart and (numbered, level) not in self.started:
            counts[level] = _integer(restart)
        else:
            counts[level] = (
                counts[level] + 1 if level in counts else _integer(restart or _value(definition, "w:start") or "1")
            )
        self.started.add((numbered, level))
        if form == "lowerLetter" and level:
            if before[:2] == (pattern, level):  # a, b, a: a list that was pasted on to another.
                counts[level] = before[2] + 1
            self.part = (pattern, level, counts[level])
        for deeper in range(level + 1, _LEVELS):
            counts.pop(deeper, None)

        def number(place: re.Match[str]) -> str:
            index = int(place[1]) - 1
            style = _FORMATS.get(_value(self._definition(numbered, index), "w:numFmt") or "", "1")
            return numeral(counts.get(index, 1), style)

        label = escape(re.sub(r"%([1-9])", number, pattern).strip())
        return re.sub(r"^(?:\d+\.(?=\d))*\[?(\w{1,3})[\]:]?$", r"\1.", re.sub(r"^(?:\d+\.)+(?=\d+\.$)", "", label))

    def _scheme(self, numbered: Any) -> Any:
        scheme = self.schemes.get(_value(numbered, "w:abstractNumId"))
        shared = self.lists.get(
            self._first(list(self._styles(_value(scheme, "w:numStyleLink"))), "w:pPr/w:numPr/w:numId")
        )
        return scheme if shared is None else self.schemes.get(_value(shared, "w:abstractNumId"))

    def _definition(self, numbered: Any, level: int) -> Any:
        own, scheme = numbered.find(f"w:lvlOverride[@w:ilvl='{level}']/w:lvl", nsmap), self._scheme(numbered)
        return own if own is not None or scheme is None else scheme.find(f"w:lvl[@w:ilvl='{level}']", nsmap)

    def _styles(self, name: str | None) -> Iterator[Any]:
        """A style and those that it is based on."""
        seen = {None}
        while name not in seen and name in self.styles:
            seen.add(name)  # pyright: ignore[reportArgumentType]
            yield self.styles[name]
            name = _value(self.styles[name], "w:basedOn")

    @staticmethod
    def _first(holders: list[Any], path: str, attribute: str = "w:val") -> str | None:
        values = (_value(holder, path, attribute) for holder in holders)
        return next((value for value in values if value is not None and (value or attribute == "w:val")), None)
