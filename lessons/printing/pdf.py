"""Set a page's pieces as a PDF, with typst."""

import json
import re
from dataclasses import asdict
from pathlib import Path
from typing import Any

import typst

from ..files import LessonError
from .equations import for_pdf
from .layout import Piece, every_span
from .paper import INDENT, Paper
from .spans import Span, right_to_left
from .typesetter import typeset

STRETCHES = (1.0, 1.15, 1.3, 1.5, 1.8, 2.1, 2.5, 3.0)
_HERE = Path(__file__).parent
_known: dict[Span, str | None] = {}  # A run's drafts share most of their formulas, and pandoc is slow to start.


class Pdf:
    def __init__(self, title: str, pieces: list[Piece], paper: Paper, note: str) -> None:
        self._title, self._paper, self._note = title, paper, note
        self._files = {"maths.typ": (_HERE / "maths.typ").read_bytes()}
        self._stretchy = any(piece.kind == "room" for piece in pieces)
        new = [span for span in every_span(pieces) if span.kind in ("maths", "display") and span not in _known]
        _known.update(dict.fromkeys(new) | for_pdf(new))
        self._pieces = [self._piece(piece) for piece in pieces]

    def set(self, stretch: float = 1) -> bytes:
        """The file, with the room to work multiplied by `stretch`."""
        page = {"title": self._title, "paper": asdict(self._paper), "indent": INDENT, "stretch": stretch}
        files = self._files | {"page.json": json.dumps(page | {"note": self._note, "pieces": self._pieces}).encode()}
        try:
            return typeset((_HERE / "page.typ").read_text(encoding="utf-8"), files)
        except typst.TypstError as error:
            raise LessonError(f"{self._title}: cannot be set as a PDF ({error.message}); use Word instead.") from None

    def pages(self, stretch: float = 1) -> int:
        return len(re.findall(rb"/Type\s*/Page\b", self.set(stretch)))

    def fullest(self, pages: int) -> float:
        """The most that the room to work can be stretched on that many pages."""
        if not self._stretchy:
            return 1
        low, high = 0, len(STRETCHES)
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if self.pages(STRETCHES[middle]) <= pages else (low, middle)
        return STRETCHES[low]

    def _piece(self, piece: Piece) -> dict[str, Any]:
        width = self._paper.line(piece.depth)
        return vars(piece) | {
            "spans": self._spans(piece.spans, width),
            "rows": [[{"spans": self._spans(cell, width / len(row) - 16)} for cell in row] for row in piece.rows],
            "pieces": [self._piece(inner) for inner in piece.pieces],
            "rtl": right_to_left(piece.spans) and not piece.labels,
        }

    def _spans(self, spans: list[Span], width: float) -> list[dict[str, Any]]:
        found: list[dict[str, Any]] = []
        for span in spans:
            if code := _known.get(span):
                found.append({"maths": code, "display": span.kind == "display", "tall": "frac" in span.text})
            elif span.picture and span.picture.portable:
                self._files[name := f"{len(self._files)}.{span.picture.kind}"] = span.picture.data
                wide, high = span.picture.fitted(max(width, 12), self._paper.figure_height)
                found.append({"file": name, "width": wide, "height": high, "alt": span.text})
            else:
                found.append({"text": _breakable(span.stand_in), "styles": span.styles})
        return found


def _breakable(text: str) -> str:
    """A word too long for a line, such as a web address, would otherwise run off the page."""
    return re.sub(r"[!-~]{50}(?=[!-~]{5})", "\\g<0>\u200b", text)
