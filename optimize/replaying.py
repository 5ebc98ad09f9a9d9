"""Work a run out again from its recording alone."""

import logging
from pathlib import Path

from ..runs import RunError
from ..runs.folder import RunFolder
from ..runs.result import Overview, Result
from ..runs.settings import FORMAT
from .run import Run, recorded, rehearse
from .versions import overview, version_plans

_LOG = logging.getLogger(__name__)


def replay(path: str | Path) -> Run[Result] | Run[Overview]:
    """Check the stored result, or restore it if it is missing. Nothing is printed."""
    folder = RunFolder.find(path)
    plan = folder.plan()
    if plan.format < FORMAT and folder.finished():
        _LOG.warning("%s is from an earlier lessonlab, which took other steps. This is its stored result.", folder.path)
        return Run(folder, folder.result())
    if not plan.differentiate:
        return Run(folder, _replay(folder))
    studio = recorded(plan, folder)
    plans = version_plans(plan, studio)
    for name, own in plans.items():
        if not folder.version(name).plan().same_run(own):
            raise RunError(f"{folder.path / name} holds a different run. Restore it, or replay that folder by itself.")
    result = overview(studio, {name: _replay(folder.version(name)) for name in plans})
    if folder.finished():
        _compare(folder, result, folder.overview())
    else:
        folder.finish(result)
    return Run(folder, result)


def _replay(folder: RunFolder) -> Result:
    result, rows, solutions = rehearse(recorded(folder.plan(), folder))
    if folder.finished():
        _compare(folder, result, folder.result())
    else:
        folder.save(result, rows, solutions)
    return result


def _compare(folder: RunFolder, result: Result | Overview, stored: Result | Overview) -> None:
    if differing := [name for name, value in result if value != getattr(stored, name)]:
        raise RunError(
            f"{folder.path}: the replay differs from result.json in {', '.join(differing)}. "
            "The folder was edited or comes from another version; `lessonlab report` still opens it."
        )
