"""One run's replies, failures included, in an append-only JSONL file that resumes and replays the run."""

import json
import os
import threading
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, TypeVar

from .types import ModelError, Reply, Request

VERSION = 1
EXCERPT_CHARACTERS = 60
HEADER = {"lessonlab_recording": VERSION}

T = TypeVar("T")


def excerpt(request: Request) -> str:
    """The end of a request's prompt on one line, for people."""
    end = "".join(content for _, content in request.prompt.messages[-1:])[-2 * EXCERPT_CHARACTERS :]
    return " ".join(end.split())[-EXCERPT_CHARACTERS:]


def _line(entry: dict[str, Any]) -> bytes:
    return json.dumps(entry, separators=(",", ":")).encode() + b"\n"


class Recording:
    """Resumes from the file if it exists. With `replay`, the file is the only source and is never written."""

    def __init__(self, path: str | os.PathLike[str], replay: bool = False) -> None:
        self.path = Path(path)
        self.replay = replay
        self._replies: dict[str, Reply] = {}
        self._notes: dict[str, Any] = {}
        self._lock = threading.Lock()
        try:
            self._open()
        except OSError as error:
            raise ModelError(f"{self.path}: cannot open the recording ({error.strerror}). Check the path.") from None

    def get(self, key: str) -> Reply | None:
        """The reply recorded under this key, if any."""
        return self._replies.get(key)

    def add(self, key: str, request: Request, reply: Reply) -> None:
        """Record a reply."""
        self._append({"key": key, "phase": request.phase, "asked": excerpt(request), "reply": reply.to_json()})

    def retract(self, keys: Collection[str]) -> None:
        """Have these calls asked again when the run resumes."""
        if keys and not self.replay:
            self._append({"retract": sorted(keys)})

    def note(self, name: str, compute: Callable[[], T]) -> T:
        """The JSON value of an unrepeatable fact, computed only the first time that its name comes up."""
        if name not in self._notes:
            if self.replay:
                raise self.lacks(f"the note {name!r}")
            self._append({"note": name, "value": json.loads(json.dumps(compute()))})
        return self._notes[name]

    def noted(self, name: str) -> Any:
        """A note's value, or None if it has not come up."""
        return self._notes.get(name)

    def lacks(self, what: str) -> ModelError:
        """The error for a replay that needs something unrecorded."""
        return ModelError(
            f"{self.path}: the recording lacks {what}. "
            "The run was unfinished, or its lesson, prompts or lessonlab version differ: run it again."
        )

    def _open(self) -> None:
        data = self.path.read_bytes() if self.replay or self.path.exists() else b""
        *lines, torn = data.split(b"\n")
        if lines or not _line(HEADER).startswith(torn):
            self._load(lines or [torn])
        if self.replay:
            return
        if torn:
            os.truncate(self.path, len(data) - len(torn))
        if not lines:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.write_bytes(_line(HEADER))

    def _load(self, lines: list[bytes]) -> None:
        for number, line in enumerate(lines, 1):
            try:
                entry = json.loads(line)
                if number > 1:
                    self._apply(entry)
                elif (version := entry["lessonlab_recording"]) != VERSION:
                    raise ModelError(
                        f"{self.path}: the recording has format {version!r}, and this lessonlab reads {VERSION}. "
                        "Use the version that made it, or start a new run."
                    )
            except (ValueError, KeyError, TypeError, RecursionError):
                raise ModelError(
                    f"{self.path}: line {number} is not part of a recording. Restore the file, or start a new run."
                ) from None

    def _apply(self, entry: dict[str, Any]) -> None:
        if "note" in entry:
            self._notes[entry["note"]] = entry["value"]
        elif "retract" in entry:
            for key in entry["retract"]:
                self._replies.pop(key, None)
        else:
            self._replies[entry["key"]] = Reply.from_json(entry["reply"])

    def _append(self, entry: dict[str, Any]) -> None:
        line = _line(entry)
        try:
            with self._lock, self.path.open("ab", buffering=0) as file:
                end = file.tell()
                if file.write(line) < len(line):
                    file.truncate(end)
                    raise OSError("the disk is full")
        except OSError as error:
            raise ModelError(
                f"{self.path}: cannot write the recording ({error.strerror or error}). Fix that and run again."
            ) from None
        self._apply(entry)
