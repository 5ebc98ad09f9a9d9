"""Move the solutions in a worksheet's Markdown to a key, numbered like its problems. Worked examples stay."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import dedent

from .. import wording
from ..models import repeated
from ..outline import is_credit
from ..sheet import Sheet, parse, whole_problems
from ..units import Unit, scan, split_marker

OPEN_SOLUTION, CLOSE_SOLUTION = "<details><summary>Solution</summary>", "</details>"

_FOLDED = re.compile(
    r"<details[^<>]*>\s*<summary[^<>]*>(?:<\w+>|[^<>]){0,40}?(?:answer|solution).{0,40}?</summary>(.*?)(?:</details>|\Z)"
    r"|^ *:{3,} *\{?\.?(?:answer|solution)[^\n]*\n(.*?)(?:^ *:{3,} *$|\Z)",
    re.I | re.S | re.M,
)
_NAMED_KEY = re.compile(
    r"(?:[^.?!]{0,60} )?(?:answer (?:key|sheet)|mark(?:ing)? (?:scheme|guide))(?: ?[:(–—-][^.?!]*| for [^.?!]*)?"
    r"|(?:suggested |sample |model )?(?:answers|solutions)(?:(?: ?[:(–—-]| to| for| and) [^.?!]{0,60})?|[^.?!]{1,50} answers",
    re.I,
)
_PACKED_KEY = re.compile(r"\W*(?:answers|solutions|(?:answer )?key)\W*?:[*_]* *(?=\(?1[.)])", re.I)
_LABEL = re.compile(
    r"(?:^ *(?:> *|[-*] +)?|(?<=[.?!$)=_\d]) +(?P<bracket>[(\[])?)(?P<bold>[*_]{0,2})"
    r"(?P<word>(?:Correct |Final |Sample )[Aa]nswer|Answers?|ANSWER|Ans|ANS|Solution|SOLUTION)"
    r"(?:[*_]{0,2}:|(?<![a-z]s)\.(?=[*_])|(?<=Ans)\.|(?=[*_]* *$))[*_]{0,2} *"
)


@dataclass
class _Solution:
    start: int  # Offsets in the Markdown.
    end: int
    text: str
    indent: int
    sure: bool  # It is marked up as a solution, or gives a bare answer: it is no worked example.


def opens_key(text: str) -> bool:
    text = wording.plain(text)
    return wording.opens_answers(text) or bool(_NAMED_KEY.fullmatch(text.rstrip(":")) and not wording.commands(text))


def split(markdown: str) -> tuple[str, str | None]:
    """The student's page, and the key if there is one. A page with no solutions comes back unchanged."""
    if not re.search(r"answer|solution|key|mark|\bans\b", markdown, re.I):
        return markdown, None
    folded = [
        _Solution(m.start(), m.end(), dedent(m[1] or m[2] or "").strip(), _column(markdown, m.start()), True)
        for m in _FOLDED.finditer(markdown)
    ]
    page, sections = _cut_sections(markdown, folded)
    page, entries = _cut_solutions(page, folded)
    key = "\n\n".join(filter(None, sections + ([] if sections and not entries else [entries])))
    if page == markdown:
        return markdown, None
    page = re.sub(r"\n(?:[ \t]*\n){2,}", "\n\n", page)
    return re.sub(r"(?:\n\n(?:---+|\*\*\*+))?\s*\Z", "", page.rstrip()) + "\n", key + "\n" if key else None


def _column(text: str, offset: int) -> int:
    return offset - text.rfind("\n", 0, offset) - 1


def _offsets(text: str) -> list[int]:
    """Where each line starts, and where the text ends."""
    return [0, *(match.end() for match in re.finditer("\n", text)), len(text)]


def _blank(text: str, spans: list[tuple[int, int]]) -> str:
    """The text with these spans as spaces, so that every line and offset stays where it was."""
    parts, done = [], 0
    for start, end in sorted(spans):
        start = max(start, done)
        parts += [text[done:start], re.sub(r"[^\n]", " ", text[start:end])]
        done = max(done, end)
    return "".join(parts) + text[done:]


def _cut_sections(markdown: str, folded: list[_Solution]) -> tuple[str, list[str]]:
    """Blank out sections such as "Answer key"."""
    units, offsets = scan(_blank(markdown, [(s.start, s.end) for s in folded])), _offsets(markdown)
    spans: list[tuple[int, int]] = []
    sections: list[str] = []
    index = 1  # A title that says "Answer key" names a teacher's copy, and heads its problems too.
    while index < len(units):
        unit = units[index]
        first = unit.text.partition("\n")[0]
        packed = _PACKED_KEY.match(unit.source)
        opens = unit.kind in ("heading", "paragraph") and not unit.marker and (packed or opens_key(first))
        body = _section(units[:index], unit, units[index + 1 :]) if opens else []
        if opens and (packed or _holds_answers(unit, body, units[:index])):
            start, end = offsets[unit.start], offsets[[unit, *body][-1].end]
            skip = packed.end() + unit.indent if packed else offsets[unit.end if unit.level else unit.start + 1] - start
            spans.append((start, end))
            sections.append(dedent(markdown[start + skip : end]).strip())
            index += len(body)
        index += 1
    folded[:] = [solution for solution in folded if not any(a <= solution.start < b for a, b in spans)]
    return _blank(markdown, spans), sections


def _label(unit: Unit) -> str:
    marker = split_marker(unit.text)[0] if unit.kind == "heading" else unit.marker
    return marker.label if marker and marker.style in ("number", "named") else ""


def _section(before: list[Unit], opener: Unit, after: list[Unit]) -> list[Unit]:
    """It ends at a heading that the worksheet did not have, or where the worksheet's own numbering goes on."""
    headings = {wording.plain(unit.text).lower()[:6] for unit in before if unit.kind != "table"}
    labels = list(filter(None, map(_label, before)))
    following = str(int(labels[-1]) + 1) if labels and labels[-1].isdigit() else "1"
    restarted = False
    for index, unit in enumerate(after):
        mirrors = wording.plain(unit.text).lower()[:6] in headings and not wording.instructs(unit.text)
        if unit.kind == "heading" and unit.level <= (opener.level or 6) and not _label(unit):
            fresh = next(filter(None, map(_label, after[index:])), "")
            if not mirrors or fresh == following or (opener.level and not _repeats(unit, before)):
                return after[:index]
        latest = next(filter(None, map(_label, reversed(after[:index]))), "") if _label(unit) == following else ""
        goes_on = _label(unit) == following and (labels or not opener.level) and (latest or not restarted)
        if goes_on and not (restarted and unit.indent > before[-1].indent) or is_credit(unit.text):
            return after[:index]
        restarted |= bool(_label(unit))
    return after


def _repeats(heading: Unit, before: list[Unit]) -> bool:
    """ "Part A" in a key repeats "Part A: Fractions"."""
    name = wording.plain(heading.text).lower().partition(":")[0]
    return any(wording.plain(unit.text).lower().partition(":")[0] == name for unit in before)


def _holds_answers(opener: Unit, body: list[Unit], before: list[Unit]) -> bool:
    """Not a map's key, a column of blanks, a chemistry topic or the solutions of a worked example."""
    name = wording.plain(opener.text.partition("\n")[0]).lower()
    said = [unit.text for unit in body if unit.text.strip(" _")] + opener.text.split("\n")[1:] * (not opener.level)
    labels = set(map(_label, before)) - {""}
    if not said or all(re.search(r"(?:\?|___[\w ]{0,12})\W*$", text) for text in said if not wording.instructs(text)):
        return False
    if "answer key" in name and wording.opens_answers(name):
        return True
    if any(_label(unit) in labels for unit in body):
        entries = [unit.text for unit in body if unit.marker]
        tasks = sum(wording.asks(text) or wording.commands(text) for text in entries)
        known = {unit.text[:20] for unit in before}
        return "answer" in name and wording.opens_answers(name) or 2 * tasks <= len(entries) or entries[0][:20] in known
    context = next((unit for unit in reversed(before) if _label(unit) or wording.opens_example(unit.text)), None)
    in_example = context is not None and not _label(context)
    tabled = any(unit.kind == "table" for unit in body) and bool(labels)
    asked = bool(labels) or any(wording.asks(unit.text) or unit.marker for unit in before)
    under_problem = not opener.level and opener.indent > 0
    plainly = "answer" in name or (opener.level and "solutions" in name and not any("?" in text for text in said))
    return wording.opens_answers(name) and asked and not in_example and not under_problem and bool(plainly or tabled)


def _labelled(page: str) -> Iterator[_Solution]:
    """Each "Answer:" or "Solution:" with what follows it, up to the next problem."""
    units, offsets, lines = scan(page), _offsets(page), page.split("\n")
    done = 0
    for index, unit in enumerate(units):
        if unit.start < done or unit.kind in ("table", "verbatim", "rule"):
            continue
        for number in range(unit.start, unit.start + 1 if unit.kind == "quote" else unit.end):
            line = re.sub(r"^#+", lambda signs: " " * len(signs[0]), lines[number])
            match = _LABEL.search(line)
            own_line = match is not None and not line[: match.start()].strip()
            if not match or (not own_line and (unit.kind == "quote" or not line[match.end() :].strip())):
                continue
            rest = line[match.end() :].strip()
            more = [] if match["bracket"] or unit.kind == "quote" else _continued(unit, units[index + 1 :], bool(rest))
            done = number + 1 if match["bracket"] else [unit, *more][-1].end
            below = page[offsets[number + 1] : offsets[done]]
            rest = re.sub(r"[)\]]\W*$", "", rest) if match["bracket"] else rest
            rest = rest.removesuffix(match["bold"]) if rest.count("*") == len(match["bold"]) else rest
            text = f"{rest}\n{dedent(re.sub(r'(?m)^ *> ?', '', below))}".strip()
            if text and not re.search(r"___|\\_\\_|\.{5}|…{2}|[=?]\W*$", text):
                end = offsets[done] - (page[offsets[done] - 1] == "\n")
                indent = len(line) - len(line.lstrip()) if own_line else 99
                yield _Solution(offsets[number] + match.start(), end, text, indent, "sol" not in match["word"].lower())
            break


def _continued(label: Unit, after: list[Unit], answered: bool) -> list[Unit]:
    own: set[str] = set()  # The styles of the lists that start inside the solution.
    for index, unit in enumerate(after):
        if unit.kind in ("heading", "rule", "quote") or wording.instructs(unit.text) or is_credit(unit.text):
            return after[:index]
        if marker := unit.marker:
            if marker.label in ("", "1", "a", "i") and (index or not answered):
                own.add(marker.style)
            before = next(
                (u.marker for u in reversed(after[:index]) if u.marker and u.marker.style == marker.style), None
            )
            broken = before and marker.label.isdigit() and before.label != str(int(marker.label) - 1)
            if marker.style not in own or marker.style == "named" or unit.indent < label.indent or broken:
                return after[:index]
        elif unit.indent < label.indent or (label.marker and unit.indent <= label.indent):
            return after[:index]
        elif not unit.indent and (answered or index) and "=" not in unit.text and not wording.wordless(unit.text):
            if not re.match(r"\W*(?:so|then|thus|hence|therefore|check|step|next|finally|answer)\b", unit.text, re.I):
                return after[:index]
    return after


def _cut_solutions(page: str, folded: list[_Solution]) -> tuple[str, str]:
    """Remove the solutions that stand under problems, and list them by their problems' numbers."""
    unfolded = _blank(page, [(s.start, s.end) for s in folded])
    solutions = sorted([*folded, *_labelled(unfolded)], key=lambda solution: solution.start)
    if not solutions:
        return _without(page, []), ""
    bare = _blank(page, [(s.start, s.end) for s in solutions])
    sheet, wholes, offsets, lines = parse(bare), whole_problems(bare), _offsets(bare), bare.split("\n")
    starts, whole_starts = [problem.start for problem in sheet.problems], [whole.start for whole in wholes]
    examples = [b.start for b in sheet.blocks if b.problem is None and wording.opens_example(b.text)]
    headings = [block.start for block in sheet.blocks if block.kind == "heading"]
    owned: list[tuple[int, _Solution]] = []
    edits: list[tuple[_Solution, str]] = []
    for solution in solutions:
        line = bisect_right(offsets, solution.start) - 1
        index = bisect_right(starts, line) - 1
        since = starts[index] if index >= 0 else -1
        if any(since < start <= line for start in examples):
            if solution in folded:
                edits.append((solution, "Solution: " + solution.text.replace("\n", "\n" + " " * solution.indent)))
        elif solution in folded or (index >= 0 and not any(since < start <= line for start in headings)):
            owned.append((index, solution))
    solved = sorted({bisect_right(whole_starts, starts[index]) - 1 for index, _ in owned if index >= 0})
    if not any(s.sure for _, s in owned) and solved == list(range(len(solved))) and 2 * len(solved) <= len(wholes):
        owned = []  # The first problems are worked to show how.
    entries: dict[tuple[int, str], list[str]] = {}
    answered = {index for index, _ in owned}
    for index, solution in owned:
        label = sheet.problems[index].label if index >= 0 else ""
        whole = wholes[bisect_right(whole_starts, starts[index]) - 1] if index >= 0 else None
        if whole and len(whole.parts) > 1 and whole.parts[-1].start == starts[index]:
            part = lines[starts[index]]
            alone = answered.isdisjoint(range(index - len(whole.parts) + 1, index))
            label = whole.label if alone and solution.indent <= len(part) - len(part.lstrip()) else label
        entries.setdefault((index, label), []).append(solution.text)
    return _without(page, edits + [(solution, "") for _, solution in owned]), _key(entries, sheet)


def _without(page: str, edits: list[tuple[_Solution, str]]) -> str:
    for solution, text in sorted(edits, key=lambda edit: -edit[0].start):
        page = page[: solution.start] + text + page[solution.end :]
    return page


def _key(entries: dict[tuple[int, str], list[str]], sheet: Sheet) -> str:
    labels = [problem.label for problem in sheet.problems]
    if entries and (repeated(labels) or not sheet.numbered):  # Such a key must follow the worksheet entry for entry.
        answered = {index for index, _ in entries}
        entries = entries | {(index, label): [] for index, label in enumerate(labels) if index not in answered}
    blocks: list[str] = []
    for (_, label), texts in sorted(entries.items()):
        text = "\n\n".join(texts)
        head = f"{label}." if re.fullmatch(r"\d+[a-z]?|[a-zA-Z]", label) else f"Problem {label}:" if label else ""
        gap = "\n" if split_marker(text.partition("\n")[0])[0] or text.startswith("|") else " "
        margin = " " * min(len(head) + 1, 4)
        blocks.append(re.sub(r"\n(?=.)", "\n" + margin, head + gap + text).strip())
    return "\n\n".join(blocks)
