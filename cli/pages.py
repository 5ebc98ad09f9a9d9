"""`rate` and `app`: the two pages."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from . import options, spending
from .output import say, say_json, say_table

if TYPE_CHECKING:
    from ..views.web.server import Server


def add_commands(add: options.AddCommand) -> None:
    command = add("rate", "serve a page on which teachers choose, blind, between pairs of worksheets")
    command.add_argument("sources", nargs="*", metavar="WORKSHEET", help="two or more worksheets, or one run folder")
    command.add_argument("--votes", default="votes.csv", metavar="FILE", help="where votes go (default: votes.csv)")
    command.add_argument("--consent", metavar="FILE", help="your consent text, in Markdown or plain text")
    command.add_argument("--question", metavar="TEXT", help="what raters are asked about each pair")
    for name, least, default, meaning in (
        ("--sample", 2, 10, "worksheets taken from a run folder"),
        ("--pairs", 1, 15, "the most pairs for each rater"),
        ("--catches", 0, 2, "catch trials for each rater"),
    ):
        meaning = f"{meaning} (default: {default})"
        command.add_argument(name, type=options.at_least(least, 5000), default=default, metavar="N", help=meaning)
    command.add_argument("--fixed-code", metavar="CODE", help="one completion code for everyone, as Prolific expects")
    command.add_argument("--codes", action="store_true", help="list each rater's counts and code, and serve nothing")
    _add_address(command, 8751)
    command.set_defaults(run=_rate)

    command = add("app", "open a page for teachers: drop a worksheet, choose the changes, download Word or PDF")
    command.add_argument("--folder", metavar="DIR", help="where worksheets are kept (default: your data folder)")
    command.add_argument("--budget", type=options.at_least(10), metavar="N", help="the most calls for a worksheet")
    command.add_argument("--minutes", type=options.at_least(1), metavar="N", help="about how long a rehearsal may take")
    command.add_argument("--no-browser", action="store_true", help="only print the address")
    _add_address(command, 8750)
    options.add_model_options(command, test=False, dry_run=False)
    command.set_defaults(run=_app)


def _add_address(command: ArgumentParser, port: int) -> None:
    command.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets in other machines, if they have the token")
    meaning = f"0 takes any free port (default: {port})"
    command.add_argument("--port", type=options.at_least(0, 65535), default=port, metavar="N", help=meaning)


def _rate(args: Namespace) -> None:
    from ..evals.rating import Study, read_pages
    from ..lessons import LessonError, read_text
    from ..views.web.rate import rating_page
    from ..views.web.server import Server

    if args.codes:
        return _codes(args)
    if not args.sources:
        raise LessonError("Name two or more worksheets, or one run folder.")
    consent = args.consent and read_text(args.consent)
    if args.consent and not consent.strip():
        raise LessonError(f"{args.consent}: the file is empty; add your consent text.")
    pages = read_pages(args.sources, args.sample)
    with Study(pages, args.votes, args.pairs, args.catches) as study:
        page = rating_page(study, consent, args.question, args.fixed_code)
        with Server(page, args.host, args.port, study.token) as server:
            note = f"{len(pages)} worksheets, {study.length} screens for each rater. Votes go to {args.votes}"
            note += f", which holds {len(study.votes)}." if study.votes else "."
            _announce(args, server, note, votes=args.votes, worksheets=list(pages))
            server.run()
    return None


def _codes(args: Namespace) -> None:
    from ..evals.rating import raters

    rows = raters(args.votes)
    if args.json:
        say_json({"raters": rows})
    else:
        header = ("Rater", "Votes", "Catches passed", "Catches failed", "Code")
        say_table([header, *(["unfinished" if cell is None else str(cell) for cell in row.values()] for row in rows)])


def _app(args: Namespace) -> None:
    import threading
    import webbrowser

    from ..optimize import Settings
    from ..optimize.desk import Desk
    from ..views.web.app import teacher_page
    from ..views.web.server import Server

    judge, writer = options.model_names(args)
    given = {name: getattr(args, name) for name in ("budget", "minutes", "seed")}
    settings = Settings(judge=judge, writer=writer, prompts=options.overrides(args), **given)
    desk = Desk(args.folder, settings, args.base_url, args.concurrency, spending.given(args))
    with Server(teacher_page(desk), args.host, args.port) as server, desk:
        _announce(args, server, f"Worksheets are kept in {desk.shelf.path}.", folder=str(desk.shelf.path))
        if sys.stdout.isatty() and not (args.no_browser or args.json):
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()
        server.run()


def _announce(args: Namespace, server: Server, note: str, **more: object) -> None:
    if args.json:
        say_json({"url": server.url, "port": server.port, "token": server.token, **more})
    else:
        say(f"Open {server.url}\n{note}\nPress Ctrl+C to stop; the same command resumes.")
    sys.stdout.flush()
