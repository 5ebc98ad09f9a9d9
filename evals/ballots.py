"""A rating study on disk: the votes, which only grow, and beside them what the study is."""

import csv
import io
import json
import os
import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout
from pydantic import BaseModel, Field

from ..lessons import LessonError

FORMAT = 1
DECOY = "(catch trial)"


class Design(BaseModel):
    """`worksheets` maps names to hashes of their texts. The secret signs tickets, codes and the link's token."""

    format: int = FORMAT
    worksheets: dict[str, str]
    pairs: int = Field(ge=1)
    catches: int = Field(ge=0)
    secret: str = Field(default_factory=secrets.token_hex, repr=False)


class Vote(NamedTuple):
    """One row, with its cells as they stand in the file."""

    rater: str
    a: str
    b: str
    winner: str
    format: str
    time: str
    left: str
    catch: str


class Ballots:
    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        real = self.path.resolve()
        self.design_path = real.with_name(f"{real.name}.study.json")
        self._lock = FileLock(real.with_name(f".{real.name}.lock"), thread_local=False)

    def claim(self, design: Design) -> tuple[Design, list[Vote]]:
        """Become the only writer, and start the study or resume it."""
        if self.path.is_dir() or not self.path.parent.is_dir():
            raise LessonError(f"{self.path}: no file can be made there; give --votes a file in a folder that exists.")
        try:
            self._lock.acquire(timeout=0)
        except Timeout:
            raise LessonError(f"{self.path}: another server is using it; stop that, or give another --votes.") from None
        try:
            if not self.design_path.exists() and not self._bytes():
                with open(self.design_path, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                    _write(file, design.model_dump_json(indent=2).encode())
            self._compare(stored := self.design(), design)
            votes, whole = self._read()
            with open(self.path, "ab") as file:
                file.truncate(whole)
            self.append()
        except BaseException:
            self.release()
            raise
        return stored, votes

    def release(self) -> None:
        self._lock.release()

    def design(self) -> Design:
        try:
            stored = json.loads(self.design_path.read_bytes())
            if (version := stored["format"]) != FORMAT:
                raise LessonError(f"{self.design_path}: has format {version}; upgrade lessonlab to read it.")
            return Design.model_validate(stored)
        except FileNotFoundError:
            raise LessonError(
                f"{self.path}: has no {self.design_path.name} beside it, so it is not a study of `lessonlab rate`; "
                "restore that file, or give another --votes."
            ) from None
        except (ValueError, KeyError, TypeError, RecursionError):
            raise LessonError(f"{self.design_path}: damaged; restore it, or give another --votes.") from None

    def votes(self) -> list[Vote]:
        return self._read()[0]

    def append(self, *votes: Vote) -> None:
        """The votes are on disk when this returns, and absent if it raises."""
        with open(self.path, "a+b", buffering=0) as file:
            size = file.seek(0, os.SEEK_END)
            file.seek(max(size - 1, 0))
            opening = {b"": _lines([Vote._fields]), b"\n": b""}.get(file.read(1), b"\n")
            try:
                _write(file, opening + _lines(votes))
            except OSError:
                file.truncate(size)
                raise

    def _bytes(self) -> bytes:
        return self.path.read_bytes() if self.path.exists() else b""

    def _read(self) -> tuple[list[Vote], int]:
        """The votes and the bytes that they fill. A last line that a crash cut short was never acknowledged."""
        lines = self._bytes().splitlines(keepends=True)
        votes: list[Vote] = []
        for number, line in enumerate(lines, 1):
            cells = _cells(line)
            vote = Vote(*cells) if len(cells) == len(Vote._fields) else None
            if vote and vote.format.isdecimal() and vote.format != str(FORMAT):
                raise LessonError(f"{self.path}, row {number}: has format {vote.format}; upgrade lessonlab to read it.")
            if vote == Vote._fields if number == 1 else not line.strip():
                continue
            if number > 1 and vote and vote.winner in ("a", "b", "tie") and bool(vote.catch) == (vote.b == DECOY):
                votes.append(vote)
            elif not line.endswith((b"\n", b"\r")):
                return votes, sum(map(len, lines[:-1]))
            else:
                raise LessonError(
                    f"{self.path}, row {number}: not as `lessonlab rate` wrote it; restore it, or give another --votes."
                )
        return votes, sum(map(len, lines))

    def _compare(self, stored: Design, wanted: Design) -> None:
        if differing := sorted({name for name, _ in stored.worksheets.items() ^ wanted.worksheets.items()}):
            raise LessonError(
                f"{self.path}: {self.design_path.name} was made for other worksheets ({differing[0]} differs); "
                "give the same ones, or another --votes."
            )
        if (stored.pairs, stored.catches) != (wanted.pairs, wanted.catches):
            raise LessonError(
                f"{self.path}: this study began with --pairs {stored.pairs} --catches {stored.catches}; "
                "give the same, or another --votes."
            )


def _cells(line: bytes) -> list[str]:
    try:
        return next(csv.reader([line.decode("utf-8-sig")], strict=True), [])
    except (UnicodeDecodeError, csv.Error):
        return []


def _lines(rows: Iterable[Iterable[str]]) -> bytes:
    # Quoted, so that a spreadsheet that splits on semicolons finds no formula in the middle of a cell.
    csv.writer(text := io.StringIO(), quoting=csv.QUOTE_ALL, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()


def _write(file: io.FileIO | io.BufferedWriter, data: bytes) -> None:
    while data:
        data = data[file.write(data) :]
    file.flush()
    os.fsync(file.fileno())
