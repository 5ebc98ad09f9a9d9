"""`--max-cost`, `--price` and `--dry-run`, for every command that asks a model."""

from __future__ import annotations

import math
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from .output import say, say_json

if TYPE_CHECKING:
    from ..llm import Estimate, Model, Spending


def add_options(command: ArgumentParser, dry_run: bool = True) -> None:
    group = command.add_argument_group("money")
    if dry_run:
        group.add_argument("--dry-run", action="store_true", help="estimate calls, money and time, and ask no model")
    group.add_argument("--max-cost", type=amount, metavar="DOLLARS", help="the most to spend, over all models")
    group.add_argument(
        "--price",
        type=_price,
        action="append",
        default=[],
        metavar="[MODEL=]IN,OUT",
        help="dollars for a million tokens (default: the model's list price)",
    )


def amount(text: str) -> float:
    try:
        if 0 <= (value := float(text.strip().removeprefix("$"))) < math.inf:
            return value
    except ValueError:
        pass
    raise ArgumentTypeError(f"give a number of US dollars, such as 2.50, not {text!r}")


def _price(text: str) -> tuple[str, list[float]]:
    model, _, rates = text.rpartition("=")
    if rates.count(",") != 1:
        raise ArgumentTypeError(f"give dollars for a million tokens in and out, such as 0.15,0.60, not {text!r}")
    return model, [amount(rate) for rate in rates.split(",")]


def given(args: Namespace) -> Spending:
    """The cap and prices. A price that names no model is for those that no other price names."""
    from ..llm import ModelError, Price, Spending

    used = {args.judge or args.model, args.writer or args.model}
    prices = {model: Price(rates[0], rates[1]) for model, rates in args.price}
    if unused := prices.keys() - used - {""}:
        raise ModelError(f"--price names {min(unused)}, which is not in use. Name one of: {', '.join(sorted(used))}.")
    return Spending(args.max_cost, (dict.fromkeys(used, prices[""]) if "" in prices else {}) | prices)


def models(args: Namespace, names: Sequence[str]) -> Sequence[Model]:
    """The named models under one cap, or with `--dry-run` their stand-ins."""
    from .. import llm

    if args.dry_run:
        from ..agents.stand_ins import dry_models

        return dry_models(names, args.concurrency, given(args))
    return llm.models(names, args.base_url, concurrency=args.concurrency, spending=given(args))


def say_dry_run(args: Namespace, *asked: Any) -> None:
    """Print what the stand-ins were asked."""
    from ..llm import Estimate

    say_estimate(args, sum((model.estimate for model in asked), Estimate()))


def say_estimate(args: Namespace, estimate: Estimate) -> None:
    if args.json:
        say_json({"dry_run": True, **estimate.to_json()})
        return
    say(f"{estimate}\nNo model was asked. Replies that are already cached will cost nothing.")
    if args.max_cost is not None and (estimate.cost or 0) > args.max_cost:
        say("That is more than --max-cost, so expect the work to stop early.")
