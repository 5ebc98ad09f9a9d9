"""Match an answer key's entries to a worksheet's problems."""

import re
from collections.abc import Iterator
from itertools import pairwise

from .files import with_lf
from .models import repeated
from .outline import Node, join, outline
from .sheet import Sheet
from .units import Unit, scan, split_marker

_PACKED = re.compile(r"(?<=[^\s=+*/×-])(?:(?:\s{2,}|\t)(?=\(?\d{1,3}[.)]\s+\S)|\s+(?=\(?[b-h]\)\s))")
_ROW = re.compile(r"^\|?\s*\**(\d{1,3}[a-z]?)[.)]?\**\s*\|(.*)$", re.MULTILINE)


def key_entries(key: str, sheet: Sheet) -> dict[int, str]:
    """Each problem's entry in the key, by the problem's index.

    A key may skip problems. If a number repeats or the worksheet has none, the key must follow the worksheet entry
    for entry. A key that is numbered differently matches nothing: a wrong answer is worse than none.
    """
    labels = [problem.label.lower() for problem in sheet.problems]
    known = set(labels)
    entries = [entry for part in outline(scan(_one_per_line(key))) for entry in _entries(part, known)]
    given = [label for label, _ in entries]
    if given == labels:
        return {index: text for index, (_, text) in enumerate(entries) if text}
    stems = {re.sub(r"(?<=\d)[a-z.].*", "", label) for label in labels}
    if repeated(labels) or repeated(given) or not sheet.numbered or set(given) - known - stems:
        return {}
    texts = dict(entries)
    # An entry that seems to run on into the missing next one cannot be cut in the right place.
    for label, following in pairwise(labels):
        if following not in texts and re.search(rf"\s\(?{re.escape(following)}[.)]\s", texts.get(label, "")):
            del texts[label]
    return {index: texts[label] for index, label in enumerate(labels) if texts.get(label)}


def _one_per_line(key: str) -> str:
    """Keys are often packed: "1. 5   2. 7", or "3. a) 5 b) 6"."""
    return "\n".join(_PACKED.sub(_break, line) if split_marker(line)[0] else line for line in with_lf(key).split("\n"))


def _break(gap: re.Match[str]) -> str:
    """A newline, unless the gap is inside brackets, as in "(a, b) is a point"."""
    before = gap.string[: gap.start()]
    return gap[0] if before.rfind("(") > before.rfind(")") else "\n"


def _entries(part: Unit | Node, known: set[str], label: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(part, Unit):
        for number, cells in _ROW.findall(part.text) if part.kind == "table" else []:
            yield number, " | ".join(filter(None, map(str.strip, cells.split("|"))))
        return
    if part.style == "bullet":
        return
    label = label or part.label.lower()
    if label not in known and part.children():
        for child in part.children():
            yield from _entries(child, known, part.child_label(label, child).lower())
    else:
        yield label, join(list(part.units()))
