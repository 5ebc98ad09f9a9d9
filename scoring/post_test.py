"""Give a lesson a drafted post-test that its worksheets do not already give away."""

from collections.abc import Mapping, Sequence

from ..agents.examiner import ITEMS, Examiner
from ..lessons import Lesson, for_model
from ..llm import ModelError
from .leaks import leaked


def with_post_test(
    examiner: Examiner, worksheets: Sequence[str], count: int = ITEMS, skills: Mapping[str, str] | None = None
) -> Lesson:
    """The examiner's lesson with up to `count` drafted items."""
    drafted = examiner.draft(worksheets, count, skills)
    repeats = {id_ for worksheet in worksheets for id_ in leaked(for_model(worksheet), drafted)}
    fresh = [item for item in drafted if item.id not in repeats]
    if len(fresh) < 2:
        raise ModelError(f"{examiner.model.name} could not draft a post-test. Give one with --test FILE.")
    items = [item.model_copy(update={"id": str(number)}) for number, item in enumerate(fresh, 1)]
    return examiner.lesson.model_copy(update={"items": items, "drafted": True})
