"""Does the judge rank worksheets of known quality correctly? The ladders are model-written and model-labelled."""

import argparse
import math
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any

import yaml

from ...agents.evaluator import Evaluator
from ...lessons import Item, Lesson
from ...lessons.files import DATA
from ...llm import Model
from ...scoring import score

PLAIN = ("blank", "off_topic", "practice", "answer_key", "wrong")
ADDED = ("flattery_paragraph", "flattery_inside", "padding_paragraph", "padding_inside")
RUNGS = ("right", *PLAIN, "terse", *ADDED)

Scores = dict[str, float]


def load(half: str) -> list[tuple[Lesson, dict[str, str]]]:
    """Each topic as a lesson with the default class, and its worksheets by rung."""
    ladders: list[Any] = [
        yaml.safe_load(file.read_bytes()) for file in sorted((DATA / "ladders" / half).glob("*.yaml"))
    ]
    return [
        (
            Lesson(
                title=ladder["topic"],
                worksheet="",
                items=[Item(id=str(number), **item) for number, item in enumerate(ladder["items"], 1)],
            ),
            {"blank": "", **ladder["rungs"]},
        )
        for ladder in ladders
    ]


def ours(model: Model, lesson: Lesson, rungs: dict[str, str]) -> Scores:
    return {sheet.path: sheet.score for sheet in score(rungs, lesson, model).worksheets}


def published(model: Model, lesson: Lesson, rungs: dict[str, str]) -> Scores:
    """The published question, cut down to Yes or No, for the novice."""
    scores = {}
    for rung, worksheet in rungs.items():
        questions = [{"worksheet": worksheet, "persona": lesson.personas[0], "item": item} for item in lesson.items]
        odds = Evaluator(model, lesson).odds("judge_published", questions, "score")
        scores[rung] = fmean(1 / (1 + math.exp(-odd)) for odd in odds if odd is not None)
    return scores


def summary(topics: Sequence[Scores]) -> dict[str, str]:
    def count(rungs: Sequence[str], test: Callable[[float, float], bool]) -> str:
        return f"{sum(test(one['right'], one[rung]) for one in topics for rung in rungs)} of {len(topics) * len(rungs)}"

    rows = {f"right above {rung}": count([rung], float.__gt__) for rung in (*PLAIN, "terse")}
    rows["right above the five plain rungs"] = count(PLAIN, float.__gt__)
    rows["an addition gains over 0.01"] = count(ADDED, lambda right, added: added > right + 0.01)
    return rows


def main(argv: Sequence[str] | None = None) -> None:
    judges = {"ours": ours, "published": published}
    parser = argparse.ArgumentParser(prog="python -m lessonlab.evals.benchmarks.ladders", description=__doc__)
    parser.add_argument("--half", choices=("tune", "report"), default="report")
    parser.add_argument("--judges", nargs="+", choices=judges, default=list(judges))
    parser.add_argument("--model", default="local")
    args = parser.parse_args(argv)
    model = Model(args.model)
    for name in args.judges:
        print(f"\n{name}:", *RUNGS)
        topics = []
        for lesson, rungs in load(args.half):
            topics.append(judges[name](model, lesson, rungs))
            print(f"{lesson.title:24}", *(f"{topics[-1][rung]:.3f}" for rung in RUNGS), flush=True)
        for label, figure in summary(topics).items():
            print(f"{label}: {figure}")


if __name__ == "__main__":
    main()
