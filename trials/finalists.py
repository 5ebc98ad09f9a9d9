"""The worksheets that a run folder offers for a trial."""

from pathlib import Path
from typing import NamedTuple

from ..lessons import LessonError
from ..runs.folder import RunFolder


class Finalist(NamedTuple):
    text: str
    predicted: float  # From 0 to 1.


def finalists(folder: str | Path, count: int) -> dict[str, Finalist]:
    """The original, the draft that went to confirmation, then other drafts that passed the gates, by predicted gain."""
    result = RunFolder.find(folder).result()
    drafts = [draft for draft in result.drafts if draft.text and not draft.rejected]
    drafts.sort(key=lambda draft: (draft.number != result.best, draft.gain is None, -(draft.gain or 0)))
    scored = [(persona.share, persona.before) for persona in result.personas if persona.before is not None]
    shares = sum(share for share, _ in scored)
    before = sum(share * score for share, score in scored) / shares if shares else 0.5
    found = {"original": Finalist(result.original, before)}
    for draft in drafts:
        if len(found) <= count and draft.text and all(draft.text != other.text for other in found.values()):
            found[f"finalist-{len(found)}"] = Finalist(draft.text, min(max(before + (draft.gain or 0), 0), 1))
    if len(found) < 2:
        raise LessonError(f"{folder}: this run ({result.verdict}) has no draft to try; name two worksheets instead.")
    return found
