"""openai and litellm against a real server: `transformers serve` with a 135M model, on loopback."""

import os
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from scripted_server import free_port

from lessonlab.llm import Model, ModelError, Prompt

NAME = "HuggingFaceTB/SmolLM2-135M-Instruct"
START_SECONDS = 300


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    pytest.importorskip("uvicorn", reason="needs the dev and local extras")
    hub = pytest.importorskip("huggingface_hub", reason="needs the local extra")
    try:
        hub.snapshot_download(NAME, allow_patterns=["*.json", "merges.txt", "model.safetensors"])
    except OSError as error:
        pytest.skip(f"{NAME} is not downloaded: {error}")
    port, log = free_port(), tmp_path_factory.mktemp("server") / "log"
    program = Path(sys.executable).with_name("transformers")
    command = [program, "serve", NAME, "--host", "127.0.0.1", "--port", str(port), "--device", "cpu"]
    with log.open("w") as output:
        environment = {**os.environ, "HF_HUB_OFFLINE": "1"}
        server = subprocess.Popen([*command, "--dtype", "float32"], stdout=output, stderr=output, env=environment)
    try:
        deadline = time.monotonic() + START_SECONDS
        while True:
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}/v1"
    finally:
        server.kill()
        server.wait()


@pytest.mark.parametrize("provider", ["openai", "hosted_vllm"], ids=["openai", "litellm"])
def test_real_calls(url, provider, tmp_path):
    model = Model(f"{provider}/{NAME}", base_url=url, cache=tmp_path)
    prompts = [
        Prompt((("user", f"What is the capital of {country}?"),), max_tokens=8, temperature=0, stop=(".",))
        for country in ("France", "Italy")
    ]
    france, italy = model.ask_many(prompts)
    assert france.ok and "Paris" in france.text and "Rome" in italy.text
    assert france.tokens_in > 0 and france.tokens_out > 0
    assert model.ask_many(prompts) == [france, italy]
    assert model.usage.live_requests == 2


def test_the_output_is_bounded(url, tmp_path):
    essay = Prompt((("user", "Write a long essay on the history of algebra."),), max_tokens=1, temperature=0)
    reply = Model(f"openai/{NAME}", base_url=url, cache=tmp_path).ask(essay)
    assert (reply.failure, reply.tokens_out) == ("cut off", 66)


def test_a_model_that_the_server_lacks(url, tmp_path):
    with pytest.raises(ModelError, match="does not know this model"):
        Model("openai/other", base_url=url, cache=tmp_path).ask("hi")
