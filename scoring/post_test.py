"""Give a lesson a drafted post-test that its worksheets do not already give away."""

from collections.abc import Sequence

from ..agents.examiner import ITEMS, Examiner
from ..lessons import Lesson
from ..llm import ModelError
from .leaks import leaked


def with_post_test(examiner: Examiner, worksheets: Sequence[str], count: int = ITEMS) -> Lesson:
    """The examiner's lesson with up to `count` drafted items."""
    drafted = examiner.draft(worksheets, count)
    repeats = {id_ for worksheet in worksheets for id_ in leaked(worksheet, drafted)}
    fresh = [item for item in drafted if item.id not in repeats]
    if len(fresh) < 2:
        raise ModelError(f"{examiner.model.name} could not draft a post-test. Give one with --test FILE.")
    items = [item.model_copy(update={"id": str(number)}) for number, item in enumerate(fresh, 1)]
    return examiner.lesson.model_copy(update={"items": items, "drafted": True})
