"""What pdfium finds on a page: runs of text, and shapes. Positions are in points, from the top left as displayed."""

import ctypes
import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

import pypdfium2
import pypdfium2.raw as pdfium
from pypdfium2 import PdfMatrix

from .pieces import Piece, script, unmarked

THIN = 2.5
_MAX_CORNERS = 400
# Word writes the Symbol and Wingdings fonts as private characters, 0xF000 above their old codes.
_SYMBOLS = {0xF000 + ord(char): char for char in " !#%&()+,-./0123456789:;<=>?[]"} | {
    0xF000 + code: char
    for code, char in zip(b"\xb7\xa7\xb4\xb8\xb0\xb1\xa3\xb3\xb9\xd6pqDWm", "••×÷°±≤≥≠√πθΔΩμ", strict=True)
}
_SYMBOLS |= {2: "-", 0xFFFE: "-", 0xAD: "-", 0x2126: "Ω", 0x25CF: "•"}


@dataclass(eq=False)
class Box:
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def holds(self, other: "Box") -> bool:
        """Whether the other's middle is inside."""
        x, y = (other.left + other.right) / 2, (other.top + other.bottom) / 2
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def gap(self, other: "Box") -> float:
        return max(self.left - other.right, other.left - self.right, self.top - other.bottom, other.top - self.bottom)


def around(boxes: "list[Any]") -> Box:
    lefts, tops, rights, bottoms = zip(*((b.left, b.top, b.right, b.bottom) for b in boxes), strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


@dataclass(eq=False)
class Run(Box):
    """Text of one size on one baseline, which is its `bottom`; or a figure or table, which has `pieces`."""

    text: str
    size: float
    bold: bool = False
    starts: list[float] = field(default_factory=list)  # Where each character is.
    pieces: list[Piece] = field(default_factory=list)


@dataclass(eq=False)
class Shape(Box):
    kind: Literal["across", "down", "shade", "art", "image"]


@dataclass
class Page:
    source: pypdfium2.PdfPage
    box: Box
    runs: list[Run]
    shapes: list[Shape]
    scanned: bool
    recognised: bool  # Its text lies over a picture of the page.


def read_page(page: pypdfium2.PdfPage) -> Page:
    box = Box(0, 0, *page.get_size())
    left, bottom, right, top = page.get_bbox()
    view = {
        0: PdfMatrix(1, 0, 0, -1, -left, top),
        90: PdfMatrix(0, 1, 1, 0, -bottom, -left),
        180: PdfMatrix(-1, 0, 0, 1, right, -bottom),
        270: PdfMatrix(0, -1, -1, 0, top, right),
    }[page.get_rotation()]
    objects = (pdfium.FPDFPage_GetObject(page, index) for index in range(pdfium.FPDFPage_CountObjects(page)))
    shapes = [shape for shape in _shapes(objects, view) if box.holds(shape)]
    runs = [run for run in _runs(page, view, shapes) if box.holds(run)]
    text = "".join(run.text for run in runs)
    pictured = (
        sum(shape.width * shape.height for shape in shapes if shape.kind == "image") > 0.7 * box.width * box.height
    )
    garbled = text.count("\ufffd") > len(text) / 4
    scanned = garbled or (pictured and len(text) < 60) or (not text and len(shapes) > 200)
    return Page(page, box, runs, shapes, scanned, pictured and not scanned)


def _is_white(getter: Any, item: Any) -> bool:
    red, green, blue, alpha = channels = [ctypes.c_uint() for _ in range(4)]
    return bool(getter(item, *channels)) and (min(red.value, green.value, blue.value) > 250 or not alpha.value)


def _character(code: int) -> str:
    if code in _SYMBOLS:
        return _SYMBOLS[code]
    if 0x1D400 <= code <= 0x1D7FF or 0xFB00 <= code <= 0xFB06 or code == 0x210E:  # Maths italics and ligatures.
        return unicodedata.normalize("NFKC", chr(code))
    return "\ufffd" if code > 0x10FFFF or unicodedata.category(chr(code)) in ("Cc", "Co", "Cs") else unmarked(chr(code))


def _corners(textpage: pypdfium2.PdfTextPage, index: int) -> list[tuple[float, float]]:
    left, bottom, right, top = textpage.get_charbox(index)
    return [(left, top), (right, bottom)]


def _digit(char: str, depths: list[float], size: float) -> str:
    """A font's own raised and lowered digits pass for plain ones, but for where their ink is."""
    top, bottom = min(depths) / size, max(depths) / size
    small = 0.2 < bottom - top < 0.5
    return script(char, raised=bottom < 0) if small and not -0.2 < bottom < 0.06 else char


def _runs(page: pypdfium2.PdfPage, view: PdfMatrix, shapes: list[Shape]) -> list[Run]:
    textpage = page.get_textpage()
    text, runs = textpage.raw, []
    rect, matrix, x, y = pdfium.FS_RECTF(), pdfium.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    font, owner = ctypes.create_string_buffer(128), None
    size, bold, white, upright, spaced, high = 0.0, False, False, True, False, 0
    for index in range(textpage.count_chars()):
        code = pdfium.FPDFText_GetUnicode(text, index)
        if code in (9, 10, 13, 32, 0xA0):
            spaced |= code not in (10, 13)
            continue
        if 0xD800 <= code < 0xDC00:
            high = code
            continue
        if high and 0xDC00 <= code < 0xE000:
            code = 0x10000 + (high - 0xD800) * 0x400 + code - 0xDC00
        pdfium.FPDFText_GetLooseCharBox(text, index, rect)
        pdfium.FPDFText_GetCharOrigin(text, index, x, y)
        (left, top), (right, bottom) = view.on_point(rect.left, rect.top), view.on_point(rect.right, rect.bottom)
        left, right, base = min(left, right), max(left, right), view.on_point(x.value, y.value)[1]
        item = pdfium.FPDFText_GetTextObject(text, index)
        if item and ctypes.addressof(item.contents) != owner:
            owner = ctypes.addressof(item.contents)
            pdfium.FPDFText_GetMatrix(text, index, matrix)
            pdfium.FPDFText_GetFontInfo(text, index, font, len(font), None)
            size = abs(pdfium.FPDFText_GetFontSize(text, index)) * math.hypot(matrix.c, matrix.d)
            size = size if size > 3 else max(abs(bottom - top), 8)  # Bitmap fonts state no real size.
            bold = bool(re.search(rb"(?i)bold|black|cmbx|sfbx", font.value))
            white = _is_white(pdfium.FPDFPageObj_GetFillColor, item)
            upright = abs(matrix.a * view.b + matrix.b * view.d) < 0.3 * math.hypot(matrix.a, matrix.b)
        if white and not any(shape.holds(Box(left, top, right, bottom)) for shape in shapes):
            continue  # Answers are often hidden by making them white.
        if not upright and size > 30:
            continue  # A watermark.
        char, last = _character(code), runs[-1] if runs else None
        if upright and "0" <= char <= "9":
            char = _digit(char, [view.on_point(*corner)[1] - base for corner in _corners(textpage, index)], size)
        if last and not upright and last.gap(Box(left, min(top, bottom), right, max(top, bottom))) < size:
            last.text, last.top, last.bottom = (
                last.text + " " * spaced + char,
                min(last.top, base),
                max(last.bottom, base),
            )
        elif (
            last
            and abs(last.bottom - base) < size / 10
            and abs(last.size - size) < 0.5
            and -size < left - last.right < 0.65 * size
        ):
            char = " " * (spaced or left - last.right > size / 5) + char
            last.text, last.right, last.bold = last.text + char, max(right, last.right), last.bold and bold
            last.starts += [left] * len(char)
        else:
            runs.append(Run(left, base - 0.7 * size, right, base, char, size, bold, [left] * len(char)))
        spaced = False
    textpage.close()
    return runs


def _shapes(objects: Iterator[Any], view: PdfMatrix) -> Iterator[Shape]:
    for item in objects:
        kind, own = pdfium.FPDFPageObj_GetType(item), pdfium.FS_MATRIX()
        if kind == pdfium.FPDF_PAGEOBJ_TEXT:
            continue
        pdfium.FPDFPageObj_GetMatrix(item, own)
        matrix = PdfMatrix.from_raw(own).multiply(view)
        if kind == pdfium.FPDF_PAGEOBJ_FORM:
            count = pdfium.FPDFFormObj_CountObjects(item)
            yield from _shapes((pdfium.FPDFFormObj_GetObject(item, index) for index in range(count)), matrix)
        elif kind == pdfium.FPDF_PAGEOBJ_IMAGE:
            shape = Shape(*matrix.on_rect(0, 0, 1, 1), "image")
            yield Shape(*matrix.on_rect(0, 0, 1, 1), "across") if shape.height < THIN else shape
        elif kind == pdfium.FPDF_PAGEOBJ_PATH:
            yield from _path(item, matrix)


def _path(item: Any, matrix: PdfMatrix) -> Iterator[Shape]:
    """Straight lines one by one, since they may rule a table; anything curved or slanted as a whole."""
    filled, stroked, x, y = ctypes.c_int(), ctypes.c_int(), ctypes.c_float(), ctypes.c_float()
    pdfium.FPDFPath_GetDrawMode(item, filled, stroked)
    drawn = stroked.value and not _is_white(pdfium.FPDFPageObj_GetStrokeColor, item)
    if not drawn and (not filled.value or _is_white(pdfium.FPDFPageObj_GetFillColor, item)):
        return
    outlines: list[list[Box]] = []
    count = pdfium.FPDFPath_CountSegments(item)
    for index in range(0, count, 1 + count // _MAX_CORNERS):
        segment = pdfium.FPDFPath_GetPathSegment(item, index)
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        if not outlines or pdfium.FPDFPathSegment_GetType(segment) == pdfium.FPDF_SEGMENT_MOVETO:
            outlines.append([])
        point = matrix.on_point(x.value, y.value)
        outlines[-1].append(Box(*point, *point))
    for points in outlines:
        whole, edges = around(points), [around([a, b]) for a, b in zip(points, points[1:], strict=False)]
        if min(whole.width, whole.height) < THIN:
            edges = [whole]
        elif any(min(edge.width, edge.height) > 0.5 for edge in edges):
            yield Shape(**vars(whole), kind="art")
            continue
        elif not drawn:
            yield Shape(**vars(whole), kind="shade")
            continue
        for edge in edges:
            if max(edge.width, edge.height) >= THIN:
                yield Shape(**vars(edge), kind="across" if edge.width > edge.height else "down")
