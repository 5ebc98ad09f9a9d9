"""Prices, the spending cap, dry runs and prefix caches, against scripted servers that keep their own bill."""

import itertools
import json
import random
import threading
from pathlib import Path

import pytest
from scripted_class import script
from scripted_server import DROP, Response, ScriptedServer, completion, fault, last_message

from lessonlab.lessons.files import DATA
from lessonlab.llm import CapReached, Estimate, Model, ModelError, Price, Prompt, Spending, hosted, prices

PRICES = {"m": Price(1000, 2000)}
WORKSHEET = DATA / "examples" / "fractions" / "worksheet.md"


class Biller(ScriptedServer):
    """Counts `width` characters to a token, and bills every reply that it writes, delivered or not."""

    def __init__(self, write=lambda body: "fine", width=4, lose=lambda: None):
        super().__init__(self.answer)
        self.write, self.width, self.lose, self.tokens = write, width, lose, []

    def answer(self, body):
        text = self.write(body)
        tokens = sum(len(message["content"]) for message in body["messages"]) // self.width, len(text) // self.width
        self.tokens.append(tokens)
        return self.lose() or completion(text, tokens=tokens)

    def bill(self, price=PRICES["m"]):
        return sum(price.input * read + price.output * written for read, written in self.tokens) / 1e6


def short(count):
    return [Prompt((("user", f"prompt {n} " * 5),), max_tokens=8) for n in range(count)]


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(hosted, "BACKOFF", lambda state: 0.0)


@pytest.fixture
def table(monkeypatch):
    """Replaces litellm's table."""
    entries = {}
    monkeypatch.setattr(prices, "_table", lambda: entries)
    prices.list_price.cache_clear()
    yield entries
    prices.list_price.cache_clear()


def entry(provider="openai", **more):
    return {"litellm_provider": provider, "input_cost_per_token": 1e-6, "output_cost_per_token": 4e-6, **more}


@pytest.mark.parametrize("seed", range(6))
def test_the_cap_holds_with_calls_in_flight_and_lost_replies(seed):
    rng = random.Random(seed)
    cap, lose = rng.uniform(0.5, 8), lambda: rng.choice([DROP, fault(504), *[None] * 5]) if seed % 2 else None
    with Biller(lambda body: "x" * body["max_tokens"], width=1, lose=lose) as server:
        model = Model("m", server.url, concurrency=32, spending=(spending := Spending(cap, PRICES)))
        with pytest.raises(CapReached, match="higher cap"):
            model.ask_many(short(100))
        assert cap - 0.3 < spending.spent <= cap and 0.7 * spending.spent < server.bill() <= spending.spent + 1e-9
        if not seed % 2:
            again = Model("m", server.url, spending=Spending(100, PRICES))
            assert all(reply.ok for reply in again.ask_many(short(100)))
            assert len(server.requests) == 100
            assert model.cost + again.cost == pytest.approx(server.bill())


def test_calls_wait_for_the_bills_of_others_and_do_not_stop():
    with Biller() as server:
        model = Model("m", server.url, concurrency=16, spending=Spending(0.8, PRICES))
        assert all(reply.ok for reply in model.ask_many(short(30)))


def test_models_in_threads_share_a_cap_and_a_part_has_its_own():
    total, stops = Spending(1.5, PRICES), []

    def work(seed, cap):
        try:
            Model("m", server.url, spending=total.within(cap, "the part's")).ask_many(short(200), seed=seed)
        except CapReached as stop:
            stops.append(stop.name)

    with Biller() as server:
        work(0, 0.4)
        assert server.bill() <= 0.4
        threads = [threading.Thread(target=work, args=(seed, 5)) for seed in (1, 2)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
    assert stops == ["the part's", total.name, total.name]
    assert 1.2 < server.bill() == pytest.approx(total.spent) and total.spent <= 1.5


@pytest.mark.parametrize(("answer", "worst"), [(fault(429), 0), (fault(503), 0), (fault(500), 1), (DROP, 1)])
def test_a_failed_attempt_counts_only_if_it_may_have_been_billed(answer, worst):
    answers, spending = iter([answer, "fine"]), Spending(10, PRICES)
    with ScriptedServer(lambda body: next(answers)) as server:
        (model := Model("m", server.url, spending=spending)).ask(Prompt((("user", "é"),), max_tokens=8))
    assert model.cost == pytest.approx(0.02)
    assert spending.spent == pytest.approx(0.02 + worst * (0.034 + 0.160))


@pytest.mark.parametrize("usage", [None, {}, {"prompt_tokens": -5, "completion_tokens": 1}, {"prompt_tokens": "x"}])
def test_a_reply_without_token_counts_is_not_free(usage):
    with ScriptedServer(lambda body: Response(completion("fine").body | {"usage": usage})) as server:
        model = Model("m", server.url, spending=Spending(1, PRICES))
        with pytest.raises(CapReached):
            model.ask_many(short(20))
    assert len(server.requests) == 4 and model.cost is None


def test_a_server_that_bills_beyond_the_limit_is_found_out_by_the_first_call():
    spending = Spending(20, PRICES)
    with ScriptedServer(lambda body: completion("fine", tokens=(1000, 1000))) as server, pytest.raises(CapReached):
        Model("m", server.url, concurrency=32, spending=spending).ask_many(short(50))
    assert 3 * len(server.requests) == pytest.approx(spending.spent) and 12 <= spending.spent <= 20


def test_under_a_cap_no_call_goes_without_an_output_limit():
    with ScriptedServer(lambda body: fault(400, "max_tokens and max_completion_tokens are unsupported")) as server:
        assert "needs an output limit" in Model("m", server.url, spending=Spending(9, PRICES)).ask("hi").failure
    assert [len({"max_tokens", "max_completion_tokens"} & set(body)) for body in server.requests] == [1, 1]


def test_room_for_reasoning_is_set_aside_too():
    with ScriptedServer(lambda body: completion("", "length")) as server, pytest.raises(CapReached):
        Model("m", server.url, spending=Spending(9, PRICES)).ask("hi")
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    "listed",
    [
        None,
        entry("azure"),
        entry(input_cost_per_token=0, output_cost_per_token=0),
        entry(input_cost_per_request=0.005),
        entry(tiered_pricing=[{}]),
    ],
)
def test_an_unknown_price_is_an_error_under_a_cap_and_never_zero(table, listed):
    table.update({"m": listed} if listed else {})
    assert Spending().price("openai/m") is None
    with pytest.raises(ModelError, match="openai/m has no known price.*--price"):
        Model("openai/m", spending=Spending(1).within(None))


def test_list_prices_follow_dates_long_prompts_and_prefix_caches(table):
    changes = [
        {"effective_at": f"{year}-01-01T08:00:00Z", "output_cost_per_token": year / 1e9} for year in (2000, 2999)
    ]
    more = {"cache_read_input_token_cost": 1e-7, "cache_creation_input_token_cost": 1.25e-6}
    table["m"] = entry(scheduled_pricing=changes, input_cost_per_token_above_200k_tokens=3e-6, **more)
    price = Spending().price("openai/m")
    assert price.of(100_000, 1_000_000, read=50_000, written=40_000) == pytest.approx(0.01 + 0.005 + 0.05 + 2)
    assert price.of(1_000_000, 0) == pytest.approx(3)


def test_every_entry_of_the_installed_table_has_a_sound_price_or_none():
    names = [
        f"{one.get('litellm_provider')}/{name}" for name, one in prices._table().items() if one.get("mode") == "chat"
    ]
    known = [price for name in names if (price := prices.list_price(name))]
    assert len(known) > 100 and all(price.of(1, 0) > 0 < price.of(0, 1) for price in known)


@pytest.mark.parametrize("content", ["", "[]", '{"format": 1, "dollars": NaN}', '{"format": 2, "dollars": 0}'])
def test_a_ledger_that_cannot_be_read_is_not_taken_for_zero(tmp_path, content):
    (path := tmp_path / "spent.json").write_text(content)
    with pytest.raises(ModelError, match="spent.json"), Spending(1).kept_in(path):
        pass
    assert path.read_text() == content


def test_a_call_is_in_the_ledger_before_it_is_sent(tmp_path):
    path = tmp_path / "spent.json"
    with ScriptedServer(lambda body: path.read_text()) as server, Spending(1, PRICES).kept_in(path) as kept:
        during = Model("m", server.url, spending=kept).ask(short(1)[0]).text
    assert json.loads(during)["dollars"] > 0.2
    assert json.loads(path.read_text())["dollars"] == pytest.approx(0.02)


RUN = ("optimize", "systems-of-equations", "--budget", 300)
DOLLAR = Price(10, 30)


@pytest.fixture
def paid(cli, plain_print):
    """Runs a command against a scripted class, at `DOLLAR`. `paid.server` has the bill."""

    def run(*args):
        return cli(*args, "--model", "m", "--base-url", run.server.url, "--price", "10,30", "--json")

    asked = itertools.count()
    question = "Question: Name a thing of kind {}.\nAnswer: a thing"
    with Biller(script(examiner=lambda message: question.format(next(asked)))) as run.server:
        yield run


def test_a_run_stopped_by_its_cap_resumes_with_a_higher_one_and_pays_once(paid, monkeypatch):
    for _ in range(2):
        status, _, errors = paid(*RUN, "--out", "run", "--max-cost", 0.2)
        assert (status, errors.count("\n")) == (2, 1) and "higher cap" in errors
        assert 0.1 < paid.server.bill(DOLLAR) <= 0.2
    status, resumed, _ = paid(*RUN, "--out", "run", "--max-cost", 50)
    bill = paid.server.bill(DOLLAR)
    assert json.loads(Path("run/effort.json").read_bytes())["cost"] == pytest.approx(bill, abs=1e-5)
    monkeypatch.setenv("LESSONLAB_CACHE", "other")
    assert paid(*RUN, "--out", "whole")[:2] == (0, resumed)
    assert paid.server.bill(DOLLAR) == pytest.approx(2 * bill)


@pytest.mark.parametrize(("protocol", "cap"), [("lessonlab", 1.8), ("he-yueya-2024", 3.5)])
def test_a_run_ends_its_search_in_time_to_confirm_and_replays(paid, cli, protocol, cap):
    status, result, _ = paid(*RUN[:2], "--out", "run", "--max-cost", cap, "--protocol", protocol)
    assert status == 0 and result["gain"] and "spending cap" in result["caveats"][0]
    assert cap / 2 < paid.server.bill(DOLLAR) <= cap
    assert cli("replay", "run", "--json")[:2] == (0, result)


def test_versions_share_one_cap(paid):
    for _ in range(2):
        status, _, errors = paid(*RUN, "--differentiate", "--max-cost", 0.3)
        assert status == 2 and "version's share" in errors and paid.server.bill(DOLLAR) <= 0.1
    assert paid(*RUN, "--differentiate", "--max-cost", 3)[0] == 0
    assert 0.3 < paid.server.bill(DOLLAR) <= 3


COMMANDS = [
    RUN,
    (*RUN, "--differentiate"),
    (*RUN[:2], "--protocol", "he-yueya-2024", "--budget", 500),
    ("score", WORKSHEET),
    ("simulate", "fractions", "--study"),
    ("init", WORKSHEET),
    ("trial", "hints", DATA / "tutoring" / "simulated-hints.csv", "--draft", 1, "--lesson", "fractions"),
]


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: " ".join(map(str, command))[:60])
def test_a_dry_run_asks_and_writes_nothing_and_is_near_the_bill(paid, command):
    status, estimate, errors = paid(*command, "--dry-run")
    assert (status, errors) == (0, "") and estimate["dry_run"] and estimate["seconds"] > 0
    assert not paid.server.requests and not list(Path().iterdir())
    assert paid(*command)[0] == 0
    assert 0.6 < len(paid.server.requests) / estimate["calls"] < 1.4
    assert 0.5 < sum(read for read, _ in paid.server.tokens) / estimate["tokens_in"] < 1.5
    assert estimate["cost"] == pytest.approx(DOLLAR.of(estimate["tokens_in"], estimate["tokens_out"]), rel=0.01)


@pytest.mark.parametrize("command", [*COMMANDS, ("eval", "rct", "example"), ("eval", "effects")])
def test_every_command_keeps_to_the_cap_and_needs_a_price_for_it(paid, cli, command):
    assert paid(*command, "--dry-run")[1]["cost"] > 0
    status, _, errors = paid(*command, "--max-cost", 0)
    assert status == 2 and "Stopped by" in errors
    status, _, errors = cli(*command, "--model", "m", "--base-url", paid.server.url, "--max-cost", 100)
    assert status == 2 and "m has no known price" in errors
    assert not paid.server.requests and not list(Path().glob("lessonlab-runs/*"))


def test_a_dry_run_says_when_it_knows_no_price_and_the_embedded_model_is_free(cli):
    assert cli(*RUN, "--model", "openai/m", "--dry-run", "--json")[1]["cost"] is None
    assert "cost unknown" in cli(*RUN, "--model", "openai/m", "--dry-run")[1]
    assert cli(*RUN, "--dry-run", "--max-cost", 0, "--json")[1]["cost"] == 0
    assert cli(*RUN, "--dry-run", "--minutes", 0.1, "--json")[1]["seconds"] == 6


def test_estimates_add_up_and_an_unknown_price_stays_unknown():
    one = Estimate(1, 2, 3, 0.5, 4.0)
    assert sum([one, one], Estimate()) == one * 2 == Estimate(2, 4, 6, 1.0, 8.0)
    assert (one + Estimate(cost=None)).cost is None


@pytest.mark.parametrize(
    "options",
    ["--max-cost nan", "--max-cost=-1", "--max-cost 1,50", "--price 1", "--price 1,inf", "--price other=1,2"],
)
def test_bad_sums_of_money_are_refused_in_one_line(cli, options):
    status, _, errors = cli(*RUN, "--dry-run", *options.split())
    assert (status, errors.count("\n")) == (2, 1) and options[:7] in errors


def sheets(length=4000):
    return [
        Prompt(
            (("system", "Judge."), ("user", f"{sheet * length}</worksheet> item {n}")), shared_through="</worksheet>"
        )
        for sheet in "ab"
        for n in range(4)
    ]


def test_claude_gets_a_cache_mark_and_one_call_for_each_worksheet_goes_first(table):
    table["claude-m"] = entry("anthropic", cache_read_input_token_cost=1e-7, cache_creation_input_token_cost=1.25e-6)
    cached = set()

    def claude(body):
        start, _ = body["messages"][-1]["content"]
        assert start["cache_control"] == {"type": "ephemeral"} and start["text"].endswith("</worksheet>")
        kind = "read" if start["text"] in cached else "creation"
        usage = {"input_tokens": 10, "output_tokens": 5, f"cache_{kind}_input_tokens": 1000}
        message = {"id": "a", "type": "message", "role": "assistant", "model": "m", "stop_reason": "end_turn"}
        return Response({**message, "usage": usage, "content": [{"type": "text", "text": start["text"]}]})

    def taken(done, total):
        cached.update(body["messages"][-1]["content"][0]["text"] for body in server.requests[:done])

    with ScriptedServer(claude) as server:
        model = Model("anthropic/claude-m", server.url, on_progress=taken, spending=Spending())
        assert [reply.tokens_in for reply in model.ask_many(sheets())] == [1010] * 8
    assert model.cost == pytest.approx((2 * 1250 + 6 * 100 + 8 * 30) / 1e6)


def test_openai_gets_a_mark_only_where_it_takes_one_and_a_refused_mark_is_dropped(table, monkeypatch):
    table["old"] = entry(cache_read_input_token_cost=1e-7)
    table["new"] = table["old"] | {"supports_prompt_cache_breakpoint": True}
    with ScriptedServer(lambda body: "fine") as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        monkeypatch.delenv("OPENAI_API_KEY", raising=False)
        Model("openai/old").ask(sheets()[0])
        Model("openai/new").ask(sheets(10)[0])
        Model("openai/new", server.url).ask(sheets()[1])
        assert all(isinstance(last_message(body), str) for body in server.requests)
        refusal = fault(400, "Unknown parameter: 'prompt_cache_options'.")
        server.script = lambda body: refusal if "prompt_cache_options" in body else "fine"
        assert Model("openai/new").ask(sheets()[0]).ok
    marked, plain = map(last_message, server.requests[3:])
    assert marked[0]["prompt_cache_breakpoint"] == {"mode": "explicit"}
    assert "".join(part["text"] for part in marked) == plain
