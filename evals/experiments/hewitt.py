"""The 70 survey experiments of Hewitt, Ashokkumar, Ghezae and Willer (2024), with the forecasts that they recorded."""

import hashlib
import os
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ...lessons import LessonError
from ...llm.cache import Cache
from ..datasets import fetch
from .comparison import DRAWS, Comparison, compare, contrasts, drawn_contrasts

FILES = ("rct_responses.RDS", "df_predictions.rds")
FORMAT = 1  # of the cached table
FORECASTERS = (
    "gpt-4",
    "human",
    "combined",
    "deepseek-chat-v3-0324",
    "gpt-oss-120b",
    "gemma-3-27b-it",
    "gpt-3.5-turbo",
    "davinci-002",
    "babbage-002",
)


def hewitt2024(forecaster: str = "gpt-4", seed: int | None = None) -> Comparison:
    """Score a recorded forecaster. Without a seed, the authors' own draws are used if the data's folder has them."""
    if (name := _short(forecaster)) not in FORECASTERS:
        raise LessonError(f"hewitt2024: no forecaster is named '{forecaster}'; use one of {', '.join(FORECASTERS)}.")
    folder = fetch("hewitt2024")
    table = read_arms(folder)
    arms = table.drop(columns=list(FORECASTERS), errors="ignore").assign(predicted=table[name])
    features = pd.read_csv(folder / "RA_study_features.csv")
    unpublished: Any = arms[arms.study.isin(features.study[~features.study_published_by_2021])]
    if seed is None and (path := folder / "expected_draws.csv").is_file():
        drawn = pd.read_csv(path, keep_default_na=False).rename(columns={"reference": "condition"})
        subsets = {
            str(subset): [contrasts(arms, arms.merge(controls)) for _, controls in rows.groupby("draw")]
            for subset, rows in drawn.groupby("subset")
        }
        source = "the authors' own"
    else:
        subsets = {"all": drawn_contrasts(arms, seed or 0), "unpublished": drawn_contrasts(unpublished, seed or 0)}
        source = f"made with seed {seed or 0}"
    note = f"Medians over {DRAWS} draws ({source}) of an outcome and a control arm per study. The effects are draw 1."
    return compare("hewitt2024", name, arms, subsets, [note])


def read_arms(folder: Path) -> pd.DataFrame:
    """A row for each study, outcome and condition, with a column for each forecaster. It is slow, and so cached."""
    digest = hashlib.sha256(b"".join((folder / file).read_bytes() for file in FILES)).hexdigest()[:16]
    path = Cache().path.with_name(f"hewitt2024-{FORMAT}-{digest}.parquet")
    if not path.exists():
        from joblib import Parallel, delayed

        jobs = (delayed(_read)(folder / file, tidy) for file, tidy in zip(FILES, (_results, _forecasts), strict=True))
        tables: Any = Parallel(len(FILES))(jobs)
        arms = pd.merge(*tables)
        path.parent.mkdir(parents=True, exist_ok=True)
        arms.to_parquet(partial := path.with_suffix(f".{os.getpid()}.partial"))
        partial.replace(path)
    return pd.read_parquet(path)


class _Frame:
    """An R data frame whose columns are converted only when read: most of the files' cells are never needed."""

    def __init__(self, parsed: Any, converter: Any) -> None:
        self._parsed, self._converter = parsed, converter

    def __getitem__(self, name: str) -> Any:
        names = list(self._converter.convert(self._parsed.attributes)["names"])
        column = self._parsed.value[names.index(name)]
        if column.info.type.name == "VEC":
            return [_Frame(cell, self._converter) for cell in column.value]
        return self._converter.convert(column)


def _read(path: Path, tidy: Callable[[_Frame], pd.DataFrame]) -> pd.DataFrame:
    import rdata

    try:
        with warnings.catch_warnings(action="ignore"):
            return tidy(_Frame(rdata.parser.parse_file(path).object, rdata.conversion.SimpleConverter()))
    except Exception:  # The parser has no error type of its own.
        raise LessonError(f"{path}: not a readable R file; replace it with a fresh copy.") from None


def _results(columns: _Frame) -> pd.DataFrame:
    studies = []
    names = ("study", "outcome.name", "outcome.min", "outcome.max", "data")
    for study, outcome, low, high, people in zip(*(columns[name] for name in names), strict=True):
        outcomes = (pd.Series(people["y"], dtype=float) - low) / (high - low)
        arms: Any = outcomes.groupby(np.asarray(people["condition.name"])).agg(["count", "mean", "var"])
        pooled = ((arms["count"] - 1) * arms["var"]).sum() / (arms["count"] - 1).sum()
        studies.append(
            pd.DataFrame({"study": study, "outcome": outcome, "condition": arms.index}).assign(
                mean=arms["mean"].to_numpy(), variance=pooled / arms["count"].to_numpy()
            )
        )
    return pd.concat(studies)


def _forecasts(columns: _Frame) -> pd.DataFrame:
    """Each forecast against its study's first arm. Any other contrast is the difference of two of these."""
    names = ("model", "study", "outcome.name", "hypothesis", "participants", "reference_condition", "df_llm")
    table: Any = pd.DataFrame({name: list(columns[name]) for name in names})
    table = table[table.hypothesis.isna() & (table.participants == "all")].sort_values("reference_condition")
    rows = [
        (row["study"], row["outcome.name"], condition, _short(row["model"]), float(prediction))
        for row in table.drop_duplicates(["model", "study", "outcome.name"]).to_dict("records")
        for condition, prediction in (
            {row["reference_condition"]: 0}
            | dict(zip(row["df_llm"]["condition.name"], row["df_llm"]["prediction"], strict=True))
        ).items()
    ]
    keys = ["study", "outcome", "condition"]
    return (
        pd.DataFrame(rows, columns=[*keys, "model", "p"]).pivot(index=keys, columns="model", values="p").reset_index()
    )


def _short(forecaster: str) -> str:
    """The archive puts the maker before some names."""
    return forecaster.lower().rpartition("/")[2]
