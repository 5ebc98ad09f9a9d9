"""Decide which parts of an outline are problems, and what leads each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile

from . import wording
from .figures import descriptions
from .outline import Node, is_credit, join, outline
from .units import Unit

Run = list[Node]
NEAR = 200  # How many paragraphs away a list can be and still explain one.


@dataclass
class Found:
    label: str  # Empty for a problem with no number.
    units: list[Unit]
    notes: list[Unit]
    lead: list[str]
    whole: "Found | None" = None  # The problem that this is a part of, with all its parts.


def find_problems(units: list[Unit]) -> list[Found]:
    """The marked problems, or failing those the paragraphs that ask a question."""
    parts = list(_outside_teaching(_runs(outline(units))))
    return list(_marked(parts)) or list(_questions(parts))


def _runs(top: list[Unit | Node]) -> list[Unit | Run]:
    """Group neighbouring nodes into lists. A new style or a fresh 1 starts another."""
    parts: list[Unit | Run] = []
    for part in top:
        if isinstance(part, Unit):
            parts.append(part)
        elif parts and isinstance(run := parts[-1], list) and run[-1].style == part.style and part.label != "1":
            run.append(part)
        else:
            parts.append([part])
    return parts


def _outside_teaching(parts: list[Unit | Run]) -> Iterator[Unit | Run]:
    """Leave out answer sections, and sections headed as examples or methods."""
    skipped_level, answers, listed = 0, False, False
    for index, part in enumerate(parts):
        if isinstance(part, list):
            listed = True
            if part[0].style == "named" and not answers:
                skipped_level = 0
        elif part.kind == "heading" and (not skipped_level or part.level <= skipped_level or not answers):
            # Before any problem, "Solutions" is a chemistry topic.
            answers = wording.opens_answers(part.text) and (listed or "solutions" not in part.text.lower())
            answers &= bool(index) or not re.search("[:–—-] ", part.text)  # "Sums: answer key" is a teacher's copy.
            answers = answers and not (listed and _goes_on(parts, index))
            nested = 0 < skipped_level < part.level and not wording.instructs(part.text)
            if answers or not nested:
                skipped_level = part.level if answers or (index and wording.teaches(part.text)) else 0
        elif part.kind == "paragraph" and not skipped_level and wording.opens_answers(part.text):
            if not _goes_on(parts, index):
                skipped_level, answers = 1, True
        elif part.kind == "paragraph" and not answers and wording.instructs(part.text):
            skipped_level = 0
        if not skipped_level or (not answers and isinstance(part, list) and _all_ask(part)):
            yield part


def _goes_on(parts: list[Unit | Run], index: int) -> bool:
    """Whether the numbering carries on past a part, which is then a chart's key or an example's solutions."""
    before, after = parts[max(0, index - NEAR) : index], parts[index : index + NEAR]
    last = next((part[-1].label for part in reversed(before) if isinstance(part, list)), None)
    first = next((part[0].label for part in after if isinstance(part, list)), "")
    if last is None:
        return any(isinstance(part, Unit) and wording.opens_example(part.text) for part in before)
    return last.isdigit() and first == str(int(last) + 1)


def _flat(run: Run) -> list[Unit]:
    return [unit for node in run for unit in node.units()]


def _all_ask(run: Run) -> bool:
    """Every entry is a question, or a sum with no result."""
    texts = [join(_own(list(node.units()))[0]) for node in run]
    return all(wording.asks(text) or (wording.wordless(text) and "=" not in text) for text in texts)


class _Lead:
    """The instruction in force. It lasts until new text or a heading, and a section without one inherits it."""

    def __init__(self) -> None:
        self.units: list[Unit] = []
        self.teaching: list[Unit] = []
        self.sections: list[tuple[Unit, list[Unit]]] = []
        self.directions: list[Unit] = []  # A section headed "Directions" governs the sections after it.
        self.used = False
        self.taken: list[str] = []

    def read(self, unit: Unit) -> None:
        if unit.kind == "heading":
            if self.sections and not self.used:
                self.sections[-1] = (self.sections[-1][0], self.units)
            for heading, units in self.sections:
                if units and wording.opens_directions(heading.text):
                    self.directions = units
            self.sections = [section for section in self.sections if section[0].level < unit.level] + [(unit, [])]
            self.units, self.teaching, self.used = [], [], False
        elif unit.kind == "quote":
            if self.units and not self.used and not self.teaching:  # A passage that the instruction points to.
                self.units.append(unit)
        elif unit.kind == "rule" or wording.is_form(unit.text) or is_credit(unit.text):
            return
        elif not wording.instructs(unit.text) and self._teaches(unit):
            self.teaching.append(unit)
        else:
            self.units = [unit] if self.used else [*self.units, unit]
            self.teaching, self.used = [], False

    def _teaches(self, unit: Unit) -> bool:
        return bool(self.teaching) or wording.teaches(unit.text) or wording.lists_steps(unit.text)

    def in_directions(self) -> bool:
        """Whether the last thing read is the bare word "Directions"."""
        last = self.units[-1:] or [heading for heading, _ in self.sections[-1:]]
        return not self.used and any(wording.opens_directions(unit.text) for unit in last)

    def take(self) -> list[str]:
        """The lead of the next problem."""
        if not self.used:
            self.taken = self._in_force()
        self.used, self.teaching = True, []
        return self.taken

    def _in_force(self) -> list[str]:
        if self.units:
            return [_as_typed(self.units)]
        for heading, units in reversed(self.sections):
            if units and not self.directions:
                return [_as_typed(units)]
            if wording.commands(heading.text):
                return [heading.text]
        return [_as_typed(self.directions)] if self.directions else []


def _as_typed(units: list[Unit]) -> str:
    return join([replace(units[0], text=units[0].source), *units[1:]])


def _marked(parts: list[Unit | Run]) -> Iterator[Found]:
    lead = _Lead()
    for part, (in_section, restart) in zip(parts, _numbered_later(parts), strict=True):
        if isinstance(part, Unit):
            lead.read(part)
        elif _is_steps(part, lead.teaching, in_section or restart):
            lead.teaching += _flat(part)
        elif _are_problems(part, lead, in_section) and not (restart and lead.in_directions()):
            texts = lead.take()
            for node in part:
                yield from _expand(node, node.label, texts)
        else:
            for unit in _flat(part):
                lead.read(unit)


def _numbered_later(parts: list[Unit | Run]) -> list[tuple[bool, bool]]:
    """For each part: whether a numbered list follows in its section, and whether the next one starts from 1."""
    later: list[tuple[bool, bool]] = []
    in_section = restart = False
    for part in reversed(parts):
        later.append((in_section, restart))
        if isinstance(part, Unit):
            in_section &= part.kind != "heading"
        elif part[0].style != "bullet":
            in_section, restart = True, part[0].label == "1"
    return later[::-1]


def _is_steps(run: Run, teaching: list[Unit], more_follow: bool) -> bool:
    """A list under an example may be its steps, or the problems that copy it. Steps are sentences that ask nothing."""
    texts = [node.head.text for node in run]
    if not teaching or teaching[-1].marker or run[0].style == "named" or any(map(wording.asks, texts)):
        return False
    if wording.lists_steps(teaching[-1].text):
        return True
    if run[0].style == "bullet" or (more_follow and any(wording.opens_example(unit.text) for unit in teaching)):
        sentences = 2 * sum(not wording.wordless(text) for text in texts) > len(texts)
        return sentences or bool(re.search(r"\b[a-z] = -?[\d./]+\W*$", texts[-1]))
    return False


def _are_problems(run: Run, lead: _Lead, numbered_later: bool) -> bool:
    if run[0].head.kind == "heading" and not re.match(r"\W*[A-Za-z]", run[0].head.source):  # "## 1. Introduction"
        return any(wording.is_task(unit.text) for unit in _flat(run) if unit.kind != "quote")
    if run[0].style != "bullet":
        return True
    if numbered_later:
        return _all_ask(run)
    instructed = bool(lead.units) and not lead.used and wording.instructs(lead.units[-1].text)
    return instructed or 2 * sum(wording.is_task(node.head.text) for node in run) > len(run)


def _own(units: list[Unit]) -> tuple[list[Unit], list[Unit]]:
    """Split a problem's units from the quotes that end it. A quote in its middle is a passage that it needs."""
    end = max(index for index, unit in enumerate(units) if unit.kind != "quote") + 1
    return units[:end], units[end:]


def _has_parts(node: Node) -> bool:
    """Whether what is marked under a node is to be solved, rather than options to choose from or steps to read."""
    children = node.children()
    if not children or any(wording.asks(child.head.text) or child.children() for child in children):
        return bool(children)
    before = node.body[: next(index for index, part in enumerate(node.body) if part is children[0])]
    stem = join([node.head, *(part for part in before if isinstance(part, Unit) and part.kind != "quote")])
    if wording.lists_steps(stem.split("\n")[-1]):
        return False
    if re.search(r"\beach\b", stem, re.I) and wording.commands(stem):
        return True
    chooses = re.search(r"\b(?:which|choose|select|circle|pick)\b", stem, re.I)
    unfinished = re.search(r"\b(?:is|are|equals|equal to|called)\W*$", stem) and not re.search(r"(?i)\bwhat\b", stem)
    one_question = stem.rstrip("_ ").endswith("?") and len(children) > 2 and not wording.speaks_of_many(stem)
    options = (
        chooses
        or one_question
        or (unfinished and not wording.commands(stem))
        or (children[0].style == "upper" and wording.asks(stem))
    )
    return not options or all(wording.commands(child.head.text) for child in children)


def _expand(node: Node, label: str, lead: list[str], whole: Found | None = None) -> Iterator[Found]:
    itself = Found(label, *_own(list(node.units())), lead, whole)
    if not _has_parts(node):
        yield itself
        return
    stem = [node.head]
    # A figure or table after the last part, and not indented under it, serves them all.
    last, margin = takewhile(lambda u: not u.marker, reversed([*node.units()])), node.children()[-1].head.indent
    shared = [u for u in last if u.indent <= margin and (u.kind == "table" or descriptions(u.text))][::-1]
    for part in node.body:
        if isinstance(part, Unit):
            stem.append(part)
        elif part.style == "bullet":
            stem += part.units()
        else:
            inner = node.child_label(label, part)
            section = inner == part.label  # "A. Solve", with numbered problems under it.
            after = [unit.source for unit in shared if unit not in part.units()]
            yield from _expand(part, inner, [*lead, join(stem), *after], None if section else whole or itself)


def _questions(parts: list[Unit | Run]) -> Iterator[Found]:
    lead = _Lead()
    found = None
    for part in parts:
        for unit in [part] if isinstance(part, Unit) else _flat(part):
            if found and unit.kind == "quote":
                found.notes.append(unit)
            elif unit.kind == "paragraph" and _is_question(unit.text):
                texts = lead.take()
                for line in _by_line(unit):
                    yield (found := Found("", [line], [], texts))
            else:
                found = None
                lead.read(unit)


def _is_question(text: str) -> bool:
    if wording.is_form(text) or is_credit(text):
        return False
    if wording.teaches(text) or re.match(r"\W*answer\W*$", text.replace("_", ""), re.I):
        return False
    sum_to_do = wording.commands(text) and re.search(r"\d ?[-+×÷*/=] ?\d", text) and not wording.instructs(text)
    return wording.asks(re.sub(r"\]\([^()]*\)|://\S*", "", text)) or bool(sum_to_do)


def _by_line(unit: Unit) -> list[Unit]:
    """In plain text, a paragraph whose every line is a question is that many problems."""
    lines = unit.source.split("\n")
    if len(lines) == 1 or not all(map(_is_question, lines)):
        return [unit]
    return [
        replace(unit, start=start, end=start + 1, text=line, source=line)
        for start, line in enumerate(lines, unit.start)
    ]
