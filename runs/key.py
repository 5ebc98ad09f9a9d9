"""The answer key of any version of a worksheet: the teacher's answers, and the model's where those are lacking."""

from collections.abc import Mapping
from textwrap import indent

from pydantic import BaseModel

from ..agents.solver import Solution, statement
from ..lessons import Lesson, Problem, key_entries, parse
from ..lessons.edits import kept_problems
from ..lessons.keys import stem, whole_entries
from ..lessons.units import split_marker
from ..lessons.wording import plain

CHECKS = {
    "algebra": "Solved exactly by lessonlab; not from your key.",
    "agreement": "Model-written: two tries agreed. Check it.",
}


class Solutions(BaseModel):
    """The content of solutions.json: the verified solutions that a run found, by their problem's statement."""

    format: int = 1
    solutions: dict[str, Solution] = {}


def answers(lesson: Lesson, worksheet: str, solutions: Mapping[str, Solution]) -> list[str | Solution | None]:
    """For each problem: the teacher's entry, else a solution, else None. A changed problem inherits neither."""
    original = parse(lesson.worksheet)
    entries, kept = key_entries(lesson.key or "", original), kept_problems(lesson.worksheet, worksheet)
    return [
        entries.get(kept.get(index, -1))
        or (
            None
            if problem.blind
            else solutions.get(statement(original.problems[kept[index]] if index in kept else problem))
        )
        for index, problem in enumerate(parse(worksheet).problems)
    ]


def key_text(lesson: Lesson, worksheet: str, solutions: Mapping[str, Solution]) -> str:
    """The key in Markdown, numbered like `worksheet`."""
    sheet, found = parse(worksheet), answers(lesson, worksheet, solutions)
    wholes = _whole_answers(lesson, worksheet)
    used = [*(answer for answer in found if isinstance(answer, str)), *wholes.values()]
    covered = set(wholes)
    parts: list[str] = []
    for problem, answer in zip(sheet.problems, found, strict=True):
        number = stem(problem.label)
        if number in wholes:
            parts.append(_entry(number, wholes.pop(number)))
        if number not in covered or isinstance(answer, str):
            parts.append(_entry(problem.label, _body(problem, answer)))
    title = f"# {sheet.title or lesson.title}: answer key"
    if lesson.key and _says_more(lesson.key, used):
        quoted = "\n".join(f"> {line}".rstrip() for line in lesson.key.strip().splitlines())
        remark = "It has answers that were not matched to a problem above. Its numbers are the original's."
        parts += ["## Your key, as you gave it", remark, quoted]
    return "\n\n".join([title, *(parts or ["No problems were found, so no answers are known."])]) + "\n"


def _whole_answers(lesson: Lesson, worksheet: str) -> dict[str, str]:
    """The teacher's entries that answer all the parts of a problem, by its new number, where no part has changed."""
    original, kept = parse(lesson.worksheet), kept_problems(lesson.worksheet, worksheet)
    entries = whole_entries(lesson.key or "", original)
    sources: dict[str, set[str]] = {}
    for index, problem in enumerate(parse(worksheet).problems):
        source = stem(original.problems[kept[index]].label) if index in kept else ""
        sources.setdefault(stem(problem.label), set()).add(source)
    return {number: entries[old] for number, (old, *others) in sources.items() if old in entries and not others}


def _body(problem: Problem, answer: str | Solution | None) -> str:
    if isinstance(answer, Solution):
        return "  \n".join([answer.answer, *answer.steps, f"*{CHECKS.get(answer.basis, CHECKS['agreement'])}*"])
    reason = ": it depends on a figure" if problem.pictured else ""
    return answer or f"*No answer is known{reason}.*"


def _entry(label: str, body: str) -> str:
    return f"{label}. " + indent(body, " " * (len(label) + 2)).lstrip()


def _says_more(key: str, used: list[str]) -> bool:
    """Whether the teacher's key holds anything that the entries in use do not, which must not be lost."""
    text = plain("\n".join(line for line in key.splitlines() if not line.startswith("#")))
    for entry in sorted(used, key=len, reverse=True):
        text = text.replace(plain(entry), " ", 1)
    return any(any(map(str.isalnum, word)) and not split_marker(word)[0] for word in text.split())
