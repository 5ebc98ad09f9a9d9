"""Write pieces as Markdown, with each problem's paragraphs, figures and parts indented under it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, takewhile

from .. import wording
from ..outline import is_credit
from ..units import Marker, split_marker
from .answer_labels import CLOSE_SOLUTION, OPEN_SOLUTION, leaves
from .answer_sections import opens_key
from .pieces import BLANK, FIGURE, TAB, Piece, unmarked

STEP = 0.7  # The least indentation, in ems, that is meant as such.
_NAME_LINE = re.compile(
    r"(?:(?:(?:student|your|first|last|full)(?:'s|’s)? )?"
    r"(?:name|date|class|period|per|score|teacher|hour|block|section|group|id)(?![a-z])[\s:_./\\#]*(?:/ ?\d+)?)+"
    r"|(?=.*\b(?:names?|date|id)\b)(?:[^\W\d][\w'’ .#]{0,25}: ?(?:_{3,}[ /]*)++)+",
    re.I,
)
_FOLLOWS_UP = re.compile(r"\W*(?:explain|show|justify|hint|note|give your|round|answer\W*:|ans\b|solution)", re.I)


@dataclass
class _Open:
    """A problem, part or bullet that later pieces may belong to."""

    marker: Marker
    indent: float
    margin: int  # Where the lines under it start.
    text: str


def to_markdown(pieces: list[Piece], titled: bool = True) -> str:
    pieces = _in_order(_in_order(_numbers_joined(_tidy(pieces)), "number"), "lower")
    if len(pieces) > 1 and titled:
        first, _, below = pieces[0].text.partition("\n")
        if _is_title(title := replace(pieces[0], text=first)) and (_is_bold(first) or not below):
            pieces[:1] = [replace(title, kind="heading", level=1)] + [replace(title, text=below)] * bool(below)
    blocks: list[str] = []
    stack: list[_Open] = []
    formulas = {p.text for p in takewhile(lambda p: not p.marker, pieces) if "=" in p.text and wording.wordless(p.text)}
    for answer, run in groupby(
        zip(pieces, _upcoming(pieces), [*pieces[1:], None], strict=False), lambda p: p[0].answer
    ):
        if answer:
            blocks.append(_solution([piece for piece, _, _ in run], stack))
            continue
        for piece, upcoming, following in run:
            # The formula that heads the first page often heads the next one too.
            reminder = piece.text in formulas and stack and stack[-1].text.endswith((".", "?", "|"))
            if reminder or (FIGURE.fullmatch(piece.text) and _is_logo(piece, following)):
                piece = replace(piece, kind="aside")
                blocks += ["---"] if stack else []
            blocks.append(_place(piece, stack, upcoming))
    return unmarked("\n\n".join(blocks).replace(TAB, " ")) + "\n"


def is_name_line(text: str) -> bool:
    return len(text) < 400 and bool(_NAME_LINE.fullmatch(text.replace("*", "").replace(TAB, " ").strip()))


def _is_title(piece: Piece) -> bool:
    text = wording.plain(piece.text)
    if piece.kind != "paragraph" or piece.marker or piece.answer or re.search(r"[=$]|!\[|[.:?,_]$", text):
        return False
    labels = wording.teaches(text) or wording.opens_directions(text) or wording.instructs(text)
    return not labels and (_is_bold(piece.text) or len(text.split()) <= 8)


def _tidy(pieces: list[Piece]) -> Iterator[Piece]:
    """One problem to a piece, and no name lines or lines to write on: the printed page gets its own."""
    for piece in pieces:
        if piece.kind == "table":
            yield piece
            continue
        for text in _one_each(re.sub(r"_{7,}", BLANK, piece.text)):
            lines = [line.strip() for line in text.split("\n") if line.strip("_*. …") and not is_name_line(line)]
            text = re.sub(r"^[–➢➤►] (?=[A-Za-z]{2})", "- ", re.sub(r" {2,}", " ", "\n".join(lines)))
            marker = split_marker(wording.plain(text))[0]
            no_heading = FIGURE.fullmatch(text) or (marker and marker.style == "named")
            if text:
                yield replace(piece, text=text, kind="paragraph" if no_heading else piece.kind)


def _one_each(text: str) -> list[str]:
    """Split a paragraph where a line, or a stretch after a tab, opens another problem or part."""
    text = re.sub(rf"(?m)^(_{{3,}})[ {TAB}]*(\d{{1,3}}[.)][ {TAB}].*)", r"\2 \1", text)  # The blank hides the number.
    if wording.asks(text) or wording.commands(text):
        text = re.sub(r"^(\d{1,3})(?: \.| ?[-–:]) (?=[A-Z][a-z ])", r"\1. ", text)
    if number := re.match(r"(\d{1,3})([.)]) ", text):
        text = re.sub(rf"(?<=[?_]) +(?={int(number[1]) + 1}\{number[2]} )", TAB, text)
    texts = [""]
    for gap, part in re.findall(f"(^|[\n{TAB}])([^\n{TAB}]*)", text):
        marker, (own, said) = split_marker(part)[0], split_marker(texts[-1][:200])
        if marker and (gap == "\n" or (marker.style != "bullet" and own and said.strip())):
            texts.append(part.strip())
        elif part.strip():
            texts[-1] += ("\n" if gap == "\n" else " " * bool(texts[-1])) + part.strip()
    return texts


def _numbers_joined(pieces: Iterator[Piece]) -> list[Piece]:
    """A number that stands alone takes the paragraph after it."""
    joined: list[Piece] = []
    for piece in pieces:
        last = joined[-1] if joined else None
        bare = last and last.marker and last.marker.style != "named" and not split_marker(last.text)[1]
        if last and bare and piece.kind == "paragraph" and not piece.marker and piece.answer == last.answer:
            joined[-1] = replace(last, text=f"{last.text} {piece.text}")
        else:
            joined.append(piece)
    return joined


def _in_order(pieces: list[Piece], style: str) -> list[Piece]:
    """Problems set side by side may be met as 1, 4, 2, 5, 3, 6."""
    done: list[Piece] = []
    window: dict[int, list[Piece]] = {}  # The problems since the order was last whole, by their numbers.
    latest: list[Piece] = done

    def whole() -> bool:
        return bool(window) and max(window) - min(window) + 1 == len(window)

    def flush() -> None:
        done.extend(piece for place in (sorted(window) if whole() else window) for piece in window[place])
        window.clear()

    for piece in pieces:
        marker = None if piece.answer else piece.marker
        if marker and marker.style == style and (style == "lower" or marker.label.isdigit()):
            place = ord(marker.label) if style == "lower" else int(marker.label)
            if place in window or place < min(window, default=0) or (whole() and place == max(window) + 1):
                flush()
            window[place] = latest = []
        elif piece.kind == "heading" or opens_key(piece.text) or (marker and marker.style in ("named", "number")):
            flush()
            latest = done
        latest.append(piece)
    flush()
    return done


def _upcoming(pieces: list[Piece]) -> list[Piece | None]:
    """For each piece, the next one with a number or letter, before any heading."""
    found: list[Piece | None] = []
    upcoming = None
    for piece in reversed(pieces):
        found.append(upcoming)
        if piece.kind == "heading":
            upcoming = None
        elif piece.marker and piece.marker.style != "bullet" and not piece.answer:
            upcoming = piece
    return found[::-1]


def _solution(pieces: list[Piece], stack: list[_Open]) -> str:
    """A solution goes under the part that it is indented under, or else under the whole problem."""
    owners = [entry for entry in stack if entry.indent + STEP <= pieces[0].indent] or stack[:1]
    text = to_markdown([replace(piece, answer=False) for piece in pieces], titled=False)
    return _indented(f"{OPEN_SOLUTION}\n\n{text}\n{CLOSE_SOLUTION}", owners[-1].margin if owners else 0)


def _place(piece: Piece, stack: list[_Open], upcoming: Piece | None) -> str:
    if piece.kind == "heading":
        stack.clear()
        return (
            f"{'#' * piece.level} {wording.plain(piece.text) if _is_bold(piece.text) else ' '.join(piece.text.split())}"
        )
    text = piece.text if piece.kind == "table" else re.sub(r"(?m)^(?=#+(?: |$)|>|[-=]{2,}$|~~~)", r"\\", piece.text)
    if not (marker := piece.marker):
        inside = [entry for entry in stack if entry.indent + STEP <= piece.indent]
        if piece.kind == "aside" or is_credit(text) or (opens_key(text) and not inside) or wording.names_others(text):
            inside = []
        elif not inside and stack and _belongs(piece, stack[0], upcoming):
            between_parts = upcoming and upcoming.marker and _sibling(stack[1:], upcoming.marker, upcoming.indent)
            inside = [entry for entry in stack if entry.marker.style != "bullet"] if between_parts else stack[:1]
        stack[:] = inside
        if stack:
            stack[0].text += "\n" + text
        return _indented(text, stack[-1].margin if stack else 0)
    last = next((entry.marker.label for entry in stack if entry.marker.style == "lower"), "")
    if marker.style == "lower" and marker.label in "ivx" and last != chr(ord(marker.label) - 1):
        marker = Marker("roman", marker.label)
    if marker.style == "named":
        stack.clear()
    elif sibling := _sibling(stack, marker, piece.indent):
        del stack[stack.index(sibling) :]
    while stack and stack[-1].indent + STEP > piece.indent and not _is_under(marker, piece.indent, stack[-1]):
        stack.pop()
    first, newline, below = text.partition("\n")
    rest = split_marker(first)[1]
    if marker.style == "bullet":
        sign = "+" if first.startswith("+") else "-"  # The sign of a column sum.
    else:
        sign = marker.label + (")" if re.match(r"[^.]{1,7}\)", first) else ".")
    first = first if marker.style == "named" else f"{sign} {rest}".rstrip()
    start, width = stack[-1].margin if stack else 0, 3 if marker.style == "named" else len(sign) + 1
    stack.append(_Open(marker, piece.indent, start + width, rest))
    return " " * start + first + newline + _indented(below, start + width)


def _sibling(stack: list[_Open], marker: Marker, indent: float) -> _Open | None:
    """The open entry that a marker continues. A list that starts again further in is a new one."""
    starts = marker.label in ("1", "a", "A", "i", "")
    same = [e for e in stack if e.marker.style == marker.style and not (starts and e.indent + STEP <= indent)]
    return min(same, key=lambda entry: abs(entry.indent - indent), default=None)


def _is_under(marker: Marker, indent: float, entry: _Open) -> bool:
    """Whether a marker that is not indented opens a part of `entry` all the same."""
    if entry.marker.style == "bullet":
        return False
    if marker.style == "number":
        return entry.marker.style in ("named", "upper") and marker.label == "1" and indent + STEP > entry.indent
    return marker.style in ("lower", "roman") or indent + STEP > entry.indent


def _belongs(piece: Piece, problem: _Open, upcoming: Piece | None) -> bool:
    """Whether a piece that is not indented continues the problem above it, rather than leading the next ones."""
    text, said = piece.text, problem.text.lower()
    later = upcoming.text.lower() if upcoming else ""
    if problem.marker.style == "bullet":
        return False
    if upcoming and upcoming.marker and upcoming.marker.style in ("lower", "roman"):
        return True
    label = re.search(r"(?m)^[*_]*solution[*_]*([:.]|$)", said)
    if label and not leaves(text, set_apart=not label[1]):
        return True
    if piece.kind == "table":
        return "table" in said or "table" not in later
    if FIGURE.fullmatch(text):
        return "above" not in later or "below" in said
    if _FOLLOWS_UP.match(text) and not wording.instructs(text) or not wording.plain(said) or said.endswith(":"):
        return True
    if _is_bold(text) and not wording.is_task(text) or wording.instructs(text) or wording.teaches(text):
        return False
    story = not wording.is_task(said) and (problem.marker.style == "named" or said.endswith("."))
    return story or wording.wordless(text) or wording.asks(text)


def _is_logo(figure: Piece, following: Piece | None) -> bool:
    above_licence = (
        following and is_credit(following.text) and not following.text.lower().lstrip("*(").startswith("from")
    )
    return bool(re.search(r"\blogo\b", figure.text, re.I) or (above_licence and figure.indent < STEP))


def _is_bold(text: str) -> bool:
    return bool(re.fullmatch(r"\*\*[^*\n]{1,100}\*\*", text))


def _indented(text: str, margin: int) -> str:
    return "\n".join(" " * margin + line if line else "" for line in text.split("\n"))
