"""A paragraph as runs of styled text, formulas and figures. From here on, no text is ever read as markup."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from markdown_it.token import Token

from ..dialect import reader
from .figures import Picture, picture

READER = reader()
WRAPPED = 60  # A line this long was probably broken by an editor, not by its author.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Span:
    """`text` is a formula's TeX, or a figure's description. `styles` holds HTML's names: strong, em, s, u and so on."""

    text: str
    kind: Literal["text", "maths", "display", "figure"] = "text"
    styles: tuple[str, ...] = ()
    picture: Picture | None = None

    @property
    def stand_in(self) -> str:
        """What is printed when a formula or a figure cannot be drawn."""
        return f"[Figure: {self.text or 'no description'}]" if self.kind == "figure" else self.text


def printable(text: str) -> str:
    """Without the control characters that Word refuses."""
    return _UNPRINTABLE.sub("", text)


def right_to_left(line: list[Span]) -> bool:
    """Whether the first letter is of a script such as Arabic or Hebrew."""
    letters = (letter for span in line if span.kind == "text" for letter in span.text if letter.isalpha())
    return unicodedata.bidirectional(next(letters, "a")) in ("R", "AL")


def spans(markdown: str, figures: Mapping[str, str]) -> list[Span]:
    lines = markdown.strip().split("\n")
    text = "".join(
        line + (" " if len(line) > WRAPPED and re.search(r"[\w,] ?$", line) and re.match("[a-z]{2}", below) else "\n")
        for line, below in zip(lines, [*lines[1:], ""], strict=True)
    )
    found: list[Span] = []
    styles: list[str] = []
    address = ""
    for token in READER.parseInline(text.strip())[0].children or []:
        if token.tag == "a":  # Nobody can click on paper.
            found += [Span(f" ({printable(address)})")] if address.startswith("http") else []
            address = "" if token.markup == "autolink" else str(token.attrs.get("href", ""))
        elif token.nesting:
            styles = [*styles, token.tag] if token.nesting > 0 else styles[:-1]
        elif token.type == "image":
            found.append(Span(_words(token), "figure", picture=picture(str(token.attrs["src"]), figures)))
        elif token.tag == "math":
            found.append(Span(printable(token.content).strip(), "maths" if token.type == "math_inline" else "display"))
        elif token.tag == "br":
            found.append(Span("\n"))
        elif token.content:
            found.append(Span(printable(token.content), styles=(*styles, *["code"] * (token.tag == "code"))))
    return found


def _words(image: Token) -> str:
    return printable("".join(child.content or " " * (child.tag == "br") for child in image.children or [])).strip()
