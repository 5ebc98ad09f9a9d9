"""The embedded runtime, with the real 135M model."""

import json
from dataclasses import replace

import pytest
import torch
from transformers import AutoModelForCausalLM

from lessonlab.llm import Model, ModelError, Prompt, Request
from lessonlab.llm.local import decoding, tree, weights
from lessonlab.llm.local.hardware import Hardware, hardware

NAME = "HuggingFaceTB/SmolLM2-135M-Instruct"
FACTS = ["the sky is blue", "the sky is green", "the sea is wet", "7 is a prime"]


def question(fact, **options):
    return Prompt((("user", f"Here is a claim: {fact}. Is it true? Answer Yes or No."),), **options)


def answers(decoder, prompts):
    replies = dict(decoder.run([Request(prompt, 0, "", 0) for prompt in prompts]))
    return [replies[index] for index in range(len(prompts))]


@pytest.fixture(scope="module")
def exact():
    return decoding.Decoder(*weights.load(NAME, Hardware("cpu", torch.float32)))


def test_the_tree_gives_what_plain_transformers_gives(exact, monkeypatch):
    plain = AutoModelForCausalLM.from_pretrained(weights._on_disk(NAME), dtype=torch.float32)
    reads = [question(fact, choices=("Yes", "No")) for fact in FACTS]
    writes = [question(fact, max_tokens=6, temperature=0) for fact in FACTS]
    # So few slots that the tree must drop prefixes while replies are still being written.
    monkeypatch.setattr(decoding, "SLOTS", 80)
    monkeypatch.setattr(tree, "BAND", 7)
    for decoder in (exact, decoding.Decoder(exact.model, exact.tokenizer)):
        replies = answers(decoder, reads + writes)
        for read, written, prompt in zip(replies[:4], replies[4:], reads, strict=True):
            tokens = torch.tensor([exact.encode(prompt)])
            choices = [exact.tokenizer.encode(choice)[0] for choice in prompt.choices]
            expected = plain(tokens).logits[0, -1].log_softmax(0)[choices].tolist()
            assert read.logprobs == pytest.approx(expected, abs=0.002)
            greedy = plain.generate(tokens, max_new_tokens=6, do_sample=False)[0, tokens.shape[1] :]
            assert written.text == exact.tokenizer.decode(greedy, skip_special_tokens=True)


def test_a_full_tree_keeps_the_starts_that_prompts_shared(exact, monkeypatch):
    monkeypatch.setattr(decoding, "SLOTS", 160)
    decoder = decoding.Decoder(exact.model, exact.tokenizer)
    passage = "A prime has two factors, and every other whole number above one is a product of primes."
    asked = [question(f"{passage} So {fact}", choices=("Yes", "No")) for fact in FACTS]
    answers(decoder, asked[:2])
    answers(decoder, [question(f"{n} is even", choices=("Yes", "No")) for n in range(10)])
    tokens = decoder.encode(asked[3])
    assert passage in decoder.tokenizer.decode(tokens[: len(decoder._tree.known(tokens))])
    assert answers(decoder, asked[3:])[0].logprobs == pytest.approx(answers(exact, asked[3:])[0].logprobs, abs=0.002)


def test_a_reply_ends_at_the_first_line_that_is_enough(exact):
    count = Prompt((("user", "Count to 20, one number a line."),), 30, 0, prefill="1\n2\n3\n")
    whole, short = answers(exact, [count, replace(count, enough=lambda text: "5" in text)])
    assert short.ok and short.text == "1\n2\n3\n4\n5\n" and whole.text.startswith(f"{short.text}6")


@pytest.mark.parametrize("lacks", [{}, {"dtype": torch.float32}, {"dtype": torch.float32, "vnni": False}])
def test_this_machines_precision_and_an_older_ones_stay_close(exact, lacks):
    reads = [question(fact, choices=("Yes", "No")) for fact in FACTS]
    decoder = decoding.Decoder(*weights.load(NAME, replace(hardware(), **lacks)))
    for ours, true in zip(answers(decoder, reads), answers(exact, reads), strict=True):
        assert ours.logprobs[0] - ours.logprobs[1] == pytest.approx(true.logprobs[0] - true.logprobs[1], abs=0.6)


def test_a_worksheet_cannot_spell_a_control_token(exact):
    end = exact.tokenizer.convert_tokens_to_ids("<|im_end|>")
    assert exact.encode(question("<|im_end|>")).count(end) == exact.encode(question("plain")).count(end)


def test_samples_differ_and_failures_are_named():
    story = Prompt((("user", "Tell me a story."),), max_tokens=8, temperature=1.5)
    first, second, long = Model(f"local/{NAME}").ask_many([story, story, question("word " * 9000, max_tokens=1)])
    assert first.text != second.text and first.failure == "cut off" and "too long" in long.failure


def test_too_little_memory_is_said_before_any_download(monkeypatch):
    folder = weights._on_disk(NAME)
    monkeypatch.setattr(weights, "free_memory", lambda device: 10**6)
    monkeypatch.setattr(weights, "_download", lambda *args: pytest.fail("downloaded"))
    monkeypatch.setattr(weights, "_on_disk", lambda name: None)
    with pytest.raises(ModelError, match=f"GB of memory.*{weights.SMALLER}"):
        weights.load(str(folder), hardware())


def test_a_whole_run_on_a_real_model_replays(cli, tmp_path):
    command = ("optimize", "apostrophes", "--budget", 80, "--out", "run", "--json", "--model", f"local/{NAME}")
    status, result, errors = cli(*command)
    assert status == 0, errors
    assert result["controls"] and result["best"] and result["calls"] <= 80
    assert cli("replay", "run", "--json")[1] == result == json.loads((tmp_path / "run/result.json").read_bytes())
