"""`eval rct` and `eval effects`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from . import options, spending
from .output import percent, save_plot, say, say_json, say_table

if TYPE_CHECKING:
    from ..evals.experiments import Comparison

_MODEL = ("judge", "base_url", "prompts", "fresh")
_READERS = (*_MODEL, "sample", "participants")
# The options that each public data set takes.
SETS = {
    "hewitt2024": ("forecaster",),
    "oatutor_hints": (*_MODEL, "protocol"),
    "simplification_comprehension": _READERS,
    "upworthy": _READERS,
    "naep_items": _READERS,
}
MOST_ROWS = 30


def add_commands(add: options.AddCommand) -> None:
    command = add("eval rct", "predict the effects in experiments, and score them against the real results")
    command.add_argument(
        "studies", nargs="+", metavar="STUDY", help=f"study files, example, or one of {', '.join(SETS)}"
    )
    command.add_argument("--forecaster", metavar="NAME", help="whose forecasts of hewitt2024 (default: gpt-4)")
    command.add_argument("--sample", type=options.at_least(1), metavar="N", help="paragraphs, tests or items to use")
    command.add_argument("--participants", type=options.at_least(1, 10_000), metavar="N", help="people to simulate")
    _add_shared(command)
    command.set_defaults(run=_rct)

    command = add("eval effects", "test a judge on the expertise reversal and variability effects")
    _add_shared(command)
    command.set_defaults(run=_effects)


def _add_shared(command: ArgumentParser) -> None:
    command.add_argument("--fresh", action="store_true", help="run the embedded model instead of reading its recording")
    options.add_protocol(command)
    options.add_plot(command)
    options.add_model_options(command, test=False)
    command.set_defaults(seed=None)


def _given(args: Namespace, name: str, allowed: tuple[str, ...]) -> dict[str, Any]:
    """The options that were set, as the Python functions name them. One that would be ignored is refused."""
    from ..lessons import LessonError
    from ..prompts import Prompts

    keys = (*_READERS, "forecaster", "protocol", "writer")
    used = [key for key in keys if getattr(args, key, None) not in (None, False, "lessonlab")]
    if idle := [key for key in used if key not in allowed]:
        raise LessonError(f"{name}: --{idle[0].replace('_', '-')} does not apply here; leave it out.")
    given = {key: getattr(args, key, None) for key in ("forecaster", "sample", "participants", "seed")}
    given |= {"published": "protocol" in used or None, "prompts": args.prompts and Prompts(options.overrides(args))}
    return {key: value for key, value in given.items() if value is not None}


def _with_model(args: Namespace, run: Callable[..., Any], given: dict[str, Any], recorded: bool = True) -> Any:
    """The result, or None after a dry run."""
    from ..views.progress import progress

    name = options.model_names(args)[0]
    if recorded and name == "local" and not (args.fresh or args.base_url or any(given.values())):
        if args.dry_run:
            return spending.say_dry_run(args)
        say("Using the embedded model's recorded answers. --fresh computes them again.", error=True)
        return run()
    with progress() as show:
        [model] = spending.models(args, [name])
        model.on_progress = lambda done, total: show("Predicting", done, total)
        result = run(model=model, **given)
    return spending.say_dry_run(args, model) if args.dry_run else result


def _rct(args: Namespace) -> None:
    from functools import partial
    from pathlib import Path

    from ..evals import experiments
    from ..lessons import LessonError

    name = args.studies[0]
    if len(args.studies) > 1 or name not in SETS:
        for study in args.studies:
            if study != "example" and not Path(study).exists():
                raise LessonError(f"{study}: no such file; name study files, or just one of {', '.join(SETS)}.")
        given = _given(args, name, (*_MODEL, "participants"))
        result = _with_model(args, partial(experiments.predict_studies, *args.studies), given, recorded=False)
    elif name == "hewitt2024":
        given = _given(args, name, SETS[name])
        if args.dry_run:
            spending.say_dry_run(args)
            return
        say("Reading hewitt2024. The first time takes about half a minute.", error=True)
        result = experiments.hewitt2024(**given)
    else:
        result = _with_model(args, getattr(experiments, name), _given(args, name, SETS[name]))
    if args.dry_run:
        return
    if args.json:
        say_json(result.to_json())
    else:
        _say_comparison(result)
    save_plot(args, "rct", lambda: _plots().effects_plot(result))


def _effects(args: Namespace) -> None:
    from ..evals.experiments import known_effects

    result = _with_model(args, known_effects, _given(args, "eval effects", (*_MODEL, "protocol")))
    if args.dry_run:
        return
    if args.json:
        say_json(result.to_json())
    else:
        cells = [[*cell[:3], percent(cell[3])] for cell in result.cells.itertuples(index=False)]
        say_table([["Experiment", "Group", "Treatment", "Predicted score"], *cells])
        say()
        for test in result.tests.itertuples():
            verdict = "found" if test.found else "not found"
            ends = f"95% interval {_points(test.low)} to {_points(test.high)}"
            say(f"{test.experiment.capitalize()}: {verdict}. Contrast: {_points(test.estimate)} points ({ends}).")
        if result.tests.assumed.any():
            say("The embedded judge's formula assumes expertise reversal and favours variety, so neither is evidence.")
            say("To test the model itself, add --protocol he-yueya-2024, or use a hosted model.")
        if result.missing:
            say(f"{result.missing} judgments failed, and are left out.")
    save_plot(args, "effects", lambda: _plots().known_effects_plot(result))


def _plots() -> Any:
    from ..views.plots import effects

    return effects


def _say_comparison(result: Comparison) -> None:
    found = result.to_json()
    say(f"{result.name}, predicted by {result.model}\n")
    if len(found["effects"]) <= MOST_ROWS or found["n_effects"] < len(found["effects"]):
        columns = [
            key for key in ("predicted", "rescaled", "real") if any(e[key] is not None for e in found["effects"])
        ]
        rows = [[e["study"], e["condition"], *(_points(e[key]) for key in columns)] for e in found["effects"]]
        say_table([["Study", "Effect, in % of the scale", *columns], *rows])
        say()
    if found["n_effects"]:
        names = ("r", "r_adj", "slope", "sign")
        subsets = {"all": found, **found["subsets"]}
        rows = [[name, str(one["n_effects"]), *(_interval(one, key) for key in names)] for name, one in subsets.items()]
        say_table([["With 95% intervals", "effects", *names], *rows])
        say()
    if found["rmse_rescaled"] is not None:
        raw, held_out, zero = (f"{100 * found[key]:.3g}" for key in ("rmse", "rmse_rescaled", "rmse_zero"))
        say(f"Rescaling: multiply predictions by {_interval(found, 'factor')}.")
        say(f"Error (RMSE, in points): {raw} raw, {held_out} rescaled on held-out studies, {zero} guessing zero.")
    for note in result.notes:
        say(note)


def _points(effect: float | None) -> str:
    return "-" if effect is None else f"{100 * effect:+.1f}"


def _interval(scores: dict[str, Any], name: str) -> str:
    estimate, low, high = (scores[name + end] for end in ("", "_low", "_high"))
    return "-" if estimate is None else f"{estimate:.3f}" + ("" if low is None else f" ({low:.3f} to {high:.3f})")
