"""Whole runs through faults: a flaky server, kills, a full disk, a shared cache and an echoed key."""

import json
import logging
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from scripted_class import script
from scripted_server import DROP, Response, ScriptedServer, fault

from lessonlab.llm import hosted

RUN = ("optimize", "systems-of-equations", "--model", "openai/m", "--budget", 200, "--json")
KEY = "k3y-0123456789-abcdefghij"
IN_FLIGHT = 4  # as in stopped_runs.py


def test_with_three_calls_in_ten_failing_the_result_is_the_clean_runs(cli, plain_print, monkeypatch):
    monkeypatch.setattr(hosted, "BACKOFF", lambda state: 0.0)
    faults = [fault(429, retry_after=0.001), fault(500), fault(503), fault(408), DROP, Response(b'{"choices": [{')]
    answer, rng = script(), random.Random(0)
    with ScriptedServer(answer) as server:
        status, clean, _ = cli(*RUN, "--base-url", server.url, "--out", "clean")
        asked = len(server.requests)
        monkeypatch.setenv("LESSONLAB_CACHE", "other")
        server.script = lambda body: rng.choice(faults) if rng.random() < 0.3 else answer(body)
        assert cli(*RUN, "--base-url", server.url, "--out", "flaky")[:2] == (status, clean)
    assert status == 0 and clean["gain"] and len(server.requests) > 2.3 * asked
    assert Path("flaky/judgments.csv").read_bytes() == Path("clean/judgments.csv").read_bytes()


def results(folder):
    """What a run leaves, but for the files that hold timings, money or the order of arrival."""
    varying = ("effort.json", "spent.json", "report.html", "recording.jsonl")
    return {file.name: file.read_bytes() for file in folder.glob("[!.]*") if file.name not in varying}


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork and POSIX signals")
@pytest.mark.parametrize(
    ("ways", "count", "statuses"), [(("SIGKILL", "SIGINT"), 50, {-9, 130}), (("full",), 6, {2})], ids=["kill", "disk"]
)
def test_a_run_stopped_at_random_resumes_and_repeats_only_the_calls_in_flight(tmp_path, ways, count, statuses):
    with ScriptedServer(script()) as server:
        command = [sys.executable, Path(__file__).with_name("stopped_runs.py"), server.url, "0", str(count), *ways]
        runs = json.loads(subprocess.run(command, cwd=tmp_path, stdout=subprocess.PIPE, check=True).stdout)
    calls = Counter(headers["authorization"].removeprefix("Bearer ") for headers in server.headers)
    whole = results(tmp_path / "whole")
    assert json.loads(whole["result.json"])["gain"] and "post-test.csv" in whole and len(runs) == count
    assert {first for first, _ in runs.values()} == statuses
    for name, (_, second) in runs.items():
        assert second == 0, name
        assert results(tmp_path / name) == whole, name
        assert calls["whole"] <= calls[name] <= calls["whole"] + IN_FLIGHT, name
        assert json.loads((tmp_path / name / "spent.json").read_bytes())["dollars"] >= 14.99e-6 * calls[name], name


def test_two_processes_that_ask_the_same_things_share_a_cache(tmp_path):
    code = """
import sys
from lessonlab.llm import Model
model = Model("m", sys.argv[1], sys.argv[2])
replies = [reply for start in range(0, 100, 20) for reply in model.ask_many([str(start + n) for n in range(20)])]
print("".join(reply.text for reply in replies))
"""
    with ScriptedServer(lambda body: body["messages"][0]["content"] + ",") as server:
        command = [sys.executable, "-c", code, server.url, tmp_path / "shared"]
        both = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(2)]
        outputs = [process.communicate()[0] for process in both]
        asked = len(server.requests)
        outputs.append(subprocess.check_output(command, text=True))
    assert outputs == ["".join(f"{n}," for n in range(100)) + "\n"] * 3
    assert len(server.requests) == asked


def test_a_key_echoed_in_replies_and_errors_reaches_no_file_log_or_screen(cli, plain_print, monkeypatch, caplog):
    monkeypatch.setenv("LESSONLAB_API_KEY", KEY)
    caplog.set_level(logging.DEBUG)
    answer = script()

    def echo(body):
        heard = server.headers[-1]["authorization"]
        if len(server.requests) == 40:
            return Response({"error": {"message": f"Bad key: {heard}"}}, 401, {"X-Request-Id": heard})
        return fault(400, f"No: {heard}") if len(server.requests) % 25 == 0 else f"{heard}\n{answer(body)}"

    with ScriptedServer(echo) as server:
        shown = [cli(*RUN, "--base-url", server.url) for _ in range(2)]
    assert [status for status, _, _ in shown] == [2, 0]
    files = {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}
    assert sum(b"[hidden]" in content for content in files.values()) >= 3
    assert KEY[:8] not in str([shown, files])
    assert not [line for line in caplog.text.splitlines() if KEY[:8] in line]
