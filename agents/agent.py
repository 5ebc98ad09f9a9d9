"""What every agent has: a model, the prompts, the lesson and a seed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ..lessons import Lesson
from ..llm import Model, Prompt
from ..prompts import Prompts

T = TypeVar("T")


@dataclass(frozen=True)
class Agent:
    model: Model
    lesson: Lesson
    prompts: Prompts = field(default_factory=Prompts)
    seed: int = 0

    def messages(self, template: str, /, **values: Any) -> tuple[tuple[str, str], ...]:
        """Templates see the lesson without its post-test, so that no item reaches an agent unless it is passed."""
        lesson = self.lesson.model_copy(update={"items": []})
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
