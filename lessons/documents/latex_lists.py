"""Number a LaTeX file's questions and parts, and set its solutions apart, from the marks that prelude.tex leaves."""

import re
from dataclasses import dataclass, replace

from .pieces import CLOSE, OPEN, Findings, Piece, labelled, unmarked
from .tree import numeral

_MARK = re.compile(rf"{OPEN}([a-z]+) ?((?:[^{OPEN}{CLOSE}]|{OPEN}[^{OPEN}{CLOSE}]*{CLOSE})*){CLOSE}")
_GIVEN = re.compile(rf"{OPEN}given ?{CLOSE}(.*?){OPEN}taken ?{CLOSE}", re.S)
_DRAWING = re.compile(rf"{OPEN}drawing ?{CLOSE}(.*?){OPEN}drawn ?{CLOSE}", re.S)
_EXAM = {
    "questions": ("question", "1"),
    "parts": ("partno", "a"),
    "subparts": ("subpart", "i"),
    "choices": ("choice", "A"),
}
_INNER = {"1": "a", "a": "i", "i": "A"}


@dataclass
class _List:
    counter: str  # Empty for bullets.
    style: str


class Lists:
    """Marks are read in the document's order, since they step its counters."""

    def __init__(self, findings: Findings, exam: bool) -> None:
        self.findings = findings
        self.before_questions = exam  # Where a numbered list holds the exam's rules.
        self.lists: list[_List] = []
        self.counters: dict[str, int] = {}
        self.solutions = 0  # How many are open.
        self.aside = False
        self.label = ""  # Of an item that has had no text yet.
        self.latest = ""  # The latest number or letter, and below, those that \label has named.
        self.names: dict[str, str] = {}
        self.given: list[str] = []
        self.answers: list[Piece] = []  # From blanks and choices; they follow the text that asks for them.

    def read_cell(self, pieces: list[Piece]) -> list[Piece]:
        """A cell that holds a list or a solution is only layout, so its pieces must stay apart."""
        listed = any(re.search(f"{OPEN}(?:item|open|problem|solution|step) ", piece.text) for piece in pieces)
        return [replace(piece, apart=listed) for piece in pieces]

    def read(self, pieces: list[Piece]) -> list[Piece]:
        done: list[Piece] = []
        for piece in pieces:
            text = _DRAWING.sub(self._drawing, piece.text)
            if not self.solutions:
                text = self._take_answers(text)
            words = ""
            for index, part in enumerate(parts := _MARK.split(text)):
                if index % 3 == 0:
                    words += part
                elif index % 3 == 1 and part in ("step", "set", "add", "show", "correct", "answer", "name", "ref"):
                    words += self._count(part, parts[index + 1])
                elif index % 3 == 1:
                    done += self._place(piece, words) + self._end_item(part)
                    words = ""
                    self._structure(part, parts[index + 1])
            done += self._place(piece, words)
            if not self.label:
                done += self._end_item("item")
        done += self._end_item("close")
        return [replace(p, text=_MARK.sub(lambda ref: self.names.get(ref[2], ""), p.text)) for p in done]

    def _drawing(self, match: re.Match[str]) -> str:
        labels = [_MARK.sub("", _GIVEN.sub("", label)) for label in re.split(f"{OPEN}label ?{CLOSE}", match[1])]
        return self.findings.drawing(labelled(labels), "drawn by TikZ or a package like it")

    def _take_answers(self, text: str) -> str:
        """Put a mark in place of each answer that is within one paragraph."""

        def take(match: re.Match[str]) -> str:
            in_maths = len(re.findall(r"(?<!\\)\$+", text[: match.start()])) % 2
            self.given.append(_MARK.sub("", f"${match[1].strip()}$" if in_maths else match[1]))
            blank = r"\underline{\qquad}" if in_maths else ""
            return f"{blank}{OPEN}answer {len(self.given) - 1}{CLOSE}"

        return _GIVEN.sub(take, text)

    def _place(self, piece: Piece, words: str) -> list[Piece]:
        words = re.sub(r"(?<![^\s])\*{4}(?![^\s])", "", words).strip(" \n")
        if not re.search(r"[^\s*]", unmarked(words)):
            return []
        placed = replace(piece, text=words, indent=2 * len(self.lists), answer=self.solutions > 0)
        if self.aside and piece.kind != "heading":
            return [replace(placed, indent=0, kind="table" if piece.kind == "table" else "aside")]
        if self.label and piece.kind == "paragraph":
            label, self.label = self.label, ""
            return [replace(placed, text=f"{label} {words}", indent=placed.indent - 2)]
        return [*self._bare_label(), placed]

    def _bare_label(self) -> list[Piece]:
        label, self.label = self.label, ""
        return [Piece(label, 2 * len(self.lists) - 2, answer=self.solutions > 0)] if label.strip("-") else []

    def _end_item(self, word: str) -> list[Piece]:
        """What an item still owes when the next mark comes: its label, and the answers to its blanks."""
        owed = self._bare_label()
        if not (self.lists and self.lists[-1].counter == "choice" and word == "item"):
            owed, self.answers = owed + self.answers, []
        return owed

    def _count(self, word: str, argument: str) -> str:
        name, _, value = argument.strip().partition(" ")
        value = _MARK.sub(lambda mark: self._count(mark[1], mark[2]), value)
        amount = int(value) if re.fullmatch(r"-?\d{1,6}", value) else self.counters.get(value, 0)
        if word == "show":
            return numeral(amount, name)
        if word == "correct":
            self.answers.append(Piece(f"Choice {self.label.strip('.')}", 2 * len(self.lists) - 2, answer=True))
        elif word == "answer":
            self.answers.append(Piece(self.given[int(name)], 2 * len(self.lists), answer=True))
        elif word == "name":
            self.names[argument.strip()] = self.latest
        elif word == "ref":
            return f"{OPEN}ref {argument.strip()}{CLOSE}"
        else:
            self.counters[name] = amount if word == "set" else self.counters.get(name, 0) + (amount if value else 1)
        return ""

    def _structure(self, word: str, argument: str) -> None:
        match word:
            case "open":
                self._open(*argument.partition(" ")[::2])
            case "close" | "end":
                del self.lists[-1:]
            case "solution" | "solved" | "given" | "taken":
                self.solutions = max(0, self.solutions + (1 if word in ("solution", "given") else -1))
            case "aside" | "back":
                self.aside = word == "aside"
            case "problem":
                self.lists.append(_List("problem", "1"))
                self._structure("item", "")
                name = "" if "=" in argument else argument.strip()  # Not a package's options.
                self.label = f"Problem {self.label}" + f" ({name})" * bool(name)
            case "item":
                own = unmarked(_MARK.sub(lambda mark: self._count(mark[1], mark[2]), argument)).strip()
                listed = self.lists[-1] if self.lists else _List("", "")
                if own:
                    self.label = re.sub(r"^(\d+|[a-z])$", r"\1.", own)
                elif listed.counter:
                    self._count("step", listed.counter)
                    self.latest = numeral(self.counters[listed.counter], listed.style)
                    self.label = f"{self.latest}."
                else:
                    self.label = "-"

    def _open(self, name: str, options: str) -> None:
        self.before_questions &= name != "questions"
        depth = sum(bool(listed.counter) for listed in self.lists)
        outer = next((listed.style for listed in reversed(self.lists) if listed.counter), "")
        usual = "enum" + numeral(depth + 1, "i"), _INNER.get(outer, "1")
        counter, style = _EXAM.get(name, usual if name == "enumerate" and not self.before_questions else ("", ""))
        if self.solutions and counter:  # A list in a solution must not step the questions.
            counter = f"solution{depth}"
        shown = re.search(rf"{OPEN}show (\w)", options) or re.fullmatch(r"[\W_]*([1aAiI])[\W_]*", options)
        start = re.search(r"start\s*=\s*(\d{1,3})", options)
        if start or "resume" not in options:
            self.counters[counter] = int(start[1]) - 1 if start else 0
        self.lists.append(_List(counter, shown[1] if shown else style))
