"""Find each solution that a label ("Answer:") or a fold (<details>) marks in Markdown, and where it ends."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import dedent

from .. import wording
from ..outline import is_credit
from ..units import Unit, scan

OPEN_SOLUTION, CLOSE_SOLUTION = "<details><summary>Solution</summary>", "</details>"

_FOLDED = re.compile(
    r"<details[^<>]*>\s*<summary[^<>]*>(?:<\w+>|[^<>]){0,40}?(?:answer|solution).{0,40}?</summary>(.*?)(?:</details>|\Z)"
    r"|^ *:{3,} *\{?\.?(?:answer|solution)[^\n]*\n(.*?)(?:^ *:{3,} *$|\Z)"
    r"|<!-- *(?:answer|solution)s?:(.*?)(?:-->|\Z)",
    re.I | re.S | re.M,
)
_WORKING = re.compile(
    r"=|^\W*(?:so|then|thus|hence|therefore|check|step|next|finally|answer|because|explanation|reason(?:ing)?:)", re.I
)
_NEW_PART = re.compile(
    r"\W*(?:(?:worked )?example|part [\dA-I]+\b|section|challenge|extension|bonus|extra credit)", re.I
)
_LABEL = re.compile(
    r"(?:^ *+(?:#+ +|> *|[-*] +)?|(?<=[.?!$)=_\d]) ++(?P<bracket>[(\[])?)(?P<bold>[*_]{0,2})"
    r"(?P<word>(?:Correct|Final|Sample|Possible|Expected) (?i:answer|response|solution)s?"
    r"|Answers?|ANSWER|Ans|ANS|Solution|SOLUTION|Soln?|(?<![\w:,] )(?:answer|solution)(?=:))"
    r"(?: (?:(?:to|for|of) (?i:problem |exercise |question )?|(?=\d+\.\*))(?P<number>\d+))?"
    r"(?:[*_]{0,2}(?::| [-–—](?=[ *]))|(?<![a-z]s)\.(?=[*_])|(?:(?<=Ans)|(?<=\d))\.|(?=[*_]* *$))[*_]{0,2} *"
)


@dataclass
class Solution:
    start: int  # Offsets in the Markdown.
    end: int
    text: str
    indent: int
    sure: bool  # It is marked up as a solution, or gives a bare answer: it is no worked example.
    folded: bool = False
    number: str | None = None  # Of the problem, if the label gives it.


def offsets_of(text: str) -> list[int]:
    """Where each line starts, and where the text ends."""
    return [0, *(match.end() for match in re.finditer("\n", text)), len(text)]


def folded(markdown: str) -> Iterator[Solution]:
    for match in _FOLDED.finditer(markdown):
        text = dedent(match[match.lastindex or 0]).strip()
        text = text[label.end() :].strip() if (label := _LABEL.match(text.partition("\n")[0])) else text
        column = match.start() - markdown.rfind("\n", 0, match.start()) - 1
        yield Solution(match.start(), match.end(), text, column, sure=True, folded=True)


def labelled(page: str) -> Iterator[Solution]:
    """Each "Answer:" or "Solution:" with what follows it, up to the next problem."""
    units, offsets, lines = scan(page), offsets_of(page), page.split("\n")
    done = 0
    for index, unit in enumerate(units):
        if unit.start < done or unit.kind in ("table", "verbatim", "rule"):
            continue
        for number in range(unit.start, unit.start + 1 if unit.kind == "quote" else unit.end):
            line = lines[number]
            match = _LABEL.search(line)
            own_line = match is not None and not line[: match.start()].strip()
            if not match or (not own_line and (unit.kind == "quote" or not line[match.end() :].strip())):
                continue
            rest = line[match.end() :].strip()
            last = unit if match["bracket"] or unit.kind == "quote" else _last_unit(units, index, match)
            done = number + 1 if match["bracket"] else last.end
            below = page[offsets[number + 1] : offsets[done]]
            rest = re.sub(r"[)\]]\W*$", "", rest) if match["bracket"] else rest
            rest = rest.removesuffix(match["bold"]) if rest.count("*") == len(match["bold"]) else rest
            text = f"{rest}\n{dedent(re.sub(r'(?m)^ *> ?', '', below))}".strip()
            if text and not re.search(r"___|\\_\\_|\.{5}|…{2}|[=?]\W*$", text):
                end = offsets[done] - (page[offsets[done] - 1] == "\n")
                indent = len(line) - len(line.lstrip()) if own_line else 99
                yield Solution(
                    offsets[number] + match.start(), end, text, indent, _is_bare(match), number=match["number"]
                )
            break


def _is_bare(label: re.Match[str]) -> bool:
    """An answer is short, while a solution may run to many paragraphs."""
    return "sol" not in label["word"].lower()


def _last_unit(units: list[Unit], first: int, label: re.Match[str]) -> Unit:
    """The end of the solution whose label is in `units[first]`."""
    own, bare, answered = units[first], _is_bare(label), bool(label.string[label.end() :].strip())
    heading = not (bare or answered or ":" in label[0])
    lists: dict[str, str] = {}  # The latest label of each list that starts inside the solution.
    for index in range(first + 1, len(units)):
        unit, begun = units[index], answered or index > first + 1
        outside = unit.indent < own.indent and not (heading and unit.marker and unit.marker.style == "lower")
        if unit.kind in ("heading", "rule", "quote") or is_credit(unit.text) or outside:
            return units[index - 1]
        if marker := unit.marker:
            before = lists.get(marker.style)
            starts = marker.label in ("", "1", "a", "i") and (index > first + 1 or not answered)
            broken = before and marker.label.isdigit() and before != str(int(marker.label) - 1)
            if marker.style == "named" or broken or (before is None and not starts) or unit.text.endswith("?"):
                return units[index - 1]
            lists[marker.style] = marker.label
        elif again := next((m for m in map(_LABEL.match, unit.source.split("\n")) if m and _is_bare(m) == bare), None):
            asked_above = unit.source.startswith(again.string) and not again["number"] and index > first + 1
            return units[index - 1 - asked_above]  # The next solution, whose problem has no number.
        elif own.marker and unit.indent <= own.indent or begun and leaves(unit.text, bare, heading or unit.indent > 0):
            return units[index - 1]
    return units[-1]


def leaves(text: str, bare: bool = False, set_apart: bool = False) -> bool:
    """Whether a paragraph after a solution is the student's again. An indent or a heading sets one apart."""
    if wording.asks(text) or wording.instructs(text) or wording.names_others(text) or _NEW_PART.match(text):
        return True
    working = set_apart or _WORKING.search(text) or wording.wordless(text)
    return not working and bool(bare or wording.commands(text) or re.fullmatch(r"\*\*[^*]+\*\*", text))
