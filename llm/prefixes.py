"""Make use of a provider's cache of prompts that start alike."""

from collections.abc import Sequence
from typing import Any

from .prices import listing
from .types import CHARACTERS_PER_TOKEN, Prompt

FEWEST_TOKENS = 1024  # where the table gives no minimum

MARKS = {"cache_control": {"type": "ephemeral"}, "prompt_cache_breakpoint": {"mode": "explicit"}}
_CLAUDE_HOSTS = ("anthropic", "bedrock", "vertex_ai", "azure_ai")


class Prefixes:
    """Claude caches only what is marked, and OpenAI's later models cache at marks. Others need no marks."""

    def __init__(self, name: str, own_server: bool) -> None:
        self._name, self._own_server = name, own_server
        self._sent: set[int] = set()

    def leaders(self, prompts: Sequence[Prompt]) -> list[int]:
        """The first prompt of each new start that others share. Sent together, all of them would miss the cache."""
        groups: dict[int, list[int]] = {}
        for index, prompt in enumerate(prompts):
            if cut := self._cut(prompt):
                groups.setdefault(hash((prompt.messages[:-1], prompt.messages[-1][1][:cut])), []).append(index)
        leaders = [group[0] for start, group in groups.items() if len(group) > 1 and start not in self._sent]
        self._sent.update(groups)
        return leaders

    def mark(self, prompt: Prompt) -> str | None:
        """The kind of mark that this prompt needs, if any."""
        provider = self._name.partition("/")[0]
        if not self._cut(prompt):
            return None
        if provider in _CLAUDE_HOSTS and "claude" in self._name:
            return "cache_control"
        explicit = provider == "openai" and listing(self._name).get("supports_prompt_cache_breakpoint")
        return "prompt_cache_breakpoint" if explicit and not self._own_server else None

    def messages(self, prompt: Prompt, mark: str | None) -> list[dict[str, Any]]:
        messages: list[dict[str, Any]] = [{"role": role, "content": content} for role, content in prompt.messages]
        if mark:
            text, cut = prompt.messages[-1][1], self._cut(prompt)
            start = {"type": "text", "text": text[:cut], mark: MARKS[mark]}
            messages[-1]["content"] = [start, {"type": "text", "text": text[cut:]}]
        return messages

    def _cut(self, prompt: Prompt) -> int:
        """Where the shared start ends in the last message, or 0 if the provider would not cache it."""
        if not prompt.shared_through or not (entry := listing(self._name)).get("cache_read_input_token_cost"):
            return 0
        start, found, rest = prompt.messages[-1][1].rpartition(prompt.shared_through)
        size = len(start) + sum(len(content) for _, content in prompt.messages[:-1])
        # Maths takes more tokens than prose, and a mark on too short a start is ignored.
        long_enough = 2 * size / CHARACTERS_PER_TOKEN >= entry.get("prompt_cache_min_tokens", FEWEST_TOKENS)
        return len(start + found) if found and rest.strip() and long_enough else 0
