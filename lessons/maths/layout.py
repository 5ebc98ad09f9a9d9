"""Split a document into problems, each a list of plain sentences."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from . import cues
from .markup import MAX_LINE, plain

MAX_TEXT = 200_000
_PREFIX = re.compile(r"((?:\s|>(?![=\d]))*)(#{1,6} +|[-*+•] +)?")
_ITEM = re.compile(r"(?:\(?(\d{1,3})[.)]|\(?([a-h])\)|([a-h])\.)(?: +|$)")
_TITLE = re.compile(r"(?:problem|question|exercise|task|activity|q) ?#?(\d+)\b[.:)]?|(?:problem|question)[.:]", re.I)
_REFERENCE = re.compile(r"(?:worked )?(?:solution|answer|example)\W+(?:to |for )?(?:problem|question) #?(\d+)", re.I)
_STEP = re.compile(r"^(?:step|equation|eq\.?|example|part|method) ?\(?\d+\)? ?(?:[:.)]|- |—)", re.I)
_SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<![ap]\.m\.)(?<![=+×÷(-] \?) +(?=[A-Z$(\d]|[a-z] ?[=+])|(?<=m\.) (?=[A-Z])|(?<=[?_□]) +(?=Answer:)"
)


class Sentence(NamedTuple):
    line: int
    text: str
    quoted: bool = False  # shown for the reader to judge, as under "True or false?"


@dataclass
class Problem:
    """`context` holds sentences from elsewhere that set the problem: the stem of a part, or an answer's question."""

    sentences: list[Sentence] = field(default_factory=list)
    context: list[Sentence] = field(default_factory=list)
    depth: int = 0

    @property
    def text(self) -> str:
        return "\n".join(sentence.text for sentence in self.sentences[-40:])


def problems(text: str) -> list[Problem]:
    layout = _Layout()
    for number, line in enumerate(text[:MAX_TEXT].split("\n"), 1):
        layout.add(number, line.rstrip())
    return [problem for problem in layout.problems if problem.sentences]


class _Layout:
    def __init__(self) -> None:
        self.problems = [Problem()]
        self.numbered: dict[str, Problem | None] = {}  # None where a number is used twice
        self.stem = self.problems[0]
        self.step: tuple[int, int] | None = None  # depth and number of the next item in a list of steps
        self.key = False
        self.quoting = False
        self.columns: list[str] = []

    def add(self, number: int, line: str) -> None:
        prefix = _PREFIX.match(line[:MAX_LINE])
        assert prefix
        depth, marker = len(prefix[1].expandtabs(4)), prefix[2] or ""
        body = line[prefix.end() :]
        if not body.startswith("|"):
            self.columns = []
        if not body:
            return
        if len(line) > MAX_LINE:
            self.problems[-1].sentences.append(Sentence(number, line))
        elif re.fullmatch(r"(?:-{3,}|\*{3,})", body):
            self._start(depth)
        elif body.startswith("|") and body.endswith("|") and body.count("|") > 2:
            self._row(number, depth, [plain(cell) for cell in body.strip("|").split("|")])
        elif text := plain(body):
            text = self._place(text, depth, marker)
            self._write(number, text, self.quoting)

    def _write(self, number: int, text: str, quoted: bool) -> None:
        text = _STEP.sub(lambda match: re.sub(r"[\d(). —:-]+", "", match[0]) + ":", text)
        self.problems[-1].sentences += [Sentence(number, part, quoted) for part in _SENTENCE_END.split(text) if part]

    def _row(self, number: int, depth: int, cells: list[str]) -> None:
        if all(re.fullmatch(r"[-: ]*", cell) for cell in cells):
            return
        self.columns = self.columns or cells
        header = " ".join(self.columns)
        if not re.search(r"step|work|reason", header, re.I):
            self._start(depth)
        for column, cell in zip(self.columns + [""] * len(cells), cells, strict=False):
            wrong = re.search(r"wrong|incorrect|mistake|error|misconception", column, re.I)
            self._write(number, cell, self.quoting or bool(wrong or cues.TO_JUDGE.search(header)))

    def _place(self, text: str, depth: int, marker: str) -> str:
        """Start a new problem if this line does, and return the line without its number."""
        current, heading = self.problems[-1], marker.startswith("#")
        item, title = _ITEM.match(text), _TITLE.match(text)
        rest = re.sub(r"^\(?a\) +", "", text[item.end() :]) if item else text
        if heading or not (item or marker or depth or (self.quoting and "=" in text)):
            self.quoting = bool(cues.TO_JUDGE.search(text)) and "=" not in text and (heading or not title)
            self.quoting &= heading or not cues.WORKED.search(current.text)
        if cues.KEY.match(text) or (heading and not title and not item):
            self.key = bool(cues.KEY.match(text))
        if reference := _REFERENCE.match(text):
            self._start(depth, self.numbered.get(reference[1]))
            return "Solution" + text[reference.end() :]
        if title:
            self._number(title[1] or "", depth)
            return text[title.end() :].strip()
        if item and item[1]:
            if self._is_step(int(item[1]), depth, rest):
                self.step = depth, int(item[1]) + 1
            else:
                self._number(item[1], depth)
        elif item:
            if not cues.STEP_VERB.match(rest):
                stem = self.stem
                self._start(depth, stem)
                self.stem = stem
        elif cues.EXAMPLE.match(text):
            under = depth > current.depth or not (heading or re.match(r"[a-z ]+\d", text, re.I))
            if not under or cues.WORKED.search(current.text):
                self._start(current.depth if under else depth)
        elif (heading and not cues.CONTINUES.match(text)) or cues.PRACTICE.match(text):
            self._start(depth)
        return rest

    def _is_step(self, number: int, depth: int, text: str) -> bool:
        current = self.problems[-1]
        if self.step == (depth, number):
            return True
        if number != 1 or self.key:
            return False
        if re.match(r"(?:let|define|set up|identify)\b", text, re.I):
            return True
        lead = current.sentences[-1].text if current.sentences else ""
        if re.search(r"\b(?:each|following \w+s|these|practi[cs]e|try|problems|questions)\b", lead, re.I):
            return False
        stepwise = cues.STEP_VERB.match(text) and ("=" in current.text or depth > current.depth)
        stepwise = stepwise or re.match(r"solve\b.*=", lead, re.I) and not re.match("solve|find|graph|what", text, re.I)
        return bool(stepwise or cues.WORKED.search(current.text) or cues.SET_UP.search(current.text))

    def _number(self, label: str, depth: int) -> None:
        if self.key:
            self._start(depth, self.numbered.get(label))
            self.problems[-1].sentences.append(Sentence(0, "Answer:"))
        else:
            self._start(depth)
            self.numbered[label] = None if label in self.numbered else self.problems[-1]

    def _start(self, depth: int, source: Problem | None = None) -> None:
        self.stem = Problem(context=(source.context + source.sentences)[:60] if source else [], depth=depth)
        self.problems.append(self.stem)
        self.step = None
