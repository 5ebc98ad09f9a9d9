"""Set a page's pieces as a Word file, with native equations."""

import io

from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_LINE_SPACING
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.shape import CT_Inline
from docx.shared import Pt
from docx.text.paragraph import Paragraph

from .equations import for_word
from .figures import Picture
from .layout import Piece, every_span
from .paper import INDENT, Paper
from .spans import Span, right_to_left
from .word_styles import TINT, blank_document, xml

_STYLES = {
    "notice": "Worksheet Notice",
    "credit": "Worksheet Credit",
    "ruled": "Worksheet Line",
    "rule": "Worksheet Line",
    "room": "Worksheet Room",
}
_SIDES = ("top", "left", "bottom", "right", "insideH", "insideV")
LONG_TABLE = 15  # rows, beyond which a table may be split between pages


def word_file(title: str, pieces: list[Piece], paper: Paper, styles: str | None, stretch: float) -> bytes:
    writer = _Writer(pieces, paper, styles, stretch)
    for piece in pieces:
        writer.add(piece)
    writer.document.core_properties.title = title[:255]
    writer.document.save(file := io.BytesIO())
    return file.getvalue()


class _Writer:
    def __init__(self, pieces: list[Piece], paper: Paper, styles: str | None, stretch: float) -> None:
        self.document = blank_document(styles, paper)
        self._paper, self._stretch = paper, stretch
        self._equations = for_word(every_span(pieces))
        self._pictures = 0
        # python-docx looks through every style each time that it is given a name.
        self._ids = {style.name: style.style_id for style in self.document.styles}

    def add(self, piece: Piece) -> None:
        if piece.kind == "table":
            self._table(piece, piece.depth, piece.keep)
        elif piece.kind == "note":
            for inner in piece.pieces:
                keep = piece.keep or inner is not piece.pieces[-1]
                if inner.kind == "table":
                    self._table(inner, piece.depth, keep)
                else:
                    # Word shades only as far left as the indent, so a note's own lists stay flush.
                    paragraph = self._paragraph("Worksheet Note", piece.depth, keep)
                    paragraph.paragraph_format.left_indent = Pt(INDENT * piece.depth + 8)
                    self._fill(paragraph, inner, " ", self._paper.line(piece.depth + 1))
        else:
            style = f"Heading {piece.level}" if piece.kind == "heading" else _STYLES.get(piece.kind)
            paragraph = self._paragraph(style, piece.depth, piece.keep)
            layout = paragraph.paragraph_format
            if piece.labels:
                layout.first_line_indent = Pt(-INDENT * len(piece.labels))
                for step in range(len(piece.labels)):
                    layout.tab_stops.add_tab_stop(Pt(INDENT * (piece.depth - step)))
            if height := {"room": piece.height * self._stretch, "ruled": 20, "rule": 4}.get(piece.kind):
                layout.line_spacing, layout.line_spacing_rule = Pt(height), WD_LINE_SPACING.EXACTLY
            self._fill(paragraph, piece, "\t", self._paper.line(piece.depth))

    def _paragraph(self, style: str | None, depth: int, keep: bool) -> Paragraph:
        paragraph = self.document.add_paragraph()
        paragraph._p.style = self._ids.get(style)
        layout = paragraph.paragraph_format
        layout.keep_with_next, layout.keep_together = keep or None, True
        layout.left_indent = Pt(INDENT * depth) if depth else None
        return paragraph

    def _fill(self, paragraph: Paragraph, piece: Piece, gap: str, width: float) -> None:
        for label in piece.labels:
            paragraph.add_run(label + gap)
        if piece.kind == "centred":
            paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
        if piece.kind == "centred" and piece.spans[0] in self._equations:
            paragraph._p.append(display := xml("m:oMathPara"))
            display.append(parse_xml(self._equations[piece.spans[0]]))
        else:
            self._spans(paragraph, piece.spans, width)

    def _spans(self, paragraph: Paragraph, spans: list[Span], width: float) -> None:
        if right_to_left(spans):
            after = ("w:spacing", "w:ind", "w:jc")
            paragraph._p.get_or_add_pPr().insert_element_before(xml("w:bidi"), *after)
        for span in spans:
            if span in self._equations:
                paragraph._p.append(parse_xml(self._equations[span]))
            elif span.picture:
                paragraph.add_run()._r.add_drawing(self._drawing(span.picture, span.text, width))
            else:
                font = paragraph.add_run(span.stand_in).font
                on = dict.fromkeys(span.styles, True).get
                font.bold, font.italic, font.strike, font.underline = on("strong"), on("em"), on("s"), on("u")
                if on("sup") or on("sub"):
                    setattr(font, "superscript" if on("sup") else "subscript", True)
                if on("code"):
                    font.name = "Courier New"
                if right_to_left([span]):
                    font.rtl = True

    def _drawing(self, picture: Picture, alt: str, width: float) -> CT_Inline:
        """By hand, since python-docx refuses Word's own vector formats."""
        self._pictures += 1
        package = self.document.part.package
        assert package
        name = PackURI(package.next_partname(f"/word/media/figure%d.{picture.kind}"))
        kind = f"image/{picture.kind}" if picture.portable else f"image/x-{picture.kind}"
        link = self.document.part.relate_to(Part(name, kind, picture.data, package), RELATIONSHIP_TYPE.IMAGE)
        wide, high = picture.fitted(max(width, 12), self._paper.figure_height)
        inline = CT_Inline.new_pic_inline(1000 + self._pictures, link, name.filename, Pt(wide), Pt(high))
        inline.attrib.update(dict.fromkeys(("distL", "distR", "distT", "distB"), "0"))  # LibreOffice assumes a gap.
        inline.docPr.set("descr", alt)
        return inline

    def _table(self, piece: Piece, depth: int, keep: bool) -> None:
        widths = [_width(column, self._paper) for column in zip(*piece.rows, strict=True)]
        scale = min(1, self._paper.line(depth) / sum(widths))
        table = self.document.add_table(len(piece.rows), len(widths))
        table.autofit = False
        borders = "".join(f'<w:{side} w:val="single" w:sz="4"/>' for side in _SIDES)
        indent = xml("w:tblInd", attributes=f'w:w="{20 * INDENT * depth + 100}" w:type="dxa"')
        for element in (indent, xml("w:tblBorders", borders)):
            table._tbl.tblPr.insert_element_before(element, "w:tblLayout", "w:tblLook")
        for column, width in zip(table.columns, widths, strict=True):
            column.width = Pt(scale * width)
        for number, (row, cells) in enumerate(zip(table.rows, piece.rows, strict=True)):
            header = number < piece.level
            row.height = Pt(24)
            row._tr.get_or_add_trPr().extend([xml("w:cantSplit"), *[xml("w:tblHeader")] * header])
            for cell, spans, width in zip(row.cells, cells, widths, strict=True):
                cell.width = Pt(scale * width)
                if header:
                    cell._tc.get_or_add_tcPr().extend(xml("w:tcPr", TINT))
                cell.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.CENTER
                paragraph = cell.paragraphs[0]
                paragraph._p.style = self._ids["Worksheet Cell"]
                paragraph.paragraph_format.keep_with_next = header or len(piece.rows) <= LONG_TABLE
                if width < self._paper.line() / 2:
                    paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
                self._spans(paragraph, spans, scale * width - 12)
                for run in paragraph.runs if header else []:
                    run.bold = True
        # Word joins tables that touch, and sets text hard against them.
        self.add(Piece("room", height=8 / self._stretch, keep=keep))


def _width(column: tuple[list[Span], ...], paper: Paper) -> float:
    """A guess from the longest cell, since only Word can measure text."""
    longest = max(
        sum(span.picture.width if span.picture else 0.6 * paper.size * len(span.text) for span in cell)
        for cell in column
    )
    return min(max(longest + 20, 64), paper.line() / 2)
