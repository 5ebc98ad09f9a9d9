"""Write replies and read token probabilities, many requests at a time, over one token tree."""

import hashlib
import re
import threading
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import torch

from ..types import CUT_OFF, EMPTY, Prompt, Reply, Request
from .hardware import hardware
from .tree import CHUNK, TokenTree
from .weights import load

WIDTH = 24  # replies written at once
SLOTS = 6144  # tokens kept in the tree, unless one request needs more
MAX_TOKENS = 400
TEMPERATURE = 0.7
TOP_K = 40


@dataclass
class _Job:
    index: int
    request: Request
    tokens: list[int]
    limit: int
    rng: torch.Generator
    path: list[int] = field(default_factory=list)
    written: list[int] = field(default_factory=list)


class Decoder:
    def __init__(self, model: Any, tokenizer: Any) -> None:
        self.model, self.tokenizer = model, tokenizer
        self._tree = TokenTree(model, SLOTS)
        self._lock = threading.Lock()
        self._first_token = cache(lambda text: tokenizer.encode(text, add_special_tokens=False)[0])
        ends = model.generation_config.eos_token_id
        self._ends = {tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])}
        self._special = re.compile("|".join(re.escape(token) for token in tokenizer.get_added_vocab() if token.strip()))

    def encode(self, prompt: Prompt) -> list[int]:
        # A worksheet that spells out a control token is only text.
        messages = [
            {"role": role, "content": self._special.sub(lambda found: f"{found[0][:1]} {found[0][1:]}", content)}
            for role, content in prompt.messages
        ]
        if "/system_override" in self.tokenizer.chat_template:
            # Otherwise SmolLM3's template writes today's date, and scores would change from day to day.
            system = messages.pop(0)["content"] if messages[0]["role"] == "system" else "You are a helpful assistant."
            messages.insert(0, {"role": "system", "content": f"{system}/system_override"})
        text = self.tokenizer.apply_chat_template(
            messages, tokenize=False, add_generation_prompt=True, enable_thinking=False
        )
        return self.tokenizer.encode(text + prompt.prefill, add_special_tokens=False)

    def run(self, requests: Sequence[Request]) -> Iterator[tuple[int, Reply]]:
        context = self.model.config.max_position_embeddings
        jobs = [self._job(index, request) for index, request in enumerate(requests)]
        for job in jobs:
            if len(job.tokens) + job.limit > context:
                yield job.index, Reply(failure=f"the prompt is too long for the model's {context} tokens")
        # Sorting puts prompts that share a prefix side by side.
        waiting = deque(sorted((j for j in jobs if len(j.tokens) + j.limit <= context), key=lambda job: job.tokens))
        with self._lock:
            longest = max((len(job.tokens) + job.limit for job in waiting), default=0)
            if longest > self._tree.capacity:
                self._tree = TokenTree(self.model, longest + SLOTS // 2)
            try:
                yield from self._decode(waiting)
            finally:
                if self._tree.waiting:  # An interrupted pass leaves slots that were never filled.
                    self._tree.keep_only([])

    def _job(self, index: int, request: Request) -> _Job:
        prompt = request.prompt
        seed = int.from_bytes(hashlib.sha256(repr(request).encode()).digest()[:7])
        limit = 0 if prompt.choices else prompt.max_tokens or MAX_TOKENS
        return _Job(index, request, self.encode(prompt), limit, torch.Generator().manual_seed(seed))

    def _decode(self, waiting: deque[_Job]) -> Iterator[tuple[int, Reply]]:
        active: list[_Job] = []
        while waiting or active:
            while waiting and self._admit(waiting[0], active):
                active.append(waiting.popleft())
            stepped, active = active, []
            for job, logits in zip(stepped, self._tree.compute([job.path for job in stepped]), strict=True):
                if reply := self._read(job, logits) if job.request.prompt.choices else self._write(job, logits):
                    yield job.index, reply
                else:
                    self._tree.extend(job.path, job.written[-1:])
                    active.append(job)

    def _admit(self, job: _Job, active: list[_Job]) -> bool:
        """Put the job's prompt in the tree, if there is room for it and for all that the active jobs may write."""
        if self._tree.waiting >= CHUNK and not job.limit or sum(other.limit > 0 for other in active) >= WIDTH:
            return False
        path = self._tree.known(job.tokens)
        needed = len(job.tokens) - len(path) + sum(other.limit - len(other.written) for other in [job, *active])
        in_use = [path, *(other.path for other in active)]
        if needed > self._tree.room:
            # A start that several prompts shared is likely to come again, as a passage does with the held-out items.
            self._tree.keep_only(in_use, spare=self._tree.capacity * 3 // 4)
        # A reading can wait its turn for room, but writing is far cheaper in one batch.
        if needed > self._tree.room and (job.limit or not active):
            self._tree.keep_only(in_use)
        if needed > self._tree.room:
            return False
        job.path = path
        self._tree.extend(path, job.tokens[len(path) :])
        return True

    def _read(self, job: _Job, logits: torch.Tensor) -> Reply:
        firsts = [self._first_token(choice) for choice in job.request.prompt.choices]
        logprobs = logits.log_softmax(0)[firsts].tolist()
        return Reply(logprobs=tuple(round(value, 3) for value in logprobs), tokens_in=len(job.tokens))

    def _write(self, job: _Job, logits: torch.Tensor) -> Reply | None:
        """Add one token, and return the reply if that finishes it."""
        prompt = job.request.prompt
        temperature = TEMPERATURE if prompt.temperature is None else prompt.temperature
        top, tokens = logits.topk(TOP_K)
        choice = torch.multinomial((top / temperature).softmax(0), 1, generator=job.rng) if temperature else 0
        job.written.append(token := int(tokens[choice]))
        text = self.tokenizer.backend_tokenizer.decode(job.written[: -1 if token in self._ends else None])
        stops = [text.index(stop) for stop in prompt.stop if stop in text]
        enough = prompt.enough and text.endswith("\n") and prompt.enough(prompt.prefill + text)
        finished = stops or token in self._ends or enough
        if not finished and len(job.written) < job.limit:
            return None
        text = text[: min(stops, default=None)]
        failure = CUT_OFF if not finished else None if text.strip() else EMPTY
        return Reply(prompt.prefill + text, failure, tokens_in=len(job.tokens), tokens_out=len(job.written))


@cache
def decoder(name: str) -> Decoder:
    """One copy of each model, shared by every agent that names it."""
    return Decoder(*load(name, hardware()))
