"""Several loopback servers as one pool, and servers that say nothing."""

import socket
import threading
from itertools import count

import pytest
from scripted_class import script
from scripted_server import DROP, ScriptedServer, fault, last_message

from lessonlab.llm import Model, ModelError, Spending, hosted

PROMPTS = [f"prompt {n}" for n in range(60)]
ANSWERS = [prompt.upper() for prompt in PROMPTS]
KEY = "k3y-0123456789-abcdefghij"


def echo(body):
    return last_message(body).upper()


def texts(model, prompts=PROMPTS):
    return [reply.text for reply in model.ask_many(prompts)]


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(hosted, "BACKOFF", lambda state: 0.0)


@pytest.fixture
def servers():
    with ScriptedServer(echo) as one, ScriptedServer(echo) as other:
        yield one, other


@pytest.fixture
def pool(servers):
    return [server.url for server in servers]


@pytest.fixture
def port():
    """A bound port, which refuses connections until it is made to listen."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held


def url_of(port):
    return f"http://127.0.0.1:{port.getsockname()[1]}/v1"


@pytest.mark.parametrize("name", ["m", "hosted_vllm/m"])
def test_the_load_is_shared_and_the_pool_is_one_endpoint(name, servers, pool):
    assert texts(Model(name, pool)) == ANSWERS
    assert texts(Model(name, [pool[1] + "/", pool[0], pool[0]])) == ANSWERS
    loads = [len(server.requests) for server in servers]
    assert sum(loads) == 60 and min(loads) >= 10
    assert set(servers[0].requests[0]) - {"stream"} == {"model", "messages", "max_tokens"}


@pytest.mark.parametrize("loss", ["closed", "erring"])
def test_losing_a_server_loses_no_work(servers, pool, loss):
    lost, kept = servers
    served = count()

    def dying(body):
        if (number := next(served)) < 5:
            return echo(body)
        if loss == "closed" and number == 5:
            lost.__exit__()
        return DROP if loss == "closed" else fault(500)

    lost.script = dying
    assert texts(Model("m", pool)) == ANSWERS
    assert len(kept.requests) == 55
    assert len(lost.requests) < 30


def test_a_server_that_is_down_from_the_start_is_passed_over(servers, port, monkeypatch):
    monkeypatch.setattr(hosted, "FIRST_CONTACT_SECONDS", 0)
    assert texts(Model("m", [servers[0].url, url_of(port)]), PROMPTS[:20]) == ANSWERS[:20]


def test_a_pool_has_one_retry_loop(servers, pool):
    for server in servers:
        server.script = lambda body: fault(500, "on fire")
    assert "on fire" in Model("m", pool).ask("hi").failure
    assert [len(server.requests) for server in servers] == [hosted.ATTEMPTS // 2] * 2


def test_a_pool_with_no_server_up_stops_the_run(port):
    with pytest.raises(ModelError, match="cannot reach the server"):
        Model("m", [url_of(port), url_of(port) + "/other"]).ask("hi")


def test_a_pool_gets_only_its_own_key_and_does_not_repeat_it(servers, pool, monkeypatch, caplog, capfd):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-another-key-0123")
    monkeypatch.setenv("LESSONLAB_API_KEY", KEY)
    caplog.set_level("DEBUG")
    for server in servers:
        server.script = lambda body: fault(401, f"Bad key {KEY}")
    with pytest.raises(ModelError, match="key was refused") as raised:
        Model("m", pool).ask("hi")
    [headers] = servers[0].headers + servers[1].headers
    assert headers["authorization"] == f"Bearer {KEY}" and "another" not in str(headers)
    assert KEY[:8] not in str([raised.value, caplog.text, capfd.readouterr()])


def test_a_pool_is_metered(pool):
    model = Model("openai/gpt-4o-mini", pool, spending=Spending(1))
    model.ask_many(PROMPTS[:4])
    assert model.cost == pytest.approx(4 * (10 * 0.15 + 5 * 0.6) / 1e6)


def test_a_run_takes_several_base_urls(cli, plain_print, servers, pool):
    for server in servers:
        server.script = script()
    command = ["optimize", "systems-of-equations", "--model", "m", "--budget", "70", "--out", "run", "--json"]
    status, result, _ = cli(*command, "--base-url", pool[0], "--base-url", pool[1])
    assert status == 0 and all(server.requests for server in servers)
    assert cli(*command, "--base-url", pool[1], "--base-url", pool[0])[:2] == (0, result)


def test_a_server_that_accepts_and_says_nothing_stops_the_run_before_any_call(port, monkeypatch):
    monkeypatch.setattr(hosted, "KNOCK_SECONDS", 0.05)
    port.listen()
    with pytest.raises(ModelError, match="does not answer.*LESSONLAB_TIMEOUT"):
        Model("m", url_of(port)).ask("hi")


def test_a_pool_leaves_out_a_server_that_says_nothing(servers, port, monkeypatch, caplog):
    monkeypatch.setattr(hosted, "KNOCK_SECONDS", 0.3)
    port.listen()
    assert texts(Model("m", [servers[0].url, url_of(port)]), PROMPTS[:5]) == ANSWERS[:5]
    assert f"{url_of(port)} says nothing" in caplog.text


@pytest.mark.parametrize("count", [1, 2])
def test_servers_that_answer_no_call_stop_the_run_once_each_has_timed_out(servers, pool, monkeypatch, count):
    monkeypatch.setattr(hosted, "NOTICE_SECONDS", 0.1)
    monkeypatch.setenv("LESSONLAB_TIMEOUT", "0.3")
    over = threading.Event()
    for server in servers:
        server.script = lambda body: over.wait(30) and DROP
    with pytest.raises(ModelError, match="does not answer"):
        Model("m", pool[:count]).ask("hi")
    over.set()
    assert sum(len(server.requests) for server in servers) == count


def test_a_slow_server_is_waited_for_with_a_notice(servers, monkeypatch):
    monkeypatch.setattr(hosted, "NOTICE_SECONDS", 0.05)
    noticed = threading.Event()
    monkeypatch.setattr(hosted._LOG, "warning", lambda *_: noticed.set())
    servers[0].script = lambda body: "at last" if noticed.wait(30) else "unannounced"
    assert Model("m", servers[0].url).ask("hi").text == "at last"
    assert len(servers[0].requests) == 1
