"""Jinja templates for every prompt. A user's folder can replace any of them, file by file."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from jinja2 import ChoiceLoader, DictLoader, FileSystemLoader, StrictUndefined, TemplateError
from jinja2.sandbox import SandboxedEnvironment

FOLDER = Path(__file__).parent


class PromptError(Exception):
    """A prompt template cannot be used."""


def read_overrides(folder: str | Path) -> dict[str, str]:
    """The templates in a user's folder, by file name."""
    known = sorted(file.name for file in FOLDER.glob("*.j2"))
    files = sorted(Path(folder).glob("*.j2"))
    if not files:
        raise PromptError(f"{folder}: no .j2 templates here. Copy the ones to change from {FOLDER}.")
    overrides = {}
    for file in files:
        if file.name not in known:
            raise PromptError(f"{file}: no prompt has this name. Use one of {', '.join(known)}.")
        try:
            overrides[file.name] = file.read_text(encoding="utf-8-sig")
        except UnicodeDecodeError:
            raise PromptError(f"{file}: not UTF-8 text. Save it as UTF-8.") from None
    return overrides


class Prompts:
    """A template is a conversation. Each turn opens with `{{ system }}`, `{{ user }}` or `{{ assistant }}`."""

    def __init__(self, overrides: Mapping[str, str] | None = None) -> None:
        # Sandboxed, because a run folder carries its overrides to whoever replays it.
        self._jinja = SandboxedEnvironment(
            loader=ChoiceLoader([DictLoader(dict(overrides or {})), FileSystemLoader(FOLDER)]),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            finalize=_shown,
        )
        self._jinja.globals.update({role: _Turn(role) for role in ("system", "user", "assistant")})

    def text(self, template: str, /, **values: Any) -> str:
        try:
            return self._jinja.get_template(f"{template}.j2").render(**values).strip()
        except (TemplateError, TypeError, ArithmeticError, RecursionError) as error:
            raise PromptError(f"{template}.j2: {error}. Compare it with the original in {FOLDER}.") from None

    def messages(self, template: str, /, **values: Any) -> tuple[tuple[str, str], ...]:
        """The (role, content) turns. Text before any marker is the user's."""
        parts = ["user", *re.split("\0(\\w+)\0", self.text(template, **values))]
        return tuple((role, text.strip()) for role, text in zip(parts[::2], parts[1::2], strict=True) if text.strip())


class _Turn(str):
    pass


def _shown(value: Any) -> str:
    """Only a marker can open a turn: worksheets and replies cannot."""
    return f"\0{value}\0" if isinstance(value, _Turn) else str(value).replace("\0", "")
