"""Read a web page: what a browser would show of it, without its scripts, menus or anything that it links to."""

import base64
import binascii
import re
from typing import Any

import lxml.html
from lxml import etree  # pyright: ignore[reportAttributeAccessIssue]

from ..files import LessonError
from .answer_sections import opens_key
from .pieces import BLANK, TAB, Findings, Piece, escape, labelled, maths, unmarked
from .tree import Tree

MAX_SECONDS = 10
_UNSEEN = ("head", "script", "style", "nav", "footer", "iframe", "object", "embed", "button", "template", "noscript")
_SOLUTION = re.compile(
    r"(?:^|[\s_-])(?:answers?|ans|solutions?|soln?|answer-?key|teacher-(?:only|notes?))(?:[_-]?(?:\d+|text|content|box))?(?:\s|$)"
)
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden")
_EMBEDDED = re.compile(r"data:image/(png|jpeg|gif);base64,(.*)", re.S)


def read(source: str, findings: Findings) -> list[Piece]:
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    try:
        root = lxml.html.document_fromstring(unmarked(source).encode(), parser)
    except etree.ParserError:
        return []
    if any(error.level_name == "FATAL" for error in parser.error_log):
        raise LessonError(f"{findings.name}: its tags are nested too deeply; save the page again, or as a PDF.")
    title = root.findtext(".//title") or ""
    in_key = False  # Under a key's own heading, answers are already set apart and numbered.
    for element in list(root.iter("*")):
        if element is not root and root in element.iterancestors():
            if element.tag in ("h2", "h3", "h4"):
                in_key = opens_key(words := element.text_content()) and "solution" not in words.lower()
            _simplify(element, findings, in_key)
    page = str(lxml.html.tostring(root, encoding="unicode"))
    page = re.sub("(?:\xa0 ?){3,}|\u2003+", TAB, page)
    pieces = Tree(findings).read(page.encode(), "html+tex_math_dollars+tex_math_single_backslash", MAX_SECONDS)
    titled = not title.strip() or not pieces or any(piece.kind == "heading" for piece in pieces[:3])
    return pieces if titled else [Piece(escape(title), kind="heading", level=1), *pieces]


def _simplify(element: Any, findings: Findings, in_key: bool) -> None:
    tag, style, words = element.tag, element.get("style", ""), element.text_content()
    names = f"{element.get('class', '')} {element.get('id', '')}".lower()
    hidden = element.get("hidden") is not None or _HIDDEN.search(style) or element.get("type") == "hidden"
    hidden = hidden or {"hidden", "d-none"} & set(names.split())
    if tag == "script" and "math/tex" in element.get("type", ""):
        _replace(element, findings.hold(maths(words, "display" in element.get("type"))))
    elif tag in _UNSEEN or "katex-html" in names or "mathjax_preview" in names or element.get("role") == "navigation":
        element.drop_tree()
    elif not in_key and _is_solution(element, names, words):
        for summary in element.findall("summary"):
            summary.drop_tree()
        if tag in ("ol", "ul", "table"):
            element.addprevious(outer := lxml.html.Element("div"))
            outer.append(element)
            element = outer
        elif tag in ("td", "li"):  # The cell or the item itself must stay.
            inner = lxml.html.Element("div")
            inner.text, inner[:], element.text = element.text, list(element), None
            element.append(element := inner)
        element.tag = "div"
        element.attrib.clear()
        element.set("class", "solution")
    elif hidden and not (_SOLUTION.search(names) and element.xpath("h2|h3")):
        element.drop_tree()
    elif (
        re.search(r"\bfrac(?:tion)?(?:\s|$)", names)
        and len(halves := [text.strip() for text in element.itertext() if text.strip(" \n/")]) == 2
    ):
        _replace(element, findings.hold(maths(rf"\frac{{{halves[0]}}}{{{halves[1]}}}")))
    elif "num" in names and tag != "td" and re.fullmatch(r"\s*Q?\d{1,3}[.)]?\s*", words) and _opens_its_parent(element):
        _replace(element, f"{words.strip().strip('Q.)')}. ")
    elif tag == "img":
        _replace(element, findings.hold(_image(element, findings)))
    elif tag in ("svg", "canvas"):
        alt = element.get("aria-label") or element.findtext("desc") or element.findtext("title")
        alt = escape(alt or labelled([text.text_content() for text in element.iter("text")]))
        _replace(element, findings.hold(findings.drawing(alt, "drawn by the browser")))
    elif tag == "select":
        _replace(element, f"({' / '.join(option.text_content().strip() for option in element.iter('option'))})")
    elif tag == "input":
        _replace(element, BLANK if element.get("type", "text") in ("text", "number") else " ")
    elif (
        tag in ("span", "u")
        and not words.strip()
        and not len(element)
        and (tag == "u" or re.search("blank|line|answer|border-bottom", names + style))
    ):
        _replace(element, BLANK)
    elif tag in ("details", "summary", "form", "fieldset", "legend", "center", "main", "header", "label"):
        element.tag = "span" if tag == "label" else "div"
    if "solution" in names and element.get("class") != "solution":
        element.attrib.pop("class", None)


def _is_solution(element: Any, names: str, words: str) -> bool:
    """Marked as an answer, and no space for one, choice among several or key under its own heading."""
    summary = "".join(summary.text_content() for summary in element.findall("summary")).lower()
    if not (_SOLUTION.search(names) or "answer" in summary or "solution" in summary):
        return False
    empty = not re.sub(r"(?i)answers?|[\W_]", "", words) or "___" in words or element.find(".//input") is not None
    beside = [element.getprevious(), element.getnext()]
    twins = [other for other in beside if other is not None and other.get("class") == element.get("class", "")]
    choices = (element.tag in ("ol", "ul", "li", "label") or twins) and not (summary or re.search("key|sol", names))
    headed = element.xpath("h1|h2|h3|h4")
    return not (empty or choices or headed or re.fullmatch(r"body|tr|h\d", element.tag))


def _opens_its_parent(element: Any) -> bool:
    """As a problem's number does, and a fraction's numerator or an operand does not."""
    parent = element.getparent()
    named = re.search("quest|prob|exer|task|item|\\bq", f"{element.get('class')} {parent.get('class')}")
    return bool(named) and element.getprevious() is None and not (parent.text or "").strip()


def _image(element: Any, findings: Findings) -> str:
    alt, source = element.get("alt") or element.get("title") or "", element.get("src", "")
    if "\\" in alt and re.search("latex|math|tex|equation", source + element.get("class", ""), re.I):
        return maths(alt.strip("$ "))
    if embedded := _EMBEDDED.fullmatch(source):
        try:
            return findings.figure(escape(alt), base64.b64decode(embedded[2]), f".{embedded[1]}")
        except (binascii.Error, ValueError):
            source = "that is damaged here"
    findings.linked(source)
    return findings.figure(escape(alt))


def _replace(element: Any, text: str) -> None:
    element.tail = text + (element.tail or "")
    element.drop_tree()
