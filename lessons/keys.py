"""Match an answer key's entries to a worksheet's problems."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import TypeVar

from .files import with_lf
from .models import repeated
from .outline import Node, join, outline
from .sheet import Sheet
from .units import Unit, scan, split_marker, table_rows

T = TypeVar("T")

_PACKED = re.compile(
    r"(?<=[^\s=+*/×-])(?:(?:\s{2,}|\t)(?=\(?\d{1,3}[.)]\s+\S)|\s+(?=\(?[b-h]\)\s))|[,;] (?=(?P<next>\d{1,3})[.)] \S)"
)


def key_entries(key: str, sheet: Sheet) -> dict[int, str]:
    """Each problem's entry in the key, by the problem's index.

    A key may skip problems. If a number repeats or the worksheet has none, the key must follow the worksheet entry
    for entry. A key that is numbered differently matches nothing: a wrong answer is worse than none.
    """
    labels = [problem.label.lower() for problem in sheet.problems]
    entries = _listed(key, labels)
    if [label for label, _ in entries] == labels:
        return {index: text for index, (_, text) in enumerate(entries) if text}
    texts = _by_label(entries, labels) if sheet.numbered else {}
    return {index: texts[label] for index, label in enumerate(labels) if texts.get(label)}


def whole_entries(key: str, sheet: Sheet) -> dict[str, str]:
    """The entries that answer all the parts of a problem at once, by its number."""
    labels = [problem.label.lower() for problem in sheet.problems]
    texts = _by_label(_listed(key, labels), labels)
    return {label: texts[label] for label in set(map(stem, labels)) - set(labels) if texts.get(label)}


def stem(label: str) -> str:
    """The 3 of 3b."""
    return re.sub(r"(?<=\d)[a-z.].*", "", label.lower())


def stacked(rows: list[list[T]], text: Callable[[T], str] = str) -> list[list[T]]:
    """A table's rows, or if it is several numbered tables side by side, theirs in the order of their numbers."""
    for width in (2, 3):
        parts = [row[at : at + width] for row in rows for at in range(0, len(row), width)]
        parts = [part for part in parts if any(map(text, part))]
        numbered = {
            int(number): part for part in parts if re.fullmatch(r"\d{1,4}", number := text(part[0]).rstrip(".)"))
        }
        if (
            rows
            and len(rows[0]) % width == 0
            and len(numbered) == len(parts) == max(numbered, default=0) - min(numbered, default=0) + 1
        ):
            return [numbered[number] for number in sorted(numbered)]
    return rows


def _listed(key: str, labels: list[str]) -> list[tuple[str, str]]:
    """Keys are often packed: "1. 5   2. 7", or "3. a) 5 b) 6". Word often numbers one on from the last problem."""
    lines = [_PACKED.sub(_break, line) if split_marker(line)[0] else line for line in with_lf(key).split("\n")]
    known = set(labels)
    entries = [entry for part in outline(scan("\n".join(lines))) for entry in _entries(part, known)]
    numbers = [str(number + 1) for number in range(2 * len(labels))]
    if labels + [label for label, _ in entries] == numbers:
        return [(label, text) for label, (_, text) in zip(labels, entries, strict=True)]
    return entries


def _by_label(entries: list[tuple[str, str]], labels: list[str]) -> dict[str, str]:
    texts = dict(entries)
    if repeated(labels) or len(texts) < len(entries) or texts.keys() - {*labels, *map(stem, labels)}:
        return {}
    # An entry that seems to run on into the missing next one cannot be cut in the right place.
    for label, following in pairwise(labels):
        if following not in texts and re.search(rf"(?<!=)\s\(?{re.escape(following)}[.)]\s", texts.get(label, "")):
            del texts[label]
    return texts


def _break(gap: re.Match[str]) -> str:
    """A newline, unless the gap is inside brackets, as in "(a, b) is a point", or is any other comma."""
    before = gap.string[max(0, gap.start() - 500) : gap.start()]
    stray = gap["next"] and not re.search(rf"(?:^|[,;] ){int(gap['next']) - 1}[.)] ", before)
    return gap[0] if stray or before.rfind("(") > before.rfind(")") else "\n"


def _table_entries(table: str) -> Iterator[tuple[str, str]]:
    rows = [[cell.strip(" *") for cell in cells] for cells in table_rows(table)]
    if len(rows) == 2 and (rows[0][1:3] == ["1", "2"] or rows[0][:3] == ["1", "2", "3"]):  # It runs across.
        rows = [list(column) for column in zip(*rows, strict=False)]
    for number, *cells in stacked([row for row in rows if re.fullmatch(r"\d{1,3}[a-z]?[.)]?", row[0])]):
        yield number.rstrip(".)"), " | ".join(filter(None, cells))


def _entries(part: Unit | Node, known: set[str], label: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(part, Unit):
        yield from _table_entries(part.text) if part.kind == "table" else []
        return
    if part.style == "bullet":
        return
    label = label or part.label.lower()
    if label not in known and part.children():
        for child in part.children():
            yield from _entries(child, known, part.child_label(label, child).lower())
    else:
        yield label, join(list(part.units()))
