"""Put what a run found into a result: the verdict in plain words, its caveats, and what to do next."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ..agents.actor import LABELS
from ..agents.solver import Solution
from ..lessons import parse
from ..runs.result import Draft, Gain, PersonaScores, Result, Verdict
from ..scoring.gates import flags
from ..scoring.judge import class_mean
from ..scoring.scores import by_skill
from .engine import SearchResult
from .groundwork import Fitness
from .studio import Studio

FEW_ITEMS = 12


@dataclass(frozen=True)
class Outcome:
    """`found` is None if there was no search. `ideas` are changes that the run did not get to.

    `key` holds the verified solutions, by their problem's statement.
    """

    fitness: Fitness
    drafts: list[Draft]
    found: SearchResult | None
    ideas: list[str]
    key: dict[str, Solution] = field(default_factory=dict)

    @property
    def best(self) -> Draft | None:
        """The draft that went to confirmation, or else the first to pass the gates."""
        passed = [draft for draft in self.drafts if not draft.rejected]
        return next(
            (draft for draft in passed if self.found and draft.text == self.found.frozen), next(iter(passed), None)
        )


def conclude(studio: Studio, outcome: Outcome) -> Result:
    lesson, settings, fitness, found = studio.lesson, studio.settings, outcome.fitness, outcome.found
    estimates = {draft.text: draft for draft in found.drafts if draft.judgments} if found else {}
    drafts = [
        draft.model_copy(update={"gain": estimates[draft.text].gain, "judgments": estimates[draft.text].judgments})
        if draft.text in estimates and not draft.rejected
        else draft
        for draft in outcome.drafts
    ]
    best = outcome.best
    verdict, summary = _verdict(outcome)
    faults = flags(lesson.worksheet, lesson)
    return Result(
        title=lesson.title,
        verdict=verdict,
        summary=summary,
        caveats=_caveats(studio),
        gain=Gain.of(found.gain) if found and found.gain else None,
        margin=fitness.margin,
        calls=studio.meter.calls,
        calls_by_phase=studio.meter.by_phase,
        budget=studio.meter.budget,
        seed=settings.seed,
        judge=settings.judge,
        writer=settings.writer,
        protocol=settings.protocol,
        stopped=found.stopped if found else fitness.untested or "the judge failed its test",
        original=lesson.worksheet,
        best=best and best.number,
        drafts=drafts,
        personas=_personas(studio, found) if found else [],
        controls=fitness.controls,
        control_solutions=fitness.source,
        faults=faults,
        to_check=studio.gates.to_check(best.text) if best and best.text else [],
        suggestions=_suggestions(studio, drafts, None if verdict == "improved" else best, faults, outcome.ideas),
        search_items=[item.id for item in studio.search_items],
        held_out_items=[item.id for item in studio.held_out],
        post_test_drafted=lesson.drafted,
    )


def _points(gain: float) -> str:
    return f"{100 * gain:.1f}"


def _verdict(outcome: Outcome) -> tuple[Verdict, str]:
    fitness, found = outcome.fitness, outcome.found
    if fitness.untested:
        return "no_gain_shown", f"No draft was scored, because {fitness.untested}."
    if not found:
        failed = "; ".join(control.name for control in fitness.controls if not control.passed)
        return "judge_unfit", f"The judge failed a control ({failed}), so its scores cannot be trusted on this lesson."
    if not outcome.drafts:
        return (
            "no_gain_shown",
            "No draft was written: no allowed change fits, or the calls or time ran out.",
        )
    if not found.gain:
        survived = any(not draft.rejected for draft in outcome.drafts)
        return (
            "no_gain_shown",
            f"No draft {'reached confirmation' if survived else 'passed the gates'}: {found.stopped}.",
        )
    gain = found.gain
    change = (
        f"On held-out questions, the best draft's predicted gain is {_points(gain.estimate)} points "
        f"(95% interval {_points(gain.low)} to {_points(gain.high)})."
    )
    if found.harmed:
        return "no_gain_shown", f"{change} It is refused, because it clearly harms: {', '.join(found.harmed)}."
    wording = f"the {_points(found.margin)} that rewording alone could gain" if found.margin else "zero"
    if found.verdict == "improved":
        return "improved", f"{change} All of that interval lies above {wording}."
    return "no_gain_shown", f"{change} That interval does not lie wholly above {wording}."


def _caveats(studio: Studio) -> list[str]:
    lesson, caveats = studio.lesson, []
    if lesson.drafted:
        caveats.append("The post-test was drafted by a model, and nobody has reviewed it.")
    if 0 < len(lesson.items) < FEW_ITEMS:
        caveats.append(
            f"The post-test has under {FEW_ITEMS} items ({len(lesson.items)}), which may be too small to show a gain."
        )
    if studio.short_of_money:
        caveats.append("The spending cap ended the search early. A new run with a higher cap reuses these replies.")
    if missing := sum(judgment.score is None for judgment in studio.judge.judgments):
        caveats.append(f"{missing} of {len(studio.judge.judgments)} judgments failed, and were left out.")
    caveats += _unverified(studio)
    if studio.settings.calibration:
        caveats.append("The scores are calibrated to people's votes, so a gain is partly their preference.")
    if studio.settings.protocol != "lessonlab":
        caveats.append(
            "The published protocol has no controls, gates or wording margin, so its wins are easier to come by."
        )
    caveats.append(
        "The gain is a model's prediction, not measured learning. The 5% error rate covers sampling noise only."
    )
    return caveats


def _unverified(studio: Studio) -> Iterator[str]:
    settings = studio.settings
    if blind := [problem.label for problem in parse(studio.lesson.worksheet).problems if problem.blind]:
        yield f"Left out of scoring, for depending on a figure that has no description: problem {', '.join(blind)}."
    if settings.instruction:
        yield f'The writer was told "{settings.instruction}", but nothing checks that it obeyed.'
    if settings.purpose != "practice":
        yield "Drafts were refused for new working, explanations and known answers; a leading question can still pass."
    if settings.edit_problems:
        yield "Your problems could be edited. Nothing checks that an edited one still asks what you meant."
    if settings.max_pages and studio.limits.pages > settings.max_pages:
        yield f"The original prints on {studio.limits.pages} pages, so that was the limit, not {settings.max_pages}."


def _personas(studio: Studio, found: SearchResult) -> list[PersonaScores]:
    shares = studio.lesson.shares

    def mean(text: str | None, name: str) -> float | None:
        wanted = ("confirm", text, name)
        return class_mean([j for j in studio.judge.judgments if (j.phase, j.worksheet, j.persona) == wanted], shares)

    return [
        PersonaScores(
            name=name,
            share=round(share, 6),
            before=mean(studio.lesson.worksheet, name),
            after=mean(found.frozen, name),
            gain=Gain.of(found.personas[name]),
            harmed=name in found.harmed,
        )
        for name, share in shares.items()
        if name in found.personas
    ]


def _suggestions(
    studio: Studio, drafts: list[Draft], best: Draft | None, faults: list[str], ideas: list[str]
) -> list[str]:
    """Faults first, then the changes behind an unconfirmed `best` draft, then what the run did not get to."""
    lesson = studio.lesson
    gains = {0: 0.0} | {draft.number: draft.gain for draft in drafts if draft.gain is not None}
    steps, original, final = [], _lines(lesson.worksheet), _lines(best and best.text)
    while best:
        parent = drafts[best.parent - 1] if best.parent else None
        before, after = _lines(parent.text) if parent else original, _lines(best.text)
        gain = gains[best.number] - gains.get(best.parent, 0) if best.number in gains else None
        # A note that one draft added and a later one cut is no advice.
        if ((after - before) & final or (before - after) & original) and (gain is None or gain > 0.005):
            steps.append(
                f"{best.change}." + (f" The search predicted +{_points(gain)} points for this." if gain else "")
            )
        best = parent
    seen = [judgment for judgment in studio.judge.judgments if judgment.worksheet == lesson.worksheet]
    skills = {skill: mean for skill, mean in by_skill(seen, lesson).items() if mean is not None}
    weakest = min(skills, key=skills.__getitem__) if len(skills) > 1 else next(iter(lesson.skills))
    novice = min(lesson.personas, key=lambda persona: persona.level(weakest)).name
    on = f' on "{weakest}"' if len(lesson.skills) > 1 else ""
    general = [
        f"Talk the {novice} students through one problem{on}, giving the reason for each step.",
        "Follow each worked example with a similar problem to try alone.",
        "End with one problem in an unfamiliar format, to see whether the method carries over.",
    ]
    if studio.settings.purpose != "practice":
        general[:2] = [
            f"Open with one easier problem{on}, so that the {novice} students can make a start.",
            "Ask students to explain one of their answers, to see the reasoning behind it.",
        ]
    return list(
        dict.fromkeys(
            [
                *(f"Fix this: {fault}." for fault in faults[:1]),
                *reversed(steps),
                *ideas[:2],
                *general,
            ]
        )
    )[:3]


def _lines(text: str | None) -> set[str]:
    return {line.strip() for line in (text or "").splitlines()} - {"", f"> **{LABELS['example']}.**"}
