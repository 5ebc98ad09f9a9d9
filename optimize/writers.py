"""Critic, actor and gates: turn a parent into drafts, and remember every attempt."""

from collections.abc import Mapping

from ..agents.actor import Actor, Change
from ..agents.critic import Critic, Memory
from ..runs.result import Draft, lineage
from ..scoring.judge import class_mean
from ..scoring.scores import by_skill
from .menu import Trial
from .studio import Studio

COST = 2  # the most calls that a draft takes: the critic's and the actor's
SHORTLIST = 3


class Writers:
    def __init__(self, studio: Studio) -> None:
        self._studio, self._original = studio, studio.lesson.worksheet
        self._menu = studio.menu()
        self._numbers = {self._original: 0}
        self._attempts: list[tuple[str, Change]] = []
        self.drafts: list[Draft] = []

    def propose(self, parent: str, count: int, gains: Mapping[str, float], free: bool = False) -> list[str | None]:
        """`count` rewrites, with None for each that is rejected or not made. `free` ones take no call."""
        studio, trials = self._studio, self._trials(gains)
        options = [change for change in self._menu.ranked(parent, trials) if change.kind == "example" or not free]
        options = options[: SHORTLIST * count]
        shortlists = [options[start::count] for start in range(min(count, len(options)))]
        numbers = range(len(self.drafts) + 1, len(self.drafts) + 1 + len(shortlists))
        kept = lineage(self.drafts, self._numbers[parent])
        memory = [Memory(d.change, t.gain, d.rejected, d in kept) for t, d in zip(trials, self.drafts, strict=True)]
        own_ideas = "own" in studio.settings.kinds and not studio.writer.embedded and not free
        with studio.meter.step("rewriting", COST * len(shortlists)):
            changes = [shortlist[0] for shortlist in shortlists]
            if len({option.kind for option in options}) > 1 or own_ideas:
                critic, scores = studio.agent(Critic), self._scores(parent)
                if studio.writer.embedded:
                    # A small critic often passes over the most promising change, so that one is always tried.
                    changes[1:] = critic.pick(scores, memory, shortlists[1:])
                else:
                    changes = critic.choose(parent, scores, memory, shortlists, numbers, own_ideas)
            rewrites = studio.agent(Actor).apply(parent, changes, numbers, studio.gates.max_words)
        texts: list[str | None] = []
        for number, change, rewrite in zip(numbers, changes, rewrites, strict=True):
            rejected = self._fault(rewrite.text) if rewrite.text else rewrite.fault or "it is empty"
            if rewrite.text and not rejected:
                self._numbers[rewrite.text] = number
            self._attempts.append((parent, change))
            self.drafts.append(
                Draft(
                    number=number,
                    parent=self._numbers[parent],
                    change=change.name,
                    why=change.why,
                    text=rewrite.text,
                    rejected=rejected,
                )
            )
            texts.append(None if rejected else rewrite.text)
        return texts + [None] * (count - len(texts))

    def untried(self, worksheet: str, gains: Mapping[str, float]) -> list[str]:
        """Additions that are still open, each with its reason."""
        changes = self._menu.ranked(worksheet, self._trials(gains))
        return [f"{change.name}. {change.why}" for change in changes if not change.block]

    def _fault(self, text: str) -> str | None:
        for known, number in self._numbers.items():
            if known.split() == text.split():
                return f"it repeats draft {number}" if number else "it changes nothing"
        return self._studio.gates(text) or self._studio.limits(text, self._studio.solutions)

    def _trials(self, gains: Mapping[str, float]) -> list[Trial]:
        return [
            Trial(
                parent,
                change,
                round(gains[draft.text or ""] - gains.get(parent, 0), 4)
                if not draft.rejected and draft.text in gains
                else None,
            )
            for (parent, change), draft in zip(self._attempts, self.drafts, strict=True)
        ]

    def _scores(self, worksheet: str) -> dict[str, float]:
        """What the critic may know: means over the search items, without the judge's reasons."""
        lesson = self._studio.lesson
        seen = [one for one in self._studio.judge.judgments if one.worksheet == worksheet and one.phase != "confirm"]
        means = {
            f"{name} students": class_mean([one for one in seen if one.persona == name], lesson.shares)
            for name in lesson.shares
        }
        if len(lesson.skills) > 1:
            means |= {f"the skill of {skill}": mean for skill, mean in by_skill(seen, lesson).items()}
        return {name: mean for name, mean in means.items() if mean is not None}
