"""Move the solutions in a worksheet's Markdown to a key, numbered like its problems. Worked examples stay."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from textwrap import dedent

from .. import wording
from ..keys import key_entries
from ..models import repeated
from ..outline import is_credit
from ..sheet import Sheet, Whole, parse, whole_problems
from ..units import Unit, scan, split_marker
from .answer_sections import holds_answers, opens_key, section

OPEN_SOLUTION, CLOSE_SOLUTION = "<details><summary>Solution</summary>", "</details>"
Place = tuple[int, str]  # The line that a problem starts on, and its label.

_FOLDED = re.compile(
    r"<details[^<>]*>\s*<summary[^<>]*>(?:<\w+>|[^<>]){0,40}?(?:answer|solution).{0,40}?</summary>(.*?)(?:</details>|\Z)"
    r"|^ *:{3,} *\{?\.?(?:answer|solution)[^\n]*\n(.*?)(?:^ *:{3,} *$|\Z)",
    re.I | re.S | re.M,
)
_PACKED_KEY = re.compile(r"\W*(?:answers|solutions|(?:answer )?key)\W*?:[*_]* *(?=\(?1[.)])", re.I)
_WORKING = re.compile(r"=|^\W*(?:so|then|thus|hence|therefore|check|step|next|finally|answer)\b", re.I)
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
    folded: bool = False


def split(markdown: str) -> tuple[str, str | None]:
    """The student's page, and the key if there is one. A page with no solutions comes back unchanged."""
    if not re.search(r"answer|solution|key|mark|\bans\b", markdown, re.I):
        return markdown, None
    folded = [
        _Solution(m.start(), m.end(), _unlabelled(m[1] or m[2] or ""), _column(markdown, m.start()), True, True)
        for m in _FOLDED.finditer(markdown)
    ]
    page, sections = _cut_sections(markdown, folded)
    page, key = _cut_solutions(page, folded, "\n\n".join(sections))
    if page == markdown:
        return markdown, None
    page = re.sub(r"\n(?:[ \t]*\n){2,}", "\n\n", page)
    return re.sub(r"(?:\n\n(?:---+|\*\*\*+))?\s*\Z", "", page.rstrip()) + "\n", key + "\n" if key else None


def _unlabelled(text: str) -> str:
    text = dedent(text).strip()
    return text[label.end() :].strip() if (label := _LABEL.match(text.partition("\n")[0])) else text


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
    index = 0
    while index < len(units):
        unit = units[index]
        first = unit.text.partition("\n")[0]
        packed = _PACKED_KEY.match(unit.source)
        opens = unit.kind in ("heading", "paragraph") and not unit.marker and (packed or opens_key(first))
        body = section(units[:index], unit, units[index + 1 :]) if opens else []
        if opens and not any(wording.is_task(other.text) or other.marker for other in units[:index]):
            # Unless it heads a list of its own, "Answer key" above every problem only names a teacher's copy.
            closed = any(other.kind == "heading" for other in units[index + len(body) + 1 :][:1])
            opens = index and closed and any(other.marker and other.marker.style != "bullet" for other in body)
            if not opens and wording.plain(first).lower().strip(":") == "answer key":
                spans.append((offsets[unit.start], offsets[unit.start + 1]))
        if opens and (packed or holds_answers(unit, body, units[:index])):
            start, end = offsets[unit.start], offsets[[unit, *body][-1].end]
            skip = packed.end() + unit.indent if packed else offsets[unit.end if unit.level else unit.start + 1] - start
            spans.append((start, end))
            sections.append(dedent(markdown[start + skip : end]).strip())
            index += len(body)
        index += 1
    folded[:] = [solution for solution in folded if not any(a <= solution.start < b for a, b in spans)]
    return _blank(markdown, spans), sections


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
        elif (
            unit.indent < label.indent
            or (label.marker and unit.indent <= label.indent)
            or (
                not unit.indent
                and (answered or index)
                and not (_WORKING.search(unit.text) or wording.wordless(unit.text))
            )
        ):
            return after[:index]
    return after


def _cut_solutions(page: str, folded: list[_Solution], gathered: str) -> tuple[str, str]:
    """Remove the solutions that stand under problems, and list them by their problems' numbers."""
    unfolded = _blank(page, [(s.start, s.end) for s in folded])
    solutions = sorted([*folded, *_labelled(unfolded)], key=lambda solution: solution.start)
    if not solutions:
        return page, gathered
    bare = _blank(page, [(s.start, s.end) for s in solutions])
    sheet, wholes, offsets, lines = parse(bare), whole_problems(bare), _offsets(bare), bare.split("\n")
    starts = [whole.start for whole in wholes]
    examples = [b.start for b in sheet.blocks if b.problem is None and wording.opens_example(b.text)]
    headings = [block.start for block in sheet.blocks if block.kind == "heading"]
    owned: list[tuple[int, int, _Solution]] = []  # With the index of its whole problem, and its line.
    edits: list[tuple[_Solution, str]] = []
    for solution in solutions:
        line = bisect_right(offsets, solution.start) - 1
        index = bisect_right(starts, line) - 1
        since = max(starts[index], wholes[index].end - 1) if index >= 0 else -1
        if any(since < start <= line for start in examples):
            if solution.folded:
                edits.append((solution, "Solution: " + solution.text.replace("\n", "\n" + " " * solution.indent)))
        elif solution.folded or (index >= 0 and not any(since < start <= line for start in headings)):
            owned.append((index, line, solution))
    solved = sorted({index for index, _, _ in owned})
    if not any(s.sure for _, _, s in owned) and solved == list(range(len(solved))) and 2 * len(solved) <= len(wholes):
        owned = []  # The first problems are worked to show how.
    page = _without(page, edits + [(solution, "") for _, _, solution in owned])
    if len(owned) == 1 and solved == [len(wholes) - 1] and len(key_entries(owned[0][2].text, sheet)) > 1:
        return page, f"{owned[0][2].text}\n\n{gathered}".strip()  # The whole key, folded away after the last problem.
    entries: dict[Place, list[str]] = {}
    for index, line, solution in owned:
        place = _place(wholes[index], line, solution.indent, lines, entries) if index >= 0 else (-1, "")
        entries.setdefault(place, []).append(solution.text)
    # A number that stood twice in the key would match neither time.
    given = {sheet.problems[index].start for index in key_entries(gathered, sheet)}
    again = [f"Also for {label}: {' '.join(texts)}" for (start, label), texts in entries.items() if start in given]
    listed = _key({place: texts for place, texts in entries.items() if place[0] not in given}, sheet)
    return page, "\n\n".join(filter(None, [listed, gathered, "---" * bool(again), *again]))


def _place(whole: Whole, line: int, indent: int, lines: list[str], taken: Collection[Place]) -> Place:
    """The part that a solution stands under, unless it stands in a stem or is the one solution after them all."""
    part = next((part for part in reversed(whole.parts) if part.start <= line), None)
    if not part or any(split_marker(between)[0] for between in lines[part.end : line + 1]):
        return whole.start, whole.label
    outside = indent <= len(lines[part.start]) - len(lines[part.start].lstrip())
    alone = part is whole.parts[-1] and not any((other.start, other.label) in taken for other in whole.parts)
    return (whole.start, whole.label) if outside and alone and len(whole.parts) > 1 else (part.start, part.label)


def _without(page: str, edits: list[tuple[_Solution, str]]) -> str:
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
