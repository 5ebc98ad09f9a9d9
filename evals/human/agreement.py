"""Compare a judge with people's pairwise votes on the same worksheets."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from ...lessons import LessonError
from ...lessons.frames import Column, Source, read_table
from ...lessons.ids import plain_id
from ...stats.bootstrap import pearson
from ...stats.intervals import Interval, t_quantile
from ...stats.optimum import fisher_interval, pearson_gradient
from ...stats.shares import Clusters, share_interval
from ...stats.strengths import Strengths
from .best import add_best
from .choices import MIN_WORKSHEETS, Choices, fit_choices
from .findings import TARGETS, Findings, accuracies, credit, position_bias, triage_table
from .raters import rater_agreement
from .scores import locate, read_scores
from .votes import read_verdicts, read_votes


def compare(
    votes: Source, scores: Source | None = None, verdicts: Source | None = None, targets: Sequence[float] = TARGETS
) -> Findings:
    """Measure a judge, given as its `scores` or as its pairwise `verdicts`, against people's votes.

    Each is a file or a frame, and `scores` may be a run folder. Beside verdicts, `scores` supplies only the lengths.
    The tables of the findings are `worksheets` and `triage`.
    """
    sheets, judge = _judge(scores, verdicts)
    table = read_votes(votes)
    people = fit_choices(table, sheets)
    source, voted = sheets.attrs["source"], sheets.iloc[people.rows]
    score = voted["score"].to_numpy()
    if np.ptp(score) <= 1e-12 * abs(score).max():
        raise LessonError(f"{source}: the scores are constant, so they agree with nothing; check the judge.")
    a, b, sign = people.a, people.b, 2 * people.outcome - 1
    raters, decisive = pd.factorize(table["rater"].map(plain_id))[0], sign != 0
    everyone = Clusters(pd.factorize(people.pairs)[0], raters, np.column_stack([a, b]))
    clusters, margin = everyone[decisive], (sign * (score[a] - score[b]))[decisive]
    right = credit(margin)
    if judge:
        by_pair: Any = pd.Series(judge.choice).groupby(judge.pairs)
        asked = by_pair.mean().reindex(people.pairs[decisive]).to_numpy()
        right = np.where(np.isnan(asked), right, (asked * people.choice[decisive] + 1) / 2)
    length = voted["length"].to_numpy() if "length" in voted and voted["length"].notna().all() else None
    longer = None if length is None else credit(sign * (length[a] - length[b]))[decisive]
    figures = accuracies(right, longer, clusters) | {"r": _correlation(score, people.fit, raters)}
    figures |= rater_agreement(people.choice[decisive], clusters)
    left = np.where(table["left"] == "a", people.outcome, 1 - people.outcome)
    figures["raters_left"] = share_interval(left, everyone)

    found = Findings(figures)
    found.facts = {"votes": len(table), "ties": int((~decisive).sum()), "pairs": int(everyone.groups.max()) + 1}
    found.facts |= {"raters": int(raters.max()) + 1, "raters_failed": table.attrs["raters_failed"]}
    found.facts |= {"tie_parameter": people.fit.ties, "penalised": people.fit.penalised}
    _describe(found, len(voted), len(sheets))
    _add_position(found, judge)
    add_best(found, voted, people, raters)
    found.tables["triage"] = triage_table(margin, clusters, targets)
    return found


def route(pairs: Source, scores: Source, threshold: float | None) -> pd.DataFrame:
    """For new pairs `a` and `b`: the judge's `winner` if their scores differ by the threshold, and else "people"."""
    table, sheets = read_table(pairs, {"a": Column(), "b": Column()}), read_scores(scores)
    first, second = (sheets["score"].to_numpy()[locate(table, side, sheets)] for side in "ab")
    sure = abs(first - second) >= (threshold or np.inf)
    return table.assign(winner=np.where(sure, np.where(first > second, "a", "b"), "people"))


def _judge(scores: Source | None, verdicts: Source | None) -> tuple[Any, Choices | None]:
    """The scored worksheets. A pairwise judge's scores are the strengths that its verdicts imply."""
    if verdicts is None:
        if scores is None:
            raise LessonError("No judge to compare the votes with; add --scores, or --verdicts for a pairwise judge.")
        return read_scores(scores), None
    table = read_verdicts(verdicts)
    sheets = pd.DataFrame({"worksheet": pd.concat([table["a"], table["b"]]).unique()})
    judge = fit_choices(table, sheets)
    if scores is not None:
        sheets = sheets.merge(read_scores(scores, scored=False), how="left", on="worksheet")
    sheets["score"] = judge.fit.values.round(4)
    sheets.attrs["source"] = table.attrs["source"]
    return sheets, judge


def _correlation(score: np.ndarray, fit: Strengths, raters: np.ndarray) -> Interval:
    """Fisher's interval over the worksheets, widened where raters differ in how much they side with the judge."""
    score = score / abs(score).max()
    r = fisher_interval(pearson(score, fit.values), len(score))
    variance = fit.rater_variance(pearson_gradient(score, fit.values), raters)
    extra = np.sqrt(variance) * t_quantile(max(raters.max(), 1), 0.975)
    below, above = np.hypot([r.estimate - r.low, r.high - r.estimate], extra).tolist()
    return Interval(r.estimate, max(r.estimate - below, -1.0), min(r.estimate + above, 1.0))


def _describe(found: Findings, voted: int, scored: int) -> None:
    facts, figures = found.facts, found.intervals
    notes = {
        f"{facts['votes']:,} votes on {facts['pairs']:,} pairs of {voted:,} worksheets. Raters: {facts['raters']:,}. "
        f"Ties, which count for strengths but not for accuracy: {facts['ties']:,}.": True,
        f"Raters left out for failing a catch trial: {facts['raters_failed']}.": facts["raters_failed"],
        f"Worksheets left out for having no votes: {scored - voted:,}.": scored > voted,
        "Three worksheets are too few to say anything about r.": voted == MIN_WORKSHEETS,
        "With one rater, the intervals hold for that person only.": facts["raters"] == 1,
        "Some worksheets never lost to the rest, so all strengths are drawn a little towards 0.": facts["penalised"],
        "Agreement among raters is unknown: no two decided the same pair.": not figures["rater_agreement"],
        "The longer-wins baseline is unknown: give every worksheet a text or a length in the table of scores.": (
            not figures["longer"]
        ),
    }
    found.notes += [note for note, applies in notes.items() if applies]


def _add_position(found: Findings, judge: Choices | None) -> None:
    found.intervals |= {"first_share": None, "consistency": None}
    if not judge:
        found.notes.append("The judge scores each worksheet alone, so it has no position bias.")
        return
    # Each order of a pair counts once, so that a pair asked both ways cancels its worksheets' quality.
    by_order: Any = pd.Series(judge.outcome).groupby([judge.pairs, judge.a < judge.b])
    first = by_order.mean().unstack()
    both = first.reindex(columns=[False, True]).dropna().to_numpy()
    balanced = 2 * len(both) >= len(first)
    shown = both.mean(axis=1) if balanced else first.mean(axis=1).to_numpy()
    found.intervals["first_share"], note = position_bias(shown)
    if len(both):
        same = 1 - abs(both.sum(axis=1) - 1)
        found.intervals["consistency"] = share_interval(same)
    found.notes.append(note if balanced else f"{note} This assumes random sides: most pairs were asked one way.")
