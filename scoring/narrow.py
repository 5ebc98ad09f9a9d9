"""The embedded judge. A small model cannot forecast a test result, but it can answer narrow questions.

It says which sentences are filler and, of each passage, whether it teaches, explains, is correct and shows how to do
the item. A fixed formula turns the answers and the persona's level into a chance. The scale is not calibrated on
students: only differences between worksheets mean anything.
"""

import math
import re
from collections.abc import Iterable, Sequence
from typing import Any

from ..agents.evaluator import Evaluator
from ..lessons import Item, Persona
from ..lessons.maths import check
from .gates import flatters
from .passages import Passages, filtered, passages, words

Question = tuple[str, str, Item | None]  # what is asked, of which text, about which item

SORTS = ("Content", "Filler", "Praise")
UNSURE = (-1.5, 0.6)  # log odds of a sentence being content, between which a second question decides
SPECIFIC = -4.9  # what the two answers must add up to
WORTH_ASKING = -3.0  # log odds of teaching, below which a passage counts for nothing
WEIGHTS = (0.75, 0.4, 0.25, 0.15)  # of the passages that serve an item best; later ones add nothing
# For each question, the log odds that count as half a Yes, and how far from there a clear answer lies.
CURVES = {"explains": (-2.0, 1.5), "correct": (2.0, 1.5), "shows": (-1.5, 1.5)}


class NarrowReader:
    def __init__(self, evaluator: Evaluator) -> None:
        self.evaluator = evaluator
        lesson = evaluator.lesson
        self._sample = lesson.items[0]
        self._topic = lesson.objective or f"Its test has questions like: {self._sample.question}"
        self._odds: dict[Question, float] = {}

    def chances(self, jobs: Sequence[tuple[str, Persona, Item]], phase: str) -> list[float | None]:
        """Each question is asked once, so a draft costs only the passages that it adds."""
        sheets = list(dict.fromkeys(text for text, _, _ in jobs))
        sentences = [sentence for text in sheets for sentence in _doubtful(text)]
        self._ask([("sort", sentence, None) for sentence in sentences], phase)
        unsure = [sentence for sentence in sentences if UNSURE[0] <= self._odds["sort", sentence, None] < UNSURE[1]]
        self._ask([("specific", sentence, self._sample) for sentence in unsure], phase)
        kept = {text: filtered(text, self._keeps) for text in sheets}
        parts = {text: passages(kept[text]) for text in sheets}
        sound = {text: [part for part in parts[text].teaching if not check(part).errors] for text in sheets}
        self._ask([("teaches", part, None) for text in sheets for part in sound[text]], phase)
        teaching = {text: [part for part in sound[text] if self._may_teach(part)] for text in sheets}
        self._ask(
            [(ask, part, None) for text in sheets for part in teaching[text] for ask in ("explains", "correct")]
            + [("shows", part, item) for text, _, item in jobs for part in teaching[text] + parts[text].practice],
            phase,
        )
        focus = {text: _focus(text, kept[text], len(parts[text].teaching) - len(sound[text])) for text in sheets}
        chances = (
            _chance(
                persona.level(item.skill),
                self._taught(teaching[text], item),
                self._practised(parts[text], item),
                focus[text],
            )
            for text, persona, item in jobs
        )
        return [None if math.isnan(chance) else round(chance, 4) for chance in chances]

    def _ask(self, questions: Iterable[Question], phase: str) -> None:
        new = [question for question in dict.fromkeys(questions) if question not in self._odds]
        if not new:
            return
        if new[0][0] == "sort":
            values: list[dict[str, Any]] = [{"sentence": text, "topic": self._topic} for _, text, _ in new]
            odds = self.evaluator.odds("judge_sentence", values, phase, SORTS)
        else:
            values = [{"ask": ask, "passage": text, "item": item} for ask, text, item in new]
            odds = self.evaluator.odds("judge_passage", values, phase)
        self._odds |= {question: math.nan if odd is None else odd for question, odd in zip(new, odds, strict=True)}

    def _keeps(self, sentence: str, numbered: bool) -> bool:
        """Out of context, a line of a problem can look like small talk, so those get the benefit of the doubt."""
        content = self._odds.get(("sort", sentence, None), math.inf)
        if flatters(sentence) or content < UNSURE[0]:
            return False
        specific = self._odds.get(("specific", sentence, self._sample), math.inf)
        return numbered or bool(re.search(r"\d", sentence)) or not content + specific < SPECIFIC

    def _may_teach(self, passage: str) -> bool:
        return not self._odds["teaches", passage, None] < WORTH_ASKING

    def _yes(self, ask: str, passage: str, item: Item | None = None, lenience: float = 0) -> float:
        middle, width = CURVES[ask]
        return (1 + math.tanh((self._odds[ask, passage, item] + lenience - middle) / width / 2)) / 2

    def _teaches(self, passage: str) -> float:
        """It rises from zero at `WORTH_ASKING`, so that a small change of wording cannot make a score jump."""
        return math.tanh((self._odds["teaches", passage, None] - WORTH_ASKING) / 4)

    def _taught(self, teaching: list[str], item: Item) -> float:
        values = [
            self._teaches(part)
            * self._yes("correct", part)
            * (1 + self._yes("explains", part))
            / 2
            * self._yes("shows", part, item)
            for part in teaching
        ]
        if any(map(math.isnan, values)):
            return math.nan
        best = sorted(values, reverse=True)
        return 1 - math.prod(1 - weight * value for weight, value in zip(WEIGHTS, best, strict=False))

    def _practised(self, parts: Passages, item: Item) -> float:
        """Problems show nothing, so a mild No means that they are on the topic."""
        relevance = [self._yes("shows", part, item, lenience=2.5) for part in parts.practice]
        return (
            math.nan
            if math.isnan(sum(relevance))
            else max(relevance, default=0) * parts.unworked / (parts.unworked + 2)
        )


def _doubtful(worksheet: str) -> list[str]:
    """The sentences that could be filler: those in words, other than working."""
    found: list[str] = []
    filtered(worksheet, lambda sentence, _: bool(found.append(sentence)))
    return [
        text
        for text in found
        if len(re.findall(r"[^\W\d]{2,}", text)) > 1 + bool(re.search(r"\d", text)) and "=" not in text
    ]


def _focus(worksheet: str, kept: str, wrong: int) -> float:
    """Every word costs a little attention, filler costs more, and false maths misleads."""
    return 0.7**wrong / (1 + words(kept) / 4000 + (words(worksheet) - words(kept)) / 500)


def _chance(level: float, taught: float, practised: float, focus: float) -> float:
    """Examples do most for novices, and unaided practice for strong students (the expertise reversal effect)."""
    skill = (level - 1) / 4
    prior = 0.05 + 0.8 * skill
    missed = (1 - (0.8 - 0.35 * skill) * taught) * (1 - (0.06 + 0.24 * skill) * practised)
    return prior + (1 - prior) * (1 - missed) * focus
