"""Three public data sets in which a person reads something and answers: each as trials, with the real results.

`trials` has a `Trial` for each study and condition in the sample, or several. `real` has their `mean` and its
sampling `variance`, on a scale from 0 to 1.
"""

import ast
import random
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from ...agents.participant import Trial

UNSUPPORTED = "The passage does not say."
BROKEN_WEEKS = (201325, 201401)  # the archive's authors advise against these: a cache broke randomisation


def simplification(folder: Path, sample: int, seed: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Every version of `sample` paragraphs. The real results are for all 60, as each version was read only once."""
    rows: Any = pd.read_csv(folder / "all-ann-final-model-paper.csv", keep_default_na=False)
    rows = rows.assign(study="simplification", condition=rows["Model"], key=rows.article_id * 100 + rows.para_id)
    options: Any = {number: rows[f"all_options_{number}"].map(ast.literal_eval) for number in (1, 2, 3)}
    right = [rows[f"answer_{number}"].str.strip() == listed.str[0].str.strip() for number, listed in options.items()]
    scores = rows.assign(score=sum(right) / 3).groupby(["study", "condition"]).score
    real = pd.DataFrame({"mean": scores.mean(), "variance": scores.var() / scores.size()}).reset_index()
    shown: Any = rows.drop_duplicates(["condition", "key"])
    versions = shown.key.value_counts()
    trials = []
    for index, row in shown[shown.key.isin(_drawn(versions.index[versions == len(real)], sample, seed))].iterrows():
        for number, listed in options.items():
            # The file lists the right option first. Every version of a paragraph gets the same new order.
            order = random.Random(f"{row['key']} {number}").sample(range(4), 4)
            trial = Trial(
                "An adult who reads English fluently, doing a reading task online.",
                row["paragraph"].strip(),
                row[f"question_{number}"],
                (*(listed[index][place].strip() for place in order), UNSUPPORTED),
                right=order.index(0),
                setting="Answer from the passage alone.",
            )
            trials.append((row["study"], row["condition"], trial))
    return pd.DataFrame(trials, columns=["study", "condition", "trial"]), real


def upworthy(folder: Path, sample: int, seed: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """`sample` of the soundly randomised tests whose arms differ only in their headlines."""
    names = {"clickability_test_id": "study", "headline": "condition"}
    columns = [*names, "eyecatcher_id", "impressions", "clicks", "test_week"]
    rows: Any = pd.read_parquet(folder / "upworthy_clean.parquet", columns=columns).rename(columns=names)
    faulty = rows.study[rows.test_week.astype(int).between(*BROKEN_WEEKS) | rows.eyecatcher_id.isna()]
    rows = rows[~rows.study.isin(faulty) & (rows.groupby("study").eyecatcher_id.transform("nunique") == 1)]
    rows = rows.assign(condition=rows.condition.str.strip())
    real: Any = rows.groupby(["study", "condition"], as_index=False)[["impressions", "clicks"]].sum()
    real = real[real.study.duplicated(keep=False)]
    real = real[real.study.isin(_drawn(real.study, sample, seed))]
    share = real.clicks / real.impressions
    trials = [
        Trial(
            "An American adult, browsing the website Upworthy in 2014.",
            headline,
            "How likely are you to click?",
            scale=(1, 5),
            setting="You see one headline. 1 means that you would certainly not click on it, and 5 that you would.",
        )
        for headline in real.condition
    ]
    real = real[["study", "condition"]].assign(mean=share, variance=share * (1 - share) / real.impressions)
    return real[["study", "condition"]].assign(trial=trials), real


def naep(folder: Path, sample: int, seed: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """`sample` items of each subject and grade. A subject and grade is a study, and an item a condition."""
    rows: Any = pd.concat(
        pd.read_json(folder / f"naep-{subject}-items.jsonl", lines=True)
        .merge(pd.read_json(folder / f"naep-{subject}-response-distributions.jsonl", lines=True), on="item_id")
        .assign(subject=subject)
        for subject in ("history", "economics")
    )
    trials, real = [], []
    for (subject, grade), items in rows.groupby(["subject", "grade"]):
        for item in items[items.item_id.isin(_drawn(items.item_id, sample, seed))].to_dict("records"):
            key, right = (f"{subject}, grade {grade}", item["item_id"]), item["correct_option_index"]
            student = f"A typical US student in grade {grade}, sitting a national {subject} test."
            trials.append((*key, Trial(student, "", item["stem"], tuple(item["options"]), right)))
            real.append((*key, item["response_distribution"][right] / sum(item["response_distribution"]), None))
    return (
        pd.DataFrame(trials, columns=["study", "condition", "trial"]),
        pd.DataFrame(real, columns=["study", "condition", "mean", "variance"]).astype({"variance": float}),
    )


def _drawn(names: Iterable[object], count: int, seed: int) -> list[object]:
    """A random sample that does not depend on the file's order. A larger one contains a smaller one."""
    return sorted(set(names), key=lambda name: random.Random(f"{seed} {name}").random())[:count]
