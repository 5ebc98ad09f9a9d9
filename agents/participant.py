"""The simulated participant of Hewitt, Ashokkumar, Ghezae and Willer (2024): sees one condition, answers a question."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby
from statistics import fmean
from string import ascii_uppercase

from ..llm import Model, Prompt
from ..prompts import Prompts

WORDINGS = 3  # in participant.j2
POINTS = 11  # offered to the embedded model, of a scale whose numbers are not single tokens

_LABEL = r"(?i:(?:my |final )?(?:answer|rating|response|choice|option)(?: is)?)"
_ANSWER = re.compile(
    rf"""[\s*_"'(\[]*(?:{_LABEL}[\s*_:"'(\[]*)?"""
    r"(?:(?P<letter>[A-Z](?=[*_\"')\]]|[.:](?:\s|$)| [-–—] |$)|[a-z]\W*$)"
    r"|[$£€]?(?P<number>[-+]?\d+(?:\.\d+)?)(?![.,]?\d|\s*(?:-|–|to |or )\s*\d))"
)


@dataclass(frozen=True)
class Trial:
    """What one person sees and is asked. The outcome runs from 0 to 1.

    With `options` it is whether the one at index `right` is chosen, or else the chosen one's place among them.
    Without, it is the answer's place on `scale`.
    """

    population: str
    text: str
    question: str
    options: tuple[str, ...] = ()
    right: int | None = None
    scale: tuple[float, float] = (0, 1)
    setting: str = ""
    profile: str = ""


@dataclass(frozen=True)
class Participant:
    model: Model
    prompts: Prompts = field(default_factory=Prompts)
    seed: int = 0

    def outcomes(self, trials: Sequence[Trial], repeats: int) -> list[list[float | None]]:
        """Each trial's outcomes, None where a call failed. The repeats take the prompt's wordings in turn.

        The embedded model's probabilities give the mean outcome exactly, so it is asked each wording at most once.
        """
        if self.model.embedded:
            repeats = min(repeats, WORDINGS)
            found = self._expected([(_in_tokens(one), turn) for one in trials for turn in range(repeats)])
        else:
            found = self._sampled([(one, turn) for one in trials for turn in range(repeats)])
        return [found[start : start + repeats] for start in range(0, len(found), repeats)]

    def _messages(self, trial: Trial, turn: int) -> tuple[tuple[str, str], ...]:
        options = list(zip(ascii_uppercase, trial.options, strict=False))
        return self.prompts.messages(
            "participant", trial=replace(trial, right=None), options=options, wording=turn % WORDINGS
        )

    def _expected(self, asked: list[tuple[Trial, int]]) -> list[float | None]:
        prompts = [Prompt(self._messages(trial, turn), choices=_choices(trial)) for trial, turn in asked]
        replies = self.model.ask_many(prompts, phase="participants")
        return [
            fmean(
                [read_outcome(trial, choice) or 0 for choice in prompt.choices],
                [math.exp(logprob - max(reply.logprobs)) for logprob in reply.logprobs],
            )
            if reply.ok
            else None
            for (trial, _), prompt, reply in zip(asked, prompts, replies, strict=True)
        ]

    def _sampled(self, asked: list[tuple[Trial, int]]) -> list[float | None]:
        found: list[float | None] = []
        # A batch has one test of a usable reply, so trials are batched by the answers that they allow.
        for _, same in groupby(asked, lambda pair: (len(pair[0].options), pair[0].scale)):
            batch = list(same)
            read = partial(read_outcome, batch[0][0])
            replies = self.model.ask_many(
                [Prompt(self._messages(trial, turn), max_tokens=60) for trial, turn in batch],
                seed=self.seed,
                phase="participants",
                accept=lambda reply, read=read: read(reply.text) is not None,
            )
            found += [
                read_outcome(trial, reply.text) if reply.ok else None
                for (trial, _), reply in zip(batch, replies, strict=True)
            ]
        return found


def read_outcome(trial: Trial, reply: str) -> float | None:
    """The outcome of the answer that opens the reply's last line, or else its first. Off the scale, it is None."""
    lines = reply.replace("−", "-").strip().splitlines() or [""]
    found = _ANSWER.match(lines[-1].strip()) or _ANSWER.match(lines[0].strip())
    if found and found["letter"] and trial.options:
        index = ascii_uppercase.index(found["letter"][0].upper())
        if index < len(trial.options):
            return index / (len(trial.options) - 1) if trial.right is None else float(index == trial.right)
    if found and found["number"] and not trial.options:
        low, high = trial.scale
        if low <= float(found["number"]) <= high:
            return (float(found["number"]) - low) / (high - low)
    return None


def _in_tokens(trial: Trial) -> Trial:
    """The trial with answers of one token each: a scale other than single digits becomes lettered points."""
    low, high = trial.scale
    whole = low % 1 == high % 1 == 0
    if trial.options or (whole and low >= 0 and high <= 9):
        return trial
    steps = int(high - low) if whole and high - low < POINTS else POINTS - 1
    return replace(trial, options=tuple(f"{low + (high - low) * step / steps:g}" for step in range(steps + 1)))


def _choices(trial: Trial) -> tuple[str, ...]:
    low, high = map(int, trial.scale)
    return tuple(ascii_uppercase[: len(trial.options)] or map(str, range(low, high + 1)))
