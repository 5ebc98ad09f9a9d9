"""Two known findings as checks on a judge, after He-Yueya, Goodman and Brunskill (2024).

Every persona meets every worksheet, so a contrast is taken within each item, with a t interval over items.
"""

from collections.abc import Container
from dataclasses import asdict, dataclass
from typing import Any

import pandas as pd

from ...agents.evaluator import Evaluator
from ...lessons import Lesson, add_note
from ...lessons.files import DATA, read_yaml
from ...llm import Model, ModelError
from ...prompts import Prompts
from ...scoring.judge import Judge, cases
from ...stats.intervals import t_interval
from .recorded import recorded_model

REVERSAL, VARIABILITY = "expertise reversal", "variability"
# The finding is that the first treatment's lead over the second is larger in the first group than in the second.
DESIGNS = {
    REVERSAL: (("low knowledge", "high knowledge"), ("examples", "practice")),
    VARIABILITY: (("examples", "practice"), ("high variety", "low variety")),
}


@dataclass(frozen=True)
class KnownEffects:
    """`cells` has each group's mean score under each treatment. `tests` has a row for each experiment.

    A test is `assumed` if the judge's own formula favours it. Finding it is then no evidence about the model.
    """

    model: str
    cells: pd.DataFrame
    tests: pd.DataFrame
    missing: int

    def to_json(self) -> dict[str, Any]:
        tables = {"tests": self.tests.to_dict("records"), "cells": self.cells.to_dict("records")}
        return {"model": self.model, **tables, "missing": self.missing}


def materials() -> tuple[Lesson, dict[tuple[str, str, str], str]]:
    """The lesson, and the worksheet for each experiment, group and treatment."""
    data = read_yaml(DATA / "effects" / "materials.yaml")
    lesson = Lesson.model_validate(data["lesson"])

    def worksheet(name: str, worked: Container[int]) -> str:
        problems = [data["problems"][key] for key in data["lists"][name]]
        sheet = lesson.worksheet + "".join(f"\n{n}. {problem['text']}" for n, problem in enumerate(problems, 1)) + "\n"
        for index, problem in enumerate(problems):
            if index in worked:
                steps = [f"Step {number}: {step}" for number, step in enumerate(problem["steps"], 1)]
                sheet = add_note(sheet, index, "\n".join(steps))
        return sheet

    sheets = {}
    for form, alternate, every in (("examples", range(0, 8, 2), range(6)), ("practice", (), ())):
        for level in ("low", "high"):
            sheets[REVERSAL, f"{level} knowledge", form] = worksheet("eight", alternate)
            sheets[VARIABILITY, form, f"{level} variety"] = worksheet(level, every)
    return lesson, sheets


def known_effects(
    model: Model | None = None, published: bool = False, seed: int = 0, prompts: Prompts | None = None
) -> KnownEffects:
    """Run both experiments on the judge. Without a model, the embedded one's recorded answers are used."""
    model = model or recorded_model("effects")
    lesson, sheets = materials()
    judge = Judge(Evaluator(model, lesson, prompts or Prompts(), seed), published)
    jobs = [
        (cell, case)
        for cell in sheets
        for case in cases(lesson)
        if cell[0] != REVERSAL or case[0].split()[0] == cell[1].split()[0]
    ]
    scores = judge([(sheets[cell], case) for cell, case in jobs], "effects")
    table = pd.DataFrame(
        [(*cell, *case) for cell, case in jobs], columns=["experiment", "group", "treatment", "persona", "item"]
    )
    table["score"] = pd.Series(scores, dtype=float)
    cells, tests = [], []
    for experiment, ((first, second), (treated, untreated)) in DESIGNS.items():
        own = table[table.experiment == experiment]
        # A failed judgment takes its partner with it, so that both treatments are compared on the same cases.
        pairs = own.pivot(index=["group", "item", "persona"], columns="treatment", values="score").dropna()
        items: Any = pairs.groupby(["group", "item"]).mean()
        leads = (items[treated] - items[untreated]).unstack("group").reindex(columns=[first, second]).dropna()
        if 2 * len(leads) < len(lesson.items):
            raise ModelError(f"{model.name} gave too few usable scores to test {experiment}. Choose another model.")
        for group in (first, second):
            means = items.loc[group].loc[leads.index].mean()
            cells += [(experiment, group, treatment, means[treatment]) for treatment in (untreated, treated)]
        contrast = t_interval((leads[first] - leads[second]).round(12))
        tests.append(
            {"experiment": experiment, **asdict(contrast), "found": contrast.low > 0, "assumed": judge.deterministic}
        )
    columns = ["experiment", "group", "treatment", "score"]
    return KnownEffects(model.name, pd.DataFrame(cells, columns=columns), pd.DataFrame(tests), scores.count(None))
