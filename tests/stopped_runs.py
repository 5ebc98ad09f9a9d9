"""Stop `lessonlab optimize` at random points and run it again; prints what each pair of runs did, as JSON.

    python stopped_runs.py URL SEED COUNT HOW...

It runs apart from pytest and the server, so that it has no threads and can fork after its imports.
"""

import gc
import json
import os
import random
import resource
import signal
import sys
import threading
from contextlib import redirect_stderr, redirect_stdout
from itertools import count
from pathlib import Path

from lessonlab.cli.main import main
from lessonlab.lessons import printing

CONCURRENCY = 4
WORKSHEET = "# Equations\n\nSolve each equation.\n\n1. x + 2 = 5\n2. 3x = 12\n3. 2x + 1 = 9\n4. 5x - 3 = 7\n"


def command(url, name):
    """The run's name is its key too, so that the server can tell whose calls it gets."""
    os.environ |= {"LESSONLAB_CACHE": f"{name}-cache", "LESSONLAB_API_KEY": name}
    options = f"--model m --price 1,1 --max-cost 9 --budget 100 --changes example --concurrency {CONCURRENCY}"
    with open(os.devnull, "w") as nowhere, redirect_stdout(nowhere), redirect_stderr(nowhere):
        return main(["optimize", "sheet.md", "--out", name, "--base-url", url, *options.split()])


def at_every_step(act):
    """A step is a file opened, moved or removed. Connections are no steps, because their number varies with timing."""
    steps = count()
    events = ("open", "os.rename", "os.remove", "os.mkdir", "sqlite3.connect")
    sys.addaudithook(lambda event, _: act(next(steps)) if event in events else None)
    return steps


def forked(work):
    if pid := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    try:
        os._exit(work())
    except BaseException as error:
        os._exit(130 if isinstance(error, KeyboardInterrupt) else 99)


def stopped(url, name, how, point):
    if how == "full":
        resource.setrlimit(resource.RLIMIT_FSIZE, (point, point))
    else:
        # Python drops an interrupt that lands in a finaliser. A user would press Ctrl-C again.
        dropped = []
        sys.unraisablehook = lambda lost: dropped.append(lost.exc_type is KeyboardInterrupt)
        stop = getattr(signal, how)
        at_every_step(lambda step: (step == point or dropped and dropped.pop()) and os.kill(os.getpid(), stop))
    return command(url, name)


def counted(url):
    steps = at_every_step(lambda step: None)
    status = command(url, "counted")
    Path("steps").write_text(str(next(steps)))
    return status


if __name__ == "__main__":
    url, seed, total, *ways = sys.argv[1:]
    signal.signal(signal.SIGINT, signal.default_int_handler)
    printing.student_page = printing.answer_key = lambda *_: b"Typesetting is slow, and has tests of its own."
    Path("sheet.md").write_text(WORKSHEET)
    assert command(url, "whole") == 0
    for thread in threading.enumerate()[1:]:
        thread.join()
    gc.freeze()
    assert forked(lambda: counted(url)) == 0
    rng, steps, runs = random.Random(seed), int(Path("steps").read_text()), {}
    for number in range(int(total)):
        how = ways[number % len(ways)]
        # The folder is made and finished in the first and last steps, so those get their own share of the points.
        point = rng.randrange(*rng.choice([(steps,), (steps,), (12,), (steps - 40, steps - 5)]))
        point = round(2 ** rng.uniform(9, 19)) if how == "full" else point
        name = f"run-{number}-{how}-{point}"
        runs[name] = [
            forked(lambda: stopped(url, name, how, point)),  # noqa: B023
            forked(lambda: command(url, name)),  # noqa: B023
        ]
    print(json.dumps(runs))
