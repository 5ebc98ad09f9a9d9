"""A model behind a server: calls in parallel, one retry loop, and the faults that end a run."""

import logging
import math
import os
import threading
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from dataclasses import replace
from itertools import islice
from queue import Empty, SimpleQueue
from typing import TypeVar

from tenacity import RetryCallState, Retrying, retry_if_exception, wait_random_exponential

from . import providers
from .chat import Chat
from .failures import MAX_ERRORS, too_many
from .faults import RETRIED, Fault, Kind
from .prefixes import Prefixes
from .redact import Redactor, guard_logs, public_url
from .spending import CapReached
from .till import Till
from .types import REFUSED, ModelError, Prompt, Reply, Request

ATTEMPTS = 12
BACKOFF = wait_random_exponential(multiplier=0.1, max=15)
TIMEOUT_SECONDS = 300.0
RETRY_SECONDS = 600.0
FIRST_CONTACT_SECONDS = 1.0
KNOCK_SECONDS = 10.0
NOTICE_SECONDS = 30.0

T = TypeVar("T")

_LOG = logging.getLogger(__name__)
_FATAL = {
    Kind.UNREACHABLE: "cannot reach the server ({}). Check that it is running, and its address.",
    Kind.SILENT: "the server does not answer ({}). Restart it or, if it is only slow, raise LESSONLAB_TIMEOUT.",
    Kind.BAD_KEY: "the key was refused ({}). Check {key}.",
    Kind.QUOTA: "the quota is used up ({}). Run again to resume when there is more.",
    Kind.NO_MODEL: "the server does not know this model ({}). Check the name, and that a base URL ends in /v1.",
    Kind.NO_PACKAGE: "this provider needs another package ({}). Install it with pip.",
}


class HostedBackend:
    """Any model but the embedded one. No package is imported, and no key needed, before the first live call."""

    def __init__(self, name: str, base_urls: Sequence[str], concurrency: int, till: Till | None) -> None:
        places = base_urls or [None]
        self.identity = " ".join([name, *sorted({providers.endpoint(name, url) for url in places})])
        self._name = name
        self._base_urls = base_urls
        self._concurrency = concurrency
        self._till = till
        addresses = [providers.address(name, url) for url in places]
        self._redactor = Redactor(*addresses)
        guard_logs(*addresses)
        self._label = f"{name} at {', '.join(map(public_url, base_urls))}" if base_urls else name
        self._prefixes = Prefixes(name, own_server=bool(base_urls))
        self._chat: Chat | None = None
        self._answers = 0
        self._unanswered: list[str] = []

    def run(self, requests: Sequence[Request]) -> Generator[tuple[int, Reply]]:
        """Yield replies as they arrive."""
        prompts = [request.prompt for request in requests]
        if any(prompt.choices for prompt in prompts):
            raise ModelError(f"{self._label}: only the embedded model gives token probabilities.")
        chat = self._chat = self._chat or self._connect()
        self._unanswered = []
        # The first bill shows whether the server keeps to the worst case that is set aside for a call.
        alone = [0] if self._till and self._till.capped and not self._answers else []
        waiting = dict(enumerate(prompts))
        for wave in (alone, self._prefixes.leaders(prompts), range(len(prompts))):
            yield from self._wave(chat, [(index, waiting.pop(index)) for index in wave if index in waiting])

    def _connect(self) -> Chat:
        timeout = _timeout()
        seconds = max(KNOCK_SECONDS, timeout or 0)
        urls = [url for url in self._base_urls if not providers.is_silent(url, seconds)]
        if self._base_urls and not urls:
            raise self._fatal(Kind.SILENT, f"not even for its list of models, in {providers.KNOCKS * seconds:g} s")
        for url in set(self._base_urls) - set(urls):
            _LOG.warning("%s says nothing, and is left out of the pool.", public_url(url))
        return Chat(providers.connect(self._name, urls, timeout or TIMEOUT_SECONDS), self._prefixes, self._till)

    def _wave(self, chat: Chat, calls: list[tuple[int, Prompt]]) -> Generator[tuple[int, Reply]]:
        """A call starts only when an earlier one's reply has been taken, so a kill loses `concurrency` at most."""
        started: SimpleQueue[tuple[int, Prompt] | None] = SimpleQueue()
        arrived: SimpleQueue[tuple[int, Reply | BaseException]] = SimpleQueue()
        cancelled = threading.Event()

        def work() -> None:
            while call := started.get():
                try:
                    arrived.put((call[0], self._call(chat, call[1], cancelled)))
                except BaseException as error:
                    arrived.put((call[0], error))

        waiting, workers = iter(calls), min(len(calls), self._concurrency)
        try:
            # Python waits for an executor's threads at exit, which would hold up Ctrl-C as long as the slowest call.
            for _ in range(workers):
                threading.Thread(target=work, daemon=True).start()
            for call in islice(waiting, workers):
                started.put(call)
            for taken in range(1, len(calls) + 1):
                index, outcome = self._next(arrived)
                if isinstance(outcome, CapReached):
                    # The other calls under way may be paid for, so their replies are waited for and kept.
                    cancelled.set()
                    yield from _good(arrived.get() for _ in range(min(workers - 1, len(calls) - taken)))
                if isinstance(outcome, BaseException):
                    raise outcome
                yield index, outcome
                if call := next(waiting, None):
                    started.put(call)
        except (KeyboardInterrupt, ModelError):
            cancelled.set()
            yield from _good(arrived.get() for _ in range(arrived.qsize()))
            raise
        finally:
            cancelled.set()
            for _ in range(workers):
                started.put(None)

    def _next(self, arrived: SimpleQueue[T]) -> T:
        try:
            return arrived.get(timeout=None if self._answers else NOTICE_SECONDS)
        except Empty:
            _LOG.warning("%s has not answered yet. It may be loading the model; Ctrl-C stops the wait.", self._label)
        return arrived.get()

    def _call(self, chat: Chat, prompt: Prompt, cancelled: threading.Event) -> Reply:
        def sleep(seconds: float) -> None:
            if cancelled.wait(seconds):
                raise CancelledError

        retrying = Retrying(
            retry=retry_if_exception(lambda error: isinstance(error, Fault) and error.kind in RETRIED),
            wait=lambda state: _fault(state).retry_after + BACKOFF(state),
            stop=self._give_up,
            sleep=sleep,
            reraise=True,
        )
        answers_before = self._answers
        try:
            reply = retrying(chat.attempt, prompt, cancelled)
        except Fault as fault:
            kind, message = fault.kind, self._redactor.line(fault.message)
        else:
            self._answers += 1
            self._unanswered = []
            return replace(reply, text=self._redactor.text(reply.text))
        # Outside the handler, so that no traceback carries the server's own words.
        return self._fail(kind, message, silent=self._answers == answers_before)

    def _give_up(self, state: RetryCallState) -> bool:
        fault = _fault(state)
        patience = {} if self._answers else {Kind.UNREACHABLE: FIRST_CONTACT_SECONDS, Kind.SILENT: NOTICE_SECONDS}
        allowed = patience.get(fault.kind, RETRY_SECONDS)
        return state.attempt_number >= ATTEMPTS or (state.seconds_since_start or 0) + fault.retry_after > allowed

    def _fail(self, kind: Kind, message: str, silent: bool) -> Reply:
        if kind in _FATAL and (silent or kind not in RETRIED):
            raise self._fatal(kind, message)
        if kind is Kind.PASSING and silent:
            # A server that answers nobody should not be given a whole batch's worth of retries.
            self._unanswered = unanswered = [*self._unanswered, message]
            if len(unanswered) >= MAX_ERRORS:
                raise too_many(self._label, unanswered)
        return Reply(failure=REFUSED if kind is Kind.FILTERED else message)

    def _fatal(self, kind: Kind, message: str) -> ModelError:
        key = "LESSONLAB_API_KEY, the only key sent to a base URL" if self._base_urls else "the provider's key"
        return ModelError(f"{self._label}: {_FATAL[kind].format(message, key=key)}")


def _good(outcomes: Iterable[tuple[int, Reply | BaseException]]) -> Iterator[tuple[int, Reply]]:
    return ((index, outcome) for index, outcome in outcomes if isinstance(outcome, Reply) and outcome.ok)


def _fault(state: RetryCallState) -> Fault:
    error = state.outcome and state.outcome.exception()
    assert isinstance(error, Fault)
    return error


def _timeout() -> float | None:
    if not (given := os.environ.get("LESSONLAB_TIMEOUT")):
        return None
    try:
        seconds = float(given)
    except ValueError:
        seconds = 0.0
    if not 0 < seconds < math.inf:
        raise ModelError("LESSONLAB_TIMEOUT must be a positive number of seconds.")
    return seconds
