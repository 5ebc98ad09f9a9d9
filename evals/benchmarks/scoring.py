"""Score one worksheet for 6 personas and 8 items, with the token tree and with one plain forward pass per prompt."""

import argparse
from collections.abc import Iterator, Sequence
from tempfile import TemporaryDirectory
from time import perf_counter

import torch

from ...agents.evaluator import Evaluator
from ...lessons import Lesson, Persona
from ...llm import Model, Prompt, Reply, Request
from ...llm.local import DEFAULT
from ...llm.local.decoding import Decoder, decoder
from ...llm.types import Backend
from ...runs.folder import RunFolder
from ...scoring.judge import Job, Judge, cases


class Plain:
    """The same weights under transformers' own attention. Each prompt is timed once, and charged whenever asked."""

    identity = "plain"

    def __init__(self, loaded: Decoder) -> None:
        self._loaded, self.charged = loaded, 0.0
        self.known: dict[Prompt, tuple[Reply, float]] = {}
        loaded.model.set_attn_implementation("sdpa")

    def run(self, requests: Sequence[Request]) -> Iterator[tuple[int, Reply]]:
        for index, prompt in enumerate(request.prompt for request in requests):
            reply, seconds = self.known[prompt] = self.known.get(prompt) or self._forward(prompt)
            self.charged += seconds
            yield index, reply

    @torch.inference_mode()
    def _forward(self, prompt: Prompt) -> tuple[Reply, float]:
        start, loaded = perf_counter(), self._loaded
        logits = loaded.model(torch.tensor([loaded.encode(prompt)]).to(loaded.model.device), logits_to_keep=1).logits
        firsts = [loaded.tokenizer.encode(choice, add_special_tokens=False)[0] for choice in prompt.choices]
        return Reply(logprobs=tuple(logits[0, -1].float().log_softmax(0)[firsts].tolist())), perf_counter() - start


def judged(name: str, lesson: Lesson, jobs: Sequence[Job], backend: Backend | None = None) -> list[float]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as cache:
        judge = Judge(Evaluator(Model(f"local/{name}", cache=cache, backend=backend), lesson))
        return [score for score in judge(jobs, "score") if score is not None]


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m lessonlab.evals.benchmarks.scoring", description=__doc__)
    parser.add_argument("--model", default=DEFAULT, help="a hub name or a folder")
    name, run = parser.parse_args(argv).model, RunFolder.find("systems-of-equations")
    lesson, worksheet = run.plan().lesson, run.result().worksheet
    levels = [dict(zip(lesson.skills, (1 + n % 5, 1 + n // 2), strict=True)) for n in range(6)]
    personas = [Persona(name=f"persona {n}", levels=own) for n, own in enumerate(levels)]
    lesson = lesson.model_copy(update={"personas": personas, "items": lesson.items[:8]})
    jobs, loaded = [(worksheet, case) for case in cases(lesson)], decoder(name)

    start = perf_counter()
    ours = judged(name, lesson, jobs)
    seconds, plain = perf_counter() - start, Plain(loaded)
    theirs = [score for job in jobs for score in judged(name, lesson, [job], plain)]
    once = sum(taken for _, taken in plain.known.values())
    gaps = [one - other for one, other in zip(ours, theirs, strict=True)]
    print(f"lessonlab: {seconds:.1f} s")
    print(f"plain, each judgment on its own: {plain.charged:.0f} s ({plain.charged / seconds:.1f} times as long)")
    print(f"plain, each of {len(plain.known)} distinct prompts once: {once:.0f} s ({once / seconds:.1f} times)")
    print(f"difference: {abs(sum(gaps)) / len(gaps):.4f} in the score, at most {max(map(abs, gaps)):.4f} in a judgment")


if __name__ == "__main__":
    main()
