"""Move the solutions in a worksheet's Markdown to a key, numbered like its problems. Worked examples stay."""

import re
from bisect import bisect_right
from collections.abc import Collection
from textwrap import dedent

from .. import wording
from ..files import LessonError
from ..keys import key_entries
from ..models import repeated
from ..sheet import Sheet, Whole, parse, whole_problems
from ..units import scan, split_marker
from .answer_labels import CLOSE_SOLUTION, OPEN_SOLUTION, Solution, folded, labelled, offsets_of
from .answer_sections import holds_answers, opens_key, section, title_of

MAX_SECTIONS = 200
Place = tuple[int, str]  # The line that a problem starts on, and its label.

_PACKED_KEY = re.compile(r"\W{0,9}(?:answers|solutions|(?:answer )?key)\W{0,9}?:[*_]* *(?=\(?1[.)])", re.I)
_SHOWS_HOW = re.compile(
    r"\A\W{0,9}(?:example|e\.g\.)|(?:^|[.?(*] ?)(?:worked|solved) (?:example|solution|problem)"
    r"|done for you|\bhere(?: is|['’]s) how to|^\W{0,9}step \d[^_\n]{0,200}= ?[^\s_?][^_\n]*$",
    re.I | re.M,
)


def split(markdown: str, typed: bool = False) -> tuple[str, str | None]:
    """The student's page, and the key if there is one. A page with no solutions comes back unchanged.

    A file that was `typed` as Markdown is seldom a teacher's copy, so more of its working counts as examples.
    """
    if not re.search(r"answer|\bsol|response|key|mark|teacher|\bans\b", markdown, re.I):
        return markdown, None
    folds = list(folded(markdown))
    page, sections = _cut_sections(markdown, folds, typed)
    page, key = _cut_solutions(page, folds, "\n\n".join(sections), typed)
    if page == markdown:
        return markdown, None
    page = re.sub(r"\n(?:[ \t]*\n){2,}", "\n\n", page)
    return re.sub(r"\n\n(?:---+|\*\*\*+)\Z", "", page.rstrip()) + "\n", key + "\n" if key else None


def _blank(text: str, spans: list[tuple[int, int]]) -> str:
    """The text with these spans as spaces, so that every line and offset stays where it was."""
    parts, done = [], 0
    for start, end in sorted(spans):
        start = max(start, done)
        parts += [text[done:start], re.sub(r"[^\n]", " ", text[start:end])]
        done = max(done, end)
    return "".join(parts) + text[done:]


def _cut_sections(markdown: str, folds: list[Solution], typed: bool) -> tuple[str, list[str]]:
    """Blank out sections such as "Answer key", and drop the folds that are in them."""
    units, offsets = scan(_blank(markdown, [(s.start, s.end) for s in folds])), offsets_of(markdown)
    first_task = next(
        (index for index, u in enumerate(units) if u.marker or u.kind == "table" or wording.is_task(u.text)), len(units)
    )
    spans: list[tuple[int, int]] = []
    sections: list[str] = []
    done = tried = 0
    for index, unit in enumerate(units):
        if index < done or unit.kind not in ("heading", "paragraph") or unit.marker:
            continue
        first, packed = title_of(unit), _PACKED_KEY.match(unit.source)
        if not (packed or opens_key(first)) or (typed and re.search(r"\bworked\b", first, re.I)):
            continue
        if (tried := tried + 1) > MAX_SECTIONS:
            raise LessonError(f"has more sections of answers than the limit of {MAX_SECTIONS}; split it up.")
        body = section(units[:index], unit, units[index + 1 :])
        if index <= first_task:
            # Unless it heads a list of its own, "Answer key" above every problem only names a teacher's copy.
            closed = any(other.kind == "heading" for other in units[index + len(body) + 1 :][:1])
            if not (index and closed and any(other.marker and other.marker.style != "bullet" for other in body)):
                if first.lower().strip(":") == "answer key":
                    spans.append((offsets[unit.start], offsets[unit.start + 1]))
                continue
        if packed or holds_answers(unit, body, units[:index]):
            done = index + 1 + len(body)
            start, end = offsets[unit.start], offsets[units[done - 1].end]
            end = next((s.end for s in folds if s.start >= end and not markdown[end : s.start].strip()), end)
            skip = packed.end() + unit.indent if packed else offsets[unit.end if unit.level else unit.start + 1] - start
            retitled = index > 1 and title_of(units[index - 1]) == title_of(units[0])
            spans.append((offsets[units[index - retitled].start], end))
            text = re.sub(f"(?m)^ *(?:{OPEN_SOLUTION}|{CLOSE_SOLUTION})$\n*", "", markdown[start + skip : end])
            sections.append(dedent(text).strip())
    folds[:] = [solution for solution in folds if not any(a <= solution.start < b for a, b in spans)]
    return _blank(markdown, spans), sections


def _cut_solutions(page: str, folds: list[Solution], gathered: str, typed: bool) -> tuple[str, str]:
    """Remove the solutions that stand under problems, and list them by their problems' numbers."""
    solutions = sorted([*folds, *labelled(_blank(page, [(s.start, s.end) for s in folds]))], key=lambda s: s.start)
    if not solutions:
        return page, gathered
    bare = _blank(page, [(s.start, s.end) for s in solutions])
    sheet, wholes, offsets, lines = parse(bare), whole_problems(bare), offsets_of(bare), bare.split("\n")
    starts, by_label = [whole.start for whole in wholes], {whole.label: index for index, whole in enumerate(wholes)}
    loose = [block for block in sheet.blocks if block.problem is None]
    examples = [b.start for b in loose if wording.opens_example(b.text) or _SHOWS_HOW.search(b.text)]
    headings = [block.start for block in loose if block.kind == "heading"]
    worked = {index for index, whole in enumerate(wholes) if _SHOWS_HOW.search(whole.text)}
    owned: list[tuple[int, int, Solution]] = []  # With the index of its whole problem, and its line.
    edits: list[tuple[Solution, str]] = []
    for solution in solutions:
        line = bisect_right(offsets, solution.start) - 1
        index = bisect_right(starts, line) - 1
        since = max(starts[index], wholes[index].end - 1) if index >= 0 else -1
        if solution.number in by_label and index == len(wholes) - 1:
            owned.append((by_label[solution.number], -1, solution))
        elif (index in worked and not solution.folded) or bisect_right(examples, since) < bisect_right(examples, line):
            if solution.folded:
                edits.append((solution, "Solution: " + solution.text.replace("\n", "\n" + " " * solution.indent)))
        elif solution.folded or (index >= 0 and bisect_right(headings, since) == bisect_right(headings, line)):
            owned.append((index, line, solution))
    solved = sorted({index for index, _, _ in owned})
    shown = worked.union(solved)
    few = len(shown) <= max(min(3, len(wholes) - 1) if typed else 0, len(wholes) // 2)
    if few and max(shown, default=0) < len(shown) and not any(s.sure for _, _, s in owned):
        owned = []  # The first problems are worked to show how.
    page = _without(page, edits + [(solution, "") for _, _, solution in owned])
    if len(owned) == 1 and solved == [len(wholes) - 1] and len(key_entries(owned[0][2].text, sheet)) > 1:
        return page, f"{owned[0][2].text}\n\n{gathered}".strip()  # The whole key, folded away after the last problem.
    entries: dict[Place, list[str]] = {}
    for index, line, solution in owned:
        place = _place(wholes[index], line, solution, lines, entries) if index >= 0 else (-1, "")
        entries.setdefault(place, []).append(solution.text)
    # A number that stood twice in the key would match neither time.
    given = {sheet.problems[index].start for index in key_entries(gathered, sheet)}
    again = [f"Also for {label}: {' '.join(texts)}" for (start, label), texts in entries.items() if start in given]
    listed = _key({place: texts for place, texts in entries.items() if place[0] not in given}, sheet)
    return page, "\n\n".join(filter(None, [listed, gathered, "---" * bool(again), *again]))


def _place(whole: Whole, line: int, solution: Solution, lines: list[str], taken: Collection[Place]) -> Place:
    """The part that a solution stands under, unless it stands in a stem or is the one solution after them all."""
    part = whole.parts[at - 1] if (at := bisect_right(whole.parts, line, key=lambda part: part.start)) else None
    if not part or any(split_marker(between)[0] for between in lines[part.end : line + 1]):
        return whole.start, whole.label
    outside = solution.indent <= len(lines[part.start]) - len(lines[part.start].lstrip())
    for_all = outside or re.search(r"(?m)^\W*a[.)]", solution.text)
    alone = at == len(whole.parts) > 1 and not any((other.start, other.label) in taken for other in whole.parts)
    return (whole.start, whole.label) if for_all and alone else (part.start, part.label)


def _without(page: str, edits: list[tuple[Solution, str]]) -> str:
    parts, done = [], 0
    for solution, text in sorted(edits, key=lambda edit: edit[0].start):
        parts += [page[done : solution.start], text]
        done = max(done, solution.end)
    return "".join(parts) + page[done:]


def _key(entries: dict[Place, list[str]], sheet: Sheet) -> str:
    if entries and (repeated(problem.label for problem in sheet.problems) or not sheet.numbered):
        entries = {(p.start, p.label): [] for p in sheet.problems} | entries  # It must follow entry for entry.
    blocks: list[str] = []
    for (_, label), texts in sorted(entries.items()):
        text = "\n\n".join(texts)
        if nested := re.fullmatch(r"(\d*[a-z])\.([ivx]+)", label):
            head = f"{nested[1]}.\n{nested[2]}."
        else:
            head = f"{label}." if re.fullmatch(r"\d+[a-z]?|[a-zA-Z]", label) else f"Problem {label}:" * bool(label)
        gap = "\n" if split_marker(text.partition("\n")[0])[0] or text.startswith("|") else " "
        blocks.append(re.sub(r"\n(?=.)", "\n" + " " * min(len(head) + 1, 4), head + gap + text).strip())
    return "\n\n".join(blocks)
