"""What an exception from openai or litellm means for the call and for the run."""

import re
import time
from collections.abc import Iterator
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from enum import Enum, auto
from typing import Any

_QUOTA = re.compile(
    r"insufficient_quota|billing_(not_active|hard_limit)|credit[ _]balance|insufficient (balance|credits)"
    r"|spend(ing)?[ _]limit|API usage limits|out of extra usage|usage_limit_exceeded",
    re.I,
)
_BAD_KEY = re.compile(
    r"api[ _-]?key (not valid|expired)|(invalid|incorrect|missing)[\w -]{0,20}api[ _-]?key"
    r"|NoCredentialsError|DefaultCredentialsError",
    re.I,
)
_NO_MODEL = re.compile(r"model_not_found|(invalid|unknown|not a valid) model\b|server is pinned to", re.I)
_FILTERED = re.compile(r"content_filter|content_?policy", re.I)
_TOO_LONG = re.compile(r"context[ _]?(length|window|size)|prompt is too long|maximum number of tokens", re.I)
# Any other status, such as a gateway's 504, can follow a reply that was written and lost.
_TURNED_AWAY = {*range(300, 500), 503, 529} - {408}


class Kind(Enum):
    """The kinds of fault that call for different handling."""

    PASSING = auto()
    UNREACHABLE = auto()
    SILENT = auto()
    BAD_KEY = auto()
    QUOTA = auto()
    NO_MODEL = auto()
    NO_PACKAGE = auto()
    FILTERED = auto()
    TOO_LONG = auto()
    REJECTED = auto()


RETRIED = (Kind.PASSING, Kind.UNREACHABLE, Kind.SILENT)


@dataclass
class Fault(Exception):
    """One failed attempt. The message may hold secrets. `maybe_billed` if the model may have done the work."""

    kind: Kind
    message: str
    retry_after: float = 0.0
    maybe_billed: bool = False


def diagnose(error: Exception) -> Fault:
    """Read an SDK's exception, preferring the HTTP exchange beneath it: litellm invents statuses for its own errors."""
    if isinstance(error, Fault):
        return error
    chain = list(_chain(error))
    if any(type(link).__name__ in ("ConnectError", "ConnectTimeout") for link in chain):
        return Fault(Kind.UNREACHABLE, str(chain[-1]))
    if missing := [link for link in chain if isinstance(link, ImportError)]:
        return Fault(Kind.NO_PACKAGE, str(missing[-1]))
    if any(type(link).__name__ == "ReadTimeout" for link in chain):
        return Fault(Kind.SILENT, "timed out", maybe_billed=True)
    answered: list[Any] = [link for link in chain if hasattr(getattr(link, "response", None), "status_code")]
    if not answered:
        return Fault(Kind.PASSING, f"{type(error).__name__}: {error}", maybe_billed=True)
    response = answered[-1].response
    # An error's code is in its body, not always in its text.
    details = " ".join(f"{type(link).__name__} {link} {getattr(link, 'body', '')}" for link in chain)
    body = getattr(error, "body", None)
    message = body.get("message") if isinstance(body, dict) else None
    return Fault(
        _kind(response.status_code, details),
        f"HTTP {response.status_code}: {message or error}",
        _retry_after(response.headers.get("retry-after-ms", "")) / 1000
        or _retry_after(response.headers.get("retry-after", "")),
        maybe_billed=response.status_code not in _TURNED_AWAY,
    )


def _kind(status: int, details: str) -> Kind:
    if status == 402 or _QUOTA.search(details):
        return Kind.QUOTA
    if status in (408, 409, 429):
        return Kind.PASSING
    if status in (401, 403) or _BAD_KEY.search(details):
        return Kind.BAD_KEY
    if status in (404, 405) or _NO_MODEL.search(details):
        return Kind.NO_MODEL
    if status == 413 or _TOO_LONG.search(details):
        return Kind.TOO_LONG
    if _FILTERED.search(details):
        return Kind.FILTERED
    return Kind.REJECTED if 300 <= status < 500 else Kind.PASSING


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__


def _retry_after(header: str) -> float:
    """Retry-After is a number of seconds or a date."""
    try:
        return max(0.0, float(header))
    except ValueError:
        date = parsedate_tz(header)
        return max(0.0, mktime_tz(date) - time.time()) if date else 0.0
