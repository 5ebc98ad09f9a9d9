import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from lessonlab.evals.datasets import REGISTRY, read_yaml

NOTEBOOKS = sorted((Path(__file__).parent.parent / "evals" / "notebooks").glob("*.ipynb"))
OFFLINE = """
import sys

def refuse(event, args):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise OSError("notebooks run offline")

sys.addaudithook(refuse)
"""


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_runs_offline_and_shows_a_frame_and_a_plot(path, data, tmp_path):
    notebook = nbformat.read(path, as_version=4)
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    for name in set(re.findall(r"\w+", code)) & set(read_yaml(REGISTRY)):
        data(name)
    notebook.cells.insert(0, nbformat.v4.new_code_cell(OFFLINE))
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert {"image/png", "text/html"} <= {kind for output in outputs for kind in output.get("data", {})}
    assert not [output.text for output in outputs if output.get("name") == "stderr"]
