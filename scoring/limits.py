"""The gates that the teacher sets: their problems stay as they are, the pages are few, and no answer is given away."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

from ..agents.actor import tells
from ..agents.solver import Solution, split_entry, statement
from ..lessons import Block, Lesson, LessonError, Sheet, key_entries, parse, wording
from ..lessons.edits import kept_problems
from ..lessons.maths import check, numbers
from ..runs.settings import Settings
from .leaks import contains, tokens

_WORKS = re.compile(
    r"\b(?:worked example|finish the steps)\b"
    r"|\b(?:answers?|solutions?|result)(?: to .{1,30})?(?: (?:is|are)\b|:)\W*[^\W_]",
    re.I,
)
_GAP = re.compile(r"(?:\\?_){3,}|(?<=\|)[ \t]*(?=\|)")
_GUIDES = re.compile(r"(?:look|think|start|begin|check|test|ask|discuss|predict|imagine|work)\b", re.I)


class Limits:
    """`count_pages` prints a worksheet."""

    def __init__(self, lesson: Lesson, settings: Settings, count_pages: Callable[[str], int]) -> None:
        self._lesson, self._settings, self._count_pages = lesson, settings, count_pages
        self.pages = max(settings.max_pages, count_pages(lesson.worksheet)) if settings.max_pages else 0

    def __call__(self, draft: str, solutions: Mapping[int, Sequence[Solution]]) -> str | None:
        """Why the draft is rejected, or None. `solutions` are those found for the original's problems."""
        original, settings = self._lesson.worksheet, self._settings
        sheet = parse(original)
        kept = kept_problems(original, draft, leads="reword" not in settings.kinds).values()
        lost = [one.label for index, one in enumerate(sheet.problems) if index not in kept]
        if lost and not settings.edit_problems:
            return f"it changes the teacher's problem {', '.join(lost)}, or the text that leads it"
        if settings.purpose != "practice":
            answers = {index: [solution.answer for solution in found] for index, found in solutions.items()}
            for index, entry in key_entries(self._lesson.key or "", sheet).items():
                answers.setdefault(index, []).append(split_entry(entry)[0])
            if fault := next(giveaways(original, draft, answers, settings.purpose == "quiz"), None):
                return f"it {fault}, which {'a quiz' if settings.purpose == 'quiz' else 'a discovery task'} must not"
        try:
            if self.pages and (pages := self._count_pages(draft)) > self.pages:
                return f"it prints on {pages} pages, past the limit of {self.pages}"
        except LessonError:
            return "it cannot be printed"
        return None


def giveaways(original: str, draft: str, answers: Mapping[int, Sequence[str]], quiz: bool) -> Iterator[str]:
    """How a draft does the students' work for them. `answers` are by the index of the original's problems.

    An answer may be unknown, so the form of what was added counts too: only questions and tasks may be.
    """
    before, after = parse(original), parse(draft)
    kept = kept_problems(original, draft, leads=False)
    edited = {one.label: index for index, one in enumerate(before.problems) if index not in kept.values()}
    for block, text in _additions(before, after):
        own = (
            None if block.problem is None else kept.get(block.problem, edited.get(after.problems[block.problem].label))
        )
        new_problem = block.kind == "problem" and block.problem not in kept
        if _WORKS.search(wording.plain(_GAP.sub("_", text))) or wording.opens_answers(text):
            yield "adds a solution or an answer"
        for index, known in answers.items():
            # A number may come up by chance in another problem, but hardly in its own or in free text.
            near = block.problem is None or index == own or (new_problem and not wording.asks(text) and _bare(text))
            given = statement(before.problems[index])
            if any(_gives(text, answer, given if near else None) for answer in known):
                yield f"gives away the answer to problem {before.problems[index].label}"
        if block.problem is not None and not new_problem and (quiz or any(_statements(text))):
            yield f"adds {'help' if quiz else 'an explanation'} under problem {after.problems[block.problem].label}"
    if check(draft).verified > check(original).verified:
        yield "works a calculation"
    if len(_GAP.findall(draft)) < len(_GAP.findall(original)):
        yield "fills in a blank"
    if _explanations(after, quiz) > _explanations(before, quiz):
        yield "adds an explanation"


def _additions(before: Sheet, after: Sheet) -> Iterator[tuple[Block, str]]:
    """Each block of the draft that has new lines, with those lines."""
    known = Counter(wording.plain(line) for block in before.blocks for line in block.text.splitlines())
    for block in after.blocks:
        new = []
        for line in filter(str.strip, block.text.splitlines()):
            known[wording.plain(line)] -= 1
            new += [line] * (known[wording.plain(line)] < 0)
        if new:
            yield block, "\n".join(new)


def _bare(text: str) -> bool:
    """A numbered line that sets no task, as in a list of answers."""
    return not wording.commands(text) and not re.search(r"[\w)}] ?(?:[+×÷*−]| - |\\times|\\div|\\cdot) ?[\w(\\]", text)


def _gives(text: str, answer: str, problem: str | None) -> bool:
    """Given the `problem`, any number of the answer counts that the problem does not state."""
    if not numbers(answer):
        return len(answer) > 1 and bool(tokens(answer)) and contains(tokens(text), tokens(answer))
    secret = set() if problem is None else set(numbers(answer)) - set(numbers(problem))
    return tells(text, answer) or not secret.isdisjoint(numbers(text))


def _statements(text: str) -> Iterator[str]:
    """The sentences that neither ask a question nor set a task."""
    for sentence in re.split(r"(?<=[.!?])\s+|\n", re.sub(r"(?m)^\*\*[^*\n]{1,20}\*\*", "", text)):
        sentence = wording.plain(sentence).lstrip("->+ ")
        task = wording.asks(sentence) or wording.commands(sentence) or _GUIDES.match(sentence)
        if not task and any(map(str.isalnum, sentence)) and not wording.is_form(sentence):
            yield sentence


def _explanations(sheet: Sheet, quiz: bool) -> int:
    """How much of the page, outside its problems, tells rather than asks. In a quiz a tip counts however it is put."""
    blocks = [block for block in sheet.blocks if block.problem is None]
    told = sum(len(list(_statements(block.text))) for block in blocks if block.kind == "text")
    return told + sum(wording.teaches(b.text) if quiz else wording.opens_example(b.text) for b in blocks)
