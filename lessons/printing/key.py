"""The text of the answer key that goes with a worksheet or with a draft of it."""

import re
from textwrap import indent

from .. import wording
from ..keys import key_entries
from ..models import Lesson
from ..sheet import Problem, analyse, parse
from .room import worked_example


def key_text(lesson: Lesson, worksheet: str, key: str | None) -> str:
    """The teacher's key as it was written, unless the draft has other problems than the key was written for."""
    sheet, key = parse(worksheet), (key or "").strip()
    written_for = parse(lesson.worksheet) if key == (lesson.key or "").strip() else sheet
    entries = key_entries(key, written_for)
    title = f"# {sheet.title or lesson.title}: answer key"
    old, new = ([(problem.label, _task(problem)) for problem in one.problems] for one in (written_for, sheet))
    if key and (old == new or not entries):
        first = parse(key).blocks[0]
        parts = (
            [key] if first.kind == "heading" and re.search("key|answer|solution", first.text, re.I) else [title, key]
        )
        if old != new:
            parts.insert(0, "**This key was written for the original. The draft's problems differ, so check it.**")
        if entries and (missing := [index for index in range(len(new)) if index not in entries]):
            parts += ["## Not in the key", *(_entry(worksheet, index, None) for index in missing)]
        return "\n\n".join(parts) + "\n"
    tasks = [task for _, task in old]
    answers = {tasks[index]: text for index, text in entries.items() if tasks.count(tasks[index]) == 1}
    lines = [_entry(worksheet, index, answers.get(task)) for index, (_, task) in enumerate(new)]
    return "\n\n".join([title, *(lines or ["No problems were found, and no key was given."])]) + "\n"


def _task(problem: Problem) -> str:
    """A lead counts where it holds numbers, since the answer may depend on them."""
    lead = problem.lead if re.search(r"\d", problem.lead) else ""
    return wording.plain(f"{lead} {problem.text}")


def _entry(worksheet: str, index: int, answer: str | None) -> str:
    problem = parse(worksheet).problems[index]
    if not answer:
        example = worked_example(analyse(worksheet)[1][index])
        answer = example.text if example else "*No answer was given.*"
    label = f"{problem.label}. "
    return label + indent(answer, " " * len(label)).lstrip()
