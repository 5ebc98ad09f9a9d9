"""Match names between two tables that different people, or different programs, saved."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd


def plain_id(name: str) -> str:
    """The same for names that differ only in case or spacing, and for 1, 01 and 1.0."""
    name = re.sub(r"[\s_-]+", " ", unicodedata.normalize("NFKC", name).casefold())
    return re.sub(r"^0*(\d+)(?:[.,]00?)?$", r"\1", name)


def positions(names: Any, known: Iterable[str]) -> np.ndarray:
    """Where each of a column's names is among the known ones, or -1. A loose match counts if it is the only one."""
    exact, loose = {name: place for place, name in enumerate(known)}, {}
    for name, place in exact.items():
        key = plain_id(name)
        loose[key] = -1 if key in loose else place
    codes, distinct = pd.factorize(names)
    return np.array([exact.get(name, loose.get(plain_id(name), -1)) for name in distinct], int)[codes]
