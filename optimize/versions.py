"""Support, core and challenge versions: one run for each part of the class, on one post-test."""

from collections.abc import Mapping
from pathlib import Path

from ..lessons import Lesson
from ..lessons.roster import parts_of_class
from ..llm import Servers, Spending
from ..runs import RunError
from ..runs.folder import RunFolder
from ..runs.handouts import print_missing
from ..runs.result import Gain, Overview, Result
from ..runs.settings import Plan, Settings
from .meter import Watcher
from .run import Run, carry_out, live, plan_for
from .studio import Studio

FEWEST_CALLS = 12  # for each version, with its share of drafting the post-test


def differentiate(
    lesson: Lesson,
    settings: Settings | None = None,
    out: str | Path | None = None,
    base_url: Servers = None,
    concurrency: int = 8,
    watcher: Watcher | None = None,
    spending: Spending | None = None,
) -> Run[Overview]:
    """`optimize` for each part of the class, in a folder of its own. They share budget, minutes and cap equally."""
    plan, count = plan_for(lesson, settings, base_url, differentiate=True), len(parts_of_class(lesson))
    if plan.settings.budget and plan.settings.budget < FEWEST_CALLS * count:
        raise RunError(f"{count} versions share the budget, and need {FEWEST_CALLS * count} calls. Raise --budget.")

    def part(place: int) -> Watcher:
        return lambda phase, done, total: watcher(phase, place + done / total, count) if watcher else None

    folder = RunFolder(out) if out else RunFolder.fresh(plan)
    with folder.claimed(plan) as plan:
        if not folder.finished():
            with (spending or Spending()).kept_in(folder.ledger) as kept:
                with live(plan, folder, base_url, concurrency, part(0), kept) as studio:
                    plans = version_plans(plan, studio)
                results = {}
                for place, (name, own) in enumerate(plans.items()):
                    share = kept.within(kept.cap and kept.cap / count, f"the {name} version's share of {kept.name}")
                    results[name] = carry_out(
                        own, folder.version(name), base_url, concurrency, part(place), share
                    ).result
            folder.finish(overview(studio, results))
        return Run(folder, folder.overview(), print_missing(folder))


def version_plans(plan: Plan, studio: Studio) -> dict[str, Plan]:
    """The seed is shared too, so every version searches on the same items and is confirmed on the same others."""
    parts, settings = parts_of_class(studio.lesson), plan.settings
    shared = {
        "budget": settings.budget and studio.meter.left // len(parts),
        "minutes": settings.minutes and settings.minutes / len(parts),
    }
    return {
        name: Plan(
            lesson=studio.lesson.model_copy(update={"personas": personas}),
            settings=settings.model_copy(update=shared),
            server=plan.server,
            version=name,
        )
        for name, personas in parts.items()
    }


def overview(studio: Studio, results: Mapping[str, Result]) -> Overview:
    lesson = studio.lesson
    shares = {name: sum(lesson.shares[one.name] for one in part) for name, part in parts_of_class(lesson).items()}
    improved = [name for name, result in results.items() if result.verdict == "improved"]
    gains = {name: gain for name in improved or results if (gain := results[name].gain)}
    # The versions share their items, so their errors may move together. Adding the bounds allows for the worst of that.
    added = {
        end: round(sum(shares[n] * getattr(gain, end) for n, gain in gains.items()), 6) for end in Gain.model_fields
    }
    unfit = all(result.verdict == "judge_unfit" for result in results.values())
    summary = f"A gain was confirmed for {len(improved)} of the {len(results)} versions"
    return Overview(
        title=lesson.title,
        verdict="improved" if improved else "judge_unfit" if unfit else "no_gain_shown",
        summary=f"{summary}: {', '.join(improved)}." if improved else f"{summary}.",
        gain=Gain(**added) if gains else None,
        calls=studio.meter.calls + sum(result.calls for result in results.values()),
        shares={name: round(share, 6) for name, share in shares.items()},
        versions=dict(results),
    )
