import json
import os
from pathlib import Path

import pytest

from lessonlab.cli.main import main


@pytest.fixture(autouse=True)
def _isolated(tmp_path, monkeypatch):
    """No test reads the user's cache or settings, or writes into the checkout."""
    monkeypatch.setenv("LESSONLAB_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("LESSONLAB_MODEL", raising=False)


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Run the command in an empty folder; returns its status, its output (parsed, with --json) and its errors."""
    monkeypatch.chdir(tmp_path)

    def run(*args):
        try:
            status = main([str(arg) for arg in args])
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        return status, json.loads(out) if "--json" in args and out else out, err

    return run


@pytest.fixture(scope="session")
def data():
    """`data("mrbench")` is that public data set's folder. Tests never download one."""

    def folder(name):
        root = os.environ.get("LESSONLAB_DATA")
        if not root or not Path(root, name).is_dir():
            pytest.skip(f"set LESSONLAB_DATA to a folder that holds {name}")
        return Path(root, name)

    return folder


@pytest.fixture
def plain_print(monkeypatch):
    """A run's printable files as plain text: typesetting is slow, and has tests of its own."""
    from lessonlab.lessons import printing

    monkeypatch.setattr(printing, "student_page", lambda lesson, text, kind, note: f"{note}\n{text}".encode())
    monkeypatch.setattr(printing, "answer_key", lambda lesson, text, key, kind, note: f"{note}\n{key}".encode())
