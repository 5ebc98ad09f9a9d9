"""The actor: makes one change, as a note under the teacher's problems or as a full rewrite."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from ..lessons import Block, add_note, parse, remove_block
from ..lessons.figures import descriptions
from ..lessons.maths import numbers
from ..llm import Prompt, Reply
from .agent import Agent
from .replies import prose, worksheet_in
from .solver import Solution, statement

Kind = Literal["example", "faded", "hint", "misconception", "cut", "variety", "own", "reword"]

LABELS = {"example": "Worked example", "faded": "Finish the steps", "hint": "Hint", "misconception": "Watch out"}
BLANK = "\\_" * 8


@dataclass(frozen=True)
class Change:
    """`problems` pairs each problem's index with the solution to build on. `block` is what to cut or reword."""

    kind: Kind
    name: str
    problems: tuple[tuple[int, Solution | None], ...] = ()
    block: Block | None = None
    why: str = ""


class Rewrite(BaseModel):
    """The new worksheet, or why there is none."""

    text: str | None = None
    fault: str | None = None


class Actor(Agent):
    def apply(self, worksheet: str, changes: Sequence[Change], samples: Sequence[int], max_words: int) -> list[Rewrite]:
        """Each change made to `worksheet`. Examples, faded steps and cuts take no call, and the others take one."""
        prompts = {
            n: prompt for n, change in enumerate(changes) if (prompt := self._prompt(worksheet, change, max_words))
        }
        replies = self.model.ask_many(
            list(prompts.values()),
            seed=self.seed,
            phase="actor",
            samples=[samples[n] for n in prompts],
            accept=lambda reply: prose(reply.text) is not None,
        )
        written: Mapping[int, Reply] = dict(zip(prompts, replies, strict=True))
        return [_made(worksheet, change, written.get(n)) for n, change in enumerate(changes)]

    def reword(self, texts: Sequence[str], phase: str) -> list[str | None]:
        """Each text in other words, or None where the rewording changed its numbers or its length."""
        replies = self.ask([self._rewording(text, None) for text in texts], prose, phase)
        return [_faithful(text, reply) for text, reply in zip(texts, replies, strict=True)]

    def _rewording(self, text: str, instruction: str | None) -> Prompt:
        messages = self.messages("reword", text=text, instruction=instruction)
        return Prompt(messages, 20 + len(text) // 2, 0.8, prefill="<text>" * self.model.embedded)

    def _prompt(self, worksheet: str, change: Change, max_words: int) -> Prompt | None:
        if change.kind in ("variety", "own"):
            messages = self.messages("actor_rewrite", worksheet=worksheet, change=change, max_words=max_words)
            return Prompt(messages, max_tokens=200 + 3 * max_words)
        if change.kind == "reword" and change.block:
            return self._rewording(longest_line(change.block.text), self.wishes.instruction)
        if change.kind in ("hint", "misconception"):
            [(index, solution)] = change.problems
            problem = statement(parse(worksheet).problems[index])
            template = "actor_question" if self.wishes.purpose == "inquiry" else "actor_note"
            messages = self.messages(template, kind=change.kind, problem=problem, solution=solution)
            prefill = "A common mistake is" * (change.kind == "misconception")
            return Prompt(messages, 70, 0.4, ("\n",), prefill) if self.model.embedded else Prompt(messages, 100)
        return None


def prose_words(line: str) -> int:
    """How much there is to reword. A line with a figure has nothing, since its link must stay as it is."""
    return 0 if descriptions(line) else len(re.findall(r"[^\W\d]{2,}", line))


def longest_line(text: str) -> str:
    return max(text.splitlines(), key=prose_words).strip()


def worked(worksheet: str, index: int, solution: Solution) -> str:
    return _note(worksheet, index, "example", solution.lines)


def opening_steps(solution: Solution) -> list[str]:
    """The first half of the steps, stopping short of any that gives the answer away."""
    steps = solution.steps[: math.ceil(len(solution.steps) / 2)]
    return steps[: next((n for n, step in enumerate(steps) if tells(step, solution.answer)), None)]


def tells(text: str, answer: str) -> bool:
    """Whether the text gives the answer's words, or one of its numbers as a result."""
    if wanted := numbers(answer):
        results = re.findall(r"(?:=|\bis|\bare|\bgets?|\bgives?)\s*(\$?-?[\d./]+)(?![\w/]|\s*[-+×÷*])", text)
        return not set(wanted).isdisjoint(numbers(" ; ".join(results)))
    return answer.lower().strip(" .") in text.lower()


def _note(worksheet: str, index: int, kind: str, lines: Sequence[str]) -> str:
    # A star between numbers is multiplication, which Markdown would read as emphasis.
    text = re.sub(r"(?<=[\w)]) ?\* ?(?=[\d(])", " × ", "\n".join(lines))
    return add_note(worksheet, index, f"**{LABELS[kind]}.**" + ("\n" if len(lines) > 1 else " ") + text)


def _faithful(text: str, reply: str | None) -> str | None:
    reply = re.sub(r"</?text>", "", reply or "").strip()
    if not reply or sorted(numbers(reply)) != sorted(numbers(text)) or not 0.6 < len(reply) / len(text) < 1.7:
        return None
    return reply if "\n" in text else " ".join(reply.split())


def _made(worksheet: str, change: Change, reply: Reply | None) -> Rewrite:
    if reply is None:
        return Rewrite(text=_edited(worksheet, change))
    if not reply.ok:
        return Rewrite(
            fault=f"the writer's reply failed ({'refused' if reply.failure == 'malformed' else reply.failure})"
        )
    if change.kind == "reword" and change.block:
        line = longest_line(change.block.text)
        reworded = _faithful(line, reply.text)
        return (
            Rewrite(text=worksheet.replace(line, reworded, 1)) if reworded else Rewrite(fault="it changes the meaning")
        )
    if change.kind in ("variety", "own"):
        text = worksheet_in(reply.text)
        return Rewrite(text=text) if text else Rewrite(fault="the reply holds no complete worksheet")
    [(index, solution)] = change.problems
    note = re.sub(r"(?i)^\W*(?:hint|watch out)\b[\s:.!,*]*", "", " ".join(reply.text.split()))
    if not note or (solution and tells(note, solution.answer)):
        return Rewrite(fault="the note gives the answer away" if note else "the note is empty")
    return Rewrite(text=_note(worksheet, index, change.kind, [note[0].upper() + note[1:]]))


def _edited(worksheet: str, change: Change) -> str:
    if change.block:
        return remove_block(worksheet, change.block)
    for index, solution in change.problems:
        assert solution
        if change.kind == "example":
            worksheet = worked(worksheet, index, solution)
        else:
            worksheet = _note(worksheet, index, "faded", [*opening_steps(solution), f"Now finish. Answer: {BLANK}"])
    return worksheet
