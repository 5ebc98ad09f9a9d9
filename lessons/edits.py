"""Edits that leave every other line of a worksheet as it was, and which problems an edit has left alone."""

import re

from .files import with_lf
from .sheet import Block, analyse, parse, whole_problems
from .wording import plain


def add_note(markdown: str, problem_index: int, text: str) -> str:
    """Put `text` in a blockquote under a problem, after any notes that it has."""
    units, found = analyse(markdown)
    last = [*found[problem_index].units, *found[problem_index].notes][-1]
    # Between two lines of a list, blank lines are not needed and would spread the whole list out.
    tight = last.kind == "paragraph" and any(unit.start == last.end and unit.listed for unit in units)
    return _insert(markdown, last.end, _quote(text, last.margin), spaced=not tight)


def remove_block(markdown: str, block: Block) -> str:
    """Delete one of `parse(markdown).blocks`, and a blank line that only set it apart."""
    if block not in parse(markdown).blocks:
        raise ValueError("the block is not in this worksheet; parse the worksheet again after each edit")
    lines = with_lf(markdown).split("\n")
    before, after = lines[: block.start], lines[block.end :]
    if before and not before[-1].strip() and not (after and after[0].strip()):
        before.pop()
    elif not before and after and not after[0].strip():
        after.pop(0)
    return _newline(markdown).join(before + after)


def stems(markdown: str) -> list[Block]:
    """The blocks that open a problem with parts. They lead those parts, but belong to the problem."""
    spans = [range(whole.start, whole.end) for whole in whole_problems(markdown) if whole.parts]
    return [block for block in parse(markdown).blocks if block.problem is None and any(block.start in s for s in spans)]


def kept_problems(original: str, draft: str, leads: bool = True) -> dict[int, int]:
    """For each of the draft's problems that is one of the original's, unchanged, its index in the original.

    Numbering, emphasis and lines added below a problem do not change it. Its stem must still be on the page, and
    with `leads` its instruction and givens too.
    """
    page, after = plain(draft), parse(draft).problems
    own = plain("\n".join(block.text for block in stems(original)))
    before = {
        index: (plain(problem.text), problem.lead)
        for index, problem in enumerate(parse(original).problems)
        if all(line in page for line in map(plain, problem.lead.splitlines()) if leads or line in own)
    }
    kept: dict[int, int] = {}
    # The same words can stand under two instructions, so those with the same lead are paired first.
    for same_lead in (True, False):
        for new, problem in enumerate(after):
            lines = problem.text.splitlines() or [""]
            openings = {plain(" ".join(lines[: end + 1])) for end in range(len(lines))}
            for old, (text, lead) in before.items():
                if new not in kept and text in openings and (not same_lead or lead == problem.lead):
                    kept[new] = old
                    del before[old]
                    break
    return kept


def _quote(text: str, margin: int) -> list[str]:
    lines = [line.strip() for line in text.strip().splitlines()]
    if not lines:
        raise ValueError("the text to add is empty")
    # Two trailing spaces are Markdown's line break, and read as nothing in plain text.
    return [
        f"{' ' * margin}> {line}".rstrip() + ("  " if line and below else "")
        for line, below in zip(lines, [*lines[1:], ""], strict=True)
    ]


def _insert(markdown: str, at: int, new: list[str], spaced: bool) -> str:
    lines = with_lf(markdown).split("\n")
    above = [""] if spaced and at and lines[at - 1].strip() else []
    below = [""] if spaced and at < len(lines) and lines[at].strip() else []
    return _newline(markdown).join([*lines[:at], *above, *new, *below, *lines[at:]])


def _newline(markdown: str) -> str:
    return match[0] if (match := re.search(r"\r\n?|\n", markdown)) else "\n"
