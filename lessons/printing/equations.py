"""TeX formulas as Word equations and as MathML, converted by pandoc a page at a time."""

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
_THOUSANDS = re.compile(r"</mn><mo>,</mo><mn>(?=\d{3}(?!\d))")  # TeX spaces 10,000 like a list.
_MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
ElementTree.register_namespace("m", _MATH[1:-1])


def for_word(spans: Iterable[Span]) -> dict[Span, bytes]:
    """The XML of each formula that pandoc understands."""
    if not (formulas := _formulas(spans)):
        return {}
    with zipfile.ZipFile(io.BytesIO(_convert(formulas, "docx"))) as file:
        paragraphs = list(ElementTree.fromstring(file.read("word/document.xml")).iter(f"{_WORD}p"))[::2]
    found = {span: p.find(f".//{_MATH}oMath") for span, p in zip(formulas, paragraphs, strict=True)}
    return {span: _portable(element) for span, element in found.items() if element is not None}


def for_pdf(spans: Iterable[Span]) -> dict[Span, str]:
    """The MathML of each formula that pandoc understands."""
    if not (formulas := _formulas(spans)):
        return {}
    written = _convert(formulas, "html", "--mathml").decode().split(f"<p>{_BREAK}</p>")
    found = {span: re.search("<math .*</math>", html, re.S) for span, html in zip(formulas, written, strict=False)}
    return {span: _THOUSANDS.sub(",", match[0]) for span, match in found.items() if match}


def _portable(equation: ElementTree.Element) -> bytes:
    """LibreOffice draws a red error mark for an alignment sign, a bar, and a sign with nothing on one side."""
    for parent in list(equation.iter()):
        for run in parent.findall(f"{_MATH}r"):
            if (text := run.findtext(f"{_MATH}t")) == "&" and run.find(f".//{_MATH}nor") is None:
                parent.remove(run)
            elif text == "|" or (text in list("=≈<>≤≥×÷") and run in (parent[0], parent[-1])):
                run[:] = [ElementTree.fromstring(f'<rPr xmlns="{_MATH[1:-1]}"><nor/></rPr>'), run[-1]]
    return ElementTree.tostring(equation)


def _formulas(spans: Iterable[Span]) -> list[Span]:
    return [
        span for span in dict.fromkeys(spans) if span.kind in ("maths", "display") and span.text and _shallow(span.text)
    ]


def _shallow(tex: str) -> bool:
    """pandoc's time on a malformed formula can double with each level of nesting."""
    signs = re.findall(r"(\{|\\left\b|\\begin\b)|\}|\\right\b|\\end\b", tex)
    return max(accumulate(1 if opens else -1 for opens in signs), default=0) <= MAX_NESTING


def _convert(formulas: list[Span], target: str, *options: str) -> bytes:
    """The formulas go in as pandoc's own tree, so that no reader sees them and no macro is expanded."""
    blocks = []
    for span in formulas:
        tex = re.sub(r"\\square\b", r"\\Box ", drawable(span.text))  # pandoc's square is too small to write in.
        if re.search(r"\\\\|(?<!\\)&", tex) and r"\begin" not in tex:
            tex = rf"\begin{{aligned}}{tex}\end{{aligned}}"
        style = {"t": "DisplayMath" if span.kind == "display" else "InlineMath"}
        blocks += [{"t": "Para", "c": [part]} for part in ({"t": "Math", "c": [style, tex]}, {"t": "Str", "c": _BREAK})]
    tree = {"pandoc-api-version": [1, 23], "meta": {}, "blocks": blocks}
    return pandoc(json.dumps(tree).encode(), "json", target, "--wrap=none", *options, name="the worksheet's formulas")
