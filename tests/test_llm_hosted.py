"""Hosted models against a scripted loopback server, through both openai and litellm."""

import asyncio
import logging
import random
import socket
import threading
import time
import traceback
from collections import Counter
from email.utils import formatdate

import pytest
from scripted_server import DROP, Response, ScriptedServer, completion, fault, last_message

from lessonlab.llm import Model, ModelError, Prompt, Recording, Reply, hosted

KEY = "k3y-0123456789-abcdefghij"
HELLO = (("user", "hello"),)


@pytest.fixture(autouse=True)
def quick_retries_and_no_keys(monkeypatch, tmp_path):
    monkeypatch.setattr(hosted, "BACKOFF", lambda state: 0.0)
    monkeypatch.setenv("LESSONLAB_CACHE", str(tmp_path / "cache"))
    for variable in ("OPENAI_API_KEY", "OPENAI_BASE_URL", "LESSONLAB_API_KEY", "ANTHROPIC_API_KEY", "GROQ_API_KEY"):
        monkeypatch.delenv(variable, raising=False)


@pytest.fixture
def server():
    with ScriptedServer(lambda body: last_message(body).upper()) as server:
        yield server


@pytest.fixture(params=["openai/m", "hosted_vllm/m", "deepinfra/m"])
def name(request):
    """The openai package, litellm's own HTTP client, and litellm over the openai package."""
    return request.param


@pytest.fixture
def model(name, server):
    return Model(name, base_url=server.url)


def in_turn(*answers):
    remaining = iter(answers)
    return lambda body: next(remaining)


def test_sends_only_what_is_needed(model, server):
    reply = model.ask(Prompt((("system", "Be brief."), ("user", "one. two")), max_tokens=10, stop=(".",)), seed=3)
    assert (reply.text, reply.ok, reply.tokens_in, reply.tokens_out) == ("ONE", True, 10, 5)
    (body,) = server.requests
    assert set(body) - {"stream"} == {"model", "messages", "max_tokens"}
    assert (body["model"], body["max_tokens"], len(body["messages"])) == ("m", 84, 2)


@pytest.mark.parametrize("name", ["m", "SomeLab/m"])
def test_a_name_without_a_provider_goes_to_the_base_url(model, name, server):
    assert model.ask("hi").text == "HI"
    assert server.requests[0]["model"] == name


@pytest.mark.parametrize(
    "answer",
    [fault(429), fault(500), fault(503), fault(529), fault(408), DROP, Response(b"<html>"), Response({"choices": []})],
)
def test_a_passing_fault_is_retried_once(model, server, answer):
    server.script = in_turn(answer, "fine")
    assert model.ask("hi").text == "fine"
    assert len(server.requests) == 2
    assert model.usage.live_requests == 1


def test_a_time_out_is_retried(model, server, monkeypatch):
    monkeypatch.setenv("LESSONLAB_TIMEOUT", "0.3")
    over = threading.Event()
    server.script = lambda body: "fine" if len(server.requests) > 1 else over.wait(30) and "late"
    assert model.ask("hi").text == "fine"
    over.set()


@pytest.mark.parametrize(
    "header",
    [
        lambda: {"Retry-After": "40"},
        lambda: {"Retry-After": formatdate(time.time() + 40, usegmt=True)},
        lambda: {"Retry-After-Ms": "40000"},
    ],
)
def test_retry_after_is_honoured(model, server, monkeypatch, header):
    waits, retrying = [], hosted.Retrying
    monkeypatch.setattr(hosted, "Retrying", lambda **options: retrying(**{**options, "sleep": waits.append}))
    server.script = lambda body: Response(fault(429).body, 429, header()) if len(server.requests) == 1 else "fine"
    assert model.ask("hi").ok
    assert waits == [pytest.approx(40, abs=10)]


def test_a_retry_after_of_hours_is_not_waited_for(model, server):
    server.script = in_turn(fault(429, retry_after=86400))
    assert "429" in model.ask("hi").failure


@pytest.mark.parametrize("name", ["openai/m", "hosted_vllm/m", "deepinfra/m", "groq/m", "deepseek/m", "anthropic/m"])
def test_there_is_one_retry_loop(model, server):
    server.script = lambda body: fault(500, "on fire")
    assert "on fire" in model.ask("hi").failure
    assert len(server.requests) == hosted.ATTEMPTS
    assert "max_retries" not in server.requests[0]


def test_a_broken_server_stops_a_large_batch_early(server):
    server.script = lambda body: fault(500, "on fire")
    with pytest.raises(ModelError, match="too many calls failed.*on fire"):
        Model("m", base_url=server.url, concurrency=2).ask_many(["hi"] * 500)
    assert len(server.requests) <= 8 * hosted.ATTEMPTS


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (fault(401, "Incorrect API key provided"), "key was refused.*LESSONLAB_API_KEY"),
        (fault(400, "API key not valid. Please pass a valid API key."), "key was refused"),
        (fault(429, "You exceeded your current quota", "insufficient_quota"), "quota is used up"),
        (fault(402), "quota is used up"),
        (fault(429, "Stop.", "project_spend_limit_exceeded"), "quota is used up"),
        (fault(400, "Your credit balance is too low to access the API."), "quota is used up"),
        (fault(404, "No such thing", "model_not_found"), "does not know this model"),
    ],
)
def test_a_lasting_fault_stops_the_run_without_retries(model, server, answer, message):
    server.script = lambda body: answer
    with pytest.raises(ModelError, match=message) as raised:
        model.ask("hi")
    assert len(server.requests) == 1
    assert "\n" not in str(raised.value)


@pytest.mark.parametrize(
    ("answer", "failure"),
    [
        (completion(" \n"), "empty"),
        (completion(None), "empty"),
        (completion("half a sent", "length"), "cut off"),
        (completion(None, refusal="I cannot help."), "refused"),
        (completion("", "content_filter"), "refused"),
        (fault(400, "The prompt was filtered.", "content_filter"), "refused"),
        (fault(400, "The maximum context length is 8 tokens.", "context_length_exceeded"), "maximum context length"),
        (fault(400, "Roles must alternate."), "Roles must alternate"),
    ],
)
def test_a_failed_reply_is_neither_retried_nor_cached(model, server, answer, failure):
    server.script = in_turn(answer, "fine")
    assert failure in model.ask("hi").failure
    assert model.ask("hi").text == "fine"


@pytest.mark.parametrize("name", ["openai/m", "hosted_vllm/m"])
def test_refused_parameters_are_dropped_and_remembered(model, server):
    def script(body):
        if "max_tokens" in body:
            return fault(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
        return fault(400, "'temperature' does not support 0.7 with this model.") if "temperature" in body else "fine"

    server.script = script
    prompt = Prompt(HELLO, max_tokens=10, temperature=0.7)
    assert model.ask(prompt).ok and model.ask(prompt, sample=1).ok
    assert len(server.requests) == 4
    assert server.requests[-1]["max_completion_tokens"] == 84


def test_a_limit_too_large_for_one_prompt_is_kept_for_the_next(model, server):
    too_large = fault(400, "'max_tokens' is too large for this model's maximum context length.")
    server.script = lambda body: too_large if body.get("max_tokens", 0) > 1000 else "fine"
    assert model.ask("hi").ok and model.ask(Prompt(HELLO, max_tokens=10)).ok
    assert server.requests[-1]["max_tokens"] == 84


@pytest.mark.parametrize(
    "starved",
    [completion("", "length"), completion("The", "length", reasoning_tokens=80), completion("<think>So", "length")],
)
def test_a_reasoning_model_is_given_room(model, server, starved):
    server.script = lambda body: starved if body["max_tokens"] < 10_000 else "<think>So.</think>\n\n42"
    first, second = (model.ask(Prompt(HELLO, max_tokens=10, stop=(".",)), sample=n) for n in range(2))
    assert (first.text, second.text) == ("42", "42")
    assert (first.tokens_out, second.tokens_out, len(server.requests)) == (10, 5, 3)


@pytest.mark.parametrize("name", ["anthropic/m"])
@pytest.mark.parametrize(("reason", "failure"), [("end_turn", None), ("max_tokens", "cut off"), ("refusal", "refused")])
def test_a_provider_with_its_own_protocol(model, server, reason, failure):
    usage = {"input_tokens": 7, "output_tokens": 2}
    message = {"id": "a", "type": "message", "role": "assistant", "model": "m", "stop_reason": reason, "usage": usage}
    server.script = in_turn(Response({**message, "content": [{"type": "text", "text": "Hello"}]}))
    assert model.ask("hi") == Reply("Hello", failure, tokens_in=7, tokens_out=2)


def test_a_dead_server_is_named(name):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{held.getsockname()[1]}/v1"
        with pytest.raises(ModelError, match=f"{url}: cannot reach the server"):
            Model(name, base_url=url).ask_many(["a", "b"])


@pytest.mark.parametrize(
    ("name", "base_url", "message"),
    [
        ("gpt", None, "Unknown model 'gpt'"),
        ("", None, "Unknown model"),
        ("openai/", None, "Unknown model"),
        ("nosuch/m", None, "Unknown model 'nosuch/m'"),
        ("openai/m", None, "Set OPENAI_API_KEY"),
        ("anthropic/m", None, "Set ANTHROPIC_API_KEY"),
        ("groq/m", None, "Set GROQ_API_KEY"),
        ("m", "localhost:8000", "not a web address"),
        ("m", "http://localhost:port", "not a web address"),
        ("local", "http://localhost:8000/v1", "takes no base URL"),
    ],
)
def test_bad_set_up_is_refused_before_any_connection(name, base_url, message, monkeypatch):
    lookups = []

    def no_network(host, *_, **__):
        lookups.append(host)
        raise OSError("this test has no network")

    monkeypatch.setattr(socket, "getaddrinfo", no_network)
    with pytest.raises(ModelError, match=message):
        Model(name, base_url=base_url).ask("hi")
    assert set(lookups) <= {"127.0.0.1"}  # An earlier test's call may still be in flight.


def test_a_base_url_gets_only_its_own_key(name, server, monkeypatch):
    for variable in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "HOSTED_VLLM_API_KEY", "DEEPINFRA_API_KEY"):
        monkeypatch.setenv(variable, KEY)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"X-Gateway: {KEY}\nAuthorization: Bearer {KEY}")
    Model(name, base_url=server.url).ask("a")
    monkeypatch.setenv("LESSONLAB_API_KEY", "own-key-123\n")
    Model(name, base_url=server.url).ask("b")
    assert KEY not in str(server.headers)
    assert server.headers[1]["authorization"] == "Bearer own-key-123"


def test_the_openai_key_goes_only_to_openai_base_url(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    for variable in ("OPENAI_BASE_URL", "HOSTED_VLLM_API_BASE", "LM_STUDIO_API_BASE"):
        monkeypatch.setenv(variable, server.url)
    for name in ("openai/m", "hosted_vllm/m", "lm_studio/m"):
        assert Model(name).ask("hi").ok
    assert [KEY in str(headers) for headers in server.headers] == [True, False, False]


def test_an_echoed_key_reaches_no_file_log_or_screen(name, server, monkeypatch, tmp_path, caplog, capfd):
    monkeypatch.setenv("LESSONLAB_API_KEY", KEY)
    caplog.set_level(logging.DEBUG)
    model = Model(name, base_url=server.url, recording=Recording(tmp_path / "calls.jsonl"))
    server.script = in_turn(f"Your key is {KEY}.", fault(400, "x" * 275 + KEY), fault(401, f"Bad key {KEY}"))
    replies = [model.ask("a"), model.ask("b")]
    with pytest.raises(ModelError) as raised:
        model.ask("c")
    assert replies[0].text == "Your key is [hidden]."
    files = [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()]
    assert KEY[:8] not in str(
        [replies, files, traceback.format_exception(raised.value), caplog.text, capfd.readouterr()]
    )


def test_a_placeholder_key_does_not_damage_replies(model, server, monkeypatch):
    monkeypatch.setenv("LESSONLAB_API_KEY", "anything")
    server.script = in_turn("Zero times anything is zero.")
    assert model.ask("hi").text == "Zero times anything is zero."


@pytest.mark.parametrize("redirect", ["base_url", "HOSTED_VLLM_API_BASE"])
def test_two_servers_do_not_share_cached_replies(server, monkeypatch, redirect):
    def ask(url):
        monkeypatch.setenv("HOSTED_VLLM_API_BASE", url)
        return Model("hosted_vllm/m", base_url=url if redirect == "base_url" else None).ask("hi").text

    with ScriptedServer(lambda body: "other") as other:
        assert [ask(server.url), ask(other.url), ask(server.url)] == ["HI", "other", "HI"]
    assert len(server.requests) == 1


def test_faults_and_the_order_of_replies_change_nothing(server, tmp_path):
    prompts = [f"prompt {n}" for n in range(100)]
    clean = Model("m", base_url=server.url, cache=tmp_path / "clean", concurrency=1).ask_many(prompts)
    attempts = Counter()

    def flaky(body):
        prompt = last_message(body)
        attempts[prompt] += 1
        rng = random.Random(f"{prompt} {attempts[prompt]}")
        time.sleep(rng.random() / 100)
        return rng.choice([fault(429), fault(502), DROP]) if rng.random() < 0.3 else prompt.upper()

    server.script = flaky
    assert Model("m", base_url=server.url, concurrency=16).ask_many(prompts) == clean
    assert attempts.total() > 120


def test_concurrency_is_reached_and_not_passed(server):
    together, running, peaks = threading.Barrier(4, timeout=30), set(), []

    def script(body):
        running.add(last_message(body))
        together.wait()
        peaks.append(len(running))
        running.remove(last_message(body))
        return "fine"

    server.script = script
    assert all(reply.ok for reply in Model("m", base_url=server.url, concurrency=4).ask_many(list("abcdefghijkl")))
    assert max(peaks) == 4


def test_works_inside_an_event_loop(model):
    async def notebook_cell():
        return model.ask("hi").text

    assert asyncio.run(notebook_cell()) == "HI"
