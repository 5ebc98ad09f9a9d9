"""What pdfium finds on a page: runs of text, and shapes."""

import ctypes
import math
import re
import unicodedata
from dataclasses import dataclass, field

import pypdfium2
import pypdfium2.raw as pdfium
from pypdfium2 import PdfMatrix

from .pdf_drawing import Box, Shape, is_white, shapes_on
from .pieces import Piece, script, unmarked

# Word writes the Symbol and Wingdings fonts as private characters, 0xF000 above their old codes.
_SYMBOLS = {0xF000 + ord(char): char for char in " !#%&()+,-./0123456789:;<=>?[]"} | {
    0xF000 + code: char
    for code, char in zip(b"\xb7\xa7\xb4\xb8\xb0\xb1\xa3\xb3\xb9\xd6pqDWm", "••×÷°±≤≥≠√πθΔΩμ", strict=True)
}
_SYMBOLS |= {2: "-", 0xFFFE: "-", 0xAD: "-", 0x2126: "Ω", 0x25CF: "•"}


@dataclass(eq=False)
class Run(Box):
    """Text of one size on one baseline, which is its `bottom`; or a figure or table, which has `pieces`."""

    text: str
    size: float
    bold: bool = False
    starts: list[float] = field(default_factory=list)  # Where each character is.
    pieces: list[Piece] = field(default_factory=list)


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
    shapes = [shape for shape in shapes_on(page, view) if box.holds(shape)]
    runs = [run for run in _runs(page, view, shapes) if box.holds(run)]
    text = "".join(run.text for run in runs)
    pictured = (
        sum(shape.width * shape.height for shape in shapes if shape.kind == "image") > 0.7 * box.width * box.height
    )
    garbled = text.count("\ufffd") > len(text) / 4
    scanned = garbled or (pictured and len(text) < 60) or (not text and len(shapes) > 200)
    return Page(page, box, runs, shapes, scanned, pictured and not scanned)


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
            white = is_white(pdfium.FPDFPageObj_GetFillColor, item)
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
