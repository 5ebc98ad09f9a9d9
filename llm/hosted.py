"""A model behind a server: calls in parallel, one retry loop, and the faults that end a run."""

import math
import os
import threading
from collections.abc import Generator, Sequence
from concurrent.futures import CancelledError
from dataclasses import replace
from itertools import islice
from queue import SimpleQueue

from tenacity import RetryCallState, Retrying, retry_if_exception, wait_random_exponential

from . import providers
from .chat import Chat
from .failures import MAX_ERRORS, too_many
from .faults import Fault, Kind
from .redact import Redactor, public_url
from .types import REFUSED, ModelError, Prompt, Reply, Request

ATTEMPTS = 12
BACKOFF = wait_random_exponential(multiplier=0.1, max=15)
TIMEOUT_SECONDS = 300.0
RETRY_SECONDS = 600.0
FIRST_CONTACT_SECONDS = 1.0

_RETRIED = (Kind.PASSING, Kind.UNREACHABLE)
_FATAL = {
    Kind.UNREACHABLE: "cannot reach the server ({}). Check that it is running, and its address.",
    Kind.BAD_KEY: "the key was refused ({}). Check {key}.",
    Kind.QUOTA: "the quota is used up ({}). Run again to resume when there is more.",
    Kind.NO_MODEL: "the server does not know this model ({}). Check the name, and that a base URL ends in /v1.",
    Kind.NO_PACKAGE: "this provider needs another package ({}). Install it with pip.",
}


class HostedBackend:
    """Any model but the embedded one. No package is imported, and no key needed, before the first live call."""

    def __init__(self, name: str, base_url: str | None, concurrency: int) -> None:
        self.identity = f"{name} {providers.endpoint(name, base_url)}"
        self._name = name
        self._base_url = base_url
        self._concurrency = concurrency
        self._redactor = Redactor(providers.address(name, base_url))
        self._label = f"{name} at {public_url(base_url)}" if base_url else name
        self._chat: Chat | None = None
        self._answers = 0
        self._unanswered: list[str] = []

    def run(self, requests: Sequence[Request]) -> Generator[tuple[int, Reply]]:
        """Yield replies as they arrive. A call starts only when an earlier one's reply has been taken."""
        if any(request.prompt.choices for request in requests):
            raise ModelError(f"{self._label}: only the embedded model gives token probabilities.")
        chat = self._chat = self._chat or Chat(providers.connect(self._name, self._base_url, _timeout()))
        self._unanswered = []
        arrived: SimpleQueue[tuple[int, Reply | BaseException]] = SimpleQueue()
        cancelled = threading.Event()

        def work(index: int) -> None:
            try:
                arrived.put((index, self._call(chat, requests[index].prompt, cancelled)))
            except BaseException as error:
                arrived.put((index, error))

        # Python waits for an executor's threads at exit, which would hold up Ctrl-C for as long as the slowest call.
        waiting = (threading.Thread(target=work, args=(index,), daemon=True) for index in range(len(requests)))
        try:
            for thread in islice(waiting, self._concurrency):
                thread.start()
            for _ in requests:
                index, outcome = arrived.get()
                if isinstance(outcome, BaseException):
                    raise outcome
                yield index, outcome
                if thread := next(waiting, None):
                    thread.start()
        except (KeyboardInterrupt, ModelError):
            cancelled.set()
            while not arrived.empty():
                index, outcome = arrived.get()
                if isinstance(outcome, Reply) and outcome.ok:
                    yield index, outcome
            raise
        finally:
            cancelled.set()

    def _call(self, chat: Chat, prompt: Prompt, cancelled: threading.Event) -> Reply:
        def sleep(seconds: float) -> None:
            if cancelled.wait(seconds):
                raise CancelledError

        retrying = Retrying(
            retry=retry_if_exception(lambda error: isinstance(error, Fault) and error.kind in _RETRIED),
            wait=lambda state: _fault(state).retry_after + BACKOFF(state),
            stop=self._give_up,
            sleep=sleep,
            reraise=True,
        )
        answers_before = self._answers
        try:
            reply = retrying(chat.attempt, prompt)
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
        never_reached = fault.kind is Kind.UNREACHABLE and not self._answers
        allowed = FIRST_CONTACT_SECONDS if never_reached else RETRY_SECONDS
        return state.attempt_number >= ATTEMPTS or (state.seconds_since_start or 0) + fault.retry_after > allowed

    def _fail(self, kind: Kind, message: str, silent: bool) -> Reply:
        if kind in _FATAL and (silent or kind is not Kind.UNREACHABLE):
            key = "LESSONLAB_API_KEY, the only key sent to a base URL" if self._base_url else "the provider's key"
            raise ModelError(f"{self._label}: {_FATAL[kind].format(message, key=key)}")
        if kind is Kind.PASSING and silent:
            # A server that answers nobody should not be given a whole batch's worth of retries.
            self._unanswered = unanswered = [*self._unanswered, message]
            if len(unanswered) >= MAX_ERRORS:
                raise too_many(self._label, unanswered)
        return Reply(failure=REFUSED if kind is Kind.FILTERED else message)


def _fault(state: RetryCallState) -> Fault:
    error = state.outcome and state.outcome.exception()
    assert isinstance(error, Fault)
    return error


def _timeout() -> float:
    try:
        seconds = float(os.environ.get("LESSONLAB_TIMEOUT") or TIMEOUT_SECONDS)
    except ValueError:
        seconds = 0.0
    if not 0 < seconds < math.inf:
        raise ModelError("LESSONLAB_TIMEOUT must be a positive number of seconds.")
    return seconds
