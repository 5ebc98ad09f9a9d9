"""The recorded runs against one plain request and against GEPA, with the same model, on the held-out items."""

import argparse
from collections.abc import Sequence
from typing import Any

from ...agents.agent import Agent
from ...agents.evaluator import Evaluator
from ...lessons import Lesson, examples, load_lesson
from ...llm import Model, Prompt
from ...runs.folder import RunFolder
from ...scoring import score
from ...scoring.gates import Gates
from ...scoring.judge import Case, Judge, cases
from .peers import Silent

MAX_TOKENS = 900


def plain_requests(model: Model, lessons: Sequence[Lesson]) -> list[str]:
    agents = [Agent(model, lesson) for lesson in lessons]
    prompts = [
        Prompt(agent.messages("plain_request", worksheet=agent.lesson.worksheet), MAX_TOKENS) for agent in agents
    ]
    return [reply.text for reply in model.ask_many(prompts, phase="rivals")]


def gepa(model: Model, lesson: Lesson, rewrites: int) -> str:
    """GEPA with its own reflection prompt and our judge. Like our writer, it sees scores and never the items."""
    from gepa.optimize_anything import EngineConfig, GEPAConfig, ReflectionConfig, TrackingConfig, optimize_anything

    judge, written = Judge(Evaluator(model, lesson)), []

    def evaluate(candidate: str, example: Case) -> tuple[float, dict[str, Any]]:
        chance = judge([(candidate, example)], "search")[0] or 0.0
        return chance, {"student": example[0], "predicted test score": chance}

    def reflect(prompt: Any) -> str:
        written.append(model.ask(Prompt((("user", prompt),), MAX_TOKENS), phase="gepa", sample=len(written)).text)
        return written[-1]

    config = GEPAConfig(
        engine=EngineConfig(seed=0, parallel=False, max_metric_calls=600),
        reflection=ReflectionConfig(reflection_lm=reflect),
        tracking=TrackingConfig(logger=Silent()),
        stop_callbacks=[lambda gepa_state: len(written) >= rewrites],
    )
    objective = f"Improve this worksheet, so that students who work through it do well on a test of: {lesson.objective}"
    found = optimize_anything(
        lesson.worksheet, evaluator=evaluate, dataset=cases(lesson), objective=objective, config=config
    )
    return str(found.best_candidate)


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m lessonlab.evals.benchmarks.rivals", description=__doc__)
    parser.add_argument("--gepa", metavar="EXAMPLE", default="fractions", help="the lesson that GEPA runs on")
    parser.add_argument("--rewrites", type=int, default=3, help="how many GEPA may write")
    parser.add_argument("--show", action="store_true", help="print the rivals' worksheets")
    args = parser.parse_args(argv)
    model, lessons = Model(), {name: load_lesson(name) for name in examples()}
    for (name, lesson), plain in zip(lessons.items(), plain_requests(model, list(lessons.values())), strict=True):
        ours = RunFolder.find(name).result()
        searched, unseen = (
            lesson.model_copy(update={"items": [item for item in lesson.items if item.id in half]})
            for half in (ours.search_items, ours.held_out_items)
        )
        rivals = {"plain request": plain} | (
            {"GEPA": gepa(model, searched, args.rewrites)} if name == args.gepa else {}
        )
        sheets = {"original": lesson.worksheet, "ours": ours.worksheet} | rivals
        for sheet in score(sheets, unseen, model).worksheets:
            print(
                f"| {name} | {sheet.path} | {sheet.score:.3f} | {Gates(lesson)(sheets[sheet.path]) or 'passes'} |",
                flush=True,
            )
        if args.show:
            print(*rivals.values(), sep="\n\n=====\n\n")


if __name__ == "__main__":
    main()
