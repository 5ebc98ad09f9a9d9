"""The one place that runs pandoc: sandboxed, and with limits on its time and memory."""

import os
import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path

from .files import LessonError

MAX_SECONDS = 30
MAX_MEGABYTES = 700
_OUT_OF_MEMORY = (251, 2)  # The Haskell runtime's exit statuses for a full heap and a full stack.


def pandoc(
    data: bytes, source: str, target: str, *args: str, name: str, cwd: Path | None = None, seconds: float = MAX_SECONDS
) -> bytes:
    """Convert `data` between two of pandoc's formats. `name` is the file that an error blames.

    The sandbox lets pandoc read only the files that `args` name. It does not cover Lua filters or raw blocks.
    """
    limits = ["+RTS", f"-M{MAX_MEGABYTES}m", "-RTS"]
    command = [_program(), *limits, "--sandbox", "--quiet", f"--from={source}", f"--to={target}", "--output=-", *args]
    advice = "split it up, or remove any macro that calls itself"
    try:
        done = subprocess.run(command, input=data, capture_output=True, cwd=cwd, timeout=seconds, env=_environment())
    except subprocess.TimeoutExpired:
        raise LessonError(f"{name}: took over {seconds:g} seconds to convert; {advice}.") from None
    if done.returncode in _OUT_OF_MEMORY:
        raise LessonError(f"{name}: needs over {MAX_MEGABYTES} MB to convert; {advice}.")
    if done.returncode:
        cause = " ".join(done.stderr.decode(errors="replace").split())[:200]
        raise LessonError(f"{name}: cannot be converted ({cause}); correct it, or save it again in another format.")
    return done.stdout


def _program() -> str:
    """The copy in pypandoc-binary. pypandoc itself would run every pandoc on the machine and pick the newest."""
    spec = find_spec("pypandoc")
    program = spec and spec.origin and shutil.which("pandoc", path=Path(spec.origin).parent / "files")
    if not program:
        raise LessonError("pandoc is missing; run: pip install --force-reinstall pypandoc-binary")
    return program


def _environment() -> dict[str, str]:
    """No secrets, no search paths, and a fixed date, so that the same input gives the same bytes."""
    kept = {
        name: os.environ[name] for name in ("SYSTEMROOT", "TEMP", "TMPDIR", "HOME", "APPDATA") if name in os.environ
    }
    return kept | {"SOURCE_DATE_EPOCH": "315532800", "LC_ALL": "C.UTF-8"}
