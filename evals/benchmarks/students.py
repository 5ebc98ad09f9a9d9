"""Does a simulated novice learn only what it is taught? It should gain nothing from an off-topic lesson."""

import argparse
from collections.abc import Sequence

from ...agents.student import Student
from ...lessons import examples, load_lesson
from ...llm import Model
from ...runs.folder import RunFolder
from ...scoring.controls import off_topic


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m lessonlab.evals.benchmarks.students", description=__doc__)
    parser.add_argument("lessons", nargs="*", default=examples(), metavar="EXAMPLE")
    parser.add_argument("--model", default="local")
    args = parser.parse_args(argv)
    print("| Lesson | No lesson | Off-topic lesson | Worked examples |\n| --- | --- | --- | --- |")
    for name in args.lessons:
        lesson = load_lesson(name)
        novice = min(lesson.personas, key=lambda persona: persona.level(None))
        student = Student(Model(args.model), lesson.model_copy(update={"personas": [novice]}))
        cells = []
        for studied in (None, off_topic(lesson.worksheet), RunFolder.find(name).result().best_text):
            marks = [answer.correct for answer in student.sit_test(studied) if answer.correct is not None]
            cells.append(f"{sum(marks)} of {len(marks)}")
        print(f"| {name} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
