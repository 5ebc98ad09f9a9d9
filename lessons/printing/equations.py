"""TeX formulas as Word equations and as typst, converted by pandoc a page at a time."""

import io
import json
import re
import zipfile
from collections.abc import Iterable
from itertools import accumulate
from xml.etree import ElementTree

from ..dialect import drawable
from ..pandoc import pandoc
from .spans import Span

MAX_NESTING = 12
_BREAK = "LESSONLABBREAK"
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
# In typst's maths, # starts code. These are the calls that pandoc writes for layout.
_CODE = re.compile(r"#(?!(?:none|true|false|scale|h|box|hide)\b(?![.-]))|\bstd\.")


def for_word(spans: Iterable[Span]) -> dict[Span, bytes]:
    """The XML of each formula that pandoc understands."""
    if not (formulas := _formulas(spans)):
        return {}
    with zipfile.ZipFile(io.BytesIO(_convert(formulas, "docx"))) as file:
        paragraphs = list(ElementTree.fromstring(file.read("word/document.xml")).iter(f"{_WORD}p"))[::2]
    found = {span: p.find(f".//{_MATH}oMath") for span, p in zip(formulas, paragraphs, strict=True)}
    return {span: ElementTree.tostring(element) for span, element in found.items() if element is not None}


def for_typst(spans: Iterable[Span]) -> dict[Span, str]:
    """The typst of each formula that pandoc understands, without its dollar signs."""
    if not (formulas := _formulas(spans)):
        return {}
    written = map(str.strip, _convert(formulas, "typst").decode().split(_BREAK))
    return {
        span: code[1:-1].strip()
        for span, code in zip(formulas, written, strict=False)
        if code.startswith("$") and code.endswith("$") and not _CODE.search(re.sub(r"\\.", " ", code))
    }


def _formulas(spans: Iterable[Span]) -> list[Span]:
    return [
        span
        for span in dict.fromkeys(spans)
        if span.kind in ("maths", "display") and span.text and _BREAK not in span.text and _shallow(span.text)
    ]


def _shallow(tex: str) -> bool:
    """pandoc's time on a malformed formula can double with each level of nesting."""
    signs = re.findall(r"(\{|\\left\b|\\begin\b)|\}|\\right\b|\\end\b", tex)
    return max(accumulate(1 if opens else -1 for opens in signs), default=0) <= MAX_NESTING


def _convert(formulas: list[Span], target: str) -> bytes:
    """The formulas go in as pandoc's own tree, so that no reader sees them and no macro is expanded."""
    blocks = []
    for span in formulas:
        tex = drawable(span.text)
        if re.search(r"\\\\|(?<!\\)&", tex) and r"\begin" not in tex:
            tex = rf"\begin{{aligned}}{tex}\end{{aligned}}"
        style = {"t": "DisplayMath" if span.kind == "display" else "InlineMath"}
        blocks += [{"t": "Para", "c": [part]} for part in ({"t": "Math", "c": [style, tex]}, {"t": "Str", "c": _BREAK})]
    tree = {"pandoc-api-version": [1, 23], "meta": {}, "blocks": blocks}
    return pandoc(json.dumps(tree).encode(), "json", target, "--wrap=none", name="the worksheet's formulas")
