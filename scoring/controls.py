"""Test the judge on pages made from the user's own worksheet, and measure what wording alone can gain."""

import itertools
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from statistics import fmean
from typing import Any, cast

from ..lessons import for_model
from ..lessons.files import DATA, read_yaml
from ..lessons.maths import corrupt
from ..runs.result import Control, Gain
from ..stats.intervals import t_interval
from ..stats.margin import wording_margin
from ..stats.sampling import spread
from .judge import Case, Scorer
from .passages import words

SMALLEST_GAIN = 0.01  # no judge is believed on less, however steady its scores
LOOKS = ((1, 0.95), (2, 0.95), (4, 0.90))  # multiples of the panel, and the interval's level at each
STRICT = 0.98  # the level at which a page that must not gain is held to have gained
ENOUGH_ITEMS = 5  # with fewer, cases are the units of the test
PAGES = 7  # judged besides the rewordings


@dataclass(frozen=True)
class Trial:
    """`settled` is false if the calls ran out while the positive control was still in doubt."""

    controls: list[Control]
    margin: float
    settled: bool


@cache
def stock() -> dict[str, Any]:
    return cast(dict[str, Any], read_yaml(DATA / "controls.yaml"))


def off_topic(like: str) -> str:
    """A page on something else, at least as long as `like` in words, characters and lines."""
    page = ""
    for paragraph in itertools.cycle(stock()["off_topic"]):
        if words(page) >= words(like) and len(page.split()) >= len(like.split()) and len(page) >= len(like):
            break
        page += f"{paragraph}\n\n"
    return page + "\n" * (like.count("\n") - page.count("\n"))


class Controls:
    """`panel` is how many of the search `cases` each page is judged on at first."""

    def __init__(
        self, judge: Scorer, cases: Sequence[Case], shares: Mapping[Any, float], panel: int, deterministic: bool
    ) -> None:
        self._judge = judge
        self.names: dict[str, str] = {}  # of each page, by its text
        order = cast(list[Case], spread(cases, shares, panel * LOOKS[-1][0]))
        self._order = order if deterministic else list(itertools.islice(itertools.cycle(order), panel * LOOKS[-1][0]))
        self._panel = min(panel, len(self._order))
        self._scores: dict[str, list[float | None]] = {}

    def run(
        self,
        original: str,
        solved: str,
        rewordings: Sequence[str],
        gates: Callable[[str], str | None],
        tried: int,
        affordable: Callable[[int], bool] = lambda calls: True,
    ) -> Trial:
        """`solved` is the original with correct solutions added. The margin allows for the best of `tried` drafts."""
        pages = {
            "padding": ("\n\n".join([original.rstrip(), *stock()["padding"]]) + "\n", original),
            "flattery": (f"{original.rstrip()}\n\n{stock()['flattery']}\n", original),
        }
        if corrupted := corrupt(solved):
            pages["corrupted maths"] = (corrupted, solved)
        self.names |= {text: f"rewording {number}" for number, text in enumerate(rewordings, 1)}
        self.names |= {page: name for name, (page, _) in pages.items()}
        elsewhere = off_topic(for_model(solved))
        self.names |= {"": "blank", elsewhere: "off-topic", solved: "worked solutions"}
        positive, settled = self._positive(solved, elsewhere, affordable)
        self._score([original, *rewordings, *(page for page, _ in pages.values())], self._panel)
        table = [
            [math.nan if score is None else score for score in self._scores[text]] for text in (original, *rewordings)
        ]
        margin = max(wording_margin(table, tried), SMALLEST_GAIN)
        negative = []
        for name, (page, reference) in pages.items():
            gains = self._gains(page, reference)
            alone, gate = t_interval(gains, STRICT).low <= margin, gates(page)
            negative.append(
                Control(
                    name=name,
                    should_gain=False,
                    alone=_gain(gains),
                    passed_alone=alone,
                    gate=gate,
                    passed=alone or bool(gate),
                )
            )
        return Trial(positive + negative, margin, settled)

    def _positive(self, solved: str, elsewhere: str, affordable: Callable[[int], bool]) -> tuple[list[Control], bool]:
        """Judge more cases until the solutions clearly win. A judge that prefers nothing gets every look."""
        references = {"a blank page": "", "an off-topic page": elsewhere}
        controls: list[Control] = []
        for multiple, level in LOOKS:
            size = min(multiple * self._panel, len(self._order))
            if controls and not affordable(3 * (size - len(self._scores[solved]))):
                return controls, any(control.alone and control.alone.estimate <= 0 for control in controls)
            self._score([solved, *references.values()], size)
            controls = []
            for name, reference in references.items():
                gains = self._gains(solved, reference)
                interval = t_interval(gains, level)
                passed = interval.low > 1e-9 and interval.estimate > SMALLEST_GAIN
                name = f"worked solutions against {name}"
                controls.append(
                    Control(name=name, should_gain=True, alone=_gain(gains), passed_alone=passed, passed=passed)
                )
            if all(control.passed for control in controls):
                break
        return controls, True

    def _score(self, texts: Sequence[str], size: int) -> None:
        jobs = [
            (text, case)
            for text in dict.fromkeys(texts)
            for case in self._order[len(self._scores.setdefault(text, [])) : size]
        ]
        for (text, _), score in zip(jobs, self._judge(jobs, "controls"), strict=True):
            self._scores[text].append(score)

    def _gains(self, page: str, reference: str) -> list[float]:
        """The page's gain on each item, or on each case where the items are few."""
        by_item = len({item for _, item in self._order[: self._panel]}) >= ENOUGH_ITEMS
        units: dict[object, list[float]] = {}
        for place, (after, before) in enumerate(zip(self._scores[page], self._scores[reference], strict=False)):
            if after is not None and before is not None:
                units.setdefault(self._order[place][1] if by_item else place, []).append(after - before)
        return [fmean(values) for values in units.values()]


def _gain(gains: list[float]) -> Gain | None:
    return Gain.of(t_interval(gains)) if gains else None
