"""What goes to a model, what comes back, and what a backend must offer."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

CUT_OFF, REFUSED, EMPTY, MALFORMED = UNUSABLE = ("cut off", "refused", "empty", "malformed")
"""The failures in which the model did answer. Any other failure is an error's message."""

CHARACTERS_PER_TOKEN = 4

Servers = str | Sequence[str] | None
"""A base URL, or several that serve the same model and share its calls."""


class ModelError(Exception):
    """The model cannot be used. The message is one line and holds no secret."""


@dataclass(frozen=True)
class Prompt:
    """A conversation as (role, content) pairs, and how to answer it.

    `max_tokens`, `temperature` and `stop` bind the embedded model and are hints to the others.
    Only the embedded model takes `prefill`, the start of its reply (included in `Reply.text`),
    and `choices`, for each of which it reads the next token's log probability instead of writing.
    It also ends a reply at the first line after which `enough(text)` holds; the cache knows that by its repr.
    `shared_through` is the text that ends the part which other prompts share, for providers' prefix caches.
    """

    messages: tuple[tuple[str, str], ...]
    max_tokens: int | None = None
    temperature: float | None = None
    stop: tuple[str, ...] = ()
    prefill: str = ""
    choices: tuple[str, ...] = ()
    shared_through: str = field(default="", repr=False)  # the embedded model seeds its sampling from the repr
    enough: Callable[[str], bool] | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Request:
    """One sample of a prompt. Requests that differ in any field never share a reply."""

    prompt: Prompt
    seed: int
    phase: str
    sample: int


@dataclass(frozen=True)
class Reply:
    """A model's answer. `failure` is "cut off", "refused", "empty", "malformed" or an error."""

    text: str = ""
    failure: str | None = None
    logprobs: tuple[float, ...] = ()
    tokens_in: int = 0
    tokens_out: int = 0

    @property
    def ok(self) -> bool:
        """Whether the reply can be used."""
        return self.failure is None

    def to_json(self) -> dict[str, Any]:
        """The fields that differ from their defaults."""
        return {name: value for name, value in vars(self).items() if value != getattr(Reply, name)}

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Reply":
        """The inverse of `to_json`."""
        return cls(**{**fields, "logprobs": tuple(fields.get("logprobs", ()))})


class Backend(Protocol):
    """Something that answers requests."""

    @property
    def identity(self) -> str:
        """Whatever else decides the replies (endpoint, model, precision), for the cache key."""
        ...

    def run(self, requests: Sequence[Request]) -> Iterator[tuple[int, Reply]]:
        """Yield each request's index with its reply, once, in any order."""
        ...
