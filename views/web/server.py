"""The server of both pages, and the rules for who may reach it."""

import errno
import hashlib
import ipaddress
import re
import secrets
import socket
from contextlib import suppress
from typing import Self

import uvicorn
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ...lessons import LessonError

MAX_FORM = 1_000_000  # bytes
HEADERS = {
    # Tables and formulae are aligned by style attributes, which can load nothing under this policy.
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "style-src-attr 'unsafe-inline'; img-src data:; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """Lets through only requests from our own pages: on loopback by their Host, elsewhere by their token.

    An app raises the limit on PUT bodies by setting `state.max_upload`.
    """

    def __init__(self, app: ASGIApp, token: str | None = None) -> None:
        self._app, self._token = app, token
        self._max_upload: int = getattr(getattr(app, "state", None), "max_upload", MAX_FORM)
        # Cookies ignore ports, so two servers on one machine need two names.
        self._cookie = f"lessonlab-{hashlib.sha256((token or '').encode()).hexdigest()[:8]}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        request = Request(scope)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
                if self._is_token(request.query_params.get("token")):
                    headers.append("Set-Cookie", f"{self._cookie}={self._token}; Path=/; HttpOnly; SameSite=Lax")
            await send(message)

        refusal = self._refusal(request)
        await (PlainTextResponse(*refusal) if refusal else self._app)(scope, receive, send_with_headers)

    def _refusal(self, request: Request) -> tuple[str, int] | None:
        headers, host = request.headers, request.headers.get("host", "")
        if self._token:
            if not any(map(self._is_token, (request.query_params.get("token"), request.cookies.get(self._cookie)))):
                return "Open the whole link that you were given, with its token, and allow cookies.", 403
        elif not _is_loopback(re.sub(r":\d+$", "", host).strip("[]")):
            return "This page answers only at the address that lessonlab printed.", 403
        # A link from another site, such as a recruiting platform, may open the front page, which changes nothing.
        linked = (request.method, request.scope["path"], headers.get("sec-fetch-dest")) == ("GET", "/", "document")
        foreign = headers.get("sec-fetch-site", "none") not in ("none", "same-origin") and not linked
        if foreign or headers.get("origin") not in (None, f"http://{host}", f"https://{host}"):
            return "Requests from other sites are refused.", 403
        size, most = headers.get("content-length", "0"), self._max_upload if request.method == "PUT" else MAX_FORM
        if "transfer-encoding" in headers or not size.isdecimal():
            return "The request must state its length.", 411
        if int(size) > most:
            return f"That is larger than the limit of {most / 1e6:.0f} MB.", 413
        return None

    def _is_token(self, given: str | None) -> bool:
        return bool(self._token and given and secrets.compare_digest(given.encode(), self._token.encode()))


class Server:
    """Listens from the moment it is made. Beyond loopback it needs a token: the one given, or a fresh one."""

    def __init__(self, app: ASGIApp, host: str = "127.0.0.1", port: int = 0, token: str | None = None) -> None:
        self._socket = _listen(host, port)
        address, self.port = self._socket.getsockname()[:2]
        self.token = None if _is_loopback(address) else token or secrets.token_urlsafe(24)
        name = socket.gethostname() if address in ("0.0.0.0", "::") else host if self.token else address
        self.url = f"http://{f'[{name}]' if ':' in name else name}:{self.port}/"
        self.url += f"?token={self.token}" if self.token else ""
        # The access log would hold tokens and participant IDs.
        quiet = {"log_config": None, "log_level": "error", "access_log": False, "server_header": False}
        config = uvicorn.Config(Guard(app, self.token), lifespan="off", ws="none", timeout_graceful_shutdown=3, **quiet)
        self._server = uvicorn.Server(config)

    def run(self) -> None:
        """Serve until Ctrl+C, or until another thread calls `stop`."""
        with suppress(KeyboardInterrupt):
            self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._socket.close()


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise LessonError(f"Port {port} is in use; stop what uses it, or give --port 0 for a free one.") from None
        cause = getattr(error, "strerror", None) or error
        raise LessonError(f"Cannot listen on {host}, port {port}: {cause}. Check --host and --port.") from None


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
