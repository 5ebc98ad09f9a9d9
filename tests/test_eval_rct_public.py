"""The public experiments: their loaders against the reference tables, and the published figures."""

import json

import numpy as np
import pandas as pd
import pytest
import rdata

from lessonlab.evals.experiments import hewitt, hewitt2024, oatutor, readings
from lessonlab.evals.experiments.recorded import FOLDER
from lessonlab.lessons import LessonError, parse


@pytest.fixture
def tidy_hewitt(data, monkeypatch):
    """The real R files take most of a minute to parse, so the scoring starts from their reference table."""
    folder = data("hewitt2024")
    arms = pd.read_csv(folder / "expected_arms.csv", keep_default_na=False).rename(columns={"arm": "condition"})
    sums = arms.assign(squares=(arms.n - 1) * arms.sd**2, df=arms.n - 1).groupby(["study", "outcome"])
    arms["variance"] = sums.squares.transform("sum") / sums.df.transform("sum") / arms.n
    monkeypatch.setattr(hewitt, "read_arms", lambda _: arms.rename(columns=lambda name: name.split("/")[-1]))
    return folder


def test_hewitt2024_gives_the_published_figures(cli, tidy_hewitt):
    status, out, _ = cli("eval", "rct", "hewitt2024", "--json")
    assert status == 0 and [round(out[key], 3) for key in ("r", "r_adj", "slope")] == [0.851, 0.915, 0.561]
    draws = pd.read_csv(tidy_hewitt / "expected_draw_metrics.csv").query("model == 'gpt-4'")
    for subset, scores in (("all", out), ("unpublished", out["subsets"]["unpublished"])):
        for key, value in draws[draws.subset == subset][["r", "r_adj", "slope", "rmse"]].median().items():
            assert scores[key] == pytest.approx(value, abs=1e-4)
    assert out["rmse_rescaled"] < out["rmse"] and out["r_low"] < out["r"] < out["r_high"]


def test_fresh_draws_and_other_forecasters(tidy_hewitt):
    scores = hewitt2024("human", seed=1).scores
    assert scores.n_effects.tolist() == [235, 126]
    assert scores.loc["all", ["r", "r_adj", "slope"]].tolist() == pytest.approx([0.840, 0.891, 0.574], abs=0.024)


def test_r_files_are_tidied_once(tmp_path, monkeypatch):
    def save(file, columns):
        rdata.write_rds(tmp_path / file, {k: v if isinstance(v[0], dict) else np.array(v) for k, v in columns.items()})

    people = {"y": np.array([1, 3, np.nan, 3, 5]), "condition.name": np.array(list("aaabb"))}
    outcome = {"study": ["s"], "outcome.name": ["o"]}
    save(hewitt.FILES[0], outcome | {"outcome.min": [1.0], "outcome.max": [5.0], "data": [people]})
    rows = [(np.nan, "all", "b", "a", -0.2), (np.nan, "all", "a", "b", 0.2), (1.0, "all", "a", "b", 9.0)]
    hypotheses, groups, references, others, values = zip((np.nan, "men", "a", "b", 9.0), *rows[::-1], strict=True)
    forecasts = [
        {"condition.name": np.array([a]), "prediction": np.array([p])} for a, p in zip(others, values, strict=True)
    ]
    columns = {"hypothesis": hypotheses, "participants": groups, "reference_condition": references, "df_llm": forecasts}
    save(hewitt.FILES[1], {key: value * 4 for key, value in (outcome | {"model": ["maker/GPT-4"]}).items()} | columns)
    arms = hewitt.read_arms(tmp_path)
    assert arms[["mean", "variance", "gpt-4"]].to_numpy().tolist() == [[0.25, 0.0625, 0], [0.75, 0.0625, 0.2]]
    with monkeypatch.context() as patch:
        patch.delattr(hewitt, "_read")
        assert hewitt.read_arms(tmp_path).equals(arms)
    (tmp_path / hewitt.FILES[0]).write_text("not R")
    with pytest.raises(LessonError, match="not a readable R file"):
        hewitt.read_arms(tmp_path)


def test_upworthy_matches_its_reference(data):
    trials, real = readings.upworthy(data("upworthy"), 10_000, 0)
    expected = pd.read_csv(data("upworthy") / "expected_arms.csv", keep_default_na=False)
    both = real.merge(expected, left_on=["study", "condition"], right_on=["test_id", "headline"])
    assert len(trials) == len(both) == 8315 and np.allclose(both["mean"], both.clicks / both.impressions)


def test_simplification_matches_its_reference_and_hides_the_answer(data):
    folder = data("simplification_comprehension")
    trials, real = readings.simplification(folder, 60, 0)
    both = real.merge(pd.read_csv(folder / "expected_arms.csv"), left_on="condition", right_on="arm")
    assert len(both) == 11 and np.allclose(both.mean_x, both.mean_y) and np.allclose(both.variance, both.sd**2 / 60)
    assert set(trials.condition.value_counts()) == {58 * 3}
    assert pd.Series([trial.right for trial in trials.trial]).value_counts(normalize=True).max() < 0.35


def test_naep_matches_its_reference(data):
    shares = readings.naep(data("naep_items"), 1000, 0)[1].groupby("study")["mean"]
    assert shares.size().tolist() == [93, 76, 89, 92]
    assert shares.mean().round(3).tolist() == [0.541, 0.549, 0.484, 0.567]


def test_oatutor_worksheets_hold_each_arms_hints(data):
    expected = pd.read_csv(data("oatutor_hints") / "expected_items.csv", keep_default_na=False)
    for subject, (lesson, sheets) in oatutor.materials(data("oatutor_hints")).items():
        own = expected[expected.subject == subject]
        assert [item.id for item in lesson.items] == own.query("phase == 'post' and arm == 'no_hints'").step_id.tolist()
        assert len(sheets) == 3
        for arm, rows in own[own.phase == "practice"].groupby("arm"):
            for problem, hints in zip(parse(sheets[arm]).problems, rows.hints, strict=True):
                assert "".join("".join(problem.notes).split()) == "".join(
                    hints.replace("\\n", "").replace("$$", "$").split()
                )


@pytest.mark.parametrize(
    "name, studies", [("oatutor_hints", 4), ("simplification_comprehension", 1), ("upworthy", 50), ("naep_items", 4)]
)
def test_the_recordings_answer_every_prompt(cli, data, name, studies):
    data(name)
    status, out, _ = cli("eval", "rct", name, "--json")
    assert status == 0 and out["n_studies"] == studies and out["r_low"] < out["r"] < out["r_high"]


def test_the_recordings_hold_no_text():
    entries = [json.loads(line) for path in FOLDER.iterdir() for line in path.read_text().splitlines()[1:]]
    assert entries and all(list(one) == ["key", "reply"] and list(one["reply"]) == ["logprobs"] for one in entries)


def test_an_r_adj_at_its_limit_is_explained_in_a_subset_too(cli, data):
    data("simplification_comprehension")
    _, out, _ = cli("eval", "rct", "simplification_comprehension", "--json")
    assert out["subsets"]["without KIS"]["r_adj"] == 1 and "sampling noise" in out["notes"][-1]
