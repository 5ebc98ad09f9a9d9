import itertools
import json

import numpy as np
import pandas as pd
import pytest

from lessonlab.evals.benchmarks.agreement import study
from lessonlab.evals.human import llmbar, mrbench, replies
from lessonlab.evals.human.agreement import compare
from lessonlab.evals.human.raters import rater_agreement
from lessonlab.evals.human.scores import run_worksheets
from lessonlab.evals.human.votes import read_votes
from lessonlab.lessons import LessonError
from lessonlab.stats.shares import Clusters

HEADER = "rater,a,b,winner\n"
SCORES = "worksheet,score\nx,0.9\ny,0.5\nz,0.1\nw,0.3\n"
CYCLE = "1,x,y,a\n1,y,z,a\n1,z,x,a\n"


@pytest.fixture
def human(cli, tmp_path):
    def run(votes, scores, *options):
        for name, table in (("votes.csv", votes), ("scores.csv", scores)):
            (tmp_path / name).write_text(table if isinstance(table, str) else table.to_csv(index=False))
        return cli("eval", "human", "votes.csv", "--scores", "scores.csv", *options)

    return run


def table(rows, columns="rater a b winner"):
    return pd.DataFrame([row.split(",") for row in rows.split()], columns=columns.split())


def test_a_study_worked_by_hand(human):
    votes = "1,x,y,a\n2,y,x,B\n3,x,y,b\n01,y,z,y\n2,z,y,b\n3,y,z,Tie\n1,z,x,a\n2,x,z,a\n"
    scores = "Worksheet;Score;Text\nx;0,9;long\ny;0,5;longer\nz;0,5;longest\nw;1;unused\n"
    status, found, _ = human(HEADER + votes, scores, "--json")
    assert status == 0
    expected = {"accuracy": 4 / 7, "longer": 2 / 7, "rater_agreement": 3 / 7, "majority_agreement": 3 / 7}
    assert {name: found[name] for name in expected} == pytest.approx(expected)
    assert (found["votes"], found["ties"], found["raters"], found["judge_best"]) == (8, 1, 3, ["x"])
    assert (found["r_low"], found["r_high"]) == (-1, 1)


def test_ten_worksheets_stay_ten_however_many_vote():
    found = compare(*study(1, 10, 300, 45))
    r = found.intervals["r"]
    # Fisher's width at ten, and a little for the 300 raters.
    assert 1 <= (np.arctanh(r.high) - np.arctanh(r.low)) / (2 * 1.96 / np.sqrt(7)) < 1.1
    accuracy, unclustered = found.intervals["accuracy"], 1.96 / np.sqrt(found.facts["votes"])
    assert accuracy.high - accuracy.low > 5 * unclustered


def test_raters_who_split_over_the_judge_widen_r():
    votes, scores = study(2, 100, 6, 400)
    clustered, independent = (compare(one, scores).intervals["r"] for one in (votes, votes.assign(rater=votes.index)))
    assert clustered.high - clustered.low > 1.3 * (independent.high - independent.low)


def test_sides_order_and_scale_change_nothing():
    votes, scores = study(3, 12, 8, 40)
    turned = votes.assign(a=votes["b"], b=votes["a"], winner=votes["winner"].replace({"a": "b", "b": "a"}), left="b")
    again = compare(turned[::-1], scores.assign(score=scores["score"] * 1e-200))
    pd.testing.assert_frame_equal(compare(votes, scores).figures, again.figures, atol=1e-3)


def test_a_high_r_with_another_best():
    votes, scores = study(4, 20, 100, 100, r=1)
    scores = scores.sort_values("score", ascending=False, ignore_index=True)
    scores.loc[3, "score"] = scores["score"][0] + 0.01
    found = compare(votes, scores)
    assert found.intervals["r"].estimate > 0.95
    assert found.facts["judge_best"] == [str(scores["worksheet"][3])] != [found.facts["people_best"]]
    assert found.facts["same_best"] < 0.01 < found.intervals["loss"].low
    strength = found.tables["worksheets"].set_index("worksheet")["strength"]
    assert found.intervals["loss"].estimate == strength.max() - strength[found.facts["judge_best"][0]]


@pytest.mark.parametrize(
    ("votes", "scores", "message"),
    [
        ("1,x,y,a\n1,z,w,a\n" * 5, SCORES, "disconnected"),
        ("1,x,y,a\n" * 9, SCORES, "too few pairs"),
        (CYCLE, SCORES, "too few pairs"),
        (CYCLE.replace(",a", ",tie") * 3, SCORES, "too few pairs"),
        (CYCLE * 3, SCORES, "strengths are constant"),
        (CYCLE * 3 + "1,x,y,a\n", "worksheet,score\nx,1\ny,1\nz,1\nw,0\n", "scores are constant"),
        (CYCLE + "1,x,yy,a\n", SCORES, "row 5: 'yy' is not in scores.csv; add it, or use a name like 'y'"),
        (CYCLE * 3 + "1,x,y,a\n", f"worksheet,score\nx,0.3\ny,0.3\nz,{0.1 + 0.2}\n", "scores are constant"),
        (CYCLE + "1,x,X,a\n", SCORES, "row 5: 'x' is compared with itself"),
        (CYCLE + "1,x,y,z\n", SCORES, "row 5: the winner is 'z'"),
        (CYCLE + "1,x,y,\n", SCORES, "row 5: the winner is ''"),
        (CYCLE, SCORES + "x,0.2\n", "scores.csv, row 6: 'x' is listed twice"),
        ("1,b,a,a\n1,a,b,a\n", SCORES, "row 2: the winner 'a' could be a column or a worksheet's name"),
    ],
)
def test_votes_that_say_nothing(human, votes, scores, message):
    status, out, err = human(HEADER + votes, scores)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_small_studies_never_give_nan():
    rng, answered = np.random.default_rng(0), 0
    for seed in range(30):
        votes, scores = study(seed, rng.integers(3, 7), rng.integers(1, 4), rng.integers(3, 9))
        try:
            found = compare(votes, scores.round())
        except LessonError:
            continue
        answered += bool(json.dumps(found.to_dict(), allow_nan=False))
        assert found.figures.eval("low <= estimate <= high").all()
    assert answered > 15


def test_ids_that_two_programs_saved(human):
    votes, scores = study(7, 6, 4, 15)
    named = np.select(
        [votes["winner"] == side for side in "ab"], [votes[side].map("{:03}".format) for side in "ab"], "TIE"
    )
    saved = (
        votes.astype({"a": float}).assign(winner=named),
        scores.assign(worksheet=scores["worksheet"].map("{:02}".format)),
    )
    plain, other = (human(*tables, "--json")[1] for tables in ((votes, scores), saved))
    assert (other["accuracy"], other["r"]) == (plain["accuracy"], plain["r"])


def test_agreement_among_ten_worksheets_is_covered():
    found = []
    for seed in range(1000, 1200):
        votes = study(seed, 10, 56, 20)[0].query("winner != 'tie'")
        a, b = ends = votes[["a", "b"]].to_numpy().T
        clusters = Clusters(10 * ends.min(0) + ends.max(0), votes["rater"].to_numpy(), ends.T)
        choice = np.where(votes["winner"] == "a", 1, -1) * np.sign(b - a)
        found.append(list(vars(rater_agreement(choice, clusters)["rater_agreement"]).values()))
    estimate, low, high = np.transpose(found)
    assert np.mean((low < estimate.mean()) & (estimate.mean() < high)) >= 0.93


def test_worksheets_named_a_and_b():
    assert list(read_votes(table("1,B,A,A 1,C,A,C 1,A,C,tie"))["winner"]) == ["b", "a", "tie"]
    assert list(read_votes(table("1,B,A,A 1,C,A,B 1,A,C,tie"))["winner"]) == ["a", "b", "tie"]


def test_catch_trials_are_no_votes():
    rows = table("1,x,y,a,1,b, 1,x,x,a,1,a,passed 2,x,y,b,1,a, 2,x,,,1,a,Failed", "rater a b winner format left catch")
    votes = read_votes(rows)
    assert (votes.to_numpy().tolist(), votes.attrs["raters_failed"]) == ([["1", "x", "y", "a", "b"]], 1)
    with pytest.raises(LessonError, match="upgrade"):
        read_votes(rows.assign(format=2))
    with pytest.raises(LessonError, match="no votes are left"):
        read_votes(rows[2:])


def test_a_run_folder_as_scores(cli, tmp_path):
    sheets = run_worksheets("apostrophes").sort_values("score")
    assert {"original", "draft 1"} < set(sheets["worksheet"]) and "draft 13" not in set(sheets["worksheet"])
    votes = pd.DataFrame(itertools.combinations(sheets["worksheet"], 2), columns=["a", "b"])
    votes.assign(rater="t", winner="b").to_csv(tmp_path / "votes.csv")
    status, out, _ = cli("eval", "human", "votes.csv", "--scores", "apostrophes")
    assert status == 0 and "100.0%" in out and "longer one wins" in out and "never lost" in out
    assert (tmp_path / "lessonlab-plots/agreement-1.png").stat().st_size > 10_000


def test_a_pairwise_judge_and_its_position_bias():
    votes, scores = study(5, 14, 10, 40)
    score = scores["score"].to_numpy()
    a, b = np.array(list(itertools.permutations(range(14), 2))).T

    def judged(bias):
        verdicts = pd.DataFrame({"a": a, "b": b, "winner": np.where(score[a] + bias > score[b], "a", "b")})
        return compare(votes, scores.drop(columns="score"), verdicts).to_dict()

    fair, biased, scored = judged(0), judged(1), compare(votes, scores).to_dict()
    assert (fair["first_share"], fair["consistency"]) == (0.5, 1)
    assert (fair["accuracy"], fair["longer"]) == pytest.approx((scored["accuracy"], scored["longer"]))
    assert biased["consistency"] == pytest.approx(np.mean(abs(score[a] - score[b]) > 1))
    assert biased["first_share_low"] > 0.5 and "favours the one shown first" in " ".join(biased["notes"])


def test_triage_routes_close_pairs_to_people(human, tmp_path):
    votes, scores = study(6, 300, 100, 100, r=1)
    low, *_, second, top = scores.sort_values("score")["worksheet"]
    (tmp_path / "new.csv").write_text(f"a,b\n{low},{top}\n{second},{top}\n")
    _, found, _ = human(votes, scores, "--target", "0.8", "--route", "new.csv", "--json")
    assert found["triage"][0]["accuracy"] > 0.8 and 0.1 < found["triage"][0]["share"] < 0.9
    assert [row["winner"] for row in found["routes"]] == ["b", "people"]


def test_a_mean_from_a_few_ratings(cli, tmp_path):
    score, noise = np.random.default_rng(0).normal(size=(2, 500))
    rating = np.where(np.arange(500) < 40, 3 + score + noise / 2, np.nan)
    sheets = pd.DataFrame({"worksheet": range(500), "score": score, "rating": rating})
    sheets.to_csv(tmp_path / "all.csv")
    _, found, _ = cli("eval", "mean", "all.csv", "--json")
    assert found["mean_low"] < 3 < found["mean_high"] and found["worth"] > 80
    for rows, message in ((sheets[40:], "too few"), (sheets[:40], "every scored worksheet is rated")):
        rows.to_csv(tmp_path / "all.csv")
        assert message in cli("eval", "mean", "all.csv")[2]


def test_options_that_do_not_apply(cli):
    assert "--scores does not apply" in cli("eval", "human", "llmbar", "--scores", "s.csv")[2]
    assert "add --scores" in cli("eval", "human", "votes.csv")[2]
    assert "such as 0.9" in cli("eval", "human", "votes.csv", "--target", "90")[2]


def test_proof_votes(cli, data):
    data("proof_votes")
    _, found, _ = cli("eval", "human", "proof_votes", "--json")
    assert found["r"] == min(scale["r"] for scale in found["scales"]) > 0.9999
    accuracies = {round(scale["accuracy"], 3) for scale in found["scales"]}
    assert accuracies == {0.795, 0.716, 0.753, 0.642, 0.736, 0.681, 0.796}


def test_llmbar(cli, data):
    data("llmbar")
    _, found, _ = cli("eval", "human", "llmbar", "--json")
    assert [found[name] for name in ("accuracy", "longer", "first_share", "consistency")] == [0.935, 0.565, 0.505, 0.97]
    for row in found["judges"]:
        published = json.loads((data("llmbar") / row["subset"] / f"{row['judge']}.statistics.json").read_text())
        assert 100 * row["accuracy"] == pytest.approx(float(published["correct_average"].strip("%")), abs=0.051)
    assert "No position bias is shown." in found["notes"]
    assert "favours the one shown first" in llmbar.reproduce("ChatGPT").notes[1]


def test_mrbench_baselines_and_a_perfect_judge(data):
    data("mrbench")
    table = mrbench.replies()
    found = replies.measure(table, mrbench.pairs(table), table["total"].to_numpy(float)).to_dict()
    assert (found["replies"], found["pairs"], found["dialogues"]) == (2476, 6163, 294)
    assert (round(found["longer"], 4), round(found["tutor_name"], 2)) == (0.5906, 0.75)
    assert [found[name] for name in ("accuracy", "r", "same_best", "label_loss")] == pytest.approx([1, 1, 1, 0])
    assert [row["share"] for row in found["triage"]] == [1, 1]
    assert found["mean_low"] < found["true_mean"] < found["mean_high"]
