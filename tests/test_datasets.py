import functools
import hashlib
import http.server
import threading

import pytest

from lessonlab.evals import datasets
from lessonlab.lessons import LessonError


@pytest.fixture
def server(tmp_path, monkeypatch):
    """A loopback server that holds the one file of the data set `tiny`."""
    (tmp_path / "a b.csv").write_text("x\n")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    server = http.server.HTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    digest = hashlib.sha256(b"x\n").hexdigest()
    (tmp_path / "sets.yaml").write_text(
        f"tiny:\n  address: http://127.0.0.1:{server.server_port}/\n"
        f"  files: {{in/t.csv: {{path: a b.csv, sha256: {digest}}}}}\nlocal: {{files: {{t.csv: x}}}}\n"
    )
    monkeypatch.setattr(datasets, "REGISTRY", tmp_path / "sets.yaml")
    monkeypatch.setattr(datasets, "user_cache_path", lambda name: tmp_path / "kept")
    monkeypatch.delenv("LESSONLAB_DATA", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield server
    stop(server)


def stop(server):
    server.shutdown()
    server.server_close()


def test_a_download_is_kept_for_use_offline(server):
    assert (datasets.fetch("tiny") / "in/t.csv").read_text() == "x\n"
    stop(server)
    assert (datasets.fetch("tiny") / "in/t.csv").read_text() == "x\n"


def test_a_changed_file_is_discarded(server, tmp_path):
    (tmp_path / "a b.csv").write_text("y\n")
    with pytest.raises(LessonError, match="checksum"):
        datasets.fetch("tiny")
    assert not [path for path in (tmp_path / "kept").rglob("*") if path.is_file()]


def test_a_missing_file_and_no_connection(server, tmp_path):
    (tmp_path / "a b.csv").unlink()
    with pytest.raises(LessonError, match="HTTP 404"):
        datasets.fetch("tiny")
    stop(server)
    with pytest.raises(LessonError, match="no connection.*LESSONLAB_DATA"):
        datasets.fetch("tiny")


def test_a_local_folder_replaces_downloads(server, tmp_path, monkeypatch):
    with pytest.raises(LessonError, match="no download address"):
        datasets.fetch("local")
    with pytest.raises(LessonError, match="choose one of tiny, local"):
        datasets.fetch("other")
    monkeypatch.setenv("LESSONLAB_DATA", str(tmp_path))
    with pytest.raises(LessonError, match="t.csv: no such file"):
        datasets.fetch("tiny")
    (tmp_path / "local").mkdir()
    (tmp_path / "local/t.csv").touch()
    assert datasets.fetch("local") == tmp_path / "local"


@pytest.mark.parametrize("name", datasets.read_yaml(datasets.REGISTRY))
def test_the_checksums_are_those_of_the_data(data, name):
    for file, source in datasets.describe(name)["files"].items():
        assert hashlib.sha256((data(name) / file).read_bytes()).hexdigest() == source["sha256"]
