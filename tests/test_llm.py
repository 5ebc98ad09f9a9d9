"""Samples, the cache, the recording, resuming and replaying."""

import json
import os
import random
import signal
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from dataclasses import replace

import pytest
from scripted_server import ScriptedServer, last_message

from lessonlab.llm import Model, ModelError, Prompt, Recording, Reply
from lessonlab.llm.cache import Cache

HELLO = Prompt((("user", "hello"),))


class Scripted:
    """Answers in a shuffled order. By default every live reply is new."""

    def __init__(self, script=None, identity="scripted", order=0):
        self.script = script or (lambda request: Reply(os.urandom(8).hex(), tokens_in=3, tokens_out=2))
        self.identity = identity
        self.asked = []
        self.rng = random.Random(order)

    def run(self, requests):
        for index in self.rng.sample(range(len(requests)), len(requests)):
            self.asked.append(requests[index])
            yield index, self.script(requests[index])


@pytest.fixture(autouse=True)
def own_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("LESSONLAB_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "run" / "calls.jsonl"


def text_of(request):
    return request.prompt.messages[-1][1]


def python(code, *arguments):
    return subprocess.Popen([sys.executable, "-c", code, *map(str, arguments)], stdout=subprocess.PIPE, text=True)


def test_copies_of_a_prompt_are_separate_samples_and_are_cached_as_such():
    first = Model(backend=Scripted()).ask_many(["hello", "b", HELLO])
    model = Model(backend=Scripted())
    assert len({reply.text for reply in first}) == 3
    assert model.ask_many(["b", "hello", "hello"]) == [first[1], first[0], first[2]]
    assert model.ask_many(["hello"] * 3, samples=[1, 1, 0]) == [first[2], first[2], first[0]]
    assert (model.usage.requests, model.usage.live_requests) == (6, 0)


def test_the_cache_key_covers_every_part_of_a_request():
    changes = {"messages": (("system", "hello"),), "max_tokens": 5, "temperature": 0, "stop": (".",), "prefill": "A"}
    model = Model(backend=Scripted())
    replies = [model.ask(replace(HELLO, **{name: value})) for name, value in changes.items()]
    replies += [model.ask(HELLO, **options) for options in ({}, {"seed": 1}, {"phase": "confirm"}, {"sample": 1})]
    replies += [Model("local/other", backend=Scripted()).ask(HELLO), Model(backend=Scripted(identity="b")).ask(HELLO)]
    assert len(set(replies)) == 11


def test_token_probabilities_are_computed_once(path):
    reply = Reply(logprobs=(-0.1234567890123, float("-inf")))
    backend, prompt = Scripted(lambda request: reply), replace(HELLO, choices=("Yes", "No"))
    assert Model(backend=backend).ask_many([prompt, prompt], seed=1, phase="search") == [reply, reply]
    assert Model(backend=backend, recording=Recording(path)).ask(prompt, seed=2, phase="confirm") == reply
    assert Model(recording=Recording(path, replay=True)).ask(prompt, sample=3) == reply
    assert len(backend.asked) == 1


def test_a_malformed_reply_is_never_served_from_the_cache():
    texts = iter(["x", "y", "7"])
    model = Model(backend=Scripted(lambda request: Reply(next(texts))))

    def is_number(reply):
        return reply.text.isdigit()

    assert model.ask("a", accept=is_number) == Reply("x", "malformed")
    assert model.ask("a").text == "y"
    assert model.ask("a", accept=is_number) == model.ask("a") == Reply("7")


def test_usage_and_progress():
    progress = []
    model = Model(backend=Scripted(), on_progress=lambda *step: progress.append(step))
    model.ask("a")
    model.ask_many(["a", "b"])
    assert model.ask_many([]) == []
    assert progress == [(1, 1), (1, 2), (2, 2)]
    assert list(vars(model.usage).values()) == [3, 9, 6, 2, 6, 4]


@pytest.mark.parametrize(("place", "file"), [("a/b", "a/b/replies.sqlite"), ("a/b.db", "a/b.db")])
def test_the_cache_is_a_file_or_a_folder_and_opens_on_first_use(tmp_path, place, file):
    model = Model(cache=tmp_path / place, backend=Scripted())
    assert not (tmp_path / "a").exists()
    model.ask("a")
    assert (tmp_path / file).is_file()


def test_a_file_that_is_no_cache_is_named_and_left_alone(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("My notes. " * 50)
    with pytest.raises(ModelError, match="notes.txt: cannot use the reply cache"):
        Model(cache=notes, backend=Scripted()).ask("a")
    assert notes.read_text() == "My notes. " * 50


WRITER = """
import sys
from lessonlab.llm import Model, ModelError, Recording, Reply
class Echo:
    identity = "scripted"
    def run(self, requests):
        return ((index, Reply(request.prompt.messages[0][1] * 50)) for index, request in enumerate(requests))
prompts = [str(n) for n in range(int(sys.argv[1]), int(sys.argv[1]) + 300)]
"""


def test_processes_share_a_new_cache():
    writers = [python(WRITER + "Model(backend=Echo()).ask_many(prompts)", start) for start in (0, 150, 300)]
    for writer in writers:
        writer.communicate()
        assert writer.returncode == 0
    prompts = [str(n) for n in range(600)]
    assert Model(backend=Scripted()).ask_many(prompts) == [Reply(prompt * 50) for prompt in prompts]


@pytest.mark.parametrize("full", ["reply cache", "recording"])
def test_a_full_disk_corrupts_nothing(path, full):
    pytest.importorskip("resource")
    code = """
import resource
model = Model(backend=Echo(), recording=Recording(sys.argv[2]))
if sys.argv[3] == "recording":
    Model(backend=Echo()).ask_many(prompts)
resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))
try:
    model.ask_many(prompts)
except ModelError as error:
    print(error)
"""
    assert f"the {full} (" in python(WRITER + code, 0, path, full).communicate()[0]
    assert path.read_bytes().endswith(b"}\n")
    prompts = [str(n) for n in range(300)]
    model = Model(backend=Scripted(lambda request: Reply(text_of(request) * 50)), recording=Recording(path))
    assert model.ask_many(prompts) == [Reply(prompt * 50) for prompt in prompts]
    assert model.usage.live_requests < 300


def chained_run(model):
    """Each round's prompts depend on the last round's replies, failures included."""
    history = []
    for number in range(4):
        last = "".join(reply.failure or reply.text for reply in history[-6:])
        history += model.ask_many([f"{last} {n % 3}" for n in range(6)], phase=f"round {number}")
    return history


def moody(request):
    rng = random.Random(repr(request))
    return Reply(f"é\u2028\n{rng.random()}", rng.choice([None, None, None, None, "cut off", "HTTP 500"]))


def test_a_run_cut_at_any_byte_resumes_and_repeats_only_what_was_lost(path, tmp_path):
    unbroken = chained_run(Model(backend=Scripted(moody), recording=Recording(path)))
    assert {reply.failure for reply in unbroken} == {None, "cut off", "HTTP 500"}
    data = path.read_bytes()
    for cut in [0, 5, len(data) - 1, len(data), *random.Random(0).sample(range(len(data)), 50)]:
        path.write_bytes(data[:cut])
        backend = Scripted(moody, identity=f"uncached {cut}", order=cut)
        assert chained_run(Model(backend=backend, recording=Recording(path))) == unbroken
        assert len(backend.asked) == len(unbroken) - max(0, data[:cut].count(b"\n") - 1)
        assert chained_run(Model(recording=Recording(path, replay=True))) == unbroken


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_a_stopped_process_keeps_what_arrived(path, stop):
    code = """
import signal, sys
from lessonlab.llm import Model, Recording
signal.signal(signal.SIGINT, signal.default_int_handler)
Model("m", base_url=sys.argv[1], concurrency=2, recording=Recording(sys.argv[2])).ask_many(list("abcdefghij"))
"""
    stuck, release = threading.Semaphore(0), threading.Event()

    def script(body):
        if last_message(body) > "e":
            stuck.release()
            release.wait()
        return last_message(body).upper()

    with ScriptedServer(script) as server, python(code, server.url, path) as process:
        try:
            assert stuck.acquire(timeout=60) and stuck.acquire(timeout=60)
            process.send_signal(getattr(signal, stop))
            assert process.wait(timeout=60) != 0
        finally:
            process.kill()
            release.set()
        replies = Model("m", base_url=server.url, recording=Recording(path)).ask_many(list("abcdefghij"))
    assert "".join(reply.text for reply in replies) == "ABCDEFGHIJ"
    assert "".join(sorted(map(last_message, server.requests))) == "abcdeffgghij"


@pytest.mark.parametrize("stop", ["too many", "quota"])
def test_failures_that_stopped_a_run_are_asked_again_and_earlier_ones_are_not(path, stop):
    def broken(request):
        if stop == "quota" and len(backend.asked) > 3:
            raise ModelError("quota")
        return Reply(failure="HTTP 500")

    backend = Scripted(broken)
    model = Model(backend=backend, recording=Recording(path))
    assert not model.ask("a").ok
    with pytest.raises(ModelError, match=stop):
        model.ask_many(list("abcdefgh"))
    for replay in (False, True):
        resumed = Model(backend=Scripted(), recording=Recording(path, replay))
        assert not resumed.ask("a").ok
        assert [reply.ok for reply in resumed.ask_many(list("abcdefgh"))] == [False] + [True] * 7


@pytest.mark.parametrize(
    ("failure", "batches", "stops"),
    [
        ("HTTP 500", [(4, 4)], False),
        ("HTTP 500", [(5, 9)], True),
        ("HTTP 500", [(10, 20)], False),
        ("HTTP 500", [(1, 1)] * 5, True),
        ("HTTP 500", [(4, 4), (0, 1), (4, 4)], False),
        ("refused", [(16, 16)] * 3, False),
        ("refused", [(16, 16)] * 4, True),
    ],
)
def test_too_many_failures_stop_a_run_in_any_order(failure, batches, stops):
    for order in range(5):
        backend = Scripted(lambda request: Reply("x", text_of(request) or None), identity=str(order), order=order)
        model = Model(backend=backend)
        try:
            for seed, (failed, size) in enumerate(batches):
                model.ask_many([failure] * failed + [""] * (size - failed), seed=seed)
        except ModelError as error:
            assert stops and failure in str(error)
        else:
            assert not stops


def test_a_replay_loads_and_writes_nothing(path, tmp_path):
    recording = Recording(path)
    names = ["local", "openai/m", "anthropic/m"]
    texts = [Model(name, backend=Scripted(), recording=recording, cache=tmp_path / "c").ask("a").text for name in names]
    before = path.read_bytes()
    code = """
import json, sys
from lessonlab.llm import Model, Recording
recording = Recording(sys.argv[1], replay=True)
texts = [Model(name, recording=recording).ask("a").text for name in sys.argv[2:]]
print(json.dumps([texts, [*{"openai", "litellm", "torch", "tenacity", "lessonlab.llm.local"} & sys.modules.keys()]]))
"""
    assert json.loads(python(code, path, *names).communicate()[0]) == [texts, []]
    assert path.read_bytes() == before
    assert not (tmp_path / "cache").exists()


def test_a_replay_names_the_first_call_that_it_lacks(path):
    Model(backend=Scripted(), recording=Recording(path)).ask("known", phase="search")
    with pytest.raises(ModelError, match="calls.jsonl.*phase 'search', sample 0, ending 'first new one'"):
        Model(recording=Recording(path, replay=True)).ask_many(["known", "first\nnew one", "second"], phase="search")


def test_a_recording_holds_cached_replies_but_not_whole_prompts(path):
    prompt = "Long instructions. " * 500 + "What is 2 + 2?"
    reply = Model(backend=Scripted()).ask(prompt)
    Model(backend=Scripted(), recording=Recording(path)).ask(prompt)
    assert Model(recording=Recording(path, replay=True)).ask(prompt) == reply
    assert "What is 2 + 2?" in path.read_text() and path.stat().st_size < 300


def test_notes_are_computed_once_and_replayed(path):
    assert Recording(path).note("clock", lambda: (1.5, None)) == [1.5, None]
    assert Recording(path).note("clock", lambda: 2) == Recording(path, True).note("clock", lambda: 3) == [1.5, None]
    with pytest.raises(ModelError, match="lacks the note 'other'"):
        Recording(path, replay=True).note("other", lambda: 4)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"# My worksheet", "line 1 is not"),
        (b"\xff\xfe\n", "line 1 is not"),
        (b"[]\n", "line 1 is not"),
        (b'{"lessonlab_recording":99}\n', "format 99"),
        (b'{"lessonlab_recording":1}\n{"key"\n{"note":"a","value":1}\n', "line 2 is not"),
        (b'{"lessonlab_recording":1}\n{"key":"a","reply":3}\n', "line 2 is not"),
    ],
)
def test_a_file_that_is_no_recording_is_named_and_left_alone(tmp_path, content, message):
    path = tmp_path / "calls.jsonl"
    path.write_bytes(content)
    with pytest.raises(ModelError, match=f"calls.jsonl: .*{message}"):
        Recording(path)
    assert path.read_bytes() == content


def test_replaying_a_missing_recording(path):
    with pytest.raises(ModelError, match="calls.jsonl: cannot open"):
        Recording(path, replay=True)


def test_a_cache_from_a_later_release_is_left_alone(tmp_path):
    path = tmp_path / "later.sqlite"
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 2")
    before = path.read_bytes()
    with pytest.raises(ModelError, match="format 2"):
        Cache(path).get("key")
    assert path.read_bytes() == before
