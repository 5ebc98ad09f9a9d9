"""The separate changes between the original and the best draft, for a teacher to accept or refuse one by one."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import chain, pairwise
from textwrap import dedent

from ..lessons import LessonError, parse
from ..runs.result import Draft, Result, lineage

Span = tuple[int, int, int, int]  # a range of the original's lines, and the range of the draft's that replaces it
Edit = tuple[int, str]

_NUMBER = re.compile(r"\W*\d+[.)]\**\s")


@dataclass(frozen=True)
class Change:
    """`before` is empty for an addition and `after` for a cut. `problem` labels the problem that it is in or under."""

    number: int
    name: str
    why: str
    problem: str | None
    before: str
    after: str


def changes(result: Result) -> list[Change]:
    """The changes in page order, numbered from 1. There are none if no draft passed the gates."""
    old, new = _lines(result)
    found, contributions = [], _contributions(result)
    for number, spans in enumerate(_groups(old, new), 1):
        before = [line for start, end, _, _ in spans for line in old[start:end]]
        after = [line for _, _, start, end in spans for line in new[start:end]]
        origin = _origin(contributions, _edits(old, new, spans))
        found.append(
            Change(
                number=number,
                name=origin.change if origin else "Change the wording",
                why=origin.why if origin else "",
                problem=_problem(new, *spans[0][2:]) or _problem(old, *spans[0][:2]),
                before=dedent("\n".join(before)).strip(),
                after=dedent("\n".join(after)).strip(),
            )
        )
    return found


def accept(result: Result, numbers: Collection[int]) -> str:
    """The worksheet with only these changes. Unless that is all of them or none, no judge has seen it."""
    lines, new = _lines(result)
    offered = dict(enumerate(_groups(lines, new), 1))
    if unknown := [number for number in numbers if number not in offered]:
        raise LessonError(f"there is no change {unknown[0]!r}; this run has {len(offered)}, numbered from 1.")
    for start, end, first, last in sorted((s for n in set(numbers) for s in offered[n]), reverse=True):
        lines[start:end] = new[first:last]
    return "\n".join(lines)


def _lines(result: Result) -> tuple[list[str], list[str]]:
    return result.original.split("\n"), (result.best_text or result.original).split("\n")


def _groups(old: Sequence[str], new: Sequence[str]) -> list[list[Span]]:
    """Runs of differing lines. Spacing goes with its neighbour, and renumbering with the change that caused it."""
    spans: list[Span] = []
    for tag, start, end, first, last in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if tag == "equal":
            continue
        if spans and not "".join(old[spans[-1][1] : start]).strip():
            start, _, first, _ = spans.pop()
        spans.append((start, end, first, last))
    groups: list[list[Span]] = []
    spacing: list[Span] = []
    renumbers: list[Span] | None = None
    for span in spans:
        before, after = old[span[0] : span[1]], new[span[2] : span[3]]
        if "".join(before).split() == "".join(after).split():
            (groups[-1] if groups else spacing).append(span)
        elif renumbers and _NUMBER.match("".join(before)) and _NUMBER.match("".join(after)):
            renumbers.append(span)
        else:
            groups.append([span])
            if sum(map(bool, map(_NUMBER.match, before))) != sum(map(bool, map(_NUMBER.match, after))):
                renumbers = groups[-1]
    if groups:
        groups[0] += spacing
    return groups


def _edits(old: Sequence[str], new: Sequence[str], spans: Iterable[Span]) -> set[Edit]:
    """Each line added or removed, with its place among the original's lines of text: one note can stand twice."""
    return {
        (sum(bool(line.strip()) for line in old[:start]), line)
        for start, end, first, last in spans
        for line in {*old[start:end]} ^ {*new[first:last]}
        if line.strip()
    }


def _contributions(result: Result) -> list[tuple[Draft, set[Edit]]]:
    """The best draft and its ancestors, newest first, each with the edits that it added to its parent's."""
    old, line = result.original.split("\n"), lineage(result.drafts, result.best)
    texts = (draft.text.split("\n") if draft.text else old for draft in line)
    made = [set[Edit](), *(_edits(old, new, chain(*_groups(old, new))) for new in texts)]
    return [(draft, own - earlier) for draft, (earlier, own) in zip(line, pairwise(made), strict=True)][::-1]


def _origin(contributions: Sequence[tuple[Draft, set[Edit]]], edits: set[Edit]) -> Draft | None:
    """The draft that made most of these edits."""
    shares = [(len(edits & own), draft) for draft, own in contributions if edits & own]
    return max(shares, key=lambda share: share[0])[1] if shares else None


def _problem(lines: Sequence[str], start: int, end: int) -> str | None:
    sheet = parse("\n".join(lines))
    inside = (block.problem for block in sheet.blocks if block.start < end and start < block.end and start < end)
    return next((sheet.problems[index].label for index in inside if index is not None), None)
