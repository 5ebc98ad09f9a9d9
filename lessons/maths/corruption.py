"""Falsify the results in a text, to test whether a judge notices."""

import random
import re
from decimal import Decimal
from functools import lru_cache

from .checker import check

_NUMBER = r"\d{1,3}(?:,\d{3}){1,9}(?:\.\d{1,9})?|\d{1,15}(?:\.\d{1,9})?"
_OPENING = r"(?:[\s*$£€(-]|\\[$(]|\\(?:[dt]?frac|boxed)\{){0,12}"
_RESULT = re.compile(
    rf"(?:[=≈]|\\approx|(?i:answer|solution)(?: is|\W{{0,2}}:)){_OPENING}({_NUMBER})(?![\d.,]?\d)"
    r"(?!(?:/\d+)?(?:[a-z(]| ?[-+×÷*^] ?[\w($]| [/x] \d| ?\\(?:times|cdot|div)))"
)
_ANSWER = re.compile(r"answer|solution", re.IGNORECASE)
MAX_RESULTS = 200


@lru_cache(maxsize=16)
def corrupt(text: str, seed: int = 0) -> str | None:
    """The text with its stated results made false and its problems untouched; None if it states no result."""
    rng = random.Random(seed)
    lines = text.split("\n")
    budget = MAX_RESULTS
    original = check(text)
    faults = {*original.errors, *original.unverified}
    altered = list(lines)
    for i, line in enumerate(lines):
        for match in reversed(list(_RESULT.finditer(line))[:budget]):
            budget -= 1
            wrong = _alter(match[1], rng)
            trial = check(
                "\n".join([*lines[:i], line[: match.start(1)] + wrong + line[match.end(1) :], *lines[i + 1 :]])
            )
            # A changed result is faulted on its own line; a changed problem is faulted later, or not at all.
            new = [f for f in trial.errors + trial.unverified if f.line == i + 1 and f not in faults]
            if any(wrong in finding.claim for finding in new) or (_ANSWER.match(match[0]) and "=" not in line):
                altered[i] = altered[i][: match.start(1)] + wrong + altered[i][match.end(1) :]
    return "\n".join(altered) if altered != lines else None


def _alter(number: str, rng: random.Random) -> str:
    """A nearby number in the same format, too far off to be a rounding."""
    value = Decimal(number.replace(",", ""))
    step = Decimal(1).scaleb(max(value.adjusted() - 1, -len(number.partition(".")[2])))
    shift = rng.randint(2, 5) * step
    value += -shift if value > shift and rng.random() < 0.5 else shift
    return f"{value:,f}" if "," in number else f"{value:f}"
