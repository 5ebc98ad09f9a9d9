"""The embedded model's recorded answers: token probabilities under the hashes of their prompts, and no text."""

import json
import tempfile
from collections.abc import Callable
from pathlib import Path

from ...lessons.files import DATA
from ...llm import Model, ModelError, Recording

FOLDER = DATA / "studies" / "recorded"


class _Shipped(Recording):
    def lacks(self, what: str) -> ModelError:
        return ModelError(
            f"{self.path.stem}: the recorded answers cover only the default data, sample, prompts and protocol. "
            'Compute new ones with --fresh, or in Python with model=Model("local").'
        )


def recorded_model(name: str) -> Model:
    """A model that answers only what was recorded, so that a changed prompt never gets a stale number."""
    return Model("local", recording=_Shipped(FOLDER / f"{name}.jsonl", replay=True))


def record(name: str, run: Callable[[Model], object]) -> None:
    """For maintainers: replace a recording with what `run` asks of the embedded model."""
    with tempfile.TemporaryDirectory() as folder:
        run(Model("local", recording=Recording(whole := Path(folder) / "recording.jsonl")))
        header, *lines = whole.read_text().splitlines()
    entries = [{"key": one["key"], "reply": {"logprobs": one["reply"]["logprobs"]}} for one in map(json.loads, lines)]
    kept = sorted(json.dumps(entry, separators=(",", ":")) for entry in entries)
    (FOLDER / f"{name}.jsonl").write_text("\n".join([header, *kept, ""]))
