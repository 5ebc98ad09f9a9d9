"""Tokens billed for a confirmed gain, by our loop and by the published one, on a simulated classroom.

Both run whole, with their real prompts. A scripted model answers them, and gives both the same writer: each rewrite
adds one tip to its parent, and has the effect that the classroom draws for it.
"""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean, stdev
from tempfile import TemporaryDirectory

from ...agents.replies import between
from ...lessons import Lesson, load_lesson
from ...llm import Model, Recording, Reply, Request
from ...llm.types import CHARACTERS_PER_TOKEN
from ...optimize import Settings
from ...optimize.run import new_studio, plan_for, rehearse
from .classrooms import WORLDS, Classroom

REASONS = "The worksheet sets problems of this kind, and this student has some of the skills that they need. " * 3
SOLUTIONS = 0.25  # what the positive control's worked solutions are worth; neither writer can add any
RUNS = [("he-yueya-2024", None), ("he-yueya-2024", 1200), ("lessonlab", 600), ("lessonlab", 1200), ("lessonlab", 1800)]


class ScriptedClass:
    """A backend that turns worksheets into the classroom's drafts, and counts four characters to a token."""

    identity = "scripted"

    def __init__(self, lesson: Lesson, room: Classroom) -> None:
        self._lesson, self._room = lesson, room
        self.drafts = {lesson.worksheet.strip(): room.start}

    def run(self, requests: Sequence[Request]) -> Iterator[tuple[int, Reply]]:
        for index, request in enumerate(requests):
            messages = [text for _, text in request.prompt.messages]
            text = self._answer(request.phase, messages[-1])
            tokens_in, tokens_out = (size // CHARACTERS_PER_TOKEN for size in (sum(map(len, messages)), len(text)))
            yield index, Reply(text, tokens_in=tokens_in, tokens_out=tokens_out)

    def _answer(self, phase: str, message: str) -> str:
        # The published actor is shown its worksheets from worst to best, and then a pair of tags around "and".
        page = next((page for page in reversed(between("worksheet", message)) if page != "and"), "")
        if phase == "actor":
            child = self._room.propose(self.drafts[page])
            page += f"\n\nTip {child.split()[1]}: read the problem again, and check your answer against it."
            self.drafts[page] = child
            return f"<worksheet>\n{page}\n</worksheet>"
        if phase == "critic":
            return "Why: The class needs more guidance on how to begin each problem.\nChange: Add a tip."
        if phase == "rewordings":
            return between("text", message)[0].replace("Solve", "Work out")
        if phase == "solve":
            return f"Steps:\n{REASONS}\nAnswer: unknown"
        return f"{REASONS}\nChance: {round(100 * self._chance(page, message))}"

    def _chance(self, page: str, message: str) -> float:
        persona = next(n for n, one in enumerate(self._lesson.personas) if one.description in message)
        item = next(n for n, one in enumerate(self._lesson.items) if f"Test question: {one.question}\n" in message)
        if page not in self.drafts:
            self.drafts[page] = self._room.reword(self._room.start)
        return min(1.0, self._room.judge(self.drafts[page], (persona, item)) + SOLUTIONS * ("Worked example" in page))


def run(world: str, protocol: str, budget: int | None, seed: int) -> tuple[float, float, int, int]:
    """The confirmed gain (zero unless the verdict is `improved`), the true gain, the calls and the tokens."""
    lesson, room = load_lesson("systems-of-equations"), Classroom(WORLDS[world], seed)
    given = {"budget": budget, "seed": seed, "protocol": protocol, "changes": ["variety", "own"]}
    plan = plan_for(lesson, Settings.model_validate({"judge": "scripted", "writer": "scripted", **given}), None)
    script = ScriptedClass(lesson, room)
    with TemporaryDirectory() as folder:
        judge, writer = (Model("scripted", cache=folder, backend=script) for _ in range(2))
        result, _, _ = rehearse(new_studio(plan, judge, writer, Recording(Path(folder, "notes.jsonl")), None))
    tokens = sum(model.usage.tokens_in + model.usage.tokens_out for model in (judge, writer))
    confirmed = result.gain.estimate if result.gain and result.verdict == "improved" else 0.0
    return confirmed, room.true_gain(script.drafts[result.worksheet.strip()]), result.calls, tokens


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m lessonlab.evals.benchmarks.tokens", description=__doc__)
    parser.add_argument("--world", choices=("even", "hard", "rare"), default="even")
    parser.add_argument("--seeds", type=int, choices=range(2, 1001), default=10, metavar="N")
    args = parser.parse_args(argv)
    print("| Protocol | Calls | Tokens | Confirmed gain | True gain |\n| --- | --- | --- | --- | --- |")
    for protocol, budget in RUNS:
        *gains, calls, tokens = zip(
            *(run(args.world, protocol, budget, seed) for seed in range(args.seeds)), strict=True
        )
        shown = " | ".join(f"{fmean(one):.3f} ± {stdev(one) / args.seeds**0.5:.3f}" for one in gains)
        print(f"| `{protocol}` | {fmean(calls):,.0f} | {fmean(tokens):,.0f} | {shown} |", flush=True)


if __name__ == "__main__":
    main()
