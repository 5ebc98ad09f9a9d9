import csv
import json
import os
import random
import re
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import httpx
import numpy as np
import pytest
from scipy.sparse.csgraph import connected_components
from served import PHONE, browser, fits, serving

from lessonlab.evals.human.scores import run_worksheets
from lessonlab.evals.rating import Page, Study, raters, read_pages, spread
from lessonlab.lessons import LessonError
from lessonlab.views.web.rate import rating_page


def pages(count=4):
    return {f"secret-{n}.md": Page(f"# Sheet\n\nQuality {n}. Find $\\frac{{1}}{{2}} + x$.") for n in range(count)}


def quality(text):
    return int((re.findall(r"Quality (\d+)", text) or [-1])[0])


def better(trial):
    return "left" if quality(trial.left.text) > quality(trial.right.text) else "right"


def answer(study, rater, choose=better, most=1000):
    while most and (trial := study.trial(rater)):
        study.vote(rater, trial.ticket, choose(trial))
        most -= 1


def rows(path):
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def ticket(reply):
    return re.search(r'name="ticket" value="(\w+)"', reply.text)[1]


@pytest.fixture
def votes(tmp_path):
    return tmp_path / "votes.csv"


@pytest.mark.parametrize("seed", range(8))
def test_pairs_are_balanced_and_connected_even_when_raters_leave(votes, seed):
    rng = random.Random(seed)
    count = rng.randint(3, 10)
    with Study(pages(count), votes, pairs=rng.randint(2, 12), catches=1) as study:
        for rater in range(25):
            answer(study, f"p{rater}", most=rng.randint(1, 15))
    cast = [(row["rater"], int(row["a"][7:-3]), int(row["b"][7:-3])) for row in rows(votes) if not row["catch"]]
    assert len(set(cast)) == len(cast)
    early = {(a, b) for _, a, b in cast[: count - 1]}
    assert connected_components(np.array([[(a, b) in early for a in range(count)] for b in range(count)]))[0] == 1
    times = Counter((a, b) for _, a, b in cast)
    spread_out = [times[a, b] for b in range(count) for a in range(b)]
    assert max(spread_out) - min(spread_out) <= 1


def test_raters_who_arrive_together_get_different_pairs(votes):
    with Study(pages(), votes) as study:
        trials = [study.trial(f"p{rater}") for rater in range(6)]
    assert len({frozenset((trial.left.text, trial.right.text)) for trial in trials}) == 6


def test_sides_are_random_and_the_winner_is_the_worksheet_chosen(votes):
    with Study(pages(2), votes, catches=0) as study:
        for rater in range(100):
            answer(study, f"p{rater}")
            answer(study, f"lefty{rater}", lambda trial: "left")
    careful, lefties = rows(votes)[::2], rows(votes)[1::2]
    assert {(row["b"], row["winner"]) for row in careful} == {("secret-1.md", "b")}
    assert all(row["winner"] == row["left"] for row in lefties)
    assert 55 < sum(row["left"] == "a" for row in careful + lefties) < 145


def test_catch_trials_and_codes(votes, cli):
    with Study(pages(), votes) as study:
        answer(study, "007")
        answer(study, "idle", lambda trial: "tie")
        answer(study, "early", most=1)
        listed = cli("rate", "--codes", "--json")[1]["raters"]
    assert listed == [
        {"rater": "007", "votes": 6, "passed": 2, "failed": 0, "code": study.code("007")},
        {"rater": "idle", "votes": 6, "passed": 0, "failed": 2, "code": study.code("idle")},
        {"rater": "early", "votes": 1, "passed": 0, "failed": 0, "code": None},
    ]
    assert "unfinished" in cli("rate", "--codes")[1]
    with Study(pages(), votes.with_name("other.csv")) as other:
        assert len({study.code("007"), study.code("idle"), other.code("007")}) == 3


@pytest.mark.parametrize("rater", ["=1+1", "@sum", "007", "5e10", 'a,"b";=c', "李雷", "'007"])
def test_ids_stay_text_and_resume(votes, rater):
    for _ in range(2):
        with Study(pages(), votes, catches=0) as study:
            answer(study, rater, most=1)
    assert rows(votes)[0]["rater"][0] not in "=@05"
    assert [(row["rater"], row["votes"]) for row in raters(votes)] == [(rater, 2)]


def test_a_ticket_counts_once_and_outlives_a_restart(votes):
    with Study(pages(), votes) as study:
        answer(study, "ann", most=2)
        trial = study.trial("ann")
    with Study(dict(reversed(pages().items())), votes) as again:
        for rater in ("bob", "ann", "ann"):
            again.vote(rater, trial.ticket, "tie")
        assert (again.trial("ann").number, again.token) == (4, study.token)
    assert [row["rater"] for row in rows(votes)] == ["ann"] * 3


def test_a_file_cut_at_any_byte_keeps_every_whole_vote(votes):
    with Study(pages(2), votes, catches=1) as study:
        answer(study, "é")
    whole = votes.read_bytes()
    for size in range(len(whole)):
        votes.write_bytes(whole[:size])
        with Study(pages(2), votes, catches=1) as again:
            # A row that lacks only its newline, or its empty last cell, is whole.
            least, most = (whole[:end].partition(b"\n")[2].count(b"\n") for end in (size + 1, size + 3))
            assert again.votes in (study.votes[:least], study.votes[:most])
            answer(again, "é")
        assert [row["catch"] for row in rows(votes)] == ["", "passed"]


def test_other_studies_and_files_are_refused_untouched(votes):
    def refused(message, sheets, **options):
        before = votes.read_bytes()
        with pytest.raises(LessonError, match=message):
            Study(sheets, votes, **options)
        assert votes.read_bytes() == before

    votes.write_text("my own notes")
    refused("not a study of", pages())
    votes.unlink()
    with Study(pages(), votes) as study:
        answer(study, "ann", most=2)
        refused("another server", pages())
    refused("other worksheets .secret-4.md", pages(5))
    refused("other worksheets .secret-0.md", pages() | {"secret-0.md": Page("edited")})
    refused("--pairs 6 --catches 2", pages(), pairs=3)
    good = votes.read_text()
    votes.write_text(good.replace(',"1",', ',"2",'))
    refused("row 2: has format 2", pages())
    votes.write_text(good.replace("\n", "\nnonsense\n", 1))
    refused("row 2: not as", pages())
    study.ballots.design_path.write_text('{"format": 2}')
    refused("upgrade", pages())


def test_a_vote_that_cannot_be_synced_is_neither_acknowledged_nor_kept(votes, monkeypatch):
    def full(file):
        raise OSError(28, "No space left on device")

    with Study(pages(), votes) as study, serving(rating_page(study)) as client:
        shown = client.post("/", data={"rater": "ann", "agree": "yes"})
        vote = {"ticket": ticket(shown), "choice": "left"}
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full)
            reply = client.post(shown.url, data=vote)
        assert (reply.status_code, rows(votes)) == (500, []) and "No space" in reply.text
        assert "Pair 2" in client.post(shown.url, data=vote).text


def test_the_page_is_blind_and_takes_each_vote_once(votes):
    sheets = pages() | {"secret-9.md": Page("Quality 9 <script>alert(1)</script>")}
    with Study(sheets, votes) as study, serving(rating_page(study, "See [this](https://a.test/p).")) as client:
        front = client.get("/?PROLIFIC_PID=5f%22x&STUDY_ID=3").text
        assert 'value="5f&#34;x"' in front and "https://a.test/p" in front
        for form in ({"rater": "ann"}, {"rater": " ", "agree": "yes"}, {"rater": "a\0", "agree": "yes"}):
            assert client.post("/", data=form).status_code == 400
        assert client.get("/compare?rater=ann").status_code == 400
        reply = client.post("/", data={"rater": " ann ", "agree": "yes"})
        assert client.post(reply.url, data={"ticket": ticket(reply), "choice": "best"}).status_code == 400
        for number in range(1, 13):
            assert not re.search("secret|catch|<script>", f"{reply.url} {reply.headers} {reply.text}")
            assert client.get(reply.url).text == reply.text
            vote = {"ticket": ticket(reply), "choice": "tie"}
            with ThreadPoolExecutor() as pool:
                reply = [pool.submit(client.post, reply.url, data=vote) for _ in range(3)][0].result()
            assert len(rows(votes)) == number
        assert study.code("ann") in reply.text


def test_a_sample_spans_the_scores():
    scores = {"original": 0.3, "low": 0.1, "middle": 0.5} | {f"top {n}": 0.9 - n / 1000 for n in range(20)}
    assert spread(scores, 4) == ["original", "low", "middle", "top 0"]
    assert spread(scores, 2) == ["low", "top 0"]
    assert spread(scores, 99) == list(scores)


def test_votes_on_a_run_feed_eval_human(votes, cli):
    table = run_worksheets("fractions")
    score = dict(zip(table["text"], table["score"], strict=True))

    def like_the_judge(trial):
        return "left" if score.get(trial.left.text, -9) > score.get(trial.right.text, -9) else "right"

    sample = read_pages(["fractions"], 6)
    assert len(sample) == 6 and "original" in sample
    assert {min(score, key=score.get), max(score, key=score.get)} <= {page.text for page in sample.values()}
    with Study(sample, votes) as study:
        for rater in range(6):
            answer(study, f"00{rater}", like_the_judge)
        answer(study, "careless", lambda trial: "right" if like_the_judge(trial) == "left" else "left")
    status, found, _ = cli("eval", "human", votes, "--scores", "fractions", "--json")
    assert status == 0 and found["accuracy"] == 1 and found["r"] > 0.8


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Name two or more"),
        (["a.md"], "needs 2 to 100"),
        (["a.md", "a.md"], "named twice"),
        (["a.md", "missing.md"], "missing.md: no such file"),
        (["a.md", "b.md", "--votes", "a.md"], "not a study"),
        (["a.md", "b.md", "--votes", "no/votes.csv"], "folder that exists"),
        (["a.md", "b.md", "--consent", "empty.md"], "empty.md: the file is empty"),
        (["--codes"], "not a study"),
    ],
)
def test_bad_input(cli, tmp_path, arguments, message):
    for name, text in {"a.md": "One", "b.md": "Two", "empty.md": ""}.items():
        (tmp_path / name).write_text(text)
    status, _, error = cli("rate", *arguments)
    assert status == 2 and message in error and error.count("\n") == 1


def test_the_command_prints_its_address_and_a_kill_loses_no_vote(tmp_path, votes):
    for name in "ab":
        (tmp_path / f"{name}.md").write_text(name)
    command = ["rate", "./a.md", "b.md", "--port", "0", "--catches", "0", "--fixed-code", "C0DE", "--json"]
    with subprocess.Popen([sys.executable, "-m", "lessonlab.cli", *command], cwd=tmp_path, stdout=-1) as process:
        try:
            url = json.loads(b"".join(iter(process.stdout.readline, b"}\n")) + b"}")["url"]
            with httpx.Client(follow_redirects=True, trust_env=False) as client:
                shown = client.post(url, data={"rater": "ann", "agree": "yes"})
                assert "C0DE" in client.post(shown.url, data={"ticket": ticket(shown), "choice": "tie"}).text
        finally:
            process.kill()
    assert [list(row.values())[:4] for row in rows(votes)] == [["ann", "./a.md", "b.md", "tie"]]


def test_in_a_real_browser(votes):
    with browser() as context, Study(pages(3), votes, catches=1) as study, serving(rating_page(study)) as client:
        page = context.new_page()
        page.goto(f"{client.base_url}?participant=007")
        page.get_by_label("I agree to take part").check()
        page.get_by_role("button", name="Start").click()
        page.get_by_role("button", name="Tie").click()
        page.get_by_text("Pair 2 of 4").wait_for()
        assert page.locator("mfrac").first.bounding_box()["height"] > 10
        shown = page.locator(".sheet").all_inner_texts()
        page.reload()
        assert page.locator(".sheet").all_inner_texts() == shown
        page.set_viewport_size(PHONE | {"height": 300})
        for number, way in enumerate(("key", "double click", "key"), 2):
            page.get_by_text(f"Pair {number} of 4").wait_for()
            assert page.evaluate("scrollY") == 0
            page.get_by_role("link", name="B is below").click()
            left, right = map(quality, page.locator(".sheet").all_inner_texts())
            button = page.get_by_role("button", name=f"{'A' if left > right else 'B'} is better")
            button.click(trial=True)
            assert fits(page) and len(rows(votes)) == number - 1
            page.keyboard.press("a" if left > right else "b") if way == "key" else button.dblclick()
        assert page.locator("#code").inner_text() == study.code("007")
    assert Counter((row["winner"], row["catch"]) for row in rows(votes)) == {
        ("tie", ""): 1,
        ("b", ""): 2,
        ("a", "passed"): 1,
    }
