"""An OpenAI-compatible server on loopback whose every answer comes from a function.

    with ScriptedServer(lambda body: last_message(body).upper()) as server:
        Model("openai/m", base_url=server.url, cache=tmp_path).ask("hello")

The function takes the request's JSON body and returns the reply's text, a `Response`, or `DROP`.
It runs in one thread per connection, so it may sleep or wait.
"""

import json
import socket
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

DROP = object()
"""Close the connection without an answer."""


@dataclass
class Response:
    """A body is sent as JSON unless it is bytes."""

    body: object
    status: int = 200
    headers: dict = field(default_factory=dict)


def completion(text, finish_reason="stop", reasoning_tokens=0, tokens=(10, 5), **message):
    choice = {"index": 0, "finish_reason": finish_reason, "message": {"role": "assistant", "content": text, **message}}
    usage = {"prompt_tokens": tokens[0], "completion_tokens": tokens[1], "total_tokens": sum(tokens)}
    usage["completion_tokens_details"] = {"reasoning_tokens": reasoning_tokens}
    head = {"id": "scripted", "object": "chat.completion", "created": 0, "model": "scripted"}
    return Response({**head, "choices": [choice], "usage": usage})


def fault(status, message="scripted fault", code=None, retry_after=None):
    headers = {} if retry_after is None else {"Retry-After": str(retry_after)}
    return Response({"error": {"message": message, "type": code, "code": code}}, status, headers)


def last_message(body):
    return body["messages"][-1]["content"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        # Clients that time out or are killed hang up in mid-request.
        with suppress(ConnectionError, json.JSONDecodeError):
            super().handle()

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))))
        self.server.requests.append(body)
        self.server.headers.append({name.lower(): value for name, value in self.headers.items()})
        answer = self.server.script(body)
        if answer is DROP:
            self.close_connection = True
            return
        response = completion(answer) if isinstance(answer, str) else answer
        data = response.body if isinstance(response.body, bytes) else json.dumps(response.body).encode()
        self.send_response(response.status)
        for name, value in {
            "Content-Type": "application/json",
            "Content-Length": len(data),
            **response.headers,
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


class ScriptedServer(ThreadingHTTPServer):
    """`requests` and `headers` list what was received. `script` may be replaced at any time."""

    request_queue_size = 256

    def __init__(self, script):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script = script
        self.requests = []
        self.headers = []
        self.url = f"http://127.0.0.1:{self.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
