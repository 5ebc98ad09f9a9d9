"""Students' votes between proofs, whose published Bradley-Terry scores check our fit (Kinnear 2021)."""

import pandas as pd

from ..datasets import fetch
from .agreement import compare
from .findings import Findings


def scales() -> dict[str, tuple[pd.DataFrame, pd.DataFrame]]:
    """Each scale's votes and published scores, in the shapes that `compare` takes."""
    folder = fetch("proof_votes")
    proofs = pd.read_csv(folder / "proof_names.csv", index_col="id").to_dict()["proof"]
    raw, published = (pd.read_csv(folder / f"{name}.csv") for name in ("judgement_data", "btm_estimates"))
    votes = pd.DataFrame({"rater": raw["JudgeID"], "a": raw["Won"].map(proofs), "b": raw["Lost"].map(proofs)})
    scores = published.rename(columns={"proof": "worksheet", "theta": "score"})
    voted, scored = (table["study"] + " " + table["dimension"] for table in (raw, published))
    return {
        scale: (votes.loc[voted == scale].assign(winner="a"), scores.loc[scored == scale, ["worksheet", "score"]])
        for scale in voted.unique()
    }


def reproduce() -> Findings:
    """The published scores stand for the judge. The findings are those of the scale with the lowest r."""
    results = {scale: compare(*tables) for scale, tables in scales().items()}
    columns = ["votes", "raters", "r", "accuracy", "rater_agreement", "reliability"]
    table = pd.DataFrame({"scale": scale} | found.to_dict() for scale, found in results.items())
    worst = table["scale"][table["r"].idxmin()]
    found = results[str(worst)]
    found.intervals["raters_left"] = None  # The data lists the winner first, and not the sides.
    found.facts["scale"] = worst
    found.tables["scales"] = table.loc[:, ["scale", *columns]]
    found.notes.insert(0, f"The judge is the published fit to these votes. '{worst}' is the scale with the lowest r.")
    return found
