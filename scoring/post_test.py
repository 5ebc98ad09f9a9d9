"""Give a lesson a drafted post-test that its worksheets do not already give away."""

from collections.abc import Mapping, Sequence

from ..agents.examiner import ITEMS, Examiner
from ..agents.solver import statement
from ..lessons import Lesson, for_model, parse
from ..llm.failures import BadReplies
from .leaks import leaked, repeats


class NoPostTest(BadReplies):
    """Too few of the drafted questions could be used."""


def with_post_test(
    examiner: Examiner, worksheets: Sequence[str], count: int = ITEMS, skills: Mapping[str, str] | None = None
) -> Lesson:
    """The examiner's lesson with up to `count` drafted items."""
    drafted = examiner.draft(worksheets, count, skills)
    given = {id_ for worksheet in worksheets for id_ in leaked(for_model(worksheet), drafted)}
    problems = [statement(problem) for worksheet in worksheets for problem in parse(worksheet).problems]
    fresh = [item for item in drafted if item.id not in given and not any(repeats(item.question, p) for p in problems)]
    if len(fresh) < 2:
        raise NoPostTest(f"{examiner.model.name} could not draft a post-test. Give one with --test FILE.")
    items = [item.model_copy(update={"id": str(number)}) for number, item in enumerate(fresh, 1)]
    return examiner.lesson.model_copy(update={"items": items, "drafted": True})
