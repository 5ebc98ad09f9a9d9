"""Public data sets by name: from the folder in LESSONLAB_DATA, or downloaded once and checked."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import quote

from platformdirs import user_cache_path

from ..lessons.files import DATA, LessonError, read_yaml

REGISTRY = DATA / "datasets.yaml"


def describe(name: str) -> dict[str, Any]:
    """A data set's `licence`, `credit`, `files` and, if it can be downloaded, `address`."""
    known = read_yaml(REGISTRY)
    if name not in known:
        raise LessonError(f"{name}: no such data set; choose one of {', '.join(known)}.")
    return known[name]


def fetch(name: str) -> Path:
    """The folder that holds a data set's files."""
    entry = describe(name)
    if root := os.environ.get("LESSONLAB_DATA"):
        folder = Path(root).expanduser() / name
        if lacking := [file for file in entry["files"] if not (folder / file).is_file()]:
            remedy = "or unset LESSONLAB_DATA to download it" if "address" in entry else "or correct LESSONLAB_DATA"
            raise LessonError(f"{folder / lacking[0]}: no such file; put it there, {remedy}.")
        return folder
    if "address" not in entry:
        raise LessonError(f"{name}: has no download address; set LESSONLAB_DATA to a folder that holds {name}/.")
    folder = user_cache_path("lessonlab") / "data" / name
    for file, source in entry["files"].items():
        _download(entry["address"] + quote(source["path"]), source["sha256"], folder / file)
    return folder


def _download(url: str, sha256: str, path: Path) -> None:
    import pooch

    downloader: Any = pooch.HTTPDownloader(timeout=30)
    try:
        pooch.retrieve(url, f"sha256:{sha256}", path.name, path.parent, downloader=downloader)
    except ValueError:
        raise LessonError(
            f"{url}: the download does not match its checksum and was discarded; try again, or set LESSONLAB_DATA."
        ) from None
    except OSError as error:  # Those of requests among them.
        status = getattr(getattr(error, "response", None), "status_code", None)
        cause = f"HTTP {status}" if status else error.strerror or "no connection"
        raise LessonError(
            f"{url}: cannot be downloaded ({cause}); try again, or set LESSONLAB_DATA to a folder with a copy."
        ) from None
