"""LLMBar: three models' recorded verdicts, in both orders, on pairs with a known better one (Zeng et al. 2024)."""

import json

import numpy as np
import pandas as pd

from ...lessons import LessonError
from ...stats.bootstrap import cluster_interval, pearson
from ...stats.shares import Clusters, share_interval
from ..datasets import fetch
from .findings import Figures, Findings, accuracies, credit, flat, position_bias

JUDGES = ("GPT-4", "ChatGPT", "LLaMA2")
SUBSETS = ("Natural", "Neighbor", "GPTInst", "GPTOut", "Manual")


def verdicts(judge: str, subset: str) -> pd.DataFrame:
    """A row per pair: the better output (`label`), the judge's choice `unswapped` and `swapped`, and two lengths.

    Outputs are 1 and 2 in either order, and a refusal is 0.
    """
    for name, known in ((judge, JUDGES), (subset, SUBSETS)):
        if name not in known:
            raise LessonError(f"llmbar: has no '{name}'; choose one of {', '.join(known)}.")
    return pd.DataFrame(
        {
            "label": row["label"],
            "unswapped": int(row["results"][0]["swap = False"]["winner"] or 0),
            "swapped": int(row["results"][0]["swap = True"]["winner"] or 0),
            "length_1": len(row["output_1"]),
            "length_2": len(row["output_2"]),
        }
        for row in json.loads((fetch("llmbar") / subset / f"{judge}.result.json").read_bytes())
    )


def reproduce(judge: str = JUDGES[0], subset: str = SUBSETS[0]) -> Findings:
    """One judge on one subset, with the table `judges` of all. As published, a refusal is wrong."""
    pairs = verdicts(judge, subset)
    figures, note = _measure(pairs)
    for_second = (pairs[["unswapped", "swapped"]].to_numpy() == 2).mean(axis=1)
    figures["r"] = cluster_interval(lambda weights: pearson(for_second, pairs["label"], weights), pairs.index)
    every = pd.DataFrame(
        {"judge": one, "subset": part} | flat(_measure(verdicts(one, part))[0]) for one in JUDGES for part in SUBSETS
    )
    notes = [f"{judge} on {subset}: {len(pairs)} pairs, each asked in both orders, with one label each.", note]
    return Findings(figures, {"judge": judge, "subset": subset, "pairs": len(pairs)}, {"judges": every}, notes)


def _measure(pairs: pd.DataFrame) -> tuple[Figures, str]:
    label, chosen = pairs["label"].to_numpy(), pairs[["unswapped", "swapped"]].to_numpy()
    longer = credit((pairs["length_1"] - pairs["length_2"]).to_numpy() * np.where(label == 1, 1, -1))
    figures = accuracies((chosen == label[:, None]).mean(axis=1), longer, Clusters(np.arange(len(pairs))))
    figures["first_share"], note = position_bias((chosen == [1, 2]).mean(axis=1))
    figures["consistency"] = share_interval((chosen[:, 0] == chosen[:, 1]).astype(float))
    return figures, note
