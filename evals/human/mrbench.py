"""MRBench: tutors' replies to students' mistakes, which people labelled on four dimensions (Maurya et al. 2025)."""

import json

import numpy as np
import pandas as pd

from ..datasets import fetch

DIMENSIONS = ("Mistake_Identification", "Mistake_Location", "Providing_Guidance", "Actionability")
CODES = [dimension.lower() for dimension in DIMENSIONS]
_LABELS = {"No": 0, "To some extent": 1, "Yes": 2}


def replies() -> pd.DataFrame:
    """One row per reply, in the file's order. Some conversations share a history, and so are one `dialogue`."""
    conversations = json.loads((fetch("mrbench") / "mrbench_v3_devset.json").read_bytes())
    table = pd.DataFrame(
        {
            "conversation": conversation["conversation_id"],
            "tutor": tutor,
            "history": conversation["conversation_history"],
            "reply": reply["response"],
            **{name.lower(): _LABELS[reply["annotation"][name]] for name in DIMENSIONS},
        }
        for conversation in conversations
        for tutor, reply in conversation["tutor_responses"].items()
    )
    table.insert(0, "dialogue", pd.factorize(table["history"])[0])
    return table.assign(total=table[CODES].sum(axis=1))


def pairs(replies: pd.DataFrame) -> pd.DataFrame:
    """Row numbers of two replies in one conversation, the winner no worse on any dimension and better on some."""
    codes, conversation = replies[CODES].to_numpy(), pd.factorize(replies["conversation"])[0]
    one, other = np.nonzero(conversation[:, None] == conversation)
    lead = codes[one] - codes[other]
    wins = (lead.min(axis=1) >= 0) & (lead.max(axis=1) > 0)
    return (
        pd.DataFrame({"winner": one, "loser": other, "dialogue": replies["dialogue"].to_numpy()[one]})
        .loc[wins]
        .reset_index(drop=True)
    )
