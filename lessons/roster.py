"""Turn a class's marks into a few weighted personas, and a class into the parts that each get their own version."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from statistics import fmean

from .files import LessonError
from .marks import read_marks
from .models import DEFAULT_SKILLS, Lesson, Persona

PERSONAS = 4
KINDS = {
    1: ("novice", "Has not grasped the topic yet, and needs each step shown before trying it."),
    2: ("developing", "Knows parts of the method, and often goes wrong without an example to follow."),
    3: ("typical", "Follows the method on familiar problems, and slips when a problem looks different."),
    4: ("strong", "Usually works accurately without help, and can learn a method from one example."),
    5: ("advanced", "Has mastered the topic, and learns most from unfamiliar problems."),
}

Levels = tuple[int, ...]


def with_roster(lesson: Lesson, path: str | Path, out_of: float | None = None) -> tuple[Lesson, list[str]]:
    """The lesson with the table's class, and notes on how the table was read.

    A lesson that has no skills of its own takes those that head the table's columns.
    """
    own = {} if lesson.skills == DEFAULT_SKILLS else lesson.skills
    marks = read_marks(path, own, out_of)
    skills = own or dict.fromkeys(marks.skills, "") or DEFAULT_SKILLS
    students: Counter[Levels] = Counter()
    for shares in marks.shares:
        measured = dict(zip(marks.skills, shares, strict=False))
        students[tuple(_level(measured.get(skill, fmean(shares))) for skill in skills)] += 1
    personas: dict[str, Persona] = {}
    for levels, count in sorted(_grouped(students).items(), key=lambda group: (sum(group[0]), group[0])):
        name, description = KINDS[_nearest(fmean(levels))]
        name += f" {len(personas) + 1}" * (name in personas)
        by_skill = dict(zip(skills, levels, strict=True))
        personas[name] = Persona(name=name, weight=count, levels=by_skill, description=description)
    sizes = ", ".join(f"{persona.weight:.0f} {name}" for name, persona in personas.items())
    lesson = Lesson.model_validate(vars(lesson) | {"skills": skills, "personas": list(personas.values())})
    return lesson, [*marks.notes, f"The class: {sizes}."]


def parts_of_class(lesson: Lesson) -> dict[str, list[Persona]]:
    """Support, core and challenge: the personas in order of level, cut into the most even thirds.

    Of two levels, the larger part is the core.
    """
    by_level: dict[float, list[Persona]] = {}
    for persona in sorted(lesson.personas, key=lambda persona: persona.level(None)):
        by_level.setdefault(persona.level(None), []).append(persona)
    groups = list(by_level.values())
    sizes = [sum(lesson.shares[persona.name] for persona in group) for group in groups]
    if len(groups) == 1:
        raise LessonError(
            f"{lesson.title}: the whole class is at one level, so there is nothing to differentiate; "
            "add a weaker or stronger persona, or make one version."
        )
    if len(groups) == 2:
        return dict(zip(("core", "challenge") if sizes[0] >= sizes[1] else ("support", "core"), groups, strict=True))
    low, high = min(
        combinations(range(1, len(groups)), 2),
        key=lambda cut: round(sum(sizes[: cut[0]]) ** 2 + sum(sizes[slice(*cut)]) ** 2 + sum(sizes[cut[1] :]) ** 2, 9),
    )
    parts = {"support": groups[:low], "core": groups[low:high], "challenge": groups[high:]}
    return {name: [persona for group in part for persona in group] for name, part in parts.items()}


def _level(share: float) -> int:
    """Each fifth of the marks is a level, so that 3 out of 5 and level 3 are the same."""
    return max(1, math.ceil(round(5 * share, 6)))


def _nearest(level: float) -> int:
    return math.floor(level + 0.5)


def _grouped(students: Counter[Levels]) -> Counter[Levels]:
    """At most PERSONAS sets of levels, by Ward's clustering, with the number of students that each stands for."""
    if len(students) <= PERSONAS:
        return students
    from scipy.cluster.hierarchy import cut_tree, ward

    rows = sorted(students.elements())
    clusters: dict[int, list[Sequence[int]]] = {}
    for row, [cluster] in zip(rows, cut_tree(ward(rows), n_clusters=PERSONAS), strict=True):
        clusters.setdefault(cluster, []).append(row)
    groups: Counter[Levels] = Counter()
    for members in clusters.values():
        groups[tuple(_nearest(fmean(levels)) for levels in zip(*members, strict=True))] += len(members)
    return groups
