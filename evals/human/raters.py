"""How well raters agree with each other, which is the ceiling for any judge."""

import numpy as np
import pandas as pd

from ...stats.shares import Clusters, share_interval
from .findings import Figures, credit


def rater_agreement(choice: np.ndarray, clusters: Clusters) -> Figures:
    """How often a vote matches another rater's on the same pair, and the majority of the other raters'.

    `choice` is 1 or -1 for the two worksheets of a pair, whichever side they were shown on.
    """
    votes = pd.DataFrame({"pair": clusters.groups, "rater": clusters.raters, "lead": choice, "count": 1})
    everyone = votes.groupby("pair")[["lead", "count"]].transform("sum")
    own = votes.groupby(["pair", "rater"])[["lead", "count"]].transform("sum")
    lead, others = (np.asarray(everyone) - np.asarray(own)).T
    if not (shared := others > 0).any():
        return {"rater_agreement": None, "majority_agreement": None}
    support = (lead * choice / np.maximum(others, 1))[shared]
    return {
        "rater_agreement": share_interval((support + 1) / 2, clusters[shared], paired=True),
        "majority_agreement": share_interval(credit(support), clusters[shared], paired=True),
    }
