"""The printable files of a finished run: the student's page and its key, and the same for an unconfirmed draft."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from .folder import RunFolder
from .result import Result

KINDS = ("docx", "pdf", "md")
UNCONFIRMED = "Unconfirmed draft: no gain was shown for it. Check it before you hand it out."


class Handout(NamedTuple):
    name: str
    worksheet: str
    is_key: bool
    note: str


def handouts(result: Result) -> Iterator[Handout]:
    """worksheet.md and unconfirmed-draft.md are the plain text, so their printable Markdown has another name."""
    pages = [("worksheet", "answer-key", result.worksheet, "")]
    if result.best_text and result.verdict != "improved":
        pages.append(("unconfirmed-draft", "unconfirmed-draft-key", result.best_text, UNCONFIRMED))
    for page, key, text, note in pages:
        yield from (Handout(f"{page}{'-to-print' * (kind == 'md')}.{kind}", text, False, note) for kind in KINDS)
        yield from (Handout(f"{key}.{kind}", text, True, note) for kind in KINDS)


def print_missing(folder: RunFolder) -> list[str]:
    """Write the files that the folder lacks, and say which could not be. One that exists may hold a teacher's edits."""
    if folder.differentiated():
        return [failure for name in folder.overview().versions for failure in print_missing(folder.version(name))]
    failures, read_plan, key_of = [], cache(folder.plan), cache(folder.key)
    for name, worksheet, is_key, note in handouts(folder.result()):
        if (folder.path / name).exists():
            continue
        try:
            from ..lessons.printing import answer_key, student_page

            plan, kind = read_plan(), name.rpartition(".")[2]
            if is_key:
                note = f"The {plan.version} version. {note}".strip() if plan.version else note
                folder.write(name, answer_key(plan.lesson, worksheet, key_of(worksheet), kind, note))
            else:
                folder.write(name, student_page(plan.lesson, worksheet, kind, note))
        except Exception as error:  # Whatever a converter raises, the run is finished and must be shown.
            cause = " ".join(str(error).split())[:200].rstrip(".") or type(error).__name__
            failures.append(f"{folder.path / name} could not be printed: {cause}. `lessonlab report` tries again.")
    return failures
