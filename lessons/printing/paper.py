"""The size of the page: a Word source's own, or else US Letter."""

import base64
import io
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from ..files import LessonError

if TYPE_CHECKING:
    from docx.document import Document

INDENT = 26  # points for each level of a list


@dataclass(frozen=True)
class Paper:
    """All in points. `size` is the text's."""

    width: float = 612
    height: float = 792
    top: float = 54
    bottom: float = 58
    left: float = 62
    right: float = 62
    size: float = 12

    def line(self, depth: int = 0) -> float:
        """How wide text can be at a depth."""
        return max(self.width - self.left - self.right - INDENT * depth, 72)

    @property
    def figure_height(self) -> float:
        """A taller figure could not share a page with its problem."""
        return 0.6 * (self.height - self.top - self.bottom)


def opened(styles: str | None) -> "Document":
    """A new Word document, from a lesson's styles if it has them."""
    import docx

    try:
        return docx.Document(io.BytesIO(base64.b64decode(styles)) if styles else None)
    except Exception:  # A damaged file fails in base64, zipfile, lxml or python-docx, each in its own way.
        raise LessonError("The lesson's Word styles are damaged; read the worksheet's file again.") from None


@lru_cache(maxsize=8)
def paper_of(styles: str | None) -> Paper:
    if not styles:
        return Paper()
    document = opened(styles)
    if not document.sections:
        return Paper()
    page = document.sections[-1]
    sizes = document.styles.element.xpath("w:docDefaults//w:sz/@w:val | w:style[@w:styleId='Normal']//w:sz/@w:val")
    lengths = {"width": page.page_width, "height": page.page_height, "top": page.top_margin}
    lengths |= {"bottom": page.bottom_margin, "left": page.left_margin, "right": page.right_margin}
    points = {name: abs(length.pt) for name, length in lengths.items() if length}
    size = float(sizes[-1]) / 2 if sizes and sizes[-1].isdecimal() else 12
    paper = Paper(**points, size=min(max(size, 11), 28))
    return paper if paper.figure_height > 72 and paper.line() > 144 else Paper()
