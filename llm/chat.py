"""One attempt at a chat completion, fitted to what the server turns out to accept."""

import re
from dataclasses import replace
from typing import Any

from .faults import Fault, Kind, diagnose
from .providers import Complete
from .types import CUT_OFF, EMPTY, REFUSED, Prompt, Reply

DEFAULT_TOKENS = 2048
SPARE_TOKENS = 64
REASONING_TOKENS = 16384

_LIMIT = re.compile(r"max_?(completion_|output_?|new_)?tokens", re.I)
_SPELLINGS = {"max_tokens": _LIMIT, "max_completion_tokens": _LIMIT, "temperature": re.compile("temperature", re.I)}
_UNSUPPORTED = re.compile(r"unsupported|not support|unrecognized|deprecated", re.I)


class Chat:
    """Sends the messages, an output limit, and the temperature if there is one. Stop strings are applied here."""

    def __init__(self, complete: Complete) -> None:
        self._complete = complete
        self._unsupported: set[str] = set()
        self._reasons = False

    def attempt(self, prompt: Prompt) -> Reply:
        """The reply, or raises Fault."""
        # Limits are set for the embedded model, and other models are wordier.
        limit = 2 * prompt.max_tokens + SPARE_TOKENS if prompt.max_tokens else DEFAULT_TOKENS
        roomy = self._reasons
        reply, reasoned = _read(self._send(prompt, limit + roomy * REASONING_TOKENS), prompt.stop)
        if roomy or not reasoned or reply.failure != CUT_OFF:
            return reply
        self._reasons = True
        again = self.attempt(prompt)
        return replace(
            again, tokens_in=reply.tokens_in + again.tokens_in, tokens_out=reply.tokens_out + again.tokens_out
        )

    def _send(self, prompt: Prompt, limit: int) -> Any:
        messages = [{"role": role, "content": content} for role, content in prompt.messages]
        omit = set(self._unsupported)
        unsupported: set[str] = set()
        while True:
            limit_name = "max_completion_tokens" if "max_tokens" in omit else "max_tokens"
            hints = {limit_name: limit, "temperature": prompt.temperature}
            hints = {name: value for name, value in hints.items() if value is not None and name not in omit}
            try:
                response = self._complete(messages=messages, **hints)
            except Exception as error:
                fault = diagnose(error)
            else:
                self._unsupported |= unsupported
                return response
            named = {name for name in hints if _SPELLINGS[name].search(fault.message)}
            if not named or fault.kind not in (Kind.REJECTED, Kind.TOO_LONG):
                raise fault
            omit |= named
            # A value that is merely out of range says nothing about the next prompt's.
            if fault.kind is Kind.REJECTED and _UNSUPPORTED.search(fault.message):
                unsupported |= named


def _read(response: Any, stop: tuple[str, ...]) -> tuple[Reply, bool]:
    """The reply in a chat completion, and whether the model spent tokens on reasoning."""
    try:
        choice = response.choices[0]
        message = choice.message
        content = (message.content or "").encode(errors="replace").decode()
        usage = getattr(response, "usage", None)
        tokens_in, tokens_out = (int(getattr(usage, name, 0) or 0) for name in ("prompt_tokens", "completion_tokens"))
    except (AttributeError, IndexError, KeyError, TypeError, ValueError):
        raise Fault(Kind.PASSING, "the server's answer is not a chat completion") from None
    thinks = content.lstrip().startswith("<think>")
    shown = thinks or getattr(message, "reasoning_content", None) or getattr(message, "reasoning", None)
    whole = content.partition("</think>")[2] if thinks else content
    whole = whole.lstrip() if shown else whole
    text = whole[: min((whole.index(end) for end in stop if end and end in whole), default=len(whole))]
    # litellm moves the fields that it does not know.
    moved = getattr(message, "provider_specific_fields", None) or {}
    refusal = getattr(message, "refusal", None) or moved.get("refusal")
    if refusal or choice.finish_reason in ("content_filter", "refusal"):
        failure = REFUSED
    elif choice.finish_reason == "length" and text == whole:
        failure = CUT_OFF
    else:
        failure = None if text.strip() else EMPTY
    hidden = getattr(getattr(usage, "completion_tokens_details", None), "reasoning_tokens", 0)
    return Reply(text, failure, (), tokens_in, tokens_out), bool(hidden or shown or not content.strip())
