"""Cut a worksheet into the sentences and passages that the embedded judge asks about."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from ..lessons import parse

LONGEST = 160  # words in a passage

_MARKER = re.compile(r"[\s>]*(?:#+\s+|[-*+]\s+|(?P<number>\(?(?:\d+|[a-z])[.)])\s+)?")
_BOUNDARY = re.compile(r"(?:(?<=[.!?])|(?<=[.!?][*_)\"”])|(?<=[.!?:]\*\*))\s+(?=[^a-z\s])")
_WRAPPED = re.compile(r"(?<![.!?:\s])\n[ >]*(?=[a-z]{2,}\b(?![.)]\s))")
_WORKED = re.compile(r"\b(?:so|because|since|therefore|first|then|gives?)\b|\d *= *-?\d[^a-z,;]*=|(?:\S+\s+){30}", re.I)
_OPENS_EXAMPLE = re.compile(r"\W*(?:worked |another )?example", re.I)


@dataclass(frozen=True)
class Passages:
    """`teaching` may teach something. `practice` holds the problems, of which `unworked` are left to the student."""

    teaching: list[str]
    practice: list[str]
    unworked: int


def words(text: str) -> int:
    return sum(any(map(str.isalnum, word)) for word in text.split())


def filtered(worksheet: str, keep: Callable[[str, bool], bool]) -> str:
    """The worksheet without the sentences that `keep(sentence, is in a numbered item)` refuses, or repeats of them.

    A sentence is judged alone, so adding one that is refused leaves the result exactly as it was.
    """
    lines = []
    for line in _WRAPPED.sub(" ", worksheet).splitlines():
        marker = _MARKER.match(line)
        assert marker
        sentences = dict.fromkeys(_BOUNDARY.split(line[marker.end() :].strip()))
        kept = [sentence for sentence in sentences if keep(sentence.strip("*_ "), bool(marker["number"]))]
        if kept or "#" in marker[0]:
            lines.append(marker[0] + " ".join(kept))
    return "\n".join(lines)


@lru_cache(maxsize=256)
def passages(worksheet: str) -> Passages:
    """A note goes with its problem. Other text is kept together until a heading, a problem or a new example."""
    sheet = parse(worksheet)
    leads = {paragraph for problem in sheet.problems for paragraph in problem.lead.split("\n\n")}
    groups: list[list[str]] = [[]]
    seen: set[str] = set()
    for block in sheet.blocks:
        text, size = block.text, words(" ".join(groups[-1]))
        if block.problem is not None:
            problem = sheet.problems[block.problem]
            if block.kind == "text":
                groups += [[problem.lead, problem.text, text], []]
            elif not problem.notes and _WORKED.search(text):
                # A solution written into a problem, or the numbered steps of an example that is not labelled as one.
                if groups[-1][:1] != [problem.lead] or size >= 40:
                    groups.append([problem.lead])
                groups[-1].append(text)
            else:
                groups.append([])
        elif block.kind == "heading":
            groups.append([text] if re.search(r"[=:]", text) else [])
        elif not (text in seen and words(text) > 5) and not (text in leads and words(text) < 12):
            if size >= 25 and words(text) >= 25 or _OPENS_EXAMPLE.match(text) or size + words(text) > LONGEST:
                groups.append([])
            groups[-1].append(text)
        seen.add(text)
    teaching = [part for group in groups for part in _cut("\n".join(filter(None, group))) if words(part) >= 5]
    problems = dict.fromkeys(line for problem in sheet.problems for line in (problem.lead, problem.text) if line)
    unworked = {problem.text for problem in sheet.problems if not problem.notes}
    return Passages(list(dict.fromkeys(teaching)), _cut("\n".join(problems)), len(unworked))


def _cut(text: str) -> list[str]:
    """The text in parts of whole lines, none much over `LONGEST` words unless one line is."""
    parts: list[str] = []
    for line in filter(None, map(str.strip, text.splitlines())):
        if parts and words(parts[-1]) + words(line) <= 1.25 * LONGEST:
            parts[-1] += f"\n{line}"
        else:
            parts.append(line)
    return parts
