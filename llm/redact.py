"""Keep keys out of whatever a server sends back."""

import logging
import os
import re
from urllib.parse import parse_qsl, unquote, urlsplit

MASK = "[hidden]"
LINE_CHARACTERS = 300
_SECRET_NAME = re.compile(r"(KEY|TOKEN|SECRET|PASSWORD)$|BEARER", re.IGNORECASE)
# Providers quote a bad key with its middle starred out.
_KEY_SHAPE = re.compile(r"\bsk-[\w*-]{8,}|(?<=Bearer )[\w.~+/=*-]{8,}")
# These log addresses and servers' headers, in a program that turns logging on.
_LOGGERS = ("openai._base_client", "httpx", "httpcore.http11", "httpx2", "httpcore2.http11")


class Redactor:
    """Knows the secrets in the environment and in the servers' URLs."""

    def __init__(self, *urls: str) -> None:
        named = list(os.environ.items())
        for parts in map(urlsplit, urls):
            password = parts.password or ""
            named += [*parse_qsl(parts.query), ("password", password), ("password", unquote(password))]
        values = {value.strip() for name, value in named if _SECRET_NAME.search(name)}
        self._secrets = sorted(filter(_is_secret, values), key=len, reverse=True)

    def text(self, text: str) -> str:
        """The text without the known secrets."""
        for secret in self._secrets:
            text = text.replace(secret, MASK)
        return text

    def line(self, message: str) -> str:
        """An error's message as one short printable line, without anything that is or looks like a key."""
        message = _KEY_SHAPE.sub(MASK, self.text(message))[: 10 * LINE_CHARACTERS]
        return " ".join("".join(c if c.isprintable() else " " for c in message).split())[:LINE_CHARACTERS]


class _LogFilter(logging.Filter):
    def __init__(self) -> None:
        super().__init__()
        self.urls: tuple[str, ...] = ()

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = Redactor(*self.urls).text(record.getMessage()), ()
        return True


_LOG_FILTER = _LogFilter()


def guard_logs(*urls: str) -> None:
    """Keep the secrets out of the HTTP packages' logs from now on."""
    _LOG_FILTER.urls = tuple({*_LOG_FILTER.urls, *urls})
    for name in _LOGGERS:
        logging.getLogger(name).addFilter(_LOG_FILTER)


def public_url(url: str) -> str:
    """The URL without credentials or query."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path.rstrip('/')}"


def _is_secret(value: str) -> bool:
    # Keyless servers get placeholders such as "none" or "anything"; masking those would damage worksheets.
    return len(value) >= (12 if value.isalpha() or value.isdigit() else 6)
