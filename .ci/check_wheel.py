"""Fail if the installed package lacks a file that the checkout's package folders hold."""

import subprocess
import sys
from importlib.metadata import files

tracked = subprocess.check_output(["git", "-C", sys.argv[1], "ls-files", "*/*"], text=True).splitlines()
installed = {file.as_posix().removeprefix("lessonlab/") for file in files("lessonlab") or []}
outside = (".", "docs/", "tests/", "evals/notebooks/")
if missing := [name for name in tracked if name not in installed and not name.startswith(outside)]:
    sys.exit(f"The wheel lacks {', '.join(missing)}. Add them to packages or package-data in pyproject.toml.")
