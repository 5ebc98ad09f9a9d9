"""Set a lesson up from a bare worksheet: its skills, its class, and a post-test whose answers are checked."""

from dataclasses import dataclass, replace
from pathlib import Path

from ..agents.examiner import ITEMS, Examiner
from ..agents.planner import Planner, Skill
from ..agents.solver import Solver, agrees
from ..lessons import Item, Lesson, LessonError, load_lesson, read_key
from ..lessons.maths import check, same_answer
from ..lessons.models import DEFAULT_SKILLS
from ..lessons.roster import with_roster
from ..lessons.writing import new_lesson_path, write_lesson
from ..llm import Model
from ..prompts import Prompts
from ..scoring.judge import check_length
from ..scoring.post_test import with_post_test
from .meter import Watcher

SPARE = 4  # drafted items that stand in for repeats, and for those whose answers fail the check
PHASES = {"skills": (0, 1), "post-test": (1, 5), "answers": (6, 4)}  # where each starts and how long it takes, of 10

EXACT = "Checked: the maths check confirms the answer."
AGREED = "Checked: a second, separate solution reached the same answer."
WORKING = "Partly checked: the arithmetic holds, but nothing confirms that it fits the question."
UNCHECKED = "NOT CHECKED: please work this one yourself."
DISPUTED = "NO ANSWER: the model's own did not hold up. Add yours, or delete the item."
RANKS = {EXACT: 0, AGREED: 0, WORKING: 1, UNCHECKED: 1, DISPUTED: 2}


@dataclass(frozen=True)
class Drafted:
    """`checks` says how each item's answer was checked, by id. `notes` says how the roster was read."""

    lesson: Lesson
    checks: dict[str, str]
    notes: list[str]
    path: Path | None = None


def init(
    worksheet: str | Path,
    out: str | Path | None = None,
    grade: str | None = None,
    standard: str | None = None,
    roster: str | Path | None = None,
    out_of: float | None = None,
    key: str | Path | None = None,
    test: str | Path | None = None,
    model: Model | None = None,
    prompts: Prompts | None = None,
    seed: int = 0,
    watcher: Watcher | None = None,
) -> Drafted:
    """Write a new lesson.yaml for a worksheet file. `out` is a folder or a YAML file; no file is replaced."""
    lesson, notes = prepare(worksheet, grade, standard, roster, out_of, key, test)
    if not Path(worksheet).is_file() or Path(worksheet).suffix.lower() in (".yaml", ".yml"):
        raise LessonError(f"{worksheet}: this is a lesson already; name a worksheet file, or run `lessonlab optimize`.")
    path = new_lesson_path(out)
    drafted = draft_lesson(lesson, model, prompts, seed, watcher)
    write_lesson(path, drafted.lesson, {"worksheet": worksheet} | ({"key": key} if key else {}), drafted.checks, notes)
    return replace(drafted, notes=notes, path=path)


def prepare(
    spec: str | Path,
    grade: str | None = None,
    standard: str | None = None,
    roster: str | Path | None = None,
    out_of: float | None = None,
    key: str | Path | None = None,
    test: str | Path | None = None,
) -> tuple[Lesson, list[str]]:
    """The lesson with what the teacher gave beside it, and notes on how the roster was read. It asks no model."""
    if out_of is not None and not (roster and out_of > 0):
        raise LessonError("--out-of is what the marks in --roster are out of; give both, and a number above 0.")
    lesson = load_lesson(spec, test)
    given = {"grade": grade and str(grade), "standard": standard, "key": key and read_key(key)}
    lesson = Lesson.model_validate(vars(lesson) | {name: value for name, value in given.items() if value})
    return with_roster(lesson, roster, out_of) if roster else (lesson, [])


def draft_lesson(
    lesson: Lesson,
    model: Model | None = None,
    prompts: Prompts | None = None,
    seed: int = 0,
    watcher: Watcher | None = None,
) -> Drafted:
    """The lesson with skills and a post-test, where it lacks them. It writes no file."""
    check_length(lesson.title, lesson.worksheet)
    model, prompts = model or Model(), prompts or Prompts()

    def begin(phase: str) -> None:
        if show := watcher:
            start, size = PHASES[phase]
            show(phase, start, 10)
            model.on_progress = lambda done, total: show(phase, start + size * done / total, 10)

    begin("skills")
    skills = Planner(model, lesson, prompts, seed).skills(
        [name for name in lesson.skills if name not in DEFAULT_SKILLS]
    )
    lesson = _with_skills(lesson, skills)
    if lesson.items:
        return Drafted(lesson, {item.id: "From your own post-test." for item in lesson.items}, [])

    begin("post-test")
    practised = {problem: name for name, skill in skills.items() for problem in skill.problems}
    lesson = with_post_test(Examiner(model, lesson, prompts, seed), [lesson.worksheet], ITEMS + SPARE, practised)
    begin("answers")
    checks = _checks(Solver(model, lesson, prompts, seed), lesson.items)
    # Neighbouring items are modelled on the same problem, so the spares are taken from all along the test.
    order = sorted(lesson.items, key=lambda item: (RANKS[checks[item.id]], int(item.id) % 5 == 3))
    items, comments = [], {}
    for number, item in enumerate((item for item in lesson.items if item in order[:ITEMS]), 1):
        dropped = {"answer": None, "solution": None} if checks[item.id] == DISPUTED else {}
        items.append(item.model_copy(update={"id": str(number)} | dropped))
        comments[str(number)] = checks[item.id]
    return Drafted(lesson.model_copy(update={"items": items}), comments, [])


def _with_skills(lesson: Lesson, skills: dict[str, Skill]) -> Lesson:
    """Skills that the lesson has keep their names. The default one gives way, and each persona keeps its level."""
    described = {name: skill.description for name, skill in skills.items()}
    if lesson.skills != DEFAULT_SKILLS or not skills or any(item.skill for item in lesson.items):
        return lesson.model_copy(update={"skills": {k: v or described.get(k, "") for k, v in lesson.skills.items()}})
    personas = [vars(persona) | {"levels": round(persona.level(None))} for persona in lesson.personas]
    return Lesson.model_validate(vars(lesson) | {"skills": described, "personas": personas})


def _checks(solver: Solver, items: list[Item]) -> dict[str, str]:
    """What the maths check cannot settle from the question alone is solved again, without sight of the answer."""
    checks = {item.id: DISPUTED for item in items if not item.answer}
    for item in items:
        apart = check(item.question).verified + check(item.answer or "").verified
        answered = check(f"{item.question}\nAnswer: {item.answer}")
        if item.answer and answered.verified > apart and not answered.errors + answered.unverified:
            checks[item.id] = EXACT
    doubtful = [item for item in items if item.id not in checks]
    for item, second in zip(doubtful, solver.answers([item.question for item in doubtful]), strict=True):
        working = check(item.solution or "")
        if second and agrees(second, item.answer or ""):
            checks[item.id] = AGREED
        elif second and same_answer(second, item.answer or "") is False:
            checks[item.id] = DISPUTED
        else:
            checks[item.id] = WORKING if working.verified and not working.unverified else UNCHECKED
    return checks
