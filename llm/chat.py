"""One attempt at a chat completion, fitted to what the server turns out to accept."""

import re
import threading
from dataclasses import replace
from functools import partial
from typing import Any

from .faults import Fault, Kind, diagnose
from .prefixes import Prefixes
from .providers import Complete
from .till import Till, Tokens
from .types import CUT_OFF, EMPTY, REFUSED, Prompt, Reply

DEFAULT_TOKENS = 2048
SPARE_TOKENS = 64
REASONING_TOKENS = 16384

_LIMIT = re.compile(r"max_?(completion_|output_?|new_)?tokens", re.I)
_SPELLINGS = {
    "max_tokens": _LIMIT,
    "max_completion_tokens": _LIMIT,
    "temperature": re.compile("temperature", re.I),
    "cache_control": re.compile("cache_?(control|point)", re.I),
    "prompt_cache_breakpoint": re.compile("prompt_cache", re.I),
}
_UNSUPPORTED = re.compile(r"unsupported|not support|unrecognized|unknown parameter|not permitted|deprecated", re.I)
_NOT_A_COMPLETION = (AttributeError, IndexError, KeyError, TypeError, ValueError, OverflowError)


class Chat:
    """Sends the messages, an output limit, and the temperature if there is one. Stop strings are applied here."""

    def __init__(self, complete: Complete, prefixes: Prefixes, till: Till | None) -> None:
        self._complete, self._prefixes, self._till = complete, prefixes, till
        self._unsupported: set[str] = set()
        self._reasons = False

    def attempt(self, prompt: Prompt, cancelled: threading.Event) -> Reply:
        """The reply, or raises Fault."""
        # Limits are set for the embedded model, and other models are wordier.
        limit = 2 * prompt.max_tokens + SPARE_TOKENS if prompt.max_tokens else DEFAULT_TOKENS
        roomy = self._reasons
        reply, reasoned = _read(self._fit(prompt, limit + roomy * REASONING_TOKENS, cancelled), prompt.stop)
        if roomy or not reasoned or reply.failure != CUT_OFF:
            return reply
        self._reasons = True
        again = self.attempt(prompt, cancelled)
        return replace(
            again, tokens_in=reply.tokens_in + again.tokens_in, tokens_out=reply.tokens_out + again.tokens_out
        )

    def _fit(self, prompt: Prompt, limit: int, cancelled: threading.Event) -> Any:
        omit = set(self._unsupported)
        unsupported: set[str] = set()
        while True:
            limit_name = "max_completion_tokens" if "max_tokens" in omit else "max_tokens"
            hints = {limit_name: limit, "temperature": prompt.temperature}
            hints = {name: value for name, value in hints.items() if value is not None and name not in omit}
            mark = None if (mark := self._prefixes.mark(prompt)) in omit else mark
            fields = hints | {"messages": self._prefixes.messages(prompt, mark)}
            if mark == "prompt_cache_breakpoint":
                # Otherwise the rest of the prompt, which nothing shares, is written to the cache at a premium.
                fields |= {"prompt_cache_options": {"mode": "explicit"}}
            try:
                if self._till:
                    response = self._till.charge(prompt, limit, cancelled, partial(self._send, fields))
                else:
                    response, _ = self._send(fields)
            except Fault as fault:
                named = {name for name in (*hints, mark) if name and _SPELLINGS[name].search(fault.message)}
                if not named or fault.kind not in (Kind.REJECTED, Kind.TOO_LONG):
                    raise
                if "max_completion_tokens" in named and self._till and self._till.capped:
                    raise Fault(fault.kind, f"a spending cap needs an output limit; {fault.message}") from None
                omit |= named
                # A value that is merely out of range says nothing about the next prompt's.
                if fault.kind is Kind.REJECTED and _UNSUPPORTED.search(fault.message):
                    unsupported |= named
            else:
                self._unsupported |= unsupported
                return response

    def _send(self, fields: dict[str, Any]) -> tuple[Any, Tokens]:
        try:
            response = self._complete(fields)
        except Exception as error:
            raise diagnose(error) from None
        return response, _tokens(response)


def _tokens(response: Any) -> Tokens:
    """All zeros if the server's counts are missing or make no sense."""
    try:
        usage = response["usage"]
        cache = usage.get("prompt_tokens_details") or {}
        tokens_in, tokens_out = int(usage["prompt_tokens"]), int(usage["completion_tokens"])
        # Some providers count hidden reasoning only in the total.
        tokens_out = max(tokens_out, int(usage.get("total_tokens") or 0) - tokens_in)
        read, written = (int(cache.get(name) or 0) for name in ("cached_tokens", "cache_write_tokens"))
        tokens = Tokens(tokens_in, tokens_out, read, written)
    except _NOT_A_COMPLETION:
        return Tokens()
    return tokens if min(tokens) >= 0 else Tokens()


def _read(response: Any, stop: tuple[str, ...]) -> tuple[Reply, bool]:
    """The reply in a chat completion, and whether the model spent tokens on reasoning."""
    try:
        choice = response["choices"][0]
        message, ended = choice["message"], choice.get("finish_reason")
        content = (message.get("content") or "").encode(errors="replace").decode()
        # litellm moves the fields that it does not know.
        refusal = message.get("refusal") or (message.get("provider_specific_fields") or {}).get("refusal")
        hidden = ((response.get("usage") or {}).get("completion_tokens_details") or {}).get("reasoning_tokens")
    except _NOT_A_COMPLETION:
        raise Fault(Kind.PASSING, "the server's answer is not a chat completion") from None
    thinks = content.lstrip().startswith("<think>")
    shown = thinks or message.get("reasoning_content") or message.get("reasoning")
    whole = content.partition("</think>")[2] if thinks else content
    whole = whole.lstrip() if shown else whole
    text = whole[: min((whole.index(end) for end in stop if end and end in whole), default=len(whole))]
    if refusal or ended in ("content_filter", "refusal"):
        failure = REFUSED
    elif ended == "length" and text == whole:
        failure = CUT_OFF
    else:
        failure = None if text.strip() else EMPTY
    tokens = _tokens(response)
    return Reply(text, failure, (), tokens.input, tokens.output), bool(hidden or shown or not content.strip())
