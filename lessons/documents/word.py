"""Read a Word file. Pandoc reads its text and equations, once what it would lose has been written out as text."""

import base64
import io
import re
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import Any

import docx
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from lxml import etree  # pyright: ignore[reportAttributeAccessIssue]

from ..files import LessonError
from .pieces import BLANK, CLOSE, OPEN, TAB, Findings, Piece, escape, labelled, unmarked
from .tree import Tree
from .word_numbers import Paragraphs
from .word_pictures import as_shown
from .word_styles import reference

MAX_UNPACKED_BYTES = 100_000_000
MAX_XML_BYTES = 20_000_000
MAX_SECONDS = 20
_INDENT = re.compile(rf"{OPEN}indent(\d+){CLOSE}")
_PLAIN_SHAPES = ("line", "straightConnector1", "rect", "roundRect")


def read(data: bytes, findings: Findings) -> list[Piece]:
    try:
        _check_size(data, findings.name)
        document = docx.Document(io.BytesIO(data))
        body = document.element.body
        paragraphs = Paragraphs(document)
        _accept_changes(body, paragraphs, findings)
        _spell_out_spaces(body, findings)
        _lift_drawings(document, findings)
        _write_numbers(body, paragraphs, findings)
        for element in (body, document.styles.element):  # Or pandoc would number and indent them again.
            etree.strip_elements(element, qn("w:ind"), qn("w:numPr"))
        document.save(prepared := io.BytesIO())
        findings.styles = base64.b64encode(reference(data)).decode()
    except LessonError:
        raise
    except Exception:  # A damaged file can fail in the zip, XML or python-docx layer, each with its own types.
        raise LessonError(
            f"{findings.name}: damaged, or not a Word file; open it and save it again as .docx."
        ) from None
    tree = Tree(findings)
    tree.cell = _indented
    return _indented(tree.read(prepared.getvalue(), "docx", MAX_SECONDS))


def _check_size(data: bytes, name: str) -> None:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise LessonError(f"{name}: encrypted with a password, or an old .doc; save it as .docx with no password.")
    entries = zipfile.ZipFile(io.BytesIO(data)).infolist()
    xml = [entry for entry in entries if not re.match(r"word/(?:media|embeddings|fonts)/(?!.*xml$)", entry.filename)]
    for limit, counted in ((MAX_UNPACKED_BYTES, entries), (MAX_XML_BYTES, xml)):
        if sum(entry.file_size for entry in counted) > limit:
            raise LessonError(
                f"{name}: unpacks to more than the limit of {limit:,} bytes; split it into smaller files."
            )


def _all(element: Any, *names: str) -> list[Any]:
    """The descendants with one of these tags, in any namespace unless the name gives one."""
    return list(element.iter(*(qn(name) if ":" in name else f"{{*}}{name}" for name in names)))


def _remove(element: Any) -> None:
    if (parent := element.getparent()) is not None:
        parent.remove(element)


def _words(element: Any) -> str:
    return "".join(text.text or "" for text in _all(element, "t"))


def _text(words: str) -> Any:
    element = OxmlElement("w:t", {qn("xml:space"): "preserve"})
    element.text = words
    return element


def _accept_changes(body: Any, paragraphs: Paragraphs, findings: Findings) -> None:
    """Leave what Word would print: insertions but no deletions, comments, hidden text or fallback copies."""
    if _all(body, "w:ins", "w:del", "w:moveTo"):
        findings.warn("The file has tracked changes; they are read as accepted.")
    for element in _all(body, "w:del", "w:moveFrom"):
        holder = element.getparent()
        if holder.tag == qn("w:trPr"):
            _remove(holder.getparent())
        elif holder.tag == qn("w:rPr") and holder.getparent().tag == qn("w:pPr"):
            paragraph = holder.getparent().getparent()
            if not _words(paragraph).strip() or _all(paragraph, "w:moveFrom")[1:]:
                _remove(paragraph)
        _remove(element)
    for element in _all(body, "Fallback"):
        if _all(element.getparent(), "w:drawing"):
            _remove(element)
    for element in _all(body, "w:pPrChange", "w:rPrChange", "w:commentReference"):
        _remove(element)
    for run in _all(body, "w:r", "m:r"):
        if paragraphs.hides(run):
            paragraph = next(run.iterancestors(qn("w:p")), None)
            if _words(run).strip():
                findings.warn("The file has hidden text, which is left out.")
            _remove(run)
            if paragraph is not None and not _all(paragraph, "w:r", "m:r"):
                _remove(paragraph)


def _spell_out_spaces(body: Any, findings: Findings) -> None:
    """Pandoc makes one space of tabs, which part problems set side by side, and of underlined blanks."""
    for text in _all(body, "t"):
        text.text = unmarked(text.text or "")
    for run in _all(body, "w:r"):
        underline = run.find(f"{qn('w:rPr')}/{qn('w:u')}")
        spaces = "".join("\t\t" if part.tag == qn("w:tab") else part.text or "" for part in _all(run, "w:t", "w:tab"))
        if underline is not None and underline.get(qn("w:val")) != "none" and len(spaces) > 1 and spaces.isspace():
            run[:] = [_text(findings.hold(BLANK))]
        for part in run:
            if part.tag == qn("w:tab"):
                run.replace(part, _text(TAB))
            elif part.tag == qn("w:t"):
                part.text = re.sub(r"[ \xa0]{3,}|\t", TAB, part.text or "")


def _lift_drawings(document: Any, findings: Findings) -> None:
    """Make figures of pictures and shapes, and set a text box's paragraphs after the one that it is anchored in."""
    for drawing in _all(document.element.body, "w:drawing", "w:pict", "w:object"):
        paragraph = next(drawing.iterancestors(qn("w:p")), None)
        if paragraph is None:
            continue
        boxes = _all(drawing, "w:txbxContent")
        if boxes and (len(_all(drawing, "wsp", "shape", "pic")) <= 1 or any(len(_words(b)) > 60 for b in boxes)):
            for block in reversed([block for box in boxes for block in box]):
                paragraph.addnext(block)
            boxes = []
        figures = _figures(drawing, labelled([escape(_words(box)) for box in boxes]), document.part, findings)
        while drawing.getparent().tag != qn("w:r") and drawing.getparent() is not paragraph:
            drawing = drawing.getparent()
        drawing.getparent().replace(drawing, _text(findings.hold(figures) if figures else ""))


def _figures(drawing: Any, labels: str, part: Any, findings: Findings) -> str:
    described = [e.get("descr") or e.get("alt") or e.get("title") for e in _all(drawing, "docPr", "cNvPr", "shape")]
    alt = escape(next(filter(None, described), "")) or labels
    if any(flag.get("val") in ("1", "true") for flag in _all(drawing, "decorative")):
        alt = "Decoration"
    figures: list[str] = []
    for picture in _all(drawing, "blip", "imagedata"):
        link = part.rels.get(picture.get(qn("r:embed")) or picture.get(qn("r:id")) or picture.get(qn("r:link")))
        if link is None or link.is_external:
            findings.linked(link.target_ref if link else "that is missing here")
            figures.append(findings.figure(alt))
            continue
        suffix = re.sub(r"[^.\w]", "", Path(link.target_part.partname).suffix.lower())
        figures.append(findings.figure(alt, as_shown(link.target_part.blob, picture, drawing), suffix))
        if drawing.tag == qn("w:object"):
            findings.warn("An equation or object is stored as a picture; in Word, convert it to an Office equation.")
        elif suffix in (".emf", ".wmf"):
            findings.warn(f"Figure {findings.count} is a {suffix} picture, which prints only from Word.")
    outlines = [shape.get("prst") for shape in _all(drawing, "prstGeom", "custGeom")]
    frame = len(outlines) == 1 and outlines[0] in _PLAIN_SHAPES and not alt
    if not figures and not frame and (outlines or _all(drawing, "chart", "relIds", "group", "oval")):
        return findings.drawing(alt, "a chart or a drawing made in Word")
    return " ".join(figures)


def _write_numbers(body: Any, paragraphs: Paragraphs, findings: Findings) -> None:
    """Pandoc drops a heading's number and the words of "Problem %1", and makes real bullets of invisible ones."""
    for paragraph in _all(body, "w:p"):
        label, indent = paragraphs.take(paragraph)
        words = _words(paragraph)
        tabs = len(words) - len(words.lstrip(TAB))
        if words.strip(TAB + " ") or label.strip("-"):
            run = OxmlElement("w:r")
            run.append(_text(findings.hold(f"{OPEN}indent{max(0, indent) + 720 * tabs}{CLOSE}{label} ")))
            paragraph.get_or_add_pPr().addnext(run)


def _indented(pieces: list[Piece]) -> list[Piece]:
    """Read back the indentation, which was marked in twentieths of a point."""
    return [
        replace(piece, text=text, indent=int(mark[1]) / 240) if (mark := _INDENT.search(piece.text)) else piece
        for piece in pieces
        if (text := _INDENT.sub("", piece.text).strip(f" {TAB}"))
    ]
