"""Ask a model: from the run's recording, else from the cache, else live."""

import os
from collections import Counter
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any

from .cache import Cache
from .failures import FailureStreak
from .keys import request_key
from .recording import Recording, excerpt
from .spending import Spending
from .till import Till
from .types import MALFORMED, Backend, ModelError, Prompt, Reply, Request, Servers

Accept = Callable[[Reply], bool]


@dataclass
class Usage:
    """What a model was asked. Only the `live` figures differ between a run and its replay."""

    requests: int = 0
    tokens_in: int = 0
    tokens_out: int = 0
    live_requests: int = 0
    live_tokens_in: int = 0
    live_tokens_out: int = 0


class Model:
    """A model by name: `local`, `local/NAME`, `provider/NAME`, or any name served at `base_url`.

    With `spending`, its calls are priced and kept under any cap.
    """

    def __init__(
        self,
        name: str = "local",
        base_url: Servers = None,
        cache: str | os.PathLike[str] | None = None,
        concurrency: int = 8,
        recording: Recording | None = None,
        backend: Backend | None = None,
        on_progress: Callable[[int, int], None] | None = None,
        spending: Spending | None = None,
    ) -> None:
        if concurrency < 1:
            raise ModelError(f"The concurrency is {concurrency}; it must be at least 1.")
        self.name = name
        self.embedded = name.partition("/")[0] == "local"
        self.usage = Usage()
        self.recording = recording
        self.on_progress = on_progress
        self.spending = spending
        self._base_urls = pool_of(base_url)
        self._till = Till(name, spending) if spending and not self.embedded else None
        self._concurrency = concurrency
        self._cache = Cache(cache)
        self._backend = backend
        self._streak = FailureStreak(name)
        self._returned_failures: set[str] = set()

    @property
    def cost(self) -> float | None:
        """US dollars for the live calls. None if the price or the token counts are unknown, or without `spending`."""
        if self.embedded or not self.usage.live_requests:
            return 0.0
        return self._till.cost if self._till else None

    @property
    def usual_cost(self) -> float:
        """What a call has cost on average, or would have without any cache. Zero if that is unknown."""
        usage, price = self.usage, self._till and self._till.price
        return (
            price.of(usage.tokens_in // usage.requests, usage.tokens_out // usage.requests)
            if price and usage.requests
            else 0.0
        )

    def ask(
        self, prompt: str | Prompt, *, seed: int = 0, phase: str = "", sample: int = 0, accept: Accept | None = None
    ) -> Reply:
        """Answer one prompt. Asking again gives the same reply unless the seed, phase or sample differs."""
        return self.ask_many([prompt], seed=seed, phase=phase, samples=[sample], accept=accept)[0]

    def ask_many(
        self,
        prompts: Sequence[str | Prompt],
        *,
        seed: int = 0,
        phase: str = "",
        samples: Sequence[int] | None = None,
        accept: Accept | None = None,
    ) -> list[Reply]:
        """Answer the prompts, in their order.

        The n-th copy of a prompt is sample n, unless `samples` gives the numbers. A reply that `accept`
        refuses fails as "malformed". Too many failures raise ModelError.
        """
        requests = _number(prompts, seed, phase, samples)
        keys = [request_key(request, self.name) for request in requests]
        answers = self._answer(dict(zip(keys, requests, strict=True)), phase, accept)
        replies = [answers[key] for key in keys]
        self.usage.requests += len(replies)
        self.usage.tokens_in += sum(reply.tokens_in for reply in answers.values())
        self.usage.tokens_out += sum(reply.tokens_out for reply in answers.values())
        return replies

    def _answer(self, batch: dict[str, Request], phase: str, accept: Accept | None) -> dict[str, Reply]:
        answers: dict[str, Reply] = {}
        failures: dict[str, str] = {}
        try:
            with closing(self._arrivals(batch, phase, accept)) as arrivals:
                for key, reply in arrivals:
                    answers[key] = reply
                    if self.on_progress:
                        self.on_progress(len(answers), len(batch))
                    if reply.failure is not None:
                        failures[key] = reply.failure
                        self._streak.check(failures.values(), len(batch))
        except ModelError:
            # The run's path so far depends on the failures that it was given, and on no others.
            if self.recording:
                self.recording.retract(failures.keys() - self._returned_failures)
            raise
        self._streak.finish(failures.values(), len(batch))
        self._returned_failures.update(failures)
        return answers

    def _arrivals(self, batch: dict[str, Request], phase: str, accept: Accept | None) -> Generator[tuple[str, Reply]]:
        """Each request's reply, once it is on disk."""
        recording = self.recording
        unrecorded: dict[str, Request] = {}
        for key, request in batch.items():
            if recording and (reply := recording.get(key)):
                yield key, _vet(reply, accept)
            elif recording and recording.replay:
                raise recording.lacks(
                    f"the call to {self.name} in phase {phase!r}, sample {request.sample}, ending {excerpt(request)!r}"
                )
            else:
                unrecorded[key] = request
        if unrecorded:
            for key, reply in self._fetch(unrecorded, accept):
                if recording:
                    recording.add(key, replace(batch[key], phase=phase), reply)
                yield key, reply

    def _fetch(self, batch: dict[str, Request], accept: Accept | None) -> Generator[tuple[str, Reply]]:
        """Each request's reply, from the cache or else live."""
        backend = self._backend = self._backend or self._connect()
        identity = backend.identity
        live: list[tuple[str, str]] = []
        for key, request in batch.items():
            cache_key = request_key(request, self.name, identity)
            if (reply := self._cache.get(cache_key)) and _vet(reply, accept).ok:
                yield key, reply
            else:
                live.append((key, cache_key))
        if live:
            for index, reply in backend.run([batch[key] for key, _ in live]):
                key, cache_key = live[index]
                self.usage.live_requests += 1
                self.usage.live_tokens_in += reply.tokens_in
                self.usage.live_tokens_out += reply.tokens_out
                reply = _vet(reply, accept)
                self._cache.put(cache_key, reply)
                yield key, reply

    def _connect(self) -> Backend:
        if not self.embedded:
            from .hosted import HostedBackend

            return HostedBackend(self.name, self._base_urls, self._concurrency, self._till)
        if self._base_urls:
            raise ModelError("The embedded model takes no base URL. Name the server's model: --model openai/NAME.")
        from .local import LocalBackend

        # pyright does not accept a cached_property for a protocol's property.
        return LocalBackend(self.name.partition("/")[2])  # pyright: ignore[reportReturnType]


def models(names: Sequence[str], base_url: Servers = None, **options: Any) -> list[Model]:
    """A model for each name. `base_url` serves those that are not embedded."""
    served = [name for name in names if not Model(name).embedded] or names
    return [Model(name, base_url if name in served else None, **options) for name in names]


def pool_of(base_url: Servers) -> list[str]:
    """Each server once, in an order that does not depend on how they were given."""
    urls = [base_url] if isinstance(base_url, str) else base_url or []
    return sorted({url.rstrip("/") for url in urls if url})


def _number(prompts: Sequence[str | Prompt], seed: int, phase: str, samples: Sequence[int] | None) -> list[Request]:
    if isinstance(prompts, str):
        raise TypeError("ask_many takes a list of prompts; use ask for one.")
    if samples is not None and len(samples) != len(prompts):
        raise ValueError(f"{len(samples)} sample numbers were given for {len(prompts)} prompts.")
    copies: Counter[Prompt] = Counter()
    requests = []
    for index, given in enumerate(prompts):
        prompt = Prompt((("user", given),)) if isinstance(given, str) else given
        sample = copies[prompt] if samples is None else samples[index]
        copies[prompt] += 1
        # Token probabilities are the same every time, so one request serves every seed, phase and sample.
        requests.append(Request(prompt, 0, "", 0) if prompt.choices else Request(prompt, seed, phase, sample))
    return requests


def _vet(reply: Reply, accept: Accept | None) -> Reply:
    return replace(reply, failure=MALFORMED) if reply.ok and accept and not accept(reply) else reply
