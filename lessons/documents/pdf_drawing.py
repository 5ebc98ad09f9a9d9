"""The lines and pictures on a PDF's page. Positions are in points, from the top left as displayed."""

import ctypes
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

import pypdfium2
import pypdfium2.raw as pdfium
from pypdfium2 import PdfMatrix

THIN = 2.5
_MAX_CORNERS = 400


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


def around(boxes: list[Any]) -> Box:
    lefts, tops, rights, bottoms = zip(*((b.left, b.top, b.right, b.bottom) for b in boxes), strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


@dataclass(eq=False)
class Shape(Box):
    kind: Literal["across", "down", "shade", "art", "image"]
    alt: str = ""


def shapes_on(page: pypdfium2.PdfPage, view: PdfMatrix) -> Iterator[Shape]:
    alts = _alts(page)
    for index in range(pdfium.FPDFPage_CountObjects(page)):
        item = pdfium.FPDFPage_GetObject(page, index)
        for shape in _shapes([item], view):
            yield replace(shape, alt=alts.get(pdfium.FPDFPageObj_GetMarkedContentID(item), ""))


def _alts(page: pypdfium2.PdfPage) -> dict[int, str]:
    """The alt text in a tagged PDF, by the number of the content that it describes."""
    alts: dict[int, str] = {}
    if not (tree := pdfium.FPDF_StructTree_GetForPage(page)):
        return alts
    roots = range(pdfium.FPDF_StructTree_CountChildren(tree))
    todo = [(pdfium.FPDF_StructTree_GetChildAtIndex(tree, index), "") for index in roots]
    while todo:
        element, alt = todo.pop()
        if not element:
            continue
        text = ctypes.create_string_buffer(pdfium.FPDF_StructElement_GetAltText(element, None, 0))
        pdfium.FPDF_StructElement_GetAltText(element, text, len(text))
        alt = text.raw.decode("utf-16-le", "replace").strip("\0") or alt
        for index in range(pdfium.FPDF_StructElement_CountChildren(element)):
            todo.append((pdfium.FPDF_StructElement_GetChildAtIndex(element, index), alt))
            if (number := pdfium.FPDF_StructElement_GetChildMarkedContentID(element, index)) >= 0:
                alts[number] = alt
    pdfium.FPDF_StructTree_Close(tree)
    return alts


def is_white(getter: Any, item: Any) -> bool:
    red, green, blue, alpha = channels = [ctypes.c_uint() for _ in range(4)]
    return bool(getter(item, *channels)) and (min(red.value, green.value, blue.value) > 250 or not alpha.value)


def _shapes(objects: Iterable[Any], view: PdfMatrix) -> Iterator[Shape]:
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
    drawn = stroked.value and not is_white(pdfium.FPDFPageObj_GetStrokeColor, item)
    if not drawn and (not filled.value or is_white(pdfium.FPDFPageObj_GetFillColor, item)):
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
