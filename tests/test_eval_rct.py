"""Study files and `eval effects`, on scripted models."""

import math
import re
from itertools import count

import pytest
import yaml
from scripted_class import chance, sheet_in
from scripted_server import ScriptedServer, last_message

from lessonlab.agents.participant import Participant, Trial, read_outcome
from lessonlab.evals.experiments import known_effects, predict_studies
from lessonlab.evals.experiments.findings import REVERSAL, VARIABILITY, materials
from lessonlab.lessons import parse
from lessonlab.lessons.maths import check
from lessonlab.llm import Model, ModelError, Reply

SCALE, CHOICE = Trial("Adults", "", "How much?", scale=(1, 5)), Trial("Adults", "", "Which?", ("x", "y", "z"))
MEANS = {"none": 2, "a": 2.6, "b": 2.9, "c": 3.6, "d": 3.9}
RESULTS = {name: {"mean": mean, "sd": 1, "n": 400} for name, mean in MEANS.items()}


def write(path, **changes):
    study = {
        "population": "Adults",
        "conditions": {name: f"Say {number}." for number, name in enumerate(MEANS, 1)},
        "question": "How much, from 1 to 5?",
        "scale": [1, 5],
    }
    path.write_text(yaml.safe_dump({k: v for k, v in (study | changes).items() if v is not None}, sort_keys=False))
    return path


def obedient(body):
    return re.search(r"Say (\w+)", last_message(body))[1]


@pytest.fixture
def server():
    with ScriptedServer(obedient) as running:
        yield running


@pytest.fixture
def hosted(cli, server):
    return lambda *args: cli("eval", *args, "--model", "openai/m", "--base-url", server.url)


class Odds:
    """An embedded model that splits 3 to 1 between the first choice and the last, with most mass on neither."""

    identity = "odds"

    def __init__(self):
        self.prompts = []

    def run(self, requests):
        for index, request in enumerate(requests):
            self.prompts.append(request.prompt)
            yield index, Reply(logprobs=(math.log(0.3), *[-99] * (len(request.prompt.choices) - 2), math.log(0.1)))


@pytest.mark.parametrize(
    "trial, reply, outcome",
    [
        *[(SCALE, text, 0.75) for text in ("4", "**4**", "Answer: 4.", "4/5", "4 (likely)", "Hmm, 2 things.\n4")],
        *[(SCALE, text, None) for text in ("", "6", "0", "-4", "3-4", "3 or 4", "4,000", "I cannot say", "B")],
        *[(CHOICE, text, 0.5) for text in ("B", "b", "(B)", "B. y", "My answer is B.", "B) y\nIt fits.")],
        *[(CHOICE, text, None) for text in ("A person would not say", "D", "I refuse", "2", "A or B")],
        (Trial("Adults", "", "?", scale=(-2, 2)), "−1", 0.25),
    ],
)
def test_reading_an_answer(trial, reply, outcome):
    assert read_outcome(trial, reply) == outcome


@pytest.mark.parametrize(
    "outcome, expected, choices",
    [
        ({"scale": (1, 5)}, 0.25, "12345"),
        ({"scale": (0, 100)}, 0.25, "ABCDEFGHIJK"),
        ({"scale": (-1, 1)}, 0.25, "ABC"),
        ({"options": ("x", "y", "z"), "right": 0}, 0.75, "ABC"),
    ],
)
def test_the_embedded_model_gives_an_expected_outcome_for_each_wording(outcome, expected, choices):
    model = Model("local", backend=(odds := Odds()))
    assert Participant(model).outcomes([Trial("Adults", "", "?", **outcome)], 30) == [pytest.approx([expected] * 3)]
    assert len(set(odds.prompts)) == 3 and odds.prompts[0].choices == tuple(choices)


def test_a_study_is_predicted_scored_and_plotted(hosted, server, tmp_path):
    study = write(tmp_path / "s.yaml", results=RESULTS, profiles=["Young", "Old"])
    status, out, _ = hosted("rct", study, "--participants", 4, "--json", "--plot", "p.png")
    assert status == 0 and (tmp_path / "p.png").exists()
    assert [effect["predicted"] for effect in out["effects"]] == [0.25, 0.5, 0.75, 1]
    assert [effect["real"] for effect in out["effects"]] == pytest.approx([0.15, 0.225, 0.4, 0.475])
    assert out["effects"][0]["se"] == pytest.approx(math.sqrt(2 / 400) / 4)
    assert out["r_low"] < out["r"] < out["r_adj"] and out["slope"] == pytest.approx(0.46)
    assert out["rmse_rescaled"] is None
    asked = [last_message(body) for body in server.requests]
    assert len(asked) == 20 and sum("Young" in text for text in asked) == 10
    assert all(text.count("Say") == 1 and "2.6" not in text for text in asked)


@pytest.mark.parametrize(
    "results, note",
    [(None, "no real results"), ({name: RESULTS[name] for name in ("none", "a", "b")}, "at least 3 real effects")],
)
def test_without_enough_results_there_are_only_predictions(hosted, tmp_path, results, note):
    study = write(tmp_path / "s.yaml", results=results)
    status, out, _ = hosted("rct", study, "--participants", 1, "--json")
    assert (status, out["r"], out["r_adj"], out["slope"], len(out["effects"])) == (0, None, None, None, 4)
    status, text, _ = hosted("rct", study, "--participants", 1)
    assert status == 0 and note in text and "+25.0" in text and "nan" not in text.lower()


def test_results_read_alike_inline_as_a_table_and_as_effects(server, tmp_path):
    rows = "".join(f"{name};{str(mean).replace('.', ',')};1;400\n" for name, mean in MEANS.items())
    (tmp_path / "r.csv").write_text("Condition;Mean;SD;N\n" + rows)
    effects = {name: {"effect": mean - 2, "se": math.sqrt(2 / 400)} for name, mean in MEANS.items() if name != "none"}
    model = Model("openai/m", server.url)
    inline, *others = (
        predict_studies(write(tmp_path / "s.yaml", results=results), model=model, participants=1).effects
        for results in (RESULTS, "r.csv", effects)
    )
    for other in others:
        assert other[["real", "se"]].to_numpy() == pytest.approx(inline[["real", "se"]].to_numpy())


def test_a_question_with_a_right_answer_and_a_condition_in_a_file(server, tmp_path):
    (tmp_path / "sheet.md").write_text("Say B.")
    study = write(
        tmp_path / "s.yaml",
        conditions={"new": {"file": "sheet.md"}, "old": "Say A."},
        control="old",
        scale=None,
        options=["no", "yes"],
        answer="yes",
        results={"old": {"mean": 0.5, "n": 100}, "new": {"mean": 0.8, "n": 100}},
    )
    effects = predict_studies(study, model=Model("openai/m", server.url), participants=1).effects
    assert effects.loc[0, ["predicted", "real", "se"]].tolist() == pytest.approx([1, 0.3, math.sqrt(0.0041)])


def test_a_new_study_is_rescaled_by_the_others(hosted, tmp_path):
    halved = {name: {"mean": 1 + number / 2} for number, name in enumerate(MEANS)}
    studies = [
        write(tmp_path / f"{name}.yaml", results=results)
        for name, results in (("x", halved), ("y", halved), ("z", None))
    ]
    _, out, _ = hosted("rct", *studies, "--participants", 1, "--json", "--plot", "p.svg")
    assert [effect["rescaled"] for effect in out["effects"][-4:]] == [0.125, 0.25, 0.375, 0.5]
    assert (out["factor"], out["rmse_rescaled"], out["n_studies"], out["r_adj"]) == (0.5, 0, 2, None)


def test_failed_answers_are_missing_and_too_many_stop_the_run(hosted, server, tmp_path):
    study, calls = write(tmp_path / "s.yaml"), count()
    server.script = lambda body: (
        "I'd rather not" if "Say 5" in last_message(body) and not next(calls) else obedient(body)
    )
    _, out, _ = hosted("rct", study, "--participants", 3, "--json")
    assert out["effects"][-1]["predicted"] == 1 and "1 of the calls" in out["notes"][0]
    server.script = lambda body: "I'd rather not" if "Say 5" in last_message(body) else obedient(body)
    status, _, err = hosted("rct", study, "--participants", 3, "--seed", 1)
    assert status == 2 and "d: openai/m gave no usable answer in 3 of 3" in err


@pytest.mark.parametrize(
    "changes, message",
    [
        ({"question": None}, "question: missing"),
        ({"populaton": "x"}, "populaton: unknown key; use population"),
        ({"conditions": {"a": "x"}}, "nothing to compare"),
        ({"conditions": {"a": "x", "b": ""}}, "b: has no text"),
        ({"conditions": {"a": "x", "b": {"file": "gone.md"}}}, "gone.md: no such file"),
        ({"conditions": ["a", "b"]}, "conditions: should be"),
        ({"control": "other"}, "no condition is named 'other'"),
        ({"scale": None}, "either a scale"),
        ({"scale": [5, 1]}, "lowest answer and then the highest"),
        ({"scale": "1-5"}, "lowest answer and then the highest"),
        ({"answer": "x"}, "not among the options"),
        ({"results": {"none": {"mean": 2}, "e": {"mean": 2}}}, "no condition is named 'e'"),
        ({"results": {"none": {"mean": 55}}}, "off the scale"),
        ({"results": {"none": {"mean": "nan"}}}, "finite"),
        ({"results": {"none": {"mean": 2, "sd": -1}}}, "results, none, sd"),
        ({"results": {"a": {"mean": 2}}}, "the control has no mean"),
        ({"results": {"none": {"mean": 2}, "a": {"effect": 1}}}, "not both"),
        ({"format": 2}, "upgrade lessonlab"),
    ],
)
def test_a_faulty_study_is_refused_before_any_call(hosted, server, tmp_path, changes, message):
    status, _, err = hosted("rct", write(tmp_path / "s.yaml", **changes))
    assert status == 2 and message in err and err.count("\n") == 1 and not server.requests


@pytest.mark.parametrize(
    "args, message",
    [
        (["hewit"], "no such file; name study files, or just one of hewitt2024"),
        (["hewitt2024", "--forecaster", "gpt-9"], "use one of gpt-4, human"),
        (["upworthy", "--forecaster", "human"], "--forecaster does not apply"),
        (["example", "example"], "named twice"),
    ],
)
def test_bad_arguments(cli, args, message):
    status, _, err = cli("eval", "rct", *args)
    assert status == 2 and message in err


def test_the_bundled_example_runs(hosted, server):
    server.script = lambda body: "6" if "minus signs" in last_message(body) else "3"
    _, out, _ = hosted("rct", "example", "--participants", 1, "--json")
    assert [effect["predicted"] for effect in out["effects"]] == [0, 0.5, 0]


def test_the_materials_follow_the_published_designs():
    lesson, sheets = materials()
    problems = {cell: parse(sheet).problems for cell, sheet in sheets.items()}
    worked = {cell: [bool(problem.notes) for problem in found] for cell, found in problems.items()}
    assert worked[REVERSAL, "low knowledge", "examples"] == [True, False] * 4
    assert worked[REVERSAL, "high knowledge", "practice"] == [False] * 8
    assert worked[VARIABILITY, "examples", "low variety"] == [True] * 6
    low, high = (
        [one.text for one in problems[VARIABILITY, "practice", f"{level} variety"]] for level in ("low", "high")
    )
    assert [a == b for a, b in zip(low, high, strict=True)] == [True, False] * 3
    for sheet in set(sheets.values()):
        assert not check(sheet).errors and not any(item.question in sheet for item in lesson.items)


@pytest.mark.parametrize(
    "novices, variety, found", [(20, 0, [True, False]), (0, 10, [False, True]), (-20, 0, [False, False])]
)
def test_effects_are_found_only_in_a_judge_that_has_them(hosted, server, novices, variety, found):
    def judge(body):
        sheet, novice = sheet_in(last_message(body)), re.search(r"equations\.\): [12]", last_message(body))
        return chance(40 + ("Step 1" in sheet) * (5 + novices * bool(novice) + variety * ("puppy" in sheet)))

    server.script = judge
    status, out, _ = hosted("effects", "--json")
    assert status == 0 and [test["found"] for test in out["tests"]] == found
    assert [test["estimate"] for test in out["tests"]] == pytest.approx([novices / 100, variety / 100])
    assert not any(test["assumed"] for test in out["tests"])


def test_the_published_protocol_has_the_embedded_model_write_its_forecasts():
    class Writer:
        identity = "writer"

        def run(self, requests):
            assert not any(request.prompt.choices for request in requests)
            return enumerate([Reply(chance(50))] * len(requests))

    tests = known_effects(Model("local", backend=Writer()), published=True).tests
    assert not tests.assumed.any() and not tests.found.any()


def test_the_recorded_effects_say_that_they_are_assumed(cli):
    status, out, err = cli("eval", "effects")
    assert status == 0 and "Expertise reversal: found" in out and "neither is evidence" in out and "recorded" in err


def test_the_recording_does_not_answer_other_prompts():
    with pytest.raises(ModelError, match="--fresh"):
        known_effects(published=True)
