"""What every reader makes of a file: a flat run of paragraphs, headings and tables, in plain Markdown."""

import base64
import re
import unicodedata
from dataclasses import dataclass, field
from typing import Literal

from ..figures import LABELS
from ..units import Marker, split_marker

BLANK = "______"
# Noncharacters, which no document holds, carry our own marks through pandoc.
OPEN, CLOSE, TAB = "\ufdd0", "\ufdd1", "\ufdd2"
FIGURE = re.compile(r"!\[[^\[\]]*\]\([^()]*\)")

_RAISED = dict(zip("0123456789+-−()n∘◦°", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾ⁿ°°°", strict=True))
_LOWERED = dict(zip("0123456789+-−()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₍₎", strict=True))
_SIGNS = re.compile(
    r"[\\$`]|\](?=\()|<(?=[a-zA-Z/!?][^<>]*>)|&(?=#?\w+;)"
    r"|(?<![\w) ])\*|(?<=[\w)])\*(?![\w(])|(?<= )\*(?! )|(?<!\w)__?(?=[^\s_])"
)
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200c\u2060\ufeff\xad")) | dict.fromkeys(map(ord, "\xa0\u2009\u202f"), " ")


@dataclass
class Piece:
    text: str  # With its number or bullet, if it has one.
    indent: float = 0  # In ems.
    kind: Literal["paragraph", "heading", "table", "aside"] = "paragraph"  # An aside is known to be in no problem.
    level: int = 0  # A heading's.
    answer: bool = False  # The source marks it as a solution.
    apart: bool = False  # It cannot share a table's cell with other text.

    @property
    def marker(self) -> Marker | None:
        return split_marker(self.text.partition("\n")[0])[0] if self.kind == "paragraph" else None


@dataclass
class Findings:
    """What a reader collects beside the text."""

    name: str
    figures: dict[str, str] = field(default_factory=dict)
    styles: str | None = None
    warnings: list[str] = field(default_factory=list)
    held: list[str] = field(default_factory=list)
    count: int = 0

    def warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)

    def figure(self, alt: str, data: bytes | None = None, suffix: str = "") -> str:
        """The Markdown of a figure. Without `data` it only keeps the figure's place and words."""
        self.count += 1
        alt = "" if re.fullmatch(r"\S*[/\\].*\.\w{3,4}|image", alt) else alt  # As Word and pandoc fill it in.
        name = f"figure-{self.count}{suffix}"
        if data:
            self.figures[name] = base64.b64encode(data).decode()
        return f"![{' '.join(alt.replace('[', '(').replace(']', ')').split())}](figures/{name})"

    def drawing(self, alt: str, kind: str) -> str:
        """A figure that is drawn by commands, which only its own program can run."""
        figure = self.figure(alt)
        self.warn(
            f"Figure {self.count} is {kind}: only its words are kept, and it will not print. "
            "To keep the picture, give the worksheet as a PDF."
        )
        return figure

    def linked(self, target: str) -> None:
        self.warn(
            f"The figure {target[:80]} is a separate file, which a worksheet may not read: it will not print. "
            "To keep the picture, give the worksheet as a PDF or a Word file."
        )

    def hold(self, markdown: str) -> str:
        """A mark that pandoc passes on, and that then becomes `markdown`."""
        self.held.append(markdown)
        return f"{OPEN}{len(self.held) - 1}{CLOSE}"

    def release(self, text: str) -> str:
        """The text with what was held put back. Markdown sees no formula that touches a digit or another formula."""
        text, *rest = re.split(rf"{OPEN}(\d+){CLOSE}", text)
        ended = False  # With a formula.
        for number, after in zip(rest[::2], rest[1::2], strict=True):
            held = self.held[int(number)]
            inline = held[:1] == "$" and held[:2] != "$$"
            if inline and ended:
                text, held = text[:-1], " " + held[1:]
            elif inline and (
                digits := re.search(r"(?:\d[\d,.]{0,20})?\d(?: (?=\$\\frac\{\d))?(?=\$)", text[-24:] + held)
            ):
                before = digits[0] if digits.end() == len(text[-24:]) else ""
                text, held = text[: len(text) - len(before)], "$" + before.strip() + held[1:]
            text += held + " " * bool(inline and re.match(r"\.?\d|___", after)) + after
            ended = inline and not after
        return text


def unmarked(text: str) -> str:
    """A source without the characters that would forge a mark."""
    return re.sub(f"[{OPEN}-{TAB}]", "", text)


def labelled(labels: list[str]) -> str:
    """The alt text of a drawing that is known only by the text in it."""
    labels = [label.strip() for label in labels if label.strip()]
    return LABELS + "; ".join(labels) if labels else ""


def escape(text: str) -> str:
    """Plain text as Markdown, with no more backslashes than it takes. Products and blanks need none."""
    return _SIGNS.sub(lambda sign: "".join("\\" + char for char in sign[0]), text.translate(_INVISIBLE))


def script(text: str, raised: bool) -> str:
    """A superscript or subscript, as Unicode where there is one."""
    signs, text = _RAISED if raised else _LOWERED, text.strip()
    if raised and text in ("st", "nd", "rd", "th", "′", "″", "®", "™"):
        return text
    if all(char in signs for char in text):
        return "".join(signs[char] for char in text)
    return f"{'^' if raised else '_'}{text if len(text) == 1 else f'({text})'}"


def unscripted(text: str, raised: str, lowered: str) -> str:
    """The text with its Unicode superscripts and subscripts as plain characters, each run in a format's braces."""
    for form, signs in ((raised, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿ"), (lowered, "₀₁₂₃₄₅₆₇₈₉₊₋₍₎")):
        text = re.sub(f"[{signs}]+", lambda run, form=form: form.format(unicodedata.normalize("NFKC", run[0])), text)
    return text


def maths(tex: str, display: bool = False) -> str:
    """A formula on one line."""
    tex = " ".join(re.sub(r"(?<!\\)%.*", "", tex).translate(_INVISIBLE).split())
    tex = re.sub(r"(?<=\d)(?:, ?|\{,\})(?=000\b)|(?<=\d)\{,\}(?=\d)", ",", tex)
    tex = re.sub(r"\\(?:label\{[^{}]*\}|nonumber\b|notag\b)|(?<!\\)(?:\\ ?|~)+$", "", tex).strip()
    if rows := re.fullmatch(r"\\begin\{(align|aligned|gather|gathered|equation|eqnarray)(\*?)\}(.*)\\end\{\1\2\}", tex):
        body = re.sub(r"\\\\\s*$", "", rows[3].replace("&=&", "&=") if rows[1] == "eqnarray" else rows[3]).strip()
        plain = "\\begin" in body and rows[1] == "equation" or not re.search(r"\\\\|&.*&", body)
        tex = (
            (body if "\\begin" in body else body.replace("&", ""))
            if plain
            else rf"\begin{{aligned}}{body}\end{{aligned}}"
        )
    if not tex:
        return ""
    return f"$${tex}$$" if display else f"${tex}$"
