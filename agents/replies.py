"""Read replies. They are labelled lines and delimited text, since JSON strings damage LaTeX."""

import re
from typing import TypeVar

from pydantic import BaseModel, ValidationError

M = TypeVar("M", bound=BaseModel)

_REFUSAL = re.compile(
    r"\W*(sorry\b|i(?:['’]m| am) (sorry|unable|not able)|i (cannot|can['’]t|won['’]t)|as an ai)", re.I
)


def fields(kind: type[M], reply: str) -> M | None:
    """The reply's `Label: text` parts as a `kind`, or None. Text before any label belongs to the first field."""
    names = list(kind.model_fields)
    parts = re.split(rf"(?im)(?:^[\s#>-]*|(?<=[.!?])\s+)\**(?:final )?({'|'.join(names)})\**\s*:\**", reply)
    labelled = zip([names[0], *parts[1::2]], parts[::2], strict=True)
    try:
        return kind.model_validate({name.lower(): text.strip() for name, text in labelled if text.strip()})
    except ValidationError:
        return None


def between(tag: str, reply: str) -> list[str]:
    """Each complete <tag>…</tag> in the reply."""
    return [text.strip() for text in re.findall(rf"<{tag}>(.*?)</{tag}>", reply, re.S) if text.strip()]


def worksheet_in(reply: str) -> str | None:
    """The last complete <worksheet> in the reply."""
    return next((f"{text}\n" for text in reversed(between("worksheet", reply))), None)


def prose(reply: str) -> str | None:
    """The reply as it stands, unless it declines."""
    return None if _REFUSAL.match(reply) else reply.strip() or None
