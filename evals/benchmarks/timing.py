"""Time the command as users call it, start-up and converters included. It needs a POSIX system."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Timed:
    """`seconds` are of CPU, so a server's time is not counted."""

    seconds: float
    megabytes: float
    output: bytes


def timed(folder: str | Path, *args: object) -> Timed:
    """Run `lessonlab ARGS` in a folder, which also holds its cache."""
    command = [sys.executable, "-m", "lessonlab.cli", *map(str, args)]
    environment = os.environ | {"LESSONLAB_CACHE": str(Path(folder, "cache"))}
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE) as process:
        output = process.stdout.read() if process.stdout else b""
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
    return Timed(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output)
