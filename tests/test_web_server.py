import socket

import pytest
from served import serving
from starlette.responses import PlainTextResponse
from starlette.routing import Route
from starlette.testclient import TestClient

from lessonlab.lessons import LessonError
from lessonlab.views.web import server
from lessonlab.views.web.server import MAX_FORM, Guard, Server
from lessonlab.views.web.site import site

APP = site([Route(path, PlainTextResponse("ours")) for path in ("/", "/inner")], "rate.js")
LINK = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}


@pytest.fixture(scope="module")
def client():
    with serving(APP) as client:
        yield client


@pytest.mark.parametrize(
    ("method", "path", "headers", "status"),
    [
        ("GET", "/", {}, 200),
        ("GET", "/", {"Host": "localhost:9000"}, 200),
        ("GET", "/", {"Host": "[::1]:9000"}, 200),
        ("GET", "/", {"Host": "other.test"}, 403),
        ("GET", "/", {"Host": "127.0.0.1.other.test"}, 403),
        ("GET", "/", LINK, 200),
        ("GET", "/inner", LINK, 403),
        ("POST", "/", LINK, 403),
        ("GET", "/", LINK | {"Sec-Fetch-Dest": "iframe"}, 403),
        ("POST", "/", {"Sec-Fetch-Site": "same-site"}, 403),
        ("POST", "/", {"Origin": "http://other.test"}, 403),
        ("POST", "/", {"Origin": "null"}, 403),
        ("POST", "/", {"Host": "localhost:9000", "Origin": "http://localhost:9001"}, 403),
        ("POST", "/", {"Host": "localhost:9000", "Origin": "http://localhost:9000"}, 200),
        ("GET", "/nothing", {}, 404),
    ],
)
def test_only_our_own_pages_get_through(client, method, path, headers, status):
    reply = client.request(method, path, headers=headers)
    assert (reply.status_code, reply.text == "ours") == (status, status == 200)
    assert reply.headers["content-security-policy"].startswith("default-src 'none'")


def test_bodies_are_limited(client):
    assert client.post("/", content=bytes(MAX_FORM + 1)).status_code == 413
    assert client.post("/", content=iter([b"of no stated length"])).status_code == 411


def test_the_token_opens_the_page_and_stays_as_a_cookie():
    client = TestClient(Guard(APP, "sesame"), base_url="http://classroom.test")
    for path in ("/", "/page.js", "/?token=", "/?token=wrong", "/?token=é"):
        assert client.get(path).status_code == 403
    assert "HttpOnly" in client.get("/?token=sesame").headers["set-cookie"]
    assert client.get("/inner").text == "ours"
    assert client.post("/inner", headers={"Origin": "http://other.test"}).status_code == 403


def test_a_token_is_needed_exactly_beyond_loopback(monkeypatch):
    with Server(APP, token="sesame") as local:
        assert (local.token, local.url) == (None, f"http://127.0.0.1:{local.port}/")
    monkeypatch.setattr(server, "_listen", lambda host, port: socket.socket())  # unbound, so its address is 0.0.0.0
    with Server(APP, "0.0.0.0") as public:
        assert len(public.token) > 30 and public.url.endswith(f"/?token={public.token}")


def test_a_busy_port_is_named():
    with Server(APP) as first, pytest.raises(LessonError, match=f"Port {first.port} is in use.*--port 0"):
        Server(APP, port=first.port)
