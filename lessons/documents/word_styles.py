"""An empty copy of a Word file, from which a new worksheet takes its styles, page set-up, header and footer."""

import io
import re
import zipfile
from typing import Any

import docx
from docx.oxml.ns import qn
from lxml import etree  # pyright: ignore[reportAttributeAccessIssue]

from .word_numbers import Paragraphs

_KEPT = {"officeDocument", "styles", "numbering", "theme", "settings", "header", "footer"}
_DROPPED_SETTINGS = (
    "w:attachedTemplate",
    "w:mailMerge",
    "w:docVars",
    "w:footnotePr",
    "w:endnotePr",
    "w:trackRevisions",
    "w:documentProtection",
    "w:writeProtection",
)
_REVISIONS = ("del", "moveFrom", *(f"{kind}Change" for kind in ("rPr", "pPr", "sectPr", "tblPr", "trPr", "tcPr")))
_FOR_TEACHERS = re.compile(
    r"\b(?:answer key|mark scheme|(?:answers?|solutions?) ?: *[^\s_.]|(?-i:KEY|ANSWERS)\b)", re.I
)


def reference(data: bytes) -> bytes:
    """It keeps no body, comments, notes, authors, macros or links, and its bytes do not depend on the time."""
    document = docx.Document(io.BytesIO(data))
    body, package = document.element.body, document.part.package
    assert package is not None
    sections = list(body.iter(qn("w:sectPr")))
    body[:] = sections[:1]  # Later sections inherit their headers from the first.
    for columns in list(body.iter(qn("w:cols"), qn("w:printerSettings"))):
        columns.getparent().remove(columns)
    used = {element.get(qn("r:id")) for element in body.iter()}
    settings = document.settings.element
    for element in list(settings.iter(*map(qn, _DROPPED_SETTINGS))):
        element.getparent().remove(element)
    for part in package.iter_parts():
        if (root := getattr(part, "element", None)) is not None:
            _for_students(root, Paragraphs(document))
    for holder in [package, *package.iter_parts()]:
        for name, link in list(holder.rels.items()):
            kind = link.reltype.rpartition("/")[2]
            header_picture = kind == "image" and holder is not document.part
            unused = kind in ("header", "footer") and name not in used
            if link.is_external or unused or not (kind in _KEPT or header_picture):
                del holder.rels[name]
                _unlink(holder, name)
    document.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(result := io.BytesIO(), "w") as target:
        for name in source.namelist():
            target.writestr(zipfile.ZipInfo(name), source.read(name), zipfile.ZIP_DEFLATED)
    return result.getvalue()


def _for_students(root: Any, paragraphs: Paragraphs) -> None:
    """A header or footer may hold hidden text and answers, and any part may hold revisions with their authors."""
    etree.strip_elements(root, *(qn(f"w:{name}") for name in (*_REVISIONS, "commentReference")), with_tail=False)
    etree.strip_tags(root, qn("w:ins"), qn("w:moveTo"))
    for paragraph in list(root.iter(qn("w:p"))):
        answers = _FOR_TEACHERS.search("".join(text.text or "" for text in paragraph.iter(qn("w:t"))))
        for run in list(paragraph.iter(qn("w:r"))):
            if answers or paragraphs.hides(run):
                run.getparent().remove(run)


def _unlink(part: object, name: str) -> None:
    """Word calls a file damaged if it refers to a part that is gone."""
    if (root := getattr(part, "element", None)) is not None:
        for element in root.iter():
            for attribute in (qn("r:id"), qn("r:link"), qn("r:embed")):
                if element.get(attribute) == name:
                    del element.attrib[attribute]
