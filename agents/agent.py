"""What every agent has: a model, the prompts, the lesson, a seed and the teacher's wishes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from ..lessons import Lesson
from ..llm import Model, Prompt
from ..prompts import Prompts

T = TypeVar("T")
Purpose = Literal["practice", "quiz", "inquiry"]


@dataclass(frozen=True)
class Wishes:
    """What the teacher asks of every change."""

    purpose: Purpose = "practice"
    instruction: str | None = None
    edit_problems: bool = False


@dataclass(frozen=True)
class Agent:
    model: Model
    lesson: Lesson
    prompts: Prompts = field(default_factory=Prompts)
    seed: int = 0
    wishes: Wishes = Wishes()

    def messages(self, template: str, /, **values: Any) -> tuple[tuple[str, str], ...]:
        """Templates see the lesson without its post-test and key, so that neither reaches an agent unless passed."""
        lesson = self.lesson.model_copy(update={"items": [], "key": None})
        values = vars(self.wishes) | values
        return self.prompts.messages(template, lesson=lesson, embedded=self.model.embedded, **values)

    def ask(
        self,
        prompts: Sequence[Prompt],
        read: Callable[[str], T | None],
        phase: str,
        samples: Sequence[int] | None = None,
    ) -> list[T | None]:
        """Each reply as `read` understands it. A failed or unreadable one is None, and is not cached."""
        replies = self.model.ask_many(
            prompts, seed=self.seed, phase=phase, samples=samples, accept=lambda reply: read(reply.text) is not None
        )
        return [read(reply.text) if reply.ok else None for reply in replies]

    def weigh(
        self, template: str, questions: Sequence[dict[str, Any]], phase: str, choices: tuple[str, ...]
    ) -> list[tuple[float, ...]]:
        """For each question, the choices' log probabilities, or none if the call failed. Embedded models only."""
        prompts = [_question(self.messages(template, **values), choices) for values in questions]
        return [reply.logprobs for reply in self.model.ask_many(prompts, phase=phase)]


def _question(messages: tuple[tuple[str, str], ...], choices: tuple[str, ...]) -> Prompt:
    """A template that ends in the model's own turn has the answer follow on, after a space."""
    role, last = messages[-1]
    if role == "assistant":
        return Prompt(messages[:-1], prefill=last, choices=tuple(f" {choice}" for choice in choices))
    return Prompt(messages, choices=choices)
