"""Good replies, kept in SQLite across runs and shared between processes."""

import json
import os
import sqlite3
import threading
import weakref
from pathlib import Path
from typing import Any

from .types import ModelError, Reply

FILE_NAME = "replies.sqlite"
FORMAT = 1
LOCK_SECONDS = 30


class Cache:
    """A SQLite file, or a folder that holds one. Nothing is opened before the first use."""

    def __init__(self, place: str | os.PathLike[str] | None = None) -> None:
        self._place = place
        self._connection: sqlite3.Connection | None = None
        self._lock = threading.Lock()

    @property
    def path(self) -> Path:
        """The file. A place that does not exist yet is a folder unless it has a suffix."""
        from platformdirs import user_cache_path

        place = self._place or os.environ.get("LESSONLAB_CACHE")
        if not place:
            return user_cache_path("lessonlab") / FILE_NAME
        path = Path(place).expanduser()
        return path if path.is_file() or (path.suffix and not path.is_dir()) else path / FILE_NAME

    def get(self, key: str) -> Reply | None:
        """The reply stored under this key, if any."""
        row = self._execute("SELECT reply FROM replies WHERE key = ?", key)
        return Reply.from_json(json.loads(row[0])) if row else None

    def put(self, key: str, reply: Reply) -> None:
        """Store a reply, unless it failed."""
        if reply.ok:
            self._execute("INSERT OR REPLACE INTO replies VALUES (?, ?)", key, json.dumps(reply.to_json()))

    def _execute(self, statement: str, *values: str) -> Any:
        with self._lock:
            try:
                self._connection = self._connection or self._open()
                return self._connection.execute(statement, values).fetchone()
            except (sqlite3.Error, OSError) as error:
                raise ModelError(
                    f"{self.path}: cannot use the reply cache ({error}). "
                    "Free some space, or set LESSONLAB_CACHE to another folder."
                ) from None

    def _open(self) -> sqlite3.Connection:
        from filelock import FileLock

        path = self.path
        path.parent.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(path, timeout=LOCK_SECONDS, isolation_level=None, check_same_thread=False)
        weakref.finalize(self, connection.close)
        # When two processes switch a new file to WAL together, SQLite fails one of them without waiting.
        with FileLock(f"{path}.lock", timeout=LOCK_SECONDS):
            if (version := connection.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
                raise sqlite3.Error(f"it has format {version}, from a later lessonlab")
            connection.executescript(
                f"PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA user_version = {FORMAT};"
                "CREATE TABLE IF NOT EXISTS replies (key TEXT PRIMARY KEY, reply TEXT NOT NULL);"
            )
        return connection
