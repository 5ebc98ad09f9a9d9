"""The ask-and-tell engine: it decides every call of a search, and the caller makes them."""

import math
import random
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from scipy.special import ndtr

from ..stats import checks
from ..stats.family import Family, Floats
from ..stats.intervals import Interval, t_interval, t_quantile
from ..stats.lookahead import judging_worth, rewriting_worth
from ..stats.sampling import Case, spread
from .confirm import Confirmation

BATCH = 3  # judgments of one draft between decisions
EAGER = 1.2  # how much more a judgment must promise than a rewrite; results barely move from 1 to 1.6
FLOOR = 2e-5  # a gain per call too small to pay a judgment for
HOPELESS = 1e-4  # the same for a rewrite, once patience has run out
SLOWING = 0.7  # the search's pace at its end, as a share of its average
BARREN = 25  # rewrites in a row that bring no new text
SILENCE = 40  # calls without a single score
PATIENCE = 50  # drafts since the leader, before the search may give up
SLIGHT = 0.01  # the most that a persona may lose, however large the margin


@dataclass(frozen=True)
class Propose:
    """Write one rewrite of each parent, then call `tell_drafts`."""

    parents: list[str]


@dataclass(frozen=True)
class Judge:
    """Score each (text, case), then call `tell_scores`. A repeated job wants an independent sample."""

    phase: Literal["search", "confirm"]
    jobs: list[tuple[str, Any]]


@dataclass(frozen=True)
class Draft:
    """A text, with its gain over the start as the search estimates it. Only confirmation gives an unbiased gain."""

    text: str
    parent: int | None
    gain: float
    sd: float
    judgments: int


@dataclass(frozen=True)
class SearchResult:
    """`best` is `frozen` if the verdict is "improved", else the start. `gain` and `personas` describe `frozen`."""

    best: str
    verdict: Literal["improved", "no_gain_shown"]
    gain: Interval | None
    frozen: str | None
    personas: dict[Any, Interval]
    harmed: list[Any]
    calls: int
    margin: float
    stopped: str
    drafts: list[Draft]


class Engine:
    """Search among rewrites of `start` on some items, then confirm the winner on the `held_out` ones.

    `width` rewrites are asked for at a time, `max_rewrites` in all. `deterministic` says that asking the judge twice
    gives nothing new. `reserve` is the most that confirmation will spend; it never grows.
    """

    def __init__(
        self,
        start: str,
        cases: Iterable[Case],
        budget: int = 600,
        rewrite_cost: int = 4,
        seed: int = 0,
        weights: Mapping[Any, float] | None = None,
        margin: float = 0.0,
        held_out: Iterable[Hashable] | None = None,
        width: int = 1,
        max_rewrites: int | None = None,
        deterministic: bool = False,
    ) -> None:
        if not isinstance(start, str):
            raise ValueError(f"start must be a text; got {start!r}")
        self.budget, self.rewrite_cost = checks.whole("budget", budget), checks.whole("rewrite_cost", rewrite_cost)
        self.margin, self.width = checks.amount("margin", margin), checks.whole("width", width, 1)
        self.deterministic = deterministic
        self.calls = 0
        self._rewrites_left = math.inf if max_rewrites is None else checks.whole("max_rewrites", max_rewrites)

        cases = checks.distinct_cases(cases)
        self._shares = checks.shares(cases, weights)
        # Only `random()` is promised to give the same numbers in every Python release.
        draw = random.Random(checks.whole("seed", seed, -math.inf)).random
        items = sorted(dict.fromkeys(item for _, item in cases), key=lambda _: draw())
        held = dict.fromkeys(items[len(items) // 2 or 1 :] if held_out is None else held_out)
        if unknown := [item for item in held if item not in items]:
            raise ValueError(f"held_out names items that no case has: {unknown!r}")
        cases = sorted(cases, key=lambda _: draw())
        self._held = [case for case in cases if case[1] in held]
        searchable = [case for case in cases if case[1] not in held and self._shares[case[0]]]
        if not searchable:
            raise ValueError("no case is left to search on: hold out fewer items, or give more personas a weight")

        # With a judge that repeats itself and few rewrites, the budget may allow judging everything once.
        full_search = len(searchable) + self._rewrites_left * (self.rewrite_cost + len(searchable))
        self._exhaustive = deterministic and full_search + 2 * len(self._held) <= self.budget
        self.reserve = self._first_reserve()
        panel = len(searchable) if self._exhaustive else max(24, self.budget // 25)
        self._panel = spread(searchable, self._shares, panel)
        personas = [persona for persona, _ in self._panel]
        self._family = Family(np.array([self._shares[p] / personas.count(p) for p in personas]), deterministic)

        self._texts, self._asked, self._cursor = [start], [0], [0]
        self._barren = 0
        self._step: Propose | Judge | None = None
        self._cells: list[tuple[int, int]] = []
        self._parent = 0
        self._stopped: str | None = None
        self._frozen: str | None = None
        self._confirmation: Confirmation | None = None
        self._result: SearchResult | None = None

    def ask(self) -> Propose | Judge | None:
        """The next step, the same one until it is answered, or None when the result is ready."""
        if self._step is None and self._stopped is None:
            self._step = self._search_step()
        if self._step is None and self._result is None:
            self._step = self._confirm_step()
        return self._step

    def tell_drafts(self, texts: Sequence[str | None], cost: int | None = None) -> None:
        """Answer a `Propose`: one text per parent, None if rejected. `cost` is the calls spent on all of them."""
        if not isinstance(self._step, Propose):
            raise ValueError("no rewrites were asked for: call ask() and answer the step that it returns")
        if isinstance(texts, str) or len(texts) != len(self._step.parents):
            raise ValueError(f"expected a list of {len(self._step.parents)} rewrites, one per parent")
        if wrong := [text for text in texts if text is not None and not isinstance(text, str)]:
            raise ValueError(f"a rewrite must be a text, or None if rejected; got {wrong[0]!r}")
        most = self.rewrite_cost * len(texts)
        cost = most if cost is None else checks.whole("cost", cost)
        if cost > most:
            raise ValueError(f"cost is {cost}, but these rewrites may cost at most {most}: raise rewrite_cost")
        self.calls += cost
        self._rewrites_left -= len(texts)
        for text in texts:
            self._barren += 1
            if text is not None and text not in self._texts:
                self._barren = 0
                self._cursor.append(self._cursor[-1])
                self._texts.append(text)
                self._asked.append(0)
                self._family.add(self._parent)
        self._step = None

    def tell_scores(self, scores: Sequence[float | None]) -> None:
        """Answer a `Judge`: one score per job, in order. None or NaN is missing, and still charged."""
        if not isinstance(self._step, Judge):
            raise ValueError("no scores were asked for: call ask() and answer the step that it returns")
        if len(scores) != len(self._step.jobs):
            raise ValueError(f"expected {len(self._step.jobs)} scores, one per job; got {len(scores)}")
        values = [checks.score(score) for score in scores]
        self.calls += len(values)
        self._step = None
        if self._confirmation:
            self._finish(*self._confirmation.conclude(values))
            return
        for (draft, case), value in zip(self._cells, values, strict=True):
            self._asked[draft] += 1
            self._cursor[draft] = case + 1
            if not math.isnan(value):
                self._family.observe(draft, case, value)
        self._family.learn()

    def stop(self, reason: str) -> None:
        """End the search now, dropping any unanswered step of it. Confirmation still follows."""
        if self._stopped is None:
            self._stopped, self._step = reason, None

    def drafts(self) -> list[Draft]:
        """Every distinct text so far, the start first."""
        gains, sds = ((np.round(values, 6) + 0.0).tolist() for values in self._family.against(0))
        parents, counts = [None, *self._family.parents[1:]], self._family.counts.sum(1).astype(int).tolist()
        return [Draft(*fields) for fields in zip(self._texts, parents, gains, sds, counts, strict=True)]

    def result(self) -> SearchResult:
        if self._result is None:
            raise ValueError("the run is not over: answer each step until ask() returns None")
        return self._result

    def _search_step(self) -> Propose | Judge | None:
        """Judge the drafts whose ranking is worth settling; when a fresh rewrite is worth more, ask for one."""
        if self._left() < self.rewrite_cost + 3 * BATCH:
            self._release_reserve()
        if new := [draft for draft, asked in enumerate(self._asked) if draft and not asked]:
            return self._first_look(new)

        scored = self._family.counts.sum(1)
        if not scored.any() and sum(self._asked) >= SILENCE:
            self._stopped = f"the judge gave no score in {sum(self._asked)} calls"
            return None
        leader = self._best(scored > 0)
        rewriting = round(rewriting_worth(self._family, self.rewrite_cost), 9)
        count, reason = self._rewrites_possible()
        if count and len(self._texts) - leader > PATIENCE and rewriting < HOPELESS:
            count, reason = 0, "more calls were unlikely to find a better draft"
        if len(self._texts) > 1 and self._left() > 0:
            # A draft that the judge keeps failing on is worth less to ask about.
            reliability = ((scored + 1) / (np.array(self._asked) + 1)) ** 2
            worth = judging_worth(self._family, leader, np.sign(scored)) * reliability
            if step := self._race(worth, max(EAGER * rewriting * bool(count), FLOOR)):
                return step
        if count:
            self._parent = leader
            return Propose([self._texts[leader]] * count)
        self._stopped = reason
        return None

    def _left(self) -> int:
        return self.budget - self.reserve - self.calls

    def _best(self, eligible: Any) -> int:
        return int(np.where(eligible, np.round(self._family.levels, 7), -np.inf).argmax())

    def _rewrites_possible(self) -> tuple[int, str]:
        """How many rewrites to ask for next, and the reason to give if that is none."""
        if not self._rewrites_left:
            return 0, "every allowed rewrite was tried"
        if self._barren >= BARREN:
            return 0, f"{self._barren} rewrites in a row gave no new draft"
        judgments = 2 * BATCH if len(self._texts) > 1 and not self._exhaustive else 1
        affordable = (self._left() - (not self._asked[0])) // (self.rewrite_cost + judgments)
        return int(max(0, min(self.width, self._rewrites_left, affordable))), "the budget for searching was spent"

    def _first_look(self, new: list[int]) -> Judge | None:
        """Judge new drafts on a few cases, or on more where rewrites are scarcer than calls; the start too, once."""
        left, panel = self._left(), len(self._panel)
        if self._exhaustive:
            return self._judge({draft: panel for draft in [0, *new] if not self._asked[draft]})
        allowance = int(left / (self._rewrites_left + len(new)) / 2)
        opening = 0 if self._asked[0] else min(panel, max(1, left // 6), left - len(new))
        size = min(max(BATCH + (self.width > 1), allowance), panel, (left - opening) // len(new))
        return self._judge({0: opening} | dict.fromkeys(new, size))

    def _race(self, worth: Floats, bar: float) -> Judge | None:
        """Judge the drafts whose worth per call is above `bar`, the most valuable first."""
        room = np.full(len(worth), self._left())
        if self.deterministic:
            room = np.minimum(room, len(self._panel) - np.array(self._asked))
        ratios = np.round(worth / bar, 4) * (room > 0)
        chosen = [int(draft) for draft in np.argsort(-ratios, kind="stable")[: self.width] if ratios[draft] > 1]
        size = BATCH if self.width == 1 else 4 * self.width // max(len(chosen), 1)
        return self._judge({draft: min(size, int(room[draft])) for draft in chosen})

    def _judge(self, sizes: dict[int, int]) -> Judge | None:
        """Each draft walks round the panel of cases from where it left off."""
        cells = [(d, (self._cursor[d] + k) % len(self._panel)) for d, size in sizes.items() for k in range(size)]
        self._cells = cells[: self._left()]
        return Judge("search", [(self._texts[d], self._panel[case]) for d, case in self._cells]) if cells else None

    def _first_reserve(self) -> int:
        one_pass = 2 * len(self._held)
        if self._exhaustive or not one_pass:
            return one_pass
        if one_pass > self.budget // 2:
            return self.budget // 5 * 2
        most = 1 if self.deterministic else max(4, 96 // one_pass)
        return one_pass * max(1, min(most, self.budget // 3 // one_pass))

    def _release_reserve(self) -> None:
        """Hand calls back to the search while they promise more there than in confirmation."""
        one_pass, items = 2 * len(self._held), len({item for _, item in self._held})
        leader = self._best(self._family.counts.any(1))
        gain, sd = (float(values[leader]) for values in self._family.against(0))
        share = self._family.noise_share
        if self._may_harm(leader):
            return

        def confirmed(gain: float, calls: int) -> float:
            variance = 4 * self._family.scatter * ((1 - share) / min(calls, one_pass) + share / calls)
            bar = self.margin + t_quantile(items - 1, 0.975) * math.sqrt(variance)
            return round(gain * float(ndtr((gain - bar) / math.sqrt(variance + sd * sd))), 7)

        while items > 1 and not self._exhaustive and self._left() < self.rewrite_cost + 3 * BATCH:
            smaller = self.reserve - one_pass if self.reserve > one_pass else self.reserve // 8 * 6
            further = gain * (1 + SLOWING * (self.reserve - smaller) / max(self.calls, 1))
            if smaller < min(one_pass, 48) or confirmed(further, smaller) <= confirmed(gain, self.reserve):
                return
            self.reserve = smaller

    def _may_harm(self, draft: int) -> bool:
        """Whether the search hints that a persona loses by `draft`, which takes the whole reserve to settle."""
        personas = [persona for persona, _ in self._panel]
        groups = np.array([[persona == other for other in personas] for persona in dict.fromkeys(personas)])
        gains, sds = self._family.by_group(draft, groups)
        return bool((np.round(gains + sds / 2, 7) < 0).any())

    def _confirm_step(self) -> Judge | None:
        judged = self._family.counts.sum(1) > 0
        judged[0] = False
        if not judged.any() or not self.reserve:
            self._finish(None, {})
            return None
        self._frozen = self._texts[self._best(judged)]
        self._confirmation = Confirmation(self._held, self._shares, self.reserve)
        return Judge("confirm", self._confirmation.jobs(self._texts[0], self._frozen))

    def _finish(self, gain: Interval | None, personas: dict[Hashable, Interval]) -> None:
        personas = {persona: personas.get(persona, t_interval([])) for persona in self._shares} if gain else {}
        self._result = decide(
            self._texts[0], self._frozen, gain, personas, self.calls, self.margin, self._stopped or "", self.drafts()
        )


def decide(
    start: str,
    frozen: str | None,
    gain: Interval | None,
    personas: dict[Any, Interval],
    calls: int,
    margin: float,
    stopped: str,
    drafts: list[Draft],
) -> SearchResult:
    """The frozen draft wins if its whole interval clears the margin, and no persona's shows a loss.

    A judge that repeats itself makes the slightest loss certain, so one that rewording could cause is let pass.
    """
    harmed = [persona for persona, own in personas.items() if round(own.high + min(margin, SLIGHT), 9) < 0]
    won = gain is not None and round(gain.low - margin, 9) > 0 and not harmed
    best, verdict = (frozen, "improved") if won and frozen is not None else (start, "no_gain_shown")
    return SearchResult(best, verdict, gain, frozen, personas, harmed, calls, margin, stopped, drafts)
