"""The hint trial of Pardos and Bhandari (2024), as a worksheet for each arm and a post-test for each subject."""

import json
import re
from pathlib import Path
from typing import Any

import pandas as pd

from ...lessons import Item, Lesson, add_note, read_text

CONTROL = "no_hints"
ARMS = {"ChatGPT Control 2": CONTROL, "ChatGPT Control": "human_tutor", "ChatGPT Experiment": "chatgpt"}
SUBJECTS = {"EA": "elementary_algebra", "IA": "intermediate_algebra", "CA": "college_algebra", "S": "statistics"}


def materials(folder: Path) -> dict[str, tuple[Lesson, dict[str, str]]]:
    """For each subject, a lesson and each arm's worksheet. The control arm's post-test serves all three."""
    problems, courses, skills = (
        json.loads(read_text(folder / f"{name}.json")) for name in ("problems", "course_plans", "skill_model")
    )
    steps = [(problem, step) for problem in sorted(problems, key=lambda one: one["id"]) for step in problem["steps"]]
    sheets: dict[str, dict[str, str]] = {subject: {} for subject in SUBJECTS.values()}
    lessons = {}
    for arm, plan in [(ARMS[course["courseName"]], plan) for course in courses for plan in course["lessons"]]:
        if not (code := re.match(rf"Lesson ({'|'.join(SUBJECTS)})\d", plan["name"])):
            continue
        subject = SUBJECTS[code[1]]
        own = [pair for pair in steps if plan["learningObjectives"].keys() & skills.get(pair[1]["id"], [])]
        if not plan["topics"].startswith(("Pre-test", "Post-test")):
            sheets[subject][arm] = _worksheet(own)
        elif arm == CONTROL and plan["topics"].startswith("Post-test"):
            items = [Item(id=step["id"], question=_question(problem, step)) for problem, step in own]
            lessons[subject] = Lesson(title=subject, worksheet="", items=items)
    return {subject: (lessons[subject], sheets[subject]) for subject in sheets}


def real(folder: Path) -> pd.DataFrame:
    """Each arm's gain from pre-test to post-test. The paper gives no standard deviations."""
    arms = pd.read_csv(folder / "published_arms.csv")
    return pd.DataFrame(
        {"study": arms.subject, "condition": arms.arm, "mean": arms.gain / 100, "variance": float("nan")}
    )


def _worksheet(steps: list[tuple[dict[str, Any], dict[str, Any]]]) -> str:
    sheet = "# Practice\n\n" + "".join(f"{number}. {_question(*pair)}\n" for number, pair in enumerate(steps, 1))
    for index, (_, step) in enumerate(steps):
        if hints := step["hints"].get("DefaultPathway"):
            sheet = add_note(sheet, index, "\n".join(_markdown(f"{hint['title']}: {hint['text']}") for hint in hints))
    return sheet


def _question(problem: dict[str, Any], step: dict[str, Any]) -> str:
    parts = [problem["body"], step["stepTitle"], step["stepBody"]]
    if choices := step.get("choices"):
        parts.append(f"({' or '.join(choices)})")
    return " ".join(_markdown(" ".join(dict.fromkeys(parts))).split())


def _markdown(text: str) -> str:
    """The site puts maths between double dollars, and spells a line break as a backslash and an n."""
    return "$".join(part if index % 2 else part.replace("\\n", "\n") for index, part in enumerate(text.split("$$")))
