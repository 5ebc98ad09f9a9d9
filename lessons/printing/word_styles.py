"""The styles of a Word file. A source's own are kept, and only those that it lacks are added."""

from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.oxml.xmlchemy import BaseOxmlElement
from docx.shared import Pt

from .paper import Paper, opened

TINT = '<w:shd w:val="clear" w:color="auto" w:fill="F3F3F3"/>'
_BOX = "".join(f'<w:{side} w:val="dashed" w:sz="4" w:space="4"/>' for side in ("top", "left", "bottom", "right"))
# Each style's paragraph properties, then its text's, in the order that Word's schema demands.
_OURS = {
    "Worksheet Note": (
        f'<w:keepLines/><w:pBdr><w:left w:val="single" w:sz="18" w:space="6" w:color="6E6E6E"/></w:pBdr>{TINT}'
        '<w:spacing w:before="60" w:after="160"/>',
        "",
    ),
    "Worksheet Notice": (f'<w:pBdr>{_BOX}</w:pBdr><w:spacing w:after="200"/><w:jc w:val="center"/>', ""),
    "Worksheet Line": ('<w:pBdr><w:bottom w:val="single" w:sz="4"/><w:between w:val="single" w:sz="4"/></w:pBdr>', ""),
    "Worksheet Cell": ('<w:spacing w:before="40" w:after="40" w:line="240" w:lineRule="auto"/>', ""),
    "Worksheet Credit": ('<w:spacing w:before="0" w:after="40"/><w:jc w:val="right"/>', '<w:sz w:val="18"/>'),
    "Worksheet Room": ('<w:spacing w:before="0" w:after="0"/>', ""),
} | {
    f"Heading {level}": (
        f'<w:keepNext/><w:spacing w:before="200" w:after="120"/><w:outlineLvl w:val="{level - 1}"/>',
        f'<w:b/><w:sz w:val="{size}"/>',
    )
    for level, size in enumerate((34, 28, 25, 24, 24, 24), 1)
}


def xml(tag: str, inside: str = "", attributes: str = "") -> BaseOxmlElement:
    return parse_xml(f"<{tag} {nsdecls('w', 'm')} {attributes}>{inside}</{tag}>")


def blank_document(styles: str | None, paper: Paper) -> Document:
    document = opened(styles)
    document.element.body.clear_content()
    if not styles:
        _set_up(document, paper)
    for name, (paragraph, text) in _OURS.items():
        if name not in document.styles:
            style = document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH, builtin=name.startswith("Heading"))
            style.element.basedOn_val = getattr(document.styles.default(WD_STYLE_TYPE.PARAGRAPH), "style_id", None)
            style.element.extend([xml("w:pPr", paragraph), xml("w:rPr", text)])
    return document


def _set_up(document: Document, paper: Paper) -> None:
    """Make python-docx's template look like the PDF."""
    page = document.sections[0]
    page.page_width, page.page_height = Pt(paper.width), Pt(paper.height)
    page.top_margin, page.bottom_margin = Pt(paper.top), Pt(paper.bottom)
    page.left_margin, page.right_margin = Pt(paper.left), Pt(paper.right)
    for style in list(document.styles):
        if style.name in _OURS:
            style.delete()
    fonts = '<w:rFonts w:ascii="Times New Roman" w:hAnsi="Times New Roman"/>'
    spacing = xml("w:pPr", '<w:spacing w:after="100" w:line="240" w:lineRule="auto"/>')
    document.styles["Normal"].element.extend([spacing, xml("w:rPr", f'{fonts}<w:sz w:val="{2 * paper.size:.0f}"/>')])
    document.core_properties.author = document.core_properties.comments = ""
